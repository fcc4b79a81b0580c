//! Buttresses and blind arches on the high walls of a landmark's terrace.

use crate::city::KERB_HEIGHT_M;
use crate::config::Pattern;
use crate::construction::{Constructor, Detail};
use crate::geom::Point;
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::shell::Head;
use crate::shell::landmark::{Face, either_side, rectangle};

const BAY_M: f64 = 5.0;
/// A lower wall than this is left plain.
const LOWEST_M: f64 = 3.5;
/// The width of a buttress, and how far it stands out, which is too little to narrow a sidewalk.
const BUTTRESS_M: Point = Point::new(1.0, 0.24);
/// A higher wall has its arches in tiers.
const TIER_M: f64 = 6.5;
const FOOTING_M: f64 = 1.5;
const DRESSED: Finish = Pattern::Ashlar.in_colour(Colour(0xA99D86));
const RECESS: Finish = Pattern::Setts.in_colour(Colour(0x857A68));

/// The wall is under an edge of an anticlockwise outline, whose surface is at `level`.
pub fn dress(city: &Constructor, (a, b): (Point, Point), level: f64, detail: Detail, mesh: &mut MeshBuilder) {
    if a.distance(b) < 0.8 * BAY_M {
        return;
    }
    let face = Face::new((a, b));
    let count = (face.length / BAY_M).round();
    let (bay, segments) = (face.length / count, if detail == Detail::Far { 2 } else { 4 });
    for i in 0..count as u32 {
        let face = face.moved(bay * (f64::from(i) + 0.5) - face.length / 2.0, 0.0);
        let grounds = [-0.45, 0.0, 0.45].map(|share| city.height(face.spot(share * bay, 0.4)) + KERB_HEIGHT_M);
        if grounds.iter().any(|ground| level - ground < LOWEST_M) {
            continue;
        }
        let foot = grounds.into_iter().fold(level, f64::min) - FOOTING_M;
        let outline = |across: [f64; 2], out: f64| -> Vec<Point> {
            rectangle(across, [-out, 0.0]).iter().map(|it| face.spot(it.x, -it.y)).collect()
        };
        for tier in 0..((level - foot - LOWEST_M) / TIER_M).ceil() as u32 {
            let top = level - TIER_M * f64::from(tier);
            let recess =
                Head::Round.outline(0.0, bay - BUTTRESS_M.x - 0.5, [foot.max(top - TIER_M - 0.3), top - 1.1], segments);
            mesh.face(&recess.iter().map(|&point| face.at(point, 0.04)).collect::<Vec<_>>(), RECESS);
            mesh.solid(&outline(either_side(0.0, bay / 2.0), BUTTRESS_M.y + 0.08), [top - 0.7, top - 0.3], DRESSED);
        }
        for side in [-1.0, 1.0] {
            let across = [side * (bay - BUTTRESS_M.x) / 2.0, side * bay / 2.0];
            mesh.prism(&outline(across, BUTTRESS_M.y), [foot, level - 0.6], DRESSED);
        }
    }
}
