//! An assembly as Wavefront OBJ, with its MTL and a folder of textures. OBJ cannot share meshes, or hold lights.

mod library;
mod materials;

use super::assembly::{Assembly, Primitive};
use crate::error::Result;
use crate::files::{self, Draft, Inputs};
use glam::{DAffine3, Vec3};
use materials::{Palette, TEXTURES, TintedCopies};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

/// All the files appear together. Textures are named by their content, so exports in one folder share them.
pub fn save_obj(assembly: &Assembly, path: &Path) -> Result<()> {
    ObjWriter::default().save(assembly, path, &Inputs::new(Vec::new))
}

/// Fails if the OBJ file or its material file would replace an input.
pub(crate) fn check_obj_output(path: &Path, inputs: &Inputs) -> Result<()> {
    inputs.protect_from(path)?;
    library::name(path, inputs).map(drop)
}

/// It tints each texture once, however many files it writes.
#[derive(Default)]
pub(crate) struct ObjWriter {
    tinted: TintedCopies,
}

impl ObjWriter {
    /// [`save_obj`], but it writes nothing if its materials or textures would replace an input.
    pub fn save(&mut self, assembly: &Assembly, path: &Path, inputs: &Inputs) -> Result<()> {
        let (library, mut palette, mut pictures) = (library::name(path, inputs)?, Palette::default(), BTreeMap::new());
        let geometry = Draft::write(path, |out| write_geometry(assembly, &library, &mut palette, out))?;
        let materials = Draft::write(&path.with_file_name(&library), |out| {
            writeln!(out, "{}", library::signature(path))?;
            palette.write(&mut self.tinted, &mut pictures, out)
        })?;
        let (folder, mut drafts) = (path.with_file_name(TEXTURES), Vec::new());
        for (name, picture) in pictures {
            let path = folder.join(name);
            if path.is_file() && std::fs::read(&path).is_ok_and(|bytes| bytes == picture.bytes) {
                continue;
            }
            inputs.protect_from(&path)?;
            files::create_folder(&folder)?;
            drafts.push(Draft::write(&path, |out| out.write_all(&picture.bytes))?);
        }
        drafts.extend([materials, geometry]);
        Draft::commit_all(drafts)
    }
}

fn write_geometry<'a>(
    assembly: &'a Assembly,
    library: &str,
    palette: &mut Palette<'a>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "# cityloom: metres, with x east, y up and z south")?;
    if let Some(credit) = assembly.credit {
        writeln!(out, "# {credit}")?;
    }
    writeln!(out, "mtllib {library}")?;
    let (mut placed, mut written) = (Vec::new(), 0);
    assembly.visit(|part, to_world| {
        let Some(mesh) = &part.mesh else { return };
        if part.instances.is_empty() {
            placed.push((&part.name, mesh, to_world));
        }
        placed.extend(part.instances.iter().map(|copy| (&part.name, mesh, to_world * copy.transform())));
    });
    for (name, mesh, to_world) in placed {
        writeln!(out, "o {name}")?;
        for primitive in mesh.iter() {
            write_primitive(primitive, &to_world, written, palette, out)?;
            written += primitive.corners.len();
        }
    }
    Ok(())
}

fn write_primitive<'a>(
    primitive: &'a Primitive,
    to_world: &DAffine3,
    first: usize,
    palette: &mut Palette<'a>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let short = |number: f64| (number * 1e4).round() / 1e4 + 0.0;
    let mut places = Vec::new();
    for corner in &primitive.corners {
        let at = to_world.transform_point3(Vec3::from(corner.position).into()).map(short);
        let normal = to_world.transform_vector3(Vec3::from(corner.normal).into()).normalize().map(short);
        let [u, v] = [corner.uv[0], 1.0 - corner.uv[1]].map(|it| short(it.into()));
        writeln!(out, "v {} {} {}\nvn {} {} {}\nvt {u} {v}", at.x, at.y, at.z, normal.x, normal.y, normal.z)?;
        places.push(at);
    }
    let mut faces: BTreeMap<[u8; 3], Vec<[usize; 3]>> = BTreeMap::new();
    for triangle in primitive.indices.chunks_exact(3).map(|it| [0, 1, 2].map(|i| it[i] as usize)) {
        let colour = materials::rounded(primitive.corners[triangle[0]].colour);
        let [a, b, c] = triangle.map(|corner| places[corner]);
        // Rounding may have left it no area.
        if (b - a).cross(c - a).length() > 1e-7 {
            faces.entry(colour).or_default().push(triangle);
        }
    }
    for (colour, triangles) in faces {
        writeln!(out, "usemtl {}", palette.add(&primitive.material, colour))?;
        for [a, b, c] in triangles.into_iter().map(|triangle| triangle.map(|corner| first + corner + 1)) {
            writeln!(out, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
        }
    }
    Ok(())
}
