//! The pieces that the world is loaded in, each built into a scene node on any thread.

use super::Edits;
use super::earthworks::Earthworks;
use super::interiors::RecentPlans;
use super::landscape::{Survey, Tile};
use super::surface::mesh_water;
use crate::city::{Building, Changes, CityPlan};
use crate::config::Config;
use crate::construction::{Batch, CELL_M, Cell, Constructor, Detail, Form, Placement, Prop, Signal};
use crate::countryside::Countryside;
use crate::error::Result;
use crate::geom::{Bounds, Point};
use crate::mesh::Material;
use crate::scene::{Drawable, Light, LightShape, Node, Occluder};
use crate::terrain::{Atlas, Block, Palette, Terrain};
use glam::{DAffine3, DVec3, IVec3, Vec3};
use std::sync::{Arc, PoisonError, RwLock};

/// As a share of the detail distance. Beyond that distance streets have no kerbs, and land shows in their place.
const BURIED_LAND_SHOWS_FROM: f64 = 0.8;
const LAVA_LIGHT: Vec3 = Vec3::new(0.5, 0.15, 0.03);
const LAVA_RANGE_M: f64 = 15.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    City([i32; 2], Detail),
    Land(Tile),
    Country(Tile, Detail),
}

impl Piece {
    pub fn bounds(self) -> Bounds {
        match self {
            Self::City(cell, _) => Bounds::of_cell(cell.into(), CELL_M),
            Self::Land(tile) | Self::Country(tile, _) => tile.bounds(),
        }
    }

    /// Whether the two show the same things, so that one must go as the other comes.
    pub fn rivals(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
            && self.bounds().grown(-0.5).meets(other.bounds())
    }
}

pub struct Built {
    pub node: Node,
    /// Their lit lenses are not in the node, since they change.
    pub signals: Vec<Signal>,
}

pub struct Builder {
    pub city: Constructor,
    pub land: Arc<LandStock>,
    pub(super) earthworks: Arc<Earthworks>,
    pub(super) plans: RecentPlans,
    /// Shared with its revisions.
    edits: Arc<RwLock<Edits>>,
}

/// The landscape's textures and materials.
pub struct LandStock {
    pub atlas: Atlas,
    /// For coarse voxels, then for the finest.
    blocks: [Arc<Material>; 2],
    pub palette: Palette,
    ground: Arc<Material>,
    water: Arc<Material>,
}

impl LandStock {
    fn new(atlas: Atlas, terrain: &Terrain) -> Arc<Self> {
        let blocks = [false, true].map(|has_relief| atlas.material(has_relief).into());
        let palette = Palette::new(atlas.colours(), terrain.sea_level());
        Arc::new(Self { atlas, blocks, ground: palette.material().into(), palette, water: Material::water().into() })
    }
}

fn load_atlas(config: &Config) -> Result<Atlas> {
    let atlas = Atlas::load(config.terrain.textures.as_ref().map(|path| config.resolve(path)).as_deref());
    atlas.map_err(|error| config.blame("terrain.textures".into(), &error))
}

impl Builder {
    pub fn new(config: &Config) -> Result<Self> {
        let (atlas, plan) = (load_atlas(config)?, Arc::new(CityPlan::new(config)?));
        let land = LandStock::new(atlas, plan.terrain());
        let outside = || Earthworks::new(&plan).with_countryside(Countryside::around(&plan, config, None));
        let (earthworks, mut city) = rayon::join(outside, || Constructor::new(plan.clone()));
        city.country = earthworks.country.clone();
        Ok(Self { city, land, earthworks: earthworks.into(), plans: RecentPlans::default(), edits: Arc::default() })
    }

    pub fn revised(&self, plan: Arc<CityPlan>, config: &Config, changes: &Changes) -> Result<Self> {
        let land = if changes.has_new_terrain {
            LandStock::new(load_atlas(config)?, plan.terrain())
        } else {
            self.land.clone()
        };
        let is_reshaped = changes.has_new_outline || changes.has_new_terrain;
        let outside = || {
            let earthworks = if is_reshaped { Earthworks::new(&plan) } else { (*self.earthworks).clone() };
            earthworks.with_countryside(Countryside::around(&plan, config, self.city.country.as_ref()))
        };
        let (earthworks, mut city) = rayon::join(outside, || self.city.revised(plan.clone()));
        city.country = earthworks.country.clone();
        Ok(Self { city, land, earthworks: earthworks.into(), plans: RecentPlans::default(), edits: self.edits.clone() })
    }

    pub fn edit(&self, changes: impl IntoIterator<Item = (IVec3, Block)>) {
        self.edits.write().unwrap_or_else(PoisonError::into_inner).extend(changes);
    }

    pub fn has_edits(&self, area: Bounds) -> bool {
        !self.edits_within(area).is_empty()
    }

    pub fn edits_within(&self, area: Bounds) -> Vec<(IVec3, Block)> {
        self.edits.read().unwrap_or_else(PoisonError::into_inner).within(area)
    }

    pub fn survey(&self, tile: Tile) -> Survey<'_> {
        let edits = self.edits.read().unwrap_or_else(PoisonError::into_inner);
        Survey::new(tile, &self.city, &self.earthworks, &edits)
    }

    pub fn build(&self, piece: Piece) -> Built {
        let mut signals = Vec::new();
        let node = match piece {
            Piece::City(cell, detail) => {
                let mut cell = self.city.build(cell.into(), detail);
                signals = std::mem::take(&mut cell.signals);
                self.city_node(cell)
            }
            Piece::Land(tile) => self.land_node(self.survey(tile)),
            Piece::Country(tile, detail) => {
                let cell = self.with_patch(tile, detail, |patch| self.city.build_country(patch));
                Node { name: "countryside".into(), ..cell.map(|cell| self.city_node(cell)).unwrap_or_default() }
            }
        };
        Built { node, signals }
    }

    /// A smooth tile is one node, whichever of its chunks is asked for.
    pub fn chunk_node(&self, survey: &Survey, layer: i32) -> Node {
        if survey.is_smooth() {
            return self.smooth_node(survey);
        }
        let ((mesh, transform), is_fine) = (survey.mesh(layer), survey.tile.level == 0);
        let mut drawable = Drawable::new(mesh, self.land.blocks[usize::from(is_fine)].clone());
        if survey.is_buried() {
            (drawable.casts_shadow, drawable.span.start) = (false, BURIED_LAND_SHOWS_FROM);
        }
        Node::new(format!("chunk {layer}"), transform).with_drawable(drawable)
    }

    fn smooth_node(&self, survey: &Survey) -> Node {
        let meshes = survey.smooth_meshes(&survey.smooth_voxels(), &self.land.palette, true);
        let ((mesh, to_world), origin) = (meshes.ground, survey.origin(0));
        let mut drawable = Drawable::new(mesh, self.land.ground.clone());
        if survey.is_buried() {
            (drawable.casts_shadow, drawable.span.start) = (false, BURIED_LAND_SHOWS_FROM);
        }
        let mut children = vec![Node::new("ground", to_world).with_drawable(drawable)];
        for (mesh, to_world) in meshes.cubes {
            let material = self.land.blocks[usize::from(survey.tile.level == 0)].clone();
            children.push(Node::new("cubes", to_world).with_drawable(Drawable::new(mesh, material)));
        }
        let mut trees = Node::new("trees", DAffine3::from_translation(origin));
        for batch in self.city.woodland(&survey.standing_trees(), survey.woods(), origin) {
            trees = trees.with_drawable(drawable_of(batch));
        }
        children.push(trees);
        Node { children, ..Node::new("smooth", DAffine3::IDENTITY) }
    }

    fn land_node(&self, mut survey: Survey) -> Node {
        let origin = survey.origin(0);
        let water = Node::new("water", DAffine3::from_translation(origin))
            .with_drawable(Drawable::new(mesh_water(&survey, origin), self.land.water.clone()));
        survey.level_what_is_covered();
        let layers = if survey.is_smooth() { [0].into() } else { survey.layers() };
        let children = layers.into_iter().map(|layer| self.chunk_node(&survey, layer)).chain([water]).collect();
        let lights = survey
            .lava_glows()
            .map(|at| Light { glow: 0.0, ..Light::new(LightShape::Point { at, range: LAVA_RANGE_M }, LAVA_LIGHT) })
            .collect();
        Node { children, lights, ..Node::new("land", DAffine3::IDENTITY) }
    }

    /// Whether a tunnel may have been cut out of its walls, above its ground floor.
    fn is_bored_through(&self, building: &Building) -> bool {
        let mut near = self.city.structures.near(building.footprint.bounds());
        near.any(|slab| slab.form == Form::Tunnel && slab.heights()[1] + slab.headroom + 0.1 > building.base)
    }

    /// A building's walls, relative to an origin.
    pub(super) fn occluders(&self, building: usize, origin: DVec3) -> Vec<Occluder> {
        let (id, building) = (self.city.building_id(building), &self.city.plan.buildings[building]);
        if self.is_bored_through(building) {
            return Vec::new();
        }
        occluders_of(building, origin).map(|occluder| occluder.of_object(id)).collect()
    }

    /// The cell's node draws everything in merged meshes. Under it is a node for each flat, at its frontage
    /// with y pointing away from the street, and under that its building, at the door.
    fn city_node(&self, cell: Cell) -> Node {
        let plan = &self.city.plan;
        let to_cell = DAffine3::from_translation(-cell.origin);
        let mut node = Node::new("cell", to_cell.inverse());
        for batch in cell.batches.into_iter().filter(|batch| !batch.prop.is_some_and(Prop::is_lit_lens)) {
            node = node.with_drawable(drawable_of(batch));
        }
        let steady = cell.furniture.iter().filter(|placement| !placement.prop.is_lit_lens());
        let lights = steady.filter_map(Placement::light).chain(cell.lights).chain(cell.tunnel_lamps);
        node.lights.extend(lights.map(|light| light.transformed(&to_cell)));
        node.occluders.extend(cell.buildings.iter().flat_map(|&building| self.occluders(building, cell.origin)));
        let mut buildings = cell.buildings.into_iter().peekable();
        for i in cell.flats {
            let (flat, axis) = (&plan.flats[i], |direction: Point| direction.extend(0.0));
            let origin = flat.front.extend(plan.ground.grade.height(flat.front));
            let to_world = DAffine3::from_cols(axis(flat.facing.perp()), axis(-flat.facing), DVec3::Z, origin);
            let child = |index: usize| {
                let building = &plan.buildings[index];
                Node {
                    object: self.city.building_id(index),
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

pub fn drawable_of(batch: Batch) -> Drawable {
    Drawable { instances: batch.instances.map(Arc::new), span: batch.span, ..Drawable::new(batch.mesh, batch.material) }
}

/// The walls of each tier, relative to an origin. One of the user's models has no tiers that it must fill.
fn occluders_of(building: &Building, origin: DVec3) -> impl Iterator<Item = Occluder> {
    building.solids().filter(|_| building.model.is_none()).map(move |solid| {
        let (outline, heights) = (solid.outline, [solid.floor, solid.heights[1]]);
        let outline = outline.outer.iter().map(|&corner| corner - origin.truncate()).collect();
        Occluder::new(outline, heights.map(|height| height - origin.z))
    })
}
