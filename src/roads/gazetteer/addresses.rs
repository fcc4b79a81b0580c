//! House numbers. They count distance and not houses, so a new house renumbers no other: odd on the left, even on the
//! right, and a letter for a second door in the same few metres. What a map states comes before that.

use super::Gazetteer;
use super::strokes::Stroke;
use crate::city::{Building, CityPlan};
use crate::geom::{Point, line, ring};
use crate::roads::index::{BlockIndex, StreetIndex};
use foldhash::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Each length of street like this has one odd number and one even.
const SLOT_M: f64 = 6.0;
/// A street with the name of an earlier one starts at the next hundred.
const SLOTS_TO_A_HUNDRED: u32 = 50;
/// Doors of two blocks can claim one number, as at the mouth of a side street, but not from farther apart than this.
const RIVALS_M: f64 = 60.0;

/// It is shown as "12a Mill Street". No two in a generated city are the same.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Address {
    pub number: String,
    pub street_name: String,
    /// The plan's street that the door faces.
    pub street: usize,
}

impl std::fmt::Display for Address {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let space = if self.street_name.is_empty() { "" } else { " " };
        write!(out, "{}{space}{}", self.number, self.street_name)
    }
}

#[derive(Clone, Default)]
pub(super) struct NumberRange {
    pub slots: Range<u32>,
    /// Where its first end lies, in slots.
    start: f64,
    pub is_forward: bool,
}

/// The number that a building would have if it were alone.
struct Claim {
    building: usize,
    street: usize,
    number: u32,
    /// How far along the street its door is.
    along: f64,
}

pub(super) struct Addresses {
    streets: Arc<StreetIndex>,
    blocks: Arc<BlockIndex>,
    /// For each street.
    pub ranges: Vec<NumberRange>,
    /// For each block, as are the next two.
    buildings: Vec<Vec<usize>>,
    claims: Vec<OnceLock<Vec<Claim>>>,
    known: Vec<OnceLock<Vec<Option<Address>>>>,
}

impl Addresses {
    pub fn new(
        plan: &CityPlan,
        streets: Arc<StreetIndex>,
        blocks: Arc<BlockIndex>,
        strokes: &[Stroke],
        names: &[String],
    ) -> Self {
        let mut ranges = vec![NumberRange::default(); plan.streets.len()];
        let mut first_free: HashMap<&str, u32> = HashMap::default();
        for (stroke, name) in strokes.iter().zip(names) {
            let free = first_free.entry(name).or_default();
            *free = free.next_multiple_of(SLOTS_TO_A_HUNDRED);
            let mut start = f64::from(*free);
            for arm in &stroke.arms {
                let end = start + line::length(&plan.streets[arm.street].flat_points()) / SLOT_M;
                let slots = *free..(end.round() as u32).max(*free + 1);
                *free = slots.end;
                ranges[arm.street] = NumberRange { slots, start, is_forward: arm.end == 0 };
                start = end;
            }
        }
        let mut buildings = vec![Vec::new(); plan.blocks.len()];
        plan.buildings.iter().enumerate().for_each(|(i, it)| buildings[plan.flats[it.flat].block].push(i));
        let claims = plan.blocks.iter().map(|_| OnceLock::new()).collect();
        Self { streets, blocks, ranges, buildings, claims, known: vec![OnceLock::new(); plan.blocks.len()] }
    }

    pub fn of(&self, plan: &CityPlan, gazetteer: &Gazetteer, building: usize) -> Option<&Address> {
        let block = plan.flats[plan.buildings[building].flat].block;
        let addresses = self.known[block].get_or_init(|| self.of_block(plan, gazetteer, block));
        addresses[self.buildings[block].binary_search(&building).ok()?].as_ref()
    }

    fn of_block(&self, plan: &CityPlan, gazetteer: &Gazetteer, block: usize) -> Vec<Option<Address>> {
        // A map's buildings may share an address, and one of its blocks may surround all the others.
        let is_mapped = plan.districts[plan.blocks[block].district].is_mapped;
        let rivals =
            if is_mapped { vec![block] } else { self.blocks.near(plan.blocks[block].outline.bounds().grown(RIVALS_M)) };
        let mut claims: Vec<&Claim> = rivals.into_iter().flat_map(|it| self.claims_of(plan, gazetteer, it)).collect();
        claims.sort_by(|a, b| (a.street, a.number).cmp(&(b.street, b.number)).then(a.along.total_cmp(&b.along)));
        let mut addresses = vec![None; self.buildings[block].len()];
        for sharers in claims.chunk_by(|a, b| (a.street, a.number) == (b.street, b.number)) {
            for (rank, &&Claim { building, street, number, .. }) in sharers.iter().enumerate() {
                let Ok(i) = self.buildings[block].binary_search(&building) else { continue };
                let number = match u8::try_from(rank) {
                    Ok(0) => number.to_string(),
                    Ok(letter @ 1..=26) => format!("{number}{}", char::from(b'a' + letter - 1)),
                    _ => format!("{number}-{rank}"),
                };
                let building = &plan.buildings[building];
                let number = stated(building, &["addr:housenumber"]).map_or(number, String::from);
                let street_name = stated(building, &["addr:street", "addr:place"]).unwrap_or(gazetteer.name(street));
                addresses[i] = Some(Address { number, street_name: street_name.into(), street });
            }
        }
        addresses
    }

    fn claims_of(&self, plan: &CityPlan, gazetteer: &Gazetteer, block: usize) -> &[Claim] {
        let claim = |&building: &usize| self.claim(plan, gazetteer, building);
        self.claims[block].get_or_init(|| self.buildings[block].iter().filter_map(claim).collect())
    }

    fn claim(&self, plan: &CityPlan, gazetteer: &Gazetteer, building: usize) -> Option<Claim> {
        let gate = gate_of(plan, &plan.buildings[building]);
        let is_named =
            |i: usize| !gazetteer.name(i).is_empty() && plan.streets[i].is_at_grade && !plan.streets[i].is_expressway();
        let named = [12.0, 60.0, 400.0].into_iter().find_map(|reach| self.streets.nearest(plan, gate, reach, is_named));
        let street = named.or_else(|| self.streets.nearest(plan, gate, 400.0, |_| true))?;
        let (range, points) = (&self.ranges[street], plan.streets[street].flat_points());
        let near = line::nearest(&if range.is_forward { points } else { line::reversed(&points) }, gate);
        let slot = ((range.start + near.along / SLOT_M) as u32).clamp(range.slots.start, range.slots.end - 1);
        let is_on_left = near.direction.perp_dot(gate - near.point) > 0.0;
        Some(Claim { building, street, number: 2 * slot + if is_on_left { 1 } else { 2 }, along: near.along })
    }
}

/// The first of some tags that a map gives a building.
fn stated<'a>(building: &'a Building, keys: &[&str]) -> Option<&'a str> {
    keys.iter().find_map(|key| building.mapped.as_ref()?.tags.text(key).map(str::trim).filter(|it| !it.is_empty()))
}

pub(crate) fn is_in_map(plan: &CityPlan, building: &Building) -> bool {
    plan.districts[plan.blocks[plan.flats[building.flat].block].district].is_mapped
}

/// Where the way straight out of a door comes to the back of the sidewalk, or else the middle of its flat's frontage.
pub(crate) fn gate_of(plan: &CityPlan, building: &Building) -> Point {
    const LONGEST_DETOUR_M: f64 = 4.0;
    const BEHIND_KERB_M: f64 = 1.5;
    let (flat, door, outward) = (&plan.flats[building.flat], building.door.truncate(), building.door_facing());
    if building.mapped.is_some() {
        let Some(kerb) = building.entrance().and_then(|it| it.gate) else { return door + outward * 0.5 };
        return kerb.move_towards(door, BEHIND_KERB_M.min(kerb.distance(door) / 2.0));
    }
    let block = &plan.blocks[flat.block];
    let reach = (flat.front - door).dot(outward).max(0.0) + block.sidewalk_width + LONGEST_DETOUR_M;
    let to_kerb = block.kerb.rings().filter_map(|kerb| ring::ray(kerb, door, outward, reach)).reduce(f64::min);
    to_kerb.map_or(flat.front, |reach| door + outward * (reach - block.sidewalk_width).max(0.5))
}
