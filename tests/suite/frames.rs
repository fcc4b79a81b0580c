//! What lights, materials and the simpler effects do to the studio's scene.

use crate::studio::*;
use cityloom::Effect;
use cityloom::geom::Point;
use cityloom::glam::{DAffine3, DVec3, UVec2, Vec3};
use cityloom::mesh::{Colour, Instance, Material, Stage, Uniform};
use cityloom::scene::{Camera, Drawable, LightShape};
use image::RgbImage;

#[test]
fn night_is_dark_and_the_sun_crosses_from_east_to_west() {
    assert!(brightness(&Studio::at(NIGHT).picture()) < 45.0 && brightness(&Studio::at(12.0).picture()) > 120.0);
    let east_wall = |hour| {
        let mut studio = Studio::at(hour);
        studio.camera = Camera::looking_at(DVec3::new(20.0, 0.0, 3.0), DVec3::Z);
        studio.colour_at(2.0, 0.0, 2.0)[0]
    };
    assert!(east_wall(8.0) > east_wall(16.0) + 25);
}

#[test]
fn a_point_light_can_be_added_moved_and_removed() {
    let mut studio = Studio::at(NIGHT);
    let dark = studio.picture();
    let light = studio.light(LightShape::Point { at: DVec3::new(-8.0, -4.0, 2.0), range: 6.0 }, Vec3::X);
    let [red, green, _] = studio.colour_at(-8.0, -4.0, 0.0);
    assert!(red > 200 && red > green + 30 && studio.colour_at(8.0, -4.0, 0.0)[0] < 40);
    studio.scene.set_transform(light, DAffine3::from_translation(DVec3::X * 16.0));
    assert!(studio.colour_at(8.0, -4.0, 0.0)[0] > 200 && studio.colour_at(-8.0, -4.0, 0.0)[0] < 40);
    studio.scene.remove(light);
    assert!(studio.picture() == dark);
}

#[test]
fn a_spot_light_keeps_to_its_cone() {
    let mut studio = Studio::at(NIGHT);
    studio.light(
        LightShape::Spot { at: DVec3::new(-8.0, -4.0, 4.0), range: 40.0, toward: DVec3::NEG_Z, angle: 60.0 },
        Vec3::ONE,
    );
    // The cone meets the floor 2.3 m from its middle.
    assert!(studio.colour_at(-6.8, -4.0, 0.0)[1] > 150 && studio.colour_at(-5.3, -4.0, 0.0)[1] < 40);
}

#[test]
fn a_directional_light_reaches_everything_that_faces_it() {
    let mut studio = Studio::at(NIGHT);
    studio.light(LightShape::Directional { toward: DVec3::new(0.0, -0.2, -1.0) }, Vec3::ONE);
    assert!(
        studio.colour_at(0.0, -8.0, 0.0)[1] > 180
            && studio.colour_at(40.0, 90.0, 0.0)[1] > 180
            && studio.colour_at(0.0, -2.0, 2.0)[1] < 80
    );
}

#[test]
fn a_shadow_falls_away_from_the_sun() {
    let mut studio = Studio::at(16.0);
    studio.settings.switch(Effect::Shadows, true);
    assert!(studio.colour_at(4.5, 0.0, 0.0)[0] + 40 < studio.colour_at(-4.5, 0.0, 0.0)[0]);
}

#[test]
fn fog_hides_the_distance_and_spares_what_is_near() {
    let mut studio = Studio::at(12.0);
    studio.camera.eye.z = 40.0;
    studio.camera.forward = DVec3::new(0.0, 1.0, -0.5).normalize();
    let [near, far] = [12.0, 850.0].map(|north| {
        let [clear, hazy] = [false, true].map(|is_on| {
            studio.settings.switch(Effect::Fog, is_on);
            studio.colour_at(8.0, north, 0.0)[2]
        });
        hazy - clear
    });
    assert!(near.abs() <= 1 && far > 8, "{near} {far}");
}

#[test]
fn blur_and_anti_aliasing_soften_edges() {
    let mut studio = Studio::at(12.0);
    let [jagged, smooth] = studio.compare(Effect::Aa).map(|picture| sharpness(&picture));
    let [sharp, blurred] = studio.compare(Effect::Blur);
    assert!(smooth * 10 < jagged * 9 && smooth * 2 > jagged, "{smooth} {jagged}");
    assert!(sharpness(&blurred) * 2 < sharpness(&sharp));
    assert!((brightness(&blurred) - brightness(&sharp)).abs() < 1.0);
}

#[test]
fn aberration_fringes_edges_away_from_the_middle() {
    let mut studio = Studio::at(12.0);
    studio.add(Drawable::new(slab(2.0, [0.0, 4.0], 0), Material::plain()).instanced(vec![Instance::new(
        DVec3::new(-13.0, -3.0, 0.0),
        Point::X,
        1.0,
        Colour::WHITE,
    )]));
    let [plain, fringed] = studio.compare(Effect::Aberration);
    assert!(colourful_pixels(&fringed) > colourful_pixels(&plain) + 20 && plain[(120, 80)] == fringed[(120, 80)]);
}

#[test]
fn normals_are_lines_coloured_by_their_direction() {
    let [plain, marked] = Studio::at(NIGHT).compare(Effect::Normals);
    let upward = |picture: &RgbImage| picture.rows().skip(50).flatten().filter(|it| it[2] > 200 && it[0] < 190).count();
    assert!(upward(&plain) == 0 && (4..200).contains(&upward(&marked)), "{}", upward(&marked));
}

#[test]
fn the_grid_marks_the_ground_and_not_the_sky() {
    let [plain, ruled] = Studio::at(NIGHT).compare(Effect::Grid);
    let changed = |rows: std::ops::Range<u32>| {
        rows.flat_map(|y| (0..SIZE.x).map(move |x| (x, y))).filter(|&at| plain[at] != ruled[at]).count()
    };
    assert!(changed(0..25) == 0 && (1500..9000).contains(&changed(110..160)), "{}", changed(110..160));
}

#[test]
fn water_tints_what_is_under_it_and_moves() {
    let mut studio = Studio::at(12.0);
    let dry = [studio.colour_at(6.0, -6.0, 0.0), studio.colour_at(0.0, 0.0, 4.0)];
    studio.add(Drawable::new(slab(50.0, [2.0, 2.0], 0x1F5560), Material::water()));
    assert!(studio.colour_at(6.0, -6.0, 0.0)[0] < dry[0][0] - 30);
    // What stands out of it keeps its hue, though the darker picture is given more exposure.
    let gains: Vec<i32> = studio.colour_at(0.0, 0.0, 4.0).iter().zip(dry[1]).map(|(now, dry)| now - dry).collect();
    assert!(gains.iter().all(|&gain| gain >= 0 && (gain - gains[0]).abs() <= 4), "{gains:?}");
    let below_horizon = |picture: RgbImage| picture.into_raw().split_off(3 * 240 * 80);
    let still = below_horizon(studio.picture());
    studio.settings.seconds += 1.0;
    let moved =
        below_horizon(studio.picture()).iter().zip(&still).filter(|(now, then)| now.abs_diff(**then) > 1).count();
    assert!(moved * 20 > still.len(), "{moved} of {}", still.len());
}

#[test]
fn instances_are_one_draw_and_take_their_own_place_and_tint() {
    let mut studio = Studio::at(12.0);
    let copies = [(-8.0, 0xFF0000), (8.0, 0x0000FF)]
        .map(|(east, tint)| Instance::new(DVec3::X * east, Point::Y, 2.0, Colour(tint)));
    let draw = |studio: &mut Studio| studio.renderer.draw(&studio.scene, &studio.camera, &studio.settings).unwrap();
    let before = draw(&mut studio);
    studio.add(Drawable::new(slab(1.0, [0.0, 1.0], 0xFFFFFF), Material::plain()).instanced(copies.into()));
    let after = draw(&mut studio);
    assert_eq!((after.draw_calls - before.draw_calls, after.triangles - before.triangles), (1, 20));
    let (left, right) = (studio.colour_at(-8.0, -2.0, 1.5), studio.colour_at(8.0, -2.0, 1.5));
    assert!(left[0] > left[2] + 60 && right[2] > right[0] + 60);
}

#[test]
fn targets_follow_the_size() {
    let mut studio = Studio::at(12.0);
    let first = studio.picture();
    studio.settings.size = UVec2::new(1, 333);
    assert_eq!(studio.picture().dimensions(), (1, 333));
    studio.settings.size = SIZE;
    assert!(studio.picture() == first);
}

#[test]
fn a_faulty_material_is_an_error_that_names_the_fault() {
    let error_of = |material: Material| {
        let mut studio = Studio::at(12.0);
        studio.add(Drawable::new(slab(3.0, [0.0, 1.0], 0), material));
        studio.renderer.draw(&studio.scene, &studio.camera, &studio.settings).unwrap_err().to_string()
    };
    let material = |glsl: &str| Material::new("mine.glsl", glsl, Stage::Solid);
    let shaded = "uniform float shade;\nSurface surface() { return matte(vec3(shade)); }";
    assert!(error_of(material("Surface surface() {\n    return matte(oops);\n}")).contains("mine.glsl:2:"));
    assert!(error_of(material("\n#include \"gone.glsl\"")).contains("mine.glsl:2: there is no shader \"gone.glsl\""));
    assert!(
        error_of(material(shaded).with("shad", Uniform::Float(1.0)))
            .contains("no uniform `shad`; did you mean `shade`?")
    );
    assert!(error_of(material(shaded)).contains("`shade`, which has no value"));
    assert!(error_of(material("\n// \0")).contains("mine.glsl:2: GLSL cannot have a NUL"));
    assert!(error_of(material(shaded).defining("A\0")).contains(r#"mine.glsl: the define "A\0" has a NUL"#));
}
