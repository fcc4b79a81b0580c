//! Umbrellas, held in the left hand. They lean with the chest.

use super::appearance::{Appearance, Choice, Habit};
use super::level::Level;
use super::manner::held;
use super::model::{Knot, ModelBuilder, Ring, angles};
use super::paint::{shaded, shiny};
use super::skeleton::{Bone, Hand, Posture};
use super::skinning::Model;
use crate::mesh::Colour;
use crate::noise::Seed;
use glam::{Vec2, Vec3};

const SHARE_WHO_HAVE_ONE: f32 = 0.7;
const CLOTHS: [u32; 10] =
    [0x1C1D20, 0x1C1D20, 0x1C1D20, 0x1C1D20, 0x232E4A, 0x232E4A, 0x9A2A28, 0x2C4A3A, 0xC9A53A, 0xA9A69E];
const SHAFT: Colour = Colour(0x303134);
const RIBS: usize = 8;
/// In the rest pose.
const WRIST: Vec3 = Vec3::new(0.2, 0.11, 1.24);
const HANDLE: Vec3 = Vec3::new(0.275, 0.06, 1.2);
const FERRULE: Vec3 = Vec3::new(0.1, 0.03, 2.08);
/// From the rim inwards: the radius, and how far below the ferrule.
const CANOPY_M: [(f32, f32); 4] = [(0.5, 0.27), (0.38, 0.15), (0.2, 0.07), (0.0, 0.04)];

pub fn is_carried_by(who: &Appearance) -> bool {
    who.habit != Habit::Phone && Choice::new(who.seed, "umbrella").chance(SHARE_WHO_HAVE_ONE)
}

pub fn hold(posture: &mut Posture) {
    let [.., chest] = posture.spine();
    posture.hands[0] = Hand { curl: 1.4, ..held(&chest, 0, WRIST, Vec3::new(-0.4, 0.4, -1.0), 0.0) };
}

pub fn build(looks: u64, level: Level) -> Model {
    let (mut model, cloth) = (ModelBuilder::default(), shiny(Choice::new(Seed(looks), "cloth").colour(&CLOTHS)));
    let ring = |radius: f32, drop: f32| -> Ring {
        let rib = |angle: f32| Knot::new(FERRULE + (Vec2::from_angle(angle) * radius).extend(-drop), Bone::Chest);
        angles(RIBS).map(rib).collect()
    };
    model.loft(&CANOPY_M.map(|(radius, drop)| ring(radius, drop)), cloth);
    // The underside is a shell of its own, so that the two share no normals.
    let mut underside = CANOPY_M.map(|(radius, drop)| ring(radius, drop + 0.004));
    underside.reverse();
    model.loft(&underside, shaded(cloth));
    if level < Level::Far {
        model.tube(&[(HANDLE, 0.009), (FERRULE, 0.005)], 3, Bone::Chest, shiny(SHAFT));
    }
    model.build()
}
