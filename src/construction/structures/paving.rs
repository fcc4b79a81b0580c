//! The surface of a slab: carriageway, paint, sidewalks, kerbs and treads.

use super::lamps::Shading;
use super::overlaps::without_slivers;
use super::shell::Finishes;
use super::slab::{Facet, Slab};
use crate::city::{KERB_HEIGHT_M, Paved};
use crate::construction::drape::Drape;
use crate::construction::ground::aging::Lanes;
use crate::construction::{Constructor, Detail, markings};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon, convex, ring};
use crate::mesh::{Class, Finish, MeshBuilder};
use glam::DVec3;

const RISER_M: f64 = 0.16;

pub fn lay(slab: &Slab, finishes: &Finishes, shading: &Shading, detail: Detail, mesh: &mut MeshBuilder) {
    let (carriageway, sidewalks) = parts(slab);
    let surface = if detail == Detail::Near { finishes.worn_carriageway } else { finishes.carriageway };
    shading.apply(mesh, |mesh| {
        mesh.object = Class::Road.object(0);
        for (piece, facet) in slab.pieces(&carriageway) {
            cover(slab, &piece, facet, 0.0, surface, mesh);
        }
        mesh.object = Class::Sidewalk.object(0);
        for (piece, facet) in slab.pieces(&sidewalks) {
            if finishes.has_treads && detail != Detail::Far {
                treads(slab, &piece, facet, finishes.kerb, mesh);
            } else {
                cover(slab, &piece, facet, KERB_HEIGHT_M, finishes.sidewalk, mesh);
            }
        }
        if finishes.has_treads {
            return;
        }
        for (a, b) in sidewalks.iter().flat_map(Polygon::edges) {
            let at = |end: Point, lift: f64| end.extend(slab.height(end) + lift);
            mesh.face(&[at(a, -0.05), at(b, -0.05), at(b, KERB_HEIGHT_M), at(a, KERB_HEIGHT_M)], finishes.kerb);
        }
    });
}

/// Its carriageway and its sidewalks.
fn parts(slab: &Slab) -> (Vec<Polygon>, Vec<Polygon>) {
    /// Rounding would otherwise leave a hairline of kerb across the ends of the carriageway.
    const SPREAD_M: f64 = 0.01;
    if slab.carriageway.is_empty() {
        return (Vec::new(), slab.area.clone());
    }
    let spread = boolean::offset(&slab.carriageway, SPREAD_M, Corner::Sharp);
    let sidewalks = boolean::difference(rings(&slab.area), rings(&spread));
    (boolean::intersection(rings(&slab.area), rings(&spread)), without_slivers(sidewalks))
}

fn cover(slab: &Slab, piece: &[Point], facet: &Facet, lift: f64, finish: Finish, mesh: &mut MeshBuilder) {
    let turn = if Lanes::are_on(finish) { Point::Y } else { Point::X };
    let corner = |&at: &Point| (at.extend(facet.height(at) + lift), facet.normal(), turn.rotate(slab.chart.uv(at)));
    mesh.fan(piece.iter().map(corner), finish);
}

/// Cuts a slope along its contours. A walker treads the slope, which is never half a riser off.
fn treads(slab: &Slab, piece: &[Point], facet: &Facet, finish: Finish, mesh: &mut MeshBuilder) {
    let riser = finish.shaded(0.72);
    let [lowest, highest] = slab.heights().map(|height| (height / RISER_M).round() as i32);
    for level in (lowest..=highest).map(|step| f64::from(step) * RISER_M) {
        let above = convex::keep_positive(piece, |at| facet.height(at) - (level - RISER_M / 2.0));
        let tread = convex::keep_positive(&above, |at| level + RISER_M / 2.0 - facet.height(at));
        let top = level + KERB_HEIGHT_M;
        mesh.fan(tread.iter().map(|&at| (at.extend(top), DVec3::Z, slab.chart.uv(at))), finish);
        ring::edges(&tread).for_each(|(a, b)| mesh.wall(a, b, [top - 1.5 * RISER_M, top], riser));
    }
}

/// Paints each street as if it were level, and lays that on its slabs.
pub fn paint(city: &Constructor, cell: Bounds, mesh: &mut MeshBuilder) {
    let slabs: Vec<&Slab> = city.structures.near(cell).filter(|slab| slab.carries_cars).collect();
    mesh.object = Class::Marking.object(0);
    for run in slabs.chunk_by(|a, b| a.of == b.of) {
        let (mut level, drape) = (MeshBuilder::new(cell.min.extend(0.0)), Drape::level(0.0, cell, Detail::Near));
        match run[0].of {
            Paved::Street(street) => markings::paint(&city.roads, &city.roads.layout(street), &drape, &mut level),
            Paved::Intersection(node) => markings::paint_junction(&city.roads, node, &drape, &mut level),
        }
        let strokes: Vec<([DVec3; 3], Finish)> = level.faces().collect();
        for slab in run {
            Shading::of(&city.structures, slab).apply(mesh, |mesh| {
                for (corners, finish) in &strokes {
                    let stroke = corners.map(DVec3::truncate);
                    if Bounds::of(&stroke).meets(slab.bounds) {
                        let pieces = slab.split(&convex::common(&stroke, &slab.frame));
                        pieces.iter().for_each(|(piece, facet)| cover(slab, piece, facet, corners[0].z, *finish, mesh));
                    }
                }
            });
        }
    }
}
