//! Hair and hats, about the middle of the head.

use super::appearance::{Appearance, Hairstyle};
use super::curves::{polyline, ramp};
use super::head::{CROWN_M, knot};
use super::level::Level;
use super::model::{Blob, Knot, ModelBuilder, Ring, angles};
use super::outfit::Hat;
use super::paint::{Motif, shaded, shiny};
use super::profile::{Profile, Section, from_front};
use super::skeleton::Bone;
use crate::mesh::{Colour, Finish};
use glam::{FloatExt, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};

/// The height of a lower edge, by the angle from the front.
type Edge = &'static [(f32, f32)];

const HAIRLINE: Edge = &[(0.0, 0.064), (0.65, 0.062), (1.25, 0.018), (1.6, 0.022), (2.2, -0.035), (PI, -0.058)];
const FRINGE: Edge = &[(0.0, 0.044), (0.65, 0.048), (1.25, 0.008), (1.6, 0.018), (2.2, -0.04), (PI, -0.065)];
const BOB: Edge = &[(0.0, 0.04), (0.63, 0.036), (0.95, 0.01), (1.25, -0.095), (PI, -0.105)];
const LONG: Edge = &[(0.0, 0.07), (0.63, 0.048), (0.95, 0.012), (1.25, -0.13), (1.9, -0.15), (2.4, -0.25), (PI, -0.27)];
const HATBAND: Edge = &[(0.0, 0.045), (PI, 0.018)];
const OVER_THE_EARS: Edge = &[(0.0, 0.045), (1.4, 0.008), (PI, -0.03)];

/// A layer over the skull, from an edge up to the crown.
#[derive(Clone, Copy)]
struct Shell {
    edge: Edge,
    /// Its thickness at the sides and at the crown.
    thickness: [f32; 2],
    /// How far its locks stand out, in metres.
    roughness: f32,
    /// Whether it hangs straight from the widest part of the skull.
    hangs: bool,
    /// The height at which it is pressed flat.
    ceiling: f32,
}

impl Shell {
    const fn new(edge: Edge, thickness: [f32; 2]) -> Self {
        Self { edge, thickness, roughness: 0.0, hangs: false, ceiling: f32::MAX }
    }

    /// `rise` runs from 0 at the edge to 1 at the crown.
    fn knot(&self, skull: &Profile, angle: f32, rise: f32, lift: f32) -> Knot {
        let edge = polyline(self.edge, from_front(angle));
        let height = edge.lerp(CROWN_M, libm::sinf(rise * FRAC_PI_2));
        let under = if self.hangs { Section { height, ..skull.at(height.max(0.0)) } } else { skull.at(height) };
        let mut own = knot(&under, angle);
        let outward = own.position.with_z(1.2 * height.max(0.0)).normalize();
        let thickness = self.thickness[0].lerp(self.thickness[1], ramp(0.02, 0.1, height));
        own.position += outward * (thickness * lift);
        own.position.z = own.position.z.min(self.ceiling);
        // Long hair lies on the back, and stays there when the head turns.
        let fall = ramp(-0.09, -0.22, height);
        own.position.x -= 0.042 * fall;
        own.position.y *= 1.0 - 0.12 * ramp(-0.03, -0.12, height);
        Knot { binding: Bone::Head.blend(Bone::Chest, fall), ..own }
    }

    fn build(&self, who: &Appearance, skull: &Profile, level: Level, finish: Finish, head: &mut ModelBuilder) {
        let (sides, bands) = (level.pick([20, 10, 6]), level.pick([6, 3, 2]) + usize::from(self.hangs));
        let ring = |band: usize| {
            let corner = |(i, angle): (usize, f32)| {
                let lock = if band < bands { who.seed.numbered((band * sides + i) as u64).unit() as f32 } else { 0.5 };
                let taper = if band == 0 { 0.6 } else { 1.0 };
                let lift = taper * (1.0 + self.roughness * (lock - 0.5) / self.thickness[0]);
                self.knot(skull, angle, band as f32 / bands as f32, lift)
            };
            angles(sides).enumerate().map(corner).collect()
        };
        let rings: Vec<Ring> = (0..=bands).map(ring).collect();
        head.loft(&rings, finish);
        if level <= Level::Medium {
            let inner = |edge: &Knot| Knot::new(Vec3::new(-0.02, 0.0, edge.position.z.max(-0.05)), Bone::Head);
            head.loft(&[rings[0].iter().map(inner).collect(), rings[0].clone()], shaded(finish));
        }
    }
}

pub fn hides_ears(who: &Appearance) -> bool {
    matches!(who.hairstyle, Hairstyle::Bob | Hairstyle::Long)
}

pub fn build(who: &Appearance, skull: &Profile, level: Level, head: &mut ModelBuilder) {
    let (finish, sides) = (Motif::Hair.in_colour(who.hair), level.pick([8, 5, 3]));
    let shell = match who.hairstyle {
        Hairstyle::Balding | Hairstyle::Cropped => None,
        Hairstyle::Short => Some(Shell { roughness: 0.003, ..Shell::new(HAIRLINE, [0.007, 0.014]) }),
        Hairstyle::Swept => Some(Shell { roughness: 0.005, ..Shell::new(FRINGE, [0.011, 0.019]) }),
        Hairstyle::Curly => Some(Shell { roughness: 0.012, ..Shell::new(HAIRLINE, [0.024, 0.028]) }),
        Hairstyle::Bob => Some(Shell { roughness: 0.003, hangs: true, ..Shell::new(BOB, [0.016, 0.012]) }),
        Hairstyle::Long => Some(Shell { roughness: 0.003, hangs: true, ..Shell::new(LONG, [0.014, 0.011]) }),
        Hairstyle::Ponytail | Hairstyle::Bun => Some(Shell::new(HAIRLINE, [0.007, 0.009])),
    };
    match (shell, who.outfit.hat) {
        (Some(shell), Some(_)) if shell.hangs => {
            Shell { thickness: [0.009, 0.002], roughness: 0.0, ..shell }.build(who, skull, level, finish, head);
        }
        // The scalp is painted too, which is enough under a hat and from afar.
        (Some(shell), None) if level < Level::Coarse || shell.thickness[0] > 0.012 => {
            shell.build(who, skull, level, finish, head);
        }
        _ => {}
    }
    if who.hairstyle == Hairstyle::Ponytail {
        let tail = [(-0.09, 0.02, 0.014), (-0.125, 0.01, 0.021), (-0.142, -0.05, 0.026), (-0.135, -0.17, 0.004)];
        head.tube(&tail.map(|(x, z, radius)| (Vec3::new(x, 0.0, z), radius)), sides, Bone::Head, finish);
    }
    if who.hairstyle == Hairstyle::Bun && who.outfit.hat.is_none() {
        head.blob(Blob::round(Vec3::new(-0.108, 0.0, 0.06), Vec3::splat(0.04), sides), Bone::Head, finish);
    }
    if let Some((style, colour)) = who.outfit.hat {
        hat(who, skull, level, style, colour, head);
    }
}

fn hat(who: &Appearance, skull: &Profile, level: Level, style: Hat, colour: Colour, head: &mut ModelBuilder) {
    let cloth = Motif::Cloth.in_colour(colour);
    let (shell, finish) = match style {
        Hat::Cap => (Shell::new(HATBAND, [0.014, 0.012]), cloth),
        Hat::Beanie => (Shell::new(OVER_THE_EARS, [0.018, 0.026]), cloth),
        Hat::Brimmed => (Shell { ceiling: 0.128, ..Shell::new(HATBAND, [0.014, 0.05]) }, cloth),
        Hat::Helmet => (Shell::new(HATBAND, [0.032, 0.028]), shiny(colour)),
    };
    shell.build(who, skull, level, finish, head);
    let widths: Edge = match style {
        Hat::Cap => &[(0.0, 0.075), (0.6, 0.06), (1.2, 0.0)],
        Hat::Brimmed => &[(0.0, 0.055), (PI, 0.045)],
        Hat::Beanie | Hat::Helmet => return,
    };
    let ring = |share: f32, rise: f32| -> Ring {
        let corner = |angle: f32| {
            let (mut own, width) = (shell.knot(skull, angle, 0.0, 0.5), share * polyline(widths, from_front(angle)));
            own.position += own.position.with_z(0.0).normalize() * width + Vec3::Z * (rise - 0.15 * width);
            own
        };
        angles(level.pick([20, 10, 6])).map(corner).collect()
    };
    head.loft(&[ring(0.0, 0.0), ring(1.0, 0.0)], shaded(finish));
    head.loft(&[ring(1.0, 0.001), ring(0.0, 0.008)], finish);
}
