//! A full disk or a signal leaves no half-written file.

use crate::support::text;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use tempfile::TempDir;

const OLDER: &str = "older";

/// It has `a.ron`, and an empty folder `out`.
fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let town = r#"City(districts: [(name: "a", area: Rect(center: (0, 0), size: 120))])"#;
    std::fs::write(folder.path().join("a.ron"), town).unwrap();
    std::fs::create_dir(folder.path().join("out")).unwrap();
    folder
}

/// The program, after a line of the shell's.
fn cityloom_after(setup: &str, folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_cityloom")]);
    command.current_dir(folder);
    command
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// A limit on the size of files fails a write just as a full disk does.
#[track_caller]
fn run_out_of_room(folder: &Path, arguments: &str) {
    let output = cityloom_after("ulimit -f 1", folder, arguments).output().unwrap();
    let message = text(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains("cannot write out/"), "`{arguments}`: {message}");
}

#[track_caller]
fn assert_older_file_is_kept(command: &str, name: &str) {
    let folder = project();
    let older = folder.path().join("out").join(name);
    std::fs::write(&older, OLDER).unwrap();
    run_out_of_room(folder.path(), &format!("{command} -o out/{name}"));
    assert_eq!(std::fs::read_to_string(&older).unwrap(), OLDER, "{name}");
    assert_eq!(files_under(folder.path().join("out")), [older]);
}

#[test]
fn a_command_that_runs_out_of_room_leaves_only_the_older_file() {
    for name in ["a.svg", "a.png", "a.geojson", "a.xodr", "a.txt"] {
        assert_older_file_is_kept("plan a.ron", name);
    }
    for name in ["a.glb", "a.obj"] {
        assert_older_file_is_kept("export a.ron --layers roads --detail low", name);
    }
    assert_older_file_is_kept("diff a.ron a.ron", "diff.svg");
    assert_older_file_is_kept("simulate a.ron --seconds 30", "a.csv");

    let folder = project();
    run_out_of_room(folder.path(), "new out/new.ron");
    run_out_of_room(folder.path(), "export a.ron --layers roads --detail low -o out/tileset.json");
    assert_eq!(files_under(folder.path().join("out")), [] as [PathBuf; 0]);
}

#[cfg(all(feature = "viewer", target_os = "linux"))]
#[test]
fn a_picture_that_runs_out_of_room_leaves_only_the_older_file() {
    let render = format!("render a.ron --size 160x90 --quality low {}", crate::support::NO_TRAFFIC);
    assert_older_file_is_kept(&render, "a.png");
    assert_older_file_is_kept(&format!("{render} --frames 2"), "a.gif");
}

fn send(signal: &str, child: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {signal} {}", child.id())]).status().unwrap().success());
}

/// Returns how many bytes there are by then.
fn wait_until_written(bytes: u64, child: &mut Child, folder: &Path) -> u64 {
    loop {
        assert_eq!(child.try_wait().unwrap(), None);
        let written = files_under(folder.join("out")).iter().map(|path| path.metadata().unwrap().len()).sum();
        if written > bytes {
            return written;
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

#[test]
fn a_run_under_nohup_outlives_its_terminal_and_a_kill_leaves_nothing() {
    let folder = project();
    let day = "simulate a.ron --seconds 86400 -o out/a.csv";
    let mut child = cityloom_after("trap '' HUP", folder.path(), day).spawn().unwrap();
    let written = wait_until_written(0, &mut child, folder.path());
    send("HUP", &child);
    wait_until_written(written + (1 << 20), &mut child, folder.path());
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(files_under(folder.path().join("out")), [] as [PathBuf; 0]);
}
