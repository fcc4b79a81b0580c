//! Steps as a collider. Few engines' characters can step up, so a wedge stands before each riser.

use crate::export::assembly::collision::PLAIN;
use crate::geom::{Point, line, ring};
use crate::mesh::MeshBuilder;
use crate::shell::Flight;

/// A wedge's run over its rise. That is 42°, and Godot, Unity and Unreal all walk up 44° unless told otherwise.
const RUN: f64 = 1.1;
const TREAD_THICKNESS_M: f64 = 0.2;

pub fn flight(mesh: &mut MeshBuilder, flight: &Flight) {
    let (Some(foot), Some(head)) = (flight.path.first(), flight.path.last()) else { return };
    let mut below = foot.z;
    for tread in &flight.treads {
        mesh.solid(&tread.outline, [tread.height - TREAD_THICKNESS_M, tread.height], PLAIN);
        wedge(mesh, (tread.outline[0], tread.outline[1]), [below, tread.height]);
        below = tread.height;
    }
    let way: Vec<Point> = flight.path.iter().map(|point| point.truncate()).collect();
    if let Some((a, b)) = flight.treads.last().and_then(|last| exit(&last.outline, &way)) {
        wedge(mesh, (b, a), [below, head.z]);
    }
}

/// The steps outside a door, highest first. `foot` is under the ground.
pub fn stoop(mesh: &mut MeshBuilder, treads: &[(Vec<Point>, f64)], way_down: &[Point], foot: f64) {
    /// No step is higher.
    const LAST_RISE_M: f64 = 0.25;
    for (i, (outline, top)) in treads.iter().enumerate() {
        mesh.prism(outline, [foot.min(top - LAST_RISE_M), *top], PLAIN);
        if let Some(nosing) = exit(outline, way_down) {
            wedge(mesh, nosing, [treads.get(i + 1).map_or(top - LAST_RISE_M, |next| next.1), *top]);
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

/// It slopes down to the right of the way along the nosing.
fn wedge(mesh: &mut MeshBuilder, (a, b): (Point, Point), [bottom, top]: [f64; 2]) {
    let out = (a - b).normalize_or_zero().perp() * RUN * (top - bottom);
    mesh.face(&[b.extend(top), a.extend(top), (a + out).extend(bottom), (b + out).extend(bottom)], PLAIN);
}
