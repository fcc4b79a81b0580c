//! Traffic in pictures, animations and data sets.

use crate::support::{config, fail, succeed};
use cityloom::glam::DVec3;
use cityloom::mesh::Class;
use cityloom::render::Quality;
use cityloom::roads::Aspect;
use cityloom::scene::{Camera, Frustum, LightShape, Sight};
use cityloom::world::{Reach, TrafficView, World};
use cityloom::{Effect, Photographer};
use image::AnimationDecoder;
use serde_json::Value;

/// Four blocks round a signalled crossing.
const TOWN: &str = r#"traffic: (vehicles: 2, people: 3), districts: [(name: "a", area: Rect(center: (0, 0), size: 200),
    streets: Grid(spacing: 100), buildings: (style: "downtown", floors: 2))]"#;
const VIEW: &str = "eye: (0, -30, 20), look: (0, 0, 0)";
const FLAGS: &str = "--size 160x120 --quality low";

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), format!("City({TOWN}, views: {{\"v\": ({VIEW})}})")).unwrap();
    folder
}

#[test]
fn an_animations_frames_are_the_pictures_of_their_moments_with_any_number_of_threads() {
    let folder = folder();
    let render = |flags: &str, name: &str| {
        succeed(folder.path(), &format!("render a.ron --view v {FLAGS} {flags} -o {name}"));
        std::io::BufReader::new(std::fs::File::open(folder.path().join(name)).unwrap())
    };
    let still = image::load(render("--seconds 3 --threads 1", "still.png"), image::ImageFormat::Png).unwrap();
    let film = image::codecs::png::PngDecoder::new(render("--seconds 2 --frames 4 --fps 3 --threads 2", "film.png"));
    let frames = film.unwrap().apng().unwrap().into_frames().collect_frames().unwrap();
    assert!(frames.len() == 4 && *frames[3].buffer() == still.to_rgba8() && frames[0].buffer() != frames[3].buffer());

    let mut gif = gif::DecodeOptions::new();
    gif.set_color_output(gif::ColorOutput::RGBA);
    let (mut shown, mut hundredths) = (vec![0; 160 * 120 * 4], 0);
    for frame in gif.read_info(render("--seconds 2 --frames 4 --fps 3", "film.gif")).unwrap() {
        let frame = frame.unwrap();
        let painted = shown.chunks_mut(4).zip(frame.buffer.chunks(4)).filter(|(_, new)| new[3] > 0);
        painted.for_each(|(old, new)| old.copy_from_slice(new));
        hundredths += frame.delay;
    }
    let error: usize = shown.iter().zip(still.to_rgba8().iter()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(hundredths == 133 && error < 3 * shown.len(), "{hundredths} {error}");
}

#[test]
fn a_moment_out_of_range_is_refused() {
    let folder = folder();
    for flags in ["--seconds 3601", "--seconds -1", "--seconds nan", "--seconds 3600 --frames 2", "--fps 10"] {
        assert_eq!(fail(folder.path(), &format!("render a.ron {flags}")).0, 2, "{flags}");
    }
    std::fs::write(folder.path().join("views.ron"), format!("[\n({VIEW}, seconds: 4000)]")).unwrap();
    assert!(fail(folder.path(), "render a.ron --views views.ron").1.contains("views.ron:2:"));
}

#[test]
fn hiding_vehicles_or_people_moves_nothing_else_and_hiding_both_starts_nothing() {
    let mut photographer = Photographer::new(&config(TOWN), (240, 180).into(), Quality::Low).unwrap();
    let camera = Camera::looking_at(DVec3::new(0.0, -30.0, 20.0), DVec3::ZERO);
    let [neither, both, vehicles, people] = [[false, false], [true, true], [true, false], [false, true]].map(|is_on| {
        photographer.settings.switch(Effect::Traffic, is_on[0]);
        photographer.settings.switch(Effect::People, is_on[1]);
        photographer.shoot(&camera).unwrap();
        let Photographer { world, renderer, settings, .. } = &mut photographer;
        assert_eq!(world.traffic().is_some(), is_on.contains(&true));
        renderer.labels(&world.scene, &camera, settings).unwrap().objects
    });
    let count = |objects: &[u32], class: Class| objects.iter().filter(|&&it| Class::of(it).0 == class).count();
    assert!(count(&vehicles, Class::Vehicle) > count(&neither, Class::Vehicle) + 50);
    assert!(count(&people, Class::Person) > 20 && count(&neither, Class::Person) == 0);
    assert!((0..both.len()).all(|i| both[i] == vehicles[i] || both[i] == people[i]));
}

#[test]
fn signals_follow_the_clock_with_no_traffic() {
    let mut world = World::new(&config(TOWN)).unwrap();
    let reach = Reach { view_distance: 60.0, detail_distance: 110.0 };
    world.load(DVec3::ZERO, reach);
    let middle = world.plan().intersections.iter().position(|it| it.position.truncate().length() < 1.0).unwrap();
    let (plan, arms) = (world.roads().junction(middle).signals.clone().unwrap(), world.roads().arms(middle).to_vec());
    let mut counts = std::collections::BTreeSet::new();
    for second in 0..plan.cycle as u32 {
        world.show_traffic(&TrafficView::around(DVec3::ZERO, reach));
        let lights = world.scene.cull(&Sight::new(Frustum::everything(), DVec3::ZERO, 110.0)).lights;
        let is_here =
            |shape| matches!(shape, LightShape::Spot { at, range, .. } if at.truncate().length() < 25.0 && range > 0.0);
        let green = lights.iter().filter(|it| is_here(it.shape) && it.colour.y > 4.0 * it.colour.x).count();
        let wanted = arms.iter().filter(|&&arm| plan.aspect(Some(arm), second.into()) == Aspect::Green).count();
        assert_eq!(green, wanted, "at second {second}");
        counts.insert(green);
        world.advance_traffic(1.0);
    }
    assert_eq!(counts, [0, 2].into());
}

#[test]
fn a_data_sets_ids_last_whatever_the_order_of_its_views() {
    let folder = folder();
    let views = format!("[({VIEW}, seconds: 1), ({VIEW}, time: 9), ({VIEW}), ({VIEW}, seconds: 1)]");
    std::fs::write(folder.path().join("views.ron"), views).unwrap();
    succeed(folder.path(), &format!("render a.ron --views views.ron -o set {FLAGS}"));
    let read = |name: &str| std::fs::read(folder.path().join("set").join(name)).unwrap();
    assert!(read("00000.png") == read("00003.png") && read("00000.id.png") != read("00002.id.png"));
    let index: Value = serde_json::from_slice(&read("views.json")).unwrap();
    let ids = image::load_from_memory(&read("00000.id.png")).unwrap().into_rgb8();
    for list in ["vehicles", "people"] {
        let [later, first] = [0, 2].map(|view| index["views"][view][list].as_array().unwrap());
        assert!(2 * later.iter().filter(|entry| first.contains(entry)).count() > later.len(), "{first:?} {later:?}");
        for entry in later {
            assert!(ids.pixels().any(|it| entry["id"] == u32::from_be_bytes([0, it[0], it[1], it[2]])), "{entry}");
            assert_eq!(entry["kind"] == "person", list == "people");
            let classes = index["ids"].as_array().unwrap().iter().filter(|it| it["id"] == entry["id"]);
            let is_traffic = |it: &Value| ["vehicle", "bicycle", "person"].contains(&it["class"].as_str().unwrap());
            assert!(classes.clone().count() > 0 && classes.clone().all(is_traffic), "{entry}");
        }
    }
}
