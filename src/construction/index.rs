//! The plan's features by place, and the ids of its buildings.

use super::dressing::OpenSpace;
use super::stoop::Stoop;
use super::terraces::BlockGround;
use super::{CELL_M, Constructor, landmarks};
use crate::city::CityPlan;
use crate::geom::{Bounds, SpatialIndex};
use crate::shell::exterior::Door;
use std::collections::HashMap;
use std::sync::OnceLock;

pub struct PlanIndex {
    pub plots: SpatialIndex,

    pub block_grounds: Vec<OnceLock<BlockGround>>,
    pub flats: SpatialIndex,
    pub buildings: SpatialIndex,

    pub piers: SpatialIndex,
    /// Each park's or square's layout, which every cell that it touches needs.
    pub open_spaces: Vec<OnceLock<Box<OpenSpace>>>,
    pub stoops: Vec<OnceLock<Stoop>>,
    /// For each flat.
    pub row_doors: Vec<OnceLock<Vec<Door>>>,

    /// For each building. In a plan that is not a revision, it is the building's index plus one.
    pub ids: Vec<u32>,
    /// For each building, how many ids the interiors of those before it take.
    pub indoor_ids_before: OnceLock<Vec<u64>>,
    /// Those that may hold some of the city, in order.
    pub cells: OnceLock<Vec<[i32; 2]>>,
}

impl PlanIndex {
    pub fn new(plan: &CityPlan, old: Option<&Constructor>) -> Self {
        let known = old.into_iter().flat_map(|old| old.plan.buildings.iter().zip(&old.index.ids));
        let known: HashMap<&str, u32> = known.map(|(building, &id)| (building.id.as_str(), id)).collect();
        let mut unused = known.values().max().unwrap_or(&0) + 1..;
        let ids = plan
            .buildings
            .iter()
            .filter_map(|it| known.get(it.id.as_str()).copied().or_else(|| unused.next()))
            .collect();

        // The walk to a mapped building may leave its flat.
        let mut yards: Vec<Bounds> = plan.flats.iter().map(|flat| flat.outline.bounds()).collect();
        for (flat, gate) in plan.buildings.iter().filter_map(|it| Some((it.flat, it.entrance()?.gate?))) {
            yards[flat] = yards[flat].union(Bounds::around(gate, 1.0));
        }

        Self {
            plots: SpatialIndex::of_bounds(CELL_M, plan.ground.plots.iter().map(|plot| plot.bounds())),

            flats: SpatialIndex::of_bounds(CELL_M / 4.0, yards),
            buildings: SpatialIndex::of_bounds(CELL_M / 4.0, plan.buildings.iter().map(|it| it.footprint.bounds())),

            piers: SpatialIndex::of_bounds(CELL_M, plan.piers.iter().map(|pier| pier.outline.bounds())),
            open_spaces: vec![OnceLock::new(); plan.blocks.len()],
            stoops: plan
                .buildings
                .iter()
                .map(|it| landmarks::steps(it).map_or_else(OnceLock::new, OnceLock::from))
                .collect(),

            row_doors: vec![OnceLock::new(); plan.flats.len()],
            block_grounds: vec![OnceLock::new(); plan.blocks.len()],
            ids,
            indoor_ids_before: OnceLock::new(),
            cells: OnceLock::new(),
        }
    }
}
