//! Drives and strolls with their optical flow; views' own roll and moments; shards, and going on after a stop.

use crate::support::{fail, succeed};
use cityloom::glam::{DVec3, UVec2, Vec2};
use image::RgbImage;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use tempfile::TempDir;

const TOWN: &str = r#"traffic: (vehicles: 2, people: 4), districts: [(name: "a", area: Rect(center: (0, 0), size: 200),
    streets: Grid(spacing: 100), buildings: (style: "townhouse", floors: 2))]"#;
const TINY: &str = "--size 48x32 --quality low";
const FIRST_AGENT_ID: u32 = 1 << 22;
/// In the occlusion mask.
const SEEN: u8 = 0;
const OUT_OF_PICTURE: u8 = 128;

fn folder(fields: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), format!("City({fields})")).unwrap();
    folder
}

fn index(set: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(set.join("views.json")).unwrap()).unwrap()
}

fn views(set: &Path) -> Vec<Value> {
    index(set)["views"].as_array().unwrap().clone()
}

fn files(set: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = set.read_dir().unwrap().map(Result::unwrap);
    entries.map(|it| (it.file_name().into_string().unwrap(), std::fs::read(it.path()).unwrap())).collect()
}

#[track_caller]
fn assert_same_files(set: &Path, wanted: &BTreeMap<String, Vec<u8>>) {
    let found = files(set);
    let differing: BTreeSet<&String> =
        found.keys().chain(wanted.keys()).filter(|&name| found.get(name) != wanted.get(name)).collect();
    assert!(differing.is_empty(), "{differing:?}");
}

fn difference(a: image::Rgb<u8>, b: image::Rgb<u8>) -> f64 {
    (0..3).map(|i| f64::from(a[i].abs_diff(b[i]))).sum::<f64>() / 3.0
}

/// Of some pixels: how many there are, how many land on their own id and class, and how far their colours are out.
#[derive(Debug, Default)]
struct Tally {
    pixels: f64,
    kept: f64,
    error: f64,
    error_without_flow: f64,
}

/// For what stands and is seen, what moves and is seen, and what is hidden.
fn follow_flow(set: &Path) -> [Tally; 3] {
    let mut tallies: [Tally; 3] = Default::default();
    for pair in views(set).windows(2) {
        let read = |view: &Value, key: &str| image::open(set.join(view[key].as_str().unwrap())).unwrap().into_rgb8();
        let [pictures, ids, classes] = ["picture", "id", "class"].map(|key| [0, 1].map(|i| read(&pair[i], key)));
        let (mask, bytes) =
            (read(&pair[0], "occlusion"), std::fs::read(set.join(pair[0]["flow"].as_str().unwrap())).unwrap());
        let (words, size) = (bytes.as_chunks::<4>().0, UVec2::from(mask.dimensions()));
        assert_eq!(f32::from_le_bytes(words[0]), 202021.25);
        assert_eq!([words[1], words[2]].map(u32::from_le_bytes), size.to_array());
        assert_eq!(words.len(), 3 + 2 * size.element_product() as usize);
        for ((x, y, mark), step) in mask.enumerate_pixels().zip(words[3..].as_chunks::<2>().0) {
            let lands = UVec2::new(x, y).as_vec2() + Vec2::from(step.map(f32::from_le_bytes));
            let margin = (lands + 0.5).min(size.as_vec2() - 0.5 - lands).min_element();
            assert!(margin.abs() < 1e-3 || (margin < 0.0) == (mark[0] == OUT_OF_PICTURE), "{x} {y} goes to {lands}");
            if mark[0] == OUT_OF_PICTURE {
                continue;
            }
            let (from, to): ((u32, u32), (u32, u32)) = ((x, y), lands.round().as_uvec2().min(size - 1).into());
            let [red, green, blue] = ids[0][from].0;
            let moves = u32::from_be_bytes([0, red, green, blue]) / FIRST_AGENT_ID == 1;
            let tally = &mut tallies[if mark[0] == SEEN { usize::from(moves) } else { 2 }];
            tally.pixels += 1.0;
            tally.kept += f64::from(ids[0][from] == ids[1][to] && classes[0][from] == classes[1][to]);
            tally.error += difference(pictures[0][from], pictures[1][to]);
            tally.error_without_flow += difference(pictures[0][from], pictures[1][from]);
        }
    }
    tallies
}

/// Each object goes where its velocity says, even one who steps aside.
fn check_velocities(from: &Value, to: &Value, seconds: f64) {
    let vector = |object: &Value, key: &str| DVec3::from_array(serde_json::from_value(object[key].clone()).unwrap());
    let [before, after] = [from, to].map(|view| view["objects"].as_array().unwrap());
    for (before, after) in
        before.iter().filter_map(|it| Some((it, after.iter().find(|next| next["name"] == it["name"])?)))
    {
        let found = (vector(after, "position") - vector(before, "position")) / seconds;
        let error = found - vector(before, "velocity").midpoint(vector(after, "velocity"));
        assert!(error.truncate().length() < 0.05, "{before} goes at {found}");
    }
}

#[test]
fn flow_carries_each_frame_onto_the_next() {
    let folder = folder(TOWN);
    for (flag, speeds) in [("drive", 3.0..20.0), ("stroll", 0.7..2.0)] {
        succeed(folder.path(), &format!("render a.ron --{flag} 0.3 --fps 10 --size 320x180 --quality low -o {flag}"));
        let set = folder.path().join(flag);
        let views = views(&set);
        let eye = |frame: usize| DVec3::from_array(serde_json::from_value(views[frame]["eye"].clone()).unwrap());
        assert!(speeds.contains(&(10.0 * eye(0).distance(eye(1)))) && (1.4..2.1).contains(&eye(0).z), "{}", eye(0));
        assert!(views.len() == 3 && views[2]["seconds"] == 0.2 && views[2]["flow"].is_null());
        check_velocities(&views[0], &views[1], 0.1);
        let [standing, moving, hidden] = follow_flow(&set);
        for (seen, least_kept) in [(standing, 0.96), (moving, 0.85)] {
            assert!(seen.pixels > 200.0 && seen.kept > least_kept * seen.pixels, "{flag}: {seen:?}");
            assert!(seen.error < 0.6 * seen.error_without_flow, "{flag}: {seen:?}");
        }
        assert!(hidden.pixels > 100.0 && hidden.kept < 0.5 * hidden.pixels, "{flag}: {hidden:?}");
    }
}

#[test]
fn one_car_carries_a_long_drive_through_a_small_town() {
    let folder = folder(TOWN);
    for shard in [200, 1] {
        succeed(folder.path(), &format!("render a.ron --drive 200 --fps 1 {TINY} --shard {shard}/200"));
    }
    let views = views(&folder.path().join("views"));
    assert!(views[1]["seconds"] == 199.0 && views[0]["carrier"] == views[1]["carrier"], "{}", views[1]["carrier"]);
}

#[test]
fn shards_and_stopped_runs_give_the_files_of_one_run() {
    let folder = folder(TOWN);
    let at = |name: &str| folder.path().join(name);
    let arguments = format!("render a.ron --stroll 1 --fps 4 {TINY}");
    succeed(folder.path(), &format!("{arguments} -o whole"));
    let whole = files(&at("whole"));
    succeed(folder.path(), &format!("{arguments} -o first --shard 1/2 --threads 1"));
    succeed(folder.path(), &format!("{arguments} -o set --shard 2/2"));
    assert!(index(&at("set"))["missing"] == 2 && views(&at("set")) == views(&at("whole"))[2..]);

    // Another set's arguments change nothing of work in hand.
    let part = files(&at("set"));
    let (status, message) = fail(folder.path(), &format!("{arguments} -o set --time 9"));
    assert!(status == 1 && message.contains("other arguments"), "{message}");
    assert_same_files(&at("set"), &part);

    files(&at("first")).iter().for_each(|(name, bytes)| std::fs::write(at("set").join(name), bytes).unwrap());
    std::fs::write(at("set/00001.flo"), "cut short").unwrap();
    std::fs::write(at("set/.cityloom-abc123"), "left by a run that was killed").unwrap();
    let stamp = || at("set/00002.png").metadata().unwrap().modified().unwrap();
    let before = stamp();
    succeed(folder.path(), &format!("{arguments} -o set"));
    assert_same_files(&at("set"), &whole);
    assert_eq!(stamp(), before);

    // A finished set is replaced whole.
    succeed(folder.path(), &format!("render a.ron --sample 1 {TINY} -o set"));
    assert!(files(&at("set")).keys().all(|name| !name.starts_with('0') || name.starts_with("00000.")));
    assert!(!at("set/00000.flo").exists());
}

#[test]
fn a_view_shows_nothing_of_the_one_that_was_drawn_before_it() {
    let folder = folder(TOWN);
    // It has shiny things against the sky, where the others have walls and ground.
    let view = "(eye: (0, -45, 2), look: (9, 0, 15))";
    let list =
        format!("[(eye: (0, -45, 30), look: (9, -40, 0)), {view}, (eye: (-30, -50, 9), look: (-20, -30, 3)), {view}]");
    std::fs::write(folder.path().join("list.ron"), list).unwrap();
    succeed(folder.path(), "render a.ron --views list.ron --size 96x64 --without traffic,people");
    let files = files(&folder.path().join("views"));
    assert!(files["00001.png"] == files["00003.png"]);
}

#[test]
fn samples_vary_in_hour_and_weather() {
    let folder = folder(TOWN);
    let arguments =
        format!("render a.ron --sample 6 --times 23-0:15 --weathers fog,rain --without traffic,people {TINY}");
    succeed(folder.path(), &arguments);
    let views = views(&folder.path().join("views"));
    let hours: Vec<f64> = views.iter().map(|view| view["time"].as_f64().unwrap()).collect();
    assert!(hours.iter().all(|&hour| hour >= 23.0 || hour <= 0.25) && hours.iter().any(|&hour| hour != hours[0]));
    let weathers: BTreeSet<&str> = views.iter().map(|view| view["weather"].as_str().unwrap()).collect();
    assert_eq!(weathers, ["fog", "rain"].into());
}

#[test]
fn a_rolled_view_is_the_level_one_turned() {
    let view = "eye: (150, -130, 6), look: (60, -60, 4), time: 9, seconds: 3";
    let shore = "terrain: (heights: Shape(of: Flat(height: -5), area: Rect(center: (0, 0), size: 220), height: 2, margin: 10), sea_level: 0)";
    let folder = folder(&format!(r#"{TOWN}, {shore}, views: {{"v": ({view}, roll: 90)}}"#));
    std::fs::write(folder.path().join("list.ron"), format!("[({view}), ({view}, roll: 90)]")).unwrap();
    succeed(folder.path(), "render a.ron --views list.ron --size 96x96 --without ao,grass,bloom,aa");
    let read = |name: &str| -> RgbImage { image::open(folder.path().join(name)).unwrap().into_rgb8() };
    // The camera's right side dips, so the world's rises.
    let (turned, rolled) = (image::imageops::rotate270(&read("views/00000.png")), read("views/00001.png"));
    let error = turned.pixels().zip(rolled.pixels()).map(|(&a, &b)| difference(a, b)).sum::<f64>() / (96.0 * 96.0);
    assert!(error < 1.5, "{error}");
    let flags = "--eye 150,-130,6 --look 60,-60,4 --time 9 --seconds 3 --roll 90";
    succeed(folder.path(), &format!("render a.ron {flags} {TINY} -o flags.png"));
    succeed(folder.path(), &format!("render a.ron --view v {TINY} -o view.png"));
    assert!(read("flags.png") == read("view.png"));
}

#[test]
fn flags_that_cannot_be_met_are_refused() {
    let folder = folder(&TOWN.replace("vehicles: 2", "vehicles: 0"));
    std::fs::write(folder.path().join("none.ron"), "[]").unwrap();
    let cases = [
        ("--shard 1/2", "--shard needs"),
        ("--sample 2 --shard 0/2", "K from 1 to N"),
        ("--drive 1 --stroll 1", "cannot be used with"),
        ("--drive 10 --seconds 3595", "the latest is 3600"),
        ("--drive 3000 --fps 60", "at most 100000"),
        ("--sample 2 --times 6", "two hours"),
        ("--drive 1", "finds no car"),
        ("--views none.ron", "none.ron: it lists no views"),
    ];
    for (flags, wanted) in cases {
        let (_, message) = fail(folder.path(), &format!("render a.ron {TINY} {flags}"));
        assert!(message.contains(wanted), "{flags}: {message}");
    }
    assert!(!folder.path().join("views").exists());
}
