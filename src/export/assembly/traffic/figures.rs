//! The meshes of people and cyclists. A few looks serve all, and each has a morph target for each pose.

use super::keyframes::blend;
use super::recording::Gait;
use crate::construction::{Batch, Moment, odometer_at_crank};
use crate::export::assembly::convert::{Sorter, y_up};
use crate::export::assembly::{Job, Part, Primitive};
use crate::geom::Point;
use crate::mesh::{Colour, Vertices};
use crate::noise::Seed;
use crate::traffic::{Activity, Age, Person, USUAL_STRIDE, Vehicle};
use glam::{DVec3, Vec3};
use std::collections::HashMap;
use std::sync::Arc;

/// They divide one stride or one turn of the pedals evenly. Resting comes after them.
pub const MOVING_POSES: usize = 4;
pub const POSES: usize = MOVING_POSES + 1;
/// For each age, and for cyclists.
const LOOKS: u64 = 12;
/// Figures have the detail that the window gives them from here.
const SEEN_FROM: Moment = Moment {
    origin: DVec3::ZERO,
    eye: DVec3::new(20.0, 0.0, 0.0),
    detail_distance: 110.0,
    seconds: 0.0,
    is_dark: false,
    is_raining: false,
};

type Shared = Arc<Vec<Primitive>>;

#[derive(Default)]
pub struct Figures {
    people: HashMap<u64, Shared>,
    cyclists: HashMap<u64, Shared>,
}

fn rounded(looks: u64, age: Age) -> u64 {
    Seed(looks % LOOKS).numbered(age as u64).0
}

impl Figures {
    /// Gives a part its mesh, its pose and the scale for their height.
    pub fn dress_person(&mut self, job: &Job, person: &Person, gait: Gait, part: &mut Part) {
        let standing = Person {
            id: 0,
            position: DVec3::ZERO,
            heading: Point::X,
            grade: 0.0,
            speed: 0.0,
            velocity: Point::ZERO,
            age: person.age,
            stature: if person.age == Age::Child { 1.25 } else { 1.7 },
            strides: 0.0,
            stride: 0.0,
            activity: Activity::Walking,
            settled: 0.0,
            looks: rounded(person.looks, person.age),
        };
        let mesh = self.people.entry(standing.looks).or_insert_with(|| person_mesh(job, standing).into());
        (part.mesh, part.weights) = (Some(mesh.clone()), blend(gait).into());
        part.scale = person.stature / standing.stature;
    }

    pub fn dress_cyclist(&mut self, job: &Job, bicycle: &Vehicle, gait: Gait, part: &mut Part) {
        const RIDING_SPEED: f64 = 4.0;
        let riding = Vehicle {
            position: DVec3::ZERO,
            heading: Point::X,
            slope: Point::ZERO,
            speed: RIDING_SPEED,
            curvature: 0.0,
            odometer: 0.0,
            looks: rounded(bicycle.looks, Age::Adult),
            ..*bicycle
        };
        let mesh = self.cyclists.entry(riding.looks).or_insert_with(|| cyclist_mesh(job, riding).into());
        (part.mesh, part.weights) = (Some(mesh.clone()), blend(gait).into());
    }
}

/// How far through its cycle each moving pose is.
fn phases() -> impl Iterator<Item = f64> {
    (0..MOVING_POSES).map(|pose| pose as f64 / MOVING_POSES as f64)
}

fn person_mesh(job: &Job, standing: Person) -> Vec<Primitive> {
    let posed = |person: Person| job.world.city().figure_batches(&[person], &[], &SEEN_FROM);
    let walking = phases().map(|strides| Person { strides, stride: USUAL_STRIDE * standing.stature, ..standing });
    let sitting = Person { activity: Activity::Sitting, settled: 1.0, ..standing };
    with_poses(job, &posed(standing), walking.chain([sitting]).map(posed))
}

/// Its wheels are the same in every pose, for they would shrink between two.
fn cyclist_mesh(job: &Job, riding: Vehicle) -> Vec<Primitive> {
    let posed = |bicycle: Vehicle| job.world.city().figure_batches(&[], &[bicycle], &SEEN_FROM);
    let pedalling = phases().map(|share| Vehicle { odometer: odometer_at_crank(share), ..riding });
    with_poses(job, &posed(riding), pedalling.chain([Vehicle { speed: 0.0, ..riding }]).map(posed))
}

/// In the file's axes. Every pose of a figure has the same vertices, in the same order.
fn places(batches: &[Batch]) -> Vec<Vec3> {
    let mut places = Vec::new();
    for batch in batches {
        let Vertices::Standard(vertices) = batch.mesh.vertices() else { continue };
        places.extend(vertices.iter().map(|vertex| y_up(Vec3::from(vertex.position).into()).as_vec3()));
    }
    places
}

fn with_poses(job: &Job, own: &[Batch], poses: impl Iterator<Item = Vec<Batch>>) -> Vec<Primitive> {
    let mut sorter = Sorter::new(job.materials);
    own.iter().for_each(|batch| sorter.add_mesh(&batch.mesh, &batch.material, Colour::WHITE, |_| true));
    let (rest, mut primitives) = (places(own), sorter.finish());
    let poses: Vec<Vec<Vec3>> = poses.map(|pose| places(&pose)).collect();
    // Corners have been sorted and joined, so each finds its vertex by its place. Adding 0 makes −0 the same as 0.
    let bits = |place: Vec3| (place + 0.0).to_array().map(f32::to_bits);
    let numbers: HashMap<[u32; 3], usize> = rest.iter().enumerate().map(|(number, &it)| (bits(it), number)).collect();
    for primitive in &mut primitives {
        let own: Vec<usize> = primitive.corners.iter().map(|corner| numbers[&bits(corner.position.into())]).collect();
        let shifts = |pose: &Vec<Vec3>| own.iter().map(|&number| (pose[number] - rest[number]).to_array()).collect();
        primitive.morph_targets = poses.iter().map(shifts).collect();
    }
    primitives
}
