//! `Quality::Photo`: traced light, mirrors, depth of field, and the flags for them.

use crate::studio::{NIGHT, SIZE, Studio, brightness, sharpness, slab};
use crate::support::{fail, succeed};
use cityloom::Effect;
use cityloom::glam::{DAffine3, DVec3, UVec2, Vec3};
use cityloom::mesh::{Material, Stage};
use cityloom::render::Quality;
use cityloom::scene::{Camera, Drawable, LightShape, Node};
use image::RgbImage;
use std::cell::RefCell;
use std::rc::Rc;

fn studio_at(hour: f64) -> Studio {
    let mut studio = Studio::at(hour);
    studio.settings.set_quality(Quality::Photo);
    studio.settings.samples = 4;
    [Effect::Bloom, Effect::Grass].into_iter().for_each(|effect| studio.settings.switch(effect, false));
    studio
}

fn put(studio: &mut Studio, at: [f64; 3], drawable: Drawable) {
    studio.scene.add(None, Node::new("thing", DAffine3::from_translation(at.into())).with_drawable(drawable));
}

fn colour_in(picture: &RgbImage, camera: &Camera, at: [f64; 3]) -> [i32; 3] {
    let seen = camera.axes().transpose() * (DVec3::from(at) - camera.eye);
    let across = seen.truncate() / seen.z / camera.half_extent(1.5) * cityloom::glam::DVec2::new(0.5, -0.5) + 0.5;
    picture[(across * SIZE.as_dvec2()).as_uvec2().into()].0.map(i32::from)
}

#[test]
fn a_sunlit_wall_throws_its_colour_on_the_ground_unless_ao_is_off() {
    let mut studio = studio_at(12.0);
    put(&mut studio, [9.0, 0.0, 0.0], Drawable::new(slab(3.0, [0.0, 8.0], 0xFF0000), Material::plain()));
    let [without, with] = studio.compare(Effect::Ao).map(|picture| {
        let [near, far] = [[9.0, -3.6, 0.0], [-9.0, -3.6, 0.0]].map(|at| colour_in(&picture, &studio.camera, at));
        (near[0] - near[1]) - (far[0] - far[1])
    });
    assert!(without.abs() < 6 && with > without + 4, "{without} {with}");
}

#[test]
fn a_lamp_casts_a_shadow_unless_shadows_are_off() {
    let mut studio = studio_at(NIGHT);
    studio.light(LightShape::Point { at: DVec3::new(-6.0, 0.0, 5.0), range: 40.0 }, Vec3::ONE);
    let [without, with] = studio.compare(Effect::Shadows);
    let loss = |at| colour_in(&without, &studio.camera, at)[1] - colour_in(&with, &studio.camera, at)[1];
    assert!(loss([5.0, 0.0, 0.0]) > 25 && loss([-6.0, -4.0, 0.0]).abs() < 12, "{}", loss([5.0, 0.0, 0.0]));
}

#[test]
fn the_sun_comes_through_the_holes_of_a_users_material() {
    let glsl = "Surface surface() { Surface it = matte(vec3(0.5)); it.cover = step(0.0, corner.local.x); return it; }";
    let mut studio = studio_at(12.0);
    let roof = Drawable::new(slab(3.0, [0.0, 0.05], 0xFFFFFF), Material::new("half", glsl, Stage::Cutout));
    // The noon sun stands 57° high in the south.
    put(&mut studio, [9.0, -3.9, 6.0], roof);
    let picture = studio.picture();
    let [open, hole, solid] = [-9.0, 7.5, 10.5].map(|east| colour_in(&picture, &studio.camera, [east, 0.0, 0.0])[1]);
    assert!((open - hole).abs() < 10 && hole - solid > 40, "{open} {hole} {solid}");
}

#[test]
fn a_mirror_shows_what_is_behind_the_eye() {
    let glsl = "Surface surface() { Surface it = matte(vec3(0.9)); it.gloss = 1.0; it.metalness = 1.0; return it; }";
    let mut studio = studio_at(9.0);
    put(
        &mut studio,
        [0.0, -6.0, 0.0],
        Drawable::new(slab(2.0, [0.0, 12.0], 0), Material::new("chrome", glsl, Stage::Solid)),
    );
    put(&mut studio, [0.0, -40.0, 0.0], Drawable::new(slab(9.0, [0.0, 20.0], 0x00FF00), Material::plain()));
    let [red, green, blue] = studio.colour_at(0.0, -8.0, 8.0);
    assert!(green > red + 30 && green > blue + 30, "{red} {green} {blue}");
}

#[test]
fn it_is_as_bright_as_high_and_free_of_noise() {
    let mut studio = studio_at(15.0);
    studio.camera = Camera::looking_at(DVec3::new(12.0, -5.0, 4.0), DVec3::Z);
    let photo = studio.picture();
    studio.settings.quality = Quality::High;
    let high = studio.picture();
    assert!((brightness(&photo) / brightness(&high) - 1.0).abs() < 0.05);
    // Along the block's east face, which is in the shade.
    let shade = [-1.2, -0.6, 0.0, 0.6, 1.2].map(|north| colour_in(&photo, &studio.camera, [2.0, north, 2.5])[1]);
    assert!(shade.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 5), "{shade:?}");
}

#[test]
fn an_aperture_blurs_all_but_what_is_in_focus() {
    let mut studio = studio_at(12.0);
    studio.camera.fov = 20.0;
    [Effect::Ao, Effect::Shadows, Effect::Reflections].into_iter().for_each(|it| studio.settings.switch(it, false));
    studio.settings.samples = 8;
    let [pinhole, on_the_middle, too_near] = [(None, None), (Some(0.5), None), (Some(0.5), Some(2.0))].map(|lens| {
        (studio.settings.aperture, studio.settings.focus) = lens;
        sharpness(&studio.picture())
    });
    assert!(on_the_middle > pinhole * 3 / 4 && too_near < pinhole / 3, "{pinhole} {on_the_middle} {too_near}");
    studio.settings.aperture = Some(f64::NAN);
    let error = studio.renderer.draw(&studio.scene, &studio.camera, &studio.settings).unwrap_err();
    assert!(error.to_string().contains("`aperture` must be"), "{error}");
}

#[test]
fn a_wide_picture_has_no_seam_between_its_parts_and_reports_its_progress() {
    let mut studio = studio_at(12.0);
    (studio.settings.size, studio.camera.fov) = (UVec2::new(1400, 12), 0.1);
    studio.camera.forward = (DVec3::new(0.0, -2.5, 0.0) - studio.camera.eye).normalize();
    let shares = Rc::new(RefCell::new(Vec::new()));
    let told = shares.clone();
    studio.renderer.follow_progress(move |share| told.borrow_mut().push(share));
    let picture = studio.picture();
    let column = |x: u32| (0..12).map(|y| i32::from(picture[(x, y)][1])).sum::<i32>() / 12;
    assert!(column(700) > 100 && (680..720).all(|x| (column(x) - column(x + 1)).abs() < 3));
    let shares = shares.borrow();
    assert!(
        shares.len() > 10 && shares.is_sorted() && shares.iter().position(|&it| it == 1.0) == Some(shares.len() - 1)
    );
}

#[test]
fn the_command_gives_the_same_pixels_on_any_threads_and_refuses_what_makes_no_sense() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::write(folder.join("a.ron"), "City(terrain: (biomes: (only: Desert)), lights: [Point(at: (3, 3, 12))])")
        .unwrap();
    let flags = "--quality photo --samples 2 --size 64x36 --time 21 --aperture f/2 --without traffic,people,grass";
    let [one, three] = [1, 3].map(|threads| {
        succeed(folder, &format!("render a.ron {flags} --threads {threads} -o {threads}.png"));
        std::fs::read(folder.join(format!("{threads}.png"))).unwrap()
    });
    assert!(one == three);
    for (arguments, cause) in [
        ("render a.ron --samples 8", "--samples needs --quality photo"),
        ("render a.ron --quality high --aperture 2", "--aperture needs --quality photo"),
        ("render a.ron --quality photo --focus 3", "--aperture"),
        ("render a.ron --quality photo --samples 0", "from 1 to 4096"),
        ("render a.ron --quality photo --aperture 2 --focus nan", "or inf"),
        ("bench a.ron --quality photo", "too slow for `bench`"),
        ("walk a.ron --quality photo", "too slow for `walk`"),
    ] {
        let (status, message) = fail(folder, arguments);
        assert!(status == 2 && message.contains(cause), "{arguments}: {message}");
    }
}
