//! `export --merge` and `--compress`, and what glows in an export.

use crate::exports::{triangles, validated};
use crate::support::{config, fail, succeed};
use cityloom::export::{Assembly, Options, Picture};
use cityloom::glam::{DVec3, Vec2, Vec3};
use cityloom::world::World;
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde_json::Value;

const TOWN: &str = r#"version: 2, countryside: (reach: 0), districts: [(name: "a", streets: Grid(spacing: 70),
    area: Rect(center: (0, 0), size: (150, 140)), buildings: (style: "townhouse"))]"#;

fn assembly(world: &World, merge: bool) -> Assembly {
    let mut options = Options::default();
    (options.margin, options.merge) = (0.0, merge);
    Assembly::new(world, &options)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

/// A file's JSON, and its views, decompressed.
struct Glb {
    json: Value,
    views: Vec<Vec<u8>>,
}

impl Glb {
    fn read(path: &std::path::Path) -> Self {
        let (json, bytes) = (validated(path), std::fs::read(path).unwrap());
        let binary = &bytes[28 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize..];
        let stored = |view: &Value| &binary[number(&view["byteOffset"])..][..number(&view["byteLength"])];
        let decompressed = |view: &Value| -> Vec<u8> {
            let Some(packed) = view["extensions"].get("EXT_meshopt_compression") else { return stored(view).to_vec() };
            let (count, stride) = (number(&packed["count"]), number(&packed["byteStride"]));
            if packed["mode"] == "TRIANGLES" {
                let mut indices = vec![0_u32; count];
                indexcodec::decode_index_buffer(&mut indices, stored(packed)).unwrap();
                return indices.iter().flat_map(|it| it.to_le_bytes().into_iter().take(stride)).collect();
            }
            let mut words = vec![0_u32; count * stride / 4];
            vertexcodec::decode_vertex_buffer(bytemuck::cast_slice_mut(&mut words), count, stride, stored(packed))
                .unwrap();
            if packed["filter"] == "EXPONENTIAL" {
                vertexfilter::decode_filter_exp(&mut words);
            }
            bytemuck::cast_slice(&words).to_vec()
        };
        Self { views: list(&json["bufferViews"]).iter().map(decompressed).collect(), json }
    }

    /// One component of each of an accessor's elements.
    fn column(&self, accessor: &Value, component: usize) -> Vec<f64> {
        let accessor = &self.json["accessors"][number(accessor)];
        let (view, kind) = (number(&accessor["bufferView"]), number(&accessor["componentType"]));
        let size = if kind < 5125 { 2 } else { 4 };
        let stride = number(&self.json["bufferViews"][view]["byteStride"]).max(size);
        let read = |bytes: &[u8]| match kind {
            5122 => f64::from(bytemuck::pod_read_unaligned::<i16>(bytes)),
            5123 => f64::from(bytemuck::pod_read_unaligned::<u16>(bytes)),
            5125 => f64::from(bytemuck::pod_read_unaligned::<u32>(bytes)),
            _ => f64::from(bytemuck::pod_read_unaligned::<f32>(bytes)),
        };
        let bytes = &self.views[view][number(&accessor["byteOffset"]) + component * size..];
        (0..number(&accessor["count"])).map(|i| read(&bytes[i * stride..][..size])).collect()
    }

    fn primitives(&self, node: &Value) -> &[Value] {
        node.get("mesh").map_or(&[], |mesh| list(&self.json["meshes"][number(mesh)]["primitives"]))
    }

    fn draws(&self) -> usize {
        list(&self.json["nodes"]).iter().map(|node| self.primitives(node).len()).sum()
    }

    /// The id of each building, and the corners of its triangles.
    fn buildings(&self) -> Vec<(String, Vec<DVec3>)> {
        let column = &self.json["extensions"]["EXT_structural_metadata"]["propertyTables"][0]["properties"]["id"];
        let text = crate::support::text(&self.views[number(&column["values"])]);
        let mut buildings: Vec<_> =
            text.split("building-").skip(1).map(|it| (format!("building-{it}"), Vec::new())).collect();
        for node in list(&self.json["nodes"]) {
            let origin = DVec3::from([0, 1, 2].map(|i| node["translation"][i].as_f64().unwrap_or(0.0)));
            for primitive in self.primitives(node) {
                let Some(features) = primitive["attributes"].get("_FEATURE_ID_0") else { continue };
                let (features, scale) = (self.column(features, 0), node["scale"][0].as_f64().unwrap_or(1.0));
                let axes = [0, 1, 2].map(|axis| self.column(&primitive["attributes"]["POSITION"], axis));
                for index in self.column(&primitive["indices"], 0).into_iter().map(|it| it as usize) {
                    if let Some((_, corners)) = buildings.get_mut(features[index] as usize) {
                        corners.push(origin + scale * DVec3::from([0, 1, 2].map(|axis| axes[axis][index])));
                    }
                }
            }
        }
        buildings
    }
}

fn area(corners: &[DVec3]) -> f64 {
    corners.chunks(3).map(|it| (it[1] - it[0]).cross(it[2] - it[0]).length() / 2.0).sum()
}

#[test]
fn merged_and_compressed_files_are_small_and_valid_and_know_their_buildings() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), format!("City({TOWN})")).unwrap();
    let export = |flags: &str| {
        succeed(folder.path(), &format!("export a.ron -o a.glb --margin 0 {flags}"));
        std::fs::read(folder.path().join("a.glb")).unwrap()
    };
    let [(_, apart), (large, merged), (small, both)] =
        ["--compress --lights", "--merge --lights", "--merge --compress"]
            .map(|flags| (export(flags), Glb::read(&folder.path().join("a.glb"))));
    assert!(export("--merge --compress --threads 1") == small);
    // Both have the same pictures.
    let picture_bytes = list(&both.json["images"]).iter().map(|it| both.views[number(&it["bufferView"])].len());
    let pictures: usize = picture_bytes.sum();
    assert!(6 * (small.len() - pictures) < large.len() - pictures);
    assert!(both.draws() * 4 < apart.draws() && list(&both.json["materials"]).len() <= 40);
    let required =
        ["EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_mesh_quantization", "KHR_texture_transform"];
    assert_eq!(both.json["extensionsRequired"], serde_json::json!(required));

    let (plan, exact, rounded) = (crate::support::plan(TOWN), merged.buildings(), both.buildings());
    assert!(exact.len() == plan.buildings.len() && rounded.len() == exact.len());
    for ((id, exact), (_, rounded)) in exact.iter().zip(&rounded) {
        let building = plan.buildings.iter().find(|it| it.id == *id).unwrap();
        assert!(list(&apart.json["nodes"]).iter().any(|node| node["name"] == *id && node["scale"].is_null()));
        assert!(rounded.iter().all(|at| crate::support::is_within(
            building.footprint.bounds(),
            3.0,
            (at.x, -at.z).into()
        )));
        let top = rounded.iter().map(|at| at.y).fold(f64::MIN, f64::max);
        assert!((top - building.base - building.height).abs() < 0.05, "{id} reaches {top}");
        assert!((area(rounded) / area(exact) - 1.0).abs() < 0.005);
    }
    assert!(fail(folder.path(), "export a.ron -o a.obj --merge").1.contains("export .glb"));
}

#[test]
fn a_model_with_wild_texture_coordinates_compresses_to_a_valid_file() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let spire = "v 0 0 0\nv 5 0 0\nv 5 0 5\nv 2 9 2\nvt 1e9 -3e12\nvt 1e30 0\nvt 0 0\nf 1/1 2/2 4/3\nf 2/1 3/3 4/2\n";
    write("a.obj", &format!("mtllib a.mtl\nusemtl a\n{spire}"));
    write("a.mtl", "newmtl a\nmap_Kd a.png\n");
    image::RgbImage::new(4, 4).save(folder.path().join("a.png")).unwrap();
    write(
        "a.ron",
        r#"City(styles: {"own": Models(files: ["a.obj"])},
        districts: [(name: "a", area: Rect(center: (0, 0), size: 70), buildings: (style: "own"))])"#,
    );
    succeed(folder.path(), "export a.ron -o a.glb --layers buildings --compress");
    let file = validated(&folder.path().join("a.glb"));
    assert!(list(&file["materials"]).iter().any(|it| it["name"].as_str().unwrap().starts_with("model")));
}

#[test]
fn merging_loses_no_surface_and_windows_and_signs_glow_either_way() {
    let world = World::new(&config(TOWN)).unwrap();
    let [apart, merged] = [false, true].map(|merge| assembly(&world, merge));
    let whole = area(&Vec::from_iter(triangles(&apart).into_iter().flat_map(|it| it.1)));
    let mut joined = 0.0;
    merged.visit(|part, _| {
        let copies: f64 =
            if part.instances.is_empty() { 1.0 } else { part.instances.iter().map(|it| it.scale.powi(2)).sum() };
        for primitive in part.mesh.iter().flat_map(|mesh| mesh.iter()) {
            let corner = |&index: &u32| Vec3::from(primitive.corners[index as usize].position).as_dvec3();
            joined += copies * area(&Vec::from_iter(primitive.indices.iter().map(corner)));
        }
    });
    assert!((joined / whole - 1.0).abs() < 1e-4, "{joined} of {whole}");

    let texels = |picture: &Picture| image::load_from_memory(&picture.bytes).unwrap().into_rgb8();
    for assembly in [apart, merged] {
        let mut primitives = Vec::new();
        assembly.visit(|part, _| primitives.extend(part.mesh.iter().flat_map(|mesh| mesh.iter())));
        let lit = |name: &str| {
            let found =
                primitives.iter().find(|it| it.material.name.starts_with(name) && it.material.emissive.is_some());
            found.filter(|it| it.material.emission != [0.0; 3]).unwrap_or_else(|| panic!("no {name} glows"))
        };
        let facade = &lit("facade").material;
        let [glow, finish] = [&facade.emissive, &facade.finish].map(|map| texels(map.as_ref().unwrap()));
        let roughness =
            glow.enumerate_pixels().filter(|it| it.2[0] > 30).map(|(x, y, _)| finish[(x % finish.width(), y)][1]);
        let roughness = Vec::from_iter(roughness);
        assert!(
            roughness.len() * 100 > glow.pixels().len() && roughness.iter().all(|&it| it < 200),
            "only glass glows"
        );
        for sign in ["sign", "glow"].map(lit) {
            let map = texels(sign.material.emissive.as_ref().unwrap());
            let middle =
                sign.indices[..3].iter().map(|&it| Vec2::from(sign.corners[it as usize].uv)).sum::<Vec2>() / 3.0;
            let texel = map[((middle.x * map.width() as f32) as u32, (middle.y * map.height() as f32) as u32)];
            assert!(texel.0.iter().any(|&part| part > 50));
        }
    }
}
