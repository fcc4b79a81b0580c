// Draws an export as a game would. drive.mjs calls `load` once, and then `look` for each view.

import * as THREE from "three";
import { buildingAt, openGlb, openTileset } from "./cities.js";
import { passesOf } from "./passes.js";

const NIGHT_HOUR = 20;
// East, north and up, at 15:00.
const TO_SUN = new THREE.Vector3(-0.692, -0.342, 0.636);
const DAY = { sky: new THREE.Color(0.3, 0.42, 0.65), sun: 2.6, ambient: 1.3 };
const NIGHT = { sky: new THREE.Color(0.012, 0.013, 0.02), sun: 0, ambient: 0.15 };
// The cameras of views.json have y down and z ahead, and those of three.js have y up and z behind.
const FROM_OPENCV = new THREE.Matrix4().makeScale(1, -1, -1);
const PICK_SPACING_PX = 32;

const renderer = new THREE.WebGLRenderer({ antialias: true });
const camera = new THREE.PerspectiveCamera(60, 1, 0.5, 10_000);
const [scene, sun, ambient] = [new THREE.Scene(), new THREE.DirectionalLight(0xfff7ea), new THREE.HemisphereLight(0xdde8ff, 0x9a9080)];
sun.position.copy(TO_SUN);
ambient.position.set(0, 0, 1);
scene.add(sun, ambient);
let city;

function aim(view) {
  renderer.setSize(view.width, view.height);
  const toWorld = new THREE.Matrix4(...view.camera_to_world.flat()).multiply(FROM_OPENCV);
  toWorld.decompose(camera.position, camera.quaternion, camera.scale);
  Object.assign(camera, { fov: view.fov, aspect: view.width / view.height });
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  const light = view.time > NIGHT_HOUR ? NIGHT : DAY;
  [scene.background, sun.intensity, ambient.intensity] = [light.sky, light.sun, light.ambient];
}

/** The building under each pixel of a grid, as a click would find it. */
function pick({ width, height }) {
  const [ray, picks] = [new THREE.Raycaster(), []];
  for (let y = PICK_SPACING_PX / 2; y < height; y += PICK_SPACING_PX) {
    for (let x = PICK_SPACING_PX / 2; x < width; x += PICK_SPACING_PX) {
      ray.setFromCamera(new THREE.Vector2((2 * x + 1) / width - 1, 1 - (2 * y + 1) / height), camera);
      // A ray cannot see the holes in leaves and railings.
      const hit = ray.intersectObject(city.root).find(({ object }) => object.material.alphaTest === 0);
      picks.push({ x, y, name: hit ? buildingAt(hit) : null });
    }
  }
  return picks;
}

window.load = async (url, origin) => {
  city = url.endsWith(".glb") ? await openGlb(url) : await openTileset(url, origin, camera);
  scene.add(city.root);
};

window.look = async (view) => {
  aim(view);
  await city.settle();
  renderer.render(scene, camera);
  const { calls: draws, triangles } = renderer.info.render;
  const png = renderer.domElement.toDataURL().split(",")[1];
  const passes = new Uint8Array(passesOf(renderer, city.root, camera).buffer).toBase64();
  return { draws, triangles, png, passes, picks: pick(view) };
};
