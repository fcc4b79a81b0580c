//! A castle: battlements all round, towers with sloping feet, a gate with a portcullis, and a keep that flies a flag.

use super::mason::{FOOT, Mason};
use super::palette::{IRON, SHADE};
use crate::city::landmark::{Cap, Part, Role};
use crate::config::Pattern;
use crate::geom::{Point, convex, ring};
use crate::mesh::{Colour, Finish};
use crate::shell::landmark::{Face, GATE_M, either_side, rectangle};

const COURT: Finish = Pattern::Flags.in_colour(Colour(0xA39A88));
/// The foot of a wall spreads by this much, from this height.
const BATTER_M: Point = Point::new(0.7, 2.6);

pub fn draw(mason: &mut Mason) {
    for part in &mason.design.parts {
        let eaves = mason.eaves(part);
        match part.ring {
            Some(thickness) => curtain(mason, part, thickness),
            None => mason.mesh.prism(&part.outline(0.0), [FOOT, eaves], mason.palette.wall),
        }
        mason.cap(part);
        match part.role {
            Role::Tower => keep(mason, part),
            Role::Entrance => gate(mason),
            Role::Hall => mason.chimney(part.area.centre(), [eaves, eaves + part.cap_height + 1.4]),
            Role::Turret if part.half_width() > 2.0 => {
                batter(mason, &part.outline(0.0), &part.outline(BATTER_M.x));
                loopholes(mason, part);
            }
            _ => loopholes(mason, part),
        }
    }
}

fn curtain(mason: &mut Mason, part: &Part, thickness: f64) {
    let (eaves, wall) = (mason.eaves(part), mason.palette.wall);
    let (outer, inner) = (part.outline(0.0), part.outline(-thickness));
    mason.loft((&outer, FOOT), (&outer, eaves), wall);
    mason.loft((&outer, eaves), (&inner, eaves), mason.palette.plinth);
    mason.loft((&inner, eaves), (&inner, FOOT), wall);
    mason.mesh.cap(&inner.into(), 0.0, COURT);
    Face::of(part).into_iter().for_each(|face| mason.light_wall(face, 1.3 * eaves));
}

fn batter(mason: &mut Mason, wall: &[Point], foot: &[Point]) {
    mason.loft((foot, FOOT), (wall, BATTER_M.y), mason.palette.wall);
    ring::edges(foot).for_each(|(a, b)| mason.stop([a, b], 0.0, BATTER_M.y));
}

/// Arrow slits, staggered from floor to floor.
fn loopholes(mason: &mut Mason, part: &Part) {
    if mason.is_far() {
        return;
    }
    for floor in 1..part.floors as usize {
        let sill = mason.design.storey * floor as f64 + 0.6;
        for (i, face) in Face::of(part).into_iter().enumerate() {
            let is_its_turn = part.ring.is_some() || (i + 2 * floor) % 3 == 0;
            for middle in face.bays(4.5).0 {
                if is_its_turn && mason.walls.is_exposed(face, either_side(middle, 0.35), sill) {
                    mason.panel(
                        face,
                        &rectangle(either_side(middle, 0.3), [sill - 0.2, sill + 1.6]),
                        0.03,
                        mason.palette.trim,
                    );
                    mason.panel(face, &rectangle(either_side(middle, 0.09), [sill, sill + 1.4]), 0.05, SHADE);
                }
            }
        }
    }
}

fn keep(mason: &mut Mason, part: &Part) {
    const TURRET_M: f64 = 1.15;
    let eaves = mason.eaves(part);
    mason.battlements(&part.outline(0.35), eaves, 1.9, mason.palette.wall);
    mason.quoins(part);
    let has_cones = mason.design.parts_of(Role::Turret).any(|turret| turret.cap == Cap::Cone);
    for corner in part.outline(0.0) {
        let (foot, top) = (eaves - 1.6, eaves + 3.0);
        mason.turn(
            corner,
            10,
            &[
                (0.0, foot - 1.8),
                (TURRET_M, foot),
                (TURRET_M, top - 0.5),
                (TURRET_M + 0.2, top - 0.4),
                (TURRET_M + 0.2, top),
                (0.0, top),
            ],
            mason.palette.wall,
        );
        if has_cones {
            mason.turn(corner, 10, &[(TURRET_M, top), (TURRET_M + 0.4, top), (0.0, top + 3.2)], mason.palette.roof);
        }
    }
    let centre = part.area.centre();
    mason.flag(centre.extend(eaves), centre.extend(eaves + part.cap_height), 2.2);
    mason.light_tower(part);
}

fn gate(mason: &mut Mason) {
    let face = mason.design.entrance();
    if mason.is_far() {
        return;
    }
    let opening = mason.design.head().outline(0.0, GATE_M.x, [0.0, GATE_M.y], mason.segments());
    let portcullis = convex::clip(&opening, Point::Y * 2.5, Point::X);
    mason.bars(face.moved(0.0, 0.06), &portcullis, Point::splat(0.38), 0.045, IRON);
    let foot = GATE_M.y + 0.75;
    let shield =
        [(0.0, 0.0), (0.5, 0.5), (0.5, 1.2), (-0.5, 1.2), (-0.5, 0.5)].map(|(right, up)| Point::new(right, foot + up));
    mason.relief(face, &shield, [0.0, 0.15], mason.palette.paint());
    mason.door_lamps(4.1);
}
