//! The clothed torso, with its collar, and the skirts of dresses and coats.

use super::anatomy::{FORK_M, NECKLINE_M, SPINE_BONES, WAISTBAND_M};
use super::appearance::Appearance;
use super::curves::{ramp, smoothstep};
use super::level::Level;
use super::model::{Blob, Knot, ModelBuilder, Ring, angles};
use super::outfit::{Bottom, Top};
use super::paint::{Motif, shaded};
use super::profile::{Profile, Section, bind, from_front};
use super::skeleton::Bone;
use super::skinning::Binding;
use crate::mesh::{Colour, Finish};
use glam::{FloatExt, Vec2, Vec3};
use std::f32::consts::TAU;

const SQUARENESS: f32 = 0.25;
/// Motifs are painted as on a cylinder of this radius.
const PAINTED_RADIUS_M: f32 = 0.16;
/// The neckline is this much lower at the throat than at the nape.
const NECKLINE_DIP_M: f32 = 0.036;
const TROUSER_EASE_M: f32 = 0.002;
const BELT: Finish = Motif::Plain.in_colour(Colour(0x2B211B));
const BELT_WIDTH_M: f32 = 0.03;

pub struct Trunk<'a> {
    pub who: &'a Appearance,
    pub level: Level,
    pub trousers: Profile,
    pub top: Profile,
}

impl<'a> Trunk<'a> {
    pub fn new(who: &'a Appearance, level: Level) -> Self {
        let (torso, outfit) = (who.torso(), &who.outfit);
        // Loose cloth hangs from the chest, and hides some of the waist.
        let (chest, looseness) = (torso.at(1.27), if outfit.top == Top::Dress { 0.0 } else { 0.6 - 0.3 * who.curves });
        let draped = |own: Section| {
            let hung = Section {
                back: own.back.min(chest.back),
                front: own.front.max(chest.front),
                half_width: own.half_width.max(chest.half_width),
                ..own
            };
            let ease = outfit.ease() * (1.0 - 0.6 * ramp(1.38, 1.46, own.height));
            own.lerp(hung, if own.height < chest.height { looseness } else { 0.0 }).grown(ease + TROUSER_EASE_M)
        };
        Self { who, level, trousers: torso.map(|it| it.grown(TROUSER_EASE_M)), top: torso.map(draped) }
    }

    pub fn sides(level: Level) -> usize {
        level.pick([16, 8, 6])
    }

    pub fn knot(&self, section: &Section, angle: f32) -> Knot {
        let mut position = section.point(angle, SQUARENESS);
        let frontness = 0.5 + 0.5 * libm::cosf(angle);
        position.z -= NECKLINE_DIP_M * frontness * ramp(1.44, NECKLINE_M, section.height);
        let side = usize::from(position.y < 0.0);
        let binding = if section.height < FORK_M - 0.01 {
            Binding { bones: [Bone::Thigh.on(1), Bone::Thigh.on(0)], share: smoothstep(-0.07, 0.07, position.y) }
        } else if section.height < SPINE_BONES[0].0 {
            let share = ramp(SPINE_BONES[0].0, FORK_M, section.height) * ramp(0.0, 0.06, position.y.abs());
            Binding { bones: [Bone::Pelvis as u8, Bone::Hip.on(side)], share }
        } else {
            bind(&SPINE_BONES, section.height)
        };
        let under_arm = libm::sinf(angle).powi(4) * ramp(0.95, 1.2, section.height) * ramp(1.42, 1.34, section.height);
        let uv = Vec2::new(from_front(angle) * PAINTED_RADIUS_M, position.z);
        Knot { position, uv, binding, openness: 1.0 - 0.5 * under_arm }
    }

    pub fn ring(&self, section: Section) -> Ring {
        angles(Self::sides(self.level)).map(|angle| self.knot(&section, angle)).collect()
    }

    fn loft(&self, sections: &[Section], finish: Finish, model: &mut ModelBuilder) {
        model.loft(&sections.iter().map(|&it| self.ring(it)).collect::<Vec<_>>(), finish);
    }

    /// Closes the gap under a hem.
    fn underside(&self, hem: Section, share: f32, finish: Finish, model: &mut ModelBuilder) {
        if self.level <= Level::Medium {
            self.loft(&[hem.scaled(share), hem], shaded(finish), model);
        }
    }

    pub fn build(&self, model: &mut ModelBuilder) {
        let outfit = &self.who.outfit;
        let is_tucked_in = outfit.top == Top::Shirt;
        let hem = match outfit.top {
            Top::Coat | Top::Dress => FORK_M,
            Top::Shirt => WAISTBAND_M,
            _ if outfit.bottom == Bottom::Skirt => 0.96,
            Top::Jacket | Top::Anorak => 0.89,
            _ => 0.93,
        };
        let mut top = self.top.between(hem, NECKLINE_M, self.level);
        if is_tucked_in || self.level == Level::Coarse && hem > FORK_M {
            top[0] = self.trousers.at(hem);
        } else if hem > FORK_M {
            self.underside(top[0], 0.8, outfit.top_finish, model);
        }
        self.loft(&top, outfit.top_finish, model);
        if hem > FORK_M {
            self.loft(&self.trousers.between(FORK_M, hem, self.level), outfit.bottom_finish, model);
        }
        if is_tucked_in && self.level <= Level::Medium {
            self.loft(&[hem - BELT_WIDTH_M, hem].map(|it| self.trousers.at(it).grown(0.003)), BELT, model);
        }
        self.skirts(model);
        if self.level <= Level::Medium {
            self.neckwear(model);
        }
    }

    fn skirts(&self, model: &mut ModelBuilder) {
        let outfit = &self.who.outfit;
        if let Some(hem) = outfit.coat_hem() {
            self.skirt(self.top.at(FORK_M), hem, outfit.top_finish, model);
        }
        if let (Bottom::Skirt, Some(hem)) = (outfit.bottom, outfit.hem()) {
            let hips = if outfit.top == Top::Dress { &self.top } else { &self.trousers };
            self.skirt(hips.at(FORK_M), hem, outfit.bottom_finish, model);
        }
    }

    fn skirt(&self, hips: Section, hem: f32, finish: Finish, model: &mut ModelBuilder) {
        const FLARE: f32 = 0.05;
        let at = |height: f32| {
            let hung = Section { height, front: hips.front + 0.022, back: hips.back + 0.012, ..hips };
            hung.grown(FLARE * (FORK_M - height))
        };
        let (lowest, thighs) = (at(hem), at(0.75));
        self.loft(&[lowest, thighs, hips], finish, model);
        // Its lining.
        self.loft(&[Section { height: hem + 0.02, ..lowest.scaled(0.0) }, lowest], shaded(finish), model);
    }

    fn neckwear(&self, model: &mut ModelBuilder) {
        let (outfit, neckline) = (&self.who.outfit, self.top.at(NECKLINE_M));
        let cloth = Motif::Cloth.in_colour(outfit.top_finish.colour);
        if let Some(wool) = outfit.scarf {
            let band = |rise: f32, growth: f32| Section { height: NECKLINE_M + rise, ..neckline.grown(growth) };
            self.loft(&[band(-0.03, 0.02), band(-0.005, 0.032), band(0.03, 0.02), band(0.035, -0.02)], wool, model);
            let end =
                |height: f32| [0.05, 0.55].map(|angle| self.knot(&self.top.at(height).grown(0.012), angle)).into();
            model.sheet(&[1.18, 1.27, 1.34, 1.41, 1.47].map(end), wool);
            return;
        }
        match outfit.top {
            Top::Shirt => self.collar(0.022, cloth, model),
            Top::Jacket | Top::Coat | Top::Anorak => self.collar(0.03, cloth, model),
            Top::Hoodie => {
                let hood = Vec3::new(neckline.back - 0.012, 0.0, 1.475);
                model.blob(
                    Blob::round(hood, Vec3::new(0.062, 0.105, 0.058), self.level.pick([10, 6, 4])),
                    Bone::Chest,
                    cloth,
                );
                self.collar(0.02, cloth, model);
            }
            _ => self.loft(&[neckline, neckline.scaled(0.6)], shaded(cloth), model),
        }
    }

    /// It stands up round the neck and folds down again, and is open at the throat.
    fn collar(&self, height: f32, finish: Finish, model: &mut ModelBuilder) {
        const OPENING: f32 = 0.3;
        let (neckline, steps) = (self.top.at(NECKLINE_M), self.level.pick([10, 5, 5]));
        let row = |growth: f32, rise: f32, opening: f32| -> Ring {
            let knot = |step: usize| {
                let angle = opening.lerp(TAU - opening, step as f32 / steps as f32);
                let mut knot = self.knot(&neckline.grown(growth), angle);
                knot.position.z += if rise > 0.0 { rise * ramp(0.0, 1.3, from_front(angle)) } else { rise };
                knot
            };
            (0..=steps).map(knot).collect()
        };
        model.sheet(&[row(0.026, -0.024, 1.5 * OPENING), row(0.005, height, OPENING)], finish);
        model.sheet(&[row(0.004, height, OPENING), row(-0.02, -0.005, OPENING)], shaded(finish));
    }
}
