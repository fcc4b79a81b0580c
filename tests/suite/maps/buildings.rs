//! A map's buildings, and those that are generated along its streets.

use super::{At, Osm};
use crate::support::succeed;
use cityloom::CityPlan;
use cityloom::city::Building;
use cityloom::geom::Point;
use cityloom::glam::DVec3;
use cityloom::scene::Camera;
use cityloom::world::{Intent, Walker, World};

const L: [At; 6] = [(10.0, 10.0), (34.0, 10.0), (34.0, 19.0), (19.0, 19.0), (19.0, 34.0), (10.0, 34.0)];

/// One block, from (0, 0) to (80, 80).
fn block() -> Osm {
    let mut map = Osm::reaching(110.0);
    map.grid(&[0.0, 80.0], "highway=residential");
    map
}

fn way(plan: &CityPlan, id: i64) -> &Building {
    plan.buildings.iter().find(|it| it.id == format!("building-way-{id}")).unwrap()
}

fn world(map: &Osm) -> World {
    World::new(&map.config("", "")).unwrap()
}

#[test]
fn tagged_sizes_are_kept_and_the_rest_follow_their_use_and_their_neighbours() {
    let mut map = block();
    let tags = ["height=40'", "building:levels=7", "building:levels=7", "", "height=9999, building:levels=-1"];
    let row = [0, 1, 2, 3, 4].map(|i| {
        let west = 10.0 + 12.0 * i as f64;
        map.rectangle((west, 8.0), (west + 12.0, 22.0), &format!("building=apartments, {}", tags[i]))
    });
    let garage = map.rectangle((10.0, 66.0), (14.0, 72.0), "building=garage");
    let church = map.rectangle((30.0, 42.0), (50.0, 72.0), "building=church");
    let chapel = map.rectangle((58.0, 54.0), (68.0, 72.0), "building=church, height=9");
    let plan = map.plan();

    assert!((way(&plan, row[0]).height - 12.19).abs() < 0.05);
    assert_eq!(way(&plan, row[1]).floors, 7);
    for untagged in &row[3..] {
        assert!((3..=7).contains(&way(&plan, *untagged).floors));
    }
    assert!(way(&plan, garage).height < 4.5);
    assert!(way(&plan, church).height > 30.0);
    assert!((way(&plan, chapel).height - 9.0).abs() < 0.05);
    assert!(row.iter().all(|&id| (way(&plan, id).door.y - 8.0).abs() < 0.05), "the doors face the street");
}

#[test]
fn a_door_is_at_the_mapped_entrance() {
    let mut map = block();
    let house = map.ring(&[(10.0, 10.0), (22.0, 10.0), (22.0, 22.0), (16.0, 22.0), (10.0, 22.0)], "building=house");
    map.node((16.0, 22.0), "entrance=main");
    assert!(way(&map.plan(), house).door.truncate().distance(Point::new(16.0, 22.0)) < 1.8);
}

#[test]
fn a_passage_leads_into_a_courtyard_that_is_open_to_the_sky() {
    let mut map = block();
    let (outer, inner) = (map.rectangle((20.0, 8.0), (60.0, 48.0), ""), map.rectangle((30.0, 18.0), (50.0, 38.0), ""));
    let tags = "type=multipolygon, building=yes, building:levels=4, roof:shape=gabled";
    map.relation(&[("way", outer, "outer"), ("way", inner, "inner")], tags);
    map.way(&[(40.0, 4.0), (40.0, 28.0)], "highway=footway, tunnel=building_passage");
    let mut world = world(&map);
    assert!((world.plan().buildings[0].footprint.area() - 1200.0).abs() < 3.0);

    let is_roofed = |at: Point| world.building_in_sight(&Camera::looking_at(at.extend(60.0), at.extend(0.0))).is_some();
    assert_eq!([(40.0, 13.0), (40.0, 28.0)].map(|at| is_roofed(at.into())), [true, false]);
    let mut north_from = |east: f64| {
        let mut walker = Walker::standing(DVec3::new(east, 6.5, 0.2), Point::Y);
        for _ in 0..100 {
            world.walk(&mut walker, Intent { movement: Point::Y, is_running: true, ..Intent::default() }, 0.05);
        }
        walker.feet.y
    };
    assert!(north_from(40.0) > 19.0);
    assert!(north_from(26.0) < 8.0);
}

#[test]
fn parts_stand_at_their_own_heights() {
    let mut map = block();
    map.rectangle((10.0, 10.0), (50.0, 40.0), "building=office, height=60");
    map.rectangle((10.0, 10.0), (30.0, 40.0), "building:part=yes, height=10");
    map.rectangle((30.0, 10.0), (50.0, 40.0), "building:part=yes, height=60");
    let world = world(&map);
    assert_eq!(world.plan().buildings.len(), 1);
    let is_hit = |east: f64| {
        let camera = Camera::looking_at(DVec3::new(east, 0.0, 30.0), DVec3::new(east, 40.0, 30.0));
        world.building_in_sight(&camera).is_some()
    };
    assert_eq!([20.0, 40.0].map(is_hit), [false, true]);
}

#[test]
fn every_door_on_a_hillside_can_be_reached() {
    let mut map = block();
    map.ring(&L, "building=apartments, height=4");
    map.rectangle((45.0, 6.0), (57.0, 18.0), "building=yes, shop=bakery");
    map.rectangle((60.0, 50.0), (70.0, 62.0), "building=house");
    map.rectangle((14.0, 58.0), (26.0, 68.0), "building=house");
    let config = map.config("", "terrain: (heights: Perlin(range: (0, 60), wavelength: 300))");
    let mut world = World::new(&config).unwrap();
    let start = world.start(&config);
    let bases = || world.plan().buildings.iter().map(|it| it.base);
    assert!(bases().fold(f64::MIN, f64::max) - bases().fold(f64::MAX, f64::min) > 3.0);
    assert_eq!(world.unreachable_doors(&start), [0; 0]);
}

#[test]
fn a_ring_of_houses_opens_to_the_street_and_only_the_one_inside_to_the_yard() {
    let mut map = block();
    let (outer, inner) = (map.rectangle((20.0, 8.0), (60.0, 48.0), ""), map.rectangle((28.0, 16.0), (52.0, 40.0), ""));
    map.relation(&[("way", outer, "outer"), ("way", inner, "inner")], "type=multipolygon, building=yes");
    map.node((40.0, 16.0), "entrance=yes");
    map.rectangle((36.0, 24.0), (44.0, 32.0), "building=yes");
    let config = map.config("", "");
    let mut world = World::new(&config).unwrap();
    let start = world.start(&config);
    let ring = world.plan().buildings.iter().find(|it| it.id.contains("relation")).unwrap();
    assert!((ring.door.y - 8.0).abs() < 0.05, "{}", ring.door);
    assert_eq!(world.unreachable_doors(&start), [0; 0]);
}

#[test]
fn odd_tags_and_outlines_give_a_sound_plan_and_finite_meshes() {
    let mut map = block();
    let tags = [
        "height=0, building:levels=-1",
        "height=0.3, roof:height=150, roof:shape=onion",
        "height=5, min_height=30, roof:shape=gambrel",
        "building:levels=2, building:min_level=9, roof:shape=skillion",
        "amenity=place_of_worship, height=1",
    ];
    for (west, tags) in [8.0, 22.0, 36.0, 50.0, 64.0].into_iter().zip(tags) {
        map.ring(&L.map(|(east, north)| (west + 0.4 * (east - 10.0), 0.8 * north)), &format!("building=yes, {tags}"));
    }
    let twins = [0, 1].map(|_| map.rectangle((10.0, 40.0), (20.0, 50.0), "building=house"));
    let lone_part = map.rectangle((15.0, 45.0), (40.0, 60.0), "building:part=yes, height=20");
    map.ring(&[(44.0, 40.0), (74.0, 40.0), (74.0, 40.3)], "building=church");
    map.ring(&[(50.0, 50.0), (60.0, 60.0), (60.0, 50.0), (50.0, 60.0)], "building=yes, roof:shape=hipped");
    let plan = map.plan();
    assert!(plan.buildings.iter().all(|it| it.floors > 0 && (0.2..25.0).contains(&it.height)));
    assert!((way(&plan, lone_part).height - 20.0).abs() < 0.05);
    let is_built = |id: i64| plan.buildings.iter().any(|it| it.id == format!("building-way-{id}"));
    assert_eq!(twins.map(is_built), [true, false]);

    let folder = tempfile::tempdir().unwrap();
    map.save(folder.path(), "", "");
    succeed(folder.path(), "export town.ron -o town.obj --layers buildings");
    let obj = std::fs::read_to_string(folder.path().join("town.obj")).unwrap();
    assert!(obj.contains(&format!("building-way-{lone_part}")) && !obj.contains("NaN"));
}

#[test]
fn styles_are_chosen_by_area_and_the_last_wins() {
    let mut map = block();
    let houses = [10.0, 35.0, 60.0].map(|west| map.rectangle((west, 10.0), (west + 10.0, 20.0), "building=house"));
    let styles = r#"style: "timbered", styles: [
        (area: Rect(center: (55, 15), size: 50), style: "slabs"),
        (area: Rect(center: (65, 15), size: 20), style: "brownstone"),
    ]"#;
    let plan = map.plan_with(styles, "");
    assert_eq!(houses.map(|id| way(&plan, id).style()), ["timbered", "slabs", "brownstone"]);
}

#[test]
fn filling_keeps_the_mapped_buildings_and_both_modes_keep_off_a_park() {
    let mut map = block();
    let mapped = map.ring(&L, "building=yes");
    map.rectangle((40.0, 40.0), (78.0, 78.0), "leisure=park");
    let footprint = way(&map.plan(), mapped).footprint.clone();
    let [filled, generated] = ["Filled", "Generated"].map(|mode| map.plan_with(&format!("buildings: {mode}"), ""));

    assert_eq!(way(&filled, mapped).footprint, footprint);
    let others = filled.buildings.iter().filter(|it| it.footprint != footprint);
    assert!(others.flat_map(|it| &it.footprint.outer).all(|&corner| !footprint.contains(corner)));
    assert!(generated.buildings.iter().all(|it| !it.id.contains("way")));
    for plan in [filled, generated] {
        assert!(plan.buildings.len() > 3, "{}", plan.buildings.len());
        let is_in_park = |corner: &Point| corner.min_element() > 40.1 && corner.max_element() < 77.9;
        assert!(!plan.buildings.iter().flat_map(|it| &it.footprint.outer).any(is_in_park));
    }
}
