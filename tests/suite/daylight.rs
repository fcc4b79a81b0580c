//! The sky, the light that it and the sun leave in the shade, and the camera that records it.

use crate::studio::*;
use cityloom::glam::{DAffine3, DVec3, Vec3};
use cityloom::mesh::{Colour, Finish, Material, MeshBuilder, Stage};
use cityloom::render::Quality;
use cityloom::scene::{Camera, Drawable, Light, LightShape, Node, NodeId};
use cityloom::{Effect, Weather};
use image::RgbImage;

fn on_medium(hour: f64) -> Studio {
    let mut studio = Studio::at(hour);
    studio.settings.quality = Quality::Medium;
    studio
}

fn add_at(studio: &mut Studio, north: f64, drawable: Drawable) -> NodeId {
    studio.scene.add(None, Node::new("thing", DAffine3::from_translation(DVec3::Y * north)).with_drawable(drawable))
}

/// A roof 4 m up and 30 m wide, on nothing.
fn canopy() -> Drawable {
    let corners = [(-15.0, -15.0), (-15.0, 15.0), (15.0, 15.0), (15.0, -15.0)];
    let mut mesh = MeshBuilder::default();
    mesh.face(&corners.map(|(east, north)| DVec3::new(east, north, 4.0)), Finish::plain(Colour(0x909090)));
    Drawable::new(mesh.build(), Material::plain())
}

#[test]
fn shade_takes_the_colour_of_the_sunlit_wall_that_faces_it() {
    let mut studio = on_medium(12.0);
    studio.camera = Camera::looking_at(DVec3::new(0.0, 6.5, 2.0), DVec3::Z * 2.0);
    let [by_red, by_blue] = [0xE02020, 0x2020E0].map(|colour| {
        let wall = add_at(&mut studio, 19.0, Drawable::new(slab(12.0, [0.0, 14.0], colour), Material::plain()));
        let [red, _, blue] = studio.colour_at(0.0, 2.0, 2.0);
        studio.scene.remove(wall);
        red - blue
    });
    assert!(by_red > by_blue + 50, "{by_red} {by_blue}");
}

#[test]
fn less_sky_reaches_under_a_roof_that_is_out_of_view_and_nothing_jumps_as_the_eye_moves() {
    let mut studio = on_medium(12.0);
    studio.settings.weather = Weather::Overcast;
    add_at(&mut studio, -45.0, canopy());
    // The map of heights moves on between the first two.
    let [first, moved, back] = [-48.001, -47.999, -48.001].map(|north| {
        studio.camera = Camera::looking_at(DVec3::new(0.0, north, 3.0), DVec3::new(0.0, north + 4.0, 0.0));
        studio.picture()
    });
    assert!(first == back && first.iter().zip(moved.iter()).all(|(a, b)| a.abs_diff(*b) < 4));
    let [under, outside] = [-44.0, -22.0].map(|north| studio.colour_at(0.0, north, 0.0)[1]);
    assert!(under + 50 < outside, "{under} {outside}");
}

#[test]
fn the_exposure_opens_up_in_a_dark_place_over_time_but_not_at_night() {
    let gains = [12.0, NIGHT].map(|hour| {
        let mut studio = Studio::at(hour);
        add_at(&mut studio, -300.0, Drawable::new(slab(100.0, [0.0, 0.1], 0x303030), Material::plain()));
        studio.picture();
        studio.camera = Camera::looking_at(DVec3::new(0.0, -300.0, 9.0), DVec3::Y * -299.0);
        let [at_once, later] = [0.01, 5.0].map(|seconds| {
            studio.renderer.let_time_pass(seconds);
            brightness(&studio.picture())
        });
        assert!((later - brightness(&studio.picture())).abs() < 0.5);
        later - at_once
    });
    assert!(gains[0] > 20.0 && gains[1] < 2.0, "{gains:?}");
}

#[test]
fn the_exposure_opens_up_over_the_dark_parts_of_a_lit_city() {
    let mut studio = Studio::at(NIGHT);
    studio.scene.surroundings.lamplight = 1.0;
    studio.camera = Camera::looking_at(DVec3::new(0.0, 0.0, 9.0), DVec3::new(0.0, 30.0, 12.0));
    let sky = |picture: RgbImage| picture.get_pixel(SIZE.x / 2, 0)[2];
    let over_dark_ground = sky(studio.picture());
    let floodlight = Light::new(LightShape::Directional { toward: DVec3::NEG_Z }, Vec3::splat(0.5));
    studio.scene.add(None, Node::new("floodlight", DAffine3::IDENTITY).with_light(floodlight));
    let over_lit_ground = sky(studio.picture());
    assert!(over_dark_ground > over_lit_ground + 8, "{over_dark_ground} {over_lit_ground}");
}

#[test]
fn clouds_cover_their_share_of_a_blue_sky_and_under_the_last_nothing_casts_a_shadow() {
    let mut studio = Studio::at(10.0);
    let level_camera =
        std::mem::replace(&mut studio.camera, Camera::looking_at(DVec3::Z * 9.0, DVec3::new(-6.0, 8.0, 18.0)));
    let grey_share = |picture: RgbImage| {
        let grey = picture.pixels().filter(|pixel| i32::from(pixel[2]) - i32::from(pixel[0]) < 42);
        grey.count() as f64 / f64::from(SIZE.element_product())
    };
    let shares = [0.0, 0.3, 0.6, 1.0].map(|cover| {
        studio.settings.strengths.clouds = cover;
        grey_share(studio.picture())
    });
    assert!(shares[0] == 0.0 && shares[3] == 1.0 && shares.windows(2).all(|it| it[0] + 0.08 < it[1]), "{shares:?}");
    studio.camera = level_camera;
    let [without, with] = studio.compare(Effect::Shadows);
    assert!(without == with);
}

#[test]
fn an_orange_light_pales_as_it_brightens_and_stays_orange() {
    let mut studio = Studio::at(NIGHT);
    let glsl = "Surface surface() { return emitting(matte(vec3(0.0)), vec3(1.0, 0.3, 0.03)); }";
    studio.add(Drawable::new(slab(2.1, [0.0, 4.1], 0), Material::new("orange.glsl", glsl, Stage::Solid)));
    let [(dim_hue, dim_blue), (bright_hue, bright_blue)] = [0.1, 3.0].map(|exposure| {
        studio.settings.strengths.exposure = exposure;
        let [red, green, blue] = studio.colour_at(0.0, -2.1, 2.0);
        (f64::from(green - blue) / f64::from(red - blue), blue)
    });
    assert!((dim_hue - bright_hue).abs() < 0.04 && bright_blue > dim_blue + 80, "{dim_hue} {bright_hue}");
}
