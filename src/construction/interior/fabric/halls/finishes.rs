//! What halls are lined with, by their kind and their manner.

use super::super::super::site::Site;
use super::super::decor::{Dado, Decor};
use crate::config::LandmarkKind;
use crate::config::Pattern::{self, *};
use crate::construction::pattern::glossy;
use crate::mesh::{Colour, Finish};
use crate::shell::{Enclosure, Head, RoomUse};

const STONES: [u32; 3] = [0xBBAB8A, 0xB8A07E, 0xADA592];
const BRICKS: [u32; 3] = [0x9C7258, 0xB69A70, 0x8E6654];
const IRONWORK: [u32; 4] = [0x2F5A4A, 0x2A4A40, 0x34506E, 0x3A4A46];
/// For walls with white pilasters.
const DISTEMPERS: [u32; 4] = [0xD6BC86, 0xCFA48C, 0xA9B8A2, 0xA6B4BE];
const DAMASKS: [u32; 3] = [0x7E3A34, 0x48644E, 0x4A5C78];
const LIMEWASH: u32 = 0xE4DECE;
/// For the webs of vaults, and for coffers.
const GOTHIC_WEBS: [u32; 3] = [LIMEWASH, LIMEWASH, 0x36508C];
const CLASSICAL_WEBS: [u32; 4] = [0xA9C0CC, 0xE0CDA4, 0xB4C4AE, 0xDCC0B0];

#[derive(Debug, Clone, Copy)]
pub struct Finishes {
    /// For columns, arches and the frames of windows.
    pub stone: Finish,
    pub ribs: Finish,
    /// Between ribs.
    pub webs: Finish,
    /// Of timber or of iron.
    pub beams: Finish,
    pub boards: Finish,
    /// Whether it has mouldings round its windows and on its ceiling.
    pub has_surrounds: bool,
}

impl Finishes {
    pub fn of(site: &Site, decor: &Decor) -> Self {
        let pick = |name: &str, colours: &[u32]| Colour(site.building.seed.named(name).pick(colours));
        let (stone, kind) = (Plaster.in_colour(pick("stone", &STONES)), kind(site));
        let traditional = Self {
            stone,
            ribs: stone.shaded(0.85),
            webs: Plaster.in_colour(pick("webs", &GOTHIC_WEBS)),
            beams: Grain.in_colour(Colour(0x5A3E28)),
            boards: matt(Floorboards, Colour(0x9A7650)),
            has_surrounds: true,
        };
        let finishes = match head(site) {
            _ if kind == Some(LandmarkKind::Castle) => Self { webs: Ashlar.in_colour(stone.colour), ..traditional },
            head if head == Head::Flat || kind == Some(LandmarkKind::Stadium) => {
                let concrete = Concrete.in_colour(Colour(0xC6C2B8));
                let [beams, boards] = [Grain.in_colour(Colour(0xB88E58)), matt(Floorboards, Colour(0xCBA878))];
                Self { stone: concrete, ribs: concrete, webs: decor.ceiling, beams, boards, has_surrounds: false }
            }
            Head::Pointed => traditional,
            _ => {
                let white = Plaster.in_colour(Colour(0xE6E1D4));
                Self {
                    stone: white,
                    ribs: white,
                    webs: Plaster.in_colour(pick("webs", &CLASSICAL_WEBS)),
                    ..traditional
                }
            }
        };
        if matches!(kind, Some(LandmarkKind::MarketHall | LandmarkKind::Station | LandmarkKind::Stadium)) {
            let beams = glossy(pick("ironwork", &IRONWORK).0, 110, 0);
            return Self { beams, boards: matt(Floorboards, Colour(0xD6CFBC)), ..finishes };
        }
        finishes
    }

    /// A style's own finishes suit a lobby, but not a nave, a castle or a market.
    pub fn adapt(site: &Site, decor: Decor) -> Decor {
        use LandmarkKind::*;
        let kind = kind(site);
        if site.room.enclosure == Enclosure::Plain && kind != Some(Castle) {
            let is_stately = matches!(site.room.purpose, RoomUse::Chamber | RoomUse::Library) && kind == Some(TownHall);
            return if is_stately { state_room(site, decor) } else { decor };
        }
        let (finishes, decor) = (
            Self::of(site, &decor),
            Decor { has_cornice: false, has_beams: site.room.enclosure == Enclosure::Plain, ..decor },
        );
        let brick = Brick.in_colour(Colour(site.building.seed.named("bricks").pick(&BRICKS)));
        let bare = |wall: Finish, floor: Pattern, colour: u32| Decor {
            wall,
            floor: floor.in_colour(Colour(colour)),
            dado: None,
            ..decor
        };
        let dado = |finish: Finish| Some(Dado { finish, height: 1.1, is_panelled: false });
        let ashlar = Ashlar.in_colour(finishes.stone.colour);
        let adapted = match (kind, head(site)) {
            (Some(Castle), _) => Decor { woodwork: finishes.beams, ..bare(ashlar, Flags, 0x968C7A) },
            (Some(Stadium), _) => Decor { dado: dado(finishes.beams), ..bare(finishes.stone, Concrete, 0x8E8C86) },
            (Some(Lighthouse), _) => bare(Brick.in_colour(Colour(0xC4BEB0)), Chequer, 0xC8C0AE),
            (Some(MarketHall), _) => {
                Decor { dado: dado(Metro.in_colour(Colour(0xD8D6C8))), ..bare(brick, Slabs, 0x9C9588) }
            }
            _ if site.room.purpose == RoomUse::Platform => bare(brick, Slabs, 0x9C9A94),
            (Some(School), Head::Flat) => bare(brick, Floorboards, 0xC09A62),
            (Some(Church | TownHall), Head::Flat) => bare(brick, Slabs, 0x77787A),
            (Some(Church), Head::Pointed) => Decor { wall: ashlar, dado: None, woodwork: finishes.beams, ..decor },
            (_, Head::Flat) => Decor { dado: dado(finishes.beams), ..bare(finishes.stone, Slabs, 0x6E7072) },
            _ => Decor {
                wall: Plaster.in_colour(Colour(site.building.seed.named("distemper").pick(&DISTEMPERS))),
                ..decor
            },
        };
        match site.room.enclosure {
            Enclosure::Gallery { .. } if finishes.has_surrounds => {
                Decor { floor: Floorboards.in_colour(Colour(0x8A6440)), ..adapted }
            }
            _ => adapted,
        }
    }
}

/// Parquet, panelling and beams.
fn state_room(site: &Site, decor: Decor) -> Decor {
    let is_panelled = head(site) != Head::Flat;
    let wall = if is_panelled { Trellis.in_colour(Colour(site.seed().pick(&DAMASKS))) } else { decor.wall };
    let dado = Some(Dado { finish: decor.timber, height: 1.3, is_panelled });
    Decor {
        floor: Parquet.in_colour(Colour(0x9A6E42)),
        wall,
        dado,
        has_beams: is_panelled,
        woodwork: decor.timber,
        ..decor
    }
}

fn matt(pattern: Pattern, colour: Colour) -> Finish {
    let mut finish = pattern.in_colour(colour);
    finish.detail[2] = 30;
    finish
}

fn kind(site: &Site) -> Option<LandmarkKind> {
    site.interior.brief.civic.as_ref()?.design().map(|design| design.kind)
}

/// That of the building's halls.
fn head(site: &Site) -> Head {
    let mut rooms = site.interior.floors[0].rooms.iter();
    rooms.find_map(|room| room.vaulting()).map_or(Head::Round, |vaulting| vaulting.head)
}
