//! Keeps all else out of the structures' way, so that nothing which is laid on the ground need know of them.

use super::Structures;
use super::slab::{Form, Slab, convex_parts};
use crate::construction::{Meshes, Placement, Prop};
use crate::geom::{Bounds, Point, ring};
use crate::mesh::{Class, ConvexSolid, MeshBuilder};
use glam::DVec3;

/// A cell's meshes reach this far beyond it.
const OVERHANG_M: f64 = 48.0;
/// Whatever is in a cutting or a ramp goes, from this far under it to that far over its headroom.
const DEPTH_M: f64 = 12.0;
const HEIGHT_M: f64 = 8.0;
/// The radius of a full-grown tree's crown, and its height.
const CROWN_M: Point = Point::new(3.6, 13.0);
const MAST_M: Point = Point::new(0.6, 6.6);
const BERTH_M: f64 = 0.3;

/// Cuts the headroom of each slab out of a cell's meshes.
pub fn cut_away(structures: &Structures, cell: Bounds, meshes: &mut Meshes) {
    let Meshes { facades, solid, cutout, paint, own, .. } = meshes;
    let all = [facades, solid, cutout, paint].into_iter().chain(own.iter_mut().map(|it| &mut it.1));
    structures.clear_headroom(cell.grown(OVERHANG_M), all);
}

fn headroom(slab: &Slab) -> Vec<ConvexSolid> {
    if slab.form.replaces_ground() {
        let [low, high] = slab.heights();
        let upright = |part: Vec<Point>| {
            ConvexSolid::prism(
                &part,
                part[0].extend(0.0),
                Point::ZERO,
                [low - DEPTH_M, high + slab.headroom + HEIGHT_M],
            )
        };
        return slab.area.iter().flat_map(convex_parts).map(upright).collect();
    }
    let pieces = slab.pieces(&slab.area).into_iter();
    let sloping = pieces.map(|(piece, facet)| {
        ConvexSolid::prism(&piece, piece[0].extend(facet.height(piece[0])), facet.gradient, [-0.1, slab.headroom + 0.1])
    });
    sloping.collect()
}

impl Structures {
    /// Cuts that of each slab in an area out of some meshes. Only a tunnel cuts a building's foundations.
    pub fn clear_headroom<'a>(&self, area: Bounds, meshes: impl IntoIterator<Item = &'a mut MeshBuilder>) {
        let (tunnels, open): (Vec<&Slab>, Vec<&Slab>) = self.near(area).partition(|slab| slab.form == Form::Tunnel);
        let bores: Vec<ConvexSolid> = tunnels.into_iter().flat_map(headroom).collect();
        let open: Vec<ConvexSolid> = open.into_iter().flat_map(headroom).collect();
        for mesh in meshes {
            mesh.cut_away(&bores, |_| true);
            mesh.cut_away(&open, |object| Class::of(object).0 != Class::Building);
        }
    }

    /// Cuts the cuttings and ramps out of one more mesh that lies on a cell's ground.
    pub(in crate::construction) fn clear_way_through(&self, cell: Bounds, mesh: &mut MeshBuilder) {
        if mesh.triangles() > 0 {
            let open = self.near(cell).filter(|slab| slab.form.replaces_ground());
            mesh.cut_away(&open.flat_map(headroom).collect::<Vec<_>>(), |_| true);
        }
    }

    /// Whether a piece of furniture would stand in a cutting, or poke through a ramp or a deck.
    pub(in crate::construction) fn displaces(&self, placement: &Placement) -> bool {
        let (foot, (ends, radius, height)) = (placement.at, placement.obstacle());
        let size = match placement.prop.class() {
            Class::Tree if placement.prop != Prop::Shrub => CROWN_M * placement.scale,
            Class::Lamp => MAST_M,
            _ if matches!(placement.prop, Prop::Signal(_) | Prop::SignalLens(_) | Prop::WalkLens) => MAST_M,
            _ => Point::new(radius + BERTH_M, height),
        };
        let is_signed = |slab: &Slab| {
            placement.prop.class() == Class::Signal && slab.contains(foot.truncate()) && is_level(slab, foot)
        };
        let is_in_the_way = |slab: &Slab| {
            let gap = ends.iter().map(|&end| slab.distance_to(end)).fold(f64::INFINITY, f64::min);
            let rise = slab.height(foot.truncate()) - foot.z;
            match slab.form {
                // A crown may hang over a cutting.
                Form::Cutting => gap < radius + BERTH_M,
                Form::Ramp => gap < if rise > 1.0 { size.x } else { radius + BERTH_M },
                Form::Deck => gap < size.x && rise - slab.depth() < size.y && rise > -slab.headroom,
                Form::Tunnel => ring::contains(&slab.frame, foot.truncate()) && (-slab.headroom..1.0).contains(&rise),
            }
        };
        let near: Vec<&Slab> = self.near(Bounds::of(&ends).grown(size.x)).collect();
        !near.iter().any(|slab| is_signed(slab)) && near.into_iter().any(is_in_the_way)
    }
}

fn is_level(slab: &Slab, foot: DVec3) -> bool {
    (slab.surface(foot.truncate()) - foot.z).abs() < 0.3
}
