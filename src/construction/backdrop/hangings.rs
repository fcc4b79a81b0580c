//! What is just behind a window's glass. The alpha is how much it hides, and heights are from the floor.

use super::canvas::{Canvas, Spans};
use super::rooms::{GOODS, SOOT, TIMBER};
use crate::geom::Point;
use crate::mesh::Colour;
use crate::noise::Seed;
use std::f64::consts::TAU;

/// The side of a picture.
pub const HANGING_PICTURE_M: f64 = 3.6;
const WHOLE: Spans = [[0.0, HANGING_PICTURE_M]; 2];
const LEAVES: Colour = Colour(0x4C7038);

fn cloth(alpha: u8, shade: impl Fn(Point) -> f64) -> Canvas {
    let mut cloth = Canvas::new(WHOLE, Colour::WHITE, alpha);
    cloth.figure(WHOLE, Colour::WHITE, |at| Some(shade(0.5 + 0.5 * at)));
    cloth
}

/// A triangular wave from 0 to 1.
fn zigzag(turns: f64) -> f64 {
    2.0 * (turns - turns.floor() - 0.5).abs()
}

pub fn curtain() -> Canvas {
    cloth(255, |at| {
        let sway = 0.9 * libm::sin(at.x * 7.0 * TAU) * (1.0 - 0.4 * zigzag(at.y)) + 0.5 * zigzag(at.x * 3.0);
        let fold = zigzag(at.x * 29.0 + 0.6 * sway);
        1.0 - 0.36 * fold * fold
    })
}

pub fn roller() -> Canvas {
    cloth(255, |at| 0.93 + 0.04 * zigzag(at.y * 12.0) + 0.03 * zigzag(at.x * 3.0))
}

pub fn slats() -> Canvas {
    cloth(230, |at| 1.0 - 0.42 * (at.y * 64.0).fract().powi(2))
}

fn potted_plant(window: &mut Canvas, x: f64, foot: f64) {
    let mut random = Seed(x.to_bits()).stream();
    for _ in 0..40 {
        let at = Point::new(x + random.within(0.2), foot + 0.55 + random.within(0.3));
        window.ball(at, Point::splat(0.05), LEAVES.shaded(random.between(0.7, 1.5)));
    }
    window.block([[x - 0.11, x + 0.11], [foot, foot + 0.26]], Colour(0xC89870));
}

/// Plinths with a few goods on each, and a notice on the glass.
pub fn display() -> Canvas {
    let (mut window, mut random) = (Canvas::new(WHOLE, Colour(0x908880), 0), Seed(4).stream());
    window.alpha = 255;
    for (left, top) in [(0.1, 0.85), (0.85, 1.1), (2.1, 0.75)] {
        window.block([[left, left + 0.7], [0.0, top]], Colour(0xE8E4DC));
        let colour = Colour(random.pick(&GOODS)).shaded(1.15);
        for x in [0.05, 0.27, 0.49].map(|along| left + along) {
            let height = random.between(0.15, 0.34);
            window.block([[x, x + 0.16], [top, top + height]], colour);
            window.block([[x + 0.03, x + 0.13], [top + 0.4 * height, top + 0.7 * height]], Colour(0xF0ECE0));
        }
    }
    potted_plant(&mut window, 3.2, 0.5);
    window.block([[1.65, 2.07], [1.4, 2.0]], Colour::WHITE);
    window.block([[1.7, 2.02], [1.78, 1.94]], Colour(0xC04838));
    for height in [1.5, 1.58, 1.66] {
        window.block([[1.7, random.between(1.85, 2.02)], [height, height + 0.025]], SOOT);
    }
    window
}

/// Tables for two, under pendant lamps.
pub fn tables() -> Canvas {
    let mut window = Canvas::new(WHOLE, TIMBER, 0);
    window.alpha = 255;
    for x in [0.8, 2.3] {
        window.block([[x - 0.03, x + 0.03], [0.0, 0.74]], SOOT);
        window.block([[x - 0.33, x + 0.33], [0.72, 0.77]], Colour(0xD8C8A8));
        window.block([[x - 0.03, x + 0.03], [0.77, 0.95]], Colour(0xE8E4DC));
        for side in [-1.0, 1.0] {
            window.block([[x + side * 0.62 - 0.02, x + side * 0.62 + 0.02], [0.0, 0.95]], TIMBER);
            window.block([[x + side * 0.45 - 0.18, x + side * 0.45 + 0.18], [0.43, 0.48]], TIMBER);
        }
        window.block([[x, x + 0.01], [2.1, HANGING_PICTURE_M]], SOOT);
        window.ball(Point::new(x, 2.05), Point::splat(0.1), Colour::WHITE);
    }
    potted_plant(&mut window, 3.3, 0.45);
    window
}
