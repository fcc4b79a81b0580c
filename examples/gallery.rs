//! Renders the pictures in `docs/gallery.md`: `cargo run --release --example gallery`.

use cityloom::image::codecs::jpeg::JpegEncoder;
use cityloom::image::imageops::{FilterType, resize};
use cityloom::render::Quality;
use cityloom::scene::Camera;
use cityloom::{Config, Photographer};

/// Each picture's name, hour, eye and target.
const SHOTS: [(&str, f64, [f64; 3], [f64; 3]); 8] = [
    ("dawn-street", 5.75, [-246.0, -150.0, 7.7], [200.0, 130.0, 45.0]),
    ("dawn-air", 5.7, [-470.0, -330.0, 110.0], [250.0, 20.0, 20.0]),
    ("noon-street", 12.0, [-369.7, -354.5, 5.9], [-371.0, -316.3, 9.0]),
    ("noon-air", 12.0, [-430.0, -620.0, 150.0], [100.0, -40.0, 0.0]),
    ("dusk-street", 18.3, [-90.0, 63.0, 6.6], [300.0, 50.0, 50.0]),
    ("dusk-air", 18.55, [-120.0, -330.0, 75.0], [380.0, 90.0, 70.0]),
    ("night-street", 21.5, [-369.7, -354.5, 5.9], [-371.0, -316.3, 9.0]),
    ("night-air", 19.7, [-60.0, -240.0, 40.0], [330.0, 60.0, 40.0]),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images");
    // Drawn at twice the size, so that distant wires and windows are smooth.
    let mut photographer = Photographer::new(&Config::load("harbor")?, (2560, 1440).into(), Quality::High)?;
    for (name, hour, eye, target) in SHOTS {
        photographer.settings.hour = hour;
        photographer.shoot(&Camera::looking_at(eye.into(), target.into()))?;
        let picture = resize(&photographer.renderer.picture()?, 1280, 720, FilterType::CatmullRom);
        let file = std::fs::File::create(folder.join(name).with_extension("jpg"))?;
        picture.write_with_encoder(JpegEncoder::new_with_quality(std::io::BufWriter::new(file), 86))?;
    }
    Ok(())
}
