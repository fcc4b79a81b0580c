//! The names, numbers and constants that callers may have stored.

use cityloom::city::{BlockUse, Shape, StreetClass};
use cityloom::mesh::{Class, Colour};
use cityloom::scene::Camera;
use cityloom::{Block, Config, Effect, Side};

pub const PRESETS: &str = "harbor classic wilderness metropolis chicago manhattan barcelona paris london charlotte";
pub const EFFECTS: &str = "blur aberration fog shadows reflections ao bloom aa grass normals wireframe grid culling";
pub const CLASSES: &str = "other sky terrain water road marking sidewalk ground building structure fence tree vehicle \
                           lamp signal furniture";
const BLOCKS: &str = "air grass dirt stone sand snow gravel log leaves needles cactus sandstone coal iron gold lava \
                      planks bricks";

#[test]
fn lists_keep_their_names_and_numbers() {
    for (i, name) in CLASSES.split(' ').enumerate() {
        assert_eq!((Class::ALL[i].name().as_str(), Class::ALL[i] as usize), (name, i));
        assert_eq!(Class::ALL[i].object(7), (i as u32) << 24 | 7);
    }
    for (i, name) in BLOCKS.split(' ').enumerate() {
        assert_eq!((Block::ALL[i].name(), Block::ALL[i] as usize), (name, i));
    }
    for (i, name) in EFFECTS.split(' ').enumerate() {
        assert_eq!((Effect::ALL[i].name(), Effect::named(name)), (name, Some(Effect::ALL[i])));
    }
    assert_eq!(Side::ALL, [Side::North, Side::East, Side::South, Side::West]);
}

#[test]
fn a_plans_kinds_keep_their_names() {
    let shapes = [Shape::End, Shape::Bend, Shape::Tee, Shape::Cross, Shape::Star];
    assert_eq!(shapes.map(Shape::name), ["end", "bend", "tee", "cross", "star"]);
    let classes = [StreetClass::Avenue, StreetClass::Street, StreetClass::Road];
    assert_eq!(classes.map(StreetClass::name), ["avenue", "street", "road"]);
    assert_eq!([BlockUse::Built, BlockUse::Park, BlockUse::Square].map(BlockUse::name), ["built", "park", "square"]);
}

#[test]
fn constants_and_presets_stay() {
    assert_eq!((Camera::DEFAULT_FOV, Colour::WHITE, Block::default()), (60.0, Colour(0xFFFFFF), Block::Air));
    for name in PRESETS.split(' ') {
        assert!(Config::presets().any(|preset| preset == name), "{name}");
    }
}
