//! Walking and standing: the feet, the pelvis that they carry, and the swing of the arms.
//!
//! The timing and the angles are those of normal gait (Perry and Burnfield, "Gait Analysis", 2010).

use super::appearance::Appearance;
use super::curves::{ramp, smooth_min, smoothstep, wave};
use super::outfit::Bag;
use super::skeleton::{
    ANKLE_HEIGHT_M, BALL, FOREARM_M, Foot, HEEL, HIPS, Hand, Posture, SHIN_M, SIDES, THIGH_M, TOES_M, UPPER_ARM_M,
};
use glam::{EulerRot, FloatExt, Quat, Vec3};
use std::f32::consts::PI;

/// The stride at which the amounts below hold.
const USUAL_STRIDE_M: f32 = 1.4;
/// Shares of the cycle, from the heel's strike.
pub const FOOT_FLAT: f32 = 0.1;
pub const HEEL_OFF: f32 = 0.3;
pub const TOE_OFF: f32 = 0.61;
/// When the hips pass over the ankle.
const MID_STANCE: f32 = 0.24;
/// In radians, with the toes down.
const STRIKE_PITCH: f32 = -0.33;
const PUSH_PITCH: f32 = 0.95;
const TOE_OUT: f32 = 0.1;
const TOE_CLEARANCE_M: f32 = 0.02;
/// From the middle to each foot.
const HALF_STEP_WIDTH_M: f32 = 0.065;
const HALF_STANCE_WIDTH_M: f32 = 0.1;
const BOB_M: f32 = 0.04;
const SWAY_M: f32 = 0.02;
/// In radians.
const PELVIS_TURN: f32 = 0.09;
const PELVIS_LIST: f32 = 0.04;
const CHEST_TURN: f32 = 0.07;
const ARM_SWING: f32 = 0.3;
/// A knee never quite locks.
const LONGEST_LEG_M: f32 = THIGH_M + SHIN_M - 0.001;
const WEIGHT_SHIFT_M: f32 = 0.028;
const WEIGHT_SHIFT_PERIOD_S: f64 = 11.0;
const BREATH_PERIOD_S: f64 = 4.2;

/// A moment of someone's walk, in the figure's space.
#[derive(Debug, Clone, Copy)]
pub struct Gait {
    /// Cycles walked. The left heel strikes at each whole number.
    pub strides: f64,
    pub stride: f32,
    /// The ground's rise over run.
    pub grade: f32,
    /// Their own clock.
    pub seconds: f64,
}

impl Gait {
    /// 0 at a stand and 1 at the usual pace.
    pub fn vigour(&self) -> f32 {
        (self.stride / USUAL_STRIDE_M).clamp(0.0, 1.2)
    }

    /// 1 at a stand, and 0 once under way.
    pub fn idleness(&self) -> f32 {
        smoothstep(0.6, 0.0, self.vigour())
    }

    /// A wave that peaks at a share of the cycle, and dies away as they stop.
    fn beat(&self, peak: f64) -> f32 {
        wave(self.strides - peak + 0.25) * self.vigour()
    }

    pub fn posture(&self, who: &Appearance) -> Posture {
        let (vigour, idleness) = (self.vigour(), self.idleness());
        let feet = [0, 1].map(|side| self.foot(who, side));
        // They rest on one leg for a while, and then on the other.
        let shift = idleness * (2.0 * smoothstep(-0.5, 0.5, wave(self.seconds / WEIGHT_SHIFT_PERIOD_S)) - 1.0);
        let breath = idleness * 0.008 * wave(self.seconds / BREATH_PERIOD_S);
        let list = PELVIS_LIST * (1.0 + 0.5 * who.curves) * self.beat(0.17) + 0.04 * shift;
        let lean = 0.04 * vigour + 0.35 * self.grade.max(0.0) * vigour.min(1.0);
        let pelvis = turn(-PELVIS_TURN * self.beat(0.0), 0.5 * lean + 0.15 * who.stoop, list);

        let dip = BOB_M * vigour * vigour * (0.5 + 0.5 * wave(2.0 * (self.strides - 0.01) + 0.25));
        let sway = SWAY_M * self.beat(0.3) + WEIGHT_SHIFT_M * shift;
        let mut hips = Vec3::new(-0.1 * who.stoop, sway, HIPS.z + 0.004 * vigour - 0.05 * who.stoop - dip);
        for (foot, sign) in feet.iter().zip(SIDES) {
            let joint = pelvis * Vec3::Y * sign * who.hip_joint().y;
            let spread = (hips + joint - foot.ankle).truncate().length_squared();
            let highest = foot.ankle.z + (LONGEST_LEG_M * LONGEST_LEG_M - spread).max(0.0).sqrt() - joint.z;
            hips.z = smooth_min(hips.z, highest, 0.002 + 0.012 * vigour);
        }

        let chest = turn(CHEST_TURN * self.beat(0.03), lean + who.stoop + breath, -0.45 * list);
        let head = turn(0.0, 0.03 + 0.3 * who.stoop, 0.0);
        let mut posture = Posture { hips, pelvis, chest, head, feet, ..Posture::default() };
        let [.., chest] = posture.spine();
        posture.hands = [0, 1].map(|side| {
            let shoulder = chest.transform_point3(who.shoulder_joint() * Vec3::new(1.0, SIDES[side], 1.0));
            self.hand(who, side, shoulder)
        });
        posture
    }

    fn foot(&self, who: &Appearance, side: usize) -> Foot {
        let phase = (self.strides + 0.5 * side as f64).rem_euclid(1.0) as f32;
        let (sign, idleness) = (SIDES[side], self.idleness());
        let slope = Quat::from_rotation_y(-libm::atanf(self.grade));
        let bearing = slope * Quat::from_rotation_z(sign * TOE_OUT * (1.0 + idleness));
        let across = sign * (HALF_STEP_WIDTH_M.lerp(HALF_STANCE_WIDTH_M, idleness) + 0.015 * who.girth);
        // The ankle, and the pitch, of a foot on the ground. It rolls over the heel and then over the ball.
        let planted = |phase: f32| {
            let along = self.stride * (MID_STANCE - phase);
            let pitch = self.vigour().min(1.0)
                * (STRIKE_PITCH * ramp(FOOT_FLAT, 0.0, phase).powi(2)
                    + PUSH_PITCH * libm::powf(ramp(HEEL_OFF, TOE_OFF, phase), 2.5));
            let contact = if pitch < 0.0 { HEEL } else { BALL };
            let rolled = contact - Quat::from_rotation_y(pitch) * contact + Vec3::Z * ANKLE_HEIGHT_M;
            (Vec3::new(along, across, along * self.grade) + bearing * rolled, pitch)
        };
        if phase <= TOE_OFF {
            let (ankle, pitch) = planted(phase);
            return Foot { ankle, turn: bearing * Quat::from_rotation_y(pitch), toe_bend: pitch.max(0.0) };
        }

        const STEP: f32 = 0.01;
        let ((from, pushed), (to, struck)) = (planted(TOE_OFF), planted(0.0));
        let (swing, span) = (ramp(TOE_OFF, 1.0, phase), (1.0 - TOE_OFF) / STEP);
        let leaving = (from - planted(TOE_OFF - STEP).0) * span;
        let landing = Vec3::new(-1.0, 0.0, -self.grade) * self.stride * (1.0 - TOE_OFF) * 0.7;
        let mut ankle = hermite([from, to], [leaving, landing], swing);
        let pitch = pushed.lerp(struck, smoothstep(0.08, 0.92, swing)) + 0.9 * pushed * swing * (1.0 - swing).powi(4);
        let toe_bend = pushed * smoothstep(0.35, 0.0, swing);
        let tip = BALL + Quat::from_rotation_y(-toe_bend) * Vec3::X * TOES_M;
        let turn = bearing * Quat::from_rotation_y(pitch);
        let over_ground = |point: Vec3| (ankle + turn * point).dot(Vec3::new(-self.grade, 0.0, 1.0));
        let lowest = [HEEL, BALL, tip].map(over_ground).into_iter().fold(f32::MAX, f32::min);
        ankle.z += (TOE_CLEARANCE_M * self.vigour() * libm::sinf(PI * swing) - lowest).max(0.0);
        Foot { ankle, turn, toe_bend }
    }

    /// Each arm swings against the leg on its side, and bends as it comes forward.
    fn hand(&self, who: &Appearance, side: usize, shoulder: Vec3) -> Hand {
        let (sign, is_laden) = (SIDES[side], side == 1 && who.outfit.carries(Bag::Carrier));
        let freedom = if is_laden { 0.3 } else { 0.75 + 0.5 * who.seed.numbered(1).unit() as f32 - who.stoop };
        let swing = -sign * freedom * ARM_SWING * self.beat(0.03) - 0.04 - 0.06 * self.vigour();
        let bend = 0.26 + freedom * (0.18 * self.vigour() - 0.17 * sign * self.beat(0.08));
        let bone = |angle: f32, length: f32| Vec3::new(libm::sinf(angle), 0.0, -libm::cosf(angle)) * length;
        let hanging = bone(swing, UPPER_ARM_M) + bone(swing + bend, FOREARM_M);
        // The hands must clear the hips.
        let spread =
            0.085 + 0.04 * who.curves + 0.03 * who.girth + 2.0 * who.outfit.ease() + 0.07 * f32::from(is_laden);
        Hand {
            wrist: shoulder + Quat::from_rotation_x(sign * spread) * hanging,
            elbow: Vec3::new(-1.0, 0.3 * sign, 0.0),
            pronation: if is_laden { -0.2 } else { 0.1 },
            curl: if is_laden { 1.2 } else { 0.5 },
            pocketed: 0.0,
        }
    }
}

/// To the left, forward and to the right, in radians.
pub fn turn(yaw: f32, pitch: f32, roll: f32) -> Quat {
    Quat::from_euler(EulerRot::ZYX, yaw, pitch, roll)
}

fn hermite([from, to]: [Vec3; 2], [leaving, arriving]: [Vec3; 2], share: f32) -> Vec3 {
    let rest = 1.0 - share;
    from.lerp(to, smoothstep(0.0, 1.0, share)) + (leaving * rest - arriving * share) * share * rest
}
