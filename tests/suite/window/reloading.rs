//! The window follows its files.

use super::desktop::Desktop;
use crate::support::town;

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
