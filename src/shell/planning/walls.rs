//! From spaces to rooms: each loses half a wall all round, and whatever of it is too narrow to walk in.

use super::space::{HALF_WALL_M, is_reflex, overlap, tidied};
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon, convex, line, ring};
use crate::shell::{Opening, PARTITION_M};

/// Half the width of the narrowest room.
const HALF_WIDTH_M: f64 = 0.46;
pub const NARROWEST_SPACE_M: f64 = 2.0 * (HALF_WIDTH_M + HALF_WALL_M);

/// The floor of the room that a space makes, if it is wide enough for one.
pub fn room_outline(space: &Polygon) -> Option<Polygon> {
    if space.is_convex() {
        let has_room = convex::has_room(&space.outer, HALF_WIDTH_M + HALF_WALL_M);
        return largest(vec![convex::inset(&space.outer, HALF_WALL_M).into()]).filter(|_| has_room);
    }
    let space = std::slice::from_ref(space);
    if !has_narrows(&space[0]) {
        return largest(boolean::offset(space, -HALF_WALL_M, Corner::Sharp));
    }
    let middle = largest(boolean::offset(space, -HALF_WIDTH_M - HALF_WALL_M, Corner::Sharp))?;
    let wide = boolean::offset(&[middle], HALF_WIDTH_M + 0.01, Corner::Sharp);
    largest(boolean::intersection(
        boolean::rings(&wide),
        boolean::rings(&boolean::offset(space, -HALF_WALL_M, Corner::Sharp)),
    ))
}

pub fn largest(areas: Vec<Polygon>) -> Option<Polygon> {
    tidied(areas).into_iter().max_by(|a, b| a.area().total_cmp(&b.area()))
}

/// Whether a reflex corner has a wall close before it.
pub fn has_narrows(space: &Polygon) -> bool {
    let is_near = |corner: Point| {
        space.edges().any(|(a, b)| {
            (b - a).normalize().perp_dot(corner - a) > 0.01
                && line::closest_on_segment(a, b, corner).distance(corner) < NARROWEST_SPACE_M
        })
    };
    let is_thin = space.area() < NARROWEST_SPACE_M / 2.0 * ring::perimeter(&space.outer);
    is_thin || space.rings().any(|it| (0..it.len()).any(|corner| is_reflex(it, corner) && is_near(it[corner])))
}

/// How much of an opening's width is in a room's walls.
pub fn share_of(opening: &Opening, outline: &Polygon) -> f64 {
    let ends = opening.inner_ends();
    let stretches = outline.edges().filter_map(|edge| overlap(edge, ends));
    stretches.map(|[from, to]| to - from).fold(0.0, f64::max) / ends[0].distance(ends[1])
}

/// A stretch of partition between two rooms. The first is on its left.
#[derive(Debug, Clone, Copy)]
pub struct Partition {
    /// Along its middle.
    pub ends: [Point; 2],
    pub thickness: f64,
}

impl Partition {
    pub fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }
}

/// The longest first.
pub fn partitions_between(ours: &Polygon, theirs: &Polygon) -> Vec<Partition> {
    const THICKEST_M: f64 = PARTITION_M + 0.2;
    const MOST_TAPER_M: f64 = 0.03;
    let mut found: Vec<Partition> = Vec::new();
    for (a, b) in ours.edges() {
        let (length, along) = (a.distance(b), (b - a).normalize());
        for (c, d) in theirs.edges() {
            let gaps = [c, d].map(|end| -along.perp_dot(end - a));
            let (from, to) = (along.dot(d - a).max(0.0), along.dot(c - a).min(length));
            let is_facing = gaps.iter().all(|gap| (HALF_WALL_M..THICKEST_M).contains(gap));
            if is_facing && to > from && (gaps[0] - gaps[1]).abs() < MOST_TAPER_M {
                let thickness = gaps[0].midpoint(gaps[1]);
                found.push(Partition {
                    ends: [from, to].map(|it| a + along * it - along.perp() * thickness / 2.0),
                    thickness,
                });
            }
        }
    }
    found.sort_by(|a, b| b.length().total_cmp(&a.length()));
    found
}

/// Whether an area is too small or too thin for any room.
pub fn is_scrap(area: &Polygon) -> bool {
    const SMALLEST_M2: f64 = 1.8;
    const HALF_THE_LEAST_WIDTH_M: f64 = 0.58;
    const LEAST_MEAN_HALF_WIDTH_M: f64 = 0.33;
    let mean_half_width = area.area() / ring::perimeter(&area.outer);
    area.area() < SMALLEST_M2
        || if area.is_convex() {
            !convex::has_room(&area.outer, HALF_THE_LEAST_WIDTH_M)
        } else {
            mean_half_width < LEAST_MEAN_HALF_WIDTH_M
        }
}
