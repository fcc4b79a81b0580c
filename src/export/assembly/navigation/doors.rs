//! A part for each door to the street. It stands on the threshold, and looks out.

use super::{WalkwayGraph, facing};
use crate::export::assembly::{Job, Part};
use crate::geom::snap_length;
use crate::shell::exterior::{Door, Doors, Shell};
use rayon::prelude::*;
use serde_json::json;

pub fn parts(job: &Job, buildings: &[usize], walkways: &WalkwayGraph) -> Vec<Part> {
    buildings.par_iter().flat_map_iter(|&building| of_building(job, building, walkways)).collect()
}

/// The main door comes first.
fn of_building(job: &Job, index: usize, walkways: &WalkwayGraph) -> Vec<Part> {
    let (city, building) = (job.world.city(), &job.world.plan().buildings[index]);
    let sized = |usage: &str, door: &Door| json!({"kind": "door", "use": usage, "width": snap_length(door.size.x), "height": snap_length(door.size.y)});
    let (own, mut doors) = (Door::own(building), Vec::new());
    if building.has_door() {
        let mut properties = sized("main", &own);
        properties["address"] = city.roads.address(index).map(ToString::to_string).into();
        properties["node"] = walkways.doors[index].into();
        doors.push((building.door, own.outward, properties));
    }
    // A landmark is drawn from its design, and has none of its shell's doors.
    let volumes =
        if building.landmark().is_some() { Vec::new() } else { Shell::of(building, city, Doors::Street).volumes };
    for wall in volumes.iter().flat_map(|volume| &volume.walls) {
        let others = wall.doors.iter().skip(usize::from(wall.door_bay.is_some()));
        doors.extend(others.map(|door| (door.at.extend(building.base), door.outward, sized("side", door))));
        for shop in &wall.shops {
            let Some((bay, _)) = shop.door else { continue };
            let properties = json!({"kind": "door", "use": "shop", "trade": shop.trade.name()});
            doors.push((wall.at(f64::from(bay) + 0.5).extend(shop.floor), wall.outward(), properties));
        }
    }
    let mut parts = Vec::new();
    for (number, (at, outward, mut properties)) in doors.into_iter().enumerate() {
        properties["building"] = building.id.as_str().into();
        parts.push(facing(
            format!("{}-{number}", building.id.replacen("building", "door", 1)),
            at,
            outward,
            properties,
        ));
    }
    parts
}
