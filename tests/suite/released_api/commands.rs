//! Every command, flag and value of a flag.

use super::names::PRESETS;
use crate::support::{fail, succeed};
use std::path::Path;

/// A town of four blocks as `a.ron`, the same with other floors as `b.ron`, and a file of each kind to inspect.
pub fn workspace() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    for (name, floors) in [("a.ron", 2), ("b.ron", 3)] {
        let town = format!(
            r#"City(
                views: {{"air": (eye: (0, -90, 60), look: (0, 0, 0))}},
                districts: [(
                    name: "town", area: Rect(center: (0, 0), size: 120), streets: Grid(spacing: 60), parks: 0,
                    buildings: (floors: {floors}),
                )],
            )"#
        );
        write(name, town.as_bytes());
    }
    write("views.ron", br#"[(eye: (0, -90, 60), look: (0, 0, 0), fov: 50, time: 12, name: "air")]"#);
    write("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write("a.raw", &[0; 32]);
    for (name, near_sea_level) in [("terrarium.png", [128, 9, 0]), ("mapbox.png", [1, 135, 0])] {
        image::RgbImage::from_pixel(2, 2, near_sea_level.into()).save(folder.path().join(name)).unwrap();
    }
    folder
}

/// Runs a command that ends in `-o`, and returns what it wrote.
fn written(folder: &Path, arguments: &str, name: &str) -> Vec<u8> {
    succeed(folder, &format!("{arguments} {name}"));
    let bytes = std::fs::read(folder.join(name)).unwrap();
    std::fs::remove_file(folder.join(name)).unwrap();
    bytes
}

#[test]
fn new_help_and_completions() {
    let folder = workspace();
    let folder = folder.path();
    assert!(written(folder, "new --seed 31", "new.ron").windows(8).any(|text| text == b"seed: 31"));
    for preset in PRESETS.split(' ').chain(["HARBOR"]) {
        assert!(!written(folder, &format!("new --preset {preset}"), "new.ron").is_empty());
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(succeed(folder, &format!("completions {shell}")).contains("elevation"));
    }
    for flag in ["help", "-h", "--help", "help plan", "plan -h", "-V", "--version"] {
        assert!(succeed(folder, flag).contains("cityloom"));
    }
}

#[test]
fn plan_stats_check_diff_and_elevation() {
    let folder = workspace();
    let folder = folder.path();
    for (name, start) in [("m.svg", &b"<"[..]), ("m.png", b"\x89PNG"), ("m.geojson", b"{")] {
        assert!(written(folder, "plan a.ron -o", name).starts_with(start), "{name}");
    }
    let [degrees, metres, meters] =
        ["", "--metres", "--meters"].map(|flag| written(folder, &format!("plan a.ron {flag} --output"), "m.geojson"));
    assert!(metres == meters && metres != degrees);
    succeed(folder, "--seed 4 --threads 1 plan a.ron -o a.txt");
    assert!(succeed(folder, "check a.ron --against a.txt --walk --seed 4 --threads 2").contains("ok"));
    assert_eq!(fail(folder, "check b.ron --against a.txt --seed 4").0, 1);
    assert_eq!(fail(folder, "check a.ron --no-such-flag").0, 2);
    assert!(succeed(folder, "stats").contains("buildings"));
    assert!(succeed(folder, "diff a.ron b.ron").contains("~ "));
    assert!(written(folder, "diff a.ron b.ron -o", "d.svg").starts_with(b"<"));
    assert!(written(folder, "diff a.ron b.ron --output", "d.png").starts_with(b"\x89PNG"));
    assert_eq!(succeed(folder, "elevation a.ron 1,2 -3,-4"), "0\n0\n");
}

#[test]
fn inspect() {
    let folder = workspace();
    let samples = ["U16Little", "U16Big", "I16Little", "I16Big", "F32Little", "u16big"]
        .map(|sample| format!("a.raw --sample {sample} --size {}", if sample == "F32Little" { "4x2" } else { "8x2" }));
    let others = ["a.obj", "a.raw", "terrarium.png --encoding terrarium", "mapbox.png --encoding Mapbox"];
    for arguments in samples.iter().map(String::as_str).chain(others) {
        assert!(succeed(folder.path(), &format!("inspect {arguments}")).contains("max"), "{arguments}");
    }
}

#[test]
fn export() {
    let folder = workspace();
    let folder = folder.path();
    let layers = "buildings,roads,bridges,furniture,water,terrain,lights,collision";
    for flags in
        ["--detail low --lights -o", "--detail medium --output", &format!("--detail HIGH --layers {layers} -o")]
    {
        let arguments = format!("export a.ron --margin 0 --region -30,-30,30,30 {flags}");
        assert!(written(folder, &arguments, "e.glb").starts_with(b"glTF"), "{flags}");
    }
    assert!(!written(folder, "export a.ron --detail low --layers buildings -o", "e.obj").is_empty());
    assert!(folder.join("e.mtl").is_file());
    let tiled = "export a.ron -o t.glb --detail low --layers roads --tile 500";
    assert!(succeed(folder, &format!("{tiled} --list")).contains("0,0,500,500 t_0_0.glb"));
    succeed(folder, tiled);
    assert!(folder.join("t_0_0.glb").is_file());
}

#[cfg(feature = "viewer")]
#[test]
fn render() {
    let folder = workspace();
    let folder = folder.path();
    let buffers = ["albedo", "normal", "normals", "depth", "shadow", "shadows", "id", "CLASS"];
    let others = ["--view air --fov 40 --time 21.5 --output", "--eye -9,0,9 --look 0,0,0 --time 21:30 --shaders . -o"];
    for flags in buffers.map(|buffer| format!("--buffer {buffer} -o")).iter().map(String::as_str).chain(others) {
        let picture = written(folder, &format!("render a.ron --size 8x6 --quality low {flags}"), "r.png");
        assert_eq!(image::load_from_memory(&picture).unwrap().width(), 8, "{flags}");
    }
    succeed(folder, "render a.ron --size 8x6 --quality low --with blur --without fog");
    assert!(folder.join("cityloom.png").is_file());
    succeed(folder, "render a.ron --size 8x6 --quality low --sample 1");
    assert!(folder.join("views/views.json").is_file());
}

/// With no display, a `walk` that has taken all its flags fails with 1, and not with the 2 of bad usage.
#[cfg(all(feature = "viewer", target_os = "linux"))]
#[test]
fn walk_and_the_default_command() {
    let folder = workspace();
    let effects = super::names::EFFECTS.replace(' ', ",");
    let lines = [
        format!("--quality low --with {effects} --view air --fov 40 --time 3"),
        format!("--quality medium --without {effects} --eye 0,0,9 --look 9,0,0 --shaders ."),
        "--quality HIGH --size 640x480".into(),
    ];
    for flags in &lines {
        let (status, message) = fail(folder.path(), &format!("walk a.ron {flags}"));
        assert!(status == 1 && message.contains("no display"), "{flags}: {message}");
    }
    succeed(folder.path(), &format!("a.ron {} --size 8x6", lines[0]));
    assert!(folder.path().join("cityloom.png").is_file());
}
