//! Halls, lobbies, corridors, stairs and lifts.

use super::{decor, hours, seating, service};
use crate::shell::furnishing::{Item, Layout, Lighting, Need, Pastime};
use crate::shell::{DoorwayKind, Occupancy};

fn has_door(layout: &Layout, kind: DoorwayKind) -> bool {
    layout.site.doors.iter().any(|door| door.kind == kind)
}

fn mats(layout: &mut Layout, kind: DoorwayKind, chance: f64) {
    for door in layout.site.doors.clone().into_iter().filter(|door| door.kind == kind) {
        if layout.next_seed("mat").at(door.spot.at.as_ivec2()).chance(chance) {
            decor::mat(layout, door.spot, (0.8 * door.width).min(1.6));
        }
    }
}

pub fn hall(layout: &mut Layout) {
    if has_door(layout, DoorwayKind::Street) || has_door(layout, DoorwayKind::Entrance) {
        mats(layout, DoorwayKind::Street, 1.0);
        mats(layout, DoorwayKind::Entrance, 0.6);
        layout.hang_on_wall(Item::Coats, 0.75, [0.8, 0.13, 1.05], 0.05);
    }
    runner(layout);
    decor::dressed(layout, Item::Console, [0.9, 0.32, 0.8], Item::Mirror);
    if layout.site.area > 8.0 {
        layout.put_by_wall(Item::Bench, [0.95, 0.36, 0.46], 0.7);
    }
    if layout.site.area > 14.0 {
        layout.put_in_corner(Item::Wardrobe, [1.0, 0.58, 2.08], 0.8);
    }
    decor::plants(layout, decor::share(layout, "plants", 14.0));
    decor::pictures(layout, decor::share(layout, "pictures", 4.0));
    layout.light_room(Lighting {
        item: layout.seed("lamp").pick(&[Item::Pendant, Item::CeilingLight]),
        ..Lighting::PASSAGE
    });
}

/// A long rug down the middle.
fn runner(layout: &mut Layout) {
    let (corner, size) = layout.site.frame(layout.site.axis.perp());
    if size.x > 3.2 && layout.seed("runner").chance(0.6) {
        decor::rug(
            layout,
            corner.moved(size.x / 2.0, size.y / 2.0),
            [(size.x - 2.0).min(4.5), (0.6 * size.y).min(1.4)],
        );
    }
}

pub fn corridor(layout: &mut Layout) {
    if layout.site.is_in_home() {
        return hall(layout);
    }
    let is_office = layout.site.interior.brief.occupancy == Occupancy::Offices;
    mats(layout, DoorwayKind::Entrance, if is_office { 0.0 } else { 0.7 });
    entrance(layout);
    decor::plants(layout, decor::share(layout, "plants", 40.0));
    decor::pictures(layout, decor::share(layout, "pictures", if is_office { 10.0 } else { 25.0 }));
    layout.light_room(if is_office { Lighting::OFFICE } else { Lighting::PASSAGE });
}

/// What a common part has: an extinguisher and, by the street door, a mat and the mailboxes.
fn entrance(layout: &mut Layout) {
    mats(layout, DoorwayKind::Street, 1.0);
    if has_door(layout, DoorwayKind::Street) && layout.site.interior.brief.occupancy == Occupancy::Apartments {
        [1.8, 1.2, 0.6]
            .into_iter()
            .find_map(|width| layout.hang_on_wall(Item::Mailboxes, 0.85, [width, 0.13, 0.8], 0.1));
    }
    if let Some(run) = layout.best_run(0.4, Need::hanging(0.13, [0.7, 1.25]), |run| -run.length) {
        layout.try_hang(Item::Extinguisher, run.end(0, 0.4), 0.7, [0.14, 0.13, 0.55]);
    }
}

pub fn lobby(layout: &mut Layout) {
    let is_entrance = has_door(layout, DoorwayKind::Street);
    let is_office = layout.site.interior.brief.occupancy == Occupancy::Offices;
    mats(layout, DoorwayKind::Entrance, if is_office { 0.0 } else { 0.7 });
    if is_entrance && (is_office || layout.site.area > 60.0) {
        reception(layout);
    } else if layout.site.area > 14.0 {
        layout.put_by_wall(Item::Bench, [1.3, 0.42, 0.46], 1.2);
    }
    entrance(layout);
    decor::plants(layout, decor::share(layout, "plants", if is_entrance { 12.0 } else { 25.0 }));
    decor::pictures(layout, decor::share(layout, "pictures", 14.0));
    let item = if is_entrance && layout.site.area > 14.0 { Item::Pendant } else { Item::CeilingLight };
    layout.light_room(Lighting { item, lux: 200.0, ..Lighting::PASSAGE });
}

/// A desk, and seats for those who wait.
pub fn reception(layout: &mut Layout) {
    if let Some(desk) = service::counter(layout, &[Item::Reception], None, hours::WAKING) {
        let visitor = desk.moved(0.3, 0.45).reversed();
        service::customer(layout, visitor, Pastime::Talking, hours::WORKING);
    }
    let waiting = (0.25, hours::WORKING);
    if layout.site.area > 18.0 {
        seating::by_a_wall(layout, waiting);
    }
    for _ in 0..((layout.site.area / 60.0) as usize).min(6) {
        let (corner, size) = layout.site.frame(layout.site.axis.perp());
        let [right, ahead] = [0, 1].map(|axis| layout.next_seed("lounge").numbered(axis).between(0.15, 0.85));
        seating::lounge_near(layout, corner.moved(right * size.x, ahead * size.y).at, waiting);
    }
}

pub fn stair(layout: &mut Layout) {
    if layout.site.is_in_home() {
        hall(layout);
    } else {
        entrance(layout);
        layout.light_room(Lighting::PASSAGE);
    }
    layout.light_flights();
}

/// Its fitting is part of the car.
pub fn lift(layout: &mut Layout) {
    layout.light(layout.furnishing().hub.extend(2.05), 700.0, 3800.0);
}
