//! The modules import only what the table in `docs/architecture.md` lets them, and are where it says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn code_map() -> String {
    std::fs::read_to_string(root().join("docs/architecture.md")).unwrap()
}

/// Those of the table for a folder, under its heading.
fn rows_of<'a>(page: &'a str, folder: &str) -> impl Iterator<Item = &'a str> {
    let heading = format!("| `{folder}`");
    page.lines().skip_while(move |line| !line.starts_with(&heading)).skip(2).take_while(|line| line.starts_with('|'))
}

fn quoted(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// The first name after each `crate::`, or each first name in the braces after it. Tests may use anything.
fn imports(text: &str) -> BTreeSet<String> {
    let name =
        |text: &str| text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect::<String>();
    let paths = text.split("#[cfg(test)]").next().unwrap().split("crate::").skip(1);
    let names = paths.flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(name).collect(),
        None => vec![name(path)],
    });
    names.filter(|name| !name.is_empty()).collect()
}

#[test]
fn imports_follow_the_table() {
    let (root, page) = (root(), code_map());
    let rows = rows_of(&page, "src/");
    let rows: Vec<Vec<&str>> = rows.map(|row| row.split('|').collect()).collect();
    let (mut allowed, mut above) = (BTreeMap::new(), Vec::new());
    for row in &rows {
        let listed = if row[3].contains("rows above") { above.clone() } else { quoted(row[3]).collect() };
        for module in quoted(row[1]) {
            allowed
                .insert(module, listed.iter().copied().chain(quoted(rows[0][1])).chain([module]).collect::<Vec<_>>());
        }
        above.extend(quoted(row[1]));
    }

    let mut faults = Vec::new();
    for path in sources(root.join("src")) {
        let inner = path.strip_prefix(root.join("src")).unwrap();
        let module = inner.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if ["lib", "main"].contains(&module) || inner.ends_with("tests.rs") {
            continue;
        }
        let allowed = allowed.get(module).unwrap_or_else(|| panic!("`{module}` is not in the table"));
        for import in imports(&std::fs::read_to_string(&path).unwrap()) {
            // These are the re-exports at the crate's root.
            let source = match import.as_str() {
                "Result" | "Error" => "error",
                "Config" => "config",
                "CityPlan" => "city",
                "Effect" => "effect",
                other => other,
            };
            faults.extend((!allowed.contains(&source)).then(|| format!("{} uses {source}", inner.display())));
        }
    }
    assert!(faults.is_empty() && allowed.len() > 15, "{faults:#?}");
}

#[test]
fn each_stage_of_the_planner_uses_only_those_before_it() {
    let (root, page) = (root(), code_map());
    let rows = rows_of(&page, "city/");
    let stages: Vec<&str> = rows.filter_map(|row| quoted(row).next()).collect();
    let mut faults = Vec::new();
    for path in sources(root.join("src/city")).into_iter().filter(|path| !path.ends_with("city/mod.rs")) {
        let inner = path.strip_prefix(root.join("src/city")).unwrap();
        let own = stages
            .iter()
            .position(|stage| inner.starts_with(stage))
            .unwrap_or_else(|| panic!("{inner:?} is in no stage"));
        let text = std::fs::read_to_string(&path).unwrap();
        // A stage is always named from the crate's root, so that nothing slips past this test.
        let reaches_up = text.contains("super::super") || inner.ends_with("mod.rs") && text.contains("use super");
        assert!(!reaches_up, "{inner:?}");
        let used = imports(&text.replace("crate::city::", "\0").replace("crate::", "").replace('\0', "crate::"));
        faults.extend(
            used.into_iter()
                .filter(|it| !stages[..=own].contains(&it.as_str()))
                .map(|it| format!("{inner:?} uses {it}")),
        );
    }
    assert!(faults.is_empty() && stages.len() > 7, "{faults:#?}");
}

#[test]
fn the_code_map_names_only_modules_that_exist() {
    let (root, page) = (root(), code_map());
    let mut modules = Vec::new();
    for table in page.split("\n\n").filter(|paragraph| paragraph.starts_with("| `")) {
        let mut names = table.lines().flat_map(|row| quoted(row.split('|').nth(1).unwrap()));
        let folder = root.join("src").join(names.next().unwrap().trim_start_matches("src/"));
        modules.extend(names.map(|name| folder.join(name)));
    }
    let missing: Vec<_> = modules.iter().filter(|it| !it.is_dir() && !it.with_extension("rs").is_file()).collect();
    assert!(missing.is_empty() && modules.len() > 100, "{missing:#?}");
}
