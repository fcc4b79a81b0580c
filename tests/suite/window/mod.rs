//! The real window, under Xvfb, driven by xdotool. Its title tells what state it is in.

mod desktop;
mod ending;
mod reloading;

use crate::support::{NO_TRAFFIC, town};
use desktop::Desktop;
use std::time::Duration;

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
fn a_walker_goes_in_at_a_door_and_the_title_and_the_map_follow() {
    let fields = r#"districts: [(name: "a", area: Rect(center: (0, 0), size: (80, 60)), parks: 0,
        streets: Grid(spacing: 100), buildings: (style: "townhouse", floors: 2))]"#;
    let plans = cityloom::FloorPlans::new(crate::support::plan(fields));
    let (door, ground) = (plans.plan().buildings[0].door, &plans.of(0).unwrap().floors[0]);
    let doorway = ground.doorways.iter().find(|it| it.kind == cityloom::shell::DoorwayKind::Street).unwrap();
    let inward = (doorway.ends[1] - doorway.ends[0]).normalize().perp().extend(0.0);
    let [eye, look] =
        [-1.5, 9.0].map(|along| door + inward * along).map(|at| format!("{},{},{}", at.x, at.y, at.z + 1.7));
    let mut desktop = Desktop::walking(fields, &format!("--eye={eye} --look={look} {NO_TRAFFIC}"));
    desktop.xdotool("key f keydown w");
    desktop.until_title_has(", ground floor |");
    desktop.xdotool("keyup w key m");
    desktop.until("the floor's plan is drawn", |it| it.title().contains("| map") && it.brightness() > 90);
}

#[test]
fn keys_get_into_a_car_drive_it_and_switch_the_traffic_off() {
    let mut desktop = Desktop::walking(&town(""), "--without people");
    desktop.xdotool("key e");
    desktop.until_title_has("riding");
    desktop.until("S takes the wheel", |it| it.xdotool("key s").is_empty() && it.title().contains("driving"));
    desktop.xdotool("key o");
    desktop
        .until("O leaves the walker on foot", |it| !it.title().contains("traffic") && !it.title().contains("driving"));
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
    desktop.xdotool("key F2");
    let screenshot = desktop.folder.path().join("cityloom-001.png");
    desktop.until("the screenshot is saved", |_| screenshot.exists());
    assert_eq!(image::image_dimensions(&screenshot).unwrap(), (150, 200));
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

#[test]
fn a_click_on_the_map_goes_there_and_screenshots_never_overwrite() {
    let mut desktop = Desktop::walking(&town(""), "");
    desktop.xdotool("key r");
    desktop.until("the weather changes", |it| it.title().contains(" overcast |"));
    desktop.xdotool("key Tab");
    desktop.until("the panel opens", |it| it.title().contains("settings"));
    desktop.xdotool("mousemove 120 53 sleep 1 click 1");
    let printed = |it: &Desktop| std::fs::read_to_string(it.folder.path().join("printed")).unwrap();
    desktop.until("its button copies the view", |it| printed(it).contains("views: {"));
    assert!(printed(&desktop).contains(r#"weather: "overcast""#));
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
fn the_map_finds_a_street_and_the_title_names_it() {
    let drawn = town(r#"extra_streets: [(name: "Mumford Mews", points: [(200, 150), (300, 150)])]"#);
    let mut desktop = Desktop::walking(&format!("version: 2, countryside: (reach: 0), {drawn}"), "");
    desktop.xdotool("key m");
    desktop.until("the map is drawn", |it| it.title().contains("| map"));
    // Its letters are keys too, but not while they are typed.
    desktop.xdotool("key slash sleep 2 key --delay 200 m u m f sleep 1 key Return");
    desktop.until("the walker is there", |it| it.title().contains("| Mumford Mews |") && it.position()[0] > 200);
    assert!(!desktop.title().contains("flying"));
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

#[test]
fn the_usual_size_follows_the_screens_scale_and_a_given_size_is_in_pixels() {
    for (flags, wanted) in [("", "2560x1440"), ("--size 300x200", "300x200")] {
        let mut desktop = Desktop::start(&[("a.ron", "City()")], &format!("a.ron {flags}"), |viewer, _| {
            viewer.env("WINIT_X11_SCALE_FACTOR", "2");
        });
        desktop.until_title_has("a.ron |");
        let geometry = desktop.xdotool("search --name ^cityloom getwindowgeometry");
        assert!(geometry.contains(wanted), "{geometry}");
    }
}
