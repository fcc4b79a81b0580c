//! Reading the values of arguments.

use crate::error::{Error, Result};
use std::path::Path;

/// The file's extension in lower case, if it is one of `known`.
pub fn format_of(path: &Path, known: &[&'static str]) -> Result<&'static str> {
    let extension = path.extension().unwrap_or_default();
    let reason = || format!("the name must end in .{}", known.join(" or ."));
    known
        .iter()
        .copied()
        .find(|name| extension.eq_ignore_ascii_case(name))
        .ok_or_else(|| Error::File { path: path.into(), reason: reason() })
}

/// Reads `N` numbers with commas between them, such as `10,-5`.
pub fn numbers<const N: usize>(text: &str) -> std::result::Result<[f64; N], String> {
    let parts = text.trim_matches(['(', ')', ' ']).split(',');
    let parsed: Option<Vec<f64>> =
        parts.map(|part| part.trim().parse().ok().filter(|number: &f64| number.abs() <= 1e6)).collect();
    let example = ["10", "-5", "200", "300"][..N.min(4)].join(",");
    parsed
        .and_then(|found| found.try_into().ok())
        .ok_or(format!("expected {N} numbers within ±1000000, such as {example}"))
}

pub fn number_within(text: &str, least: f64, most: f64) -> std::result::Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| (least..=most).contains(number))
        .ok_or(format!("expected a number from {least} to {most}"))
}

pub fn hour(text: &str) -> std::result::Result<f64, String> {
    match text.split_once(':') {
        Some((hours, minutes)) => Ok(number_within(hours, 0.0, 23.0)? + number_within(minutes, 0.0, 59.0)? / 60.0),
        None => number_within(text, 0.0, 24.0),
    }
}
