//! The places where a lane may leave the city's streets.

use super::land::Land;
use super::lane::{MOUTH_LIFT_M, Start};
use crate::city::{CityPlan, Street, StreetClass, VERGE_WIDTH_M};
use crate::geom::{Bounds, Point, SpatialIndex, heading, line};

const EXIT_SPACING_M: f64 = 70.0;
const GATE_SPACING_M: f64 = 430.0;
/// Along a road between districts.
const TURNING_SPACING_M: f64 = 170.0;
/// The turns from a street's own direction that are tried, in radians.
const SWERVES: [f64; 5] = [0.0, 0.4, -0.4, 0.8, -0.8];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Exit {
    pub start: Start,
    /// Whether it is a turning off a road between districts.
    pub is_off_a_road: bool,
    merit: f64,
}

/// Best first: a street that carries straight on over easy ground.
pub fn find(plan: &CityPlan, land: &Land) -> Vec<Exit> {
    let mut exits = Vec::new();
    for street in land.outskirts.iter().filter(|street| street.class.carries_cars() && !street.bridge) {
        let points = street.flat_points();
        let length = line::length(&points);
        let rank = if street.class == StreetClass::Avenue { 1.5 } else { 1.0 };
        for (node, along, sign) in [(street.from, 0.0, -1.0), (street.to, length, 1.0)] {
            let (centre, onward) = (plan.intersections[node].position.truncate(), line::walk(&points, along).1 * sign);
            let leave = |swerve: f64| leave(land, centre, heading(swerve).rotate(onward), rank - swerve.abs() / 2.0);
            if land.town_distance(centre) > -widest_half(land, centre) - VERGE_WIDTH_M - 1.0 {
                exits.extend(SWERVES.into_iter().find_map(leave));
            }
        }
        exits.extend(turnings(land, street, &points));
    }
    exits.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    let kept = spaced(exits.iter().map(|exit| exit.start.at.truncate()), EXIT_SPACING_M);
    kept.into_iter().map(|(i, _)| exits[i]).collect()
}

pub fn gates(exits: &[Exit]) -> Vec<Point> {
    spaced(exits.iter().map(|exit| exit.start.at.truncate()), GATE_SPACING_M).into_iter().map(|kept| kept.1).collect()
}

/// Half the width of the widest street that ends at a point.
fn widest_half(land: &Land, node: Point) -> f64 {
    let ends_here = |street: &&Street| {
        [street.points[0], street.points[street.points.len() - 1]].iter().any(|end| end.truncate().distance(node) < 0.5)
    };
    let near = land.outskirts_index.near(Bounds::around(node, 1.0)).into_iter().map(|i| &land.outskirts[i]);
    near.filter(ends_here).map(|street| street.width / 2.0).fold(0.0, f64::max)
}

/// Along a street on the edge that no other meets.
fn turnings(land: &Land, street: &Street, points: &[Point]) -> Vec<Exit> {
    let (length, is_off_a_road) = (line::length(points), street.class == StreetClass::Road);
    let gaps = (length / if is_off_a_road { TURNING_SPACING_M } else { 1.1 * EXIT_SPACING_M }).floor();
    let mut exits = Vec::new();
    for i in 1..gaps as usize {
        let (centre, along) = line::walk(points, length * i as f64 / gaps);
        if land.town_distance(centre) > -street.width / 2.0 - VERGE_WIDTH_M - 1.0 {
            let side = if land.seed_at("side", centre).unit() < 0.5 { 1.0 } else { -1.0 };
            let exit = [side, -side].into_iter().find_map(|side| leave(land, centre, along.perp() * side, -0.5));
            exits.extend(exit.map(|exit| Exit { is_off_a_road, ..exit }));
        }
    }
    exits
}

/// An exit, if the way from a street's middle goes squarely over its sidewalk and on to open, dry ground.
fn leave(land: &Land, centre: Point, way: Point, rank: f64) -> Option<Exit> {
    const LOOK_AHEAD_M: f64 = 24.0;
    let depth = -land.town_distance(centre);
    let mut along = depth;
    for _ in 0..6 {
        along -= land.town_distance(centre + way * along);
    }
    let edge = centre + way * along;
    if along > depth + 0.8 || land.town_distance(edge).abs() > 0.1 {
        return None;
    }
    let (near, ahead) = (land.spot(edge + way * 2.0), land.spot(edge + way * LOOK_AHEAD_M));
    let height = land.paving.height_once(edge) + MOUTH_LIFT_M;
    let (misfit, is_dry) =
        ((ahead.height - height).abs(), [near, ahead].iter().all(|it| it.shore > 8.0 && !it.is_sea_or_beach));
    if !is_dry || ahead.from_town < 0.6 * LOOK_AHEAD_M || misfit > land.max_grade * LOOK_AHEAD_M + 3.0 {
        return None;
    }
    let beside = |left: f64| land.paving.height_once(edge + way.perp() * left);
    let start =
        Start { at: edge.extend(height), heading: way, tilt: (beside(2.5) - beside(-2.5)) / 5.0, is_on_a_street: true };
    Some(Exit { start, is_off_a_road: false, merit: rank - 0.2 * misfit + 0.4 * land.seed_at("exit", edge).unit() })
}

/// Each point, with its number, that is not within `spacing` of one kept before it.
fn spaced(points: impl Iterator<Item = Point>, spacing: f64) -> Vec<(usize, Point)> {
    let (mut kept, mut index) = (Vec::<(usize, Point)>::new(), SpatialIndex::new(spacing));
    for (i, point) in points.enumerate() {
        if index.at(point).all(|other| kept[other].1.distance(point) >= spacing) {
            index.insert(kept.len(), Bounds::around(point, spacing));
            kept.push((i, point));
        }
    }
    kept
}
