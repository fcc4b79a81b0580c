//! A school: big classroom windows, a clock over the door, chimneys, and games painted on its playground.

use super::mason::{GROUND, Mason};
use crate::city::landmark::{Part, Role};
use crate::config::Pattern;
use crate::geom::{Point, ring};
use crate::mesh::Colour;
use crate::shell::landmark::{Face, Filling, bay, rectangle};
use glam::DVec3;

const CHALKS: [u32; 4] = [0xD8C04A, 0xC8564A, 0x4A86B8, 0xE2E0D8];

pub fn draw(mason: &mut Mason) {
    let (design, range) = (mason.design, &mason.design.parts[0]);
    for part in &design.parts {
        mason.body(part);
        match part.role {
            Role::Turret => continue,
            Role::Entrance => entrance(mason, part),
            _ => classrooms(mason, part),
        }
        mason.timber_frame(part, bay::SCHOOL_M);
    }
    mason.light_wall(Face::of(range)[0], mason.eaves(range) + 2.0);
    if !mason.is_far() {
        playground(mason, range);
    }
}

fn classrooms(mason: &mut Mason, part: &Part) {
    let (storey, eaves, faces) = (mason.design.storey, mason.eaves(part), Face::of(part));
    if !mason.is_far() {
        for floor in (1..part.floors).map(f64::from) {
            mason.band(part, [floor * storey - 0.05, floor * storey + 0.2], 0.08);
        }
    }
    if part.role == Role::Wing {
        mason.quoins(part);
        let vent = mason.design.head().outline(
            0.0,
            0.7,
            [eaves + 0.3, eaves + 0.45 * part.cap_height + 0.2],
            mason.segments(),
        );
        [faces[0], faces[2]].into_iter().for_each(|face| mason.glaze(face, &vent, Filling::Louvres));
        mason.chimney(part.area.centre() + Point::Y * 2.0, [eaves, eaves + part.cap_height + 1.5]);
    }
}

fn entrance(mason: &mut Mason, part: &Part) {
    mason.quoins(part);
    mason.door_lamps(3.2);
    mason.clock(mason.design.entrance(), mason.eaves(part) + 0.85, 0.58);
}

/// Hopscotch to one side of the way in, and a ring and a flagstaff to the other.
pub fn playground(mason: &mut Mason, range: &Part) {
    let wing = mason.design.parts_of(Role::Wing).map(|wing| wing.area.min.x).fold(0.0, f64::max);
    let (middle, depth) = ((wing + 3.0) / 2.0, range.area.min.y);
    let chalk = |i: usize| Pattern::Concrete.in_colour(Colour(CHALKS[i % CHALKS.len()]));
    let mut mark = |shape: &[Point], colour: usize| {
        mason.paint.face(&shape.iter().map(|it| it.extend(GROUND + 0.012)).collect::<Vec<_>>(), chalk(colour));
    };
    for row in 0..((depth - 1.0) / 0.6).min(8.0) as usize {
        let lefts: &[f64] = if row % 3 == 1 { &[-0.58, 0.02] } else { &[-0.28] };
        for (i, left) in lefts.iter().enumerate() {
            let (left, front) = (left - middle, 0.6 * row as f64);
            mark(&rectangle([left, left + 0.56], [front, front + 0.56]), row + 2 * i);
        }
    }
    let (centre, radius) = (Point::new(middle, depth / 2.0 - 0.3), (0.32 * depth).min(0.4 * (wing - 3.0)));
    let [inner, outer] = [radius - 0.14, radius].map(|radius| ring::circle(centre, radius, 20));
    for ((a, b), (c, d)) in ring::edges(&inner).zip(ring::edges(&outer)) {
        mark(&[a, c, d, b], 0);
    }
    let staff = Point::new(wing - 1.2, -0.6);
    mason.flag(staff.extend(GROUND), staff.extend(GROUND) + DVec3::Z * 8.5, 1.1);
    mason.stop([staff; 2], 0.06, 8.0);
}
