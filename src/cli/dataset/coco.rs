//! `coco.json`: boxes and masks in COCO's format for object detection (<https://cocodataset.org/#format-data>).

use super::record::{Record, Records, write_list};
use crate::mesh::Class;
use crate::render::{Mask, Owner};
use glam::UVec2;
use serde_json::{Value, json};
use std::io::{self, Write};

/// The classes that no object has.
const STUFF: [Class; 14] = {
    use Class::*;
    [Other, Sky, Terrain, Water, Road, Marking, Sidewalk, Ground, Fence, Floor, Ceiling, Window, Stairs, Lift]
};
/// An annotation's id is its view's number times this, plus its place from 1. So a shard's are those of the whole set.
const IDS_A_VIEW: u64 = 100_000_000;

/// The first column and row, the width and the height.
pub fn bbox(mask: &Mask) -> [u32; 4] {
    [mask.first.x, mask.first.y, mask.end.x - mask.first.x, mask.end.y - mask.first.y]
}

fn annotation(class: Class, mask: &Mask, picture: UVec2, is_crowd: bool) -> Value {
    json!({
        "category_id": class as u8, "bbox": bbox(mask), "area": mask.pixels, "iscrowd": u8::from(is_crowd),
        "segmentation": {"size": [picture.y, picture.x], "counts": compressed(&mask.runs)},
    })
}

/// `entry` is its entry in the view's `objects`.
pub fn of_object(entry: &Value, class: Class, mask: &Mask, picture: UVec2) -> Value {
    let mut annotation = annotation(class, mask, picture, false);
    for (key, own) in [("object_id", "id"), ("name", "name"), ("visible", "visible")] {
        annotation[key] = entry[own].clone();
    }
    annotation
}

/// For things with no id of their own, such as a wood's trees, so that finding one counts as no error.
pub fn of_crowd(owner: Owner, mask: &Mask, picture: UVec2) -> Option<Value> {
    match owner {
        // Bridges and quays have the class of a crane.
        Owner::Crowd(class) if !STUFF.contains(&class) && class != Class::Structure => {
            Some(annotation(class, mask, picture, true))
        }
        _ => None,
    }
}

/// As pycocotools has them: each run after the third less the one two before it, in signed groups of five bits.
fn compressed(runs: &[u32]) -> String {
    const MORE: u8 = 0x20;
    const SIGN: u8 = 0x10;
    let mut text = String::new();
    for (i, &run) in runs.iter().enumerate() {
        let mut rest = i64::from(run) - if i > 2 { i64::from(runs[i - 2]) } else { 0 };
        loop {
            let group = (rest & 0x1F) as u8;
            rest >>= 5;
            let is_last = rest == if group & SIGN == 0 { 0 } else { -1 };
            text.push(char::from(b'0' + if is_last { group } else { group | MORE }));
            if is_last {
                break;
            }
        }
    }
    text
}

pub fn write(records: &Records, credit: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    let mut info = json!({"description": "Rendered by cityloom", "version": env!("CARGO_PKG_VERSION")});
    if let Some(credit) = credit {
        info["attribution"] = credit.into();
    }
    let things = Class::ALL.iter().filter(|class| !STUFF.contains(class));
    let category = |&class: &Class| {
        let group = if class < Class::Wall { "outdoor" } else { "indoor" };
        json!({"id": class as u8, "name": class.name(), "supercategory": group})
    };
    let categories: Value = things.map(category).collect();
    write!(out, r#"{{"info":{info},"licenses":[],"categories":{categories},"annotations":"#)?;
    let mut images = Vec::new();
    let annotations = records.iter().flat_map(|record| match record {
        Ok(Record { number, view, annotations, .. }) => {
            images.push(
                json!({"id": number, "file_name": view["picture"], "width": view["width"], "height": view["height"]}),
            );
            (1..).zip(annotations).map(|(place, it)| Ok(numbered(it, number as u64, place))).collect()
        }
        Err(error) => vec![Err(error)],
    });
    write_list(out, annotations)?;
    write!(out, r#","images":{}}}"#, Value::from(images))
}

fn numbered(mut annotation: Value, view: u64, place: u64) -> Value {
    annotation["id"] = (view * IDS_A_VIEW + place).into();
    annotation["image_id"] = view.into();
    annotation
}
