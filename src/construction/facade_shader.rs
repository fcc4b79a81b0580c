//! The numbers that `materials/facade.glsl` shares with the shell.

use crate::shell::exterior::joinery::*;
use crate::shell::exterior::painted_bay::*;
use crate::shell::exterior::routine::LAMPS;

/// For [`Material::defining`](crate::mesh::Material::defining).
pub fn defines() -> Vec<String> {
    let numbers = [
        ("REVEAL_M", REVEAL_M),
        ("CURTAIN_WALL_REVEAL_M", CURTAIN_WALL_REVEAL_M),
        ("FRAME_M", FRAME_M),
        ("BAR_M", BAR_M),
        ("LEADING_M", LEADING_M),
        ("SHUTTER", SHUTTER),
        ("LEADING", LEADING),
        ("SHUT_SHARE", SHUT_SHARE),
        ("LIT_SHOPS", 0.85),
        ("CURTAINED_SHARE", CURTAINED_SHARE),
        ("MOST_DRAWN", MOST_DRAWN),
    ];
    let pairs = [
        ("SURROUND_UNDER_M", SURROUND_M.to_array()),
        ("SURROUND_OVER_M", SURROUND_M.to_array()),
        ("LIT_SHARES", [0.22, 0.56]),
        ("DARK_FRAME_SHARES", DARK_FRAME_SHARES),
    ];
    let colours = [
        ("PALE_FRAME", PALE_FRAME),
        ("DARK_FRAME", DARK_FRAME),
        ("SURROUND_STONE", SURROUND_STONE),
        ("SHADE_CLOTH", PLAIN_CLOTHS[1]),
        ("WARM_LAMP", LAMPS[0]),
        ("COOL_LAMP", LAMPS[1]),
    ];
    let triples = colours.map(|(name, colour)| (name, colour.as_dvec3().to_array())).into_iter();
    let mut defines: Vec<String> = numbers.iter().map(|(name, value)| format!("{name} {value:?}")).collect();
    defines.extend(pairs.map(|(name, [x, y])| format!("{name} vec2({x}, {y})")));
    defines
        .extend(triples.chain([("TRANSOMS", TRANSOMS)]).map(|(name, [x, y, z])| format!("{name} vec3({x}, {y}, {z})")));
    defines
}
