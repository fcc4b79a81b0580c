//! Places to stand in a map's town, whose blocks say little of where its sidewalks are.

use crate::city::{Highway, Street, StreetClass};
use crate::construction::Constructor;
use crate::geom::{Bounds, Point, line};
use crate::noise::Random;
use foldhash::HashMap;
use glam::IVec2;

const NARROWEST_SIDEWALK_M: f64 = 1.0;
/// A view is kept this far from any wall.
const ELBOW_ROOM_M: f64 = 0.6;
/// Buildings are counted in squares of this size.
const NEIGHBOURHOOD_M: f64 = 90.0;
/// A wall counts up to this height, so that no tower outweighs a street of houses.
const TALLEST_COUNTED_M: f64 = 18.0;
/// A street is the better to look along up to this length.
const VISTA_M: f64 = 90.0;
/// This many of the streets in the thick of the town are compared by what lines them.
const FINALISTS: usize = 40;

/// A place on a sidewalk, the way along its street, and the way to the street's middle.
#[derive(Clone, Copy)]
pub struct Standpoint {
    pub point: Point,
    pub along: Point,
    pub across: Point,
}

/// `side` is 0 for the right and 1 for the left. A path has only its own paving.
fn standpoint(city: &Constructor, street: &Street, along: f64, side: usize) -> Option<Standpoint> {
    let sidewalk = street.mapped.as_ref().map_or(2.0, |mapped| mapped.sidewalks[side]);
    let offset = match street.class {
        StreetClass::Steps => return None,
        StreetClass::Path => street.width / 8.0,
        _ if sidewalk < NARROWEST_SIDEWALK_M => return None,
        _ => street.width / 2.0 + 0.6 * sidewalk,
    };
    let (middle, along) = line::walk(&street.flat_points(), along.max(street.mouths[0]).min(street.mouths[1]));
    let across = along.perp() * [1.0, -1.0][side];
    let point = middle - across * offset;
    let around = Bounds::around(point, ELBOW_ROOM_M);
    let is_driven = |other: &Street| {
        other.is_at_grade
            && other.class.carries_cars()
            && line::nearest(&other.flat_points(), point).distance < other.width / 2.0
    };
    let is_clear = street.is_at_grade
        && !street.tunnel
        && !city.structures.near(around).any(|slab| slab.form.replaces_ground())
        && city.buildings_near(around).all(|building| building.footprint.distance_to(point) > ELBOW_ROOM_M)
        && !city.roads.streets_near(around).any(is_driven);
    is_clear.then_some(Standpoint { point, along, across })
}

/// With a street's own sidewalk preferred to a back alley or a footpath.
pub fn nearest(city: &Constructor, target: Point, detour: f64) -> Option<Standpoint> {
    let in_reach = |reach: f64| {
        let mut places: Vec<(f64, f64, &Street)> = Vec::new();
        for street in city.roads.streets_near(Bounds::around(target, reach)) {
            let nearest = line::nearest(&street.flat_points(), target);
            places.push((nearest.distance + detour * (1.0 - appeal(street)), nearest.along, street));
        }
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        places.into_iter().find_map(|(_, along, street)| {
            let sides = (0..2).filter_map(|side| standpoint(city, street, along, side));
            sides.min_by(|a, b| a.point.distance(target).total_cmp(&b.point.distance(target)))
        })
    };
    [30.0, 200.0, 2000.0, 200_000.0].into_iter().find_map(in_reach)
}

/// From 0 to 1: how much of the town a street of its kind shows.
pub fn appeal(street: &Street) -> f64 {
    match street.mapped.as_ref().map(|mapped| mapped.highway) {
        _ if !street.is_at_grade => 0.0,
        None | Some(Highway::Residential | Highway::Tertiary | Highway::Secondary) => 1.0,
        Some(Highway::Pedestrian | Highway::LivingStreet | Highway::Primary) => 0.85,
        Some(Highway::Trunk) => 0.5,
        Some(_) => 0.15,
    }
}

/// Near one end of a long street with buildings along both sides, where the town is thickest.
pub fn best(city: &Constructor) -> Option<Standpoint> {
    let (plan, square) = (&city.plan, |point: Point| (point / NEIGHBOURHOOD_M).floor().as_ivec2());
    let mut walls: HashMap<IVec2, f64> = HashMap::default();
    for building in &plan.buildings {
        let area = building.footprint.area().sqrt() * building.height.min(TALLEST_COUNTED_M);
        *walls.entry(square(building.door.truncate())).or_default() += area;
    }
    let bounds = plan.bounds();
    let merit = |street: &Street| {
        let middle = street.points[street.points.len() / 2].truncate();
        let around = Bounds::around(middle, NEIGHBOURHOOD_M).cells(NEIGHBOURHOOD_M);
        let density = 1.0 + around.filter_map(|it| walls.get(&it)).sum::<f64>();
        let vista = (street.mouths[1] - street.mouths[0]).min(VISTA_M);
        appeal(street)
            * breadth(street)
            * density
            * vista
            * (1.0 - middle.distance(bounds.centre()) / bounds.size().length())
    };
    let mut streets: Vec<(f64, &Street)> = plan.streets.iter().map(|street| (merit(street), street)).collect();
    streets.sort_by(|a, b| b.0.total_cmp(&a.0));
    let view = |(merit, street): (f64, &Street)| {
        let along = street.mouths[0] + 0.15 * (street.mouths[1] - street.mouths[0]).min(VISTA_M);
        let place = (0..2).find_map(|side| standpoint(city, street, along, side))?;
        Some((merit * (1.0 + lining(city, place, street.width)), place))
    };
    streets.into_iter().filter_map(view).take(FINALISTS).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// From 0 to 1. A wide street shows more of a town than an alley does.
fn breadth(street: &Street) -> f64 {
    const AMPLE_M: f64 = 13.0;
    let sidewalks = street.mapped.as_ref().map_or(AMPLE_M / 3.0, |mapped| mapped.sidewalks[0] + mapped.sidewalks[1]);
    ((street.width + sidewalks) / AMPLE_M).min(1.0).powi(2)
}

/// The number of places ahead where the way is open and a building stands beside it, on either side. A shop counts twice.
fn lining(city: &Constructor, place: Standpoint, width: f64) -> f64 {
    const STEP_M: f64 = 10.0;
    let worth_near = |point: Point, reach: f64| {
        let near =
            city.buildings_near(Bounds::around(point, reach)).filter(|it| it.footprint.distance_to(point) <= reach);
        near.map(|building| 1.0 + city.shop_share(building)).fold(0.0, f64::max)
    };
    let ahead = (1..=(VISTA_M / STEP_M) as u32).map(|step| place.point + place.along * STEP_M * f64::from(step));
    let open = ahead.take_while(|&point| worth_near(point + place.across, 0.0) == 0.0);
    let sides = open.flat_map(|point| [point - place.across * 5.0, point + place.across * (width + 8.0)]);
    sides.map(|point| worth_near(point, 5.0)).sum()
}

/// By a building that is drawn at random, so that views are as thick as the town is.
pub fn random(city: &Constructor, random: &mut Random) -> Option<Standpoint> {
    const SCATTER_M: f64 = 15.0;
    const DETOUR_M: f64 = 40.0;
    let plan = &city.plan;
    let near = match plan.buildings.get(random.below(plan.buildings.len())) {
        Some(building) => building.door.truncate(),
        None => line::middle(&plan.streets.get(random.below(plan.streets.len()))?.flat_points()),
    };
    nearest(city, near + Point::new(random.within(SCATTER_M), random.within(SCATTER_M)), DETOUR_M)
}
