//! The finishes that a room takes from its style. A home's rooms choose theirs together.

use super::super::site::Site;
use crate::config::{Covering, InteriorStyle, Paint, Pattern, RoomStyle};
use crate::construction::pattern::glossy;
use crate::mesh::{Colour, Finish};
use crate::noise::Seed;
use crate::shell::{Occupancy, RoomUse};
use glam::DVec3;

pub const STEEL: Finish = glossy(0x8E969E, 190, 0);
pub const IRON: Finish = glossy(0x2C2F31, 120, 0);
const BRASS: Finish = glossy(0xB8964A, 200, 0);
/// A room's walls and curtains are the best match for its home's colour among this many draws.
const DRAWS: u64 = 2;

/// Whom a room serves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tenure {
    Home,
    Shared,
    Business,
}

#[derive(Debug, Clone, Copy)]
pub struct Dado {
    pub finish: Finish,
    pub height: f64,
    /// It is joinery, and not paint or tiles.
    pub is_panelled: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Decor {
    /// Shared by the rooms of a home, a shop or an office, and by a building's common parts.
    pub seed: Seed,
    pub tenure: Tenure,
    pub floor: Finish,
    pub wall: Finish,
    /// For its longest wall with no window or door.
    pub feature_wall: Finish,
    pub ceiling: Finish,
    pub dado: Option<Dado>,
    pub woodwork: Finish,
    pub timber: Finish,
    pub handles: Finish,
    pub curtains: Finish,
    pub has_cornice: bool,
    pub has_beams: bool,
    pub has_radiators: bool,
    /// Its doors are panelled, and its mouldings deep.
    pub is_traditional: bool,
}

impl Decor {
    pub fn of(site: &Site) -> Self {
        let (style, tenure) = (&site.building.style.interiors, tenure(site));
        let (kind, rooms) = kind_of_room(site, tenure, style);
        let seed = household_seed(site);
        // Stairs and landings run into each other, so only rooms with a door to close differ from their kind.
        let is_private = matches!(site.room.purpose, RoomUse::Bedroom | RoomUse::Study | RoomUse::Meeting);
        let own = if is_private { site.seed() } else { seed.named(kind) };
        let has = |part: &str, share: f64| seed.named(part).chance(share);
        let is_traditional = site.building.has("panelled doors", style.panelled_doors);
        let key = covering(&style.living.walls, seed.named("key")).colour;
        let wall = best_match(key, own.named("wall"), |seed| covering(&rooms.walls, seed));
        let some = |part: &str, coverings: &[Covering], share: f64| {
            if coverings.is_empty() || !own.named(part).chance(share) {
                return None;
            }
            Some(best_match(wall.colour, own.named(part), |seed| covering(coverings, seed)))
        };
        let dado = some("dado", &rooms.dados, rooms.dado_share).map(|finish| {
            let is_joinery = [Pattern::Smooth as u8, Pattern::Grain as u8].contains(&finish.detail[0]);
            Dado { finish, height: rooms.dado_height, is_panelled: is_joinery && is_traditional }
        });
        // Two patterns in one room would fight.
        let is_plain = wall.detail[0] == Pattern::Plaster as u8;
        let feature = some("feature", &rooms.features, if is_plain { rooms.feature_share } else { 0.0 });
        let cloth = |seed: Seed| Pattern::Cloth.in_colour(colour(&style.curtains, seed));
        Self {
            seed,
            tenure,
            floor: covering(&rooms.floors, seed.named("floor")),
            wall: with_gloss_up_to(wall, 90),
            feature_wall: with_gloss_up_to(feature.unwrap_or(wall), 90),
            ceiling: with_gloss_up_to(covering(&rooms.ceilings, seed.named("ceiling")), 20),
            dado,
            woodwork: Pattern::Smooth.in_colour(colour(&style.woodwork, seed.named("woodwork"))),
            timber: Pattern::Grain.in_colour(colour(&style.timbers, site.building.seed.named("timber"))),
            handles: if is_traditional && has("brass", 0.7) { BRASS } else { STEEL },
            curtains: best_match(wall.colour, own.named("curtains"), cloth),
            has_cornice: has("cornices", rooms.cornices),
            has_beams: has("beams", rooms.beams),
            has_radiators: site.building.has("radiators", style.radiators),
            is_traditional,
        }
    }
}

fn tenure(site: &Site) -> Tenure {
    let Some(unit) = site.room.unit else {
        return if site.interior.brief.occupancy == Occupancy::House { Tenure::Home } else { Tenure::Shared };
    };
    let mut rooms = site.floor.rooms.iter().filter(|room| room.unit == Some(unit));
    let is_shop = rooms.any(|room| matches!(room.purpose, RoomUse::Shop | RoomUse::Cafe));
    let has_homes = matches!(site.interior.brief.occupancy, Occupancy::House | Occupancy::Apartments);
    if has_homes && !is_shop { Tenure::Home } else { Tenure::Business }
}

fn household_seed(site: &Site) -> Seed {
    let (floor, room) = match site.stair_head.map(|index| &site.interior.stair_heads[index]) {
        Some(head) => (head.floor, head.flight.rooms[0]),
        None => (site.floor_number, site.room_number),
    };
    site.interior.unit_seed(floor, room).named("decor")
}

fn kind_of_room<'a>(site: &Site, tenure: Tenure, style: &'a InteriorStyle) -> (&'static str, &'a RoomStyle) {
    use RoomUse::*;
    let is_civic = site.interior.brief.occupancy == Occupancy::Civic;
    match site.room.purpose {
        Living | Dining | Study => ("living", &style.living),
        Bedroom => ("bedrooms", &style.bedrooms),
        Kitchen => ("kitchens", &style.kitchens),
        Bathroom | Toilet => ("bathrooms", &style.bathrooms),
        Shop | Cafe => ("shops", &style.shops),
        Hall | Lobby | Corridor | Stair | Store if tenure == Tenure::Home => ("halls", &style.halls),
        Workshop | Warehouse | Store | Lift => ("workshops", &style.workshops),
        Classroom | Canteen => ("offices", &style.offices),
        _ if is_civic => ("landmarks", &style.landmarks),
        Office | Meeting => ("offices", &style.offices),
        Hall | Corridor if tenure == Tenure::Business => ("offices", &style.offices),
        _ => ("lobbies", &style.lobbies),
    }
}

pub fn colour(paints: &[Paint], seed: Seed) -> Colour {
    Colour(seed.pick(paints).0)
}

/// One seed makes the same choice from two lists that are alike.
fn covering(coverings: &[Covering], seed: Seed) -> Finish {
    let covering = &coverings[(seed.unit() * coverings.len() as f64) as usize];
    covering.pattern.in_colour(colour(&covering.colors, seed.named("colour")))
}

/// The draw whose hue is nearest to a colour's. Greys and whites go with anything.
fn best_match(key: Colour, seed: Seed, draw: impl Fn(Seed) -> Finish) -> Finish {
    const NEUTRAL_CHROMA: f64 = 25.0;
    let hue = |colour: Colour| {
        let [red, green, blue, _] = colour.with_alpha(0).map(f64::from);
        let chroma = DVec3::new(red, green, blue) - (red + green + blue) / 3.0;
        chroma / chroma.length().max(NEUTRAL_CHROMA)
    };
    let clash = |finish: &Finish| (-hue(finish.colour).dot(hue(key))).max(0.0);
    let draws = (1..DRAWS).map(|number| draw(seed.numbered(number)));
    draws.fold(draw(seed.numbered(0)), |best, other| if clash(&other) < clash(&best) { other } else { best })
}

fn with_gloss_up_to(mut finish: Finish, most: u8) -> Finish {
    finish.detail[2] = finish.detail[2].min(most);
    finish
}
