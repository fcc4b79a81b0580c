//! The trees, benches, fountains and statues that a map places. Streets are seldom as wide as they really are, so what
//! stands in one is moved to its side.

use crate::city::land::{Spot, SpotKind};
use crate::city::{KERB_HEIGHT_M, Street};
use crate::construction::{Areas, Constructor, Fixture, Placement, Prop, parks};
use crate::geom::{Bounds, Point, line, ring};
use crate::mesh::Colour;

const FARTHEST_MOVE_M: f64 = 6.0;
/// What meets a lamp or a doorway is tried this far along the street.
const NUDGES_M: [f64; 3] = [0.0, 1.8, -1.8];
const BEHIND_KERB_M: f64 = 0.6;
/// A narrower sidewalk or path has no room for anything on it.
const NARROWEST_SIDEWALK_M: f64 = 2.2;
const NARROWEST_PATH_M: f64 = 6.0;
/// A street's own trees keep this far from mapped ones.
const SURVEYED_M: f64 = 18.0;
const USUAL_TREE_M: f64 = 11.0;
/// A tree of a greater size clears a bus as it grows.
const LARGEST_STREET_TREE: f64 = 1.3;

pub fn place(city: &Constructor, areas: &Areas, placed: &mut Vec<Placement>) {
    let spots = &city.plan.land.spots;
    let is_surveyed =
        |point: Point| spots.near(Bounds::around(point, SURVEYED_M)).any(|it| matches!(it.kind, SpotKind::Tree(..)));
    placed.retain(|it| !(it.is_tree_or_pit() && is_surveyed(it.at.truncate())));
    for spot in spots.near(areas.cell.grown(FARTHEST_MOVE_M)) {
        let Some(placement) = placement(city, spot).filter(|it| areas.owns(it.at.truncate())) else { continue };
        let (point, along) = (placement.at.truncate(), towards_street(city, placement.at.truncate()).perp());
        let mut places = NUDGES_M.into_iter().map(|nudge| point + along * nudge);
        let Some(point) = places.find(|&at| has_room(city, areas, placed, at, placement.reach())) else { continue };
        placed.push(city.stand(placement.prop, point, placement.heading, placement.scale, placement.tint));
        if matches!(spot.kind, SpotKind::Tree(..)) && is_paved(areas, point) {
            placed.push(city.stand(Prop::TreePit, point, along, 1.0, Colour::WHITE));
        }
    }
}

fn has_room(city: &Constructor, areas: &Areas, placed: &[Placement], point: Point, reach: f64) -> bool {
    let is_dry = |at: Point| {
        areas.lift(at) == Some(KERB_HEIGHT_M)
            && areas.is_land(at)
            && !areas.parcels.iter().any(|parcel| parcel.cover.is_water() && parcel.holds(at))
    };
    areas.owns(point)
        && ring::circle(point, reach + 0.1, 4).into_iter().all(is_dry)
        && city.is_out_of_the_way(point, reach + 0.6)
        && placed.iter().all(|other| other.at.truncate().distance(point) > other.reach() + reach + 0.2)
}

fn is_paved(areas: &Areas, point: Point) -> bool {
    use crate::city::land::Cover::*;
    areas
        .parcels
        .iter()
        .find(|parcel| parcel.holds(point))
        .is_none_or(|it| matches!(it.cover, Paving | Square | Parking | Yard | Pier))
}

fn placement(city: &Constructor, spot: &Spot) -> Option<Placement> {
    let seed = city.plan.seed.named("spots").at((spot.at * 4.0).round().as_ivec2());
    let stand = |prop: Prop, scale: f64, radius: f64, tint: u32| {
        let point = beside_streets(city, spot.at, radius)?;
        Some(city.stand(prop, point, towards_street(city, point), scale, Colour(tint)))
    };
    match spot.kind {
        SpotKind::Tree(species, height) => {
            let point = beside_streets(city, spot.at, 0.0)?;
            let walls = city.buildings_near(Bounds::around(point, 6.0)).map(|it| it.footprint.distance_to(point));
            let most = walls.map(|gap| 0.4 + 0.13 * gap).fold(f64::INFINITY, f64::min);
            let size = height.map_or(1.0, |height| height / USUAL_TREE_M).min(most).clamp(0.5, 2.0);
            let neighbourhood = city.plan.seed.named("species").at((point / 60.0).floor().as_ivec2());
            let species = species.unwrap_or_else(|| parks::species(city.style_at(point), neighbourhood));
            let tree = city.tree_of(species, point, seed, size);
            Some(if size < LARGEST_STREET_TREE && is_by_a_street(city, point) { tree.lifted() } else { tree })
        }
        SpotKind::Bench => stand(Prop::Bench, 1.0, 0.1, 0xFFFFFF),
        SpotKind::Fountain => stand(Prop::Fountain, 0.55, 1.4, 0xFFFFFF),
        SpotKind::Statue => {
            stand(Prop::Fixture(Fixture::Statue), 0.8, 0.9, seed.stream().pick(&[0x54452F, 0x5C9480, 0xE2DED2]))
        }
        SpotKind::Gate => None,
    }
}

fn streets_around(city: &Constructor, point: Point) -> impl Iterator<Item = (&Street, line::Nearest)> {
    let near = city.roads.streets_near(Bounds::around(point, 8.0)).filter(|street| street.is_at_grade);
    near.map(move |street| (street, line::nearest(&street.flat_points(), point)))
}

/// The nearest place that is in no lane, and leaves people room to pass.
fn beside_streets(city: &Constructor, point: Point, radius: f64) -> Option<Point> {
    let intrusion = |at: Point| {
        let intrusions = streets_around(city, at).filter_map(|(street, near)| {
            let away = (at - near.point).try_normalize().unwrap_or(near.direction.perp());
            let side = near.direction.perp_dot(away).signum();
            let sidewalk =
                street.mapped.as_ref().map_or(NARROWEST_SIDEWALK_M, |it| it.sidewalks[usize::from(side > 0.0)]);
            let kept = if sidewalk < NARROWEST_SIDEWALK_M + 2.0 * radius { sidewalk } else { 0.0 };
            let depth =
                street.width / 2.0 + side * street.middle_offset + kept + BEHIND_KERB_M + radius - near.distance;
            let has_room = !street.class.carries_cars() && street.width >= NARROWEST_PATH_M + 2.0 * radius;
            (depth > 0.05 && !has_room).then_some(away * depth)
        });
        intrusions.max_by(|a, b| a.length().total_cmp(&b.length()))
    };
    let mut moved = point;
    for _ in 0..3 {
        let Some(step) = intrusion(moved) else { return (moved.distance(point) < FARTHEST_MOVE_M).then_some(moved) };
        moved += step;
    }
    None
}

/// Whether a tree's crown would reach over a carriageway.
fn is_by_a_street(city: &Constructor, point: Point) -> bool {
    const REACH_M: f64 = 3.0;
    streets_around(city, point)
        .any(|(street, near)| street.class.carries_cars() && near.distance < street.width / 2.0 + REACH_M)
}

fn towards_street(city: &Constructor, point: Point) -> Point {
    let nearest = streets_around(city, point).min_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
    nearest.map_or(Point::NEG_Y, |(_, near)| (near.point - point).normalize_or(near.direction.perp()))
}
