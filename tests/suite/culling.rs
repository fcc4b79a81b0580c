//! Culling saves work and changes no pixel. `CULLING_VIEWS=400 cargo test --release culling` looks at many more views.

use cityloom::glam::DVec3;
use cityloom::render::Quality;
use cityloom::scene::Camera;
use cityloom::{Config, Effect, Photographer};

#[test]
fn culling_changes_no_pixel_from_streets_roofs_or_inside_buildings() {
    let count = std::env::var("CULLING_VIEWS").map_or(8, |count| count.parse().unwrap());
    let mut photographer =
        Photographer::new(&Config::load("harbor").unwrap(), (480, 270).into(), Quality::Low).unwrap();
    photographer.settings.switch(Effect::Shadows, true);
    let mut triangles = [0, 0];
    for (i, street) in photographer.world.sidewalk_views(count, 5).into_iter().enumerate() {
        let right = street.axes().x_axis;
        let (step, tilt) =
            [(DVec3::ZERO, 0.0), (DVec3::Z * 25.0, -0.4), (right * 4.0, 0.0), (right * -4.0, 0.5)][i % 4];
        let camera = Camera::looking_at(street.eye + step, street.eye + step + street.forward + DVec3::Z * tilt);
        photographer.settings.hour = [6.0, 12.0, 17.5, 22.0, 9.0][i % 5];
        let [culled, whole] = [true, false].map(|is_culling| {
            photographer.settings.switch(Effect::Culling, is_culling);
            triangles[usize::from(is_culling)] += photographer.shoot(&camera).unwrap().triangles;
            photographer.renderer.picture().unwrap()
        });
        let changed: Vec<_> = culled.enumerate_pixels().filter(|&(x, y, pixel)| *pixel != whole[(x, y)]).collect();
        assert!(changed.is_empty(), "{} pixels of view {i}, {camera:?}, such as {:?}", changed.len(), changed[0]);
    }
    assert!(triangles[1] * 4 < triangles[0], "{triangles:?}");
}
