//! A part for each piece of furniture.

use super::Opened;
use crate::construction::{Batch, IndoorThing};
use crate::export::assembly::convert::Sorter;
use crate::export::assembly::{Corner, Part, Primitive};
use crate::geom::{angle_of, snap_length};
use crate::mesh::{Class, Colour, Vertices};
use crate::shell::furnishing::Furnishing;
use glam::{DQuat, Vec3};
use serde_json::json;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// Each stands at the middle of its underside, and faces its own z. Also returns what is labelled as none of them.
pub fn pieces(
    opened: Opened,
    floor: usize,
    room: usize,
    furnishing: &Furnishing,
    batches: &[Batch],
) -> (Vec<Part>, Vec<Primitive>) {
    let (Opened { job, building, interior }, count) = (opened, furnishing.pieces.len());
    let labels = job.world.city().floor_labels(building, floor, &interior.floors[floor]);
    let mut sorters: Vec<Sorter> = (0..=count).map(|_| Sorter::new(job.materials)).collect();
    for batch in batches.iter().filter(|batch| opened.shows(batch)) {
        let Vertices::Standard(vertices) = batch.mesh.vertices() else { continue };
        let object = |triangle: &[u32; 3]| vertices[triangle[0] as usize].object;
        for run in batch.mesh.indices().as_chunks().0.chunk_by(|a, b| object(a) == object(b)) {
            let owner = match labels.thing(Class::of(object(&run[0])).1) {
                Some(IndoorThing::Piece { piece, .. }) => piece.min(count),
                _ => count,
            };
            sorters[owner].add_triangles(&batch.mesh, run, &batch.material, Colour::WHITE);
        }
    }
    let mut meshes = sorters.into_iter().map(Sorter::finish);
    let mut parts = Vec::new();
    for ((number, piece), primitives) in furnishing.pieces.iter().enumerate().zip(&mut meshes) {
        let part = Part {
            properties: json!({"kind": "piece", "class": piece.class().name()}),
            rotation: DQuat::from_rotation_y(angle_of(piece.facing.perp())),
            ..Part::new(interior.piece_id(floor, room, number), (piece.at - opened.origin()).map(snap_length))
        };
        if !primitives.is_empty() {
            parts.push(part.holding(primitives));
        }
    }
    (parts, meshes.flatten().collect())
}

/// Gives the pieces that look alike one mesh, which is the first one's.
pub fn share_meshes(floors: &mut [Part]) {
    let mut known: HashMap<u64, Arc<Vec<Primitive>>> = HashMap::new();
    let pieces = floors.iter_mut().flat_map(|floor| &mut floor.children).flat_map(|room| &mut room.children);
    for mesh in pieces.filter_map(|piece| piece.mesh.as_mut()) {
        let first = known.entry(digest(mesh)).or_insert_with(|| mesh.clone());
        if have_same_corners(first, mesh) {
            *mesh = first.clone();
        }
    }
}

fn corners(mesh: &[Primitive]) -> impl Iterator<Item = &Corner> {
    mesh.iter().flat_map(|primitive| &primitive.corners)
}

/// Of its materials, colours, triangles and rough size.
fn digest(mesh: &[Primitive]) -> u64 {
    /// No round size lies near a multiple of this, where rounding could go either way.
    const GRAIN_M: f32 = 0.0137;
    let mut hasher = DefaultHasher::new();
    mesh.iter().for_each(|primitive| (Arc::as_ptr(&primitive.material), &primitive.indices).hash(&mut hasher));
    corners(mesh).for_each(|corner| corner.colour.hash(&mut hasher));
    let reach = corners(mesh).map(|corner| Vec3::from(corner.position).abs()).fold(Vec3::ZERO, Vec3::max);
    (reach / GRAIN_M).as_ivec3().hash(&mut hasher);
    hasher.finish()
}

fn have_same_corners(a: &[Primitive], b: &[Primitive]) -> bool {
    /// A part's place is rounded to millimetres.
    const SLACK_M: f32 = 0.002;
    corners(a).zip(corners(b)).all(|(a, b)| Vec3::from(a.position).abs_diff_eq(b.position.into(), SLACK_M))
}
