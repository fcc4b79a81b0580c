//! `terrain.surface: Smooth`: its shape, walking on it, digging it and exporting it.

use crate::support::config;
use cityloom::export::{Assembly, Detail, Layer, Options};
use cityloom::geom::{Bounds, Point};
use cityloom::glam::{DVec3, IVec3, Vec3};
use cityloom::mesh::{Stage, Vertices};
use cityloom::scene::Camera;
use cityloom::world::{Edits, Intent, Reach, Walker, World};
use cityloom::{Block, Config};
use std::collections::{BTreeSet, HashMap};

const HILLS: &str = "heights: Perlin(range: (0, 60), wavelength: 400)";
const CAVES: &str = "heights: Perlin(range: (0, 90), wavelength: 200), caves: (density: 8)";
const BARE_PLAIN: &str = "heights: Flat(height: 10.2), biomes: (only: Desert)";
const AHEAD: Intent = Intent { movement: Point::Y, rise: 0.0, is_running: false };

fn smooth(terrain: &str) -> World {
    World::new(&config(&format!("terrain: (surface: Smooth, {terrain})"))).unwrap()
}

fn edit(world: &mut World, block: Block, voxels: impl IntoIterator<Item = [i32; 3]>) {
    let mut edits = Edits::default();
    edits.extend(voxels.into_iter().map(|voxel| (voxel.into(), block)));
    world.edit(&edits);
}

/// The square from the origin to 128 m east and north.
fn exported(world: &World) -> Assembly {
    let mut options = Options::default();
    options.region = Some(Bounds { min: Point::ZERO, max: Point::splat(128.0) });
    (options.detail, options.layers) = (Detail::High, vec![Layer::Terrain]);
    Assembly::new(world, &options)
}

/// East, north and up. Cubes are left out.
fn ground_triangles(assembly: &Assembly) -> Vec<[DVec3; 3]> {
    let mut triangles = Vec::new();
    assembly.visit(|part, to_world| {
        let primitives = part.mesh.iter().flat_map(|mesh| mesh.iter());
        for primitive in primitives.filter(|it| part.name.starts_with("terrain-") && it.material.name != "block") {
            let place = |index: u32| {
                let at = to_world.transform_point3(Vec3::from(primitive.corners[index as usize].position).into());
                DVec3::new(at.x, -at.z, at.y)
            };
            triangles.extend(primitive.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(place)));
        }
    });
    triangles
}

#[test]
fn the_surface_is_named_in_any_case_and_a_wrong_name_is_refused() {
    assert!(Config::parse("a.ron", "City(version: 2, terrain: (surface: SMOOTH))").is_ok());
    let message = Config::parse("a.ron", "City(terrain: (surface: Smoth))").unwrap_err().to_string();
    assert!(message.contains("a.ron:1:") && message.contains("Smooth"), "{message}");
}

#[test]
fn gentle_slopes_have_no_terraces() {
    let world = smooth(HILLS);
    let triangles = ground_triangles(&exported(&world));
    let middles = triangles.iter().map(|[a, b, c]| (a + b + c) / 3.0);
    let worst = middles.map(|at| (at.z - world.plan().terrain().elevation(at.truncate())).abs()).fold(0.0, f64::max);
    let area: f64 = triangles.iter().map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).sum();
    assert!(worst < 0.08 && (area - 128.0 * 128.0).abs() < 0.1, "{worst} m off, {area} m²");
    assert!(triangles.len() < 128 * 128, "{} triangles", triangles.len());
}

/// The height and the linear colour of each corner of the ground.
fn paints(terrain: &str) -> Vec<(f64, [u8; 4])> {
    let mut paints = Vec::new();
    exported(&smooth(terrain)).visit(|part, to_world| {
        let primitives = part.mesh.iter().flat_map(|mesh| mesh.iter()).filter(|_| part.name.starts_with("terrain-"));
        for corner in primitives.flat_map(|it| &it.corners) {
            paints.push((to_world.transform_point3(Vec3::from(corner.position).into()).y, corner.colour));
        }
    });
    paints
}

#[test]
fn a_gentle_shore_is_a_beach_and_a_steep_one_is_rock() {
    let coast = |margin: f64| {
        let land = format!("area: Rect(center: (200, 0), size: (200, 2000)), height: 12, margin: {margin}");
        paints(&format!("heights: Shape(of: Flat(height: -3), {land}), sea_level: 0, biomes: (only: Plains)"))
    };
    let cover = |[red, green, blue, _]: [u8; 4]| match (red > green, f32::from(blue) > 0.8 * f32::from(green)) {
        (_, true) => "rock",
        (true, false) => "sand",
        (false, false) => "grass",
    };
    let covers = |paints: &[(f64, [u8; 4])], heights: std::ops::Range<f64>| -> BTreeSet<&str> {
        paints.iter().filter(|it| heights.contains(&it.0)).map(|it| cover(it.1)).collect()
    };
    let (gentle, steep) = (coast(100.0), coast(10.0));
    assert_eq!(covers(&gentle, -2.0..0.8), ["sand"].into());
    assert_eq!(covers(&gentle, 3.0..13.0), ["grass"].into());
    assert_eq!(covers(&steep, 0.0..8.0), ["rock"].into());
}

#[test]
fn caves_and_pits_leave_no_hole_in_the_surface() {
    let mut world = smooth(CAVES);
    // A trench along the line between tiles, and a shaft through several chunks.
    let height = |world: &World, east: i32| world.plan().terrain().elevation(Point::new(east.into(), 32.0)) as i32;
    let trench: Vec<_> = (20..70).map(|east| [east, 31 + east / 9 % 2, height(&world, east) - east % 3]).collect();
    edit(&mut world, Block::Air, trench.into_iter().chain((-40..100).map(|z| [64, 64, z])));
    let triangles = ground_triangles(&exported(&world));
    assert!(triangles.iter().filter(|[a, b, c]| (b - a).cross(c - a).z < -0.1).count() > 2000, "no ceilings");

    // Corners within a millimetre are one.
    let mut known: HashMap<IVec3, DVec3> = HashMap::new();
    let mut weld = |at: DVec3| {
        let mut near = (0..8).map(|i| (at * 1000.0).floor().as_ivec3() + IVec3::new(i & 1, i >> 1 & 1, i >> 2));
        let key = near.find(|key| known.contains_key(key)).unwrap_or((at * 1000.0).round().as_ivec3());
        known.insert(key, at);
        key.to_array()
    };
    let mut uses: HashMap<[[i32; 3]; 2], usize> = HashMap::new();
    for [a, b, c] in triangles.into_iter().map(|triangle| triangle.map(&mut weld)) {
        for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to) {
            *uses.entry([from.min(to), from.max(to)]).or_default() += 1;
        }
    }
    let is_inside = |end: &[i32; 3]| end[..2].iter().all(|it| (1500..126_500).contains(it));
    let open: Vec<_> = uses.iter().filter(|(ends, count)| *count % 2 == 1 && ends.iter().all(is_inside)).collect();
    assert!(open.is_empty(), "{} open edges, such as {:?}", open.len(), open[0]);
}

#[test]
fn it_has_the_same_voxels_as_blocks_have() {
    let mut worlds = [smooth(CAVES), World::new(&config(&format!("terrain: ({CAVES})"))).unwrap()];
    let mut hollow = 0;
    for (east, z) in (0..64).flat_map(|east| (-30..90).map(move |z| (east, z))) {
        let [ours, theirs] = worlds.each_mut().map(|world| world.block(IVec3::new(east, 40, z)));
        let is_tree = matches!(theirs, Block::Log | Block::Leaves | Block::Needles);
        assert_eq!(ours, if is_tree { Block::Air } else { theirs }, "at {east}, {z}");
        hollow += usize::from(ours == Block::Air && worlds[0].block(IVec3::new(east, 40, z + 1)) == Block::Stone);
    }
    assert!(hollow > 0);
}

#[test]
fn a_walker_follows_the_slope_and_is_stopped_by_a_cliff() {
    let mut world = smooth(&format!("{HILLS}, biomes: (only: Desert)"));
    let mut walker = Walker::standing(DVec3::Z * world.plan().terrain().elevation(Point::ZERO), Point::X);
    for _ in 0..200 {
        world.walk(&mut walker, AHEAD, 0.1);
        let error = walker.feet.z - world.plan().terrain().elevation(walker.feet.truncate());
        assert!(error.abs() < 0.03, "{error} m off at {}", walker.feet);
    }
    assert!(walker.feet.x > 60.0);

    let mesa = "heights: Shape(area: Rect(center: (60, 0), size: 100), height: 20, margin: 3), biomes: (only: Desert)";
    let (mut world, mut walker) = (smooth(mesa), Walker::standing(DVec3::ZERO, Point::X));
    world.walk(&mut walker, AHEAD, 6.0);
    assert!(walker.feet.z < 2.0 && (5.0..9.0).contains(&walker.feet.x), "{}", walker.feet);
    let mut walker = Walker::standing(DVec3::new(12.0, 0.0, 20.0), Point::NEG_X);
    world.walk(&mut walker, AHEAD, 5.0);
    assert!(walker.feet.z.abs() < 0.01 && walker.feet.x < 5.0, "{}", walker.feet);
}

#[test]
fn a_walker_falls_into_a_shaft_and_follows_a_tunnel_to_its_end() {
    let (mut world, mut walker) = (smooth(BARE_PLAIN), Walker::standing(DVec3::new(28.5, 0.5, 10.2), Point::X));
    let tunnel = (29..38).flat_map(|east| [[east, 0, 5], [east, 0, 6]]);
    edit(&mut world, Block::Air, (5..10).map(|z| [28, 0, z]).chain(tunnel));
    world.walk(&mut walker, Intent::default(), 1.5);
    world.walk(&mut walker, AHEAD, 5.0);
    assert!(walker.feet.distance(DVec3::new(37.7, 0.5, 5.0)) < 0.02, "{}", walker.feet);
}

#[test]
fn edits_that_were_stored_for_blocks_dig_smooth_ground() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plain.ron");
    std::fs::write(&path, format!("City(terrain: (surface: Smooth, {BARE_PLAIN}))")).unwrap();
    std::fs::write(folder.path().join("plain.ron.edits"), "cityloom edits 1\n3 3 9 air\n3 3 8 air\nend 2\n").unwrap();
    let mut world = World::with_saved_edits(&Config::load(&path).unwrap()).unwrap();
    let mut walker = Walker::standing(DVec3::new(3.5, 3.5, 10.2), Point::X);
    world.walk(&mut walker, Intent::default(), 1.0);
    assert!((walker.feet.z - 8.0).abs() < 0.01, "{}", walker.feet);
}

#[test]
fn one_digs_what_is_aimed_at_and_a_placed_block_is_a_cube_to_stand_on() {
    let mut world = smooth(BARE_PLAIN);
    world.load(DVec3::Z * 12.0, Reach { view_distance: 60.0, detail_distance: 110.0 });
    let aim = world.aim(&Camera::looking_at(DVec3::new(0.5, 5.5, 11.9), DVec3::new(5.5, 5.5, 10.2))).unwrap();
    assert_eq!((aim.block, aim.space), (Some(IVec3::new(5, 5, 9)), IVec3::new(5, 5, 10)));

    let cubes = |world: &World| {
        let voxels = world.scene.drawables().filter(|it| matches!(it.mesh.vertices(), Vertices::Voxel(_)));
        voxels.map(|it| it.mesh.bounds().max.to_array()).collect::<Vec<_>>()
    };
    assert!(cubes(&world).is_empty());
    edit(&mut world, Block::Bricks, [[5, 5, 10]]);
    assert_eq!(cubes(&world), [[6.0, 6.0, 11.0]]);
    let mut walker = Walker::standing(DVec3::new(2.3, 5.5, 10.2), Point::X);
    world.walk(&mut walker, AHEAD, 1.0);
    assert!(walker.feet.distance(DVec3::new(5.5, 5.5, 11.0)) < 0.02, "{}", walker.feet);
}

#[test]
fn trees_are_exported_stop_a_walker_and_go_with_their_ground() {
    let mut world = smooth("heights: Flat(height: 10), biomes: (only: Forest)");
    let trees = |world: &World| {
        let mut feet = Vec::new();
        exported(world).visit(|part, to_world| {
            let at = to_world.translation;
            feet.extend(part.name.starts_with("wild-tree-").then_some(DVec3::new(at.x, -at.z, at.y)));
        });
        feet
    };
    let before = trees(&world);
    assert!(before.len() > 100 && before.iter().all(|foot| foot.z == 10.0), "{}", before.len());
    let mut walker = Walker::standing(before[0] - DVec3::X, Point::X);
    world.walk(&mut walker, AHEAD, 0.3);
    assert!(walker.feet.x < before[0].x - 0.5, "{}", walker.feet);
    edit(&mut world, Block::Air, [(before[0].floor().as_ivec3() - IVec3::Z).into()]);
    assert_eq!(trees(&world), before[1..]);
}

#[test]
fn woods_take_the_species_of_the_towns_gardens_and_follow_a_revision() {
    let town = |tree: &str| {
        config(&format!(
            r#"terrain: (surface: Smooth, biomes: (only: Forest)),
               styles: {{"own": Style(like: "suburb", garden_trees: ["{tree}"])}},
               districts: [(name: "a", area: Rect(center: (900, 0), size: 100), buildings: (style: "own"))]"#
        ))
    };
    // The heights of the meshes of leaves, in whole metres.
    let crowns = |world: &mut World| -> BTreeSet<i32> {
        world.load(DVec3::Z * 2.0, Reach { view_distance: 150.0, detail_distance: 110.0 });
        let leaves = world.scene.drawables().filter(|it| it.material.stage == Stage::Cutout && it.span.start == 0.0);
        leaves.map(|it| it.mesh.bounds().max.z as i32).collect()
    };
    let is_olive = |height: &i32| (4..8).contains(height);
    let mut world = World::new(&town("lime")).unwrap();
    let before = crowns(&mut world);
    assert!(!before.is_empty() && !before.iter().any(is_olive), "{before:?}");
    world.adopt(world.reviser().revise(&town("olive")).unwrap());
    let after = crowns(&mut world);
    assert!(after.iter().any(is_olive), "{after:?}");
}

#[test]
fn a_walker_leaves_a_hillside_town_on_every_side_without_a_step() {
    // The countryside would put houses and hedges in the way.
    for version in ["1", "2, countryside: (reach: 0)"] {
        let town = r#"districts: [(name: "a", area: Rect(center: (0, 0), size: 160), streets: Grid(spacing: 80))]"#;
        let terrain = "terrain: (surface: Smooth, heights: Perlin(range: (0, 50), wavelength: 500))";
        let mut world = World::new(&config(&format!("version: {version}, {terrain}, {town}"))).unwrap();
        for outward in [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y] {
            let mut walker = Walker::standing(DVec3::ZERO, outward);
            world.send(&mut walker, outward * 80.0);
            let start = outward * 86.0 + outward.perp() * 31.0;
            let mut walker = Walker::standing(start.extend(walker.feet.z + 6.0), outward);
            world.walk(&mut walker, Intent::default(), 2.0);
            for _ in 0..80 {
                let before = walker.feet;
                world.walk(&mut walker, AHEAD, 0.04);
                assert!((walker.feet.z - before.z).abs() < 0.22, "from {before} to {}", walker.feet);
            }
            assert!(walker.feet.truncate().dot(outward) > 93.0, "stopped at {}", walker.feet);
        }
    }
}
