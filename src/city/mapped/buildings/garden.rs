//! The lot of a house. Maps seldom draw one, so it reaches the street and halfway to each neighbour.

use super::entrance::Door;
use super::infill::is_kept_open;
use super::setting::Setting;
use crate::city::plan::Block;
use crate::geom::{Bounds, Point, Polygon, convex, line, ring, snap};

/// The most that it reaches before the house, beside it and behind it.
const REACHES_M: [f64; 3] = [22.0, 8.0, 11.0];

impl Setting<'_> {
    /// It is convex. There is none where that leaves no room round the house.
    pub fn garden(&self, door: &Door, block: &Block) -> Option<Polygon> {
        let (shape, along) = (&self.outline.shape, door.outward.perp());
        let [front, side, back] = REACHES_M;
        let front = door.approach.map_or(side, |it| (it.setback + 3.0).min(front));
        let Bounds { min, max } = Bounds::in_frame(&shape.polygon.outer, along);
        let room = Bounds { min: min - Point::new(side, front), max: max + Point::new(side, back) };
        let mut lot: Vec<Point> = room.corners().into_iter().map(|corner| along.rotate(corner)).collect();
        let reach = Bounds::of(&lot);
        // Keeps the house's side of a line that lies `beyond` from its nearest point to some edges.
        let mut keep_from = |edges: &mut dyn Iterator<Item = (Point, Point)>, beyond: &dyn Fn(f64) -> f64| {
            let pairs =
                edges.flat_map(|(c, d)| shape.polygon.edges().map(move |(a, b)| line::closest_between(a, b, c, d)));
            let (own, other) = pairs.min_by(|p, q| p.0.distance_squared(p.1).total_cmp(&q.0.distance_squared(q.1)))?;
            let (away, limit) = ((other - own).try_normalize()?, beyond(own.distance(other)));
            lot = convex::keep_positive(&lot, |point| limit - (point - own).dot(away));
            Some(())
        };
        for (_, other) in self.neighbours.iter().filter(|(_, other)| other.shape.bounds.grown(back).meets(reach)) {
            keep_from(&mut other.shape.polygon.edges(), &|gap| gap / 2.0)?;
        }
        for segment in self.segments.iter().filter(|it| Bounds::of(&it.ends).grown(it.half_width + side).meets(reach)) {
            let kept = segment.half_width + segment.sidewalk_towards(shape.middle) + 0.1;
            keep_from(&mut [segment.ends.into()].into_iter(), &|gap| gap - kept)?;
        }
        let lot: Vec<Point> = convex::without_short_edges(&lot, 1.0).into_iter().map(snap).collect();
        let is_free = |&corner: &Point| {
            let inside = corner.move_towards(shape.middle, 1.0);
            block.kerb.contains(inside) && self.town.areas_at(inside, is_kept_open).next().is_none()
        };
        let holds_house = lot.len() > 2 && shape.polygon.outer.iter().all(|&corner| ring::contains(&lot, corner));
        (holds_house && convex::is_convex(&lot) && lot.iter().all(is_free)).then(|| lot.into())
    }
}
