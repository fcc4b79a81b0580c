//! What smooth ground and far woods look like, pixel by pixel.

use crate::support::config;
use cityloom::glam::{DVec3, UVec2};
use cityloom::mesh::Class;
use cityloom::render::{Gpu, Labels, Quality, Renderer, Settings};
use cityloom::scene::Camera;
use cityloom::world::{Reach, World};

fn labels(fields: &str, eye: DVec3, targets: &[DVec3]) -> Vec<Labels> {
    let mut world = World::new(&config(fields)).unwrap();
    world.load(eye, Reach::from(Quality::Low));
    let mut renderer = Renderer::new(&Gpu::headless().unwrap()).unwrap();
    let settings = Settings::new(UVec2::new(480, 320), Quality::Low);
    targets.iter().map(|&at| renderer.labels(&world.scene, &Camera::looking_at(eye, at), &settings).unwrap()).collect()
}

fn is(class: Class) -> impl Fn(&&u32) -> bool {
    move |object| Class::of(**object).0 == class
}

#[test]
fn no_sky_shows_between_levels_of_detail() {
    let eye = DVec3::new(5.0, 9.0, 130.0);
    let targets = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y].map(|way| eye + way - DVec3::Z * 0.9);
    for surface in ["Smooth", "Blocks"] {
        let rough = "heights: Perlin(range: (0, 110), wavelength: 160, persistence: 0.6), biomes: (only: Desert)";
        for view in labels(&format!("terrain: (surface: {surface}, {rough})"), eye, &targets) {
            assert_eq!(view.objects.iter().filter(is(Class::Sky)).count(), 0, "{surface}");
            assert!(view.depth.iter().any(|&depth| depth > 280.0));
        }
    }
}

#[test]
fn far_woods_are_trees_on_either_surface() {
    for surface in ["Smooth", "Blocks"] {
        let fields = format!("terrain: (surface: {surface}, biomes: (only: Forest))");
        let view = &labels(&fields, DVec3::Z * 120.0, &[DVec3::Y * 700.0])[0];
        let pixels = view.objects.iter().zip(&view.depth);
        let far: Vec<u32> = pixels.filter(|(_, depth)| (600.0..950.0).contains(*depth)).map(|(it, _)| *it).collect();
        let [trees, ground] = [Class::Tree, Class::Terrain].map(|class| far.iter().filter(is(class)).count());
        assert!(trees > 2 * ground && trees > 1000, "{surface}: {trees} pixels of trees and {ground} of ground");
    }
}

#[test]
fn a_falling_river_never_runs_dry_on_coarse_tiles() {
    let terrain = "heights: Shape(area: Rect(center: (-2000, 0), size: (2000, 9000)), height: 120, margin: 2000), \
                   rivers: (density: 0, paths: [(points: [(-900, -40), (900, 40)], width: 12)]), biomes: (only: Desert)";
    let eye = DVec3::Z * 900.0;
    let view = &labels(&format!("terrain: (surface: Smooth, {terrain})"), eye, &[DVec3::Y * 0.01])[0];
    let width = view.size.x as usize;
    let is_dry = |&x: &usize| view.objects.iter().skip(x).step_by(width).filter(is(Class::Water)).count() == 0;
    assert_eq!((width / 5..4 * width / 5).filter(is_dry).collect::<Vec<_>>(), [0; 0]);
}

#[test]
fn no_ground_shows_through_a_hillside_street() {
    let town = r#"districts: [(name: "a", area: Rect(center: (0, 0), size: 200), streets: Grid(spacing: 100))]"#;
    let terrain = "terrain: (surface: Smooth, heights: Perlin(range: (0, 60), wavelength: 500))";
    for version in [1, 2] {
        // Straight down, from close by and from where tiles are coarse.
        for eye in [DVec3::new(100.0, 0.0, 100.0), DVec3::new(100.0, 0.0, 480.0)] {
            let target = eye.with_z(0.0) + DVec3::Y * 0.01;
            let view = &labels(&format!("version: {version}, {terrain}, {town}"), eye, &[target])[0];
            let camera = Camera::looking_at(eye, target);
            let mut on_avenue = Vec::new();
            for (i, (&object, &depth)) in view.objects.iter().zip(&view.depth).enumerate() {
                let pixel = (UVec2::new(i as u32 % view.size.x, i as u32 / view.size.x).as_dvec2() + 0.5)
                    / view.size.as_dvec2();
                let across = (pixel * 2.0 - 1.0) * camera.half_extent(1.5);
                let at = eye + camera.axes() * DVec3::new(across.x, -across.y, 1.0) * f64::from(depth);
                if (at.x - 100.0).abs() < 7.5 && at.y.abs() < 100.0 {
                    on_avenue.push(object);
                }
            }
            let [road, ground] = [Class::Road, Class::Terrain].map(|class| on_avenue.iter().filter(is(class)).count());
            assert!(road > 200 && ground == 0, "version {version}: {ground} pixels of ground among {road} of road");
        }
    }
}
