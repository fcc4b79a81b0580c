//! Styles as data, and what is built from them.

use crate::support::{config, plan, town};
use cityloom::geom::Point;
use cityloom::glam::{DVec3, Vec3};
use cityloom::mesh::{Class, Vertices};
use cityloom::scene::{Frustum, Sight};
use cityloom::world::{Reach, World};
use cityloom::{CityPlan, Config};

fn styled(style: &str, district: &str) -> String {
    format!(r#"styles: {{"mine": Style({style})}}, {}"#, town(&format!(r#"buildings: (style: "mine"), {district}"#)))
}

fn loaded(config: &Config) -> World {
    let mut world = World::new(config).unwrap_or_else(|error| panic!("{error}"));
    world.load(DVec3::ZERO, Reach { view_distance: 420.0, detail_distance: 1000.0 });
    world
}

/// Every merged vertex and every instance: its class, its id and its place.
fn things(world: &World) -> Vec<(Class, u32, DVec3)> {
    let mut found = Vec::new();
    for draw in world.scene.cull(&Sight::new(Frustum::everything(), DVec3::ZERO, 1e4)).draws {
        let places: Vec<_> = match (&draw.drawable.instances, draw.drawable.mesh.vertices()) {
            (Some(all), _) => all.iter().map(|it| (it.label, it.offset)).collect(),
            (_, Vertices::Standard(all)) => all.iter().map(|it| (it.object, it.position)).collect(),
            _ => Vec::new(),
        };
        let place = |at| draw.to_world.transform_point3(Vec3::from(at).into());
        found.extend(places.into_iter().map(|(object, at)| (Class::of(object).0, Class::of(object).1, place(at))));
    }
    found
}

#[test]
fn a_derived_style_changes_what_it_names_and_keeps_the_rest() {
    let (own, usual) = (
        plan(&styled(r#"like: "Suburb", floors: 3, landmarks: []"#, "")),
        plan(&town(r#"buildings: (style: "suburb")"#)),
    );
    assert!(own.flats.iter().map(|flat| &flat.outline).eq(usual.flats.iter().map(|flat| &flat.outline)));
    assert!(own.buildings.iter().all(|building| building.floors == 3 && building.style() == "mine"));
}

#[test]
fn a_faulty_style_is_an_error_that_names_the_field() {
    for (style, wanted) in [
        (r#"roofs: ["gabeld"]"#, "unknown roof \"gabeld\"; did you mean \"gabled\""),
        ("roofs: []", "`styles.mine.roofs` needs at least one"),
        (r##"accents: ["#12345"]"##, "a colour such as"),
        ("accents: [(255, 0, 0)]", "three numbers from 0 to 1"),
        ("walls: [(sill: 0.9, head: 0.2)]", "`styles.mine.walls[0].head`"),
        ("balconies: 40", "for 40% write 0.4"),
    ] {
        let message = Config::parse("a.ron", &format!("City({})", styled(style, ""))).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn each_district_has_landmarks_that_rise_above_it() {
    for style in ["townhouse", "suburb", "industrial", "downtown"] {
        let mut heights: Vec<f64> = plan(&town(&format!(r#"buildings: (style: "{style}", floors: 3)"#)))
            .buildings
            .iter()
            .map(|it| it.height)
            .collect();
        heights.sort_by(|a, b| b.total_cmp(a));
        assert!(heights[0] > heights[2] + 10.0, "{style}: {:?}", &heights[..3]);
    }
}

#[test]
fn pitched_roofs_follow_wings_and_courtyards_and_never_overshoot() {
    let winged = r#"like: "suburb", plans: ["l", "u"], porches: 0, chimneys: 0, dormers: 0, landmarks: []"#;
    let courts = r#"roofs: ["hipped"], balconies: 0, shops: 0, chimneys: 0, dormers: 0, landmarks: []"#;
    for (style, district) in [(winged, ""), (courts, "flats: Whole")] {
        let world = loaded(&config(&styled(style, district)));
        let buildings = &world.plan().buildings;
        assert!(buildings.iter().filter(|it| it.footprint.rings().flatten().count() > 5).count() * 2 > buildings.len());
        let mut peaks = vec![Vec::new(); buildings.len()];
        for (_, id, at) in things(&world).into_iter().filter(|thing| thing.0 == Class::Building) {
            let building = &buildings[id as usize - 1];
            assert!(at.z < building.base + building.height + 0.01, "{}", building.id);
            peaks[id as usize - 1].extend((at.z > building.base + building.height - 0.01).then_some(at.truncate()));
        }
        for (building, peaks) in buildings.iter().zip(peaks) {
            let is_over_it = |&at: &Point| {
                [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y]
                    .iter()
                    .any(|&by| building.footprint.contains(at + by * 0.05))
            };
            assert!(
                !peaks.is_empty() && peaks.iter().all(is_over_it),
                "{}: {peaks:?} {:?}",
                building.id,
                building.footprint
            );
        }
    }
}

#[test]
fn furniture_keeps_out_of_doorways_and_junctions() {
    let world = loaded(&config(&town(r#"places: [Square(at: (50, 50)), Park(at: (-50, 50))]"#)));
    let (plan, things) = (world.plan(), things(&world));
    for class in [Class::Lamp, Class::Signal, Class::Tree, Class::Vehicle, Class::Furniture] {
        let places: Vec<Point> = things.iter().filter(|it| it.0 == class).map(|it| it.2.truncate()).collect();
        assert!(places.len() > 20, "{class:?}");
        let junctions = || plan.roadways.iter().filter(|it| matches!(it.of, cityloom::city::Paved::Intersection(_)));
        for at in places {
            assert!(plan.buildings.iter().all(|it| it.door.truncate().distance(at) > 1.9), "{class:?} at {at}");
            assert!(junctions().all(|it| !it.outline.contains(at)), "{class:?} at {at}");
        }
    }
}

#[test]
fn a_flat_takes_a_platform_mesh_that_lifts_its_building_and_can_be_walked_onto() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("deck.obj"), "v 0 1 0\nv 0 1 1\nv 1 1 1\nv 1 1 0\nv 0 0 0\nf 1 2 3 4\nf 1 4 5\n")
        .unwrap();
    image::RgbImage::new(2, 2).save(folder.path().join("grass.png")).unwrap();
    let style = r#"like: "suburb", platforms: [(mesh: "deck.obj", height: 0.6), (texture: "grass.png")]"#;
    std::fs::write(folder.path().join("a.ron"), format!("City({})", styled(style, ""))).unwrap();
    let config = Config::load(folder.path().join("a.ron")).unwrap();
    let plan = CityPlan::new(&config).unwrap();
    let raised = plan.buildings.iter().filter(|building| building.base > 0.7).count();
    assert!(raised > 50 && plan.buildings.len() - raised > 50 && plan.warnings().is_empty());
    let mut world = loaded(&config);
    let own = world.scene.drawables().filter(|it| it.material.name.contains("model"));
    assert_eq!(own.map(|it| it.material.stage).collect::<std::collections::BTreeSet<_>>().len(), 2);
    let start = world.start(&config);
    assert_eq!(world.unreachable_doors(&start), Vec::<usize>::new());
}
