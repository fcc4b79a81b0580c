//! Gives one or two of a district's buildings a crown from their style's `landmarks`.

use super::{building, door};
use crate::city::plan::surface::Surface;
use crate::city::plan::{Block, Building, Flat};
use crate::city::sites::Site;
use crate::config::Crown;
use crate::geom::{Point, ring};

/// A district with fewer buildings has none, and one with this many has two.
const BUILDINGS_FOR: [usize; 2] = [8, 60];

/// Each takes a roomy flat near the middle, away from the other.
pub fn promote(buildings: &mut [Building], flats: &[Flat], blocks: &[Block], site: &Site, grade: &dyn Surface) {
    // From version 2, churches and town halls have plans of their own.
    let crowns: Vec<Crown> =
        site.style.landmarks.iter().copied().filter(|crown| site.version == 1 || !crown.is_civic()).collect();
    let reach = site.radius;
    let first = if crowns.first() == Some(&Crown::Needle) { 0 } else { (site.seed.named("landmark").0 % 60) as usize };
    let count = BUILDINGS_FOR.iter().filter(|&&least| buildings.len() >= least).count().min(crowns.len());
    let mut taken: Option<Point> = None;
    for &crown in crowns.iter().cycle().skip(first).take(count) {
        let appeal = |building: &Building| {
            let flat = &flats[building.flat];
            let apart = taken.map_or(1.0, |other| (other.distance(flat.front) / reach / 0.4).min(1.0).powi(2));
            let roominess = flat.outline.area() / ring::perimeter(&flat.outline.outer);
            roominess * apart * (1.3 - flat.front.distance(site.heart) / reach)
        };
        let candidates = buildings.iter_mut().filter(|building| {
            building.model.is_none() && building.landmark.is_none() && Some(flats[building.flat].front) != taken
        });
        let scored = candidates.map(|building| (appeal(building), building));
        let Some((_, chosen)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let flat = &flats[chosen.flat];
        let mut lot = [(building::raise(flat, &blocks[flat.block], site, grade, Some(crown)), flat.clone())];
        if site.version > 1 {
            door::move_blocked(&mut lot, &blocks[flat.block], site, grade, true);
        }
        if let [(Some(landmark), _)] = lot {
            *chosen = Building { flat: chosen.flat, ..landmark };
            taken = Some(flat.front);
        }
    }
}
