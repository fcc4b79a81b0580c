//! A lift's car, and the numbers of the floors.

use super::super::site::Site;
use super::super::surfaces::Surfaces;
use super::datum::{Datum, grown, pipe, quads, rectangle, upright};
use super::decor::{IRON, STEEL};
use super::perforation::perforated_face;
use super::walls::{Aperture, Wall};
use super::{Fabric, Fitout, OVERLAP_M, leaves};
use crate::config::Pattern;
use crate::construction::lettering::Inscription;
use crate::construction::pattern::glossy;
use crate::geom::{Bounds, Point, Polygon};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use crate::shell::Lift;

/// Between the car and its shaft.
const GAP_M: f64 = 0.08;
const HEIGHT_M: f64 = 2.2;

const fn lit(colour: u32, glow: u8) -> Finish {
    Finish { shape: [glow, 0, 0, 0], ..glossy(colour, 60, 0) }
}

pub fn car(site: &Site, lift: &Lift) -> Fabric {
    let fitout = &Fitout::of(site);
    let mut fabric = Fabric { fixed: fitout.surfaces(fitout.label(Class::Lift)), leaves: Vec::new() };
    let Some((index, doorway)) = site.doorways().next() else { return fabric };
    let (shaft, out) = (Datum::new(lift.shaft[0], lift.shaft[1], site.floor.level), &mut fabric.fixed);
    let inside = grown(&lift.shaft, -GAP_M);
    let slab = Polygon::from(grown(&inside, OVERLAP_M));
    let floor = Pattern::Terrazzo.in_colour(Colour(0x55565A));
    out.main.cap(&slab, site.floor.level, floor);
    out.main.soffit(&slab, site.floor.level + HEIGHT_M, STEEL);
    out.main.soffit(&grown(&inside, -0.25).into(), site.floor.level + HEIGHT_M - 0.005, lit(0xFFF4E0, 110));

    let mut jambs = doorway.ends.map(|end| shaft.local(end).x);
    jambs.sort_by(f64::total_cmp);
    let (front, height) = (shaft.forward(GAP_M), doorway.height.min(HEIGHT_M - 0.05));
    let (door, width) = (rectangle(jambs, [0.0, height]), lift.shaft[0].distance(lift.shaft[1]));
    let extent = Bounds { min: Point::new(GAP_M, 0.0), max: Point::new(width - GAP_M, HEIGHT_M) }.grown(OVERLAP_M);
    perforated_face(front, extent, std::slice::from_ref(&door), STEEL, &mut out.main);
    quads(&front.ring(&door, 0.0), &shaft.ring(&door, -OVERLAP_M / 2.0))
        .for_each(|face| out.main.face(&face, STEEL.shaded(0.8)));
    for side in 1..4 {
        let (start, end) = (inside[side], inside[(side + 1) % 4]);
        let wall = Datum::new(start, end, site.floor.level);
        line(fitout, wall, start.distance(end), out);
        if side == 1 {
            buttons(wall, lift.rooms.len(), &mut out.fine);
        }
    }
    fabric.leaves.extend(leaves::sliding(fitout, index, shaft.forward(GAP_M / 2.0), jambs, height));
    fabric
}

/// Veneer in a frame of steel, with a handrail.
fn line(fitout: &Fitout, wall: Datum, length: f64, out: &mut Surfaces) {
    const RAIL_M: f64 = 0.92;
    wall.face(
        &rectangle([-OVERLAP_M, length + OVERLAP_M], [-OVERLAP_M, HEIGHT_M + OVERLAP_M]),
        0.0,
        STEEL,
        &mut out.main,
    );
    for column in [0.0, 1.0, 2.0] {
        let xs = [column, column + 1.0].map(|edge| 0.03 + (length - 0.06) * edge / 3.0);
        let panel = rectangle([xs[0] + 0.008, xs[1] - 0.008], [0.12, HEIGHT_M - 0.06]);
        upright(&mut out.main, |mesh| wall.face(&panel, 0.004, fitout.decor.timber, mesh));
    }
    let rail = [(0.14, 0.0), (0.16, 0.055), (length - 0.16, 0.055), (length - 0.14, 0.0)];
    pipe(&rail.map(|(x, y)| wall.at(x, y, RAIL_M)), 0.016, 6, STEEL, &mut out.fine);
}

fn buttons(wall: Datum, floors: usize, mesh: &mut MeshBuilder) {
    const PITCH_M: f64 = 0.05;
    const MOST: usize = 48;
    let (count, columns) = (floors.min(MOST), if floors > 16 { 4 } else { 2 });
    let corner = |column: usize, row: usize| Point::new(0.2 + PITCH_M * column as f64, 1.08 + PITCH_M * row as f64);
    let square = |min: Point, max: Point| rectangle([min.x, max.x], [min.y, max.y]);
    wall.board(
        &square(corner(0, 0) - 0.04, corner(columns, count.div_ceil(columns)) + 0.02),
        [0.0, 0.012],
        STEEL,
        mesh,
    );
    for low in (0..count).map(|floor| corner(floor % columns, floor / columns)) {
        wall.face(&square(low, low + 0.028), 0.014, lit(0xF0E2C0, 40), mesh);
    }
}

/// The floor's number over a lift's door, and a button beside it.
pub fn landing_signs(fitout: &Fitout, aperture: &Aperture, mesh: &mut MeshBuilder) {
    let (wall, door) = (aperture.datum.forward(aperture.depth), aperture.bounds());
    let sign = Bounds::around(Point::new(door.centre().x, door.max.y + 0.17), 0.075);
    wall.board(&sign.corners(), [0.0, 0.01], IRON, mesh);
    floor_number(fitout, wall.forward(0.012), sign.centre(), 0.085, lit(0xFFB050, 90), mesh);
    let button = Point::new(door.max.x + 0.035, 1.1);
    wall.face(&Bounds::around(button, 0.016).corners(), 0.026, lit(0xF0E2C0, 60), mesh);
}

/// The floor's number on a shared stair, on the longest stretch of wall that is clear.
pub fn stair_sign(fitout: &Fitout, walls: &[Wall], wells: &[Polygon], mesh: &mut MeshBuilder) {
    const ABOVE_FLOOR_M: f64 = 1.75;
    const FIGURE_M: f64 = 0.24;
    let stretches = walls.iter().flat_map(|wall| {
        let taken = [wall.pierced_between([ABOVE_FLOOR_M - FIGURE_M, ABOVE_FLOOR_M + FIGURE_M]), wall.beside(wells)];
        wall.stretches_without(taken.concat()).into_iter().map(move |[start, end]| (wall, start, end - start))
    });
    if let Some((wall, start, length)) = stretches.filter(|it| it.2 > 0.7).max_by(|a, b| a.2.total_cmp(&b.2)) {
        let middle = Point::new(start + length / 2.0, ABOVE_FLOOR_M);
        floor_number(fitout, wall.datum.forward(0.008), middle, FIGURE_M, IRON, mesh);
    }
}

fn floor_number(fitout: &Fitout, wall: Datum, middle: Point, height: f64, finish: Finish, mesh: &mut MeshBuilder) {
    let inscription = Inscription {
        text: &fitout.site.floor_number.to_string(),
        middle: wall.at(middle.x, 0.0, middle.y),
        facing: wall.along.perp(),
        height,
        longest: 1.6 * height,
        finish,
        object: mesh.object,
    };
    fitout.site.city.stock.font.write(&inscription, mesh);
}
