//! Some of a frame's figures: each is given its level of detail, posed and put in its place.

use super::appearance::{Appearance, Choice, Role};
use super::cache::Cache;
use super::cyclist::Cycling;
use super::level::Level;
use super::skeleton::{Bones, Posture};
use super::skinning::{Crowd, Model};
use super::{bicycle, body, driver, manner, occupant, umbrella};
use crate::construction::{Moment, Seat, agent_object, body_pose};
use crate::geom::Point;
use crate::mesh::Class;
use crate::noise::Seed;
use crate::shell::furnishing::Occupant;
use crate::traffic::{Age, Person, Vehicle};
use glam::{Affine3A, DAffine3, DVec3, FloatExt, Vec3};
use std::sync::Arc;

/// Levels of detail go by the distance to this far above the ground.
const MIDDLE_HEIGHT_M: f64 = 1.2;
const CYCLISTS_STATURES_M: [f32; 2] = [1.6, 1.82];
/// The tallest still clears a low roof.
const DRIVERS_STATURES_M: [f32; 2] = [1.63, 1.74];
/// A camera this near a driver's eye, or someone in a room, takes their place.
const HEAD_ROOM_M: f64 = 0.35;

#[derive(Default)]
pub struct Models {
    /// By looks, age, the bits of the stature, role and level.
    people: Cache<(u64, u8, u32, Role, Level), Figure>,
    /// By looks, whether the lamps are lit, and level.
    bicycles: Cache<(u64, bool, Level), Model>,
    /// By looks and level.
    umbrellas: Cache<(u64, Level), Model>,
}

struct Figure {
    who: Appearance,
    model: Model,
    /// From its own space to metres.
    scale: f32,
}

impl Models {
    pub fn end_frame(&self) {
        self.people.end_frame();
        self.bicycles.end_frame();
        self.umbrellas.end_frame();
    }

    fn figure(&self, looks: u64, age: Age, stature: f32, role: Role, level: Level) -> Arc<Figure> {
        self.people.get_or_make((looks, age as u8, stature.to_bits(), role, level), || {
            let who = Appearance::new(looks, age, stature, role);
            Figure { model: body::build(&who, level), scale: who.scale(stature), who }
        })
    }
}

impl Figure {
    fn bones(&self, posture: &Posture, placement: Affine3A) -> Bones {
        let placement = placement * Affine3A::from_scale(Vec3::splat(self.scale));
        posture.bones(&self.who).map(|bone| placement * bone)
    }

    fn join(&self, crowd: &mut Crowd, posture: &Posture, placement: Affine3A, object: u32) {
        crowd.add(&self.model, &self.bones(posture, placement), object);
    }
}

pub struct Cast<'a> {
    frame: &'a Moment,
    models: &'a Models,
    crowd: Crowd,
}

impl<'a> Cast<'a> {
    pub fn new(frame: &'a Moment, models: &'a Models) -> Self {
        Self { frame, models, crowd: Crowd::default() }
    }

    pub fn finish(self) -> Crowd {
        self.crowd
    }

    fn level(&self, middle: DVec3) -> Option<Level> {
        Level::at(self.frame.eye.distance(middle), self.frame.detail_distance)
    }

    /// From the space of something whose nose rises by `grade`, into that of the meshes.
    fn placement(&self, position: DVec3, heading: Point, grade: f64) -> Affine3A {
        let (forward, left) = (heading.extend(grade).normalize(), heading.perp().extend(0.0));
        DAffine3::from_cols(forward, left, forward.cross(left), position - self.frame.origin).as_affine3a()
    }

    pub fn add_walker(&mut self, person: &Person) {
        let Some(level) = self.level(person.position + DVec3::Z * MIDDLE_HEIGHT_M) else { return };
        let placement = self.placement(person.position, person.heading, 0.0);
        let figure = self.models.figure(person.looks, person.age, person.stature as f32, Role::Walker, level);
        let mut posture = manner::posture(person, &figure.who, figure.scale, self.frame.seconds);
        let has_umbrella = self.frame.is_raining && umbrella::is_carried_by(&figure.who);
        if has_umbrella {
            umbrella::hold(&mut posture);
        }
        let (bones, object) = (figure.bones(&posture, placement), agent_object(Class::Person, person.id));
        self.crowd.add(&figure.model, &bones, object);
        if has_umbrella {
            let make = || umbrella::build(person.looks, level);
            self.crowd.add(&self.models.umbrellas.get_or_make((person.looks, level), make), &bones, object);
        }
    }

    pub fn add_occupant(&mut self, occupant: &Occupant, object: u32) {
        let (person, middle) = (occupant::person(occupant), occupant.at + DVec3::Z * MIDDLE_HEIGHT_M);
        let Some(level) = self.level(middle) else { return };
        let offset = self.frame.eye - middle;
        if offset.truncate().length() < HEAD_ROOM_M && offset.z.abs() < MIDDLE_HEIGHT_M {
            return;
        }
        let placement = self.placement(occupant.at, occupant.facing, 0.0);
        let figure = self.models.figure(person.looks, person.age, person.stature as f32, Role::Occupant, level);
        let posture = occupant::posture(occupant, &figure.who, figure.scale, self.frame.seconds);
        figure.join(&mut self.crowd, &posture, placement, object);
    }

    pub fn add_bicycle(&mut self, bicycle: &Vehicle) {
        let Some(level) = self.level(bicycle.position + DVec3::Z * MIDDLE_HEIGHT_M) else { return };
        let (cycling, stature) = (Cycling::new(bicycle), stature(bicycle.looks, CYCLISTS_STATURES_M));
        let ground = self.placement(bicycle.position, bicycle.heading, bicycle.slope.x);
        let placement = ground * Affine3A::from_quat(cycling.lean);
        let is_lit = self.frame.is_dark && !bicycle.is_parked;
        let make = || bicycle::build(bicycle.looks, stature, is_lit, level);
        let model = self.models.bicycles.get_or_make((bicycle.looks, is_lit, level), make);
        self.crowd.add(&model, &cycling.parts.map(|part| placement * part), agent_object(Class::Bicycle, bicycle.id));
        if !bicycle.is_parked {
            let rider = self.models.figure(bicycle.looks, Age::Adult, stature, Role::Cyclist, level);
            let posture = cycling.posture(&rider.who, stature);
            rider.join(&mut self.crowd, &posture, placement, agent_object(Class::Person, bicycle.id));
        }
    }

    pub fn add_driver(&mut self, vehicle: &Vehicle, seat: &Seat) {
        let to_world = body_pose(vehicle);
        let eye = to_world.transform_point3(seat.eye);
        // Little of a driver shows, and that through glass, so they count as twice as far away.
        let Some(level) = self.level(eye.lerp(self.frame.eye, -1.0)) else { return };
        if eye.distance(self.frame.eye) < HEAD_ROOM_M {
            return;
        }
        let placement = (DAffine3::from_translation(-self.frame.origin) * to_world).as_affine3a();
        let stature = stature(vehicle.looks, DRIVERS_STATURES_M);
        let figure = self.models.figure(vehicle.looks, Age::Adult, stature, Role::Driver, level);
        let posture = driver::posture(seat, figure.scale, vehicle.curvature as f32);
        figure.join(&mut self.crowd, &posture, placement, agent_object(Class::Vehicle, vehicle.id));
    }
}

fn stature(looks: u64, [least, most]: [f32; 2]) -> f32 {
    least.lerp(most, Choice::new(Seed(looks), "stature").unit())
}
