//! `views.json`, which is made from the records that a folder holds. It copies their text, and parses next to none.

use super::coco;
use super::folder::{COCO, Folder, INDEX, Records};
use super::record::{NamedId, read_record, write_list};
use crate::error::Result;
use crate::files::Draft;
use crate::mesh::Class;
use glam::UVec2;
use serde_json::json;
use serde_json::value::RawValue;
use std::collections::BTreeSet;
use std::io::{self, Write};

/// What holds for a whole set.
pub struct Heading<'a> {
    pub views: usize,
    pub size: UVec2,
    pub fps: Option<f64>,
    pub credit: Option<&'a str>,
}

/// Returns how many of the set's views are not in the folder.
pub fn write(folder: &mut Folder, heading: &Heading) -> Result<usize> {
    let records = folder.records()?;
    let missing = heading.views.saturating_sub(records.len());
    let index = Draft::write(&folder.path.join(INDEX), |out| write_views(heading, missing, &records, out))?;
    let coco = Draft::write(&folder.path.join(COCO), |out| coco::write(heading, &records, out))?;
    folder.commit(vec![coco, index])?;
    // Another shard in this folder may have finished meanwhile, and its whole index been replaced by this one.
    if missing > 0 && folder.records()?.len() == heading.views {
        return write(folder, heading);
    }
    Ok(missing)
}

fn write_views(heading: &Heading, missing: usize, records: &Records, out: &mut dyn Write) -> io::Result<()> {
    #[derive(serde::Deserialize)]
    struct Share {
        view: Box<RawValue>,
        ids: Vec<NamedId>,
    }
    let classes: Vec<String> = Class::ALL.iter().map(|class| class.name()).collect();
    write!(out, r#"{{"classes":{},"#, json!(classes))?;
    if let Some(credit) = heading.credit {
        write!(out, r#""attribution":{},"#, json!(credit))?;
    }
    if let Some(fps) = heading.fps {
        write!(out, r#""fps":{},"#, json!(fps))?;
    }
    if missing > 0 {
        write!(out, r#""missing":{missing},"#)?;
    }
    out.write_all(br#""views":"#)?;
    let mut ids: BTreeSet<NamedId> = BTreeSet::new();
    let views = records.values().map(|path| {
        let share: Share = read_record(path)?;
        ids.extend(share.ids);
        Ok(vec![share.view])
    });
    write_list(out, views)?;
    let mut ids = Vec::from_iter(ids);
    ids.sort_by_cached_key(|it| classes.iter().position(|class| *class == it.class));
    out.write_all(br#","ids":"#)?;
    serde_json::to_writer(&mut *out, &ids)?;
    out.write_all(b"}")
}
