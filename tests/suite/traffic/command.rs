use crate::support::{fail, succeed, town};
use std::collections::BTreeSet;

#[test]
fn simulate_writes_the_same_rows_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("t.ron"), format!("City({})", town(""))).unwrap();
    let run = |flags: &str| {
        let report =
            succeed(folder.path(), &format!("simulate t.ron --seconds 0.3 --every 0.1 --json -o t.csv {flags}"));
        (
            serde_json::from_str::<serde_json::Value>(&report).unwrap(),
            std::fs::read_to_string(folder.path().join("t.csv")).unwrap(),
        )
    };
    let (report, rows) = run("--threads 1");
    assert_eq!(rows, run("--threads 3").1);
    assert_ne!(rows, run("--seed 5").1);
    assert_eq!(rows.lines().next(), Some("time,id,kind,east,north,height,heading,speed,length,width"));
    let column = |i: usize| rows.lines().skip(1).map(move |row| row.split(',').nth(i).unwrap());
    assert_eq!(column(0).collect::<BTreeSet<&str>>(), ["0", "0.1", "0.2", "0.3"].into());
    let people = column(2).filter(|&kind| kind == "person").count() as f64;
    assert_eq!(report["people"].as_f64(), Some(people / 4.0));
    assert_eq!(report["vehicles"].as_f64(), Some((column(2).count() as f64 - people) / 4.0));
    assert!(people > 400.0 && report["trips"].is_u64());
}

#[test]
fn simulate_refuses_what_is_past_its_limits() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, cause) in [
        ("--seconds 1e9", "86400"),
        ("--seconds -1", "86400"),
        ("--seconds nan", "86400"),
        ("--seconds 10 --every 0", "0.01"),
        ("--seconds 86400 --every 0.01", "--every 0.432 or more"),
        ("--seconds 1 -o rows.txt", "csv"),
    ] {
        let (status, message) = fail(folder.path(), &format!("simulate metropolis {flags}"));
        assert!(status != 0 && message.contains(cause), "{flags}: {message}");
    }
}
