//! Runs GDAL's programs, which make fixtures and say what is in them.

use crate::support::text;
use cityloom::{Config, Terrain};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// Runs a command line in a folder, with this on its standard input, and gives its standard output.
pub fn pipe(folder: &Path, command: &str, input: &str) -> String {
    let mut child = Command::new("sh");
    child.args(["-c", command]).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = child.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "`{command}` failed (tests/run installs GDAL): {}", text(&output.stderr));
    text(&output.stdout)
}

pub fn translate(folder: &Path, arguments: &str) {
    pipe(folder, &format!("gdal_translate -q {arguments}"), "");
}

/// Writes an ESRI ASCII grid with cells of 10, from each column and row's value.
pub fn write_grid(path: &Path, [columns, rows]: [usize; 2], value: impl Fn(usize, usize) -> f64) {
    let row = |row| (0..columns).map(|column| format!("{:?} ", value(column, row))).collect::<String>() + "\n";
    let header = format!("ncols {columns}\nnrows {rows}\nxllcorner 500000\nyllcorner 5000000\ncellsize 10\n");
    std::fs::write(path, header + &(0..rows).map(row).collect::<String>()).unwrap();
}

/// The terrain of a config with these `heights` and other fields.
pub fn terrain(folder: &Path, fields: &str, heights: &str) -> Result<Terrain, String> {
    std::fs::write(folder.join("a.ron"), format!("City(terrain: (heights: {heights}), {fields})")).unwrap();
    Config::load(folder.join("a.ron")).and_then(|config| Terrain::new(&config)).map_err(|error| error.to_string())
}
