//! No command writes over a file that it reads, or over another export's materials.

use crate::support::{fail, succeed};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const QUICK: &str = "--margin 0 --detail low";

fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    ["kit", "set", "shaders"].into_iter().for_each(|name| std::fs::create_dir(at(name)).unwrap());
    let pyramid = "v 0 0 0\nv 9 0 0\nv 0 0 9\nv 0 9 0\nf 1 2 4\nf 2 3 4\nf 3 1 4\n";
    let config = r#"City(
        terrain: (heights: Image(path: "heights.png", range: (0, 1))),
        styles: {"kit": Models(files: ["kit"])},
        appearance: (passes: [(name: "own", shader: "pass.glsl")]),
        districts: [(name: "a", area: Rect(center: (0, 0), size: 90), places: [Model(path: "tower.obj", at: (0, 0))])],
    )"#;
    let texts = [
        ("town.ron", config),
        ("empty.ron", "City()"),
        ("town.ron.edits", "cityloom edits 1\nend 0\n"),
        ("tower.obj", &format!("mtllib looks.mtl\nusemtl wall\n{pyramid}")),
        ("looks.mtl", "newmtl wall\nmap_Kd maps\\WALL.png\nnewmtl unused\nmap_d cityloom.png\nmap_Kd set/00001.id.png"),
        ("kit/part_0_0.obj", pyramid),
        ("pass.glsl", "// A pass."),
        ("shaders/sky.frag", "// A sky."),
        ("set/views.json", "[(eye: (0, 0, 9), look: (9, 0, 0))]"),
    ];
    texts.into_iter().for_each(|(name, text)| std::fs::write(at(name), text).unwrap());
    for name in ["heights.png", "wall.png", "cityloom.png", "set/00001.id.png"] {
        image::GrayImage::new(2, 2).save(at(name)).unwrap();
    }
    folder
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let inside = |path: PathBuf| match std::fs::read(&path) {
        Ok(bytes) => [(path, bytes)].into(),
        Err(_) => contents(&path),
    };
    folder.read_dir().unwrap().flat_map(|entry| inside(entry.unwrap().path())).collect()
}

#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, input: &str) {
    let before = contents(folder);
    let (status, message) = fail(folder, arguments);
    let named = message.split_once("would replace the input").map(|parts| parts.1);
    assert!(status == 1 && named.is_some_and(|it| it.contains(input)), "`{arguments}`: {message}");
    assert!(contents(folder) == before, "`{arguments}` changed a file");
}

#[test]
fn every_command_refuses_to_replace_an_input() {
    let folder = project();
    let cases = [
        ("plan town.ron -o heights.png", "heights.png"),
        ("plan town.ron -o kit/../wall.png", "wall.png"),
        ("diff empty.ron town.ron -o heights.png", "heights.png"),
        ("diff town.ron empty.ron -o heights.png", "heights.png"),
        ("export town.ron -o ./tower.obj", "tower.obj"),
        ("export town.ron -o looks.obj", "looks.mtl"),
        ("export town.ron -o kit/part.obj --tile 500", "part_0_0.obj"),
    ];
    cases.into_iter().for_each(|(arguments, input)| assert_refused(folder.path(), arguments, input));
    // A file that is only like an input may be replaced.
    std::fs::copy(folder.path().join("heights.png"), folder.path().join("copy.png")).unwrap();
    succeed(folder.path(), "plan town.ron -o copy.png");
    assert!(image::open(folder.path().join("copy.png")).unwrap().width() > 100);
}

#[cfg(feature = "viewer")]
#[test]
fn a_picture_or_a_data_set_replaces_no_input() {
    let folder = project();
    let cases = [
        ("render town.ron -o heights.png", "heights.png"),
        ("render town.ron", "cityloom.png"),
        ("render town.ron --sample 2 -o set", "00001.id.png"),
        ("render empty.ron --views set/views.json -o set", "views.json"),
    ];
    cases.into_iter().for_each(|(arguments, input)| assert_refused(folder.path(), arguments, input));
    std::fs::hard_link(folder.path().join("shaders/sky.frag"), folder.path().join("sky.png")).unwrap();
    assert_refused(folder.path(), "render empty.ron --shaders shaders -o sky.png", "sky.frag");
    if cfg!(target_os = "linux") {
        assert_refused(folder.path(), "town.ron", "cityloom.png");
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_an_input_is_that_input() {
    let folder = project();
    let at = |name: &str| folder.path().join(name);
    for (i, input) in ["town.ron", "town.ron.edits", "pass.glsl", "looks.mtl"].into_iter().enumerate() {
        std::os::unix::fs::symlink(input, at(&format!("soft-{i}.txt"))).unwrap();
        std::fs::hard_link(at(input), at(&format!("hard-{i}.glb"))).unwrap();
        assert_refused(folder.path(), &format!("plan town.ron -o soft-{i}.txt"), input);
        assert_refused(folder.path(), &format!("export town.ron -o hard-{i}.glb"), input);
    }
}

#[test]
fn an_export_keeps_to_its_own_material_file() {
    let folder = project();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let export = |name: &str| {
        let mut command =
            crate::support::cityloom(folder.path(), &format!("export empty.ron {QUICK} --region 0,0,9,9"));
        assert!(command.args(["-o", name]).status().unwrap().success());
        let library = read(name).lines().find_map(|line| line.strip_prefix("mtllib ").map(String::from)).unwrap();
        assert!(read(&library).contains("newmtl block"));
        library
    };
    std::fs::write(folder.path().join("my_town.mtl"), "newmtl mine").unwrap();
    let library = export("my town.obj");
    assert_eq!((export("my town.obj"), read("my_town.mtl")), (library, "newmtl mine".into()));

    assert_eq!([export("a b.obj"), export("a b.obj")], ["a_b.mtl"; 2]);
    let others = [export("a_b.obj"), export("a#b.obj")];
    assert!(others[0] != others[1] && !others.contains(&"a_b.mtl".into()), "{others:?}");
}

#[test]
fn an_exported_texture_that_was_repainted_and_is_in_use_is_kept() {
    let folder = project();
    let export = format!("export town.ron -o out.obj {QUICK} --layers terrain");
    succeed(folder.path(), &export);
    let texture = folder.path().join("cityloom-textures").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(folder.path().join("looks.mtl"), format!("newmtl wall\nmap_Kd {}", texture.display())).unwrap();
    succeed(folder.path(), &export);
    image::GrayImage::new(2, 2).save(&texture).unwrap();
    assert_refused(folder.path(), &export, "cityloom-textures");
}
