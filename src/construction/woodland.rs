//! Woods as instances of the city's trees.

use super::plants::{self, Woods};
use super::{Batch, Constructor, Placement, Prop};
use crate::config::{Pattern, Species};
use crate::mesh::{Class, Colour, Instance, Mesh, MeshBuilder};
use crate::noise::{Seed, perlin};
use crate::terrain::{Tree, TreeKind};
use glam::DVec3;
use std::sync::{Arc, LazyLock};

/// Trees of one species and one hue stand together, in patches about this wide.
const STAND_M: f64 = 110.0;
/// Wild trees are darker than a garden's: they lean to this colour, by this share.
pub(super) const DEEP_GREEN: (Colour, f64) = (Colour(0x365026), 0.35);

static CACTUS: LazyLock<Arc<Mesh>> = LazyLock::new(|| cactus().into());

impl Constructor {
    /// The species that the woods of smooth ground share with the gardens of the district that has most blocks.
    pub fn native_species(&self) -> &[Species] {
        if !self.plan.terrain().is_smooth() {
            return &[];
        }
        let districts = self.plan.blocks.chunk_by(|a, b| a.district == b.district);
        districts.max_by_key(|blocks| blocks.len()).map_or(&[], |blocks| &blocks[0].style.garden_trees)
    }

    pub fn woodland(&self, trees: &[Tree], woods: Woods, origin: DVec3) -> Vec<Batch> {
        let (natives, is_smooth) = (self.native_species(), self.plan.terrain().is_smooth());
        let (cacti, trees): (Vec<&Tree>, Vec<&Tree>) = trees.iter().partition(|it| it.kind == TreeKind::Cactus);
        let plant = |tree: &Tree| if is_smooth { plant(tree, natives) } else { mimic_voxels(tree) };
        let copies = trees.into_iter().map(plant).map(|it| (it.prop, instance(&it, origin)));
        let mut batches = plants::batches(copies, woods);
        if !cacti.is_empty() {
            let green = |tree: &Tree| Placement { tint: Colour(0x4E7340), ..mimic_voxels(tree) };
            let instances = cacti.into_iter().map(|tree| instance(&green(tree), origin)).collect();
            batches
                .push(Batch { instances: Some(instances), ..Batch::new(CACTUS.clone(), self.stock.patterned.clone()) });
        }
        batches
    }
}

fn instance(tree: &Placement, origin: DVec3) -> Instance {
    Instance { label: Class::Tree.object(0), ..Instance::new(tree.at - origin, tree.heading, tree.scale, tree.tint) }
}

/// From about 0 to 1. Neighbours have much the same.
fn in_stands(tree: &Tree, draw: u64) -> f64 {
    0.5 + 0.7 * perlin(Seed(draw), tree.foot.truncate() / STAND_M) + 0.4 * (tree.seed.numbered(draw).unit() - 0.5)
}

fn plant(tree: &Tree, natives: &[Species]) -> Placement {
    let species = species_of(tree, natives);
    // The height of the voxel tree that this is drawn for at a scale of 1.
    let usual_height = match species {
        _ if tree.kind == TreeKind::Bush => 1.3,
        Species::Olive | Species::Cherry => 5.6,
        Species::Oak => 7.2,
        Species::Lime | Species::Conifer => 7.8,
        Species::Plane => 8.2,
        Species::StonePine | Species::Pine | Species::Birch | Species::Palm => 9.2,
        Species::Cypress | Species::Poplar => 11.5,
    };
    let grown = Placement::tree(species, tree.foot, tree.seed, 1.0);
    let tint = grown.tint.mixed(DEEP_GREEN.0, DEEP_GREEN.1).shaded(0.82 + 0.26 * in_stands(tree, 8));
    Placement {
        prop: if tree.kind == TreeKind::Bush { Prop::Shrub } else { grown.prop },
        scale: tree.height / usual_height,
        tint: if tree.kind == TreeKind::SnowySpruce { tint.mixed(Colour(0xB4C4BE), 0.5) } else { tint },
        ..grown
    }
}

/// Palms, cypresses and cherries make no woods.
fn species_of(tree: &Tree, natives: &[Species]) -> Species {
    let native_or = |native: Species, usual: Species| if natives.contains(&native) { native } else { usual };
    match tree.kind {
        TreeKind::Poplar => native_or(Species::Cypress, Species::Birch),
        TreeKind::Spruce => {
            native_or(Species::StonePine, if in_stands(tree, 9) > 0.68 { Species::Pine } else { Species::Conifer })
        }
        TreeKind::SnowySpruce => Species::Conifer,
        TreeKind::Oak | TreeKind::Bush | TreeKind::Cactus => {
            let sociable =
                natives.iter().filter(|it| !matches!(it, Species::Palm | Species::Cypress | Species::Cherry));
            let choices = || [Species::Plane, Species::Oak, Species::Lime].into_iter().chain(sociable.clone().copied());
            let place = in_stands(tree, 7).clamp(0.0, 0.999) * choices().count() as f64;
            choices().nth(place as usize).unwrap_or(Species::Lime)
        }
    }
}

/// With the size and the colour that it has as voxels, from close by.
fn mimic_voxels(tree: &Tree) -> Placement {
    /// A tree this high has a scale of 1.
    const USUAL_HEIGHT_M: f64 = 9.6;
    let species = match tree.kind {
        TreeKind::Spruce | TreeKind::SnowySpruce => Species::Conifer,
        TreeKind::Poplar => Species::Birch,
        _ => Species::Lime,
    };
    let tint = tree.voxel_colour().shaded(0.9 + 0.2 * tree.seed.numbered(8).unit());
    Placement { scale: tree.height / USUAL_HEIGHT_M, tint, ..Placement::tree(species, tree.foot, tree.seed, 1.0) }
}

/// A column with two arms.
fn cactus() -> Mesh {
    let (mut mesh, skin) = (MeshBuilder::default(), Pattern::Sheet.in_colour(Colour::WHITE));
    let limbs: [&[(f64, f64, f64)]; 3] = [
        &[(0.0, -0.6, 0.5), (0.0, 8.3, 0.52), (0.0, 9.0, 0.0)],
        &[(0.0, 3.0, 0.36), (1.5, 3.5, 0.38), (1.7, 6.2, 0.38), (1.7, 6.7, 0.0)],
        &[(0.0, 4.4, 0.34), (-1.3, 4.9, 0.35), (-1.5, 7.0, 0.35), (-1.5, 7.5, 0.0)],
    ];
    for pair in limbs.iter().flat_map(|limb| limb.windows(2)) {
        let [from, to] = [pair[0], pair[1]].map(|(x, z, radius)| (DVec3::new(x, 0.0, z), radius));
        mesh.rod(from, to, 6, skin);
    }
    mesh.build()
}
