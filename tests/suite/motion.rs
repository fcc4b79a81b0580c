//! Frames that follow one another are blended, so that fine detail holds still.

use crate::studio::{Studio, slab};
use cityloom::Effect;
use cityloom::glam::{DAffine3, DVec3};
use cityloom::mesh::Material;
use cityloom::scene::{Drawable, Node};
use image::RgbImage;

/// Posts that are thinner than a pixel.
fn fenced() -> Studio {
    let mut studio = Studio::at(12.0);
    studio.settings.switch(Effect::Aa, true);
    for post in -20..20 {
        let node = Node::new("post", DAffine3::from_translation(DVec3::new(0.53 * f64::from(post), -4.0, 0.0)));
        studio.scene.add(None, node.with_drawable(Drawable::new(slab(0.03, [0.0, 3.0], 0x000000), Material::plain())));
    }
    studio
}

fn step(studio: &mut Studio, east: f64, is_continuous: bool) -> RgbImage {
    studio.camera.eye.x += east;
    if is_continuous {
        studio.renderer.let_time_pass(0.02);
    }
    studio.picture()
}

fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    a.iter().zip(b.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b)).powi(2)).sum::<f64>() / a.len() as f64
}

#[test]
fn a_fence_shimmers_far_less_as_the_eye_drifts() {
    let [alone, blended] = [false, true].map(|is_continuous| {
        let mut studio = fenced();
        let frames: Vec<RgbImage> = (0..24).map(|_| step(&mut studio, 0.02, is_continuous)).collect();
        frames[12..].windows(2).map(|pair| difference(&pair[0], &pair[1])).sum::<f64>()
    });
    assert!(blended * 3.0 < alone, "{blended} and {alone}");
}

#[test]
fn a_quick_move_leaves_no_trail_and_a_still_forgets_what_came_before() {
    let mut studio = Studio::at(12.0);
    studio.settings.switch(Effect::Aa, true);
    let first = studio.picture();
    let frames: Vec<RgbImage> = (0..10).map(|_| step(&mut studio, 0.5, true)).collect();
    let still = studio.picture();
    let [last, before] = [9, 8].map(|frame| difference(&frames[frame], &still));
    assert!(last * 5.0 < before, "{last} and {before}");
    assert!(step(&mut studio, -5.0, false) == first);
}
