//! The parts' channels as one animation, and the morph targets that those blend.

use super::{Document, List};
use crate::export::assembly::{Animated, Channel, Primitive};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Animation {
    channels: List,
    samplers: List,
}

impl Animation {
    /// The file's member for it, after a comma. It is empty if nothing moves.
    pub fn member(&self) -> String {
        if self.channels.count == 0 {
            return String::new();
        }
        let (channels, samplers) = (&self.channels.text, &self.samplers.text);
        format!(r#","animations":[{{"name":"traffic","channels":[{channels}],"samplers":[{samplers}]}}]"#)
    }
}

impl Document<'_> {
    pub(super) fn animate(&mut self, node: usize, channels: &[Channel]) {
        for channel in channels {
            let (path, width) = match channel.of {
                Animated::Translation => ("translation", 3),
                Animated::Rotation => ("rotation", 4),
                Animated::Scale => ("scale", 3),
                Animated::Weights => ("weights", 1),
            };
            let mut sampler = json!({
                "input": self.buffer.floats(&channel.seconds, 1, true),
                "output": self.buffer.floats(&channel.values, width, false),
            });
            if channel.of == Animated::Scale {
                sampler["interpolation"] = "STEP".into();
            }
            let sampler = self.animation.samplers.push(&sampler);
            self.animation.channels.push(&json!({"sampler": sampler, "target": {"node": node, "path": path}}));
        }
    }

    pub(super) fn morph_targets(&mut self, primitive: &Primitive) -> Vec<Value> {
        primitive.morph_targets.iter().map(|shifts| json!({"POSITION": self.vectors(shifts)})).collect()
    }
}
