//! The marks that years leave on paving, as one picture that repeats. `shaders/lib/wear.glsl` lays it.
//!
//! Red is mottling about a half, green is cracks, blue is stains, and alpha is the order in which paint flakes off.

use super::blotches;
use crate::geom::{Point, heading, smoothstep};
use crate::mesh::TextureStack;
use crate::noise::{Random, Seed};
use glam::{IVec2, Vec3};
use rayon::prelude::*;

const SIDE: i32 = 1024;
const SIDE_M: f64 = 16.0;
const TEXELS_PER_M: f64 = SIDE as f64 / SIDE_M;
/// The picture is laid this far aside for each metre along the street, so that a lane seldom meets a mark again.
const SHEAR: f64 = 0.375;
/// What is broad is worked out for one texel in so many, each way.
const COARSENESS: i32 = 4;
const CRACKS: usize = 1;
const STAINS: usize = 2;

struct Picture(Vec<[u8; 4]>);

pub fn paint() -> TextureStack {
    let (mut picture, mut random) = (Picture::of_noise(), Seed(14).stream());
    for _ in 0..26 {
        picture.crack_at_random(&mut random);
    }
    // Gum on a sidewalk, and drips on a road. Both come in clusters.
    for _ in 0..260 {
        let middle = Point::new(random.unit(), random.unit()) * SIDE_M;
        for _ in 0..=random.below(7) {
            let at = middle + Point::new(random.within(0.6), random.within(0.9));
            picture.dab(STAINS, at, random.between(0.008, 0.026), random.between(0.55, 1.0));
        }
    }
    TextureStack { side: SIDE as u32, layers: vec![picture.0.into_flattened()], is_crisp: false }
}

/// Mottling, stains and flaking.
fn broad_marks(at: Point) -> Vec3 {
    let [vast, broad, middling, small] = [3, 10, 31, 97].map(|cells| blotches(at, cells) - 0.5);
    let stain = smoothstep(0.12, 0.42, 0.45 * broad + 0.6 * middling + 0.3 * small);
    let flaking = 0.5 + 0.42 * small - 0.24 * middling + 0.2 * broad;
    glam::dvec3(0.5 + 0.09 * vast - 0.09 * broad + 0.06 * (small - middling), 0.5 * stain, flaking).as_vec3()
}

impl Picture {
    fn of_noise() -> Self {
        const CELLS: i32 = SIDE / COARSENESS;
        let at = |i: i32| IVec2::new(i % CELLS, i / CELLS).as_dvec2() / f64::from(CELLS);
        let broad: Vec<Vec3> = (0..CELLS * CELLS).into_par_iter().map(|i| broad_marks(at(i))).collect();
        let within = |texel: i32| (texel % COARSENESS) as f32 / COARSENESS as f32;
        let mut texels = vec![[0; 4]; (SIDE * SIDE) as usize];
        texels.par_chunks_mut(SIDE as usize).enumerate().for_each(|(y, row)| {
            let known =
                |x: i32, down: i32| broad[((y as i32 / COARSENESS + down) % CELLS * CELLS + x % CELLS) as usize];
            let columns: Vec<Vec3> = (0..=CELLS).map(|x| known(x, 0).lerp(known(x, 1), within(y as i32))).collect();
            for (x, texel) in (0..SIDE).zip(row) {
                let column = (x / COARSENESS) as usize;
                let [mottling, stain, flaking] = columns[column].lerp(columns[column + 1], within(x)).to_array();
                let grain = Seed(15).at(IVec2::new(x, y as i32)).unit() as f32 - 0.5;
                *texel = [mottling + 0.13 * grain, 0.0, stain, flaking + 0.5 * grain].map(|it| (it * 255.0) as u8);
            }
        });
        Self(texels)
    }

    /// Frost opens cracks across a road, and wheels open them along it. Some have been run over with tar.
    fn crack_at_random(&mut self, random: &mut Random) {
        let start = Point::new(random.unit(), random.unit()) * SIDE_M;
        let (way, length_m) = if random.chance(0.5) { (Point::X, 3.2) } else { (Point::Y, 6.5) };
        let radius_m = if random.chance(0.4) { 0.03 } else { 0.009 };
        self.crack(start, way, length_m * random.between(0.35, 1.0), radius_m, random);
    }

    fn crack(&mut self, mut at: Point, way: Point, length_m: f64, radius_m: f64, random: &mut Random) {
        const STEP_M: f64 = 0.012;
        const BRANCHES_PER_M: f64 = 0.55;
        const SHORTEST_BRANCHING_M: f64 = 0.9;
        let mut swerve = 0.0;
        for _ in 0..(length_m / STEP_M) as u32 {
            swerve = 0.94 * swerve + random.within(0.3);
            at += way.rotate(heading(swerve)) * STEP_M;
            self.dab(CRACKS, at, radius_m * random.between(0.7, 1.15), 1.0);
            if length_m > SHORTEST_BRANCHING_M && random.chance(BRANCHES_PER_M * STEP_M) {
                let aside = way.rotate(heading(random.pick(&[-1.1, 1.1])));
                self.crack(at, aside, length_m * random.between(0.08, 0.3), radius_m.min(0.008), random);
            }
        }
    }

    /// A round mark, at metres across and along a street.
    fn dab(&mut self, channel: usize, at: Point, radius_m: f64, strength: f64) {
        let (middle, radius) = (Point::new(at.x + SHEAR * at.y, at.y) * TEXELS_PER_M, radius_m * TEXELS_PER_M);
        let reach = radius as i32 + 2;
        for step in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y))) {
            let texel = middle.round().as_ivec2() + step;
            let offset = texel.as_dvec2() - middle;
            let cover = (radius + 0.5 - offset.with_x(offset.x - SHEAR * offset.y).length()).clamp(0.0, 1.0);
            let stored = &mut self.0[(texel.y.rem_euclid(SIDE) * SIDE + texel.x.rem_euclid(SIDE)) as usize][channel];
            *stored = (*stored).max((cover * strength * 255.0) as u8);
        }
    }
}
