//! The lowest floors of a wall on sloping ground. They step down with it, so that no shop stands on a blank plinth and
//! no window is half buried.

use super::Constructor;
use super::building::Edge;
use super::facade::{Facing, Windows};
use crate::city::{Building, KERB_HEIGHT_M};
use crate::config::Glazing;
use crate::mesh::MeshBuilder;

/// Less of a difference than this from the floor to the ground is no slope.
const LEVEL_M: f64 = 0.35;
/// A lower floor's windows need the ground to be no higher than this above it.
const SILL_M: f64 = 0.55;

pub struct StreetFloor<'a> {
    building: &'a Building,
    edge: Edge,
    /// The highest ground before each bay.
    grounds: Vec<f64>,
}

impl<'a> StreetFloor<'a> {
    /// There is none on level ground, or in version 1, whose buildings stand on plinths.
    pub fn of(city: &Constructor, building: &'a Building, edge @ (a, b): Edge) -> Option<Self> {
        city.plan.ground.relief.as_ref()?;
        let (bays, outward) = (building.bays(edge), -(b - a).normalize().perp());
        let ground = |bay: f64| city.height(a.lerp(b, bay / f64::from(bays)) + outward * 0.45) + KERB_HEIGHT_M;
        let grounds: Vec<f64> =
            (0..bays).map(f64::from).map(|bay| ground(bay + 0.15).max(ground(bay + 0.85))).collect();
        grounds.iter().any(|ground| (ground - building.base).abs() > LEVEL_M).then_some(Self {
            building,
            edge,
            grounds,
        })
    }

    /// Whether the ground climbs past its ground floor's windows, where balconies would run into it.
    pub fn is_dug_in(&self) -> bool {
        self.grounds.iter().any(|ground| ground - self.building.base > 3.0 * SILL_M)
    }

    fn floors_below(&self, ground: f64) -> u32 {
        ((self.building.base - ground + SILL_M) / self.building.ground_storey).max(0.0) as u32
    }

    fn level(&self, floors_below: u32) -> f64 {
        self.building.base - self.building.ground_storey * f64::from(floors_below)
    }

    fn part(&self, from: usize, to: usize) -> Edge {
        let at = |bay: usize| self.edge.0.lerp(self.edge.1, bay as f64 / self.grounds.len() as f64);
        (at(from), at(to))
    }

    /// The stretches whose lowest floor is at one level, and that level.
    pub fn shopfronts(&self) -> Vec<(Edge, f64)> {
        let key = |&ground: &f64| (ground < self.building.base + SILL_M).then(|| self.floors_below(ground));
        let (mut fronts, mut first) = (Vec::new(), 0);
        for run in self.grounds.chunk_by(|a, b| key(a) == key(b)) {
            fronts.extend(key(&run[0]).map(|below| (self.part(first, first + run.len()), self.level(below))));
            first += run.len();
        }
        fronts
    }

    /// Everything under the ground floor's `ceiling`. Returns the top of the plinth in each bay.
    pub fn build(
        &self,
        [lowest, upper]: [Facing; 2],
        door: Option<u32>,
        ceiling: f64,
        mesh: &mut MeshBuilder,
    ) -> Vec<(Edge, f64)> {
        let (base, is_shop) = (self.building.base, lowest.windows.glazing == Glazing::Shop);
        let bay = |(i, &ground): (usize, &f64)| {
            let (edge, below) = (self.part(i, i + 1), self.floors_below(ground));
            let (floor, top) = (self.level(below), if below == 0 { ceiling } else { self.level(below - 1) });
            if below > 0 {
                upper.wall(edge, [base, ceiling], 1, (0, 1), mesh);
            }
            if below > 1 {
                upper.wall(edge, [top, base], 1, (1, below - 1), mesh);
            }
            let is_blank = door == Some(i as u32) || ground > floor + SILL_M;
            // A shop's window comes down to the sidewalk.
            let foot = if is_shop && !is_blank { floor.min(ground) } else { floor };
            let stretch = (top - floor) / (top - foot);
            let windows = Windows {
                sill: lowest.windows.sill * stretch,
                head: 1.0 - (1.0 - lowest.windows.head) * stretch,
                ..lowest.windows
            };
            lowest.with(if is_blank { Windows::NONE } else { windows }).wall(edge, [foot, top], 1, (0, 1), mesh);
            (edge, foot)
        };
        self.grounds.iter().enumerate().map(bay).collect()
    }
}
