//! The left arm and leg, in their sleeve and trouser leg.

use super::anatomy::{ARM_BONES, LEG_BONES, TOP_OF_ARM_M, TOP_OF_THIGH_M, WRIST_M};
use super::appearance::Appearance;
use super::curves::ramp;
use super::extremities;
use super::level::Level;
use super::model::{Knot, ModelBuilder, Ring, angles};
use super::outfit::{Bottom, Outfit};
use super::paint::{Motif, shaded};
use super::profile::{Profile, Section, bind, from_front};
use super::skeleton::Bone;
use crate::mesh::Finish;
use glam::{Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const PAINTED_RADIUS_M: f32 = 0.06;
const CROTCH: Vec3 = Vec3::new(-0.01, 0.0, 0.82);
/// The top of an arm leans into the torso, so that the shoulder is one curve.
const SHOULDER_INSET_M: f32 = 0.04;
const SEAT_DEPTH_M: f32 = 0.095;
const ANKLE_M: f32 = 0.05;
const TROUSER_HEM_M: f32 = 0.075;
const SHORTS_HEM_M: f32 = 0.57;
const BOOT_TOP_M: f32 = 0.35;

struct Limb {
    /// The line that it hangs along.
    axis: Vec2,
    bones: &'static [(f32, Bone)],
    sides: usize,
    level: Level,
}

impl Limb {
    /// Its last corner is on the inner side.
    fn ring(&self, section: Section) -> Ring {
        // A ring with few corners is widened, to look as thick as a round one.
        let section = section.scaled(2.0 / (1.0 + libm::cosf(PI / self.sides as f32)));
        let inset = Vec2::Y * SHOULDER_INSET_M * ramp(1.36, TOP_OF_ARM_M, section.height).powi(2);
        let knot = |turn: f32| {
            let angle = turn + TAU / self.sides as f32 - FRAC_PI_2;
            Knot {
                position: section.point(angle, 0.0) + (self.axis - inset).extend(0.0),
                uv: Vec2::new(from_front(angle) * PAINTED_RADIUS_M, section.height),
                binding: bind(self.bones, section.height),
                openness: 1.0 - 0.35 * ramp(0.0, -1.0, libm::sinf(angle)),
            }
        };
        angles(self.sides).map(knot).collect()
    }

    fn rings(&self, profile: &Profile, low: f32, high: f32) -> Vec<Ring> {
        profile.between(low, high, self.level).into_iter().map(|it| self.ring(it)).collect()
    }

    /// Closes the end of a sleeve or a trouser leg.
    fn cuff(&self, section: Section, finish: Finish, model: &mut ModelBuilder) {
        if self.level <= Level::Medium {
            model.loft(&[self.ring(section.scaled(0.0)), self.ring(section)], shaded(finish));
        }
    }
}

pub fn arm(who: &Appearance, level: Level, model: &mut ModelBuilder) {
    let (outfit, bare) = (&who.outfit, who.arm());
    let limb = Limb { axis: who.shoulder_joint().truncate(), bones: &ARM_BONES, sides: level.pick([8, 5, 3]), level };
    let ease = |height: f32| (0.002 + 0.6 * outfit.ease()) * (1.0 - 0.6 * ramp(1.3, 1.43, height));
    let sleeve = bare.map(|it| it.grown(ease(it.height)));
    // What is painted on the chest stays there.
    let is_all_over = Motif::Stripes.is_on(outfit.top_finish) || Motif::Checks.is_on(outfit.top_finish);
    let cloth = if is_all_over { outfit.top_finish } else { Motif::Cloth.in_colour(outfit.top_finish.colour) };
    model.loft(&limb.rings(&sleeve, outfit.cuff, TOP_OF_ARM_M), cloth);
    limb.cuff(sleeve.at(outfit.cuff), cloth, model);
    if outfit.cuff > Outfit::LONG_CUFF_M {
        model.loft(&limb.rings(&bare, WRIST_M, outfit.cuff + 0.003), Motif::Plain.in_colour(who.skin));
    }
    extremities::hand(who, level, model);
}

/// `fork` is the torso's lowest ring. Its left half and the crotch make the leg's highest.
pub fn leg(who: &Appearance, level: Level, fork: &Ring, model: &mut ModelBuilder) {
    let (outfit, bare) = (&who.outfit, who.leg());
    let limb = Limb { axis: who.hip_joint().truncate(), bones: &LEG_BONES, sides: fork.len() / 2 + 2, level };
    let (ease, narrowest, hem) = match outfit.bottom {
        Bottom::Trousers => (0.007, 0.051, TROUSER_HEM_M),
        Bottom::SlimTrousers => (0.002, 0.034, TROUSER_HEM_M + 0.03),
        Bottom::Shorts => (0.005, 0.072, SHORTS_HEM_M),
        Bottom::Skirt => (0.0, 0.0, TOP_OF_THIGH_M),
    };
    let trousers = bare.map(|it| {
        // Loose cloth falls straight from the seat to the calf.
        let seat = if outfit.bottom == Bottom::SlimTrousers {
            0.0
        } else {
            SEAT_DEPTH_M * ramp(-0.8, TOP_OF_THIGH_M, it.height)
        };
        let hung = Section { back: it.back.min(-1.15 * narrowest).min(-seat), front: it.front.max(narrowest), ..it };
        Section { half_width: it.half_width.max(narrowest), ..hung }.grown(ease)
    });

    // What a skirt hides is left out, and so cannot come through it.
    let highest = outfit.hem().map_or(TOP_OF_THIGH_M, |hem| hem + 0.03);
    let shod = if outfit.has_boots { BOOT_TOP_M } else { ANKLE_M };
    let hem = hem.max(shod).min(highest);
    if hem < highest {
        let mut rings = limb.rings(&trousers, hem, highest);
        if outfit.hem().is_none() {
            if level == Level::Coarse {
                rings.pop();
            }
            let crotch = Knot { openness: 0.4, ..Knot::new(CROTCH, Bone::Pelvis) };
            let seam = fork[..=fork.len() / 2].iter().copied().chain([crotch]);
            let painted = |(own, below): (Knot, &Knot)| Knot { uv: below.uv.with_y(own.position.z), ..own };
            rings.push(seam.zip(&rings[0]).map(painted).collect());
        }
        model.loft(&rings, outfit.bottom_finish);
        limb.cuff(trousers.at(hem), outfit.bottom_finish, model);
    }
    if hem > shod && (level < Level::Coarse || hem > BOOT_TOP_M) {
        model.loft(&limb.rings(&bare, shod, hem + 0.003), outfit.tights.unwrap_or(Motif::Plain.in_colour(who.skin)));
    }

    if outfit.has_boots {
        let shaft = limb.rings(&bare.map(|it| it.grown(0.005)), ANKLE_M, shod + 0.005);
        model.loft(&shaft, Motif::Plain.in_colour(outfit.shoes.colour));
    }
    extremities::shoe(who, level, model);
}
