//! Without clip control, as on every Mac, depth is as precise as with it. Mesa stands in for such a driver.

use crate::support::{NO_TRAFFIC, cityloom, text};
use image::RgbImage;

const TOWN: &str = r#"City(seed: 8, districts: [
    (name: "a", area: Rect(center: (0, 0), size: 300), streets: Grid(spacing: 100), parks: 0.5, buildings: (style: "suburb")),
])"#;
/// Straight down from two heights, aslant from afar, and along a street with the paint edge on.
const VIEWS: &str = "[
    (eye: (0, -0.01, 300), look: (0, 0, 0), fov: 30),
    (eye: (0, -0.01, 900), look: (0, 0, 0), fov: 10),
    (eye: (300, -400, 500), look: (0, 0, 0), fov: 12),
    (eye: (4, -140, 0.6), look: (-10, 0, 0), fov: 30),
]";

/// The albedo and the classes of each view.
fn pictures(has_clip_control: bool) -> Vec<RgbImage> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), TOWN).unwrap();
    std::fs::write(folder.path().join("views.ron"), VIEWS).unwrap();
    let arguments = "render a.ron --views views.ron -o set --size 320x240 --quality medium --buffer albedo";
    let mut command = cityloom(folder.path(), &format!("{arguments} {NO_TRAFFIC}"));
    if !has_clip_control {
        command.env("MESA_GL_VERSION_OVERRIDE", "4.1").env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_clip_control");
    }
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));
    let names = (0..4).flat_map(|view| ["png", "class.png"].map(|end| format!("set/{view:05}.{end}")));
    names.map(|name| image::open(folder.path().join(name)).unwrap().into_rgb8()).collect()
}

#[test]
fn ground_paint_neither_tears_nor_leaks() {
    let differing = |(old, new): (&RgbImage, RgbImage)| {
        assert!(new.pixels().any(|pixel| *pixel != new[(0, 0)]), "the view shows nothing");
        old.pixels().zip(new.pixels()).filter(|(old, new)| old != new).count()
    };
    let counts: Vec<usize> = pictures(false).iter().zip(pictures(true)).map(differing).collect();
    assert!(counts.iter().all(|&count| count < 40), "{counts:?} pixels differ");
}
