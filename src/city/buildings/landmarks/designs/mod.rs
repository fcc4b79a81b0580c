//! The plan of each kind of landmark, from a small one at a `size` of 0 to its largest at 1. Lengths are metres.

mod modern;
mod traditional;

use crate::city::plan::landmark::{Cap, Design, Form, Manner, Part, Role, wall_share};
use crate::config::{LandmarkKind, Pair, Pattern, Style};
use crate::geom::{Bounds, Point};
use crate::noise::{Random, Seed};

/// Parts reach this far into each other, so that their outlines join.
const LAP_M: f64 = 0.3;
/// A town whose roofs rise by less than the first builds nothing in the Gothic manner, and from the second all.
const GOTHIC_PITCHES: Pair = Pair(0.6, 0.9);
/// The cross or vane on a roof.
const FINIAL_M: f64 = 1.8;
/// The sizes that a kind is built in, largest first. Those below 0 are for where nothing else fits.
pub fn sizes(kind: LandmarkKind) -> &'static [f64] {
    match kind {
        LandmarkKind::Stadium => &[1.0, 0.7, 0.4, 0.18, 0.0, -0.15, -0.3, -0.5],
        _ => &[1.0, 0.7, 0.4, 0.18, 0.0, -0.15],
    }
}

/// The ways that a kind may stand at one size: with its front to the street and, for a church, with its side.
pub fn of(kind: LandmarkKind, size: f64, style: &Style, seed: Seed) -> Vec<Design> {
    use LandmarkKind::*;
    let mut random = seed.stream();
    let manner = manner(kind, style, &mut random);
    let (door, outward, porch) = (Point::ZERO, Point::NEG_Y, Point::new(4.0, 1.2));
    let design = Design { kind, manner, parts: Vec::new(), storey: 4.0, door, outward, porch };
    let mut architect = Architect { design, size, random };
    match (kind, manner) {
        (Church, Manner::Modern) => architect.modern_church(),
        (TownHall, Manner::Modern) => architect.modern_town_hall(),
        (School, Manner::Modern) => architect.modern_school(),
        (Station, Manner::Modern) => architect.modern_station(),
        (MarketHall, Manner::Modern) => architect.modern_market_hall(),
        (Church, _) => architect.church(),
        (TownHall, _) => architect.town_hall(),
        (School, _) => architect.school(),
        (Station, _) => architect.station(),
        (MarketHall, _) => architect.market_hall(),
        (Castle, _) => architect.castle(),
        (Lighthouse, _) => architect.lighthouse(),
        (Stadium, _) => architect.stadium(),
    }
    let mut designs = vec![architect.design];
    let tower = designs[0].parts.iter().find(|part| part.role == Role::Tower).copied();
    if let (Church, Manner::Gothic | Manner::Classical, Some(tower)) = (kind, manner, tower) {
        let door = Point::new(tower.area.min.x, tower.area.centre().y);
        designs.push(Design { door, outward: Point::NEG_X, porch: Point::new(3.0, 1.0), ..designs[0].clone() });
    }
    designs
}

fn manner(kind: LandmarkKind, style: &Style, random: &mut Random) -> Manner {
    let is_concrete = |pattern| matches!(pattern, Pattern::Panels | Pattern::Spandrels | Pattern::Concrete);
    let is_older_than_its_town = matches!(kind, LandmarkKind::Castle | LandmarkKind::Lighthouse);
    let may_be_gothic = random.chance(if kind == LandmarkKind::Church { 0.85 } else { 0.5 });
    let pitch = style.pitch.mean();
    if wall_share(style, is_concrete) > 0.5 && !is_older_than_its_town {
        Manner::Modern
    } else if pitch >= if may_be_gothic { GOTHIC_PITCHES.0 } else { GOTHIC_PITCHES.1 } {
        Manner::Gothic
    } else {
        Manner::Classical
    }
}

struct Architect {
    design: Design,
    size: f64,
    random: Random,
}

fn span([left, right]: [f64; 2], [front, back]: [f64; 2]) -> Bounds {
    Bounds::of(&[Point::new(left, front), Point::new(right, back)])
}

fn centred(width: f64, depths: [f64; 2]) -> Bounds {
    span([-width / 2.0, width / 2.0], depths)
}

impl Architect {
    fn is_gothic(&self) -> bool {
        self.design.manner == Manner::Gothic
    }

    fn sized(&self, least: f64, most: f64) -> f64 {
        Pair(least, most).at(self.size)
    }

    /// The same, give or take a little.
    fn about(&mut self, least: f64, most: f64) -> f64 {
        self.sized(least, most) * self.random.between(0.95, 1.05)
    }

    /// The height of a pitched roof over this span.
    fn rise(&self, span: f64) -> f64 {
        span / 2.0 * if self.is_gothic() { 1.05 } else { 0.5 }
    }

    fn add(&mut self, role: Role, area: Bounds, floors: u32, cap: Cap, cap_height: f64) -> &mut Part {
        self.design.parts.push(Part { role, area, form: Form::Box, floors, cap, cap_height, ring: None });
        let last = self.design.parts.len() - 1;
        &mut self.design.parts[last]
    }

    /// A tower, whose cap is in proportion to its width.
    fn tower(&mut self, role: Role, area: Bounds, floors: u32, cap: Cap) -> &mut Part {
        let width = area.size().min_element();
        let cap_height = match cap {
            Cap::Spire => self.random.between(1.9, 2.9) * width + FINIAL_M,
            Cap::Cupola => 1.45 * width + FINIAL_M,
            Cap::Dome => 0.85 * width + FINIAL_M,
            Cap::Cone => 1.1 * width,
            Cap::Pinnacles => 0.7 * width,
            Cap::Battlements => 1.9,
            _ => 1.3 * self.rise(width) + FINIAL_M,
        };
        self.add(role, area, floors, cap, cap_height)
    }
}
