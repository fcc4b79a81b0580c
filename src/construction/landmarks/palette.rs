//! What a landmark is built of: the best of its district's materials.

use crate::city::Building;
use crate::city::landmark::{Design, Manner, Role, wall_share};
use crate::config::{LandmarkKind, Paint, Pattern, Wall};
use crate::construction::pattern::glossy;
use crate::mesh::{Colour, Finish};
use crate::noise::Random;

pub const GILT: Finish = glossy(0xD9B04A, 175, 40).with_metalness(12);
pub const IRON: Finish = glossy(0x2B3033, 120, 0);
pub const WHITE_PAINT: Finish = glossy(0xE8E5DC, 90, 0);
/// The dark of an opening with no glass.
pub const SHADE: Finish = glossy(0x191613, 0, 0);
pub const GLASS: Finish = glossy(0x2A333A, 240, 0);
/// With a lamp behind it after dusk.
pub const LIT_GLASS: Finish = glossy(0x494032, 240, 230);
/// The same in large sheets, which take the colour of the sky by day.
pub const LIT_PLATE_GLASS: Finish = glossy(0x44525A, 240, 190);
pub const ROOF_GLASS: Finish = glossy(0x6F8890, 235, 45);
pub const LAMP: Finish = glossy(0xF4E2B8, 120, 230);
pub const OAK: Finish = Pattern::Smooth.in_colour(Colour(0x553622));
pub const LEAD: Finish = Pattern::Sheet.in_colour(Colour(0x6C737A));

const CLUB_COLOURS: [u32; 4] = [0xA82A2A, 0x2A4E96, 0x2A7A4A, 0xC8862A];
const TALLEST_WOODEN_M: f64 = 42.0;
const COPPER: Finish = Pattern::Sheet.in_colour(Colour(0x5F9482));
const SLATE: Finish = Pattern::Tiles.in_colour(Colour(0x4E545D));
const STONES: [u32; 4] = [0xCDBFA0, 0xBFB29A, 0xC9B48E, 0xB3AC9E];
const FIELD_STONES: [u32; 4] = [0xB5A384, 0xA89C86, 0xA8937C, 0xBBA57C];
/// For a castle or a great church, which stand out from a whitewashed town.
const LIMESTONE: Colour = Colour(0xC4A97C);
const CONCRETE: Colour = Colour(0xD2CEC2);
const TIMBERS: [u32; 3] = [0x3E2A20, 0x4C3022, 0x612C20];
const LIMEWASH: Finish = Pattern::Plaster.in_colour(Colour(0xF4ECD8));

#[derive(Debug, Clone, Copy)]
pub struct Palette {
    pub wall: Finish,
    /// For gables, and for what timbers frame.
    pub infill: Finish,
    /// Whether its upper floors are framed in timber, which is then its trim.
    pub is_timbered: bool,
    /// For cornices, columns and the frames of openings.
    pub trim: Finish,
    pub plinth: Finish,
    pub roof: Finish,
    pub spire: Finish,
    pub dome: Finish,
    /// For doors, ironwork and flags.
    pub accent: Colour,
    pub leaf: Finish,
}

impl Palette {
    pub fn of(building: &Building, design: &Design) -> Self {
        use LandmarkKind::*;
        let (style, mut random) = (&*building.style, building.seed.named("palette").stream());
        let (stone, field_stone) = (Colour(random.pick(&STONES)), Colour(random.pick(&FIELD_STONES)));
        let is_among_timbers = wall_share(style, Pattern::is_timbered) > 0.5;
        let is_whitewashed = is_whitewashed(&style.walls);
        let is_great_church = design.kind == Church && design.parts.iter().any(|part| part.role == Role::Aisle);
        let has_masonry = wall_share(style, |it| matches!(it, Pattern::Brick | Pattern::Ashlar)) > 0.0;
        let (pattern, colour) = match common_wall(&style.walls, &mut random) {
            _ if design.kind == Castle => (Pattern::Rubble, if is_whitewashed { LIMESTONE } else { field_stone }),
            _ if is_whitewashed && is_great_church => (Pattern::Ashlar, LIMESTONE),
            _ if design.manner == Manner::Modern => (Pattern::Concrete, CONCRETE),
            _ if is_among_timbers => (Pattern::Rubble, field_stone),
            Some((Pattern::Plaster, _)) if design.manner == Manner::Gothic && has_masonry => (Pattern::Ashlar, stone),
            Some((Pattern::Boards, _)) if design.height() > TALLEST_WOODEN_M || design.kind == Stadium => {
                (Pattern::Ashlar, stone)
            }
            Some(
                own @ (Pattern::Plaster | Pattern::Boards | Pattern::Brick | Pattern::Ashlar | Pattern::Rubble, _),
            ) => own,
            _ => (Pattern::Ashlar, stone),
        };
        let is_timbered = is_among_timbers && matches!(design.kind, TownHall | School | Station | MarketHall);
        let trim = match pattern {
            _ if is_timbered => Colour(random.pick(&TIMBERS)),
            Pattern::Boards | Pattern::Concrete => Colour(0xECE9E0),
            Pattern::Plaster => stone.mixed(colour, if is_whitewashed { 0.2 } else { 0.1 }).shaded(0.95),
            _ => colour.mixed(Colour(0xDAD2BE), if pattern == Pattern::Brick { 0.85 } else { 0.5 }),
        };
        let roofing = &style.roofings[random.below(style.roofings.len())];
        let roof = roofing.pattern.in_colour(Colour(random.pick(&roofing.colors).0));
        let own = random.pick(&style.accents).0;
        let club = CLUB_COLOURS[building.seed.named("ornament").named("club").0 as usize % CLUB_COLOURS.len()];
        let accent = Colour(if design.kind == Stadium { club } else { own });
        let leaf = match design.kind {
            Stadium => Pattern::Smooth.in_colour(accent.shaded(0.7)),
            Church | TownHall | Castle if design.manner != Manner::Modern => OAK,
            _ => Pattern::Smooth.in_colour(accent),
        };
        let glazed_tiles = Finish { detail: [Pattern::Plaster as u8, 8, 170, 0], ..Finish::plain(Colour(0x2F62A8)) };
        Self {
            wall: pattern.in_colour(colour),
            infill: if is_timbered { LIMEWASH } else { pattern.in_colour(colour) },
            is_timbered,
            trim: Pattern::Plaster.in_colour(trim),
            plinth: Pattern::Ashlar.in_colour(stone.mixed(Colour(0x7C7872), 0.55)),
            roof,
            spire: random.pick(&[SLATE, SLATE, COPPER, roof]),
            dome: if is_whitewashed { glazed_tiles } else { random.pick(&[COPPER, COPPER, LEAD, roof]) },
            accent,
            leaf,
        }
    }

    pub fn paint(&self) -> Finish {
        Pattern::Smooth.in_colour(self.accent)
    }
}

/// Whether nearly all walls are plastered, in nearly white.
fn is_whitewashed(walls: &[Wall]) -> bool {
    const LEAST_BRIGHTNESS: u32 = 620;
    let is_white = |wall: &&Wall| {
        wall.pattern == Pattern::Plaster && wall.colors.iter().all(|it| brightness(it) >= LEAST_BRIGHTNESS)
    };
    let white: f64 = walls.iter().filter(is_white).map(|wall| wall.share).sum();
    white > 0.75 * walls.iter().map(|wall| wall.share).sum::<f64>()
}

/// From 0 to 765.
fn brightness(paint: &Paint) -> u32 {
    paint.0.to_be_bytes().into_iter().map(u32::from).sum()
}

/// One of the style's commoner walls. If it is painted, it is in the palest of its colours.
fn common_wall(walls: &[Wall], random: &mut Random) -> Option<(Pattern, Colour)> {
    let coloured = || walls.iter().filter(|wall| !wall.colors.is_empty());
    let most = coloured().map(|wall| wall.share).fold(0.0, f64::max);
    let common: Vec<&Wall> = coloured().filter(|wall| wall.share >= 0.6 * most).collect();
    let wall = common.get(random.below(common.len()))?;
    let paint = match wall.pattern {
        Pattern::Plaster | Pattern::Boards | Pattern::Ashlar => wall.colors.iter().copied().max_by_key(brightness)?,
        _ => random.pick(&wall.colors),
    };
    Some((wall.pattern, Colour(paint.0)))
}
