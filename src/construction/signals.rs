//! The lit lenses of traffic signals, which follow the clock.

use super::props::{LENS_COLOURS, LENS_PITCH_M};
use super::{Batch, Constructor, Detail, Placement, Prop};
use crate::config::DrivingSide;
use crate::mesh::Instance;
use crate::roads::{Arm, Aspect, SignalPlan};
use glam::DVec3;

/// One mast, with its heads for cars and its head for walkers.
pub struct Signal {
    pub post: Placement,
    /// Those who arrive along this obey it.
    pub arm: Arm,
    pub plan: SignalPlan,
    /// The `object` of its mast.
    pub label: u32,
}

impl Signal {
    /// For cars and for walkers.
    pub fn aspects(&self, seconds: f64) -> [Aspect; 2] {
        [Some(self.arm), None].map(|arm| self.plan.aspect(arm, seconds))
    }
}

impl Constructor {
    /// For cars and for walkers.
    pub fn lit_lenses(&self, signal: &Signal, seconds: f64) -> [Placement; 2] {
        let [for_cars, on_foot] = signal.aspects(seconds);
        let lens = |prop: Prop, aspect: Aspect, row: f64| Placement {
            prop,
            at: signal.post.at - DVec3::Z * LENS_PITCH_M * row,
            tint: LENS_COLOURS[aspect as usize],
            ..signal.post
        };
        let hand =
            if signal.post.prop == Prop::Signal(DrivingSide::Left) { DrivingSide::Left } else { DrivingSide::Right };
        [
            lens(Prop::SignalLens(hand), for_cars, f64::from(for_cars as u8)),
            lens(Prop::WalkLens, on_foot, f64::from(on_foot == Aspect::Green)),
        ]
    }

    /// Relative to `origin`. A distant cell has none.
    pub fn lens_batches(&self, signals: &[Signal], seconds: f64, origin: DVec3, detail: Detail) -> Vec<Batch> {
        let mut batches = Vec::new();
        for part in self.stock.props.parts(detail).iter().filter(|part| part.prop.is_lit_lens()) {
            let mut instances = Vec::new();
            for signal in signals {
                for lens in self.lit_lenses(signal, seconds).into_iter().filter(|lens| lens.prop == part.prop) {
                    let instance = Instance::new(lens.at - origin, lens.heading, lens.scale, lens.tint);
                    instances.push(Instance { label: signal.label, ..instance });
                }
            }
            let batch = Batch::new(part.mesh.clone(), self.stock.patterned.clone());
            batches.push(Batch { instances: Some(instances), span: part.span.clone(), ..batch });
        }
        batches
    }
}

impl Prop {
    /// A cell has these as they are at second 0.
    pub fn is_lit_lens(self) -> bool {
        matches!(self, Self::SignalLens(_) | Self::WalkLens)
    }
}
