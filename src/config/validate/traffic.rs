//! The amounts of traffic, and the user's vehicles.

use super::{Checker, ROTATIONS, Range};
use crate::config::traffic::TrafficSpec;

const AMOUNTS: Range = 0.0..=10.0;
const MOST_MODELS: usize = 100;
const SHORTEST_M: f64 = 1.5;

impl Checker {
    pub(super) fn traffic(&mut self, traffic: &TrafficSpec) {
        self.number("vehicles", traffic.vehicles, AMOUNTS);
        self.number("people", traffic.people, AMOUNTS);
        if traffic.models.len() > MOST_MODELS {
            self.fault("models", format!("has {} models, but may have at most {MOST_MODELS}", traffic.models.len()));
        }
        for (i, model) in traffic.models.iter().enumerate() {
            self.inside(&format!("models[{i}]"), |this| {
                if model.path.trim().is_empty() {
                    this.fault("path", "is empty, but must name an OBJ file".into());
                }
                this.optional("length", model.length, SHORTEST_M..=model.kind.largest()[0]);
                this.number("weight", model.weight, 0.001..=1000.0);
                this.number("turn", model.turn, ROTATIONS);
            });
        }
    }
}
