// Recast makes a navigation mesh of an export's collision, and Detour finds a way from the street to each top floor.
// Usage: node navmesh.mjs CITYLOOM WORK_FOLDER [CONFIG W,S,E,N]
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { init, NavMeshQuery } from 'recast-navigation';
import { generateTiledNavMesh } from 'recast-navigation/generators';

const AGENT = { radius: 0.25, height: 1.8, climb: 0.3, slope: 45 };
// Recast rounds each side of a doorway to a whole cell, so cells must be small.
const CELL_M = 0.0625;
const CELL_HEIGHT_M = 0.05;
// Its regions overlap themselves on a spiral stair, unless tiles are narrower than that.
const TILE_CELLS = 32;
// How far from a place the mesh may be, for that to count as on it.
const NEAR = { x: 0.3, y: 0.4, z: 0.3 };
const EDGE_M = 3;
const SOLID = /^(lamp|lantern|crook|planetree|saloon|van|bench|bin|hydrant)-\d+[ew]-\d+[ns]-\d+$/;
const MOST_POLYGONS = 8192;
const MOST_SEARCH_NODES = 65535;

const [program, work, config, region] = process.argv.slice(2);
const town = fileURLToPath(new URL('town.ron', import.meta.url));
// Flats and towers; narrow houses with winding stairs; and a castle with a spiral one.
const PLACES = [[town, '-60,-5,95,85'], ['hilltown', '365,-325,435,-255'], ['hilltown', '53,170,143,260']];
const places = config ? [[config, region]] : PLACES;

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

function bake(positions, indices) {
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
function pathLength(query, from, to) {
    const goal = query.findNearestPoly(to, { halfExtents: NEAR });
    if (!goal.nearestRef) return null;
    const limits = { maxPathPolys: MOST_POLYGONS, maxStraightPathPoints: MOST_POLYGONS };
    const { success, path } = query.computePath(from, goal.nearestPoint, { halfExtents: NEAR, ...limits });
    if (!success || distance(path.at(-1), goal.nearestPoint) > 0.05) return null;
    return path.slice(1).reduce((sum, corner, i) => sum + distance(corner, path[i]), 0);
}

// The places in the open air where a game may start someone, with the nearest first.
function streetPlaces(nodes, rooms, near) {
    const spawns = nodes.filter(node => node.extras.kind === 'spawn' && !rooms.has(node.extras.on));
    return spawns.map(node => node.at).sort((a, b) => distance(a, near) - distance(b, near));
}

// The way to each of a building's rooms. The region's edge may cut the nearest streets off from its door.
function waysInto(query, nodes, rooms, door) {
    const TRIES = 8;
    const own = nodes.filter(node => rooms.get(node.extras.on)?.building === door.extras.building);
    const places = streetPlaces(nodes, rooms, door.at).slice(0, TRIES);
    const street = places.find(place => pathLength(query, place, door.at) !== null) ?? places[0];
    return own.map(spawn => ({ ...spawn, ...rooms.get(spawn.extras.on), length: pathLength(query, street, spawn.at) }));
}

function prove([config, region], number) {
    const path = join(work, `navmesh-${number}.glb`);
    const flags = ['--layers', 'collision,navigation,interiors,furniture', '--detail', 'low', `--region=${region}`];
    execFileSync(program, ['export', config, '-o', path, ...flags], { stdio: 'inherit' });
    const { nodes, positions, indices } = read(path);
    const query = bake(positions, indices);
    const rooms = new Map(nodes.filter(node => node.extras.kind === 'room').map(node => [node.name, node.extras]));

    // A building at the region's edge may have its door beyond it, where there is no ground.
    const [west, south, east, north] = region.split(',').map(Number);
    const isWithin = ({ x, z }) => Math.min(x - west, east - x, -z - south, north + z) > EDGE_M;
    const doors = nodes.filter(node => node.extras.use === 'main' && isWithin(node.at));
    const buildings = doors.map(door => waysInto(query, nodes, rooms, door)).filter(ways => ways.length > 0);
    const faults = buildings.length === 0 ? ['the region has no building with rooms'] : [];
    const tops = [];
    for (const ways of buildings) {
        const top = Math.max(...ways.map(way => way.floor));
        const found = ways.find(way => way.floor === top && way.length !== null);
        if (found) tops.push(found);
        else faults.push(`no way to floor ${top} of ${ways[0].building}`);
    }
    const missed = buildings.flat().filter(way => way.length === null);
    missed.forEach(way => console.log(`no way to ${way.extras.on}, a ${way.use}, at ${Object.values(way.at)}`));

    const solids = nodes.filter(node => SOLID.test(node.name));
    const isOpen = node => {
        const { nearestRef, isOverPoly } = query.findNearestPoly(node.at, { halfExtents: { ...NEAR, x: 0.01, z: 0.01 } });
        return nearestRef !== 0 && isOverPoly;
    };
    const isWalkedThrough = node => isOpen(node) && pathLength(query, streetPlaces(nodes, rooms, node.at)[0], node.at) !== null;
    faults.push(...solids.filter(isWalkedThrough).map(node => `a way leads through ${node.name}`));

    const [count, highest] = [buildings.flat().length, tops.sort((a, b) => b.floor - a.floor)[0]];
    console.log(`${basename(config)}: ways from the street to ${tops.length} of ${buildings.length} top floors and `
        + `${count - missed.length} of ${count} rooms, round ${solids.length} lamps, trees, cars and seats; `
        + `to floor ${highest?.floor} it is ${highest?.length.toFixed(0)} m`);
    faults.forEach(fault => console.error(fault));
    return faults.length === 0;
}

await init();
process.exit(places.map(prove).every(Boolean) ? 0 : 1);
