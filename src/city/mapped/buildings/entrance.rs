//! Where a building's door is, and the paving before its front.

use super::setting::{Approach, Setting, Wall, outward};
use crate::city::plan;
use crate::geom::{Point, Polygon, line, snap};
use crate::noise::Seed;

const NARROWEST_WALL_M: f64 = 1.6;
/// What stands this near before a door bars it.
const DOORSTEP_M: f64 = 1.2;
/// As a cost: a church is entered at its end.
const SIDE_DOOR_M: f64 = 12.0;
/// As costs of an approach: for a door that has none, for one in a closed yard, and off that of one that is mapped or is the main one.
const NO_APPROACH_M: f64 = 60.0;
const CLOSED_YARD_M: f64 = 300.0;
const MAPPED_M: [f64; 2] = [100.0, 200.0];

#[derive(Clone, Copy)]
pub struct Door<'a> {
    pub at: Point,
    pub outward: Point,
    /// The width of its bay.
    pub bay: f64,
    pub approach: Option<Approach<'a>>,
    /// Whether one can stand before it.
    pub is_open: bool,
    pub is_in_closed_yard: bool,
}

impl<'a> Setting<'a> {
    /// In the middle of a bay of one of `walls`: at a mapped entrance, or else where the way to a street is best.
    pub fn door(&self, walls: &[Wall], bay: f64, is_central: bool, seed: Seed) -> Door<'a> {
        let shape = &self.outline.shape;
        let mut random = seed.named("door").stream();
        let preferred = if is_central { 0.5 } else { random.pick(&[0.0, 0.5, 0.5, 1.0]) };
        let on_bay = |wall @ (a, b): Wall, share: f64| {
            let bays = f64::from(plan::bays(a.distance(b), bay));
            let at = a.lerp(b, ((share * bays).floor().clamp(0.0, bays - 1.0) + 0.5) / bays);
            let outward = outward(wall);
            let is_open = self.is_clear(at + outward * 0.15, at + outward * DOORSTEP_M);
            let approach = if is_open { self.approach(at, outward) } else { None };
            let block = self.town.block_of[self.number];
            Door {
                is_in_closed_yard: is_open && approach.is_none() && self.town.is_in_closed_yard(block, at + outward),
                at: snap(at),
                outward,
                bay: a.distance(b) / bays,
                approach,
                is_open,
            }
        };
        let nearest_street = self.town.nearest_access(shape.middle).map(|segment| segment.nearest(shape.middle));
        let cost = |door: &Door, (a, b): Wall| {
            let blind = NO_APPROACH_M
                + nearest_street
                    .map_or(0.0, |street| 5.0 * (1.0 - (street - door.at).normalize_or_zero().dot(door.outward)));
            let barred =
                if door.is_open { 0.0 } else { 1e4 } + if door.is_in_closed_yard { CLOSED_YARD_M } else { 0.0 };
            let aside = if is_central { SIDE_DOOR_M * door.outward.perp_dot(shape.axis).abs() } else { 0.0 };
            door.approach.map_or(blind, |it| it.cost()) + barred + aside - 0.4 * a.distance(b).min(8.0)
        };
        let mut candidates: Vec<(f64, Door)> = Vec::new();
        for &wall @ (a, b) in walls.iter().filter(|(a, b)| a.distance(*b) > NARROWEST_WALL_M) {
            let preferred = if is_central { preferred } else { self.upper_end(wall).unwrap_or(preferred) };
            for (share, reluctance) in [(preferred, 0.0), (0.5, 2.0), (1.0 - preferred, 3.0)] {
                let door = on_bay(wall, share);
                candidates.push((cost(&door, wall) + reluctance, door));
                if door.approach.is_some_and(|it| it.squareness > 0.95) {
                    break;
                }
            }
            for node in
                self.nodes.iter().filter(|it| it.tags.is("entrance", &["main", "yes", "home", "staircase", "shop"]))
            {
                let on_wall = line::closest_on_segment(a, b, node.point);
                if on_wall.distance(node.point) < 0.5 {
                    let door = on_bay(wall, on_wall.distance(a) / a.distance(b));
                    candidates
                        .push((cost(&door, wall) - MAPPED_M[usize::from(node.tags.is("entrance", &["main"]))], door));
                }
            }
        }
        let best = candidates.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, door)| door);
        let any_wall = (shape.polygon.outer[0], shape.polygon.outer[1]);
        best.unwrap_or_else(|| Door { is_open: false, approach: None, ..on_bay(any_wall, 0.5) })
    }

    /// On a sloping street, the share of the way along a wall at which a door leaves the fewest windows buried.
    fn upper_end(&self, (a, b): Wall) -> Option<f64> {
        /// A wall that climbs by less is level. One that climbs by more has a floor to spare below its middle.
        const RISES_M: [f64; 2] = [0.5, 4.0];
        self.town.ground.relief.as_ref()?;
        let rise = self.town.ground.street_height(b) - self.town.ground.street_height(a);
        match rise.abs() {
            it if it < RISES_M[0] => None,
            it if it > RISES_M[1] => Some(0.5),
            _ => Some(f64::from(rise > 0.0)),
        }
    }

    /// From each wall to the street before it, where its sidewalk is within `deepest`.
    pub fn forecourts(&self, footprint: &Polygon, deepest: f64) -> Vec<Vec<Point>> {
        /// Each reaches this far under its wall and past its ends, so that no thread of lawn is left.
        const OVERLAP_M: f64 = 0.4;
        let before = |wall @ (a, b): Wall| {
            let (outward, along) = (outward(wall), (b - a).normalize() * OVERLAP_M);
            let approach =
                self.approach(a.midpoint(b), outward).filter(|it| it.setback < deepest && it.is_to_street())?;
            let depth = |end: Point| {
                let to_kerb =
                    (approach.segment.nearest(end).distance(end) - approach.segment.half_width) / approach.squareness;
                outward * to_kerb.clamp(OVERLAP_M, approach.to_kerb + deepest)
            };
            let [left, right] = [a - along, b + along];
            let under = -outward * OVERLAP_M;
            (approach.squareness > 0.7).then(|| vec![left + under, left + depth(a), right + depth(b), right + under])
        };
        crate::geom::ring::edges(&footprint.outer).filter_map(before).collect()
    }
}
