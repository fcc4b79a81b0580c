//! An export's moving traffic, and the signals that it obeys.

use crate::exports::validated;
use crate::gameplay::TOWN;
use crate::support::{fail, succeed};
use cityloom::glam::{Quat, Vec3};
use serde_json::Value;
use std::path::Path;

struct Export {
    file: Value,
    bytes: Vec<u8>,
}

impl Export {
    fn of_town(folder: &Path, flags: &str) -> Self {
        std::fs::write(folder.join("a.ron"), format!("City({TOWN})")).unwrap();
        succeed(folder, &format!("export a.ron -o a.glb {flags}"));
        Self { file: validated(&folder.join("a.glb")), bytes: std::fs::read(folder.join("a.glb")).unwrap() }
    }

    fn nodes(&self) -> &[Value] {
        self.file["nodes"].as_array().unwrap()
    }

    fn of_kind(&self, kind: &str) -> Vec<usize> {
        (0..self.nodes().len()).filter(|&node| self.nodes()[node]["extras"]["kind"] == kind).collect()
    }

    fn floats(&self, accessor: &Value) -> Vec<f32> {
        let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
        let binary = 28 + u32::from_le_bytes(self.bytes[12..16].try_into().unwrap()) as usize;
        let accessor = &self.file["accessors"][number(accessor)];
        let view = &self.file["bufferViews"][number(&accessor["bufferView"])];
        let width = accessor["type"].as_str().unwrap().strip_prefix("VEC").map_or(1, |it| it.parse().unwrap());
        let own = &self.bytes[binary + number(&view["byteOffset"]) + number(&accessor["byteOffset"])..];
        own.as_chunks().0[..width * number(&accessor["count"])].iter().map(|&it| f32::from_le_bytes(it)).collect()
    }

    /// A channel's numbers at a moment, as glTF interpolates them.
    fn value(&self, node: usize, property: &str, seconds: f32) -> Option<Vec<f32>> {
        let animation = &self.file["animations"][0];
        let is_own = |it: &&Value| it["target"]["node"] == node && it["target"]["path"] == property;
        let channel = animation["channels"].as_array().unwrap().iter().find(is_own)?;
        let sampler = &animation["samplers"][channel["sampler"].as_u64().unwrap() as usize];
        let [times, values] = ["input", "output"].map(|name| self.floats(&sampler[name]));
        let (width, last) = (values.len() / times.len(), times.partition_point(|&it| it <= seconds).max(1) - 1);
        let next = (last + usize::from(sampler["interpolation"] != "STEP")).min(times.len() - 1);
        let share = if next == last { 0.0 } else { ((seconds - times[last]) / (times[next] - times[last])).max(0.0) };
        let [from, to] = [last, next].map(|keyframe| &values[keyframe * width..][..width]);
        if property == "rotation" {
            return Some(Quat::from_slice(from).slerp(Quat::from_slice(to), share).to_array().into());
        }
        Some(from.iter().zip(to).map(|(from, to)| from + (to - from) * share).collect())
    }

    fn place(&self, node: usize, seconds: f32) -> Vec3 {
        Vec3::from_slice(&self.value(node, "translation", seconds).unwrap())
    }

    fn rotation(&self, node: usize, seconds: f32) -> Quat {
        Quat::from_slice(&self.value(node, "rotation", seconds).unwrap())
    }

    fn shows(&self, node: usize, seconds: f32) -> bool {
        self.value(node, "scale", seconds).is_none_or(|scale| scale[0] > 0.0)
    }
}

#[test]
fn the_animation_is_the_simulated_traffic() {
    let folder = tempfile::tempdir().unwrap();
    let export = Export::of_town(folder.path(), "--layers traffic --seconds 20");
    succeed(folder.path(), "simulate a.ron -o a.csv --seconds 20 --every 5");
    let (rows, mut people) = (std::fs::read_to_string(folder.path().join("a.csv")).unwrap(), 0);
    for row in rows.lines().skip(1).map(|row| Vec::from_iter(row.split(','))) {
        let [seconds, east, north, height, heading] = [0, 3, 4, 5, 6].map(|column| row[column].parse::<f32>().unwrap());
        let node = export.nodes().iter().position(|it| it["name"] == format!("{}-{}", row[2], row[1])).unwrap();
        let (at, nose) = (export.place(node, seconds), export.rotation(node, seconds) * Vec3::X);
        let (sine, cosine) = heading.to_radians().sin_cos();
        assert!(export.shows(node, seconds), "{row:?}");
        assert!(at.distance(Vec3::new(east, height, -north)) < 0.04, "{row:?} is at {at}");
        assert!(nose.distance(Vec3::new(cosine, 0.0, -sine)) < 0.06, "{row:?} points along {nose}");
        people += usize::from(row[2] == "person" && seconds == 10.0);
    }
    let shown = export.of_kind("person").into_iter().filter(|&node| export.shows(node, 10.0));
    assert!(shown.count() == people && people > 10 && rows.contains(",car,"));
    assert!(fail(folder.path(), "export a.ron -o a.obj --seconds 3").1.contains("OBJ"));
}

#[test]
fn legs_pedals_and_wheels_move_with_their_owners() {
    let folder = tempfile::tempdir().unwrap();
    let export = Export::of_town(folder.path(), "--layers traffic --seconds 10");
    // Those that are well under way at second 5, and how far they go from then.
    let moving = |kind: &str, seconds: f32| {
        let gone = |node: usize| export.place(node, 5.0).distance(export.place(node, 5.0 + seconds));
        let all = export.of_kind(kind).into_iter().map(|node| (node, gone(node)));
        let moving = Vec::from_iter(all.filter(|&(_, metres)| metres > seconds));
        assert!(!moving.is_empty(), "no {kind} moves");
        moving
    };
    for (node, _) in [moving("person", 0.25), moving("bicycle", 0.25)].concat() {
        let [before, after] = [5.0, 5.25].map(|seconds| export.value(node, "weights", seconds).unwrap());
        assert!(before.iter().zip(after).any(|(a, b)| (a - b).abs() > 0.1), "{}", export.nodes()[node]["name"]);
    }
    for (car, metres) in moving("car", 0.04) {
        let axles = export.nodes()[car]["children"].as_array().unwrap();
        assert_eq!(axles.len(), 2);
        for axle in axles.iter().map(|it| it.as_u64().unwrap() as usize) {
            let radius = export.nodes()[axle]["translation"][1].as_f64().unwrap() as f32;
            let top = export.rotation(axle, 5.04) * export.rotation(axle, 5.0).inverse() * Vec3::Y;
            let rolled = top.x.atan2(top.y) * radius;
            assert!((rolled - metres).abs() < 0.04, "a wheel rolls {rolled} m in {metres} m");
        }
    }
}

#[test]
fn signals_change_when_their_nodes_say() {
    const REGION: &str = "--region -30,-30,30,30 --seconds 90 --layers furniture,navigation";
    let folder = tempfile::tempdir().unwrap();
    let export = Export::of_town(folder.path(), &format!("{REGION} --merge"));
    let (nodes, mut changes) = (export.nodes(), 0);
    let place = |node: usize| serde_json::from_value::<[f32; 3]>(nodes[node]["translation"].clone()).unwrap();
    let distance = |a: usize, b: usize| Vec3::from(place(a)).with_y(0.0).distance(Vec3::from(place(b)).with_y(0.0));
    let signals = export.of_kind("signal");
    for lens in export.of_kind("lens").into_iter().filter(|&lens| nodes[lens]["extras"]["for"] == "vehicle") {
        let signal = signals.iter().min_by(|&&a, &&b| distance(a, lens).total_cmp(&distance(b, lens))).unwrap();
        let [cycle, green_at, green, amber] =
            ["cycle", "green_at", "green", "amber"].map(|name| nodes[*signal]["extras"][name].as_f64().unwrap() as f32);
        for seconds in (0..90).map(|second| second as f32 + 0.5) {
            let colour = match (seconds - green_at).rem_euclid(cycle) {
                since if since < green => "green",
                since if since < green + amber => "amber",
                _ => "red",
            };
            let is_lit = nodes[lens]["extras"]["colour"] == colour;
            assert_eq!(export.shows(lens, seconds), is_lit, "{} at {seconds}", nodes[lens]["name"]);
            changes += usize::from(export.shows(lens, seconds) != export.shows(lens, seconds + 1.0));
        }
    }
    assert!(changes >= 20, "{changes}");

    // An animated scale would take the place of a quantised mesh's own.
    let packed = Export::of_town(folder.path(), &format!("{REGION},collision --merge --compress"));
    assert_eq!(packed.of_kind("lens").len(), export.of_kind("lens").len());
    assert!(packed.of_kind("lens").into_iter().all(|lens| packed.nodes()[lens]["mesh"].is_null()));
}
