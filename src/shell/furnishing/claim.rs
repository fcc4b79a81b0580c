//! The parts of a room that are spoken for.

use super::Spot;
use super::site::Site;
use crate::geom::{Bounds, Point};
use crate::shell::{DoorwayKind, Flight, RoomUse, Tread};

/// Things may overlap by this much and still only touch.
pub const SLACK_M: f64 = 0.008;
const WAY_WIDTH_M: f64 = 0.72;
/// What hangs lower than this is in the way of heads.
pub const HEADROOM_M: f64 = 2.0;
/// What stands no higher than this may stand before any window.
const LOW_M: f64 = 0.95;
/// Tall things keep this far from a window.
const DAYLIGHT_DEPTH_M: f64 = 0.7;
/// Beside and above a door or a window.
const FRAME_M: f64 = 0.08;
const CURTAIN_M: f64 = 0.2;
/// What is no deeper than this lies flat on its wall.
const FLAT_M: f64 = 0.13;

/// A box that is square to its `facing`.
#[derive(Debug, Clone, Copy)]
pub struct Claim {
    pub kind: ClaimKind,
    pub middle: Point,
    pub facing: Point,
    /// Half its width and half its depth.
    pub reach: Point,
    /// Above the floor.
    pub heights: [f64; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClaimKind {
    /// A wall, a stair or a piece.
    Body,
    /// Floor that people need.
    Passage,
    /// A door or a window, with its frame.
    Opening,
    /// The space before a window.
    Daylight,
}

/// The room that something would take, as far as it decides what is in its way.
#[derive(Debug, Clone, Copy)]
pub enum Bulk {
    /// Between two heights, on the floor or on a wall, with its depth.
    Piece([f64; 2], f64),
    /// Floor to stand on.
    Access,
}

impl Claim {
    pub fn new(kind: ClaimKind, spot: Spot, [width, depth]: [f64; 2], heights: [f64; 2]) -> Self {
        let reach = Point::new(width, depth) / 2.0;
        Self { kind, middle: spot.at + spot.facing * reach.y, facing: spot.facing, reach, heights }
    }

    /// Along a line, and `margin` beyond it all round.
    fn along(kind: ClaimKind, (a, b): (Point, Point), margin: f64, axis: Point, heights: [f64; 2]) -> Self {
        let reach = Point::new(0.0, a.distance(b) / 2.0) + margin;
        Self { kind, middle: a.midpoint(b), facing: (b - a).try_normalize().unwrap_or(axis), reach, heights }
    }

    pub fn hinders(&self, bulk: Bulk) -> bool {
        match (bulk, self.kind) {
            (Bulk::Access, kind) => kind == ClaimKind::Body && self.heights[0] < LOW_M,
            (Bulk::Piece([bottom, top], _), _) if top <= self.heights[0] || bottom >= self.heights[1] => false,
            (Bulk::Piece(_, depth), ClaimKind::Passage) => depth > FLAT_M,
            (Bulk::Piece([bottom, _], _), ClaimKind::Opening) => bottom > 0.0 || self.heights[0] == 0.0,
            (Bulk::Piece(..), ClaimKind::Body | ClaimKind::Daylight) => true,
        }
    }

    /// Half its extent along a unit vector.
    pub fn reach_along(&self, direction: Point) -> f64 {
        self.reach.x * self.facing.perp_dot(direction).abs() + self.reach.y * self.facing.dot(direction).abs()
    }

    /// In plan, by the separating axis theorem.
    pub fn overlaps(&self, other: &Self) -> bool {
        let between = other.middle - self.middle;
        [self.facing, self.facing.perp(), other.facing, other.facing.perp()]
            .into_iter()
            .all(|axis| between.dot(axis).abs() < self.reach_along(axis) + other.reach_along(axis) - SLACK_M)
    }

    pub fn corners(&self) -> [Point; 4] {
        let (across, ahead) = (-self.facing.perp() * self.reach.x, self.facing * self.reach.y);
        [-across - ahead, across - ahead, across + ahead, ahead - across].map(|offset| self.middle + offset)
    }
}

/// Those of a bare room with its ways.
pub fn of_site(site: &Site, legs: &[(Point, Point)]) -> Vec<Claim> {
    let (whole, walking) = ([0.0, f64::INFINITY], [0.0, HEADROOM_M]);
    let mut claims = Vec::with_capacity(32);
    claims.extend(site.outline.edges().map(|edge| Claim::along(ClaimKind::Body, edge, 0.0, site.axis, whole)));
    claims.extend(legs.iter().map(|&leg| Claim::along(ClaimKind::Passage, leg, WAY_WIDTH_M / 2.0, site.axis, walking)));
    for door in &site.doors {
        let (width, head) = (door.width + 2.0 * FRAME_M, door.height + FRAME_M);
        claims.push(Claim::new(ClaimKind::Opening, door.spot, [width, FLAT_M], [0.0, head]));
        // Wide doors have two leaves.
        let leaf = if door.width > 1.3 { door.width / 2.0 } else { door.width };
        let depth = if door.swings_in { leaf.min(1.3) } else { 0.5 };
        let kind = if door.swings_in { ClaimKind::Opening } else { ClaimKind::Passage };
        let spare = if door.kind == DoorwayKind::Open { 0.0 } else { FRAME_M };
        claims.push(Claim::new(kind, door.spot, [door.width + spare, depth], [0.0, head]));
    }
    let has_curtains = matches!(site.purpose(), RoomUse::Living | RoomUse::Dining | RoomUse::Bedroom | RoomUse::Study);
    for opening in &site.openings {
        let ([a, b], [sill, head]) = (opening.inner_ends(), opening.heights);
        let (spot, width) = (Spot { at: a.midpoint(b), facing: opening.inward() }, a.distance(b));
        let framed = [(sill - FRAME_M).max(SLACK_M), head + FRAME_M];
        let width = width + 2.0 * if has_curtains { CURTAIN_M } else { FRAME_M };
        claims.push(Claim::new(ClaimKind::Opening, spot, [width, FLAT_M], framed));
        claims.push(Claim::new(ClaimKind::Daylight, spot, [width, DAYLIGHT_DEPTH_M], [sill.max(LOW_M), head]));
    }
    claims.extend(site.flights_up.iter().map(|flight| round_flight(flight, &flight.treads, site.axis)));
    claims.extend(site.flights_down.iter().map(|flight| round_flight(flight, &[], site.axis)));
    claims
}

/// Round its well, with its rails, and some of its treads.
fn round_flight(flight: &Flight, treads: &[Tread], axis: Point) -> Claim {
    const RAIL_M: f64 = 0.05;
    let nosing = flight.treads.first().map_or(axis, |tread| (tread.outline[1] - tread.outline[0]).normalize_or(axis));
    let corners: Vec<Point> =
        flight.well.outer.iter().chain(treads.iter().flat_map(|it| &it.outline)).copied().collect();
    let bounds = Bounds::in_frame(&corners, nosing).grown(RAIL_M);
    Claim {
        kind: ClaimKind::Body,
        middle: nosing.rotate(bounds.centre()),
        facing: nosing.perp(),
        reach: bounds.size() / 2.0,
        heights: [0.0, f64::INFINITY],
    }
}
