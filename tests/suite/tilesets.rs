//! 3D Tiles, read back from their files.

use crate::support::{config, fail, succeed};
use cityloom::CityPlan;
use cityloom::glam::{DAffine3, DMat4, DQuat, DVec3};
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

const TOWN: &str = r#"version: 2, origin: (lat: -33.9, lon: 151.2), terrain: (heights: Perlin(range: (4, 16), wavelength: 500)),
    districts: [(name: "town", area: Rect(center: (64, 64), size: (240, 70)), streets: Grid(spacing: 80))]"#;

pub fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), format!("City({TOWN})")).unwrap();
    folder
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().into_iter().flatten().map(|number| number.as_f64().unwrap()).collect()
}

fn place(number: &Value) -> usize {
    number.as_u64().unwrap_or(0) as usize
}

/// A file that is not compressed.
struct Glb {
    json: Value,
    binary: Vec<u8>,
}

impl Glb {
    fn read(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap();
        let (json, rest) = bytes[20..].split_at(u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize);
        Self { json: serde_json::from_slice(json).unwrap(), binary: rest[8..].to_vec() }
    }

    fn view(&self, number: &Value) -> &[u8] {
        let view = &self.json["bufferViews"][place(number)];
        &self.binary[place(&view["byteOffset"])..][..place(&view["byteLength"])]
    }

    /// An accessor's elements, which have `width` numbers each.
    fn elements(&self, number: &Value, width: usize) -> Vec<Vec<f64>> {
        let accessor = &self.json["accessors"][place(number)];
        let (size, read): (usize, fn(&[u8]) -> f64) = match place(&accessor["componentType"]) {
            5123 => (2, |bytes| u16::from_le_bytes(bytes.try_into().unwrap()).into()),
            5125 => (4, |bytes| u32::from_le_bytes(bytes.try_into().unwrap()).into()),
            _ => (4, |bytes| f32::from_le_bytes(bytes.try_into().unwrap()).into()),
        };
        let stride = place(&self.json["bufferViews"][place(&accessor["bufferView"])]["byteStride"]).max(size * width);
        let elements = self.view(&accessor["bufferView"])[place(&accessor["byteOffset"])..].chunks(stride);
        elements.take(place(&accessor["count"])).map(|it| it.chunks(size).take(width).map(read).collect()).collect()
    }

    /// East, north and up, each with the id of its building. Only the nodes that have meshes are placed.
    fn triangles(&self) -> Vec<([DVec3; 3], Option<String>)> {
        let (mut triangles, ids) = (Vec::new(), self.texts("id"));
        for node in self.json["nodes"].as_array().unwrap().iter().filter(|node| !node["mesh"].is_null()) {
            for primitive in self.json["meshes"][place(&node["mesh"])]["primitives"].as_array().unwrap() {
                let positions = self.elements(&primitive["attributes"]["POSITION"], 3);
                let features = primitive["attributes"].get("_FEATURE_ID_0").map(|it| self.elements(it, 1));
                let indices = self.elements(&primitive["indices"], 1).concat();
                for to_world in self.transforms(node) {
                    for corners in indices.chunks(3).map(|it| [0, 1, 2].map(|i| it[i] as usize)) {
                        let id = features.as_ref().and_then(|it| ids.get(it[corners[0]][0] as usize).cloned());
                        let corners = corners.map(|i| to_world.transform_point3(DVec3::from_slice(&positions[i])));
                        triangles.push((corners.map(|at| DVec3::new(at.x, -at.z, at.y)), id));
                    }
                }
            }
        }
        triangles
    }

    fn transforms(&self, node: &Value) -> Vec<DAffine3> {
        let origin = DVec3::from_slice(&[numbers(&node["translation"]), vec![0.0; 3]].concat());
        let Some(attributes) = node["extensions"]["EXT_mesh_gpu_instancing"].get("attributes") else {
            return vec![DAffine3::from_translation(origin)];
        };
        let [moves, turns, scales] =
            [("TRANSLATION", 3), ("ROTATION", 4), ("SCALE", 3)].map(|it| self.elements(&attributes[it.0], it.1));
        let transform = |i: usize| {
            let (scale, at) = (DVec3::from_slice(&scales[i]), origin + DVec3::from_slice(&moves[i]));
            DAffine3::from_scale_rotation_translation(scale, DQuat::from_slice(&turns[i]).normalize(), at)
        };
        (0..moves.len()).map(transform).collect()
    }

    fn column(&self, name: &str) -> &Value {
        &self.json["extensions"]["EXT_structural_metadata"]["propertyTables"][0]["properties"][name]
    }

    fn texts(&self, name: &str) -> Vec<String> {
        let Some(offsets) = self.column(name).get("stringOffsets") else { return Vec::new() };
        let offsets =
            Vec::from_iter(self.view(offsets).as_chunks().0.iter().map(|&it| u32::from_le_bytes(it) as usize));
        let bytes = self.view(&self.column(name)["values"]);
        offsets.windows(2).map(|ends| crate::support::text(&bytes[ends[0]..ends[1]])).collect()
    }
}

fn distance_to_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let (normal, edges) = ((b - a).cross(c - a).normalize_or_zero(), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return (point - a).dot(normal).abs();
    }
    let to_edge = |(from, to): (DVec3, DVec3)| {
        point.distance(from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
    };
    edges.map(to_edge).into_iter().fold(f64::INFINITY, f64::min)
}

fn limits(tile: &Value) -> [DVec3; 2] {
    let volume = numbers(&tile["boundingVolume"]["box"]);
    [-1.0, 1.0].map(|side| DVec3::from_slice(&volume) + side * DVec3::new(volume[3], volume[7], volume[11]))
}

fn is_planned(id: &str) -> bool {
    !id.contains("-country-")
}

/// Its corners, and its building's id.
type Triangle = ([DVec3; 3], Option<String>);

/// Checks a tile and those under it. Gives its number of triangles, and the leaves' triangles.
fn check(tile: &Value, folder: &Path, plan: &CityPlan) -> (usize, Vec<Triangle>) {
    let (uri, error) = (tile["content"]["uri"].as_str().unwrap(), tile["geometricError"].as_f64().unwrap());
    let (glb, [min, max]) = (Glb::read(&folder.join(uri)), limits(tile));
    let (triangles, holds) = (glb.triangles(), |at: DVec3| at.cmpge(min).all() && at.cmple(max).all());
    assert!(triangles.iter().flat_map(|it| it.0).all(holds), "{uri} sticks out of its box");

    // A viewer's cache must hold dozens.
    let pictures = glb.json["images"].as_array().unwrap().iter().map(|it| glb.view(&it["bufferView"]));
    let sizes = pictures.map(|bytes| image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().unwrap());
    let texels: u32 = sizes.map(|it| it.into_dimensions().unwrap()).map(|(width, height)| width * height).sum();
    assert!(texels <= if error == 0.0 { 1_400_000 } else { 300_000 }, "{uri} has {texels} texels");

    let buildings = BTreeMap::from_iter(plan.buildings.iter().map(|it| (it.id.as_str(), it)));
    for (row, (id, address)) in
        glb.texts("id").iter().zip(glb.texts("address")).enumerate().filter(|it| is_planned(it.1.0))
    {
        let height = f64::from_le_bytes(glb.view(&glb.column("height")["values"]).as_chunks().0[row]);
        assert!(height == buildings[id.as_str()].height && !address.is_empty(), "{id} in {uri}");
    }
    for (corners, id) in triangles.iter().filter_map(|(corners, id)| Some((corners, id.as_ref()?))) {
        if !is_planned(id) {
            continue;
        }
        let nearest = buildings[id.as_str()].footprint.outer.iter().map(|it| it.distance(corners[0].truncate()));
        assert!(nearest.fold(f64::INFINITY, f64::min) < 25.0, "{uri} has a part of {id} at {}", corners[0]);
    }

    let is_lit = |it: &Value| it["name"].as_str().unwrap().starts_with("facade") && it["emissiveTexture"].is_object();
    let has_town = glb.texts("id").iter().filter(|id| is_planned(id)).count() > 3;
    assert!(!has_town || glb.json["materials"].as_array().unwrap().iter().any(is_lit), "{uri} is dark at night");

    let Some(children) = tile["children"].as_array() else {
        assert_eq!(error, 0.0);
        return (triangles.len(), triangles);
    };
    let (mut finer, mut finest) = (0, Vec::new());
    for child in children {
        assert!(limits(child).into_iter().all(holds) && child["geometricError"].as_f64().unwrap() < error, "{uri}");
        let (count, leaves) = check(child, folder, plan);
        finer += count;
        finest.extend(leaves);
    }
    assert!(triangles.len() * 10 < finer * 8, "{uri} has {} triangles for {finer}", triangles.len());
    for ([point, ..], _) in finest.iter().step_by(finest.len() / 200 + 1) {
        let is_near = triangles.iter().any(|it| distance_to_triangle(*point, it.0) <= error);
        assert!(is_near, "{uri} has nothing within {error} m of {point}");
    }
    (triangles.len(), finest)
}

#[test]
fn each_tile_is_simpler_than_its_children_and_within_its_error_of_them() {
    let (folder, plan) = (folder(), CityPlan::new(&config(TOWN)).unwrap());
    succeed(folder.path(), "export a.ron -o out/tileset.json");
    let out = folder.path().join("out");
    let tileset: Value = serde_json::from_slice(&std::fs::read(out.join("tileset.json")).unwrap()).unwrap();
    let (_, leaves) = check(&tileset["root"], &out, &plan);
    let ids =
        std::collections::BTreeSet::from_iter(leaves.into_iter().filter_map(|it| it.1).filter(|id| is_planned(id)));
    assert!(ids.len() > 10 && ids == plan.buildings.iter().map(|it| it.id.clone()).collect());

    // From PROJ: +proj=tmerc at the origin, to EPSG:4978.
    const ORIGIN: [f64; 3] = [-4_643_946.027, 2_553_030.933, -3_537_245.348];
    const NEARBY: [f64; 3] = [-4_644_014.446, 2_553_034.312, -3_537_166.250];
    let to_earth = DMat4::from_cols_slice(&numbers(&tileset["root"]["transform"]));
    for (point, expected) in [(DVec3::ZERO, ORIGIN), (DVec3::new(30.0, 100.0, 7.0), NEARBY)] {
        assert!(to_earth.transform_point3(point).distance(expected.into()) < 0.01, "{}", to_earth.w_axis);
    }
}

#[test]
fn what_a_tileset_cannot_hold_is_refused() {
    let folder = folder();
    for (flags, reason) in [
        ("--tile 100", "leave out `--tile`"),
        ("--layers buildings,collision", "export .glb for `collision`"),
        ("--region 9000,9000,9100,9100", "hold nothing"),
        ("--layers bridges --region 0,40,20,60", "hold nothing"),
    ] {
        let (status, message) = fail(folder.path(), &format!("export a.ron -o tileset.json {flags}"));
        assert!(status == 1 && message.contains(reason), "{flags}: {message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
