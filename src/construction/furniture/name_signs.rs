//! The enamel plates that name a street. Their letters are geometry, so they take any name and need no texture.

use super::Furnisher;
use crate::city::{KERB_HEIGHT_M, StreetClass};
use crate::construction::layout::StreetLayout;
use crate::construction::pattern::glossy;
use crate::construction::{Areas, Constructor};
use crate::geom::{Bounds, Point};
use crate::mesh::{Class, Finish, MeshBuilder};
use ab_glyph::{Font, FontRef, ScaleFont};
use glam::DVec3;

const ENAMEL: Finish = glossy(0x1E3C6E, 170, 0);
const LETTERS: Finish = glossy(0xF2F0E8, 120, 30);
const POST: Finish = glossy(0x2C3436, 110, 0);
const HEIGHT_M: f64 = 2.5;
/// The font's size in dots, and the side of a dot.
const DOTS: f32 = 18.0;
const DOT_M: f64 = 0.011;
const BORDER_M: f64 = 0.06;
const MOST_LETTERS: usize = 24;
/// Between the crossing and the traffic signs.
const FROM_MOUTH_M: f64 = 3.6;

/// A post near the start of a named street, with a plate that reads from both sides.
pub fn put_up_name(city: &Constructor, layout: &StreetLayout, areas: &Areas, mesh: &mut MeshBuilder) {
    let Some(name) = &layout.street.name else { return };
    let street = Furnisher::new(city, layout, areas);
    let inside = if layout.street.class == StreetClass::Path { 0.0 } else { FROM_MOUTH_M };
    let (point, inward) = street.kerbside(inside, -1.0);
    if layout.length < 4.0 * FROM_MOUTH_M || !street.is_on_sidewalk(point) || !street.is_out_of_the_way(point, 0.5) {
        return;
    }
    let strokes = strokes(name);
    let text = strokes.iter().copied().fold(Bounds::EMPTY, Bounds::union);
    if text.is_empty() {
        return;
    }
    let (foot, plate) = (point.extend(city.height(point) + KERB_HEIGHT_M), text.grown(BORDER_M));
    mesh.object = Class::Signal.object(0);
    mesh.rod((foot - DVec3::Z * 0.3, 0.03), (foot + DVec3::Z * (HEIGHT_M + plate.min.y), 0.025), 5, POST);
    for facing in [inward, -inward] {
        let mut paint = |shape: Bounds, proud: f64, finish: Finish| {
            let at =
                |at: Point| foot + (facing.perp() * (at.x - text.centre().x) + facing * proud).extend(HEIGHT_M + at.y);
            mesh.face(&shape.corners().into_iter().map(at).collect::<Vec<_>>(), finish);
        };
        paint(plate, 0.0, LETTERS);
        paint(plate.grown(-DOT_M), 0.004, ENAMEL);
        strokes.iter().for_each(|&stroke| paint(stroke, 0.008, LETTERS));
    }
}

/// The runs of dots that spell a name, in metres from the start of its baseline. None if the font lacks a letter.
fn strokes(name: &str) -> Vec<Bounds> {
    let Ok(font) = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR) else { return Vec::new() };
    if name.chars().count() > MOST_LETTERS || name.chars().any(|letter| font.glyph_id(letter).0 == 0) {
        return Vec::new();
    }
    let scaled = font.as_scaled(DOTS);
    let advance = f64::from(scaled.h_advance(font.glyph_id('M')).ceil());
    let mut runs: Vec<Bounds> = Vec::new();
    for (i, letter) in name.chars().enumerate() {
        let Some(outline) = font.outline_glyph(scaled.scaled_glyph(letter)) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            let min = Point::new(
                advance * i as f64 + f64::from(corner.x) + f64::from(x),
                -f64::from(corner.y) - f64::from(y),
            );
            match runs.last_mut() {
                _ if cover < 0.3 => {}
                Some(run) if run.min.y == min.y && run.max.x == min.x => run.max.x += 1.0,
                _ => runs.push(Bounds { min, max: min + 1.0 }),
            }
        });
    }
    runs.into_iter().map(|run| Bounds { min: run.min * DOT_M, max: run.max * DOT_M }).collect()
}
