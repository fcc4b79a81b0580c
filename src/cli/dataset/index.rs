//! `views.json`, which is made from the records that a folder holds.

use super::coco;
use super::folder::{COCO, Folder, INDEX};
use super::record::{Records, write_list};
use crate::error::Result;
use crate::files::Draft;
use crate::mesh::Class;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{self, Write};

/// Returns how many of the set's views are not in the folder.
pub fn write(folder: &mut Folder, views: usize, fps: Option<f64>, credit: Option<&str>) -> Result<usize> {
    let records = folder.records()?;
    let missing = views.saturating_sub(records.0.len());
    let mut heading = json!({"classes": Class::ALL.iter().map(|class| class.name()).collect::<Vec<_>>()});
    if let Some(credit) = credit {
        heading["attribution"] = credit.into();
    }
    if let Some(fps) = fps {
        heading["fps"] = fps.into();
    }
    if missing > 0 {
        heading["missing"] = missing.into();
    }
    let index = Draft::write(&folder.path.join(INDEX), |out| write_views(&heading, &records, out))?;
    let coco = Draft::write(&folder.path.join(COCO), |out| coco::write(&records, credit, out))?;
    folder.commit(vec![coco, index])?;
    // Another shard in this folder may have finished meanwhile, and its whole index been replaced by this one.
    if missing > 0 && folder.records()?.0.len() == views {
        return write(folder, views, fps, credit);
    }
    Ok(missing)
}

fn write_views(heading: &Value, records: &Records, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"{")?;
    for (key, value) in heading.as_object().into_iter().flatten() {
        write!(out, "\"{key}\":{value},")?;
    }
    // By class and id. Two things may share those, at different hours or far apart.
    let mut ids: BTreeMap<(Option<usize>, Option<u64>, String), Value> = BTreeMap::new();
    out.write_all(b"\"views\":")?;
    let views = records.iter().map(|record| {
        let record = record?;
        for entry in record.ids {
            let class = Class::ALL.iter().position(|class| entry["class"] == class.name());
            ids.insert((class, entry["id"].as_u64(), entry["name"].to_string()), entry);
        }
        Ok(record.view)
    });
    write_list(out, views)?;
    out.write_all(b",\"ids\":")?;
    write_list(out, ids.into_values().map(Ok))?;
    out.write_all(b"}")
}
