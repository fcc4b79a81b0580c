//! The PBR material of each surface, baked once however many threads, tiles and assemblies ask for it.

mod atlases;
mod cache;
mod facades;
mod models;
mod palettes;
mod rounded;

use super::bake::facade::{BAYS, Facade};
use super::bake::{self, HEADROOM, Rows};
use super::{Options, Pbr, Picture, Primitive};
use crate::config::Pattern;
use crate::construction::{FLORA, STENCIL_LAYERS, bay_size_of, facing_of, layer_name};
use crate::mesh::{Class, Factors, Finish, Material, MaterialKind, Pane, Stage, Tiling, Vertex};
use crate::noise::Seed;
use crate::world::World;
use atlases::Atlas;
use cache::{Cache, Identity};
use facades::FacadeAtlas;
use glam::{Vec2, Vec3};
use palettes::Glow;
use rounded::Rounded;
use std::sync::Arc;

/// The mean of the stains on a pattern.
const STAIN: f32 = 0.95;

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
    Water,
    Glass,
    Collision,
    /// This and those that follow each stand for many of the others, when meshes are merged.
    Smooth {
        is_lacquered: bool,
    },
    /// A stencil's layer, in any glow.
    Sign(u8),
    Atlas(usize),
    FacadePage(usize),
}

/// How a surface's vertices use their material.
pub struct Mapping {
    pub key: Key,
    pub uv_scale: Vec2,
    pub uv_offset: Vec2,
    /// Where each repeat of the texture is, if that is not the whole picture.
    pub row: Option<Row>,
    /// Multiplies the vertices' colours.
    pub shade: f32,
    /// Replaces them.
    pub colour: Option<Vec3>,
}

/// One of a picture's rows.
#[derive(Clone, Copy)]
pub struct Row {
    pub rows: Rows,
    pub number: u32,
    /// Shifts each repeat sideways by a random number of this many steps, so that lit windows form no columns.
    pub shuffle: Option<(Seed, u32)>,
}

impl Mapping {
    fn new(key: Key, repeats: f32, shade: f32) -> Self {
        Self { key, uv_scale: Vec2::splat(repeats), uv_offset: Vec2::ZERO, row: None, shade, colour: None }
    }

    /// Whether each fan of its triangles is one flat, convex face, as a facade's are.
    pub fn is_flat(&self) -> bool {
        matches!(self.key, Key::Facade(_) | Key::FacadePage(_))
    }
}

pub struct Materials<'a> {
    pub(super) world: &'a World,
    /// There are none of these unless meshes are merged.
    atlases: Vec<Atlas>,
    facade_atlas: Option<FacadeAtlas>,
    made: Cache<Key, Arc<Pbr>>,
    /// By what they are for, and the numbers that they are made from.
    pictures: Cache<(&'static str, [usize; 2]), Option<Arc<Picture>>>,
    /// The gloss and the glow of facades.
    windows: Cache<Facade, [Option<Arc<Picture>>; 2]>,
    /// The meshes that parts share, by the address of their first original and their tint.
    pub meshes: Cache<(usize, u32), Arc<Vec<Primitive>>>,
}

impl<'a> Materials<'a> {
    /// Of the options only `merge` counts, so they serve any region, layers and detail.
    pub fn new(world: &'a World, options: &Options) -> Self {
        let (made, pictures, windows, meshes) = Default::default();
        let mut materials = Self { world, atlases: Vec::new(), facade_atlas: None, made, pictures, windows, meshes };
        if options.merge {
            materials.atlases = Atlas::all(&world.city().stock.patterns);
            materials.facade_atlas = Some(FacadeAtlas::of(world));
        }
        materials
    }

    fn are_merged(&self) -> bool {
        self.facade_atlas.is_some()
    }

    pub fn mapping(&self, material: &Arc<Material>, vertex: &Vertex) -> Mapping {
        let factors = material.factors(vertex);
        match (material.kind, factors.tiling) {
            _ if material.stage == Stage::Water => Mapping::new(Key::Water, 0.0, 1.0),
            _ if material.pane == Some(Pane::Clear) => Mapping::new(Key::Glass, 0.0, 1.0),
            (MaterialKind::Facade, _) => self.facade_mapping(vertex),
            (MaterialKind::Model, _) => {
                Mapping::new(Key::Model(Identity(material.clone()), Rounded::exactly(&factors)), 1.0, 1.0)
            }
            (MaterialKind::Plant, Some(Tiling { layer, .. })) => {
                let alone = Mapping::new(Key::Plant(layer), 1.0, HEADROOM);
                atlases::gathered(&self.atlases, &FLORA.textures, layer, alone)
            }
            (_, Some(tiling)) if tiling.layer != Pattern::Smooth as u8 => self.pattern_mapping(tiling, &factors),
            _ => self.smooth_mapping(&factors),
        }
    }

    /// A pattern does not show on narrow trim, whose texture coordinates are dear. Gives a width, and the mapping of a
    /// face that is narrower.
    pub fn trim_mapping(&self, material: &Material, vertex: &Vertex) -> Option<(f32, Mapping)> {
        const NARROW_M: f32 = 0.15;
        /// Plaster hardly has a pattern.
        const NARROW_PLASTER_M: f32 = 1.0;
        let is_built = matches!(Class::of(vertex.object).0, Class::Building | Class::Fence);
        if !(self.are_merged()
            && is_built
            && material.kind == MaterialKind::Patterned
            && material.stage == Stage::Solid)
        {
            return None;
        }
        let factors = material.factors(vertex);
        let width = if factors.tiling?.layer == Pattern::Plaster as u8 { NARROW_PLASTER_M } else { NARROW_M };
        Some((width, self.smooth_mapping(&factors)))
    }

    fn facade_mapping(&self, vertex: &Vertex) -> Mapping {
        let facing = facing_of(vertex);
        if facades::is_bare(&facing) {
            let Finish { detail, shape, .. } = facing.blank();
            let bare = self.mapping(&self.world.city().stock.patterned, &Vertex { detail, shape, ..*vertex });
            return Mapping { uv_scale: bare.uv_scale * bay_size_of(vertex), ..bare };
        }
        let facade = Facade::of(&facing);
        let (key, row, colour) = match &self.facade_atlas {
            Some(atlas) => atlas.nearest(facade),
            None => (Key::Facade(facade), facades::ONLY_ROW, Vec3::ONE),
        };
        let row = Some(Row { shuffle: Some((Seed(facing.seed.into()), BAYS)), ..row });
        Mapping {
            uv_scale: Vec2::new(1.0 / BAYS as f32, 1.0),
            row,
            colour: Some(colour),
            ..Mapping::new(key, 1.0, 1.0)
        }
    }

    fn pattern_mapping(&self, Tiling { layer, repeats }: Tiling, factors: &Factors) -> Mapping {
        let mapping = |key: Key| Mapping::new(key, repeats, STAIN * HEADROOM);
        if !self.are_merged() {
            return mapping(Key::Patterned(layer, Rounded::in_fifths(factors)));
        }
        let alone = mapping(Key::Patterned(layer, Rounded::usual(layer, factors)));
        match Glow::nearest(factors.emission) {
            None => atlases::gathered(&self.atlases, &self.world.city().stock.patterns, layer, alone),
            Some(glow) if STENCIL_LAYERS.contains(&layer) => {
                Mapping { uv_scale: Glow::CELL * repeats, uv_offset: glow.corner(), ..mapping(Key::Sign(layer)) }
            }
            Some(_) => alone,
        }
    }

    fn smooth_mapping(&self, factors: &Factors) -> Mapping {
        let (key, uv_offset) = match Glow::nearest(factors.emission) {
            Some(glow) => (Key::Glow, glow.corner() + Glow::CELL / 2.0),
            None if self.are_merged() => {
                (Key::Smooth { is_lacquered: factors.clear_coat >= 0.5 }, palettes::finish_place(factors))
            }
            None => (Key::Patterned(Pattern::Smooth as u8, Rounded::in_fifths(factors)), Vec2::ZERO),
        };
        Mapping { uv_offset, ..Mapping::new(key, 0.0, STAIN) }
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

    fn make(&self, key: &Key) -> Pbr {
        let stock = &self.world.city().stock;
        let named = |name: &str, roughness: f32| Pbr { name: name.into(), roughness, ..Pbr::default() };
        let glowing =
            |plain: Pbr| Pbr { emission: [1.0; 3], emissive: self.picture("glows", [0; 2], palettes::glows), ..plain };
        match *key {
            Key::Patterned(layer, factors) => self.patterned(layer, factors),
            Key::Glow => glowing(named("glow", 0.4)),
            Key::Facade(facade) => {
                let windows = self.windows.get(facade.unpainted(), || facades::window_maps(&[facade]));
                facades::alone(&stock.patterns, facade, windows)
            }
            Key::Model(Identity(ref material), factors) => models::pbr(self, material, factors),
            Key::Plant(layer) => Atlas::of_plants(vec![layer]).pbr(self.are_merged()),
            Key::Voxel(layer) => {
                Pbr { albedo: Some(bake::block(self.world.block_textures(), layer).into()), ..named("block", 1.0) }
            }
            Key::Water => Pbr { transparency: 0.12, is_two_sided: true, ..named("water", 0.1) },
            Key::Glass => Pbr { transparency: 1.0 - stock.pane.opacity, is_two_sided: true, ..named("glass", 0.05) },
            Key::Collision => Pbr { is_collider: true, ..named("collision", 1.0) },
            Key::Smooth { is_lacquered } => Pbr {
                metallic: 1.0,
                clear_coat: is_lacquered.into(),
                finish: self.picture("finishes", [0; 2], palettes::finishes),
                ..named(if is_lacquered { "lacquer" } else { "smooth" }, 1.0)
            },
            Key::Sign(layer) => {
                let albedo = Some(palettes::once_for_each_glow(&stock.patterns, layer).into());
                glowing(Pbr { albedo, ..named("sign", 0.8).cut_out_if(true) })
            }
            Key::Atlas(number) => self.atlases[number].pbr(true),
            Key::FacadePage(page) => {
                self.facade_atlas.as_ref().map(|atlas| atlas.page(&stock.patterns, page)).unwrap_or_default()
            }
        }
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
        let albedo = self.picture("pattern", [layer.into(), 0], || {
            bake::recoloured(patterns, &[layer], &|texel| bake::shade(texel, has_holes)).encoded(self.are_merged())
        });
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
