//! Materials and their textures.

use super::{Document, TEXTURE_TRANSFORM, shortest, sparse};
use crate::export::assembly::{Pbr, Picture};
use serde_json::{Value, json};
use std::sync::Arc;

// OpenGL's numbers, as glTF uses them.
const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const CLAMP_TO_EDGE: u32 = 33071;

/// The second is for crisp pictures, and the third for clamped ones.
pub fn samplers() -> [Value; 3] {
    [(LINEAR, None), (NEAREST, None), (LINEAR, Some(CLAMP_TO_EDGE))].map(|(near, wrap)| {
        sparse(json!({"magFilter": near, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": wrap, "wrapT": wrap}))
    })
}

impl<'a> Document<'a> {
    pub(super) fn material(&mut self, material: &'a Arc<Pbr>) -> usize {
        if let Some(known) = self.materials.find(material) {
            return known;
        }
        let Pbr { roughness, metallic, clear_coat, emission, transparency, has_holes, .. } = **material;
        let [mut albedo, mut finish, normals, emissive] =
            material.maps().map(|map| map.map(|picture| json!({"index": self.texture(picture, material.is_clamped)})));
        if let Some(repeats) = material.albedo_repeats {
            for map in albedo.iter_mut().chain(&mut finish) {
                map["extensions"][self.using(TEXTURE_TRANSFORM)] = json!({"scale": [repeats, 1.0]});
            }
        }
        let mut extensions = json!({});
        if clear_coat > 0.0 {
            extensions[self.using("KHR_materials_clearcoat")] = json!({"clearcoatFactor": clear_coat});
        }
        if material.is_foliage {
            // A leaf has its crown's normal, which may face away from the eye. Cesium then mirrors the sky in it.
            extensions[self.using("KHR_materials_specular")] = json!({"specularFactor": 0});
        }
        if material.is_water {
            extensions[self.using("KHR_materials_ior")] = json!({"ior": 1.33});
        }
        let entry = json!({
            "name": format!("{}-{}", material.name, self.materials.count),
            "pbrMetallicRoughness": sparse(json!({
                "baseColorFactor": [1.0, 1.0, 1.0, 1.0 - transparency], "baseColorTexture": albedo,
                "metallicFactor": metallic, "roughnessFactor": roughness, "metallicRoughnessTexture": finish,
            })),
            "normalTexture": normals,
            "emissiveTexture": emissive,
            "emissiveFactor": (emission != [0.0; 3]).then(|| emission.map(|part| part.min(1.0))),
            "alphaMode": if transparency > 0.0 { Some("BLEND") } else { has_holes.then_some("MASK") },
            "alphaCutoff": material.alpha_cutoff.map(shortest),
            "doubleSided": material.is_two_sided,
            "extensions": extensions,
        });
        self.materials.push_shared(material, &sparse(entry))
    }

    fn texture(&mut self, picture: &'a Arc<Picture>, is_clamped: bool) -> usize {
        if let Some(known) = self.textures.find(picture) {
            return known;
        }
        let view = self.buffer.bytes(picture.bytes.as_slice());
        let image = json!({"bufferView": view, "mimeType": format!("image/{}", picture.format)});
        let sampler = if is_clamped { 2 } else { usize::from(picture.is_crisp) };
        let entry = json!({"source": self.images.push(&image), "sampler": sampler});
        self.textures.push_shared(picture, &entry)
    }
}
