//! Paints `assets/blocks.png`: `cargo run --example make_textures`.
//!
//! Each row is one texture, in the order of `Face` in `src/terrain/block.rs`. Its three tiles are colour,
//! normal, and a mask of tint (red), gloss (green) and glow (blue).

use glam::{IVec2, Vec2, Vec3};
use image::{Rgb, RgbImage};

const SIDE: i32 = 32;

#[derive(Clone, Copy)]
struct Texel {
    colour: Vec3,
    /// In texels.
    height: f32,
    tint: f32,
    gloss: f32,
    glow: f32,
}

fn main() -> image::ImageResult<()> {
    let painters: [fn(IVec2) -> Texel; 20] = [
        grass,
        |at| fringe(at, grass(at), dirt(at)),
        dirt,
        stone,
        |at| Texel {
            height: 0.3 * hash(at, 9),
            ..paint(0xC9B07A, 0.9 + 0.1 * hash(at, 9) + 0.08 * clouds(at, 8, 4), 0.1)
        },
        snow,
        |at| fringe(at, snow(at), stone(at)),
        gravel,
        |at| paint(0x5E4630, 0.6 + 0.6 * clouds(at * IVec2::new(4, 1), 8, 5) + 0.1 * hash(at, 6), 0.1),
        |at| paint(0xA88654, 0.85 + 0.15 * ((at.as_vec2() - 15.5).abs().max_element() * 1.7).sin(), 0.1),
        |at| foliage(at, 8),
        |at| foliage(at, 16),
        |at| {
            paint(
                0x4F8040,
                if at.x % 8 == 3 && at.y % 5 == 0 { 1.8 } else { 0.7 + 0.09 * (at.x % 8 - 3).abs() as f32 },
                0.4,
            )
        },
        |at| paint(0xB98A55, 0.8 + 0.3 * clouds(at * IVec2::new(1, 4), 16, 8) + 0.06 * hash(at, 8), 0.1),
        |at| ore(at, 0x1E1E22, 0.6),
        |at| ore(at, 0xB9825A, 0.6),
        |at| ore(at, 0xF2C53D, 0.85),
        lava,
        planks,
        bricks,
    ];
    let pixel = |x: u32, y: u32| {
        let painter = painters[y as usize / SIDE as usize];
        let at = IVec2::new(x as i32 % SIDE, SIDE - 1 - y as i32 % SIDE);
        let rise = |step: IVec2| painter((at + step) & (SIDE - 1)).height - painter((at - step) & (SIDE - 1)).height;
        let texel = painter(at);
        let value = match x as i32 / SIDE {
            0 => texel.colour,
            1 => Vec3::new(-rise(IVec2::X), -rise(IVec2::Y), 2.0).normalize() * 0.5 + 0.5,
            _ => Vec3::new(texel.tint, texel.gloss, texel.glow),
        };
        Rgb((value * 255.0).round().as_u8vec3().into())
    };
    RgbImage::from_fn(3 * SIDE as u32, painters.len() as u32 * SIDE as u32, pixel)
        .save(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/blocks.png"))
}

/// Lighter parts stand higher.
fn paint(colour: u32, shade: f32, gloss: f32) -> Texel {
    let colour = Vec3::from([16, 8, 0].map(|shift| (colour >> shift & 255) as f32 / 255.0));
    Texel { colour: colour * shade, height: 2.0 * shade, tint: 0.0, gloss, glow: 0.0 }
}

fn grass(at: IVec2) -> Texel {
    let blades = hash(IVec2::new(at.x, (at.y + at.x * 7 % 3) / 2), 1);
    Texel { tint: 1.0, ..paint(0xFFFFFF, 0.76 + 0.14 * blades + 0.1 * clouds(at, 8, 2), 0.15) }
}

fn dirt(at: IVec2) -> Texel {
    let pebble = hash(at / 2, 3) > 0.95;
    paint(if pebble { 0x8C8376 } else { 0x7A5B3E }, 0.78 + 0.25 * clouds(at, 4, 3) + 0.12 * hash(at, 3), 0.05)
}

fn stone(at: IVec2) -> Texel {
    let (_, edge, own) = cells(at * IVec2::new(1, 2), 16);
    paint(
        0x807E7B,
        (0.8 + 0.14 * own + 0.14 * clouds(at, 4, 4) + 0.05 * hash(at, 4)) * if edge < 0.06 { 0.84 } else { 1.0 },
        0.25,
    )
}

fn snow(at: IVec2) -> Texel {
    paint(0xE4E9F0, 0.92 + 0.05 * clouds(at, 8, 7) + 0.03 * hash(at, 7), 0.45)
}

fn gravel(at: IVec2) -> Texel {
    let (centre, _, own) = cells(at, 4);
    paint(0x938B80, 0.85 + 0.35 * own - 0.4 * centre, 0.2)
}

/// A ragged top layer that hangs over the side of a block.
fn fringe(at: IVec2, top: Texel, below: Texel) -> Texel {
    let hem = 17 - (7.0 * clouds(IVec2::new(at.x, 0), 4, 11) + 3.0 * hash(IVec2::new(at.x, 0), 12)) as i32;
    match at.y - hem {
        0.. => Texel { height: top.height + 1.0, ..top },
        -2..0 => Texel { colour: below.colour * 0.75, ..below },
        _ => below,
    }
}

fn foliage(at: IVec2, leaves_across: i32) -> Texel {
    let (centre, _, own) = cells(at, SIDE / leaves_across);
    Texel { tint: 1.0, ..paint(0xFFFFFF, (0.62 + 0.38 * own - 0.35 * centre) * (0.8 + 0.3 * clouds(at, 8, 13)), 0.3) }
}

fn ore(at: IVec2, colour: u32, gloss: f32) -> Texel {
    let (centre, _, own) = cells(at, 8);
    if centre < 0.38 && own > 0.35 {
        Texel { height: 3.0 - 2.0 * centre, ..paint(colour, 1.0 - 0.5 * centre, gloss) }
    } else {
        stone(at)
    }
}

fn lava(at: IVec2) -> Texel {
    let heat = (1.0 - 2.2 * cells(at, 16).1).clamp(0.0, 1.0) * 0.7 + 0.3 * clouds(at, 4, 14);
    Texel {
        colour: Vec3::new(0.7 + 0.3 * heat, 0.14 + 0.62 * heat * heat, 0.03 + 0.1 * heat),
        height: -heat,
        tint: 0.0,
        gloss: 0.3,
        glow: 0.35 + 0.3 * heat,
    }
}

fn planks(at: IVec2) -> Texel {
    let is_joint = at.y % 8 == 0 || at.x == at.y / 8 * 13 % SIDE;
    paint(
        0xB48A52,
        if is_joint {
            0.55
        } else {
            0.8 + 0.14 * hash(IVec2::new(0, at.y / 8), 15) + 0.14 * clouds(at * IVec2::new(1, 8), 8, 15)
        },
        0.35,
    )
}

fn bricks(at: IVec2) -> Texel {
    let along = (at.x + at.y / 8 % 2 * 8) % SIDE;
    if at.y % 8 == 0 || along % 16 == 0 {
        return Texel { height: 0.8, ..paint(0xB8B0A2, 0.9, 0.05) };
    }
    paint(0xA3523C, 0.8 + 0.22 * hash(IVec2::new(along / 16, at.y / 8), 16) + 0.08 * hash(at, 16), 0.2)
}

fn hash(at: IVec2, seed: u32) -> f32 {
    let bits = (at.x as u32).wrapping_mul(0x9E37_79B1)
        ^ (at.y as u32).wrapping_mul(0x85EB_CA77)
        ^ seed.wrapping_mul(0xC2B2_AE3D);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    ((bits ^ bits >> 13).wrapping_mul(0x297A_2D39) >> 16) as f32 / 65535.0
}

/// Smooth noise with blobs `size` texels across. It tiles.
fn clouds(at: IVec2, size: i32, seed: u32) -> f32 {
    let within = (at % size).as_vec2() / size as f32;
    let corner = |x: i32, y: i32| hash((at / size + IVec2::new(x, y)) % (SIDE / size), seed);
    let row = |y: i32| corner(0, y) * (1.0 - within.x) + corner(1, y) * within.x;
    row(0) * (1.0 - within.y) + row(1) * within.y
}

/// Tiling cells `size` texels across: the distance to the cell's centre and to its edge, and a number of its own.
fn cells(at: IVec2, size: i32) -> (f32, f32, f32) {
    let neighbour = |i: i32| {
        let cell = at / size + IVec2::new(i % 3 - 1, i / 3 - 1);
        let key = cell.rem_euclid(IVec2::splat(SIDE / size));
        ((cell.as_vec2() + Vec2::new(hash(key, 21), hash(key, 22))).distance(at.as_vec2() / size as f32), hash(key, 23))
    };
    let mut near: Vec<(f32, f32)> = (0..9).map(neighbour).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    (near[0].0, (near[1].0 - near[0].0) / 2.0, near[0].1)
}
