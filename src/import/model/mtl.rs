//! Finds an OBJ's material files, and mends what tobj would trip on.

use super::text::{numbers, split, statements};
use crate::files;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const SIZE_LIMIT_MB: u64 = 64;

/// The materials by name, with the folder that each one's textures are relative to.
/// `watched` gains each file, or where a missing one would be.
pub(super) fn read(
    libraries: &[String],
    model: &Path,
    watched: &mut Vec<PathBuf>,
    warnings: &mut Vec<String>,
) -> HashMap<String, (tobj::Material, PathBuf)> {
    let (folder, mut found) = (model.parent().unwrap_or(Path::new("")), HashMap::new());
    for listed in libraries {
        // The statement is one name with spaces in it, or several names.
        let unescaped = listed.replace("\\ ", "\0");
        let several =
            || unescaped.split_whitespace().filter_map(|name| find(folder, &name.replace('\0', " "))).collect();
        let paths: Vec<PathBuf> = find(folder, listed).map_or_else(several, |path| vec![path]);
        if paths.is_empty() {
            warnings.push(format!("{}: the material file {listed:?} is missing", model.display()));
            watched.push(folder.join(listed));
        }
        watched.extend(paths.iter().cloned());
        for path in paths {
            match files::read_text(&path, SIZE_LIMIT_MB) {
                Ok(text) => {
                    found.extend(parse(&text).map(|(name, material)| (name, (material, path.with_file_name("")))))
                }
                Err(error) => warnings.push(error.to_string()),
            }
        }
    }
    found
}

/// A file named on another system: with backslashes, in another letter case, or by a path that is gone.
pub(super) fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name.trim_matches('"').replace('\\', "/"));
    if files::is_file(&exact) {
        return Some(exact);
    }
    let entries = [exact.with_file_name(""), folder.into()]
        .into_iter()
        .filter_map(|place| place.join(".").read_dir().ok())
        .flatten()
        .flatten();
    entries
        .filter(|entry| exact.file_name().is_some_and(|wanted| entry.file_name().eq_ignore_ascii_case(wanted)))
        .map(|entry| entry.path())
        .find(|path| path.is_file())
}

fn parse(text: &str) -> impl Iterator<Item = (String, tobj::Material)> {
    let (mut names, mut clean) = (Vec::new(), String::new());
    for (_, statement) in statements(text) {
        let (keyword, rest) = split(&statement);
        let colour = |keyword: &str| match numbers(rest)?[..] {
            [grey] => Some(format!("{keyword} {grey} {grey} {grey}")),
            [r, g, b, ..] => Some(format!("{keyword} {r} {g} {b}")),
            _ => None,
        };
        let map = |keyword: &str| texture_name(rest).map(|name| format!("{keyword} {name}"));
        let line = match keyword.as_str() {
            "newmtl" => {
                names.push(rest.to_string());
                Some(format!("newmtl m{}", names.len()))
            }
            _ if names.is_empty() => None,
            "kd" => colour("Kd"),
            "ks" => colour("Ks"),
            "ns" => numbers(rest).and_then(|values| Some(format!("Ns {}", values.first()?))),
            // tobj has no emissive map, so the ambient fields, which nothing else uses, carry the emission.
            "ke" => colour("Ka"),
            "map_ke" => map("map_Ka"),
            "map_kd" => map("map_Kd"),
            "map_ks" => map("map_Ks"),
            "map_bump" | "bump" | "norm" => map("map_Bump"),
            _ => None,
        };
        clean.extend(line.map(|line| line + "\n"));
    }
    names.into_iter().zip(tobj::load_mtl_buf(&mut clean.as_bytes()).unwrap_or_default().0)
}

/// The file's name among options such as `-s 2 2 1` and `-clamp on`.
fn texture_name(statement: &str) -> Option<String> {
    let (mut words, mut name) = (statement.split_whitespace().peekable(), Vec::new());
    while let Some(word) = words.next() {
        let most_values = match word {
            "-o" | "-s" | "-t" => 3,
            "-mm" => 2,
            "-blendu" | "-blendv" | "-bm" | "-boost" | "-cc" | "-clamp" | "-imfchan" | "-texres" | "-type"
            | "-colorspace" => 1,
            _ => 0,
        };
        name.extend((most_values == 0).then_some(word));
        (0..most_values).for_each(|i| _ = words.next_if(|value| i == 0 || value.parse::<f32>().is_ok()));
    }
    (!name.is_empty()).then(|| name.join(" "))
}
