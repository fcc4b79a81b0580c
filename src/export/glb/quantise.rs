//! Vertices as whole numbers, in an order that compresses well.

use super::deltas::MOST_REPEATS;
use super::joints::{self, Tolerance};
use super::{address, order, thin};
use crate::export::assembly::{self, Assembly, NO_FEATURE, Pbr};
use foldhash::HashMapExt;
use glam::{I64Vec3, IVec3, Vec2, Vec3};
use optimesh::vertexfilter::encode_filter_oct8;
use rayon::prelude::*;
use std::collections::HashMap;

/// A small mesh gets a finer grid, with at least this many steps across it.
const FEWEST_STEPS: f64 = 512.0;
/// A mesh under this size is one thing, such as a tree, whose leaves are small.
const SMALL_M: f64 = 40.0;
/// What a mantissa of the exponential filter can hold.
const MOST_STEPS: f32 = ((1 << 23) - 1) as f32;
/// Texture coordinates are rounded to texels, and at least this finely. What repeats is rounded to two.
const FEWEST_TEXELS: u32 = 128;
const PATTERN_TEXELS: [u32; 2] = [256; 2];
/// What has no texture is small or thin, such as the lettering that stands 7 mm from a plate. Its step is halved.
const DETAIL_EXPONENT: i32 = -1;
/// Hedges take steps that are two to this power longer, in space and in their textures.
const FOLIAGE_EXPONENT: i32 = 3;
/// For a large mesh, whose normals turn by up to 2°, and for a small one, which may be glossy and curved.
const NORMAL_BITS: [u32; 2] = [6, 8];
/// How far the taking out of joints may slide a texture.
const SLACK_STEPS: f32 = 3.0;

pub struct Mesh {
    /// The length of a step of its grid.
    pub step: f64,
    /// One for each of the original's, though it may be left with no triangles.
    pub primitives: Vec<Primitive>,
}

pub struct Primitive {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// Its own step is the mesh's times two to this power.
    pub exponent: i32,
    /// The steps of u and v are two to these powers.
    pub uv_exponents: [i32; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Vertex {
    pub position: [i32; 3],
    /// Octahedral.
    pub normal: [i8; 4],
    pub uv: [i32; 2],
    pub colour: [u8; 4],
    pub feature: u32,
}

/// All of an assembly's, by the addresses of their originals.
pub fn meshes(assembly: &Assembly, step_m: f64) -> HashMap<usize, Mesh> {
    let (mut originals, mut texels) = (HashMap::new(), HashMap::new());
    assembly.visit(|part, to_world| {
        let Some(mesh) = &part.mesh else { return };
        let of_instances = part.instances.iter().map(|it| it.scale).reduce(f64::max).unwrap_or(1.0);
        let (_, largest_scale) = originals.entry(address(mesh)).or_insert((mesh, 0.0));
        *largest_scale = f64::max(*largest_scale, to_world.x_axis.length() * of_instances);
        for primitive in mesh.iter() {
            texels.entry(address(&primitive.material)).or_insert_with(|| texels_of(&primitive.material));
        }
    });
    let quantised = originals.into_par_iter().map(|(place, (mesh, scale))| {
        let limits @ [min, max] = assembly::limits_of(mesh);
        let (step, is_small) = (step_for(limits, step_m / scale), f64::from(min.distance(max)) * scale < SMALL_M);
        let primitives = mesh.par_iter().map(|it| primitive(it, step, is_small, texels[&address(&it.material)]));
        (place, Mesh { step, primitives: primitives.collect() })
    });
    quantised.collect()
}

/// The width and height of its largest map, with its repeats.
fn texels_of(material: &Pbr) -> [u32; 2] {
    let sizes = material.maps().into_iter().flatten().filter_map(|picture| picture.size());
    let largest = sizes.fold([FEWEST_TEXELS; 2], |most, size| [0, 1].map(|i| most[i].max(size[i])));
    if let Some(repeats) = material.albedo_repeats {
        let albedo = material.albedo.as_ref().and_then(|picture| picture.size()).unwrap_or_default();
        return [largest[0].max(albedo[0] * repeats as u32 / 2), largest[1]];
    }
    if largest == PATTERN_TEXELS && !material.is_two_sided && !material.is_clamped {
        [FEWEST_TEXELS; 2]
    } else {
        largest
    }
}

/// A power of two, so that meshes that meet share a grid and show no cracks.
fn step_for([min, max]: [Vec3; 2], wanted: f64) -> f64 {
    let (size, reach) = ((max - min).max_element(), min.abs().max(max.abs()).max_element());
    let finest = 4.0 * f64::from(reach / MOST_STEPS);
    // A turn can leave a scale a hair over 1.
    let step = (wanted * 1.001).min(f64::from(size) / FEWEST_STEPS).max(finest).max(f64::MIN_POSITIVE);
    libm::exp2(libm::log2(step).floor())
}

fn primitive(original: &assembly::Primitive, step: f64, is_small: bool, texels: [u32; 2]) -> Primitive {
    let material = &original.material;
    let coarseness = if material.is_foliage && !is_small { FOLIAGE_EXPONENT } else { 0 };
    let exponent = if material.albedo.is_none() { DETAIL_EXPONENT } else { coarseness };
    let reach = original.corners.iter().map(|it| Vec2::from(it.uv).abs()).fold(Vec2::ONE, Vec2::max);
    let uv_exponents = [0, 1].map(|i| {
        let steps =
            texels[i].next_power_of_two().min((MOST_STEPS / (2.0 * reach[i] + MOST_REPEATS as f32)) as u32).max(1);
        coarseness - steps.ilog2().cast_signed()
    });
    let step = libm::ldexp(step, exponent);
    let slack = Vec2::from(uv_exponents.map(|exponent| libm::ldexpf(SLACK_STEPS, exponent)));
    let tolerance = Tolerance { distance: step as f32 / 2.0, uv: slack };
    let rounded =
        if material.albedo.is_none() && !is_small { Some(thin::rounded(original, tolerance.distance)) } else { None };
    let original = rounded.as_ref().unwrap_or(original);
    let triangles = joints::removed(original, tolerance);

    let uv_steps = Vec2::from(uv_exponents.map(|exponent| libm::ldexpf(material.is_mapped().into(), -exponent)));
    let snapped = |(i, corner): (usize, &assembly::Corner)| {
        let mut normal = [0; 4];
        encode_filter_oct8(
            &mut normal,
            NORMAL_BITS[usize::from(is_small)],
            &Vec3::from(corner.normal).extend(0.0).to_array(),
        );
        Vertex {
            position: corner.position.map(|part| (f64::from(part) / step + 0.5).floor() as i32),
            normal: if material.is_collider { [0; 4] } else { normal },
            uv: (Vec2::from(corner.uv) * uv_steps).round().as_ivec2().into(),
            colour: corner.colour,
            feature: original.features.get(i).copied().unwrap_or(NO_FEATURE),
        }
    };
    let vertices: Vec<Vertex> = original.corners.iter().enumerate().map(snapped).collect();
    let has_area = |triangle: &&[u32; 3]| {
        let [a, b, c] = triangle.map(|index| IVec3::from(vertices[index as usize].position).as_i64vec3());
        (b - a).cross(c - a) != I64Vec3::ZERO
    };
    let (vertices, indices) = indexed(&vertices, triangles.iter().filter(has_area).flatten());
    let (vertices, indices) = indexed(&vertices, order::ordered(&vertices, &indices).iter());
    let mut primitive = Primitive { vertices, indices, exponent, uv_exponents };
    primitive.drop_unused_bits();
    if coarseness > 0 {
        primitive.even_out_colours();
    }
    if !material.is_clamped {
        primitive.close_uv_gaps();
    }
    primitive
}

/// Each distinct vertex once, in the order of first use, and the indices into those.
fn indexed<'a>(vertices: &[Vertex], indices: impl Iterator<Item = &'a u32>) -> (Vec<Vertex>, Vec<u32>) {
    let (mut kept, mut places) = (Vec::new(), foldhash::HashMap::with_capacity(vertices.len()));
    let place = |&index: &u32| {
        *places.entry(vertices[index as usize]).or_insert_with(|| {
            kept.push(vertices[index as usize]);
            kept.len() as u32 - 1
        })
    };
    let indices = indices.map(place).collect();
    (kept, indices)
}
