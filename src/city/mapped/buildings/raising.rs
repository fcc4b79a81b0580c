//! One mapped building and its flat, from its outline.

use super::entrance::Door;
use super::massing::{self, Habit};
use super::parts::Volumes;
use super::purpose::{self, Purpose};
use super::roofs::{self, RoofChoice};
use super::setting::{Setting, Wall};
use super::styles::Catalogue;
use super::town::Town;
use crate::city::plan::mapped::Highway;
use crate::city::plan::mapped_building::{Entrance, MappedBuilding, Part, RoofShape};
use crate::city::plan::{Block, Building, Flat, KERB_HEIGHT_M, Tier, Topping};
use crate::config::{Roof, Style};
use crate::geom::{Point, line, ring, snap_length};
use crate::noise::Seed;
use std::sync::Arc;

/// A floor is this far above the paving at its door, and a plinth goes that far under the lowest ground.
const THRESHOLD_M: f64 = 0.04;
const FOOTING_M: f64 = 0.8;
/// Eaves keep this far above the highest ground.
const LEAST_WALL_M: f64 = 2.2;
/// From a door to the kerb, for a stoop and a way past it.
const ROOM_FOR_A_STOOP_M: f64 = 4.3;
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
    let crown =
        roofs::crown(&outline.tags, purpose == Purpose::Worship, catalogue.region).filter(|_| outline.parts.is_empty());
    let is_civic = purpose == Purpose::Worship || crown.is_some();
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
    let threshold = |door: &Door| town.height(block, door.at + door.outward * 0.3) + KERB_HEIGHT_M + THRESHOLD_M;
    let passages = setting.passages(threshold(&door));
    let over_streets = passages.iter().filter(|it| it.heights[0] < 0.0).map(|it| it.heights[1] + 0.5);
    let least_eaves = over_streets.fold(highest - threshold(&door) + LEAST_WALL_M, f64::max);
    if habit.height_of(habit.floors.round()) < least_eaves {
        habit = habit.reaching(least_eaves);
    }
    let roofs = RoofChoice {
        style: &style,
        seed,
        street: (setting.party_share > 0.1).then_some(door.outward),
        usual: usual_roof(purpose, crown.is_some(), floors),
        is_church: purpose == Purpose::Worship,
        has_rooftop: !matches!(purpose, Purpose::Shed | Purpose::Canopy),
    };
    let mut parts = Volumes { setting: &setting, habit, roofs }.parts();
    let topping = crown.and_then(|crown| crowned(crown, &setting, &mut parts[0], door.at));
    for part in &mut parts {
        part.slabs = setting.slabs(part, &passages);
    }
    if !passages.is_empty() || parts.len() > 1 || parts[0].storeys.bottom > 0.0 {
        door = setting.door(&walls_on_the_ground(&parts, &shape.polygon), bay, is_civic, seed);
    }

    let has_shop = !is_civic && has_shop(&setting, purpose, &style, &door, seed);
    let has_stoop =
        !has_shop && purpose == Purpose::Townhouse && passages.is_empty() && seed.named("stoop").unit() < style.stoops;
    let entrance = door.is_open.then(|| entrance_at(&setting, &door, if has_stoop { style.stoop_height } else { 0.0 }));
    let base = snap_length(threshold(&door) + entrance.map_or(0.0, |it| it.stoop_height));
    let is_paved = setting.is_urban() || has_shop || purpose == Purpose::Store;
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
    let tops = parts.iter().map(|part| part.storeys.eaves() + part.roof.height);
    let building = Building {
        id: format!("building-{name}"),
        flat: 0,
        footprint: shape.polygon.clone(),
        base,
        height: snap_length(tops.fold(storeys.eaves() + topping.map_or(0.0, |it| it.height), f64::max)),
        floors: storeys.count + (storeys.bottom / storey).round() as u32 * u32::from(!parts[0].is_plain),
        door: door.at.extend(base),
        ground_storey: storeys.lowest_height,
        storey: storeys.height,
        bay,
        tiers: vec![Tier { outline: shape.polygon.clone(), floors: storeys.count }],
        roof: if roof.shape == RoofShape::Flat { Roof::Flat } else { Roof::Gabled },
        roof_height: roof.height,
        topping,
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
            has_shop,
            trade: setting.shop().and_then(purpose::trade),
            entrance,
            forecourts: setting.forecourts(&shape.polygon, DEEPEST_FORECOURT_M[usize::from(!is_paved)]),
        })),
        style,
    };
    (flat, building)
}

/// A nave is one tall storey, and a canopy over a road is higher than one over a bench.
fn habit_of(setting: &Setting, purpose: Purpose, usual: Habit) -> Habit {
    let shape = &setting.outline.shape;
    let one_storey = |height: f64| Habit { floors: 1.0, ground_storey: height, storey: height };
    match purpose {
        Purpose::Worship if massing::tagged_levels(&setting.outline.tags).is_none_or(|it| it < 2.0) => {
            one_storey((0.7 * shape.size.y).clamp(4.5, 18.0))
        }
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

fn usual_roof(purpose: Purpose, is_crowned: bool, floors: f64) -> Option<RoofShape> {
    const MOST_FLOORS_UNDER_A_PITCH: f64 = 7.5;
    match purpose {
        Purpose::Worship if is_crowned => Some(RoofShape::Gabled),
        Purpose::Worship => Some(RoofShape::Hipped),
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

/// A tagged height is the tower's, so the nave under it comes down.
fn crowned(crown: crate::config::Crown, setting: &Setting, nave: &mut Part, door: Point) -> Option<Topping> {
    const NAVE_SHARE: f64 = 0.62;
    let mut topping = roofs::topping(crown, &setting.outline.shape, nave.roof.height, door)?;
    if let Some(height) = massing::tagged_height(&setting.outline.tags) {
        let scale = (NAVE_SHARE * height).min(1.4 * setting.outline.shape.size.y) / height;
        let storeys = &mut nave.storeys;
        [storeys.lowest_height, storeys.height, nave.roof.height] =
            [storeys.lowest_height, storeys.height, nave.roof.height].map(|it| it * scale);
        let room = height - storeys.eaves();
        (topping.radius, topping.height) = (topping.radius * (1.3 * room / topping.height).min(1.0), room);
    }
    Some(topping)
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
    let is_hemmed_in = !setting.is_clear(start, door.at + door.outward * ROOM_FOR_A_STOOP_M);
    let room = setting.room_before((door.at - aside, door.at + aside)).min(if is_hemmed_in { 1.2 } else { f64::MAX });
    let to_kerb = door.approach.map_or(room, |it| it.to_kerb.min(room));
    // Where there is less room, a stoop has fewer steps.
    let share = ((to_kerb - 2.3) / (ROOM_FOR_A_STOOP_M - 2.3)).clamp(0.0, 1.0);
    Entrance {
        gate: door.approach.map(|it| it.gate),
        room,
        bay: door.bay,
        stoop_height: if share < 0.25 { 0.0 } else { snap_length(stoop_height * share) },
    }
}
