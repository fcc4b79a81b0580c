//! Vertices as whole numbers, in an order that compresses well.

use super::address;
use crate::export::assembly::{self, Assembly, NO_FEATURE, Pbr};
use foldhash::HashMapExt;
use glam::{I64Vec3, IVec3, Vec2, Vec3};
use optimesh::vcacheoptimizer::optimize_vertex_cache_strip;
use optimesh::vertexfilter::encode_filter_oct8;
use rayon::prelude::*;
use std::collections::HashMap;

/// A small mesh gets a finer grid, with at least this many steps across it.
const FEWEST_STEPS: f64 = 512.0;
/// What a mantissa of the exponential filter can hold.
const MOST_STEPS: f32 = ((1 << 23) - 1) as f32;
/// Texture coordinates are rounded to texels, and at least this finely.
const FEWEST_TEXELS: u32 = 256;

pub struct Mesh {
    /// The length of a step of its grid.
    pub step: f64,
    /// One for each of the original's, though it may be left with no triangles.
    pub primitives: Vec<Primitive>,
}

pub struct Primitive {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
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
        let step = step_for(mesh, step_m / scale);
        let primitives = mesh.par_iter().map(|it| primitive(it, step, texels[&address(&it.material)]));
        (place, Mesh { step, primitives: primitives.collect() })
    });
    quantised.collect()
}

/// The width and height of its largest map.
fn texels_of(material: &Pbr) -> [u32; 2] {
    let sizes = material.maps().into_iter().flatten().filter_map(|picture| picture.size());
    sizes.fold([FEWEST_TEXELS; 2], |most, size| [0, 1].map(|i| most[i].max(size[i])))
}

/// A power of two, so that meshes that meet share a grid and show no cracks.
fn step_for(mesh: &[assembly::Primitive], wanted: f64) -> f64 {
    let [min, max] = assembly::limits_of(mesh);
    let (size, reach) = ((max - min).max_element(), min.abs().max(max.abs()).max_element());
    let finest = 2.0 * f64::from(reach / MOST_STEPS);
    // A turn can leave a scale a hair over 1.
    let step = (wanted * 1.001).min(f64::from(size) / FEWEST_STEPS).max(finest).max(f64::MIN_POSITIVE);
    libm::exp2(libm::log2(step).floor())
}

fn primitive(original: &assembly::Primitive, step: f64, texels: [u32; 2]) -> Primitive {
    let is_mapped = original.material.is_mapped();
    let reach = original.corners.iter().map(|it| Vec2::from(it.uv).abs()).fold(Vec2::ONE, Vec2::max);
    let uv_bits = [0, 1].map(|i| texels[i].next_power_of_two().min((MOST_STEPS / reach[i]) as u32).max(1).ilog2());
    let snapped = |(i, corner): (usize, &assembly::Corner)| {
        let mut normal = [0; 4];
        encode_filter_oct8(&mut normal, 8, &Vec3::from(corner.normal).extend(0.0).to_array());
        Vertex {
            position: corner.position.map(|part| (f64::from(part) / step + 0.5).floor() as i32),
            normal: if original.material.is_collider { [0; 4] } else { normal },
            uv: if is_mapped {
                [0, 1].map(|i| (corner.uv[i] * (1 << uv_bits[i]) as f32).round() as i32)
            } else {
                [0; 2]
            },
            colour: corner.colour,
            feature: original.features.get(i).copied().unwrap_or(NO_FEATURE),
        }
    };
    let vertices: Vec<Vertex> = original.corners.iter().enumerate().map(snapped).collect();
    let has_area = |triangle: &&[u32; 3]| {
        let [a, b, c] = triangle.map(|index| IVec3::from(vertices[index as usize].position).as_i64vec3());
        (b - a).cross(c - a) != I64Vec3::ZERO
    };
    let (vertices, welded) = indexed(&vertices, original.indices.as_chunks().0.iter().filter(has_area).flatten());
    let mut ordered = vec![0; welded.len()];
    optimize_vertex_cache_strip(&mut ordered, &welded, vertices.len());
    let (vertices, indices) = indexed(&vertices, ordered.iter());
    Primitive { vertices, indices, uv_exponents: uv_bits.map(|bits| -bits.cast_signed()) }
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
