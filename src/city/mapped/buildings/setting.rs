//! What is around one building: its neighbours and streets, and so what each wall looks on to.

use super::outlines::Outline;
use super::purpose;
use super::town::{Segment, Town};
use crate::city::plan::mapped::Highway;
use crate::city::plan::mapped_building::Outlook;
use crate::geom::{Bounds, Point, line};
use crate::import::osm::Node;

/// Streets and neighbours farther off than this have no bearing on a building.
pub const REACH_M: f64 = 30.0;
/// A wall this near a neighbour's is a party wall.
const PARTY_GAP_M: f64 = 0.6;
/// A wall fronts a street that is within this of it, and a path within that.
const DEEPEST_FRONT_M: [f64; 2] = [18.0, 4.0];
/// The deepest of the things that hang on walls.
const BALCONY_M: f64 = 1.4;

pub type Wall = (Point, Point);

pub struct Setting<'a> {
    pub town: &'a Town<'a>,
    pub number: usize,
    pub outline: &'a Outline,
    /// Without the canopies.
    pub neighbours: Vec<(usize, &'a Outline)>,
    pub segments: Vec<&'a Segment>,
    /// The entrances, shops and amenities in it or on its walls.
    pub nodes: Vec<&'a Node>,
    pub coverage: f64,
    /// The share of its outline that stands against neighbours.
    pub party_share: f64,
}

/// A straight, clear way from a wall to a street or a path.
#[derive(Clone, Copy)]
pub struct Approach<'a> {
    pub segment: &'a Segment,
    /// At the kerb.
    pub gate: Point,
    pub to_kerb: f64,
    /// To the back of the sidewalk.
    pub setback: f64,
    /// The cosine of its angle from the wall's normal.
    pub squareness: f64,
}

pub fn outward((a, b): Wall) -> Point {
    -(b - a).normalize().perp()
}

impl<'a> Setting<'a> {
    pub fn of(town: &'a Town, number: usize) -> Self {
        const ON_WALL_M: f64 = 0.5;
        let outline = &town.outlines[number];
        let (shape, around) = (&outline.shape, outline.shape.bounds.grown(REACH_M));
        let nodes = town.nodes_near(shape.bounds.grown(ON_WALL_M));
        let mut setting = Self {
            town,
            number,
            outline,
            neighbours: town
                .outlines_near(around)
                .filter(|it| it.0 != number && !purpose::is_canopy(&it.1.tags))
                .collect(),
            segments: town.segments_near(around).collect(),
            nodes: nodes.filter(|node| shape.polygon.distance_to(node.point) < ON_WALL_M).collect(),
            coverage: town.coverage(shape.middle),
            party_share: 0.0,
        };
        let length = |(a, b): Wall| a.distance(b);
        let party: f64 = shape.polygon.edges().filter(|&wall| setting.is_party(wall)).map(length).sum();
        setting.party_share = party / shape.polygon.edges().map(length).sum::<f64>();
        setting
    }

    pub fn is_in_neighbour(&self, point: Point) -> bool {
        self.neighbours.iter().any(|(_, other)| other.shape.contains(point))
    }

    pub fn is_party(&self, wall: Wall) -> bool {
        self.is_in_neighbour(wall.0.midpoint(wall.1) + outward(wall) * PARTY_GAP_M)
    }

    /// Whether no building, this one included, stands between two points.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        let span = Bounds::of(&[from, to]);
        let shapes = self.neighbours.iter().map(|(_, other)| &other.shape).chain([&self.outline.shape]);
        let mut walls = shapes.filter(|shape| shape.bounds.meets(span)).flat_map(|shape| shape.polygon.edges());
        !self.is_in_neighbour(from) && walls.all(|(a, b)| line::crossing(from, to, a, b).is_none())
    }

    /// From a point of a wall. A street is taken before a path or a drive that is somewhat nearer.
    pub fn approach(&self, from: Point, outward: Point) -> Option<Approach<'a>> {
        const MOST_TRIED: usize = 4;
        const LEAST_SQUARENESS: f64 = 0.5;
        let towards = |&segment: &&'a Segment| {
            let offset = segment.nearest(from) - from;
            let (distance, direction) = (offset.length(), offset.try_normalize()?);
            let to_kerb = (distance - segment.half_width).max(0.0);
            let setback = (to_kerb - segment.sidewalk_towards(from)).max(0.0);
            let squareness = direction.dot(outward);
            let is_ahead = segment.gives_access() && squareness > LEAST_SQUARENESS && distance < REACH_M;
            is_ahead.then_some(Approach { segment, gate: from + direction * to_kerb, to_kerb, setback, squareness })
        };
        let mut approaches: Vec<Approach> = self.segments.iter().filter_map(towards).collect();
        approaches.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        let start = from + outward * 0.15;
        approaches.into_iter().take(MOST_TRIED).find(|it| self.is_clear(start, it.gate + outward * 0.15))
    }

    /// From a wall, or a part of one, to the nearest carriageway before it at any level.
    pub fn room_before(&self, wall @ (a, b): Wall) -> f64 {
        let (middle, outward) = (a.midpoint(b), outward(wall));
        let gap = |segment: &&Segment| {
            let [c, d] = segment.ends;
            let is_before = segment.carries_cars && (segment.nearest(middle) - middle).dot(outward) > 0.0;
            let is_buried = self.town.streets[segment.street].tunnel && !self.town.streets[segment.street].is_at_grade;
            (is_before && !is_buried).then(|| line::segment_gap(a, b, c, d) - segment.half_width)
        };
        self.segments.iter().filter_map(gap).fold(REACH_M, f64::min)
    }

    pub fn outlook(&self, wall @ (a, b): Wall) -> Outlook {
        const SHORTEST_FRONT_M: f64 = 1.5;
        if a.distance(b) < SHORTEST_FRONT_M {
            return Outlook::default();
        }
        let outward = outward(wall);
        let fronts = |approach: Approach| approach.setback < DEEPEST_FRONT_M[usize::from(!approach.is_to_street())];
        // Between two balconies there must be room for both.
        let is_hemmed_in = [0.1, 0.5, 0.9]
            .iter()
            .map(|&share| a.lerp(b, share))
            .any(|at| [PARTY_GAP_M, 2.0 * BALCONY_M].iter().any(|&out| self.is_in_neighbour(at + outward * out)));
        Outlook {
            is_front: self.approach(a.midpoint(b), outward).is_some_and(fronts),
            has_room: !is_hemmed_in && self.room_before(wall) > BALCONY_M,
            is_inner: false,
        }
    }
}

impl Approach<'_> {
    pub fn is_to_street(&self) -> bool {
        self.segment.highway == Highway::Pedestrian || self.segment.highway >= Highway::Service
    }

    /// In metres: the less, the better a place for a door.
    pub fn cost(&self) -> f64 {
        let by_rank = match self.segment.highway {
            Highway::Secondary | Highway::Primary | Highway::Tertiary | Highway::Pedestrian => 0.0,
            Highway::Residential | Highway::LivingStreet | Highway::Trunk => 1.0,
            _ => 5.0,
        };
        self.setback + by_rank + 12.0 * (1.0 - self.squareness)
    }
}
