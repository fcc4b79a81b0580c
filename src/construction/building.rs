//! One building's walls, from its plinth to its roof.

use super::facade::{Facing, Windows};
use super::look::Look;
use super::roof::Roofer;
use super::stencil::Stencil;
use super::stoop::Stoop;
use super::trim::Joiner;
use super::{Constructor, Detail, Meshes, crown};
use crate::city::{Building, KERB_HEIGHT_M};
use crate::config::{Layout, Pattern, Roof};
use crate::geom::{Bounds, Point, line};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};

const PLINTH: Finish = Pattern::Ashlar.in_colour(Colour(0x7C7872));
/// The height of a row of windows in a hall.
const HALL_STOREY_M: f64 = 8.0;

pub type Edge = (Point, Point);

pub fn build(city: &Constructor, building: &Building, stoop: &Stoop, detail: Detail, meshes: &mut Meshes) {
    let plan = &city.plan;
    let ground = |point: Point| plan.ground.grade.height(point) + KERB_HEIGHT_M;
    let foot = building.footprint.outer.iter().map(|&corner| ground(corner)).fold(building.base, f64::min) - 1.0;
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
            if detail == Detail::Near
                || detail == Detail::Plain && !is_party(edge)
                || building.base - ground(a).min(ground(b)) > 0.3
            {
                meshes.solid.wall(a, b, [foot, building.base], PLINTH);
            }
            let street_level = if is_front { look.street_level } else { facing };
            mason.wall(
                edge,
                [street_level, facing],
                tier.floors,
                has_door && detail != Detail::Far,
                &mut meshes.facades,
            );
            if detail != Detail::Far && (is_front || !has_neighbour(edge)) {
                joiner.dress(edge, tier.floors, is_front, meshes);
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
    /// The ground floor and those above it. The door takes the place of one bay's window.
    fn wall(
        &self,
        edge @ (a, b): Edge,
        [lowest, upper]: [Facing; 2],
        floors: u32,
        has_door: bool,
        mesh: &mut MeshBuilder,
    ) {
        let (building, bays) = (self.building, self.building.bays(edge));
        let (base, top) = (building.base, building.level(floors));
        let rows = ((top - base) / HALL_STOREY_M).round().max(1.0);
        let ceiling = if self.look.is_civic { base + (top - base) / rows } else { building.level(1) };
        let at = |bay: u32| a.lerp(b, f64::from(bay) / f64::from(bays));
        let door = (building.door.truncate().distance(a) / a.distance(b) * f64::from(bays)) as u32;
        let runs = [(0, door, lowest), (door, door + 1, lowest.with(Windows::NONE)), (door + 1, bays, lowest)];
        let runs = if has_door { runs.to_vec() } else { vec![(0, bays, lowest)] };
        let mut joints = Vec::new();
        for (from, to, facing) in runs.into_iter().filter(|run| run.0 < run.1) {
            facing.wall((at(from), at(to)), [base, ceiling], to - from, (0, 1), mesh);
            joints.extend((from > 0).then_some(from));
        }
        let rows_above = if self.look.is_civic { rows as u32 } else { floors } - 1;
        if rows_above > 0 {
            upper.wall_over(&joints, edge, [ceiling, top], bays, (1, rows_above), mesh);
        }
    }

    fn floors(&self, edge: Edge, facing: Facing, floors: std::ops::Range<u32>, mesh: &mut MeshBuilder) {
        if !floors.is_empty() {
            let heights = [floors.start, floors.end].map(|floor| self.building.level(floor));
            facing.wall(edge, heights, self.building.bays(edge), (floors.start, floors.len() as u32), mesh);
        }
    }
}
