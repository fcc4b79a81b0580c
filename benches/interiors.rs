//! What interiors cost: planning them, opening them, drawing them and keeping them.
//! `cargo bench --bench interiors [CONFIG]`.

mod memory;

use cityloom::glam::DVec3;
use cityloom::render::Quality;
use cityloom::scene::Camera;
use cityloom::world::{Reach, World};
use cityloom::{Config, Effect, Photographer};
use cpu_time::{ProcessTime, ThreadTime};
use rayon::prelude::*;
use std::time::{Duration, Instant};

const EYE_HEIGHT_M: f64 = 1.7;
const VIEWS: usize = 60;
const BUILDINGS_ENTERED: usize = 200;
const MEMORY_REPORTS: usize = 5;

fn main() -> cityloom::Result<()> {
    let named = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let config = Config::load(named.as_deref().unwrap_or("harbor"))?;
    let mut photographer = Photographer::new(&config, (1280, 720).into(), Quality::Low)?;
    [Effect::Traffic, Effect::People].into_iter().for_each(|effect| photographer.settings.switch(effect, false));
    plan_all(&photographer.world);

    let start = photographer.world.start(&config);
    let (street, indoors) = (photographer.world.route(&start, VIEWS), indoor_views(&photographer.world, start.feet));
    walk_through(&mut photographer, &indoors)?;
    let rooms: Vec<Camera> = indoors.iter().take(VIEWS).map(|&(_, camera)| camera).collect();
    for quality in [Quality::Low, Quality::Medium] {
        photographer.settings.set_quality(quality);
        for (place, views) in [("the street", &street), ("rooms", &rooms)] {
            println!("{quality:?}, in {place}: {}", frames(&mut photographer, views)?);
        }
    }
    Ok(())
}

fn plan_all(world: &World) {
    let (start, clock) = (Instant::now(), ProcessTime::now());
    let interiors = (0..world.plan().buildings.len()).into_par_iter().filter_map(|index| world.floor_plans(index));
    let floors: usize = interiors.map(|interior| interior.floors.len()).sum();
    let [wall, cpu] = [start.elapsed(), clock.elapsed()].map(|time| time.as_secs_f64());
    println!("{floors} floors planned in {wall:.2} s, {cpu:.2} s of CPU");
}

/// One in each of the buildings nearest a place, from just inside a doorway, with the id of its room.
fn indoor_views(world: &World, place: DVec3) -> Vec<(String, Camera)> {
    let mut buildings: Vec<usize> = (0..world.plan().buildings.len()).collect();
    buildings.sort_by_key(|&building| world.plan().buildings[building].door.distance(place).to_bits());
    let view = |building: usize| {
        let interior = world.floor_plans(building)?;
        let number = building % interior.floors.len();
        let floor = &interior.floors[number];
        let doorway = floor.doorways.get(building % floor.doorways.len().max(1))?;
        let [a, b] = doorway.ends;
        let inward = (b - a).normalize().perp().extend(0.0);
        let eye = a.midpoint(b).extend(floor.level + EYE_HEIGHT_M) + inward * 0.5;
        Some((interior.room_id(number, doorway.room), Camera::looking_at(eye, eye + inward)))
    };
    buildings.into_iter().filter_map(view).take(BUILDINGS_ENTERED).collect()
}

/// Jumps to each view in turn, so that nothing has been built ahead of the eye.
fn walk_through(photographer: &mut Photographer, views: &[(String, Camera)]) -> cityloom::Result<()> {
    let (Photographer { world, renderer, settings, .. }, reach) = (photographer, Reach::from(Quality::Low));
    let [mut entered, mut surrounded, mut work, mut streaming] = [(); 4].map(|()| Vec::new());
    for (number, (room, camera)) in views.iter().enumerate() {
        // Deep under a view, the same cells and tiles are loaded and no building is open.
        world.load(camera.eye - DVec3::Z * 1000.0, reach);
        let (start, cpu, mut to_come) = (Instant::now(), ProcessTime::now(), 1);
        while to_come > 0 {
            let clock = ThreadTime::now();
            to_come = world.stream(camera.eye, reach);
            streaming.push(clock.elapsed());
            if entered.len() == number && world.scene.find(room).is_some() {
                entered.push(start.elapsed());
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        surrounded.push(start.elapsed());
        work.push(cpu.elapsed());
        assert_eq!(entered.len(), number + 1, "{room} never showed");
        renderer.draw(&world.scene, camera, settings)?;
        if (number + 1) % (BUILDINGS_ENTERED / MEMORY_REPORTS) == 0 {
            println!("{:>3} buildings entered: memory {}", number + 1, memory::in_use());
        }
    }
    println!("the floors entered are ready in {}", spread(entered));
    println!("their neighbours too in {}", spread(surrounded));
    println!("which takes of CPU {}", spread(work));
    println!("streaming takes a frame {}", spread(streaming));
    Ok(())
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |share: f64| times.get((share * (times.len() as f64 - 1.0)) as usize).map_or(0.0, Duration::as_secs_f64);
    let [median, high, worst] = [0.5, 0.95, 1.0].map(|share| 1000.0 * at(share));
    format!("{median:.1} ms at the median, {high:.1} at the 95th percentile and {worst:.1} at worst")
}

/// The means over some views. Each is drawn once before it is timed.
fn frames(photographer: &mut Photographer, views: &[Camera]) -> cityloom::Result<String> {
    let (mut wall, mut cpu, mut triangles, mut draw_calls) = (Duration::ZERO, Duration::ZERO, 0, 0);
    for camera in views {
        photographer.shoot(camera)?;
        let Photographer { world, renderer, settings, .. } = photographer;
        renderer.gpu().finish();
        let (start, clock) = (Instant::now(), ProcessTime::now());
        let stats = renderer.draw(&world.scene, camera, settings)?;
        renderer.gpu().finish();
        (wall, cpu) = (wall + start.elapsed(), cpu + clock.elapsed());
        (triangles, draw_calls) = (triangles + stats.triangles, draw_calls + stats.draw_calls);
    }
    let count = views.len().max(1);
    let [wall, cpu] = [wall, cpu].map(|time| 1000.0 * time.as_secs_f64() / count as f64);
    Ok(format!("{wall:.1} ms, {cpu:.1} ms of CPU, {} triangles, {} draw calls", triangles / count, draw_calls / count))
}
