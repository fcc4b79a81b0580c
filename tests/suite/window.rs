//! The real window, under Xvfb, driven by xdotool. Its title tells what state it is in.

use crate::support::{cityloom, text, town};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    viewer: Process,
    _server: Process,
    display: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    fn walking(fields: &str, flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.ron"), format!("City({fields})")).unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -noreset -nolisten tcp -screen 0 320x240x24 -fbdir".split(' '))
            .arg(folder.path())
            .stdout(Stdio::piped());
        let mut server = Process(server.spawn().expect("Xvfb is needed; tests/run installs it"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let viewer = Process(
            cityloom(folder.path(), &format!("a.ron --size 320x240 {flags}"))
                .env("DISPLAY", &display)
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let mut desktop = Self { viewer, _server: server, display, folder };
        desktop.until("the world has loaded", |it| it.title().contains("bearing") && !it.title().contains("loading"));
        desktop.xdotool("search --name ^cityloom windowfocus --sync");
        desktop
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        text(&output.expect("xdotool is needed; tests/run installs it").stdout)
    }

    fn title(&self) -> String {
        self.xdotool("search --name ^cityloom getwindowname")
    }

    fn position(&self) -> Vec<i32> {
        self.title()
            .split(" | at ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .split(',')
            .map(|number| number.parse().unwrap())
            .collect()
    }

    /// The mean of the screen's colour bytes. Xvfb keeps the screen in an XWD file, which ends with its pixels.
    fn brightness(&self) -> usize {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        dump.rchunks(4).take(320 * 240).flat_map(|pixel| &pixel[..3]).map(|&byte| usize::from(byte)).sum::<usize>()
            / (320 * 240 * 3)
    }

    fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert_eq!(self.viewer.0.try_wait().unwrap(), None, "the viewer ended before {what}");
            assert!(start.elapsed() < PATIENCE, "never saw that {what}; the title is {}", self.title());
            std::thread::sleep(Duration::from_millis(30));
        }
    }
}

#[test]
fn keys_and_mouse_walk_look_and_fly() {
    let mut desktop = Desktop::walking(&town(""), "");
    desktop.until("it shows daylight", |it| it.brightness() > 70);
    let (start, first_title) = (desktop.position(), desktop.title());
    desktop.xdotool("keydown w");
    desktop.until("W walks", |it| it.position().iter().zip(&start).any(|(now, then)| now.abs_diff(*then) > 2));
    desktop.xdotool("keyup w mousemove 100 100 click 1");
    desktop.until("a click takes the mouse", |it| !it.title().contains("click"));
    desktop.xdotool("mousemove_relative 90 0");
    let bearing = |title: &str| title.split(" | ").find(|part| part.starts_with("bearing")).unwrap().to_string();
    desktop.until("the mouse turns", |it| bearing(&it.title()) != bearing(&first_title));
    desktop.xdotool("key f keydown space");
    desktop.until("Space flies up", |it| it.position()[2] > 10);
    desktop.xdotool("keyup space key Escape");
    desktop.until("Esc frees the mouse", |it| it.title().contains("click"));
}

#[test]
fn keys_switch_effects_and_lights_and_the_window_resizes() {
    let mut desktop = Desktop::walking("", "--time 0 --eye 0,0,2 --look 0,3,0");
    let dark = desktop.brightness();
    for (on, off) in [("l", "BackSpace"), ("k", "k")] {
        desktop.xdotool(&format!("key {on}"));
        desktop.until("a light comes on", |it| it.brightness() > dark + 15);
        desktop.xdotool(&format!("key {off}"));
        desktop.until("it goes out", |it| it.brightness() < dark + 5);
    }
    desktop.xdotool("search --name ^cityloom windowsize 150 200");
    desktop.xdotool("key 1 2 3");
    desktop
        .until("1, 2 and 3 switch effects", |it| it.title().contains("blur aberration") && !it.title().contains("fog"));
}

#[test]
fn clicks_dig_and_build_and_the_edits_outlive_a_kill() {
    let mut desktop = Desktop::walking("", "--eye 0.5,0.5,3.5 --look 0.5,1.5,0");
    let saved = |it: &Desktop| std::fs::read_to_string(it.folder.path().join("a.ron.edits")).unwrap_or_default();
    desktop.xdotool("mousemove 100 100 click 1");
    desktop.until("a click takes the mouse", |it| !it.title().contains("click"));
    desktop.xdotool("click 1");
    desktop.until("a left click digs", |it| saved(it).contains("0 1 -1 air"));
    desktop.xdotool("click 4");
    desktop.until("the wheel chooses", |it| !it.title().contains("holding grass"));
    let held = desktop.title().trim().rsplit(' ').next().unwrap().to_string();
    desktop.xdotool("click 3");
    desktop.until("a right click builds", |it| saved(it).contains(&format!("0 1 -1 {held}")));
    desktop.viewer.0.kill().unwrap();
    assert_eq!(cityloom::world::Edits::read(&desktop.folder.path().join("a.ron.edits")).unwrap().iter().count(), 1);
}
