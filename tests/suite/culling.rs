//! Culling saves work and changes no pixel.

use crate::support::config;
use cityloom::glam::DVec3;
use cityloom::render::{Quality, Renderer};
use cityloom::scene::Camera;
use cityloom::shell::Interior;
use cityloom::world::Reach;
use cityloom::{Config, Effect, Photographer};
use image::RgbImage;

fn harbor(quality: Quality) -> Photographer {
    let mut photographer = Photographer::new(&Config::load("harbor").unwrap(), (256, 144).into(), quality).unwrap();
    photographer.settings.switch(Effect::Shadows, true);
    photographer
}

fn shoot_both_ways(photographer: &mut Photographer, camera: &Camera) -> (RgbImage, [usize; 2]) {
    both_ways(camera, |is_culling| {
        photographer.settings.switch(Effect::Culling, is_culling);
        (photographer.shoot(camera).unwrap().triangles, photographer.renderer.picture().unwrap())
    })
}

/// The picture, which is the same either way, and the triangles with culling and without.
fn both_ways(camera: &Camera, shoot: impl FnMut(bool) -> (usize, RgbImage)) -> (RgbImage, [usize; 2]) {
    let [(fewer, culled), (all, whole)] = [true, false].map(shoot);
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

/// Into a building and out of it, through its doorways and up its stairs, and from places where no walker stands.
fn views_in_and_around(interior: &Interior) -> Vec<Camera> {
    let mut views = Vec::new();
    for floor in [&interior.floors[0], &interior.floors[2]] {
        let outer = floor.doorways.iter().find(|doorway| doorway.other.is_none());
        for doorway in outer.into_iter().chain(floor.doorways.iter().rfind(|doorway| doorway.other.is_some())) {
            let [a, b] = doorway.ends.map(|end| end.extend(floor.level + 1.7));
            let (middle, inward) = (a.midpoint(b), DVec3::Z.cross(b - a).normalize());
            let eyes = [middle - inward * 3.0 + (b - a) * 2.0, middle, middle + inward * 0.7];
            let looks = [inward, inward + (b - a), -inward];
            views.extend(eyes.into_iter().zip(looks).map(|(eye, look)| Camera::looking_at(eye, eye + look)));
        }
        let path = &floor.flights[0].path;
        views.push(Camera::looking_at(path[1] + DVec3::Z * 1.7, path[2] + DVec3::Z * 3.0));
    }
    let (jamb, level) = (interior.floors[0].doorways[0].ends[0], interior.floors[1].level);
    let odd_places = [jamb.extend(level - 0.1), (jamb + 4.0).extend(level - 9.0)];
    views.extend(odd_places.map(|eye| Camera::looking_at(eye, (jamb + 0.5).extend(level + 1.0))));
    views
}

#[test]
fn culling_changes_no_pixel_in_rooms_or_through_their_windows() {
    let town = config(
        r#"version: 2, terrain: (heights: Flat(height: 10)), districts: [(name: "a",
           area: Rect(center: (0, 0), size: 110), buildings: (style: "townhouse", floors: 4))]"#,
    );
    let mut photographer = Photographer::new(&town, (192, 108).into(), Quality::Low).unwrap();
    let Photographer { world, settings, renderer, .. } = &mut photographer;
    settings.switch(Effect::Shadows, true);
    let mut triangles = [0, 0];
    for (i, camera) in views_in_and_around(&world.floor_plans(0).unwrap()).into_iter().enumerate() {
        settings.hour = [9.0, 17.0, 22.0, 13.0][i % 4];
        world.load(camera.eye, Reach { view_distance: 40.0, detail_distance: 110.0 });
        let (_, [fewer, all]) = both_ways(&camera, |is_culling| {
            settings.switch(Effect::Culling, is_culling);
            (renderer.draw(&world.scene, &camera, settings).unwrap().triangles, renderer.picture().unwrap())
        });
        triangles = [triangles[0] + fewer, triangles[1] + all];
    }
    assert!(triangles[0] * 4 < triangles[1], "{triangles:?}");
}

/// The two differ in how they filter textures, which shrinking the pictures evens out, and in their order of drawing.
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
            let picture = shoot_both_ways(&mut photographer, &camera).0;
            image::imageops::thumbnail(&picture, picture.width() / 4, picture.height() / 4)
        });
        let error = usual.iter().zip(hardware.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b))).sum::<f64>();
        assert!(error < 1.5 * usual.len() as f64, "{} levels", error / usual.len() as f64);
    }
}
