//! The shell of a building from a map. Each slab of each part has the walls of a plain building of its own.

use super::slope::Slope;
use super::{Door, Doors, Edge, Shell, Solid, Surroundings, Volume, Wall, door, galleries, outward};
use crate::city::{Building, MappedBuilding, Outlook, Part, RoofShape, Slab, Tier};
use crate::config::Roof;
use crate::geom::Point;
use std::borrow::Cow;

/// A neighbour this near a wall stands against it.
pub(super) const PARTY_GAP_M: f64 = 0.55;
/// Anything thinner is a canopy, which hides no window.
const THINNEST_NEIGHBOUR_M: f64 = 1.5;
const SHORTEST_ROW_M: f64 = 20.0;

pub(super) fn raise<'a>(shell: &mut Shell<'a>, map: &'a MappedBuilding, around: &dyn Surroundings, doors: Doors) {
    let (building, usual) = (shell.building, shell.look);
    let look_of = |part: &Part| if map.is_civic { usual.clad(part).blank() } else { usual.clad(part) };
    (shell.look, shell.foot) = (look_of(&map.parts[0]), map.foot);
    shell.door = building.has_door().then(|| Door::own(building));
    let solids = solids_around(building, around);
    for (part, slab) in map.parts.iter().flat_map(|part| part.slabs.iter().map(move |slab| (part, slab))) {
        let (own, mut look) = (as_building(building, part, slab), look_of(part));
        let is_raised = own.base > building.base;
        if is_raised {
            look.street_level = look.upper;
        }
        let is_dressed = slab.floors.end == part.storeys.count && !map.is_civic && !part.is_plain;
        let has_galleries = is_dressed && galleries::are_on(&own);
        let galleries = if has_galleries { galleries::round(slab, &own, around) } else { Vec::new() };
        let mut walls = Vec::new();
        for (edge, &outlook) in slab.outline.edges().zip(&slab.outlooks).take_while(|_| !part.is_plain) {
            let mut wall = Wall::new(&own, &look, edge, 0..own.floors, look.back);
            wall.covers = (0..wall.bays).map(|bay| top_against(&solids, part, wall.part(&(bay..bay + 1)))).collect();
            if let (Some(door), false) = (shell.door, is_raised) {
                wall.take_door(door);
            }
            wall.look_out(&own, outlook);
            if !is_raised {
                wall.meet_the_ground(&own, around);
            }
            walls.push(wall);
        }
        if doors != Doors::None {
            door::add_side_door(&mut walls, &own, around);
        }
        for wall in &mut walls {
            wall.glaze(&own, &look, doors != Doors::None);
            if is_dressed && !has_galleries {
                wall.dress(&own, &look, around, doors);
            }
            wall.let_shops(&own, &look);
            if doors != Doors::None && !is_raised {
                wall.open_shops(&own, around);
            }
            if doors == Doors::All {
                wall.open_on_to(&galleries);
            }
            wall.lay_panels(&own, &look);
        }
        shell.volumes.push(Volume {
            mapped: Some((part, slab)),
            look,
            outline: &slab.outline,
            floors: 0..own.floors,
            foot: if is_raised { own.base } else { map.foot.min(own.base) },
            building: Cow::Owned(own),
            walls,
            galleries,
        });
    }
}

/// Those that may stand against a building's walls, its own among them.
pub fn solids_around<'a>(building: &Building, around: &'a dyn Surroundings) -> Vec<Solid<'a>> {
    let reach = building.footprint.bounds().grown(PARTY_GAP_M);
    let solids = around.buildings_in(reach).into_iter().flat_map(Building::solids);
    solids
        .filter(|it| it.heights[1] - it.heights[0] > THINNEST_NEIGHBOUR_M && it.outline.bounds().meets(reach))
        .collect()
}

/// The top of what stands against a stretch of a part's wall.
pub fn top_against(solids: &[Solid], part: &Part, edge @ (a, b): Edge) -> f64 {
    let beyond: [Point; 2] = [0.3, 0.7].map(|share| a.lerp(b, share) + outward(edge) * PARTY_GAP_M);
    let is_own = |solid: &Solid| part.slabs.iter().any(|slab| std::ptr::eq(&slab.outline, solid.outline));
    let against = solids.iter().filter(|solid| beyond.iter().any(|&at| solid.outline.contains(at)) && !is_own(solid));
    against.map(|solid| solid.heights[1] + 0.7 * solid.roof_height).fold(f64::NEG_INFINITY, f64::max)
}

fn as_building(building: &Building, part: &Part, slab: &Slab) -> Building {
    let (storeys, floors) = (part.storeys, slab.floors.len() as u32);
    Building {
        footprint: slab.outline.clone(),
        base: building.base + storeys.level(slab.floors.start),
        floors,
        ground_storey: if slab.floors.start == 0 { storeys.lowest_height } else { storeys.height },
        storey: storeys.height,
        tiers: vec![Tier { outline: slab.outline.clone(), floors }],
        roof: match part.roof.shape {
            RoofShape::Flat => Roof::Flat,
            RoofShape::Gabled => Roof::Gabled,
            RoofShape::Mansard | RoofShape::Gambrel => Roof::Mansard,
            RoofShape::Sawtooth => Roof::Sawtooth,
            _ => Roof::Hipped,
        },
        roof_height: part.roof.height,
        ..building.clone()
    }
}

impl Wall {
    fn look_out(&mut self, slab: &Building, outlook: Outlook) {
        let (has_door, top_floor) = (self.door_bay.is_some(), slab.level(slab.floors - 1));
        let covered = self.covers.iter().filter(|&&cover| cover > slab.base).count();
        self.is_party = !has_door && (outlook.is_inner || self.covers.iter().all(|&cover| cover > top_floor));
        self.has_neighbour = self.is_party || 2 * covered > self.covers.len();
        self.is_front = has_door || outlook.is_front && !self.is_party;
        self.has_room = outlook.has_room;
    }

    /// It steps down a slope or, on level ground, may have the doors of a row.
    fn meet_the_ground(&mut self, slab: &Building, around: &dyn Surroundings) {
        if !self.is_party {
            self.slope = Slope::of(around, slab, self.edge);
        }
        let Some(step) = slab.mapped.as_ref().and_then(|mapped| mapped.bays_per_door) else { return };
        let is_row = step == 1 || self.length() > SHORTEST_ROW_M;
        if !is_row || !self.is_front || self.slope.is_some() || slab.stoop_height() > 0.0 {
            return;
        }
        let size = door::size(slab, self.bay_width());
        for bay in (self.door_bay.unwrap_or(step / 2) % step..self.bays).step_by(step as usize) {
            if !self.has_door_in(bay) && !self.is_covered(bay, slab.base) && size.x < self.bay_width() {
                self.doors.push(Door { at: self.at(f64::from(bay) + 0.5), outward: self.outward(), size, room: 0.0 });
            }
        }
    }
}
