//! People, bicycles and drivers. Each frame poses their skeletons, and skins them into two meshes.

mod anatomy;
mod appearance;
mod bags;
mod bicycle;
mod body;
mod cache;
mod curves;
mod cyclist;
mod distant;
mod extremities;
mod gait;
mod hair;
mod head;
mod level;
mod limbs;
mod manner;
mod model;
mod outfit;
mod paint;
mod profile;
mod skeleton;
mod trunk;

use super::{Batch, Constructor, Moment, agent_object};
use crate::geom::Point;
use crate::mesh::{Class, Material, Stage};
use crate::traffic::{Age, Person, Vehicle, VehicleKind};
use appearance::{Appearance, Choice, Role};
use cache::Cache;
use cyclist::Cycling;
use glam::{Affine3A, DVec3, Vec3};
use level::Level;
use model::{Crowd, Model};
use skeleton::Posture;
use std::sync::{Arc, Mutex, PoisonError};

/// Levels of detail go by the distance to this far above the ground.
const MIDDLE_HEIGHT_M: f64 = 1.2;
const CYCLISTS_STATURES_M: [f32; 2] = [1.6, 1.82];

/// The materials, and the models that were drawn lately. It makes no model until one is in view.
pub struct Figures {
    /// For near figures, and for far ones.
    materials: [Arc<Material>; 2],
    models: Mutex<Models>,
}

#[derive(Default)]
struct Models {
    /// By looks, age, the bits of the stature, role and level.
    people: Cache<(u64, u8, u32, Role, Level), Figure>,
    /// By looks, whether the lamps are lit, and level.
    bicycles: Cache<(u64, bool, Level), Model>,
}

struct Figure {
    who: Appearance,
    model: Model,
}

impl Constructor {
    /// The people, the bicycles with their riders, and the drivers of near vehicles.
    pub fn figure_batches(&self, people: &[Person], vehicles: &[Vehicle], frame: &Moment) -> Vec<Batch> {
        self.stock.figures.batches(people, vehicles, frame)
    }
}

impl Figures {
    pub fn new() -> Self {
        let glsl = include_str!("../../../shaders/materials/figure.glsl");
        let near = Material::new("materials/figure.glsl", glsl, Stage::Solid);
        Self { materials: [near.clone().into(), near.defining("DISTANT").into()], models: Mutex::default() }
    }

    fn batches(&self, people: &[Person], vehicles: &[Vehicle], frame: &Moment) -> Vec<Batch> {
        let models = &mut *self.models.lock().unwrap_or_else(PoisonError::into_inner);
        let mut cast = Cast { frame, crowds: Default::default() };
        people.iter().for_each(|person| cast.add_walker(person, models));
        for vehicle in vehicles.iter().filter(|it| it.kind == VehicleKind::Bicycle) {
            cast.add_bicycle(vehicle, models);
        }
        models.people.end_frame();
        models.bicycles.end_frame();
        let batch =
            |(crowd, material): (Crowd, &Arc<Material>)| Some(Batch::new(crowd.into_mesh()?.into(), material.clone()));
        cast.crowds.into_iter().zip(&self.materials).filter_map(batch).collect()
    }
}

impl Models {
    fn figure(&mut self, looks: u64, age: Age, stature: f32, role: Role, level: Level) -> &Figure {
        self.people.get_or_make((looks, age as u8, stature.to_bits(), role, level), || {
            let who = Appearance::new(looks, age, stature, role);
            Figure { model: body::build(&who, level), who }
        })
    }
}

/// One frame's figures.
struct Cast<'a> {
    frame: &'a Moment,
    /// The near ones, and the far ones.
    crowds: [Crowd; 2],
}

impl Cast<'_> {
    fn level(&self, position: DVec3) -> Option<Level> {
        Level::at(self.frame.eye.distance(position + DVec3::Z * MIDDLE_HEIGHT_M), self.frame.detail_distance)
    }

    fn crowd(&mut self, level: Level) -> &mut Crowd {
        &mut self.crowds[usize::from(level == Level::Far)]
    }

    /// From the space of something that stands on ground with a slope, forwards and to its left, into the mesh's.
    fn placement(&self, position: DVec3, heading: Point, slope: Point) -> Affine3A {
        let forward = heading.extend(slope.x).as_vec3().normalize();
        let up = forward.cross(heading.perp().extend(slope.y).as_vec3()).normalize();
        let offset = (position - self.frame.origin).as_vec3();
        Affine3A::from_cols(forward.into(), up.cross(forward).into(), up.into(), offset.into())
    }

    fn add_figure(&mut self, figure: &Figure, posture: &Posture, placement: Affine3A, level: Level, object: u32) {
        let bones = posture.bones(&figure.who).map(|bone| placement * bone);
        self.crowd(level).add(&figure.model, &bones, object);
    }

    fn add_walker(&mut self, person: &Person, models: &mut Models) {
        let Some(level) = self.level(person.position) else { return };
        let figure = models.figure(person.looks, person.age, person.stature as f32, Role::Walker, level);
        let scale = figure.who.scale(person.stature as f32);
        let posture = manner::posture(person, &figure.who, scale, self.frame.seconds);
        let placement = self.placement(person.position, person.heading, Point::ZERO) * scaling(scale);
        self.add_figure(figure, &posture, placement, level, agent_object(Class::Person, person.id));
    }

    fn add_bicycle(&mut self, bicycle: &Vehicle, models: &mut Models) {
        let Some(level) = self.level(bicycle.position) else { return };
        let (cycling, stature) = (Cycling::new(bicycle), cyclists_stature(bicycle.looks));
        // It stays upright on a camber.
        let ground = self.placement(bicycle.position, bicycle.heading, bicycle.slope.with_y(0.0));
        let placement = ground * Affine3A::from_quat(cycling.lean);
        let is_lit = self.frame.is_dark && !bicycle.is_parked;
        let make = || bicycle::build(bicycle.looks, stature, is_lit, level);
        let model = models.bicycles.get_or_make((bicycle.looks, is_lit, level), make);
        let parts = cycling.parts.map(|part| placement * part);
        self.crowd(level).add(model, &parts, agent_object(Class::Bicycle, bicycle.id));
        if !bicycle.is_parked {
            let figure = models.figure(bicycle.looks, Age::Adult, stature, Role::Cyclist, level);
            let (posture, scale) = (cycling.posture(&figure.who, stature), figure.who.scale(stature));
            self.add_figure(
                figure,
                &posture,
                placement * scaling(scale),
                level,
                agent_object(Class::Person, bicycle.id),
            );
        }
    }
}

fn scaling(scale: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::splat(scale))
}

fn cyclists_stature(looks: u64) -> f32 {
    let [least, most] = CYCLISTS_STATURES_M;
    least + (most - least) * Choice::new(crate::noise::Seed(looks), "stature").unit()
}
