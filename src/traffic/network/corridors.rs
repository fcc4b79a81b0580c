//! Finds the parts of lanes that nothing else ever touches, and the ways between them.

use super::passage::control_of;
use super::{ByGauge, Gauge, Lane, Sweep};
use crate::city::{Highway, Paved, Street, StreetClass};
use crate::geom::{Bounds, Curve, Point, SpatialIndex};
use crate::roads::{Control, LaneUse, NARROWEST_BUS_LANE_M, Roads};
use crate::traffic::footprint::{ANYWHERE, Slide, hull, merged};
use crate::traffic::footways::Footways;
use crate::traffic::{Footprint, Level};
use foldhash::HashSet;
use rayon::prelude::*;

/// A corridor holds a bus, or before signals and at a border at least a car.
const SHORTEST_M: f64 = 10.8;
const SHORTEST_FOR_A_CAR_M: f64 = 5.6;
/// On a tighter bend, the corners of vehicles in a queue would touch.
const LEAST_RADIUS_M: f64 = 8.0;
const LEAST_HEAVY_RADIUS_M: f64 = 5.0;
/// Besides avenues and roads, buses and trucks use streets this wide.
const NARROWEST_FOR_HEAVY_M: f64 = 9.5;
/// On a map they also squeeze along a kerb in a lane this wide, and pass each other on a bend with this radius.
const NARROWEST_KERB_LANE_M: f64 = 2.74;
const NEARLY_STRAIGHT_M: f64 = 120.0;
/// A heavy vehicle's corners may swing this far over a kerb.
const OVERHANG_M: f64 = 0.5;
/// Vehicles this near along one line keep apart by following.
const FOLLOWING_M: f64 = 1.8;
const MOST_WAYS_ON: usize = 24;

pub struct Corridor {
    /// Along its lane.
    pub span: [f64; 2],
    pub admits: ByGauge<bool>,
    pub slides: Vec<(Gauge, Slide)>,
}

/// A way from the end of one corridor to the start of another.
pub struct Connection {
    /// From the first corridor's to the second's.
    pub lanes: Vec<usize>,
    /// Where it starts on the first lane, and ends on the last.
    pub ends: [f64; 2],
    pub admits: ByGauge<bool>,
}

/// The lanes, and each one's corridors in order.
pub struct Corridors<'a> {
    roads: &'a Roads,
    lanes: &'a [Lane],
    pub of_lane: Vec<Vec<Corridor>>,
    index: SpatialIndex,
}

/// A span of a lane that something else may touch.
type Cut = (usize, [f64; 2]);

impl<'a> Corridors<'a> {
    /// Cuts the corridors back until no connection's vehicles reach into one.
    pub fn settle(roads: &'a Roads, lanes: &'a [Lane], footways: &Footways) -> (Self, Vec<Connection>) {
        let mut this = Self::whole(roads, lanes);
        this.cut((0..lanes.len()).into_par_iter().flat_map_iter(|lane| this.intrusions(lane, footways)).collect());
        let key = |it: &Connection| (it.lanes.clone(), it.ends.map(f64::to_bits));
        let mut admitted: foldhash::HashMap<(Vec<usize>, [u64; 2]), ByGauge<bool>> = Default::default();
        loop {
            let mut connections: Vec<Connection> =
                (0..lanes.len()).into_par_iter().flat_map_iter(|lane| this.connections_from(lane)).collect();
            let try_out = |connection: &mut Connection| {
                if let Some(&known) = admitted.get(&key(connection)) {
                    connection.admits.0 = std::array::from_fn(|i| connection.admits.0[i] && known.0[i]);
                    return Vec::new();
                }
                this.try_out(connection)
            };
            let cuts: Vec<Cut> = connections.par_iter_mut().flat_map_iter(try_out).collect();
            if cuts.is_empty() {
                return (this, connections);
            }
            admitted = connections.iter().map(|it| (key(it), it.admits)).collect();
            this.cut(cuts);
        }
    }

    fn whole(roads: &'a Roads, lanes: &'a [Lane]) -> Self {
        let mut this = Self { roads, lanes, of_lane: Vec::new(), index: SpatialIndex::new(24.0) };
        let mut bends = Vec::new();
        for (number, lane) in lanes.iter().enumerate() {
            let has_traffic = matches!(lane.of, Paved::Street(_)) && lane.speed > 0.0;
            let whole = if has_traffic { this.corridor(number, [0.0, lane.length()]) } else { None };
            for (_, slide) in whole.iter().flat_map(|it| &it.slides) {
                this.index.insert(number, slide.swept().bounds().grown(0.5));
            }
            let tight = lane.curve.segments().iter().filter(|it| it.curvature.abs() > 1.0 / LEAST_RADIUS_M);
            bends
                .extend(tight.filter(|_| has_traffic).map(|it| (number, [it.along - 1.0, it.along + it.length + 1.0])));
            this.of_lane.push(whole.into_iter().collect());
        }
        this.cut(bends);
        this
    }

    /// There is none in too short a span.
    fn corridor(&self, number: usize, span: [f64; 2]) -> Option<Corridor> {
        let (lane, length) = (&self.lanes[number], span[1] - span[0]);
        let is_signalled = |&next: &usize| control_of(self.roads, &self.lanes[next]) == Some(Control::Signal);
        // On a map, buses have no other way round a corridor that is too short for them.
        let is_bus_route = lane.street(self.roads).is_some_and(|it| it.mapped.is_some()) && self.takes_heavy(lane);
        let is_at_border = lane.street(self.roads).is_some_and(|it| it.is_cut(0) || it.is_cut(1));
        let may_be_short =
            is_at_border && lane.length() < 2.0 * SHORTEST_M || !is_bus_route && lane.next.iter().any(is_signalled);
        if length < if may_be_short { SHORTEST_FOR_A_CAR_M } else { SHORTEST_M } {
            return None;
        }
        let for_cars = lane.usage.is_for_cars();
        let admits =
            ByGauge([self.takes_cycles(lane), for_cars, for_cars && length >= SHORTEST_M && self.takes_heavy(lane)]);
        // A bicycle in a driving lane keeps within the room of a car.
        let largest = admits.gauges().filter(|&gauge| (gauge == Gauge::Cycle) != for_cars);
        let slides = largest.flat_map(|gauge| gauge.slides(lane, span).into_iter().map(move |it| (gauge, it)));
        Some(Corridor { span, admits, slides: slides.collect() })
    }

    fn takes_cycles(&self, lane: &Lane) -> bool {
        !lane.usage.is_for_cars() || !lane.street(self.roads).is_some_and(Street::is_expressway)
    }

    fn takes_heavy(&self, lane: &Lane) -> bool {
        let radius = lane.curve.least_radius();
        let Paved::Street(number) = lane.of else { return radius >= LEAST_HEAVY_RADIUS_M };
        let street = &self.roads.plan().streets[number];
        let is_roomy = lane.width >= NARROWEST_BUS_LANE_M && radius >= 2.0 * LEAST_RADIUS_M;
        let Some(mapped) = &street.mapped else {
            return is_roomy && (street.class != StreetClass::Street || street.width >= NARROWEST_FOR_HEAVY_M);
        };
        // Two of them side by side would touch on a bend or in narrow lanes, so there they keep to the kerb.
        let section = self.roads.cross_section(number);
        let end = usize::from(section.strips[lane.number].is_forward);
        let is_at_kerb = section.leaving_at(end, LaneUse::Driving, self.roads.side()).first() == Some(&lane.number);
        let can_squeeze =
            lane.width >= NARROWEST_KERB_LANE_M && (radius > NEARLY_STRAIGHT_M || !lane.beside.is_empty());
        let has_room = match is_at_kerb {
            true => is_roomy || can_squeeze && radius >= 2.0 * LEAST_RADIUS_M,
            false => is_roomy && radius > NEARLY_STRAIGHT_M,
        };
        mapped.highway >= Highway::Tertiary && has_room
    }

    fn cut(&mut self, mut cuts: Vec<Cut>) {
        const SPARE_M: f64 = 0.2;
        cuts.sort_by_key(|cut| cut.0);
        let remains = |cuts: &[Cut]| {
            let (lane, mut kept) = (cuts[0].0, Vec::new());
            let gaps = merged(cuts.iter().map(|cut| cut.1).collect(), 0.0);
            for &Corridor { span: [mut from, to], .. } in &self.of_lane[lane] {
                for gap in &gaps {
                    if gap[0] <= to && gap[1] >= from {
                        kept.extend(self.corridor(lane, [from, gap[0] - SPARE_M]));
                        from = gap[1] + SPARE_M;
                    }
                }
                kept.extend(self.corridor(lane, [from, to]));
            }
            (lane, kept)
        };
        let changed: Vec<(usize, Vec<Corridor>)> = cuts.par_chunk_by(|a, b| a.0 == b.0).map(remains).collect();
        changed.into_iter().for_each(|(lane, kept)| self.of_lane[lane] = kept);
    }

    /// The slides of the corridors that may touch an area, each with its lane and its corridor.
    fn slides_near(&self, area: Bounds) -> impl Iterator<Item = (usize, &Corridor, Gauge, &Slide)> {
        let corridors = self.index.near(area).into_iter().flat_map(|i| self.of_lane[i].iter().map(move |it| (i, it)));
        let slides = corridors.flat_map(|(lane, it)| it.slides.iter().map(move |slide| (lane, it, slide.0, &slide.1)));
        slides.filter(move |it| it.3.swept().bounds().meets(area))
    }

    /// Where other lanes' vehicles, or people, would touch those of a lane.
    fn intrusions(&self, lane: usize, footways: &Footways) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for corridor in &self.of_lane[lane] {
            for (gauge, slide) in &corridor.slides {
                let area = slide.swept().bounds();
                let vehicles = self.slides_near(area).filter(|it| it.0 != lane).map(|it| it.3.swept());
                let others = vehicles.chain(footways.segments_near(area).map(|it| it.core.swept()));
                let contacts = others.filter_map(|other| slide.contact(ANYWHERE, &other));
                cuts.extend(contacts.map(|middles| (lane, corridor.spoilt_by(*gauge, middles))));
            }
        }
        cuts
    }

    /// Bars heavy vehicles from a connection if they would mount a kerb, and returns where the rest reach into corridors.
    fn try_out(&self, connection: &mut Connection) -> Vec<Cut> {
        let (curve, mut cuts) = (connection.curve(self.lanes), Vec::new());
        for gauge in connection.admits.gauges() {
            let sweep = connection.sweep(self.lanes, &curve, gauge);
            if gauge == Gauge::Heavy && connection.is_grounded(self.lanes) && self.mounts_kerb(&sweep) {
                connection.admits[gauge] = false;
                continue;
            }
            for (lane, corridor, own, slide) in self.slides_near(sweep.bounds) {
                let is_origin = lane == connection.lanes[0] && corridor.span[1] == connection.ends[0];
                let is_target = Some(&lane) == connection.lanes.last() && corridor.span[0] == connection.ends[1];
                let following = gauge.half_length() + own.half_length() + FOLLOWING_M;
                let contact = |(i, footprint): (usize, &Footprint)| {
                    let behind = connection.ends[0] + sweep.along(i) - following;
                    let ahead = connection.ends[1] + sweep.along(i) - curve.length() + following;
                    let within = [if is_target { ahead } else { f64::MIN }, if is_origin { behind } else { f64::MAX }];
                    slide.contact(within, footprint)
                };
                let middles = sweep.footprints.iter().enumerate().filter_map(contact).reduce(hull);
                cuts.extend(middles.map(|middles| (lane, corridor.spoilt_by(own, middles))));
            }
        }
        cuts
    }

    fn mounts_kerb(&self, sweep: &Sweep) -> bool {
        let is_mounted = |kerb: [Point; 2]| {
            let kerb = Footprint::around(kerb, 0.0);
            sweep.footprints.iter().any(|it| it.grown(-OVERHANG_M).overlaps(&kerb))
        };
        self.roads.kerbs_in(sweep.bounds).into_iter().any(is_mounted)
    }

    fn connections_from(&self, lane: usize) -> Vec<Connection> {
        let connection = |lanes: Vec<usize>, from: &Corridor, to: &Corridor| {
            let all = |test: &dyn Fn(&Lane) -> bool| lanes.iter().all(|&lane| test(&self.lanes[lane]));
            let for_cars = all(&|lane| lane.usage.is_for_cars());
            let for_heavy = from.admits[Gauge::Heavy] && to.admits[Gauge::Heavy] && all(&|lane| self.takes_heavy(lane));
            let admits = ByGauge([all(&|lane| self.takes_cycles(lane)), for_cars, for_cars && for_heavy]);
            Connection { lanes, ends: [from.span[1], to.span[0]], admits }
        };
        let own = &self.of_lane[lane];
        let mut connections: Vec<Connection> =
            own.windows(2).map(|it| connection(vec![lane], &it[0], &it[1])).collect();
        let Some(last) = own.last() else { return connections };
        let mut ways = self.ways_on(lane, |lane| lane.usage.is_for_cars());
        let mut by_bicycle = self.ways_on(lane, |lane| lane.usage.is_for_cars() || lane.usage == LaneUse::Cycle);
        by_bicycle.retain(|way| ways.iter().all(|known| known.last() != way.last()));
        ways.append(&mut by_bicycle);
        for way in ways {
            let to = &self.of_lane[way[way.len() - 1]][0];
            connections.push(connection(way, last, to));
        }
        connections
    }

    /// The shortest chain of lanes to each lane with a corridor that is reached through none.
    fn ways_on(&self, start: usize, is_open: impl Fn(&Lane) -> bool) -> Vec<Vec<usize>> {
        let (mut open, mut seen, mut ways) = (vec![(0.0, vec![start])], HashSet::default(), Vec::new());
        open.retain(|_| is_open(&self.lanes[start]));
        while let Some((length, way)) = open.pop().filter(|_| ways.len() < MOST_WAYS_ON) {
            let last = way[way.len() - 1];
            if way.len() > 1 && !seen.insert(last) {
                continue;
            }
            if way.len() > 1 && !self.of_lane[last].is_empty() {
                ways.push(way);
                continue;
            }
            for &next in self.lanes[last].next.iter().filter(|&&next| is_open(&self.lanes[next])) {
                open.push((length + self.lanes[next].length(), [&way[..], &[next]].concat()));
            }
            open.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        ways
    }
}

impl Corridor {
    /// What must go, so that no vehicle's middle comes between two places.
    fn spoilt_by(&self, gauge: Gauge, [first, last]: [f64; 2]) -> [f64; 2] {
        let (half, middle) = (gauge.half_length(), first.midpoint(last));
        let [from, to] = [first + half, last - half];
        match (first < self.span[0] + half + 0.01, last > self.span[1] - half - 0.01) {
            (true, true) => self.span,
            (true, false) => [self.span[0], to.max(self.span[0])],
            (false, true) => [from.min(self.span[1]), self.span[1]],
            (false, false) => [from.min(middle - 1.0), to.max(middle + 1.0)],
        }
    }
}

impl Connection {
    pub fn curve(&self, lanes: &[Lane]) -> Curve {
        let (last, mut curve) = (self.lanes.len() - 1, Curve::starting(lanes[self.lanes[0]].curve.pose(self.ends[0])));
        for (i, &lane) in self.lanes.iter().enumerate() {
            let (from, to) = (if i == 0 { self.ends[0] } else { 0.0 }, if i == last { self.ends[1] } else { f64::MAX });
            curve.extend(&lanes[lane].curve.slice(from, to));
        }
        curve
    }

    pub fn sweep(&self, lanes: &[Lane], curve: &Curve, gauge: Gauge) -> Sweep {
        let [first, last] = [0, self.lanes.len() - 1].map(|i| &lanes[self.lanes[i]].curve);
        let line = |along: f64| match along {
            ..0.0 => first.pose(self.ends[0] + along).point,
            _ if along > curve.length() => last.pose(self.ends[1] + along - curve.length()).point,
            _ => curve.pose(along).point,
        };
        let is_grounded = self.is_grounded(lanes);
        let level_at = |along: f64| {
            let (lane, along) = self.locate(lanes, along);
            lane.level([along; 2])
        };
        let level = |[from, to]: [f64; 2]| if is_grounded { Level::GROUND } else { level_at(from).with(level_at(to)) };
        Sweep::new(gauge, curve, line, level)
    }

    fn is_grounded(&self, lanes: &[Lane]) -> bool {
        self.lanes.iter().all(|&lane| lanes[lane].is_grounded())
    }

    /// The lane at some distance from its start, and how far along that lane it is.
    pub fn locate<'a>(&self, lanes: &'a [Lane], along: f64) -> (&'a Lane, f64) {
        let (last, mut along) = (self.lanes.len() - 1, self.ends[0] + along);
        for &lane in &self.lanes[..last] {
            if along <= lanes[lane].length() {
                return (&lanes[lane], along);
            }
            along -= lanes[lane].length();
        }
        (&lanes[self.lanes[last]], along)
    }
}
