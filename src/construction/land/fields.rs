//! The tramlines that a tractor leaves in a field.

use super::{PAINT_M, Parcel};
use crate::city::land::Patch;
use crate::config::Pattern;
use crate::construction::drape::Drape;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Point, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};

const SPACING_M: f64 = 12.0;
const GAUGE_M: f64 = 1.8;
const RUT_M: f64 = 0.45;
/// They stop this far from the field's edge.
const HEADLAND_M: f64 = 3.0;
const SOIL: Colour = Colour(0x54462F);

pub fn mark(patch: &Patch, parcel: &Parcel, crop: Finish, drape: &Drape, mesh: &mut MeshBuilder) {
    let (frame, each_way) = (patch.frame, (patch.frame.size.y / 2.0 / SPACING_M) as i32);
    let offsets =
        (-each_way..=each_way).flat_map(|i| [-0.5, 0.5].map(|side| f64::from(i) * SPACING_M + side * GAUGE_M));
    let ruts = offsets.map(|left| ring::rectangle(frame.place(Point::Y * left), frame.size.with_y(RUT_M), frame.axis));
    let sown = boolean::offset(&parcel.outlines, -HEADLAND_M, Corner::Sharp);
    let finish = Pattern::Gravel.in_colour(crop.colour.mixed(SOIL, 0.5));
    drape.fill(&boolean::intersection(ruts, rings(&sown)), PAINT_M, finish, mesh);
}
