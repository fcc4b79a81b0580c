//! Which material each surface takes, and where in its textures.

use super::palettes::{self, Glow};
use super::{Key, Materials, Rounded, WATER_TRANSPARENCY, atlases, facades};
use crate::config::Pattern;
use crate::construction::{FLORA, STENCIL_LAYERS, bay_size_of, facing_of};
use crate::export::assembly::bake::facade::Facade;
use crate::export::assembly::bake::lamps::LAMP_BAYS;
use crate::export::assembly::bake::{HEADROOM, Rows};
use crate::export::cache::Identity;
use crate::mesh::{Class, Factors, Finish, Material, MaterialKind, Pane, Stage, Tiling, Vertex};
use crate::noise::Seed;
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// The mean of the stains on a pattern.
const STAIN: f32 = 0.95;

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

impl Materials<'_> {
    pub fn mapping(&self, material: &Arc<Material>, vertex: &Vertex, tint: Vec3) -> Mapping {
        let factors = material.factors(vertex, tint);
        match (material.kind, factors.tiling) {
            _ if material.stage == Stage::Water => Mapping::new(Key::Water, 0.0, 1.0 / (1.0 - WATER_TRANSPARENCY)),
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
    pub fn trim_mapping(&self, material: &Material, vertex: &Vertex, tint: Vec3) -> Option<(f32, Mapping)> {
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
        let factors = material.factors(vertex, tint);
        let width = if factors.tiling?.layer == Pattern::Plaster as u8 { NARROW_PLASTER_M } else { NARROW_M };
        Some((width, self.smooth_mapping(&factors)))
    }

    fn facade_mapping(&self, vertex: &Vertex) -> Mapping {
        let facing = facing_of(vertex);
        if facades::is_bare(&facing) {
            let Finish { detail, shape, .. } = facing.blank();
            let bare =
                self.mapping(&self.world.city().stock.patterned, &Vertex { detail, shape, ..*vertex }, Vec3::ONE);
            return Mapping { uv_scale: bare.uv_scale * bay_size_of(vertex), ..bare };
        }
        let facade = Facade::of(&facing);
        let ((key, row, colour), bays) = match &self.facade_atlas {
            Some(atlas) => (atlas.nearest(facade), LAMP_BAYS),
            None => ((Key::Facade(facade), facades::ONLY_ROW, Vec3::ONE), facades::bays_alone(facade)),
        };
        let row = Some(Row { shuffle: Some((Seed(facing.seed.into()), bays)), ..row });
        Mapping {
            uv_scale: Vec2::new(1.0 / bays as f32, 1.0),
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
            Some(glow) => (Key::Glow, glow.middle()),
            None if self.are_merged() => {
                (Key::Smooth { is_lacquered: factors.clear_coat >= 0.5 }, palettes::finish_place(factors))
            }
            None => (Key::Patterned(Pattern::Smooth as u8, Rounded::in_fifths(factors)), Vec2::ZERO),
        };
        Mapping { uv_offset, ..Mapping::new(key, 0.0, STAIN) }
    }
}
