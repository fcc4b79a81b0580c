//! Rain, snow and fog, and the ways to ask for them.

use crate::studio::{NIGHT, Studio, brightness, slab};
use crate::support::{NO_TRAFFIC, fail, succeed};
use cityloom::glam::{DAffine3, DVec3, Vec3};
use cityloom::mesh::{Material, Stage};
use cityloom::render::{Buffer, Quality, Renderer};
use cityloom::scene::{Camera, Drawable, LightShape, Node};
use cityloom::{Effect, Weather};
use image::RgbImage;

/// With a roof 8 m wide, 3 m above the floor, whose middle is 9 m east of the block.
fn with_canopy(hour: f64, weather: Weather) -> Studio {
    let mut studio = Studio::at(hour);
    let roof = Drawable::new(slab(4.0, [3.0, 3.2], 0x404040), Material::plain());
    studio.scene.add(None, Node::new("roof", DAffine3::from_translation(DVec3::X * 9.0)).with_drawable(roof));
    studio.settings.weather = weather;
    studio
}

fn changed_pixels(a: &RgbImage, b: &RgbImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| a[1].abs_diff(b[1]) > 6).count()
}

#[test]
fn snow_lies_and_rain_darkens_only_what_is_open_to_the_sky_whatever_its_material() {
    let mut studio = with_canopy(12.0, Weather::Clear);
    // These are names that the built-in shaders use too.
    let glsl = "float hash4, value_noise; Surface surface() { return matte(vec3(0.2)); }";
    let own = Drawable::new(slab(2.0, [0.0, 0.2], 0), Material::new("mine.glsl", glsl, Stage::Solid));
    studio.scene.add(None, Node::new("own", DAffine3::from_translation(DVec3::X * -8.0)).with_drawable(own));
    studio.settings.buffer = Some(Buffer::Albedo);
    let places = [(0.0, -8.0, 0.0), (9.0, 0.0, 3.2), (-8.0, 0.0, 0.2), (8.0, -2.5, 0.0), (0.0, -2.0, 2.0)];
    let [dry, wet, white] = [Weather::Clear, Weather::Rain, Weather::Snow].map(|weather| {
        studio.settings.weather = weather;
        places.map(|(east, north, height)| studio.colour_at(east, north, height)[1])
    });
    assert!((0..3).all(|i| wet[i] < dry[i] - 8 && white[i] > 215), "{dry:?} {wet:?} {white:?}");
    assert_eq!([wet[3], white[3], white[4]], [dry[3], dry[3], dry[4]], "under the roof, and on a wall");
}

#[test]
fn nothing_falls_under_a_roof_and_a_roof_that_is_taken_away_shelters_no_more() {
    for weather in [Weather::Rain, Weather::Snow] {
        let mut studio = Studio::at(12.0);
        let hall = Drawable::new(slab(70.0, [9.0, 9.5], 0x404040), Material::plain());
        let roof = studio.scene.add(None, Node::new("roof", DAffine3::IDENTITY).with_drawable(hall));
        studio.add(Drawable::new(slab(10.0, [0.0, 8.0], 0x202020), Material::plain()));
        studio.camera = Camera::looking_at(DVec3::new(0.0, -20.0, 4.0), DVec3::Z * 4.0);
        studio.camera.fov = 30.0;
        studio.settings.weather = weather;
        let moving = |studio: &mut Studio| {
            let [first, second] = [1.0, 1.3].map(|seconds| {
                studio.settings.seconds = seconds;
                studio.picture()
            });
            changed_pixels(&first, &second)
        };
        assert_eq!(moving(&mut studio), 0, "{weather:?}");
        studio.scene.remove(roof);
        assert!(moving(&mut studio) > 30, "{weather:?}");
    }
}

#[test]
fn a_lamp_leaves_a_streak_on_wet_ground_beyond_its_range() {
    let mut studio = Studio::at(NIGHT);
    studio.camera = Camera::looking_at(DVec3::new(20.0, -30.0, 2.0), DVec3::new(20.0, 0.0, 1.0));
    studio.light(LightShape::Point { at: DVec3::new(20.0, 30.0, 6.0), range: 15.0 }, Vec3::X);
    let [dry, wet] = [Weather::Overcast, Weather::Rain].map(|weather| {
        studio.settings.weather = weather;
        let picture = studio.picture();
        let is_red = |x: u32, y: u32| picture[(x, y)][0] > picture[(x, y)][2].saturating_add(25);
        [120, 150].map(|column| (82..160).filter(|&row| is_red(column, row)).count())
    });
    assert!(dry == [0, 0] && wet[0] > 15 && wet[1] == 0, "{dry:?} {wet:?}");
}

#[test]
fn fog_hides_what_is_far_but_not_from_the_labels_and_goes_with_its_effect() {
    let mut studio = Studio::at(12.0);
    let tower = Drawable::new(slab(60.0, [0.0, 20.0], 0), Material::plain());
    studio
        .scene
        .add(None, Node::new("far", DAffine3::from_translation(DVec3::new(200.0, 700.0, 0.0))).with_drawable(tower));
    studio.camera = Camera::looking_at(DVec3::new(0.0, -20.0, 2.0), DVec3::Z * 2.0);
    let labels = |studio: &mut Studio| studio.renderer.labels(&studio.scene, &studio.camera, &studio.settings).unwrap();
    let contrast =
        |studio: &mut Studio| studio.colour_at(-200.0, 640.0, 10.0)[1] - studio.colour_at(200.0, 640.0, 10.0)[1];
    let clear = labels(&mut studio);
    studio.settings.weather = Weather::Fog;
    assert!(contrast(&mut studio).abs() < 15 && labels(&mut studio) == clear);
    studio.settings.switch(Effect::Fog, false);
    assert!(contrast(&mut studio) > 80);
}

#[test]
fn shadows_cut_shafts_in_fog_and_lamps_light_it() {
    let mut studio = Studio::at(12.0);
    studio.settings.weather = Weather::Fog;
    // It is out of view, and shades the air before the eye.
    studio.add(Drawable::new(slab(80.0, [60.0, 61.0], 0), Material::plain()));
    studio.camera = Camera::looking_at(DVec3::new(0.0, 60.0, 2.0), DVec3::new(50.0, 60.0, 12.0));
    studio.camera.fov = 10.0;
    let [unshaded, shaded] = studio.compare(Effect::Shadows).map(|picture| brightness(&picture));
    assert!(shaded < unshaded - 2.0, "{shaded} {unshaded}");

    let mut studio = Studio::at(NIGHT);
    studio.settings.weather = Weather::Fog;
    studio.camera = Camera::looking_at(DVec3::new(0.0, -20.0, 2.0), DVec3::Z * 6.0);
    let lamp = LightShape::Spot { at: DVec3::new(8.0, 0.0, 12.0), range: 20.0, toward: DVec3::NEG_Z, angle: 70.0 };
    studio.light(lamp, Vec3::ONE * 3.0);
    let (under, beside) = (studio.colour_at(8.0, 0.0, 8.0)[0], studio.colour_at(2.0, 0.0, 10.0)[0]);
    assert!(under > beside + 15, "{under} {beside}");
}

#[test]
fn weather_fades_while_time_passes_and_is_settled_otherwise() {
    let mut studio = with_canopy(12.0, Weather::Clear);
    studio.settings.buffer = Some(Buffer::Albedo);
    let clear = studio.picture();
    studio.settings.weather = Weather::Snow;
    let mut after = |seconds: f64| {
        studio.renderer.let_time_pass(seconds);
        studio.picture()
    };
    let [soon, later, at_last] = [1.0, 5.0, 60.0].map(&mut after);
    assert!(soon == clear && brightness(&clear) < brightness(&later) && brightness(&later) < brightness(&at_last));
    assert!(at_last == studio.picture());
}

#[test]
fn a_gpus_path_draws_the_same_weather() {
    for weather in [Weather::Rain, Weather::Snow] {
        let mut studio = with_canopy(12.0, weather);
        let software = studio.picture();
        studio.renderer = Renderer::new(&studio.renderer.gpu().as_hardware()).unwrap();
        // It filters textures more finely.
        assert!((brightness(&software) - brightness(&studio.picture())).abs() < 1.5, "{weather:?}");
    }
}

#[test]
fn the_flag_wins_over_a_view_which_wins_over_the_appearance_and_a_list_has_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let view = "eye: (0, 0, 9), look: (9, 0, 0)";
    save("a.ron", &format!(r#"City(views: {{"own": ({view}, weather: SNOW)}}, appearance: (weather: "Fog"))"#));
    save("list.ron", &format!(r#"[({view}, weather: "snow"), ({view})]"#));
    let small = format!("--size 32x18 --quality low {NO_TRAFFIC}");
    succeed(folder.path(), &format!("render a.ron --views list.ron -o set {small}"));
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    let index: serde_json::Value = serde_json::from_slice(&read("set/views.json")).unwrap();
    assert_eq!([&index["views"][0]["weather"], &index["views"][1]["weather"]], ["snow", "fog"]);
    let [snow, fog] = ["set/00000.png", "set/00001.png"].map(read);
    assert!(snow != fog);
    for (flags, expected) in [("--view own", &snow), ("--view own --weather FOG", &fog)] {
        succeed(folder.path(), &format!("render a.ron -o a.png {small} {flags}"));
        assert!(read("a.png") == *expected, "{flags}");
    }
    save("b.ron", "City(appearance: (weather: rian))");
    assert!(fail(folder.path(), "check b.ron").1.contains(r#"unknown weather "rian"; did you mean "rain"?"#));
}

#[test]
fn wet_ground_mirrors_what_stands_on_it_from_medium_up() {
    let mut studio = Studio::at(12.0);
    studio.add(Drawable::new(slab(2.1, [0.0, 6.0], 0xFF0000), Material::plain()));
    (studio.camera, studio.settings.weather) =
        (Camera::looking_at(DVec3::new(0.0, -20.0, 1.7), DVec3::Z), Weather::Rain);
    let [on_low, on_medium] = [Quality::Low, Quality::Medium].map(|quality| {
        studio.settings.quality = quality;
        let [red, green, _] = studio.colour_at(0.0, -10.0, 0.0);
        red - green
    });
    assert!(on_medium > on_low + 8, "{on_low} {on_medium}");
}

#[test]
fn each_seed_has_clouds_of_its_own() {
    let mut studio = Studio::at(12.0);
    studio.camera = Camera::looking_at(DVec3::Z * 9.0, DVec3::new(0.0, 10.0, 16.0));
    let [first, again, other] = [0, 0, 0x6040].map(|seed| {
        studio.scene.surroundings.cloud_seed = seed;
        studio.picture()
    });
    assert!(first == again && changed_pixels(&first, &other) > 5000);
}

#[test]
fn rain_shows_in_a_blended_frame_and_leaves_no_trail() {
    let mut studio = Studio::at(12.0);
    studio.settings.weather = Weather::Rain;
    studio.add(Drawable::new(slab(10.0, [0.0, 40.0], 0x202020), Material::plain()));
    studio.camera = Camera::looking_at(DVec3::new(0.0, -20.0, 12.0), DVec3::Z * 12.0);
    studio.settings.switch(Effect::Aa, true);
    let mut after = |moments: &[f64]| {
        studio.picture();
        let frames = moments.iter().map(|&seconds| {
            studio.settings.seconds = seconds;
            studio.renderer.let_time_pass(0.0);
            studio.picture()
        });
        frames.collect::<Vec<_>>().pop().unwrap()
    };
    let [steady, moved, other] = [[1.0, 1.0, 1.0], [0.9, 0.95, 1.0], [1.0, 1.0, 0.95]].map(|moments| after(&moments));
    let [trail, drops] = [&moved, &other].map(|it| changed_pixels(it, &steady));
    assert!(drops > 30 && trail * 10 < drops, "{trail} {drops}");
}
