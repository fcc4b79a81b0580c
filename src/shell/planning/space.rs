//! A part of a floor that is not yet a room. Its outline runs along the middle of its partitions, and as far into its
//! exterior walls, so that spaces fill a floor without gaps and each becomes a room by the same inset.

use crate::config::Glazing;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Bounds, Point, Polygon, line, ring};
use crate::shell::{Opening, OpeningKind, PARTITION_M, Storey};

pub const HALF_WALL_M: f64 = PARTITION_M / 2.0;
/// Things this near an edge lie on it.
pub const ON_EDGE_M: f64 = 0.03;
/// The least length of wall that takes a door, from the middle of one partition to the next.
pub const DOOR_WALL_M: f64 = 1.06;

/// From a window to the middle of the nearest partition.
pub const JAMB_M: f64 = 0.08;

pub type Segment = [Point; 2];

/// A window or a door, where it meets the outline of a space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Aperture {
    pub ends: Segment,
    pub kind: OpeningKind,
}

impl Aperture {
    pub fn of(opening: &Opening) -> Self {
        Self { ends: opening.inner_ends().map(|end| end - opening.inward() * HALF_WALL_M), kind: opening.kind }
    }

    pub fn middle(&self) -> Point {
        self.ends[0].midpoint(self.ends[1])
    }

    pub fn width(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    pub fn inward(&self) -> Point {
        (self.ends[1] - self.ends[0]).normalize().perp()
    }

    pub fn gives_daylight(&self) -> bool {
        matches!(self.kind, OpeningKind::Window(_) | OpeningKind::BalconyDoor)
    }

    pub fn is_entrance(&self) -> bool {
        !self.gives_daylight()
    }

    pub fn is_shop_door(&self) -> bool {
        matches!(self.kind, OpeningKind::ShopDoor(_))
    }

    pub fn is_shopfront(&self) -> bool {
        self.is_shop_door() || self.kind == OpeningKind::Window(Glazing::Shop)
    }

    /// Widened to where the middle of a partition may be.
    pub fn with_jambs(&self) -> Self {
        let [a, b] = self.ends;
        Self { ends: [a.move_towards(b, -JAMB_M), b.move_towards(a, -JAMB_M)], ..*self }
    }

    /// The floor before it, to a depth. Its first edge lies along the wall.
    pub fn apron(&self, depth: f64) -> [Point; 4] {
        let [a, b] = self.ends;
        [a, b, b + self.inward() * depth, a + self.inward() * depth]
    }
}

/// What the outlines of spaces may run along.
#[derive(Debug, Clone, Default)]
pub struct Borders {
    pub apertures: Vec<Aperture>,
    /// The edges of the corridors, halls and landings that spaces are entered from.
    pub access: Vec<Segment>,
}

impl Borders {
    /// Those of them that an outline runs along.
    pub fn around(&self, outline: &[Point]) -> Self {
        let touches = |segment: Segment| ring::edges(outline).any(|edge| overlap(edge, segment).is_some());
        Self {
            apertures: self.apertures.iter().filter(|it| touches(it.ends)).copied().collect(),
            access: self.access.iter().filter(|&&it| touches(it)).copied().collect(),
        }
    }

    pub fn with_access<'a>(mut self, ways: impl IntoIterator<Item = &'a Polygon>) -> Self {
        self.access.extend(ways.into_iter().flat_map(Polygon::edges).map(Segment::from));
        self
    }
}

/// The stretch of an edge that a segment lies along, in metres from its start.
pub fn overlap((a, b): (Point, Point), [c, d]: Segment) -> Option<[f64; 2]> {
    const LEAST_M: f64 = 0.08;
    let (span, squared) = (b - a, a.distance_squared(b));
    let is_on_line = |point: Point| span.perp_dot(point - a).powi(2) < ON_EDGE_M * ON_EDGE_M * squared;
    if !is_on_line(c) || !is_on_line(d) {
        return None;
    }
    let length = squared.sqrt();
    let [from, to] = [c, d].map(|end| span.dot(end - a) / length);
    let stretch = [from.min(to).max(0.0), from.max(to).min(length)];
    (stretch[1] - stretch[0] > LEAST_M).then_some(stretch)
}

#[derive(Debug, Clone, Default)]
pub struct Space {
    /// Anticlockwise. Round a core, it runs along both sides of one partition.
    pub outline: Vec<Point>,
    pub area: f64,
    /// The sides of the rectangle with the same area and perimeter.
    pub width: f64,
    pub length: f64,
    pub reflex_corners: usize,
    pub windows: usize,
    pub shop_doors: usize,
    /// The longest stretch of its outline that it can be entered by.
    pub access: f64,
}

impl Space {
    /// With no windows and no access.
    pub fn bare(outline: Vec<Point>) -> Self {
        let (area, quarter) = (ring::signed_area(&outline), ring::perimeter(&outline) / 4.0);
        let spread = (quarter * quarter - area).max(0.0).sqrt();
        let reflex_corners = (0..outline.len()).filter(|&corner| is_reflex(&outline, corner)).count();
        Self { outline, area, width: quarter - spread, length: quarter + spread, reflex_corners, ..Self::default() }
    }

    pub fn has_access(&self) -> bool {
        self.access >= DOOR_WALL_M
    }

    pub fn is_lit(&self) -> bool {
        self.windows > 0
    }

    /// Whether the two share enough wall for a door.
    pub fn adjoins(&self, other: &Self) -> bool {
        let is_shared = |edge: (Point, Point)| {
            let mut stretches = ring::edges(&other.outline).filter_map(|theirs| overlap(edge, theirs.into()));
            stretches.any(|[from, to]| to - from >= DOOR_WALL_M)
        };
        Bounds::of(&self.outline).grown(ON_EDGE_M).meets(Bounds::of(&other.outline))
            && ring::edges(&self.outline).any(is_shared)
    }
}

/// The sine of the turn at a corner: negative where it is reflex.
pub fn turn_at(outline: &[Point], corner: usize) -> f64 {
    let at = |step: usize| outline[(corner + step) % outline.len()];
    let (before, after) = (at(0) - at(outline.len() - 1), at(1) - at(0));
    before.perp_dot(after) / (before.length_squared() * after.length_squared()).sqrt()
}

pub fn is_reflex(outline: &[Point], corner: usize) -> bool {
    const SLIGHT_TURN: f64 = 0.3;
    turn_at(outline, corner) < -SLIGHT_TURN
}

/// All that the spaces of a storey fill.
pub fn floor_plates(storey: &Storey) -> Vec<Polygon> {
    tidied(boolean::offset(&storey.insides, HALF_WALL_M, Corner::Sharp))
}

/// What is left of some areas. The removed ones grow by a hair, so that rounding leaves no slivers along shared edges.
pub fn without<'a>(areas: &[Polygon], removed: impl IntoIterator<Item = &'a Polygon>) -> Vec<Polygon> {
    const HAIR_M: f64 = 0.004;
    let grown = boolean::rings(removed).map(|outline| ring::pushed_out(outline, &vec![HAIR_M; outline.len()]));
    tidied(boolean::difference(boolean::rings(areas), grown))
}

/// Areas that lie side by side, as one.
pub fn joined<'a>(areas: impl IntoIterator<Item = &'a Polygon>) -> Vec<Polygon> {
    const SEAM_M: f64 = 0.008;
    let areas: Vec<Polygon> = areas.into_iter().cloned().collect();
    tidied(boolean::offset(&boolean::offset(&areas, SEAM_M, Corner::Sharp), -SEAM_M, Corner::Sharp))
}

/// Without crumbs, and without the corners that rounding makes.
pub fn tidied(mut areas: Vec<Polygon>) -> Vec<Polygon> {
    const CRUMB_M2: f64 = 0.05;
    for area in &mut areas {
        drop_needless_corners(&mut area.outer);
        area.holes.iter_mut().for_each(drop_needless_corners);
        area.holes.retain(|hole| hole.len() > 2 && ring::signed_area(hole) < -CRUMB_M2);
    }
    areas.retain(|area| area.outer.len() > 2 && ring::signed_area(&area.outer) > CRUMB_M2);
    areas
}

pub fn drop_needless_corners(outline: &mut Vec<Point>) {
    const STRAIGHT_M: f64 = 0.007;
    let (mut corner, mut kept_in_a_row) = (0, 0);
    while outline.len() > 2 && kept_in_a_row < outline.len() {
        corner %= outline.len();
        let [before, at, after] = [outline.len() - 1, 0, 1].map(|step| outline[(corner + step) % outline.len()]);
        let is_on =
            |a: Point, b: Point, point: Point| line::closest_on_segment(a, b, point).distance(point) < STRAIGHT_M;
        if is_on(before, after, at) || is_on(before, at, after) || is_on(at, after, before) {
            outline.remove(corner);
            kept_in_a_row = 0;
        } else {
            (corner, kept_in_a_row) = (corner + 1, kept_in_a_row + 1);
        }
    }
}

/// The edge by which a ray leaves an area, and how far away that is.
pub fn exit(edges: impl Iterator<Item = (Point, Point)>, from: Point, direction: Point) -> Option<(usize, f64)> {
    const BEHIND_M: f64 = -0.01;
    const PAST_THE_END: f64 = 1e-6;
    let mut nearest: Option<(usize, f64)> = None;
    for (edge, (a, b)) in edges.enumerate() {
        let facing = direction.perp_dot(b - a);
        if facing <= 0.0 {
            continue;
        }
        let (share, distance) = ((a - from).perp_dot(direction) / facing, (a - from).perp_dot(b - a) / facing);
        let is_hit = (-PAST_THE_END..=1.0 + PAST_THE_END).contains(&share) && distance > BEHIND_M;
        if is_hit && nearest.is_none_or(|(_, known)| distance < known) {
            nearest = Some((edge, distance));
        }
    }
    nearest
}

/// How far a ray goes before it leaves an area. It is zero from outside.
pub fn depth(area: &Polygon, from: Point, direction: Point) -> f64 {
    exit(area.edges(), from, direction).map_or(0.0, |(_, distance)| distance)
}
