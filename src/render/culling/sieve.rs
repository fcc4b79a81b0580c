//! Takes from a draw list what cannot show in a pass, and orders the rest so that little is shaded twice.
//!
//! A GPU gets whole draws. A software rasteriser pays so much for each triangle that it is worth picking them out.

use super::patches::{FaceTest, PatchCache, Patches, Sides};
use crate::geom::Bounds3;
use crate::gpu::DrawState;
use crate::mesh::{Class, Instance, Mesh, Stage, Vertices};
use crate::scene::Draw;
use glam::{DVec3, DVec4};
use rayon::prelude::*;

/// A mesh that is less wide than this is drawn before wider ones.
const NARROW_M: f64 = 64.0;

/// One thread picks from this many draws at a time.
const PICKED_TOGETHER: usize = 16;

/// What is thinner casts no shadow that survives the filter.
const THINNEST_TEXELS: f64 = 0.35;
/// With wider texels, no one sees the light that leaks under the foot of a slope that casts from behind.
const COARSE_TEXEL_M: f64 = 0.1;
/// A map with wider texels holds whole forests, at a few texels a tree.
const WIDEST_TEXEL_FOR_TREES_M: f64 = 1.5;

/// A blurred picture can do without faces that are narrower than this, and copies of a mesh that are smaller.
const NARROWEST_PIXELS: f64 = 0.7;
const SMALLEST_PIXELS: f64 = 2.5;

/// What a pass can do without, where triangles and instances are picked.
#[derive(Clone, Copy, Default)]
struct Thrift {
    /// How wide a face must look from a direction.
    thinnest_m: f64,
    /// A pixel's width 1 m from the eye, if the picture is blurred.
    pixel_m: f64,
    /// See [`Sides::ByClass`].
    casts_land_from_behind: bool,
}

pub struct Sieve<'a> {
    /// False only if nothing of a draw that lies in a box can show.
    pub may_show: &'a (dyn Fn(&Draw, Bounds3) -> bool + Sync),
    /// Where the pass looks from: a point with a `w` of 1, or a direction with 0.
    pub viewpoint: DVec4,
    /// Without it, draws stay whole.
    pub patches: Option<&'a PatchCache>,
}

#[derive(Default)]
pub struct Sifted<'a> {
    /// In the order to draw them.
    pub draws: Vec<Draw<'a>>,
    /// Between them, these hold all that the draws can show.
    pub boxes: Vec<Bounds3>,
}

/// What is small covers what is large, so it goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Furniture,
    /// It is one thing, which may stand among the many of a merged mesh.
    Narrow,
    Upright,
    /// Cards that stand for far things, and are dear to fill.
    Distant,
    Floor,
    /// It may lie under the floors.
    Land,
    Paint,
}

impl Rank {
    fn of(draw: &Draw, is_floor: bool) -> Self {
        match draw.drawable.material.stage {
            Stage::Decal | Stage::Water | Stage::Glass => Self::Paint,
            _ if matches!(draw.drawable.mesh.vertices(), Vertices::Voxel(_)) => Self::Land,
            _ if is_floor && !draw.drawable.is_enclosed() => Self::Floor,
            Stage::Cutout if draw.drawable.span.start > 0.0 && draw.drawable.span.end.is_infinite() => Self::Distant,
            Stage::Cutout => Self::Furniture,
            _ if draw.drawable.instances.is_some() => Self::Furniture,
            _ if (draw.bounds.max - draw.bounds.min).truncate().max_element() < NARROW_M => Self::Narrow,
            _ => Self::Upright,
        }
    }
}

impl Sieve<'_> {
    pub fn sift<'a: 'b, 'b>(&self, draws: impl IntoIterator<Item = &'b Draw<'a>>) -> Sifted<'a> {
        self.sift_with(Thrift::default(), draws)
    }

    /// For a picture that is only mirrored, whose pixels are so wide 1 m from the eye.
    pub fn sift_blurred<'a: 'b, 'b>(&self, pixel_m: f64, draws: impl IntoIterator<Item = &'b Draw<'a>>) -> Sifted<'a> {
        self.sift_with(Thrift { pixel_m, ..Thrift::default() }, draws)
    }

    /// For a map with texels so wide, from a direction.
    pub fn sift_map<'a: 'b, 'b>(&self, texel_m: f64, draws: impl IntoIterator<Item = &'b Draw<'a>>) -> Sifted<'a> {
        self.sift_with(Thrift { thinnest_m: THINNEST_TEXELS * texel_m, ..Thrift::default() }, draws)
    }

    /// For a shadow map of the sun's. The triangles that it picks must be drawn whichever way they face.
    pub fn sift_casters<'a>(&self, texel_m: f64, draws: &[Draw<'a>]) -> Sifted<'a> {
        let thrift = Thrift {
            thinnest_m: THINNEST_TEXELS * texel_m,
            casts_land_from_behind: texel_m > COARSE_TEXEL_M,
            pixel_m: 0.0,
        };
        let spares_trees = self.patches.is_some() && texel_m > WIDEST_TEXEL_FOR_TREES_M;
        let is_trees = |draw: &Draw| draw.instances().is_some() && draw.drawable.material.stage == Stage::Cutout;
        self.sift_with(thrift, draws.iter().filter(|draw| !(spares_trees && is_trees(draw))))
    }

    fn sift_with<'a: 'b, 'b>(&self, thrift: Thrift, draws: impl IntoIterator<Item = &'b Draw<'a>>) -> Sifted<'a> {
        let draws: Vec<&Draw> = draws.into_iter().filter(|draw| (self.may_show)(draw, draw.bounds)).collect();
        let Some(patches) = self.patches else {
            let (boxes, draws) = draws.into_iter().map(|draw| (draw.bounds, draw.clone())).unzip();
            return Sifted { draws, boxes };
        };
        let pick = |some: &[&Draw<'a>]| {
            let (mut ranked, mut boxes) = (Vec::new(), Vec::new());
            for draw in some {
                if let Some(all) = draw.instances() {
                    ranked.extend(self.instances(draw, all, thrift, &mut boxes).map(|it| (Rank::of(draw, false), it)));
                } else {
                    let parts = patches.with(draw.drawable, |own| self.triangles(draw, own, thrift, &mut boxes));
                    let ranks = [false, true].map(|is_floor| Rank::of(draw, is_floor));
                    ranked.extend(ranks.into_iter().zip(parts).filter(|(_, part)| part.triangles() > 0));
                }
            }
            (ranked, boxes)
        };
        let (ranked, boxes): (Vec<_>, Vec<_>) = draws.par_chunks(PICKED_TOGETHER).map(pick).unzip();
        let mut ranked: Vec<(Rank, Draw)> = ranked.into_iter().flatten().collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        Sifted { draws: ranked.into_iter().map(|(_, draw)| draw).collect(), boxes: boxes.concat() }
    }

    fn eye(&self) -> Option<DVec3> {
        (self.viewpoint.w > 0.0).then(|| self.viewpoint.truncate())
    }

    /// In metres, or 0 for a picture that is sharp.
    fn pixel_at(&self, bounds: Bounds3, thrift: Thrift) -> f64 {
        if thrift.pixel_m > 0.0 { thrift.pixel_m * bounds.distance_to(self.viewpoint.truncate()) } else { 0.0 }
    }

    /// Nearest first. Paint keeps its order, since later coats cover earlier ones.
    fn keep<T>(&self, draw: &Draw, placed: impl Iterator<Item = (T, Bounds3)>) -> Vec<(T, Bounds3)> {
        let mut kept: Vec<(T, Bounds3)> = placed.filter(|&(_, bounds)| (self.may_show)(draw, bounds)).collect();
        if let Some(eye) = self.eye().filter(|_| draw.drawable.material.stage <= Stage::Cutout) {
            kept.sort_by_cached_key(|(_, bounds)| bounds.distance_to(eye).to_bits());
        }
        kept
    }

    fn instances<'a>(
        &self,
        draw: &Draw<'a>,
        all: &[Instance],
        thrift: Thrift,
        boxes: &mut Vec<Bounds3>,
    ) -> Option<Draw<'a>> {
        let own = draw.drawable.mesh.bounds();
        let placed = all.iter().map(|&instance| (instance, own.transformed(&(draw.to_world * instance.transform()))));
        let placed = placed.filter(|&(_, bounds)| {
            (bounds.max - bounds.min).max_element() >= SMALLEST_PIXELS * self.pixel_at(bounds, thrift)
        });
        let (chosen, kept): (Vec<Instance>, Vec<Bounds3>) = self.keep(draw, placed).into_iter().unzip();
        boxes.extend(kept);
        (!chosen.is_empty()).then_some(Draw { chosen: Some(chosen), indices: None, ..*draw })
    }

    /// What stands up, and the floors. Back faces go too.
    fn triangles<'a>(
        &self,
        draw: &Draw<'a>,
        patches: &Patches,
        thrift: Thrift,
        boxes: &mut Vec<Bounds3>,
    ) -> [Draw<'a>; 2] {
        let (mesh, stage) = (&draw.drawable.mesh, draw.drawable.material.stage);
        let has_floors_apart = self.eye().is_some() && Rank::of(draw, true) == Rank::Floor;
        let kept = self.keep(draw, patches.all.iter().map(|it| (it, it.bounds.transformed(&draw.to_world))));
        let sides = if !DrawState::of(stage).hides_back_faces {
            Sides::Both
        } else if draw.to_world.matrix3.determinant() < 0.0 {
            // A mirrored mesh shows the other side of each face.
            Sides::Back
        } else if !thrift.casts_land_from_behind {
            Sides::Front
        } else {
            Sides::ByClass
        };
        let viewpoint = (glam::DMat4::from(draw.to_world.inverse()) * self.viewpoint).as_vec4();
        // In a scaled mesh's space, the direction and the breadths have each shrunk by the scale.
        let thinnest = thrift.thinnest_m as f32 * viewpoint.length_squared();
        let narrowest_pixels = if is_land(mesh) { 0.0 } else { NARROWEST_PIXELS / draw.to_world.x_axis.length() };
        let mut parts = [Vec::new(), Vec::new()];
        for (patch, bounds) in kept {
            let part = &mut parts[usize::from(patch.is_floor && has_floors_apart)];
            let known = part.len();
            let narrowest = (narrowest_pixels * self.pixel_at(bounds, thrift)) as f32;
            patches.append(patch, mesh, FaceTest { viewpoint, sides, thinnest, narrowest }, part);
            boxes.extend((part.len() > known).then_some(bounds));
        }
        parts.map(|part| Draw { chosen: None, indices: Some(part.into_flattened()), ..*draw })
    }
}

fn is_land(mesh: &Mesh) -> bool {
    match mesh.vertices() {
        Vertices::Voxel(_) => true,
        Vertices::Standard(all) => {
            [all.first(), all.last()].into_iter().flatten().all(|it| Class::of(it.object).0 == Class::Terrain)
        }
    }
}
