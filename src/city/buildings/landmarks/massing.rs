//! A landmark as a flat and a building, which is how the rest of the plan knows it.

use crate::city::lots::parcel::Parcel;
use crate::city::plan::landmark::Landmark;
use crate::city::plan::{Block, Building, Flat, Tier, ids};
use crate::city::sites::Site;
use crate::config::Roof;
use crate::geom::{Point, Polygon, boolean, line, snap, snap_length};
use crate::noise::Seed;

/// Of the ordinary building on a spare site.
const SPARE_STOREY_M: f64 = 3.9;
const SPARE_ROOF_M: f64 = 3.2;
const SPARE_BAY_M: f64 = 3.2;

pub fn flat(site: &Site, outline: Polygon, parcel: &Parcel, seed: Seed) -> Flat {
    Flat {
        id: format!("flat-{}-{}", site.slug, ids::place(outline.inner_point())),
        block: 0,
        outline,
        front: snap(parcel.gate),
        facing: -parcel.along.perp(),
        platform: 0,
        row_seed: seed,
    }
}

/// Its ground floor is set once the streets have their heights.
pub fn building(landmark: Landmark, flat: &Flat, block: &Block) -> Option<Building> {
    let footprint: Polygon = solid_to(&landmark, 1).pop()?.outer.into();
    let door = snap(landmark.to_world(landmark.design.door));
    let has_door = |&(a, b): &(Point, Point)| line::closest_on_segment(a, b, door).distance(door) < 0.01;
    let front = footprint.edges().find(has_door).map(|(a, b)| a.distance(b))?;
    let is_flat_roofed = block.style.roofs.iter().all(|&roof| roof == Roof::Flat);
    let mut building = Building {
        id: flat.id.replacen("flat", "building", 1),
        flat: 0,
        footprint,
        base: 0.0,
        height: 0.0,
        floors: landmark.design.parts[0].floors,
        door: door.extend(0.0),
        style: block.style.clone(),
        mapped: None,
        ground_storey: 0.0,
        storey: 0.0,
        // An odd number of bays has one in the middle, for the door.
        bay: (front / (2.0 * (front / SPARE_BAY_M / 2.0).floor() + 1.0)).max(0.7 * SPARE_BAY_M),
        tiers: Vec::new(),
        roof: if is_flat_roofed { Roof::Flat } else { Roof::Hipped },
        roof_height: SPARE_ROOF_M,
        topping: None,
        podium: None,
        seed: flat.row_seed,
        model: None,
        landmark: Some(landmark.into()),
    };
    set_spare(&mut building, false);
    Some(building)
}

/// Makes it the landmark, or an ordinary building with the same id, footprint, floors and style.
pub fn set_spare(building: &mut Building, is_spare: bool) {
    let Some(landmark) = building.landmark.as_deref_mut() else { return };
    landmark.is_spare = is_spare;
    let tiers =
        |from: u32, floors: u32| solid_to(landmark, from).into_iter().map(move |outline| Tier { outline, floors });
    if is_spare {
        building.tiers = tiers(1, building.floors).collect();
        building.storey = SPARE_STOREY_M;
        building.height = snap_length(SPARE_STOREY_M * f64::from(building.floors) + SPARE_ROOF_M);
    } else {
        let mut levels: Vec<u32> = landmark.design.parts.iter().map(|part| part.floors).collect();
        levels.sort_unstable();
        levels.dedup();
        building.tiers = levels.into_iter().flat_map(|floors| tiers(floors, floors)).collect();
        building.storey = landmark.design.storey;
        building.height = snap_length(landmark.design.height());
    }
    building.ground_storey = building.storey;
}

/// What is solid from the ground to the top of this many floors.
fn solid_to(landmark: &Landmark, floors: u32) -> Vec<Polygon> {
    let parts: Vec<Polygon> =
        landmark.design.parts.iter().filter(|part| part.floors >= floors).map(|part| part.solid()).collect();
    // Joining them before they are turned keeps a shared wall straight.
    let joined = boolean::union(boolean::rings(&parts));
    let to_world = |outline: &Vec<Point>| outline.iter().map(|&corner| landmark.to_world(corner)).collect::<Vec<_>>();
    boolean::union(boolean::rings(&joined).map(to_world))
}
