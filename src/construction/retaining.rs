//! Retaining walls, wherever a terrace or a garden is above or below what is beside it.

mod masonry;

use super::areas::holds;
use super::edges::MASONRY;
use super::fronts::flowers::LEAF;
use super::terraces::slope_of;
use super::{Areas, Constructor, Detail};
use crate::city::{KERB_HEIGHT_M, Surface};
use crate::config::Style;
use crate::geom::{Bounds, Point, Polygon, line};
use crate::mesh::{Colour, Finish};
use crate::noise::Seed;
use glam::DVec3;

const PIECE_M: f64 = 3.0;
const DISTANT_PIECE_M: f64 = 8.0;
/// A lower wall than this is left out from afar.
const LOWEST_DISTANT_M: f64 = 0.4;
/// The ground beside a wall is looked for this far from it: once in any gap beside it, and once past that.
const PROBES_M: [f64; 2] = [0.04, 0.3];
const FOOTING_M: f64 = 0.8;
/// A sidewalk has a railing over a longer drop than this.
const SAFE_DROP_M: f64 = 0.9;
/// No two owners built with quite the same stone.
const SHADES: [f64; 4] = [1.03, 0.94, 1.1, 0.97];

/// It faces right of the way from its first end to its second.
pub struct RetainingWall {
    /// Of its top.
    ends: [DVec3; 2],
    /// How far the ground before it is below that, at the most.
    drop: f64,
    bottom: f64,
    is_guarded: bool,
    stone: Stone,
}

#[derive(Clone, Copy)]
struct Stone {
    finish: Finish,
    /// The share of walls with a plant trailing over them, and its flowers.
    overgrown: f64,
    blossom: Colour,
    duty: Duty,
}

#[derive(Clone, Copy, PartialEq)]
enum Duty {
    Garden,
    /// A map's, with no plants or buttresses.
    Quay,
    /// Where a map's town meets the landscape. It only closes the edge.
    Verge,
}

impl Stone {
    fn of(style: &Style, owner: Seed) -> Self {
        let mut random = owner.stream();
        Self {
            finish: style.retaining.pattern.in_colour(Colour(style.retaining.color.0).shaded(random.pick(&SHADES))),
            duty: Duty::Garden,
            overgrown: style.climbers,
            blossom: if random.chance(2.0 * style.climbers) { Colour(random.pick(&style.blossoms).0) } else { LEAF },
        }
    }
}

impl Constructor {
    /// Those whose middles are in the areas' cell.
    pub fn retaining_walls(&self, areas: &Areas, detail: Detail) -> Vec<RetainingWall> {
        let Some(relief) = &self.plan.ground.relief else { return Vec::new() };
        let mut walls = Vec::new();
        for &number in &areas.blocks {
            let (block, ground) = (&self.plan.blocks[number], self.block_ground(number));
            let slope = slope_of(block, relief);
            let terraces = ground.terraces.iter().map(|it| (&it.outline, Some(it.level), Some(it.flat)));
            let slopes = ground.gardens.iter().chain(&ground.promenade).map(|it| (it, None, None));
            for (outline, level, flat) in terraces.chain(slopes) {
                let top = |at: Point| at.extend(level.unwrap_or_else(|| slope.height(at)) + KERB_HEIGHT_M);
                let stone =
                    Stone::of(&block.style, flat.map_or(block.seed, |i| block.seed.named(&self.plan.flats[i].id)));
                let piece = if detail == Detail::Far { DISTANT_PIECE_M } else { PIECE_M };
                for ends in pieces(outline, areas.cell, piece).map(|ends| ends.map(top)) {
                    let middle = ends[0].midpoint(ends[1]).truncate();
                    let is_quay =
                        self.is_mapped(number) && areas.water.iter().any(|it| it.has_edge_within(middle, 0.1));
                    let may_show = detail != Detail::Far || is_quay || self.may_show_from_afar(ends, slope);
                    if may_show && !areas.is_on_bank(middle) {
                        let outside = middle - (ends[1] - ends[0]).truncate().normalize().perp() * PROBES_M[1];
                        let stone = if is_quay {
                            Stone { finish: MASONRY, duty: Duty::Quay, ..stone }
                        } else if self.is_mapped(number) && !holds(&areas.surface, outside) {
                            Stone { finish: self.turf(), duty: Duty::Verge, ..stone }
                        } else {
                            stone
                        };
                        walls.extend(self.walls_along(ends, stone, areas).into_iter().flatten());
                    }
                }
            }
        }
        walls
    }

    /// Most edges are level with their neighbours, which is quicker to see than what lies beside them.
    fn may_show_from_afar(&self, ends: [DVec3; 2], slope: &dyn Surface) -> bool {
        let middle = ends[0].midpoint(ends[1]);
        let around = [slope.height(middle.truncate()), self.plan.ground.street_height(middle.truncate())];
        around.iter().any(|height| (height + KERB_HEIGHT_M - middle.z).abs() > LOWEST_DISTANT_M / 2.0)
    }

    /// Where a front wall is askew, a sliver of the ground below may lie between its door and the sidewalk.
    fn bars_a_door(&self, [a, b]: [Point; 2]) -> bool {
        const HALF_WAY_M: f64 = 0.6;
        let mut near = self.buildings_near(Bounds::of(&[a, b]).grown(2.0));
        near.any(|it| line::segment_gap(a, b, it.door.truncate(), it.door.truncate() + it.door_facing()) < HALF_WAY_M)
    }

    /// A patch's own wall where it is the higher, and the sidewalk's where that is.
    fn walls_along(&self, ends: [DVec3; 2], stone: Stone, areas: &Areas) -> [Option<RetainingWall>; 2] {
        let [a, b] = ends.map(DVec3::truncate);
        let (middle, outward) = (a.midpoint(b), -(b - a).normalize().perp());
        let is_built_on = |at: Point| {
            self.buildings_near(Bounds::around(at, 0.0)).any(|it| it.model.is_none() && it.footprint.contains(at))
        };
        let spots = [a.move_towards(middle, 0.05), middle, b.move_towards(middle, 0.05)];
        let is_walled = |side: f64| spots.iter().all(|&spot| is_built_on(spot + outward * side));
        let beside = |at: Point| match holds(&areas.surface, at) {
            true => self.height(at) + KERB_HEIGHT_M,
            false => self.plan.terrain().ground(at, 1.0).height.min(ends[0].z) - 4.0,
        };
        let lowest = spots
            .iter()
            .flat_map(|&spot| PROBES_M.map(|out| beside(spot + outward * out)))
            .fold(f64::INFINITY, f64::min);
        let facing = |ends: [DVec3; 2], lowest: f64, is_sidewalk: bool| {
            let drop = ends[0].z.max(ends[1].z) - lowest;
            let is_guarded = is_sidewalk && drop > SAFE_DROP_M && !self.bars_a_door([a, b]);
            (drop > 0.01 && !is_walled(-0.2) && !is_walled(0.2)).then_some(RetainingWall {
                ends,
                drop,
                bottom: lowest - FOOTING_M,
                is_guarded,
                stone,
            })
        };
        let outside = middle + outward * PROBES_M[0];
        let is_by_sidewalk = holds(&areas.surface, outside) && self.block_behind_sidewalk(outside).is_none();
        let sidewalk = || {
            [b, a].map(|end| end.extend(self.plan.ground.street_height(end + outward * PROBES_M[0]) + KERB_HEIGHT_M))
        };
        let is_against_steps =
            self.plan.ground.relief.as_ref().is_some_and(|relief| relief.on_flight(outside).is_some());
        let held =
            if is_by_sidewalk && !is_against_steps { facing(sidewalk(), ends[0].z.min(ends[1].z), true) } else { None };
        let own = facing(ends, lowest, false)
            .map(|wall| RetainingWall { drop: ends[0].midpoint(ends[1]).z - beside(outside), ..wall });
        [own, held]
    }
}

fn pieces(outline: &Polygon, area: Bounds, longest: f64) -> impl Iterator<Item = [Point; 2]> {
    let edges = outline.edges().filter(move |&(a, b)| area.meets(Bounds::of(&[a, b])) && a.distance(b) > 0.02);
    let pieces = edges.flat_map(move |(a, b)| {
        let points = line::densify(&[a, b], longest);
        (1..points.len()).map(move |i| [points[i - 1], points[i]])
    });
    pieces.filter(move |[a, b]| area.owns(a.midpoint(*b)))
}
