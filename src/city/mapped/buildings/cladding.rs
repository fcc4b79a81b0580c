//! The materials and colours that a map gives to walls and roofs.

use crate::city::plan::mapped_building::Cladding;
use crate::config::Pattern;
use crate::import::osm::Tags;

/// A part's own tags come first, and then its building's.
pub fn of_walls(tags: [&Tags; 2]) -> Cladding {
    let material = value(tags, &["building:material", "building:facade:material", "material"]);
    let (pattern, usual) = match material {
        "brick" | "bricks" => (Some(Pattern::Brick), Some(0x9A5641)),
        "stone" | "limestone" | "marble" | "granite" => (Some(Pattern::Ashlar), Some(0xCFC4AC)),
        "sandstone" => (Some(Pattern::Ashlar), Some(0xC4A080)),
        "concrete" | "reinforced_concrete" | "cement_block" => (Some(Pattern::Concrete), Some(0xB5B1A8)),
        "plaster" | "stucco" | "render" => (Some(Pattern::Plaster), Some(0xE4DAC0)),
        "wood" | "vinyl" => (Some(Pattern::Boards), Some(0xA88A64)),
        "metal" | "steel" | "metal_plates" | "aluminium" => (Some(Pattern::Sheet), Some(0x9AA3A8)),
        "timber_framing" => (Some(Pattern::BracedTimbers), Some(0xF6F0E0)),
        "glass" | "mirror" => (Some(Pattern::Smooth), Some(0x5A7890)),
        _ => (None, None),
    };
    let colour = colour(tags, &["building:colour", "building:facade:colour", "building:color", "colour"]);
    Cladding { pattern, colour: colour.or(usual), is_glass: matches!(material, "glass" | "mirror") }
}

pub fn of_roof(tags: [&Tags; 2]) -> Cladding {
    let material = value(tags, &["roof:material", "building:roof:material"]);
    let (pattern, usual) = match material {
        "roof_tiles" | "tile" | "tiles" => (Some(Pattern::Tiles), Some(0x9C563C)),
        "slate" | "stone" | "asphalt_shingle" | "eternit" => (Some(Pattern::Tiles), Some(0x555960)),
        "wood" | "thatch" => (Some(Pattern::Boards), Some(0x857055)),
        "metal" | "metal_sheet" | "tin" | "zinc" => (Some(Pattern::Sheet), Some(0x838B8F)),
        "copper" => (Some(Pattern::Sheet), Some(0x5F9482)),
        "concrete" => (Some(Pattern::Concrete), Some(0x8D8A84)),
        "tar_paper" | "asphalt" | "bitumen" => (Some(Pattern::Asphalt), Some(0x555557)),
        "gravel" => (Some(Pattern::Gravel), Some(0xA09A8C)),
        "grass" | "plants" => (Some(Pattern::Lawn), Some(0x62883C)),
        "glass" => (Some(Pattern::Smooth), Some(0x7C98AC)),
        _ => (None, None),
    };
    // Mappers take it from aerial pictures, where the sun has brightened it already.
    let colour = colour(tags, &["roof:colour", "building:roof:colour", "roof:color"]).map(|it| shaded(it, 0.76));
    Cladding { pattern, colour: colour.or(usual), is_glass: material == "glass" }
}

fn value<'a>(tags: [&'a Tags; 2], keys: &[&str]) -> &'a str {
    tags.iter().find_map(|tags| keys.iter().find_map(|key| tags.get(key))).unwrap_or_default()
}

fn colour(tags: [&Tags; 2], keys: &[&str]) -> Option<u32> {
    tags.iter().find_map(|tags| keys.iter().find_map(|key| tags.colour(key))).map(weathered)
}

fn shaded(colour: u32, share: f64) -> u32 {
    u32::from_be_bytes(colour.to_be_bytes().map(|channel| (f64::from(channel) * share) as u8))
}

/// Mappers write `red` and `white` for brick and plaster, and no wall is as pure, as bright or as dark as those.
fn weathered(colour: u32) -> u32 {
    const MOST_CHROMA: f64 = 110.0;
    const LEVELS: [f64; 2] = [36.0, 240.0];
    let [_, channels @ ..] = colour.to_be_bytes().map(f64::from);
    let (least, most) = (channels.into_iter().fold(255.0, f64::min), channels.into_iter().fold(0.0, f64::max));
    let (grey, kept) = (channels.iter().sum::<f64>() / 3.0, (MOST_CHROMA / (most - least).max(1.0)).min(1.0));
    let [red, green, blue] = channels.map(|it| (grey + (it - grey) * kept).clamp(LEVELS[0], LEVELS[1]) as u32);
    red << 16 | green << 8 | blue
}
