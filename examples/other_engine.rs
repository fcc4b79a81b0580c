//! Hands a city's meshes to another engine: `cargo run --release --no-default-features --example other_engine`.

use cityloom::Config;
use cityloom::export::{Assembly, Options, Primitive};
use cityloom::glam::DAffine3;
use cityloom::world::World;
use std::collections::HashMap;
use std::sync::Arc;

/// Your engine goes here.
#[derive(Default)]
struct Engine {
    triangles_by_mesh: Vec<usize>,
    entities: Vec<(String, usize, DAffine3)>,
}

impl Engine {
    /// Each primitive has `corners` that cast to bytes, `indices`, and a PBR `material` with encoded pictures.
    fn upload(&mut self, primitives: &[Primitive]) -> usize {
        self.triangles_by_mesh.push(primitives.iter().map(|primitive| primitive.indices.len() / 3).sum());
        self.triangles_by_mesh.len() - 1
    }
}

fn main() -> cityloom::Result<()> {
    let world = World::new(&Config::load("classic")?)?;
    let (mut engine, mut uploaded) = (Engine::default(), HashMap::new());
    Assembly::new(&world, &Options::default()).visit(|part, to_world| {
        if let Some(mesh) = &part.mesh {
            // Trees, cars and models share their meshes.
            let handle = *uploaded.entry(Arc::as_ptr(mesh)).or_insert_with(|| engine.upload(mesh));
            engine.entities.push((part.name.clone(), handle, to_world));
        }
    });
    let triangles: usize = engine.triangles_by_mesh.iter().sum();
    println!("{} entities share {} meshes of {triangles} triangles", engine.entities.len(), uploaded.len());

    // The plan has what a game needs to know of each thing.
    let plan = world.plan();
    let length =
        |points: &[cityloom::glam::DVec3]| points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>();
    println!("{:.1} km of streets", plan.streets.iter().map(|street| length(&street.points)).sum::<f64>() / 1000.0);
    for building in plan.buildings.iter().take(3) {
        println!("{} stands on {}, with its door at {}", building.id, plan.flats[building.flat].id, building.door);
    }
    Ok(())
}
