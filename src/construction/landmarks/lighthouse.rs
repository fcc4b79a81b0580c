//! A lighthouse: a banded, tapering tower with a gallery and a lantern, and its keeper's house.

use super::mason::Mason;
use super::palette::{GILT, GLASS, IRON, WHITE_PAINT};
use crate::city::landmark::{Part, Role, regular_polygon};
use crate::config::Pattern;
use crate::construction::pattern::glossy;
use crate::geom::{Point, ring};
use crate::mesh::{Colour, Finish};
use crate::shell::landmark::{Face, Lantern, rectangle};

const WHITEWASH: Finish = Pattern::Plaster.in_colour(Colour(0xEEEBE2));
const DAYMARKS: [u32; 4] = [0xB0302A, 0xB0302A, 0x26282B, 0x2F6A4A];
const BEACON: Finish = glossy(0xFFF0C4, 220, 255);
const LENS: Finish = glossy(0xCFE6D8, 245, 255);
/// From the lantern's floor to its glass.
const SILL_M: f64 = 1.2;

pub fn draw(mason: &mut Mason) {
    let (base, storey) = (&mason.design.parts[0], mason.design.storey);
    for part in &mason.design.parts {
        if part.role == Role::Tower {
            tower(mason, part, 0.84 * base.half_width());
        } else {
            mason.body(part);
        }
    }
    mason.band(base, [storey - 0.3, storey + 0.02], 0.25);
    mason.loft((&base.outline(0.2), storey), (&base.outline(-1.0), storey + base.cap_height), mason.palette.plinth);
    for house in mason.design.parts_of(Role::Wing) {
        mason.chimney(house.area.centre(), [storey, storey + house.cap_height + 1.2]);
    }
    mason.door_lamps(2.1);
}

fn tower(mason: &mut Mason, part: &Part, foot_radius: f64) {
    let (centre, foot, top) = (part.area.centre(), mason.design.storey, mason.eaves(part));
    // A little more than the solid part's, which a coarse tower must still enclose.
    let top_radius = 1.02 * part.half_width();
    let step = |share: f64| (foot_radius + (top_radius - foot_radius) * share, foot + (top - foot) * share);
    let colour = daymark(mason);
    let bands = [3, 5, 5, 7][mason.seed.named("bands").0 as usize % 4];
    for band in 0..bands {
        let finish = if band % 2 == 0 { WHITEWASH } else { Pattern::Plaster.in_colour(Colour(colour)) };
        mason.turn(centre, 20, &[band, band + 1].map(|edge| step(f64::from(edge) / f64::from(bands))), finish);
    }
    let stair_lights: &[f64] = if mason.is_far() { &[] } else { &[0.12, 0.36, 0.6, 0.82] };
    for &share in stair_lights {
        let (radius, sill) = step(share);
        for outward in [Point::NEG_Y, Point::Y] {
            let face = Face { middle: centre + outward * radius, along: outward.perp(), length: 1.0 };
            mason.relief(face, &rectangle([-0.42, 0.42], [sill, sill + 1.3]), [-0.3, 0.08], mason.palette.trim);
            mason.panel(face, &rectangle([-0.26, 0.26], [sill + 0.16, sill + 1.14]), 0.1, GLASS);
        }
    }
    lantern(mason, part, glossy(colour, 130, 0));
    mason.light_tower(part);
}

fn daymark(mason: &Mason) -> u32 {
    DAYMARKS[mason.seed.named("daymark").0 as usize % DAYMARKS.len()]
}

/// What shows of the lantern once its glow is cut away: its bars, the inside of its wall, and the lens on its column.
pub fn line_lantern(mason: &mut Mason) {
    let Some(tower) = mason.design.parts_of(Role::Tower).next() else { return };
    let Lantern { centre, radius, deck, .. } = Lantern::of(mason.design, tower);
    glazing_bars(mason, Lantern::of(mason.design, tower));
    let [outer, inner] = [radius, radius - Lantern::WALL_M].map(|it| regular_polygon(centre, it, Lantern::SIDES));
    for (i, face) in Face::around(&outer).into_iter().enumerate() {
        let (half, door) =
            (Face::around(&inner)[i].length / 2.0 + 0.01, if i == 0 { Lantern::DOOR_M.x / 2.0 } else { 0.0 });
        for span in [[-half, -door], [door, half]] {
            mason.extrude(face, &rectangle(span, [deck, deck + SILL_M + 0.01]), [-Lantern::WALL_M, -0.01], WHITE_PAINT);
        }
    }
    mason.turn(
        centre,
        12,
        &[(0.11, deck - 0.3), (0.11, deck + 1.85), (0.6, deck + 2.0), (0.6, deck + 2.08), (0.0, deck + 2.08)],
        GILT,
    );
    let prism = |step: u32| {
        let share = f64::from(step / 2) / 11.0;
        (0.36 + 1.2 * share * (1.0 - share) + 0.05 * f64::from(step % 2), deck + 2.08 + 1.2 * share)
    };
    mason.turn(centre, 16, &(0..24).map(prism).collect::<Vec<_>>(), LENS);
    mason.turn(centre, 12, &[(0.0, deck + 3.28), (0.45, deck + 3.28), (0.08, deck + 3.5)], GILT);
}

fn glazing_bars(mason: &mut Mason, Lantern { centre, radius, deck, eaves, .. }: Lantern) {
    let sill = deck + SILL_M;
    for (a, b) in ring::edges(&regular_polygon(centre, radius - 0.05, Lantern::SIDES)) {
        mason.rod(a.extend(sill), a.extend(eaves), 0.05, IRON);
        mason.rod(a.extend(sill.midpoint(eaves)), b.extend(sill.midpoint(eaves)), 0.03, IRON);
    }
}

fn lantern(mason: &mut Mason, part: &Part, paint: Finish) {
    let Lantern { centre, radius, gallery, deck, eaves } = Lantern::of(mason.design, part);
    let (sill, top) = (deck + SILL_M, mason.eaves(part) + part.cap_height);
    let corbel = [(part.half_width(), deck - 1.3), (gallery, deck - 0.25), (gallery, deck), (0.0, deck)];
    mason.turn(centre, 20, &corbel, mason.palette.trim);
    mason.turn(centre, 10, &[(radius, deck), (radius, sill), (0.0, sill)], paint);
    mason.turn(centre, 10, &[(radius - 0.08, sill), (radius - 0.08, eaves)], BEACON);
    let roof = [
        (0.0, eaves),
        (radius + 0.25, eaves),
        (0.8 * radius, eaves + 0.7),
        (0.3, eaves + 1.35),
        (0.25, top - 1.7),
        (0.0, top - 1.6),
    ];
    mason.turn(centre, 10, &roof, paint);
    mason.finial(centre, top);
    mason.lamplight(centre.extend(eaves - 1.0), 30.0);
    if mason.is_far() {
        return;
    }
    glazing_bars(mason, Lantern::of(mason.design, part));
    for (a, b) in ring::edges(&regular_polygon(centre, gallery - 0.12, 20)) {
        mason.rod(a.extend(deck), a.extend(deck + 1.1), 0.03, IRON);
        for rail in [deck + 0.55, deck + 1.1] {
            mason.rod(a.extend(rail), b.extend(rail), 0.03, IRON);
        }
    }
}
