//! One building's walls, from its plinth to its roof.

use super::facade::{Facing, Windows};
use super::look::Look;
use super::roof::Roofer;
use super::stencil::Stencil;
use super::stoop::Stoop;
use super::street_floor::StreetFloor;
use super::trim::Joiner;
use super::{Constructor, Detail, Meshes, crown};
use crate::city::{Building, KERB_HEIGHT_M};
use crate::config::{Layout, Pattern, Roof};
use crate::geom::{Bounds, Point, line, ring};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};

const PLINTH: Finish = Pattern::Ashlar.in_colour(Colour(0x7C7872));
/// The height of a row of windows in a hall.
const HALL_STOREY_M: f64 = 8.0;

pub type Edge = (Point, Point);

pub fn build(city: &Constructor, building: &Building, stoop: &Stoop, detail: Detail, meshes: &mut Meshes) {
    let plan = &city.plan;
    let ground = |point: Point| city.height(point) + KERB_HEIGHT_M;
    // Terraces and sidewalks beside a wall may be far below the ground at its corners.
    let middle = building.footprint.centroid();
    let around =
        line::densify(&ring::closed(&building.footprint.outer), if plan.ground.relief.is_some() { 4.0 } else { 1e6 });
    let foot = around.into_iter().map(|at| ground(at.move_towards(middle, -0.5))).fold(building.base, f64::min) - 1.5;
    let own = std::mem::replace(&mut meshes.solid.object, Class::Sidewalk.object(0));
    for (outline, top) in stoop.treads.iter().filter(|_| detail != Detail::Far) {
        let bottom = outline.iter().map(|&corner| ground(corner) - 0.5).fold(foot, f64::min);
        meshes.solid.prism(outline, [bottom, *top], Pattern::Concrete.in_colour(Colour(0xA29E96)));
    }
    for posts in stoop.rail.windows(2).filter(|_| detail == Detail::Near && stoop.treads.len() > 3) {
        Stencil::Railing.panel([posts[0], posts[1]], 0.95, Colour(0x24282A), &mut meshes.cutout);
    }
    meshes.solid.object = own;
    if building.model.is_some() {
        if building.podium.is_none() {
            meshes.solid.prism(&building.footprint.outer, [foot, building.base - 0.02], PLINTH);
        }
        return;
    }

    let mut random = building.seed.named("look").stream();
    let (look, flat) = (Look::of(building, &mut random), &plan.flats[building.flat]);
    let has_neighbour = |(a, b): Edge| {
        let beyond = a.lerp(b, 0.5) - (b - a).normalize().perp() * 0.4;
        let mut near = city.buildings_near(Bounds::around(beyond, 0.0));
        building.style.layout != Layout::Detached && near.any(|other| other.footprint.contains(beyond))
    };
    let is_party = |edge: Edge| building.style.layout == Layout::Terraced && has_neighbour(edge);
    let (mason, joiner) = (Mason { building, look: &look }, Joiner { building, look: &look, detail });
    let mut first = 0;
    for (level, tier) in building.tiers.iter().enumerate() {
        for edge @ (a, b) in tier.outline.edges() {
            if level > 0 {
                mason.floors(edge, look.tower, first..tier.floors, &mut meshes.facades);
                if detail != Detail::Far {
                    joiner.piers(edge, look.tower, first..tier.floors, &mut meshes.solid);
                }
                continue;
            }
            let facing = if is_party(edge) { look.upper.with(Windows::NONE) } else { look.upper };
            let door = building.door.truncate();
            let has_door = line::closest_on_segment(a, b, door).distance(door) < 0.01;
            let is_front = has_door || plan.blocks[flat.block].faces_street(a, b);
            let street_level = if is_front { look.street_level } else { facing };
            let door_bay = (has_door && detail != Detail::Far)
                .then(|| (door.distance(a) / a.distance(b) * f64::from(building.bays(edge))) as u32);
            let stepped = if is_party(edge) { None } else { StreetFloor::of(city, building, edge) };
            let ceiling = mason.ceiling(tier.floors);
            let joints = if let Some(stepped) = &stepped {
                let plinths = stepped.build([street_level, facing], door_bay, ceiling, &mut meshes.facades);
                plinths
                    .into_iter()
                    .for_each(|((from, to), top)| meshes.solid.wall(from, to, [foot.min(top), top], PLINTH));
                (1..building.bays(edge)).collect()
            } else {
                let is_plinth_seen = plan.ground.relief.is_some() || building.base - ground(a).min(ground(b)) > 0.3;
                if detail == Detail::Near || detail == Detail::Plain && !is_party(edge) || is_plinth_seen {
                    meshes.solid.wall(a, b, [foot, building.base], PLINTH);
                }
                mason.ground_floor(edge, street_level, door_bay, ceiling, &mut meshes.facades)
            };
            mason.upper_floors(edge, facing, tier.floors, &joints, &mut meshes.facades);
            if detail != Detail::Far && (is_front || !has_neighbour(edge)) {
                let is_front = is_front && !stepped.as_ref().is_some_and(StreetFloor::is_dug_in);
                let shopfronts = stepped.map_or(vec![(edge, building.base)], |it| it.shopfronts());
                joiner.dress(edge, tier.floors, is_front, &shopfronts, meshes);
            }
        }
        let (top, is_highest) = (building.level(tier.floors), level + 1 == building.tiers.len());
        let roofer = Roofer { building, look: &look, detail, outline: &tier.outline, top, facing: flat.facing };
        if !(is_highest && building.roof != Roof::Flat && roofer.pitched(&is_party, &mut random, meshes)) {
            roofer.flat(level, &mut random, &mut meshes.solid);
        }
        first = tier.floors;
    }
    crown::build(building, &look, flat.facing, meshes);
    if detail != Detail::Far {
        joiner.door(foot, meshes);
    }
}

struct Mason<'a> {
    building: &'a Building,
    look: &'a Look,
}

impl Mason<'_> {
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
