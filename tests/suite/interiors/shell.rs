//! A building's plans and its outside, closed or opened, agree on its walls and openings.

use crate::support::config;
use cityloom::geom::Point;
use cityloom::mesh::{Class, Vertex, Vertices};
use cityloom::scene::{Frustum, Sight};
use cityloom::shell::DoorwayKind;
use cityloom::world::{Reach, World};
use glam::{DVec2, DVec3, Vec2, Vec3};

const REACH: Reach = Reach { view_distance: 90.0, detail_distance: 400.0 };
/// Shops, balconies and odd windows; jetties; and arches.
const STYLES: [&str; 3] = [
    r#"like: "mediterranean", shops: 0.5, balconies: 0.7"#,
    r#"like: "timbered""#,
    r#"like: "townhouse", floors: 2, walls: [(colors: [(0.8, 0.7, 0.6)], glazing: "arched")]"#,
];

/// One block with all its buildings closed.
fn block(style: &str) -> World {
    let mut world = World::new(&config(&format!(
        r#"version: 2, terrain: (heights: Flat(height: 5)),
        styles: {{"mine": Style({style}, roofs: ["hipped"], landmarks: [])}},
        districts: [(name: "town", area: Rect(center: (0, 0), size: (70, 60)), streets: Grid(spacing: 100), parks: 0,
            buildings: (style: "mine"))]"#
    )))
    .unwrap();
    world.load(DVec3::Z * 60.0, REACH);
    world
}

/// The triangles of a building's painted walls and panes, in the world.
fn facade(world: &World, building: usize) -> Vec<[(DVec3, Vertex); 3]> {
    let (object, mut triangles) = (Class::Building.object(building as u32 + 1), Vec::new());
    for draw in world.scene.cull(&Sight::new(Frustum::everything(), DVec3::ZERO, 1e4)).draws {
        let (mesh, is_facade) = (&draw.drawable.mesh, draw.drawable.material.name == "materials/facade.glsl");
        let (Vertices::Standard(vertices), true) = (mesh.vertices(), is_facade) else { continue };
        let placed = |i: u32| {
            let vertex = vertices[i as usize];
            (draw.to_world.transform_point3(Vec3::from(vertex.position).into()), vertex)
        };
        let own =
            mesh.indices().as_chunks().0.iter().filter(|it: &&[u32; 3]| vertices[it[0] as usize].object == object);
        triangles.extend(own.map(|triangle| triangle.map(placed)));
    }
    triangles
}

/// Whether the wall before a point of a room is painted with a window there.
fn is_painted(facade: &[[(DVec3, Vertex); 3]], from: DVec3, outward: Point) -> bool {
    facade.iter().any(|triangle| {
        let [a, b, c] = triangle.map(|(at, _)| DVec2::new(outward.perp_dot((at - from).truncate()), at.z - from.z));
        let shares = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)].map(|it| it / (b - a).perp_dot(c - a));
        let at: DVec3 = triangle.iter().zip(shares).map(|(corner, share)| corner.0 * share).sum();
        let uv: Vec2 = triangle.iter().zip(shares).map(|(corner, share)| Vec2::from(corner.1.uv) * share as f32).sum();
        let [width, sill, head, _] = triangle[0].1.shape.map(|byte| f32::from(byte) / 255.0);
        shares.iter().all(|&share| share >= -1e-9)
            && (0.0..1.4).contains(&(at - from).truncate().dot(outward))
            && (uv.x.fract() - 0.5).abs() < width / 2.0
            && (sill..head).contains(&uv.y.fract())
    })
}

#[test]
fn the_windows_of_a_plan_are_those_that_are_painted() {
    const OFF_EDGE_M: f64 = 0.01;
    for style in STYLES {
        let (world, mut count, mut exact) = (block(style), 0, 0);
        for building in 0..world.plan().buildings.len() {
            let (interior, facade) = (world.floor_plans(building).unwrap(), facade(&world, building));
            for window in (0..interior.floors.len()).flat_map(|floor| interior.windows_on(floor)) {
                let ([a, b], [sill, head]) = (window.ends, window.heights);
                let along = (b - a).normalize();
                let painted_corners = |inset: f64| {
                    let (middle, level) = (a.midpoint(b), sill.midpoint(head));
                    let [left, right] = [a + along * inset, b - along * inset].map(|jamb| jamb.extend(level));
                    let edges = [left, right, middle.extend(sill + inset), middle.extend(head - inset)];
                    edges.into_iter().filter(|&at| is_painted(&facade, at, -along.perp())).count()
                };
                assert_eq!(painted_corners(OFF_EDGE_M), 4, "{style}: {window:?}");
                (count, exact) = (count + 1, exact + usize::from(painted_corners(-OFF_EDGE_M) == 0));
            }
        }
        // A few are trimmed at a room's corner.
        assert!(count > 60 && exact * 10 > count * 8, "{style}: {exact} of {count}");
    }
}

#[test]
fn an_opened_building_has_its_walls_less_its_street_doors() {
    let area = |world: &World, building: usize| -> f64 {
        facade(world, building).iter().map(|[a, b, c]| (b.0 - a.0).cross(c.0 - a.0).length() / 2.0).sum()
    };
    for style in STYLES {
        let mut world = block(style);
        let closed: Vec<f64> = (0..3).map(|building| area(&world, building)).collect();
        for (building, closed) in closed.into_iter().enumerate() {
            let interior = world.floor_plans(building).unwrap();
            let doors = interior.floors[0].doorways.iter().filter(|it| it.kind == DoorwayKind::Street);
            let doors: f64 = doors.map(|door| door.ends[0].distance(door.ends[1]) * door.height).sum();
            world.load(world.plan().buildings[building].door + DVec3::Z * 1.7, REACH);
            let missing = closed - area(&world, building);
            assert!(doors > 1.8 && (missing - doors).abs() < 0.01, "{style}: {missing} m² for doors of {doors}");
        }
    }
}

#[test]
fn shops_and_balconies_have_doors_that_can_be_passed() {
    let world = block(r#"like: "townhouse", shops: 1, balconies: 1, bay: 2.4"#);
    for building in 0..world.plan().buildings.len() {
        let interior = world.floor_plans(building).unwrap();
        for (floor, kind) in [(0, DoorwayKind::Shop), (1, DoorwayKind::Balcony)] {
            let doors: Vec<_> = interior.floors[floor].doorways.iter().filter(|it| it.kind == kind).collect();
            assert!(!doors.is_empty(), "{} has no {kind:?} door", interior.building());
            assert!(doors.iter().all(|it| it.ends[0].distance(it.ends[1]) > 0.84 && it.height > 2.0), "{doors:?}");
        }
    }
}
