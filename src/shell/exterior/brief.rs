//! From a shell to its brief: which of its painted windows and doors a room could have.

use super::mapped::PARTY_GAP_M;
use super::storeys::LEVEL_M;
use super::{Bay, Door, Edge, OVERHANG_M, PaintedBay, Shell, Solid, Surroundings, Wall, outward, solids_around};
use crate::config::Glazing;
use crate::geom::{Polygon, line};
use crate::shell::landmark::Civic;
use crate::shell::{Brief, EXTERIOR_WALL_M, Head, Opening, OpeningKind, SLAB_M, Storey};

/// Between two openings there is room for a partition.
const NARROWEST_PIER_M: f64 = 0.16;
/// What an opening leaves at a room's corner, under its ceiling and, if it is a window, over its floor.
const MARGIN_M: f64 = 0.04;
const NARROWEST_DOOR_M: f64 = 0.85;
const LOWEST_DOOR_M: f64 = 1.9;
/// A window of which a room would have less than this share, across or up, stays painted.
const LEAST_SHARE: f64 = 0.6;
/// The walls of a map's parts may be out of line by this much.
const OUT_OF_LINE_M: f64 = 0.12;

impl Shell<'_> {
    /// One of the user's models has none, and nor has a building whose door opens on no floor.
    pub fn brief(&self, around: &dyn Surroundings) -> Option<Brief> {
        let (building, mut storeys) = (self.building, self.storeys());
        if building.mapped.is_some() {
            self.make_way(&mut storeys, around);
        }
        let walls = || self.volumes.iter().flat_map(|volume| &volume.walls);
        // The building's own door comes first.
        let own = walls().find(|wall| wall.door_bay.is_some())?;
        let ground_floor = storeys.first_mut()?;
        let door = street_door(own, &own.doors[0], ground_floor)?;
        ground_floor.openings.push(self.fitted(door, ground_floor).unwrap_or(door));
        for (wall, door) in walls().flat_map(|wall| wall.doors.iter().map(move |door| (wall, door))) {
            if let Some(door) = street_door(wall, door, ground_floor).and_then(|it| self.fitted(it, ground_floor)) {
                add(door, ground_floor, true);
            }
        }

        let mut solids = solids_around(building, around);
        solids.retain(|solid| !building.tiers.iter().any(|tier| std::ptr::eq(&tier.outline, solid.outline)));
        let may_overlap = building.mapped.is_some() && self.volumes.len() > 1;
        for panel in walls().flat_map(|wall| &wall.panels).filter(|panel| panel.holds != Bay::Blind) {
            for bay in panel.painted_bays().filter(|bay| !is_walled_up(bay, &solids)) {
                let [sill, head] = bay.window().1;
                let height = if self.look.is_civic { sill.min(building.base) } else { sill.midpoint(head) };
                let Some(floor) = storeys.partition_point(|it| it.level <= height).checked_sub(1) else { continue };
                let storey = &mut storeys[floor];
                if let Some(opening) = self.opening(bay, panel.holds, storey).and_then(|it| self.fitted(it, storey)) {
                    add(opening, storey, may_overlap);
                }
            }
        }
        let top = storeys.last().map(|storey| storey.level + storey.height)?;
        let (roof_decks, occupancy) = (self.roof_decks(top), self.occupancy());
        let crown = building.topping.map(|topping| topping.crown).filter(|crown| crown.is_civic());
        let civic = crown.map(|crown| Civic::Crowned(crown).into());
        Some(Brief { building: building.id.clone(), seed: building.seed, occupancy, civic, storeys, roof_decks })
    }

    /// What lies between the floor and the ceiling, and leaves piers. A hall's windows are several floors high.
    fn opening(&self, bay: PaintedBay, holds: Bay, storey: &Storey) -> Option<Opening> {
        let ((left, right), painted) = bay.window();
        let [sill, head] = painted.map(|height| height - storey.level);
        let top = if self.look.is_civic { head } else { head.min(storey.height - SLAB_M - MARGIN_M) };
        let is_passable = sill.abs() < LEVEL_M && top > LOWEST_DOOR_M;
        let (kind, bottom) = match holds {
            Bay::BalconyDoor if is_passable => (OpeningKind::BalconyDoor, 0.0),
            Bay::ShopDoor(trade) if is_passable => (OpeningKind::ShopDoor(trade), 0.0),
            Bay::BalconyDoor | Bay::ShopDoor(_) => return None,
            _ => (OpeningKind::Window(bay.facing.windows.glazing), sill.max(MARGIN_M)),
        };
        let trimmed = (NARROWEST_PIER_M / 2.0 - bay.edge.0.distance(left)).max(0.0);
        let ends = [left.move_towards(right, trimmed), right.move_towards(left, trimmed)];
        let shape = match kind {
            OpeningKind::Window(Glazing::Arched) if 2.0 * (top - bottom) > left.distance(right) => Head::Round,
            OpeningKind::Window(Glazing::Arched) => Head::Lunette,
            _ => Head::Flat,
        };
        let opening =
            Opening { kind, ends, heights: [bottom, top], head: shape, depth: EXTERIOR_WALL_M, bay: Some(bay) };
        (top - bottom > LEAST_SHARE * (head - sill)).then_some(opening)
    }

    /// The part of an opening that has an inner face behind it, with the depth to that face.
    fn fitted(&self, opening: Opening, storey: &Storey) -> Option<Opening> {
        let (start, (along, width)) = (opening.ends[0], (opening.ends[1] - opening.ends[0]).normalize_and_length());
        let overhang = if self.building.is_jettied() { 3.0 * OVERHANG_M } else { 0.0 };
        let depths = EXTERIOR_WALL_M - OUT_OF_LINE_M..EXTERIOR_WALL_M + OUT_OF_LINE_M + overhang;
        let least = if opening.is_door() { NARROWEST_DOOR_M } else { LEAST_SHARE * width };
        let behind = |(a, b): Edge| {
            let (first, last) = ((a - start).dot(along), (b - start).dot(along));
            let span = [(first + MARGIN_M).max(0.0), (last - MARGIN_M).min(width)];
            if span[1] - span[0] < least || last - first < 0.99 * a.distance(b) {
                return None;
            }
            let middle = a.lerp(b, (span[0].midpoint(span[1]) - first) / (last - first));
            let (ends, depth) = (span.map(|it| start + along * it), along.perp_dot(middle - start));
            depths.contains(&depth).then_some(Opening { ends, depth, ..opening })
        };
        storey.insides.iter().flat_map(Polygon::edges).find_map(behind)
    }
}

fn street_door(wall: &Wall, door: &Door, storey: &Storey) -> Option<Opening> {
    let (middle, half) = (line::closest_on_segment(wall.edge.0, wall.edge.1, door.at), door.size.x / 2.0);
    let ends = [-half, half].map(|aside| middle + wall.outward().perp() * aside);
    let head = door.size.y.min(storey.height - SLAB_M - MARGIN_M);
    let has_floor = storey.insides.iter().any(|inside| inside.distance_to(middle) < 3.0 * EXTERIOR_WALL_M);
    let is_level = (wall.levels[0] - storey.level).abs() < LEVEL_M;
    let opening = Opening {
        kind: OpeningKind::StreetDoor,
        ends,
        heights: [0.0, head],
        head: Head::Flat,
        depth: EXTERIOR_WALL_M,
        bay: None,
    };
    (has_floor && is_level).then_some(opening)
}

/// Whether another building, or another part, stands right before a bay's window.
fn is_walled_up(bay: &PaintedBay, solids: &[Solid]) -> bool {
    let ((left, right), [sill, head]) = bay.window();
    let before = [0.15, 0.85].map(|share| left.lerp(right, share) + outward(bay.edge) * PARTY_GAP_M);
    solids.iter().any(|solid| before.iter().any(|at| solid.holds(at.extend(sill.midpoint(head)))))
}

/// Where two parts share a wall, the first has its openings.
fn add(opening: Opening, storey: &mut Storey, may_overlap: bool) {
    let [a, b] = opening.ends;
    let overlaps = |other: &Opening| line::segment_gap(a, b, other.ends[0], other.ends[1]) < OUT_OF_LINE_M;
    if !may_overlap || !storey.openings.iter().any(overlaps) {
        storey.openings.push(opening);
    }
}
