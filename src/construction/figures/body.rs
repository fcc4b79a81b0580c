//! A whole figure in its clothes.

use super::anatomy::{FORK_M, NECK_BONES};
use super::appearance::Appearance;
use super::level::Level;
use super::model::{Knot, ModelBuilder, Ring, angles};
use super::paint::Motif;
use super::profile::{Section, bind};
use super::skeleton::opposite;
use super::skinning::{Binding, Model};
use super::trunk::Trunk;
use super::{bags, distant, head, limbs};
use glam::Vec3;

pub fn build(who: &Appearance, level: Level) -> Model {
    let (mut whole, mut left) = (ModelBuilder::default(), ModelBuilder::default());
    if level == Level::Far {
        distant::trunk_and_head(who, &mut whole);
        distant::limbs(who, &mut left);
    } else {
        let trunk = Trunk::new(who, level);
        trunk.build(&mut whole);
        neck(who, level, &mut whole);
        head::build(who, level, &mut whole);
        bags::build(&trunk, &mut whole);
        limbs::arm(who, level, &mut left);
        limbs::leg(who, level, &trunk.ring(trunk.trousers.at(FORK_M)), &mut left);
    }
    whole.append(&left, false, |knot| knot);
    whole.append(&left, true, mirrored);
    whole.build()
}

/// The same knot on the other side of the body.
pub fn mirrored(knot: Knot) -> Knot {
    let binding = Binding { bones: knot.binding.bones.map(opposite), ..knot.binding };
    Knot { position: knot.position * Vec3::new(1.0, -1.0, 1.0), binding, ..knot }
}

fn neck(who: &Appearance, level: Level, model: &mut ModelBuilder) {
    let profile = who.neck();
    let (base, top) = (profile.0[0].height, profile.0[profile.0.len() - 1].height);
    let ring = |section: Section| {
        let openness = if section.height == top { 0.4 } else { 0.85 };
        let knot = |angle| Knot::new(section.point(angle, 0.0), bind(&NECK_BONES, section.height));
        angles(level.pick([10, 6, 4])).map(|angle| Knot { openness, ..knot(angle) }).collect()
    };
    let rings: Vec<Ring> = profile.between(base, top, level).into_iter().map(ring).collect();
    model.loft(&rings, Motif::Plain.in_colour(who.skin));
}
