//! What the dearer passes do to the studio's scene.

use crate::studio::*;
use cityloom::Effect;
use cityloom::glam::{DAffine3, DVec3, Vec3};
use cityloom::mesh::{Class, DataTexture, Material, Stage, TextureStack, Uniform};
use cityloom::render::{Buffer, PostPass, Quality};
use cityloom::scene::{Camera, Drawable, Light, LightShape, Node};
use image::RgbImage;
use std::sync::Arc;

fn material(body: &str) -> Material {
    Material::new("mine.glsl", body, Stage::Solid)
}

fn changed([before, after]: &[RgbImage; 2]) -> usize {
    before.pixels().zip(after.pixels()).filter(|(a, b)| (0..3).any(|i| a[i].abs_diff(b[i]) > 8)).count()
}

/// How much the colour at a point gains when an effect is switched on.
fn gain(studio: &mut Studio, effect: Effect, [east, north, height]: [f64; 3]) -> [i32; 3] {
    let [without, with] = [false, true].map(|is_on| {
        studio.settings.switch(effect, is_on);
        studio.colour_at(east, north, height)
    });
    [0, 1, 2].map(|i| with[i] - without[i])
}

#[test]
fn a_shadow_starts_at_the_foot_of_its_wall_with_no_acne_around() {
    let mut studio = Studio::at(16.0);
    studio.camera = Camera::looking_at(DVec3::new(6.0, -5.0, 2.0), DVec3::X * 2.0);
    assert!(gain(&mut studio, Effect::Shadows, [2.15, 0.0, 0.0])[0] < -30);
    studio.camera = Camera::looking_at(DVec3::new(-30.0, -5.0, 2.0), DVec3::new(-60.0, 0.0, 0.0));
    assert_eq!(changed(&studio.compare(Effect::Shadows)), 0);
}

#[test]
fn what_is_out_of_view_still_casts() {
    let mut studio = Studio::at(17.0);
    studio.camera = Camera::looking_at(DVec3::new(5.0, 0.0, 3.0), DVec3::X * 9.0);
    assert!(gain(&mut studio, Effect::Shadows, [9.0, 0.0, 0.0])[0] < -15);
}

#[test]
fn a_torch_casts_a_shadow() {
    let mut studio = Studio::at(NIGHT);
    let beam = LightShape::Spot {
        at: DVec3::new(-9.0, 0.0, 5.0),
        range: 40.0,
        toward: DVec3::new(1.0, 0.0, -0.4),
        angle: 100.0,
    };
    let mut torch = Light::new(beam, Vec3::splat(6.0));
    torch.casts_shadow = true;
    studio.scene.add(None, Node::new("torch", DAffine3::IDENTITY).with_light(torch));
    assert!(gain(&mut studio, Effect::Shadows, [5.0, -1.0, 0.0])[0] < -40);
    assert!(gain(&mut studio, Effect::Shadows, [-4.0, -2.0, 0.0])[0].abs() < 6);
}

#[test]
fn the_nearest_4096_lights_shine_and_a_distant_one_glows() {
    let mut studio = Studio::at(NIGHT);
    studio.light(LightShape::Point { at: DVec3::new(0.0, 700.0, 60.0), range: 10.0 }, Vec3::X);
    let reddest = |picture: RgbImage| picture.pixels().map(|it| i32::from(it[0]) - i32::from(it[2])).max().unwrap();
    assert!(reddest(studio.picture()) > 50);
    assert_eq!(studio.renderer.draw(&studio.scene, &studio.camera, &studio.settings).unwrap().lights, 0);
    for i in 0..5000 {
        let at = DVec3::new(f64::from(i % 50) * 0.5 - 12.0, f64::from(i / 50) * 0.3, 1.0);
        studio.light(LightShape::Point { at, range: 6.0 }, Vec3::splat(0.001));
    }
    assert_eq!(studio.renderer.draw(&studio.scene, &studio.camera, &studio.settings).unwrap().lights, 4096);
}

#[test]
fn occlusion_darkens_corners_and_not_open_ground() {
    let mut studio = Studio::at(18.9);
    assert!(gain(&mut studio, Effect::Ao, [0.0, -2.3, 0.0])[1] < -5);
    assert!(gain(&mut studio, Effect::Ao, [-9.0, -6.0, 0.0])[1].abs() < 2);
}

#[test]
fn bloom_spreads_from_what_glows() {
    let mut studio = Studio::at(NIGHT);
    let lamp = material("Surface surface() { return emitting(matte(vec3(0.0)), vec3(3.0, 0.0, 0.0)); }");
    studio.add(Drawable::new(slab(2.1, [0.0, 4.1], 0), lamp));
    let [red, green, _] = gain(&mut studio, Effect::Bloom, [3.2, -2.0, 2.0]);
    assert!(red > 20 && red > green + 10, "{red} {green}");
}

#[test]
fn mist_is_thicker_near_the_ground() {
    let mut studio = Studio::at(6.0);
    studio.add(Drawable::new(slab(30.0, [0.0, 900.0], 0), Material::plain()));
    studio.settings.strengths.fog = 3.0;
    let [low, high] = [10.0, 600.0].map(|height| {
        studio.camera = Camera::looking_at(DVec3::new(0.0, -400.0, height), DVec3::Z * height);
        gain(&mut studio, Effect::Fog, [0.0, -30.0, height])[2]
    });
    assert!(low > high + 20 && high > 0, "{low} {high}");
}

#[test]
fn water_mirrors_the_scene_at_every_quality() {
    for quality in [Quality::Low, Quality::High] {
        let mut studio = Studio::at(12.0);
        studio.settings.quality = quality;
        studio.camera = Camera::looking_at(DVec3::new(0.0, -40.0, 4.0), DVec3::Z * 4.0);
        studio.add(Drawable::new(slab(90.0, [2.0, 2.0], 0x1F5560), Material::water()));
        studio.add(Drawable::new(slab(6.0, [0.0, 14.0], 0xFF0000), Material::plain()));
        let [red, _, blue] = gain(&mut studio, Effect::Reflections, [0.0, -25.0, 2.0]);
        assert!(red > blue + 30, "{quality:?}: {red} {blue}");
    }
}

#[test]
fn deeper_water_hides_more_of_its_bed_and_from_below_all_is_murky() {
    let [shallow, deep] = [1.0, 7.0].map(|level| {
        let mut studio = Studio::at(12.0);
        studio.add(Drawable::new(slab(90.0, [level, level], 0x1F5560), Material::water()));
        studio.colour_at(6.0, -8.0, 0.0)[0]
    });
    assert!(shallow > deep + 15, "{shallow} {deep}");
    let mut studio = Studio::at(12.0);
    studio.scene.surroundings.water_level = Some(12.0);
    let [red, _, blue] = studio.colour_at(0.0, -2.0, 2.0);
    assert!(blue > red + 10, "{red} {blue}");
}

#[test]
fn grass_grows_where_a_material_says_and_sways() {
    let mut studio = Studio::at(12.0);
    studio.camera = Camera::looking_at(DVec3::new(0.0, -7.0, 1.5), DVec3::NEG_Y * 4.0);
    assert_eq!(changed(&studio.compare(Effect::Grass)), 0);
    let meadow = material("Surface surface() { Surface it = matte(vec3(0.1, 0.3, 0.05)); it.grass = 0.4; return it; }");
    studio.add(Drawable::new(slab(20.0, [0.0, 0.01], 0), meadow));
    let [bare, grown] = studio.compare(Effect::Grass);
    studio.settings.seconds += 1.0;
    assert!(changed(&[bare, grown.clone()]) > 3000 && changed(&[grown, studio.picture()]) > 1000);
}

#[test]
fn the_wireframe_marks_edges() {
    let [_, marked] = Studio::at(NIGHT).compare(Effect::Wireframe);
    assert!((100..2000).contains(&marked.pixels().filter(|pixel| pixel[2] > 200 && pixel[0] + 20 < pixel[2]).count()));
}

#[test]
fn blur_and_aberration_grow_with_their_strengths() {
    let mut studio = Studio::at(12.0);
    let [slight, strong] = [2.0, 12.0].map(|strength| {
        (studio.settings.strengths.blur, studio.settings.strengths.aberration) = (strength, strength);
        studio.settings.switch(Effect::Blur, false);
        (changed(&studio.compare(Effect::Aberration)), sharpness(&studio.compare(Effect::Blur)[1]))
    });
    assert!(slight.0 > 50 && strong.0 > 2 * slight.0 && 2 * strong.1 < slight.1, "{slight:?} {strong:?}");
}

#[test]
fn a_users_pass_gets_colour_depth_normals_and_time() {
    let mut studio = Studio::at(12.0);
    let glsl =
        "vec3 effect(vec2 uv) { return vec3(depth_at(uv) / 100.0, normal_at(uv).z * time, 1.0 - colour_at(uv).b); }";
    let plain = studio.colour_at(0.0, 0.0, 4.0);
    studio.settings.passes.push(PostPass::new("Mine", "mine.glsl", glsl));
    studio.settings.seconds = 0.5;
    let [depth, up, blue] = studio.colour_at(0.0, 0.0, 4.0);
    assert!((depth - 51).abs() < 3 && (up - 128).abs() < 2 && blue == 255 - plain[2]);
    studio.settings.switch_named("mine", false).unwrap();
    assert_eq!(studio.colour_at(0.0, 0.0, 4.0), plain);
    assert!(studio.settings.switch_named("mien", true).unwrap_err().to_string().contains("did you mean `Mine`"));
}

#[test]
fn a_data_texture_can_change_every_frame() {
    let (mut studio, data) = (Studio::at(12.0), Arc::new(DataTexture::new((2, 1).into())));
    let glsl = "uniform sampler2D data;\nSurface surface() { return matte(texelFetch(data, ivec2(1, 0), 0).rgb); }";
    studio.add(Drawable::new(slab(2.1, [0.0, 4.1], 0), material(glsl).with("data", Uniform::Data(data.clone()))));
    for channel in 0..3 {
        data.write(|texels| texels[1] = std::array::from_fn(|i| f32::from(i == channel)));
        let colour = studio.colour_at(0.0, -2.1, 2.0);
        assert!(colour[channel] > colour[(channel + 1) % 3] + 40);
    }
}

#[test]
fn an_emissive_map_shines_in_the_dark() {
    let mut studio = Studio::at(NIGHT);
    let green = Arc::new(TextureStack::of_picture(&RgbImage::from_pixel(2, 2, [0, 255, 0].into()).into()));
    studio.add(Drawable::new(slab(2.1, [0.0, 4.1], 0xFFFFFF), Material::mapped([None, None, None, Some(green)])));
    let [red, green, _] = studio.colour_at(0.0, -2.1, 2.0);
    assert!(green > 200 && green > red + 50);
}

#[test]
fn buffers_and_labels_hold_the_truth_whatever_the_effects() {
    let mut studio = Studio::at(NIGHT);
    studio.camera = Camera::looking_at(DVec3::new(0.0, -20.0, 2.0), DVec3::Z * 2.0);
    studio.settings.switch(Effect::Blur, true);
    let labels = studio.renderer.labels(&studio.scene, &studio.camera, &studio.settings).unwrap();
    let middle = (SIZE.y / 2 * SIZE.x + SIZE.x / 2) as usize;
    assert!((labels.depth[middle] - 18.0).abs() < 1e-4 && labels.depth[0] == f32::INFINITY);
    assert_eq!(Class::of(labels.objects[0]), (Class::Sky, 0));
    for (buffer, wanted) in [(Buffer::Albedo, [255; 3]), (Buffer::Normal, [128, 0, 128]), (Buffer::Depth, [173; 3])] {
        studio.settings.buffer = Some(buffer);
        let seen = studio.colour_at(0.0, -2.0, 2.0);
        assert!((0..3).all(|i| (seen[i] - wanted[i]).abs() < 2), "{buffer:?}: {seen:?}");
    }
}

#[test]
fn the_shadow_buffer_shows_a_tower_nearer_to_the_sun_in_each_cascade() {
    let mut studio = Studio::at(12.0);
    studio.settings.buffer = Some(Buffer::Shadow);
    let bare = studio.picture();
    studio.add(Drawable::new(slab(10.0, [0.0, 120.0], 0), Material::plain()));
    let built = studio.picture();
    // From the finest cascade, at the lower left, to the widest.
    let mut covered = [0; 4];
    for (x, y, pixel) in built.enumerate_pixels() {
        assert!(pixel[0] >= bare[(x, y)][0], "({x}, {y}) is farther from the sun");
        let cascade = usize::from(x >= SIZE.x / 2) + 2 * usize::from(y < SIZE.y / 2);
        covered[cascade] += usize::from(pixel[0] > bare[(x, y)][0]);
    }
    assert!(covered[0] > 1000 && covered[3] > 0 && covered.windows(2).all(|pair| pair[0] > 2 * pair[1]), "{covered:?}");
}
