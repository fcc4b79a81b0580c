//! A roundabout's island, its planting and its paint.

use super::drape::Drape;
use super::ground::{LAWN, PAINT_LIFT_M};
use super::markings::WHITE;
use super::{Areas, Constructor, Detail, Meshes, Placement, Prop};
use crate::city::{KERB_HEIGHT_M, Roundabout};
use crate::config::RoadPaint;
use crate::geom::{Point, Polygon, heading, line, ring};
use crate::mesh::{Class, Colour};
use crate::roads::{Arm, LaneUse, Roads, island_radius};
use std::f64::consts::TAU;

/// The paved rim of the island, which long vehicles may run over.
const APRON_M: f64 = 1.3;

const BLOOMS: [u32; 4] = [0xB5485A, 0xD8B13C, 0x7C62A8, 0x4A7432];

pub fn lay(city: &Constructor, areas: &Areas, drape: &Drape, meshes: &mut Meshes) {
    for (node, round) in city.roads.roundabouts_near(areas.cell) {
        let (radius, lift) = (island_radius(round), KERB_HEIGHT_M + PAINT_LIFT_M);
        let bed = round.circle(radius - APRON_M);
        meshes.label(Class::Ground.object(0));
        let apron = city.style_at(round.centre).streets.pedestrian.finish();
        drape.band(&ring::closed(&bed), [0.2 - APRON_M, 0.0], lift, apron, &mut meshes.paint);
        drape.fill(&[Polygon::from(bed)], lift, LAWN, &mut meshes.paint);
        if drape.detail != Detail::Near {
            continue;
        }
        meshes.label(Class::Marking.object(0));
        let entries = city.roads.junction(node).approaches.iter().map(|approach| approach.arm);
        let entries = entries.filter(|arm| city.roads.layout(arm.street).paint() != RoadPaint::None);
        for shape in entries.flat_map(|arm| entry_paint(&city.roads, round, arm)) {
            drape.fill_convex(&shape, PAINT_LIFT_M, WHITE, &mut meshes.paint);
        }
    }
}

/// A tree, a fountain or a monument, in a ring of flowering shrubs.
pub fn plant(city: &Constructor, areas: &Areas, placed: &mut Vec<Placement>) {
    for (_, round) in city.roads.roundabouts_near(areas.cell) {
        let (seed, bed) = (city.plan.seed.at(round.centre.as_ivec2()), island_radius(round) - APRON_M);
        let mut own = vec![match seed.numbered(0).unit() {
            0.35.. if bed > 4.0 => {
                let prop = if seed.numbered(1).unit() < 0.5 { Prop::Fountain } else { Prop::Monument };
                city.stand(prop, round.centre, Point::X, (bed / 6.0).min(1.5), Colour::WHITE)
            }
            _ => city.tree(round.centre, seed, (bed / 4.0).clamp(0.6, 1.2)),
        }];
        let count = (TAU * (bed - 0.8) / 1.1) as usize;
        for i in 0..count {
            let outward = heading(TAU * i as f64 / count as f64);
            let bloom = Colour(BLOOMS[i / 3 % BLOOMS.len()]).mixed(Colour(0x4A7432), 0.3);
            own.push(city.stand(Prop::Shrub, round.centre + outward * (bed - 0.8), outward, 0.5, bloom));
        }
        placed.extend(own.into_iter().filter(|placement| areas.owns(placement.at.truncate())));
    }
}

/// The give-way dashes across the lanes that arrive, and an arrow on the round beyond them.
fn entry_paint(roads: &Roads, round: Roundabout, arm: Arm) -> Vec<Vec<Point>> {
    const DASH_M: f64 = 0.6;
    let (layout, spin) = (roads.layout(arm.street), -roads.side().kerbward());
    let points = layout.street.flat_points();
    let points = if arm.end == 0 { points } else { line::reversed(&points) };
    let outward = (line::walk(&points, round.radius).0 - round.centre).normalize();
    // `along` is the way that cars circle, in metres at that radius.
    let at = |radius: f64, along: f64| round.centre + outward.rotate(heading(spin * along / radius)) * radius;
    let arriving = layout.section.strips_for(LaneUse::Driving).filter(|(_, strip)| strip.leaves_at(arm.end));
    let edges = arriving.flat_map(|(_, strip)| strip.edges()).map(|left| left * spin * [1.0, -1.0][arm.end]);
    let (first, last) = (edges.fold(f64::MAX, f64::min) + 0.2, layout.street.width / 2.0);
    let [inner, outer] = [round.radius, round.radius + 0.3];
    let dashes = (0..((last - first) / (1.6 * DASH_M)).ceil() as usize).map(|i| first + 1.6 * DASH_M * i as f64);
    let mut shapes: Vec<Vec<Point>> = dashes
        .map(|from| if spin > 0.0 { [from, from + DASH_M] } else { [from + DASH_M, from] })
        .map(|[from, to]| vec![at(inner, from), at(outer, from), at(outer, to), at(inner, to)])
        .collect();
    let lane = (round.radius + island_radius(round)) / 2.0;
    let (neck, way) = (at(lane, last + 1.5), (at(lane, last + 1.6) - at(lane, last + 1.4)).normalize());
    let shaft: &[(f64, f64)] = &[(-2.2, -0.09), (0.0, -0.09), (0.0, 0.09), (-2.2, 0.09)];
    let head: &[(f64, f64)] = &[(0.0, -0.4), (1.3, 0.0), (0.0, 0.4)];
    shapes.extend([shaft, head].map(|part| part.iter().map(|&corner| neck + way.rotate(corner.into())).collect()));
    shapes
}
