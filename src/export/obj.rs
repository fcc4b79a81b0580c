//! An assembly as Wavefront OBJ, with its MTL and a folder of textures. OBJ cannot share meshes, or hold lights.

use super::assembly::{Assembly, Pbr, Picture, Primitive};
use crate::error::{Error, Result};
use crate::files::Draft;
use glam::{DAffine3, Vec3};
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

const TEXTURES: &str = "cityloom-textures";

/// OBJ has no vertex colours, so each colour of each material is a material.
#[derive(Default)]
struct Palette<'a> {
    entries: Vec<(&'a Pbr, [u8; 3])>,
    places: HashMap<(*const Pbr, [u8; 3]), usize>,
}

/// All the files appear together. Textures are named by their content, so exports in one folder share them.
pub fn save_obj(assembly: &Assembly, path: &Path) -> Result<()> {
    // The name stands on a line of the OBJ file, where readers take a space or a `#` for its end.
    let stem = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(|c: char| c.is_control() || c.is_whitespace() || "#\\".contains(c), "_");
    let (library, mut palette) = (format!("{stem}.mtl"), Palette::default());
    let geometry = Draft::write(path, |out| write_geometry(assembly, &library, &mut palette, out))?;
    let mut pictures: BTreeMap<String, &Picture> = BTreeMap::new();
    let materials = Draft::write(&path.with_file_name(&library), |out| write_materials(&palette, &mut pictures, out))?;
    let folder = path.with_file_name(TEXTURES);
    if !pictures.is_empty() {
        std::fs::create_dir_all(&folder).map_err(|source| Error::Io {
            action: "create",
            path: folder.clone(),
            source,
        })?;
    }
    let textures =
        pictures.iter().map(|(name, picture)| Draft::write(&folder.join(name), |out| out.write_all(&picture.bytes)));
    Draft::commit_all(textures.chain([Ok(materials), Ok(geometry)]).collect::<Result<_>>()?)
}

fn write_geometry<'a>(
    assembly: &'a Assembly,
    library: &str,
    palette: &mut Palette<'a>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "# cityloom: metres, with x east, y up and z south\nmtllib {library}")?;
    let (mut placed, mut written) = (Vec::new(), 0);
    assembly.visit(|part, to_world| placed.extend(part.mesh.as_ref().map(|mesh| (&part.name, mesh, to_world))));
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
        // Steps that are even to the eye keep the materials few.
        let colour =
            [0, 1, 2].map(|i| (f32::from(primitive.corners[triangle[0]].colour[i]).sqrt() * 2.0).round() as u8);
        let [a, b, c] = triangle.map(|corner| places[corner]);
        faces.entry(colour).or_default().extend(((b - a).cross(c - a).length() > 1e-7).then_some(triangle));
    }
    for (colour, triangles) in faces.into_iter().filter(|(_, triangles)| !triangles.is_empty()) {
        let place = *palette.places.entry((Arc::as_ptr(&primitive.material), colour)).or_insert(palette.entries.len());
        palette.entries.extend((place == palette.entries.len()).then_some((&*primitive.material, colour)));
        writeln!(out, "usemtl {}-{place}", primitive.material.name)?;
        for [a, b, c] in triangles.into_iter().map(|triangle| triangle.map(|corner| first + corner + 1)) {
            writeln!(out, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
        }
    }
    Ok(())
}

fn write_materials<'a>(
    palette: &Palette<'a>,
    pictures: &mut BTreeMap<String, &'a Picture>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "# cityloom")?;
    for (place, &(material, colour)) in palette.entries.iter().enumerate() {
        let ([red, green, blue], [r, g, b]) = (colour.map(|step| (f32::from(step) / 32.0).powi(2)), material.emission);
        writeln!(out, "\nnewmtl {}-{place}\nKd {red:.4} {green:.4} {blue:.4}\nKe {r:.3} {g:.3} {b:.3}", material.name)?;
        writeln!(
            out,
            "Ks 0.2 0.2 0.2\nNs {:.0}\nd {:.2}",
            1000.0 * (1.0 - material.roughness).powi(2),
            1.0 - material.transparency
        )?;
        let holes = material.albedo.as_ref().filter(|_| material.has_holes);
        let maps = [
            ("map_Kd", material.albedo.as_ref()),
            ("map_d", holes),
            ("norm", material.normals.as_ref()),
            ("map_Ke", material.emissive.as_ref()),
        ];
        for (keyword, picture) in maps.into_iter().filter_map(|(keyword, map)| Some((keyword, map?))) {
            let name = format!("{:08x}-{}.{}", crc32fast::hash(&picture.bytes), picture.bytes.len(), picture.format);
            writeln!(out, "{keyword} {TEXTURES}/{name}")?;
            pictures.insert(name, picture);
        }
    }
    Ok(())
}
