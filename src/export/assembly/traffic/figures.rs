//! The meshes of people and cyclists. A few looks serve all, and a person's has a morph target for each pose.

use super::recording::USUAL_STRIDE;
use crate::construction::{Batch, Moment};
use crate::export::assembly::convert::{Sorter, y_up};
use crate::export::assembly::{Job, Primitive};
use crate::geom::Point;
use crate::mesh::{Colour, Vertices};
use crate::noise::Seed;
use crate::traffic::{Activity, Age, Person, Vehicle};
use glam::{DVec3, Vec3};
use std::collections::HashMap;
use std::sync::Arc;

/// They divide one gait cycle evenly. Sitting comes after them.
pub const WALKING_POSES: usize = 4;
pub const POSES: usize = WALKING_POSES + 1;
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
    /// With the scale that gives it their height.
    pub fn person(&mut self, job: &Job, person: &Person) -> (Shared, f64) {
        let standing = Person {
            id: 0,
            position: DVec3::ZERO,
            heading: Point::X,
            grade: 0.0,
            speed: 0.0,
            age: person.age,
            stature: if person.age == Age::Child { 1.25 } else { 1.7 },
            strides: 0.0,
            stride: 0.0,
            activity: Activity::Walking,
            settled: 0.0,
            looks: rounded(person.looks, person.age),
        };
        let mesh = self.people.entry(standing.looks).or_insert_with(|| with_poses(job, standing).into());
        (mesh.clone(), person.stature / standing.stature)
    }

    pub fn cyclist(&mut self, job: &Job, bicycle: &Vehicle) -> Shared {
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
        let mesh = || primitives(job, &job.world.city().figure_batches(&[], &[riding], &SEEN_FROM)).into();
        self.cyclists.entry(riding.looks).or_insert_with(mesh).clone()
    }
}

fn primitives(job: &Job, batches: &[Batch]) -> Vec<Primitive> {
    let mut sorter = Sorter::new(job.materials);
    batches.iter().for_each(|batch| sorter.add_mesh(&batch.mesh, &batch.material, Colour::WHITE, |_| true));
    sorter.finish()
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

fn with_poses(job: &Job, standing: Person) -> Vec<Primitive> {
    let posed = |person: Person| job.world.city().figure_batches(&[person], &[], &SEEN_FROM);
    let stride = USUAL_STRIDE * standing.stature;
    let walking =
        (0..WALKING_POSES).map(|pose| Person { strides: pose as f64 / WALKING_POSES as f64, stride, ..standing });
    let sitting = Person { activity: Activity::Sitting, settled: 1.0, ..standing };
    let poses: Vec<Vec<Vec3>> = walking.chain([sitting]).map(|person| places(&posed(person))).collect();
    let at_rest = posed(standing);
    let (rest, mut primitives) = (places(&at_rest), primitives(job, &at_rest));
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
