use super::fleet::{State, seat};
use super::pose::tilt;
use super::*;
use crate::city::CityPlan;
use crate::config::{Config, DrivingSide, MotorKind};
use crate::geom::{Bounds3, Point, heading};
use crate::mesh::{Mesh, Stage, Vertices};
use crate::noise::Seed;
use crate::traffic::Indicator;
use glam::{DVec3, Vec3};
use std::sync::LazyLock;

static CITY: LazyLock<Constructor> =
    LazyLock::new(|| Constructor::new(CityPlan::new(&Config::default()).unwrap().into()));

fn motors() -> impl Iterator<Item = VehicleType> {
    VehicleType::BUILT_IN.into_iter().filter(|it| it.kind != VehicleKind::Bicycle)
}

fn triangles(mesh: &Mesh) -> Vec<[DVec3; 3]> {
    let Vertices::Standard(vertices) = mesh.vertices() else { panic!("voxels") };
    let at = |index: u32| Vec3::from(vertices[index as usize].position).as_dvec3();
    mesh.indices().chunks(3).map(|it| [at(it[0]), at(it[1]), at(it[2])]).collect()
}

fn standing(kind: VehicleType) -> Vehicle {
    Vehicle {
        id: 7,
        kind: kind.kind,
        model: kind.model,
        position: DVec3::ZERO,
        heading: Point::X,
        slope: Point::ZERO,
        size: kind.size,
        speed: 0.0,
        acceleration: 0.0,
        curvature: 0.0,
        odometer: 0.0,
        is_braking: false,
        indicator: Indicator::Off,
        is_parked: false,
        route: None,
        looks: 1,
    }
}

fn night(seconds: f64) -> Moment {
    Moment { origin: DVec3::ZERO, eye: DVec3::ZERO, detail_distance: 110.0, seconds, is_dark: true, is_raining: false }
}

#[test]
fn each_level_has_its_size_and_keeps_to_its_triangles() {
    for (kind, level) in motors().flat_map(|kind| Level::ALL.map(|level| (kind, level))) {
        let parts = CITY
            .vehicle_parts(kind.model)
            .iter()
            .filter(|part| part.level == level && part.material.name.ends_with("vehicle.glsl"));
        let all: Vec<[DVec3; 3]> = parts.flat_map(|part| triangles(&part.mesh)).collect();
        assert!(all.len() <= [5200, 650, 180, 72][level as usize], "{kind:?} {level:?}: {}", all.len());
        let whole = Bounds3::of(all.iter().flatten().copied());
        let under_mirrors = Bounds3::of(all.iter().flatten().copied().filter(|at| at.z < 0.48 * kind.size.z));
        let width = under_mirrors.max.y - under_mirrors.min.y;
        let sign = if kind.model == VehicleModel::Taxi && level <= Level::Medium { 0.12 } else { 0.0 };
        let size = DVec3::new(whole.max.x - whole.min.x, width, whole.max.z - sign);
        let slack = [0.025, 0.06, 0.25, 0.3][level as usize];
        assert!((size - kind.size).abs().max_element() < slack, "{kind:?} {level:?}: {size}");
        assert!(whole.min.z.abs() < 1e-6, "{kind:?} {level:?} is off the ground");
    }
}

/// How far along a ray it meets a triangle's front (Möller and Trumbore, 1997).
fn hit([a, b, c]: [DVec3; 3], from: DVec3, way: DVec3) -> Option<f64> {
    let (across, offset) = (way.cross(c - a), from - a);
    let (area, turned) = ((b - a).dot(across), offset.cross(b - a));
    let [u, v, distance] = [offset.dot(across), way.dot(turned), (c - a).dot(turned)].map(|it| it / area);
    (area > 0.0 && u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0).then_some(distance)
}

#[test]
fn a_driver_sees_the_road_through_glass_and_nowhere_else() {
    for kind in motors() {
        let eye = CITY.driver_seat(kind.model).unwrap().eye;
        assert!(eye.y > 0.2 && seat(kind.model, DrivingSide::Left).unwrap().eye == eye.with_y(-eye.y));
        let of_stage = |stage: Stage| -> Vec<[DVec3; 3]> {
            let fine = CITY.vehicle_parts(kind.model).iter().filter(|part| part.level == Level::Fine);
            fine.filter(|part| part.material.stage == stage && part.material.name.ends_with("vehicle.glsl"))
                .flat_map(|part| triangles(&part.mesh))
                .collect()
        };
        let (solid, glass) = (of_stage(Stage::Solid), of_stage(Stage::Glass));
        let meets_solid = |way: DVec3| solid.iter().any(|&it| hit(it, eye, way).is_some());
        let meets_glass = |way: DVec3| glass.iter().any(|&[a, b, c]| hit([c, b, a], eye, way).is_some());
        let to_road = DVec3::new(14.0, 0.0, -eye.z);
        assert!(meets_glass(to_road) && !meets_solid(to_road), "{kind:?} is blind");
        for number in 0..1500 {
            let [turn, rise] = [0, 1].map(|draw| Seed(number).numbered(draw).unit());
            let way = heading(turn * std::f64::consts::TAU).extend(2.4 * rise - 1.4);
            assert!(meets_glass(way) || meets_solid(way), "{kind:?} has a gap towards {way}");
        }
    }
}

#[test]
fn a_tilted_vehicle_stays_in_the_box_that_culling_tests() {
    for (kind, slope) in
        motors().flat_map(|it| [(0.1, 0.1), (0.2, 0.0), (-0.45, 0.1), (0.0, -0.3)].map(|slope| (it, slope)))
    {
        let vehicle = Vehicle { slope: slope.into(), ..standing(kind) };
        for batch in CITY.vehicle_batches(&[vehicle], &night(0.0)) {
            let room = batch.mesh.bounds().transformed(&batch.instances.unwrap()[0].transform());
            let taken = Bounds3::of(triangles(&batch.mesh).into_iter().flatten().map(|at| tilt(vehicle.slope) * at));
            assert_eq!(room.union(taken), room, "{kind:?} on {slope:?}");
        }
    }
}

#[test]
fn lamps_wheels_and_springs_follow_the_driving() {
    let car = standing(VehicleType::BUILT_IN[2]);
    let pose = |vehicle: Vehicle, seconds: f64| Pose::of(&vehicle, &night(seconds), 0);
    let turning = Vehicle { is_braking: true, indicator: Indicator::Left, curvature: 0.1, odometer: 0.33, ..car };
    let mut lamps = [0.0, 1.0 / 3.0].map(|seconds| pose(turning, seconds).lamps);
    lamps.sort_unstable();
    assert_eq!(lamps, [0b011, 0b111]);
    // A radian is 40 steps of 256, and the angle whose tangent is 2.76 m over 10 m is 49 steps of 127.
    assert_eq!(pose(turning, 0.0).instance(State::SpinAndSteering).tint, [127, 127, 40, 127 + 49]);
    let parked = Vehicle { is_parked: true, ..turning };
    assert!(pose(parked, 0.0).lamps == 0 && super::headlight(&parked).is_none());

    let nose = |vehicle: Vehicle| body_pose(&vehicle).transform_point3(DVec3::X * 2.0).z;
    assert!((-0.06..-0.01).contains(&nose(Vehicle { acceleration: -6.0, ..car })));
    assert!((nose(Vehicle { slope: Point::X * 0.1, ..car }) - 0.2).abs() < 0.01);
    assert!(CITY.vehicle_batches(&[Vehicle { model: VehicleModel::Own(3), ..car }], &night(0.0)).is_empty());
}

#[test]
fn a_users_vehicle_faces_forward_and_fits_the_streets() {
    let folder = tempfile::tempdir().unwrap();
    // A wedge whose tip is towards +z, 4 units long, 3 wide and 1 tall.
    let wedge = "v -1.5 0 0\nv 1.5 0 0\nv 0 1 0\nv 0 0 4\nf 1 3 2\nf 1 4 3\nf 2 3 4\n";
    let models = r#"(path: "a.obj", length: 2, weight: 3), (path: "a.obj", kind: Bus, length: 10)"#;
    std::fs::write(folder.path().join("a.obj"), wedge).unwrap();
    std::fs::write(folder.path().join("a.ron"), format!("City(traffic: (models: [{models}]))")).unwrap();
    let city = Constructor::new(CityPlan::new(&Config::load(folder.path().join("a.ron")).unwrap()).unwrap().into());
    let [small, bus] = city.vehicle_types()[VehicleType::BUILT_IN.len()..] else { panic!("two were added") };
    assert_eq!((small.kind, small.size, small.weight), (VehicleKind::Car, DVec3::new(2.0, 1.5, 0.5), 3.0));
    assert!(bus.size.abs_diff_eq(DVec3::new(10.0, 7.5, 2.5) / 3.0, 1e-9), "{bus:?}");
    let corners = triangles(&city.vehicle_batches(&[standing(small)], &night(0.0))[0].mesh).concat();
    assert!(corners.contains(&DVec3::X) && corners.contains(&DVec3::new(-1.0, 0.0, 0.5)), "{corners:?}");

    for (own, kind) in [(MotorKind::Van, VehicleKind::Van), (MotorKind::Bus, VehicleKind::Bus)] {
        assert_eq!(Point::from(own.largest()), VehicleType::largest(kind));
    }
}
