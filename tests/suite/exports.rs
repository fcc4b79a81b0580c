//! Exports, read back with other people's code: Khronos's validator, tobj and GDAL.

use crate::support::{config, fail, succeed};
use cityloom::export::{Assembly, Detail, Extent, Layer, Options};
use cityloom::geom::Bounds;
use cityloom::glam::{DVec3, IVec3, Vec3};
use cityloom::world::{Edits, World};
use serde_json::Value;
use std::path::Path;
use std::process::Command;

const NAME: &str = "a \"b\" <c> & d/e\nf";

/// Two styles by a river, so that there are bridges, water and a kit.
fn fields() -> String {
    format!(
        r#"origin: (lat: -33.9, lon: 151.2), terrain: (heights: Flat(height: 6), rivers: (density: 0, paths: [(points: [(30, 400), (30, -400)])])),
        styles: {{"kit": Models(files: ["builtin:kit"], scale: 0.5)}}, lights: [Directional(intensity: 0.1), Point(at: (1, 2, 9))],
        districts: [
            (name: {NAME:?}, area: Rect(center: (0, 0), size: (240, 160))),
            (name: "kit", area: Rect(center: (0, 160), size: (240, 160)), flats: Whole, buildings: (style: "kit")),
        ]"#
    )
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), format!("City({})", fields())).unwrap();
    std::fs::write(folder.path().join("empty.ron"), "City()").unwrap();
    folder
}

/// The file's JSON, once the validator has found no error in it.
pub fn validated(path: &Path) -> Value {
    let script = "require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync(process.argv[1])))
        .then(report => console.log(JSON.stringify(report.issues.messages.filter(it => it.severity === 0).slice(0, 3))))";
    let tools = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/node");
    let output = Command::new("node")
        .args(["-e", script])
        .arg(path)
        .current_dir(tools)
        .output()
        .expect("tests/run installs the validator");
    assert_eq!(crate::support::text(&output.stdout).trim(), "[]", "{}", crate::support::text(&output.stderr));
    let bytes = std::fs::read(path).unwrap();
    serde_json::from_slice(&bytes[20..][..u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize]).unwrap()
}

/// Each triangle in the world, with its part's name and its corners' mean normal.
pub fn triangles(assembly: &Assembly) -> Vec<(&str, [DVec3; 3], DVec3)> {
    let mut found = Vec::new();
    assembly.visit(|part, to_world| {
        for primitive in part.mesh.iter().flat_map(|mesh| mesh.iter()) {
            for triangle in primitive.indices.chunks(3).map(|it| [0, 1, 2].map(|i| primitive.corners[it[i] as usize])) {
                let normal =
                    to_world.transform_vector3(triangle.iter().map(|it| Vec3::from(it.normal)).sum::<Vec3>().into());
                found.push((
                    part.name.as_str(),
                    triangle.map(|it| to_world.transform_point3(Vec3::from(it.position).into())),
                    normal,
                ));
            }
        }
    });
    found
}

fn face([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}

#[test]
fn a_glb_is_valid_and_has_the_plans_tree() {
    let folder = folder();
    succeed(
        folder.path(),
        "export a.ron -o a.glb --margin 0 --layers buildings,roads,bridges,furniture,water,terrain,collision --lights",
    );
    let (file, plan) = (validated(&folder.path().join("a.glb")), crate::support::plan(&fields()));
    let nodes = file["nodes"].as_array().unwrap();
    let place = |name: &str| nodes.iter().position(|node| node["name"] == name).unwrap_or_else(|| panic!("no {name}"));
    for building in &plan.buildings {
        let flat = &plan.flats[building.flat];
        let chain = [&plan.districts[plan.blocks[flat.block].district].id, &flat.id, &building.id].map(|id| place(id));
        assert!(chain.windows(2).all(|pair| nodes[pair[0]]["children"].as_array().unwrap().contains(&pair[1].into())));
        assert_eq!(nodes[chain[2]]["extras"]["height"], building.height);
        place(&format!("{}-colonly", building.id));
    }
    assert!(nodes.iter().any(|node| node["extras"]["name"] == NAME));
    let furniture = nodes[place("furniture")]["children"].as_array().unwrap();
    let meshes: std::collections::BTreeSet<_> =
        furniture.iter().map(|it| nodes[it.as_u64().unwrap() as usize]["mesh"].as_u64()).collect();
    assert!(furniture.len() > 3 * meshes.len());
    ["bridges", "water", "terrain", "light-2"].into_iter().for_each(|name| _ = place(name));
    assert!(file["extensions"]["KHR_lights_punctual"]["lights"].as_array().unwrap().len() > 2);
    let mut facades = file["materials"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["name"].as_str().unwrap().starts_with("facade"))
        .peekable();
    assert!(facades.peek().is_some() && facades.all(|it| it["pbrMetallicRoughness"]["baseColorTexture"].is_object()));
}

#[test]
fn buildings_are_where_the_plan_puts_them_and_no_face_is_empty_or_turned_inwards() {
    let world = World::new(&config(&fields())).unwrap();
    for detail in [Detail::Low, Detail::Medium, Detail::High] {
        let mut options = Options::default();
        (options.detail, options.margin) = (detail, 0.0);
        let assembly = Assembly::new(&world, &options);
        let triangles = triangles(&assembly);
        assert!(triangles.iter().all(|it| face(it.1).length() > 1e-10 && face(it.1).dot(it.2) > 0.0));
        for building in &world.plan().buildings {
            let is_own = |name: &str| name.trim_end_matches("-model") == building.id;
            let own: Vec<_> = triangles.iter().filter(|it| is_own(it.0)).map(|it| it.1).collect();
            let top = own.iter().flatten().map(|at| at.y).fold(f64::MIN, f64::max);
            assert!((top - building.base - building.height).abs() < 0.05, "{} reaches {top}", building.id);
            // Walls that face outwards enclose a positive volume about the door.
            let door = DVec3::new(building.door.x, building.door.z, -building.door.y);
            assert!(
                own.iter().map(|&it| face(it).dot(it[0] - door) / 3.0).sum::<f64>() > building.footprint.area() * 2.0
            );
        }
    }
}

#[test]
fn tiles_add_up_to_the_whole_with_no_gaps_or_doubles() {
    let (world, mut options) = (World::new(&config(&fields())).unwrap(), Options::default());
    options.margin = 0.0;
    let measure = |options: &Options| {
        let assembly = Assembly::new(&world, options);
        let (mut area, mut things) = (0.0, 0);
        triangles(&assembly).into_iter().for_each(|it| area += face(it.1).length());
        assembly.visit(|part, _| {
            things += usize::from(part.name.starts_with("building-") || part.name.starts_with("tree-"))
        });
        (area, things)
    };
    let (whole, mut sum) = (measure(&options), (0.0, 0));
    for tile in Extent::of(&world, &options).tiles(200.0, None) {
        options.region = Some(tile.region);
        let own = measure(&options);
        sum = (sum.0 + own.0, sum.1 + own.1);
    }
    assert!((sum.0 - whole.0).abs() < 1.0 && sum.1 == whole.1, "{sum:?} {whole:?}");
}

#[test]
fn a_tile_alone_is_the_same_file_as_in_the_grid() {
    let folder = folder();
    let export =
        |flags: &str| succeed(folder.path(), &format!("export a.ron --tile 300 --margin 0 --detail low {flags}"));
    assert!(export("-o all.glb --list").contains("-300,0,0,300 all_-1_0.glb"));
    export("-o all.glb");
    export("-o one.glb --region -300,0,0,300 --threads 1");
    let [all, one] = ["all_-1_0.glb", "one_-1_0.glb"].map(|name| std::fs::read(folder.path().join(name)).unwrap());
    assert!(all == one && all.len() > 100_000 && !folder.path().join("one_0_0.glb").exists());
}

#[test]
fn block_edits_are_in_the_terrain() {
    let (mut world, mut edits, mut options) = (World::new(&config("")).unwrap(), Edits::default(), Options::default());
    edits.set(IVec3::new(5, 7, 60), cityloom::Block::Gold);
    world.edit(&edits);
    (options.layers, options.region) =
        (vec![Layer::Terrain], Some(Bounds { min: [0.0; 2].into(), max: [200.0; 2].into() }));
    let assembly = Assembly::new(&world, &options);
    let high: Vec<_> = triangles(&assembly).into_iter().filter(|it| it.1[0].y > 59.0).collect();
    assert!(
        high.len() == 12 && high.iter().flat_map(|it| it.1).all(|at| at.distance(DVec3::new(5.5, 60.5, -7.5)) < 0.9)
    );
}

#[test]
fn a_block_placed_on_a_street_is_exported() {
    let world = World::new(&config(&crate::support::town("")));
    let (mut world, mut edits, mut options) = (world.unwrap(), Edits::default(), Options::default());
    edits.set(IVec3::new(5, 7, 3), cityloom::Block::Bricks);
    world.edit(&edits);
    (options.layers, options.region) =
        (vec![Layer::Terrain], Some(Bounds { min: [0.0; 2].into(), max: [60.0; 2].into() }));
    let assembly = Assembly::new(&world, &options);
    assert_eq!(triangles(&assembly).into_iter().filter(|it| it.1[0].y > 2.0).count(), 12);
}

#[test]
fn land_too_large_for_one_file_is_refused_with_or_without_its_colliders() {
    let (world, mut options) =
        (World::new(&cityloom::Config::load("wilderness").unwrap()).unwrap(), Options::default());
    options.region = Some(Bounds { min: [-30_000.0; 2].into(), max: [30_000.0; 2].into() });
    for layers in [vec![Layer::Terrain], vec![Layer::Terrain, Layer::Collision]] {
        options.layers = layers;
        let extent = cityloom::export::Extent::of(&world, &options);
        assert!(Assembly::check_size(&world, &options, &extent).unwrap_err().to_string().contains("--tile"));
    }
}

#[test]
fn an_obj_reads_back_with_its_materials_and_textures() {
    let folder = folder();
    succeed(folder.path(), "export a.ron -o a#1.obj --margin 0 --detail low");
    let (models, materials) = tobj::load_obj(folder.path().join("a#1.obj"), &tobj::GPU_LOAD_OPTIONS).unwrap();
    let (materials, plan) = (materials.unwrap(), crate::support::plan(&fields()));
    assert!(models.iter().all(|model| model.mesh.material_id.is_some()));
    let textures: Vec<&String> = materials.iter().filter_map(|material| material.diffuse_texture.as_ref()).collect();
    assert!(textures.len() > 10 && textures.iter().all(|name| image::open(folder.path().join(name)).is_ok()));
    let building = &plan.buildings[0];
    let corners =
        models.iter().filter(|model| model.name == building.id).flat_map(|model| model.mesh.positions.chunks(3));
    let top = corners.max_by(|a, b| a[1].total_cmp(&b[1])).unwrap();
    assert!((f64::from(top[1]) - building.base - building.height).abs() < 0.05);
    assert!(building.footprint.bounds().min.distance([top[0].into(), (-top[2]).into()].into()) < 40.0);
}

#[test]
fn an_empty_city_gives_valid_files_and_bad_requests_leave_older_ones() {
    let folder = folder();
    for flags in ["", "--layers buildings"] {
        succeed(folder.path(), &format!("export empty.ron -o e.glb {flags}"));
        validated(&folder.path().join("e.glb"));
    }
    succeed(folder.path(), "export empty.ron -o e.obj --layers buildings");
    assert!(tobj::load_obj(folder.path().join("e.obj"), &tobj::GPU_LOAD_OPTIONS).unwrap().1.is_ok());
    let older = std::fs::read(folder.path().join("e.glb")).unwrap();
    for (flags, status, wanted) in [
        ("-o e.glb --region -60000,-60000,60000,60000", 1, "--tile"),
        ("-o gone/e.glb", 1, "cannot write gone/e.glb"),
        ("-o e.fbx", 1, "must end in .glb or .obj"),
        ("-o e.glb --region 5,0,1,9", 2, "west must be less than east"),
    ] {
        let (found, message) = fail(folder.path(), &format!("export empty.ron {flags}"));
        assert!(found == status && message.contains(wanted), "{message}");
    }
    assert!(std::fs::read(folder.path().join("e.glb")).unwrap() == older);
}

#[test]
fn gdal_finds_the_geojson_at_its_origin_with_names_intact() {
    let folder = folder();
    succeed(folder.path(), "plan a.ron -o a.geojson");
    succeed(folder.path(), "plan empty.ron -o empty.geojson");
    let ogrinfo = |arguments: &[&str]| {
        let output = Command::new("ogrinfo").args(["-ro", "-al"]).args(arguments).current_dir(folder.path()).output();
        crate::support::text(&output.expect("tests/run installs GDAL").stdout)
    };
    let found =
        ogrinfo(&["a.geojson", "-where", "kind = 'district'", "-spat", "151.1999", "-33.9001", "151.2001", "-33.8999"]);
    assert!(found.contains("Feature Count: 1\n") && found.contains(NAME), "{found}");
    assert!(ogrinfo(&["empty.geojson"]).contains("Feature Count: 0"));
    let file: Value = serde_json::from_slice(&std::fs::read(folder.path().join("a.geojson")).unwrap()).unwrap();
    for feature in file["features"].as_array().unwrap().iter().filter(|it| it["geometry"]["type"] == "Polygon") {
        let rings: Vec<Vec<[f64; 2]>> = serde_json::from_value(feature["geometry"]["coordinates"].clone()).unwrap();
        for (i, ring) in rings.iter().enumerate() {
            let area: f64 =
                ring.windows(2).map(|it| (it[0][0] - it[1][0]) * (it[0][1] + it[1][1] - 2.0 * ring[0][1])).sum();
            assert_eq!(area > 0.0, i == 0, "outer rings are anticlockwise, and holes clockwise");
        }
    }
}

#[test]
fn no_district_is_named_as_an_order_to_godot() {
    let folder = tempfile::tempdir().unwrap();
    let orders = ["potters wheel", "king col", "noimp", "vehicle 2", "navmesh", "occ", "rigid", "old convcolonly"];
    let harmless = ["the loop", "protocol", "wheel works", "King Col"];
    let district =
        |(i, name)| format!("(name: {name:?}, area: Rect(center: ({}, 0), size: 70), flats: Whole),", i * 70);
    let fields =
        format!("districts: [{}]", orders.iter().chain(&harmless).enumerate().map(district).collect::<String>());
    std::fs::write(folder.path().join("a.ron"), format!("City({fields})")).unwrap();
    succeed(folder.path(), "export a.ron -o a.glb --layers buildings --detail low");
    let (file, plan) = (validated(&folder.path().join("a.glb")), crate::support::plan(&fields));
    assert!(plan.districts.len() == 12 && plan.districts.iter().any(|it| it.id == "district-king_col"));
    for district in &plan.districts {
        let node = file["nodes"].as_array().unwrap().iter().find(|it| it["extras"]["name"] == district.name).unwrap();
        if orders.contains(&district.name.as_str()) {
            assert!(node["name"] == format!("{}-district", district.id) && node["extras"]["id"] == district.id);
        } else {
            assert_eq!(node["name"], district.id);
        }
    }
}

#[test]
fn an_objs_textures_have_their_colours_painted_in() {
    let (folder, world) = (tempfile::tempdir().unwrap(), World::new(&config(&fields())).unwrap());
    let mut options = Options::default();
    (options.margin, options.detail) = (0.0, Detail::Low);
    let (assembly, path) = (Assembly::new(&world, &options), folder.path().join("a.obj"));
    cityloom::export::save_obj(&assembly, &path).unwrap();
    let (models, materials) = tobj::load_obj(&path, &tobj::GPU_LOAD_OPTIONS).unwrap();
    let materials = materials.unwrap();
    assert!(materials.iter().all(|it| it.diffuse_texture.is_none() || it.diffuse == Some([1.0; 3])));

    let mean = |picture: image::DynamicImage| {
        let texels = picture.into_rgb32f();
        texels.pixels().map(|texel| Vec3::from(texel.0).powf(2.2)).sum::<Vec3>() / texels.pixels().len() as f32
    };
    let mut tinted = 0;
    assembly.visit(|part, _| {
        let is_ground = ["road-", "terrain-"].iter().any(|start| part.name.starts_with(start));
        for primitive in part.mesh.iter().filter(|_| is_ground).flat_map(|mesh| mesh.iter()) {
            let Some(albedo) = &primitive.material.albedo else { continue };
            let tint = Vec3::from_slice(&primitive.corners[0].colour.map(f32::from)) / 255.0;
            let wanted = mean(image::load_from_memory(&albedo.bytes).unwrap()) * tint;
            let own = models.iter().filter(|model| model.name == part.name);
            let textures = own.filter_map(|model| materials[model.mesh.material_id?].diffuse_texture.as_ref());
            let mut found = textures.map(|name| mean(image::open(folder.path().join(name)).unwrap()));
            assert!(found.any(|it| it.distance(wanted) < 0.02), "{} has nothing of {wanted}", part.name);
            tinted += usize::from(tint.min_element() < 0.5);
        }
    });
    assert!(tinted > 4);
}

#[test]
fn more_tiles_than_the_limit_are_refused() {
    let folder = folder();
    let (status, message) = fail(folder.path(), "export empty.ron -o a.glb --tile 32 --region 0,0,200000,200000");
    assert!(status == 1 && message.contains("39062500 tiles, and the limit is 1000000"), "{message}");
    let listed = succeed(folder.path(), "export empty.ron -o a.glb --tile 2000 --region 0,0,200000,200000 --list");
    assert_eq!(listed.lines().count(), 10_000);
}
