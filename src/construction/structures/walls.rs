//! The walls along a slab's edges. What each is follows from what lies just beyond it, so there is none where
//! streets fork, merge or run side by side.

use super::ONE_LEVEL_M;
use super::slab::{DECK_M, Form, ROOF_M, Slab};
use super::slicing::LEDGE_M;
use crate::city::{KERB_HEIGHT_M, Paved};
use crate::construction::{Constructor, Obstacle};
use crate::geom::{Bounds, Point, Polygon, line};

/// What lies beyond an edge is looked for this far from it.
const PROBE_M: f64 = 0.03;
const SHORTEST_M: f64 = 0.08;
/// A lesser drop needs no wall. Between a street and its own junction, nor does any that can be stepped down.
const SAFE_DROP_M: f64 = 0.3;
const STEP_M: f64 = 1.0;
/// A wall goes this far under what it stands on, or that far where no tunnel is in the way.
const FOOTING_M: f64 = 0.3;
const DEEP_FOOTING_M: f64 = 2.5;
/// A solid parapet's height, and that of the upstand under a railing. Each grows with the drop, at this rate.
const PARAPET_M: f64 = 0.9;
const UPSTAND_M: f64 = 0.25;
const GROWTH: f64 = 1.2;
pub const RAILING_M: f64 = 0.85;
const LEAST_RAILED_DROP_M: f64 = 0.55;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Along a drop from the slab.
    Parapet,
    /// Holds up the ground beside a cutting.
    Retaining,
    Lining,
    /// Over the way into a tunnel, or into a lower part of one.
    Headwall,
    /// The end of a ramp, under a deck. It has no thickness.
    Abutment,
    /// Closes the crack between two surfaces that are nearly level. It has none either.
    Seam,
}

/// It stands on its slab, to the left of the way from its first end to its second.
#[derive(Debug, Clone, Copy)]
pub struct Wall {
    pub kind: Kind,
    pub ends: [Point; 2],
    /// From each end through its thickness.
    pub across: [Point; 2],
    pub bottom: [f64; 2],
    pub top: [f64; 2],
    pub has_railing: bool,
}

impl Wall {
    /// Stops it short of any street that passes over its own slab there.
    fn keep_under(&mut self, own: &Slab, others: &[&Slab]) {
        let middle = self.ends[0].midpoint(self.ends[1]) + self.across[0].midpoint(self.across[1]) / 2.0;
        let is_over =
            |other: &&&Slab| other.contains(middle) && other.height(middle) > own.height(middle) + ONE_LEVEL_M;
        for other in others.iter().filter(is_over) {
            let limit = self.ends.map(|end| other.height(end) - DECK_M / 2.0);
            self.has_railing &= mean(self.top) + RAILING_M < mean(limit);
            self.top = each(each(self.top, limit, f64::min), self.bottom, f64::max);
        }
    }

    pub fn obstacle(&self) -> Option<Obstacle> {
        let railing = if self.has_railing { RAILING_M } else { 0.0 };
        // A walker steps over what is lower than a parapet.
        let top = self.top[0].max(self.top[1]) + railing + if self.kind == Kind::Lining { 0.0 } else { 0.1 };
        // A headwall stops only those above it. Whoever comes down steep steps ducks under it.
        let bottom = if self.kind == Kind::Headwall { self.top } else { self.bottom };
        let bottom = bottom[0].max(bottom[1]);
        match self.kind {
            Kind::Seam => None,
            Kind::Headwall if !self.has_railing => None,
            Kind::Abutment => Some(Obstacle::structure(self.ends, 0.0, [bottom, top - STEP_M])),
            _ => {
                let middle = [0, 1].map(|end| self.ends[end] + self.across[end] / 2.0);
                Some(Obstacle::structure(middle, LEDGE_M / 2.0, [bottom, top]))
            }
        }
    }
}

pub fn of(city: &Constructor, slab: &Slab) -> Vec<Wall> {
    let near = city.structures.near(slab.bounds.grown(2.0 * PROBE_M));
    let others: Vec<&Slab> = near.filter(|other| !std::ptr::eq(*other, slab)).collect();
    let mut walls = Vec::new();
    for outline in slab.area.iter().flat_map(Polygon::rings) {
        for i in 0..outline.len() {
            let [before, a, b, after] = [outline.len() - 1, 0, 1, 2].map(|step| outline[(i + step) % outline.len()]);
            let Some(inward) = (b - a).perp().try_normalize() else { continue };
            for pair in cuts([a, b], -inward * PROBE_M, &others).windows(2) {
                let ends = [pair[0], pair[1]].map(|share| a.lerp(b, share));
                let across = [
                    mitre(inward, if pair[0] == 0.0 { before - a } else { inward }),
                    mitre(inward, if pair[1] == 1.0 { after - b } else { inward }),
                ];
                let probe = ends[0].midpoint(ends[1]) - inward * PROBE_M;
                let beyond = others.iter().copied().filter(|other| other.contains(probe)).collect();
                if !slab.contains(probe) {
                    Edge { city, slab, ends, across, probe, beyond }.add_walls(&mut walls);
                }
            }
        }
    }
    walls.iter_mut().for_each(|wall| wall.keep_under(slab, &others));
    walls
}

/// The shares of the way along an edge at which what is beside it may change, with 0 and 1.
fn cuts([a, b]: [Point; 2], aside: Point, others: &[&Slab]) -> Vec<f64> {
    let (reach, least) = (Bounds::of(&[a, b]).grown(2.0 * PROBE_M), SHORTEST_M / a.distance(b));
    let edges =
        others.iter().filter(|other| other.bounds.meets(reach)).flat_map(|it| &it.area).flat_map(Polygon::edges);
    let crossings = edges.filter_map(|(c, d)| line::crossing(a + aside, b + aside, c, d));
    let mut shares: Vec<f64> = crossings.filter(|share| *share < 1.0 - least).chain([0.0]).collect();
    shares.sort_by(f64::total_cmp);
    shares.dedup_by(|next, kept| *next - *kept < least);
    shares[0] = 0.0;
    shares.push(1.0);
    shares
}

/// A wall ends along the joint with the next slab, where that is nearly square to it, and so meets the next wall.
fn mitre(inward: Point, joint: Point) -> Point {
    const LEAST_COSINE: f64 = 0.7;
    let joint = joint.normalize_or_zero();
    LEDGE_M * if joint.dot(inward) > LEAST_COSINE { joint / joint.dot(inward) } else { inward }
}

/// A stretch of a slab's edge that has the same things beyond it all along.
struct Edge<'a> {
    city: &'a Constructor,
    slab: &'a Slab,
    ends: [Point; 2],
    across: [Point; 2],
    probe: Point,
    beyond: Vec<&'a Slab>,
}

fn each(a: [f64; 2], b: [f64; 2], combine: impl Fn(f64, f64) -> f64) -> [f64; 2] {
    [combine(a[0], b[0]), combine(a[1], b[1])]
}

fn raised(heights: [f64; 2], by: f64) -> [f64; 2] {
    heights.map(|height| height + by)
}

fn mean(heights: [f64; 2]) -> f64 {
    heights[0].midpoint(heights[1])
}

impl Edge<'_> {
    fn add_walls(&self, walls: &mut Vec<Wall>) {
        if self.has_uneven_ground() {
            return [0, 1].into_iter().for_each(|end| self.half(end).add_walls(walls));
        }
        let (slab, own) = (self.slab, self.heights_of(self.slab));
        let rise = |other: &Slab| mean(self.heights_of(other)) - mean(own);
        let level = self.beyond.iter().copied().filter(|other| rise(other).abs() < ONE_LEVEL_M);
        let Some(next) = level.min_by(|a, b| rise(a).abs().total_cmp(&rise(b).abs())) else {
            return walls.extend(self.outer_wall(own));
        };
        let theirs = self.heights_of(next);
        if -rise(next) > if self.leads_to(next) { STEP_M } else { SAFE_DROP_M } {
            walls.push(self.parapet(own, theirs));
        } else if next.of != slab.of && rise(next) <= 0.0 {
            walls.push(self.seam(own, theirs));
        }
        let ceiling = raised(theirs, next.headroom);
        match (slab.form, next.form) {
            (Form::Tunnel, Form::Tunnel) if rise(next) + next.headroom < slab.headroom - 0.01 => {
                walls.push(self.wall(Kind::Headwall, ceiling, raised(own, slab.headroom + ROOF_M)));
            }
            (Form::Cutting | Form::Ramp, Form::Tunnel) => {
                let top = each(self.surface_beyond(), raised(ceiling, ROOF_M), f64::max);
                walls.push(self.guarded(Kind::Headwall, ceiling, top, own, true));
            }
            (Form::Ramp, Form::Deck) => walls.push(self.wall(Kind::Abutment, self.footing(own), own)),
            _ => {}
        }
    }

    /// Whether a wall with a straight top would leave a gap under the ground beside it.
    fn has_uneven_ground(&self) -> bool {
        const EVEN_M: f64 = 0.02;
        const SHORTEST_HALVED_M: f64 = 0.7;
        if !self.slab.form.replaces_ground()
            || !self.beyond.is_empty()
            || self.ends[0].distance(self.ends[1]) < SHORTEST_HALVED_M
        {
            return false;
        }
        let (ground, own) = (self.city.height(self.probe), self.slab.height(self.probe));
        // A proper wall has height to spare.
        let even = if (ground - own).abs() < 2.0 * SAFE_DROP_M { EVEN_M } else { UPSTAND_M };
        ground > own - 2.0 * SAFE_DROP_M && (ground - mean(self.surface_beyond())).abs() > even
    }

    fn half(&self, end: usize) -> Self {
        let (middle, mut ends, mut across) = (self.ends[0].midpoint(self.ends[1]), self.ends, self.across);
        (ends[1 - end], across[1 - end]) = (middle, (self.ends[1] - self.ends[0]).normalize().perp() * LEDGE_M);
        Self { ends, across, probe: self.probe + (self.ends[end] - middle) / 2.0, beyond: Vec::new(), ..*self }
    }

    /// Where no slab carries on from this one.
    fn outer_wall(&self, own: [f64; 2]) -> Option<Wall> {
        if self.slab.lands_at(self.probe) {
            return Some(self.seam(own, self.ends.map(|end| self.city.plan.ground.street_height(end))));
        }
        if self.slab.form == Form::Tunnel {
            return Some(self.wall(Kind::Lining, raised(own, -FOOTING_M), raised(own, self.slab.headroom + ROOF_M)));
        }
        let surface = self.surface_beyond();
        let rise = mean(surface) - mean(own);
        if rise < -SAFE_DROP_M || self.slab.form == Form::Deck && self.is_wet() {
            Some(self.parapet(own, surface))
        } else if rise < SAFE_DROP_M {
            Some(self.seam(own, surface))
        } else if self.beyond.iter().any(|other| other.form.replaces_ground()) {
            // That one's parapet comes down to here.
            None
        } else {
            Some(self.guarded(Kind::Retaining, raised(each(own, surface, f64::min), -FOOTING_M), surface, own, true))
        }
    }

    fn parapet(&self, own: [f64; 2], below: [f64; 2]) -> Wall {
        let is_railed = !self.slab.carries_cars || self.has_sidewalks();
        if self.slab.form == Form::Deck {
            return self.guarded(Kind::Parapet, raised(own, -DECK_M), own, raised(own, -ONE_LEVEL_M), is_railed);
        }
        self.guarded(Kind::Parapet, self.footing(below), own, below, is_railed)
    }

    /// A wall that rises past the `upper` surface, to keep those on it from falling to the `lower`.
    fn guarded(&self, kind: Kind, bottom: [f64; 2], upper: [f64; 2], lower: [f64; 2], is_railed: bool) -> Wall {
        let full = if is_railed { UPSTAND_M } else { PARAPET_M };
        let top = each(upper, lower, |upper, lower| {
            upper.max(lower) + KERB_HEIGHT_M + (GROWTH * (upper - lower - SAFE_DROP_M / 2.0)).clamp(0.02, full)
        });
        let has_railing = is_railed && mean(upper) - mean(lower) > LEAST_RAILED_DROP_M;
        Wall { has_railing, ..self.wall(kind, bottom, top) }
    }

    fn seam(&self, own: [f64; 2], theirs: [f64; 2]) -> Wall {
        self.wall(Kind::Seam, raised(each(own, theirs, f64::min), -FOOTING_M), each(own, theirs, f64::max))
    }

    fn wall(&self, kind: Kind, bottom: [f64; 2], top: [f64; 2]) -> Wall {
        Wall { kind, ends: self.ends, across: self.across, bottom, top, has_railing: false }
    }

    fn heights_of(&self, slab: &Slab) -> [f64; 2] {
        self.ends.map(|end| slab.height(end))
    }

    /// The ground, or what takes its place.
    fn surface_beyond(&self) -> [f64; 2] {
        let (middle, open) =
            (self.ends[0].midpoint(self.ends[1]), self.beyond.iter().find(|it| it.form.replaces_ground()));
        let ground = || self.ends.map(|end| self.city.height(end + self.probe - middle));
        open.map_or_else(ground, |open| self.heights_of(open))
    }

    /// Under the ground and under the surface that a wall rises from.
    fn footing(&self, surface: [f64; 2]) -> [f64; 2] {
        let lowest = each(surface, self.surface_beyond(), f64::min);
        let is_under =
            |other: &Slab| other.form == Form::Tunnel && other.height(self.probe) < mean(lowest) - ONE_LEVEL_M;
        let has_tunnel = self.city.structures.near(Bounds::of(&self.ends)).any(is_under);
        raised(lowest, if has_tunnel { -FOOTING_M } else { -DEEP_FOOTING_M })
    }

    fn is_wet(&self) -> bool {
        let is_on_street = || {
            self.city.roads.streets_near(Bounds::around(self.probe, 0.0)).any(|street| {
                street.is_at_grade && line::nearest(&street.flat_points(), self.probe).distance < street.width
            })
        };
        self.city.plan.terrain().water_level(self.probe).is_some() && !is_on_street()
    }

    fn has_sidewalks(&self) -> bool {
        self.city.plan.streets[self.slab.street].mapped.as_ref().is_none_or(|mapped| mapped.sidewalks != [0.0; 2])
    }

    /// Whether one of the two is a street, and the other an intersection at its end.
    fn leads_to(&self, other: &Slab) -> bool {
        match (self.slab.of, other.of) {
            (Paved::Street(street), Paved::Intersection(node)) | (Paved::Intersection(node), Paved::Street(street)) => {
                self.city.plan.intersections[node].arms_off_grade.contains(&street)
            }
            _ => false,
        }
    }
}
