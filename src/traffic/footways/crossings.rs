//! The parts of footways that vehicles pass over, and whose turn it is there.

use super::{Footway, Footways};
use crate::geom::{Bounds, Point, line};
use crate::roads::{Roads, WalkwayKind};
use crate::traffic::Footprint;
use crate::traffic::footprint::{ANYWHERE, hull, merged};
use crate::traffic::network::Sweep;
use rayon::prelude::*;

/// A shorter gap between two is no place to wait.
const SHORTEST_REFUGE_M: f64 = 4.0;
/// People wait this far behind a kerb.
const KERB_SETBACK_M: f64 = 0.4;

pub struct Crossing {
    /// The first and the last station of its footway that a vehicle may touch.
    pub stations: [u32; 2],
    pub has_zebra: bool,
    /// The junction whose signals it obeys.
    pub signals: Option<usize>,
}

/// People and vehicles take a crossing in turns: neither starts while the other has it.
#[derive(Debug, Clone, Copy)]
pub struct CrossingUse {
    /// The first and the last station that those on it have yet to walk.
    pub people: Option<[u32; 2]>,
    /// The vehicles that have been let into a passage over it, and have not yet passed.
    pub vehicles: u32,
    /// Until these seconds, vehicles hold back for people, or people for vehicles.
    pub people_first_until: f64,
    pub vehicles_first_until: f64,
}

impl CrossingUse {
    pub const FREE: Self =
        Self { people: None, vehicles: 0, people_first_until: f64::MIN, vehicles_first_until: f64::MIN };

    pub fn add_person(&mut self, [first, last]: [u32; 2]) {
        self.people = Some(self.people.map_or([first, last], |known| [known[0].min(first), known[1].max(last)]));
    }

    pub fn has_people_within(&self, [first, last]: [u32; 2]) -> bool {
        self.people.is_some_and(|people| people[0] <= last && first <= people[1])
    }
}

/// How a vehicle in a passage goes over a crossing.
#[derive(Clone, Copy)]
pub struct Crossed {
    pub crossing: u32,
    /// The first and the last station that it touches.
    pub stations: [u32; 2],
    /// How far into its passage it has left them behind.
    pub cleared: f64,
}

/// Where one sweep passes over one footway.
struct Contact {
    way: u32,
    span: [f64; 2],
    /// How far into its passage the vehicle has left the footway behind.
    cleared: f64,
}

/// What one sweep does to the footways.
#[derive(Default)]
struct Meetings {
    contacts: Vec<Contact>,
    hazards: Vec<(u32, Footprint)>,
}

impl Footways {
    /// Finds the crossings. Returns those of each sweep, in the order that it leaves them behind. `standing`
    /// is the room that vehicles take outside passages.
    pub fn meet(&mut self, sweeps: &[&Sweep], standing: &[Footprint]) -> Vec<Vec<Crossed>> {
        let meetings: Vec<Meetings> = sweeps.par_iter().map(|sweep| self.meetings(sweep)).collect();
        let beside = |it: &Footprint| {
            let touched = self.segments_near(it.bounds()).filter(|segment| segment.band.overlaps(it));
            touched.map(|segment| (segment.way, *it)).collect::<Vec<(u32, Footprint)>>()
        };
        let hazards: Vec<(u32, Footprint)> = standing.par_iter().flat_map_iter(beside).collect();
        for &(way, hazard) in meetings.iter().flat_map(|it| &it.hazards).chain(&hazards) {
            self.ways[way as usize].hazards.push(hazard);
        }
        let mut spans = vec![Vec::new(); self.ways.len()];
        meetings.iter().flat_map(|it| &it.contacts).for_each(|it| spans[it.way as usize].push(it.span));
        for (way, spans) in self.ways.iter_mut().zip(spans) {
            let first = self.crossings.len() as u32;
            let crossing = |span: [f64; 2]| {
                let stations = [way.station_at(span[0]).floor() as u32, way.station_at(span[1]).ceil() as u32];
                Crossing { stations: stations.map(|it| it.min(way.last_station())), has_zebra: false, signals: None }
            };
            self.crossings.extend(way.crossed_spans(spans).into_iter().map(crossing));
            way.crossings = first..self.crossings.len() as u32;
        }
        meetings.par_iter().map(|it| self.crossings_of(&it.contacts)).collect()
    }

    fn meetings(&self, sweep: &Sweep) -> Meetings {
        let mut meetings = Meetings::default();
        for segment in self.segments_near(sweep.bounds) {
            let is_crossing = self.way(segment.way).kind == WalkwayKind::Crossing;
            let mut contact: Option<Contact> = None;
            for (i, footprint) in sweep.footprints.iter().enumerate().filter(|it| segment.band.overlaps(it.1)) {
                if let Some(span) = segment.core.contact(ANYWHERE, footprint) {
                    let span = contact.map_or(span, |known| hull(known.span, span));
                    contact = Some(Contact { way: segment.way, span, cleared: sweep.along(i + 1) });
                }
                meetings.hazards.extend((!is_crossing).then_some((segment.way, *footprint)));
            }
            meetings.contacts.extend(contact);
        }
        meetings
    }

    fn crossings_of(&self, contacts: &[Contact]) -> Vec<Crossed> {
        let mut crossed: Vec<Crossed> = Vec::new();
        for contact in contacts {
            let way = self.way(contact.way);
            let [first, last] = contact.span.map(|along| way.station_at(along));
            let is_touched = |&crossing: &u32| {
                let stations = self.crossings[crossing as usize].stations.map(f64::from);
                stations[0] <= last + 0.5 && first - 0.5 <= stations[1]
            };
            let (stations, cleared) = ([first as u32, last.ceil() as u32], contact.cleared);
            crossed.extend(way.crossings.clone().filter(is_touched).map(|crossing| Crossed {
                crossing,
                stations,
                cleared,
            }));
        }
        crossed.sort_by(|a, b| a.cleared.total_cmp(&b.cleared));
        crossed
    }

    pub fn crossing_at(&self, way: u32, station: u32) -> Option<u32> {
        self.crossing_within(way, station, 0)
    }

    pub fn is_near_crossing(&self, way: u32, station: u32) -> bool {
        const STATIONS: u32 = 4;
        self.crossing_within(way, station, STATIONS).is_some()
    }

    fn crossing_within(&self, way: u32, station: u32, reach: u32) -> Option<u32> {
        self.way(way).crossings.clone().find(|&crossing| {
            let [first, last] = self.crossings[crossing as usize].stations;
            (first.saturating_sub(reach)..=last + reach).contains(&station)
        })
    }

    /// Gives the crossings of streets their paint and their signals.
    pub fn mark_crossings(&mut self, roads: &Roads) {
        for way in self.ways.iter().filter(|way| way.kind == WalkwayKind::Crossing && !way.crossings.is_empty()) {
            let middle = line::middle(&way.points);
            let has_kerbs = |kerbs: [Point; 2]| kerbs.iter().all(|kerb| way.points.contains(kerb));
            let mut layouts = roads.layouts_near(Bounds::around(middle, 0.0));
            if layouts.any(|layout| layout.mid_crossings.iter().any(|&along| has_kerbs(layout.kerbs_at(along)))) {
                self.crossings[way.crossings.start as usize].has_zebra = true;
            }
            for (layout, end) in roads.layouts_near(Bounds::around(middle, 0.0)).flat_map(|it| [(it, 0), (it, 1)]) {
                if layout.crossing(end).is_some_and(has_kerbs) {
                    let (crossing, node) = (&mut self.crossings[way.crossings.start as usize], layout.node(end));
                    crossing.has_zebra = layout.has_zebra[end];
                    crossing.signals = roads.junction(node).signals.as_ref().map(|_| node);
                }
            }
        }
    }
}

impl Footway {
    /// A street is crossed in one go, from kerb to kerb.
    fn crossed_spans(&self, touched: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
        if self.kind != WalkwayKind::Crossing {
            return merged(touched, SHORTEST_REFUGE_M);
        }
        let [first, last] = match self.points[..] {
            [start, near, far, end] => [start.distance(near), far.distance(end)],
            _ => [1.0; 2],
        };
        let kerbs = [first - KERB_SETBACK_M / 2.0, self.length - last + KERB_SETBACK_M / 2.0];
        touched.into_iter().reduce(hull).map(|span| hull(span, kerbs)).into_iter().collect()
    }
}
