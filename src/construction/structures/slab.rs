//! A few metres of a street that has left the ground, or a square of such an intersection.

use crate::city::{CityPlan, KERB_HEIGHT_M, Paved};
use crate::construction::drape::Chart;
use crate::geom::{Bounds, Point, Polygon, convex, ring};
use glam::DVec3;

/// The thickness of a tunnel's roof, and of a deck without its girder.
pub const ROOF_M: f64 = 0.25;
pub const DECK_M: f64 = 0.4;
const GIRDER_M: f64 = 0.6;
/// Rounding leaves such gaps between slabs, which nobody may fall through or trip on.
const HAIRLINE_M: f64 = 0.004;
/// The height that is kept free, for cars and for people.
const HEADROOMS_M: [f64; 2] = [4.6, 2.7];
pub const FULL_HEADROOM_SHARE: f64 = 0.92;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// On piers.
    Deck,
    /// Filled, between walls that stand on the ground.
    Ramp,
    /// Open to the sky, between retaining walls.
    Cutting,
    Tunnel,
}

impl Form {
    pub fn replaces_ground(self) -> bool {
        matches!(self, Self::Ramp | Self::Cutting)
    }

    pub fn is_sunken(self) -> bool {
        matches!(self, Self::Cutting | Self::Tunnel)
    }
}

#[derive(Debug, Clone)]
pub struct Slab {
    pub of: Paved,
    /// The street whose looks it has: its own, or its intersection's widest.
    pub(super) street: usize,
    /// Counted along its street.
    pub(super) number: usize,
    pub form: Form,
    /// From its surface to a tunnel's ceiling.
    pub headroom: f64,
    pub(super) carries_cars: bool,
    /// Whether it is a deck with a street under it.
    pub(super) spans_a_street: bool,
    /// Whether its street comes down to a junction at grade at its start, and at its end.
    pub(super) lands: [bool; 2],
    pub bounds: Bounds,
    /// All of it, walls included, and the part of that which is between kerbs.
    pub area: Vec<Polygon>,
    pub(super) carriageway: Vec<Polygon>,
    /// A convex shape that holds it, and triangles that fill that.
    pub(super) frame: Vec<Point>,
    pub(super) facets: Vec<Facet>,
    /// Runs along its street.
    pub(super) chart: Chart,
}

/// A flat triangle of a slab's surface.
#[derive(Debug, Clone)]
pub struct Facet {
    pub corners: [Point; 3],
    first_height: f64,
    pub gradient: Point,
}

impl Facet {
    /// There is none of a sliver, whose slope would mean nothing.
    fn new([a, b, c]: [DVec3; 3]) -> Option<Self> {
        const LEAST_AREA_M2: f64 = 1e-4;
        let normal = (b - a).cross(c - a);
        let corners = [a, b, c].map(DVec3::truncate);
        (normal.z > LEAST_AREA_M2).then(|| Self { corners, first_height: a.z, gradient: -normal.truncate() / normal.z })
    }

    pub fn height(&self, point: Point) -> f64 {
        self.first_height + self.gradient.dot(point - self.corners[0])
    }

    pub fn normal(&self) -> DVec3 {
        (-self.gradient).extend(1.0).normalize()
    }
}

impl Slab {
    /// It covers all of its frame and has no carriageway, until it is told otherwise.
    pub(super) fn new(plan: &CityPlan, of: Paved, street: usize, corners: &[DVec3], chart: Chart) -> Option<Self> {
        let facets = (2..corners.len()).filter_map(|i| Facet::new([corners[0], corners[i - 1], corners[i]]));
        let facets: Vec<Facet> = facets.collect();
        let frame: Vec<Point> = corners.iter().map(|corner| corner.truncate()).collect();
        let carries_cars = plan.streets[street].class.carries_cars();
        (!facets.is_empty()).then(|| Self {
            of,
            street,
            number: 0,
            form: Form::Ramp,
            headroom: HEADROOMS_M[usize::from(!carries_cars)],
            carries_cars,
            spans_a_street: false,
            lands: [false; 2],
            bounds: Bounds::of(&frame),
            area: vec![frame.clone().into()],
            carriageway: Vec::new(),
            frame,
            facets,
            chart,
        })
    }

    /// Kerbs come on top of it. Beside the slab, it is the height of the nearest edge.
    pub fn height(&self, point: Point) -> f64 {
        if let Some(facet) = self.facets.iter().find(|facet| ring::contains(&facet.corners, point)) {
            return facet.height(point);
        }
        let nearest = self.facets.iter().map(|facet| (facet, ring::closest(&facet.corners, point)));
        let nearest = nearest.min_by(|a, b| a.1.distance_squared(point).total_cmp(&b.1.distance_squared(point)));
        nearest.map_or(0.0, |(facet, edge)| facet.height(edge))
    }

    /// The height to stand at.
    pub fn surface(&self, point: Point) -> f64 {
        self.height(point) + if nearly_holds(&self.carriageway, point) { 0.0 } else { KERB_HEIGHT_M }
    }

    /// The lowest and the highest that it is.
    pub fn heights(&self) -> [f64; 2] {
        let corners = self.facets.iter().flat_map(|facet| facet.corners.map(|corner| facet.height(corner)));
        corners.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)])
    }

    /// Whether nothing over it has lowered its ceiling much.
    pub(super) fn has_full_headroom(&self) -> bool {
        self.headroom > FULL_HEADROOM_SHARE * HEADROOMS_M[usize::from(!self.carries_cars)]
    }

    /// From a deck's surface to the underside of its girder.
    pub fn depth(&self) -> f64 {
        DECK_M + if self.carries_cars { GIRDER_M } else { 0.0 }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.bounds.grown(HAIRLINE_M).contains(point) && nearly_holds(&self.area, point)
    }

    /// Whether it would hold a point if no other had been given a part of it.
    pub(super) fn reaches(&self, point: Point) -> bool {
        self.contains(point) || matches!(self.of, Paved::Street(_)) && ring::contains(&self.frame, point)
    }

    /// Whether a point beside it is on the side where it leads onto the ground.
    pub(super) fn lands_at(&self, point: Point) -> bool {
        let along = self.chart.uv(point).x;
        self.lands[0] && along < self.chart.along[0] || self.lands[1] && along > self.chart.along[1]
    }

    /// Zero inside.
    pub fn distance_to(&self, point: Point) -> f64 {
        self.area.iter().map(|part| part.distance_to(point)).fold(f64::INFINITY, f64::min)
    }

    pub(super) fn centre(&self) -> Point {
        ring::centroid(&self.frame)
    }

    /// The unit direction of its street.
    pub(super) fn axis(&self) -> Point {
        let [from, to] = self.chart.ends();
        (to - from).normalize_or(Point::X)
    }

    /// How far another is above it, if their frames overlap.
    pub(super) fn rise_to(&self, other: &Self) -> Option<f64> {
        const TOUCH_M: f64 = 0.005;
        if !self.bounds.meets(other.bounds) || !convex::overlap(&self.frame, &other.frame, TOUCH_M) {
            return None;
        }
        let shared = convex::common(&self.frame, &other.frame);
        let middle = (!shared.is_empty()).then(|| shared.iter().sum::<Point>() / shared.len() as f64)?;
        Some(other.height(middle) - self.height(middle))
    }

    /// Convex parts of some areas, each with the facet that it lies in.
    pub(super) fn pieces(&self, areas: &[Polygon]) -> Vec<(Vec<Point>, &Facet)> {
        areas.iter().flat_map(convex_parts).flat_map(|part| self.split(&part)).collect()
    }

    /// The same for a convex shape. It is cut only between the facets, so that it meets the next slab's exactly.
    pub(super) fn split(&self, shape: &[Point]) -> Vec<(Vec<Point>, &Facet)> {
        let (mut parts, mut rest) = (Vec::new(), shape.to_vec());
        let Some((last, others)) = self.facets.split_last() else { return parts };
        for facet in others {
            let [hub, _, rim] = facet.corners;
            parts.push((convex::clip(&rest, hub, hub - rim), facet));
            rest = convex::clip(&rest, hub, rim - hub);
        }
        parts.push((rest, last));
        parts.retain(|(part, _)| !part.is_empty());
        parts
    }
}

fn nearly_holds(areas: &[Polygon], point: Point) -> bool {
    areas.iter().any(|part| part.contains(point) || part.has_edge_within(point, HAIRLINE_M))
}

pub fn convex_parts(area: &Polygon) -> Vec<Vec<Point>> {
    if area.is_convex() { vec![area.outer.clone()] } else { area.triangles().into_iter().map(Vec::from).collect() }
}
