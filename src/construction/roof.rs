//! Roofs. A pitched one is the lowest of a few planes over a convex outline, which gives its ridges and hips.

use super::Detail;
use super::facade::{Glazing, Look, Windows};
use super::pattern::Pattern;
use crate::city::{Building, Roof};
use crate::config::Style;
use crate::geom::{Point, Polygon, convex, line, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::noise::Random;

const PARAPET_M: f64 = 0.8;
const MANSARD_KNEE: (f64, f64) = (1.1, 2.8);
const SAWTOOTH_M: f64 = 8.0;
const CHIMNEY: Finish = Pattern::Brick.in_colour(Colour(0x8A5442));
const PLANT: Finish = Pattern::Sheet.in_colour(Colour(0x9EA2A4));

/// Rises by `slope` from `height` at `origin`.
#[derive(Debug, Clone, Copy)]
struct Plane {
    origin: Point,
    height: f64,
    slope: Point,
}

impl Plane {
    fn at(&self, point: Point) -> f64 {
        self.height + self.slope.dot(point - self.origin)
    }
}

pub struct Roofer<'a> {
    pub building: &'a Building,
    pub look: &'a Look,
    pub detail: Detail,
    pub outline: &'a Polygon,
    /// The top of the walls.
    pub top: f64,
    /// Towards the street.
    pub facing: Point,
}

impl Roofer<'_> {
    /// With a parapet and, on the highest tier, a stair head and plant.
    pub fn flat(&self, is_highest: bool, random: &mut Random, mesh: &mut MeshBuilder) {
        let rim = self.top + PARAPET_M;
        self.outline.edges().for_each(|(a, b)| mesh.wall(a, b, [self.top, rim], self.look.trim));
        mesh.cap(self.outline, if self.detail == Detail::Near { self.top } else { rim }, self.look.roof);
        for (a, b) in self.outline.edges().filter(|_| self.detail == Detail::Near) {
            let inward = (b - a).normalize().perp() * 0.3;
            mesh.wall(b + inward, a + inward, [self.top, rim], self.look.trim);
            mesh.face(&[a, b, b + inward, a + inward].map(|corner| corner.extend(rim)), self.look.trim);
        }
        if !is_highest {
            return;
        }
        let (middle, axis) = (self.outline.inner_point(), ring::main_axis(&self.outline.outer));
        let room = self.outline.edge_distance(middle);
        let head = Point::new(random.between(0.5, 0.9), random.between(0.4, 0.6)) * room.min(11.0);
        mesh.prism(
            &ring::rectangle(middle, head, axis),
            [self.top, self.top + self.building.roof_height],
            self.look.upper.blank(),
        );
        for _ in 0..if self.detail == Detail::Near { 7 } else { 2 } {
            let centre = middle + Point::new(random.within(1.5), random.within(1.5)) * room;
            let (size, height) =
                (Point::new(random.between(1.2, 3.6), random.between(1.0, 2.2)), random.between(1.1, 2.1));
            if self.outline.contains(centre) && self.outline.edge_distance(centre) > 2.8 {
                mesh.prism(&ring::rectangle(centre, size, axis), [self.top, self.top + height], PLANT);
            }
        }
    }

    pub fn pitched(
        &self,
        is_party: &dyn Fn((Point, Point)) -> bool,
        random: &mut Random,
        facades: &mut MeshBuilder,
        mesh: &mut MeshBuilder,
    ) {
        let (outline, rise) = (&self.outline.outer, self.building.roof_height);
        if self.building.roof == Roof::Sawtooth {
            return self.sawtooth(mesh);
        }
        let planes = self.planes(is_party);
        self.gables(outline, &planes, mesh);
        let overhang = if self.building.style == Style::Suburb { 0.5 } else { 0.0 };
        let eaves: Vec<Point> =
            line::shifted(&[&outline[outline.len() - 1..], outline, &outline[..1]].concat(), -overhang)
                [1..=outline.len()]
                .to_vec();
        for (plane, region) in regions(&eaves, &planes) {
            let face: Vec<_> = region.iter().map(|&corner| corner.extend(plane.at(corner))).collect();
            mesh.face(&face, self.look.roof);
            if overhang > 0.0 && self.detail == Detail::Near {
                let underside: Vec<_> = face.iter().rev().map(|corner| corner.with_z(corner.z - 0.16)).collect();
                mesh.face(&underside, self.look.trim);
                for (a, b) in ring::edges(&region).filter(|&(a, b)| lies_on(&eaves, a, b)) {
                    mesh.face(
                        &[(a, 0.16), (b, 0.16), (b, 0.0), (a, 0.0)].map(|(at, drop)| at.extend(plane.at(at) - drop)),
                        self.look.trim,
                    );
                }
            }
        }
        if self.detail == Detail::Far || self.building.style == Style::Industrial {
            return;
        }
        let height = |point: Point| planes.iter().map(|plane| plane.at(point)).fold(f64::MAX, f64::min);
        let stack = ring::centroid(outline).lerp(random.pick(outline), random.between(0.25, 0.6));
        mesh.prism(
            &ring::rectangle(stack, Point::new(1.1, 0.6), self.facing),
            [self.top, (height(stack) + 1.6).min(self.top + rise)],
            CHIMNEY,
        );
        if self.building.style == Style::Townhouse && (self.building.roof == Roof::Mansard || random.chance(0.5)) {
            ring::edges(outline)
                .filter(|&edge| !is_party(edge))
                .for_each(|edge| self.dormers(edge, &height, facades, mesh));
        }
    }

    fn planes(&self, is_party: &dyn Fn((Point, Point)) -> bool) -> Vec<Plane> {
        let (outline, rise) = (&self.outline.outer, self.building.roof_height);
        let from_edge = |(a, b): (Point, Point), height: f64, slope: f64| Plane {
            origin: a,
            height: self.top + height,
            slope: (b - a).normalize().perp() * slope,
        };
        let cap = Plane { origin: outline[0], height: self.top + rise, slope: Point::ZERO };
        match self.building.roof {
            Roof::Hipped => {
                let slope = rise / self.outline.edge_distance(ring::centroid(outline));
                ring::edges(outline).map(|edge| from_edge(edge, 0.0, slope * 0.999)).chain([cap]).collect()
            }
            Roof::Mansard => {
                let (run, knee) = MANSARD_KNEE;
                let open = ring::edges(outline).filter(|&edge| !is_party(edge));
                open.flat_map(|edge| [from_edge(edge, 0.0, knee / run), from_edge(edge, knee - 0.2 * run, 0.2)])
                    .chain([cap])
                    .collect()
            }
            gabled => {
                let across = if gabled == Roof::GableFront { self.facing.perp() } else { self.facing };
                let [low, high] = extent(outline, across);
                let slope = across * rise / ((high - low) / 2.0);
                vec![
                    Plane { origin: across * low, height: self.top, slope },
                    Plane { origin: across * high, height: self.top, slope: -slope },
                ]
            }
        }
    }

    /// Carries each wall up to the roof above it.
    fn gables(&self, outline: &[Point], planes: &[Plane], mesh: &mut MeshBuilder) {
        for (plane, region) in regions(outline, planes) {
            for (a, b) in ring::edges(&region).filter(|&(a, b)| lies_on(outline, a, b)) {
                mesh.face(
                    &[a.extend(self.top), b.extend(self.top), b.extend(plane.at(b)), a.extend(plane.at(a))],
                    self.look.upper.blank(),
                );
            }
        }
    }

    fn sawtooth(&self, mesh: &mut MeshBuilder) {
        let [low, high] = extent(&self.outline.outer, self.facing);
        let teeth = ((high - low) / SAWTOOTH_M).round().max(1.0);
        let pitch = (high - low) / teeth;
        for start in (0..teeth as usize).map(|tooth| low + pitch * tooth as f64) {
            let past_start = convex::keep_positive(&self.outline.outer, |point| point.dot(self.facing) - start);
            let strip = convex::keep_positive(&past_start, |point| start + pitch - point.dot(self.facing));
            let plane = Plane {
                origin: self.facing * start,
                height: self.top,
                slope: self.facing * self.building.roof_height / pitch,
            };
            self.gables(&strip, &[plane], mesh);
            mesh.face(&strip.iter().map(|&corner| corner.extend(plane.at(corner))).collect::<Vec<_>>(), self.look.roof);
        }
    }

    /// One over each bay, where the roof climbs from this wall high enough to take it.
    fn dormers(
        &self,
        (a, b): (Point, Point),
        height: &dyn Fn(Point) -> f64,
        facades: &mut MeshBuilder,
        mesh: &mut MeshBuilder,
    ) {
        let (bays, along) = (Building::bays(a.distance(b)), (b - a).normalize());
        let (setback, depth) = if self.building.roof == Roof::Mansard { (0.2, 1.0) } else { (1.0, 3.0) };
        for bay in 0..bays {
            let front = a.lerp(b, (f64::from(bay) + 0.5) / f64::from(bays)) + along.perp() * setback;
            let (sill, box_) =
                (height(front), ring::rectangle(front + along.perp() * depth / 2.0, Point::new(1.75, depth), along));
            let heights = [sill - 0.05, sill + 1.55];
            let is_held = box_[2..].iter().all(|&back| self.outline.contains(back) && height(back) > heights[1]);
            if is_held && sill < self.top + 1.0 && box_[..2].iter().all(|&corner| (height(corner) - sill).abs() < 0.1) {
                self.look.upper.with(Windows::new(0.6, 0.18, 0.86, Glazing::Sash)).wall(
                    (box_[0], box_[1]),
                    heights,
                    1,
                    (9, 1),
                    facades,
                );
                [(1, 2), (3, 0)]
                    .into_iter()
                    .for_each(|(from, to)| mesh.wall(box_[from], box_[to], heights, self.look.roof));
                mesh.solid(
                    &ring::rectangle(ring::centroid(&box_), Point::new(2.0, depth + 0.3), along),
                    [heights[1], heights[1] + 0.1],
                    self.look.roof,
                );
            }
        }
    }
}

/// The part of the outline where each plane is the lowest.
fn regions(outline: &[Point], planes: &[Plane]) -> Vec<(Plane, Vec<Point>)> {
    let region = |(i, ours): (usize, &Plane)| {
        let others = planes.iter().enumerate().filter(|&(j, _)| j != i);
        // Of two planes that coincide, the earlier wins.
        (
            *ours,
            others.fold(outline.to_vec(), |part, (j, other)| {
                convex::keep_positive(&part, |p| other.at(p) - ours.at(p) + if i < j { 1e-7 } else { -1e-7 })
            }),
        )
    };
    planes.iter().enumerate().map(region).filter(|(_, part)| !part.is_empty()).collect()
}

fn lies_on(outline: &[Point], a: Point, b: Point) -> bool {
    ring::closest(outline, a.midpoint(b)).distance(a.midpoint(b)) < 1e-4
}

/// The least and greatest distance of an outline along a unit direction.
fn extent(outline: &[Point], direction: Point) -> [f64; 2] {
    outline
        .iter()
        .map(|corner| corner.dot(direction))
        .fold([f64::MAX, f64::MIN], |[low, high], along| [low.min(along), high.max(along)])
}
