//! Where in a square one can walk, as a lattice, and the ways through that.

use crate::city::Block;
use crate::geom::{Point, line};
use crate::traffic::search::{Edge, Search};
use crate::traffic::{Footprint, Streetscape};
use glam::IVec2;

/// A large square has a coarser lattice, so as to have no more points than this.
const SPACING_M: f64 = 0.7;
const MOST_POINTS: f64 = 16_000.0;
const BERTH_M: f64 = 0.4;
/// People keep away from the edges of terraces. They cross what is lower, such as the edge of a bed, only if they must.
const HIGHEST_STEP_M: f64 = 0.3;
pub const UNEVEN_M: f64 = 0.12;
const DETOUR_M: f32 = 12.0;

pub struct OpenGround {
    origin: Point,
    spacing: f64,
    size: IVec2,
    /// Row by row. The outermost are closed.
    is_open: Vec<bool>,
    /// Whether there is a low step, or a break in the slope.
    is_uneven: Vec<bool>,
}

impl OpenGround {
    pub fn of(block: &Block, scape: &dyn Streetscape) -> Self {
        let bounds = block.outline.bounds();
        let spacing = SPACING_M.max((bounds.size().element_product() / MOST_POINTS).sqrt());
        let size = (bounds.size() / spacing).as_ivec2() + 4;
        let mut this = Self { origin: bounds.min - spacing, spacing, size, is_open: Vec::new(), is_uneven: Vec::new() };
        let floor = |point: Point| if block.outline.contains(point) { scape.floor(point) } else { f64::NAN };
        let floors: Vec<f64> = (0..size.element_product() as u32).map(|i| floor(this.point(i))).collect();
        let is_even = |i: usize, within: f64| {
            let is_smooth = |step: usize| (floors[i - step] + floors[i + step] - 2.0 * floors[i]).abs() < within;
            !floors[i].is_nan() && is_smooth(1) && is_smooth(size.x as usize)
        };
        this.is_open = (0..floors.len()).map(|i| is_even(i, HIGHEST_STEP_M)).collect();
        this.is_uneven = (0..floors.len()).map(|i| !is_even(i, UNEVEN_M)).collect();
        for obstacle in scape.obstacles(bounds).into_iter().map(|it| it.grown(BERTH_M)) {
            let [first, last] = [obstacle.bounds().min, obstacle.bounds().max].map(|corner| this.nearest(corner));
            for i in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| y * size.x + x)) {
                let is_hit = Footprint::around([this.point(i as u32); 2], 0.0).overlaps(&obstacle);
                this.is_open[i as usize] &= !is_hit;
            }
        }
        this
    }

    fn point(&self, number: u32) -> Point {
        self.origin + IVec2::new(number as i32 % self.size.x, number as i32 / self.size.x).as_dvec2() * self.spacing
    }

    fn nearest(&self, point: Point) -> IVec2 {
        ((point - self.origin) / self.spacing).round().as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    fn number(&self, point: Point) -> u32 {
        self.nearest(point).dot(IVec2::new(1, self.size.x)) as u32
    }

    pub fn is_open(&self, point: Point) -> bool {
        self.is_open[self.number(point) as usize]
    }

    pub fn search(&self) -> Search {
        Search::new(self.is_open.len())
    }

    /// Between two open points, with as few bends as it can.
    pub fn walk(&self, [from, to]: [Point; 2], search: &mut Search) -> Option<Vec<Point>> {
        let edges = |node: u32| {
            let neighbours =
                [1, -1, self.size.x, -self.size.x].into_iter().map(move |step| node.wrapping_add_signed(step));
            let cost = |to: u32| self.spacing as f32 + if self.is_uneven[to as usize] { DETOUR_M } else { 0.0 };
            neighbours.filter(|&it| self.is_open[it as usize]).map(move |to| Edge { id: to, to, cost: cost(to) })
        };
        // It is too much, which heads the search straight for the goal.
        let estimate = |node: u32| 2.0 * self.point(node).distance(to) as f32;
        let (end, nodes) = search.route([self.number(from), self.number(to)], edges, estimate);
        if end != self.number(to) {
            return None;
        }
        let steps: Vec<Point> = nodes.into_iter().skip(1).rev().map(|node| self.point(node)).chain([to]).collect();
        let mut points = vec![from];
        for pair in steps.windows(2) {
            let sight = line::densify(&[points[points.len() - 1], pair[1]], self.spacing / 2.0);
            let is_hindered = |point: Point| !self.is_open(point) || self.is_uneven[self.number(point) as usize];
            points.extend(sight.into_iter().any(is_hindered).then_some(pair[0]));
        }
        points.push(to);
        Some(points)
    }
}
