//! Daylight, lamplight, panes and the eye.
#![cfg(feature = "viewer")]

use crate::support::config;
use cityloom::Effect;
use cityloom::glam::{DAffine3, DVec2, DVec3, Vec3};
use cityloom::mesh::Class;
use cityloom::render::{Gpu, Quality, Renderer, Settings};
use cityloom::scene::{Camera, Light, LightShape, Node};
use cityloom::shell::RoomUse;
use cityloom::world::{Reach, World};
use image::RgbImage;

const REACH: Reach = Reach { view_distance: 60.0, detail_distance: 110.0 };
/// It is above the street's trees.
const FLOOR: usize = 3;

/// One room of a block of apartments, on its southern side.
pub struct Visit {
    world: World,
    renderer: Renderer,
    pub settings: Settings,
    /// In the middle of the room.
    pub eye: DVec3,
    /// The same for all such rooms, from south to north.
    pub eyes: Vec<DVec3>,
}

impl Visit {
    pub fn to(purpose: RoomUse, windows: usize) -> Self {
        let fields = r#"version: 2, terrain: (heights: Flat(height: 10)), districts: [(name: "a",
            area: Rect(center: (0, 0), size: 110), buildings: (style: "townhouse", floors: 5))]"#;
        let world = World::new(&config(fields)).unwrap();
        let mut eyes: Vec<DVec3> = Vec::new();
        for (building, footprint) in world.plan().buildings.iter().map(|it| &it.footprint).enumerate() {
            let interior = world.floor_plans(building).unwrap();
            let Some(floor) = interior.floors.get(FLOOR) else { continue };
            for (i, room) in floor.rooms.iter().enumerate().filter(|(_, room)| room.outline.outer.len() == 4) {
                let middle = room.outline.outer.iter().sum::<DVec2>() / 4.0;
                let is_midway = [-4.0, 4.0].iter().all(|&east| footprint.contains(middle + DVec2::X * east));
                if room.purpose == purpose && interior.windows(FLOOR, i) == windows && is_midway {
                    eyes.push(middle.extend(floor.level + 1.6));
                }
            }
        }
        eyes.sort_by(|a, b| a.y.total_cmp(&b.y));
        let renderer = Renderer::new(&Gpu::headless().unwrap()).unwrap();
        Self { world, renderer, settings: Settings::new((64, 64).into(), Quality::Low), eye: eyes[0], eyes }
    }

    pub fn shoot(&mut self, eye: DVec3, towards: DVec3, fov: f64) -> RgbImage {
        let mut camera = Camera::looking_at(eye, eye + towards);
        camera.fov = fov;
        self.world.load(eye, REACH);
        self.renderer.draw(&self.world.scene, &camera, &self.settings).unwrap();
        self.renderer.picture().unwrap()
    }

    fn floor(&mut self, fov: f64) -> RgbImage {
        self.shoot(self.eye, DVec3::new(0.0, 0.01, -1.0), fov)
    }

    /// The middle of the room's window, which faces south.
    pub fn window(&mut self) -> DVec3 {
        let mut camera = Camera::looking_at(self.eye, self.eye - DVec3::Y);
        camera.fov = 90.0;
        self.world.load(self.eye, REACH);
        let labels = self.renderer.labels(&self.world.scene, &camera, &self.settings).unwrap();
        let is_window = |&i: &usize| Class::of(labels.objects[i]).0 == Class::Window;
        let ray = |i: usize| DVec3::new(31.5 - (i % 64) as f64, -32.0, 31.5 - (i / 64) as f64) / 32.0;
        let hits: Vec<DVec3> = (0..64 * 64).filter(is_window).map(|i| ray(i) * f64::from(labels.depth[i])).collect();
        assert!(hits.len() > 50, "no window lies south of {}", self.eye);
        self.eye + hits.iter().sum::<DVec3>() / hits.len() as f64
    }

    fn add(&mut self, shape: LightShape) {
        self.world.scene.add(None, Node::new("light", DAffine3::IDENTITY).with_light(Light::new(shape, Vec3::ONE)));
    }
}

pub fn mean(picture: &RgbImage) -> f64 {
    picture.iter().map(|&byte| f64::from(byte)).sum::<f64>() / picture.len() as f64
}

fn changed(before: &RgbImage, after: &RgbImage, by: u8) -> usize {
    before.pixels().zip(after.pixels()).filter(|(a, b)| (0..3).any(|i| a[i].abs_diff(b[i]) > by)).count()
}

#[test]
fn only_its_own_lights_reach_a_room_without_windows() {
    let mut visit = Visit::to(RoomUse::Bathroom, 0);
    visit.settings.hour = 9.0;
    let morning = visit.floor(30.0);
    assert!(mean(&morning) > 50.0, "its lamp is off");

    visit.settings.hour = 15.0;
    visit.settings.switch(Effect::Shadows, true);
    visit.add(LightShape::Directional { toward: DVec3::NEG_Z });
    // In the open air, and in the room below.
    visit.add(LightShape::Point { at: visit.eye + DVec3::Z * 12.0, range: 30.0 });
    visit.add(LightShape::Point { at: visit.eye - DVec3::new(0.0, 0.0, 2.5), range: 30.0 });
    assert_eq!(changed(&morning, &visit.floor(30.0), 1), 0);

    visit.add(LightShape::Point { at: visit.eye, range: 30.0 });
    assert!(mean(&visit.floor(30.0)) > mean(&morning) + 15.0);
}

#[test]
fn daylight_falls_off_from_a_window_and_the_sun_shines_through_it() {
    let mut visit = Visit::to(RoomUse::Bedroom, 1);
    let window = visit.window();
    let [near, far] = [1.0, 3.0].map(|metres| {
        let under = window.with_z(visit.eye.z + 0.5) + DVec3::Y * metres;
        mean(&visit.shoot(under, DVec3::new(0.0, 0.01, 1.0), 20.0))
    });
    assert!(near > far + 10.0, "{near} and {far}");

    let mut sunbeam = |hour: f64| {
        visit.settings.hour = hour;
        let [without, with] = [false, true].map(|is_on| {
            visit.settings.switch(Effect::Shadows, is_on);
            visit.shoot(window + DVec3::Y * 0.8, DVec3::new(0.0, 0.01, -1.0), 45.0)
        });
        changed(&without, &with, 10)
    };
    assert!(sunbeam(12.0) > 100);
    // The sun is then north of east.
    assert_eq!(sunbeam(6.0), 0);
}

#[test]
fn a_painted_window_turns_into_a_real_one_by_degrees() {
    let mut visit = Visit::to(RoomUse::Bedroom, 1);
    let window = visit.window();
    // The glass stands back from the wall's face, so a pane is wholly painted at 15.2 m.
    let pictures = [16.0, 14.9, 14.0, 13.1, 12.2, 11.3, 10.3, 9.0]
        .map(|metres: f64| visit.shoot(window - DVec3::Y * metres, DVec3::Y, 2.0 * (0.4 / metres).atan().to_degrees()));
    let gap = |a: &RgbImage, b: &RgbImage| a.iter().zip(b.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>();
    let whole = gap(&pictures[0], &pictures[7]);
    let steps: Vec<u32> = pictures.windows(2).map(|pair| gap(&pair[0], &pair[1])).collect();
    assert!(whole > 5 * 3 * 64 * 64, "the room does not show");
    assert!(steps[0] < whole / 8 && steps.iter().all(|&step| step < whole * 2 / 5), "{steps:?} of {whole}");
}

#[test]
fn the_eye_takes_a_moment_to_adapt_unless_it_is_settled() {
    let mut visit = Visit::to(RoomUse::Bedroom, 1);
    let settled = visit.floor(90.0);
    visit.shoot(visit.eye + DVec3::Z * 20.0, DVec3::Y, 60.0);
    let [at_once, soon, later] = [0.05, 0.5, 10.0].map(|seconds| {
        visit.renderer.let_time_pass(seconds);
        visit.floor(90.0)
    });
    assert!(mean(&at_once) + 15.0 < mean(&soon) && mean(&soon) + 5.0 < mean(&settled));
    assert_eq!(changed(&later, &settled, 1), 0);
}
