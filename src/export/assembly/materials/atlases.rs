//! Textures of one kind, gathered as the rows of one picture so that they share a material.

use super::{Key, Mapping, Row};
use crate::construction::{BARK_LAYERS, FLORA, IRONWORK_LAYERS, STENCIL_LAYERS};
use crate::export::assembly::Pbr;
use crate::export::assembly::bake::{self, Rows, Texel};
use crate::mesh::TextureStack;
use std::sync::Arc;

pub struct Atlas {
    /// It has no maps yet.
    plain: Pbr,
    stack: Arc<TextureStack>,
    layers: Vec<u8>,
    has_relief: bool,
}

fn plain(name: &str, has_holes: bool) -> Pbr {
    Pbr { name: name.into(), roughness: 0.8, ..Pbr::default() }.cut_out_if(has_holes)
}

impl Atlas {
    /// They hold what seldom repeats upwards, as its triangles are cut where it does.
    pub fn all(patterns: &Arc<TextureStack>) -> Vec<Self> {
        let of_patterns =
            |plain: Pbr, layers: Vec<u8>| Self { plain, stack: patterns.clone(), layers, has_relief: true };
        let iron = Pbr { roughness: 0.6, metallic: 0.2, ..plain("ironwork", false) };
        vec![
            of_patterns(plain("cutout", true), STENCIL_LAYERS.collect()),
            of_patterns(iron, IRONWORK_LAYERS.collect()),
            Self::of_plants((0..BARK_LAYERS.start).filter(|&layer| bake::has_holes(&FLORA.textures, layer)).collect()),
            Self::of_plants(BARK_LAYERS.collect()),
        ]
    }

    pub fn of_plants(layers: Vec<u8>) -> Self {
        let has_holes = layers.iter().any(|&layer| bake::has_holes(&FLORA.textures, layer));
        let is_foliage = !layers.iter().any(|layer| BARK_LAYERS.contains(layer));
        let plain = Pbr { is_foliage, ..plain(if has_holes { "leaves" } else { "plant" }, has_holes) };
        Self { plain, stack: FLORA.textures.clone(), layers, has_relief: false }
    }

    pub fn pbr(&self, may_lose: bool) -> Pbr {
        let paint = |texel: Texel| match bake::shade(texel, self.plain.has_holes) {
            // What has holes is a PNG, which halves in size with sixteen levels.
            texel if may_lose && self.plain.has_holes => texel.map(|byte| (byte / 17 + byte % 17 / 9) * 17),
            texel => texel,
        };
        let albedo = bake::recoloured(&self.stack, &self.layers, &paint);
        let normals = if self.has_relief { bake::relief(&self.stack, &self.layers) } else { None };
        Pbr { albedo: Some(albedo.encoded(may_lose).into()), normals: normals.map(Arc::new), ..self.plain.clone() }
    }
}

/// A layer's mapping, moved to its row if an atlas has one for it.
pub fn gathered(atlases: &[Atlas], stack: &Arc<TextureStack>, layer: u8, alone: Mapping) -> Mapping {
    for (place, atlas) in atlases.iter().enumerate().filter(|(_, atlas)| Arc::ptr_eq(&atlas.stack, stack)) {
        if let Some(number) = atlas.layers.iter().position(|&own| own == layer) {
            let rows = Rows { count: atlas.layers.len() as u32, height: stack.side };
            let row = Some(Row { rows, number: number as u32, shuffle: None });
            return Mapping { key: Key::Atlas(place), row, ..alone };
        }
    }
    alone
}
