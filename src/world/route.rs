//! Where a walk starts, and a fixed route through the streets from there.

use super::mapped_views::{self, Standpoint};
use super::{Walker, World};
use crate::city::{Block, BlockUse, Street};
use crate::config::Config;
use crate::geom::{Point, line, ring};
use crate::scene::Camera;
use glam::DVec3;

pub(super) const ROUTE_STEP_M: f64 = 15.0;
/// On a map, a route would rather turn back than take a footpath or a tunnel.
const BYWAY_COST: f64 = 8.0;

impl World {
    /// On the sidewalk nearest to the config's `appearance.start`, or else to the middle of the city, or in
    /// the thick of a map's town. With no city, on the nearest dry ground.
    pub fn start(&mut self, config: &Config) -> Walker {
        let view = config.appearance.start.as_ref().map(|name| &config.views[name]);
        let bounds = self.plan().bounds();
        let middle = if bounds.is_empty() { Point::ZERO } else { bounds.centre() + Point::new(12.0, -45.0) };
        let target = view.map_or(middle, |view| Point::new(view.eye.0, view.eye.1));
        let gaze = view.map(|view| (DVec3::from(view.look) - DVec3::from(view.eye)).truncate());
        let is_unguided = view.is_none() && self.plan().extract.is_some();
        let best = if is_unguided { mapped_views::best(&self.builder.city) } else { None };
        let (point, along, facing) = match best {
            // The street and the far side of it are both in view.
            Some(place) => (place.point, place.along, place.along + place.across * 0.15),
            None => {
                let (point, along) = self.landing_place(target);
                (point, along, gaze.unwrap_or(along))
            }
        };
        let mut walker = Walker::standing(self.past_posts(point, along, facing.normalize_or(along)), facing);
        walker.pitch = 0.06;
        walker
    }

    /// Puts a walker down at a point, or on the nearest sidewalk if that is in a building. A flier keeps flying as high.
    pub fn send(&mut self, walker: &mut Walker, point: Point) {
        let altitude = walker.feet.z - self.set_down(walker.feet.truncate()).z;
        walker.feet = self.set_down(point) + DVec3::Z * if walker.is_flying { altitude } else { 0.0 };
        if !walker.is_flying && self.collider.building_around(walker.feet).is_some() {
            self.put_on_sidewalk(walker);
        }
    }

    /// Where to stand on the nearest sidewalk, or else on dry ground, and the way along it.
    pub(super) fn landing(&mut self, target: Point) -> (DVec3, Point) {
        let (point, along) = self.landing_place(target);
        (self.stand_at(point), along)
    }

    fn landing_place(&self, target: Point) -> (Point, Point) {
        self.nearest_sidewalk(target).unwrap_or_else(|| (self.nearest_dry_ground(target), Point::Y))
    }

    /// A few steps along, if a post or a trunk would otherwise stand in the middle of the view.
    fn past_posts(&mut self, point: Point, along: Point, facing: Point) -> DVec3 {
        /// How far ahead it looks, and how far round there.
        const CLEAR_M: [(f64, f64); 3] = [(1.5, 1.5), (4.0, 1.8), (7.0, 1.8)];
        let first = self.stand_at(point);
        for step in 0..8 {
            let feet = self.stand_at(point + along * 1.5 * f64::from(step));
            let is_blocked =
                |&(ahead, reach): &(f64, f64)| self.collider.has_post_near(feet + (facing * ahead).extend(0.0), reach);
            if !CLEAR_M.iter().any(is_blocked) {
                return feet;
            }
        }
        first
    }

    fn stand_at(&mut self, point: Point) -> DVec3 {
        let feet = self.set_down(point);
        self.collider.push_clear(feet).extend(feet.z)
    }

    /// Cameras at eye height along the streets, going as straight as they allow and trying new ones first.
    pub fn route(&mut self, start: &Walker, count: usize) -> Vec<Camera> {
        let mut path = vec![
            start.feet.truncate(),
            start.feet.truncate() + start.camera().forward.truncate() * ROUTE_STEP_M * count as f64,
        ];
        let plan = self.plan();
        let distance = |node: usize| plan.intersections[node].position.distance(start.feet);
        if let Some(mut node) = (0..plan.intersections.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b))) {
            let (mut visits, mut direction) = (vec![0.0; plan.streets.len()], start.camera().forward.truncate());
            let leaving = |street: &Street, node: usize| {
                if street.from == node { street.flat_points() } else { line::reversed(&street.flat_points()) }
            };
            let mut length = 0.0;
            path = vec![plan.intersections[node].position.truncate()];
            while length < ROUTE_STEP_M * (count + 2) as f64 {
                let choices =
                    plan.streets.iter().enumerate().filter(|(_, street)| street.from == node || street.to == node);
                let appeal = |&(i, street): &(usize, &Street)| {
                    line::walk(&leaving(street, node), 0.0).1.dot(direction)
                        - 3.0 * visits[i]
                        - BYWAY_COST * (1.0 - mapped_views::appeal(street))
                };
                let Some((i, street)) = choices.max_by(|a, b| appeal(a).total_cmp(&appeal(b))) else { break };
                let points = leaving(street, node);
                (direction, node) = (line::walk(&points, f64::MAX).1, street.from + street.to - node);
                visits[i] += 1.0;
                length += line::length(&points);
                path.extend(&points[1..]);
            }
        }
        let stop = |i: usize| line::walk(&path, ROUTE_STEP_M * i as f64);
        (0..count).map(stop).map(|(point, along)| Walker::standing(self.set_down(point), along).camera()).collect()
    }

    /// Cameras at eye height at random places on the sidewalks, each looking roughly along its street.
    pub fn sidewalk_views(&mut self, count: usize, seed: u64) -> Vec<Camera> {
        let (mut random, builder) = (crate::noise::Seed(seed).named("views").stream(), self.builder.clone());
        let blocks: Vec<&Block> = builder.city.plan.blocks.iter().filter(|block| !block.cores.is_empty()).collect();
        let mut draw = || {
            let place = match builder.city.plan.extract {
                Some(_) => mapped_views::random(&builder.city, &mut random)?,
                None => along_kerb(blocks.get(random.below(blocks.len()))?, random.unit())?,
            };
            let facing = place.along * random.pick(&[-1.0, 1.0]) + place.across * random.between(0.0, 0.7);
            let mut walker = Walker::standing(self.past_posts(place.point, place.along, facing.normalize()), facing);
            walker.pitch = random.between(-0.03, 0.15);
            Some(walker.camera())
        };
        (0..100 * count).filter_map(|_| draw()).take(count).collect()
    }

    /// The middle of a sidewalk, and the way along it.
    fn nearest_sidewalk(&self, target: Point) -> Option<(Point, Point)> {
        if self.plan().extract.is_some() {
            return mapped_views::nearest(&self.builder.city, target, 0.0).map(|place| (place.point, place.along));
        }
        let spot = |block: &Block| {
            let kerb = line::nearest(&ring::closed(&block.kerb.outer), target);
            let point = kerb.point + kerb.direction.perp() * block.sidewalk_width * 0.55;
            // A built block is worth a few steps more.
            let cost = kerb.distance + if block.land_use == BlockUse::Built { 0.0 } else { 5.0 };
            (!block.cores.is_empty() && block.outline.contains(point)).then_some((cost, point, kerb.direction))
        };
        self.plan()
            .blocks
            .iter()
            .filter_map(spot)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, point, along)| (point, along))
    }

    fn nearest_dry_ground(&self, target: Point) -> Point {
        // A sunflower spiral covers the plane evenly, from the middle out.
        let mut spiral =
            (0..200_000).map(|i| target + crate::geom::heading(f64::from(i) * 2.4) * 12.0 * f64::from(i).sqrt());
        spiral.find(|&point| self.plan().terrain().water_depth(point) < -1.5).unwrap_or(target)
    }

    /// On the city's surface, or else on the voxels or the water.
    pub(super) fn set_down(&mut self, point: Point) -> DVec3 {
        let mut feet = point.extend(
            self.collider.city_surface(point).unwrap_or(self.plan().terrain().ground(point, 1.0).height.round() - 1.0),
        );
        while self.collider.is_buried(feet) {
            feet.z += 1.0;
        }
        feet.with_z(self.collider.floor(feet).max(feet.z).max(self.collider.water(feet).unwrap_or(f64::MIN) - 1.0))
    }
}

/// On a block's sidewalk, a share of the way round it.
fn along_kerb(block: &Block, share: f64) -> Option<Standpoint> {
    let kerb = ring::closed(&block.kerb.outer);
    let (point, along) = line::walk(&kerb, share * line::length(&kerb));
    let point = point + along.perp() * block.sidewalk_width * 0.6;
    block.outline.contains(point).then_some(Standpoint { point, along, across: -along.perp() })
}
