//! Where a street has been dug up or has worn through: patches of other asphalt, with their edges sealed in tar.

use super::PAINT_LIFT_M;
use super::aging::{age_of, aged, dulled, under_traffic};
use crate::config::Pattern;
use crate::construction::drape::Drape;
use crate::construction::markings::Brush;
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::noise::Seed;
use crate::roads::{LaneUse, StreetLayout};

const NEW_ASPHALT: Finish = Pattern::Asphalt.in_colour(Colour(0x4B4B4D));
const LEAN_ASPHALT: Finish = Pattern::Asphalt.in_colour(Colour(0x6C6B69));
const TAR: Finish = Pattern::Asphalt.in_colour(Colour(0x363638));
const SEAL_M: f64 = 0.04;
/// The oldest street has a repair in each stretch this long.
const STRETCH_M: f64 = 9.0;
/// They keep out of the gutter.
const OFF_KERB_M: f64 = 0.35;

pub fn lay(layout: &StreetLayout, drape: &Drape, mesh: &mut MeshBuilder) {
    if !matches!(layout.surface().pattern, Pattern::Asphalt | Pattern::Concrete) || layout.street.bridge {
        return;
    }
    let (age, half) = (age_of(layout), layout.street.width / 2.0 - OFF_KERB_M);
    under_traffic(layout, mesh, |mesh| {
        let mut brush = Brush { spine: layout.middle, drape, mesh, lift: PAINT_LIFT_M / 2.0 };
        let (mut along, mut number) = (1.0, 0);
        while along < layout.length {
            let seed = layout.seed.named("repair").numbered(number);
            let start = along + seed.named("gap").between(0.1, 1.9) * STRETCH_M / (0.15 + age);
            let (length, across) = extent(layout, seed);
            let (span, across) = ([start, start + length], across.map(|left| left.max(-half).min(half)));
            if span[1] < layout.length - 1.0 && across[1] - across[0] > 4.0 * SEAL_M {
                patch(span, across, asphalt(seed, age), &mut brush);
            }
            (along, number) = (span[1], number + 1);
        }
    });
}

/// Its length, and how far left of the street's middle it begins and ends.
fn extent(layout: &StreetLayout, seed: Seed) -> (f64, [f64; 2]) {
    /// From a lane's middle to where wheels run.
    const TRACK_M: f64 = 0.8;
    let lanes: Vec<_> = layout.section.strips_for(LaneUse::Driving).map(|(_, strip)| *strip).collect();
    if lanes.is_empty() {
        return (0.0, [0.0; 2]);
    }
    let (lane, side) = (seed.named("lane").pick(&lanes), seed.named("side").pick(&[-1.0, 1.0]));
    let (length, width) = (seed.named("length"), seed.named("width"));
    let about = |left: f64, width: f64| [left - width / 2.0, left + width / 2.0];
    match seed.named("kind").unit() {
        // A pothole, in a wheel's track.
        ..0.42 => (length.between(0.7, 3.5), about(lane.left + side * TRACK_M, width.between(0.7, 1.5))),
        // A trench from the main to a house.
        ..0.72 => {
            let ends = [lane.left, side * layout.street.width];
            (length.between(0.55, 1.1), [ends[0].min(ends[1]), ends[0].max(ends[1])])
        }
        // A trench for a new main.
        ..0.88 => (length.between(9.0, 26.0), about(lane.left + side * 0.4, width.between(0.55, 0.95))),
        _ => (length.between(4.0, 12.0), about(lane.left, lane.width - 0.4)),
    }
}

/// A patch is younger and so darker than its street, unless it was made with a poorer mix.
fn asphalt(seed: Seed, street_age: f64) -> Finish {
    if seed.named("mix").chance(0.25) {
        aged(LEAN_ASPHALT, 1.0)
    } else {
        aged(NEW_ASPHALT, seed.named("age").between(0.0, 0.7) * street_age)
    }
}

fn patch(span: [f64; 2], across: [f64; 2], asphalt: Finish, brush: &mut Brush) {
    let inside = |[from, to]: [f64; 2]| [from + SEAL_M, to - SEAL_M];
    brush.stripe(inside(span), inside(across), asphalt);
    for end in 0..2 {
        brush.stripe([span[end], inside(span)[end]], across, dulled(TAR, 0.0));
        brush.stripe(inside(span), [across[end], inside(across)[end]], dulled(TAR, 0.0));
    }
}
