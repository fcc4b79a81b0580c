//! Users' OBJ models: reading them, and building with them.

use crate::support::{fail, succeed, town};
use cityloom::glam::DVec3;
use cityloom::world::{Reach, World};
use cityloom::{CityPlan, Config};
use std::path::Path;
use tempfile::TempDir;

/// Four walls and a top, with y up.
fn house(width: f64, height: f64, depth: f64) -> String {
    let corners = (0..8).map(|i| {
        format!(
            "v {} {} {}\n",
            f64::from(i & 1) * width,
            5.0 + f64::from(i >> 1 & 1) * height,
            f64::from(i >> 2) * depth
        )
    });
    format!(
        "mtllib house.mtl\nusemtl Wall #1\n{}vt 0.5\nf 1/1 3/1 4/1 2/1\nf 5 6 8 7\nf 1 5 7 3\nf 2 4 8 6\nf 3 7 8 4\n",
        corners.collect::<String>()
    )
}

fn kit(unit: f64) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("my kit/maps")).unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join("my kit").join(name), text).unwrap();
    write("low.obj", &house(12.0 * unit, 6.0 * unit, 8.0 * unit));
    write("tall.OBJ", &house(8.0 * unit, 24.0 * unit, 8.0 * unit));
    write(
        "house.mtl",
        "\u{feff}newmtl Wall #1\nKd 0.5\nmap_Kd -s 2 2 1 maps\\Red Wall.png\nmap_Ks maps/red wall.png\nnorm maps/flat.png\n",
    );
    image::RgbImage::from_pixel(4, 2, image::Rgb([220, 20, 20]))
        .save(folder.path().join("my kit/maps/red wall.png"))
        .unwrap();
    image::RgbImage::from_pixel(2, 2, image::Rgb([128, 128, 255]))
        .save(folder.path().join("my kit/maps/flat.png"))
        .unwrap();
    folder
}

fn config(folder: &Path, style: &str, district: &str) -> Result<Config, cityloom::Error> {
    std::fs::write(folder.join("a.ron"), format!(r#"City(styles: {{"kit": Models({style})}}, {})"#, town(district)))
        .unwrap();
    Config::load(folder.join("a.ron"))
}

fn plan(folder: &Path, style: &str, district: &str) -> Result<CityPlan, String> {
    config(folder, style, district).and_then(|config| CityPlan::new(&config)).map_err(|error| error.to_string())
}

const KIT: &str = r#"files: ["my kit"]"#;
const USING_IT: &str = r#"buildings: (style: "Kit")"#;

#[test]
fn untidy_files_give_the_true_triangles_and_area() {
    let folder = tempfile::tempdir().unwrap();
    let ell = "\u{feff}v 0 0 0\r\nv\t2 0 0 1\r\nv 2 1 0\r\nv 1 1 0 1 0 0\r\nv 1 2 0\r\nv 0 2 0\r\nv 99 99 99\r\nvn nan 0 0\r\nf 3//1 4 \\\r\n 5 6 -7 2 # concave\r\nl 1 7";
    std::fs::write(folder.path().join("ell.obj"), ell).unwrap();
    let found: serde_json::Value = serde_json::from_str(&succeed(folder.path(), "inspect ell.obj --json")).unwrap();
    assert_eq!(found, serde_json::json!({"triangles": 4, "area": 3.0, "min": [0.0, 0.0, 0.0], "max": [2.0, 2.0, 0.0]}));
}

#[test]
fn a_broken_file_is_an_error_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("v 0 0 0\nv 1,5 0 0", "a.obj:2: `v` needs"),
        ("v 0 0 0\n\nf 1 2 3", "a.obj:3: this face uses vertex 2"),
        ("v 0 0 0\nf 1 -2 x", "a.obj:2:"),
        ("Dear all,", "no faces"),
    ];
    for (text, wanted) in cases {
        std::fs::write(folder.path().join("a.obj"), text).unwrap();
        let (status, message) = fail(folder.path(), "inspect a.obj");
        assert!(status == 1 && message.contains(wanted), "{message}");
    }
}

#[test]
fn a_kit_in_any_unit_fills_the_flats_without_being_deformed() {
    for unit in [1.0, 0.05, 1000.0] {
        let plan = plan(kit(unit).path(), KIT, USING_IT).unwrap();
        assert_eq!((plan.broken_rules(), plan.warnings()), (vec![], vec![]));
        let mut tall = 0;
        for building in &plan.buildings {
            let (corners, flat) = (&building.footprint.outer, &plan.flats[building.flat]);
            let (width, depth) = (corners[0].distance(corners[1]), corners[1].distance(corners[2]));
            let is_like = |shape: [f64; 2]| {
                (width / depth - shape[0]).abs() < 0.01 && (building.height / depth - shape[1]).abs() < 0.01
            };
            assert!(
                (is_like([1.5, 0.75]) || is_like([1.0, 3.0]))
                    && (5.0..25.0).contains(&width)
                    && building.style() == "kit"
            );
            assert!(
                (building.door.truncate() - corners[0].midpoint(corners[2])).normalize().dot(flat.facing) > 0.99,
                "it faces the street"
            );
            tall += usize::from(is_like([1.0, 3.0]));
        }
        assert!(tall > 60 && plan.buildings.len() - tall > 60);
    }
}

#[test]
fn up_z_takes_the_third_axis_for_height() {
    let plan =
        plan(kit(1.0).path(), r#"files: ["my kit\tall.OBJ"], up: z"#, &format!("{USING_IT}, flats: Whole")).unwrap();
    assert!(
        plan.buildings.iter().all(|building| (building.footprint.area() / building.height.powi(2) - 3.0).abs() < 0.01)
    );
}

#[test]
fn a_missing_texture_is_a_warning_but_a_kit_that_cannot_be_used_is_an_error() {
    let folder = kit(1.0);
    std::fs::remove_file(folder.path().join("my kit/maps/flat.png")).unwrap();
    assert!(
        plan(folder.path(), KIT, USING_IT).unwrap().warnings()[0].contains("the texture \"maps/flat.png\" is missing")
    );
    let cases = [
        (format!("{KIT}, scale: 20"), USING_IT, "its smallest is 160.0 x 160.0 m"),
        (r#"files: ["my kit/maps"]"#.into(), USING_IT, "has no .obj files"),
        (r#"files: ["gone.obj"]"#.into(), USING_IT, "gone.obj"),
        ("files: []".into(), USING_IT, "`styles.kit.files`"),
        (KIT.into(), r#"buildings: (style: "kti")"#, "did you mean \"kit\""),
        (
            KIT.into(),
            r#"places: [Model(path: "my kit/low.obj", at: (50, 50), height: 90)]"#,
            "`height` can be at most 3",
        ),
    ];
    for (style, district, wanted) in cases {
        let message = plan(folder.path(), &style, district).unwrap_err();
        assert!(message.lines().next().unwrap().contains(wanted), "{message}");
    }
}

#[test]
fn a_landmark_takes_its_block() {
    let plan = plan(
        kit(0.01).path(),
        KIT,
        r#"parks: 1, places: [Model(path: "my kit/tall.OBJ", at: (150, 150), height: 90, rotation: 90)]"#,
    )
    .unwrap();
    let [landmark] = &plan.buildings[..] else { panic!("{} buildings", plan.buildings.len()) };
    assert!(
        plan.broken_rules().is_empty() && landmark.height == 90.0 && landmark.footprint.contains([150.0, 150.0].into())
    );
    assert!(landmark.door.x > 160.0, "turned from south to east");
}

#[test]
fn instances_share_their_mesh() {
    let mut world = World::new(&config(kit(1.0).path(), KIT, USING_IT).unwrap()).unwrap();
    world.load(DVec3::ZERO, Reach { view_distance: 600.0, detail_distance: 100.0 });
    let models: Vec<_> = world.scene.drawables().filter(|drawable| drawable.material.name.contains("model")).collect();
    assert_eq!(
        models
            .iter()
            .map(|drawable| std::sync::Arc::as_ptr(&drawable.mesh))
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        2
    );
    assert_eq!(
        models.iter().map(|drawable| drawable.instances.as_ref().unwrap().len()).sum::<usize>(),
        world.plan().buildings.len()
    );
}

#[cfg(all(feature = "viewer", target_os = "linux"))]
#[test]
fn a_model_is_drawn_with_its_texture() {
    let folder = kit(1.0);
    config(folder.path(), KIT, r#"places: [Model(path: "my kit/tall.OBJ", at: (150, 150), height: 90)]"#).unwrap();
    succeed(folder.path(), "render a.ron -o a.png --size 80x60 --quality medium --eye 150,60,60 --look 150,150,60");
    let wall = image::open(folder.path().join("a.png")).unwrap().into_rgb8()[(40, 30)];
    assert!(wall[0] > 150 && wall[0] - 60 > wall[1], "{wall:?}");
}

#[test]
fn a_revision_from_another_folder_reads_that_folders_models() {
    let [first, second] = [kit(1.0), kit(1.0)];
    std::fs::remove_file(second.path().join("my kit/tall.OBJ")).unwrap();
    let [first, second] =
        [&first, &second].map(|it| config(it.path(), r#"files: ["my kit"]"#, r#"buildings: (style: "kit")"#).unwrap());
    let revised = CityPlan::new(&first).unwrap().revised(&second).unwrap();
    let heights = |plan: &CityPlan| plan.buildings.iter().map(|building| building.height).collect::<Vec<_>>();
    assert_eq!(heights(&revised), heights(&CityPlan::new(&second).unwrap()));
}

#[test]
fn a_model_keeps_its_block_from_a_later_park() {
    let folder = kit(1.0);
    let places = r#"places: [Model(path: "my kit/low.obj", at: (50, 50)), Park(at: (50, 50))]"#;
    let plan = CityPlan::new(&config(folder.path(), r#"files: ["my kit"]"#, places).unwrap()).unwrap();
    assert!(plan.flats.iter().all(|flat| plan.blocks[flat.block].land_use == cityloom::city::BlockUse::Built));
}
