//! On `high`, a shadow's edge is sharp at the foot of what casts it, and soft far from it.

use crate::studio::{Studio, slab};
use cityloom::Effect;
use cityloom::glam::{DAffine3, DVec3};
use cityloom::mesh::Material;
use cityloom::render::Quality;
use cityloom::scene::{Camera, Drawable, Node};

/// How many pixels lie between light and shade, in a row across the eastern edge of a tower's shadow at noon.
fn penumbra(studio: &mut Studio, north: f64) -> usize {
    studio.camera = Camera::looking_at(DVec3::new(20.6, north, 0.6), DVec3::new(20.6, north, 0.0));
    let picture = studio.picture();
    let row: Vec<u8> = (0..picture.width()).map(|x| picture[(x, 60)][1]).collect();
    let [dark, light] = [row[0], row[row.len() - 1]];
    assert!(light > dark + 30, "{dark} and {light}");
    row.iter().filter(|&&level| level > dark + 6 && level + 6 < light).count()
}

#[test]
fn a_shadow_hardens_towards_contact() {
    let mut studio = Studio::at(12.0);
    studio.settings.quality = Quality::High;
    studio.settings.switch(Effect::Shadows, true);
    let tower = Drawable::new(slab(0.6, [0.0, 40.0], 0x909090), Material::plain());
    studio.scene.add(None, Node::new("tower", DAffine3::from_translation(DVec3::X * 20.0)).with_drawable(tower));
    let [near, far] = [1.0, 22.0].map(|north| penumbra(&mut studio, north));
    assert!(far > 2 * near, "{near} and {far} pixels");
}
