use super::*;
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

/// Of more switches than `most`, only those with at most two on or one off, which still try each pair every way.
fn combinations(switches: usize, most: usize) -> impl Iterator<Item = usize> {
    let is_tried = move |on: usize| switches <= most || on <= 2 || on + 1 >= switches;
    (0..1 << switches).filter(move |bits: &usize| is_tried(bits.count_ones() as usize))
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
    let (constants, mut names) = (
        [crate::construction::facade_shader::defines(), crate::construction::ground::materials::defines()].concat(),
        Vec::new(),
    );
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
            for bits in combinations(switches.len(), if has_many_materials { 5 } else { 10 }) {
                let on = switches.iter().enumerate().filter(|(i, _)| bits >> i & 1 == 1).map(|(_, name)| *name);
                names.push(format!("{material}-{bits}-{file}"));
                let mut stage = shader.clone().defining(on).expand(&Own::new()).unwrap();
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
