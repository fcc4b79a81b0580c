//! A stair and a lift in a floor that is too small to divide.

use super::passage::PASSAGE_M;
use super::{LARGEST_WASTE, SNUG_M, Site, offsets};
use crate::geom::{Bounds, Point, Polygon, convex};
use crate::shell::planning::cores::{Core, CoreSize, FEWEST_FLOORS_FOR_A_LIFT};
use crate::shell::planning::space::ON_EDGE_M;
use crate::shell::planning::stairs::{DogLeg, Frame, StairSize};

impl Site<'_> {
    /// Where there is no room for a landing's walls, the floor is one room, with a stair in it.
    pub fn open_core(&self) -> Option<Core> {
        let needs_lift = self.floors >= FEWEST_FLOORS_FOR_A_LIFT;
        let wishes = [
            (StairSize::CRAMPED, needs_lift),
            (StairSize::STEEP, needs_lift),
            (StairSize::CRAMPED, false),
            (StairSize::STEEP, false),
        ];
        wishes.into_iter().find_map(|(stair, has_lift)| self.least_wasteful(stair, has_lift))
    }

    /// Of the first few that fit, from the edge of the floor inwards.
    fn least_wasteful(&self, stair: StairSize, has_lift: bool) -> Option<Core> {
        const SHAFT_M: f64 = 1.16;
        const STAIRS_TRIED: usize = 12;

        let size = CoreSize { stair, landing: 0.0, shaft: 0.0, lifts: 0 };
        let mut places = self.places(size);
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        let stairs = places.into_iter().filter_map(|(_, frame, extent)| {
            let core = Core {
                stair: DogLeg { frame, size: stair, extent, is_open: true },
                ..Core::new(frame, size, extent, self.floors)
            };
            let has_leads = |plate: &Polygon| {
                core.stair.leads().iter().all(|&it| plate.contains(it) && !plate.has_edge_within(it, PASSAGE_M))
            };
            let fits = self.holds(frame, Bounds { min: Point::ZERO, max: extent }) && self.plates.iter().all(has_leads);
            (fits && self.clears_the_doors(&core.stair.footprint()) && self.floor_cut_off(&core).is_some())
                .then_some(core)
        });
        let mut shafts: Vec<Vec<Point>> = if has_lift { self.shafts_along_walls(SHAFT_M) } else { Vec::new() };
        shafts.retain(|shaft| self.clears_the_doors(shaft));
        let mut best: Option<(f64, Core)> = None;
        for bare in stairs.take(if has_lift { STAIRS_TRIED } else { usize::MAX }) {
            let beside = shafts.iter().filter(|shaft| !convex::overlap(shaft, &bare.stair.footprint(), SNUG_M));
            let with_lifts = beside.map(|shaft| Core { shafts: vec![shaft.clone()], ..bare.clone() });
            for core in with_lifts.chain((!has_lift).then(|| bare.clone())) {
                match self.floor_cut_off(&core) {
                    Some(0.0) => return Some(core),
                    Some(waste) if best.as_ref().is_none_or(|best| waste < best.0) => best = Some((waste, core)),
                    _ => {}
                }
            }
        }
        best.filter(|best| !has_lift || best.0 < LARGEST_WASTE * self.top().area()).map(|best| best.1)
    }

    fn clears_the_doors(&self, outline: &[Point]) -> bool {
        let mut doors = self.apertures.iter().filter(|it| it.is_entrance());
        !doors.any(|door| convex::overlap(&door.apron(2.0 * PASSAGE_M), outline, ON_EDGE_M))
    }

    /// Squares against the walls, with their doors on each free side.
    fn shafts_along_walls(&self, side: f64) -> Vec<Vec<Point>> {
        let (mut shafts, square) = (Vec::new(), Bounds { min: Point::ZERO, max: Point::splat(side) });
        for (a, b) in self.top().edges() {
            let along = (b - a).normalize();
            for offset in offsets(a.distance(b) - side) {
                let frame = Frame { origin: a + along * offset + along.perp() * SNUG_M, x: along, y: along.perp() };
                if self.holds(frame, square) {
                    let corners = frame.rectangle(square);
                    shafts.extend((1..4).map(|first| (0..4).map(|corner| corners[(first + corner) % 4]).collect()));
                }
            }
        }
        shafts
    }
}
