//! The window follows its files.

use super::desktop::Desktop;
use crate::support::town;
use std::fs;
use std::process::Command;

/// A town with a building on each block, and 24 or 96 of those.
fn city(spacing: u32) -> String {
    format!("City({})", town("flats: Whole, parks: 0").replace("100", &spacing.to_string()))
}

#[test]
fn the_window_follows_saves_and_keeps_the_last_good_city_when_one_is_broken() {
    let mut desktop = Desktop::walking("", "--eye 5,6,90 --look 50,0,0");
    let place = desktop.position();
    for (spacing, shown) in [(100, "| 24 buildings"), (50, "| 96 buildings")] {
        desktop.save("a.ron", &city(spacing));
        desktop.until("a save by rename shows", |it| it.title().contains(shown));
    }
    desktop.save("a.ron", "City(districts: [");
    desktop.until("the error shows", |it| it.title().contains("ERROR"));
    assert!(desktop.title().contains("| 96 buildings"));
    fs::write(desktop.folder.path().join("a.ron"), city(100)).unwrap();
    desktop.until("it is mended in place", |it| it.title().contains("| 24 buildings") && !it.title().contains("ERROR"));
    assert_eq!(desktop.position(), place);
}

#[test]
fn the_window_follows_glsl_and_outlives_its_errors() {
    let mut desktop = Desktop::walking("", "--time 0 --shaders . --eye 0,0,2 --look 0,3,0");
    desktop.save("lighting.frag", "oops");
    desktop.until("the shader's error shows", |it| it.title().contains("ERROR"));
    desktop.save(
        "lighting.frag",
        &include_str!("../../../shaders/lighting.frag").replace("stored_light(", "stored_light(9.0 + "),
    );
    desktop
        .save("sky.frag", &include_str!("../../../shaders/sky.frag").replace("stored_light(", "stored_light(9.0 + "));
    desktop.until("the mended shader draws", |it| it.brightness() > 180 && !it.title().contains("ERROR"));
    desktop.save("a.ron", r#"City(appearance: (passes: [(name: "dark", shader: "dark.txt")]))"#);
    desktop.until("the missing file is an error", |it| it.title().contains("ERROR"));
    desktop.save("dark.txt", "vec3 effect(vec2 uv) { return vec3(0); }");
    desktop.until("the pass draws", |it| it.brightness() < 60 && !it.title().contains("ERROR"));
}

#[test]
fn a_save_does_not_wait_for_the_plan_that_it_makes_obsolete() {
    // Reading a pipe that nobody writes to never ends, so the later plan can only come by not waiting.
    let endless = r#"City(terrain: (textures: "pipe.png"))"#;
    let mut desktop = Desktop::start(&[("a.ron", endless)], "a.ron --size 320x240", |_, folder| {
        assert!(Command::new("mkfifo").arg(folder.join("pipe.png")).status().unwrap().success());
    });
    desktop.until_title_has("loading");
    desktop.save("a.ron", "City(");
    desktop.until_title_has("ERROR");
    desktop.save("a.ron", &city(100));
    desktop.until_title_has("| 24 buildings");
    desktop.save("a.ron", endless);
    desktop.until_title_has("| planning");
    desktop.save("a.ron", &city(50));
    desktop
        .until("the later save shows", |it| it.title().contains("| 96 buildings") && !it.title().contains("planning"));
}

#[test]
fn the_window_follows_a_config_whose_folder_is_replaced() {
    for (inside, config) in [("", "town/a.ron"), ("town", "a.ron")] {
        let arguments = format!("{config} --size 320x240");
        let mut desktop = Desktop::start(&[("town/a.ron", "City()")], &arguments, |viewer, folder| {
            viewer.current_dir(folder.join(inside));
        });
        desktop.until_title_has("| 0 buildings");
        let town = desktop.folder.path().join("town");
        fs::rename(&town, town.with_file_name("old")).unwrap();
        fs::create_dir(&town).unwrap();
        desktop.save("town/a.ron", &city(100));
        desktop.until_title_has("| 24 buildings");
        fs::remove_dir_all(&town).unwrap();
        desktop.until_title_has("ERROR");
        fs::create_dir(&town).unwrap();
        desktop.save("town/a.ron", &city(50));
        desktop.until_title_has("| 96 buildings");
    }
}

#[test]
fn the_window_follows_folders_that_are_made_late() {
    let mut desktop = Desktop::walking("", "--shaders .");
    desktop.save("a.ron", r#"City(appearance: (passes: [(name: "mine", shader: "late/glsl/mine.txt")]))"#);
    desktop.until_title_has("ERROR");
    fs::create_dir_all(desktop.folder.path().join("late/glsl")).unwrap();
    desktop.save("late/glsl/mine.txt", "vec3 effect(vec2 uv) { return vec3(0); }");
    desktop.until("the pass is on", |it| it.title().contains("mine") && !it.title().contains("ERROR"));
    fs::create_dir(desktop.folder.path().join("lib")).unwrap();
    desktop.save("lib/film.glsl", "oops");
    desktop.until("the new shader is tried", |it| it.messages().contains("lib/film.glsl:1"));
}

#[test]
fn the_window_outlives_a_nul_in_a_pass_or_its_name() {
    let mut desktop = Desktop::walking("", "");
    desktop.save("mine.txt", "vec3 effect(vec2 uv) { return vec3(0); } // \0");
    desktop.save("a.ron", r#"City(appearance: (passes: [(name: "my\0pass", shader: "mine.txt")]))"#);
    desktop.until("the error shows", |it| it.messages().contains("mine.txt:1: GLSL cannot have a NUL"));
    desktop.save("mine.txt", "vec3 effect(vec2 uv) { return vec3(0); }");
    desktop.until("the mended pass is on", |it| it.title().contains("my pass") && !it.title().contains("ERROR"));
}
