use super::*;
use crate::construction::{facade_shader, ground};
use std::collections::BTreeSet;

#[test]
fn every_drivers_log_points_into_the_included_file() {
    let expanded =
        Shader::new("geometry.frag").with_material("mine.glsl", "// fine\nbroken").expand(&Own::new()).unwrap();
    let line = expanded.text.lines().position(|line| line == "broken").unwrap() + 1;
    for log in [format!("0:{line}(3): oops"), format!("0({line}) : oops"), format!("ERROR: 0:{line}: oops")] {
        assert_eq!(expanded.locate(&log), "mine.glsl:2: oops");
    }
}

/// Every name that a preprocessor test asks about.
fn switches(text: &str) -> Vec<&str> {
    let tests = text.lines().filter(|line| line.starts_with("#if") || line.starts_with("#elif"));
    let words = tests.flat_map(|line| line.split(|c: char| !(c.is_ascii_uppercase() || c == '_')));
    words.filter(|word| !word.is_empty()).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Sets of switches, as bits, among which each pair is on and off in all four ways: for each binary digit of a switch's
/// number, those that have it and those that lack it; and none, and all. The first `alone` are also tried by themselves.
fn combinations(switches: usize, alone: usize) -> BTreeSet<usize> {
    let all = (1 << switches) - 1;
    let having = |digit: usize| (0..switches).map(|i| (i >> digit & 1) << i).sum::<usize>();
    let halves = (0..6).flat_map(|digit| [having(digit), all - having(digit)]);
    halves.chain((0..alone).map(|i| 1 << i)).collect()
}

#[test]
fn glslang_accepts_the_variants_of_every_shader() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let files = root.join("shaders/materials").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: std::path::PathBuf| {
        (path.file_stem().unwrap().display().to_string(), std::fs::read_to_string(path).unwrap())
    };
    let materials: Vec<_> = files.chain([root.join("examples/equaliser.glsl")]).map(read).collect();
    let ink = [read(root.join("examples/ink.glsl"))];
    let constants = [facade_shader::defines(), ground::materials::defines()].concat();
    let mut names = Vec::new();
    for (file, text) in EMBEDDED.iter().filter(|(file, _)| !file.starts_with("lib/")) {
        let fitting: Vec<_> = match *file {
            "water.frag" => materials.iter().filter(|(name, _)| name == "water").collect(),
            "custom.frag" => ink.iter().collect(),
            _ => materials.iter().take(if text.contains("MATERIAL") { usize::MAX } else { 1 }).collect(),
        };
        let has_many_materials = fitting.len() > 1;
        for (material, glsl) in fitting {
            let shader = Shader::new(file).with_material(material, glsl).define_if(*file == "labels.frag", "LABELS");
            let shader = shader.defining(constants.iter().map(String::as_str));
            let plain = shader.expand(&Own::new()).unwrap().text;
            let mut switches = switches(&plain);
            switches.retain(|&name| *file != "labels.frag" || name != "LABELS");
            switches.retain(|&name| *file == "geometry.frag" || name != "INDOORS");
            for bits in combinations(switches.len(), if has_many_materials { 0 } else { switches.len() }) {
                let on = switches.iter().enumerate().filter(|(i, _)| bits >> i & 1 == 1).map(|(_, name)| *name);
                names.push(format!("{material}-{bits}-{file}"));
                let implied = on.clone().filter(|&name| name == "HIGH_DETAIL").map(|_| "MEDIUM_DETAIL");
                let mut stage = shader.clone().defining(on.chain(implied)).expand(&Own::new()).unwrap();
                crate::gpu::relay::keep(&mut stage);
                let text = stage.text;
                std::fs::write(folder.path().join(&names[names.len() - 1]), text).unwrap();
            }
        }
    }
    let mut glslang = std::process::Command::new("glslangValidator");
    let output = glslang.args(&names).current_dir(folder.path()).output().expect("glslang-tools is installed");
    let log = String::from_utf8_lossy(&output.stdout);
    let lines: Vec<&str> = log.lines().collect();
    let faults: Vec<_> = lines.windows(2).filter(|pair| pair[1].starts_with("ERROR")).take(8).collect();
    assert!(output.status.success() && names.len() > 500, "{faults:#?}");
}
