//! The materials of plain triangles that stand for a building far off. They glow as it does.

use super::palettes::Glow;
use super::{Key, Materials};
use crate::export::assembly::bake::facade::BAY_M;
use crate::export::assembly::bake::lamps::{LAMP_BAYS, Tenant};
use crate::export::assembly::{Corner, Pbr};
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// The mean emission of a wall with windows lies between these.
const WINDOWS: [f32; 2] = [0.002, 0.2];
/// An office's lamps have more blue than this to their red.
const COOL: f32 = 0.55;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Distant {
    Dark,
    Windows(Tenant),
    /// It glows all over, as a tower's crown may.
    Glowing,
}

impl Materials<'_> {
    /// For what gives no light. It has two sides, as simplifying may turn a triangle over.
    pub fn distant_plain(&self) -> Arc<Pbr> {
        self.get(&Key::Distant(Distant::Dark))
    }

    /// The material of a triangle with this mean emission, and the triangle with texture coordinates for that.
    pub fn distant(&self, triangle: [Corner; 3], emission: Vec3) -> (Arc<Pbr>, [Corner; 3]) {
        let (peak, normal) = (emission.max_element(), Vec3::from(triangle[0].normal));
        let mapped = |kind: Distant, uv: &dyn Fn(Vec3) -> Vec2| {
            let corners = triangle.map(|corner| Corner { uv: uv(corner.position.into()).into(), ..corner });
            (self.get(&Key::Distant(kind)), corners)
        };
        if peak > WINDOWS[1]
            && let Some(glow) = Glow::nearest(emission)
        {
            return mapped(Distant::Glowing, &|_| glow.middle());
        }
        if peak > WINDOWS[0]
            && let Some(across) = Vec3::Y.cross(normal).try_normalize()
        {
            let tenant = if emission.z > COOL * emission.x { Tenant::Office } else { Tenant::Home };
            let size_m = BAY_M.as_vec2() * LAMP_BAYS as f32;
            return mapped(Distant::Windows(tenant), &|at| Vec2::new(at.dot(across), -at.y) / size_m);
        }
        (self.distant_plain(), triangle)
    }

    pub(super) fn make_distant(&self, kind: Distant) -> Pbr {
        let (name, emissive) = match kind {
            Distant::Dark => ("plain", None),
            Distant::Windows(tenant) => ("facade", Some(tenant.distant_windows().into())),
            Distant::Glowing => ("glow", self.glows()),
        };
        let emission = [f32::from(emissive.is_some()); 3];
        Pbr { name: name.into(), roughness: 0.8, is_two_sided: true, emission, emissive, ..Pbr::default() }
    }
}
