//! A plant's outline as a solid of revolution, which stands for its leaves at every level of detail.

use super::FLORA;
use super::model::Model;
use crate::construction::{Prop, Shape};
use crate::geom::{Bounds3, Point, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};
use glam::DVec3;
use std::sync::LazyLock;

const LAYERS: usize = 6;
const SIDES: usize = 6;
/// A crown is ragged, so its outline lies this share of the way to its farthest leaf.
const FULLNESS: f64 = 0.9;
const TRUNK_RADIUS_M: f64 = 0.2;

static SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| FLORA.models.iter().map(shape_of).collect());

/// None for a prop that is not a plant.
pub fn plant_shape(prop: Prop) -> Option<Shape> {
    FLORA.model_number(prop).map(|number| SHAPES[number].clone())
}

/// Its box is square, since an impostor shows one side of the plant to every eye.
fn shape_of(model: &Model) -> Shape {
    let corners = || model.extremities();
    let top = corners().map(|it| it.z).fold(0.0, f64::max);
    let (foot, mut radii) = (model.crown_foot.clamp(0.0, 0.9 * top), [0.0_f64; LAYERS]);
    let layer_m = (top - foot) / LAYERS as f64;
    for corner in corners() {
        let radius = &mut radii[(((corner.z - foot) / layer_m) as usize).min(LAYERS - 1)];
        *radius = radius.max(corner.truncate().length());
    }
    let mut profile = vec![(TRUNK_RADIUS_M, 0.0), (TRUNK_RADIUS_M, foot)];
    profile.extend((0..LAYERS).map(|i| (FULLNESS * radii[i], foot + (i as f64 + 0.5) * layer_m)));
    profile.push((0.0, top));
    let mut mesh = MeshBuilder::default();
    mesh.lathe(Point::ZERO, &ring::circle(Point::ZERO, 1.0, SIDES), &profile, Finish::plain(Colour::WHITE));
    let reach = Point::splat(radii.into_iter().fold(0.0, f64::max));
    Shape {
        bounds: Bounds3 { min: DVec3::from((-reach, 0.0)), max: reach.extend(top) },
        stand_in: Some(mesh.build().into()),
    }
}
