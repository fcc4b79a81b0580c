//! Rooms, unfolded: the floor, then the walls, then the ceiling. The alpha is how brightly a lamp shines.

use super::canvas::Canvas;
use crate::geom::Point;
use crate::mesh::Colour;
use crate::noise::{Random, Seed};

/// The length of wall in a picture.
pub const ROOM_M: f64 = 7.0;
/// As shares of the picture's height: the foot of the wall, and its top.
pub const ROOM_WALL: [f64; 2] = [0.1, 0.75];
const HEIGHT_M: f64 = 3.0;
const PICTURE_M: f64 = HEIGHT_M / (ROOM_WALL[1] - ROOM_WALL[0]);
const ALL_ALONG: [f64; 2] = [0.0, ROOM_M];
const FLOOR: [f64; 2] = [-ROOM_WALL[0] * PICTURE_M, 0.0];
const CEILING: [f64; 2] = [HEIGHT_M, FLOOR[0] + PICTURE_M];
pub(super) const TIMBER: Colour = Colour(0x6A4A30);
pub(super) const SOOT: Colour = Colour(0x262422);
pub(super) const GOODS: [u32; 9] =
    [0xA8483A, 0xC89A48, 0xDCD4C0, 0x5A7A48, 0x46607E, 0xE0DCD4, 0x8A6440, 0x4A4440, 0xB8A888];

fn shell([floor, walls]: [u32; 2]) -> Canvas {
    let mut room = Canvas::new([ALL_ALONG, [FLOOR[0], CEILING[1]]], Colour(walls), 0);
    room.shade([ALL_ALONG, [0.0, HEIGHT_M]], [0.7, 1.0]);
    room.shade([ALL_ALONG, [HEIGHT_M - 0.25, HEIGHT_M]], [1.0, 0.8]);
    room.block([ALL_ALONG, FLOOR], Colour(floor));
    room.block([ALL_ALONG, CEILING], Colour(0xB8B4AC));
    room
}

fn lamp(room: &mut Canvas, at: Point, radii: Point) {
    room.glow(at, radii + Point::new(0.9, 0.45), 0.35);
    room.alpha = 255;
    room.ball(at, radii, Colour::WHITE);
    room.alpha = 0;
}

/// So many along the wall, in each of three rows.
fn ceiling_lamps(room: &mut Canvas, count: u32, radii: Point) {
    for i in 0..3 * count {
        let x = ROOM_M * f64::from(i % count) / f64::from(count);
        lamp(room, Point::new(x, HEIGHT_M + 0.25 + 0.33 * f64::from(i / count)), radii);
    }
}

fn picture(room: &mut Canvas, left: f64, random: &mut Random) {
    let (right, top) = (left + random.between(0.45, 0.8), random.between(1.9, 2.2));
    room.block([[left, right], [1.35, top]], SOOT);
    room.block([[left + 0.03, right - 0.03], [1.38, top - 0.03]], Colour(0xD8D4C8));
    room.block([[left + 0.1, right - 0.1], [1.47, top - 0.12]], Colour(random.pick(&GOODS)));
}

/// Runs of like things, each so wide, on so many shelves that start at a height.
fn shelves(room: &mut Canvas, xs: [f64; 2], (foot, count): (f64, u32), width: f64, random: &mut Random) {
    const SPACING_M: f64 = 0.37;
    room.block([xs, [foot, foot + SPACING_M * f64::from(count)]], Colour(0x4A4036));
    for level in (0..count).map(|shelf| foot + SPACING_M * f64::from(shelf)) {
        let mut left = xs[0];
        while left < xs[1] - width {
            let (colour, height) =
                (Colour(random.pick(&GOODS)).mixed(Colour(0x9A9080), 0.3), random.between(0.16, 0.3));
            let right = (left + width * random.between(2.0, 7.0).floor()).min(xs[1]);
            let count = (right - left) / width;
            let shade = |at: Point| {
                let label = if at.y.abs() < 0.3 { 1.2 } else { 1.0 };
                Some(label * if ((0.5 + 0.5 * at.x) * count).fract() < 0.25 { 0.7 } else { 1.0 })
            };
            room.figure([[left, right], [level, level + height]], colour, shade);
            left = right;
        }
        room.block([xs, [level - 0.02, level + 0.02]], Colour(0xC8C0B0));
    }
    for x in xs {
        room.block([[x - 0.03, x + 0.03], [foot, foot + SPACING_M * f64::from(count)]], TIMBER);
    }
}

pub fn home() -> Canvas {
    let (mut room, random) = (shell([0x70543A, 0xC8BEAC]), &mut Seed(1).stream());
    room.block([[0.2, 1.2], [0.0, 2.15]], Colour(0xDCD8D0));
    room.block([[0.28, 1.12], [0.0, 2.07]], Colour(0x504840));
    room.block([[1.8, 3.7], [0.1, 0.9]], Colour(0x56626C));
    shelves(&mut room, [4.5, 5.5], (0.1, 6), 0.06, random);
    room.block([[5.9, 6.8], [0.0, 0.85]], TIMBER);
    for left in [1.9, 2.85, 6.0] {
        picture(&mut room, left, random);
    }
    lamp(&mut room, Point::new(4.05, 1.6), Point::new(0.15, 0.12));
    for x in [1.2, 3.5, 5.9] {
        lamp(&mut room, Point::new(x, HEIGHT_M + 0.7), Point::new(0.17, 0.05));
    }
    room
}

pub fn office() -> Canvas {
    let mut room = shell([0x56585C, 0xC4C4C0]);
    for left in [0.0, 1.75, 3.5, 5.25] {
        room.block([[left + 0.1, left + 1.6], [0.1, 1.15]], Colour(0x787C80));
        room.block([[left + 0.1, left + 1.6], [0.7, 0.75]], Colour(0xD8D4C8));
        room.block([[left + 0.5, left + 1.05], [0.9, 1.27]], SOOT);
    }
    room.block([[1.6, 1.9], [0.0, HEIGHT_M]], Colour(0x9C9C98));
    room.block([[3.9, 6.2], [1.3, 2.4]], Colour(0x687478));
    ceiling_lamps(&mut room, 4, Point::new(0.5, 0.035));
    room
}

fn store(colours: [u32; 2], shelf_count: u32, width: f64) -> Canvas {
    let (mut room, random) = (shell(colours), &mut Seed(shelf_count.into()).stream());
    for xs in [[0.1, 1.7], [1.7, 3.3], [4.3, 5.6], [5.6, 6.9]] {
        shelves(&mut room, xs, (0.15, shelf_count), width, random);
    }
    room.block([[3.42, 4.18], [0.0, 2.05]], SOOT);
    room
}

pub fn grocery() -> Canvas {
    let mut room = store([0xA8A49A, 0xD4D0C4], 5, 0.11);
    room.block([ALL_ALONG, [2.25, 2.55]], Colour(0x4A6A48));
    ceiling_lamps(&mut room, 4, Point::new(0.6, 0.02));
    room
}

pub fn library() -> Canvas {
    let mut room = store([0x80603E, 0xC0B49C], 6, 0.055);
    ceiling_lamps(&mut room, 5, Point::new(0.1, 0.03));
    room
}

pub fn cafe() -> Canvas {
    let (mut room, random) = (shell([0x5E4834, 0xB89C7C]), &mut Seed(2).stream());
    room.block([ALL_ALONG, [0.0, 1.0]], TIMBER);
    shelves(&mut room, [0.4, 2.2], (1.3, 3), 0.085, random);
    room.block([[0.2, 3.8], [0.0, 1.05]], Colour(0x3E3028));
    room.block([[0.15, 3.85], [1.05, 1.11]], Colour(0xD0C8B8));
    room.block([[2.5, 3.1], [1.11, 1.5]], Colour(0xA8ACB0));
    room.block([[2.4, 3.7], [1.7, 2.5]], SOOT);
    for height in [1.85, 2.0, 2.15, 2.33] {
        room.block([[2.55, random.between(3.0, 3.55)], [height, height + 0.03]], Colour(0xB0B0A8));
    }
    for left in [4.2, 5.2, 6.1] {
        picture(&mut room, left, random);
    }
    for x in [0.9, 2.3, 4.0, 5.9] {
        room.block([[x, x + 0.01], [2.4, HEIGHT_M]], SOOT);
        lamp(&mut room, Point::new(x, 2.36), Point::new(0.1, 0.07));
    }
    ceiling_lamps(&mut room, 4, Point::new(0.06, 0.02));
    room
}

pub fn boutique() -> Canvas {
    let (mut room, random) = (shell([0xA08868, 0xD8D4CC]), &mut Seed(3).stream());
    for left in [0.3, 4.6] {
        room.block([[left, left + 1.9], [1.68, 1.71]], SOOT);
        for x in (0..15).map(|i| left + 0.05 + 0.12 * f64::from(i)) {
            let colour = Colour(random.pick(&GOODS)).mixed(Colour(0x585458), 0.45);
            room.block([[x, x + 0.1], [random.between(0.5, 1.0), 1.62]], colour);
        }
    }
    room.block([[2.7, 4.1], [0.0, 0.95]], Colour(0xB89C74));
    for left in [2.55, 3.5] {
        picture(&mut room, left, random);
    }
    for x in [1.2, 3.4, 5.5] {
        room.glow(Point::new(x, 2.2), Point::new(0.9, 0.8), 0.2);
    }
    ceiling_lamps(&mut room, 6, Point::new(0.06, 0.02));
    room
}
