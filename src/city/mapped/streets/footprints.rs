//! The buildings that stand on the ground, as streets must keep clear of them.

use crate::geom::{Bounds, Point, Polygon, SpatialIndex, line};

pub struct Footprints<'a> {
    pub all: Vec<&'a Polygon>,
    index: SpatialIndex,
}

impl<'a> Footprints<'a> {
    pub fn new(all: Vec<&'a Polygon>) -> Self {
        Self { index: SpatialIndex::of_bounds(32.0, all.iter().map(|it| it.bounds())), all }
    }

    pub fn near(&self, area: Bounds) -> impl Iterator<Item = &'a Polygon> {
        self.index.near(area).into_iter().map(|i| self.all[i]).filter(move |it| it.bounds().meets(area))
    }

    pub fn near_paving(&self, paving: &[Polygon]) -> Vec<&'a Polygon> {
        self.near(paving.iter().map(Polygon::bounds).fold(Bounds::EMPTY, Bounds::union)).collect()
    }

    pub fn cover(&self, point: Point) -> bool {
        self.near(Bounds::around(point, 0.0)).any(|it| it.contains(point))
    }

    /// Whether any has a wall this near to a line.
    pub fn are_within(&self, points: &[Point], reach: f64) -> bool {
        points.windows(2).any(|segment| {
            let mut near = self.index.near_line(segment, reach).into_iter();
            near.any(|i| self.all[i].distance_to_line(segment) < reach)
        })
    }

    /// How far the nearest wall is to the right of a segment, and to the left. None if it is in a building.
    pub fn beside(&self, [a, b]: [Point; 2], reach: f64) -> Option<[f64; 2]> {
        /// A wall counts if it is more beside the segment than ahead.
        const ABREAST_SINE: f64 = 0.7;
        let (mut room, direction) = ([f64::INFINITY; 2], (b - a).normalize_or_zero());
        for footprint in self.near(Bounds::of(&[a, b]).grown(reach)) {
            if footprint.contains(a) || footprint.contains(b) {
                return None;
            }
            for (c, d) in footprint.edges() {
                let (ours, theirs) = line::closest_between(a, b, c, d);
                let (gap, left) = (ours.distance(theirs), direction.perp_dot(theirs - ours));
                if gap < reach && left.abs() > ABREAST_SINE * gap {
                    let side = &mut room[usize::from(left > 0.0)];
                    *side = side.min(gap);
                }
            }
        }
        Some(room)
    }
}
