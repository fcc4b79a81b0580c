//! Smooth surfaces and metals mirror what is around them.

use crate::studio::{Studio, slab};
use cityloom::Effect;
use cityloom::glam::{DAffine3, DVec3};
use cityloom::mesh::{Material, Mesh, Stage};
use cityloom::scene::{Camera, Drawable, Node};

fn material(body: &str) -> Material {
    let glsl = format!("Surface surface() {{ Surface it = matte(corner.colour.rgb); {body} return it; }}");
    Material::new("mine.glsl", &glsl, Stage::Solid)
}

fn place(studio: &mut Studio, east: f64, north: f64, mesh: Mesh, material: Material) {
    let node = Node::new("thing", DAffine3::from_translation(DVec3::new(east, north, 0.0)));
    studio.scene.add(None, node.with_drawable(Drawable::new(mesh, material)));
}

fn redness_both_ways(studio: &mut Studio, [east, north, height]: [f64; 3]) -> [i32; 2] {
    [false, true].map(|is_on| {
        studio.settings.switch(Effect::Reflections, is_on);
        let [red, green, _] = studio.colour_at(east, north, height);
        red - green
    })
}

#[test]
fn a_coated_floor_mirrors_what_stands_on_it_and_a_matte_one_does_not() {
    for (body, is_mirror) in [("it.clear_coat = 1.0;", true), ("", false)] {
        let mut studio = Studio::at(12.0);
        studio.camera = Camera::looking_at(DVec3::new(8.0, -16.0, 1.7), DVec3::new(8.0, 0.0, 1.0));
        place(&mut studio, 0.0, 0.0, slab(50.0, [0.0, 0.01], 0x202020), material(body));
        place(&mut studio, 8.0, 0.0, slab(2.0, [0.0, 5.0], 0xFF1010), Material::plain());
        let [without, with] = redness_both_ways(&mut studio, [8.0, -8.0, 0.0]);
        assert_eq!(with > without + 25, is_mirror, "{without} and {with}");
    }
}

#[test]
fn polished_metal_mirrors_what_is_behind_the_eye() {
    let mut studio = Studio::at(8.0);
    studio.camera = Camera::looking_at(DVec3::new(20.0, 30.0, 1.7), DVec3::new(30.0, 30.0, 1.7));
    place(&mut studio, 30.0, 30.0, slab(2.0, [0.0, 3.0], 0xFFFFFF), material("it.metalness = 1.0; it.gloss = 1.0;"));
    place(&mut studio, 8.0, 30.0, slab(4.0, [0.0, 9.0], 0xFF1010), Material::plain());
    let [without, with] = redness_both_ways(&mut studio, [28.0, 30.0, 2.0]);
    assert!(without < 20 && with > 90, "{without} and {with}");
}

#[test]
fn a_surface_is_still_made_from_its_first_seven_fields() {
    let pictures = ["", "it = Surface(it.albedo, it.normal,\n it.gloss, 0.0, it.openness, 1.0, 0.0);"].map(|body| {
        let mut studio = Studio::at(12.0);
        place(&mut studio, 5.0, -5.0, slab(2.0, [0.0, 3.0], 0x30A050), material(body));
        studio.picture()
    });
    assert!(pictures[0] == pictures[1]);
}
