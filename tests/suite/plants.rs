//! Trees as they are drawn: in the wind, and from near and far.

use crate::support::config;
use cityloom::glam::{DVec3, UVec2};
use cityloom::mesh::Class;
use cityloom::render::{Gpu, Quality, Renderer, Settings};
use cityloom::scene::{Camera, Node, Scene};
use cityloom::world::{Reach, World};

/// One tree of a wood, alone at the origin, in all its levels of detail.
fn lone_tree() -> Scene {
    let mut world = World::new(&config("terrain: (surface: Smooth, biomes: (only: Forest))")).unwrap();
    world.load(DVec3::Z * 2.0, Reach { view_distance: 60.0, detail_distance: 110.0 });
    let tallest = world.scene.drawables().filter(|it| it.instances.is_some() && it.span.end.is_finite());
    let chosen = tallest.max_by_key(|it| it.mesh.triangles()).unwrap().instances.as_ref().unwrap()[0];
    let mut node = Node::new("tree", Default::default());
    for level in world.scene.drawables().filter(|it| it.instances.as_ref().is_some_and(|all| all.contains(&chosen))) {
        let mut copy = chosen;
        (copy.offset, copy.turn) = ([0.0; 3], [1.0, 0.0]);
        node = node.with_drawable(level.clone().instanced(vec![copy]));
    }
    assert_eq!(node.drawables.len(), 3);
    let mut scene = Scene::default();
    scene.add(None, node);
    scene
}

/// Which pixels show it, in a picture that is 20 m high where it stands. The rows run from the top.
fn outline(scene: &Scene, renderer: &mut Renderer, distance: f64, seconds: f64) -> Vec<bool> {
    let mut camera = Camera::looking_at(DVec3::new(0.0, -distance, 6.0), DVec3::Z * 6.0);
    camera.fov = 2.0 * (10.0 / distance).atan().to_degrees();
    let mut settings = Settings::new(UVec2::splat(160), Quality::High);
    settings.seconds = seconds;
    let labels = renderer.labels(scene, &camera, &settings).unwrap();
    labels.objects.iter().map(|&object| Class::of(object).0 == Class::Tree).collect()
}

fn count(pixels: impl IntoIterator<Item = bool>) -> f64 {
    pixels.into_iter().filter(|&it| it).count() as f64
}

fn differing(before: &[bool], after: &[bool]) -> f64 {
    count(before.iter().zip(after).map(|(a, b)| a != b))
}

#[test]
fn a_crown_moves_in_the_wind_and_the_foot_of_its_trunk_does_not() {
    let (scene, mut renderer) = (lone_tree(), Renderer::new(&Gpu::headless().unwrap()).unwrap());
    let [before, after] = [0.0, 0.8].map(|seconds| outline(&scene, &mut renderer, 25.0, seconds));
    let foot = 122 * 160;
    assert!(differing(&before[..foot], &after[..foot]) > 50.0);
    assert!(count(before[foot..].to_vec()) > 10.0 && differing(&before[foot..], &after[foot..]) < 3.0);
}

#[test]
fn a_tree_neither_pops_nor_thins_out_with_distance() {
    let (scene, mut renderer) = (lone_tree(), Renderer::new(&Gpu::headless().unwrap()).unwrap());
    let mut at = |distance: f64| outline(&scene, &mut renderer, distance, 0.0);
    let near = count(at(28.0));
    for distance in [40.0, 100.0, 150.0, 160.0, 170.0, 400.0] {
        let share = count(at(distance)) / near;
        assert!((0.85..1.25).contains(&share), "{share} of it at {distance} m");
    }
    // Where each mesh ends, and where the impostor starts.
    for share in [0.11, 0.33, 0.4] {
        let distance = (share * Quality::High.detail_distance()).powi(2) - 36.0;
        let change = differing(&at(distance.sqrt() - 0.05), &at(distance.sqrt() + 0.05)) / near;
        assert!(change < 0.03, "{change} of it changes at {share}");
    }
}
