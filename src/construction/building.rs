//! One building's walls, from its plinth to its roof.

use super::facade::{Facing, Windows};
use super::fronts::{self, Front};
use super::look::Look;
use super::roof::Roofer;
use super::stoop::Stoop;
use super::street_floor::StreetFloor;
use super::trim::Joiner;
use super::{Constructor, Detail, Meshes, crown, jetty};
use crate::city::{Building, KERB_HEIGHT_M};
use crate::config::{Layout, Roof};
use crate::geom::{Bounds, Point, Polygon, line, ring};
use crate::mesh::MeshBuilder;

/// The height of a row of windows in a hall.
const HALL_STOREY_M: f64 = 8.0;

pub type Edge = (Point, Point);

/// One wall of the lowest tier, and what it faces.
struct Side<'a> {
    edge: Edge,
    has_neighbour: bool,
    is_party: bool,
    is_front: bool,
    door_bay: Option<u32>,
    stepped: Option<StreetFloor<'a>>,
}

impl<'a> Side<'a> {
    fn of(city: &Constructor, building: &'a Building, edge @ (a, b): Edge) -> Self {
        let (door, is_terraced) = (building.door.truncate(), building.style.layout == Layout::Terraced);
        let has_door = line::closest_on_segment(a, b, door).distance(door) < 0.01;
        let has_neighbour = has_neighbour(city, building, edge);
        let is_party = is_terraced && has_neighbour;
        // A terrace that stands back behind areaways still fronts its streets.
        let forward =
            -(b - a).normalize().perp() * if is_terraced && !is_party { building.style.setback.0 } else { 0.0 };
        let block = &city.plan.blocks[city.plan.flats[building.flat].block];
        Self {
            edge,
            has_neighbour,
            is_party,
            is_front: has_door || block.faces_street(a + forward, b + forward),
            door_bay: has_door.then(|| (door.distance(a) / a.distance(b) * f64::from(building.bays(edge))) as u32),
            stepped: if is_party { None } else { StreetFloor::of(city, building, edge) },
        }
    }

    /// Whether it fronts a street, and the ground leaves room for what stands out from it.
    fn is_open_front(&self) -> bool {
        self.is_front && !self.stepped.as_ref().is_some_and(StreetFloor::is_dug_in)
    }
}

fn has_neighbour(city: &Constructor, building: &Building, (a, b): Edge) -> bool {
    let beyond = a.lerp(b, 0.5) - (b - a).normalize().perp() * 0.4;
    let mut near = city.buildings_near(Bounds::around(beyond, 0.0));
    building.style.layout != Layout::Detached && near.any(|other| other.footprint.contains(beyond))
}

impl Constructor {
    pub(super) fn has_shop(&self, building: &Building) -> bool {
        building.has("shop", building.style.shops)
    }
}

pub fn build(city: &Constructor, building: &Building, stoop: &Stoop, detail: Detail, meshes: &mut Meshes) {
    let plan = &city.plan;
    let ground = |point: Point| city.height(point) + KERB_HEIGHT_M;
    // Terraces and sidewalks beside a wall may be far below the ground at its corners.
    let middle = building.footprint.centroid();
    let around =
        line::densify(&ring::closed(&building.footprint.outer), if plan.ground.relief.is_some() { 4.0 } else { 1e6 });
    let foot = around.into_iter().map(|at| ground(at.move_towards(middle, -0.5))).fold(building.base, f64::min) - 1.5;
    let mut random = building.seed.named("look").stream();
    let (look, flat) = (Look::of(building, city.shop_share(building), &mut random), &plan.flats[building.flat]);
    if detail != Detail::Far {
        stoop.build(city, building, &look, foot, detail, meshes);
    }
    if building.model.is_some() {
        if building.podium.is_none() {
            meshes.solid.prism(&building.footprint.outer, [foot, building.base - 0.02], building.style.plinth.finish());
        }
        return;
    }

    let (mason, joiner) =
        (Mason { city, building, look: &look, detail, foot }, Joiner { building, look: &look, detail });
    let sides: Vec<Side> = building.tiers[0].outline.edges().map(|edge| Side::of(city, building, edge)).collect();
    let overhangs: Vec<bool> = sides.iter().map(|side| side.is_open_front() && !side.is_party).collect();
    let jetties = if building.is_jettied() { jetty::outlines(building, &overhangs) } else { Vec::new() };
    for (i, side) in sides.iter().enumerate() {
        let mut edges = vec![side.edge; building.tiers[0].floors as usize];
        for (edge, outline) in edges.iter_mut().zip(&jetties) {
            *edge = (outline[i], outline[(i + 1) % outline.len()]);
        }
        mason.side(side, &edges, meshes);
        mason.dress(side, &edges, &joiner, meshes);
    }
    let overhanging = jetties.last().map(|outline| Polygon::from(outline.clone()));
    let is_party = |edge: Edge| building.style.layout == Layout::Terraced && has_neighbour(city, building, edge);
    let mut first = 0;
    for (level, tier) in building.tiers.iter().enumerate() {
        for edge in tier.outline.edges().filter(|_| level > 0) {
            mason.floors(edge, look.tower, first..tier.floors, &mut meshes.facades);
            if detail != Detail::Far {
                joiner.piers(edge, look.tower, first..tier.floors, &mut meshes.solid);
            }
        }
        let (top, is_highest) = (building.level(tier.floors), level + 1 == building.tiers.len());
        let outline = overhanging.as_ref().unwrap_or(&tier.outline);
        let roofer = Roofer { building, look: &look, detail, outline, top, facing: flat.facing };
        if !(is_highest && building.roof != Roof::Flat && roofer.pitched(&is_party, &mut random, meshes)) {
            roofer.flat(level, &mut random, meshes);
        }
        first = tier.floors;
    }
    crown::build(building, &look, flat.facing, meshes);
    if detail != Detail::Far {
        joiner.door(foot, meshes);
    }
}

struct Mason<'a> {
    city: &'a Constructor,
    building: &'a Building,
    look: &'a Look,
    detail: Detail,
    /// The bottom of the plinth.
    foot: f64,
}

impl Mason<'_> {
    /// `edges` has the wall on each floor.
    fn side(&self, side: &Side, edges: &[Edge], meshes: &mut Meshes) {
        let (&Self { building, look, detail, .. }, edge @ (a, b)) = (self, side.edge);
        let is_blank_end = side.door_bay.is_none()
            && building.has("blank ends", building.style.blank_ends)
            && fronts::is_end(building, edge);
        let facing = if side.is_party || is_blank_end { look.upper.with(Windows::NONE) } else { look.upper };
        let street_level = if side.is_front { look.street_level } else { facing };
        let (floors, door_bay) = (edges.len() as u32, side.door_bay.filter(|_| detail != Detail::Far));
        let ceiling = self.ceiling(floors);
        let joints = if let Some(stepped) = &side.stepped {
            for (part, top) in stepped.build([street_level, facing], door_bay, ceiling, &mut meshes.facades) {
                self.plinth(part, top, side, meshes);
            }
            (1..building.bays(edge)).collect()
        } else {
            let ground = self.city.height(a).min(self.city.height(b)) + KERB_HEIGHT_M;
            let is_plinth_seen = self.city.plan.ground.relief.is_some() || building.base - ground > 0.3;
            if detail == Detail::Near || detail == Detail::Plain && !side.is_party || is_plinth_seen {
                self.plinth(edge, building.base, side, meshes);
            }
            self.ground_floor(edge, street_level, door_bay, ceiling, &mut meshes.facades)
        };
        if !building.is_jettied() {
            return self.upper_floors(edge, facing, floors, &joints, &mut meshes.facades);
        }
        for (floor, &own) in (0..).zip(edges).skip(1) {
            let heights = [building.level(floor), building.level(floor + 1)];
            facing.wall(own, heights, building.bays(edge), (floor, 1), &mut meshes.facades);
        }
        jetty::carry(building, look, edges, detail, meshes);
    }

    /// From the foot up to `top`, with the basement's windows if a stoop lifts the ground floor.
    fn plinth(&self, edge @ (a, b): Edge, mut top: f64, side: &Side, meshes: &mut Meshes) {
        let building = self.building;
        if building.stoop_height() > 0.0 && top == building.base && !side.is_party {
            top -= building.stoop_height();
            self.look.basement(building).wall(
                edge,
                [top, building.base],
                building.bays(edge),
                (0, 1),
                &mut meshes.facades,
            );
        }
        meshes.solid.wall(a, b, [self.foot.min(top), top], building.style.plinth.finish());
    }

    fn dress(&self, side: &Side, edges: &[Edge], joiner: &Joiner, meshes: &mut Meshes) {
        let (&Self { city, building, look, detail, .. }, (a, b)) = (self, side.edge);
        if side.has_neighbour && !side.is_front {
            return;
        }
        let is_on_street = side.is_open_front();
        Front { city, building, look, detail, edges, door_bay: side.door_bay, is_on_street }.dress(meshes);
        if detail == Detail::Far || a.distance(b) < 2.0 {
            return;
        }
        if !building.is_jettied() {
            joiner.dress(side.edge, edges.len() as u32, is_on_street, meshes);
        }
        if is_on_street && look.has_shop() {
            let shopfronts = side.stepped.as_ref().map_or(vec![(side.edge, building.base)], StreetFloor::shopfronts);
            shopfronts.into_iter().for_each(|(part, floor)| joiner.shopfront(part, floor, meshes));
        }
    }

    /// How many rows of windows a wall with these floors has.
    fn rows(&self, floors: u32) -> u32 {
        let height = self.building.level(floors) - self.building.base;
        if self.look.is_civic { (height / HALL_STOREY_M).round().max(1.0) as u32 } else { floors }
    }

    /// The top of the lowest row.
    fn ceiling(&self, floors: u32) -> f64 {
        let (base, top) = (self.building.base, self.building.level(floors));
        if self.look.is_civic { base + (top - base) / f64::from(self.rows(floors)) } else { self.building.level(1) }
    }

    /// The door takes the place of one bay's window. Returns the bays at which two walls meet.
    fn ground_floor(
        &self,
        edge @ (a, b): Edge,
        facing: Facing,
        door: Option<u32>,
        ceiling: f64,
        mesh: &mut MeshBuilder,
    ) -> Vec<u32> {
        let bays = self.building.bays(edge);
        let at = |bay: u32| a.lerp(b, f64::from(bay) / f64::from(bays));
        let around =
            |door: u32| vec![(0, door, facing), (door, door + 1, facing.with(Windows::NONE)), (door + 1, bays, facing)];
        let mut joints = Vec::new();
        for (from, to, facing) in door.map_or(vec![(0, bays, facing)], around).into_iter().filter(|run| run.0 < run.1) {
            facing.wall((at(from), at(to)), [self.building.base, ceiling], to - from, (0, 1), mesh);
            joints.extend((from > 0).then_some(from));
        }
        joints
    }

    fn upper_floors(&self, edge: Edge, facing: Facing, floors: u32, joints: &[u32], mesh: &mut MeshBuilder) {
        let (rows, heights) = (self.rows(floors) - 1, [self.ceiling(floors), self.building.level(floors)]);
        if rows > 0 {
            facing.wall_over(joints, edge, heights, self.building.bays(edge), (1, rows), mesh);
        }
    }

    fn floors(&self, edge: Edge, facing: Facing, floors: std::ops::Range<u32>, mesh: &mut MeshBuilder) {
        if !floors.is_empty() {
            let heights = [floors.start, floors.end].map(|floor| self.building.level(floor));
            facing.wall(edge, heights, self.building.bays(edge), (floors.start, floors.len() as u32), mesh);
        }
    }
}
