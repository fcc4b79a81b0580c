//! A stadium: an arcaded bowl of seats round a marked pitch, with roofs over its sides and a mast at each corner.

use super::mason::{FOOT, Mason};
use super::palette::{IRON, LEAD, WHITE_PAINT};
use crate::city::landmark::{Part, Role};
use crate::config::Pattern;
use crate::construction::pattern::glossy;
use crate::geom::{Point, ring};
use crate::mesh::{Colour, Finish};
use crate::scene::Light;
use crate::shell::landmark::{Bowl, Face, bay, either_side, rectangle};
use glam::Vec3;

const CONCRETE: Finish = Pattern::Concrete.in_colour(Colour(0xB0ACA2));
const ARC_LAMPS: Finish = glossy(0xEAF0F6, 200, 255);
const RUN_OFF_M: f64 = 2.5;

pub fn draw(mason: &mut Mason) {
    let stands = Bowl::of(mason.design);
    let (Bowl { wall: bowl, corner_radius, depth, .. }, club) = (stands, mason.palette.accent);
    outer_wall(mason, bowl);
    seats(mason, stands, club);
    mason.mesh.prism(&stands.tunnel(), [FOOT, Bowl::TUNNEL_M.y], CONCRETE);
    let faces = Face::around(&bowl.area.corners());
    for face in [faces[0], faces[2]] {
        roof(mason, Face { length: face.length - 2.0 * corner_radius, ..face }, mason.eaves(bowl), 0.8 * depth);
        mason.light_wall(Face { length: 0.6 * face.length, ..face }, mason.eaves(bowl));
    }
    for corner in bowl.area.grown(-0.36 * corner_radius).corners() {
        mast(mason, bowl, corner);
    }
    pitch(mason, stands);
    for entrance in mason.design.parts_of(Role::Entrance) {
        gates(mason, entrance, club);
    }
}

fn outer_wall(mason: &mut Mason, bowl: &Part) {
    let (eaves, outline) = (mason.eaves(bowl), bowl.outline(0.0));
    mason.loft((&outline, FOOT), (&outline, eaves + 1.0), mason.palette.wall);
    let cornice = [
        (0.0, eaves + 0.6),
        (0.35, eaves + 0.8),
        (0.35, eaves + 1.1),
        (-0.4, eaves + 1.1),
        (-0.4, eaves),
        (-Bowl::BACK_ROW_M, eaves),
    ];
    for pair in cornice.windows(2) {
        mason.loft((&bowl.outline(pair[0].0), pair[0].1), (&bowl.outline(pair[1].0), pair[1].1), mason.palette.trim);
    }
    for face in Face::of(bowl) {
        let (middles, bay) = face.bays(bay::STADIUM_M);
        for middle in middles {
            if !mason.is_far() && mason.walls.is_exposed(face, either_side(middle - bay / 2.0 + 0.31, 0.3), 0.0) {
                mason.pilaster(face, middle - bay / 2.0 + 0.31, [FOOT, eaves + 0.6]);
            }
        }
    }
}

/// Rows of seats in the club's colour, with a gangway between one block and the next.
fn seats(mason: &mut Mason, stands: Bowl, club: Colour) {
    let (Bowl { wall: bowl, depth, eaves, .. }, seats) = (stands, glossy(club.0, 110, 0));
    let front = bowl.outline(-depth);
    mason.loft((&front, Bowl::FRONT_ROW_M), (&front, FOOT), WHITE_PAINT);
    ring::edges(&front).for_each(|(a, b)| mason.stop([a, b], 0.0, Bowl::FRONT_ROW_M));
    if mason.is_far() {
        let mixed = Pattern::Concrete.in_colour(club.mixed(CONCRETE.colour, 0.35));
        return mason.loft((&bowl.outline(-Bowl::BACK_ROW_M), eaves), (&front, Bowl::FRONT_ROW_M), mixed);
    }
    let edge = |row: f64| {
        let (inset, level) = stands.row(row);
        (bowl.outline(-inset), level)
    };
    for row in (0..stands.rows() as u32).map(f64::from) {
        let ((inner, level), (outer, next)) = (edge(row), edge(row + 1.0));
        mason.loft((&outer, level), (&inner, level), CONCRETE);
        mason.loft((&outer, next), (&outer, level), CONCRETE);
        for (face, at_pitch) in ring::edges(&outer).zip(ring::edges(&front)) {
            let face = Face::new((face.1, face.0));
            let blocks = (at_pitch.0.distance(at_pitch.1) / 10.0).round().max(1.0);
            for block in (0..blocks as u32).map(f64::from) {
                let [left, right] = [block, block + 1.0].map(|end| face.length * (end / blocks - 0.5));
                let gangway = (0.12 * (right - left)).min(0.6);
                let finish = if row as u32 % 7 == 5 { WHITE_PAINT } else { seats };
                let bench =
                    [(left + gangway, 0.5), (right - gangway, 0.5), (right - gangway, 0.0), (left + gangway, 0.0)];
                mason.mesh.prism(&bench.map(|(right, out)| face.spot(right, out)), [level, level + 0.45], finish);
            }
        }
    }
}

/// It hangs from posts on the outer wall.
fn roof(mason: &mut Mason, face: Face, eaves: f64, reach: f64) {
    let end = Face { middle: face.middle, along: -face.outward(), length: 0.0 };
    let (back, tip) = (Point::new(-0.8, eaves + 3.4), Point::new(reach, eaves + 3.4 + 0.1 * reach));
    let section = [back, tip, tip + Point::Y * 0.15, back + Point::Y * 0.35];
    mason.extrude(end, &section, either_side(0.0, face.length / 2.0), Pattern::Sheet.in_colour(Colour(0xC9CCCB)));
    let posts = (face.length / 9.0).round();
    for post in (0..=posts as u32).map(f64::from) {
        let right = (face.length - 1.0) * (post / posts - 0.5);
        let head = face.at(Point::new(right, eaves + 5.0 + 0.2 * reach), -0.2);
        mason.rod(face.at(Point::new(right, eaves), -0.2), head, 0.2, WHITE_PAINT);
        if !mason.is_far() {
            mason.rod(head, face.at(Point::new(right, back.y + 0.08 * reach + 0.2), -0.8 * reach), 0.07, WHITE_PAINT);
        }
    }
}

fn mast(mason: &mut Mason, bowl: &Part, foot: Point) {
    const BANK_M: Point = Point::new(5.0, 3.0);
    let (eaves, centre) = (mason.eaves(bowl), bowl.area.centre());
    let top = eaves + bowl.cap_height;
    mason.turn(foot, 6, &[(0.55, eaves - 2.0), (0.25, top - 1.0)], LEAD);
    let face = Face { middle: foot, along: (centre - foot).normalize().perp(), length: BANK_M.x };
    let bank = rectangle(either_side(0.0, BANK_M.x / 2.0), [top - BANK_M.y, top]);
    mason.extrude(face, &bank, [0.2, 0.5], LEAD);
    mason.panel(face, &bank, 0.54, ARC_LAMPS);
    if !mason.is_far() {
        mason.bars(face.moved(0.0, 0.52), &bank, Point::ONE, 0.12, IRON);
    }
    let (at, target) = (face.at(Point::Y * (top - 1.5), 1.5), foot.lerp(centre, 0.6).extend(0.0));
    let colour = Vec3::new(0.9, 0.96, 1.0) * (at.distance(target) / 11.0).powi(2) as f32;
    let range = 2.2 * at.distance(target);
    mason.floodlights.push(Light::nightly(at, (target - at).normalize(), 100.0, range, colour));
}

/// Mown stripes, the lines of a football pitch, and its goals.
fn pitch(mason: &mut Mason, stands: Bowl) {
    const STRIPES: u32 = 14;
    const LINE_M: f64 = 0.09;
    let turf = stands.turf();
    mason.mesh.cap(&turf.corners().into(), -0.01, CONCRETE);
    let mut paint = |shape: &[Point], lift: f64, finish: Finish| {
        mason.paint.face(&shape.iter().map(|it| it.extend(lift)).collect::<Vec<_>>(), finish);
    };
    for stripe in 0..STRIPES {
        let across = [stripe, stripe + 1].map(|edge| turf.min.x + turf.size().x * f64::from(edge) / f64::from(STRIPES));
        let green = Colour(if stripe % 2 == 0 { 0x4C8236 } else { 0x5C9440 });
        paint(&rectangle(across, [turf.min.y, turf.max.y]), 0.012, Pattern::Plaster.in_colour(green));
    }
    let field = turf.grown(-RUN_OFF_M);
    // The laws of the game give these for a pitch 68 m wide.
    let (centre, scale) = (field.centre(), field.size().y / 68.0);
    let mut outlines = vec![
        field.corners(),
        ring::circle(centre, 9.15 * scale, 24),
        vec![centre.with_y(field.min.y), centre.with_y(field.max.y)],
    ];
    let ends = [(field.min.x, 1.0), (field.max.x, -1.0)];
    for (end, inward) in ends {
        for (depth, half) in [(16.5, 20.16), (5.5, 9.16)] {
            outlines.push(rectangle([end, end + inward * depth * scale], either_side(centre.y, half * scale)));
        }
    }
    for (a, b) in outlines.iter().flat_map(|outline| ring::edges(outline)) {
        let line = ring::rectangle(a.midpoint(b), Point::new(a.distance(b), 0.0) + 2.0 * LINE_M, (b - a).normalize());
        paint(&line, 0.02, WHITE_PAINT);
    }
    if mason.is_far() {
        return;
    }
    for (end, inward) in ends {
        let posts = either_side(centre.y, 3.66 * scale.max(0.75)).map(|across| Point::new(end, across));
        let bar = 2.44;
        mason.rod(posts[0].extend(bar), posts[1].extend(bar), 0.07, WHITE_PAINT);
        for post in posts {
            mason.rod(post.extend(0.0), post.extend(bar), 0.07, WHITE_PAINT);
            mason.rod(post.extend(bar), (post - Point::X * 1.8 * inward).extend(0.0), 0.03, WHITE_PAINT);
            mason.stop([post; 2], 0.07, bar);
        }
    }
}

/// Three gates under the club's banners.
fn gates(mason: &mut Mason, part: &Part, club: Colour) {
    let (face, eaves) = (Face::of(part)[0], mason.eaves(part));
    mason.mesh.prism(&part.outline(0.0), [FOOT, eaves + part.cap_height - 0.3], mason.palette.wall);
    mason.band(part, [eaves + part.cap_height - 0.3, eaves + part.cap_height], 0.3);
    let bay = face.third();
    for middle in [-bay, 0.0, bay] {
        let (hem, head) = (5.0, eaves + 1.1);
        let mut banner = rectangle(either_side(middle, 0.22 * bay), [hem, head]);
        banner.insert(1, Point::new(middle, hem - 0.6));
        mason.panel(face, &banner, 0.08, Pattern::Plaster.in_colour(club));
        let badge = ring::circle(Point::new(middle, hem.midpoint(head)), (0.13 * bay).min(0.35 * (head - hem)), 12);
        mason.panel(face, &badge, 0.11, WHITE_PAINT);
        let foot = face.at(Point::new(middle, eaves + part.cap_height), -0.5);
        mason.flag(foot, foot + glam::DVec3::Z * 5.0, 1.4);
    }
    mason.door_lamps(bay);
}
