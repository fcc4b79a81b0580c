use super::appearance::{Appearance, Role};
use super::bicycle::{GRIP, Part};
use super::cast::{Cast, Models};
use super::cyclist::{Cycling, TREAD_M, WRIST_FROM_GRIP};
use super::gait::{FOOT_FLAT, HEEL_OFF, TOE_OFF};
use super::manner::{self, SEAT_HEIGHT_M};
use super::skeleton::{ANKLE_HEIGHT_M, BALL, Bone, FOREARM_M, HEEL, SIDES, TOES_M, UPPER_ARM_M};
use crate::construction::{Moment, Seat, agent_object};
use crate::geom::{Bounds3, Point};
use crate::mesh::{Class, Vertex, Vertices};
use crate::traffic::{Activity, Age, Indicator, Person, Vehicle, VehicleKind, VehicleModel};
use glam::{DVec3, Vec3};
use std::collections::BTreeSet;

const BODIES: [(Age, f64); 4] = [(Age::Child, 1.1), (Age::Adult, 1.58), (Age::Adult, 1.92), (Age::Elder, 1.66)];

fn standing(looks: u64) -> Person {
    let (age, stature) = BODIES[looks as usize % BODIES.len()];
    Person {
        id: 7,
        position: DVec3::ZERO,
        heading: Point::X,
        grade: 0.0,
        speed: 0.0,
        velocity: Point::ZERO,
        age,
        stature,
        strides: 0.0,
        stride: 0.0,
        activity: Activity::Walking,
        settled: 0.0,
        looks,
    }
}

fn bicycle(speed: f64, curvature: f64, odometer: f64) -> Vehicle {
    Vehicle {
        id: 9,
        kind: VehicleKind::Bicycle,
        model: VehicleModel::Bicycle,
        position: DVec3::ZERO,
        heading: Point::X,
        slope: Point::ZERO,
        size: DVec3::new(1.75, 0.6, 1.75),
        speed,
        acceleration: 0.0,
        curvature,
        odometer,
        is_braking: false,
        indicator: Indicator::Off,
        is_parked: false,
        route: None,
        looks: 3,
    }
}

/// The corners of the triangles that are drawn for an eye, on the lowest quality.
fn drawn(eye: DVec3, add: impl FnOnce(&mut Cast)) -> Vec<Vertex> {
    let frame =
        Moment { origin: DVec3::ZERO, eye, detail_distance: 110.0, seconds: 5.0, is_dark: false, is_raining: false };
    let models = Models::default();
    let mut cast = Cast::new(&frame, &models);
    add(&mut cast);
    let mut corners = Vec::new();
    for (_, mesh) in cast.finish().into_meshes() {
        let Vertices::Standard(vertices) = mesh.vertices() else { unreachable!() };
        corners.extend(mesh.indices().iter().map(|&index| vertices[index as usize]));
    }
    corners
}

fn seen_from(distance: f64, person: &Person) -> Vec<Vertex> {
    drawn(DVec3::new(distance, 0.0, 1.2), |cast| cast.add_walker(person))
}

fn bounds(corners: &[Vertex]) -> Bounds3 {
    let (min, max) = corners.iter().map(|it| Vec3::from(it.position)).fold((Vec3::MAX, Vec3::MIN), |(min, max), it| {
        assert!(it.is_finite());
        (min.min(it), max.max(it))
    });
    Bounds3 { min: min.as_dvec3(), max: max.as_dvec3() }
}

/// The heel, the ball and the tip of a foot in the world, as its bones place them.
fn sole(person: &Person, side: usize) -> [Vec3; 3] {
    let who = Appearance::new(person.looks, person.age, person.stature as f32, Role::Walker);
    let scale = who.scale(person.stature as f32);
    let bones = manner::posture(person, &who, scale, 5.0).bones(&who);
    let ankle = Vec3::new(0.0, SIDES[side] * who.hip_joint().y, ANKLE_HEIGHT_M);
    [(Bone::Foot, HEEL), (Bone::Foot, BALL), (Bone::Toes, BALL + Vec3::X * TOES_M)].map(|(bone, point)| {
        person.position.as_vec3() + scale * bones[usize::from(bone.on(side))].transform_point3(ankle + point)
    })
}

/// Walks of several bodies, paces and grades, each as the person at any number of strides.
fn walks() -> impl Iterator<Item = impl Fn(f64) -> Person> {
    let cases =
        (0..4).flat_map(|looks| [0.25, 0.8, 0.95].map(|pace| [-0.3, 0.0, 0.3].map(|grade| (looks, pace, grade))));
    cases.flatten().map(|(looks, pace, grade)| {
        let stride = pace * standing(looks).stature;
        move |strides: f64| {
            let position = DVec3::new(1.0, 0.0, grade) * strides * stride;
            Person { position, grade, strides, stride, ..standing(looks) }
        }
    })
}

#[test]
fn a_planted_foot_does_not_move() {
    for (walk, side) in walks().enumerate().map(|(i, walk)| (walk, i % 2)) {
        let at = |phase: f32| sole(&walk(f64::from(phase) + 3.0 - 0.5 * side as f64), side);
        let flat = at(FOOT_FLAT);
        // The heel until it lifts, and the ball and the toes from when the foot is flat until it leaves.
        for (point, [from, to]) in [[0.0, HEEL_OFF], [FOOT_FLAT, TOE_OFF], [FOOT_FLAT, TOE_OFF]].into_iter().enumerate()
        {
            for step in 0..20 {
                let now = at(from + (to - from) * step as f32 / 20.0)[point];
                assert!(now.distance(flat[point]) < 0.001, "{point} slid to {now} in {:?}", walk(0.0));
                assert!((now.z - now.x * walk(0.0).grade as f32).abs() < 0.001, "{now} is off the ground");
            }
        }
    }
}

#[test]
fn a_foot_neither_jumps_nor_digs_into_the_ground() {
    for walk in walks() {
        let soles: Vec<[Vec3; 3]> = (0..=200).map(|step| sole(&walk(f64::from(step) / 200.0), 0)).collect();
        let Person { grade, stride, .. } = walk(0.0);
        for (before, after) in soles.as_flattened().iter().zip(soles[1..].as_flattened()) {
            assert!(after.z - after.x * grade as f32 > -0.002, "{after} is buried in {:?}", walk(0.0));
            assert!(before.distance(*after) < 0.03 * stride as f32, "{after} jumped in {:?}", walk(0.0));
        }
    }
}

#[test]
fn a_walk_fades_to_the_same_stand_from_any_step() {
    let stand = seen_from(3.0, &standing(1));
    for strides in [0.2, 0.45, 0.8] {
        let slow = seen_from(3.0, &Person { strides, stride: 0.005, ..standing(1) });
        let gap = |(a, b): (&Vertex, &Vertex)| Vec3::from(a.position).distance(b.position.into());
        assert!(stand.iter().zip(&slow).map(gap).all(|gap| gap < 0.01));
    }
}

#[test]
fn everyone_stands_on_the_ground_as_tall_as_they_are() {
    let mut wardrobes = BTreeSet::new();
    for person in (0..120).map(standing) {
        for distance in [3.0, 10.0, 25.0] {
            let corners = seen_from(distance, &person);
            let Bounds3 { min, max } = bounds(&corners);
            assert!(min.z.abs() < 0.03, "{person:?} is {} up", min.z);
            assert!((-0.07..0.05).contains(&(max.z - person.stature)), "{person:?} is {} tall", max.z);
            assert!(corners.iter().all(|it| it.object == agent_object(Class::Person, person.id)));
        }
        wardrobes.insert(BTreeSet::from_iter(seen_from(100.0, &person).iter().map(|it| it.colour)));
    }
    assert_eq!(wardrobes.len(), 120);
}

#[test]
fn triangles_fall_with_distance() {
    for person in (0..40).map(standing) {
        for (distance, most) in [(3.0, 3300), (10.0, 1150), (25.0, 380), (100.0, 48)] {
            let triangles = seen_from(distance, &person).len() / 3;
            assert!((most / 3..=most).contains(&triangles), "{triangles} at {distance} m for {person:?}");
        }
        assert!(seen_from(200.0, &person).is_empty());
    }
}

#[test]
fn a_sitter_rests_on_the_seat_and_before_its_back() {
    for person in (0..24).map(|looks| Person { activity: Activity::Sitting, settled: 1.0, ..standing(looks) }) {
        let mut corners = seen_from(3.0, &person);
        assert!(bounds(&corners).min.z > -0.005, "{person:?}");
        corners.retain(|it| it.position[0] < 0.15);
        let lowest = bounds(&corners).min.z as f32 - SEAT_HEIGHT_M;
        assert!((-0.045..0.01).contains(&lowest), "{person:?} is {lowest} over the seat");
        corners.retain(|it| it.position[2] < 0.85);
        assert!(bounds(&corners).min.x > -0.27, "{person:?}");
    }
}

#[test]
fn a_rider_keeps_to_the_pedals_and_the_bar_until_they_stop() {
    for (stature, step) in [1.6, 1.82].into_iter().flat_map(|stature| (0..24).map(move |step| (stature, step))) {
        let who = Appearance::new(step, Age::Adult, stature, Role::Cyclist);
        let place = |cycling: &Cycling, bone: Bone, side: usize, point: Vec3| {
            let bone = cycling.posture(&who, stature).bones(&who)[usize::from(bone.on(side))];
            bone.transform_point3(point * Vec3::new(1.0, SIDES[side], 1.0)) * who.scale(stature)
        };
        let ball = who.hip_joint().with_z(ANKLE_HEIGHT_M) + BALL;
        let wrist = who.shoulder_joint() - Vec3::Z * (UPPER_ARM_M + FOREARM_M);
        let riding = Cycling::new(&bicycle(4.0, 0.1, 0.2 * step as f64));
        assert!((riding.lean * Vec3::Z).y > 0.1, "it leans into a bend to the left");
        for (side, sign) in SIDES.into_iter().enumerate() {
            let pedal = riding.parts[Part::LeftPedal as usize + side].transform_point3(Vec3::Z * TREAD_M);
            assert!(place(&riding, Bone::Foot, side, ball).distance(pedal) < 0.002, "{stature} at {step}");
            let grip = riding.parts[Part::Fork as usize].transform_point3(GRIP * Vec3::new(1.0, sign, 1.0));
            let gap =
                place(&riding, Bone::Hand, side, wrist).distance(grip + WRIST_FROM_GRIP * Vec3::new(1.0, sign, 1.0));
            assert!(gap < 0.015, "{gap} for {stature} at {step}");
        }
        let stopped = Cycling::new(&bicycle(0.0, 0.0, 0.2 * step as f64));
        let height = (stopped.lean * place(&stopped, Bone::Foot, 0, ball)).z;
        assert!(height.abs() < 0.002, "{height} for {stature}");
    }
}

#[test]
fn riders_and_drivers_are_labelled_by_their_trip() {
    let labels = |corners: Vec<Vertex>| Vec::from_iter(BTreeSet::from_iter(corners.iter().map(|it| it.object)));
    let (eye, riding) = (DVec3::new(4.0, 0.0, 1.6), bicycle(4.0, 0.0, 0.0));
    let [person, frame, car] = [Class::Person, Class::Bicycle, Class::Vehicle].map(|it| agent_object(it, riding.id));
    assert_eq!(labels(drawn(eye, |cast| cast.add_bicycle(&riding))), [person, frame]);
    assert_eq!(labels(drawn(eye, |cast| cast.add_bicycle(&Vehicle { is_parked: true, ..riding }))), [frame]);

    let saloon = Vehicle { kind: VehicleKind::Car, model: VehicleModel::Saloon, ..riding };
    let hips = DVec3::new(0.0, 0.37, 0.5);
    let seat =
        Seat { hips, eye: hips + DVec3::Z * 0.68, wheel: hips + DVec3::new(0.46, 0.0, 0.35), wheel_radius: 0.18 };
    assert_eq!(labels(drawn(eye, |cast| cast.add_driver(&saloon, &seat))), [car]);
    assert!(drawn(seat.eye, |cast| cast.add_driver(&saloon, &seat)).is_empty());
}
