//! The timbers that show in the walls of a half-timbered house.

use super::Fitout;
use super::datum::{rectangle, upright};
use super::mouldings::lay_on;
use super::walls::Wall;
use crate::geom::{Bounds, Point};
use crate::mesh::MeshBuilder;

/// They stand out less than a skirting board or a picture does.
const PROUD_M: f64 = 0.011;
const POST_M: f64 = 0.15;
/// From a post to the feet of a brace in its corner, each way.
const BRACE_M: f64 = 0.75;
/// A window's posts clear its architrave.
const CLEAR_M: f64 = 0.07;

/// Posts stand in its corners and beside its windows, and braces cross the corners that have room.
pub fn build(fitout: &Fitout, wall: &Wall, mesh: &mut MeshBuilder) {
    let (timber, height) = (fitout.decor.timber, fitout.height());
    let windows = wall.holes.iter().map(|hole| Bounds::of(hole)).map(|it| [it.min.x - CLEAR_M, it.max.x + CLEAR_M]);
    for [start, end] in wall.stretches_without(windows.collect()) {
        let length = end - start;
        let posts =
            if length < 3.0 * POST_M { vec![[start, end]] } else { vec![[start, start + POST_M], [end - POST_M, end]] };
        for post in posts {
            upright(mesh, |mesh| wall.datum.board(&rectangle(post, [0.0, height]), [0.0, PROUD_M], timber, mesh));
        }
        if length > 2.0 * (BRACE_M + POST_M) {
            let (low, high) = (BRACE_M + POST_M, BRACE_M - 0.02);
            let left = [(0.0, low), (low, 0.0), (high, 0.0), (0.0, high)]
                .map(|(x, drop)| Point::new(start + x, height - drop));
            let right = left.iter().rev().map(|corner| corner.with_x(start + end - corner.x));
            for brace in [left.to_vec(), right.collect()] {
                lay_on(wall, brace, PROUD_M / 2.0, timber, mesh);
            }
        }
    }
}
