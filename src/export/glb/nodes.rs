//! Parts as nodes, with their instances and lights.

use super::{Document, INSTANCING, LIGHTS, shortest, sparse};
use crate::export::assembly::{Instance, Lamp, Part};
use crate::export::godot;
use crate::geom::snap_length;
use glam::{DQuat, DVec3};
use serde_json::{Value, json};

impl<'a> Document<'a> {
    pub(super) fn node(&mut self, part: &'a Part) -> usize {
        let mut children: Vec<usize> = part.children.iter().map(|child| self.node(child)).collect();
        let (mut scale, mut extensions) = (part.scale, json!({}));
        let mut mesh = part.mesh.as_ref().and_then(|mesh| self.mesh(mesh, &part.name));
        let mesh_scale = mesh.map_or(1.0, |mesh| self.mesh_scales[mesh]);
        if mesh.is_some() && !part.instances.is_empty() {
            extensions = self.instances(&part.instances, mesh_scale);
        } else if mesh_scale != 1.0 && !(children.is_empty() && part.properties.is_null()) {
            // What hangs from it, and what its properties say, are still in metres.
            let (name, scale) = (format!("{}-mesh", part.name), [mesh_scale; 3]);
            children.push(self.nodes.push(&json!({"name": name, "mesh": mesh.take(), "scale": scale})));
        } else {
            scale *= mesh_scale;
        }
        if let Some(lamp) = part.lamp {
            let place = self.lights.iter().position(|known| *known == lamp).unwrap_or(self.lights.len());
            if place == self.lights.len() {
                self.lights.push(lamp);
            }
            extensions[self.using(LIGHTS)] = json!({"light": place});
        }
        let rounded = |number: f64| (number * 1e7).round() / 1e7;
        let (mut name, mut extras) = (part.name.clone(), part.properties.clone());
        // Only what comes from the plan has a name that the user chose. The colliders' orders are meant.
        if let Some(kind) = part.properties["kind"].as_str()
            && godot::is_order(&name)
        {
            extras["id"] = name.as_str().into();
            name = format!("{name}-{kind}");
        }
        let node = json!({
            "name": name,
            "translation": (part.translation != DVec3::ZERO).then(|| part.translation.to_array().map(snap_length)),
            "rotation": (part.rotation != DQuat::IDENTITY).then(|| part.rotation.to_array().map(rounded)),
            "scale": (scale != 1.0).then_some([shortest(scale as f32); 3]),
            "mesh": mesh,
            "weights": Vec::from_iter(part.weights.iter().map(|&weight| shortest(weight))),
            "children": children,
            "extras": extras,
            "extensions": extensions,
        });
        let number = self.nodes.push(&sparse(node));
        self.animate(number, &part.channels);
        number
    }

    /// A node's extensions for these.
    fn instances(&mut self, instances: &[Instance], mesh_scale: f64) -> Value {
        /// To each metre. The bits that this clears compress away.
        const PLACE_STEPS: f64 = 512.0;
        let translations: Vec<[f32; 3]> = instances
            .iter()
            .map(|it| ((it.translation * PLACE_STEPS).round() / PLACE_STEPS).as_vec3().into())
            .collect();
        let rotations: Vec<[f32; 4]> = instances.iter().map(|it| it.rotation.as_quat().into()).collect();
        let scales: Vec<[f32; 3]> = instances.iter().map(|it| [(it.scale * mesh_scale) as f32; 3]).collect();
        let mut attributes = json!({
            "TRANSLATION": self.buffer.floats(translations.as_flattened(), 3, false),
            "ROTATION": self.buffer.floats(rotations.as_flattened(), 4, false),
            "SCALE": self.buffer.floats(scales.as_flattened(), 3, false),
        });
        let mut extensions = json!({});
        if let Some((ids, description)) = self.feature_ids(&Vec::from_iter(instances.iter().map(|it| it.feature))) {
            attributes["_FEATURE_ID_0"] = self.buffer.floats(&ids, 1, false).into();
            extensions[self.using("EXT_instance_features")] = description;
        }
        extensions[self.using(INSTANCING)] = json!({"attributes": attributes});
        extensions
    }
}

pub fn light(lamp: &Lamp) -> Value {
    let half = lamp.angle.map(|whole| (whole.to_radians() / 2.0).min(1.57));
    sparse(json!({
        "type": if half.is_some() { "spot" } else if lamp.range.is_some() { "point" } else { "directional" },
        "color": lamp.colour,
        "intensity": lamp.intensity,
        "range": lamp.range,
        "spot": half.map(|half| json!({"innerConeAngle": 0.67 * half, "outerConeAngle": half})),
    }))
}
