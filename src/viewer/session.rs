//! What one walk consists of, and what each key does to it. It needs no window.

use super::notices;
use crate::config::{Config, LightSpec};
use crate::effect::{Effect, Weather};
use crate::export::can_spell;
use crate::photo::{demand_for, traffic_view};
use crate::render::{Buffer, Settings};
use crate::scene::{Camera, Light, LightShape, Node, NodeId};
use crate::traffic::Observer;
use crate::world::{Intent, Revision, Walker, Whereabouts, World};
use clap::ValueEnum;
use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3};
use winit::keyboard::KeyCode::{self, *};

const HOURS_PER_SECOND: f64 = 0.5;
/// Farther away than this, a car is a few pixels, and may come and go.
const PLAIN_VIEW_M: f64 = 440.0;
const LIGHT_COLOURS: [(f64, f64, f64); 4] = [(1.0, 0.8, 0.55), (1.0, 0.15, 0.1), (0.15, 0.45, 1.0), (0.2, 1.0, 0.3)];
/// In the order of [`Effect::ALL`].
const EFFECT_KEYS: [KeyCode; 15] =
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, KeyN, KeyX, KeyG, KeyV, KeyO, KeyP];

pub struct Session {
    pub config: Config,
    pub world: World,
    pub settings: Settings,
    pub walker: Walker,
    /// Where the walker is in a building, as of the last frame.
    pub whereabouts: Option<Whereabouts>,
    pub fov: f64,
    pub mouse_speed: f64,
    /// The config's, as the user has changed them since.
    pub lights: Vec<LightSpec>,
    pub is_clock_running: bool,
    pub pieces_to_load: usize,
    /// What the config and the flags last asked for.
    asked: Settings,
    lights_in_scene: Vec<LightSpec>,
    torch: Option<NodeId>,
}

impl Session {
    pub fn new(config: Config, world: World, walker: Walker, fov: f64, settings: Settings) -> Self {
        Self {
            lights: config.lights.clone(),
            lights_in_scene: config.lights.clone(),
            asked: settings.clone(),
            config,
            world,
            settings,
            walker,
            whereabouts: None,
            fov,
            mouse_speed: 1.0,
            is_clock_running: false,
            pieces_to_load: 0,
            torch: None,
        }
    }

    pub fn camera(&self) -> Camera {
        Camera { fov: self.fov, ..self.world.camera_of(&self.walker) }
    }

    pub fn adopt(&mut self, config: Config, revision: Revision) {
        self.world.adopt(revision);
        self.world.clear_away_cars(&mut self.walker, true);
        if self.world.ride().is_none() {
            self.world.rescue(&mut self.walker);
        }
        if config.lights != self.config.lights {
            self.lights = config.lights.clone();
        }
        self.config = config;
    }

    /// Takes what a saved config has changed, and leaves the rest as the user has set it in the window.
    pub fn follow(&mut self, mut asked: Settings) {
        let (old, now) = (&mut self.asked, &mut self.settings);
        if asked.hour != old.hour {
            now.hour = asked.hour;
        }
        if asked.weather != old.weather {
            now.weather = asked.weather;
        }
        for ((new, old), now) in
            asked.strengths.each_mut().into_iter().zip(old.strengths.each_mut()).zip(now.strengths.each_mut())
        {
            *now.2 = if new.2 == old.2 { *now.2 } else { *new.2 };
        }
        for &effect in Effect::ALL.iter().filter(|&&effect| asked.has(effect) != old.has(effect)) {
            now.switch(effect, asked.has(effect));
        }
        let mut passes = asked.passes.clone();
        for pass in &mut passes {
            let shown = now.passes.iter().find(|it| it.name == pass.name && old.passes.contains(pass));
            pass.is_on = shown.map_or(pass.is_on, |it| it.is_on);
        }
        (now.passes, *old) = (passes, asked);
    }

    /// The quality that [`Session::follow`] compares at.
    pub fn asked_quality(&self) -> crate::render::Quality {
        self.asked.quality
    }

    pub fn advance(&mut self, turn: DVec2, intent: Intent, seconds: f64) {
        self.walker.turn(turn * self.mouse_speed);
        self.advance_traffic(seconds);
        match self.world.ride() {
            Some(_) => self.world.ride_on(&mut self.walker, intent, seconds),
            None => self.world.walk(&mut self.walker, intent, seconds),
        }
        self.whereabouts = self.world.whereabouts(&self.walker);
        let camera = self.camera();
        self.world.show_traffic(&traffic_view(&camera, &self.settings));
        self.pieces_to_load = self.world.stream(camera.eye, self.settings.quality.into());
        self.settings.seconds += seconds;
        if self.is_clock_running {
            self.settings.hour = (self.settings.hour + HOURS_PER_SECOND * seconds) % 24.0;
        }
        if self.lights != self.lights_in_scene {
            self.world.set_lights(&self.lights);
            self.lights_in_scene = self.lights.clone();
        }
        if let Some(torch) = self.torch {
            let axes = camera.axes();
            let held =
                DAffine3::from_mat3_translation(DMat3::from_cols(axes.x_axis, axes.z_axis, axes.y_axis), camera.eye);
            self.world.scene.set_transform(torch, held);
        }
    }

    fn advance_traffic(&mut self, seconds: f64) {
        if !self.settings.has(Effect::Traffic) {
            self.world.clear_away_cars(&mut self.walker, false);
        }
        let (camera, size) = (self.camera(), self.settings.size.as_dvec2());
        self.world.stream_traffic(camera.eye, demand_for(&self.settings));
        self.world.watch_traffic(Observer {
            eye: camera.eye,
            forward: camera.forward,
            cone: camera.half_extent(size.x / size.y).length().atan().cos(),
            range: traffic_view(&camera, &self.settings).vehicle_range().min(PLAIN_VIEW_M),
        });
        self.world.intrude(&self.walker);
        self.world.advance_traffic(seconds);
    }

    /// Gets into the nearest car, or out of it. Returns what to tell the user.
    pub fn use_car_door(&mut self) -> Option<&'static str> {
        if self.world.ride().is_some() {
            self.world.get_out(&mut self.walker);
            return None;
        }
        Some(if self.world.get_in(&mut self.walker) { notices::IN_A_CAR } else { notices::NO_CAR })
    }

    /// On foot, or flying as high as before.
    pub fn go_to(&mut self, place: DVec2) {
        self.world.get_out(&mut self.walker);
        self.world.send(&mut self.walker, place);
    }

    /// On the same floor, or as near there as a body fits.
    pub fn go_within(&mut self, place: DVec2) {
        let mut walker = self.walker;
        walker.feet = place.extend(walker.feet.z);
        self.world.rescue(&mut walker);
        if self.world.whereabouts(&walker).is_some() {
            self.walker = walker;
        }
    }

    /// Sends the lift that the walker is in so many floors above its goal.
    pub fn choose_floor(&mut self, floors_up: isize) {
        if let Some(ride) = self.world.lift_ride(&self.walker) {
            self.world.send_lift(&self.walker, ride.goal.saturating_add_signed(floors_up).min(ride.floors - 1));
        }
    }

    /// Where a new light goes: a step ahead of the eye.
    pub fn within_reach(&self) -> (f64, f64, f64) {
        (((self.camera().eye + self.camera().forward + DVec3::Z * 0.5) * 100.0).round() / 100.0).into()
    }

    pub fn place_light(&mut self) {
        let color = LIGHT_COLOURS[self.lights.len() % LIGHT_COLOURS.len()];
        self.lights.push(LightSpec::Point { at: self.within_reach(), color, intensity: 0.5, range: 25.0 });
    }

    pub fn press(&mut self, key: KeyCode) {
        match key {
            KeyF => {
                self.world.get_out(&mut self.walker);
                self.walker.is_flying ^= true;
            }
            KeyC => self.world.switch_chase_view(),
            KeyT => self.is_clock_running ^= true,
            KeyR => self.settings.weather = Weather::ALL[(self.settings.weather as usize + 1) % Weather::ALL.len()],
            KeyL => self.place_light(),
            Backspace => _ = self.lights.pop(),
            KeyK => self.switch_torch(),
            KeyB => {
                let next = self.settings.buffer.map_or(0, |shown| shown as usize + 1);
                self.settings.buffer = Buffer::value_variants().get(next).copied();
            }
            Digit0 => self.settings.passes.iter_mut().for_each(|pass| pass.is_on ^= true),
            _ => {
                if let Some((_, &effect)) = EFFECT_KEYS.iter().zip(Effect::ALL).find(|(own, _)| **own == key) {
                    self.settings.switch(effect, !self.settings.has(effect));
                }
            }
        }
    }

    fn switch_torch(&mut self) {
        let scene = &mut self.world.scene;
        if let Some(torch) = self.torch.take() {
            return scene.remove(torch);
        }
        let beam = LightShape::Spot { at: DVec3::new(0.25, 0.0, -0.3), range: 60.0, toward: DVec3::Y, angle: 46.0 };
        let light = Light { casts_shadow: true, glow: 0.0, ..Light::new(beam, Vec3::new(1.4, 1.33, 1.2)) };
        self.torch = Some(scene.add(None, Node::new("torch", DAffine3::IDENTITY).with_light(light)));
    }

    /// The address, id, district and style of the building in the middle of the view.
    pub fn aimed_at(&self) -> Option<String> {
        let (plan, building) = (self.world.plan(), self.world.building_in_sight(&self.camera())?);
        let district = &plan.districts[plan.blocks[plan.flats[building.flat].block].district];
        let address = self.world.roads().address(plan.buildings.partition_point(|it| it.flat < building.flat))?;
        let street = plan.streets[address.street].first_name_that(&address.street_name, can_spell).unwrap_or_default();
        let [number, district] = [&address.number, &district.name].map(|text| if can_spell(text) { text } else { "" });
        let address = format!("{number} {street}");
        Some(format!(
            "{}\n{}\n{district} | {} | {} floors",
            address.trim(),
            building.id,
            building.style(),
            building.floors
        ))
    }

    /// The room and floor that the walker is on, or the street that they are in or beside.
    pub fn place_name(&self) -> Option<String> {
        match self.whereabouts {
            Some(it) => Some(format!("{}, {}", it.name(), notices::floor_name(it.floor))),
            None => self.street_name().map(String::from),
        }
    }

    fn street_name(&self) -> Option<&str> {
        let roads = self.world.roads();
        let street = roads.street_at(self.walker.feet)?;
        roads.plan().streets[street]
            .first_name_that(roads.street_name(street), |name| !name.is_empty() && can_spell(name))
    }

    /// For the window's title: place, bearing, time, weather and what is switched on.
    pub fn status(&self) -> String {
        let (feet, minutes) = (self.walker.feet.round().as_ivec3(), (self.settings.hour * 60.0) as u32);
        let bearing = (90.0 - self.walker.yaw.to_degrees()).round().rem_euclid(360.0);
        let effects = Effect::ALL.iter().map(|&effect| (effect.name(), self.settings.has(effect)));
        let passes = self.settings.passes.iter().map(|pass| (pass.name.as_str(), pass.is_on));
        let is_driving = self.world.ride().map(|(_, is_driving)| is_driving);
        let modes = [
            ("flying", self.walker.is_flying),
            ("riding", is_driving == Some(false)),
            ("driving", is_driving == Some(true)),
            ("torch", self.torch.is_some()),
            ("loading", self.pieces_to_load > 0),
        ];
        let on: Vec<&str> = effects.chain(passes).chain(modes).filter(|state| state.1).map(|state| state.0).collect();
        let street = self.place_name().map(|name| format!("{name} | ")).unwrap_or_default();
        let (buildings, clock) =
            (self.world.plan().buildings.len(), format!("{:02}:{:02}", minutes / 60, minutes % 60));
        let weather = match self.settings.weather {
            Weather::Clear => String::new(),
            other => format!(" {}", other.name()),
        };
        format!(
            "{buildings} buildings | {street}at {},{},{} | bearing {bearing} | {clock}{weather} | {}",
            feet.x,
            feet.y,
            feet.z,
            on.join(" ")
        )
    }
}
