//! The buildings' properties, as a table of `EXT_structural_metadata`.

use super::Buffer;
use serde_json::{Value, json};

pub(super) fn structural_metadata(features: &[Value], buffer: &mut Buffer) -> Value {
    let (mut text, mut offsets) = (String::new(), vec![0]);
    for feature in features {
        text += feature["id"].as_str().unwrap_or_default();
        offsets.push(text.len() as u32);
    }
    let offsets: Vec<u8> = offsets.into_iter().flat_map(u32::to_le_bytes).collect();
    let id = json!({"values": buffer.bytes(text.into_bytes()), "stringOffsets": buffer.bytes(offsets)});
    json!({
        "schema": {"id": "cityloom", "classes": {"building": {"properties": {"id": {"type": "STRING"}}}}},
        "propertyTables": [{"class": "building", "count": features.len(), "properties": {"id": id}}],
    })
}
