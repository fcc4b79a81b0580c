//! `diff` and `check --against` say what changed.

use crate::support::{fail, succeed, town};
use serde_json::Value;

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let style = r#"styles: {"townhouse": Style(landmarks: [])}"#;
    for (name, fields) in
        [("low", "buildings: (floors: 3)"), ("high", "buildings: (floors: 7)"), ("wide", "street_width: 10")]
    {
        std::fs::write(folder.path().join(format!("{name}.ron")), format!("City({style}, {})", town(fields))).unwrap();
    }
    succeed(folder.path(), "plan low.ron -o low.txt");
    folder
}

#[test]
fn a_diff_is_explained_in_words() {
    let folder = folder();
    let stats: Value = serde_json::from_str(&succeed(folder.path(), "stats low.ron --json")).unwrap();
    let wanted = format!("floors 3 to 7 on {} buildings", stats["buildings"]);
    let text = succeed(folder.path(), "diff low.ron high.ron --explain");
    assert!(text.lines().any(|line| line == wanted) && text.contains("height changed by +1"), "{text}");
    assert!(text.lines().count() < 8, "{text}");
    let json: Value = serde_json::from_str(&succeed(folder.path(), "diff low.ron high.ron --explain --json")).unwrap();
    assert!(json["explanation"].as_array().unwrap().contains(&wanted.into()) && json["changed"][0].is_string());
}

#[test]
fn a_diff_takes_a_snapshot_on_either_side() {
    let folder = folder();
    assert_eq!(succeed(folder.path(), "diff low.txt low.ron"), "0 added, 0 removed, 0 changed\n");
    assert!(succeed(folder.path(), "diff low.txt high.ron").starts_with("~ block-town-"));
    assert!(succeed(folder.path(), "diff wide.ron low.txt --explain").contains("width 10 to 8 on 28 streets"));
    assert!(fail(folder.path(), "diff low.txt high.ron -o a.svg").1.contains("no outlines to draw"));
}

#[test]
fn a_failed_check_says_what_changed() {
    let (status, message) = fail(folder().path(), "check wide.ron --against low.txt");
    assert!(
        status == 1 && message.contains("~ street-") && message.contains("width 8 to 10 on 28 streets"),
        "{message}"
    );
}
