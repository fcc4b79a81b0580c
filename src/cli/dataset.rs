//! `cityloom render` with many views: pictures, depth, ids and classes in a folder, for training data.

use super::progress;
use crate::config::Shot;
use crate::error::{Error, Result};
use crate::export::write_png;
use crate::files::write_atomically;
use crate::mesh::Class;
use crate::photo::Photographer;
use crate::render::Labels;
use crate::scene::Camera;
use glam::{DMat3, DMat4, DVec3};
use image::{GrayImage, RgbImage};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

const INDEX: &str = "views.json";

/// All that a set of this many views writes.
pub fn file_names(views: usize) -> impl Iterator<Item = String> {
    (0..views).flat_map(names_for).chain([INDEX.into()])
}

fn names_for(view: usize) -> [String; 4] {
    ["png", "depth.tiff", "id.png", "class.png"].map(|end| format!("{view:05}.{end}"))
}

pub fn write(photographer: &mut Photographer, shots: &[Shot], fov: f64, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|source| Error::Io { action: "create", path: folder.into(), source })?;
    let (usual_hour, bar) = (photographer.settings.hour, progress::bar("rendering", shots.len()));
    let (mut views, mut objects) = (Vec::new(), BTreeSet::new());
    for (number, shot) in shots.iter().enumerate() {
        let camera = Camera { fov: shot.fov.unwrap_or(fov), ..Camera::looking_at(shot.eye.into(), shot.look.into()) };
        photographer.settings.hour = shot.time.unwrap_or(usual_hour);
        photographer.shoot(&camera)?;
        let Photographer { world, settings, renderer } = photographer;
        let (picture, labels) = (renderer.picture()?, renderer.labels(&world.scene, &camera, settings)?);
        let names = names_for(number);
        let (width, height) = labels.size.into();
        let bytes = |x: u32, y: u32| labels.objects[y as usize * width as usize + x as usize].to_be_bytes();
        let ids = RgbImage::from_fn(width, height, |x, y| [1, 2, 3].map(|i| bytes(x, y)[i]).into());
        let classes = GrayImage::from_fn(width, height, |x, y| [bytes(x, y)[0]].into());
        write_atomically(&folder.join(&names[0]), |out| write_png(picture, out))?;
        write_atomically(&folder.join(&names[1]), |out| write_depth(&labels, out))?;
        write_atomically(&folder.join(&names[2]), |out| write_png(ids, out))?;
        write_atomically(&folder.join(&names[3]), |out| write_png(classes, out))?;
        objects.extend(labels.objects.chunk_by(u32::eq).map(|run| Class::of(run[0])).filter(|object| object.1 > 0));
        let mut view = json!({
            "name": shot.name, "picture": names[0], "depth": names[1], "id": names[2], "class": names[3],
            "width": width, "height": height, "time": settings.hour,
        });
        describe(&camera, &labels, &mut view);
        views.push(view);
        bar.inc(1);
    }
    let entry = |(class, id): (Class, u32)| {
        let building = (class == Class::Building).then(|| photographer.world.building(id)).flatten();
        json!({"id": id, "class": class.name(), "name": building.map_or(format!("{}-{id}", class.name()), |it| it.id.clone())})
    };
    let index = json!({
        "classes": Class::ALL.iter().map(|class| class.name()).collect::<Vec<_>>(),
        "ids": objects.into_iter().map(entry).collect::<Vec<_>>(),
        "views": views,
    });
    write_atomically(&folder.join(INDEX), |out| Ok(serde_json::to_writer(out, &index)?))
}

/// The matrices follow OpenCV: x is right, y down and z ahead, and the first pixel's middle is (0, 0).
fn describe(camera: &Camera, labels: &Labels, view: &mut Value) {
    let (size, axes) = (labels.size.as_dvec2(), camera.axes() * DMat3::from_diagonal(DVec3::new(1.0, -1.0, 1.0)));
    let (focal, middle) = (size.y / 2.0 / camera.half_extent(1.0).y, (size - 1.0) / 2.0);
    let to_world = DMat4::from_translation(camera.eye) * DMat4::from_mat3(axes);
    view["eye"] = json!(camera.eye.to_array());
    view["fov"] = json!(camera.fov);
    view["intrinsics"] = json!([[focal, 0.0, middle.x], [0.0, focal, middle.y], [0.0, 0.0, 1.0]]);
    view["camera_to_world"] = json!(to_world.transpose().to_cols_array_2d());
    view["world_to_camera"] = json!(to_world.inverse().transpose().to_cols_array_2d());
}

fn write_depth(labels: &Labels, out: &mut dyn Write) -> io::Result<()> {
    use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, colortype::Gray32Float};
    let mut bytes = io::Cursor::new(Vec::new());
    let encoder = TiffEncoder::new(&mut bytes).map(|it| it.with_compression(Compression::Deflate(DeflateLevel::Fast)));
    let written = encoder.and_then(|mut it| it.write_image::<Gray32Float>(labels.size.x, labels.size.y, &labels.depth));
    written.map_err(io::Error::other)?;
    out.write_all(bytes.get_ref())
}
