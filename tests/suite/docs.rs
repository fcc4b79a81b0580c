//! The manual's configs work as they are printed, and its links lead somewhere.

use cityloom::roads::Roads;
use cityloom::{CityPlan, Config};
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap()
}

/// Those in `docs`, and the README.
fn pages() -> impl Iterator<Item = PathBuf> {
    let entries = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|path| path.is_file()).chain([root().join("README.md")])
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    read(page).split("\n```").step_by(2).collect()
}

/// Each heading's name in a link, as GitHub makes it.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

/// Those within the project.
fn links(page: &Path) -> Vec<String> {
    let text = prose(page);
    let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
    targets.filter(|target| !target.starts_with("http")).map(String::from).collect()
}

#[test]
fn every_config_in_the_manual_passes_check() {
    let mut count = 0;
    for page in pages() {
        for block in read(&page).split("```ron").skip(1) {
            let config = Config::parse(&page.display().to_string(), block.split("```").next().unwrap());
            let plan = config.and_then(|config| CityPlan::new(&config)).unwrap_or_else(|error| panic!("{error}"));
            let broken = [plan.broken_rules(), Roads::new(plan).broken_rules()].concat();
            assert!(broken.is_empty(), "{}: {broken:#?}", page.display());
            count += 1;
        }
    }
    assert!(count >= 3);
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_its_heading() {
    let mut dead = Vec::new();
    for page in pages() {
        for link in links(&page) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            if !target.exists() || !anchor.is_empty() && !anchors(&target).iter().any(|it| it == anchor) {
                dead.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}

#[test]
fn the_index_has_every_page() {
    let listed = links(&root().join("docs/README.md"));
    let names = pages().map(|page| page.file_name().unwrap().to_str().unwrap().to_owned());
    let missing: Vec<String> = names.filter(|name| name != "README.md" && !listed.contains(name)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
