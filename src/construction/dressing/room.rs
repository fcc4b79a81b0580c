//! A park or a square as it is laid out: what it holds so far, and what ground is still free.

use super::shapes::{Dressing, Facing};
use super::tiers::Platform;
use crate::city::KERB_HEIGHT_M;
use crate::config::{Pattern, Species, Style};
use crate::construction::{Constructor, Fixture, Placement, Prop};
use crate::geom::boolean;
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, line, ring};
use crate::mesh::{Colour, Finish};
use crate::noise::Seed;

/// A prop's legs take up this much of a difference in the ground under it, and a plinth takes up this much.
const MOST_WITHOUT_PLINTH_M: f64 = 0.3;
const HIGHEST_PLINTH_M: f64 = 1.7;
/// Nothing narrower than this is worth a plinth.
const NARROWEST_ON_PLINTH_M: f64 = 0.8;
pub const MASONRY: Facing = Facing::structure(Pattern::Ashlar.in_colour(Colour(0x9A9080)));
pub const FLAGSTONES: Facing = Facing::ground(Pattern::Slabs.in_colour(Colour(0xA89F8E)));

#[derive(Debug, Clone)]
pub struct OpenSpace {
    pub paths: Vec<Polygon>,
    /// The chance of a tree on each of its free sites.
    pub trees: f64,
    pub(super) path_pieces: Vec<Vec<Point>>,
    pub(super) inlays: Vec<Inlay>,
    /// The outlines of pads, where no path or inlay is laid.
    pub(super) pads: Vec<Vec<Point>>,
    pub(super) dressing: Dressing,
    /// What is taken: lines with the radius around each, and whole areas.
    claims: Vec<([Point; 2], f64)>,
    index: SpatialIndex,
    clearings: Vec<Polygon>,
}

/// Paving of another kind, which follows the ground. A higher layer lies over a lower one.
#[derive(Debug, Clone)]
pub(super) struct Inlay {
    pub areas: Vec<Polygon>,
    pub finish: Finish,
    pub layer: u8,
    /// The way that its courses run.
    pub grain: Point,
}

impl Default for OpenSpace {
    fn default() -> Self {
        let (paths, path_pieces, inlays, pads, dressing, claims, clearings) = Default::default();
        let index = SpatialIndex::new(16.0);
        Self { paths, trees: 0.62, path_pieces, inlays, pads, dressing, claims, index, clearings }
    }
}

impl OpenSpace {
    /// Joins the paths, and cuts the pads out of all that is laid on the ground.
    pub(super) fn finish(&mut self, cores: &[Polygon]) {
        if !self.path_pieces.is_empty() {
            self.paths = boolean::intersection(std::mem::take(&mut self.path_pieces), boolean::rings(cores));
        }
        if !self.pads.is_empty() {
            for areas in self.inlays.iter_mut().map(|inlay| &mut inlay.areas).chain([&mut self.paths]) {
                *areas = boolean::difference(boolean::rings(&*areas), &self.pads);
            }
        }
    }

    /// Whether nothing is within `radius` of a point.
    pub fn is_clear(&self, point: Point, radius: f64) -> bool {
        self.is_clear_along([point; 2], radius)
    }

    fn is_clear_along(&self, [a, b]: [Point; 2], radius: f64) -> bool {
        let is_near = |i: usize| {
            let ([c, d], own) = self.claims[i];
            line::segment_gap(a, b, c, d) < radius + own
        };
        !self.index.near(Bounds::of(&[a, b]).grown(radius)).into_iter().any(is_near)
            && !self.clearings.iter().any(|clearing| clearing.contains(a))
    }
}

/// One core of a block.
pub struct Room<'a> {
    pub city: &'a Constructor,
    pub style: &'a Style,
    pub core: &'a Polygon,
    pub seed: Seed,
    pub platforms: Vec<Platform>,
    pub space: &'a mut OpenSpace,
}

impl Room<'_> {
    pub fn ground(&self, point: Point) -> f64 {
        let platform = self.platforms.iter().find(|platform| platform.outline.contains(point));
        platform.map_or_else(|| self.city.height(point) + KERB_HEIGHT_M, |platform| platform.level)
    }

    /// The lowest and the highest ground at some points.
    pub fn relief(&self, points: &[Point]) -> [f64; 2] {
        let heights = points.iter().map(|&point| self.ground(point));
        heights.fold([f64::MAX, f64::MIN], |[low, high], height| [low.min(height), high.max(height)])
    }

    pub fn is_inside(&self, point: Point, margin: f64) -> bool {
        self.core.contains(point) && !self.core.has_edge_within(point, margin)
    }

    pub fn is_free(&self, point: Point, radius: f64) -> bool {
        self.is_inside(point, radius) && self.space.is_clear(point, radius)
    }

    /// Whether an outline, and a margin around it, hold nothing.
    pub fn is_free_within(&self, outline: &[Point], margin: f64) -> bool {
        let is_within = |point: Point| ring::contains(outline, point);
        let mut near = self.space.index.near(Bounds::of(outline)).into_iter();
        line::densify(&ring::closed(outline), 2.0 * margin).into_iter().all(|point| self.is_free(point, margin))
            && !near.any(|i| is_within(self.space.claims[i].0[0]))
            && !self.core.holes.iter().any(|hole| is_within(hole[0]))
    }

    pub fn claim(&mut self, ends: [Point; 2], radius: f64) {
        self.space.index.insert(self.space.claims.len(), Bounds::of(&ends).grown(radius));
        self.space.claims.push((ends, radius));
    }

    pub fn claim_area(&mut self, outline: Vec<Point>) {
        for (a, b) in ring::edges(&outline) {
            self.claim([a, b], 0.0);
        }
        self.space.clearings.push(outline.into());
    }

    /// Its courses run along the core.
    pub fn inlay(&mut self, areas: Vec<Polygon>, finish: Finish, layer: u8) {
        self.space.inlays.push(Inlay { areas, finish, layer, grain: ring::main_axis(&self.core.outer) });
    }

    pub fn lantern(&self, point: Point, heading: Point) -> Placement {
        self.prop(super::lantern_of(self.style), point, heading)
    }

    pub fn prop(&self, prop: Prop, point: Point, heading: Point) -> Placement {
        Placement { prop, at: point.extend(self.ground(point)), heading, scale: 1.0, tint: Colour::WHITE }
    }

    pub fn fixture(&self, fixture: Fixture, point: Point, heading: Point, tint: u32) -> Placement {
        Placement { tint: Colour(tint), ..self.prop(Prop::Fixture(fixture), point, heading) }
    }

    /// One of a row. They are all of one of the style's street trees.
    pub fn row_tree(&self, point: Point, size: f64) -> Placement {
        let species = self.seed.named("rows").stream().pick(&self.style.streets.trees);
        self.tree(species, point, size).lifted()
    }

    pub fn garden_tree(&self, point: Point, size: f64) -> Placement {
        let species = self.seed.named("species").at(point.floor().as_ivec2()).stream().pick(&self.style.garden_trees);
        self.tree(species, point, size)
    }

    pub fn tree(&self, species: Species, point: Point, size: f64) -> Placement {
        Placement::tree(species, point.extend(self.ground(point)), self.seed.at(point.floor().as_ivec2()), size)
    }

    /// Adds a prop if it has `margin` to spare all round. On a slope it gets a level plinth.
    pub fn put(&mut self, mut placement: Placement, margin: f64) -> bool {
        let (ends, radius, _) = placement.obstacle();
        if !ends.iter().all(|&end| self.is_inside(end, radius + margin))
            || !self.space.is_clear_along(ends, radius + margin)
        {
            return false;
        }
        let outline = match (ends[1] - ends[0]).try_normalize() {
            Some(axis) => {
                let size = Point::new(ends[0].distance(ends[1]), 0.0) + 2.0 * radius;
                ring::rectangle(placement.at.truncate(), size + 0.2, axis)
            }
            None => ring::circle(ends[0], radius * 1.04 + 0.2, 16),
        };
        let [low, high] = self.relief(&outline);
        if high - low > MOST_WITHOUT_PLINTH_M && placement.reach() > 0.3 {
            if high - low > HIGHEST_PLINTH_M || radius < NARROWEST_ON_PLINTH_M {
                return false;
            }
            placement.at.z = high + 0.03;
            self.space.dressing.add_block(&outline, [low - 0.6, placement.at.z], MASONRY, FLAGSTONES);
        }
        self.claim(ends, radius);
        self.space.dressing.props.push(placement);
        true
    }

    /// The stops around the core.
    pub fn border(&self, inset: f64, spacing: f64) -> Vec<(Point, Point)> {
        stops_within(std::slice::from_ref(self.core), inset, spacing)
    }

    /// Points around a centre, each with the way back to it. The first lies along `axis`.
    pub fn around(centre: Point, radius: f64, count: usize, axis: Point) -> Vec<(Point, Point)> {
        let spokes = ring::circle(Point::ZERO, 1.0, count).into_iter().map(|spoke| axis.rotate(spoke));
        spokes.map(|spoke| (centre + spoke * radius, -spoke)).collect()
    }
}

/// Points `spacing` apart around some areas, `inset` from their edges, each with the way along the edge there.
pub fn stops_within(areas: &[Polygon], inset: f64, spacing: f64) -> Vec<(Point, Point)> {
    let mut stops = Vec::new();
    for border in boolean::offset(areas, -inset, boolean::Corner::Sharp) {
        let outline = ring::closed(&border.outer);
        let length = line::length(&outline);
        let count = (length / spacing).floor();
        stops.extend((0..count as usize).map(|i| line::walk(&outline, length * (i as f64 + 0.5) / count)));
    }
    stops
}
