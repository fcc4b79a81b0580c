//! `cityloom render` with many views: pictures, depth, ids and classes in a folder, for training data.

mod indoors;

use super::progress;
use crate::config::Shot;
use crate::construction::agent_object;
use crate::error::{Error, Result};
use crate::export::write_png;
use crate::files::write_atomically;
use crate::mesh::Class;
use crate::photo::{Photographer, traffic_view};
use crate::render::{Labels, Settings};
use crate::scene::Camera;
use crate::traffic::Traffic;
use crate::world::TrafficArea;
use glam::{DMat3, DMat4, DVec3};
use image::{GrayImage, RgbImage};
use indoors::IndoorIds;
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cameras {
    Fixed,
    /// They step aside for whoever stands there.
    OnSidewalks,
}

/// A view, and all that decides its traffic.
struct Take<'a> {
    number: usize,
    shot: &'a Shot,
    hour: f64,
    area: TrafficArea,
    seconds: f64,
}

/// In the order that starts the traffic the fewest times. No view depends on that order.
fn takes<'a>(shots: &'a [Shot], photographer: &Photographer) -> Vec<Take<'a>> {
    let (plan, settings) = (photographer.world.plan(), &photographer.settings);
    let place = |shot: &Shot| DVec3::from(shot.eye).truncate();
    // Ids last only within one simulation, so the frames of a sequence share one.
    let shared = TrafficArea::shared_by(shots.iter().filter(|shot| shot.seconds.is_some()).map(place), plan);
    let take = |(number, shot): (usize, &'a Shot)| Take {
        number,
        shot,
        hour: shot.time.unwrap_or(settings.hour),
        area: shot.seconds.and(shared).unwrap_or_else(|| TrafficArea::around(place(shot), plan)),
        seconds: shot.seconds.unwrap_or(settings.seconds),
    };
    let mut takes: Vec<Take> = shots.iter().enumerate().map(take).collect();
    takes.sort_by_key(|take| {
        let square = take.area.bounds().map(|it| [it.min, it.max].map(|corner| corner.as_ivec2().to_array()));
        (square, take.hour.abs().to_bits(), take.seconds.abs().to_bits())
    });
    takes
}

pub fn write(photographer: &mut Photographer, shots: &[Shot], cameras: Cameras, fov: f64, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|source| Error::Io { action: "create", path: folder.into(), source })?;
    let _bar = progress::pictures(photographer, shots.len());
    let credit = photographer.world.plan().credit();
    let (mut views, mut objects) = (vec![Value::Null; shots.len()], BTreeSet::new());
    let (mut indoor_ids, usual_weather) = (IndoorIds::default(), photographer.settings.weather);
    for Take { number, shot, hour, area, seconds } in takes(shots, photographer) {
        let mut camera =
            Camera { fov: shot.fov.unwrap_or(fov), ..Camera::looking_at(shot.eye.into(), shot.look.into()) };
        (photographer.settings.hour, photographer.settings.seconds) = (hour, seconds);
        photographer.settings.weather = shot.weather.unwrap_or(usual_weather);
        photographer.load(camera.eye, area);
        if cameras == Cameras::OnSidewalks {
            camera.eye = photographer.world.clear_of_traffic(camera.eye);
        }
        photographer.draw(&camera)?;
        let Photographer { world, settings, renderer } = photographer;
        let (picture, mut labels) = (renderer.picture()?, renderer.labels(&world.scene, &camera, settings)?);
        indoor_ids.enter(&mut labels.objects, world, camera.eye);
        let names = names_for(number);
        let (width, height) = labels.size.into();
        let bytes = |x: u32, y: u32| labels.objects[y as usize * width as usize + x as usize].to_be_bytes();
        let ids = RgbImage::from_fn(width, height, |x, y| [1, 2, 3].map(|i| bytes(x, y)[i]).into());
        let classes = GrayImage::from_fn(width, height, |x, y| [bytes(x, y)[0]].into());
        write_atomically(&folder.join(&names[0]), |out| write_png(picture, credit, out))?;
        write_atomically(&folder.join(&names[1]), |out| write_depth(&labels, out))?;
        write_atomically(&folder.join(&names[2]), |out| write_png(ids, credit, out))?;
        write_atomically(&folder.join(&names[3]), |out| write_png(classes, credit, out))?;
        let shown: BTreeSet<(Class, u32)> =
            labels.objects.chunk_by(u32::eq).map(|run| Class::of(run[0])).filter(|object| object.1 > 0).collect();
        let mut view = json!({
            "name": shot.name, "picture": names[0], "depth": names[1], "id": names[2], "class": names[3],
            "width": width, "height": height, "time": hour, "seconds": seconds, "weather": settings.weather.name(),
        });
        describe(&camera, &labels, &mut view);
        indoors::locate(world, camera.eye, &mut view);
        list_traffic(world.traffic(), &camera, settings, &shown, &mut view);
        objects.extend(shown);
        views[number] = view;
    }
    let entry = |(class, id): (Class, u32)| {
        let building = (class == Class::Building).then(|| photographer.world.building(id)).flatten();
        let name = building.map(|it| &it.id).or(indoor_ids.name(id)).cloned();
        json!({"id": id, "class": class.name(), "name": name.unwrap_or_else(|| format!("{}-{id}", class.name()))})
    };
    let mut index = json!({
        "classes": Class::ALL.iter().map(|class| class.name()).collect::<Vec<_>>(),
        "ids": objects.into_iter().map(entry).collect::<Vec<_>>(),
        "views": views,
    });
    if let Some(credit) = credit {
        index["attribution"] = credit.into();
    }
    write_atomically(&folder.join(INDEX), |out| Ok(serde_json::to_writer(out, &index)?))
}

/// The vehicles and people that have a pixel in the view, by id. A driver or a rider has the id of their vehicle.
fn list_traffic(
    traffic: Option<&Traffic>,
    camera: &Camera,
    settings: &Settings,
    shown: &BTreeSet<(Class, u32)>,
    view: &mut Value,
) {
    let ids: BTreeSet<u32> = shown.iter().map(|&(_, id)| id).collect();
    let list = |trips: Vec<(u64, &str)>| -> Value {
        let labelled =
            trips.into_iter().map(|(trip, kind)| (Class::of(agent_object(Class::Other, trip)).1, trip, kind));
        let listed: BTreeSet<(u32, u64, &str)> = labelled.filter(|(id, ..)| ids.contains(id)).collect();
        listed.into_iter().map(|(id, trip, kind)| json!({"id": id, "trip": trip, "kind": kind})).collect()
    };
    let (point, reach) = (camera.eye.truncate(), traffic_view(camera, settings).vehicle_range());
    let vehicles = traffic.into_iter().flat_map(|traffic| traffic.vehicles_near(point, reach));
    view["vehicles"] = list(vehicles.map(|vehicle| (vehicle.id, vehicle.kind.name())).collect());
    let people = traffic.into_iter().flat_map(|traffic| traffic.people_near(point, reach));
    view["people"] = list(people.map(|person| (person.id, "person")).collect());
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
