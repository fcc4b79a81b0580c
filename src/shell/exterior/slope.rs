//! The lowest floors of a wall on sloping ground. They step down with it, so that no shop stands on a blank plinth and
//! no window is half buried.

use super::{Edge, Surroundings, outward};
use crate::city::{Building, KERB_HEIGHT_M};
use std::ops::Range;

/// Less of a difference than this from the floor to the ground is no slope.
const LEVEL_M: f64 = 0.35;
/// A lower floor's windows need the ground to be no higher than this above it.
const SILL_M: f64 = 0.55;
/// The ground is looked for this far from the wall, and public steps that far.
const PROBE_M: f64 = 0.45;
const STEPS_PROBE_M: f64 = 1.2;

pub struct Slope {
    /// The ground floor's level and height.
    base: f64,
    storey: f64,
    /// The highest ground before each bay.
    pub grounds: Vec<f64>,
}

impl Slope {
    /// There is none on level ground, or in version 1, whose buildings stand on plinths.
    pub fn of(around: &dyn Surroundings, building: &Building, edge @ (a, b): Edge) -> Option<Self> {
        let relief = around.plan().ground.relief.as_ref()?;
        let (bays, out) = (building.bays(edge), outward(edge));
        let ground = |bay: f64| {
            let foot = a.lerp(b, bay / f64::from(bays));
            let steps = relief.on_flight(foot + out * STEPS_PROBE_M).unwrap_or(f64::MIN);
            around.ground_at(foot + out * PROBE_M).max(steps + KERB_HEIGHT_M)
        };
        let grounds: Vec<f64> =
            (0..bays).map(f64::from).map(|bay| ground(bay + 0.15).max(ground(bay + 0.85))).collect();
        let areaway = building.base - building.stoop_height();
        let is_sloping = grounds.iter().any(|ground| (ground - areaway).abs() > LEVEL_M);
        is_sloping.then_some(Self { base: building.base, storey: building.ground_storey, grounds })
    }

    /// Whether the ground climbs past its ground floor's windows, where balconies would run into it.
    pub fn is_dug_in(&self) -> bool {
        self.grounds.iter().any(|ground| ground - self.base > 3.0 * SILL_M)
    }

    /// Whether the ground leaves no room for a window in a bay of the floor at this height.
    pub fn buries(&self, bay: u32, floor: f64) -> bool {
        self.grounds[bay as usize] > floor + SILL_M
    }

    /// The most floors that any bay has under the ground floor.
    pub fn lower_floors(&self) -> u32 {
        self.floors_over(self.grounds.iter().copied().fold(f64::MAX, f64::min))
    }

    /// How many floors a bay has under the ground floor.
    pub fn floors_below(&self, bay: u32) -> u32 {
        self.floors_over(self.grounds[bay as usize])
    }

    fn floors_over(&self, ground: f64) -> u32 {
        ((self.base - ground + SILL_M) / self.storey).max(0.0) as u32
    }

    pub fn level(&self, floors_below: u32) -> f64 {
        self.base - self.storey * f64::from(floors_below)
    }

    /// The runs of bays whose lowest floor is at one level, and that level.
    pub fn shopfronts(&self) -> Vec<(Range<u32>, f64)> {
        let key = |&ground: &f64| (ground < self.base + SILL_M).then(|| self.floors_over(ground));
        let (mut fronts, mut first) = (Vec::new(), 0);
        for run in self.grounds.chunk_by(|a, b| key(a) == key(b)) {
            let end = first + run.len() as u32;
            fronts.extend(key(&run[0]).map(|below| (first..end, self.level(below))));
            first = end;
        }
        fronts
    }
}
