//! Decks within a hall, one over another, and the stair that joins them.

use super::Draft;
use super::spiral::Spiral;
use crate::geom::boolean;
use crate::geom::{Point, Polygon};
use crate::shell::{Enclosure, RoomUse};

/// From the edge of a deck to its balustrade.
const RAIL_INSET_M: f64 = 0.06;

impl Draft {
    /// The same deck on every upper floor. The mouth of the stair's landing lies on its edge.
    pub fn galleries(&mut self, hall: usize, deck: &Polygon, stair: Spiral) -> Option<()> {
        let outline = boolean::union(deck.rings().chain([&stair.outline()])).pop()?;
        let mut below = hall;
        for floor in 1..self.floors() {
            let gallery =
                self.gallery(floor, hall, &outline, |point| point.distance(stair.centre) < stair.radius + 0.02);
            let levels = [floor - 1, floor].map(|it| self.level(it));
            let flight = stair.flight(self.frame, levels, [below, gallery], floor + 1 == self.floors());
            self.interior.floors[floor - 1].flights.push(flight);
            below = gallery;
        }
        Some(())
    }

    /// It has a rail wherever it meets neither a wall nor its stair.
    pub fn gallery(
        &mut self,
        floor: usize,
        hall: usize,
        outline: &Polygon,
        is_on_stair: impl Fn(Point) -> bool,
    ) -> usize {
        let host = &self.interior.floors[0].rooms[hall];
        let mut rails: Vec<Vec<Point>> = Vec::new();
        for (a, b) in outline.edges().filter(|(a, b)| a.distance(*b) > 0.1 && !is_on_stair(a.midpoint(*b))) {
            let [a, b] = [a, b].map(|end| self.frame.to_world(end));
            if [0.3, 0.7].iter().any(|&share| host.outline.edge_distance(a.lerp(b, share)) > 0.02) {
                rails.push([a, b].map(|end| end + (b - a).normalize().perp() * RAIL_INSET_M).into());
            }
        }
        let (outline, ceiling) = (self.to_world(outline), host.ceiling);
        self.add(floor, RoomUse::Gallery, outline, ceiling, Enclosure::Gallery { hall, rails })
    }
}
