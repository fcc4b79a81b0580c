//! Farmland is often mapped as one large area. It is divided here into fields, each with a crop of its own.

use crate::city::plan::land::{Cover, Frame, Patch};
use crate::geom::{Point, boolean, ring};

/// Along and across its rows.
const FIELD_M: Point = Point::new(280.0, 95.0);

/// Any other patch stays whole.
pub fn divided(patch: Patch) -> Vec<Patch> {
    let frame = patch.frame;
    let counts = (frame.size / FIELD_M).round().max(Point::ONE).as_ivec2();
    if patch.cover != Cover::Field || counts == glam::IVec2::ONE {
        return vec![patch];
    }
    let mut fields = Vec::new();
    for x in 0..counts.x {
        // Each furlong has its own widths, so that no border runs through.
        let corner = |column: i32, y: i32| {
            let at = glam::IVec2::new(x, y);
            let shift = if y % counts.y == 0 { 0.0 } else { 0.6 * (patch.seed.at(at).unit() - 0.5) };
            (Point::new(column.into(), f64::from(y) + shift) / counts.as_dvec2() - 0.5) * frame.size
        };
        for y in 0..counts.y {
            let (from, to) = (corner(x, y), corner(x + 1, y + 1));
            let own = Frame { centre: frame.place(from.midpoint(to)), size: to - from, axis: frame.axis };
            let near = patch.outline.rings().map(|it| ring::abridged(it, own.bounds().grown(1.0)));
            let seed = patch.seed.named("fields").at(glam::IVec2::new(x, y));
            let parts = boolean::intersection(near, [own.corners()]).into_iter();
            fields.extend(parts.map(|outline| Patch { cover: Cover::Field, outline, frame: own, species: None, seed }));
        }
    }
    fields
}
