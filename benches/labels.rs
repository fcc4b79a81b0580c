//! Times what labels add to a view of `harbor`: the real command's data set, against a process that draws the same
//! views and saves only their pictures. `cargo bench --bench labels [low|medium|high|photo…] [street|air|drive|…]`.
//!
//! Both are timed from their first few views to their end, so opening the city flatters neither, and the index counts.
//! The processor's times come from Linux's `/proc`.

use cityloom::glam::DVec3;
use cityloom::image::RgbImage;
use cityloom::render::Quality;
use cityloom::scene::Camera;
use cityloom::{Config, Photographer, Weather};
use clap::ValueEnum;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::fs::File;
use std::io::{BufReader, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// These compile the shaders, and are not timed.
const FIRST_VIEWS: u32 = 2;
/// Each with the views that are timed. `photo` runs only if it is named.
const QUALITIES: [(&str, u32); 4] = [("low", 24), ("medium", 16), ("high", 10), ("photo", 2)];
const SETS: [&str; 5] = ["street", "air", "drive", "rooms", "fog"];
/// Only the command hides the car that carries a drive's camera, and its roof would make the pictures cheaper.
const PAST_BONNET_M: f64 = 2.5;
const MS_A_TICK: f64 = 10.0;

#[derive(Deserialize)]
struct Index {
    views: Vec<View>,
}

#[derive(Deserialize)]
struct View {
    picture: String,
    eye: [f64; 3],
    camera_to_world: [[f64; 4]; 4],
    roll: f64,
    seconds: f64,
    weather: Weather,
    carrier: Option<IgnoredAny>,
}

fn views_in(set: &Path) -> Result<Vec<View>> {
    Ok(serde_json::from_reader::<_, Index>(BufReader::new(File::open(set.join("views.json"))?))?.views)
}

/// As the command does, it saves each picture while it draws the next.
fn draw_pictures_alone(quality: &str) -> Result<()> {
    let quality = Quality::from_str(quality, false)?;
    let mut photographer = Photographer::new(&Config::load("harbor")?, (1280, 720).into(), quality)?;
    let (sender, receiver) = std::sync::mpsc::sync_channel::<(String, RgbImage)>(0);
    let saver = std::thread::spawn(move || receiver.iter().try_for_each(|(name, picture)| save(&name, &picture)));
    for view in views_in(Path::new("set"))? {
        let (eye, forward) = (DVec3::from(view.eye), DVec3::from([0, 1, 2].map(|row| view.camera_to_world[row][2])));
        let eye = if view.carrier.is_some() { eye + forward * PAST_BONNET_M } else { eye };
        let mut camera = Camera::looking_at(eye, eye + forward);
        (camera.roll, photographer.settings.seconds, photographer.settings.weather) =
            (view.roll, view.seconds, view.weather);
        photographer.shoot(&camera)?;
        sender.send((view.picture, photographer.renderer.picture()?))?;
    }
    drop(sender);
    saver.join().map_err(|_| "saving panicked")?
}

/// With the command's compression, which [`check_pictures`] holds it to.
fn save(name: &str, picture: &RgbImage) -> Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    encoder.set_filter(png::Filter::Adaptive);
    encoder.write_header()?.write_image_data(picture)?;
    let mut file = File::create(name)?;
    file.write_all(&bytes)?;
    Ok(file.sync_all()?)
}

/// Both runs must have drawn and compressed much the same.
fn check_pictures(folder: &Path) -> Result<()> {
    let (set, mut lengths) = (folder.join("set"), [0.0; 2]);
    for view in views_in(&set)? {
        lengths[0] += set.join(&view.picture).metadata()?.len() as f64;
        lengths[1] += folder.join(&view.picture).metadata()?.len() as f64;
    }
    if (lengths[0] / lengths[1] - 1.0).abs() > 0.05 {
        return Err(format!("the two runs' pictures differ: they have {lengths:?} bytes").into());
    }
    Ok(())
}

/// The user's and the system's time, which stand at `place` and after it in a process's `stat`.
fn cpu_ms(process: &str, place: usize) -> Result<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat"))?;
    let ticks = stat.split_whitespace().skip(place).take(2).map(str::parse::<f64>);
    Ok(MS_A_TICK * ticks.sum::<std::result::Result<f64, _>>()?)
}

/// The milliseconds of the clock and of the processor, from when a file appears until the command ends.
fn time_from(file: &Path, command: &mut Command) -> Result<[f64; 2]> {
    const OWN: usize = 13;
    const OF_ENDED_CHILDREN: usize = 15;
    let (earlier, mut child) = (cpu_ms("self", OF_ENDED_CHILDREN)?, command.spawn()?);
    while !file.exists() && child.try_wait()?.is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    let (start, opening) = (Instant::now(), cpu_ms(&child.id().to_string(), OWN));
    if !child.wait()?.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok([start.elapsed().as_secs_f64() * 1e3, cpu_ms("self", OF_ENDED_CHILDREN)? - earlier - opening?])
}

/// Each is 10 m on from the last, with the whole town ahead.
fn views_from_the_air(count: u32) -> String {
    let view = |number: u32| format!("(eye: ({}, -500, 160), look: (0, 0, 0)),", f64::from(10 * number) - 300.0);
    format!("[{}]", (0..count).map(view).collect::<String>())
}

fn compare(quality: &str, set: &str, views: u32) -> Result<()> {
    let (folder, count) = (tempfile::tempdir()?, FIRST_VIEWS + views);
    std::fs::write(folder.path().join("air.ron"), views_from_the_air(count))?;
    let flags = match set {
        "street" => format!("--sample {count}"),
        "air" => "--views air.ron".into(),
        "drive" => format!("--drive {} --fps 10", f64::from(count) / 10.0),
        "rooms" => format!("--sample {count} --indoors"),
        _ => format!("--sample {count} --weather {set}"),
    };
    let mut labelled = Command::new(env!("CARGO_BIN_EXE_cityloom"));
    labelled.args(format!("render harbor --quality {quality} -o set {flags}").split(' ')).current_dir(&folder);
    let mut alone = Command::new(std::env::current_exe()?);
    alone.env("PICTURES_ALONE", quality).current_dir(&folder);
    // A frame of a sequence is saved only once the next has been drawn.
    let marker = |lag: u32| format!("{:05}.png", FIRST_VIEWS - 1 - lag);
    let with = time_from(&folder.path().join("set").join(marker(u32::from(set == "drive"))), &mut labelled)?;
    let without = time_from(&folder.path().join(marker(0)), &mut alone)?;
    check_pictures(folder.path())?;
    let [wall, cpu] = [0, 1].map(|clock| {
        let [with, without] = [with, without].map(|times| times[clock] / f64::from(views));
        format!("{without:.0} ms | {with:.0} ms | {:+.0}%", 100.0 * (with / without - 1.0))
    });
    println!("| {quality} | {set} | {wall} | {cpu} |");
    Ok(())
}

fn main() -> Result<()> {
    if let Ok(quality) = std::env::var("PICTURES_ALONE") {
        return draw_pictures_alone(&quality);
    }
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    let names_a_quality = QUALITIES.iter().any(|quality| is_named(quality.0));
    let names_a_set = SETS.into_iter().any(is_named);
    println!("| Quality | Set | A picture | With labels | Adds | Processor: a picture | With labels | Adds |");
    println!("|{}", " --- |".repeat(8));
    for (quality, views) in QUALITIES {
        let is_wanted = if names_a_quality { is_named(quality) } else { quality != "photo" };
        for set in SETS.into_iter().filter(|set| is_wanted && (is_named(set) || !names_a_set)) {
            compare(quality, set, views)?;
        }
    }
    Ok(())
}
