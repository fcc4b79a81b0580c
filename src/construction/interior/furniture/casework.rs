//! Cupboards, chests and wardrobes.

use super::finishes::{BLACK, GREY, PAPER, STEEL, WHITE, metal, paint, toned};
use super::joiner::{Joiner, Span, about, count_of, divided, inset, middle};
use super::seats::legs;
use super::trinkets::{self, ORNAMENTS, Trinket};
use crate::mesh::Finish;

/// The dark line round a door.
const JOINT_M: f64 = 0.009;

/// Where its handle is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Front {
    Drawer,
    /// At this share of its height.
    Door(f64),
}

/// Columns and rows of doors or drawers, on a face at `y`.
pub fn fronts(j: &mut Joiner, x: Span, y: f64, z: Span, [columns, rows]: [usize; 2], front: Front, finish: Finish) {
    if !j.is_near {
        return;
    }
    j.panel(x, y + 0.002, z, toned(finish, 0.7));
    for (column, x) in divided(x, columns, JOINT_M) {
        for (_, z) in divided(z, rows, JOINT_M) {
            j.side([x, [y + 0.004; 2], z], 1, 1, finish);
            if j.palette.is_period && z[1] - z[0] > 0.3 {
                raised_field(j, inset(x, 0.055), y + 0.004, inset(z, 0.06), finish);
            }
            match front {
                Front::Drawer => handle(j, [middle(x), y, middle(z).max(z[1] - 0.09)], [0.13, 0.012]),
                Front::Door(share) => {
                    let edge = inset(x, 0.035)[usize::from(column % 2 == 0)];
                    handle(j, [edge, y, z[0] + share * (z[1] - z[0])], [0.012, 0.13]);
                }
            }
        }
    }
}

fn raised_field(j: &mut Joiner, x: Span, y: f64, z: Span, finish: Finish) {
    let rim = |x: Span, y: f64, z: Span| [[x[1], y, z[0]], [x[0], y, z[0]], [x[0], y, z[1]], [x[1], y, z[1]]];
    let (outer, inner) = (rim(x, y, z), rim(inset(x, 0.018), y + 0.008, inset(z, 0.018)));
    for (i, tone) in [0.7, 0.82, 0.95, 0.82].into_iter().enumerate() {
        j.face(&[outer[i], outer[(i + 1) % 4], inner[(i + 1) % 4], inner[i]], toned(finish, tone));
    }
    j.face(&inner, finish);
}

/// A knob, or a bar of a width and a height.
fn handle(j: &mut Joiner, [x, y, z]: [f64; 3], bar: [f64; 2]) {
    let [width, height] = if j.palette.is_period { [0.024; 2] } else { bar };
    j.slab(about(x, width), [y, y + 0.028], about(z, height), j.palette.metal);
}

/// A body on legs or on a plinth, under a top. It gives the heights of its front.
fn carcass(j: &mut Joiner, finish: Finish) -> Span {
    let ([_, depth, height], x, palette) = (j.size, j.across(), j.palette);
    let foot = if palette.is_period { 0.08 } else { (0.28 * height).min(0.16) };
    if palette.is_period {
        j.slab(inset(x, 0.004), [0.02, depth - 0.012], [0.0, foot], toned(finish, 0.85));
    } else {
        legs(j, inset(x, 0.05), [0.06, depth - 0.06], foot, 0.02, palette.wood);
    }
    j.block(inset(x, 0.012), [0.02, depth - 0.025], [foot, height - 0.025], finish);
    j.block(x, [0.015, depth], [height - 0.025, height], palette.wood);
    [foot + 0.02, height - 0.04]
}

/// A low one carries a television, and any other has room for a lamp at its right.
pub fn sideboard(j: &mut Joiner) {
    let ([width, depth, height], x, finish) = (j.size, j.across(), j.palette.casework);
    let z = carcass(j, finish);
    if height < 0.6 {
        return fronts(j, inset(x, 0.03), depth - 0.025, z, [3, 1], Front::Drawer, finish);
    }
    for (number, bay) in divided(inset(x, 0.03), count_of(width, 0.5), 0.0) {
        let (rows, front) = if number == 1 { (3, Front::Drawer) } else { (1, Front::Door(0.75)) };
        fronts(j, bay, depth - 0.025, z, [1, rows], front, finish);
    }
    trinkets::scatter(j, [x[0] + 0.05, x[1] - 0.35], [depth / 2.0, height], 0.36, &ORNAMENTS);
}

pub fn drawers(j: &mut Joiner) {
    let ([width, depth, height], x, finish) = (j.size, j.across(), j.palette.casework);
    let z = carcass(j, finish);
    fronts(j, inset(x, 0.03), depth - 0.025, z, [1, count_of(z[1] - z[0], 0.2)], Front::Drawer, finish);
    if width > 0.6 {
        trinkets::scatter(j, [x[0] + 0.03, x[1] - 0.33], [depth / 2.0, height], 0.28, &ORNAMENTS);
    }
}

pub fn wardrobe(j: &mut Joiner) {
    let ([width, depth, height], x, finish) = (j.size, j.across(), j.palette.casework);
    let (body, front, doors) = (inset(x, 0.025), depth - 0.03, count_of(width, 0.5));
    j.block(body, [0.02, front], [0.0, height - 0.05], finish);
    let crown = if j.palette.is_period { 0.0 } else { 0.02 };
    j.block(inset(x, crown), [0.02, depth - crown], [height - 0.05, height], finish);
    fronts(j, inset(body, 0.02), front, [0.5, height - 0.07], [doors, 1], Front::Door(0.35), finish);
    fronts(j, inset(body, 0.02), front, [0.08, 0.5], [doors.div_ceil(2), 2], Front::Drawer, finish);
}

/// Plain doors in a grid, each with a label.
fn steel_doors(j: &mut Joiner, [width, height]: [f64; 2], body: Finish, doors: Finish) {
    let ([whole, depth, top], x) = (j.size, inset(j.across(), 0.004));
    j.block(x, [0.0, depth - 0.02], [0.0, top], toned(body, 0.8));
    for (_, x) in divided(inset(x, 0.015), count_of(whole, width), 0.012) {
        for (_, z) in divided([0.03, top - 0.015], count_of(top, height), 0.012) {
            j.panel(x, depth - 0.015, z, doors);
            if j.is_near {
                let (label, pull) = (z[1] - 0.2 * height.min(0.5), z[1] - 0.55 * height.min(0.5));
                j.panel(about(middle(x), 0.08), depth - 0.012, about(label, 0.03), PAPER);
                j.panel(about(middle(x), 0.16), depth - 0.012, about(pull, 0.016), BLACK);
            }
        }
    }
}

pub fn filing_cabinet(j: &mut Joiner) {
    let ([_, depth, height], finish) = (j.size, j.taste("filing").pick(&[WHITE, paint(0xB4B6B4), j.palette.paint]));
    steel_doors(j, [0.42, 0.36], finish, finish);
    trinkets::scatter(
        j,
        j.across(),
        [depth / 2.0, height],
        0.45,
        &[Trinket::Nothing, Trinket::PotPlant, Trinket::Books],
    );
}

pub fn lockers(j: &mut Joiner) {
    steel_doors(j, [0.33, 0.95], GREY, paint(j.taste("lockers").pick(&[0x3E6490, 0x5E7C68, 0xA8ACAC, 0xA84A38])));
}

pub fn mailboxes(j: &mut Joiner) {
    let finish =
        if j.palette.is_period { j.palette.wood } else { j.taste("mailboxes").pick(&[STEEL, metal(0xA8884A)]) };
    steel_doors(j, [0.3, 0.2], finish, finish);
}
