//! One mapped building and its flat, from its outline.

use super::entrance::Door;
use super::massing::{self, Habit};
use super::monuments::Monument;
use super::parts::{LEAST_WALL_M, Volumes};
use super::purpose::{self, Purpose};
use super::roofs::RoofChoice;
use super::setting::{Setting, Wall};
use super::stands;
use super::styles::Catalogue;
use super::town::Town;
use crate::city::plan::mapped::Highway;
use crate::city::plan::mapped_building::{Entrance, MappedBuilding, Part, RoofShape};
use crate::city::plan::{Block, Building, Flat, KERB_HEIGHT_M, THRESHOLD_M, Tier};
use crate::config::{Roof, Style};
use crate::geom::{Point, line, ring, snap_length};
use crate::noise::Seed;
use std::sync::Arc;

/// A plinth goes this far under the lowest ground.
const FOOTING_M: f64 = 0.8;
/// From a door to the kerb, for the lowest stoop and the highest, and a way past it between lamps and trees.
const ROOM_FOR_A_STOOP_M: [f64; 2] = [2.7, 5.1];
/// A walker climbs no higher wall from the sidewalk to a garden.
const HIGHEST_STEP_M: f64 = 0.6;
const WALK_M: f64 = 2.0;
/// The most that is paved before a building in town, and before any other.
const DEEPEST_FORECOURT_M: [f64; 2] = [7.0, 1.5];

pub fn raise(town: &Town, catalogue: &Catalogue, blocks: &[Block], number: usize) -> (Flat, Building) {
    let (setting, block) = (Setting::of(town, number), &blocks[town.block_of[number]]);
    let (outline, shape) = (setting.outline, &setting.outline.shape);
    let piece = if outline.number > 0 { format!("_{}", outline.number + 1) } else { String::new() };
    let name = outline.source.to_string().replace('/', "-") + &piece;
    let (seed, purpose) = (town.site.seed.named(&name), setting.purpose());
    let known_floors = massing::tagged_floors(&outline.tags).or_else(|| setting.floors_of_neighbours(purpose, seed));
    let style = catalogue.for_building(&setting, purpose, known_floors, seed);
    let monument = match purpose {
        Purpose::Worship => Monument::of_worship(&outline.tags, catalogue.region, seed),
        _ if outline.tags.is("amenity", &["townhall"]) => Some(Monument::TownHall),
        _ => None,
    };
    let is_civic = purpose == Purpose::Worship && monument.is_some();
    let mut random = seed.stream();
    let [ground_storey, storey, bay] =
        [style.ground_storey, style.storey, style.bay].map(|it| it.at(random.pick(&[0.0, 0.5, 1.0])));
    let bay = if is_civic { 4.2 } else { bay };

    let walls: Vec<Wall> = shape.polygon.edges().collect();
    let mut door = setting.door(&walls, bay, is_civic, seed);
    let is_on_street = door.approach.is_some_and(|it| it.setback < DEEPEST_FORECOURT_M[0]);
    let floors = known_floors.unwrap_or_else(|| setting.usual_floors(purpose, &style, is_on_street, seed));
    let mut habit = habit_of(&setting, purpose, Habit { floors, ground_storey, storey });
    let [lowest, highest] = ground_under(town, block, &shape.polygon.outer);
    let threshold = |door: &Door| threshold(town, block, door);
    let passages = setting.passages(threshold(&door));
    let over_streets = passages.iter().filter(|it| it.heights[0] < 0.0).map(|it| it.heights[1] + 0.5);
    let rise = highest - threshold(&door);
    let least_eaves = over_streets.fold(rise + LEAST_WALL_M, f64::max);
    if habit.height_of(habit.floors.round()) < least_eaves {
        habit = habit.reaching(least_eaves);
    }
    let roofs = RoofChoice {
        style: &style,
        seed,
        street: (setting.party_share > 0.1).then_some(door.outward),
        usual: usual_roof(purpose, is_civic, floors),
        is_church: is_civic,
        has_rooftop: !matches!(purpose, Purpose::Shed | Purpose::Canopy | Purpose::Tank) && !is_civic,
    };
    let mut parts = Volumes { setting: &setting, habit, roofs, rise }.parts();
    let mut landmark = monument.map(|it| it.design(outline, &mut parts[0], door.at, least_eaves, seed));
    let is_open_stadium = purpose == Purpose::Stadium && shape.size.y > stands::NARROWEST_OPEN_M;
    if is_open_stadium && outline.parts.is_empty() && shape.polygon.holes.is_empty() && !parts[0].is_plain {
        let has_pitch = town.areas_at(shape.middle, |it| it.is("leisure", &["pitch"])).next().is_some();
        parts = stands::round_a_field(&parts[0], shape.size.y, has_pitch);
    }
    for part in &mut parts {
        part.slabs = setting.slabs(part, &passages);
    }
    if !passages.is_empty() || parts.len() > 1 || parts[0].storeys.bottom > 0.0 {
        door = setting.door(&walls_on_the_ground(&parts, &shape.polygon), bay, is_civic, seed);
    }
    if let Some(landmark) = &mut landmark {
        (landmark.design.door, landmark.design.outward) =
            (landmark.to_design(door.at), landmark.to_design(door.outward));
    }

    let has_shop = !is_civic && has_shop(&setting, purpose, &style, &door, seed);
    let has_stoop =
        !has_shop && purpose == Purpose::Townhouse && passages.is_empty() && seed.named("stoop").unit() < style.stoops;
    let entrance = door.is_open.then(|| entrance_at(&setting, &door, if has_stoop { style.stoop_height } else { 0.0 }));
    let is_paved = setting.is_urban() || has_shop || purpose == Purpose::Store;
    let mut forecourts = setting.forecourts(&shape.polygon, DEEPEST_FORECOURT_M[usize::from(!is_paved)]);
    forecourts.extend(level_walk(town, block, &door));
    let is_on_paving = forecourts.iter().any(|it| ring::contains(it, door.at + door.outward * 0.3));
    let floor = if is_on_paving { street_threshold(town, &door) } else { threshold(&door) };
    let base = snap_length(floor + entrance.map_or(0.0, |it| it.stoop_height));
    // Paving at the street's level may lie below the land that it cuts.
    let paving = forecourts.iter().flatten().map(|&corner| town.ground.street_height(corner));
    let lowest = paving.chain(passages.iter().filter_map(|it| it.floor)).fold(lowest, f64::min);
    let garden = if purpose == Purpose::House { setting.garden(&door, block) } else { None };
    let lot = garden.unwrap_or_else(|| shape.polygon.clone());
    let to_front = ring::ray(&lot.outer, door.at, door.outward, 60.0).filter(|_| lot != shape.polygon);
    let flat = Flat {
        id: format!("flat-{name}"),
        block: town.block_of[number],
        front: door.at + door.outward * to_front.unwrap_or(0.0),
        facing: door.outward,
        outline: lot,
        platform: 0,
        row_seed: seed,
    };
    let (storeys, roof) = (parts[0].storeys, parts[0].roof);
    let tops = parts.iter().map(Part::top);
    let building = Building {
        id: format!("building-{name}"),
        flat: 0,
        footprint: shape.polygon.clone(),
        base,
        height: snap_length(tops.fold(landmark.as_ref().map_or(0.0, |it| it.design.height()), f64::max)),
        floors: storeys.count + (storeys.bottom / storey).round() as u32 * u32::from(!parts[0].is_plain),
        door: door.at.extend(base),
        ground_storey: storeys.lowest_height,
        storey: storeys.height,
        bay,
        tiers: vec![Tier { outline: shape.polygon.clone(), floors: storeys.count }],
        roof: if roof.shape == RoofShape::Flat { Roof::Flat } else { Roof::Gabled },
        roof_height: roof.height,
        topping: None,
        podium: None,
        seed,
        model: None,
        landmark: None,
        mapped: Some(Arc::new(MappedBuilding {
            source: outline.source,
            tags: outline.tags.clone(),
            parts,
            foot: lowest.min(base) - FOOTING_M,
            is_civic,
            landmark,
            has_shop,
            trade: setting.shop().and_then(purpose::trade),
            entrance,
            bays_per_door: match purpose {
                _ if has_shop || is_civic => None,
                Purpose::House | Purpose::Townhouse => Some(3),
                Purpose::Flats => Some(7),
                Purpose::Shed if outline.tags.is("building", &["garages"]) => Some(1),
                _ => None,
            },
            forecourts,
        })),
        style,
    };
    (flat, building)
}

/// The height of a ground floor that is level with the ground before its door.
fn threshold(town: &Town, block: &Block, door: &Door) -> f64 {
    if level_walk(town, block, door).is_some() {
        return street_threshold(town, door);
    }
    town.height(block, door.at + door.outward * 0.3) + KERB_HEIGHT_M + THRESHOLD_M
}

fn street_threshold(town: &Town, door: &Door) -> f64 {
    town.ground.street_height(door.at + door.outward * 0.3) + KERB_HEIGHT_M + THRESHOLD_M
}

/// Where a retaining wall parts a door from its street, the paving runs on to it in a cutting or on a bank.
fn level_walk(town: &Town, block: &Block, door: &Door) -> Option<Vec<Point>> {
    let approach = door.approach?;
    let behind_sidewalk = door.at.move_towards(approach.gate, approach.setback);
    let wall = town.slope_of(block).height(behind_sidewalk) - town.ground.street_height(behind_sidewalk);
    let along = (approach.gate - door.at).try_normalize()?;
    let size = Point::new(approach.to_kerb + WALK_M, WALK_M);
    (wall.abs() > HIGHEST_STEP_M).then(|| ring::rectangle(door.at.midpoint(approach.gate), size, along))
}

/// A nave is one tall storey, and a canopy over a road is higher than one over a bench.
fn habit_of(setting: &Setting, purpose: Purpose, usual: Habit) -> Habit {
    let shape = &setting.outline.shape;
    let one_storey = |height: f64| Habit { floors: 1.0, ground_storey: height, storey: height };
    match purpose {
        Purpose::Worship if massing::tagged_levels(&setting.outline.tags).is_none_or(|it| it < 2.0) => {
            one_storey((0.7 * shape.size.y).clamp(4.5, 18.0))
        }
        Purpose::Tank => one_storey((0.8 * shape.size.y).clamp(9.0, 22.0)),
        Purpose::Canopy => one_storey((2.4 + 0.2 * shape.size.y).min(5.2)),
        Purpose::Hall | Purpose::Store => {
            Habit { ground_storey: usual.ground_storey.min(2.6 + 0.25 * shape.size.y), ..usual }
        }
        _ => usual,
    }
}

impl Habit {
    /// With more floors or, if it has only one, a higher one.
    fn reaching(self, eaves: f64) -> Self {
        if self.floors < 1.5 && eaves < self.ground_storey + self.storey {
            return Self { ground_storey: eaves, ..self };
        }
        Self { floors: 1.0 + ((eaves - self.ground_storey) / self.storey).ceil(), ..self }
    }
}

fn usual_roof(purpose: Purpose, is_civic: bool, floors: f64) -> Option<RoofShape> {
    const MOST_FLOORS_UNDER_A_PITCH: f64 = 7.5;
    match purpose {
        Purpose::Worship if is_civic => Some(RoofShape::Gabled),
        Purpose::Worship => Some(RoofShape::Hipped),
        Purpose::Tower => Some(RoofShape::Pyramid),
        _ => (floors > MOST_FLOORS_UNDER_A_PITCH).then_some(RoofShape::Flat),
    }
}

/// The lowest and the highest ground along an outline.
fn ground_under(town: &Town, block: &Block, outline: &[Point]) -> [f64; 2] {
    const STEP_M: f64 = 8.0;
    let slope = town.slope_of(block);
    let points = line::densify(&ring::closed(outline), STEP_M);
    let heights = points.into_iter().map(|at| slope.height(at));
    heights.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it + KERB_HEIGHT_M), high.max(it + KERB_HEIGHT_M)])
}

/// Those that stand on the footprint's outline.
fn walls_on_the_ground(parts: &[Part], footprint: &crate::geom::Polygon) -> Vec<Wall> {
    let grounded = parts.iter().filter(|part| !part.is_plain && part.storeys.bottom == 0.0);
    let slabs = grounded.flat_map(|part| &part.slabs).filter(|slab| slab.floors.start == 0);
    let is_outer = |&(a, b): &Wall| [0.1, 0.9].iter().all(|&share| footprint.has_edge_within(a.lerp(b, share), 0.25));
    slabs.flat_map(|slab| slab.outline.edges()).filter(is_outer).collect()
}

/// Where the map has one, and by chance on a town's main streets.
fn has_shop(setting: &Setting, purpose: Purpose, style: &Style, door: &Door, seed: Seed) -> bool {
    const SHARE_ON_A_SHOPPING_STREET: f64 = 0.85;
    /// Of its style's shops, a side street has this share.
    const SHARE_ON_A_SIDE_STREET: f64 = 0.15;
    if purpose == Purpose::Store || setting.shop().is_some() && !matches!(purpose, Purpose::Shed | Purpose::Canopy) {
        return true;
    }
    let may_have_one = matches!(purpose, Purpose::Townhouse | Purpose::Flats | Purpose::Offices) && setting.is_urban();
    let Some(approach) = door.approach.filter(|it| may_have_one && it.setback < DEEPEST_FORECOURT_M[0]) else {
        return false;
    };
    let share = match approach.segment.highway {
        _ if setting.town.streets[approach.segment.street].shops => SHARE_ON_A_SHOPPING_STREET,
        Highway::Pedestrian | Highway::Tertiary | Highway::Secondary | Highway::Primary => 1.4 * style.shops,
        _ => style.shops * style.shops.powi(4).max(SHARE_ON_A_SIDE_STREET),
    };
    seed.named("shop").unit() < share
}

fn entrance_at(setting: &Setting, door: &Door, stoop_height: f64) -> Entrance {
    let (start, aside) = (door.at + door.outward * 0.15, door.outward.perp());
    let is_hemmed_in = !setting.is_clear(start, door.at + door.outward * ROOM_FOR_A_STOOP_M[1]);
    let room = setting.room_before((door.at - aside, door.at + aside)).min(if is_hemmed_in { 1.2 } else { f64::MAX });
    let to_kerb = door.approach.map_or(room, |it| it.to_kerb.min(room));
    let [least, most] = ROOM_FOR_A_STOOP_M;
    // Where there is less room, a stoop has fewer steps.
    let share = ((to_kerb - least) / (most - least)).clamp(0.0, 1.0);
    Entrance {
        gate: door.approach.map(|it| it.gate),
        room,
        bay: door.bay,
        is_in_closed_yard: door.is_in_closed_yard,
        stoop_height: if share < 0.25 { 0.0 } else { snap_length(stoop_height * share) },
    }
}
