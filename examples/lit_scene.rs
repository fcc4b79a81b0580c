//! A scene and its lights, built by hand with no city: `cargo run --example lit_scene` writes `lit_scene.png`.

use cityloom::geom::Point;
use cityloom::glam::{DAffine3, DVec3, Vec3};
use cityloom::mesh::{Colour, Finish, Instance, Material, MeshBuilder};
use cityloom::render::{Gpu, Quality, Renderer, Settings};
use cityloom::scene::{Camera, Drawable, Light, LightShape, Node, Scene};

fn block(half: f64, heights: [f64; 2]) -> Drawable {
    let (mut mesh, corners) = (MeshBuilder::default(), [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]);
    mesh.prism(&corners.map(|corner| Point::from(corner) * half), heights, Finish::plain(Colour(0xB8B2A6)));
    Drawable::new(mesh.build(), Material::plain())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let spokes = (0..12).map(|i| Point::from_angle(f64::from(i) * std::f64::consts::TAU / 12.0));
    let stones = spokes.map(|spoke| Instance::new((spoke * 8.0).extend(0.0), spoke, 1.0, Colour::WHITE)).collect();
    let beam = LightShape::Spot {
        at: DVec3::new(-16.0, -6.0, 7.0),
        range: 60.0,
        toward: DVec3::new(2.0, 0.8, -0.8),
        angle: 70.0,
    };
    let mut searchlight = Light::new(beam, Vec3::new(1.0, 1.8, 4.0));
    searchlight.casts_shadow = true;
    let henge = Node::new("henge", DAffine3::IDENTITY)
        .with_drawable(block(200.0, [-1.0, 0.0]))
        .with_drawable(block(0.7, [0.0, 4.0]).instanced(stones))
        .with_light(Light::new(LightShape::Point { at: DVec3::Z * 1.5, range: 20.0 }, Vec3::new(1.0, 0.35, 0.08)))
        .with_light(searchlight);
    let mut scene = Scene::default();
    scene.add(None, henge);

    let (mut renderer, mut settings) =
        (Renderer::new(&Gpu::headless()?)?, Settings::new((960, 540).into(), Quality::High));
    settings.hour = 22.0;
    renderer.draw(&scene, &Camera::looking_at(DVec3::new(4.0, -20.0, 7.0), DVec3::Z), &settings)?;
    Ok(renderer.picture()?.save("lit_scene.png")?)
}
