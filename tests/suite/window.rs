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
                .stdout(std::fs::File::create(folder.path().join("printed")).unwrap())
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

impl Desktop {
    /// As Vim and most IDEs do: another file is written, then renamed.
    fn save(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join("draft~"), text).unwrap();
        std::fs::rename(self.folder.path().join("draft~"), self.folder.path().join(name)).unwrap();
    }
}

#[test]
fn the_window_follows_saves_and_keeps_the_last_good_city_when_one_is_broken() {
    let city = |spacing: u32| format!("City({})", town("flats: Whole, parks: 0").replace("100", &spacing.to_string()));
    let mut desktop = Desktop::walking("", "--eye 5,6,90 --look 50,0,0");
    let place = desktop.position();
    for (spacing, shown) in [(100, "| 24 buildings"), (50, "| 96 buildings")] {
        desktop.save("a.ron", &city(spacing));
        desktop.until("a save by rename shows", |it| it.title().contains(shown));
    }
    desktop.save("a.ron", "City(districts: [");
    desktop.until("the error shows", |it| it.title().contains("ERROR"));
    assert!(desktop.title().contains("| 96 buildings"));
    std::fs::write(desktop.folder.path().join("a.ron"), city(100)).unwrap();
    desktop.until("it is mended in place", |it| it.title().contains("| 24 buildings") && !it.title().contains("ERROR"));
    assert_eq!(desktop.position(), place);
}

#[test]
fn the_window_follows_glsl_and_outlives_its_errors() {
    let mut desktop = Desktop::walking("", "--time 0 --shaders . --eye 0,0,2 --look 0,3,0");
    desktop.save("lighting.frag", "oops");
    desktop.until("the shader's error shows", |it| it.title().contains("ERROR"));
    desktop.save("lighting.frag", &include_str!("../../shaders/lighting.frag").replace("recorded(", "recorded(9.0 + "));
    desktop.save("sky.frag", &include_str!("../../shaders/sky.frag").replace("recorded(", "recorded(9.0 + "));
    desktop.until("the mended shader draws", |it| it.brightness() > 180 && !it.title().contains("ERROR"));
    desktop.save("a.ron", r#"City(appearance: (passes: [(name: "dark", shader: "dark.txt")]))"#);
    desktop.until("the missing file is an error", |it| it.title().contains("ERROR"));
    desktop.save("dark.txt", "vec3 effect(vec2 uv) { return vec3(0); }");
    desktop.until("the pass draws", |it| it.brightness() < 60 && !it.title().contains("ERROR"));
}

#[test]
fn a_click_on_the_map_goes_there_and_screenshots_never_overwrite() {
    let mut desktop = Desktop::walking(&town(""), "");
    desktop.xdotool("key Tab");
    desktop.until("the panel opens", |it| it.title().contains("settings"));
    desktop.xdotool("mousemove 120 53 sleep 1 click 1");
    let printed = |it: &Desktop| std::fs::read_to_string(it.folder.path().join("printed")).unwrap();
    desktop.until("its button copies the view", |it| printed(it).contains("views: {"));
    desktop.xdotool("key m");
    desktop.until("the map is drawn", |it| it.title().contains("| map"));
    desktop.xdotool("mousemove 270 60 sleep 0.3 click 1");
    desktop.until("the walker is in the north-east", |it| it.position()[0] > 200 && it.position()[1] > 80);
    desktop.save("cityloom-001.png", "mine");
    desktop.xdotool("key F2");
    desktop.until("the screenshot is saved", |it| it.folder.path().join("cityloom-002.png").exists());
    assert_eq!(image::open(desktop.folder.path().join("cityloom-002.png")).unwrap().width(), 320);
    assert_eq!(std::fs::read_to_string(desktop.folder.path().join("cityloom-001.png")).unwrap(), "mine");
}

#[test]
fn no_key_sticks_when_the_focus_goes() {
    let mut desktop = Desktop::walking("", "--eye 0,0,50 --look 0,99,50");
    desktop.xdotool("keydown w");
    desktop.until("the walker moves", |it| it.position()[1] > 5);
    let root = desktop.xdotool("search --maxdepth 0 --name ^$");
    desktop.xdotool(&format!("windowfocus {} sleep 0.2 keyup w", root.trim()));
    desktop.until("it stops", |it| {
        let before = it.position();
        std::thread::sleep(Duration::from_millis(1500));
        it.position() == before
    });
}
