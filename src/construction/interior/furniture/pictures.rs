//! Pictures, screens and boards.

use super::finishes::{BLACK, BRASS, DARK_GLASS, PAPER, STEEL, WHITE, glazed, matte, screen};
use super::joiner::{Joiner, Span, about, divided, inset, middle};
use crate::mesh::{Colour, Finish};
use crate::noise::Seed;

/// Each layer of paint stands this far before the last.
const LAYER_M: f64 = 0.0007;
/// A sky, a sun, far hills and near ground.
const LANDSCAPES: [[u32; 4]; 6] = [
    [0xB4CCD8, 0xF0E8CC, 0x8CA4A8, 0x4A6638],
    [0xE8B888, 0xF4E4B4, 0xB07C78, 0x48384C],
    [0xD8D4BC, 0xECE4C4, 0xA4A47C, 0x6A5430],
    [0xC4D4DC, 0xF0ECDC, 0x6C94AC, 0x244C6C],
    [0xE8D8B8, 0xC8502C, 0xD09C68, 0x8A4A2C],
    [0x2C3C5C, 0xE8E0C0, 0x3C546C, 0x141E2C],
];

/// A rectangle to paint on.
#[derive(Clone, Copy)]
struct Canvas {
    x: Span,
    y: f64,
    z: Span,
    paint: fn(u32) -> Finish,
}

impl Canvas {
    /// Shares are from its lower left corner, as it is seen.
    fn at(&self, [across, up]: [f64; 2], layer: u64) -> [f64; 3] {
        let y = self.y + LAYER_M * layer as f64;
        [self.x[1] + (self.x[0] - self.x[1]) * across, y, self.z[0] + (self.z[1] - self.z[0]) * up]
    }

    fn fill(&self, j: &mut Joiner, across: Span, up: Span, layer: u64, colour: u32) {
        let [low, high] = [0, 1].map(|end| self.at([across[end], up[end]], layer));
        j.panel([low[0], high[0]], low[1], [low[2], high[2]], (self.paint)(colour));
    }

    fn spot(&self, j: &mut Joiner, at: [f64; 2], share: f64, layer: u64, colour: u32) {
        let radius = share * (self.x[1] - self.x[0]).min(self.z[1] - self.z[0]);
        j.disc(self.at(at, layer), radius, (self.paint)(colour));
    }
}

pub fn picture(j: &mut Joiner) {
    let ([width, depth, height], x, palette) = (j.size, j.across(), j.palette);
    let (border, frame) = match palette.is_period {
        true => (0.05, j.taste("frames").pick(&[BRASS, palette.wood])),
        false => (0.018, j.taste("frames").pick(&[BLACK, palette.wood, WHITE])),
    };
    let (z, y) = ([0.0, height], depth - 0.008);
    if j.is_near {
        j.frame(x, [0.0, depth], z, border, frame);
    } else {
        j.panel(x, y - 2.0 * LAYER_M, z, frame);
    }
    let mount = border + if width < 0.95 && j.choice("mount").chance(0.7) { 0.11 * width.min(height) } else { 0.0 };
    j.panel(inset(x, border), y - LAYER_M, inset(z, border), PAPER);
    let canvas = Canvas { x: inset(x, mount), y, z: inset(z, mount), paint: matte };
    let seed = j.choice("subject");
    match seed.numbered(9).unit() {
        share if share < if palette.is_period { 0.65 } else { 0.3 } => landscape(j, canvas, seed),
        share if palette.is_period || share < 0.5 => still_life(j, canvas, seed),
        ..0.75 => shapes(j, canvas, seed),
        _ => townscape(j, canvas, seed),
    }
}

fn landscape(j: &mut Joiner, canvas: Canvas, seed: Seed) {
    let [sky, sun, far, near] = seed.pick(&LANDSCAPES);
    for (band, up) in divided([0.0, 1.0], 5, 0.0) {
        canvas.fill(j, [0.0, 1.0], up, 0, Colour(sun).mixed(Colour(sky), 0.4 + 0.15 * band as f64).0);
    }
    canvas.spot(j, [seed.numbered(0).between(0.2, 0.8), 0.72], 0.1, 1, sun);
    let steps = if j.is_near { 7 } else { 2 };
    for ridge in 0..4 {
        let finish = (canvas.paint)(Colour(far).mixed(Colour(near), ridge as f64 / 3.0).0);
        let hill = seed.numbered(ridge + 1);
        let wave = |across: f64| libm::sin(hill.between(3.0, 8.0) * across + 20.0 * hill.unit());
        let top = |across: f64| 0.56 - 0.135 * ridge as f64 + 0.07 * wave(across);
        for (_, [from, to]) in divided([0.0, 1.0], steps, 0.0) {
            j.face(
                &[[from, 0.0], [to, 0.0], [to, top(to)], [from, top(from)]].map(|it| canvas.at(it, ridge + 2)),
                finish,
            );
        }
    }
}

/// Flowers in a vase.
fn still_life(j: &mut Joiner, canvas: Canvas, seed: Seed) {
    let accents = j.palette.accents;
    canvas.fill(j, [0.0, 1.0], [0.2, 1.0], 0, seed.pick(&[0x33302A, 0xD8CCB0, 0x5C6C68, 0xC8B4A0]));
    canvas.fill(j, [0.0, 1.0], [0.0, 0.2], 0, 0x7A5A3C);
    let vase = [[0.44, 0.1], [0.56, 0.1], [0.62, 0.28], [0.55, 0.46], [0.45, 0.46], [0.38, 0.28]];
    j.face(&vase.map(|it| canvas.at(it, 1)), (canvas.paint)(accents[1]));
    for bloom in 0..if j.is_near { 9 } else { 3 } {
        let own = seed.numbered(bloom);
        let colour = if bloom < 4 { 0x4C6C3C } else { own.pick(&[accents[0], accents[2], 0xE4DCC8]) };
        canvas.spot(
            j,
            [own.numbered(0).between(0.3, 0.7), own.numbered(1).between(0.52, 0.82)],
            0.085,
            bloom + 2,
            colour,
        );
    }
}

fn shapes(j: &mut Joiner, canvas: Canvas, seed: Seed) {
    let [first, second, third] = j.palette.accents;
    canvas.fill(j, [0.0, 1.0], [0.0, 1.0], 0, seed.pick(&[0xE2DAC8, 0xE2DAC8, third]));
    for (layer, colour) in (1..).zip([second, first, 0x2C2C30, first, 0xE8E4D8]) {
        let own = seed.numbered(layer);
        let size = 0.62 - 0.09 * layer as f64;
        let [across, up] = [0, 1].map(|axis| own.numbered(axis).between(0.55 * size, 1.0 - 0.55 * size));
        if own.chance(0.5) {
            canvas.spot(j, [across, up], size / 2.0, layer, colour);
        } else {
            canvas.fill(j, about(across, size * own.numbered(2).between(0.25, 1.0)), about(up, size), layer, colour);
        }
    }
}

fn townscape(j: &mut Joiner, canvas: Canvas, seed: Seed) {
    let [sky, sun, far, near] = seed.pick(&LANDSCAPES);
    canvas.fill(j, [0.0, 1.0], [0.0, 1.0], 0, sky);
    canvas.spot(j, [0.68, 0.7], 0.17, 1, sun);
    for (layer, count, colour, tallest) in [(2, 9, far, 0.72), (3, 6, near, 0.48)] {
        for (number, across) in divided([0.0, 1.0], count, 0.0) {
            canvas.fill(
                j,
                across,
                [0.0, tallest * seed.numbered(layer).numbered(number).between(0.4, 1.0)],
                layer,
                colour,
            );
        }
    }
}

/// A flat screen. It stands on a foot unless it is as thin as one on a wall.
fn flat_screen(j: &mut Joiner, x: Span, lift: f64) -> Canvas {
    let [_, depth, height] = j.size;
    let y = depth / 2.0 + 0.015;
    j.block(x, [y - 0.03, y], [lift, height], BLACK);
    if lift > 0.0 && j.is_near {
        j.block(about(middle(x), 0.05), [y - 0.05, y - 0.03], [0.0, lift + 0.1], BLACK);
        j.block(about(middle(x), 0.4 * (x[1] - x[0])), [0.0, depth], [0.0, 0.012], BLACK);
    }
    Canvas { x: inset(x, 0.012), y: y + 0.002, z: inset([lift, height], 0.012), paint: screen }
}

pub fn television(j: &mut Joiner) {
    let is_hung = j.size[1] < 0.1;
    let canvas = flat_screen(j, j.across(), if is_hung { 0.0 } else { 0.07 });
    match j.choice("programme").unit() {
        ..0.5 => j.panel(canvas.x, canvas.y, canvas.z, DARK_GLASS),
        _ if is_hung => chart(j, canvas, j.seed),
        _ => landscape(j, canvas, j.seed),
    }
}

pub fn monitor(j: &mut Joiner) {
    for (number, x) in divided(j.across(), if j.size[0] > 0.9 { 2 } else { 1 }, 0.008) {
        let (canvas, seed) = (flat_screen(j, x, 0.13), j.seed.numbered(number));
        match seed.numbered(9).unit() {
            ..0.3 => j.panel(canvas.x, canvas.y, canvas.z, DARK_GLASS),
            _ if !j.is_near => canvas.fill(j, [0.0, 1.0], [0.0, 1.0], 0, 0x98A8B8),
            ..0.55 => chart(j, canvas, seed),
            _ => document(j, canvas, seed),
        }
    }
}

fn chart(j: &mut Joiner, canvas: Canvas, seed: Seed) {
    canvas.fill(j, [0.0, 1.0], [0.0, 1.0], 0, 0xC8CED4);
    canvas.fill(j, [0.08, 0.5], [0.85, 0.9], 1, 0x38424C);
    for (bar, across) in divided([0.1, 0.9], 6, 0.04) {
        canvas.fill(j, across, [0.1, 0.2 + 0.06 * bar as f64 + seed.numbered(bar).between(0.0, 0.25)], 1, 0x3C74B0);
    }
}

fn document(j: &mut Joiner, canvas: Canvas, seed: Seed) {
    let (ground, ink) = seed.pick(&[(0xC8CCD0, 0x707880), (0x242A34, 0x78A8A0)]);
    canvas.fill(j, [0.0, 1.0], [0.0, 1.0], 0, ground);
    canvas.fill(j, [0.0, 0.2], [0.0, 1.0], 1, 0x44587C);
    for (line, up) in divided([0.1, 0.9], 6, 0.1) {
        canvas.fill(j, [0.27, seed.numbered(line).between(0.5, 0.92)], up, 1, ink);
    }
}

pub fn whiteboard(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    j.slab(x, [0.0, depth - 0.02], [0.0, height], STEEL);
    j.slab(inset(x, 0.3), [0.0, depth], [-0.01, 0.01], STEEL);
    let canvas = Canvas { x: inset(x, 0.015), y: depth - 0.018, z: inset([0.0, height], 0.015), paint: glazed };
    canvas.fill(j, [0.0, 1.0], [0.0, 1.0], 0, 0xE8E8E6);
    for (line, up) in divided([0.3, 0.9], if j.is_near { 7 } else { 0 }, 0.075) {
        let seed = j.seed.numbered(line);
        canvas.fill(j, [0.07, seed.between(0.2, 0.5)], up, 1, seed.numbered(0).pick(&[0x2C4C94, 0x2C4C94, 0xB0342C]));
        let note = about(0.6 + 0.09 * seed.numbered(1).pick(&[0.0, 1.0, 2.0, 3.0]), 0.048);
        canvas.fill(j, note, about(middle(up), 0.072), 1, seed.numbered(2).pick(&[0xE8D44C, 0xE894A8, 0x94CC84]));
    }
}

pub fn clock(j: &mut Joiner) {
    let [width, depth, _] = j.size;
    let (radius, hour) = (width / 2.0, j.taste("time").between(0.0, 12.0));
    j.part([0.0, depth - 0.01, radius], [0.0, 90.0], |j| {
        j.turned([0.0; 2], 16, &[(0.0, 0.0), (radius, 0.0), (radius, depth - 0.01)], BLACK)
    });
    j.disc([0.0, depth - 0.008, radius], 0.9 * radius, PAPER);
    let marks = (0..if j.is_near { 12 } else { 0 }).map(|mark| (f64::from(mark) / 12.0, [0.72, 0.84]));
    for (turns, along) in marks.chain([(hour / 12.0, [-0.1, 0.48]), (hour.fract(), [-0.1, 0.7])]) {
        let out = crate::geom::heading(std::f64::consts::TAU * turns);
        let at = |along: f64, side: f64| {
            [-(out.y * along + out.x * side) * radius, depth - 0.006, (1.0 + out.x * along - out.y * side) * radius]
        };
        j.face(&[at(along[0], -0.03), at(along[0], 0.03), at(along[1], 0.03), at(along[1], -0.03)], BLACK);
    }
}
