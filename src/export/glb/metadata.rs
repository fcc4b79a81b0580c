//! The buildings' properties, as a table of `EXT_structural_metadata`.

use super::Buffer;
use serde_json::{Value, json};

#[derive(Clone, Copy)]
enum Type {
    Text,
    Count,
    Length,
    Place,
}

/// Every file has the same class, but only the columns that one of its buildings has a value in.
const COLUMNS: [(&str, Type); 11] = [
    ("id", Type::Text),
    ("flat", Type::Text),
    ("district", Type::Text),
    ("address", Type::Text),
    ("style", Type::Text),
    ("landmark", Type::Text),
    ("source", Type::Text),
    ("floors", Type::Count),
    ("base", Type::Length),
    ("height", Type::Length),
    ("door", Type::Place),
];

pub(super) fn structural_metadata(features: &[Value], buffer: &mut Buffer) -> Value {
    let (mut class, mut table) = (json!({}), json!({}));
    for (name, kind) in COLUMNS {
        class[name] = kind.definition();
        let values: Vec<&Value> = features.iter().map(|feature| &feature[name]).collect();
        // A buffer view cannot be empty.
        if values.iter().any(|value| !value.is_null() && *value != "") {
            table[name] = kind.column(&values, buffer);
        }
    }
    json!({
        "schema": {"id": "cityloom", "classes": {"building": {"properties": class}}},
        "propertyTables": [{"name": "buildings", "class": "building", "count": features.len(), "properties": table}],
    })
}

impl Type {
    fn definition(self) -> Value {
        match self {
            Self::Text => json!({"type": "STRING", "noData": ""}),
            Self::Count => json!({"type": "SCALAR", "componentType": "UINT16"}),
            Self::Length => json!({"type": "SCALAR", "componentType": "FLOAT64"}),
            Self::Place => json!({"type": "VEC3", "componentType": "FLOAT64"}),
        }
    }

    fn column(self, values: &[&Value], buffer: &mut Buffer) -> Value {
        let float = |value: &Value| value.as_f64().unwrap_or_default().to_le_bytes();
        let bytes: Vec<u8> = match self {
            Self::Text => return text_column(values, buffer),
            Self::Count => {
                values.iter().flat_map(|it| (it.as_u64().unwrap_or_default() as u16).to_le_bytes()).collect()
            }
            Self::Length => values.iter().flat_map(|value| float(value)).collect(),
            Self::Place => {
                values.iter().flat_map(|value| [0, 1, 2].map(|axis| float(&value[axis]))).flatten().collect()
            }
        };
        json!({"values": buffer.bytes(bytes)})
    }
}

fn text_column(values: &[&Value], buffer: &mut Buffer) -> Value {
    let (mut text, mut offsets) = (String::new(), Vec::from(0u32.to_le_bytes()));
    for value in values {
        text += value.as_str().unwrap_or_default();
        offsets.extend((text.len() as u32).to_le_bytes());
    }
    json!({"values": buffer.bytes(text.into_bytes()), "stringOffsets": buffer.bytes(offsets)})
}
