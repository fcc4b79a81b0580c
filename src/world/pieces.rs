//! The pieces that the world is loaded in, each built into a scene node on any thread.

use super::earthworks::Earthworks;
use super::landscape::{Survey, Tile};
use crate::city::CityPlan;
use crate::construction::{CELL_M, Cell, Constructor, Detail, LAMP_HEAD, Prop};
use crate::geom::{Bounds, Point};
use crate::mesh::{Colour, Finish, Material, MeshBuilder};
use crate::scene::{Drawable, Light, LightShape, Node};
use crate::terrain::{block_material, mesh_chunk};
use glam::{DAffine3, DQuat, DVec3, Vec3};
use std::sync::Arc;

/// The sea's surface lies this far under its level, so that it never coincides with a voxel's top.
pub const SEA_DROP_M: f64 = 0.12;
const SEA: Finish = Finish::plain(Colour(0x1F5560));
const LAMP_LIGHT: Vec3 = Vec3::new(1.0, 0.72, 0.42);
const LAMP_RANGE_M: f64 = 24.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    City([i32; 2], Detail),
    Land(Tile),
}

impl Piece {
    pub fn bounds(self) -> Bounds {
        match self {
            Self::City(cell, _) => Bounds::of_cell(cell.into(), CELL_M),
            Self::Land(tile) => tile.bounds(),
        }
    }

    /// Whether the two show the same things, so that one must go as the other comes.
    pub fn rivals(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
            && self.bounds().grown(-0.5).meets(other.bounds())
    }
}

pub struct Builder {
    pub city: Constructor,
    earthworks: Earthworks,
    /// For coarse voxels, then for the finest.
    blocks: [Arc<Material>; 2],
    water: Arc<Material>,
}

impl Builder {
    pub fn new(plan: Arc<CityPlan>) -> Self {
        let (earthworks, city) = rayon::join(|| Earthworks::new(&plan), || Constructor::new(plan.clone()));
        Self {
            city,
            earthworks,
            blocks: [false, true].map(|has_relief| block_material(has_relief).into()),
            water: Material::water().into(),
        }
    }

    pub fn survey(&self, tile: Tile) -> Survey {
        Survey::new(tile, &self.city.plan, &self.earthworks)
    }

    pub fn build(&self, piece: Piece) -> Node {
        match piece {
            Piece::City(cell, detail) => self.city_node(self.city.build(cell.into(), detail)),
            Piece::Land(tile) => self.land_node(&self.survey(tile)),
        }
    }

    fn land_node(&self, survey: &Survey) -> Node {
        let (tile, mut node) = (survey.tile, Node::new("land", DAffine3::IDENTITY));
        for layer in survey.layers() {
            let mesh = mesh_chunk(&survey.fill(layer), tile.level == 0, |block, corner| survey.tint(block, corner));
            let transform =
                DAffine3::from_scale_rotation_translation(tile.voxel_size(), DQuat::IDENTITY, survey.origin(layer));
            node.children.push(
                Node::new("chunk", transform)
                    .with_drawable(Drawable::new(mesh, self.blocks[usize::from(tile.level == 0)].clone())),
            );
        }
        if let Some(level) = self.city.plan.terrain().sea_level().filter(|_| survey.is_wet) {
            let origin = tile.bounds().min.extend(level - SEA_DROP_M);
            let mut surface = MeshBuilder::new(origin);
            surface.cap(&tile.bounds().corners().into(), origin.z, SEA);
            node.children.push(
                Node::new("sea", DAffine3::from_translation(origin))
                    .with_drawable(Drawable::new(surface.build(), self.water.clone())),
            );
        }
        node
    }

    /// The cell's node draws everything in merged meshes. Under it is a node for each flat, at its frontage
    /// with y pointing away from the street, and under that its building, at the door.
    fn city_node(&self, cell: Cell) -> Node {
        let plan = &self.city.plan;
        let to_cell = DAffine3::from_translation(-cell.origin);
        let mut node = Node::new("cell", to_cell.inverse());
        for batch in cell.batches {
            node = node.with_drawable(Drawable {
                instances: batch.instances.map(Arc::new),
                ..Drawable::new(batch.mesh, batch.material)
            });
        }
        for lamp in cell.furniture.iter().filter(|placement| placement.prop == Prop::Lamp) {
            let at = lamp.at - cell.origin + (lamp.heading * LAMP_HEAD.x).extend(LAMP_HEAD.z);
            let shape = LightShape::Spot { at, range: LAMP_RANGE_M, toward: DVec3::NEG_Z, angle: 180.0 };
            node.lights.push(Light { is_nightly: true, ..Light::new(shape, LAMP_LIGHT) });
        }
        let mut buildings = cell.buildings.into_iter().peekable();
        for i in cell.flats {
            let (flat, axis) = (&plan.flats[i], |direction: Point| direction.extend(0.0));
            let origin = flat.front.extend(plan.ground.grade.height(flat.front));
            let to_world = DAffine3::from_cols(axis(flat.facing.perp()), axis(-flat.facing), DVec3::Z, origin);
            let child = |index: usize| {
                let building = &plan.buildings[index];
                Node {
                    object: index as u32 + 1,
                    ..Node::new(
                        &building.id,
                        DAffine3::from_translation(to_world.inverse().transform_point3(building.door)),
                    )
                }
            };
            let children = buildings.next_if(|&index| plan.buildings[index].flat == i).map(child).into_iter().collect();
            node.children.push(Node { children, ..Node::new(&flat.id, to_cell * to_world) });
        }
        node
    }
}
