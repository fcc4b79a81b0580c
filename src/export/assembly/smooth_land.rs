//! Smooth ground, with its paint blended into the vertices' colours, and the trees on it.

use super::convert::Sorter;
use super::{Job, Layer, Part, streets};
use crate::config::Pattern;
use crate::construction::{Batch, Woods};
use crate::mesh::{Colour, Instance, Mesh, Vertex, Vertices};
use crate::world::LandPiece;
use glam::{DQuat, DVec3, Vec2, Vec3};

/// The texture is projected along this slant, so that it does not streak down cliffs.
const SLANT: Vec2 = Vec2::new(0.7, -0.5);

pub(super) fn ground(job: &Job, piece: &LandPiece, origin: DVec3, sorter: &mut Sorter) {
    let Some((mesh, to_world)) = &piece.smooth else { return };
    let Vertices::Standard(vertices) = mesh.vertices() else { return };
    let place = |vertex: &Vertex| to_world.transform_point3(Vec3::from(vertex.position).into());
    let grain = Pattern::Lawn.in_colour(Colour::WHITE);
    let patterned = |vertex: &Vertex| {
        let position = (place(vertex) - origin).as_vec3();
        let [red, green, blue] = job.world.palette().blended(vertex, place(vertex).z);
        let uv = position.truncate() + position.z * SLANT;
        Vertex {
            position: position.into(),
            uv: uv.into(),
            colour: [red, green, blue, 255],
            detail: grain.detail,
            ..*vertex
        }
    };
    let is_hidden = |&index: &u32| piece.is_under_city(place(&vertices[index as usize]).truncate());
    let shown = mesh.indices().chunks_exact(3).filter(|triangle| !triangle.iter().all(is_hidden));
    let mesh = Mesh::new(vertices.iter().map(patterned).collect(), shown.flatten().copied().collect());
    sorter.add_mesh(&mesh, &job.world.city().stock.patterned, Colour::WHITE, |_| true);
}

/// They have no names yet.
pub(super) fn trees(job: &Job, piece: &LandPiece, origin: DVec3) -> Vec<Part> {
    let mut parts = Vec::new();
    if !job.wants(Layer::Terrain) {
        return parts;
    }
    for batch in job.world.city().woodland(&piece.trees, Woods::Exported, origin) {
        for instance in batch.instances.iter().flatten() {
            let at = origin + Vec3::from(instance.offset).as_dvec3();
            if job.owns(at.truncate()) {
                parts.push(tree(job, &batch, instance, at));
            }
        }
    }
    parts
}

fn tree(job: &Job, batch: &Batch, instance: &Instance, at: DVec3) -> Part {
    let ([red, green, blue, _], turn) = (instance.tint, Vec2::from(instance.turn).as_dvec2());
    let tint = streets::rounded(Colour(u32::from_be_bytes([0, red, green, blue])));
    Part {
        mesh: streets::shared_mesh(job, &[(batch.mesh.clone(), &batch.material)], tint),
        rotation: DQuat::from_rotation_y(crate::geom::angle_of(turn)),
        scale: turn.length(),
        ..Part::new("", at)
    }
}
