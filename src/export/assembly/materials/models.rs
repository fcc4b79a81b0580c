//! The materials of the user's models.

use super::{Materials, Rounded};
use crate::export::assembly::Pbr;
use crate::export::assembly::bake::{self, Texel};
use crate::mesh::{Material, TextureStack};
use std::sync::Arc;

pub fn pbr(materials: &Materials, material: &Material, factors: Rounded) -> Pbr {
    let (maps, plain) = (&material.maps, factors.pbr("model".into()));
    let map = |purpose: &'static str,
               stack: &Option<Arc<TextureStack>>,
               variant: usize,
               recolour: &dyn Fn(Texel) -> Texel| {
        let stack = stack.as_ref()?;
        materials
            .picture(purpose, [Arc::as_ptr(stack) as usize, variant], || bake::recoloured(stack, &[0], recolour).png())
    };
    // A grey picture is a height map, which the renderer leaves flat too.
    let normals = map("normal", &maps.normal, 0, &|[x, y, z, _]| {
        if z.abs_diff(x) < 3 && z.abs_diff(y) < 3 { [128, 128, 255, 255] } else { [x, y, z, 255] }
    });
    let gloss = 1.0 - plain.roughness;
    let finish = map("specular", &maps.specular, gloss.to_bits() as usize, &|texel| {
        [255, 255 - (gloss * f32::from(texel[1])) as u8, 255, 255]
    });
    let emissive = map("emissive", &maps.emissive, 0, &|texel| texel);
    Pbr {
        roughness: if finish.is_some() { 1.0 } else { plain.roughness },
        emission: if emissive.is_some() { [1.0; 3] } else { plain.emission },
        transparency: 1.0 - material.opacity,
        has_holes: maps.albedo.as_ref().is_some_and(|stack| bake::has_holes(stack, 0)),
        is_two_sided: true,
        albedo: map("albedo", &maps.albedo, 0, &|texel| texel),
        finish,
        normals,
        emissive,
        ..plain
    }
}
