//! What stands on the decks within a hall. Only some of a deck's edges are walls.

use super::school::BOOKCASE;
use super::{PEW, put_seat};
use crate::geom::{Bounds, line};
use crate::shell::furnishing::{Fixture, Goods, Item, Layout, Need, Run, Spot};
use crate::shell::{Enclosure, RoomUse, SLAB_M};

/// Keeps what hangs in a hall clear of its galleries, and of those who stand on them.
pub fn reserve_decks(layout: &mut Layout) {
    const HEADROOM_M: f64 = 2.3;
    let (interior, own) = (layout.site.interior, layout.site.room);
    let Some(frame) = own.vaulting().map(|vaulting| vaulting.frame) else { return };
    for (floor, room) in interior.floors.iter().flat_map(|floor| floor.rooms.iter().map(move |room| (floor, room))) {
        if matches!(room.enclosure, Enclosure::Gallery { hall, .. } if std::ptr::eq(&interior.floors[0].rooms[hall], own))
        {
            let bounds = Bounds::in_frame(&room.outline.outer, frame.x);
            let spot = Spot { at: frame.x.rotate(bounds.min.with_x(bounds.centre().x)), facing: frame.y };
            let bottom = floor.level - layout.site.floor.level - 2.0 * SLAB_M;
            layout.reserve(spot, bottom, [bounds.size().x, bounds.size().y, HEADROOM_M]);
        }
    }
}

pub fn gallery(layout: &mut Layout) {
    let (interior, level) = (layout.site.interior, layout.site.floor.level);
    let Enclosure::Gallery { hall, .. } = layout.site.room.enclosure else { return };
    let (hall, ground) = (&interior.floors[0].rooms[hall], interior.floors[0].level);
    let is_on_wall =
        |run: &Run| [0.1, run.length - 0.1].iter().all(|&along| hall.outline.has_edge_within(run.at(along).at, 0.03));
    let walls = |layout: &Layout, least: f64, need: Need| -> Vec<Run> {
        layout.wall_runs(least, need).into_iter().filter(is_on_wall).collect()
    };
    let is_highest = interior.floors.last().is_some_and(|floor| floor.level == level);
    if hall.purpose == RoomUse::Nave && is_highest {
        let widest =
            walls(layout, 1.8, Need::standing(0.8, 2.0, 0.5)).into_iter().max_by(|a, b| a.length.total_cmp(&b.length));
        if let (Some(run), Some(vaulting)) = (widest, hall.vaulting()) {
            let width = (0.7 * run.length).clamp(1.8, 5.5);
            let ceiling =
                |side: f64| vaulting.height_over(run.middle().moved(side * width / 2.0, 0.8).at).unwrap_or(0.0);
            let height = (ground + ceiling(-1.0).min(ceiling(1.0)) - level - 0.3).clamp(2.0, 6.0);
            layout.put(Item::Civic(Fixture::Organ), run.middle(), [width, 0.8, height], 0.5);
        }
    }
    if hall.purpose == RoomUse::Library {
        let windows = || hall.openings.iter().map(|&i| interior.storey(0).openings[i]);
        let is_blank = |spot: &Spot| {
            let mut beside = windows()
                .filter(|it| line::closest_on_segment(it.ends[0], it.ends[1], spot.at).distance(spot.at) < 0.6);
            beside.all(|it| ground + it.heights[1] < level || ground + it.heights[0] > level + BOOKCASE[2])
        };
        let runs = walls(layout, BOOKCASE[0], Need::standing(BOOKCASE[1], BOOKCASE[2], 0.7));
        for spot in runs.into_iter().flat_map(|run| run.spots(BOOKCASE[0], 0.0)).filter(is_blank) {
            layout.put(Item::Shelves(Goods::Books), spot, BOOKCASE, 0.0);
        }
    }
    let seat = if hall.purpose == RoomUse::Nave { Item::Civic(Fixture::Pew) } else { Item::Bench };
    let runs = walls(layout, 2.2, Need::standing(PEW[0], PEW[1], 0.8));
    for spot in runs.into_iter().flat_map(|run| run.spots(1.9, 1.5)).take(6) {
        put_seat(layout, seat, spot, 1.9, 0.1);
    }
}
