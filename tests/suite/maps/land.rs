//! A map's water, and what covers its blocks.

use super::{At, Osm};
use crate::places::{corners, props};
use crate::support::succeed;
use cityloom::city::BlockUse;
use cityloom::export::Layer;
use cityloom::geom::Point;
use cityloom::world::World;
use cityloom::{Biome, Config, Terrain};

const TREES: [&str; 12] = [
    "tree",
    "planetree",
    "birch",
    "conifer",
    "cypress",
    "palm",
    "stonepine",
    "olive",
    "oak",
    "poplar",
    "cherry",
    "pine",
];

/// Four blocks of 80 m.
fn town() -> Osm {
    let mut map = Osm::reaching(130.0);
    map.grid(&[-80.0, 0.0, 80.0], "highway=residential");
    map
}

fn levels<const N: usize>(map: &Osm, city_fields: &str, points: [At; N]) -> [Option<f64>; N] {
    let terrain = Terrain::new(&map.config("", city_fields)).unwrap();
    points.map(|at| terrain.water_level(at.into()))
}

#[test]
fn the_sea_lies_right_of_a_coast_and_goes_on_past_its_fragments() {
    let mut map = town();
    // Two pieces with a gap between them, which both stop inside the area.
    map.way(&[(-90.0, -110.0), (-10.0, -110.0)], "natural=coastline");
    map.way(&[(10.0, -110.0), (90.0, -110.0)], "natural=coastline");
    map.rectangle((40.0, -128.0), (60.0, -118.0), "natural=coastline");
    map.way(&[(-40.0, -105.0), (-40.0, -129.0)], "man_made=pier");
    let wet = [(0.0, -110.2), (125.0, -115.0), (-125.0, -115.0), (500.0, -3000.0)];
    assert_eq!(levels(&map, "", wet), [Some(-2.0); 4]);
    let dry = [(0.0, -109.8), (50.0, -123.0), (-40.0, -125.0), (0.0, 3000.0), (3000.0, 0.0)];
    assert_eq!(levels(&map, "", dry), [None; 5]);
}

#[test]
fn a_coast_that_would_drown_the_town_is_left_out_with_a_warning() {
    let mut map = town();
    map.way(&[(400.0, -110.0), (-400.0, -110.0)], "natural=coastline");
    let terrain = Terrain::new(&map.config("", "")).unwrap();
    assert!(terrain.water_level(Point::ZERO).is_none() && terrain.warnings()[0].contains("coastline"));
}

#[test]
fn a_lake_is_level_and_a_stream_runs_downhill_but_not_through_a_culvert() {
    let mut map = town();
    map.rectangle((15.0, 15.0), (65.0, 65.0), "natural=water");
    map.way(&[(-110.0, 120.0), (-110.0, -60.0)], "waterway=stream");
    map.way(&[(-110.0, -60.0), (-110.0, -120.0)], "waterway=stream, tunnel=culvert");
    let slope = "terrain: (heights: Shape(of: Flat(height: 20), area: Rect(center: (0, 1200), size: 2000), height: 40, margin: 400))";
    let points = [(20.0, 20.0), (60.0, 60.0), (-110.0, 100.0), (-110.0, -40.0), (-110.0, -90.0)];
    let [south, north, upstream, downstream, culvert] = levels(&map, slope, points);
    assert!(south.is_some() && south == north && culvert.is_none());
    assert!(upstream.unwrap() > downstream.unwrap() + 5.0, "{upstream:?} {downstream:?}");

    let plan = map.plan();
    let lake = plan.water.iter().find(|water| water.outline.contains(Point::splat(40.0))).unwrap();
    assert!((lake.outline.area() - 2500.0).abs() < 5.0 && lake.level == -2.0, "{}", lake.outline.area());
}

#[test]
fn a_river_that_the_file_cuts_off_goes_on() {
    let mut map = town();
    map.rectangle((-300.0, 95.0), (300.0, 125.0), "natural=water, water=river");
    let terrain = Terrain::new(&map.config("", "")).unwrap();
    for east in [-1500.0, 1500.0] {
        let wet = (-1500..1500).filter(|&north| terrain.water_level(Point::new(east, north.into())).is_some()).count();
        assert!((25..80).contains(&wet), "{wet} m of water at {east}");
    }
}

#[test]
fn a_built_up_shore_is_a_quay_but_its_beach_slopes_into_the_sea() {
    let mut map = town();
    map.way(&[(-400.0, -125.0), (400.0, -125.0)], "natural=coastline");
    map.rectangle((-70.0, -70.0), (-10.0, -10.0), "building=yes");
    map.rectangle((10.0, -70.0), (70.0, -10.0), "building=yes");
    map.rectangle((-90.0, -115.0), (-30.0, -90.0), "building=yes");
    map.rectangle((10.0, -126.0), (90.0, -90.0), "natural=beach");
    let world = World::new(&map.config("", "")).unwrap();
    let built = [corners(&world, Layer::Roads), corners(&world, Layer::Bridges)].concat();
    let [quay, beach] = [-60.0, 50.0].map(|east: f64| {
        let at_shore = built.iter().filter(|at| (at.x - east).abs() < 20.0 && (at.y + 125.0).abs() < 0.5);
        at_shore.map(|at| at.z).fold(f64::MIN, f64::max)
    });
    // The sea is at -2 m. The quay has a railing.
    assert!(quay > 1.0 && (-2.0..-1.2).contains(&beach), "{quay} {beach}");
}

#[test]
fn the_landscape_has_the_climate_of_its_place_and_no_snow_on_a_hill() {
    let folder = tempfile::tempdir().unwrap();
    let biomes = |xml: String| {
        std::fs::write(folder.path().join("town.osm"), xml).unwrap();
        let config = r#"City(version: 2, map: (path: "town.osm"), terrain: (heights: Perlin(range: (0, 900))))"#;
        std::fs::write(folder.path().join("town.ron"), config).unwrap();
        let terrain = Terrain::new(&Config::load(folder.path().join("town.ron")).unwrap()).unwrap();
        Vec::from_iter((0..200).map(|i| terrain.biome(Point::new(137.0, 61.0) * f64::from(i))))
    };
    assert!(biomes(town().xml()).iter().all(|biome| matches!(biome, Biome::Plains | Biome::Forest)));
    let in_the_sahara = town().xml().replace("lat=\"48.", "lat=\"24.").replace("lat=\"47.", "lat=\"23.");
    assert!(biomes(in_the_sahara).iter().all(|&biome| biome == Biome::Desert));
}

#[test]
fn blocks_get_what_is_mapped_on_them_and_nothing_stands_in_a_lane_or_a_house() {
    let mut map = town();
    map.rectangle((-80.0, 0.0), (0.0, 80.0), "natural=wood");
    map.rectangle((-60.0, 20.0), (-45.0, 35.0), "natural=water");
    map.rectangle((5.0, 5.0), (75.0, 75.0), "highway=pedestrian, area=yes");
    map.rectangle((10.0, -50.0), (70.0, -15.0), "amenity=parking");
    map.rectangle((-60.0, -60.0), (-30.0, -30.0), "building=yes");
    for at in [(40.0, 40.0), (-45.0, -45.0), (40.0, -81.5), (-52.0, 28.0)] {
        map.node(at, "natural=tree, genus=Phoenix");
    }
    map.way(&[(-200.0, -70.0), (-20.0, -70.0)], "railway=rail, tunnel=yes");
    map.way(&[(105.0, -200.0), (105.0, -20.0)], "railway=rail");
    map.way(&[(105.0, -20.0), (105.0, 20.0)], "railway=rail, bridge=yes, layer=1");
    map.way(&[(80.0, 0.0), (128.0, 0.0)], "highway=residential");
    let world = World::new(&map.config("", "")).unwrap();
    let plan = world.plan();
    let use_at = |at: At| plan.blocks.iter().find(|block| block.outline.contains(at.into())).unwrap().land_use;
    assert_eq!(
        [(-20.0, 40.0), (40.0, 40.0), (40.0, -40.0)].map(use_at),
        [BlockUse::Park, BlockUse::Square, BlockUse::Built]
    );

    let props = props(&world);
    let within = |kinds: &[&str], min: At, max: At| {
        let is_within = |at: Point| at.cmpgt(min.into()).all() && at.cmplt(max.into()).all();
        props.iter().filter(|(kind, at)| kinds.contains(&kind.as_str()) && is_within(at.truncate())).count()
    };
    assert!(within(&TREES, (-75.0, 5.0), (-5.0, 75.0)) > 35);
    assert_eq!(within(&TREES, (-60.0, 20.0), (-45.0, 35.0)) + within(&TREES, (-60.0, -60.0), (-30.0, -30.0)), 0);
    assert_eq!(
        [within(&["palm"], (39.0, 39.0), (41.0, 41.0)), within(&["palm"], (38.0, -87.0), (42.0, -82.0))],
        [1, 1]
    );
    for (_, at) in props.iter().filter(|(kind, _)| TREES.contains(&kind.as_str())) {
        assert!(!plan.roadways.iter().any(|roadway| roadway.outline.contains(at.truncate())), "a tree at {at}");
    }
    assert!(within(&["hatchback", "saloon", "suv", "citycar", "estate", "van"], (10.0, -50.0), (70.0, -15.0)) > 20);

    // The viaduct clears the street, and the tunnel does not show.
    let structures = corners(&world, Layer::Bridges);
    let over_street: Vec<f64> =
        structures.iter().filter(|at| (at.x - 105.0).abs() < 3.0 && at.y.abs() < 4.0).map(|at| at.z).collect();
    assert!(!over_street.is_empty() && over_street.iter().all(|&height| height > 4.5), "{over_street:?}");
    assert!(!structures.iter().any(|at| (-70.0..-20.0).contains(&at.x) && (at.y + 70.0).abs() < 2.0));

    let folder = tempfile::tempdir().unwrap();
    map.save(folder.path(), "", "");
    succeed(folder.path(), "plan town.ron -o town.svg");
    let svg = std::fs::read_to_string(folder.path().join("town.svg")).unwrap();
    assert!(
        ["woods", "squares", "car-parks", "ponds", "railways", "trees"]
            .iter()
            .all(|layer| svg.contains(&format!("\"{layer}\"")))
    );
    assert!(!svg.contains(">map<"));
}
