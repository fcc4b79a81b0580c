//! Meshes, with their vertices as they are or quantised.

use super::buffer::{BYTE, Contents, FLOAT, SHORT, Span, UNSIGNED_BYTE, UNSIGNED_SHORT, limits};
use super::quantise::{self, Vertex};
use super::{Document, QUANTIZATION, address, sparse};
use crate::export::assembly::{Corner, NO_FEATURE, Primitive};
use serde_json::{Value, json};
use std::mem::offset_of;
use std::sync::Arc;

const WHITE: [u8; 4] = [255; 4];
const EXPONENTIAL: Option<&str> = Some("EXPONENTIAL");

/// A whole number times a power of two, as meshopt's exponential filter reads it.
fn exponential(mantissa: i32, exponent: i32) -> [u8; 4] {
    (exponent << 24 | mantissa & 0xFF_FFFF).to_le_bytes()
}

impl<'a> Document<'a> {
    /// None if it is too small to be seen on the file's grid.
    pub(super) fn mesh(&mut self, mesh: &'a Arc<Vec<Primitive>>, name: &str) -> Option<usize> {
        if let Some(known) = self.meshes.find(mesh) {
            return Some(known);
        }
        // Quantising would change which corners its morph targets move.
        let is_rigid = mesh.iter().all(|primitive| primitive.morph_targets.is_empty());
        let (primitives, scale): (Vec<Value>, f64) = if self.packing.step_m.is_some() && is_rigid {
            let quantised = self.quantised.remove(&address(mesh))?;
            let pairs = mesh.iter().zip(quantised.primitives).filter(|(_, it)| !it.indices.is_empty());
            (pairs.map(|(original, it)| self.quantised_primitive(original, &it)).collect(), quantised.step)
        } else {
            (mesh.iter().map(|primitive| self.plain_primitive(primitive)).collect(), 1.0)
        };
        if primitives.is_empty() {
            return None;
        }
        self.mesh_scales.push(scale);
        Some(self.meshes.push_shared(mesh, &json!({"name": name, "primitives": primitives})))
    }

    fn plain_primitive(&mut self, primitive: &'a Primitive) -> Value {
        let Primitive { material, corners, indices, features, .. } = primitive;
        if material.is_collider {
            return self.collider_primitive(primitive);
        }
        let bytes: &[u8] = bytemuck::cast_slice(corners);
        let span = self.buffer.store(Contents::Vertices("corners", None), size_of::<Corner>(), bytes.into());
        let mut attribute = |offset: usize, component: u32, width: usize, more: Value| {
            self.buffer.accessor(Span { offset: span.offset + offset, ..span }, component, width, more)
        };
        let mut attributes = json!({
            "POSITION": attribute(offset_of!(Corner, position), FLOAT, 3, limits(corners.iter().map(|it| it.position))),
            "NORMAL": attribute(offset_of!(Corner, normal), FLOAT, 3, json!({})),
        });
        if material.is_mapped() {
            attributes["TEXCOORD_0"] = attribute(offset_of!(Corner, uv), FLOAT, 2, json!({})).into();
        }
        if corners.iter().any(|corner| corner.colour != WHITE) {
            let more = json!({"normalized": true});
            attributes["COLOR_0"] = attribute(offset_of!(Corner, colour), UNSIGNED_BYTE, 4, more).into();
        }
        let indices = self.buffer.indices(indices, corners.len());
        self.primitive(primitive, attributes, indices, features)
    }

    fn quantised_primitive(&mut self, original: &'a Primitive, primitive: &quantise::Primitive) -> Value {
        self.using(QUANTIZATION);
        let quantise::Primitive { vertices, indices, exponent, uv_exponents: [u_exponent, v_exponent] } = primitive;
        let mut attributes = json!({"POSITION": self.positions(vertices, *exponent)});
        let mut add =
            |name: &'static str, filter: Option<&'static str>, component: u32, width: usize, bytes: Vec<u8>| {
                let (contents, stride) = (Contents::Vertices(name, filter), bytes.len() / vertices.len());
                let more = if component == FLOAT { json!({}) } else { json!({"normalized": true}) };
                attributes[name] = self.buffer.elements(contents, stride, bytes, (component, width), more).into();
            };
        if !original.material.is_collider {
            let normals = vertices.iter().flat_map(|it| it.normal.map(i8::cast_unsigned));
            add("NORMAL", Some("OCTAHEDRAL"), BYTE, 3, normals.collect());
        }
        if original.material.is_mapped() {
            let uv = |it: &Vertex| [exponential(it.uv[0], *u_exponent), exponential(it.uv[1], *v_exponent)];
            add("TEXCOORD_0", EXPONENTIAL, FLOAT, 2, vertices.iter().flat_map(uv).flatten().collect());
        }
        if vertices.iter().any(|it| it.colour != WHITE) {
            add("COLOR_0", None, UNSIGNED_BYTE, 4, vertices.iter().flat_map(|it| it.colour).collect());
        }
        let indices = self.buffer.indices(indices, vertices.len());
        self.primitive(original, attributes, indices, &Vec::from_iter(vertices.iter().map(|it| it.feature)))
    }

    /// They are shorts if they fit and are on the mesh's own grid. As floats they compress nearly as well.
    fn positions(&mut self, vertices: &[Vertex], exponent: i32) -> usize {
        let positions = || vertices.iter().map(|it| it.position);
        let are_short = exponent == 0 && positions().flatten().all(|it| i16::try_from(it).is_ok());
        let (component, filter, bytes): (_, _, Vec<u8>) = if are_short {
            let shorts = positions().flat_map(|[x, y, z]| [x, y, z, 0]);
            (SHORT, None, shorts.flat_map(|it| (it as i16).to_le_bytes()).collect())
        } else {
            (FLOAT, EXPONENTIAL, positions().flatten().flat_map(|it| exponential(it, exponent)).collect())
        };
        let (contents, stride) = (Contents::Vertices("POSITION", filter), bytes.len() / vertices.len());
        let decoded = positions().map(|it| it.map(|part| libm::ldexpf(part as f32, exponent)));
        self.buffer.elements(contents, stride, bytes, (component, 3), limits(decoded))
    }

    fn primitive(&mut self, original: &'a Primitive, mut attributes: Value, indices: usize, features: &[u32]) -> Value {
        let mut extensions = json!({});
        if let Some((ids, description)) = self.feature_ids(features) {
            // An attribute takes four bytes in any case, and cannot be an int. Shorts compress better than floats.
            let are_short = self.feature_count < usize::from(u16::MAX);
            let bytes = ids.into_iter().flat_map(|id| if are_short { id as u32 } else { id.to_bits() }.to_le_bytes());
            let span = self.buffer.store(Contents::Vertices("_FEATURE_ID_0", None), 4, Vec::from_iter(bytes).into());
            let component = if are_short { UNSIGNED_SHORT } else { FLOAT };
            attributes["_FEATURE_ID_0"] = self.buffer.accessor(span, component, 1, json!({})).into();
            extensions[self.using("EXT_mesh_features")] = description;
        }
        let material = self.material(&original.material);
        sparse(json!({
            "attributes": attributes, "indices": indices, "material": material,
            "targets": self.morph_targets(original), "extensions": extensions,
        }))
    }

    /// The attribute's values, and the extension that describes it. None if nothing is part of a building.
    pub(super) fn feature_ids(&self, features: &[u32]) -> Option<(Vec<f32>, Value)> {
        let mut distinct: Vec<u32> = features.chunk_by(|a, b| a == b).map(|run| run[0]).collect();
        distinct.sort_unstable();
        distinct.dedup();
        let null_id = distinct.pop_if(|last| *last == NO_FEATURE).map(|_| self.feature_count);
        if distinct.is_empty() {
            return None;
        }
        let set = json!({"featureCount": distinct.len(), "nullFeatureId": null_id, "attribute": 0, "propertyTable": 0});
        let ids = features.iter().map(|&feature| feature.min(self.feature_count as u32) as f32);
        Some((ids.collect(), json!({"featureIds": [sparse(set)]})))
    }
}
