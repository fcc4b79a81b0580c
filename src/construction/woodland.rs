//! Woods as instances of the city's trees, and the impostors that stand for any tree out to the horizon.

mod impostor;

use super::{Batch, Cell, Constructor, Detail, Placement, Prop};
use crate::config::{Pattern, Species};
use crate::mesh::{Class, Colour, Instance, Mesh, MeshBuilder};
use crate::noise::{Seed, perlin};
use crate::terrain::{Tree, TreeKind};
use glam::DVec3;
use impostor::Impostors;
use std::sync::{Arc, LazyLock, OnceLock};

/// A tree has its own mesh out to this share of the detail distance.
const IMPOSTORS_FROM: f64 = 0.7;
/// Trees of one species and one hue stand together, in patches about this wide.
const STAND_M: f64 = 110.0;
/// Wild trees are darker than a garden's: they lean to this colour, by this share.
pub(super) const DEEP_GREEN: (Colour, f64) = (Colour(0x35592B), 0.35);
const PLANTS: [Prop; 9] = {
    use Prop::*;
    [Tree, PlaneTree, Birch, Conifer, Cypress, Palm, StonePine, Olive, Shrub]
};

/// Every city has the same props.
static IMPOSTORS: OnceLock<Impostors> = OnceLock::new();
static CACTUS: LazyLock<Arc<Mesh>> = LazyLock::new(|| cactus().into());

/// How a tile's trees are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Woods {
    /// As meshes and, from farther off, as impostors.
    Near,
    /// As impostors alone, with the place of their width among [`THICKET_WIDTHS`](crate::terrain::THICKET_WIDTHS).
    Far(usize),
    /// As meshes alone.
    Exported(Detail),
}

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
        let planted: Vec<Placement> = trees.into_iter().map(plant).collect();
        let mut batches = Vec::new();
        for prop in PLANTS {
            let instances: Vec<Instance> =
                planted.iter().filter(|it| it.prop == prop).map(|it| instance(it, origin)).collect();
            if !instances.is_empty() {
                let levels = self.levels_of_detail(prop, woods).into_iter();
                batches.extend(levels.map(|level| Batch { instances: Some(instances.clone()), ..level }));
            }
        }
        if !cacti.is_empty() {
            let green = |tree: &Tree| Placement { tint: Colour(0x4E7340), ..mimic_voxels(tree) };
            let instances = cacti.into_iter().map(|tree| instance(&green(tree), origin)).collect();
            batches
                .push(Batch { instances: Some(instances), ..Batch::new(CACTUS.clone(), self.stock.patterned.clone()) });
        }
        batches
    }

    /// Swaps the rough meshes of a cell's distant trees for impostors, which only the renderer can draw.
    pub fn with_impostors(&self, mut cell: Cell) -> Cell {
        for batch in &mut cell.batches {
            // A conifer has one mesh for every distance.
            let is_rough = batch.span.end.is_infinite() && batch.prop != Some(Prop::Conifer);
            if is_rough && let Some(card) = batch.prop.and_then(|prop| self.impostor(prop, 0, batch.span.start)) {
                (batch.mesh, batch.material) = (card.mesh, card.material);
            }
        }
        cell
    }

    /// None unless the prop is a plant. It shows from `start`, a share of the detail distance, and has no instances yet.
    fn impostor(&self, prop: Prop, thicket: usize, start: f64) -> Option<Batch> {
        let impostors = IMPOSTORS.get_or_init(|| Impostors::new(&self.stock, &PLANTS));
        let batch = Batch::new(impostors.card(prop, thicket)?.clone(), impostors.material.clone());
        Some(Batch { span: start..f64::INFINITY, ..batch })
    }

    /// They have no instances yet.
    pub(super) fn levels_of_detail(&self, prop: Prop, woods: Woods) -> Vec<Batch> {
        let meshes = |detail: Detail, end: f64| {
            let parts = self.stock.props.parts(detail).iter().filter(move |it| it.prop == prop && it.span.start == 0.0);
            parts.map(move |part| {
                let material = if part.is_cut_out { &self.stock.foliage } else { &self.stock.patterned };
                Batch { span: 0.0..end, ..Batch::new(part.mesh.clone(), material.clone()) }
            })
        };

        match woods {
            Woods::Near => meshes(Detail::Near, IMPOSTORS_FROM).chain(self.impostor(prop, 0, IMPOSTORS_FROM)).collect(),
            Woods::Far(thicket) => self.impostor(prop, thicket, 0.0).into_iter().collect(),
            Woods::Exported(detail) => meshes(detail, f64::INFINITY).collect(),
        }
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
        Species::Olive => 5.6,
        Species::Lime | Species::Oak | Species::Cherry => 6.9,
        Species::Conifer | Species::Pine | Species::Poplar => 7.6,
        Species::Plane => 8.0,
        Species::StonePine | Species::Birch | Species::Palm => 9.2,
        Species::Cypress => 11.5,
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

/// Palms and cypresses make no woods.
fn species_of(tree: &Tree, natives: &[Species]) -> Species {
    let native_or = |native: Species, usual: Species| if natives.contains(&native) { native } else { usual };
    match tree.kind {
        TreeKind::Poplar => native_or(Species::Cypress, Species::Birch),
        TreeKind::Spruce => native_or(Species::StonePine, Species::Conifer),
        TreeKind::SnowySpruce => Species::Conifer,
        TreeKind::Oak | TreeKind::Bush | TreeKind::Cactus => {
            let sociable = natives.iter().filter(|it| !matches!(it, Species::Palm | Species::Cypress));
            let choices =
                || [Species::Plane, Species::Lime, Species::Lime].into_iter().chain(sociable.clone().copied());
            let place = in_stands(tree, 7).clamp(0.0, 0.999) * choices().count() as f64;
            choices().nth(place as usize).unwrap_or(Species::Lime)
        }
    }
}

/// With the size and the colour that it has as voxels, from close by.
fn mimic_voxels(tree: &Tree) -> Placement {
    /// A tree this high has a scale of 1.
    const USUAL_HEIGHT_M: f64 = 8.6;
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
