//! A top floor that covers only part of its house, and leaves the rest as a terrace.

use crate::geom::{Bounds, Point, Polygon, convex, snap};
use crate::noise::Seed;

/// A terrace takes this share of the house, within the least and the greatest depth.
const SHARE: f64 = 0.4;
const DEPTH_M: [f64; 2] = [2.8, 4.5];
const NARROWEST_ROOM_M: f64 = 4.2;
/// On steeper ground than this, a terrace looks downhill.
const GENTLEST_SLOPE: f64 = 0.15;

/// There is none if the footprint has wings, or is too small.
pub fn top_floor(footprint: &Polygon, facing: Point, gradient: Point, seed: Seed) -> Option<Polygon> {
    if !footprint.is_convex() {
        return None;
    }
    let rise = gradient.dot(facing);
    let outlook = if rise.abs() > GENTLEST_SLOPE {
        -facing * rise.signum()
    } else {
        seed.named("outlook").stream().pick(&[facing, -facing, -facing, facing.perp(), -facing.perp()])
    };
    let Bounds { min, max } = Bounds::in_frame(&footprint.outer, outlook);
    let wall = max.x - (SHARE * (max.x - min.x)).clamp(DEPTH_M[0], DEPTH_M[1]);
    let room = convex::keep_positive(&footprint.outer, |point| wall - point.dot(outlook));
    let is_roomy = room.len() == 4 && convex::has_room(&room, NARROWEST_ROOM_M / 2.0);
    is_roomy.then(|| room.into_iter().map(snap).collect::<Vec<_>>().into())
}
