//! Where the ground steps down: retaining walls, quays, and the decks, piers and railings of bridges.

use super::areas::holds;
use super::drape::Drape;
use super::ground::LAWN;
use super::{Areas, Constructor, Detail, Obstacle};
use crate::city::{KERB_HEIGHT_M, VERGE_WIDTH_M};
use crate::config::Pattern;
use crate::geom::{Point, Polygon, boolean, line, ring};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use glam::DVec3;

pub(super) const MASONRY: Finish = Pattern::Ashlar.in_colour(Colour(0x8A8276));
const DECK: Finish = Pattern::Concrete.in_colour(Colour(0xB0AA9E));
const IRON: Finish = Pattern::Smooth.in_colour(Colour(0x2B3A3A));

const DECK_DEPTH_M: f64 = 1.0;
const COPING_DEPTH_M: f64 = 0.15;
const PIER_SPACING_M: f64 = 34.0;
/// Walls go this far below the natural ground, past even the coarsest voxels nearby.
const FOOTING_M: f64 = 8.0;
pub const RAILING_HEIGHT_M: f64 = 1.15;

pub fn build(city: &Constructor, areas: &Areas, drape: &Drape, mesh: &mut MeshBuilder) {
    let edges = |areas: &[Polygon]| areas.iter().flat_map(Polygon::edges).collect::<Vec<_>>();
    mesh.object = Class::Structure.object(0);
    let inside =
        |[from, to]: [DVec3; 2]| from.midpoint(to).truncate() + (to - from).truncate().normalize().perp() * 0.15;
    // Terraces, gardens and steps have walls of their own.
    let is_paving = |&ends: &[DVec3; 2]| {
        let inside = inside(ends);
        city.block_behind_sidewalk(inside).is_none()
            && city.plan.ground.relief.as_ref().is_none_or(|it| it.on_flight(inside).is_none())
    };
    let rim = |areas: &[Polygon]| edges(areas).into_iter().flat_map(|(a, b)| drape.pieces(a, b)).filter(is_paving);
    let verges = city.roads.streets_near(areas.cell).filter(|street| city.has_grass_verges(street));
    let verges: Vec<(Vec<Point>, f64)> =
        verges.map(|it| (it.flat_points(), it.width / 2.0 + VERGE_WIDTH_M + 0.2)).collect();
    for [from, to] in rim(&areas.surface) {
        let is_turf = verges.iter().any(|(road, reach)| line::nearest(road, from.truncate()).distance < *reach);
        // A quay has only a coping over its masonry.
        let is_quay = [from, to].iter().all(|end| areas.is_land(inside([from, to]).lerp(end.truncate(), 0.5)));
        let depth = if is_quay && !is_turf { COPING_DEPTH_M } else { DECK_DEPTH_M };
        let (low, high) = (DVec3::Z * -depth, DVec3::Z * KERB_HEIGHT_M);
        mesh.face(&[from + low, to + low, to + high, from + high], if is_turf { LAWN } else { DECK });
    }
    for [from, to] in rim(&areas.land) {
        let foot =
            |top: DVec3| top.with_z(top.z.min(city.plan.terrain().ground(top.truncate(), 1.0).height) - FOOTING_M);
        mesh.face(&[foot(from), foot(to), to - DVec3::Z * COPING_DEPTH_M, from - DVec3::Z * COPING_DEPTH_M], MASONRY);
    }
    if !areas.water.is_empty() {
        undersides(areas, drape, mesh);
        piers(city, areas).iter().filter(|pier| areas.owns(pier.centre)).for_each(|pier| pier.build(drape, mesh));
        railings(city, areas, drape, mesh);
    }
}

fn undersides(areas: &Areas, drape: &Drape, mesh: &mut MeshBuilder) {
    let decks = boolean::intersection(boolean::rings(&areas.surface), boolean::rings(&areas.water));
    let first = mesh.triangles();
    drape.fill(&decks, -DECK_DEPTH_M, DECK, mesh);
    mesh.turn_over_from(first);
}

/// Under a street that crosses water at grade.
struct Pier {
    centre: Point,
    along: Point,
    half_width: f64,
    /// It is pointed at both ends, to part the current.
    outline: [Point; 6],
    bottom: f64,
}

/// Those in and just round a cell.
fn piers(city: &Constructor, areas: &Areas) -> Vec<Pier> {
    let mut piers = Vec::new();
    for street in city.roads.streets_near(areas.cell).filter(|street| street.bridge && street.is_at_grade) {
        let points = street.flat_points();
        let length = line::length(&points);
        let spans = (length / PIER_SPACING_M).round().max(1.0);
        for (centre, along) in (0..spans as usize).map(|i| line::walk(&points, length * (i as f64 + 0.5) / spans)) {
            if holds(&areas.water, centre) {
                let half = street.width / 2.0 + 0.5;
                let outline =
                    [(0.0, -half - 1.6), (1.1, -half), (1.1, half), (0.0, half + 1.6), (-1.1, half), (-1.1, -half)];
                let outline =
                    outline.map(|corner| centre + along.rotate(Point::from(corner) + Point::Y * street.middle_offset));
                let bottom = city.plan.terrain().ground(centre, 1.0).height - FOOTING_M;
                piers.push(Pier { centre, along, half_width: half, outline, bottom });
            }
        }
    }
    piers
}

impl Pier {
    fn build(&self, drape: &Drape, mesh: &mut MeshBuilder) {
        let top = drape.height(self.centre) - DECK_DEPTH_M;
        mesh.prism(&self.outline, [self.bottom, top - 0.9], MASONRY);
        let size = Point::new(2.8, 2.0 * self.half_width + 3.6);
        mesh.solid(&ring::rectangle(ring::centroid(&self.outline), size, self.along), [top - 0.9, top + 0.3], DECK);
    }
}

impl Constructor {
    /// The sides of the piers in and just round a cell, which a swimmer meets.
    pub fn pier_obstacles(&self, areas: &Areas) -> Vec<Obstacle> {
        let mut obstacles = Vec::new();
        for pier in piers(self, areas) {
            let top = self.plan.ground.grade.height(pier.centre) - DECK_DEPTH_M;
            obstacles.extend(Obstacle::sides(Class::Ground, &pier.outline, [pier.bottom, top]));
        }
        obstacles
    }
}

fn railings(city: &Constructor, areas: &Areas, drape: &Drape, mesh: &mut MeshBuilder) {
    mesh.object = Class::Fence.object(0);
    for (a, b) in areas.railings().filter(|&(a, b)| drape.detail == Detail::Near && areas.owns(a.midpoint(b))) {
        let inward = (b - a).normalize().perp() * 0.12;
        let at =
            |point: Point, height: f64| (point + inward).extend(city.height(point + inward) + KERB_HEIGHT_M + height);
        mesh.rod((at(a, 0.0), 0.05), (at(a, RAILING_HEIGHT_M + 0.06), 0.04), 4, IRON);
        for (share, radius) in [(1.0, 0.035), (0.62, 0.016), (0.28, 0.016)] {
            mesh.rod((at(a, RAILING_HEIGHT_M * share), radius), (at(b, RAILING_HEIGHT_M * share), radius), 3, IRON);
        }
    }
}
