//! OBJ models as other tools leave them: in survey coordinates, with glass, and with paths from other systems.

use crate::support::succeed;
use cityloom::export::{Assembly, Layer, Options};
use cityloom::glam::DVec3;
use cityloom::world::World;
use cityloom::{CityPlan, Config};
use std::path::Path;

/// With y up.
fn cuboid(material: &str, least: DVec3, size: DVec3) -> String {
    let corner = |i: u32| least + size * DVec3::from([0, 1, 2].map(|bit| f64::from(i >> bit & 1)));
    let corners: String = (0..8).map(corner).map(|it| format!("v {} {} {}\n", it.x, it.y, it.z)).collect();
    format!("usemtl {material}\n{corners}f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -4 -2 -6\nf -7 -5 -1 -3\nf -6 -2 -1 -5\n")
}

/// A config whose only building is this model, 16 m tall at (30, 30).
fn landmark(folder: &Path, model: &str, materials: &str) -> Config {
    std::fs::create_dir_all(folder.join("models")).unwrap();
    std::fs::write(folder.join("models/a.obj"), model).unwrap();
    std::fs::write(folder.join("models/a.mtl"), materials).unwrap();
    let place = r#"Model(path: "models/a.obj", at: (30, 30), rotation: 0, height: 16)"#;
    let district = format!(
        r#"(name: "a", area: Rect(center: (0, 0), size: 120), streets: Grid(spacing: 60), parks: 1, places: [{place}])"#
    );
    std::fs::write(folder.join("a.ron"), format!("City(districts: [{district}])")).unwrap();
    Config::load(folder.join("a.ron")).unwrap()
}

#[test]
fn a_model_in_survey_coordinates_keeps_its_detail() {
    let folder = tempfile::tempdir().unwrap();
    let [near, far] = [DVec3::ZERO, DVec3::new(612_345.67, 310.0, -5_412_335.67)].map(|at| {
        let rib = cuboid("", at + DVec3::new(3.1, 0.0, 10.0), DVec3::new(0.2, 8.0, 0.2));
        // A stray vertex at the origin is no part of the model.
        let model = format!("v 0 0 0\n{}{rib}", cuboid("", at, DVec3::new(10.0, 8.0, 10.0)));
        let world = World::new(&landmark(folder.path(), &model, "")).unwrap();
        let found: serde_json::Value =
            serde_json::from_str(&succeed(folder.path(), "inspect models/a.obj --json")).unwrap();
        assert!((found["area"].as_f64().unwrap() - 426.44).abs() < 1e-3, "{found}");
        assert!((found["max"][2].as_f64().unwrap() - at.z - 10.2).abs() < 1e-4, "{found}");
        let (mut options, mut corners) = (Options::default(), Vec::new());
        options.layers = vec![Layer::Buildings];
        Assembly::new(&world, &options).visit(|part, _| {
            if part.name.ends_with("-model") {
                corners.extend(part.mesh.as_ref().unwrap()[0].corners.iter().map(|it| it.position));
            }
        });
        (world.plan().buildings[0].footprint.clone(), corners)
    });
    assert!(near == far && near.1.len() >= 40);
}

#[test]
fn materials_and_textures_are_found_by_names_from_other_systems() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        (r"MAPS\Öl\WALL.PNG", "models/Maps/öl/wall.png"),
        (r"C:\Users\me\project\maps\brick.png", "models/Maps/Brick.png"),
        (r#""D:\\old work\\roof tile.png""#, "models/roof tile.png"),
        (r"\\server\share\Shared\door.png", "shared/door.png"),
        (r"..\SHARED\step.png", "shared/step.png"),
        ("/home/someone/sill.png", "models/Textures/sill.png"),
    ];
    for (name, file) in cases {
        let file = folder.path().join(file);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        image::GrayImage::new(2, 2).save(&file).unwrap();
        let model = format!("mtllib C:\\my work\\Models\\A.MTL\n{}", cuboid("wall", DVec3::ZERO, DVec3::ONE));
        let plan = CityPlan::new(&landmark(folder.path(), &model, &format!("newmtl wall\nmap_Kd {name}"))).unwrap();
        assert_eq!(plan.warnings(), [""; 0]);
        assert_eq!(plan.model_files().last().unwrap().canonicalize().unwrap(), file.canonicalize().unwrap());
    }
}

/// A red core in a blue case, which has these statements.
fn showcase(folder: &Path, statements: &str) -> Config {
    let core = cuboid("core", DVec3::new(2.0, 0.0, 2.0), DVec3::new(4.0, 6.0, 4.0));
    let model = format!("mtllib a.mtl\n{}{core}", cuboid("case", DVec3::ZERO, DVec3::splat(8.0)));
    landmark(folder, &model, &format!("newmtl case\nKd 0.1 0.3 0.9\n{statements}\nnewmtl core\nKd 0.8 0.05 0.05\n"))
}

#[test]
fn glass_is_exported_as_glass() {
    let folder = tempfile::tempdir().unwrap();
    let cases =
        [("d 0.25", 0.25), ("Tr 0.75", 0.25), ("Tr 0.9\nd -halo 0.5", 0.5), ("d 1\nTr 0.5", 1.0), ("Tr 1", 1.0)];
    for (statements, opacity) in cases {
        showcase(folder.path(), statements);
        succeed(folder.path(), "export a.ron -o a.obj --layers buildings");
        let materials = tobj::load_mtl(folder.path().join("a.mtl")).unwrap().0;
        let models = materials.iter().filter(|it| it.name.starts_with("model"));
        let mut found: Vec<_> = models.map(|it| (it.diffuse.unwrap()[0] > 0.5, it.dissolve.unwrap())).collect();
        found.sort_by_key(|it| it.0);
        assert_eq!(found, [(false, opacity), (true, 1.0)], "{statements}");
    }
    showcase(folder.path(), "d 0.25");
    succeed(folder.path(), "export a.ron -o a.glb --layers buildings");
    let file = crate::exports::validated(&folder.path().join("a.glb"));
    let blended = file["materials"].as_array().unwrap().iter().filter(|it| it["alphaMode"] == "BLEND");
    assert_eq!(blended.map(|it| &it["pbrMetallicRoughness"]["baseColorFactor"][3]).collect::<Vec<_>>(), [0.25]);
}

#[cfg(all(feature = "viewer", target_os = "linux"))]
#[test]
fn what_is_behind_glass_shows_through_it_evenly() {
    let folder = tempfile::tempdir().unwrap();
    let render = |statements: &str, quality: &str| {
        showcase(folder.path(), statements);
        let view = "--eye 30,19,9 --look 30,30,9 --fov 20 --size 32x32";
        succeed(
            folder.path(),
            &format!("render a.ron -o a.png --quality {quality} {view} {}", crate::support::NO_TRAFFIC),
        );
        image::open(folder.path().join("a.png")).unwrap().into_rgb8()
    };
    for quality in ["low", "high"] {
        let [solid, glass, clear] = ["d 1", "d 0.2", "d 0"].map(|statements| render(statements, quality));
        let [solid_middle, middle, clear_middle] = [&solid, &glass, &clear].map(|picture| picture[(16, 16)]);
        assert!(solid_middle[2] > solid_middle[0] && middle[0] > middle[2], "{solid_middle:?} {middle:?}");
        assert!(middle[2] > clear_middle[2] + 15, "the glass has its own colour: {middle:?} {clear_middle:?}");
        assert!((14..18).all(|x| glass[(x, 15)][0].abs_diff(middle[0]) < 6), "it is not stippled");
    }
}
