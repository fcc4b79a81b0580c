//! Times a street in `harbor` with the sun alone, and with more lights along it: `cargo bench --bench lights`.

use cityloom::glam::{DAffine3, DVec3, Vec3};
use cityloom::render::Quality;
use cityloom::scene::{Light, LightShape, Node};
use cityloom::{Config, Photographer};
use std::time::Instant;

const RUNS: usize = 9;

fn main() -> cityloom::Result<()> {
    let config = Config::load("harbor")?;
    for quality in [Quality::Low, Quality::High] {
        let mut photographer = Photographer::new(&config, (1280, 720).into(), quality)?;
        let camera = photographer.world.start(&config).camera();
        let (ahead, right) = (camera.forward.with_z(0.0), camera.axes().x_axis);
        let mut sun_alone = None;
        for wanted in [0, 256, 4096] {
            // As bright as street lamps, nearest first on a lattice across the view. The most need a finer one.
            let spacing = if wanted > 256 { 4.0 } else { 16.0 };
            let places = (1..)
                .flat_map(|row: i32| (-row..=row).map(move |column| [column, row].map(|it| spacing * f64::from(it))));
            let light = |[x, y]: [f64; 2]| {
                let at = camera.eye + right * x + ahead * y + DVec3::Z * 4.0;
                Light::new(LightShape::Point { at, range: 22.0 }, Vec3::ONE)
            };
            let node = places.take(wanted).map(light).fold(Node::new("lights", DAffine3::IDENTITY), Node::with_light);
            let (node, lights) = (photographer.world.scene.add(None, node), photographer.shoot(&camera)?.lights);
            let Photographer { world, settings, renderer, .. } = &mut photographer;
            let mut times = Vec::new();
            for _ in 0..RUNS {
                renderer.gpu().finish();
                let start = Instant::now();
                renderer.draw(&world.scene, &camera, settings)?;
                renderer.gpu().finish();
                times.push(start.elapsed());
            }
            times.sort();
            let ms = times[RUNS / 2].as_secs_f64() * 1000.0;
            println!(
                "{quality:?}: {lights:>4} lights in view  {ms:>5.0} ms  {:.2} x",
                ms / *sun_alone.get_or_insert(ms)
            );
            world.scene.remove(node);
        }
    }
    Ok(())
}
