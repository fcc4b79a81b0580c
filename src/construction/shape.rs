//! The room that a vehicle, a plant or a prop takes up at every level of detail, and how far props show.

use super::{Constructor, Detail, Prop};
use crate::geom::Bounds3;
use crate::mesh::Mesh;
use std::sync::Arc;

/// In the thing's own space, at a scale of 1.
#[derive(Debug, Clone)]
pub struct Shape {
    pub bounds: Bounds3,
    /// Triangles with its outline, if a shader moves those that are drawn.
    pub stand_in: Option<Arc<Mesh>>,
}

impl Constructor {
    /// The share of the detail distance within which all the props that pass a test show.
    pub fn prop_range(&self, is_wanted: impl Fn(Prop) -> bool) -> f64 {
        let end = |detail: Detail, prop: Prop| {
            let parts = self.stock.props.parts(detail).iter().filter(|part| part.prop == prop);
            parts.map(|part| part.span.end).fold(0.0, f64::max)
        };
        // Beyond the detail distance, its cell may be a distant one.
        let range = |prop: Prop| end(Detail::Near, prop).min(end(Detail::Far, prop).max(1.0));
        let props = self.stock.props.parts(Detail::Near).iter().map(|part| part.prop);
        props.filter(|&prop| is_wanted(prop)).map(range).fold(f64::INFINITY, f64::min)
    }

    /// None for a name post, whose plates are its own, and for a car or a plant.
    pub fn prop_shape(&self, prop: Prop) -> Option<Shape> {
        let parts = self.stock.props.parts(Detail::Near).iter().filter(|part| part.prop == prop);
        let bounds = parts.map(|part| part.mesh.bounds()).reduce(Bounds3::union)?;
        (prop != Prop::NamePost).then_some(Shape { bounds, stand_in: None })
    }
}
