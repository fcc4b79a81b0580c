//! Times a street in `harbor` with the sun alone, and with more lights along it: `cargo bench --bench lights`.

use cityloom::glam::{DAffine3, DVec3, Vec3};
use cityloom::render::Quality;
use cityloom::scene::{Light, LightShape, Node};
use cityloom::{Config, Photographer};
use std::time::Instant;

const RUNS: usize = 9;
const COUNTS: [usize; 3] = [0, 256, 4096];

fn main() -> cityloom::Result<()> {
    let config = Config::load("harbor")?;
    for quality in [Quality::Low, Quality::High] {
        let mut photographer = Photographer::new(&config, (1280, 720).into(), quality)?;
        let camera = photographer.world.start(&config).camera();
        let (ahead, right) = (camera.forward.with_z(0.0), camera.axes().x_axis);
        let (mut times, mut in_view) = (COUNTS.map(|_| Vec::new()), [0; 3]);
        // They take turns, so that each meets the same machine.
        for (turn, wanted) in (0..RUNS).flat_map(|_| COUNTS.into_iter().enumerate()) {
            // As bright as street lamps, nearest first on a lattice across the view. The most need a finer one.
            let spacing = if wanted > 256 { 4.0 } else { 16.0 };
            let places = (1..)
                .flat_map(|row: i32| (-row..=row).map(move |column| [column, row].map(|it| spacing * f64::from(it))));
            let light = |[x, y]: [f64; 2]| {
                let at = camera.eye + right * x + ahead * y + DVec3::Z * 4.0;
                Light::new(LightShape::Point { at, range: 22.0 }, Vec3::ONE)
            };
            let node = places.take(wanted).map(light).fold(Node::new("lights", DAffine3::IDENTITY), Node::with_light);
            let node = photographer.world.scene.add(None, node);
            if times[turn].is_empty() {
                in_view[turn] = photographer.shoot(&camera)?.lights;
            }
            let Photographer { world, settings, renderer, .. } = &mut photographer;
            renderer.gpu().finish();
            let start = Instant::now();
            renderer.draw(&world.scene, &camera, settings)?;
            renderer.gpu().finish();
            times[turn].push(start.elapsed());
            world.scene.remove(node);
        }
        let medians = times.map(|mut own| own.select_nth_unstable(RUNS / 2).1.as_secs_f64() * 1000.0);
        for (lights, ms) in in_view.into_iter().zip(medians) {
            println!("{quality:?}: {lights:>4} lights in view  {ms:>5.0} ms  {:.2} x", ms / medians[0]);
        }
    }
    Ok(())
}
