//! A figure that is a few pixels tall: its colours, and limbs that swing.

use super::appearance::{Appearance, Hairstyle};
use super::head::{CROWN_M, HEAD_CENTRE};
use super::model::{Knot, ModelBuilder, Ring, angles};
use super::outfit::Bottom;
use super::skeleton::Bone;
use crate::mesh::Finish;
use glam::{Vec2, Vec3};

/// Its first corner is to the front.
fn ring(sides: usize, centre: Vec3, radii: [f32; 2], bone: Bone) -> Ring {
    let corner = |angle: f32| centre + (Vec2::from_angle(angle) * Vec2::from(radii)).extend(0.0);
    angles(sides).map(|angle| Knot::new(corner(angle), bone)).collect()
}

pub fn trunk_and_head(who: &Appearance, model: &mut ModelBuilder) {
    let outfit = &who.outfit;
    let (hem, width) = (outfit.coat_hem().unwrap_or(0.9), 0.2 + 0.03 * who.girth);
    let trunk = [
        ring(4, Vec3::Z * hem, [0.15, width], Bone::Pelvis),
        ring(4, Vec3::Z * 1.43, [0.15, width + 0.01], Bone::Chest),
        ring(4, Vec3::Z * 1.52, [0.0; 2], Bone::Chest),
    ];
    model.loft(&trunk, Finish::plain(outfit.top_finish.colour));

    let hair = if who.hairstyle == Hairstyle::Balding { who.skin } else { who.hair };
    let head = |height: f32, radius: f32| {
        ring(3, HEAD_CENTRE + Vec3::Z * height * who.head_scale, [radius * who.head_scale; 2], Bone::Head)
    };
    model.loft(&[head(-0.24, 0.0), head(0.05, 0.135)], Finish::plain(who.skin));
    model.loft(&[head(0.05, 0.135), head(CROWN_M + 0.02, 0.0)], Finish::plain(outfit.hat.map_or(hair, |hat| hat.1)));
}

/// The left ones.
pub fn limbs(who: &Appearance, model: &mut ModelBuilder) {
    let (outfit, hip, shoulder) = (&who.outfit, who.hip_joint(), who.shoulder_joint());
    let arm = [ring(3, shoulder.with_z(0.68), [0.0; 2], Bone::Hand), ring(3, shoulder, [0.08; 2], Bone::UpperArm)];
    model.loft(&arm, Finish::plain(outfit.top_finish.colour));

    let leg = |height: f32, radius: f32, bone: Bone| ring(3, hip.with_z(height), [radius; 2], bone);
    model.loft(
        &[leg(0.5, 0.085, Bone::Knee), leg(0.95, 0.12, Bone::Pelvis)],
        Finish::plain(outfit.bottom_finish.colour),
    );
    let shin = match outfit.bottom {
        Bottom::Shorts | Bottom::Skirt => outfit.tights.unwrap_or(Finish::plain(who.skin)),
        Bottom::Trousers | Bottom::SlimTrousers => Finish::plain(outfit.bottom_finish.colour),
    };

    // Its point is under the ground, so that it still has some width there.
    model.loft(&[leg(-0.12, 0.0, Bone::Shin), leg(0.5, 0.085, Bone::Knee)], shin);
}
