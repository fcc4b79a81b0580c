//! The steps from a door down to the ground. They go straight out where there is room, and otherwise turn along
//! the back of the sidewalk, so that they never reach the roadway and leave room to pass.

use super::stencil::Stencil;
use super::trim::IRON;
use super::{Constructor, Detail, Meshes, Obstacle};
use crate::city::{Block, Building, KERB_HEIGHT_M};
use crate::config::Pattern;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Bounds, Point, line, ring};
use crate::mesh::{Class, Colour};
use crate::shell::exterior::Look;
use glam::DVec3;

const RISE_M: f64 = 0.17;
const TREAD_M: f64 = 0.28;
/// Steps that turn are steeper, because they take up the street.
const TURNED_RISE_M: f64 = 0.2;
const TURNED_TREAD_M: f64 = 0.22;
const WIDTH_M: f64 = 1.8;
const LEAST_LANDING_M: f64 = 0.45;
/// At the top of the steps over a basement.
const STOOP_LANDING_M: f64 = 0.8;
const RAIL_M: f64 = 0.95;
const NEWEL_M: f64 = 0.3;
/// Lower or narrower steps have no railings.
const FEWEST_RAILED_STEPS: usize = 4;
const NARROWEST_RAILED_M: f64 = 0.75;
const MOST_STEPS: usize = 300;

#[derive(Debug, Clone, Default)]
pub struct Stoop {
    /// Each one's convex outline and its top, highest first.
    pub treads: Vec<(Vec<Point>, f64)>,
    /// The line that a walker takes, from the door to just past the last step.
    pub way_down: Vec<Point>,
    /// The feet of each panel: down the open side of steps that turn, or both sides of those over a basement.
    railings: Vec<[DVec3; 2]>,
    /// The feet of the stone posts that the latter end at.
    newels: Vec<DVec3>,
}

impl Stoop {
    /// `foot` is the bottom of the building's plinth.
    pub(super) fn build(
        &self,
        city: &Constructor,
        building: &Building,
        look: &Look,
        foot: f64,
        detail: Detail,
        meshes: &mut Meshes,
    ) {
        let own = std::mem::replace(&mut meshes.solid.object, Class::Sidewalk.object(0));
        let is_over_basement = building.stoop_height() > 0.0;
        let finish = if is_over_basement { look.trim } else { Pattern::Concrete.in_colour(Colour(0xA29E96)) };
        for (outline, top) in &self.treads {
            let bottom = outline.iter().map(|&corner| city.height(corner) + KERB_HEIGHT_M - 0.5).fold(foot, f64::min);
            meshes.solid.prism(outline, [bottom, *top], finish);
        }
        if detail == Detail::Near {
            self.railings.iter().for_each(|&feet| Stencil::Railing.panel(feet, RAIL_M, IRON, &mut meshes.cutout));
            for foot in &self.newels {
                let newel = ring::rectangle(foot.truncate(), Point::splat(NEWEL_M), building.door_facing());
                let profile = [(1.0, -0.5), (1.0, 0.95), (1.3, 1.0), (1.3, 1.08), (0.0, 1.24)]
                    .map(|(share, up)| (share, foot.z + up));
                meshes.solid.lathe(foot.truncate(), &newel, &profile, look.trim);
            }
        }
        meshes.solid.object = own;
    }

    /// Its railings and newels.
    pub fn obstacles(&self) -> impl Iterator<Item = Obstacle> {
        let newel = |&foot: &DVec3| Obstacle { radius: NEWEL_M / 2.0, ..Obstacle::fence([foot; 2], RAIL_M) };
        self.railings.iter().map(|&feet| Obstacle::railing(feet, RAIL_M)).chain(self.newels.iter().map(newel))
    }

    /// Down both sides of straight steps.
    fn add_balustrades(&mut self, building: &Building) {
        let (outward, lowest) = (building.door_facing(), self.treads[self.treads.len() - 1].1);
        let run = STOOP_LANDING_M + TREAD_M * (self.treads.len() as f64 - 1.6);
        for side in [-1.0, 1.0] {
            let start = building.door.truncate() + outward.perp() * side * (WIDTH_M / 2.0 - 0.1);
            let [top, brow, foot] = [(0.0, building.base), (STOOP_LANDING_M, building.base), (run, lowest)]
                .map(|(out, height)| (start + outward * out).extend(height));
            self.railings.extend([[top, brow], [brow, foot]]);
            self.newels.push(foot);
        }
    }
}

impl Constructor {
    pub fn stoop(&self, building: usize) -> &Stoop {
        self.index.stoops[building].get_or_init(|| {
            let building = &self.plan.buildings[building];
            let block = &self.plan.blocks[self.plan.flats[building.flat].block];
            let doorstep = Doorstep {
                city: self,
                building,
                block,
                door: building.door.truncate(),
                outward: building.door_facing(),
            };
            doorstep.stoop()
        })
    }

    /// Those that may lie in an area.
    pub fn stoops_near(&self, area: Bounds) -> impl Iterator<Item = &Stoop> {
        // Steps are about as long as they are high, and none are higher than this.
        const LONGEST_M: f64 = 32.0;
        self.index.buildings.near(area.grown(LONGEST_M)).into_iter().map(|i| self.stoop(i))
    }

    /// Their steps.
    pub fn treads_near(&self, area: Bounds) -> impl Iterator<Item = &(Vec<Point>, f64)> {
        self.stoops_near(area).flat_map(|stoop| &stoop.treads)
    }
}

struct Doorstep<'a> {
    city: &'a Constructor,
    building: &'a Building,
    block: &'a Block,
    door: Point,
    outward: Point,
}

impl Doorstep<'_> {
    fn stoop(&self) -> Stoop {
        if !self.building.has_door() {
            return Stoop { way_down: vec![self.door, self.door + self.outward * LEAST_LANDING_M], ..Stoop::default() };
        }
        let straight = self.straight();
        // A mapped building has only as many steps as there is room for.
        if straight.treads.len() == 1 || self.building.mapped.is_some() || self.leaves_room(&straight) {
            return straight;
        }
        let turned = [-1.0, 1.0].into_iter().filter_map(|side| self.turned(side));
        turned.min_by_key(|stoop| (self.doors_passed(stoop), stoop.treads.len())).unwrap_or(straight)
    }

    fn ground(&self, point: Point) -> f64 {
        self.city.height(point) + KERB_HEIGHT_M
    }

    /// What steps leave free of the sidewalk's width.
    fn passage(&self) -> f64 {
        (0.55 * self.block.sidewalk_width).clamp(1.0, 2.0)
    }

    fn leaves_room(&self, stoop: &Stoop) -> bool {
        let is_clear = |&corner: &Point| {
            self.block.kerb.contains(corner) && !self.block.kerb.has_edge_within(corner, self.passage())
        };
        stoop.treads.iter().flat_map(|tread| &tread.0).all(is_clear)
    }

    fn straight(&self) -> Stoop {
        let (base, door, outward) = (self.building.base, self.door, self.outward);
        let apron = self.building.podium.as_ref().and_then(|podium| ring::ray(podium, door, outward, 4.0));
        let landing = if self.building.stoop_height() > 0.0 { STOOP_LANDING_M } else { LEAST_LANDING_M };
        let landing = self.building.entrance().map_or(landing, |it| landing.min(it.room - 0.1).max(0.05));
        let depth = |step: usize| apron.unwrap_or(0.0).max(landing) + TREAD_M * step as f64;
        let drop = |count: usize| base - self.ground(door + outward * depth(count - 1));
        let count = (1..MOST_STEPS).find(|&count| drop(count) <= RISE_M * count as f64).unwrap_or(MOST_STEPS);
        let tread = |step: usize| {
            let outline =
                ring::rectangle(door + outward * depth(step) / 2.0, Point::new(depth(step), WIDTH_M), outward);
            (outline, base - drop(count) * step as f64 / count as f64)
        };
        let way_down = vec![door, door + outward * (depth(count) + 0.3)];
        let mut stoop = Stoop { treads: (0..count).map(tread).collect(), way_down, ..Stoop::default() };
        if self.building.stoop_height() > 0.0 && count >= FEWEST_RAILED_STEPS {
            stoop.add_balustrades(self.building);
        }
        stoop
    }

    /// A landing out to the sidewalk, and a flight from there to one side.
    fn turned(&self, side: f64) -> Option<Stoop> {
        const LANDING_HALF_M: f64 = 0.75;
        let width = (self.block.sidewalk_width - self.passage()).min(1.1);
        let inset = width / 2.0 - self.block.sidewalk_width;
        let lines = boolean::offset(std::slice::from_ref(&self.block.kerb), inset, Corner::Round);
        let meetings =
            boolean::rings(&lines).filter_map(|it| Some((ring::ray(it, self.door, self.outward, 80.0)?, it)));
        let (reach, around) = meetings.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (corner, mut around) = (self.door + self.outward * reach, ring::closed(around));
        if side < 0.0 {
            around.reverse();
        }
        let (start, twice) = (line::nearest(&around, corner).along, [&around[..], &around[1..]].concat());
        let spot = |along: f64| line::walk(&twice, start + along);
        let strip = |from: f64, to: f64| {
            let (middle, direction) = spot((from + to) / 2.0);
            ring::rectangle(middle, Point::new(to - from + 0.04, width), direction)
        };
        let base = self.building.base;
        let depth = reach + width / 2.0;
        let landing = ring::rectangle(
            self.door + self.outward * depth / 2.0,
            Point::new(depth, 2.0 * LANDING_HALF_M),
            self.outward,
        );
        let mut stoop = Stoop { treads: vec![(landing, base)], way_down: vec![self.door, corner], ..Stoop::default() };
        let post = |along: f64, top: f64| {
            let (at, direction) = spot(along);
            (at - direction.perp() * side * (width / 2.0 - 0.04)).extend(top)
        };
        let back = -spot(0.0).1 * (LANDING_HALF_M - 0.04);
        let mut posts =
            vec![(self.door + back).extend(base), post(0.0, base) + back.extend(0.0), post(LANDING_HALF_M, base)];
        for step in 0..MOST_STEPS {
            let from = LANDING_HALF_M + TURNED_TREAD_M * step as f64;
            let (top, at) = (base - TURNED_RISE_M * (step + 1) as f64, spot(from + TURNED_TREAD_M).0);
            // Beside public steps, which have no sidewalk, the line runs on through the house.
            if self.city.buildings_near(Bounds::around(at, 0.0)).any(|it| it.footprint.contains(at)) {
                return None;
            }
            if top < self.ground(at) + 0.03 {
                stoop.way_down.push(spot(from + 0.5).0);
                posts.push(post(from, top + TURNED_RISE_M));
                if stoop.treads.len() >= FEWEST_RAILED_STEPS && width >= NARROWEST_RAILED_M {
                    stoop.railings = posts.windows(2).map(|pair| [pair[0], pair[1]]).collect();
                }
                return Some(stoop);
            }
            if !self.block.outline.contains(at) {
                return None;
            }
            if step % 4 == 3 {
                stoop.way_down.push(at);
                posts.push(post(from + TURNED_TREAD_M, top));
            }
            // Some steps start under the landing, so that no gap opens where it meets the street aslant.
            stoop.treads.push((strip(if step == 0 { 0.0 } else { from }, from + TURNED_TREAD_M), top));
        }
        None
    }

    fn doors_passed(&self, stoop: &Stoop) -> usize {
        let others =
            self.city.buildings_near(Bounds::of(&stoop.way_down).grown(3.0)).filter(|it| it.id != self.building.id);
        others.filter(|it| line::nearest(&stoop.way_down, it.door.truncate()).distance < 2.0).count()
    }
}
