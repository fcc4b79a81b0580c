//! The bare body's cross-sections, for a person 1.75 m tall.

use super::appearance::Appearance;
use super::curves::polyline;
use super::level::Level::{Coarse, Fine, Medium};
use super::profile::{Profile, Section, section};
use super::skeleton::Bone;
use glam::FloatExt;

/// The torso runs from where the legs part to the base of the neck.
pub const FORK_M: f32 = 0.86;
pub const WAISTBAND_M: f32 = 1.0;
pub const NECKLINE_M: f32 = 1.505;
pub const TOP_OF_THIGH_M: f32 = 0.78;
pub const WRIST_M: f32 = 0.85;
pub const TOP_OF_ARM_M: f32 = 1.443;

/// A man's, and a woman's.
const TORSO: [[Section; 2]; 11] = [
    [section(FORK_M, -0.11, 0.078, 0.172, Coarse), section(FORK_M, -0.122, 0.074, 0.186, Coarse)],
    [section(0.93, -0.118, 0.092, 0.169, Medium), section(0.93, -0.136, 0.086, 0.181, Medium)],
    [section(1.0, -0.106, 0.1, 0.158, Fine), section(1.0, -0.11, 0.09, 0.16, Fine)],
    [section(1.08, -0.09, 0.104, 0.147, Coarse), section(1.09, -0.078, 0.086, 0.128, Coarse)],
    [section(1.18, -0.102, 0.11, 0.152, Fine), section(1.19, -0.088, 0.096, 0.132, Fine)],
    [section(1.27, -0.117, 0.118, 0.161, Medium), section(1.26, -0.1, 0.134, 0.143, Medium)],
    [section(1.34, -0.122, 0.106, 0.168, Fine), section(1.32, -0.107, 0.116, 0.148, Fine)],
    [section(1.4, -0.114, 0.078, 0.184, Coarse), section(1.395, -0.102, 0.068, 0.164, Coarse)],
    [section(1.442, -0.098, 0.05, 0.172, Medium), section(1.437, -0.09, 0.043, 0.152, Medium)],
    [section(1.48, -0.084, 0.042, 0.096, Fine), section(1.474, -0.076, 0.036, 0.08, Fine)],
    [section(NECKLINE_M, -0.073, 0.042, 0.058, Coarse), section(NECKLINE_M, -0.066, 0.036, 0.05, Coarse)],
];
/// What the stoutest add to the front, by height. The sides gain half as much.
const BELLY: [(f32, f32); 5] = [(FORK_M, 0.03), (1.0, 0.062), (1.1, 0.072), (1.3, 0.03), (NECKLINE_M, 0.006)];

/// About the line from the hip to the ankle.
const LEG: [Section; 9] = [
    section(0.05, -0.04, 0.034, 0.03, Coarse),
    section(0.12, -0.038, 0.026, 0.028, Fine),
    section(0.22, -0.054, 0.03, 0.038, Fine),
    section(0.35, -0.076, 0.04, 0.054, Medium),
    section(0.44, -0.06, 0.046, 0.05, Fine),
    section(0.5, -0.052, 0.058, 0.052, Coarse),
    section(0.57, -0.055, 0.064, 0.059, Medium),
    section(0.67, -0.072, 0.077, 0.073, Fine),
    section(TOP_OF_THIGH_M, -0.092, 0.08, 0.083, Medium),
];

/// About the line from the shoulder to the wrist.
const ARM: [Section; 9] = [
    section(WRIST_M, -0.027, 0.027, 0.019, Coarse),
    section(0.93, -0.031, 0.031, 0.026, Fine),
    section(1.04, -0.042, 0.042, 0.039, Medium),
    section(1.1, -0.041, 0.037, 0.038, Coarse),
    section(1.17, -0.045, 0.045, 0.04, Fine),
    section(1.28, -0.052, 0.05, 0.044, Fine),
    section(1.365, -0.057, 0.056, 0.049, Coarse),
    section(1.42, -0.05, 0.048, 0.046, Medium),
    section(TOP_OF_ARM_M, -0.03, 0.028, 0.022, Coarse),
];

const NECK: [Section; 3] = [
    section(1.45, -0.075, 0.046, 0.064, Coarse),
    section(1.51, -0.067, 0.04, 0.053, Fine),
    section(1.6, -0.06, 0.055, 0.053, Coarse),
];

pub const SPINE_BONES: [(f32, Bone); 3] = [(0.97, Bone::Pelvis), (1.11, Bone::Waist), (1.27, Bone::Chest)];
pub const NECK_BONES: [(f32, Bone); 3] = [(1.47, Bone::Chest), (1.53, Bone::Neck), (1.6, Bone::Head)];
pub const LEG_BONES: [(f32, Bone); 7] = {
    use Bone::*;
    [(0.05, Foot), (0.12, Shin), (0.44, Shin), (0.5, Knee), (0.57, Thigh), (0.75, Thigh), (FORK_M, Hip)]
};
pub const ARM_BONES: [(f32, Bone); 8] = {
    use Bone::*;
    [
        (WRIST_M, Hand),
        (0.95, Forearm),
        (1.04, Forearm),
        (1.1, Elbow),
        (1.17, UpperArm),
        (1.33, UpperArm),
        (1.39, Shoulder),
        (TOP_OF_ARM_M, Chest),
    ]
};

impl Appearance {
    pub fn torso(&self) -> Profile {
        // A child has the narrow frame without the bust or the hips.
        let shaped = |[man, woman]: [Section; 2]| {
            let mut own = man.lerp(woman, self.curves);
            if self.age == crate::traffic::Age::Child {
                own.front = own.front.min(0.106);
                own.half_width = own.half_width.min(man.half_width);
            }
            let fat = self.girth * polyline(&BELLY, own.height);
            Section {
                back: own.back - 0.3 * fat,
                front: own.front + fat,
                half_width: own.half_width + 0.55 * fat,
                ..own
            }
        };
        Profile(TORSO.map(shaped).into())
    }

    pub fn leg(&self) -> Profile {
        let thickness = |height: f32| 1.0 + (0.18 * self.girth + 0.04 * self.curves) * height / TOP_OF_THIGH_M;
        Profile(LEG.map(|it| it.scaled(thickness(it.height))).into())
    }

    pub fn arm(&self) -> Profile {
        Profile(ARM.map(|it| it.scaled(1.0.lerp(0.86, self.curves) + 0.2 * self.girth)).into())
    }

    pub fn neck(&self) -> Profile {
        Profile(NECK.map(|it| it.scaled(1.0.lerp(0.87, self.curves) + 0.1 * self.girth)).into())
    }
}
