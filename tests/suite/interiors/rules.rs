//! The rules of floor plans, for every style in both versions, and for odd footprints.

use crate::maps::Osm;
use crate::support::config;
use cityloom::city::Building;
use cityloom::export::snapshot;
use cityloom::geom::{Point, Polygon};
use cityloom::shell::{DoorwayKind, Flight, Floor, Interior, Room, RoomUse, Window};
use cityloom::{CityPlan, FloorPlans};
use std::collections::BTreeSet;

const STYLES: [&str; 8] =
    ["downtown", "townhouse", "suburb", "industrial", "mediterranean", "timbered", "brownstone", "slabs"];
const SLACK_M: f64 = 0.02;
/// A wall may hide this much of a window.
const FRAME_M: f64 = 0.05;
const HALF_WIDTH_M: f64 = 0.445;
const THICKEST_WALL_M: f64 = 0.6;

/// A floor and a room on it.
type Place = (usize, usize);

fn edges(area: &Polygon) -> impl Iterator<Item = (Point, Point)> {
    area.rings().flat_map(|ring| (0..ring.len()).map(|i| (ring[i], ring[(i + 1) % ring.len()])))
}

fn distance_to_edge(area: &Polygon, point: Point) -> f64 {
    let distance = |(a, b): (Point, Point)| {
        point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    edges(area).map(distance).fold(f64::INFINITY, f64::min)
}

fn reaches(area: &Polygon, point: Point, reach: f64) -> bool {
    area.contains(point) || distance_to_edge(area, point) <= reach
}

/// Points along a line, this far to its left.
fn beside((a, b): (Point, Point), left: f64) -> [Point; 5] {
    [0.02, 0.25, 0.5, 0.75, 0.98].map(|share| a.lerp(b, share) + (b - a).normalize().perp() * left)
}

/// At each corner, the middle of a circle that touches both walls.
fn nooks(area: &Polygon) -> impl Iterator<Item = Point> {
    edges(area).zip(edges(area).skip(1).chain(edges(area))).map(|((a, corner), (_, c))| {
        let [first, second] = [corner - a, c - corner].map(|wall| wall.normalize().perp());
        corner + (first + second) * HALF_WIDTH_M / (1.0 + first.dot(second))
    })
}

fn room_faults(building: &Building, interior: &Interior, (number, index): Place) -> Vec<&'static str> {
    let rooms = &interior.floors[number].rooms;
    let Room { outline, purpose, .. } = &rooms[index];
    let inside = |depth: f64| edges(outline).flat_map(move |it| beside(it, depth)).filter(|&it| outline.contains(it));
    let is_in_another =
        |point: Point| rooms.iter().enumerate().any(|(i, other)| i != index && other.outline.contains(point));
    let has_elbow_room = |point: Point| outline.contains(point) && distance_to_edge(outline, point) > 0.44;
    let least_area = match purpose {
        RoomUse::Living => 9.0,
        RoomUse::Bedroom => 6.5,
        _ => 0.0,
    };
    broken([
        (inside(SLACK_M).all(|point| reaches(&building.footprint, point, 0.0)), "leaves its building"),
        (!inside(SLACK_M).any(is_in_another), "overlaps another"),
        (inside(HALF_WIDTH_M).chain(nooks(outline)).any(has_elbow_room), "is under 0.9 m wide"),
        (outline.area() >= least_area, "is too small"),
        (least_area == 0.0 || interior.windows(number, index) > 0, "has no window"),
    ])
}

fn broken<const N: usize>(rules: [(bool, &'static str); N]) -> Vec<&'static str> {
    rules.into_iter().filter(|(holds, _)| !holds).map(|(_, fault)| fault).collect()
}

fn flight_faults(flight: &Flight, [lower, upper]: [&Floor; 2]) -> Vec<&'static str> {
    let rooms = [&lower.rooms[flight.rooms[0]], &upper.rooms[flight.rooms[1]]];
    let legs = || flight.path.windows(2).map(|leg| (leg[0].truncate(), leg[1].truncate())).filter(|(a, b)| a != b);
    let (foot, head) = (flight.path[0], flight.path[flight.path.len() - 1]);
    let stands_in = |room: &Room, point: Point| reaches(&room.outline, point, 0.1);
    broken([
        ((0.1..=0.2).contains(&((upper.level - lower.level) / f64::from(flight.steps))), "has steps of the wrong rise"),
        (flight.width >= 0.8, "is under 0.8 m wide"),
        (legs().map(|(a, b)| a.distance(b)).sum::<f64>() >= 0.22 * f64::from(flight.steps - 2), "is too steep"),
        ((foot.z - lower.level).abs().max((head.z - upper.level).abs()) < SLACK_M, "misses its floors"),
        (stands_in(rooms[0], foot.truncate()) && stands_in(rooms[1], head.truncate()), "does not line up"),
        (legs().flat_map(|it| beside(it, 0.0)).all(|at| rooms.iter().any(|it| stands_in(it, at))), "leaves its rooms"),
    ])
}

fn floor_faults(interior: &Interior, number: usize) -> Vec<&'static str> {
    let (floor, windows) = (&interior.floors[number], interior.windows_on(number));
    let joins_its_rooms = floor.doorways.iter().all(|doorway| {
        let middle = doorway.ends[0].midpoint(doorway.ends[1]);
        [doorway.room]
            .into_iter()
            .chain(doorway.other)
            .all(|i| reaches(&floor.rooms[i].outline, middle, THICKEST_WALL_M))
    });
    let is_whole = |window: &Window| {
        let lies_along =
            |room: usize| beside(window.ends.into(), 0.0).map(|at| reaches(&floor.rooms[room].outline, at, FRAME_M));
        window.room.is_none_or(|room| lies_along(room) == [true; 5])
    };
    broken([
        (!floor.rooms.is_empty(), "has no rooms"),
        (floor.doorways.iter().all(|doorway| doorway.width() >= 0.8), "has a doorway under 0.8 m wide"),
        (joins_its_rooms, "has a doorway that is not between its rooms"),
        (windows.iter().all(is_whole), "has a wall that meets a window"),
    ])
}

/// From the street, by doors and stairs, and through only those rooms that `may_pass`.
fn reached(interior: &Interior, may_pass: impl Fn(RoomUse) -> bool) -> BTreeSet<Place> {
    let (mut ways, mut waiting): (Vec<[Place; 2]>, Vec<Place>) = (Vec::new(), Vec::new());
    for (number, floor) in interior.floors.iter().enumerate() {
        for doorway in floor.doorways.iter().filter(|doorway| doorway.kind != DoorwayKind::Balcony) {
            match doorway.other {
                Some(other) => ways.push([(number, doorway.room), (number, other)]),
                None => waiting.push((number, doorway.room)),
            }
        }
        ways.extend(floor.flights.iter().map(|flight| [(number, flight.rooms[0]), (number + 1, flight.rooms[1])]));
    }
    ways.extend(ways.clone().into_iter().map(|[a, b]| [b, a]));
    ways.sort();
    let mut reached = BTreeSet::new();
    while let Some(place) = waiting.pop() {
        if reached.insert(place) && may_pass(interior.floors[place.0].rooms[place.1].purpose) {
            let own = ways[ways.partition_point(|way| way[0] < place)..].iter().take_while(|way| way[0] == place);
            waiting.extend(own.map(|way| way[1]));
        }
    }
    reached
}

pub fn faults(building: &Building, interior: &Interior) -> Vec<String> {
    let ground = &interior.floors[0];
    let filled = ground.rooms.iter().map(|room| room.outline.area()).sum::<f64>() / building.footprint.area();
    let mut outer_doors =
        ground.doorways.iter().filter(|it| it.other.is_none()).map(|it| it.ends[0].midpoint(it.ends[1]));
    let has_lift = interior.lifts.iter().any(|lift| lift.rooms.len() >= 6);
    let own = broken([
        (interior.floors.len() == building.floors as usize, "has the wrong number of floors"),
        (filled >= 0.65, "has too little room on its ground floor"),
        (
            outer_doors.any(|door| door.distance(building.door.truncate()) < THICKEST_WALL_M),
            "has no way in at its door",
        ),
        (building.floors < 6 || has_lift, "has no lift"),
    ]);
    let mut faults: Vec<String> = own.iter().map(|fault| format!("{} {fault}", building.id)).collect();
    let freely = reached(interior, |it| !matches!(it, RoomUse::Bedroom | RoomUse::Bathroom | RoomUse::Lift));
    let anyhow = reached(interior, |_| true);
    for (number, floor) in interior.floors.iter().enumerate() {
        faults
            .extend(floor_faults(interior, number).iter().map(|it| format!("floor {number} of {} {it}", building.id)));
        for flight in &floor.flights {
            let own = flight_faults(flight, [floor, &interior.floors[number + 1]]);
            faults.extend(
                own.iter().map(|it| format!("the flight in {} {it}", interior.room_id(number, flight.rooms[0]))),
            );
        }
        for (index, room) in floor.rooms.iter().enumerate() {
            let reached = if matches!(room.purpose, RoomUse::Bathroom | RoomUse::Store) { &anyhow } else { &freely };
            let mut own = room_faults(building, interior, (number, index));
            own.extend(broken([(reached.contains(&(number, index)), "cannot be reached")]));
            faults
                .extend(own.iter().map(|it| format!("{} ({:?}) {it}", interior.room_id(number, index), room.purpose)));
        }
    }
    faults
}

/// The faults of all its buildings, each of which must have rooms.
fn check(plan: CityPlan) -> Vec<String> {
    /// A window that a wall cannot avoid stays painted on.
    const MOST_BLIND_SHARE: f64 = 0.02;
    let (before, plans) = (snapshot(&plan), FloorPlans::new(plan));
    let (mut found, mut windows) = (Vec::new(), Vec::new());
    for (i, building) in plans.plan().buildings.iter().enumerate() {
        let interior = plans.of(i).expect(&building.id);
        found.extend(faults(building, &interior));
        if building.landmark().is_none() {
            windows.extend((0..interior.floors.len()).flat_map(|floor| interior.windows_on(floor)));
        }
    }
    let blind = windows.iter().filter(|window| window.room.is_none()).count();
    if windows.is_empty() || blind as f64 > MOST_BLIND_SHARE * windows.len() as f64 {
        found.push(format!("{blind} of {} windows have no room", windows.len()));
    }
    assert_eq!(snapshot(plans.plan()), before);
    assert_eq!(plans.of(0), plans.of(0));
    found
}

#[test]
fn every_style_keeps_the_rules_in_both_versions() {
    // `ROOMS_SEEDS=50` makes a long run.
    let seeds: usize = std::env::var("ROOMS_SEEDS").map_or(1, |text| text.parse().unwrap());
    for (seed, version) in (0..seeds).flat_map(|seed| [(seed, 1), (seed, 2)]) {
        let district = |(i, style): (usize, &str)| {
            let has_wide_flats = matches!(style, "suburb" | "industrial" | "slabs");
            let patterns = ["Organic", "Radial", "Grid"];
            let (streets, east) = (if has_wide_flats { "Grid" } else { patterns[(seed + version + i) % 3] }, 260 * i);
            let floors = if style == "downtown" { "floors: (5, 12)" } else { "" };
            let points = [(0, 0), (200, 15), (160, 110), (40, 160)].map(|(x, y)| (east + x, y));
            format!(
                r#"(name: "{style}", area: Polygon(points: {points:?}), streets: {streets}, parks: 0, buildings: (style: "{style}", {floors}))"#
            )
        };
        let districts = STYLES.into_iter().enumerate().map(district).collect::<Vec<_>>().join(", ");
        let terrain = "terrain: (heights: Flat(height: 6), rivers: (density: 0))";
        let plan =
            CityPlan::new(&config(&format!("version: {version}, seed: {seed}, {terrain}, districts: [{districts}]")))
                .unwrap();
        assert_eq!(plan.buildings.iter().map(Building::style).collect::<BTreeSet<_>>(), STYLES.into());
        assert_eq!(check(plan), Vec::<String>::new(), "version {version}, seed {seed}");
    }
}

#[test]
fn a_maps_odd_footprints_keep_the_rules() {
    let round: Vec<(f64, f64)> = (0..20)
        .map(|i| (f64::from(i) * 18.0).to_radians().sin_cos())
        .map(|(y, x)| (9.0 + 9.0 * x, 9.0 + 9.0 * y))
        .collect();
    let shapes: [&[(f64, f64)]; 8] = [
        &[(0.0, 0.0), (24.0, 0.0), (3.0, 19.0)],
        &[(0.0, 0.0), (26.0, 0.0), (26.0, 8.0), (8.0, 8.0), (8.0, 28.0), (0.0, 28.0)],
        &[(0.0, 0.0), (28.0, 0.0), (28.0, 26.0), (19.0, 26.0), (19.0, 9.0), (9.0, 9.0), (9.0, 26.0), (0.0, 26.0)],
        &[(0.0, 0.0), (4.5, 0.0), (4.5, 27.0), (0.0, 27.0)],
        &[(0.0, 0.0), (14.0, 0.0), (27.0, 17.0), (13.0, 17.0)],
        &[(0.0, 0.0), (7.0, 0.0), (7.0, 6.0), (0.0, 6.0)],
        &[(0.0, 0.0), (11.0, 1.0), (12.0, 7.0), (21.0, 6.0), (25.0, 19.0), (9.0, 24.0), (7.0, 13.0), (1.0, 14.0)],
        &round,
    ];
    let kinds = ["house, building:levels=2", "apartments, building:levels=7", "office, building:levels=4"];
    let mut osm = Osm::reaching(200.0);
    for (row, kind) in (0..).zip(kinds) {
        let north = 60.0 * f64::from(row) - 90.0;
        osm.way(&[(-180.0, north), (180.0, north)], "highway=residential");
        for (column, shape) in (0..).zip(shapes) {
            let corners: Vec<_> =
                shape.iter().map(|(x, y)| (x + 40.0 * f64::from(column) - 160.0, y + north + 9.0)).collect();
            osm.ring(&corners, &format!("building={kind}"));
        }
    }
    osm.way(&[(-180.0, -90.0), (-180.0, -30.0), (-180.0, 30.0)], "highway=residential");
    let plan = osm.plan();
    assert_eq!(plan.buildings.len(), shapes.len() * kinds.len());
    assert_eq!(check(plan), Vec::<String>::new());
}
