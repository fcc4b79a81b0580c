//! From plan to meshes, one square cell of the city at a time.

mod areas;
mod backdrop;
mod bands;
mod batch;
mod building;
mod clutter;
mod country;
mod crown;
mod door_lamp;
mod door_leaf;
mod drape;
mod dressing;
mod edges;
mod facade;
pub(crate) mod facade_shader;
mod fence;
mod figures;
mod flights;
mod floor_labels;
mod floor_plans;
mod framing;
mod fronts;
mod furniture;
mod gable;
mod galleries;
pub(crate) mod ground;
mod hillside;
mod holes;
mod house_numbers;
mod index;
mod interior;
mod intrusions;
mod jetty;
mod land;
mod landmarks;
mod lettering;
mod lights_out;
mod mapped_building;
mod markings;
mod models;
mod moment;
mod obstacle;
mod opened;
mod parks;
mod pattern;
mod plants;
mod props;
mod retaining;
mod roof;
mod roof_access;
mod roofing;
mod rooftop;
mod roundabouts;
#[cfg(feature = "viewer")]
mod shape;
mod shaped_roof;
mod shops;
mod signals;
mod squares;
mod stencil;
mod stock;
mod stoop;
mod structures;
mod surroundings;
mod terraces;
mod trim;
mod vehicles;
mod walls;
mod woodland;
mod yard;

pub use areas::Areas;
pub use backdrop::{Backdrop, ROOM_M, ROOM_WALL};
pub use bands::Bands;
pub use batch::Batch;
pub use clutter::Clutter;
pub use country::{Patch, farmhouse_facings};
pub use edges::RAILING_HEIGHT_M;
pub use facade::{as_drawn, bay_size_of, facing_of};
pub use figures::{DEVELOPMENT_M, figure_range, halt_of, odometer_at_crank};
pub use floor_labels::{FloorLabels, IndoorThing};
pub use floor_plans::FloorPlans;
pub use furniture::{GUARD_RAIL_HEIGHT_M, Placement};
pub use interior::{Leaf, Motion, RoomMeshes};
pub use intrusions::pruned;
pub use land::cover_finish;
pub use lettering::{LETTER_BOX, Letter, Typeface};
pub use moment::{Moment, agent_id, agent_object};
pub use obstacle::Obstacle;
pub use pattern::{IRONWORK_LAYERS, STENCIL_LAYERS, layer_name};
#[cfg(feature = "viewer")]
pub use plants::plant_shape;
pub use plants::{BARK_LAYERS, FLORA, Woods};
pub use props::{Fixture, Prop};
#[cfg(feature = "viewer")]
pub use shape::Shape;
pub use signals::Signal;
pub use squares::{Square, cell_name, farm_name, furniture_name};
pub use structures::{Form, Slab, Structures};
pub use vehicles::{Seat, VEHICLE_RANGE, body_pose, headlight, paint_of, running_gear, tail_light};

use crate::city::CityPlan;
use crate::countryside::Countryside;
use crate::geom::Bounds;
use crate::mesh::{Class, Instance};
use crate::roads::Roads;
use crate::scene::Light;
use batch::{Meshes, batch_for};
use drape::Drape;
use glam::{DVec3, IVec2};
use index::PlanIndex;
use lettering::Lettering;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};
use stock::Stock;

pub const CELL_M: f64 = 128.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Kerbs, paint, doors, trim and furniture.
    Near,
    /// For a building alone: the same without balconies, piers and the smallest trim, which are most of its triangles.
    Plain,
    /// Ground, walls, roofs and trees.
    Far,
}

pub struct Cell {
    /// Meshes are relative to this.
    pub origin: DVec3,
    pub batches: Vec<Batch>,
    pub buildings: Vec<usize>,
    pub flats: Vec<usize>,
    pub furniture: Vec<Placement>,
    pub signals: Vec<Signal>,
    /// Those of its buildings, in the world.
    pub lights: Vec<Light>,
    pub tunnel_lamps: Vec<Light>,
    /// Of its streets' names, if it is for an export.
    pub(crate) letters: Vec<Letter>,
}

/// A plan with what it takes to build any cell of it.
pub struct Constructor {
    pub plan: Arc<CityPlan>,
    pub roads: Roads,
    pub structures: Structures,
    index: PlanIndex,
    pub stock: Arc<Stock>,
    pub country: Option<Arc<Countryside>>,
    /// The parts of each of the user's vehicles.
    own_vehicles: OnceLock<Vec<Vec<vehicles::Part>>>,
}

impl Constructor {
    pub fn new(plan: Arc<CityPlan>) -> Self {
        Self::with(plan, None, Stock::new().into())
    }

    /// For a revision of the plan. Its buildings keep their ids, so that cells which stay need no change.
    pub fn revised(&self, plan: Arc<CityPlan>) -> Self {
        Self::with(plan, Some(self), self.stock.clone())
    }

    fn with(plan: Arc<CityPlan>, old: Option<&Self>, stock: Arc<Stock>) -> Self {
        Self {
            roads: Roads::new(plan.clone()),
            structures: Structures::new(&plan),
            index: PlanIndex::new(&plan, old),
            plan,
            stock,
            country: None,
            own_vehicles: OnceLock::new(),
        }
    }

    /// The id in the `object` of a building's vertices.
    pub fn building_id(&self, building: usize) -> u32 {
        self.index.ids[building]
    }

    /// The index of the building with an id.
    pub fn building_with_id(&self, id: u32) -> Option<usize> {
        let likely = id.saturating_sub(1) as usize;
        if self.index.ids.get(likely) == Some(&id) {
            Some(likely)
        } else {
            self.index.ids.iter().position(|&it| it == id)
        }
    }

    /// The cells that may hold some of the city.
    pub fn cells(&self) -> BTreeSet<[i32; 2]> {
        self.sorted_cells().iter().copied().collect()
    }

    fn sorted_cells(&self) -> &[[i32; 2]] {
        self.index.cells.get_or_init(|| self.find_cells().into_iter().collect())
    }

    fn find_cells(&self) -> BTreeSet<[i32; 2]> {
        let outlines = self.plan.ground.footprint.iter().flat_map(|area| area.edges());
        let rim = outlines
            .flat_map(|(a, b)| crate::geom::line::densify(&[a, b], 8.0))
            .map(|point| Bounds::around(point, 8.0));
        let streets =
            self.plan.streets.iter().flat_map(|street| crate::geom::line::densify(&street.flat_points(), 32.0));
        let areas = rim
            .chain(streets.map(|point| Bounds::around(point, 48.0)))
            .chain(self.anchorages())
            .chain(self.plan.blocks.iter().map(|block| block.outline.bounds()));
        areas.flat_map(|area| area.cells(CELL_M)).map(|cell| cell.to_array()).collect()
    }

    /// The indices of the flats that may touch `area`, in order.
    pub fn flats_near(&self, area: Bounds) -> Vec<usize> {
        self.index.flats.near(area)
    }

    /// The buildings whose footprints may touch `area`.
    pub fn buildings_near(&self, area: Bounds) -> impl Iterator<Item = &crate::city::Building> {
        self.index.buildings.near(area).into_iter().map(|i| &self.plan.buildings[i])
    }

    /// The indices of the same buildings, in order.
    pub fn building_indices_near(&self, area: Bounds) -> Vec<usize> {
        self.index.buildings.near(area)
    }

    /// A flat, and so its building, belongs to the cell that holds the middle of its frontage.
    pub fn cell_of(&self, flat: usize) -> IVec2 {
        (self.plan.flats[flat].front / CELL_M).floor().as_ivec2()
    }

    /// What a cell's meshes are relative to.
    pub fn cell_origin(&self, cell: IVec2) -> DVec3 {
        let bounds = Bounds::of_cell(cell, CELL_M);
        bounds.min.extend(self.plan.ground.grade.height(bounds.centre()).floor())
    }

    pub fn build(&self, cell: IVec2, detail: Detail) -> Cell {
        let mut flats = self.index.flats.near(Bounds::of_cell(cell, CELL_M).grown(1.0));
        flats.retain(|&flat| self.cell_of(flat) == cell);
        self.build_with(flats, cell, detail, if detail == Detail::Near { Woods::Near } else { Woods::Far(0) })
    }

    /// A cell without its buildings, for an export.
    pub fn build_ground(&self, cell: IVec2, detail: Detail) -> Cell {
        self.build_with(Vec::new(), cell, detail, Woods::Exported)
    }

    /// One building with its steps and platform, relative to its door.
    pub fn build_alone(&self, building: usize, detail: Detail) -> Vec<Batch> {
        let mut meshes = Meshes::new(self.plan.buildings[building].door);
        self.raise(building, detail, &mut meshes);
        let models = self.model_batches(&[building], meshes.origin, detail);
        meshes.into_batches(&self.stock).into_iter().chain(models).collect()
    }

    fn raise(&self, building: usize, detail: Detail, meshes: &mut Meshes) {
        meshes.label(Class::Building.object(self.building_id(building)));
        if self.plan.buildings[building].mapped.is_some() {
            mapped_building::build(self, &self.plan.buildings[building], self.stoop(building), detail, meshes);
        } else if self.plan.buildings[building].landmark().is_none() {
            building::build(self, &self.plan.buildings[building], self.stoop(building), detail, meshes);
        }
        landmarks::build(self, building, detail, meshes);
        self.lay_podium(&self.plan.buildings[building], meshes.origin, &mut meshes.own);
    }

    fn build_with(&self, flats: Vec<usize>, cell: IVec2, detail: Detail, woods: Woods) -> Cell {
        let (plan, bounds) = (&*self.plan, Bounds::of_cell(cell, CELL_M));
        let origin = self.cell_origin(cell);
        let (areas, drape) = (self.areas(cell), Drape::new(&*plan.ground.grade, bounds, detail));
        let mut meshes = Meshes { is_exported: woods == Woods::Exported, ..Meshes::new(origin) };
        let buildings: Vec<usize> = flats.iter().filter_map(|&flat| self.building_on(flat)).collect();
        buildings.iter().for_each(|&building| self.raise(building, detail, &mut meshes));
        ground::lay(self, &areas, &drape, &mut meshes);
        roundabouts::lay(self, &areas, &drape, &mut meshes);
        edges::build(self, &areas, &drape, &mut meshes.solid);
        dressing::build(self, &areas, &drape, &mut meshes);
        land::lay(self, &areas, detail, &mut meshes);
        let (furniture, ids) = (self.furniture(&areas), self.square_ids(Square::City(cell.into())));
        let mut lettering = Lettering::new(&self.stock, origin);
        if meshes.is_exported {
            lettering.letters = Some(Vec::new());
        }
        if detail == Detail::Near {
            meshes.label(Class::Fence.object(0));
            self.yards_near(bounds)
                .flat_map(|yard| yard.fence(self))
                .for_each(|run| run.build(self, bounds, &mut meshes));
            furniture::guard_rails::build(self, &areas, &mut meshes.solid);
            meshes.label(Class::Marking.object(0));
            for layout in self.roads.layouts_at_grade(bounds).filter(|layout| layout.street.class.carries_cars()) {
                markings::paint(&self.roads, &layout, &drape, &mut meshes.paint);
            }
            let nodes = self.roads.intersections_near(bounds).into_iter();
            for node in nodes.filter(|&node| plan.is_at_grade(crate::city::Paved::Intersection(node))) {
                markings::paint_junction(&self.roads, node, &drape, &mut meshes.paint);
            }
            for post in furniture::name_posts(self, &areas) {
                let number = furniture.iter().position(|it| it.is_same_as(&post.placement));
                meshes.solid.object = Class::Signal.object(number.map_or(0, |number| ids.of_furniture(number)));
                post.hang_plates(&mut meshes.solid, &mut lettering);
            }
            buildings.iter().for_each(|&building| house_numbers::put_up(self, building, &mut lettering));
        }

        if detail == Detail::Near {
            intrusions::cut_from_cell(self, bounds, &mut meshes);
        }
        let tunnel_lamps = structures::build(self, bounds, detail, &mut meshes);
        let lights = std::mem::take(&mut meshes.lights);
        let mut batches = Vec::new();
        if detail == Detail::Near {
            batches.extend(self.stock.paving.take_from(&mut meshes));
        }
        let facade = if detail == Detail::Far { &self.stock.distant_facade } else { &self.stock.facade };
        batches.extend(meshes.into_batches_with(facade, &self.stock));
        let letters = lettering.letters.take().unwrap_or_default();
        batches.extend(lettering.into_batches());
        if detail == Detail::Near {
            batches.push(dressing::pond_water(self, &areas, origin));
            batches.extend(land::water(self, &areas, origin));
        }
        batches.extend(self.model_batches(&buildings, origin, detail));
        let instance = |(number, it): (usize, &Placement)| Instance {
            label: it.prop.class().object(ids.of_furniture(number)),
            ..Instance::new(it.at - origin, it.heading, it.scale, it.tint)
        };
        let planted = furniture.iter().enumerate().filter(|(_, it)| detail == Detail::Near || it.prop != Prop::Shrub);
        batches.extend(plants::batches(planted.map(|it| (it.1.prop, instance(it))), woods));
        for part in self.stock.props.parts(detail) {
            let instances = furniture.iter().enumerate().filter(|(_, it)| it.prop == part.prop).map(instance).collect();
            let material = if part.is_cut_out { &self.stock.foliage } else { &self.stock.patterned }.clone();
            batches.push(Batch {
                mesh: part.mesh.clone(),
                material,
                instances: Some(instances),
                span: part.span.clone(),
                prop: Some(part.prop),
            });
        }
        batches.extend(self.parked_batches(&furniture, &ids, origin, detail));
        let signals = self.signals_among(&furniture, &ids, &areas);
        Cell { origin, batches, buildings, flats, furniture, signals, lights, tunnel_lamps, letters }
    }

    pub fn building_on(&self, flat: usize) -> Option<usize> {
        self.plan.buildings.binary_search_by_key(&flat, |building| building.flat).ok()
    }
}
