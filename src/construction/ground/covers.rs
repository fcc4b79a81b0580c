//! Manholes over the sewer, gratings in the gutters, and lids in the sidewalks.

use super::PAINT_LIFT_M;
use crate::city::{KERB_HEIGHT_M, StreetClass};
use crate::construction::areas::holds;
use crate::construction::drape::Drape;
use crate::construction::pattern::Ironwork;
use crate::geom::{Point, Polygon, line, ring};
use crate::mesh::{Class, Colour, MeshBuilder};
use crate::noise::Seed;
use crate::roads::{APPROACH_M, StreetLayout};

const MANHOLE_SPACING_M: f64 = 32.0;
const GRATING_SPACING_M: f64 = 24.0;
const LID_SPACING_M: f64 = 17.0;
const IRONS: [u32; 4] = [0x4A4542, 0x54463C, 0x454648, 0x5A524A];

/// `grounds` are the cell's carriageways and its sidewalks.
pub fn lay(layout: &StreetLayout, grounds: [&[Polygon]; 2], drape: &Drape, mesh: &mut MeshBuilder) {
    let street = layout.street;
    if street.bridge || street.class == StreetClass::Road || street.is_expressway() {
        return;
    }
    let (middle, half, seed) = (layout.paved_middle(), street.width / 2.0, layout.seed.named("covers"));
    let mut row = |kind: Ironwork, spacing_m: f64, [least, most]: [f64; 2], seed: Seed| {
        let length = line::length(&middle) - 2.0 * APPROACH_M;
        let count = (length / spacing_m + seed.unit()).floor();
        for i in 0..count as u32 {
            let seed = seed.numbered(i.into());
            let share = (f64::from(i) + seed.named("along").between(0.1, 0.9)) / count;
            let (point, way) = line::walk(&middle, APPROACH_M + length * share);
            let at = point + way.perp() * seed.named("across").between(least, most);
            if drape.cell().grown(1.0).contains(at) {
                lay_one(kind, (at, way), seed, grounds, drape, mesh);
            }
        }
    };
    let sewer = seed.named("sewer").between(-0.5, 0.5) * half;
    row(Ironwork::Manhole, MANHOLE_SPACING_M, [sewer - 0.3, sewer + 0.3], seed.named("manholes"));
    for (number, side) in [(0, -1.0), (1, 1.0)] {
        let gutter = side * (half - Ironwork::Grating.size_m().y / 2.0 - 0.03);
        row(Ironwork::Grating, GRATING_SPACING_M, [gutter; 2], seed.named("gratings").numbered(number));
        let across = [0.6, layout.sides[number as usize].sidewalk_width - 0.4].map(|back| side * (half + back));
        row(Ironwork::Lid, LID_SPACING_M, across, seed.named("lids").numbered(number));
    }
}

/// Unless it would overhang its ground.
fn lay_one(
    kind: Ironwork,
    (at, way): (Point, Point),
    seed: Seed,
    [carriageways, sidewalks]: [&[Polygon]; 2],
    drape: &Drape,
    mesh: &mut MeshBuilder,
) {
    let size = kind.size_m();
    let (outline, ground, class, level) = match kind {
        Ironwork::Manhole => (ring::circle(at, size.x / 2.0, 16), carriageways, Class::Road, 0.0),
        Ironwork::Grating => (ring::rectangle(at, size, way), carriageways, Class::Road, 0.0),
        Ironwork::Lid => (ring::rectangle(at, size, way), sidewalks, Class::Sidewalk, KERB_HEIGHT_M),
    };
    if !outline.iter().all(|&corner| holds(ground, corner)) {
        return;
    }
    mesh.object = class.object(0);
    let finish = kind.in_colour(Colour(seed.named("iron").pick(&IRONS)));
    mesh.with_vertices_changed(
        |mesh| drape.fill_convex(&outline, level + 1.5 * PAINT_LIFT_M, finish, mesh),
        |place, vertex| {
            let offset = place.truncate() - at;
            vertex.uv = (Point::new(way.dot(offset), way.perp_dot(offset)) / size + 0.5).as_vec2().into();
        },
    );
}
