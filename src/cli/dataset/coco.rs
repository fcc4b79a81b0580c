//! `coco.json`: boxes and masks in COCO's format for object detection (<https://cocodataset.org/#format-data>).

use super::entry::ObjectEntry;
use super::folder::{Part, Records};
use super::index::Heading;
use super::record::{read_record, write_list};
use crate::mesh::Class;
use crate::render::{Mask, Owner};
use glam::UVec2;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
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

#[derive(Serialize)]
pub struct Annotation {
    id: u64,
    image_id: u64,
    category_id: u8,
    bbox: [u32; 4],
    area: u32,
    iscrowd: u8,
    segmentation: Segmentation,
    #[serde(flatten)]
    object: Option<Identity>,
}

#[derive(Serialize)]
struct Segmentation {
    /// The height comes first.
    size: [u32; 2],
    counts: String,
}

#[derive(Serialize)]
struct Identity {
    object_id: u32,
    name: String,
    visible: f64,
}

impl Annotation {
    fn new(class: Class, mask: &Mask, picture: UVec2, object: Option<Identity>) -> Self {
        Self {
            id: 0,
            image_id: 0,
            category_id: class as u8,
            bbox: bbox(mask),
            area: mask.pixels,
            iscrowd: object.is_none().into(),
            segmentation: Segmentation { size: [picture.y, picture.x], counts: compressed(&mask.runs) },
            object,
        }
    }

    pub fn of_object(entry: &ObjectEntry, class: Class, mask: &Mask, picture: UVec2) -> Self {
        let identity = Identity { object_id: entry.id, name: entry.name.clone(), visible: entry.visible };
        Self::new(class, mask, picture, Some(identity))
    }

    /// For things with no id of their own, such as a wood's trees, so that finding one counts as no error.
    pub fn of_crowd(owner: Owner, mask: &Mask, picture: UVec2) -> Option<Self> {
        match owner {
            // Bridges and quays have the class of a crane.
            Owner::Crowd(class) if !STUFF.contains(&class) && class != Class::Structure => {
                Some(Self::new(class, mask, picture, None))
            }
            _ => None,
        }
    }

    /// Gives them their ids, as all those of one view.
    pub fn number_all(all: &mut [Self], view: usize) {
        for (place, annotation) in (1..).zip(all) {
            (annotation.id, annotation.image_id) = (view as u64 * IDS_A_VIEW + place, view as u64);
        }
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

pub fn write(heading: &Heading, records: &Records, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Deserialize)]
    struct Share {
        annotations: Vec<Box<RawValue>>,
    }
    let mut info = json!({"description": "Rendered by cityloom", "version": env!("CARGO_PKG_VERSION")});
    if let Some(credit) = heading.credit {
        info["attribution"] = credit.into();
    }
    let things = Class::ALL.iter().filter(|class| !STUFF.contains(class));
    let category = |&class: &Class| {
        let group = if class < Class::Wall { "outdoor" } else { "indoor" };
        json!({"id": class as u8, "name": class.name(), "supercategory": group})
    };
    let categories: Value = things.map(category).collect();
    write!(out, r#"{{"info":{info},"licenses":[],"categories":{categories},"annotations":"#)?;
    write_list(out, records.values().map(|path| read_record(path).map(|share: Share| share.annotations)))?;
    let (width, height): (u32, u32) = heading.size.into();
    let image =
        |&id: &usize| json!({"id": id, "file_name": Part::Picture.file_name(id), "width": width, "height": height});
    write!(out, r#","images":{}}}"#, records.keys().map(image).collect::<Value>())
}
