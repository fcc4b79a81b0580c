//! Where a core stands: with its landing near the middle of the floor, its flights where there is least daylight to
//! lose, its walls between windows, and no useless strip left beside it.

use super::cores::{Core, CoreSize};
use super::space::{Aperture, JAMB_M, ON_EDGE_M, depth, without};
use super::stairs::{DogLeg, Frame, LEAD_M, StairSize};
use super::walls::NARROWEST_SPACE_M;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Bounds, Point, Polygon, convex, line, ring};
use crate::noise::Seed;
use crate::shell::{Brief, Occupancy, OpeningKind};

/// A core stands this far inside a floor's outline, so that rounding never takes it out.
const SNUG_M: f64 = 0.002;
/// A walker's radius and half a wall.
const PASSAGE_M: f64 = 0.39;
/// The floor that is kept clear before each.
const WINDOW_APRON_M: f64 = 1.0;
const DOOR_APRON_M: f64 = 1.3;
/// Costs, in metres from the landing to the middle of the floor.
const WINDOW_TAKEN: f64 = 0.9;
const WINDOW_BLOCKED: f64 = 9.0;
const BALCONY_BLOCKED: f64 = 16.0;
const STRIP_LEFT: f64 = 2.5;
const PER_M2_CUT_OFF: f64 = 2.5;
const SMALLER_SIZE: f64 = 3.0;

/// The floors that a core passes through.
pub struct Site<'a> {
    pub brief: &'a Brief,
    pub occupancy: Occupancy,
    pub floors: usize,
    /// Each different one, from the ground up.
    pub plates: Vec<Polygon>,
    /// Of all its floors, each once.
    pub apertures: Vec<Aperture>,
    /// Where its landing would best be.
    pub heart: Point,
    pub seed: Seed,
}

impl Site<'_> {
    fn top(&self) -> &Polygon {
        &self.plates[self.plates.len() - 1]
    }

    fn heights(&self) -> impl Iterator<Item = f64> {
        let climbed = self.floors - usize::from(self.brief.roof_decks.is_empty());
        self.brief.storeys[..climbed].iter().map(|storey| storey.height)
    }

    /// The best core that has a room of its own.
    pub fn enclosed_core(&self) -> Option<Core> {
        const GOOD_ENOUGH: f64 = 6.0;
        const ENOUGH_PLACES: usize = 60;
        let mut best: Option<(f64, Core)> = None;
        for (rank, size) in CoreSize::choices(self.occupancy, self.floors, self.top().area()).into_iter().enumerate() {
            let handicap = SMALLER_SIZE * rank as f64;
            if best.as_ref().is_some_and(|best| best.0 < GOOD_ENOUGH + handicap) {
                break;
            }
            let mut places = self.places(size);
            places.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (tried, (least, frame, extent)) in places.into_iter().enumerate() {
                let limit = best.as_ref().map_or(f64::MAX, |best| best.0);
                if least + handicap >= limit || tried > ENOUGH_PLACES && limit < least + handicap + STRIP_LEFT {
                    break;
                }
                let Some(cost) = self.cost(frame, size, extent, limit - least - handicap) else { continue };
                let cost = cost + least + handicap;
                if cost < limit {
                    let core = Core::new(frame, size, extent, self.floors);
                    let cost = self.floor_cut_off(&core).map_or(f64::MAX, |area| cost + PER_M2_CUT_OFF * area);
                    best = if cost < limit { Some((cost, core)) } else { best };
                }
            }
        }
        best.map(|best| best.1)
    }

    /// Against each wall, end on and side on, and free in the middle. Each has the cost of where its landing is.
    fn places(&self, size: CoreSize) -> Vec<(f64, Frame, Point)> {
        const FREE_STEP_M: f64 = 1.2;
        const FARTHEST_STRETCH_M: f64 = 1.5;
        let (extent, top) = (size.stair.extent(self.heights()), self.top());
        let width = extent.x + f64::from(size.lifts) * size.shaft;
        let can_stretch = self.occupancy == Occupancy::Apartments && !size.stair.has_winders;
        let mut places: Vec<(Frame, Point)> = Vec::new();
        for (a, b) in top.edges().filter(|(a, b)| a.distance(*b) > extent.x) {
            let inward = (b - a).normalize().perp();
            for (from, to) in [(a, b), (b, a)] {
                let along = (to - from).normalize();
                let start = from + inward * SNUG_M;
                for offset in offsets(from.distance(to) - extent.x) {
                    let corner = start + along * offset;
                    // A deeper half landing brings the floor landing to the middle, where a corridor would run.
                    let across = if can_stretch { depth(top, corner + along * extent.x / 2.0, inward) } else { 0.0 };
                    let to_middle = (across - size.landing) / 2.0;
                    let length = if (extent.y..extent.y + FARTHEST_STRETCH_M).contains(&to_middle) {
                        to_middle
                    } else {
                        extent.y
                    };
                    places.push((
                        Frame { origin: corner + inward * length, x: along, y: -inward },
                        extent.with_y(length),
                    ));
                }
                for offset in offsets(from.distance(to) - extent.y - size.landing) {
                    places.push((Frame { origin: start + along * (offset + extent.y), x: inward, y: -along }, extent));
                }
            }
        }
        let axis = ring::main_axis(&top.outer);
        for y in [axis, axis.perp(), -axis, -axis.perp()] {
            for step in (-2..=2).flat_map(|east| (-2..=2).map(move |north| Point::new(east.into(), north.into()))) {
                let origin =
                    self.heart + axis.rotate(step * FREE_STEP_M) + y * size.landing / 2.0 + y.perp() * width / 2.0;
                places.push((Frame { origin, x: -y.perp(), y }, extent));
            }
        }
        let mut random = self.seed.stream();
        let costed = |(frame, extent): (Frame, Point)| {
            let landing = frame.to_world(Point::new(width, -size.landing) / 2.0);
            (landing.distance(self.heart) + 0.6 * random.unit(), frame, extent)
        };
        places.into_iter().map(costed).collect()
    }

    /// None if it does not fit, or costs more than `limit`.
    fn cost(&self, frame: Frame, size: CoreSize, extent: Point, limit: f64) -> Option<f64> {
        let width = extent.x + f64::from(size.lifts) * size.shaft;
        let flights = Bounds { min: Point::ZERO, max: extent };
        let landing = Bounds { min: Point::new(0.0, -size.landing), max: Point::new(width, 0.0) };
        let lifts =
            (size.lifts > 0).then(|| Bounds { min: Point::new(extent.x, 0.0), max: Point::new(width, size.shaft) });
        let mut cost = self.strip_cost(frame, flights, landing);
        if cost >= limit || ![flights, landing].into_iter().chain(lifts).all(|part| self.holds(frame, part)) {
            return None;
        }
        cost += self.approach_cost(frame, flights, landing);
        let whole = flights.union(landing);

        let around = whole.grown(DOOR_APRON_M + JAMB_M);
        for aperture in &self.apertures {
            if cost >= limit {
                return None;
            }
            if Bounds::of(&aperture.ends.map(|end| frame.to_local(end))).meets(around) {
                cost += aperture_cost(aperture, frame, [flights, landing], lifts)?;
            }
        }
        Some(cost)
    }

    fn holds(&self, frame: Frame, part: Bounds) -> bool {
        self.plates.iter().all(|plate| {
            let crosses =
                |(a, b): (Point, Point)| part.grown(-SNUG_M).span_of(frame.to_local(a), frame.to_local(b)).is_some();
            !plate.edges().any(crosses) && plate.contains(frame.to_world(part.centre()))
        })
    }

    /// Of gaps beside it that are too narrow for a room, and of sides of its landing that lead nowhere.
    fn strip_cost(&self, frame: Frame, flights: Bounds, landing: Bounds) -> f64 {
        const LEAST_ROOM_M: f64 = 2.3;
        const LEAST_CLOSET_M: f64 = 1.5;
        let least = if self.occupancy == Occupancy::Offices { 2.0 * LEAST_ROOM_M } else { LEAST_ROOM_M };
        let gap = |from: Point, direction: Point| depth(self.top(), frame.to_world(from), direction);
        let strip = |gap: f64| match gap {
            ..0.15 => 0.0,
            ..LEAST_CLOSET_M => STRIP_LEFT,
            _ if gap < least => 0.7 * STRIP_LEFT,
            _ => 0.0,
        };
        let (stair, floor) = (flights.centre(), landing.centre());
        let beside = [
            gap(stair.with_x(0.0), -frame.x),
            gap(stair.with_x(flights.max.x), frame.x),
            gap(stair.with_y(flights.max.y), frame.y),
        ];
        let before = [
            gap(floor.with_x(0.0), -frame.x),
            gap(floor.with_x(landing.max.x), frame.x),
            gap(floor.with_y(landing.min.y), -frame.y),
        ];
        let open_sides = before.iter().filter(|&&gap| gap > LEAST_CLOSET_M).count();
        let is_island = beside.iter().all(|&gap| gap > ON_EDGE_M);
        // Offices go round their core. In a home, that wastes the dark wall that the stair could have had.
        let standing = if is_island == (self.occupancy == Occupancy::Offices) { 0.0 } else { 1.5 };
        beside.into_iter().chain([before[2], before[0].min(before[1])]).map(strip).sum::<f64>()
            + [12.0, 2.5, 0.4, 0.0][open_sides]
            + standing
    }

    /// Of the way from the street door to the landing, which should be short and straight.
    fn approach_cost(&self, frame: Frame, flights: Bounds, landing: Bounds) -> f64 {
        const WIDE_BLOCK_M: f64 = 10.5;
        let centre = frame.to_world(landing.centre());
        let cost = |door: &Aperture| {
            let (from, inward) = (door.middle(), door.inward());
            let abreast = from + inward * inward.dot(centre - from);
            let is_barred = flights.grown(0.45).span_of(frame.to_local(from), frame.to_local(abreast));
            let is_past = landing.span_of(frame.to_local(from), frame.to_local(abreast));
            let detour = is_barred.is_some_and(|barred| is_past.is_none_or(|past| past[0] > barred[0] + 0.2));
            // With its stair at the back, a wide block has a home on each side that looks both ways.
            let is_wide =
                depth(self.top(), centre, inward.perp()) + depth(self.top(), centre, -inward.perp()) > WIDE_BLOCK_M;
            let is_athwart = self.occupancy == Occupancy::Apartments && is_wide && frame.y.dot(inward) < 0.7;
            0.3 * abreast.distance(centre) + if detour { 3.0 } else { 0.0 } + if is_athwart { 2.5 } else { 0.0 }
        };
        self.street_doors().map(cost).reduce(f64::min).unwrap_or(0.0)
    }

    fn street_doors(&self) -> impl Iterator<Item = &Aperture> {
        self.apertures.iter().filter(|it| it.kind == OpeningKind::StreetDoor)
    }

    fn leaves_a_way_in(&self, core: &Core) -> bool {
        self.floor_cut_off(core).is_some()
    }

    /// The area that a walker cannot get to. None if that has the stair, a lift or the street doors in it.
    fn floor_cut_off(&self, core: &Core) -> Option<f64> {
        let above = if self.plates.len() > 1 { self.cut_off_on(self.top(), core)? } else { 0.0 };
        Some(self.cut_off_on(&self.plates[0], core)? + above)
    }

    fn cut_off_on(&self, plate: &Polygon, core: &Core) -> Option<f64> {
        const ROOMY_M2: f64 = 100.0;
        const ROOMY_M: f64 = 3.5;
        const DUCTS_M2: f64 = 1.0;

        if plate.area() > ROOMY_M2 && plate.is_convex() && plate.edge_distance(core.landing_centre()) > ROOMY_M {
            return Some(0.0);
        }
        let solids: Vec<Polygon> =
            core.shafts.iter().cloned().chain([core.stair.footprint()]).map(Polygon::from).collect();
        let floor = without(std::slice::from_ref(plate), &solids);
        let free = boolean::offset(&floor, -PASSAGE_M, Corner::Sharp);
        let before_shaft =
            |shaft: &Vec<Point>| shaft[0].midpoint(shaft[1]) - (shaft[1] - shaft[0]).normalize().perp() * LEAD_M;
        let goals: Vec<Point> = core.shafts.iter().map(before_shaft).chain(core.stair.leads()).collect();
        let part = free.iter().find(|part| goals.iter().all(|&goal| part.contains(goal)))?;
        let leads_to = |part: &Polygon| {
            self.street_doors()
                .any(|door| part.distance_to(door.middle() + door.inward() * LEAD_M) < door.width() / 2.0)
        };
        // A door in the tip of a sharp corner leads nowhere, wherever the core is.
        let has_way_in = leads_to(part)
            || !boolean::offset(std::slice::from_ref(plate), -PASSAGE_M, Corner::Sharp).iter().any(leads_to);
        let roomy = boolean::offset(&floor, -NARROWEST_SPACE_M / 2.0, Corner::Sharp);
        let reached: Vec<Polygon> =
            roomy.into_iter().filter(|part| part.distance_to(core.stair.leads()[0]) < PASSAGE_M).collect();
        let usable = boolean::total_area(&boolean::offset(&reached, NARROWEST_SPACE_M / 2.0, Corner::Sharp));
        has_way_in.then(|| (boolean::total_area(&floor) - usable - DUCTS_M2).max(0.0))
    }

    /// Where there is no room for a landing's walls, the floor is one room, with a stair in it.
    pub fn open_core(&self, needs_lift: bool) -> Option<Core> {
        const SHAFT_M: f64 = 1.16;
        let size = CoreSize { stair: StairSize::CRAMPED, landing: 0.0, shaft: 0.0, lifts: 0 };
        let mut places = self.places(size);
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        let shafts: Vec<Vec<Point>> = if needs_lift { self.shafts_along_walls(SHAFT_M) } else { Vec::new() };
        let is_free = |outline: &[Point]| {
            let mut doors = self.apertures.iter().filter(|it| it.is_entrance());
            !doors.any(|door| convex::overlap(&door.apron(2.0 * PASSAGE_M), outline, ON_EDGE_M))
        };
        places.into_iter().find_map(|(_, frame, extent)| {
            let stair = DogLeg { frame, size: size.stair, extent, is_open: true };
            let has_leads = |plate: &Polygon| {
                stair.leads().iter().all(|&it| plate.contains(it) && !plate.has_edge_within(it, PASSAGE_M))
            };
            if !(self.holds(frame, Bounds { min: Point::ZERO, max: extent })
                && self.plates.iter().all(has_leads)
                && is_free(&stair.footprint()))
            {
                return None;
            }
            let bare = Core { stair, ..Core::new(frame, size, extent, self.floors) };
            if !self.leaves_a_way_in(&bare) {
                return None;
            }
            let beside =
                shafts.iter().filter(|shaft| is_free(shaft) && !convex::overlap(shaft, &stair.footprint(), SNUG_M));
            let mut with_lifts = beside.map(|shaft| Core { shafts: vec![shaft.clone()], ..bare.clone() });
            if needs_lift { with_lifts.find(|core| self.leaves_a_way_in(core)) } else { Some(bare) }
        })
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

/// Steps along a wall, from one corner to as far as there is room.
fn offsets(room: f64) -> impl Iterator<Item = f64> {
    const FINEST_STEP_M: f64 = 0.15;
    const MOST_STEPS: f64 = 28.0;
    let steps = (room / FINEST_STEP_M).min(MOST_STEPS.max(2.0 * room)).floor().max(1.0);
    let count = if room > 2.0 * SNUG_M { steps as u32 + 1 } else { 0 };
    (0..count).map(move |step| SNUG_M + (room - 2.0 * SNUG_M) * f64::from(step) / steps)
}

/// None if it would shut a way in from the street.
fn aperture_cost(
    aperture: &Aperture,
    frame: Frame,
    [flights, landing]: [Bounds; 2],
    lifts: Option<Bounds>,
) -> Option<f64> {
    let is_window = matches!(aperture.kind, OpeningKind::Window(_));
    let apron = aperture
        .with_jambs()
        .apron(if is_window { WINDOW_APRON_M } else { DOOR_APRON_M })
        .map(|corner| frame.to_local(corner));
    let meets = |part: Bounds| ring::edges(&apron).any(|(a, b)| part.grown(-ON_EDGE_M / 3.0).span_of(a, b).is_some());
    let opens_into = |part: Bounds| {
        let is_on = |(a, b): (Point, Point)| {
            apron[..2].iter().all(|&end| line::closest_on_segment(a, b, end).distance(end) < ON_EDGE_M / 2.0)
        };
        ring::edges(&part.corners()).any(is_on)
    };
    let meets_lifts = lifts.is_some_and(meets);
    if !(meets_lifts || meets(flights) || meets(landing)) {
        return Some(0.0);
    }
    let stair = Bounds { min: landing.min, max: flights.max };
    match aperture.kind {
        OpeningKind::ShopDoor(_) => None,
        OpeningKind::StreetDoor => opens_into(landing).then_some(0.0),
        OpeningKind::BalconyDoor => Some(if opens_into(landing) { 2.0 * WINDOW_TAKEN } else { BALCONY_BLOCKED }),
        _ if !(opens_into(landing) || !meets_lifts && opens_into(stair)) => Some(WINDOW_BLOCKED),
        _ => Some(if aperture.is_shopfront() { 3.0 * WINDOW_TAKEN } else { WINDOW_TAKEN }),
    }
}
