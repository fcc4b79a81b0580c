//! A material of your own, fed new numbers every frame: an equaliser on a facade, driven by a synthesised waveform.
//!
//! `cargo run --release --example equaliser` writes `equaliser-0.png` and the frames after it.

use cityloom::geom::Point;
use cityloom::glam::{DAffine3, DVec3};
use cityloom::mesh::{Colour, DataTexture, Finish, Material, MeshBuilder, Stage, Uniform};
use cityloom::render::Quality;
use cityloom::scene::{Camera, Drawable, Node};
use cityloom::{Config, Photographer};
use std::f64::consts::TAU;
use std::sync::Arc;

const BANDS: u32 = 16;
const SAMPLE_RATE: f64 = 8000.0;
const CITY: &str = r#"City(
    districts: [(name: "town", area: Rect(center: (0, 0), size: 400), streets: Grid(spacing: 100), places: [Square(at: (50, 50))])],
    appearance: (time: 21),
)"#;

/// An arpeggio of sawtooth notes, over a drum.
fn waveform(seconds: f64) -> f64 {
    let note = 110.0 * [1.0, 1.5, 2.0, 2.5][(seconds * 4.0) as usize % 4];
    (seconds * note).fract() - 0.5 + (TAU * 60.0 * seconds).sin() * (-9.0 * (seconds * 2.0).fract()).exp()
}

/// One term of a Fourier transform over the next 50 ms.
fn level(seconds: f64, band: usize) -> f32 {
    let (hertz, count) = (55.0 * 1.3_f64.powi(band as i32), SAMPLE_RATE / 20.0);
    let term = |at: f64| Point::from_angle(TAU * hertz * at) * waveform(seconds + at);
    let sum: Point = (0..count as u32).map(|i| term(f64::from(i) / SAMPLE_RATE)).sum();
    (sum.length() / count * 5.0).powf(0.35) as f32
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut photographer = Photographer::new(&Config::parse("town", CITY)?, (960, 540).into(), Quality::High)?;
    let spectrum = Arc::new(DataTexture::new((BANDS, 1).into()));
    let material = Material::new("equaliser.glsl", include_str!("equaliser.glsl"), Stage::Solid)
        .with("spectrum", Uniform::Data(spectrum.clone()))
        .with("extent", Uniform::Vec2([32.0, 36.0]));
    let mut tower = MeshBuilder::default();
    let footprint = [(-16.0, -6.0), (16.0, -6.0), (16.0, 6.0), (-16.0, 6.0)].map(Point::from);
    tower.prism(&footprint, [0.0, 36.0], Finish::plain(Colour::WHITE));
    let place = DAffine3::from_translation(DVec3::new(50.0, 75.0, 0.15));
    photographer.world.scene.add(None, Node::new("tower", place).with_drawable(Drawable::new(tower.build(), material)));

    for frame in 0..8 {
        let seconds = f64::from(frame) / 8.0;
        spectrum
            .write(|texels| texels.iter_mut().enumerate().for_each(|(band, texel)| texel[0] = level(seconds, band)));
        photographer.shoot(&Camera::looking_at(DVec3::new(32.0, 22.0, 1.9), DVec3::new(50.0, 70.0, 16.0)))?;
        photographer.renderer.picture()?.save(format!("equaliser-{frame}.png"))?;
    }
    Ok(())
}
