//! The PBR material of each surface, baked once however many threads, tiles and assemblies ask for it.

mod atlases;
mod distant;
mod facades;
mod mapping;
mod models;
mod palettes;
mod rounded;

pub use mapping::{Mapping, Row};
pub use rounded::Rounded;

use super::bake::{self, facade::Facade};
use super::{Options, Pbr, Picture, Primitive, letters};
use crate::config::Pattern;
use crate::construction::{STENCIL_LAYERS, layer_name};
use crate::export::cache::{Cache, Identity};
use crate::mesh::{Material, Mesh};
use crate::world::World;
use atlases::Atlas;
use distant::Distant;
use facades::FacadeAtlas;
use std::sync::Arc;

/// The share of the light from under water that gets through its surface.
const WATER_TRANSPARENCY: f32 = 0.2;

/// All that tells one material from another.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Key {
    /// With a pattern's layer.
    Patterned(u8, Rounded),
    /// Any smooth surface that gives light.
    Glow,
    Facade(Facade),
    /// One of the user's.
    Model(Identity<Material>, Rounded),
    /// A layer of the plants' textures.
    Plant(u8),
    /// A layer of the blocks' textures.
    Voxel(u8),
    /// A page of Unicode.
    Letters(u32, Rounded),
    Water,
    Glass,
    Collision,
    Distant(Distant),
    /// This and those that follow each stand for many of the others, when meshes are merged.
    Smooth {
        is_lacquered: bool,
    },
    /// A stencil's layer, in any glow.
    Sign(u8),
    Atlas(usize),
    FacadePage(usize),
}

/// A mesh's originals, and their tint.
type MeshKey = (Vec<Identity<Mesh>>, u32);

pub struct Materials<'a> {
    pub(super) world: &'a World,
    /// For each layer of the blocks' textures, whether it takes its colour from the vertices.
    pub(super) tinted_blocks: Vec<bool>,
    /// There are none of these unless meshes are merged.
    atlases: Vec<Atlas>,
    facade_atlas: Option<FacadeAtlas>,
    made: Cache<Key, Arc<Pbr>>,
    /// By what they are for, and the numbers that they are made from.
    pictures: Cache<(&'static str, [usize; 2]), Option<Arc<Picture>>>,
    /// The gloss and the glow of facades.
    windows: Cache<Facade, [Option<Arc<Picture>>; 2]>,
    /// The meshes that parts share.
    pub(super) meshes: Cache<MeshKey, Arc<Vec<Primitive>>>,
}

impl<'a> Materials<'a> {
    /// Of the options only `merge` counts, so they serve any region, layers and detail.
    pub fn new(world: &'a World, options: &Options) -> Self {
        let (made, pictures, windows, meshes) = Default::default();
        let (mut atlases, mut facade_atlas) = (Vec::new(), None);
        if options.merge {
            atlases = Atlas::all(&world.city().stock.patterns);
            facade_atlas = Some(FacadeAtlas::of(world));
        }
        let blocks = world.block_textures();
        let tinted_blocks = (0..blocks.layers.len()).map(|layer| bake::is_tinted(blocks, layer as u8)).collect();
        Self { world, tinted_blocks, atlases, facade_atlas, made, pictures, windows, meshes }
    }

    fn are_merged(&self) -> bool {
        self.facade_atlas.is_some()
    }

    pub fn get(&self, key: &Key) -> Arc<Pbr> {
        self.made.get(key.clone(), || self.make(key).into())
    }

    fn picture(
        &self,
        purpose: &'static str,
        source: [usize; 2],
        make: impl FnOnce() -> Picture,
    ) -> Option<Arc<Picture>> {
        self.pictures.get((purpose, source), || Some(make().into()))
    }

    fn glows(&self) -> Option<Arc<Picture>> {
        self.picture("glows", [0; 2], palettes::glows)
    }

    fn make(&self, key: &Key) -> Pbr {
        let stock = &self.world.city().stock;
        let named = |name: &str, roughness: f32| Pbr { name: name.into(), roughness, ..Pbr::default() };
        let glowing = |plain: Pbr| Pbr { emission: [1.0; 3], emissive: self.glows(), ..plain };
        match *key {
            Key::Patterned(layer, factors) => self.patterned(layer, factors),
            Key::Glow => glowing(named("glow", 0.4)),
            Key::Facade(facade) => {
                let maps = || facades::window_maps(&stock.patterns, &[facade], [facades::bays_alone(facade); 2]);
                let windows = self.windows.get(facade.unpainted(), maps);
                facades::alone(&stock.patterns, facade, windows)
            }
            Key::Model(Identity(ref material), factors) => models::pbr(self, material, factors),
            Key::Plant(layer) => Atlas::of_plants(vec![layer]).pbr(self.are_merged()),
            Key::Voxel(layer) => {
                Pbr { albedo: Some(bake::block(self.world.block_textures(), layer).into()), ..named("block", 1.0) }
            }
            Key::Letters(page, factors) => Pbr {
                albedo: self.picture("letters", [page as usize, 0], || letters::page(&stock.font, page)),
                has_text: true,
                is_clamped: true,
                is_two_sided: false,
                ..factors.pbr("sign-letters".into()).cut_out_if(true)
            },
            Key::Water => {
                Pbr { transparency: WATER_TRANSPARENCY, is_two_sided: true, is_water: true, ..named("water", 0.1) }
            }
            Key::Glass => Pbr { transparency: 1.0 - stock.pane.opacity, is_two_sided: true, ..named("glass", 0.05) },
            Key::Collision => Pbr { is_collider: true, ..named("collision", 1.0) },
            Key::Distant(kind) => self.make_distant(kind),
            Key::Smooth { is_lacquered } => Pbr {
                metallic: 1.0,
                clear_coat: is_lacquered.into(),
                finish: self.picture("finishes", [0; 2], palettes::finishes),
                ..named(if is_lacquered { "lacquer" } else { "smooth" }, 1.0)
            },
            Key::Sign(layer) => {
                let (albedo, albedo_repeats) = (self.pattern(layer), Some(palettes::Glow::COUNT as f32));
                glowing(Pbr { albedo, albedo_repeats, has_text: true, ..named("sign", 0.8).cut_out_if(true) })
            }
            Key::Atlas(number) => self.atlases[number].pbr(true),
            Key::FacadePage(page) => {
                self.facade_atlas.as_ref().map(|atlas| atlas.page(&stock.patterns, page)).unwrap_or_default()
            }
        }
    }

    fn pattern(&self, layer: u8) -> Option<Arc<Picture>> {
        let (patterns, has_holes) = (&self.world.city().stock.patterns, STENCIL_LAYERS.contains(&layer));
        self.picture("pattern", [layer.into(), 0], || {
            bake::recoloured(patterns, &[layer], &|texel| bake::shade(texel, has_holes)).encoded(self.are_merged())
        })
    }

    fn patterned(&self, layer: u8, factors: Rounded) -> Pbr {
        let (patterns, has_holes) = (&self.world.city().stock.patterns, STENCIL_LAYERS.contains(&layer));
        let name = match (factors.glows(), has_holes) {
            (true, true) => "sign".into(),
            (true, false) => format!("glow-{}", layer_name(layer)),
            (false, _) => layer_name(layer).into(),
        };
        if layer == Pattern::Smooth as u8 {
            return factors.pbr(name);
        }
        let albedo = self.pattern(layer);
        Pbr {
            emissive: if factors.glows() { albedo.clone() } else { None },
            albedo,
            normals: self
                .pictures
                .get(("relief", [layer.into(), 0]), || bake::relief(patterns, &[layer]).map(Arc::new)),
            ..factors.pbr(name).cut_out_if(has_holes)
        }
    }
}
