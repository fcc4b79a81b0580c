//! A market hall: a clerestory under a lantern, awnings along its sides, and stalls under its arcade.

use super::mason::Mason;
use super::palette::{LIT_GLASS, OAK};
use crate::city::landmark::Part;
use crate::config::Pattern;
use crate::geom::{Bounds, Point};
use crate::mesh::Colour;
use crate::shell::landmark::{Face, LANTERN_M, bay, either_side, rectangle};

const PRODUCE: [u32; 6] = [0xC23B2A, 0xE08A24, 0x5E9438, 0xD9C040, 0x7A3A62, 0x8FB04A];
const CANVASES: [u32; 3] = [0xA83228, 0x2F6A4A, 0x2F5A86];

pub fn draw(mason: &mut Mason) {
    let (outer, nave) = (&mason.design.parts[0], &mason.design.parts[1]);
    let (eaves, faces) = (mason.eaves(outer), Face::of(outer));
    mason.body(outer);
    mason.hip(outer.area, [eaves, eaves + outer.cap_height], nave.area.min.y, mason.palette.roof);
    clerestory(mason, nave);
    arcade(mason, faces[0], eaves, nave.area.min.y);
    if !mason.is_far() {
        faces[1..].iter().for_each(|&face| awnings(mason, face, eaves));
    }
}

/// The walls under the main roof, and a lantern along the ridge.
fn clerestory(mason: &mut Mason, nave: &Part) {
    let (eaves, faces) = (mason.eaves(nave), Face::of(nave));
    let top = eaves + nave.cap_height;
    let ridge = top - LANTERN_M.y;
    mason.mesh.prism(&nave.outline(0.0), [mason.design.storey, eaves], mason.palette.wall);
    mason.timber_frame(nave, bay::CLERESTORY_M);
    mason.gable(faces[1], faces[0].length, [eaves, ridge]);
    let half = Point::new(0.36 * faces[0].length, LANTERN_M.x / 2.0);
    let lantern = Bounds { min: nave.area.centre() - half, max: nave.area.centre() + half };
    glass_walls(mason, lantern, [eaves, top - 0.75], ridge - 0.4);
    mason.hip(lantern, [top - 0.75, top], half.y, mason.palette.roof);
}

fn glass_walls(mason: &mut Mason, area: Bounds, [foot, top]: [f64; 2], sill: f64) {
    let iron = mason.palette.paint();
    mason.mesh.prism(&area.corners(), [foot, top], iron);
    for face in Face::around(&area.corners()) {
        let glass = rectangle(either_side(0.0, face.length / 2.0 - 0.2), [sill, top - 0.25]);
        mason.panel(face, &glass, 0.04, LIT_GLASS);
        if !mason.is_far() {
            mason.bars(face, &glass, Point::new(0.95, 1.2), 0.06, mason.palette.trim);
        }
    }
}

/// `aisle` is how far behind the wall the clerestory is.
fn arcade(mason: &mut Mason, wall: Face, eaves: f64, aisle: f64) {
    const THICK_M: f64 = 0.45;
    let (depth, top) = (mason.porch_depth(), eaves - 0.35);
    let (front, half) = (wall.moved(0.0, depth), wall.length / 2.0);
    mason.arcade(front, bay::MARKET_M, top, THICK_M);
    for (a, b) in
        [(wall.spot(-half, 0.0), front.spot(-half, -THICK_M)), (front.spot(half, -THICK_M), wall.spot(half, 0.0))]
    {
        mason.arcade(Face::new((a, b)), bay::MARKET_M, top, THICK_M);
    }
    mason.pier(wall, either_side(0.0, half + 0.2), [0.0, depth + 0.2], [top, top + 0.22], mason.palette.trim);
    let end = Face { middle: wall.middle, along: wall.outward(), length: 0.0 };
    let roof = [Point::new(-1.6, top + 0.22), Point::new(depth + 0.35, top + 0.22), Point::new(-1.6, top + 1.35)];
    mason.extrude(end, &roof, either_side(0.0, half - 0.05), mason.palette.roof);
    let (middles, bay) = front.bays(bay::MARKET_M);
    // A gable with a clock marks the way in.
    let gable = Face { length: bay + 0.7, ..front.moved(0.0, 0.05) };
    mason.pier(
        gable,
        either_side(0.0, gable.length / 2.0),
        [-depth - aisle, 0.0],
        [top + 0.22, top + 1.3],
        mason.palette.wall,
    );
    mason.gable(gable, depth + aisle + 0.4, [top + 1.3, top + 3.2]);
    mason.clock(gable, top + 1.35, 0.7);
    mason.light_wall(front, eaves + 3.0);
    if mason.is_far() {
        return;
    }
    for (i, middle) in middles.into_iter().enumerate() {
        if middle.abs() > 1.0 {
            stall(mason, wall.moved(middle, 0.0), i);
        }
        if i % 3 == 1 {
            mason.lamplight(wall.at(Point::new(middle, top - 0.8), depth / 2.0), 10.0);
        }
    }
}

/// A trestle of crates, heaped with fruit and greens. It stands against the wall, to leave a way past it.
pub fn stall(mason: &mut Mason, wall: Face, number: usize) {
    const PAST_PLINTH_M: f64 = 0.12;
    let face = wall.moved(0.0, PAST_PLINTH_M);
    let cloth = Pattern::Plaster.in_colour(Colour(CANVASES[number % CANVASES.len()]));
    mason.pier(face, [-1.25, 1.25], [0.0, 1.1], [0.0, 0.75], cloth);
    for (i, middle) in [-0.9, -0.3, 0.3, 0.9].into_iter().enumerate() {
        for (row, (out, top)) in [(0.27, 1.12), (0.83, 0.92)].into_iter().enumerate() {
            let luck = mason.seed.numbered((8 * number + 2 * i + row) as u64);
            let heap = Pattern::Gravel.in_colour(Colour(PRODUCE[luck.0 as usize % PRODUCE.len()]));
            mason.mesh.prism(&Bounds::around(face.spot(middle, out), 0.27).corners(), [0.75, top], OAK);
            mason.turn(face.spot(middle, out), 4, &[(0.24, top), (0.14, top + 0.11), (0.0, top + 0.14)], heap);
        }
    }
}

fn awnings(mason: &mut Mason, face: Face, eaves: f64) {
    const STRIPES: usize = 7;
    let canvas = CANVASES[mason.seed.named("canvas").0 as usize % CANVASES.len()];
    let (middles, bay) = face.bays(bay::MARKET_M);
    for (i, middle) in middles.into_iter().enumerate() {
        if i > 0 {
            mason.pilaster(face, middle - bay / 2.0, [0.8, eaves - 0.6]);
        }
        for stripe in 0..STRIPES {
            let [left, right] = [stripe, stripe + 1].map(|edge| middle + 2.7 * (edge as f64 / STRIPES as f64 - 0.5));
            let cloth = Pattern::Plaster.in_colour(Colour(if stripe % 2 == 0 { canvas } else { 0xE8E2D2 }));
            for [(high, near), (low, far)] in [[(2.75, 0.2), (2.15, 1.4)], [(2.15, 1.4), (1.95, 1.4)]] {
                let at = |right: f64, height: f64, out: f64| face.at(Point::new(right, height), out);
                mason.mesh.sheet(
                    &[at(left, low, far), at(right, low, far), at(right, high, near), at(left, high, near)],
                    cloth,
                );
            }
        }
    }
}
