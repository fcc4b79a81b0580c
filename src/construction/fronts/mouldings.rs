//! Deep cornices on brackets, and the hoods and sills of windows.

use super::{Front, Window};
use crate::config::{Pattern, Roof};
use crate::construction::Detail;
use crate::construction::trim::band;
use crate::mesh::MeshBuilder;

const CORNICE_DEPTH_M: f64 = 0.62;
const CROWN_M: f64 = 0.26;
const FRIEZE_M: f64 = 0.8;
const BRACKET_WIDTH_M: f64 = 0.2;

impl Front<'_> {
    /// In the building's accent, as pressed metal is painted. It tops the parapet, or sits under the eaves.
    pub(super) fn bracketed_cornice(&self, mesh: &mut MeshBuilder) {
        let (edge @ (a, b), out) = (self.wall.edge, self.out());
        let has_parapet = self.building.roof == Roof::Flat || self.building.tiers.len() > 1;
        let top = self.building.level(self.floors()) + if has_parapet { self.building.parapet() + 0.03 } else { -0.02 };
        let (paint, soffit) = (Pattern::Plaster.in_colour(self.look.accent), top - CROWN_M);
        let foot = soffit - if has_parapet { FRIEZE_M } else { FRIEZE_M / 2.0 };
        band(edge, CORNICE_DEPTH_M, [soffit, top], paint, mesh);
        if self.detail == Detail::Far {
            return;
        }
        band(edge, 0.14, [foot, soffit], paint, mesh);
        if self.detail != Detail::Near {
            return;
        }
        let (along, count) = ((b - a).normalize(), 2 * self.bays());
        let bracket = Pattern::Plaster.in_colour(self.look.accent.mixed(self.look.trim.colour, 0.3).shaded(1.15));
        for i in 0..=count {
            let left = a + along * (0.05 + (a.distance(b) - BRACKET_WIDTH_M - 0.1) * f64::from(i) / f64::from(count));
            // Those between the bays are the longer.
            let tail = if i % 2 == 0 { foot - 0.08 } else { soffit - 0.35 };
            let [near, far] = [left, left + along * BRACKET_WIDTH_M].map(|at| {
                [
                    (at + out * 0.16).extend(tail),
                    (at + out * (CORNICE_DEPTH_M - 0.08)).extend(soffit),
                    (at + out * 0.14).extend(soffit),
                ]
            });
            mesh.face(&[near[0], far[0], far[1], near[1]], bracket);
            mesh.face(&near, bracket);
            mesh.face(&[far[2], far[1], far[0]], bracket);
        }
    }

    pub(super) fn hood(&self, window: &Window, mesh: &mut MeshBuilder) {
        let Window { edge: (left, right), heights: [sill, head], .. } = *window;
        let wider = |by: f64| (left.move_towards(right, -by), right.move_towards(left, -by));
        band(wider(0.2), 0.2, [head + 0.16, head + 0.3], self.look.trim, mesh);
        if !window.is_door {
            band(wider(0.12), 0.12, [sill - 0.12, sill], self.look.trim, mesh);
        }
    }
}
