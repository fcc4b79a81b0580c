//! Gives the parts of a sketch that make no room, or that no door can reach, to their neighbours.

use super::sketch::{Allotment, Sketch};
use super::space::{Aperture, HALF_WALL_M, ON_EDGE_M, joined, overlap, without};
use super::walls::{largest, room_outline};
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon, ring};
use crate::shell::RoomUse;

/// Less than this stays solid, as a duct would.
const SMALLEST_SCRAP_M2: f64 = 0.35;

/// More than this, beyond a narrow neck, is a room of its own.
const SMALLEST_ROOM_M2: f64 = 4.0;

impl Sketch {
    /// The floor of each allotment's room, once what is too narrow in one has gone to another.
    pub fn room_outlines(&mut self, flights: &[Vec<Point>]) -> Vec<Option<Polygon>> {
        let mut outlines: Vec<Option<Polygon>> = self.allotments.iter().map(|it| room_outline(&it.outline)).collect();
        for number in 0..outlines.len() {
            let Allotment { outline: space, purpose, unit, core } = self.allotments[number].clone();
            let walls = HALF_WALL_M * space.rings().map(|it| ring::perimeter(it)).sum::<f64>();
            if space.area() - walls - outlines[number].as_ref().map_or(0.0, Polygon::area) < SMALLEST_SCRAP_M2 {
                continue;
            }
            let kept = boolean::offset(outlines[number].as_slice(), HALF_WALL_M, Corner::Sharp);
            for scrap in without(&[space], &kept).iter().filter(|scrap| scrap.area() > SMALLEST_SCRAP_M2) {
                let own_room = if scrap.area() > SMALLEST_ROOM_M2 { room_outline(scrap) } else { None };
                if own_room.is_some() {
                    self.add(scrap.clone(), if core.is_some() { RoomUse::Store } else { purpose }, unit);
                    outlines.push(own_room);
                } else if let Some(neighbour) =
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
        let (mut is_gone, mut is_changed) = (vec![false; is_reached.len()], false);
        for number in (0..is_reached.len()).filter(|&number| !is_reached[number]) {
            let Allotment { outline, core, .. } = self.allotments[number].clone();
            let is_free = |other: usize| other > number && !is_reached[other];
            let may_take: [&dyn Fn(usize) -> bool; 2] = [&is_free, &|other| is_reached[other]];
            if core.is_none()
                && let Some(taker) = may_take.into_iter().find_map(|it| self.give_away(&outline, flights, it))
            {
                let left = largest(without(&[outline], [&self.allotments[taker].outline]));
                (is_changed, is_gone[number]) = (true, left.is_none());
                self.allotments[number].outline = left.unwrap_or_else(|| Vec::new().into());
            }
        }
        let mut fates = is_gone.iter();
        self.allotments.retain(|_| fates.next() == Some(&false));
        is_changed
    }

    /// To the neighbour that shares most wall with it. A stair takes only what lies before its flights.
    fn give_away(
        &mut self,
        scrap: &Polygon,
        flights: &[Vec<Point>],
        may_take: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        const LEAST_SHARED_M: f64 = 0.5;
        let bounds = scrap.bounds().grown(ON_EDGE_M);
        let offer = |(number, other): (usize, &Allotment)| {
            if !may_take(number) || !bounds.meets(other.outline.bounds()) || other.purpose == RoomUse::Lift {
                return None;
            }
            let part = if other.purpose == RoomUse::Stair { before_flights(scrap, flights)? } else { scrap.clone() };
            let stretches = part
                .edges()
                .flat_map(|edge| other.outline.edges().filter_map(move |theirs| overlap(edge, theirs.into())));
            let shared = stretches.map(|[from, to]| to - from).sum::<f64>();
            (shared > LEAST_SHARED_M).then_some((shared, number, part))
        };
        let (_, number, part) =
            self.allotments.iter().enumerate().filter_map(offer).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let [both] = <[Polygon; 1]>::try_from(joined([&part, &self.allotments[number].outline])).ok()?;
        self.allotments[number].outline = both;
        Some(number)
    }
}

/// The largest part of an area that is not beside or behind any flight. A flight's first edge is its foot.
fn before_flights(area: &Polygon, flights: &[Vec<Point>]) -> Option<Polygon> {
    const BESIDE_M: f64 = 4.0;
    let beside = flights.iter().map(|flight| ring::pushed_out(flight, &[0.0, BESIDE_M, BESIDE_M, BESIDE_M]));
    largest(boolean::difference(area.rings(), beside))
}
