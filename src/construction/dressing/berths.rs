//! Where a boat can lie: afloat, clear of the bed, and touching no wall and no other boat.

use super::shapes::{Dressing, Facing};
use crate::config::Pattern;
use crate::construction::{Areas, Constructor, Fixture, Placement, Prop};
use crate::geom::{Point, convex, ring};
use crate::mesh::{Class, Colour};
use crate::noise::Random;
use glam::DVec3;

/// Water is drawn this far under its level.
pub const SURFACE_DROP_M: f64 = 0.12;
/// The bed's voxels may stand this far above the natural ground.
const UNDER_KEEL_M: f64 = 0.55;
/// A river may fall this much along a boat.
const MOST_FALL_M: f64 = 0.15;
/// The water that is kept all round a hull.
const FENDER_M: f64 = 0.25;
const BUOY_AHEAD_M: f64 = 2.5;
const ROPE: Facing = Facing { class: Class::Fence, ..Facing::ground(Pattern::Plaster.in_colour(Colour(0xC2B48E))) };
const WORKING_PAINTS: [u32; 7] = [0x2563A8, 0xB8352C, 0x2E8060, 0x3E9CC0, 0xE0B030, 0x1F3558, 0xE6E2D6];
const PLEASURE_PAINTS: [u32; 4] = [0x1F3558, 0x2563A8, 0x7A2A32, 0x2A5A4C];

pub struct Berths<'a> {
    pub city: &'a Constructor,
    pub areas: &'a Areas,
    /// Convex outlines.
    taken: Vec<Vec<Point>>,
}

/// The water that a boat takes up.
pub fn outline(boat: &Placement) -> Vec<Point> {
    let (half, radius, _) = boat.prop.bulk();
    ring::rectangle(boat.at.truncate(), Point::new(half.x, 0.0) * 2.0 + 2.0 * (radius + FENDER_M), boat.heading)
}

impl<'a> Berths<'a> {
    pub fn new(city: &'a Constructor, areas: &'a Areas) -> Self {
        Self { city, areas, taken: Vec::new() }
    }

    pub fn claim(&mut self, outline: Vec<Point>) {
        self.taken.push(outline);
    }

    pub fn is_taken(&self, outline: &[Point]) -> bool {
        self.taken.iter().any(|other| convex::overlap(outline, other, 0.0))
    }

    /// Whether an outline within the cell's areas touches a quay or a bridge.
    pub fn touches_city(&self, outline: &[Point]) -> bool {
        let closed = ring::closed(outline);
        self.areas.surface.iter().any(|area| area.distance_to_line(&closed) == 0.0)
    }

    /// The boat at its waterline, if the water is deep and level enough.
    pub fn float(&self, boat: Fixture, centre: Point, bow: Point, random: &mut Random) -> Option<Placement> {
        let (terrain, hull) = (self.city.plan.terrain(), boat.hull()?);
        let level = terrain.ground(centre, 1.0).water()?;
        let keel = [(0.0, 0.0), (-0.4, 0.0), (0.4, 0.0)].map(|spot| (spot, hull.draught));
        let sides = [(-0.5, -0.5), (-0.5, 0.5), (0.1, -0.5), (0.1, 0.5), (0.5, 0.0)].map(|spot| (spot, 0.0));
        for ((along, across), draught) in keel.into_iter().chain(sides) {
            let ground = terrain.ground(centre + bow.rotate(Point::new(along * hull.length, across * hull.beam)), 1.0);
            if (ground.water()? - level).abs() > MOST_FALL_M || level - ground.height < draught + UNDER_KEEL_M {
                return None;
            }
        }
        let (at, tint) = (centre.extend(level - SURFACE_DROP_M), Self::paint(boat, random));
        Some(Placement { prop: Prop::Fixture(boat), at, heading: bow, scale: 1.0, tint })
    }

    pub fn paint(boat: Fixture, random: &mut Random) -> Colour {
        let is_pleasure = matches!(boat, Fixture::Yacht | Fixture::Launch | Fixture::Barge);
        Colour(random.pick(if is_pleasure { &PLEASURE_PAINTS[..] } else { &WORKING_PAINTS[..] }))
    }

    /// Takes a berth that lies wholly in the cell, where no other cell's boats can be.
    pub fn take_in_cell(&mut self, boat: Fixture, centre: Point, bow: Point, random: &mut Random) -> Option<Placement> {
        let boat = self.float(boat, centre, bow, random)?;
        let outline = outline(&boat);
        if !self.is_free_in_cell(&outline) || self.touches_city(&outline) {
            return None;
        }
        self.claim(outline);
        Some(boat)
    }

    pub fn is_free_in_cell(&self, outline: &[Point]) -> bool {
        outline.iter().all(|&corner| self.areas.cell.contains(corner)) && !self.is_taken(outline)
    }

    pub fn moor_to_buoy(&mut self, boat: Placement, dressing: &mut Dressing) {
        dressing.props.push(boat);
        let bow = cleats(&boat)[1];
        let at = (bow.truncate() + boat.heading * BUOY_AHEAD_M).extend(boat.at.z);
        let outline = ring::rectangle(at.truncate(), Point::ONE, boat.heading);
        if self.is_free_in_cell(&outline) {
            self.claim(outline);
            dressing.props.push(Placement { prop: Prop::Fixture(Fixture::Buoy), at, ..boat });
            tie(bow, at + DVec3::Z * 0.45, dressing);
        }
    }
}

/// Where ropes are made fast, at the stern and at the bow.
pub fn cleats(boat: &Placement) -> [DVec3; 2] {
    let Prop::Fixture(fixture) = boat.prop else { return [boat.at; 2] };
    fixture.hull().map_or([boat.at; 2], |hull| hull.cleats().map(|cleat| boat.place(cleat)))
}

/// A rope that sags.
pub fn tie(from: DVec3, to: DVec3, dressing: &mut Dressing) {
    const SAG: f64 = 0.07;
    let span = from.truncate().distance(to.truncate());
    let at = |share: f64| from.lerp(to, share) - DVec3::Z * 4.0 * SAG * span * share * (1.0 - share);
    for piece in 0..3 {
        dressing.add_rod([piece, piece + 1].map(|end| at(f64::from(end) / 3.0)), 0.018, ROPE);
    }
}
