//! From plan to meshes, one square cell of the city at a time.

mod areas;
mod building;
mod drape;
mod edges;
mod facade;
mod furniture;
mod ground;
mod markings;
mod pattern;
mod props;
mod roof;

pub use areas::Areas;
pub use edges::RAILING_HEIGHT_M;
pub use furniture::{Placement, Prop};
pub use props::LAMP_HEAD;

use crate::city::{CityPlan, Street};
use crate::geom::{Bounds, Point, SpatialIndex};
use crate::mesh::{Instance, Material, Mesh, MeshBuilder, Stage, Uniform};
use drape::Drape;
use glam::{DVec3, IVec2};
use std::collections::BTreeSet;
use std::sync::Arc;

pub const CELL_M: f64 = 128.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Kerbs, paint, doors, trim and furniture.
    Near,
    /// Ground, walls, roofs and rough trees.
    Far,
}

/// One draw call's worth of a cell.
pub struct Batch {
    pub mesh: Arc<Mesh>,
    pub material: Arc<Material>,
    pub instances: Option<Vec<Instance>>,
}

pub struct Cell {
    /// Meshes are relative to this.
    pub origin: DVec3,
    pub batches: Vec<Batch>,
    /// A building's vertices have its index in the plan, plus one, as their object.
    pub buildings: Vec<usize>,
    pub flats: Vec<usize>,
    pub furniture: Vec<Placement>,
}

/// A plan with what it takes to build any cell of it.
pub struct Constructor {
    pub plan: Arc<CityPlan>,
    index: PlanIndex,
    patterned: Arc<Material>,
    paint: Arc<Material>,
    foliage: Arc<Material>,
    facade: Arc<Material>,
    props: props::Props,
}

/// The plan's features by place.
struct PlanIndex {
    plots: SpatialIndex,
    blocks: SpatialIndex,
    flats: SpatialIndex,
    buildings: SpatialIndex,
    streets: SpatialIndex,
}

impl Constructor {
    pub fn new(plan: Arc<CityPlan>) -> Self {
        let patterns = Uniform::Textures(Arc::new(pattern::paint_all()));
        let material = |name: &str, glsl: &str, stage: Stage| {
            Arc::new(Material::new(name, glsl, stage).with("patterns", patterns.clone()))
        };
        let patterned = |stage: Stage| {
            material("materials/patterned.glsl", include_str!("../../shaders/materials/patterned.glsl"), stage)
        };
        let lines: Vec<Vec<Point>> = plan.streets.iter().map(Street::flat_points).collect();
        let index = PlanIndex {
            plots: SpatialIndex::of_bounds(CELL_M, plan.ground.plots.iter().map(|plot| plot.bounds())),
            blocks: SpatialIndex::of_bounds(CELL_M, plan.blocks.iter().map(|block| block.outline.bounds())),
            flats: SpatialIndex::of_bounds(CELL_M / 4.0, plan.flats.iter().map(|flat| flat.outline.bounds())),
            buildings: SpatialIndex::of_bounds(
                CELL_M / 4.0,
                plan.buildings.iter().map(|building| building.footprint.bounds()),
            ),
            streets: SpatialIndex::of_lines(CELL_M / 2.0, lines.iter().map(Vec::as_slice)),
        };
        Self {
            plan,
            index,
            patterned: patterned(Stage::Solid),
            paint: patterned(Stage::Decal),
            foliage: patterned(Stage::Cutout),
            facade: material(
                "materials/facade.glsl",
                include_str!("../../shaders/materials/facade.glsl"),
                Stage::Solid,
            ),
            props: props::Props::new(),
        }
    }

    /// The cells that may hold some of the city.
    pub fn cells(&self) -> BTreeSet<[i32; 2]> {
        let outlines = self.plan.ground.footprint.iter().flat_map(|area| area.edges());
        let rim = outlines
            .flat_map(|(a, b)| crate::geom::line::densify(&[a, b], 8.0))
            .map(|point| Bounds::around(point, 8.0));
        let streets =
            self.plan.streets.iter().flat_map(|street| crate::geom::line::densify(&street.flat_points(), 32.0));
        let areas = rim
            .chain(streets.map(|point| Bounds::around(point, 48.0)))
            .chain(self.plan.blocks.iter().map(|block| block.outline.bounds()));
        areas.flat_map(|area| area.cells(CELL_M)).map(|cell| cell.to_array()).collect()
    }

    /// The buildings whose footprints may touch `area`.
    pub fn buildings_near(&self, area: Bounds) -> impl Iterator<Item = &crate::city::Building> {
        self.index.buildings.near(area).into_iter().map(|i| &self.plan.buildings[i])
    }

    pub fn build(&self, cell: IVec2, detail: Detail) -> Cell {
        let (plan, bounds) = (&*self.plan, Bounds::of_cell(cell, CELL_M));
        let origin = bounds.min.extend(plan.ground.grade.height(bounds.centre()).floor());
        let [mut solid, mut paint, mut facades] = [(); 3].map(|()| MeshBuilder::new(origin));
        let (areas, drape) = (self.areas(cell), Drape::new(&plan.ground.grade, bounds, detail));

        // A flat, and so its building, belongs to the cell that holds the middle of its frontage.
        let is_here = |flat: usize| (plan.flats[flat].front / CELL_M).floor().as_ivec2() == cell;
        let flats: Vec<usize> =
            self.index.flats.near(bounds.grown(1.0)).into_iter().filter(|&flat| is_here(flat)).collect();
        let buildings: Vec<usize> = flats
            .iter()
            .filter_map(|flat| plan.buildings.binary_search_by_key(flat, |building| building.flat).ok())
            .collect();
        for &i in &buildings {
            (solid.object, facades.object) = (i as u32 + 1, i as u32 + 1);
            building::build(self, &plan.buildings[i], detail, &mut facades, &mut solid);
        }
        solid.object = 0;
        ground::lay(self, &areas, &drape, &mut solid, &mut paint);
        edges::build(self, &areas, &drape, &mut solid);
        if detail == Detail::Near {
            self.streets_near(bounds).for_each(|street| markings::paint(plan, street, &drape, &mut paint));
        }

        let merged = [(facades, &self.facade), (solid, &self.patterned), (paint, &self.paint)];
        let mut batches: Vec<Batch> = merged
            .map(|(mesh, material)| Batch { mesh: mesh.build().into(), material: material.clone(), instances: None })
            .into();
        batches.extend(self.model_batches(&buildings, origin));
        let furniture = self.furnish(&areas);
        for (prop, part) in self.props.parts(detail) {
            let placed = furniture.iter().filter(|placement| placement.prop == *prop);
            let tint = |placement: &Placement| if part.is_tinted { placement.tint } else { crate::mesh::Colour::WHITE };
            let instances = placed
                .map(|placement| {
                    Instance::new(placement.at - origin, placement.heading, placement.scale, tint(placement))
                })
                .collect();
            let material = if part.is_cut_out { &self.foliage } else { &self.patterned }.clone();
            batches.push(Batch { mesh: part.mesh.clone(), material, instances: Some(instances) });
        }
        Cell { origin, batches, buildings, flats, furniture }
    }

    /// One batch for each part of each model, however many buildings use it.
    fn model_batches(&self, buildings: &[usize], origin: DVec3) -> Vec<Batch> {
        let mut batches: Vec<Batch> = Vec::new();
        for building in buildings.iter().map(|&i| &self.plan.buildings[i]) {
            let Some((_, standing)) = &building.model else { continue };
            let instance = Instance::new(
                standing.centre.extend(building.base) - origin,
                standing.facing.perp(),
                standing.scale,
                crate::mesh::Colour::WHITE,
            );
            for (mesh, material) in &standing.model.parts {
                match batches.iter_mut().find(|batch| Arc::ptr_eq(&batch.mesh, mesh)) {
                    Some(batch) => batch.instances.get_or_insert_default().push(instance),
                    None => batches.push(Batch {
                        mesh: mesh.clone(),
                        material: material.clone(),
                        instances: Some(vec![instance]),
                    }),
                }
            }
        }
        batches
    }

    /// The streets whose paving or sidewalks may touch `area`.
    fn streets_near(&self, area: Bounds) -> impl Iterator<Item = &Street> {
        self.index.streets.near(area.grown(40.0)).into_iter().map(|i| &self.plan.streets[i])
    }
}
