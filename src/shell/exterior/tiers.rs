//! The shell of a generated building.

use super::slope::Slope;
use super::{
    Bay, BayWindow, Door, Doors, Edge, Look, Shell, Surroundings, Volume, Wall, Windows, door, jetty, outward, storeys,
};
use crate::city::Building;
use crate::config::Layout;
use crate::geom::{Bounds, Polygon, line, ring};
use std::borrow::Cow;
use std::ops::Range;

const FOOTING_M: f64 = 1.5;
/// A terrace reaches at least this far before its door.
const THRESHOLD_M: f64 = 0.7;

pub(super) fn raise<'a>(shell: &mut Shell<'a>, around: &dyn Surroundings, doors: Doors) {
    let (building, look) = (shell.building, shell.look);
    shell.foot = foot(building, around);
    if building.model.is_some() {
        return;
    }
    let (door, mut first) = (Door::own(building), 0);
    shell.door = Some(door);
    for tier in &building.tiers {
        let (outline, floors) = (&tier.outline, first..tier.floors);
        let mut walls: Vec<Wall> = match &shell.volumes[..] {
            [] => lowest_walls(shell, door, around, doors),
            [lowest, ..] => outline.edges().map(|edge| upper_wall(lowest, edge, floors.clone())).collect(),
        };
        if let (Some(below), Doors::All) = (shell.volumes.last(), doors) {
            let terraces = storeys::terraces(below.outline, std::slice::from_ref(outline));
            walls.iter_mut().for_each(|wall| wall.open_on_to_one_of(&terraces));
        }
        walls.iter_mut().for_each(|wall| wall.lay_panels(building, &look));
        let foot = if first == 0 { shell.foot } else { building.level(first) };
        let building = Cow::Borrowed(building);
        shell.volumes.push(Volume {
            building,
            mapped: None,
            look,
            outline,
            floors,
            foot,
            walls,
            galleries: Vec::new(),
        });
        first = tier.floors;
    }
}

/// Terraces and sidewalks beside a wall may be far below the ground at its corners.
fn foot(building: &Building, around: &dyn Surroundings) -> f64 {
    let (middle, step) = (building.footprint.centroid(), if around.plan().ground.relief.is_some() { 4.0 } else { 1e6 });
    let points = line::densify(&ring::closed(&building.footprint.outer), step).into_iter();
    points.map(|at| around.ground_at(at.move_towards(middle, -0.5))).fold(building.base, f64::min) - FOOTING_M
}

fn lowest_walls(shell: &Shell, door: Door, around: &dyn Surroundings, doors: Doors) -> Vec<Wall> {
    let (building, look, plan) = (shell.building, &shell.look, around.plan());
    let (block, is_terraced) =
        (&plan.blocks[plan.flats[building.flat].block], building.style.layout == Layout::Terraced);
    let mut walls = Vec::new();
    for edge @ (a, b) in building.tiers[0].outline.edges() {
        let mut wall = Wall::new(building, look, edge, 0..building.tiers[0].floors, look.back);
        wall.take_door(door);
        wall.has_neighbour = has_neighbour(around, building, edge);
        wall.is_party = is_terraced && wall.has_neighbour;
        // A terrace that stands back behind areaways still fronts its streets.
        let forward = outward(edge) * building.style.setback.0;
        let has_areaway = is_terraced && !wall.is_party && building.style.setback.0 != 0.0;
        wall.is_front = wall.door_bay.is_some()
            || block.faces_street(a, b)
            || has_areaway && block.faces_street(a + forward, b + forward);
        if !wall.is_party {
            wall.slope = Slope::of(around, building, edge);
        }
        walls.push(wall);
    }
    if doors != Doors::None {
        door::add_side_door(&mut walls, building, around);
    }
    for wall in &mut walls {
        wall.glaze(building, look, doors != Doors::None);
        wall.dress(building, look, around, doors);
        wall.let_shops(building, look);
        if doors != Doors::None {
            wall.open_shops(building, around);
        }
    }
    if building.is_jettied() {
        jetty::overhang(building, &mut walls);
    }
    walls
}

/// One that is flush with a wall of the lowest tier carries that on.
fn upper_wall(lowest: &Volume, edge @ (a, b): Edge, floors: Range<u32>) -> Wall {
    let (building, look, middle) = (&*lowest.building, &lowest.look, a.midpoint(b));
    let is_under = |wall: &&Wall| line::closest_on_segment(wall.edge.0, wall.edge.1, middle).distance(middle) < 0.05;
    let under = lowest.walls.iter().find(is_under);
    let facing = match under {
        Some(under) if under.is_party => look.back.with(Windows::NONE),
        Some(under) if under.is_front => look.upper,
        Some(_) => look.back,
        None => look.tower,
    };
    let mut wall = Wall::new(building, look, edge, floors, facing);
    (wall.lower_floors, wall.is_party) = under.map_or((0, false), |it| (it.lower_floors, it.is_party));
    let storey: Vec<Bay> =
        (0..wall.bays).map(|bay| wall.oddity(building, facing, bay, wall.floors.start as i32)).collect();
    wall.grid = storey.repeat(wall.floors.len());
    wall
}

fn has_neighbour(around: &dyn Surroundings, building: &Building, edge @ (a, b): Edge) -> bool {
    let beyond = a.lerp(b, 0.5) + outward(edge) * 0.4;
    building.style.layout != Layout::Detached
        && around.buildings_in(Bounds::around(beyond, 0.0)).iter().any(|other| other.footprint.contains(beyond))
}

impl Wall {
    /// With a bay window and balconies.
    pub(super) fn dress(&mut self, building: &Building, look: &Look, around: &dyn Surroundings, doors: Doors) {
        if !self.is_dressed() {
            return;
        }
        if self.has_bands(building, look) {
            return self.hang_bands(building, around, doors == Doors::All);
        }
        if self.door_bay.is_some() && self.has_room && self.is_open_front() {
            self.bay_window = BayWindow::of(around, building);
        }
        if doors == Doors::All {
            self.put_screens();
            self.hang_railed(building, look, around.plan().flats[building.flat].facing);
        }
    }

    /// Its door is in the bay nearest its middle that has a terrace before it.
    fn open_on_to_one_of(&mut self, terraces: &[Polygon]) {
        let has_terrace = |bay: &u32| {
            let jambs = [0.3, 0.7].map(|share| self.at(f64::from(*bay) + share) + self.outward() * THRESHOLD_M);
            terraces.iter().any(|terrace| jambs.iter().all(|&jamb| terrace.contains(jamb)))
        };
        let door = (0..self.bays).filter(has_terrace).min_by_key(|&bay| (2 * bay + 1).abs_diff(self.bays));
        if let Some(place) = door.and_then(|bay| self.grid.get_mut(bay as usize)) {
            *place = Bay::BalconyDoor;
        }
    }
}
