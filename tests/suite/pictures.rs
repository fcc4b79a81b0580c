//! Whole pictures of cities: golden images, and data sets.

use crate::support::{NO_TRAFFIC, fail, succeed, town};
use cityloom::Photographer;
use cityloom::glam::{DMat4, DVec3};
use cityloom::render::Quality;
use cityloom::scene::Camera;
use std::path::Path;

/// `UPDATE_GOLDEN=1 cargo test golden` accepts new pictures. Drivers differ, so blurred pictures are compared.
#[test]
fn pictures_match_their_golden_images() {
    let folder = tempfile::tempdir().unwrap();
    for (name, flags) in
        [("quay", "--quality low"), ("air", "--view air --time 17.5"), ("night", "--view bay --time 22")]
    {
        succeed(folder.path(), &format!("render harbor -o a.png --size 192x108 {NO_TRAFFIC} {flags}"));
        let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.png"));
        if std::env::var_os("UPDATE_GOLDEN").is_some() {
            std::fs::copy(folder.path().join("a.png"), &golden).unwrap();
        }
        let [drawn, kept] =
            [folder.path().join("a.png"), golden].map(|path| image::open(path).unwrap().blur(1.5).into_rgb8());
        let error =
            drawn.iter().zip(kept.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b))).sum::<f64>() / kept.len() as f64;
        assert!(error < 2.5, "{name} differs by {error:.1} levels on average");
    }
}

#[test]
fn a_data_sets_depth_ids_and_matrices_agree_with_the_plan() {
    let folder = tempfile::tempdir().unwrap();
    let fields = town("");
    std::fs::write(folder.path().join("a.ron"), format!("City({fields})")).unwrap();
    succeed(folder.path(), "render a.ron --sample 2 -o set --size 96x64 --quality low --with blur,aberration");
    let (set, plan) = (folder.path().join("set"), crate::support::plan(&fields));
    let index: serde_json::Value = serde_json::from_slice(&std::fs::read(set.join("views.json")).unwrap()).unwrap();
    let (mut walls, mut roads) = (0, 0);
    for view in index["views"].as_array().unwrap() {
        let file = |key: &str| set.join(view[key].as_str().unwrap());
        let mut tiff = tiff::decoder::Decoder::new(std::fs::File::open(file("depth")).unwrap()).unwrap();
        let tiff::decoder::DecodingResult::F32(depth) = tiff.read_image().unwrap() else { panic!("not floats") };
        let (ids, classes) =
            (image::open(file("id")).unwrap().into_rgb8(), image::open(file("class")).unwrap().into_luma8());
        let to_world =
            DMat4::from_cols_array_2d(&serde_json::from_value(view["camera_to_world"].clone()).unwrap()).transpose();
        let [[focal, _, across], [_, _, down], _]: [[f64; 3]; 3] =
            serde_json::from_value(view["intrinsics"].clone()).unwrap();
        for ((x, y, id), metres) in ids.enumerate_pixels().zip(depth) {
            let ray = DVec3::new((f64::from(x) - across) / focal, (f64::from(y) - down) / focal, 1.0);
            let (at, id) =
                (to_world.transform_point3(ray * f64::from(metres)), u32::from_be_bytes([0, id[0], id[1], id[2]]));
            match index["classes"][usize::from(classes[(x, y)][0])].as_str().unwrap() {
                "road" if metres < 50.0 => {
                    assert!(at.z.abs() < 0.02, "a road at {at}");
                    roads += 1;
                }
                "building" => {
                    let name =
                        &index["ids"].as_array().unwrap().iter().find(|entry| entry["id"] == id).unwrap()["name"];
                    let building = plan.buildings.iter().find(|building| *name == building.id).unwrap();
                    let bounds = building.footprint.bounds();
                    assert!(
                        at.truncate().clamp(bounds.min, bounds.max).distance(at.truncate()) < 2.0,
                        "{name} at {at}"
                    );
                    walls += 1;
                }
                _ => {}
            }
        }
    }
    assert!(walls > 1000 && roads > 300, "{walls} {roads}");
}

#[test]
fn views_come_from_a_file_and_a_configs_pass_is_switched_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("a.ron", r#"City(appearance: (passes: [(name: "red", shader: "red.glsl")]))"#);
    write("red.glsl", "\u{feff}#version 330\r\nvec3 effect(vec2 uv) { return vec3(1, 0, 0); }");
    write(
        "views.ron",
        r#"[(eye: (0, 0, 9), look: (0, 9, 9)), (eye: (0, 0, 9), look: (9, 0, 9), time: 3, name: "late")]"#,
    );
    for (flags, is_red) in [("", true), ("--without red", false)] {
        succeed(folder.path(), &format!("render a.ron --views views.ron -o out --size 8x8 --quality low {flags}"));
        assert_eq!(
            image::open(folder.path().join("out/00001.png")).unwrap().into_rgb8()[(4, 4)].0 == [255, 0, 0],
            is_red
        );
    }
    assert_eq!(fail(folder.path(), "render a.ron --with rde").0, 2);
    write("views.ron", "[\n(eye: (0, 0, 9), look: (0, 9, 9), time: 30)]");
    assert!(fail(folder.path(), "render a.ron --views views.ron").1.contains("views.ron:2:"));
    write("red.glsl", "\noops");
    assert!(fail(folder.path(), "render a.ron --size 8x8 --quality low").1.contains("red.glsl:2:"));
}

#[test]
fn glsl_that_no_driver_could_take_is_an_error_that_names_its_file() {
    let cases = [
        ("pass.txt", "vec3 effect(vec2 uv) { return vec3(1); }\n// \0", "pass.txt:2: GLSL cannot have a NUL"),
        ("sky.frag", "void main() {}\n\n\0", "sky.frag:3: GLSL cannot have a NUL"),
        (
            "geometry.frag",
            "out vec4 stored_albedo; void main() { stored_albedo = vec4(1); }",
            "geometry.frag must write the output `stored_normal`",
        ),
    ];
    for (name, glsl, wanted) in cases {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
        write("a.ron", r#"City(appearance: (passes: [(name: "mine", shader: "pass.txt")]))"#);
        write("pass.txt", "vec3 effect(vec2 uv) { return vec3(1); }");
        write(name, glsl);
        let (status, message) = fail(folder.path(), "render a.ron --size 8x8 --quality low --shaders .");
        assert!(status == 1 && message.contains(wanted), "{message}");
    }
}

#[test]
fn photographers_work_side_by_side_one_after_another_and_on_other_threads() {
    let config = crate::support::config("");
    let open = || Photographer::new(&config, (32, 24).into(), Quality::Low).unwrap();
    let shoot = |photographer: &mut Photographer| {
        photographer.shoot(&Camera::looking_at(DVec3::Z * 5.0, DVec3::Y * 20.0)).unwrap();
        photographer.renderer.picture().unwrap()
    };
    let (mut first, mut second) = (open(), open());
    let wanted = shoot(&mut first);
    assert!(wanted[(16, 0)] != wanted[(16, 23)], "it shows sky and ground");
    assert!(shoot(&mut second) == wanted && shoot(&mut first) == wanted);
    drop(first);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert!(shoot(&mut open()) == wanted));
        }
    });
    assert!(shoot(&mut second) == wanted);
    drop(second);
    assert!(shoot(&mut open()) == wanted);
}
