//! The numbers that `materials/facade.glsl` and `lib/weathering.glsl` share with the shell and with the textures.

use super::backdrop::{Backdrop, GRIME_M, HANGING_PICTURE_M, ROOM_M, ROOM_WALL};
use super::pattern::walls;
use crate::config::{Pattern, Trade};
use crate::shell::exterior::joinery::*;
use crate::shell::exterior::painted_bay::*;
use crate::shell::exterior::routine::*;

/// A float, or a vector of them.
fn glsl<Number: std::fmt::Debug>(parts: &[Number]) -> String {
    match parts {
        [number] => format!("{number:?}"),
        _ => format!("vec{}({})", parts.len(), format!("{parts:?}").trim_matches(['[', ']'])),
    }
}

/// For [`Material::defining`](crate::mesh::Material::defining).
pub fn defines() -> Vec<String> {
    let trade = |&trade: &Trade| {
        glsl(&[trade.hours().from, trade.hours().until, trade.coolness(), Backdrop::inside(trade).layer() as f32])
    };
    let values = [
        ("REVEAL_M", glsl(&[REVEAL_M])),
        ("CURTAIN_WALL_REVEAL_M", glsl(&[CURTAIN_WALL_REVEAL_M])),
        ("FRAME_M", glsl(&[FRAME_M])),
        ("BAR_M", glsl(&[BAR_M])),
        ("LEADING_M", glsl(&[LEADING_M])),
        ("SURROUND_M", glsl(&SURROUND_M.to_array())),
        ("SILL_M", glsl(&SILL_M.to_array())),
        ("SHUTTER", glsl(&[SHUTTER])),
        ("LEADING", glsl(&[LEADING])),
        ("TRANSOMS", glsl(&TRANSOMS)),
        ("PALE_FRAME", glsl(&PALE_FRAME.to_array())),
        ("DARK_FRAME", glsl(&DARK_FRAME.to_array())),
        ("SURROUND_STONE", glsl(&SURROUND_STONE.to_array())),
        ("SHUT_SHARE", glsl(&[SHUT_SHARE])),
        ("DARK_FRAME_SHARES", glsl(&DARK_FRAME_SHARES)),
        ("CURTAINED_SHARE", glsl(&[CURTAINED_SHARE])),
        ("MOST_DRAWN", glsl(&[MOST_DRAWN])),
        ("DYED_SHARE", glsl(&[DYED_SHARE])),
        ("FIRST_PLAIN_CLOTH", glsl(&PLAIN_CLOTHS[0].to_array())),
        ("LAST_PLAIN_CLOTH", glsl(&PLAIN_CLOTHS[1].to_array())),
        ("FIRST_DYED_CLOTH", glsl(&DYED_CLOTHS[0].to_array())),
        ("LAST_DYED_CLOTH", glsl(&DYED_CLOTHS[1].to_array())),
        ("OFFICE_RUN", glsl(&[f64::from(OFFICE_RUN)])),
        ("DAY_START_H", glsl(&[DAY_START_H])),
        ("SHORTEST_SPELL_H", glsl(&[SHORTEST_SPELL_H])),
        ("NIGHT_OWLS", glsl(&[NIGHT_OWLS])),
        ("FULLNESS", glsl(&FULLNESS)),
        ("WARM_LAMP", glsl(&LAMPS[0].to_array())),
        ("COOL_LAMP", glsl(&LAMPS[1].to_array())),
        ("TRADES", Vec::from_iter(Trade::ALL.iter().map(trade)).join(", ")),
        ("BRICKS", glsl(&walls::BRICKS.to_array())),
        ("BLOCKS", glsl(&walls::BLOCKS.to_array())),
        ("GRIME_M", glsl(&[GRIME_M])),
        ("ROOM_M", glsl(&[ROOM_M])),
        ("ROOM_WALL", glsl(&ROOM_WALL)),
        ("HANGING_PICTURE_M", glsl(&[HANGING_PICTURE_M])),
    ];
    let mut defines: Vec<String> = values.iter().map(|(name, value)| format!("{name} {value}")).collect();
    for (name, routine) in [("MORNING", Routine::MORNING), ("EVENING", Routine::EVENING), ("WORK", Routine::WORK)] {
        defines.push(format!("{name}_KIND {}", glsl(&[routine.share, routine.overtime])));
        defines.push(format!("{name}_TIMES {}", glsl([routine.on, routine.off].as_flattened())));
    }
    for pattern in [Pattern::Plaster, Pattern::Brick, Pattern::Ashlar, Pattern::Rubble].into_iter().chain([
        Pattern::Boards,
        Pattern::Sheet,
        Pattern::Smooth,
        Pattern::Tiles,
        Pattern::Pantiles,
    ]) {
        defines.push(format!("{}_PATTERN {}", pattern.name().to_uppercase(), pattern as u8));
    }
    defines.extend(Backdrop::ALL.map(|it| format!("{it:?}_LAYER {}.0", it.layer()).to_uppercase()));
    defines
}
