//! The decks and parapets of the balconies that run round a mapped block of flats.

use super::Detail;
use super::pattern::glossy;
use crate::config::Pattern;
use crate::mesh::{Finish, MeshBuilder};
use crate::shell::exterior::{Gallery, Volume};

const DECK_M: f64 = 0.22;
const PARAPET_M: f64 = 0.9;
const GLASS: Finish = glossy(0x7C9CA4, 225, 0);

pub fn build(volume: &Volume, detail: Detail, mesh: &mut MeshBuilder) {
    let (building, look) = (&volume.building, &volume.look);
    for Gallery { deck, rim, floors } in &volume.galleries {
        let parapet =
            if building.has("glass parapets", 0.35) { GLASS } else { Pattern::Plaster.in_colour(look.accent) };
        for floor in floors.start..=floors.end {
            let level = building.level(floor);
            mesh.cap(deck, level, look.trim);
            mesh.soffit(deck, level - DECK_M, look.trim);
            for &(a, b) in rim {
                mesh.wall(a, b, [level - DECK_M, level], look.trim);
                if floor < floors.end {
                    mesh.wall(a, b, [level, level + PARAPET_M], parapet);
                }
                if floor < floors.end && detail != Detail::Far {
                    mesh.wall(b, a, [level, level + PARAPET_M], parapet);
                }
            }
        }
    }
}
