//! The bones, and how a posture places them.
//!
//! Every figure is modelled and posed 1.75 m tall, and then scaled. x is forward, y left and z up, from the ground
//! under the hips. At rest the limbs hang straight, with the palms inward.
//! Lengths are after Drillis and Contini (1966).

use super::appearance::Appearance;
use super::skinning::Binding;
use glam::{Affine3A, FloatExt, Mat3, Quat, Vec3};

pub const STATURE_M: f32 = 1.75;
pub const HIPS: Vec3 = Vec3::new(0.0, 0.0, 0.92);
const WAIST_JOINT: Vec3 = Vec3::new(-0.03, 0.0, 1.03);
const CHEST_JOINT: Vec3 = Vec3::new(-0.03, 0.0, 1.2);
const NECK_JOINT: Vec3 = Vec3::new(-0.025, 0.0, 1.47);
pub const HEAD_JOINT: Vec3 = Vec3::new(-0.01, 0.0, 1.575);
pub const THIGH_M: f32 = 0.42;
pub const SHIN_M: f32 = 0.42;
pub const ANKLE_HEIGHT_M: f32 = HIPS.z - THIGH_M - SHIN_M;
pub const UPPER_ARM_M: f32 = 0.295;
pub const FOREARM_M: f32 = 0.25;
/// From the wrist to the knuckles.
pub const PALM_M: f32 = 0.09;
/// Points of the sole, from the ankle.
pub const HEEL: Vec3 = Vec3::new(-0.06, 0.0, -ANKLE_HEIGHT_M);
pub const BALL: Vec3 = Vec3::new(0.13, 0.0, -ANKLE_HEIGHT_M);
pub const TOES_M: f32 = 0.075;
/// The sign of y on the left and the right, which is the order of all pairs.
pub const SIDES: [f32; 2] = [1.0, -1.0];

/// `Shoulder`, `Elbow`, `Hip` and `Knee` turn half as far as their joints, which keeps these from collapsing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bone {
    Pelvis,
    Waist,
    Chest,
    Neck,
    Head,
    Bag,
    Shoulder,
    UpperArm,
    Elbow,
    Forearm,
    Hand,
    Fingers,
    Hip,
    Thigh,
    Knee,
    Shin,
    Foot,
    Toes,
}

const FIRST_PAIRED: u8 = Bone::Shoulder as u8;
const PAIRS: u8 = Bone::Toes as u8 + 1 - FIRST_PAIRED;

/// From the rest pose to the posed one: the trunk's bones, the left limbs' and the right limbs'.
pub type Bones = [Affine3A; (FIRST_PAIRED + 2 * PAIRS) as usize];

impl Bone {
    /// Its place among the [`Bones`], on side 0 or 1.
    pub fn on(self, side: usize) -> u8 {
        if side == 0 { self as u8 } else { opposite(self as u8) }
    }

    pub fn blend(self, other: Self, share: f32) -> Binding {
        Binding { bones: [self as u8, other as u8], share }
    }
}

impl From<Bone> for Binding {
    fn from(bone: Bone) -> Self {
        Self::rigid(bone as u8)
    }
}

/// The same bone on the other side.
pub fn opposite(bone: u8) -> u8 {
    if bone < FIRST_PAIRED { bone } else { FIRST_PAIRED + (bone - FIRST_PAIRED + PAIRS) % (2 * PAIRS) }
}

impl Appearance {
    /// The left one, at rest.
    pub fn shoulder_joint(&self) -> Vec3 {
        Vec3::new(-0.02, 0.174.lerp(0.155, self.curves) + 0.016 * self.girth, 1.395)
    }

    pub fn hip_joint(&self) -> Vec3 {
        HIPS.with_y(0.086.lerp(0.092, self.curves) + 0.012 * self.girth)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Foot {
    pub ankle: Vec3,
    pub turn: Quat,
    /// How far the toes bend up, in radians.
    pub toe_bend: f32,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Hand {
    pub wrist: Vec3,
    /// Which way the elbow points.
    pub elbow: Vec3,
    /// In radians: from thumb up to palm down.
    pub pronation: f32,
    /// How far the fingers close, in radians.
    pub curl: f32,
    /// At 1 it is in a pocket, and shrinks so as not to come through the cloth.
    pub pocketed: f32,
}

impl Hand {
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            wrist: self.wrist.lerp(other.wrist, share),
            elbow: self.elbow.lerp(other.elbow, share),
            pronation: self.pronation.lerp(other.pronation, share),
            curl: self.curl.lerp(other.curl, share),
            pocketed: self.pocketed.lerp(other.pocketed, share),
        }
    }
}

/// Where the hips, hands and feet are, and how the trunk is turned, all in the figure's space.
#[derive(Debug, Clone, Copy, Default)]
pub struct Posture {
    pub hips: Vec3,
    pub pelvis: Quat,
    pub chest: Quat,
    pub head: Quat,
    pub feet: [Foot; 2],
    pub hands: [Hand; 2],
    /// From 0 while a carried bag is in the hand, to 1 once it stands on the ground.
    pub bag_lowered: f32,
}

/// Where a carried bag's handle is when it has been put down.
const LOWERED_BAG: Vec3 = Vec3::new(0.42, -0.3, 0.405);

const POCKETED_SIZE: f32 = 0.3;

impl Posture {
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        let foot = |a: Foot, b: Foot| Foot {
            ankle: a.ankle.lerp(b.ankle, share),
            turn: a.turn.lerp(b.turn, share),
            toe_bend: a.toe_bend.lerp(b.toe_bend, share),
        };
        Self {
            hips: self.hips.lerp(other.hips, share),
            pelvis: self.pelvis.lerp(other.pelvis, share),
            chest: self.chest.lerp(other.chest, share),
            head: self.head.lerp(other.head, share),
            feet: [0, 1].map(|side| foot(self.feet[side], other.feet[side])),
            hands: [0, 1].map(|side| self.hands[side].lerp(other.hands[side], share)),
            bag_lowered: self.bag_lowered.lerp(other.bag_lowered, share),
        }
    }

    /// The bones of the pelvis, the waist and the chest.
    pub fn spine(&self) -> [Affine3A; 3] {
        let pelvis = pivot(HIPS, self.hips, self.pelvis);
        let waist = child(&pelvis, WAIST_JOINT, self.pelvis.lerp(self.chest, 0.5));
        [pelvis, waist, child(&waist, CHEST_JOINT, self.chest)]
    }

    pub fn bones(&self, who: &Appearance) -> Bones {
        let [pelvis, waist, chest] = self.spine();
        let neck = child(&chest, NECK_JOINT, self.chest.lerp(self.head, 0.4));
        let mut bones = [pelvis; _];
        bones[1..5].copy_from_slice(&[waist, chest, neck, child(&neck, HEAD_JOINT, self.head)]);
        for side in 0..2 {
            let mirror = Vec3::new(1.0, SIDES[side], 1.0);
            let limbs =
                [self.arm(side, who.shoulder_joint() * mirror, &chest), self.leg(side, who.hip_joint() * mirror)];
            bones[usize::from(Bone::Shoulder.on(side))..][..PAIRS.into()].copy_from_slice(limbs.as_flattened());
        }
        // A carried bag is modelled about its handle, and hangs straight.
        let grip = who.shoulder_joint() * Vec3::new(1.0, -1.0, 1.0) - Vec3::Z * (UPPER_ARM_M + FOREARM_M + PALM_M);
        let grip = bones[usize::from(Bone::Hand.on(1))].transform_point3(grip);
        bones[Bone::Bag as usize] = Affine3A::from_translation(grip.lerp(LOWERED_BAG, self.bag_lowered));
        bones
    }

    fn arm(&self, side: usize, joint: Vec3, chest: &Affine3A) -> [Affine3A; 6] {
        let (hand, root) = (self.hands[side], chest.transform_point3(joint));
        let [upper_turn, lower_turn] = reach(root - hand.wrist, [UPPER_ARM_M, FOREARM_M], -hand.elbow, -1.0);
        let twisted = |share: f32| lower_turn * Quat::from_rotation_z(-SIDES[side] * hand.pronation * share);
        let (elbow, hand_turn) = (joint - Vec3::Z * UPPER_ARM_M, twisted(1.0));
        let wrist = elbow - Vec3::Z * FOREARM_M;
        let upper = pivot(joint, root, upper_turn);
        let forearm = child(&upper, elbow, twisted(0.5));
        let palm = child(&forearm, wrist, hand_turn) * scaled_about(wrist, 1.0.lerp(POCKETED_SIZE, hand.pocketed));
        let knuckles = wrist - Vec3::Z * PALM_M;
        [
            pivot(joint, root, self.chest.lerp(upper_turn, 0.5)),
            upper,
            child(&upper, elbow, upper_turn.lerp(lower_turn, 0.5)),
            forearm,
            palm,
            palm * pivot(knuckles, knuckles, Quat::from_rotation_x(-SIDES[side] * hand.curl)),
        ]
    }

    fn leg(&self, side: usize, joint: Vec3) -> [Affine3A; 6] {
        let (foot, root) = (self.feet[side], self.hips + self.pelvis * (joint - HIPS));
        // The knee bends about the same axis as the ankle.
        let forward = (foot.turn * Vec3::Y).cross(root - foot.ankle);
        let [thigh_turn, shin_turn] = reach(root - foot.ankle, [THIGH_M, SHIN_M], forward, 1.0);
        let (knee, ankle) = (joint - Vec3::Z * THIGH_M, joint.with_z(ANKLE_HEIGHT_M));
        let thigh = pivot(joint, root, thigh_turn);
        let shin = child(&thigh, knee, shin_turn);
        let sole = child(&shin, ankle, foot.turn);
        [
            pivot(joint, root, self.pelvis.lerp(thigh_turn, 0.5)),
            thigh,
            child(&thigh, knee, thigh_turn.lerp(shin_turn, 0.5)),
            shin,
            sole,
            child(&sole, ankle + BALL, foot.turn * Quat::from_rotation_y(-foot.toe_bend)),
        ]
    }
}

/// Turns about a point, and moves that point.
pub fn pivot(from: Vec3, to: Vec3, turn: Quat) -> Affine3A {
    Affine3A::from_rotation_translation(turn, to - turn * from)
}

fn scaled_about(point: Vec3, scale: f32) -> Affine3A {
    Affine3A::from_translation(point * (1.0 - scale)) * Affine3A::from_scale(Vec3::splat(scale))
}

fn child(parent: &Affine3A, joint: Vec3, turn: Quat) -> Affine3A {
    pivot(joint, parent.transform_point3(joint), turn)
}

/// Two-bone inverse kinematics, by the law of cosines: the turns of a limb's upper and lower bones.
/// `span` runs from its end to its root, and its front faces `forward`. It bends to the front at 1 and the back at -1.
fn reach(span: Vec3, [upper, lower]: [f32; 2], forward: Vec3, bend: f32) -> [Quat; 2] {
    let (up, length) = (span.normalize_or(Vec3::Z), span.length().clamp(0.1, upper + lower));
    let hinge = up.cross(forward).normalize_or(Vec3::Y);
    let along = (upper * upper - lower * lower + length * length) / (2.0 * length);
    let out = hinge.cross(up) * bend * (upper * upper - along * along).max(0.0).sqrt();
    [(up * along - out) / upper, (up * (length - along) + out) / lower]
        .map(|axis| Quat::from_mat3(&Mat3::from_cols(hinge.cross(axis), hinge, axis)).normalize())
}
