//! Trees, shrubs and hedges. Every city shares the same few models of each species, and each copy's tint colours its leaves.

mod bark;
mod batches;
mod canopy;
mod crown;
mod habit;
pub mod hedge;
mod impostor;
mod model;
#[cfg(feature = "viewer")]
mod outline;
mod palm;
mod picture;
mod skeleton;
mod sprays;

pub use batches::{Woods, batches};
pub use model::held_still;
#[cfg(feature = "viewer")]
pub use outline::plant_shape;

use super::Prop;
use crate::config::Species;
use crate::mesh::{Colour, Material, MaterialKind, Stage, TextureStack, Uniform};
use crate::noise::Seed;
use bark::Bark;
use habit::Habit;
use impostor::Impostors;
use model::Model;
use sprays::Spray;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

/// Texels along a texture's side.
const SIDE: usize = 256;
pub const BARK_LAYERS: Range<u8> = Spray::ALL.len() as u8..(Spray::ALL.len() + Bark::ALL.len()) as u8;
/// Of each species, in each form.
const INDIVIDUALS: u8 = 2;

/// It is built on one thread: a thread that waited for others here could take up a job that needs it.
pub static FLORA: LazyLock<Flora> = LazyLock::new(Flora::new);

/// One model of a tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Specimen {
    pub species: Species,
    /// Whether it is a street's tree, which is tall and has been pruned to clear a bus.
    pub is_lifted: bool,
    individual: u8,
}

impl Specimen {
    pub fn new(species: Species, seed: Seed) -> Self {
        Self { species, is_lifted: false, individual: (seed.unit() * f64::from(INDIVIDUALS)) as u8 }
    }

    /// The colour of its leaves, from the darkest of its kind at 0 to the palest at 1.
    pub fn green(self, paleness: f64) -> Colour {
        let [dark, pale] = Habit::of(self.species).greens.map(Colour);
        dark.mixed(pale, paleness)
    }

    /// For its node in an export. A lime stands for any broadleaved tree.
    pub fn name(self) -> String {
        match self.species {
            Species::Lime => "tree".into(),
            Species::Plane => "planetree".into(),
            species => species.name().replace(' ', ""),
        }
    }

    /// In the order of their numbers.
    fn all() -> impl Iterator<Item = Self> {
        let forms = Species::ALL.iter().flat_map(|&species| [false, true].map(|is_lifted| (species, is_lifted)));
        forms.flat_map(|(species, is_lifted)| {
            (0..INDIVIDUALS).map(move |individual| Self { species, is_lifted, individual })
        })
    }

    fn number(self) -> u8 {
        (2 * self.species as u8 + u8::from(self.is_lifted)) * INDIVIDUALS + self.individual
    }

    fn grow(self) -> Model {
        let (habit, seed) = (Habit::of(self.species), Seed(self.number().into()));
        match self.species {
            Species::Palm => palm::grow(&habit.in_form(self.is_lifted), seed),
            _ => crown::grow(&habit.in_form(self.is_lifted), seed),
        }
    }
}

pub struct Flora {
    /// The sprays, then the barks. A texel has a shade about mid-grey, the normal's lean along u and v, and cover.
    pub textures: Arc<TextureStack>,
    cut_out: Arc<Material>,
    solid: Arc<Material>,
    /// The specimens, then the shrub.
    models: Vec<Model>,
    impostors: Impostors,
}

impl Flora {
    fn new() -> Self {
        let layers = Spray::ALL.iter().map(|it| it.paint()).chain(Bark::ALL.iter().map(|it| it.paint())).collect();
        let textures = Arc::new(TextureStack { side: SIDE as u32, layers, is_crisp: false });
        let [cut_out, solid] = [Stage::Cutout, Stage::Solid].map(|stage| {
            let material =
                Material::new("materials/plant.glsl", include_str!("../../../shaders/materials/plant.glsl"), stage)
                    .with("plant_textures", Uniform::Textures(textures.clone()));
            Arc::new(Material { vertex_shader: Some("plant.vert"), ..material.of_kind(MaterialKind::Plant) })
        });
        let mut models: Vec<Model> = Specimen::all().map(Specimen::grow).collect();
        models.push(crown::grow(&habit::SHRUB, Seed(0)));
        Self { impostors: Impostors::new(&models, &textures), textures, cut_out, solid, models }
    }

    /// Whether a material reads its textures, with the layer in a vertex's first byte of `detail`.
    pub fn owns(&self, material: &Arc<Material>) -> bool {
        Arc::ptr_eq(material, &self.cut_out) || Arc::ptr_eq(material, &self.solid)
    }

    /// None for a prop that is not a plant.
    fn model_number(&self, prop: Prop) -> Option<usize> {
        match prop {
            Prop::Tree(specimen) => Some(specimen.number().into()),
            Prop::Shrub => Some(self.models.len() - 1),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::Vertices;
    use glam::Vec3;

    /// The corners of its fine mesh, and whether each is bark.
    fn corners(specimen: Specimen) -> Vec<(Vec3, bool)> {
        let mesh = &FLORA.models[usize::from(specimen.number())].meshes[0];
        let Vertices::Standard(vertices) = mesh.vertices() else { unreachable!() };
        mesh.indices().iter().map(|&i| vertices[i as usize]).map(|it| (it.position.into(), it.shape[3] > 0)).collect()
    }

    #[test]
    fn a_street_tree_clears_a_bus() {
        /// From the trunk to the side of a bus, and its height.
        const BUS_M: [f32; 2] = [1.0, 3.1];
        // A cypress is left as it grows, since it is hardly wider than the gap.
        for specimen in Specimen::all().filter(|it| it.is_lifted && it.species != Species::Cypress) {
            // The smallest that a street has.
            let scale = if matches!(specimen.species, Species::Olive | Species::Palm) { 0.68 } else { 0.576 };
            for at in corners(specimen).into_iter().map(|(at, _)| at * scale) {
                assert!(at.truncate().length() < BUS_M[0] || at.z > BUS_M[1], "{specimen:?} at {at}");
            }
        }
    }

    #[test]
    fn a_trunk_is_as_thick_as_what_a_walker_bumps_into() {
        for specimen in Specimen::all() {
            let waist = corners(specimen).into_iter().filter(|&(at, is_bark)| is_bark && (at.z - 1.0).abs() < 0.02);
            let radius = waist.map(|(at, _)| at.truncate().length()).fold(f32::INFINITY, f32::min);
            let bulk = Prop::Tree(specimen).bulk().1 as f32;
            assert!((radius - bulk).abs() < 0.09, "{specimen:?} has {radius}");
        }
    }
}
