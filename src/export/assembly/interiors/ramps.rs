//! Steps as a collider. Few engines' characters can step up, so a wedge stands before each riser.

use crate::export::assembly::collision::PLAIN;
use crate::geom::{Point, convex, line, ring};
use crate::mesh::MeshBuilder;
use crate::shell::{Doorway, Flight};

/// A wedge's run over its rise. That is 42°, and Godot, Unity and Unreal all walk up 44° unless told otherwise.
const RUN: f64 = 1.1;
const TREAD_THICKNESS_M: f64 = 0.2;

pub fn flight(mesh: &mut MeshBuilder, flight: &Flight) {
    let (Some(foot), Some(head)) = (flight.path.first(), flight.path.last()) else { return };
    let (mut below, mut under) = (foot.z, None);
    for tread in &flight.treads {
        mesh.solid(&tread.outline, [tread.height - TREAD_THICKNESS_M, tread.height], PLAIN);
        wedge(mesh, (tread.outline[0], tread.outline[1]), [below, tread.height], under);
        (below, under) = (tread.height, Some(&tread.outline[..]));
    }
    let way: Vec<Point> = flight.path.iter().map(|point| point.truncate()).collect();
    if let Some((a, b)) = flight.treads.last().and_then(|last| exit(&last.outline, &way)) {
        wedge(mesh, (b, a), [below, head.z], under);
    }
}

/// From the ground up to a shop's door or a side door, which has no steps. `ground` gives its height at a point.
pub fn threshold(mesh: &mut MeshBuilder, doorway: &Doorway, level: f64, ground: impl Fn(Point) -> f64) {
    /// Where the ground is lower, the door does not lead on to it.
    const HIGHEST_M: f64 = 0.7;
    const AHEAD_M: f64 = 0.6;
    let outward = -doorway.inward();
    let [a, b] = doorway.ends.map(|end| end + outward * doorway.depth / 2.0);
    let bottom = ground(a + outward * AHEAD_M).min(ground(b + outward * AHEAD_M));
    if (0.0..HIGHEST_M).contains(&(level - bottom)) {
        wedge(mesh, (a, b), [bottom, level], None);
    }
}

/// The steps outside a door, highest first. `foot` is under the ground.
pub fn stoop(mesh: &mut MeshBuilder, treads: &[(Vec<Point>, f64)], way_down: &[Point], foot: f64) {
    /// No step is higher.
    const LAST_RISE_M: f64 = 0.25;
    for (i, (outline, top)) in treads.iter().enumerate() {
        mesh.prism(outline, [foot.min(top - LAST_RISE_M), *top], PLAIN);
        if let Some(nosing) = exit(outline, way_down) {
            wedge(mesh, nosing, [treads.get(i + 1).map_or(top - LAST_RISE_M, |next| next.1), *top], None);
        }
    }
}

/// The edge by which a way last leaves an outline.
fn exit(outline: &[Point], way: &[Point]) -> Option<(Point, Point)> {
    way.windows(2).rev().find_map(|leg| {
        let leads_out = |&(a, b): &(Point, Point)| (b - a).perp_dot(leg[1] - leg[0]) < 0.0;
        ring::edges(outline).filter(leads_out).find(|&(a, b)| line::crossing(leg[0], leg[1], a, b).is_some())
    })
}

/// It slopes down to the right of the way along the nosing. It keeps to the convex tread that it stands on, or at a
/// newel it would jut into the way of those below.
fn wedge(mesh: &mut MeshBuilder, (a, b): (Point, Point), [bottom, top]: [f64; 2], tread: Option<&[Point]>) {
    let down = (a - b).normalize_or_zero().perp();
    let out = down * RUN * (top - bottom);
    let whole = [b, a, a + out, b + out];
    let outline = tread.map_or_else(|| whole.to_vec(), |tread| convex::common(&whole, tread));
    mesh.face(&Vec::from_iter(outline.iter().map(|&at| at.extend(top - (at - a).dot(down) / RUN))), PLAIN);
}
