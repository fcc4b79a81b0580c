// Recast makes a navigation mesh of an export's collision, and Detour finds a way from the street to each top floor.
// Usage: node navmesh.mjs CITYLOOM WORK_FOLDER [CONFIG W,S,E,N]
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { init, NavMeshQuery } from 'recast-navigation';
import { generateTiledNavMesh } from 'recast-navigation/generators';

const AGENT = { radius: 0.25, height: 1.8, climb: 0.3, slope: 45 };
// Recast rounds each side of a doorway to a whole cell, so cells must be small.
const CELL_M = 0.0625;
const CELL_HEIGHT_M = 0.05;
const TILE_CELLS = 256;
// How far from a place the mesh may be, for that to count as on it.
const NEAR = { x: 0.3, y: 0.4, z: 0.3 };
const MOST_POLYGONS = 8192;
const MOST_SEARCH_NODES = 65535;

const [program, work, config, region] = process.argv.slice(2);
const town = fileURLToPath(new URL('town.ron', import.meta.url));
const places = config ? [[config, region]] : [[town, '-45,-5,45,45']];

// Each node with its place in the world, and the triangles of the colliders, which are only ever moved.
function read(path) {
    const bytes = readFileSync(path);
    const length = bytes.readUInt32LE(12);
    const file = JSON.parse(bytes.subarray(20, 20 + length));
    const numbers = (index, width) => {
        const accessor = file.accessors[index];
        const view = file.bufferViews[accessor.bufferView];
        const [size, get] = { 5123: [2, 'readUInt16LE'], 5125: [4, 'readUInt32LE'], 5126: [4, 'readFloatLE'] }[accessor.componentType];
        const start = 28 + length + (view.byteOffset ?? 0) + (accessor.byteOffset ?? 0);
        const stride = view.byteStride ?? size * width;
        const number = (_, i) => bytes[get](start + Math.floor(i / width) * stride + (i % width) * size);
        return Array.from({ length: accessor.count * width }, number);
    };
    const [nodes, positions, indices] = [[], [], []];
    const visit = (index, from) => {
        const node = file.nodes[index];
        const at = from.map((part, axis) => part + (node.translation?.[axis] ?? 0));
        nodes.push({ name: node.name, extras: node.extras ?? {}, at: { x: at[0], y: at[1], z: at[2] } });
        for (const primitive of node.name.endsWith('-colonly') ? file.meshes[node.mesh].primitives : []) {
            const first = positions.length / 3;
            numbers(primitive.indices, 1).forEach(corner => indices.push(first + corner));
            numbers(primitive.attributes.POSITION, 3).forEach((part, i) => positions.push(part + at[i % 3]));
        }
        node.children?.forEach(child => visit(child, at));
    };
    file.scenes[0].nodes.forEach(root => visit(root, [0, 0, 0]));
    return { nodes, positions, indices };
}

function bake({ positions, indices }) {
    const { success, navMesh, error } = generateTiledNavMesh(positions, indices, {
        cs: CELL_M,
        ch: CELL_HEIGHT_M,
        tileSize: TILE_CELLS,
        walkableRadius: Math.round(AGENT.radius / CELL_M),
        walkableHeight: Math.round(AGENT.height / CELL_HEIGHT_M),
        walkableClimb: Math.round(AGENT.climb / CELL_HEIGHT_M),
        walkableSlopeAngle: AGENT.slope,
        maxEdgeLen: 0,
        minRegionArea: 4,
        detailSampleDist: 16,
        detailSampleMaxError: 2,
    });
    if (!success) throw new Error(`Recast failed: ${error}`);
    return new NavMeshQuery(navMesh, { maxNodes: MOST_SEARCH_NODES });
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

// In metres, or null if Detour's path stops short.
function pathLength(query, from, to, halfExtents = NEAR) {
    const goal = query.findNearestPoly(to, { halfExtents });
    if (!goal.nearestRef) return null;
    const limits = { maxPathPolys: MOST_POLYGONS, maxStraightPathPoints: MOST_POLYGONS };
    const { success, path } = query.computePath(from, goal.nearestPoint, { halfExtents: NEAR, ...limits });
    if (!success || distance(path.at(-1), goal.nearestPoint) > 0.05) return null;
    return path.slice(1).reduce((sum, corner, i) => sum + distance(corner, path[i]), 0);
}

function prove([config, region], number) {
    const path = join(work, `navmesh-${number}.glb`);
    const layers = 'collision,navigation,interiors,furniture';
    execFileSync(program, ['export', config, '-o', path, `--region=${region}`, '--layers', layers, '--detail', 'low'], { stdio: 'inherit' });
    const scene = read(path);
    const query = bake(scene);
    const spawns = scene.nodes.filter(node => node.extras.kind === 'spawn');
    const street = spawns.find(node => node.extras.for === 'vehicle');
    if (!street) throw new Error('no lane has its middle in the region');
    const rooms = new Map(scene.nodes.filter(node => node.extras.kind === 'room').map(node => [node.name, node.extras]));

    // A building at the region's edge may have its door beyond it, where there is no ground.
    const [west, south, east, north] = region.split(',').map(Number);
    const isWithin = ({ x, z }) => Math.min(x - west, east - x, -z - south, north + z) > 3;
    const doors = scene.nodes.filter(node => node.extras.use === 'main' && isWithin(node.at));
    const faults = [];
    let [reached, all, tops, highest] = [0, 0, 0, { floor: -1 }];
    for (const { extras: { building } } of doors) {
        const own = spawns.filter(spawn => rooms.get(spawn.extras.on)?.building === building);
        const ways = own.map(spawn => ({ ...spawn, floor: rooms.get(spawn.extras.on).floor, length: pathLength(query, street.at, spawn.at) }));
        const found = ways.filter(way => way.length !== null);
        const top = Math.max(...ways.map(way => way.floor));
        const best = found.find(way => way.floor === top);
        [reached, all] = [reached + found.length, all + ways.length];
        if (best) {
            tops += 1;
            if (best.floor > highest.floor) highest = best;
        } else if (ways.length > 0) {
            faults.push(`no way to floor ${top} of ${building}`);
        }
        if (process.env.VERBOSE) ways.filter(way => way.length === null).forEach(way => console.log(way.name, rooms.get(way.extras.on).use, way.at));
    }
    if (tops === 0) faults.push('no top floor was reached');

    const solids = scene.nodes.filter(node => /^(lamp|lantern|crook|planetree|saloon|van|bench|bin|hydrant)-\d+[ew]-\d+[ns]-\d+$/.test(node.name));
    const isWalkedThrough = node => pathLength(query, street.at, node.at, { x: 0.01, y: 0.3, z: 0.01 }) !== null
        && query.findNearestPoly(node.at, { halfExtents: { x: 0.01, y: 0.3, z: 0.01 } }).isOverPoly;
    faults.push(...solids.filter(isWalkedThrough).map(node => `the mesh runs through ${node.name}`));

    console.log(`${scene.indices.length / 3} triangles; ways from the street to ${tops} top floors and ${reached} of ${all} rooms, `
        + `the highest to floor ${highest.floor} in ${highest.length?.toFixed(0)} m; round ${solids.length} lamps, trees, cars and seats`);
    faults.forEach(fault => console.error(fault));
    return faults.length === 0;
}

await init();
process.exit(places.map(prove).every(Boolean) ? 0 : 1);
