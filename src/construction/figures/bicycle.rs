//! A bicycle's model. x is forward, y left and z up, from the ground under its middle.

use super::appearance::Choice;
use super::level::Level;
use super::model::{Blob, Knot, ModelBuilder, Ring, angles};
use super::paint::{Motif, shiny};
use super::skeleton::{SIDES, STATURE_M};
use super::skinning::{Binding, Model};
use crate::mesh::{Colour, Finish};
use crate::noise::Seed;
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

pub const WHEEL_RADIUS_M: f32 = 0.34;
pub const REAR_HUB: Vec3 = Vec3::new(-0.535, 0.0, WHEEL_RADIUS_M);
pub const FRONT_HUB: Vec3 = Vec3::new(0.535, 0.0, WHEEL_RADIUS_M);
pub const BOTTOM_BRACKET: Vec3 = Vec3::new(-0.1, 0.0, 0.28);
pub const CRANK_M: f32 = 0.17;
/// From the middle to each pedal's.
pub const PEDAL_OFFSET_M: f32 = 0.125;
/// The ends of the head tube, about which the fork turns.
pub const FORK_CROWN: Vec3 = Vec3::new(0.345, 0.0, 0.73);
pub const HEADSET: Vec3 = Vec3::new(0.29, 0.0, 0.88);
/// The left one.
pub const GRIP: Vec3 = Vec3::new(0.2, 0.24, 1.04);
const STEM: Vec3 = Vec3::new(0.243, 0.0, 1.01);
const SEAT_TUBE: Vec3 = Vec3::new(-0.309, 0.0, 0.951);
/// From the bottom bracket, for a rider 1.75 m tall.
const SADDLE_HEIGHT_M: f32 = 0.71;

const PAINTS: [u32; 9] = [0x1E1F22, 0x1E1F22, 0x9A2622, 0x24508F, 0x2C5A41, 0xCFCBBE, 0x6FA9A4, 0xC9842A, 0x85898F];
const STEEL: Finish = shiny(Colour(0xA4A7AB));
const RUBBER: Finish = Motif::Plain.in_colour(Colour(0x1D1D1F));
const HEADLAMP: Colour = Colour(0xFFF4DC);
const TAIL_LAMP: Colour = Colour(0xB00600);

/// Its bones. The pedals are modelled about the origin, and the left crank points forward at rest.
#[derive(Debug, Clone, Copy)]
pub enum Part {
    Frame,
    Fork,
    FrontWheel,
    RearWheel,
    Cranks,
    LeftPedal,
    RightPedal,
}

impl From<Part> for Binding {
    fn from(part: Part) -> Self {
        Self::rigid(part as u8)
    }
}

/// The top of the saddle, set for a rider's stature.
pub fn saddle(stature: f32) -> Vec3 {
    BOTTOM_BRACKET + SEAT_TUBE * SADDLE_HEIGHT_M * stature / STATURE_M
}

struct Workshop {
    model: ModelBuilder,
    level: Level,
    paint: Finish,
}

pub fn build(looks: u64, stature: f32, is_lit: bool, level: Level) -> Model {
    let choice = |name: &str| Choice::new(Seed(looks), name);
    let mut shop = Workshop { model: ModelBuilder::default(), level, paint: shiny(choice("frame").colour(&PAINTS)) };
    let is_roadster = choice("roadster").chance(0.5);
    shop.wheel(REAR_HUB, Part::RearWheel);
    shop.wheel(FRONT_HUB, Part::FrontWheel);
    if level == Level::Far {
        shop.tube(&[REAR_HUB, HEADSET, FRONT_HUB], 0.016, Part::Frame, shop.paint);
    } else {
        shop.frame(saddle(stature), is_roadster);
        shop.steering();
    }
    if level <= Level::Medium {
        shop.drive();
        if is_roadster {
            shop.mudguards_and_rack();
        }
    }
    if is_lit || level <= Level::Medium {
        shop.lamps(saddle(stature), is_lit);
    }
    shop.model.build()
}

impl Workshop {
    /// Far tubes are thickened, or they would fall between the pixels.
    fn tube(&mut self, path: &[Vec3], radius: f32, part: Part, finish: Finish) {
        let radius = radius * [1.0, 1.2, 1.6, 2.2][self.level as usize];
        let path: Vec<(Vec3, f32)> = path.iter().map(|&point| (point, radius)).collect();
        self.model.tube(&path, self.level.pick([6, 3, 3]), part, finish);
    }

    /// Sweeps points, each a radius and an offset to the left, round an axle from the front over the top.
    fn revolve(&mut self, hub: Vec3, turns: &[f32], outline: &[(f32, f32)], part: Part, finish: Finish) {
        let row = |&(radius, left): &(f32, f32)| {
            let spoke = |turn: f32| Vec2::from_angle(turn) * radius;
            turns.iter().map(|&it| Knot::new(hub + Vec3::new(spoke(it).x, left, spoke(it).y), part)).collect()
        };
        self.model.sheet(&outline.iter().map(row).collect::<Vec<Ring>>(), finish);
    }

    fn wheel(&mut self, hub: Vec3, part: Part) {
        const RIM_M: f32 = 0.305;
        const SPOKES: usize = 18;
        let turns: Vec<f32> = angles([24, 14, 9, 5][self.level as usize]).chain([TAU]).collect();
        let tyre: &[(f32, f32)] = match self.level {
            Level::Fine => &[(RIM_M, 0.012), (0.328, 0.018), (WHEEL_RADIUS_M, 0.0), (0.328, -0.018), (RIM_M, -0.012)],
            Level::Medium => &[(0.295, 0.02), (0.345, 0.0), (0.295, -0.02), (0.295, 0.02)],
            _ => &[(0.285, 0.03), (0.355, 0.0), (0.285, -0.03)],
        };
        self.revolve(hub, &turns, tyre, part, RUBBER);
        if self.level > Level::Medium {
            return;
        }
        let (spokes, thickness) = if self.level == Level::Fine { (SPOKES, 0.0018) } else { (SPOKES / 3, 0.003) };
        for (i, turn) in angles(spokes).enumerate() {
            let [inner, outer] = [turn + 1.0, turn].map(|it| Vec3::new(libm::cosf(it), 0.0, libm::sinf(it)));
            let flange = hub + inner * 0.02 + Vec3::Y * 0.03 * SIDES[i % 2];
            self.model.tube(&[(flange, thickness), (hub + outer * RIM_M, thickness)], 3, part, STEEL);
        }
        if self.level == Level::Fine {
            self.revolve(hub, &turns, &[(RIM_M, -0.012), (0.286, 0.0), (RIM_M, 0.012)], part, STEEL);
            self.model.blob(Blob::boxy(hub, Vec3::new(0.022, 0.055, 0.022), 6), part, STEEL);
        }
    }

    fn frame(&mut self, saddle: Vec3, is_step_through: bool) {
        let (cluster, paint) = (BOTTOM_BRACKET + SEAT_TUBE * 0.44, self.paint);
        let top_tube_end = if is_step_through { BOTTOM_BRACKET + SEAT_TUBE * 0.2 } else { cluster - SEAT_TUBE * 0.03 };
        self.tube(&[BOTTOM_BRACKET, cluster], 0.017, Part::Frame, paint);
        self.tube(&[BOTTOM_BRACKET, FORK_CROWN.lerp(HEADSET, 0.2)], 0.02, Part::Frame, paint);
        self.tube(&[top_tube_end, FORK_CROWN.lerp(HEADSET, 0.8)], 0.016, Part::Frame, paint);
        self.tube(&[cluster, saddle - SEAT_TUBE * 0.03], 0.012, Part::Frame, STEEL);
        for &side in self.level.pick([&SIDES[..], &SIDES, &[0.0]]) {
            let dropout = REAR_HUB + Vec3::Y * 0.058 * side;
            self.tube(&[dropout, cluster + Vec3::Y * 0.015 * side], 0.008, Part::Frame, paint);
            self.tube(&[dropout, BOTTOM_BRACKET + Vec3::Y * 0.025 * side], 0.01, Part::Frame, paint);
        }
        if self.level <= Level::Medium {
            self.tube(&[FORK_CROWN, HEADSET], 0.021, Part::Frame, paint);
            let sides = self.level.pick([8, 4, 4]);
            let seat = |along: f32, radii: Vec3| Blob::round(saddle + Vec3::new(along, 0.0, -0.025), radii, sides);
            self.model.blob(seat(-0.04, Vec3::new(0.075, 0.085, 0.028)), Part::Frame, RUBBER);
            self.model.blob(seat(0.04, Vec3::new(0.115, 0.032, 0.024)), Part::Frame, RUBBER);
        }
    }

    fn steering(&mut self) {
        let mirror = |point: Vec3, side: f32| point * Vec3::new(1.0, side, 1.0);
        let clamp = STEM + Vec3::new(0.05, 0.0, 0.015);
        if self.level == Level::Coarse {
            self.tube(&[FRONT_HUB, STEM], 0.014, Part::Fork, self.paint);
            self.tube(&[GRIP, clamp, mirror(GRIP, -1.0)], 0.011, Part::Fork, STEEL);
            return;
        }
        self.tube(&[HEADSET, STEM, clamp], 0.013, Part::Fork, STEEL);
        let sweep = Vec3::new(-0.03, 0.05, 0.0);
        for side in SIDES {
            let blade = [
                FORK_CROWN,
                FORK_CROWN + Vec3::new(0.012, 0.045, -0.035),
                Vec3::new(0.46, 0.05, 0.45),
                FRONT_HUB.with_y(0.05),
            ];
            self.tube(&blade.map(|it| mirror(it, side)), 0.011, Part::Fork, self.paint);
            self.tube(&[clamp, clamp.with_y(0.09), GRIP - sweep].map(|it| mirror(it, side)), 0.011, Part::Fork, STEEL);
            let grip = [(GRIP - sweep, 0.016), (GRIP + sweep, 0.016), (GRIP + sweep * 1.05, 0.0)];
            self.model.tube(
                &grip.map(|(at, radius)| (mirror(at, side), radius)),
                self.level.pick([6, 3, 3]),
                Part::Fork,
                RUBBER,
            );
        }
    }

    fn drive(&mut self) {
        const CHAIN_LINE_M: f32 = -0.05;
        for (side, pedal) in SIDES.into_iter().zip([Part::LeftPedal, Part::RightPedal]) {
            let axle = BOTTOM_BRACKET + Vec3::Y * 0.068 * side;
            self.tube(
                &[BOTTOM_BRACKET, axle, axle + Vec3::X * 0.02 * side, axle + Vec3::X * CRANK_M * side],
                0.01,
                Part::Cranks,
                STEEL,
            );
            self.model.blob(
                Blob::boxy(Vec3::ZERO, Vec3::new(0.042, 0.052, 0.012), self.level.pick([8, 4, 4])),
                pedal,
                RUBBER,
            );
        }
        let turns: Vec<f32> = angles(self.level.pick([12, 6, 6])).chain([TAU]).collect();
        let sprockets = [(BOTTOM_BRACKET, 0.09, Part::Cranks), (REAR_HUB, 0.04, Part::RearWheel)];
        for (centre, radius, part) in sprockets {
            let disc = [(0.0, CHAIN_LINE_M + 0.004), (radius, CHAIN_LINE_M), (0.0, CHAIN_LINE_M - 0.004)];
            self.revolve(centre, &turns, &disc, part, STEEL);
        }
        for up in [1.0, -1.0] {
            let run = sprockets.map(|(centre, radius, _)| centre + Vec3::new(0.0, CHAIN_LINE_M, up * radius));
            self.model.tube(&run.map(|it| (it, 0.005)), 3, Part::Frame, RUBBER);
        }
    }

    fn mudguards_and_rack(&mut self) {
        const GUARD: [(f32, f32); 4] = [(0.35, 0.026), (0.364, 0.0), (0.35, -0.026), (0.35, 0.026)];
        let steps = self.level.pick([9, 5, 5]);
        let arc =
            |from: f32, to: f32| (0..=steps).map(|i| from + (to - from) * i as f32 / steps as f32).collect::<Vec<_>>();
        self.revolve(REAR_HUB, &arc(0.1, 0.92 * PI), &GUARD, Part::Frame, self.paint);
        self.revolve(FRONT_HUB, &arc(0.3 * PI, 1.05 * PI), &GUARD, Part::Fork, self.paint);
        for side in SIDES {
            let rail =
                [(-0.25, 0.02, 0.68), (-0.4, 0.06, 0.735), (-0.72, 0.06, 0.735), (REAR_HUB.x, 0.062, REAR_HUB.z)];
            self.model.tube(&rail.map(|(x, y, z)| (Vec3::new(x, y * side, z), 0.006)), 3, Part::Frame, RUBBER);
        }
    }

    fn lamps(&mut self, saddle: Vec3, is_lit: bool) {
        let front = (HEADSET + Vec3::new(0.04, 0.0, 0.04), HEADLAMP, Part::Fork);
        let rear = (saddle - SEAT_TUBE * 0.11 - Vec3::X * 0.03, TAIL_LAMP, Part::Frame);
        for (centre, colour, part) in [front, rear] {
            let finish = if is_lit { Motif::Lamp.in_colour(colour) } else { shiny(colour.shaded(0.7)) };
            let radius = [0.028, 0.034, 0.055, 0.11][self.level as usize];
            self.model.blob(Blob::round(centre, Vec3::splat(radius), self.level.pick([8, 4, 3])), part, finish);
        }
    }
}
