//! Finds an OBJ's material files, and mends what tobj would trip on.

use super::find::find;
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
        let paths = locate(folder, listed);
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

/// The files that follow `mtllib`, which is one name with spaces in it, or several names.
pub(super) fn locate(folder: &Path, listed: &str) -> Vec<PathBuf> {
    let unescaped = listed.replace("\\ ", "\0");
    let several = || unescaped.split_whitespace().filter_map(|name| find(folder, &name.replace('\0', " "))).collect();
    find(folder, listed).map_or_else(several, |path| vec![path])
}

/// Every picture that a material file names, in maps that are not read too.
pub(super) fn textures(library: &Path) -> Vec<PathBuf> {
    let text = files::read_text(library, SIZE_LIMIT_MB).unwrap_or_default();
    let texture = |(_, statement): (usize, String)| {
        let (keyword, rest) = split(&statement);
        let is_map = keyword.starts_with("map_") || ["bump", "norm", "disp", "decal", "refl"].contains(&&*keyword);
        if is_map { find(&library.with_file_name(""), &texture_name(rest)?) } else { None }
    };
    statements(&text).filter_map(texture).collect()
}

fn parse(text: &str) -> impl Iterator<Item = (String, tobj::Material)> {
    let (mut names, mut clean) = (Vec::new(), String::new());
    let mut has_dissolve = false;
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
                has_dissolve = false;
                Some(format!("newmtl m{}", names.len()))
            }
            _ if names.is_empty() => None,
            "kd" => colour("Kd"),
            "ks" => colour("Ks"),
            // The extension for metallic-roughness, which tobj keeps among the unknown.
            "pr" | "pm" | "pc" => share(rest).map(|share| format!("{keyword} {share}")),
            "ns" => numbers(rest).and_then(|values| Some(format!("Ns {}", values.first()?))),
            // Exporters disagree on which way `Tr` runs, so `d` wins, and a `Tr` of 1 is not taken for invisible.
            "d" => {
                has_dissolve = true;
                share(rest).map(|opacity| format!("d {opacity}"))
            }
            "tr" if !has_dissolve => share(rest).filter(|&clear| clear < 1.0).map(|clear| format!("d {}", 1.0 - clear)),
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

/// The number from 0 to 1 that ends a statement, after an option such as `-halo`.
fn share(statement: &str) -> Option<f32> {
    statement.split_whitespace().last()?.parse().ok().filter(|share| (0.0..=1.0).contains(share))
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
