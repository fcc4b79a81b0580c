//! The user's vehicles, from the config's `traffic.models`.

use super::Level;
use super::fleet::{Fleet, Part, State, posed};
use super::pose::with_room_to_tilt;
use crate::city::VehicleFile;
use crate::config::MotorKind;
use crate::mesh::{Material, Mesh, MeshBuilder};
use crate::traffic::{VehicleKind, VehicleModel, VehicleType};
use glam::{DAffine3, DVec3};
use std::sync::Arc;

pub fn vehicle_type(number: usize, file: &VehicleFile) -> VehicleType {
    let kind = match file.kind {
        MotorKind::Car => VehicleKind::Car,
        MotorKind::Van => VehicleKind::Van,
        MotorKind::Truck => VehicleKind::Truck,
        MotorKind::Bus => VehicleKind::Bus,
    };
    VehicleType { model: VehicleModel::Own(number as u16), kind, size: file.size(), weight: file.weight }
}

/// Each part is whole at the two finer levels, and at the others has its distant form.
pub fn parts(file: &VehicleFile, fleet: &Fleet) -> Vec<Part> {
    // A model's front is towards −y.
    let to_vehicle =
        DAffine3::from_cols(DVec3::Y * file.scale, DVec3::NEG_X * file.scale, DVec3::Z * file.scale, DVec3::ZERO);
    let placed = |mesh: &Mesh| {
        let mut placed = MeshBuilder::default();
        placed.append(mesh, &to_vehicle);
        Arc::new(with_room_to_tilt(&placed.build(), file.size()))
    };
    // Each new material is compiled anew, so parts share those that their originals share.
    let (mut materials, mut parts) = (Vec::<(&Arc<Material>, Arc<Material>)>::new(), Vec::new());
    for part in &file.model.parts {
        let known = materials.iter().position(|(original, _)| Arc::ptr_eq(original, &part.material));
        let index = known.unwrap_or_else(|| {
            materials.push((&part.material, posed(&part.material).into()));
            materials.len() - 1
        });
        let near = placed(&part.mesh);
        let far = part.coarse.as_deref().map_or_else(|| near.clone(), placed);
        parts.extend(Level::ALL.map(|level| Part {
            mesh: if level <= Level::Medium { &near } else { &far }.clone(),
            material: materials[index].1.clone(),
            level,
            state: State::PaintAndLamps,
        }));
    }
    parts.extend(fleet.contact_shadows(file.size()));
    parts
}
