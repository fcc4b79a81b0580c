//! Which tiles a second export of a tileset keeps.

use crate::support::succeed;
use crate::tilesets::folder;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            found.extend(files(&entry.path()).into_iter().map(|(inner, bytes)| (name.join(inner), bytes)));
        } else {
            found.insert(name, std::fs::read(entry.path()).unwrap());
        }
    }
    found
}

#[test]
fn a_run_keeps_the_tiles_of_one_like_it_and_no_others() {
    const EXPORT: &str = "export a.ron --detail low --compress -o out/tileset.json";
    let folder = folder();
    let out = folder.path().join("out");
    succeed(folder.path(), EXPORT);
    let whole = files(&out);
    let named = |start: &str| {
        let mut paths = whole.keys().filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with(start));
        out.join(paths.next().unwrap())
    };
    let kept = named("512_");
    let written = kept.metadata().unwrap().modified().unwrap();
    for lost in [named("1024_"), named("256_")] {
        std::fs::remove_file(lost).unwrap();
    }
    std::fs::write(named("128_"), "cut short").unwrap();
    std::fs::write(kept.with_file_name(".cityloom-killed"), "a draft").unwrap();
    succeed(folder.path(), EXPORT);
    assert!(files(&out) == whole);
    assert_eq!(kept.metadata().unwrap().modified().unwrap(), written);

    std::fs::write(kept.with_file_name("notes.txt"), "mine").unwrap();
    succeed(folder.path(), &format!("{EXPORT} --seed 5"));
    let others = files(&out);
    let shared = Vec::from_iter(others.keys().filter(|path| whole.contains_key(*path)));
    assert_eq!(shared, [Path::new("tileset.json")]);
    assert!(kept.with_file_name("notes.txt").exists());
}

/// A round tower, of enough triangles to have a coarser mesh for afar.
fn tower() -> String {
    const SIDES: usize = 40;
    let mut text = String::from("mtllib tower.mtl\nusemtl stone\n");
    for i in 0..SIDES * SIDES {
        let (sine, cosine) = ((i % SIDES) as f64 / SIDES as f64 * std::f64::consts::TAU).sin_cos();
        text += &format!("v {} {} {}\n", 4.0 * sine, (i / SIDES) as f64 / 2.0, 4.0 * cosine);
    }
    for i in 0..SIDES * (SIDES - 1) {
        let next = i / SIDES * SIDES + (i + 1) % SIDES;
        text += &format!("f {} {} {} {}\n", i + 1, next + 1, next + SIDES + 1, i + SIDES + 1);
    }
    text
}

#[test]
fn a_users_model_keeps_its_detail_after_a_stop_and_a_change_to_its_files_keeps_no_tile() {
    const EXPORT: &str = "export a.ron --layers buildings --margin 0 -o out/tileset.json";
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write(
        "a.ron",
        r#"City(styles: {"own": Models(files: ["tower.obj"])},
        districts: [(name: "a", area: Rect(center: (192, 64), size: (370, 100)), buildings: (style: "own"))])"#,
    );
    write("tower.obj", &tower());
    write("tower.mtl", "newmtl stone\nKd 0.5 0.5 0.5\n");
    let (out, export) = (folder.path().join("out"), || succeed(folder.path(), &format!("{EXPORT} --threads 1")));
    export();
    let whole = files(&out);
    // A coarse tile is then made before a fine one, and with no fine one before it.
    for start in ["256_-128_", "128_256_"] {
        let lost = whole.keys().find(|path| path.file_name().unwrap().to_str().unwrap().starts_with(start));
        std::fs::remove_file(out.join(lost.unwrap())).unwrap();
    }
    export();
    assert!(files(&out) == whole);

    write("tower.mtl", "newmtl stone\nKd 0.9 0.5 0.5\n");
    export();
    assert_eq!(
        Vec::from_iter(files(&out).keys().filter(|path| whole.contains_key(*path))),
        [Path::new("tileset.json")]
    );
}
