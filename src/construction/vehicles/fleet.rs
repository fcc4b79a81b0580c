//! The meshes of the built-in vehicles at each level of detail, made when first asked for.

use super::car::{Car, shapes};
use super::finishes::{Role, made_of};
use super::lamps::{Lenses, find_lenses};
use super::pose::with_room_to_tilt;
use super::signs::{Text, letters};
use super::{Half, Level, Seat, bus, truck};
use crate::config::DrivingSide;
use crate::geom::{Point, ring};
use crate::mesh::{Material, MaterialKind, Mesh, MeshBuilder, Stage, Uniform, Vertex, Vertices};
use crate::traffic::{VehicleModel, VehicleType};
use glam::DVec3;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

/// What an instance tells the shader about a part, besides its tilt.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    PaintAndLamps,
    SpinAndSteering,
    PlateNumber,
    RouteNumber,
}

/// One draw call's worth of a vehicle.
pub struct Part {
    pub mesh: Arc<Mesh>,
    pub material: Arc<Material>,
    pub level: Level,
    pub state: State,
}

impl Part {
    /// Whether it is the shade on the road, which is all that is blended and follows the wheels.
    #[cfg(feature = "viewer")]
    pub fn is_shade(&self) -> bool {
        self.material.is_shade
    }
}

enum Design {
    Car(Car),
    Truck(DVec3),
    Bus(DVec3),
}

impl Design {
    fn of(model: VehicleModel) -> Option<Self> {
        let size = built_in(model)?.1.size;
        let shape = match model {
            VehicleModel::CityCar => &shapes::CITY_CAR,
            VehicleModel::Hatchback => &shapes::HATCHBACK,
            VehicleModel::Saloon | VehicleModel::Taxi => &shapes::SALOON,
            VehicleModel::Estate => &shapes::ESTATE,
            VehicleModel::Suv => &shapes::SUV,
            VehicleModel::Van => &shapes::VAN,
            VehicleModel::Truck => return Some(Self::Truck(size)),
            VehicleModel::Bus => return Some(Self::Bus(size)),
            VehicleModel::Bicycle | VehicleModel::Own(_) => return None,
        };
        Some(Self::Car(Car { shape, size, is_taxi: model == VehicleModel::Taxi }))
    }

    /// The left half, and the right one, which has yet to be mirrored.
    fn halves(&self, level: Level, side: DrivingSide) -> [Half; 2] {
        [DrivingSide::Left, DrivingSide::Right].map(|own| {
            let mut half = Half::new(level, own == side);
            match self {
                Self::Car(car) => car.build(&mut half),
                Self::Truck(size) => truck::build(*size, &mut half),
                Self::Bus(size) => bus::build(*size, &mut half),
            }
            half
        })
    }
}

/// With its place among them.
pub fn built_in(model: VehicleModel) -> Option<(usize, VehicleType)> {
    VehicleType::BUILT_IN.into_iter().enumerate().find(|(_, it)| it.model == model)
}

pub fn seat(model: VehicleModel, side: DrivingSide) -> Option<Seat> {
    let on_the_left = match Design::of(model)? {
        Design::Car(car) => car.seat(),
        Design::Truck(_) => truck::seat(),
        Design::Bus(_) => bus::seat(),
    };
    Some(if side == DrivingSide::Right { on_the_left } else { on_the_left.mirrored() })
}

/// The x of the rear axle and of the front one, and the wheels' radius.
pub fn running_gear(model: VehicleModel) -> Option<([f64; 2], f64)> {
    let wheels = match Design::of(model)? {
        Design::Car(car) => car.shape.wheels,
        Design::Truck(_) => truck::WHEELS,
        Design::Bus(_) => bus::WHEELS,
    };
    Some((wheels.axles, wheels.radius))
}

struct Materials {
    solid: Arc<Material>,
    glass: Arc<Material>,
    lettered: Arc<Material>,
    contact_shadow: Arc<Material>,
}

impl Materials {
    fn new() -> Self {
        let glsl = include_str!("../../../shaders/materials/vehicle.glsl");
        let material =
            |stage: Stage| posed(&Material::new("materials/vehicle.glsl", glsl, stage).of_kind(MaterialKind::Vehicle));
        let lettered = material(Stage::Solid).defining("LETTERS").with("letters", Uniform::Textures(letters().into()));
        let glsl = include_str!("../../../shaders/materials/contact_shadow.glsl");
        let shade = Material::shade("materials/contact_shadow.glsl", glsl);
        Self {
            solid: material(Stage::Solid).into(),
            glass: material(Stage::Glass).into(),
            lettered: lettered.into(),
            contact_shadow: posed(&shade).into(),
        }
    }
}

/// A material whose instances are those of `pose`.
pub fn posed(material: &Material) -> Material {
    Material { vertex_shader: Some("vehicle.vert"), ..material.clone() }
}

#[derive(Default)]
pub struct Fleet {
    materials: OnceLock<Materials>,
    /// For each side of the road.
    parts: [[OnceLock<Vec<Part>>; VehicleType::BUILT_IN.len()]; 2],
    lenses: [OnceLock<Option<Lenses>>; VehicleType::BUILT_IN.len()],
}

impl Fleet {
    pub(super) fn lenses(&self, model: VehicleModel, side: DrivingSide) -> Option<Lenses> {
        *self.lenses[built_in(model)?.0].get_or_init(|| find_lenses(self.parts(model, side)))
    }

    /// A bicycle and a user's model have none.
    pub(super) fn parts(&self, model: VehicleModel, side: DrivingSide) -> &[Part] {
        let Some(((index, kind), design)) = built_in(model).zip(Design::of(model)) else { return &[] };
        self.parts[side as usize][index].get_or_init(|| {
            let parts = Level::ALL.into_iter().flat_map(|level| self.parts_at(&design, kind.size, level, side));
            parts.chain(self.contact_shadows(kind.size)).collect()
        })
    }

    /// The shade under a vehicle of some size. Without it one seems to float wherever the sun casts no shadow.
    pub(super) fn contact_shadows(&self, size: DVec3) -> [Part; 3] {
        const SPREAD_M: f64 = 0.28;
        // It clears the road's camber and its paint.
        const LIFT_M: f64 = 0.035;
        let (reach, mut mesh) = (size.truncate() / 2.0 + SPREAD_M, MeshBuilder::default());
        let corners = ring::rectangle(Point::ZERO, Point::splat(2.0), Point::X).into_iter();
        mesh.fan(corners.map(|uv| ((uv * reach).extend(LIFT_M), DVec3::Z, uv)), made_of(Role::ContactShadow, 0, 0));
        let mesh = Arc::new(with_room_to_tilt(&mesh.build(), size));
        [Level::Fine, Level::Medium, Level::Coarse].map(|level| Part {
            mesh: mesh.clone(),
            material: self.materials.get_or_init(Materials::new).contact_shadow.clone(),
            level,
            state: State::SpinAndSteering,
        })
    }

    fn parts_at(&self, design: &Design, size: DVec3, level: Level, side: DrivingSide) -> Vec<Part> {
        let Materials { solid, glass, lettered, .. } = self.materials.get_or_init(Materials::new);
        let [left, right] = design.halves(level, side);
        let signs: Vec<_> = left.signs.iter().copied().chain(right.signs.iter().map(|it| it.mirrored())).collect();
        let written = |text: Text| {
            let mut mesh = MeshBuilder::default();
            signs.iter().filter(|sign| sign.text == text && level <= Level::Medium).for_each(|it| it.build(&mut mesh));
            [mesh, MeshBuilder::default()]
        };
        let parts = [
            ([left.body, right.body], solid, State::PaintAndLamps),
            ([left.wheels, right.wheels], solid, State::SpinAndSteering),
            ([left.glass, right.glass], glass, State::PaintAndLamps),
            (written(Text::Plate), lettered, State::PlateNumber),
            (written(Text::Route), lettered, State::RouteNumber),
            (written(Text::Taxi), lettered, State::PaintAndLamps),
        ];
        let part = |(halves, material, state): ([MeshBuilder; 2], &Arc<Material>, State)| Part {
            mesh: with_room_to_tilt(&joined(halves), size).into(),
            material: material.clone(),
            level,
            state,
        };
        parts.into_iter().map(part).filter(|part| part.mesh.triangles() > 0).collect()
    }
}

/// The first, and the second mirrored, with their equal vertices shared.
fn joined(halves: [MeshBuilder; 2]) -> Mesh {
    let (mut vertices, mut indices, mut known) = (Vec::new(), Vec::new(), HashMap::new());
    for (half, is_mirrored) in halves.map(MeshBuilder::build).iter().zip([false, true]) {
        let Vertices::Standard(own) = half.vertices() else { continue };
        let order = if is_mirrored { [0, 2, 1] } else { [0, 1, 2] };
        for index in half.indices().chunks_exact(3).flat_map(|triangle| order.map(|i| triangle[i])) {
            let mut vertex: Vertex = own[index as usize];
            if is_mirrored {
                (vertex.position[1], vertex.normal[1]) = (0.0 - vertex.position[1], -vertex.normal[1]);
            }
            let Vertex { position, normal, uv, colour, detail, shape, .. } = vertex;
            let key = (position.map(f32::to_bits), normal, uv.map(f32::to_bits), colour, detail, shape);
            indices.push(*known.entry(key).or_insert_with(|| {
                vertices.push(vertex);
                vertices.len() as u32 - 1
            }));
        }
    }
    Mesh::new(vertices, indices)
}
