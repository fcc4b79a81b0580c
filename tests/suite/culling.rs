//! Culling saves work and changes no pixel.

use cityloom::glam::DVec3;
use cityloom::render::{Quality, Renderer};
use cityloom::scene::Camera;
use cityloom::{Config, Effect, Photographer};
use image::RgbImage;

fn harbor(quality: Quality) -> Photographer {
    let mut photographer = Photographer::new(&Config::load("harbor").unwrap(), (256, 144).into(), quality).unwrap();
    photographer.settings.switch(Effect::Shadows, true);
    photographer
}

/// The picture, which is the same either way, and the triangles with culling and without.
fn shoot_both_ways(photographer: &mut Photographer, camera: &Camera) -> (RgbImage, [usize; 2]) {
    let [(culled, fewer), (whole, all)] = [true, false]
        .map(|is_culling| {
            photographer.settings.switch(Effect::Culling, is_culling);
            (photographer.shoot(camera).unwrap().triangles, photographer.renderer.picture().unwrap())
        })
        .map(|(triangles, picture)| (picture, triangles));
    let changed: Vec<_> = culled.enumerate_pixels().filter(|&(x, y, pixel)| *pixel != whole[(x, y)]).collect();
    assert!(changed.is_empty(), "{} pixels from {camera:?}, such as {:?}", changed.len(), changed[0]);
    (culled, [fewer, all])
}

#[test]
fn culling_changes_no_pixel_from_streets_roofs_or_inside_buildings() {
    let count = std::env::var("CULLING_VIEWS").map_or(8, |count| count.parse().unwrap());
    let (mut photographer, mut triangles) = (harbor(Quality::Low), [0, 0]);
    for (i, street) in photographer.world.sidewalk_views(count, 5).into_iter().enumerate() {
        let right = street.axes().x_axis;
        let (step, tilt) =
            [(DVec3::ZERO, 0.0), (DVec3::Z * 25.0, -0.4), (right * 4.0, 0.0), (right * -4.0, 0.5)][i % 4];
        let mut camera = Camera::looking_at(street.eye + step, street.eye + step + street.forward + DVec3::Z * tilt);
        camera.fov = [60.0, 60.0, 110.0, 5.0, 60.0, 30.0, 60.0][i % 7];
        photographer.settings.hour = [6.0, 12.0, 17.5, 22.0, 9.0][i % 5];
        // Each new hour would start the traffic again.
        [Effect::Traffic, Effect::People].into_iter().for_each(|it| photographer.settings.switch(it, i % 8 == 1));
        let (_, [fewer, all]) = shoot_both_ways(&mut photographer, &camera);
        triangles = [triangles[0] + fewer, triangles[1] + all];
    }
    assert!(triangles[0] * 4 < triangles[1], "{triangles:?}");
}

/// The two differ in how they filter textures, and in their order of drawing.
#[test]
fn the_path_for_gpus_draws_what_the_path_for_software_does() {
    let mut photographer = harbor(Quality::Medium);
    [Effect::Grass, Effect::Ao].into_iter().for_each(|effect| photographer.settings.switch(effect, true));
    let camera = photographer.world.start(&Config::load("harbor").unwrap()).camera();
    let gpu = photographer.renderer.gpu().clone();
    for hour in [16.0, 22.0] {
        photographer.settings.hour = hour;
        [Effect::Traffic, Effect::People].into_iter().for_each(|it| photographer.settings.switch(it, hour > 20.0));
        let [usual, hardware] = [gpu.clone(), gpu.as_hardware()].map(|gpu| {
            photographer.renderer = Renderer::new(&gpu).unwrap();
            shoot_both_ways(&mut photographer, &camera).0
        });
        let error = usual.iter().zip(hardware.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b))).sum::<f64>();
        assert!(error < 1.5 * usual.len() as f64, "{} levels", error / usual.len() as f64);
    }
}
