//! Builds the OBJ kit in `assets/kit`, with its albedo and specular maps: `cargo run --example make_kit`.
//!
//! The maps are strips, one above another. Each is one storey high and repeats along a wall.

use image::{Rgb, RgbImage};
use std::fmt::Write;

const SIDE: u32 = 512;
const STRIPS: u32 = 8;
/// One repeat of a strip holds this many windows.
const BAYS: f64 = 8.0;
const BAY_M: f64 = 3.0;
const STOREY_M: f64 = 3.4;

#[derive(Clone, Copy, PartialEq)]
enum Strip {
    Brick,
    Stone,
    Glass,
    Ribbon,
    Stucco,
    Shops,
    Gravel,
    Tiles,
}

use Strip::*;

/// The colour and the shine at a place in one bay, from 0 to 1 each way.
fn texel(strip: Strip, bay: u32, [x, y]: [f64; 2], grain: f64) -> ([f64; 3], f64) {
    let (wall, [half, sill, head]) = match strip {
        Brick => {
            ([0.58, 0.33, 0.25].map(|it| it * if (y * 16.0).fract() < 0.25 { 1.2 } else { 0.95 }), [0.21, 0.28, 0.8])
        }
        Stone => {
            ([0.78, 0.73, 0.62].map(|it| it * if (x - 0.5).abs() > 0.38 { 1.06 } else { 0.88 }), [0.27, 0.24, 0.86])
        }
        Glass => ([0.2, 0.3, 0.38], [0.49, 0.22, 1.0]),
        Ribbon => ([0.84, 0.84, 0.81], [0.5, 0.34, 0.84]),
        Stucco => ([0.87, 0.72, 0.5], [0.2, 0.25, 0.8]),
        Shops if y > 0.78 => ([[0.5, 0.13, 0.14], [0.14, 0.3, 0.24], [0.15, 0.22, 0.38]][bay as usize / 3], [0.0; 3]),
        Shops => ([0.5, 0.48, 0.46], [0.42, 0.1, 0.72]),
        Gravel => ([0.48, 0.47, 0.46], [0.0; 3]),
        Tiles => ([0.6, 0.33, 0.24].map(|it| it * (1.1 - 0.35 * (y * 8.0).fract())), [0.0; 3]),
    };
    let inside = (half - (x - 0.5).abs()).min(y - sill).min(head - y);
    let is_masonry = matches!(strip, Brick | Stucco);
    if inside < 0.0 {
        let sill_stone = is_masonry && (x - 0.5).abs() < half + 0.04 && (sill - 0.05..sill).contains(&y);
        (
            if sill_stone { [0.85, 0.83, 0.78] } else { wall }.map(|it| it * (0.95 + 0.1 * grain)),
            if strip == Glass { 0.8 } else { 0.1 },
        )
    } else if inside < 0.025 || (is_masonry && (x - 0.5).abs() < 0.012) {
        (if is_masonry { [0.88, 0.87, 0.83] } else { [0.16, 0.17, 0.18] }, 0.4)
    } else {
        let has_blind = strip != Shops && y > head - f64::from(bay * 5 % 7) * 0.045;
        let pane = if strip == Glass { [0.24, 0.37, 0.48] } else { [0.13, 0.17, 0.21] };
        (pane.map(|it| it + if has_blind { 0.12 } else { 0.05 * y }), 1.0)
    }
}

#[derive(Default)]
struct Model {
    text: String,
}

impl Model {
    /// A convex face. Each corner is east, north, up, and its place along and up a strip.
    fn face(&mut self, strip: Strip, corners: &[[f64; 5]]) {
        for [x, y, z, along, up] in corners {
            let v = (f64::from(strip as u8) + 0.01 + 0.98 * up) / f64::from(STRIPS);
            _ = writeln!(self.text, "v {x:.2} {z:.2} {:.2}\nvt {along:.4} {v:.4}", -y);
        }
        let indices: Vec<String> = (1..=corners.len()).rev().map(|back| format!("-{back}/-{back}")).collect();
        _ = writeln!(self.text, "f {}", indices.join(" "));
    }

    /// A box of whole bays and storeys about `east`, with a flat roof. The lowest storey of all has shops.
    fn block(&mut self, strip: Strip, east: f64, bays: [u32; 2], floors: std::ops::Range<u32>) -> &mut Self {
        let corners = corners(east, bays);
        for (side, floor) in (0..4).flat_map(|side| floors.clone().map(move |floor| (side, floor))) {
            let ([ax, ay], [bx, by]) = (corners[side], corners[(side + 1) % 4]);
            let [low, high] = [floor, floor + 1].map(|level| f64::from(level) * STOREY_M);
            let from = f64::from(floor * 3 % 8) / BAYS;
            let to = from + f64::from(bays[side % 2]) / BAYS;
            let wall =
                [[ax, ay, low, from, 0.0], [bx, by, low, to, 0.0], [bx, by, high, to, 1.0], [ax, ay, high, from, 1.0]];
            self.face(if floor == 0 { Shops } else { strip }, &wall);
        }
        let top = f64::from(floors.end) * STOREY_M;
        self.face(Gravel, &corners.map(|[x, y]| [x, y, top, x / 24.0, 0.5 + y / 60.0]));
        self
    }

    /// A pyramid over a block that is `floors` high.
    fn roof(&mut self, bays: [u32; 2], floors: u32, rise: f64) -> &mut Self {
        let (corners, top) = (corners(0.0, bays), f64::from(floors) * STOREY_M);
        for ([ax, ay], [bx, by]) in (0..4).map(|side| (corners[side], corners[(side + 1) % 4])) {
            self.face(Tiles, &[[ax, ay, top, 0.0, 0.0], [bx, by, top, 1.0, 0.0], [0.0, 0.0, top + rise, 0.5, 1.0]]);
        }
        self
    }
}

fn corners(east: f64, [wide, deep]: [u32; 2]) -> [[f64; 2]; 4] {
    [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
        .map(|[x, y]| [east + x * f64::from(wide) * BAY_M, y * f64::from(deep) * BAY_M])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/kit");
    std::fs::create_dir_all(&folder)?;
    let sample = |x: u32, y: u32| {
        let (size, up) = (SIDE / STRIPS, SIDE - 1 - y);
        let strip = [Brick, Stone, Glass, Ribbon, Stucco, Shops, Gravel, Tiles][(up / size) as usize];
        let grain = f64::from((x / 2 * 7919 + y / 2 * 104_729).wrapping_mul(2_654_435_761) >> 30) / 3.0;
        texel(strip, x / size, [x, up].map(|at| (f64::from(at % size) + 0.5) / f64::from(size)), grain)
    };
    let byte = |share: f64| (share * 255.0) as u8;
    RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb(sample(x, y).0.map(byte))).save(folder.join("albedo.png"))?;
    RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb([byte(sample(x, y).1); 3])).save(folder.join("specular.png"))?;
    std::fs::write(
        folder.join("kit.mtl"),
        "newmtl kit\nKd 1 1 1\nKs 1 1 1\nNs 1500\nmap_Kd albedo.png\nmap_Ks specular.png\n",
    )?;

    let save = |name: &str, model: &mut Model| {
        std::fs::write(folder.join(name).with_extension("obj"), format!("mtllib kit.mtl\nusemtl kit\n{}", model.text))
    };
    let new = Model::default;
    save("cottage", new().block(Stucco, 0.0, [6, 5], 0..3).roof([6, 5], 3, 4.5))?;
    save("hall", new().block(Brick, 0.0, [10, 7], 0..4).block(Stucco, 0.0, [4, 4], 4..6).roof([4, 4], 6, 5.0))?;
    save("apartments", new().block(Brick, 0.0, [9, 8], 0..7).block(Stucco, 0.0, [7, 6], 7..9))?;
    save("offices", new().block(Ribbon, 0.0, [11, 9], 0..8).block(Glass, -4.5, [6, 7], 8..11))?;
    save(
        "slab",
        new().block(Stone, 0.0, [12, 10], 0..2).block(Glass, 0.0, [10, 6], 2..20).block(Ribbon, 0.0, [5, 3], 20..21),
    )?;
    save(
        "twins",
        new().block(Stone, 0.0, [13, 9], 0..3).block(Ribbon, -10.5, [5, 6], 3..17).block(Ribbon, 10.5, [5, 6], 3..14),
    )?;
    let mut deco = new();
    deco.block(Stone, 0.0, [11, 10], 0..5).block(Stone, 0.0, [8, 7], 5..14).block(Stone, 0.0, [6, 5], 14..18);
    save("deco", deco.block(Stone, 0.0, [4, 3], 18..20))?;
    save(
        "spire",
        new().block(Brick, 0.0, [9, 9], 0..4).block(Glass, 0.0, [7, 7], 4..25).block(Stone, 0.0, [5, 5], 25..28).roof(
            [5, 5],
            28,
            14.0,
        ),
    )?;
    Ok(())
}
