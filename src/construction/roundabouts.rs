//! A roundabout's island, its planting and its paint.

use super::drape::Drape;
use super::ground::{LAWN, PAINT_LIFT_M};
use super::markings::WHITE;
use super::{Areas, Constructor, Detail, Meshes, Placement, Prop};
use crate::city::{KERB_HEIGHT_M, Roundabout, Street};
use crate::config::RoadPaint;
use crate::geom::{Bounds, Point, Polygon, heading, line, ring};
use crate::mesh::{Class, Colour};
use crate::noise::Seed;
use std::f64::consts::TAU;

/// The width that cars circle in, on the smallest and as a share of a larger one's radius.
const LEAST_CARRIAGEWAY_M: f64 = 6.5;
const CARRIAGEWAY_SHARE: f64 = 0.42;
/// The paved rim of the island, which long vehicles may run over.
const APRON_M: f64 = 1.3;

const BLOOMS: [u32; 4] = [0xB5485A, 0xD8B13C, 0x7C62A8, 0x4A7432];

pub fn island_radius(round: Roundabout) -> f64 {
    round.radius - LEAST_CARRIAGEWAY_M.max(CARRIAGEWAY_SHARE * round.radius)
}

impl Constructor {
    /// Each roundabout that may touch an area, with the number of its intersection.
    pub(super) fn roundabouts_near(&self, area: Bounds) -> Vec<(usize, Roundabout)> {
        let mut nodes: Vec<usize> = self.streets_near(area).flat_map(|street| [street.from, street.to]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes.into_iter().filter_map(|node| Some((node, self.plan.intersections[node].roundabout?))).collect()
    }

    pub(super) fn roundabout_islands(&self, area: Bounds) -> impl Iterator<Item = Vec<Point>> {
        self.roundabouts_near(area).into_iter().map(|(_, round)| round.circle(island_radius(round)))
    }

    pub(super) fn lay_roundabouts(&self, areas: &Areas, drape: &Drape, meshes: &mut Meshes) {
        for (node, round) in self.roundabouts_near(areas.cell) {
            let (radius, lift) = (island_radius(round), KERB_HEIGHT_M + PAINT_LIFT_M);
            let bed = round.circle(radius - APRON_M);
            meshes.label(Class::Ground.object(0));
            let apron = self.style_at(round.centre).streets.pedestrian.finish();
            drape.band(&ring::closed(&bed), [0.2 - APRON_M, 0.0], lift, apron, &mut meshes.paint);
            drape.fill(&[Polygon::from(bed)], lift, LAWN, &mut meshes.paint);
            if drape.detail != Detail::Near {
                continue;
            }
            meshes.label(Class::Marking.object(0));
            let entries = self.arms(node).filter(|it| it.class.carries_cars() && !(it.one_way && it.from == node));
            let entries = entries.filter(|street| self.layout(street).paint() != RoadPaint::None);
            for shape in entries.flat_map(|street| entry_paint(round, street, node)) {
                drape.fill_convex(&shape, PAINT_LIFT_M, WHITE, &mut meshes.paint);
            }
        }
    }

    /// A tree, a fountain or a monument, in a ring of flowering shrubs.
    pub(super) fn plant_roundabouts(&self, areas: &Areas, placed: &mut Vec<Placement>) {
        for (_, round) in self.roundabouts_near(areas.cell) {
            let (seed, bed) = (Seed(0).at(round.centre.as_ivec2()), island_radius(round) - APRON_M);
            let mut own = vec![match seed.numbered(0).unit() {
                0.35.. if bed > 4.0 => {
                    let prop = if seed.numbered(1).unit() < 0.5 { Prop::Fountain } else { Prop::Monument };
                    self.stand(prop, round.centre, Point::X, (bed / 6.0).min(1.5), Colour::WHITE)
                }
                _ => self.tree(round.centre, seed, (bed / 4.0).clamp(0.6, 1.2)),
            }];
            let count = (TAU * (bed - 0.8) / 1.1) as usize;
            for i in 0..count {
                let outward = heading(TAU * i as f64 / count as f64);
                let bloom = Colour(BLOOMS[i / 3 % BLOOMS.len()]).mixed(Colour(0x4A7432), 0.3);
                own.push(self.stand(Prop::Shrub, round.centre + outward * (bed - 0.8), outward, 0.5, bloom));
            }
            placed.extend(own.into_iter().filter(|placement| areas.owns(placement.at.truncate())));
        }
    }
}

/// The give-way dashes across the lane that arrives, and an arrow on the round beyond them.
fn entry_paint(round: Roundabout, street: &Street, node: usize) -> Vec<Vec<Point>> {
    const DASH_M: f64 = 0.6;
    let points = if street.from == node { street.flat_points() } else { line::reversed(&street.flat_points()) };
    let outward = (line::walk(&points, round.radius).0 - round.centre).normalize();
    // `along` is anticlockwise, in metres at that radius. Traffic keeps to the right.
    let at = |radius: f64, along: f64| round.centre + outward.rotate(heading(along / radius)) * radius;
    let (first, last) = (if street.one_way { -street.width / 2.0 } else { 0.2 }, street.width / 2.0);
    let [inner, outer] = [round.radius, round.radius + 0.3];
    let dashes = (0..((last - first) / (1.6 * DASH_M)).ceil() as usize).map(|i| first + 1.6 * DASH_M * i as f64);
    let mut shapes: Vec<Vec<Point>> = dashes
        .map(|from| vec![at(inner, from), at(outer, from), at(outer, from + DASH_M), at(inner, from + DASH_M)])
        .collect();
    let lane = (round.radius + island_radius(round)) / 2.0;
    let (neck, way) = (at(lane, last + 1.5), (at(lane, last + 1.6) - at(lane, last + 1.4)).normalize());
    let shaft: &[(f64, f64)] = &[(-2.2, -0.09), (0.0, -0.09), (0.0, 0.09), (-2.2, 0.09)];
    let head: &[(f64, f64)] = &[(0.0, -0.4), (1.3, 0.0), (0.0, 0.4)];
    shapes.extend([shaft, head].map(|part| part.iter().map(|&corner| neck + way.rotate(corner.into())).collect()));
    shapes
}
