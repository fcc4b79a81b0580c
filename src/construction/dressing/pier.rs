//! A pier: a plank deck on piles that slopes down from the land, its lamps, and the boats along it.

use super::berths::{self, Berths};
use super::shapes::{Barrier, Dressing, Facing, Gap};
use crate::city::{KERB_HEIGHT_M, PIER_WIDTH_M, Pier};
use crate::config::Pattern;
use crate::construction::{Constructor, Fixture, Placement, Prop, RAILING_HEIGHT_M};
use crate::geom::Point;
use crate::mesh::{Colour, Finish};

use glam::DVec3;

/// Its boats lie within this distance, and so do any of another pier's that they could touch.
pub const BERTH_REACH_M: f64 = 32.0;
const HALF_WIDTH_M: f64 = PIER_WIDTH_M / 2.0;
const FREEBOARD_M: f64 = 1.3;
/// As rise over run.
const RAMP_SLOPE: f64 = 0.2;
const BAY_M: f64 = 3.6;
const DECK_DEPTH_M: f64 = 0.28;
/// Blocks may stand half a metre above the ground that they are made from, and smooth ground a kerb's height.
const ABOVE_BLOCKS_M: f64 = 0.6;
const ABOVE_SMOOTH_GROUND_M: f64 = 0.25;
/// The deck laps this far over a quay, and is this far above it at the edge, which clears the coping.
const THRESHOLD_M: [f64; 2] = [1.2, 0.14];
const PILE_RADIUS_M: f64 = 0.16;
/// A pile stands this far above the deck, for ropes, and this far into the bed.
const PILE_ENDS_M: [f64; 2] = [0.55, 3.0];
const BAYS_PER_LAMP: usize = 4;
const PLANKS: Finish = Pattern::Boards.in_colour(Colour(0x9A8468));
const TIMBER: Facing = Facing::structure(Pattern::Plaster.in_colour(Colour(0x57483A)));
const HANDRAIL: Finish = Pattern::Plaster.in_colour(Colour(0xD9D4C6));

/// A pier with the height of its deck at each pair of piles.
struct Deck<'a> {
    pier: &'a Pier,
    bay: f64,
    heights: Vec<f64>,
    /// The corners where it comes down to the land behind its root, right and then left.
    threshold: [DVec3; 2],
}

/// Adds the cell's share of a pier, and claims all its berths.
pub fn dress(pier: &Pier, berths: &mut Berths, dressing: &mut Dressing) {
    let (city, deck, mut whole) = (berths.city, Deck::new(berths.city, pier), Dressing::default());
    deck.build(city, &mut whole);
    deck.furnish(city, &mut whole);
    dressing.add_share(&whole, berths.areas.cell);
    for side in [-1.0, 1.0] {
        for boat in deck.boats(side, berths) {
            let outline = berths::outline(&boat);
            let is_free = !berths.is_taken(&outline);
            if is_free && berths.areas.owns(boat.at.truncate()) && !berths.touches_city(&outline) {
                deck.moor(boat, side, dressing);
            }
            // Free or not, so that what one boat yields to never depends on a third.
            berths.claim(outline);
        }
    }
}

impl<'a> Deck<'a> {
    fn new(city: &Constructor, pier: &'a Pier) -> Self {
        let bays = (pier.whole_length() / BAY_M).round().max(2.0);
        let bay = pier.whole_length() / bays;
        let headroom = if city.plan.terrain().is_smooth() { ABOVE_SMOOTH_GROUND_M } else { ABOVE_BLOCKS_M };
        let clear = |i: usize| {
            let along = bay * i as f64;
            let spots = [-HALF_WIDTH_M, HALF_WIDTH_M].map(|left| pier.spot(along, left));
            let ground = spots.map(|spot| ground_height(city, spot)).into_iter().fold(f64::MIN, f64::max);
            (ground + headroom).max(pier.level + FREEBOARD_M)
        };
        let mut heights: Vec<f64> = (0..=bays as usize).map(clear).collect();
        let threshold = if pier.leaves_paving { on_paving(city, pier) } else { on_open_ground(city, pier, heights[0]) };
        if pier.leaves_paving {
            heights[0] = threshold[0].z.max(threshold[1].z) + THRESHOLD_M[1];
        }
        for i in 1..heights.len() {
            heights[i] = heights[i].max(heights[i - 1] - RAMP_SLOPE * bay);
        }
        Self { pier, bay, heights, threshold }
    }

    /// On the deck, at a pair of piles.
    fn at(&self, station: usize, left: f64) -> DVec3 {
        self.pier.spot(self.bay * station as f64, left).extend(self.heights[station])
    }

    fn last(&self) -> usize {
        self.heights.len() - 1
    }

    /// The first station from which the deck is level and over water. Up to there it has handrails.
    fn first_berth(&self) -> usize {
        let is_level = |i: usize| self.heights[i] - self.heights[self.last()] < 0.8;
        (1..self.last()).find(|&i| self.bay * i as f64 >= self.pier.approach && is_level(i)).unwrap_or(self.last())
    }

    fn build(&self, city: &Constructor, dressing: &mut Dressing) {
        let planks = Facing { grain: self.pier.direction.perp(), ..Facing::structure(PLANKS) };
        let edges = (0..=self.last()).map(|i| [-HALF_WIDTH_M, HALF_WIDTH_M].map(|left| self.at(i, left)));
        let edges: Vec<[DVec3; 2]> = [self.threshold].into_iter().chain(edges).collect();
        let down = DVec3::NEG_Z * DECK_DEPTH_M;
        for pair in edges.windows(2) {
            let corners = [pair[0][0], pair[1][0], pair[1][1], pair[0][1]];
            dressing.add_floor(&corners, planks);
            dressing.add_face(&[3, 2, 1, 0].map(|i| corners[i] + down), TIMBER);
            for (a, b) in [(corners[0], corners[1]), (corners[2], corners[3])] {
                dressing.add_face(&[a + down, b + down, b, a], TIMBER);
            }
        }
        let [right, left] = edges[edges.len() - 1];
        dressing.add_wall([right, left], right.z - DECK_DEPTH_M, TIMBER);
        for station in 1..=self.last() {
            let piles = [-1.0, 1.0].map(|side| self.pile_top(station, side));
            for top in piles {
                let bed = top.with_z(city.plan.terrain().ground(top.truncate(), 1.0).height - PILE_ENDS_M[1]);
                dressing.add_rod([bed, top], PILE_RADIUS_M, TIMBER);
                dressing.barriers.push(Barrier { ends: [bed; 2], height: top.z - bed.z });
            }
            let [high, low] = [self.heights[station] - DECK_DEPTH_M - 0.1, self.pier.level];
            for [a, b] in [piles, [piles[1], piles[0]]] {
                dressing.add_rod([a.with_z(high), b.with_z(low.min(high))], 0.06, TIMBER);
            }
        }
        let inside = HALF_WIDTH_M - 0.08;
        for left in [-inside, inside] {
            let feet: Vec<DVec3> = (0..=self.first_berth()).map(|i| self.at(i, left)).collect();
            dressing.add_railing(&feet, RAILING_HEIGHT_M, HANDRAIL);
        }
        let head = [-inside, inside].map(|left| self.at(self.last(), left) - self.pier.direction.extend(0.0) * 0.1);
        dressing.add_railing(&head, RAILING_HEIGHT_M, HANDRAIL);
        dressing.gaps.push(Gap { centre: self.pier.root, axis: self.pier.direction, half_width: HALF_WIDTH_M });
    }

    fn pile_top(&self, station: usize, side: f64) -> DVec3 {
        self.at(station, side * (HALF_WIDTH_M + PILE_RADIUS_M / 2.0)) + DVec3::Z * PILE_ENDS_M[0]
    }

    /// It all stands by the edges, and the middle stays clear.
    fn furnish(&self, city: &Constructor, dressing: &mut Dressing) {
        let mut random = city.plan.seed.named(&self.pier.id).stream();
        let (ahead, first_berth) = (self.pier.direction, self.first_berth());
        for station in 1..=self.last() {
            let to_head = self.last() - station;
            let side = if (to_head / BAYS_PER_LAMP).is_multiple_of(2) { 1.0 } else { -1.0 };
            let mut stand = |prop: Prop, left: f64, heading: Point| {
                let at = self.at(station, left) - ahead.extend(0.0) * if to_head == 0 { 0.5 } else { 0.0 };
                dressing.props.push(Placement { at, ..city.stand(prop, at.truncate(), heading, 1.0, Colour::WHITE) });
            };
            if to_head.is_multiple_of(BAYS_PER_LAMP) {
                stand(Prop::Lantern, side * (HALF_WIDTH_M - 0.35), ahead);
            }
            if to_head == 0 || station == first_berth {
                stand(Prop::Fixture(Fixture::Lifebuoy), -side * (HALF_WIDTH_M - 0.35), ahead.perp() * side);
            } else if station > first_berth + 1 && random.chance(0.3) {
                stand(Prop::Fixture(Fixture::FishingGear), -side * (HALF_WIDTH_M - 0.6), ahead);
            }
        }
    }

    /// Fishing boats lie alongside on one side. On the other, smaller boats and yachts lie with an end to the pier.
    fn boats(&self, side: f64, berths: &Berths) -> Vec<Placement> {
        use Fixture::*;
        let seed = berths.city.plan.seed.named(&self.pier.id);
        let mut random = seed.numbered(u64::from(side > 0.0)).stream();
        let is_alongside = (seed.unit() < 0.5) == (side > 0.0);
        let is_sea = berths.city.plan.terrain().ground(self.pier.spot(self.pier.whole_length(), 0.0), 1.0).is_under_sea;
        let fleet = match (is_alongside, is_sea) {
            (true, true) => [FishingBoat, FishingBoat, FishingBoat, Skiff],
            (true, false) => [Barge, Launch, Launch, Skiff],
            (false, true) => [Yacht, Yacht, Launch, Skiff],
            (false, false) => [RowingBoat, RowingBoat, Launch, Skiff],
        };
        let (mut boats, mut along) = (Vec::new(), self.pier.approach + 2.5);
        while along < self.pier.whole_length() {
            let (wanted, turn) = (random.pick(&fleet), random.pick(&[-1.0, 1.0]));
            let mut berth = |boat: Fixture| {
                let hull = boat.hull()?;
                let is_end_on = !is_alongside || boat == RowingBoat;
                let [span, reach] = if is_end_on { [hull.beam, hull.length] } else { [hull.length, hull.beam] };
                let centre = self.pier.spot(along + span / 2.0, side * (HALF_WIDTH_M + 0.55 + reach / 2.0));
                let seaward = if boat == Yacht { side } else { -side };
                let bow = if is_end_on { self.pier.direction.perp() * seaward } else { self.pier.direction * turn };
                let placement = berths.float(boat, centre, bow, &mut random)?;
                (along + 0.75 * span < self.pier.whole_length()).then_some((placement, span))
            };
            // Where the water is shallow, a smaller boat takes the berth.
            let found = [wanted, Skiff, RowingBoat].into_iter().find_map(&mut berth);
            boats.extend(found.map(|(boat, _)| boat));
            along += found.map_or(1.0, |(_, span)| span + random.pick(&[0.7, 0.9, 1.2, 3.5]));
        }
        boats
    }

    fn moor(&self, boat: Placement, side: f64, dressing: &mut Dressing) {
        const LONGEST_ROPE_M: f64 = 4.0;
        dressing.props.push(boat);
        for cleat in berths::cleats(&boat) {
            let along = (cleat.truncate() - self.pier.root).dot(self.pier.direction);
            let pile = self.pile_top(((along / self.bay).round() as usize).clamp(1, self.last()), side);
            if pile.truncate().distance(cleat.truncate()) < LONGEST_ROPE_M {
                berths::tie(cleat, pile - DVec3::Z * 0.2, dressing);
            }
        }
    }
}

fn on_paving(city: &Constructor, pier: &Pier) -> [DVec3; 2] {
    let corners = [-HALF_WIDTH_M, HALF_WIDTH_M].map(|left| pier.spot(-THRESHOLD_M[0], left));
    corners.map(|corner| corner.extend(city.height(corner) + KERB_HEIGHT_M + 0.01))
}

/// A ramp runs back from a root at this height until it is buried in the natural ground.
fn on_open_ground(city: &Constructor, pier: &Pier, root: f64) -> [DVec3; 2] {
    const LONGEST_RAMP_M: u32 = 16;
    const BURIED_M: f64 = 0.5;
    let end = |back: u32| {
        let back = f64::from(back);
        [-HALF_WIDTH_M, HALF_WIDTH_M].map(|left| pier.spot(-back, left).extend(root - RAMP_SLOPE * back))
    };
    let is_buried = |corner: &DVec3| corner.z < city.plan.terrain().ground(corner.truncate(), 1.0).height - BURIED_M;
    (2..LONGEST_RAMP_M).map(end).find(|corners| corners.iter().all(is_buried)).unwrap_or(end(LONGEST_RAMP_M))
}

/// Off the city's paving: the natural ground, or the bank that the city makes on it.
fn ground_height(city: &Constructor, point: Point) -> f64 {
    let natural = city.plan.terrain().ground(point, 1.0);
    match &city.plan.ground.relief {
        Some(relief) if natural.water().is_none() => natural.height.max(relief.verge.height(point)),
        _ => natural.height,
    }
}
