//! Fences, hedges and walls around yards.

use super::plants::hedge;
use super::stencil::Stencil;
use super::yard::Yard;
use super::{Constructor, Meshes};
use crate::city::KERB_HEIGHT_M;
use crate::config::{Fence, Layout};
use crate::geom::{Bounds, Point, convex, line, ring};
use crate::mesh::{Colour, Finish};
use crate::shell::exterior::Door;
use glam::DVec3;

/// On a map, the gap before each door of a row, and before a neighbour's.
const GATE_M: f64 = 1.6;
const FENCE_INSET_M: f64 = 0.35;
const TERRACE_INSET_M: f64 = 0.12;
/// A smaller change of height from one post to the next is a slope.
const LEAST_STEP_M: f64 = 0.3;
/// A terrace has no fence this close before its walls.
const NARROWEST_YARD_M: f64 = 1.5;

/// A straight run of fence.
pub struct Run {
    pub ends: [Point; 2],
    pub kind: Fence,
    /// Of a wall.
    pub masonry: Finish,
    /// Whether a wall is only a parapet, as on a terraced flat.
    pub is_low: bool,
}

impl Run {
    pub fn height(&self) -> f64 {
        match self.kind {
            Fence::Mesh => 2.2,
            Fence::Wall if self.is_low => 0.9,
            Fence::Wall => 1.6,
            _ => 1.1,
        }
    }

    /// Its foot, in pieces that each lie on one slope or one terrace. There are none under a retaining wall.
    pub fn pieces(&self, city: &Constructor) -> Vec<[DVec3; 2]> {
        let foot = |post: Point| post.extend(city.height(post) + KERB_HEIGHT_M);
        let has_terraces = city.plan.ground.relief.is_some();
        let posts: Vec<DVec3> =
            line::densify(&self.ends, if has_terraces { 1.0 } else { 8.0 }).into_iter().map(foot).collect();
        let outward = -(self.ends[1] - self.ends[0]).normalize().perp() * 2.0 * FENCE_INSET_M;
        let mut pieces: Vec<[DVec3; 2]> = Vec::new();
        let mut add = |from: DVec3, to: DVec3| {
            let middle = from.midpoint(to);
            if has_terraces && foot(middle.truncate() + outward).z > middle.z + LEAST_STEP_M {
                return;
            }
            match pieces.last_mut() {
                Some([start, end]) if *end == from && start.z == from.z && from.z == to.z => *end = to,
                _ => pieces.push([from, to]),
            }
        };
        for (&from, &to) in posts.iter().zip(&posts[1..]) {
            if !has_terraces || (from.z - to.z).abs() < LEAST_STEP_M {
                add(from, to);
                continue;
            }
            // It steps where the terrace does, which bisection finds.
            let (mut before, mut after) = (from, to);
            for _ in 0..5 {
                let middle = foot(before.midpoint(after).truncate());
                if (middle.z - before.z).abs() < (middle.z - after.z).abs() { before = middle } else { after = middle }
            }
            let step = before.midpoint(after);
            add(from, step.with_z(before.z));
            add(step.with_z(after.z), to);
        }
        pieces
    }

    pub(super) fn build(&self, city: &Constructor, cell: Bounds, meshes: &mut Meshes) {
        for ends in self.pieces(city).into_iter().filter(|[a, b]| cell.owns(a.midpoint(*b).truncate())) {
            let mut panel =
                |stencil: Stencil, colour: u32| stencil.panel(ends, self.height(), Colour(colour), &mut meshes.cutout);
            match self.kind {
                Fence::Pickets => panel(Stencil::Pickets, 0xE4E1D8),
                Fence::Railing => panel(Stencil::Railing, 0x24282A),
                Fence::Mesh => panel(Stencil::Mesh, 0x8E9496),
                Fence::Hedge => hedge::clipped(ends, 0.35, self.height(), meshes),
                Fence::None | Fence::Wall => self.solid(ends, 0.22, self.masonry, meshes),
            }
        }
    }

    fn solid(&self, [a, b]: [DVec3; 2], thickness: f64, finish: Finish, meshes: &mut Meshes) {
        let left = ((b - a).truncate().normalize().perp() * thickness / 2.0).extend(0.0);
        let (foot, up, down) = ([a - left, b - left, b + left, a + left], DVec3::Z * self.height(), DVec3::Z * -0.4);
        meshes.solid.face(&foot.map(|corner| corner + up), finish);
        for (from, to) in (0..4).map(|i| (foot[i], foot[(i + 1) % 4])) {
            meshes.solid.face(&[from + down, to + down, to + up, from + up], finish);
        }
    }
}

impl Yard<'_> {
    /// Round the flat, but not where the building stands, and with gaps for the walk and the drive.
    pub fn fence(&self, city: &Constructor) -> Vec<Run> {
        let (building, outline) = (self.building, &self.flat.outline);
        let kinds = &building.style.fences;
        let kind = kinds.get(building.seed.named("fence").0 as usize % kinds.len().max(1)).copied();
        let Some(kind) =
            kind.filter(|&kind| kind != Fence::None && self.has_ground() && convex::is_convex(&outline.outer))
        else {
            return Vec::new();
        };
        let is_terraced = building.style.layout == Layout::Terraced;
        if is_terraced && building.model.is_some() {
            return Vec::new();
        }
        let has_areaway = building.stoop_height() > 0.0;
        let reach = match kind {
            Fence::Mesh => 4.5,
            _ if has_areaway => 0.95,
            _ => 1.5,
        };
        let masonry = building.style.masonry.finish();
        let mut approaches: Vec<[Point; 2]> = city.row_doors(building).iter().map(Door::approach).collect();
        for other in city.buildings_near(outline.bounds().grown(GATE_M)).filter(|it| it.entrance().is_some()) {
            let door = other.door.truncate();
            approaches.push([door, door + other.door_facing() * GATE_M]);
        }
        let is_open = |at: Point, along: Point| {
            let to_house = ring::closest(&building.footprint.outer, at) - at;
            let is_before_wall = to_house.length() < NARROWEST_YARD_M && to_house.dot(along).abs() < 0.3;
            building.footprint.distance_to(at) < 0.05
                || is_terraced && is_before_wall
                || self.distance_to_ways(at) < reach
                || approaches.iter().any(|way| line::nearest(way, at).distance < GATE_M / 2.0)
        };
        let mut runs = Vec::new();
        // A hedge is thick, and would grow through the neighbour's wall.
        let inset = if is_terraced && kind != Fence::Hedge { TERRACE_INSET_M } else { FENCE_INSET_M };
        for (a, b) in ring::edges(&convex::inset(&outline.outer, inset)) {
            let (posts, along) = (line::densify(&[a, b], 0.5), (b - a).normalize_or_zero());
            for stretch in posts.split(|&post| is_open(post, along)).filter(|stretch| stretch.len() > 2) {
                let ends = [stretch[0], stretch[stretch.len() - 1]];
                let is_in_front = (ends[0].midpoint(ends[1]) - building.door.truncate()).dot(self.flat.facing) > 0.0;
                let kind = if has_areaway && is_in_front { Fence::Railing } else { kind };
                runs.push(Run { ends, kind, masonry, is_low: self.is_on_slope });
            }
        }
        runs
    }
}
