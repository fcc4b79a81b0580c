//! The lowest floors of a wall on sloping ground. They step down with it, so that no shop stands on a blank plinth and
//! no window is half buried.

use super::Constructor;
use super::building::Edge;
use super::facade::{Facing, Row, Windows};
use crate::city::{Building, KERB_HEIGHT_M};
use crate::config::Glazing;
use crate::mesh::MeshBuilder;

/// Less of a difference than this from the floor to the ground is no slope.
const LEVEL_M: f64 = 0.35;
/// A lower floor's windows need the ground to be no higher than this above it.
const SILL_M: f64 = 0.55;
/// The ground is looked for this far from the wall, and public steps that far.
const PROBE_M: f64 = 0.45;
const STEPS_PROBE_M: f64 = 1.2;

pub struct StreetFloor<'a> {
    building: &'a Building,
    edge: Edge,
    /// The highest ground before each bay.
    grounds: Vec<f64>,
}

/// What a wall is faced with at the bottom of each bay, and above that.
pub struct Facings {
    pub lowest: Facing,
    pub upper: Facing,
    /// Takes the place of both under the ground floor, except for a shop.
    pub undercroft: Option<Facing>,
}

impl<'a> StreetFloor<'a> {
    /// There is none on level ground, or in version 1, whose buildings stand on plinths.
    pub fn of(city: &Constructor, building: &'a Building, edge @ (a, b): Edge) -> Option<Self> {
        let relief = city.plan.ground.relief.as_ref()?;
        let (bays, outward) = (building.bays(edge), -(b - a).normalize().perp());
        let ground = |bay: f64| {
            let foot = a.lerp(b, bay / f64::from(bays));
            let steps = relief.on_flight(foot + outward * STEPS_PROBE_M).unwrap_or(f64::MIN);
            city.height(foot + outward * PROBE_M).max(steps) + KERB_HEIGHT_M
        };
        let grounds: Vec<f64> =
            (0..bays).map(f64::from).map(|bay| ground(bay + 0.15).max(ground(bay + 0.85))).collect();
        let areaway = building.base - building.stoop_height();
        grounds.iter().any(|ground| (ground - areaway).abs() > LEVEL_M).then_some(Self { building, edge, grounds })
    }

    /// Whether the ground climbs past its ground floor's windows, where balconies would run into it.
    pub fn is_dug_in(&self) -> bool {
        self.grounds.iter().any(|ground| ground - self.building.base > 3.0 * SILL_M)
    }

    /// Whether the ground leaves no room for a window in a bay of the floor at this height.
    pub fn buries(&self, bay: u32, floor: f64) -> bool {
        self.grounds[bay as usize] > floor + SILL_M
    }

    /// The most floors that any bay has under the ground floor.
    pub fn lower_floors(&self) -> u32 {
        self.floors_below(self.grounds.iter().copied().fold(f64::MAX, f64::min))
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
        facings: &Facings,
        door: Option<u32>,
        ceiling: f64,
        mesh: &mut MeshBuilder,
    ) -> Vec<(Edge, f64)> {
        let (building, bays, deepest) = (self.building, self.grounds.len() as u32, self.lower_floors());
        let is_shop = facings.lowest.windows.glazing == Glazing::Shop;
        let mut plinths = Vec::new();
        for (bay, &ground) in (0..).zip(&self.grounds) {
            let (lowest, mut top) = (self.floors_below(ground), ceiling);
            for below in 0..=lowest {
                let usual = if below == lowest { facings.lowest } else { facings.upper };
                let is_shopfront = is_shop && below == lowest;
                let facing = facings.undercroft.filter(|_| below > 0 && !is_shopfront).unwrap_or(usual);
                let (mut facing, mut foot) =
                    (facing.opened(building.opening(self.edge, bay, -(below as i32))), self.level(below));
                if below == 0 && door == Some(bay) || self.buries(bay, foot) {
                    facing = facing.with(Windows::NONE);
                } else if is_shopfront && ground < foot && building.stoop_height() == 0.0 {
                    // A shop's window comes down to the sidewalk.
                    let (windows, stretch) = (&mut facing.windows, (top - foot) / (top - ground));
                    (windows.sill, windows.head) = (windows.sill * stretch, 1.0 - (1.0 - windows.head) * stretch);
                    foot = ground;
                }
                let row = Row { edge: self.edge, bays, heights: [foot, top], floors: (deepest - below, 1) };
                facing.part(bay..bay + 1, row, mesh);
                top = foot;
            }
            plinths.push((self.part(bay as usize, bay as usize + 1), top));
        }
        plinths
    }
}
