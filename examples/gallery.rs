//! Renders the pictures in `docs/gallery.md`: `cargo run --release --example gallery`.

use cityloom::image::codecs::jpeg::JpegEncoder;
use cityloom::image::imageops::{FilterType, resize};
use cityloom::render::Quality;
use cityloom::scene::Camera;
use cityloom::{Config, Photographer, Weather};

/// A picture's name, hour, eye and target.
type Shot = (&'static str, f64, [f64; 3], [f64; 3]);

const HILLTOWN: [Shot; 5] = [
    ("hilltown", 16.0, [-70.0, -305.0, 18.0], [-10.0, -120.0, 30.0]),
    ("hilltown-air", 15.0, [-330.0, -520.0, 230.0], [0.0, -60.0, 30.0]),
    ("hilltown-quay", 10.0, [131.0, -197.0, 4.0], [20.0, -180.0, 9.0]),
    ("hilltown-steps", 11.5, [128.0, -205.0, 42.0], [70.0, -110.0, 22.0]),
    ("hilltown-night", 18.75, [60.0, -285.0, 12.0], [-30.0, -120.0, 30.0]),
];

const VALLEY: [Shot; 4] = [
    ("valley-air", 16.0, [-330.0, -380.0, 150.0], [0.0, -30.0, 30.0]),
    ("valley-river", 14.0, [-75.0, -160.0, 35.5], [22.0, -112.0, 37.0]),
    ("valley-street", 16.5, [-112.0, -6.0, 34.2], [-40.0, -6.0, 39.0]),
    ("valley-market", 14.0, [-42.0, 0.0, 35.0], [40.0, 60.0, 42.0]),
];

const TWO_STYLES: &str = r#"City(version: 2, seed: 3, terrain: (surface: Smooth), districts: [
    (name: "a", area: Rect(center: (0, 0), size: (400, 300)), streets: Grid(spacing: (70, 80), block_length: 150),
        edge: Street, avenue_width: 12, street_width: 10.5, buildings: (style: "brownstone"), parks: 0),
    (name: "b", area: Rect(center: (500, 0), size: (600, 500)), streets: Grid(spacing: (160, 200)),
        edge: Street, avenue_width: 12, buildings: (style: "slabs"), parks: 0),
])"#;

const STYLES: [Shot; 2] = [
    ("brownstone", 16.5, [-100.0, 0.0, 2.0], [-40.0, 18.0, 7.0]),
    ("slabs", 10.0, [330.0, -270.0, 60.0], [520.0, -60.0, 0.0]),
];

const HARBOR: [Shot; 9] = [
    ("dawn-street", 5.75, [-246.0, -150.0, 7.7], [200.0, 130.0, 45.0]),
    ("dawn-air", 5.7, [-470.0, -330.0, 110.0], [250.0, 20.0, 20.0]),
    ("noon-street", 12.0, [-369.7, -354.5, 5.9], [-371.0, -316.3, 9.0]),
    ("noon-air", 12.0, [-430.0, -620.0, 150.0], [100.0, -40.0, 0.0]),
    ("dusk-street", 18.3, [-90.0, 63.0, 6.6], [300.0, 50.0, 50.0]),
    ("dusk-air", 18.55, [-120.0, -330.0, 75.0], [380.0, 90.0, 70.0]),
    ("night-street", 21.5, [-369.7, -354.5, 5.9], [-371.0, -316.3, 9.0]),
    ("night-air", 19.7, [-60.0, -240.0, 40.0], [330.0, 60.0, 40.0]),
    ("living-room", 16.0, [-543.7, 519.14, 39.29], [-534.09, 516.84, 37.81]),
];

const RAIN: Shot = ("rain", 20.5, [-369.7, -354.5, 5.9], [-371.0, -316.3, 9.0]);
const FOG: Shot = ("fog", 7.5, [-75.0, -160.0, 35.5], [22.0, -112.0, 37.0]);
const SNOW: Shot = ("snow", 13.0, [-112.0, -6.0, 34.2], [-40.0, -6.0, 39.0]);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (harbor, valley) = (Config::load("harbor")?, Config::load("valley")?);
    render(&harbor, Weather::Clear, &HARBOR)?;
    render(&harbor, Weather::Rain, &[RAIN])?;
    render(&Config::load("hilltown")?, Weather::Clear, &HILLTOWN)?;
    render(&valley, Weather::Clear, &VALLEY)?;
    render(&valley, Weather::Fog, &[FOG])?;
    render(&valley, Weather::Snow, &[SNOW])?;
    render(&Config::parse("styles", TWO_STYLES)?, Weather::Clear, &STYLES)
}

fn render(config: &Config, weather: Weather, shots: &[Shot]) -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images");
    // Drawn at twice the size, so that distant wires and windows are smooth.
    let mut photographer = Photographer::new(config, (2560, 1440).into(), Quality::High)?;
    photographer.settings.weather = weather;
    for &(name, hour, eye, target) in shots {
        photographer.settings.hour = hour;
        photographer.shoot(&Camera::looking_at(eye.into(), target.into()))?;
        let picture = resize(&photographer.renderer.picture()?, 1280, 720, FilterType::CatmullRom);
        let file = std::fs::File::create(folder.join(name).with_extension("jpg"))?;
        picture.write_with_encoder(JpegEncoder::new_with_quality(std::io::BufWriter::new(file), 86))?;
    }
    Ok(())
}
