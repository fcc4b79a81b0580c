//! Gives a tile textures of its own that fit a budget. Viewers keep a copy of each for every tile that names it, so
//! the city's atlases would fill their caches after a few tiles.

use super::mipmaps::{Encoding, Mipmap, Mipmaps};
use crate::export::{Assembly, Part, Pbr, Primitive};
use glam::{Vec2, Vec3};
use std::collections::HashMap;
use std::sync::Arc;

/// An atlas is cropped to the bands that a tile uses. Each is this many texels of its albedo high.
const BAND_TEXELS: u32 = 16;
/// As a share of a band: filtering reads this far beyond a triangle.
const BAND_MARGIN: f32 = 0.45;
/// No side is halved to less than this, which spares palettes.
const LEAST_TEXELS: u32 = 16;

/// What a tile draws with one material.
struct Usage {
    material: Arc<Pbr>,
    /// Its albedo, finish and emissive.
    maps: [Option<Map>; 3],
    /// Which are used, from the top. It is one band if it cannot be cropped.
    bands: Vec<bool>,
    /// Twice its triangles' area, in texture coordinates and in metres.
    areas: [f32; 2],
}

struct Map {
    mipmap: Arc<Mipmap>,
    level: usize,
}

/// Crops its atlases, and halves the finest of its textures until they have no more than `most_texels`.
/// Normal maps are left out.
pub fn fit(assembly: &mut Assembly, most_texels: u32, mipmaps: &Mipmaps) {
    let mut usages: Vec<Usage> = Vec::new();
    assembly.visit(|part, _| {
        for primitive in part.mesh.iter().flat_map(|mesh| mesh.iter()) {
            let known = usages.iter().position(|usage| Arc::ptr_eq(&usage.material, &primitive.material));
            let place = known.unwrap_or(usages.len());
            if known.is_none() {
                usages.push(Usage::new(&primitive.material, mipmaps));
            }
            usages[place].add(primitive);
        }
    });
    while usages.iter().map(Usage::texels).sum::<u64>() > most_texels.into() {
        let maps = usages.iter().enumerate().flat_map(|(i, usage)| (0..3).map(move |slot| (i, slot, usage)));
        let excesses = maps.filter_map(|(i, slot, usage)| Some((i, slot, usage.excess(slot)?)));
        let Some((i, slot, _)) = excesses.max_by(|a, b| a.2.total_cmp(&b.2)) else { break };
        usages[i].maps[slot].iter_mut().for_each(|map| map.level += 1);
    }
    let fitted: Vec<(Usage, Arc<Pbr>)> = usages.into_iter().map(Usage::with_material).collect();
    let mut meshes = HashMap::new();
    assembly.parts.iter_mut().for_each(|part| replace(part, &fitted, &mut meshes));
}

/// `meshes` has those that are done, by the addresses of their originals, so that parts still share them.
fn replace(part: &mut Part, fitted: &[(Usage, Arc<Pbr>)], meshes: &mut HashMap<usize, Arc<Vec<Primitive>>>) {
    if let Some(mesh) = part.mesh.take() {
        let done = meshes.entry(Arc::as_ptr(&mesh) as usize).or_insert_with(|| {
            let mut primitives = Arc::unwrap_or_clone(mesh);
            for primitive in &mut primitives {
                if let Some((usage, material)) =
                    fitted.iter().find(|it| Arc::ptr_eq(&it.0.material, &primitive.material))
                {
                    usage.remap(primitive);
                    primitive.material = material.clone();
                }
            }
            primitives.into()
        });
        part.mesh = Some(done.clone());
    }
    part.children.iter_mut().for_each(|child| replace(child, fitted, meshes));
}

impl Usage {
    fn new(material: &Arc<Pbr>, mipmaps: &Mipmaps) -> Self {
        let maps = [
            (&material.albedo, Encoding::Srgb),
            (&material.finish, Encoding::Linear),
            (&material.emissive, Encoding::Srgb),
        ]
        .map(|(picture, encoding)| Some(Map { mipmap: mipmaps.of(picture.as_ref()?, encoding), level: 0 }));
        let count = maps[0].as_ref().map_or(0, |albedo| albedo.size()[1] / BAND_TEXELS).max(1);
        let is_atlas = maps[0].as_ref().is_some_and(|albedo| albedo.size()[1] > albedo.size()[0])
            && maps.iter().flatten().all(|map| map.size()[1].is_multiple_of(count));
        let bands = if is_atlas && count > 1 { vec![false; count as usize] } else { vec![true] };
        Self { material: material.clone(), maps, bands, areas: [0.0; 2] }
    }

    fn add(&mut self, Primitive { corners, indices, .. }: &Primitive) {
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| Vec3::from(corners[index as usize].position));
            self.areas[1] += (b - a).cross(c - a).length();
            let [a, b, c] = triangle.map(|index| Vec2::from(corners[index as usize].uv));
            self.areas[0] += (b - a).perp_dot(c - a).abs();
            let (top, bottom, count) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y), self.bands.len());
            if count > 1 && top >= 0.0 && bottom <= 1.0 {
                let [first, last] = [top * count as f32 - BAND_MARGIN, bottom * count as f32 + BAND_MARGIN];
                self.bands[first as usize..=(last as usize).min(count - 1)].fill(true);
            } else if count > 1 {
                self.bands = vec![true];
            }
        }
    }

    fn used_bands(&self) -> usize {
        self.bands.iter().filter(|&&is_used| is_used).count()
    }

    fn texels(&self) -> u64 {
        let whole: u64 = self.maps.iter().flatten().map(|map| map.size().map(u64::from).iter().product::<u64>()).sum();
        whole * self.used_bands() as u64 / self.bands.len() as u64
    }

    /// How well a map can spare half its resolution: its texels to the square metre times their number, over their worth.
    /// None if it cannot be halved.
    fn excess(&self, slot: usize) -> Option<f32> {
        let [width, height] = self.maps[slot].as_ref()?.size();
        let keeps_bands = self.bands.len() == 1 || height.is_multiple_of(2 * self.bands.len() as u32);
        if width.min(height) < 2 * LEAST_TEXELS || !keeps_bands || self.material.has_text {
            return None;
        }
        // An edge that a mask cuts shows more than a colour does, and a colour or a glow more than gloss.
        let worth = match slot {
            0 if self.material.has_holes => 2.0,
            1 => 1.0 / 64.0,
            _ => 1.0,
        };
        let texels = width as f32 * height as f32;
        let repeats = if slot < 2 { self.material.albedo_repeats.unwrap_or(1.0) } else { 1.0 };
        let density = texels * repeats * self.areas[0] / self.areas[1];
        let kept = self.used_bands() as f32 / self.bands.len() as f32;
        Some(density * texels * kept / worth)
    }

    fn with_material(self) -> (Self, Arc<Pbr>) {
        let [albedo, finish, emissive] =
            self.maps.each_ref().map(|map| map.as_ref().map(|map| map.mipmap.picture(map.level, &self.bands)));
        let material = Pbr { albedo, finish, emissive, normals: None, ..Pbr::clone(&self.material) };
        (self, material.into())
    }

    fn remap(&self, primitive: &mut Primitive) {
        let (count, used) = (self.bands.len(), self.used_bands());
        if used == count {
            return;
        }
        let mut dropped_above = vec![0.0; count];
        (1..count).for_each(|band| dropped_above[band] = dropped_above[band - 1] + f32::from(!self.bands[band - 1]));
        for corner in &mut primitive.corners {
            let place = corner.uv[1] * count as f32;
            corner.uv[1] = (place - dropped_above[(place as usize).min(count - 1)]) / used as f32;
        }
    }
}

impl Map {
    fn size(&self) -> [u32; 2] {
        self.mipmap.size(self.level)
    }
}
