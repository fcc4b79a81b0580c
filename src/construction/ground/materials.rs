//! The materials of near paving, which show its wear. From afar it is as any other pattern.

use crate::config::Pattern;
use crate::construction::pattern::{paving, wear};
use crate::construction::{Batch, Meshes};
use crate::mesh::{Class, Material, MaterialKind, MeshBuilder, Stage, TextureStack, Uniform, Vertex};
use std::sync::Arc;

const IN_COURSES: [Pattern; 3] = [Pattern::Slabs, Pattern::Setts, Pattern::Concrete];
const OTHERS: [Pattern; 3] = [Pattern::Asphalt, Pattern::Flags, Pattern::Pavers];

fn is_among(patterns: &[Pattern], layer: u8) -> bool {
    patterns.iter().any(|&pattern| pattern as u8 == layer)
}

pub fn is_paving(layer: u8) -> bool {
    is_among(&IN_COURSES, layer) || is_among(&OTHERS, layer)
}

pub struct PavingMaterials {
    asphalt: Arc<Material>,
    stones: Arc<Material>,
    courses: Arc<Material>,
    /// For patches too.
    road_paint: Arc<Material>,
}

impl PavingMaterials {
    pub fn new(patterns: &Arc<TextureStack>) -> Self {
        let wear = Arc::new(wear::paint());
        let material = |name: &str, glsl: &str, stage: Stage| {
            let material = Material { defines: defines(), ..Material::new(name, glsl, stage) };
            let material = material.of_kind(MaterialKind::Paving).with("wear_map", Uniform::Textures(wear.clone()));
            Arc::new(material.with("patterns", Uniform::Textures(patterns.clone())))
        };
        let [asphalt, road_paint] = [Stage::Solid, Stage::Decal].map(|stage| {
            material("materials/asphalt.glsl", include_str!("../../../shaders/materials/asphalt.glsl"), stage)
        });
        let glsl = include_str!("../../../shaders/materials/stones.glsl");
        let stones = material("materials/stones.glsl", glsl, Stage::Solid);
        Self { asphalt, road_paint, courses: Material::clone(&stones).defining("COURSES").into(), stones }
    }

    /// Takes the paving out of a cell's meshes.
    pub(in crate::construction) fn take_from(&self, meshes: &mut Meshes) -> [Batch; 4] {
        let is_of = |vertex: &Vertex, classes: &[Class]| classes.iter().any(|class| class.object(0) == vertex.object);
        let is_asphalt = |vertex: &Vertex| vertex.detail[0] == Pattern::Asphalt as u8;
        let ground = [Class::Road, Class::Sidewalk, Class::Ground];
        let mut stones = meshes.solid.split_off(|it| is_paving(it.detail[0]) && is_of(it, &ground));
        let asphalt = stones.split_off(is_asphalt);
        let courses = stones.split_off(|it| is_among(&IN_COURSES, it.detail[0]));
        let paint = meshes.paint.split_off(|it| is_asphalt(it) && is_of(it, &[Class::Road, Class::Marking]));
        let batch = |(mesh, material): (MeshBuilder, &Arc<Material>)| Batch::new(mesh.build().into(), material.clone());
        [(asphalt, &self.asphalt), (courses, &self.courses), (stones, &self.stones), (paint, &self.road_paint)]
            .map(batch)
    }
}

/// For `materials/stones.glsl`: some patterns' layers, and their bonds.
pub fn defines() -> Vec<String> {
    let layers = [Pattern::Asphalt, Pattern::Slabs, Pattern::Setts, Pattern::Concrete];
    let layers = layers.map(|pattern| format!("{}_LAYER {}.0", pattern.name().to_uppercase(), pattern as u8));
    let bonds = [("SLABS", paving::SLABS), ("SETTS", paving::SETTS), ("CONCRETE", paving::BAYS)].map(|(name, bond)| {
        format!("{name}_BOND vec4({}, {}, {}, {})", bond.counts.x, bond.counts.y, bond.stagger, bond.unevenness)
    });
    layers.into_iter().chain(bonds).collect()
}
