//! The PBR material that stands for each of the renderer's, made once however many threads ask.

use super::{Layer, Options, Pbr, Picture, Primitive, bake};
use crate::config::Pattern;
use crate::construction::{CUTOUT, FLORA, layer_name};
use crate::mesh::{Factors, Material, MaterialKind, Stage, TextureStack, Uniform, Vertex};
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
    /// With a pattern's layer.
    Patterned(u8, Rounded),
    /// A pattern's layer, the wall's colour and paint, and the windows' shape.
    Facade(u8, [u8; 4], [u8; 4]),
    /// One of the user's.
    Model(Identity, Rounded),
    /// A layer of the plants' textures.
    Plant(u8),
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
    pub(super) world: &'a World,
    are_lamps_on: bool,
    made: Shelf<Key, Arc<Pbr>>,
    /// By what they are for, and the numbers that they are made from.
    pictures: Shelf<(&'static str, usize), Arc<Picture>>,
    /// By a pattern's layer.
    reliefs: Shelf<u8, Option<Arc<Picture>>>,
    /// The meshes that parts share, by the address of their first original and their tint.
    pub meshes: Shelf<(usize, u32), Arc<Vec<Primitive>>>,
}

/// A surface's factors, rounded so that the materials stay few. Each is a share of 255.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rounded {
    roughness: u8,
    metalness: u8,
    clear_coat: u8,
    emission: [u8; 3],
}

impl Rounded {
    /// `steps` is how many shares there are above 0.
    fn of(factors: &Factors, are_lamps_on: bool, steps: f32) -> Self {
        /// Engines draw no highlight on what is perfectly smooth.
        const LEAST_ROUGHNESS: u8 = 20;
        let byte = |share: f32| ((share * steps).round() / steps * 255.0).round() as u8;
        let emission = if are_lamps_on { factors.emission } else { glam::Vec3::ZERO };
        Self {
            roughness: byte(factors.roughness).max(LEAST_ROUGHNESS),
            metalness: byte(factors.metalness),
            clear_coat: byte(factors.clear_coat),
            emission: (emission / emission.max_element().max(1.0) * 255.0).round().as_u8vec3().into(),
        }
    }

    fn pbr(self, name: String) -> Pbr {
        let share = |byte: u8| f32::from(byte) / 255.0;
        Pbr {
            name,
            roughness: share(self.roughness),
            metallic: share(self.metalness),
            clear_coat: share(self.clear_coat),
            emission: self.emission.map(share),
            ..Pbr::default()
        }
    }
}

impl<'a> Materials<'a> {
    pub fn new(world: &'a World, options: &Options) -> Self {
        let (made, pictures, reliefs, meshes) = Default::default();
        Self { world, are_lamps_on: options.layers.contains(&Layer::Lights), made, pictures, reliefs, meshes }
    }

    /// A vertex's material, the factor for its texture coordinates, and that for its colour unless the texture has it.
    pub fn key(&self, material: &Arc<Material>, vertex: &Vertex) -> (Key, f32, Option<f32>) {
        /// The mean of the stains on a pattern.
        const STAIN: f32 = 0.95;
        /// The city's own finishes are many, so they are rounded to fifths. A user's are kept as they are.
        const STEPS: [f32; 2] = [5.0, 255.0];
        let factors = material.factors(vertex);
        let rounded =
            Rounded::of(&factors, self.are_lamps_on, STEPS[usize::from(material.kind == MaterialKind::Model)]);
        match (material.kind, factors.tiling) {
            _ if material.stage == Stage::Water => (Key::Water, 0.0, Some(1.0)),
            _ if Arc::ptr_eq(material, &self.world.city().stock.pane) => (Key::Glass, 0.0, Some(1.0)),
            _ if FLORA.owns(material) => (Key::Plant(vertex.detail[0]), 1.0, Some(bake::HEADROOM)),
            (MaterialKind::Facade, _) => {
                (Key::Facade(vertex.detail[0], vertex.colour, vertex.shape), 1.0 / bake::BAYS as f32, None)
            }
            (MaterialKind::Model, _) => (Key::Model(Identity(material.clone()), rounded), 1.0, Some(1.0)),
            (_, Some(tiling)) if tiling.layer != Pattern::Smooth as u8 => {
                (Key::Patterned(tiling.layer, rounded), tiling.repeats, Some(STAIN * bake::HEADROOM))
            }
            _ => (Key::Patterned(Pattern::Smooth as u8, rounded), 0.0, Some(STAIN)),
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
        match *key {
            Key::Patterned(layer, factors) => {
                let lit = if factors.emission == [0; 3] { "" } else { "-lit" };
                let plain = factors.pbr(format!("{}{lit}", layer_name(layer)));
                if layer == Pattern::Smooth as u8 {
                    return plain;
                }
                let has_holes = layer_name(layer) == CUTOUT;
                Pbr {
                    albedo: self.picture("pattern", layer.into(), || bake::pattern(patterns, layer, has_holes)),
                    normals: self.reliefs.get(layer, || bake::relief(patterns, layer).map(Arc::new)),
                    has_holes,
                    is_two_sided: has_holes,
                    ..plain
                }
            }
            Key::Facade(layer, colour, shape) => Pbr {
                name: format!("facade-{}", layer_name(layer)),
                roughness: 1.0,
                metallic: 1.0,
                albedo: Some(bake::facade(patterns, layer, colour, shape).into()),
                finish: self
                    .picture("glazing", (u32::from_le_bytes(shape) & WITHOUT_PAINT) as usize, || bake::glazing(shape)),
                ..Pbr::default()
            },
            Key::Model(Identity(ref material), factors) => self.model(material, factors),
            Key::Plant(layer) => {
                let has_holes = FLORA.textures.layers[usize::from(layer)].chunks(4).any(|texel| texel[3] < 128);
                Pbr {
                    name: if has_holes { "leaves" } else { "plant" }.into(),
                    roughness: 0.8,
                    albedo: Some(bake::pattern(&FLORA.textures, layer, has_holes).into()),
                    has_holes,
                    is_two_sided: has_holes,
                    ..Pbr::default()
                }
            }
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
                let transparency = 1.0 - self.world.city().stock.pane.opacity;
                Pbr { name: "glass".into(), roughness: 0.05, transparency, is_two_sided: true, ..Pbr::default() }
            }
            Key::Collision => Pbr { name: "collision".into(), roughness: 1.0, ..Pbr::default() },
        }
    }

    fn model(&self, material: &Material, factors: Rounded) -> Pbr {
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
        let plain = factors.pbr("model".into());
        let finish =
            map("specular_map", &|texel| [255, 255 - ((1.0 - plain.roughness) * f32::from(texel[1])) as u8, 255, 255]);
        let emissive = map("emissive_map", &|texel| texel);
        Pbr {
            roughness: if finish.is_some() { 1.0 } else { plain.roughness },
            emission: if emissive.is_some() { [1.0; 3] } else { plain.emission },
            transparency: 1.0 - material.opacity,
            has_holes: stack("albedo_map").is_some_and(|stack| stack.layers[0].chunks(4).any(|texel| texel[3] < 128)),
            is_two_sided: true,
            albedo: map("albedo_map", &|texel| texel),
            finish,
            normals,
            emissive,
            ..plain
        }
    }
}
