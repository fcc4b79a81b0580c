//! What each kind of ground looks like.

use crate::city::land::{Cover, Patch, Sport};
use crate::config::Pattern::{self, *};
use crate::mesh::{Colour, Finish};
use crate::terrain::region::Region;

pub const BALLAST: Finish = Gravel.in_colour(Colour(0x665F57));
/// Wheat, barley, stubble, hay, two green crops and bare soil.
const CROPS: [(Pattern, u32); 7] = [
    (Lawn, 0xA8934A),
    (Lawn, 0xB0A25C),
    (Lawn, 0x9C9264),
    (Lawn, 0x808F44),
    (Lawn, 0x4A7434),
    (Lawn, 0x668A3E),
    (Gravel, 0x5E5040),
];

pub fn cover_finish(region: Option<Region>, cover: Cover, patch: Option<&Patch>) -> Finish {
    let pick = |choices: &[(Pattern, u32)]| {
        let (pattern, colour) = patch.map_or(choices[0], |patch| patch.seed.stream().pick(choices));
        pattern.in_colour(Colour(colour))
    };
    match cover {
        Cover::Gardens | Cover::Scrub if region == Some(Region::Desert) => pick(&[(Gravel, 0xA8946C)]),
        Cover::Gardens if region == Some(Region::Mediterranean) => pick(&[(Lawn, 0x647E3A)]),
        Cover::Gardens => pick(&[(Lawn, 0x587C36)]),
        Cover::Paving => pick(&[(Slabs, 0x7C7973)]),
        Cover::Yard => pick(&[(Concrete, 0x73726E), (Asphalt, 0x5C5C5E), (Gravel, 0x787366)]),
        Cover::Field => pick(&CROPS),
        Cover::Meadow | Cover::Orchard => pick(&[(Lawn, 0x788F43), (Lawn, 0x6F8C40), (Lawn, 0x84944A)]),
        Cover::Wood => pick(&[(Lawn, 0x41602C)]),
        Cover::Scrub => pick(&[(Lawn, 0x68783C)]),
        Cover::Park | Cover::Cemetery | Cover::Grass => pick(&[(Lawn, 0x547F36), (Lawn, 0x588238), (Lawn, 0x507B35)]),
        Cover::Flowers => pick(&[(Gravel, 0x4E3F30)]),
        Cover::Earth => pick(&[(Gravel, 0x93795A), (Gravel, 0x8C7F69)]),
        Cover::Rock => pick(&[(Rubble, 0x7C776E)]),
        Cover::Sand => pick(&[(Gravel, 0xBCA87E)]),
        Cover::Square => pick(&[(Setts, 0x9C8F7E), (Flags, 0xA79E8E), (Pavers, 0xA08E7C), (Slabs, 0xA59E90)]),
        Cover::Pier => pick(&[(Concrete, 0x96928A)]),
        Cover::Parking => pick(&[(Asphalt, 0x58585A), (Asphalt, 0x606061)]),
        Cover::Playground => pick(&[(Gravel, 0xCDB88A), (Gravel, 0xA5573F), (Gravel, 0x8A6A48)]),
        Cover::Pitch(Sport::Football | Sport::Field) => pick(&[(Lawn, 0x55903C)]),
        Cover::Pitch(Sport::Tennis) => pick(&[(Plaster, 0xA85A38), (Plaster, 0x4A7A58), (Plaster, 0x3C6494)]),
        Cover::Pitch(Sport::Basketball | Sport::Court) => pick(&[(Asphalt, 0x9A5444), (Asphalt, 0x55705E)]),
        Cover::Ballast | Cover::Pond | Cover::Pool | Cover::Fountain => BALLAST,
    }
}
