//! A hall's walls: those on its floor, and those that hang from one ceiling down to another.

use super::super::super::surfaces::Surfaces;
use super::super::datum::{Datum, grown, rectangle};
use super::super::walls::{Aperture, Wall};
use super::super::{OVERLAP_M, mouldings};
use super::Hall;
use super::seams::Seam;
use crate::geom::{Bounds, Point, boolean, convex};
use crate::mesh::MeshBuilder;
use crate::shell::Lining;

/// An aperture is in a wall whose plane is this near to its mouth.
const IN_PLANE_M: f64 = 0.05;
const SURROUND_M: f64 = 0.16;

pub fn build(hall: &Hall, seams: &[Seam], apertures: &[Aperture], out: &mut Surfaces) {
    let site = hall.fitout.site;
    let mut walls = Wall::around(site);
    let is_column = |at: Point| {
        hall.vaulting.columns.iter().any(|it| hall.at(it.centre, 0.0).truncate().distance(at) < 1.5 * it.radius)
    };
    walls.retain(|wall| !is_column(wall.datum.origin.truncate()));
    for wall in &mut walls {
        wall.holes = holes(wall.datum, wall.length, apertures);
        mouldings::build(hall.fitout, wall, &[Vec::new(), Vec::new()], out);
    }
    for aperture in apertures.iter().filter(|it| it.opening.is_some_and(|opening| !opening.is_door())) {
        let (datum, outer) = (aperture.datum.forward(aperture.depth), grown(&aperture.outline, SURROUND_M));
        let steps = [(&outer[..], 0.0), (&outer, 0.03), (&aperture.outline, 0.03), (&aperture.outline, -OVERLAP_M)];
        if hall.finishes.has_surrounds {
            datum.loft(&steps, hall.finishes.stone, &mut out.main);
        }
    }
    for seam in seams.iter().filter(|seam| seam.has_wall()) {
        let [from, to] = seam.ends.map(|end| hall.at(end, 0.0).truncate());
        let (datum, length) = (Datum::new(from, to, site.floor.level), from.distance(to));
        let line = |[first, last]: [f64; 2], x: f64| first + (last - first) * x / length;
        let (tops, feet) = (seam.tops(), seam.feet());
        // It runs on into what is beside it and above it, so that no crack shows.
        let shape = rectangle([-OVERLAP_M, length + OVERLAP_M], [-1.0, tops[0].max(tops[1]) + 1.0]);
        let shape = convex::keep_positive(&shape, |it| line(tops, it.x) + 3.0 * OVERLAP_M - it.y);
        let shape = convex::keep_positive(&shape, |it| it.y - line(feet, it.x) + OVERLAP_M);
        if hall.finishes.has_surrounds && seam.beyond.is_none() {
            cornice(hall, datum, length, tops, apertures, &mut out.main);
        }
        let is_pier = seam.cell.lining == Lining::Stone && seam.beyond.is_some();
        let finish = if is_pier { hall.finishes.stone } else { hall.fitout.decor.wall };
        let holes = holes(datum, length, apertures);
        if holes.is_empty() {
            datum.face(&shape, 0.0, finish, &mut out.main);
        } else {
            let pieces = boolean::difference([shape], holes.iter().map(|hole| grown(hole, -OVERLAP_M / 2.0)));
            pieces.iter().flat_map(|it| it.triangles()).for_each(|it| datum.face(&it, 0.0, finish, &mut out.main));
        }
    }
}

/// Along the top of a high wall, if that is level, and between its windows.
fn cornice(hall: &Hall, datum: Datum, length: f64, tops: [f64; 2], apertures: &[Aperture], mesh: &mut MeshBuilder) {
    const LOWEST_M: f64 = 5.5;
    /// Distances from the wall, and heights from its top.
    const PROFILE: [(f64, f64); 7] =
        [(0.0, -0.85), (0.06, -0.8), (0.06, -0.55), (0.12, -0.5), (0.16, -0.36), (0.34, -0.26), (0.36, 0.0)];
    if tops[0] < LOWEST_M || (tops[0] - tops[1]).abs() > 0.01 || length < 1.0 {
        return;
    }
    let wall = Wall { datum, length, mitres: [0.0; 2], holes: holes(datum, length, apertures) };
    for [from, to] in wall.stretches_without(wall.pierced_between([tops[0] + PROFILE[0].1, tops[0]])) {
        let at = |x: f64, (out, up): (f64, f64)| datum.at(x, out, tops[0] + up);
        for pair in PROFILE.windows(2) {
            mesh.face(&[at(to, pair[0]), at(from, pair[0]), at(from, pair[1]), at(to, pair[1])], hall.finishes.stone);
        }
    }
}

/// The outlines of those that open in a stretch of wall.
fn holes(wall: Datum, length: f64, apertures: &[Aperture]) -> Vec<Vec<Point>> {
    let is_in_plane = |aperture: &&Aperture| {
        aperture.datum.along.dot(wall.along) > 0.99 && wall.local(aperture.mouth[0].truncate()).y.abs() < IN_PLANE_M
    };
    let outline = |aperture: &Aperture| -> Vec<Point> {
        let corners = aperture.mouth.iter().map(|it| wall.local(it.truncate()).with_y(it.z - wall.origin.z));
        // A door's sill lies under the floor.
        corners.map(|it| if it.y.abs() < OVERLAP_M { it.with_y(-0.1) } else { it }).collect()
    };
    let outlines = apertures.iter().filter(is_in_plane).map(outline);
    outlines.filter(|it| Bounds::of(it).max.x > 0.0 && Bounds::of(it).min.x < length).collect()
}
