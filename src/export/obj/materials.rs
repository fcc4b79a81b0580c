//! An OBJ's materials. Readers disagree on whether `Kd` multiplies `map_Kd`, so a texture has its colour painted in.

use crate::export::assembly::{Pbr, Picture, tinted};
use crate::export::cache::Identity;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Write};
use std::sync::Arc;

pub const TEXTURES: &str = "cityloom-textures";
/// A colour's channels are square roots, in this many steps, which are even to the eye and keep the materials few.
const STEPS: u8 = 32;
const WHITE: [u8; 3] = [STEPS; 3];
/// A texture's tints are rounded further until its copies take about this much.
const TINTED_BYTES: usize = 32 << 20;

/// OBJ has no vertex colours, so each colour of each material is a material.
#[derive(Default)]
pub struct Palette<'a> {
    entries: Vec<(&'a Pbr, [u8; 3])>,
    places: HashMap<(*const Pbr, [u8; 3]), usize>,
}

/// By their originals and their tints.
pub type TintedCopies = HashMap<(Identity<Picture>, [u8; 3]), Arc<Picture>>;
/// A tinted copy for each albedo map and each colour that it is used with.
type Albedos = HashMap<(*const Picture, [u8; 3]), Arc<Picture>>;

/// The step nearest to each channel of a vertex's colour.
pub fn rounded([red, green, blue, _]: [u8; 4]) -> [u8; 3] {
    [red, green, blue].map(|byte| (f32::from(byte).sqrt() * 2.0).round() as u8)
}

fn linear(colour: [u8; 3]) -> [f32; 3] {
    colour.map(|step| (f32::from(step) / f32::from(STEPS)).powi(2))
}

impl<'a> Palette<'a> {
    /// The name of a material in a rounded colour.
    pub fn add(&mut self, material: &'a Pbr, colour: [u8; 3]) -> String {
        let place = *self.places.entry((material, colour)).or_insert(self.entries.len());
        if place == self.entries.len() {
            self.entries.push((material, colour));
        }
        format!("{}-{place}", material.name)
    }

    /// Adds the textures that it names to `pictures`.
    pub fn write(
        &self,
        copies: &mut TintedCopies,
        pictures: &mut BTreeMap<String, Arc<Picture>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let albedos = self.tinted_albedos(copies)?;
        for (place, &(material, colour)) in self.entries.iter().enumerate() {
            let albedo = material.albedo.as_ref().map(|picture| &albedos[&(Arc::as_ptr(picture), colour)]);
            let ([red, green, blue], [r, g, b]) =
                (linear(if albedo.is_some() { WHITE } else { colour }), material.emission);
            writeln!(out, "\nnewmtl {}-{place}\nKd {red:.4} {green:.4} {blue:.4}", material.name)?;
            writeln!(out, "Ke {r:.3} {g:.3} {b:.3}\nKs 0.5 0.5 0.5")?;
            // `Ks` and `Ns` are as Blender writes them. These three are the extension for metallic-roughness.
            let metallic = if material.finish.is_some() { 0.0 } else { material.metallic };
            writeln!(out, "Pr {:.2}\nPm {metallic:.2}\nPc {:.2}", material.roughness, material.clear_coat)?;
            writeln!(
                out,
                "Ns {:.0}\nd {:.2}",
                1000.0 * (1.0 - material.roughness).powi(2),
                1.0 - material.transparency
            )?;
            let maps = [
                ("map_Kd", albedo),
                ("map_d", if material.has_holes { albedo } else { None }),
                ("norm", material.normals.as_ref()),
                ("map_Ke", material.emissive.as_ref()),
            ];
            for (keyword, picture) in maps.into_iter().filter_map(|(keyword, map)| Some((keyword, map?))) {
                let name = picture.file_name();
                let scale = match material.albedo_repeats {
                    Some(repeats) if keyword == "map_Kd" => format!("-s {repeats} 1 1 "),
                    _ => String::new(),
                };
                writeln!(out, "{keyword} {scale}{TEXTURES}/{name}")?;
                pictures.insert(name, picture.clone());
            }
        }
        Ok(())
    }

    fn tinted_albedos(&self, copies: &mut TintedCopies) -> io::Result<Albedos> {
        let mut uses = HashMap::new();
        for (material, colour) in &self.entries {
            if let Some(picture) = &material.albedo {
                uses.entry(Arc::as_ptr(picture)).or_insert((picture, Vec::new())).1.push(*colour);
            }
        }
        let mut albedos = HashMap::new();
        for (address, (picture, colours)) in uses {
            let tints = |grain: u8| colours.iter().map(|&it| coarsened(it, grain)).collect::<BTreeSet<_>>();
            let fits = |&grain: &u8| tints(grain).len().saturating_sub(1) * picture.bytes.len() <= TINTED_BYTES;
            let grain = [1, 2, 4].into_iter().find(fits).unwrap_or(8);
            let key = |tint: [u8; 3]| (Identity(picture.clone()), tint);
            let paint = |tint: [u8; 3]| match tint {
                WHITE => Ok((key(tint), picture.clone())),
                _ => Ok((key(tint), tinted(picture, linear(tint).into()).map_err(io::Error::other)?.into())),
            };
            let missing = tints(grain).into_par_iter().filter(|&tint| !copies.contains_key(&key(tint)));
            let painted: Vec<_> = missing.map(paint).collect::<io::Result<_>>()?;
            copies.extend(painted);
            albedos.extend(colours.iter().map(|&it| ((address, it), copies[&key(coarsened(it, grain))].clone())));
        }
        Ok(albedos)
    }
}

fn coarsened(colour: [u8; 3], grain: u8) -> [u8; 3] {
    colour.map(|step| (step + grain / 2) / grain * grain)
}
