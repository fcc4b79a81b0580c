//! The config's `traffic`, and the user's own vehicles.

use crate::support::{fail, succeed};
use cityloom::{CityPlan, Config};
use tempfile::TempDir;

const TOWN: &str = r#"districts: [(name: "a", area: Rect(center: (0, 0), size: 200), streets: Grid(spacing: 100))]"#;

/// A wedge that is 4 units long towards +z, and 1 tall.
fn wedge(width: f64) -> String {
    format!("mtllib looks.mtl\nusemtl lit\nv 0 0 0\nv {width} 0 0\nv 1 1 0\nv 1 0 4\nf 1 3 2\nf 1 4 3\nf 2 3 4\n")
}

fn project(traffic: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let config = format!("City({TOWN},\ntraffic: ({traffic}))");
    let texts = [
        ("a.ron", config.as_str()),
        ("wedge.obj", &wedge(2.0)),
        ("looks.mtl", "newmtl lit\nKd 1 0 1\nKe 1 0 1"),
        ("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 0 2\nf 1 2 3"),
        ("broken.obj", "v 0 0 0\nf 1 2 3"),
    ];
    texts.into_iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn a_wrong_field_or_file_is_named_with_its_line() {
    for (traffic, complaint) in [
        ("vehicles: 11", "`traffic.vehicles` is 11, but must be from 0 to 10"),
        ("people: NaN", "`traffic.people`"),
        (r#"models: [(path: "wedge.obj", length: 6)]"#, "`traffic.models[0].length` is 6, but must be from 1.5 to 5.2"),
        (r#"models: [(path: "wedge.obj", weight: 0)]"#, "`traffic.models[0].weight`"),
        (r#"models: [(path: "wedge.obj", kind: Tram)]"#, "Truck"),
        (r#"models: [(path: "")]"#, "must name an OBJ file"),
        (r#"models: [(path: "gone.obj")]"#, "gone.obj"),
        (r#"models: [(path: "flat.obj")]"#, "it is flat"),
        (r#"models: [(path: "broken.obj")]"#, "broken.obj:2"),
    ] {
        let folder = project(traffic);
        let planned = Config::load(folder.path().join("a.ron")).and_then(|config| CityPlan::new(&config));
        let error = planned.err().unwrap_or_else(|| panic!("{traffic} was accepted")).to_string();
        assert!(error.contains(complaint) && error.contains("a.ron:2:"), "{error}");
    }
}

#[test]
fn a_vehicles_files_are_read_again_when_saved_and_never_overwritten() {
    let folder = project(r#"models: [(path: "wedge.obj", length: 4)]"#);
    let (path, config) = (folder.path().join("wedge.obj"), Config::load(folder.path().join("a.ron")).unwrap());
    let plan = CityPlan::new(&config).unwrap();
    assert!(config.files().contains(&path) && plan.warnings().is_empty());
    std::fs::write(&path, wedge(2.5)).unwrap();
    assert!(plan.revised(&config).unwrap().warnings()[0].contains("shrunk to a length of 3.2 m"));
    fail(folder.path(), "export a.ron -o wedge.obj");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), wedge(2.5));
}

#[cfg(feature = "viewer")]
#[test]
fn a_users_vehicle_drives_in_its_own_material() {
    let folder = project(r#"vehicles: 3, people: 0, models: [(path: "wedge.obj", length: 4, weight: 1000)]"#);
    succeed(folder.path(), "render a.ron --eye 0,-40,60 --look 0,0,0 --time 12 --size 320x240 --quality low -o a.png");
    let picture = image::open(folder.path().join("a.png")).unwrap().into_rgb8();
    let is_magenta = |pixel: &&image::Rgb<u8>| pixel[0].min(pixel[2]).saturating_sub(pixel[1]) > 30;
    assert!(picture.pixels().filter(is_magenta).count() > 30);
}
