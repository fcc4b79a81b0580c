//! What halls are lined with, by their kind and their manner.

use super::super::super::site::Site;
use super::super::datum::shaded;
use super::super::decor::{Dado, Decor};
use crate::config::LandmarkKind;
use crate::config::Pattern::{self, *};
use crate::construction::pattern::glossy;
use crate::mesh::{Colour, Finish};
use crate::shell::{Enclosure, Head, RoomUse};

const STONES: [u32; 3] = [0xC9BEA4, 0xC4B49A, 0xBDB8AA];
const BRICKS: [u32; 3] = [0xA46A4E, 0xBC9A6A, 0x98604C];
const IRONWORK: [u32; 4] = [0x2F5A4A, 0x7A2E26, 0x34506E, 0x3A4A46];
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
            ribs: shaded(stone, 0.92),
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
            return decor;
        }
        let (finishes, decor) = (Self::of(site, &decor), Decor { has_cornice: false, ..decor });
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
            (Some(Castle), _) => Decor { has_beams: true, woodwork: finishes.beams, ..bare(ashlar, Flags, 0x968C7A) },
            (Some(Stadium), _) => Decor { dado: dado(finishes.beams), ..bare(finishes.stone, Concrete, 0x8E8C86) },
            (Some(Lighthouse), _) => bare(Brick.in_colour(Colour(0xC4BEB0)), Chequer, 0xC8C0AE),
            (Some(MarketHall), _) => {
                Decor { dado: dado(Metro.in_colour(Colour(0xD8D6C8))), ..bare(brick, Slabs, 0x9C9588) }
            }
            _ if site.room.purpose == RoomUse::Platform => bare(brick, Slabs, 0x9C9A94),
            (Some(School), Head::Flat) => bare(brick, Floorboards, 0xC09A62),
            (Some(Church), Head::Flat) => bare(brick, Slabs, 0x77787A),
            (Some(Church), Head::Pointed) => Decor { wall: ashlar, dado: None, woodwork: finishes.beams, ..decor },
            (_, Head::Flat) => bare(finishes.stone, Terrazzo, 0xB4AEA2),
            _ => decor,
        };
        match site.room.enclosure {
            Enclosure::Gallery { .. } if finishes.has_surrounds => {
                Decor { floor: Floorboards.in_colour(Colour(0x8A6440)), ..adapted }
            }
            _ => adapted,
        }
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
