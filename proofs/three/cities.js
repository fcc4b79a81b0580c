// Exports in a scene whose axes are east, north and up.

import { TilesRenderer } from "3d-tiles-renderer/three";
import { GLTFExtensionsPlugin, GLTFMeshFeaturesExtension, GLTFStructuralMetadataExtension } from "3d-tiles-renderer/three/plugins";
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// The pictures are small, so the tiles are chosen as for a screen.
const SCREEN = [1920, 1080];
const POLL_MS = 50;

/** The id of the building that a ray has hit: from the property table of a merged file, or else from a node's name. */
export function buildingAt({ object, faceIndex, barycoord }) {
  const { meshFeatures, structuralMetadata } = object.userData;
  if (meshFeatures) {
    const [row] = meshFeatures.getFeatures(faceIndex, barycoord);
    return row === null ? null : structuralMetadata.getPropertyTableData(0, row).id;
  }
  let node = object;
  while (node && node.userData.kind !== "building") node = node.parent;
  return node?.userData.name ?? null;
}

export async function openGlb(url) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.register((parser) => new GLTFMeshFeaturesExtension(parser));
  loader.register((parser) => new GLTFStructuralMetadataExtension(parser));
  const { scene: root } = await loader.loadAsync(url);
  root.rotation.x = Math.PI / 2;
  // three.js shades every pixel with every lamp.
  root.traverse((node) => (node.visible = !node.isLight));
  return { root, settle: async () => {} };
}

export async function openTileset(url, { lat, lon }, camera) {
  const tiles = new TilesRenderer(url);
  tiles.registerPlugin(new GLTFExtensionsPlugin({ meshoptDecoder: MeshoptDecoder, metadata: true }));
  tiles.setCamera(camera);
  tiles.setResolution(camera, ...SCREEN);
  // The library's own globe says where the origin is, so a tileset that lies anywhere else is out of view.
  const toGlobe = tiles.ellipsoid.getEastNorthUpFrame(...[lat, lon].map(THREE.MathUtils.degToRad), 0, new THREE.Matrix4());
  tiles.group.applyMatrix4(toGlobe.invert());
  tiles.group.updateMatrixWorld(true);
  await new Promise((done, fail) => {
    tiles.addEventListener("load-root-tileset", done);
    tiles.addEventListener("load-error", ({ error }) => fail(error));
    tiles.update();
  });
  const settle = async () => {
    // A tile that has loaded may call for its children at the next update.
    for (let quiet = 0; quiet < 3; quiet = tiles.isLoading ? 0 : quiet + 1) {
      tiles.update();
      await new Promise((done) => setTimeout(done, POLL_MS));
    }
    if (tiles.lruCache.isFull()) console.error("one view's tiles fill the cache, so finer ones cannot load");
  };
  return { root: tiles.group, settle };
}
