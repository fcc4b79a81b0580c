//! The PBR material that stands for each of the renderer's, made once however many threads ask.

use super::convert::linear;
use super::{Layer, Options, Pbr, Picture, Primitive, bake};
use crate::config::Pattern;
use crate::mesh::{Material, Stage, TextureStack, Uniform, Vertex};
use crate::world::World;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The bits of a facade's shape that its roughness depends on.
const WITHOUT_PAINT: u32 = 0x0FFF_FFFF;

pub struct Shelf<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Shelf<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Shelf<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let slot = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        slot.get_or_init(make).clone()
    }
}

/// All that tells one material from another.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Key {
    /// A pattern's layer, its gloss, and the colour of its glow.
    Patterned(u8, u8, Option<[u8; 3]>),
    /// A pattern's layer, the wall's colour and paint, and the windows' shape.
    Facade(u8, [u8; 4], [u8; 4]),
    /// One of the user's, with a gloss and its own light.
    Model(Identity, u8, [u8; 3]),
    /// A layer of the blocks' textures.
    Voxel(u8),
    Water,
    Glass,
    Collision,
}

#[derive(Debug, Clone)]
pub struct Identity(Arc<Material>);

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Identity {}

impl Hash for Identity {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

pub struct Materials<'a> {
    world: &'a World,
    are_lamps_on: bool,
    made: Shelf<Key, Arc<Pbr>>,
    /// By what they are for, and the numbers that they are made from.
    pictures: Shelf<(&'static str, usize), Arc<Picture>>,
    /// The meshes that parts share, by the address of their first original and their tint.
    pub meshes: Shelf<(usize, u32), Arc<Vec<Primitive>>>,
}

fn roughness(gloss: u8) -> f32 {
    // The lobe that matches a Blinn-Phong exponent (Walter et al., 2007), widened so that no gloss at all is fully rough.
    (2.0 / ((2.0 + 9.0 * f32::from(gloss) / 255.0).exp2() + 2.0)).powf(0.25).min(0.8) * 1.25
}

impl<'a> Materials<'a> {
    pub fn new(world: &'a World, options: &Options) -> Self {
        let (made, pictures, meshes) = Default::default();
        Self { world, are_lamps_on: options.layers.contains(&Layer::Lights), made, pictures, meshes }
    }

    /// A vertex's material, the factor for its texture coordinates, and that for its colour unless the texture has it.
    pub fn key(&self, material: &Arc<Material>, vertex: &Vertex) -> (Key, f32, Option<f32>) {
        let (Vertex { colour: [red, green, blue, _], detail, shape, .. }, stock) = (*vertex, &self.world.city().stock);
        if material.stage == Stage::Water {
            (Key::Water, 0.0, Some(1.0))
        } else if Arc::ptr_eq(material, &stock.pane) {
            (Key::Glass, 0.0, Some(1.0))
        } else if Arc::ptr_eq(material, &stock.facade) {
            (Key::Facade(detail[0], vertex.colour, shape), 1.0 / bake::BAYS as f32, None)
        } else if material.name == stock.patterned.name {
            let glows = shape[0] > 0 || self.are_lamps_on && detail[3] > 0;
            let is_smooth = detail[0] == Pattern::Smooth as u8;
            let key = Key::Patterned(detail[0], detail[2] / 96 * 96 + 36, glows.then_some([red, green, blue]));
            (
                key,
                if is_smooth { 0.0 } else { f32::from(detail[1]) / 16.0 },
                Some(if is_smooth { 0.95 } else { 0.95 * bake::HEADROOM }),
            )
        } else {
            (Key::Model(Identity(material.clone()), detail[0], [shape[0], shape[1], shape[2]]), 1.0, Some(1.0))
        }
    }

    pub fn get(&self, key: &Key) -> Arc<Pbr> {
        self.made.get(key.clone(), || self.make(key).into())
    }

    fn picture(&self, purpose: &'static str, source: usize, make: impl FnOnce() -> Picture) -> Option<Arc<Picture>> {
        Some(self.pictures.get((purpose, source), || make().into()))
    }

    fn make(&self, key: &Key) -> Pbr {
        let patterns = &self.world.city().stock.patterns;
        let pattern_name = |layer: u8| Pattern::ALL.get(usize::from(layer)).map_or("cutout", |it| it.name());
        match *key {
            Key::Patterned(layer, gloss, glow) => {
                let (has_holes, is_smooth) = (usize::from(layer) >= Pattern::ALL.len(), layer == Pattern::Smooth as u8);
                Pbr {
                    name: format!("{}{}", pattern_name(layer), if glow.is_some() { "-lit" } else { "" }),
                    roughness: roughness(gloss),
                    emission: glow.map_or([0.0; 3], |colour| linear(colour).into()),
                    albedo: (!is_smooth)
                        .then(|| self.picture("pattern", layer.into(), || bake::pattern(patterns, layer)))
                        .flatten(),
                    has_holes,
                    is_two_sided: has_holes,
                    ..Pbr::default()
                }
            }
            Key::Facade(layer, colour, shape) => Pbr {
                name: format!("facade-{}", pattern_name(layer)),
                roughness: 1.0,
                metallic: 1.0,
                albedo: Some(bake::facade(patterns, layer, colour, shape).into()),
                finish: self
                    .picture("glazing", (u32::from_le_bytes(shape) & WITHOUT_PAINT) as usize, || bake::glazing(shape)),
                ..Pbr::default()
            },
            Key::Model(Identity(ref material), gloss, light) => self.model(material, gloss, light),
            Key::Voxel(layer) => Pbr {
                name: "block".into(),
                roughness: 1.0,
                albedo: Some(bake::block(self.world.block_textures(), layer).into()),
                ..Pbr::default()
            },
            Key::Water => {
                Pbr { name: "water".into(), roughness: 0.1, transparency: 0.12, is_two_sided: true, ..Pbr::default() }
            }
            Key::Glass => {
                let transparency = 1.0 - self.world.city().stock.pane.opacity();
                Pbr { name: "glass".into(), roughness: 0.05, transparency, is_two_sided: true, ..Pbr::default() }
            }
            Key::Collision => Pbr { name: "collision".into(), roughness: 1.0, ..Pbr::default() },
        }
    }

    fn model(&self, material: &Material, gloss: u8, light: [u8; 3]) -> Pbr {
        let stack = |name: &str| {
            material.uniforms.iter().find_map(|(own, value)| match value {
                Uniform::Textures(stack) if own == name => Some(stack),
                _ => None,
            })
        };
        let map = |name: &'static str, recolour: &dyn Fn([u8; 4]) -> [u8; 4]| {
            let stack: &Arc<TextureStack> = stack(name)?;
            self.picture(name, Arc::as_ptr(stack) as usize, || bake::recoloured(stack, 0, recolour))
        };
        // A grey picture is a height map, which the renderer leaves flat too.
        let normals = map("normal_map", &|[x, y, z, _]| {
            if z.abs_diff(x) < 3 && z.abs_diff(y) < 3 { [128, 128, 255, 255] } else { [x, y, z, 255] }
        });
        let finish = map("specular_map", &|texel| {
            [255, (roughness((u16::from(gloss) * u16::from(texel[1]) / 255) as u8) * 255.0) as u8, 0, 255]
        });
        let emissive = map("emissive_map", &|texel| texel);
        Pbr {
            name: "model".into(),
            roughness: if finish.is_some() { 1.0 } else { roughness(gloss) },
            emission: if emissive.is_some() { [1.0; 3] } else { light.map(|byte| f32::from(byte) / 255.0) },
            transparency: 1.0 - material.opacity(),
            has_holes: stack("albedo_map").is_some_and(|stack| stack.layers[0].chunks(4).any(|texel| texel[3] < 128)),
            is_two_sided: true,
            albedo: map("albedo_map", &|texel| texel),
            finish,
            normals,
            emissive,
            ..Pbr::default()
        }
    }
}
