//! The meshes of what stands in a room. Each piece is modelled twice: in full, and roughly for a distance.

pub(super) mod finishes;
pub(super) mod joiner;
mod lights;
mod palette;
mod turning;

use super::site::Site;
use crate::construction::{Batch, FloorLabels};
use crate::geom::Point;
use crate::mesh::MeshBuilder;
use crate::shell::furnishing::{Furnishing, Item};
use joiner::Joiner;
use palette::Palette;
use std::collections::BTreeMap;

/// The distance at which the rough models take over, as a share of the detail distance.
const NEAR_SPAN: f64 = 0.04;
/// A large room's pieces are merged in squares of this size, each of which is culled and given its detail by itself.
const TILE_M: f64 = 9.0;

pub fn build(site: &Site, furnishing: &Furnishing, labels: &FloorLabels) -> Vec<Batch> {
    let (palette, bounds) = (Palette::of(site), site.room.outline.bounds());
    let tile_size = bounds.size() / (bounds.size() / TILE_M).round().max(Point::ONE);
    let mut tiles: BTreeMap<[u32; 2], [MeshBuilder; 2]> = BTreeMap::new();
    for (number, piece) in furnishing.pieces.iter().enumerate() {
        let tile = ((piece.at.truncate() - bounds.min) / tile_size).as_uvec2().to_array();
        let meshes = tiles.entry(tile).or_insert_with(|| [(); 2].map(|()| MeshBuilder::new(site.origin())));
        for (mesh, is_near) in meshes.iter_mut().zip([true, false]) {
            mesh.object = labels.piece(piece.item.class(), site.room_number, number);
            model(piece.item, &mut Joiner::new(mesh, piece, site.floor.level, &palette, is_near));
        }
    }
    let spanned = tiles.into_values().flat_map(|[near, far]| [(near, 0.0..NEAR_SPAN), (far, NEAR_SPAN..f64::INFINITY)]);
    spanned
        .filter(|(mesh, _)| mesh.triangles() > 0)
        .map(|(mesh, span)| Batch { span, ..Batch::new(mesh.build().into(), site.city.stock.patterned.clone()) })
        .collect()
}

fn model(item: Item, joiner: &mut Joiner) {
    match item {
        Item::CeilingLight => lights::ceiling_light(joiner),
        Item::Pendant => lights::pendant(joiner),
        Item::Chandelier => lights::chandelier(joiner),
        Item::LightPanel => lights::panel(joiner),
        Item::Batten => lights::batten(joiner),
        Item::HighBay => lights::high_bay(joiner),
    }
}
