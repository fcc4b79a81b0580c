//! Where each building's door is.

use crate::city::plan;
use crate::city::plan::surface::Surface;
use crate::city::plan::{Block, Building, Flat, Ground, KERB_HEIGHT_M, THRESHOLD_M};
use crate::city::sites::Site;
use crate::geom::{Bounds, Point, Polygon, line, ring, snap, snap_length};
use crate::noise::Random;

/// On the wall that faces the street best; at its upper end on a slope.
pub fn place(
    footprint: &Polygon,
    flat: &Flat,
    block: &Block,
    grade: &dyn Surface,
    bay: f64,
    is_central: bool,
    random: &mut Random,
) -> Point {
    let fitness = |&(a, b): &(Point, Point)| {
        let outward = -(b - a).normalize().perp();
        a.distance(b).min(5.0) + 6.0 * outward.dot(flat.facing)
            - 0.3 * line::closest_on_segment(a, b, flat.front).distance(flat.front)
    };
    let mut walls: Vec<(f64, (Point, Point))> =
        ring::edges(&footprint.outer).map(|wall| (fitness(&wall), wall)).collect();
    walls.sort_by(|a, b| b.0.total_cmp(&a.0));
    let bays = |(a, b): (Point, Point)| plan::bays(a.distance(b), bay);
    let middle = |(a, b): (Point, Point), bay: u32| a.lerp(b, (f64::from(bay) + 0.5) / f64::from(bays((a, b))));
    // A wall that faces the right way may still stand against a neighbour, and a back yard may have no way in.
    let is_open = |(a, b): (Point, Point), bay: u32| {
        let outward = -(b - a).normalize().perp();
        let ahead = middle((a, b), bay) + outward * 1.5;
        (outward.dot(flat.facing) > 0.3 && flat.outline.contains(ahead))
            || block.kerb.has_edge_within(ahead, block.sidewalk_width + 1.0)
    };
    let has_opening = |wall: &(Point, Point)| (0..bays(*wall)).any(|bay| is_open(*wall, bay));
    let wall = walls.iter().map(|wall| wall.1).find(has_opening).unwrap_or(walls[0].1);
    let count = bays(wall);
    let wanted = match grade.height(wall.1) - grade.height(wall.0) {
        0.4.. => count - 1,
        ..-0.4 => 0,
        _ if is_central => count / 2,
        // The stoops of a row are all on one side.
        _ if block.style.stoops > 0.0 && flat.row_seed.named("stoops").unit() < 0.5 => 0,
        _ if block.style.stoops > 0.0 => count - 1,
        _ => random.pick(&[0, count / 2, count / 2, count - 1]),
    };
    let nearest_first = (0..count).flat_map(|step| [wanted.wrapping_sub(step), wanted + step]);
    middle(wall, nearest_first.filter(|&bay| bay < count).find(|&bay| is_open(wall, bay)).unwrap_or(wanted))
}

/// Moves each door that opens on a neighbour's wall to the clear bay that is nearest the street. A building with
/// no such bay has no way in, and goes. With `needs_own_way`, so does one whose way out misses the street beside it, or
/// crosses another flat.
pub fn move_blocked(
    lots: &mut [(Option<Building>, Flat)],
    block: &Block,
    site: &Site,
    grade: &dyn Surface,
    needs_own_way: bool,
) {
    const LONGEST_DETOUR_M: f64 = 1.5;
    let bounds: Vec<Bounds> = lots.iter().map(|(_, flat)| flat.outline.bounds().grown(1.0)).collect();
    for i in 0..lots.len() {
        let Some(building) = &lots[i].0 else { continue };
        let neighbours_at = |point: Point| {
            let near =
                lots.iter().zip(&bounds).enumerate().filter(move |(j, (_, bounds))| *j != i && bounds.contains(point));
            near.filter_map(|(_, ((other, flat), _))| Some((other.as_ref()?, flat)))
        };
        let is_clear =
            |point: Point, room: f64| neighbours_at(point).all(|(other, _)| other.footprint.distance_to(point) > room);
        let way_out = |(at, outward): (Point, Point)| {
            let to_kerb = block.kerb.rings().filter_map(|kerb| ring::ray(kerb, at, outward, 60.0)).reduce(f64::min)?;
            let way =
                line::densify(&[at + outward * 0.4, at + outward * (to_kerb - block.sidewalk_width).max(0.5)], 0.5);
            let is_own = || {
                let is_direct =
                    to_kerb < (lots[i].1.front - at).dot(outward).max(0.0) + block.sidewalk_width + LONGEST_DETOUR_M;
                is_direct
                    && !site.is_on_open_edge(at + outward * to_kerb)
                    && to_kerb > block.sidewalk_width - 0.5
                    && way.iter().all(|&point| neighbours_at(point).all(|it| !it.1.outline.contains(point)))
            };
            let is_open = way.iter().all(|&point| is_clear(point, 0.35) && !building.footprint.contains(point));
            (is_open && (!needs_own_way || is_own())).then_some((to_kerb, at))
        };
        let (door, outward) = (building.door.truncate(), building.door_facing());
        let is_sound =
            if needs_own_way { way_out((door, outward)).is_some() } else { is_clear(door + outward * 0.5, 0.2) };
        if is_sound {
            continue;
        }
        // A model's door is where its maker put it.
        let walls =
            ring::edges(&building.footprint.outer).filter(|(a, b)| a.distance(*b) > 0.8 && building.model.is_none());
        let bays = walls.flat_map(|(a, b)| {
            let count = building.bays((a, b));
            (0..count)
                .map(move |bay| (a.lerp(b, (f64::from(bay) + 0.5) / f64::from(count)), -(b - a).normalize().perp()))
        });
        match (bays.filter_map(way_out).min_by(|a, b| a.0.total_cmp(&b.0)), &mut lots[i].0) {
            (Some((_, door)), Some(building)) => {
                building.base = building.base.max(snap_length(grade.height(door) + KERB_HEIGHT_M + THRESHOLD_M));
                building.door = snap(door).extend(building.base);
            }
            (_, building) => *building = None,
        }
    }
}

/// In version 2, brings a ground floor to the sidewalk outside its door.
pub fn meet_the_street(building: &mut Building, flat: &Flat, block: &Block, ground: &Ground) {
    if building.mapped.is_some() {
        return;
    }
    let (door, outward) = (building.door.truncate(), building.door_facing());
    let to_kerb = block.kerb.rings().filter_map(|kerb| ring::ray(kerb, door, outward, 60.0)).reduce(f64::min);
    let on_sidewalk =
        |past: f64| to_kerb.map_or(flat.front, |reach| door + outward * (reach - block.sidewalk_width + past).max(0.3));
    let on_steps = ground.relief.as_ref().and_then(|relief| relief.on_flight(on_sidewalk(0.3)));
    // Its very back, since between two streets at different levels a sidewalk slopes across.
    building.stand_on(flat, on_steps.unwrap_or_else(|| ground.grade.height_once(on_sidewalk(0.0))));
}
