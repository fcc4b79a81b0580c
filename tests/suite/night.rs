//! Lamps, their shadows, and the hours at which a town's lights are on.

use crate::studio::slab;
use crate::support::config;
use cityloom::glam::{DAffine3, DVec3, UVec2};
use cityloom::mesh::Material;
use cityloom::render::Quality;
use cityloom::scene::{Camera, Drawable, Frustum, LightShape, Node, Sight};
use cityloom::{Effect, Photographer};
use image::RgbImage;

const SIDE: u32 = 64;

fn town(shops: f64) -> Photographer {
    let fields = format!(
        r#"styles: {{"own": Style(like: "downtown", shops: {shops}, streets: (lamp_spacing: 90, planted: 0, parking: 0))}},
        districts: [(name: "a", area: Rect(center: (0, 0), size: 200), streets: Grid(spacing: 100),
            buildings: (style: "own", floors: 2))]"#
    );
    let mut photographer = Photographer::new(&config(&fields), UVec2::splat(SIDE), Quality::Low).unwrap();
    [Effect::Traffic, Effect::People].into_iter().for_each(|effect| photographer.settings.switch(effect, false));
    photographer.settings.hour = 22.0;
    photographer
}

/// The head of the mast that is nearest the town's middle, and the way to the street from it.
fn mast(town: &mut Photographer) -> (DVec3, DVec3) {
    town.shoot(&Camera::looking_at(DVec3::Z * 30.0, DVec3::ZERO)).unwrap();
    let lights = town.world.scene.cull(&Sight::new(Frustum::everything(), DVec3::ZERO, 110.0)).lights;
    let masts = lights.iter().filter_map(|light| match light.shape {
        LightShape::Spot { at, toward, range, .. } if range > 15.0 => Some((at, toward.with_z(0.0).normalize())),
        _ => None,
    });
    masts.min_by(|a, b| a.0.length().total_cmp(&b.0.length())).unwrap()
}

/// Of the ground under a point that is level with a mast's head, from close by.
fn ground_under(town: &mut Photographer, point: DVec3) -> RgbImage {
    let mut camera = Camera::looking_at(point - DVec3::Z * 4.0, point - DVec3::Z * 9.0);
    camera.fov = 20.0;
    town.shoot(&camera).unwrap();
    town.renderer.picture().unwrap()
}

fn brightness_under(town: &mut Photographer, point: DVec3) -> f64 {
    crate::studio::brightness(&ground_under(town, point))
}

#[test]
fn a_lamp_makes_a_pool_in_which_things_cast_shadows_and_the_road_casts_none_on_itself() {
    let mut town = town(0.0);
    let (head, inward) = mast(&mut town);
    let (pool, along) = (head + inward * 2.0, inward.cross(DVec3::Z));
    let lit = brightness_under(&mut town, pool);
    let between = brightness_under(&mut town, pool + along * 20.0);
    assert!(lit > 2.5 * between, "{lit} {between}");

    town.settings.switch(Effect::Shadows, true);
    assert!(brightness_under(&mut town, pool) > 0.95 * lit);
    let board = Drawable::new(slab(0.6, [-3.1, -3.0], 0x808080), Material::plain());
    town.world.scene.add(None, Node::new("board", DAffine3::from_translation(head + inward)).with_drawable(board));
    let shaded = brightness_under(&mut town, pool);
    assert!(shaded < 0.6 * lit, "{shaded} {lit}");
}

#[test]
fn lamps_come_on_one_by_one_and_shops_go_dark_as_the_night_wears_on() {
    let mut town = town(1.0);
    let camera = Camera::looking_at(DVec3::new(0.0, -60.0, 2.0), DVec3::Z * 2.0);
    let mut lights_at = |hour: f64| {
        town.settings.hour = hour;
        town.shoot(&camera).unwrap().lights
    };
    let dusk = [18.3, 18.58, 18.66, 18.8].map(&mut lights_at);
    assert!(dusk[0] == 0 && dusk.is_sorted_by(|a, b| a < b), "{dusk:?}");
    let night = [3.0, 0.4, 22.0, 19.5].map(&mut lights_at);
    assert!(night[0] > 0 && night.is_sorted_by(|a, b| a < b), "{night:?}");
}
