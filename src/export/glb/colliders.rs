//! Colliders are never shaded, so their vertices are only places, which their faces share.

use super::Document;
use super::buffer::{Contents, FLOAT, limits};
use crate::export::assembly::Primitive;
use serde_json::{Value, json};

impl<'a> Document<'a> {
    pub(super) fn collider_primitive(&mut self, primitive: &'a Primitive) -> Value {
        let (mut places, mut known) = (Vec::<[f32; 3]>::new(), foldhash::HashMap::default());
        let welded = |&index: &u32| {
            let place = primitive.corners[index as usize].position;
            *known.entry(place.map(f32::to_bits)).or_insert_with(|| {
                places.push(place);
                places.len() as u32 - 1
            })
        };
        let indices: Vec<u32> = primitive.indices.iter().map(welded).collect();
        json!({
            "attributes": {"POSITION": self.vectors(&places)},
            "indices": self.buffer.indices(&indices, places.len()),
            "material": self.material(&primitive.material),
        })
    }

    /// Returns their accessor, as an attribute of vertices.
    pub(super) fn vectors(&mut self, vectors: &[[f32; 3]]) -> usize {
        let bytes = bytemuck::cast_slice::<[f32; 3], u8>(vectors).to_vec();
        let span = self.buffer.store(Contents::Vertices("vectors", None), size_of::<[f32; 3]>(), bytes.into());
        self.buffer.accessor(span, FLOAT, 3, limits(vectors.iter()))
    }
}
