// What compare.py reads: each pixel's base colour, emission and depth.

import * as THREE from "three";

const baseColour = ({ color, map, vertexColors }) => ({ color, map, vertexColors });
const emission = (material) => ({
  color: material.emissive.clone().multiplyScalar(material.emissiveIntensity),
  map: material.emissiveMap,
});

/** An unlit stand-in, which puts the metres along the view's axis in alpha. */
function unlit(material, colours) {
  const { side, alphaTest } = material;
  const plain = new THREE.MeshBasicMaterial({ ...colours(material), side, alphaTest, blending: THREE.NoBlending });
  plain.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace("#include <dithering_fragment>", "gl_FragColor.a = 1.0 / gl_FragCoord.w;");
  };
  return plain;
}

function drawUnlit(renderer, city, camera, colours) {
  const { width, height } = renderer.domElement;
  const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.FloatType });
  const [originals, standIns] = [new Map(), new Map()];
  city.traverse((mesh) => mesh.isMesh && originals.set(mesh, mesh.material));
  for (const [mesh, material] of originals) {
    if (!standIns.has(material)) standIns.set(material, unlit(material, colours));
    mesh.material = standIns.get(material);
  }
  const pixels = new Float32Array(4 * width * height);
  renderer.setRenderTarget(target);
  renderer.render(city, camera);
  renderer.readRenderTargetPixels(target, 0, 0, width, height, pixels);
  renderer.setRenderTarget(null);
  target.dispose();
  originals.forEach((material, mesh) => (mesh.material = material));
  return pixels;
}

export function passesOf(renderer, city, camera) {
  const { width, height } = renderer.domElement;
  const [base, glow] = [baseColour, emission].map((colours) => drawUnlit(renderer, city, camera, colours));
  const passes = new Float32Array(7 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      // WebGL's rows run from the bottom.
      const at = 4 * ((height - 1 - y) * width + x);
      passes.set([...base.subarray(at, at + 3), ...glow.subarray(at, at + 3), base[at + 3]], 7 * (y * width + x));
    }
  }
  return passes;
}
