//! Streets by hand: names, kinds, one-way streets and roundabouts.

use crate::support::{config, plan};
use cityloom::city::{BlockUse, Shape, Street, StreetClass};
use cityloom::export::{Coordinates, snapshot, write_geojson};
use cityloom::geom::Point;
use cityloom::world::World;
use cityloom::{CityPlan, Config};

/// Streets every 100 m, through the origin.
fn town(fields: &str) -> String {
    format!(
        r#"version: 2, districts: [(name: "town", area: Rect(center: (0, 0), size: 400), edge: Street,
        streets: Grid(spacing: 100), avenue_width: 10, {fields})]"#
    )
}

fn refusal(fields: &str) -> String {
    let planned = Config::parse("a.ron", &format!("City({fields})")).and_then(|config| CityPlan::new(&config));
    planned.unwrap_err().to_string()
}

fn named<'a>(plan: &'a CityPlan, name: &str) -> Vec<&'a Street> {
    plan.streets.iter().filter(|street| street.name.as_deref() == Some(name)).collect()
}

fn length(streets: &[&Street]) -> f64 {
    streets.iter().flat_map(|it| it.points.windows(2)).map(|pair| pair[0].distance(pair[1])).sum::<f64>().round()
}

#[test]
fn a_drawn_street_keeps_its_name_kind_and_shops_through_its_junctions() {
    let plan = plan(&town(
        r#"extra_streets: [
            (points: [(-200, 50), (30, 50)], name: "Rue \"<Haute>\"", shops: true),
            (points: [(30, 50), (200, 50)], name: "Market Walk", kind: Pedestrian),
            (points: [(-200, -50), (200, -50)], name: "Broad Way", kind: Avenue),
            (points: [(-50, 100), (-50, 200)], name: "Jacob's Ladder", kind: Steps),
            (points: [(-200, -200), (0, -200)], name: "The Quay", kind: Pedestrian),
        ]"#,
    ));
    let expected = [
        ("Rue \"<Haute>\"", 230.0, StreetClass::Street, 8.0),
        ("Market Walk", 170.0, StreetClass::Path, 3.0),
        ("Broad Way", 400.0, StreetClass::Avenue, 10.0),
        ("Jacob's Ladder", 100.0, StreetClass::Steps, 2.0),
        ("The Quay", 200.0, StreetClass::Path, 8.0),
    ];
    for (name, metres, class, width) in expected {
        let streets = named(&plan, name);
        assert_eq!(length(&streets), metres, "{name}");
        assert!(streets.iter().all(|it| (it.class, it.width, it.shops) == (class, width, metres == 230.0)), "{name}");
    }
    let mut bytes = Vec::new();
    write_geojson(&plan, Coordinates::Metres, &mut bytes).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    let shopping = json["features"].as_array().unwrap().iter().filter(|it| it["properties"]["shops"] == true);
    assert_eq!(shopping.map(|it| it["properties"]["name"].as_str().unwrap()).collect::<Vec<_>>(), [expected[0].0; 3]);
}

#[test]
fn a_one_way_street_runs_the_way_that_it_is_drawn() {
    let snapshots = [1.0, -1.0].map(|way: f64| {
        let (from, to) = (-200.0 * way, 200.0 * way);
        let plan = plan(&town(&format!("extra_streets: [(points: [({from}, 50), ({to}, 50)], one_way: true)]")));
        let streets: Vec<&Street> = plan.streets.iter().filter(|it| it.one_way).collect();
        assert_eq!(length(&streets), 400.0);
        for street in streets {
            assert_eq!(plan.intersections[street.from].position, street.points[0]);
            assert_eq!(plan.intersections[street.to].position.x - street.points[0].x, 100.0 * way);
        }
        snapshot(&plan)
    });
    assert_ne!(snapshots[0], snapshots[1]);
}

#[test]
fn a_roundabout_clears_its_ground_in_both_districts_and_leaves_every_door_reachable() {
    let fields = town(
        r#"places: [Roundabout(at: (10, 5)), Roundabout(at: (195, 100), radius: 20)]),
        (name: "next", area: Rect(center: (300, 0), size: (200, 400)), streets: Grid(spacing: 100)"#,
    );
    let plan = plan(&fields);
    let rounds: Vec<_> =
        plan.intersections.iter().filter_map(|it| it.roundabout).map(|it| (it.centre, it.radius)).collect();
    assert_eq!(rounds, [(Point::ZERO, 15.5), (Point::new(200.0, 100.0), 20.0)]);
    for (centre, radius) in rounds {
        let corners = plan.blocks.iter().flat_map(|block| &block.outline.outer);
        let nearest = corners.map(|corner| corner.distance(centre)).fold(f64::MAX, f64::min);
        assert!((nearest - radius).abs() < 0.2, "{nearest}");
    }
    let config = config(&fields);
    let mut world = World::new(&config).unwrap();
    let start = world.start(&config);
    assert_eq!(world.unreachable_doors(&start), Vec::<usize>::new());
}

#[test]
fn what_cannot_be_built_is_refused_with_its_reason() {
    let cases = [
        (
            town("extra_streets: [(points: [(0, 50), (50, 50)], one_way: true)]"),
            "extra_streets[0].one_way` leaves cars no way back",
        ),
        (town("extra_streets: [(points: [(0, 50), (100, 50)], one_way: true, kind: Steps)]"), "is for cars"),
        (
            town("places: [Roundabout(at: (900, 0))]"),
            "places[0]` is a roundabout that cannot be put at (900, 0): no three",
        ),
        (town("places: [Roundabout(at: (0, 0)), Roundabout(at: (5, 0))]"), "too near another roundabout"),
        (town("places: [Roundabout(at: (0, 0), radius: 10)]"), "too wide for its `radius`"),
        (
            town("places: [Roundabout(at: (0, 0))]").replace("version: 2,", "").replace("edge: Street,", ""),
            "places[0]` needs `version: 2`",
        ),
        (
            town(r#"extra_streets: [(points: [(0, 50), (100, 50)], name: "A")]"#).replace("version: 2,", ""),
            "name` needs `version: 2`",
        ),
    ];
    for (fields, reason) in cases {
        assert!(refusal(&fields).contains(reason), "{}", refusal(&fields));
    }
}

#[test]
fn a_shopping_street_keeps_houses_on_both_sides() {
    let high_street = "extra_streets: [(points: [(-200, 25), (200, 25)], shops: true)]";
    let plan = plan(&town(&format!("{high_street}, parks: 0.2")));
    let is_beside = |street: &&Street| street.points.iter().all(|point| point.y == 0.0);
    assert_eq!(plan.streets.iter().filter(is_beside).count(), 0);

    let parks = |fields: &str| {
        let planned = (0..12).map(|seed| crate::support::plan(&town(&format!("{fields}, parks: 0.2, seed: {seed}"))));
        let blocks: Vec<_> = planned.flat_map(|plan| plan.blocks).collect();
        let beside = blocks.iter().filter(|block| block.outline.outer.iter().any(|it| (it.y - 25.0).abs() < 5.0));
        beside.filter(|block| block.land_use == BlockUse::Park).count()
    };
    assert!(2 * parks(high_street) < parks(&high_street.replace("shops: true", r#"name: "Quiet Street""#)));
}

#[test]
fn a_roundabout_makes_one_junction_of_a_dog_leg() {
    let plan = plan(
        r#"version: 2, districts: [(name: "town", area: Rect(center: (0, 0), size: 300), streets: None,
        extra_streets: [(points: [(-150, 0), (150, 0)]), (points: [(-6, 0), (-6, 150)]), (points: [(6, 0), (6, -150)])],
        places: [Roundabout(at: (4, 2))])]"#,
    );
    let rounds = plan.intersections.iter().filter(|it| it.roundabout.is_some());
    assert_eq!(rounds.map(|it| (it.position.truncate(), it.shape)).collect::<Vec<_>>(), [(Point::ZERO, Shape::Cross)]);
    assert_eq!(plan.broken_rules(), Vec::<String>::new());
}

#[test]
fn corner_houses_face_the_shopping_street() {
    let facing = |fields: &str| {
        let plan = plan(
            &town(&format!("parks: 0, extra_streets: [(points: [(0, 0), (100, 0)], {fields})]"))
                .replace("spacing: 100", "spacing: 100, block_length: 50"),
        );
        plan.flats
            .iter()
            .filter(|it| (0.0..100.0).contains(&it.front.x) && it.front.y.abs() < 12.0 && it.facing.y.abs() > 0.9)
            .count()
    };
    assert!(facing("shops: true") > facing(r#"name: "Quiet Street""#));
}
