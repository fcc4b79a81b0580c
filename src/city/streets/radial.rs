//! Rings and spokes around a plaza.

use crate::city::plan::profile::{Profile, TemporalStreet};
use crate::city::sites::Site;
use crate::config::{Pair, Radial};
use crate::geom::{Point, Polygon, heading, ring};
use crate::noise::Random;
use std::f64::consts::TAU;

/// Spokes run this far past a ring, so that they surely cross it. The stubs are pruned later.
const OVERSHOOT_M: f64 = 2.0;
const ARC_STEP_M: f64 = 14.0;
/// The plaza's ring and every third after it is an avenue.
const RINGS_PER_AVENUE: usize = 3;

/// The middle of the plaza.
pub fn hub(site: &Site, radial: &Radial) -> Point {
    match radial.center {
        Some(centre) => centre.into(),
        None if site.version == 1 => Polygon::from(site.outline.clone()).inner_point(),
        None => site.heart,
    }
}

pub fn lay_out(site: &Site, radial: &Radial, random: &mut Random) -> Vec<TemporalStreet> {
    let (hub, Pair(least, most)) = (hub(site, radial), radial.spacing);
    let (avenue, street) = (Profile::avenue(&site.spec), Profile::street(&site.spec));
    let sector = TAU / f64::from(radial.avenues);
    let first_angle = random.between(0.0, sector);
    let at = |radius: f64, angle: f64| hub + heading(first_angle + angle) * radius;
    let nearest = ring::signed_distance(&site.outline, hub);
    let farthest = site.outline.iter().map(|corner| corner.distance(hub)).fold(0.0, f64::max);

    let mut streets = Vec::new();
    // The plaza is wide enough for its avenues to leave it one by one.
    let mut inner = (least * 0.6).clamp(30.0, 90.0).max((avenue.width + 14.0) / sector);
    for band in 0.. {
        let outer = inner + random.between(least, most);
        let reaches_site = |piece: &TemporalStreet| {
            let (first, last) = (piece.points[0], piece.points[piece.points.len() - 1]);
            site.bounds.distance_to(first) < 2.0 * most + inner * sector
                && ring::signed_distance(&site.outline, first.midpoint(last)) < first.distance(last)
        };
        for start in (0..radial.avenues).map(|i| f64::from(i) * sector).filter(|_| outer >= nearest) {
            let length = sector * (inner + outer) / 2.0;
            // Halving a sector again and again lets each spoke run on through the later rings.
            let halves = ((length / most / 1.15).ceil() as usize).next_power_of_two();
            let gaps = if random.chance(radial.crossings) {
                vec![length / halves as f64; halves]
            } else {
                random.gaps(length, most * 0.8, most * 1.4)
            };
            let mut angle = start;
            for (i, gap) in gaps.into_iter().enumerate() {
                let spoke = vec![at(inner - OVERSHOOT_M, angle), at(outer + OVERSHOOT_M, angle)];
                let sweep = sector * gap / length;
                let steps = (sweep * inner / ARC_STEP_M).max(sweep / 0.2).ceil();
                let arc = (0..=steps as usize).map(|step| at(inner, angle + sweep * step as f64 / steps)).collect();
                let pieces = [
                    if i == 0 { avenue } else { street }.along(spoke),
                    if band % RINGS_PER_AVENUE == 0 { avenue } else { street }.along(arc),
                ];
                streets.extend(pieces.into_iter().filter(reaches_site));
                angle += sweep;
            }
        }
        inner = outer;
        if inner > farthest {
            break;
        }
    }
    streets
}
