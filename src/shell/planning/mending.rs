//! Gives the parts of a sketch that make no room, or that no door can reach, to their neighbours.

use super::sketch::{Allotment, Sketch};
use super::space::{Aperture, HALF_WALL_M, ON_EDGE_M, joined, overlap, without};
use super::walls::room_outline;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon, convex, ring};
use crate::shell::RoomUse;

/// Less than this stays solid, as a duct would.
const SMALLEST_SCRAP_M2: f64 = 0.35;

impl Sketch {
    /// The floor of each allotment's room, once what is too narrow in one has gone to another.
    pub fn room_outlines(&mut self, flights: &[Vec<Point>]) -> Vec<Option<Polygon>> {
        let mut outlines: Vec<Option<Polygon>> = self.allotments.iter().map(|it| room_outline(&it.outline)).collect();
        for number in 0..outlines.len() {
            let space = self.allotments[number].outline.clone();
            let walls = HALF_WALL_M * space.rings().map(|it| ring::perimeter(it)).sum::<f64>();
            if space.area() - walls - outlines[number].as_ref().map_or(0.0, Polygon::area) < SMALLEST_SCRAP_M2 {
                continue;
            }
            let kept = boolean::offset(outlines[number].as_slice(), HALF_WALL_M, Corner::Sharp);
            for scrap in without(&[space], &kept).iter().filter(|scrap| scrap.area() > SMALLEST_SCRAP_M2) {
                if let Some(neighbour) =
                    self.give_away(scrap, flights, |other| other != number && outlines[other].is_some())
                {
                    outlines[neighbour] = room_outline(&self.allotments[neighbour].outline);
                }
            }
            if let Some(kept) = kept.into_iter().next() {
                self.allotments[number].outline = kept;
            }
        }
        outlines
    }

    /// Steps a partition aside where it meets a window, so that the space with most of the window has it all.
    pub fn step_round(&mut self, window: &Aperture) {
        const DEEP_M: f64 = 1.15;
        let share = |it: &Allotment| {
            it.outline.edges().filter_map(|edge| overlap(edge, window.ends)).map(|[from, to]| to - from).sum::<f64>()
        };
        let mut sharers: Vec<usize> =
            (0..self.allotments.len()).filter(|&it| share(&self.allotments[it]) > 0.0).collect();
        sharers.sort_by(|&a, &b| share(&self.allotments[b]).total_cmp(&share(&self.allotments[a])));
        let Some(&owner) = sharers.first().filter(|&&owner| self.allotments[owner].core.is_none()) else { return };
        let mut bay = window.with_jambs();
        bay.ends = bay.ends.map(|end| end - window.inward() * ON_EDGE_M);
        let bay = Polygon::from(bay.apron(DEEP_M).to_vec());
        for other in (0..self.allotments.len()).filter(|&other| other != owner) {
            let Allotment { outline, core: None, .. } = &self.allotments[other] else { continue };
            if !outline.bounds().meets(bay.bounds()) {
                continue;
            }
            let taken = boolean::intersection(outline.rings(), bay.rings());
            let (rest, grown) = (
                without(std::slice::from_ref(outline), [&bay]),
                joined(taken.iter().chain([&self.allotments[owner].outline])),
            );
            if let ([rest], [grown], false) = (&rest[..], &grown[..], taken.is_empty()) {
                (self.allotments[other].outline, self.allotments[owner].outline) = (rest.clone(), grown.clone());
            }
        }
    }

    /// Returns whether any was taken in.
    pub fn merge_unreached(&mut self, is_reached: &[bool], flights: &[Vec<Point>]) -> bool {
        let mut is_merged = vec![false; is_reached.len()];
        for number in (0..is_reached.len()).filter(|&number| !is_reached[number]) {
            let Allotment { outline, core, .. } = self.allotments[number].clone();
            if core.is_none() {
                let taker = self.give_away(&outline, flights, |other| is_reached[other]);
                is_merged[number] =
                    taker.or_else(|| self.give_away(&outline, flights, |other| other > number)).is_some();
            }
        }
        let mut fates = is_merged.iter();
        self.allotments.retain(|_| fates.next() == Some(&false));
        is_merged.contains(&true)
    }

    /// To the neighbour that shares most wall with it. A stair takes nothing that lies beside its flights.
    fn give_away(
        &mut self,
        scrap: &Polygon,
        flights: &[Vec<Point>],
        may_take: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let is_by_flights = || {
            let grown = flights.iter().map(|flight| ring::pushed_out(flight, &[ON_EDGE_M; 4]));
            grown.into_iter().any(|flight| scrap.edges().any(|(a, b)| convex::overlap(&flight, &[a, b], 0.0)))
        };
        let bounds = scrap.bounds().grown(ON_EDGE_M);
        let shared = |(number, other): (usize, &Allotment)| {
            let is_barred = other.purpose == RoomUse::Lift || other.purpose == RoomUse::Stair && is_by_flights();
            if !may_take(number) || !bounds.meets(other.outline.bounds()) || is_barred {
                return None;
            }
            let stretches = scrap
                .edges()
                .flat_map(|edge| other.outline.edges().filter_map(move |theirs| overlap(edge, theirs.into())));
            Some((number, stretches.map(|[from, to]| to - from).sum::<f64>()))
        };
        let (number, length) =
            self.allotments.iter().enumerate().filter_map(shared).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let [both] = <[Polygon; 1]>::try_from(joined([scrap, &self.allotments[number].outline]))
            .ok()
            .filter(|_| length > 0.5)?;
        self.allotments[number].outline = both;
        Some(number)
    }
}
