//! The insides of landmarks, of version 1's crowned halls and of maps' churches.

use super::fabric::hit;
use super::rules::faults;
use crate::landmarks::all_kinds;
use crate::maps::Osm;
use crate::support::{config, plan, succeed};
use cityloom::FloorPlans;
use cityloom::glam::{DVec3, Vec3};
use cityloom::mesh::{Class, Vertices};
use cityloom::scene::{Frustum, Sight};
use cityloom::shell::Interior;
use cityloom::shell::RoomUse::{self, *};
use cityloom::world::{Reach, World};

/// In the Gothic, the Classical and the Modern manner.
const STYLES: [&str; 3] = ["timbered", "mediterranean", "slabs"];

fn uses(interior: &Interior) -> Vec<RoomUse> {
    interior.floors.iter().flat_map(|floor| &floor.rooms).map(|room| room.purpose).collect()
}

#[test]
fn each_landmark_has_its_own_rooms_and_keeps_the_rules() {
    for style in STYLES {
        let plans = FloorPlans::new(plan(&all_kinds(style)));
        let landmarks = plans.plan().buildings.iter().enumerate().filter_map(|(i, it)| Some((i, it, it.landmark()?)));
        assert_eq!(landmarks.clone().count(), 8);
        for (index, building, kind) in landmarks {
            let wanted: &[RoomUse] = match kind {
                "church" => &[Nave],
                "town_hall" => &[Lobby, Chamber],
                "school" => &[Corridor, Classroom, Stair],
                "station" => &[Concourse, Gallery, Platform, Cafe],
                "market_hall" => &[Market],
                "castle" => &[Court, Assembly, Rampart],
                "lighthouse" => &[Stair, Bedroom],
                _ => &[Concourse, Pitch, Stand],
            };
            let interior = plans.of(index).unwrap();
            assert!(wanted.iter().all(|it| uses(&interior).contains(it)), "{style} {kind}: {:?}", uses(&interior));
            assert!(!interior.windows_on(0).is_empty(), "{style} {kind}");
            assert_eq!(faults(building, &interior), Vec::<String>::new(), "{style} {kind}");
        }
    }
}

#[test]
fn a_crowned_hall_has_a_gallery_on_each_upper_floor_and_a_lift_to_them() {
    let fields = r#"version: 1, districts: [(name: "a", area: Rect(center: (0, 0), size: 160),
        buildings: (style: "townhouse", floors: 7))]"#;
    let plans = FloorPlans::new(plan(fields));
    let buildings = &plans.plan().buildings;
    let (index, crowned) = buildings.iter().enumerate().max_by(|a, b| a.1.height.total_cmp(&b.1.height)).unwrap();
    let interior = plans.of(index).unwrap();
    assert_eq!(uses(&interior).iter().filter(|&&it| it == Gallery).count(), 6);
    assert!(interior.floors[0].rooms[0].ceiling > interior.floors[6].level + 2.0);
    assert_eq!(faults(crowned, &interior), Vec::<String>::new());
}

#[test]
fn a_maps_place_of_worship_is_one_hall_whatever_its_outline() {
    let cross = [
        (8, 0),
        (26, 0),
        (26, 24),
        (34, 24),
        (34, 36),
        (26, 36),
        (22, 46),
        (12, 46),
        (8, 36),
        (0, 36),
        (0, 24),
        (8, 24),
    ];
    let (chapel, wedge) = ([(0, 0), (4, 0), (4, 6), (0, 6)], [(0, 0), (22, 0), (17, 25), (3, 19)]);
    let mut osm = Osm::reaching(120.0);
    osm.way(&[(-100.0, -8.0), (100.0, -8.0)], "highway=residential");
    for (shape, west, tag) in [(&cross[..], -80, "church"), (&chapel, -20, "chapel"), (&wedge, 20, "mosque")] {
        let corners: Vec<_> = shape.iter().map(|&(x, y)| (f64::from(x + west), f64::from(y))).collect();
        osm.ring(&corners, &format!("building={tag}"));
    }
    // Its door is in a part that is lower than a church's door.
    osm.rectangle((60.0, 0.0), (68.0, 16.0), "building=church");
    osm.rectangle((60.0, 0.0), (68.0, 5.0), "building:part=yes, height=4");
    osm.rectangle((60.0, 5.0), (68.0, 16.0), "building:part=yes, building:levels=3");
    let plans = FloorPlans::new(osm.plan());
    let mut found = Vec::new();
    for (index, building) in plans.plan().buildings.iter().enumerate() {
        let interior = plans.of(index).unwrap();
        assert_eq!(faults(building, &interior), Vec::<String>::new());
        found.push((uses(&interior), !interior.floors[0].rooms[0].outline.holes.is_empty()));
    }
    found.sort();
    let wanted =
        [(vec![Nave], false), (vec![Nave], true), (vec![Nave, Gallery, Gallery], false), (vec![Prayer], false)];
    assert_eq!(found, wanted, "only the widest has columns");
}

#[test]
fn the_walker_climbs_to_the_organ_the_battlements_the_lantern_and_the_back_row() {
    let (folder, fields) = (tempfile::tempdir().unwrap(), all_kinds(STYLES[0]));
    std::fs::write(folder.path().join("a.ron"), format!("City({fields})")).unwrap();
    for building in &plan(&fields).buildings {
        if matches!(building.landmark(), Some("church" | "castle" | "lighthouse" | "stadium")) {
            succeed(folder.path(), &format!("check a.ron --inside --building {}", building.id));
        }
    }
}

#[test]
fn a_nave_is_closed_all_round_and_nothing_of_the_outside_stands_in_it() {
    const RAYS: u32 = 150;
    let mut world = World::new(&config(&all_kinds(STYLES[0]))).unwrap();
    let church = world.plan().buildings.iter().position(|it| it.landmark() == Some("church")).unwrap();
    let interior = world.floor_plans(church).unwrap();
    let (nave, level) = (&interior.floors[0].rooms[0], interior.floors[0].level);
    let bounds = nave.outline.bounds();
    let eye = bounds.min.midpoint(bounds.max).extend(level + 2.0);
    world.load(eye, Reach { view_distance: 40.0, detail_distance: 200.0 });
    let mut triangles: Vec<([DVec3; 3], Class)> = Vec::new();
    for draw in world.scene.cull(&Sight::new(Frustum::everything(), eye, 200.0)).draws {
        let Vertices::Standard(vertices) = draw.drawable.mesh.vertices() else { continue };
        for corners in draw.drawable.mesh.indices().chunks(3).map(|it| [0, 1, 2].map(|i| vertices[it[i] as usize])) {
            let [a, b, c] = corners.map(|it| draw.to_world.transform_point3(Vec3::from(it.position).into()));
            match Class::of(corners[0].object).0 {
                class @ (Class::Wall | Class::Floor | Class::Ceiling | Class::Door) => {
                    triangles.push(([a, b, c], class))
                }
                // The glass faces out, and the outside is in the way from either side.
                class @ (Class::Window | Class::Building) if a.distance(eye) < 40.0 => {
                    triangles.extend([([a, b, c], class), ([a, c, b], class)]);
                }
                _ => {}
            }
        }
    }
    let first_met = |ray: DVec3| {
        let hits = triangles.iter().filter_map(|&(corners, class)| Some((hit(corners, eye, ray)?, class)));
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let mut met = Vec::new();
    for number in (0..RAYS).map(f64::from) {
        let (up, (sine, cosine)) = (1.0 - 1.2 * (number + 0.5) / f64::from(RAYS), (2.4 * number).sin_cos());
        let ray = DVec3::new(cosine, sine, 0.0) * (1.0 - up * up).sqrt() + DVec3::Z * up;
        let (reach, class) = first_met(ray).unwrap_or_else(|| panic!("nothing stops {ray}"));
        let is_inside = nave.outline.contains((eye + ray * (reach - 0.05)).truncate());
        assert!(class != Class::Building || !is_inside, "the outside stands at {}", eye + ray * reach);
        met.push(class);
    }
    let count = |class: Class| met.iter().filter(|&&it| it == class).count();
    assert!(count(Class::Window) > 2 && count(Class::Ceiling) > 25 && count(Class::Building) < 3, "{met:?}");
}
