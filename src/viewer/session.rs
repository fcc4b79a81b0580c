//! What one walk consists of, and what each key does to it. It needs no window.

use crate::effect::Effect;
use crate::photo::reach;
use crate::render::Settings;
use crate::scene::{Camera, Light, LightShape, Node, NodeId};
use crate::world::{Intent, Reach, Walker, World};
use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3};
use winit::keyboard::KeyCode;

const HOURS_PER_SECOND: f64 = 0.5;
const LIGHT_COLOURS: [Vec3; 4] =
    [Vec3::new(1.0, 0.8, 0.55), Vec3::new(1.0, 0.15, 0.1), Vec3::new(0.15, 0.45, 1.0), Vec3::new(0.2, 1.0, 0.3)];

pub struct Session {
    pub world: World,
    pub settings: Settings,
    pub walker: Walker,
    fov: f64,
    placed_lights: Vec<NodeId>,
    torch: Option<NodeId>,
    is_clock_running: bool,
    pieces_to_load: usize,
}

impl Session {
    /// Loads what is close by at once, so that the first frame has ground in it.
    pub fn new(mut world: World, walker: Walker, fov: f64, settings: Settings) -> Self {
        world.load(walker.camera().eye, Reach { view_distance: 250.0, ..reach(settings.quality) });
        Self {
            world,
            settings,
            walker,
            fov,
            placed_lights: Vec::new(),
            torch: None,
            is_clock_running: false,
            pieces_to_load: 0,
        }
    }

    pub fn camera(&self) -> Camera {
        Camera { fov: self.fov, ..self.walker.camera() }
    }

    pub fn advance(&mut self, turn: DVec2, intent: Intent, seconds: f64) {
        self.walker.turn(turn);
        self.world.walk(&mut self.walker, intent, seconds);
        let camera = self.camera();
        self.pieces_to_load = self.world.stream(camera.eye, reach(self.settings.quality));
        self.settings.seconds += seconds;
        if self.is_clock_running {
            self.settings.hour = (self.settings.hour + HOURS_PER_SECOND * seconds) % 24.0;
        }
        if let Some(torch) = self.torch {
            let axes = camera.axes();
            let held =
                DAffine3::from_mat3_translation(DMat3::from_cols(axes.x_axis, axes.z_axis, axes.y_axis), camera.eye);
            self.world.scene.set_transform(torch, held);
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        use KeyCode::*;
        let (camera, scene) = (self.camera(), &mut self.world.scene);
        match key {
            KeyF => self.walker.is_flying ^= true,
            KeyT => self.is_clock_running ^= true,
            KeyL => {
                let light = Light::new(
                    LightShape::Point { at: DVec3::ZERO, range: 25.0 },
                    LIGHT_COLOURS[self.placed_lights.len() % LIGHT_COLOURS.len()] * 0.5,
                );
                let place = DAffine3::from_translation(camera.eye + camera.forward + DVec3::Z * 0.5);
                self.placed_lights.push(scene.add(None, Node::new("placed light", place).with_light(light)));
            }
            Backspace => self.placed_lights.pop().into_iter().for_each(|light| scene.remove(light)),
            KeyK => match self.torch.take() {
                Some(torch) => scene.remove(torch),
                None => {
                    let beam = LightShape::Spot {
                        at: DVec3::new(0.2, 0.0, -0.25),
                        range: 60.0,
                        toward: DVec3::Y,
                        angle: 46.0,
                    };
                    self.torch = Some(scene.add(
                        None,
                        Node::new("torch", DAffine3::IDENTITY).with_light(Light {
                            casts_shadow: true,
                            glow: 0.0,
                            ..Light::new(beam, Vec3::new(1.0, 0.95, 0.85))
                        }),
                    ));
                }
            },
            _ => {
                let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
                if let Some((_, &effect)) = digits.iter().zip(Effect::ALL).find(|(digit, _)| **digit == key) {
                    self.settings.switch(effect, !self.settings.has(effect));
                }
            }
        }
    }

    /// For the window's title: place, bearing, time and what is switched on.
    pub fn status(&self) -> String {
        let (feet, minutes) = (self.walker.feet.round().as_ivec3(), (self.settings.hour * 60.0) as u32);
        let bearing = (90.0 - self.walker.yaw.to_degrees()).round().rem_euclid(360.0);
        let effects = Effect::ALL.iter().map(|&effect| (effect.name(), self.settings.has(effect)));
        let modes =
            [("flying", self.walker.is_flying), ("torch", self.torch.is_some()), ("loading", self.pieces_to_load > 0)];
        let on: Vec<&str> = effects.chain(modes).filter(|state| state.1).map(|state| state.0).collect();
        format!(
            "at {},{},{} | bearing {bearing} | {:02}:{:02} | {}",
            feet.x,
            feet.y,
            feet.z,
            minutes / 60,
            minutes % 60,
            on.join(" ")
        )
    }
}
