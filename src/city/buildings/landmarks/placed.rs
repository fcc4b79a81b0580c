//! The landmarks that a district's `places` ask for.

use super::automatic;
use super::siting::{Obstacle, Surveyor, Terms, Wish};
use crate::city::plan::BlockUse;
use crate::config::{LandmarkKind, Place, Problem};
use crate::geom::{Bounds, Point, SpatialIndex, ring};
use crate::terrain::Terrain;

const TERMS: Terms = Terms {
    is_placed: true,
    reach: 60.0,
    deepest_cut: 14.0,
    highest_fill: 24.0,
    slope_weight: 0.35,
    cost_of_smallest: 32.0,
    cost_of_no_square: 14.0,
    cost_of_another_block: 25.0,
    elbow_room: 0.0,
};
/// Two places that are closer than this are on one spot.
const SAME_SPOT_M: f64 = 8.0;
const FARTHEST_FROM_WATER_M: f64 = 120.0;

pub fn reserve(surveyor: &mut Surveyor) -> Result<(), Problem> {
    let site = surveyor.site;
    let spots = site.spec.places.iter().map(|place| Bounds::around(place.at().into(), SAME_SPOT_M));
    let spots = SpatialIndex::of_bounds(4.0 * SAME_SPOT_M, spots);
    let mut counts = [0; LandmarkKind::ALL.len()];
    for (i, place) in site.spec.places.iter().enumerate() {
        let Place::Landmark { kind, at } = *place else { continue };
        let near = Point::from(at);
        let refuse = |reason: String| {
            let path = format!("districts[{}].places[{i}]", site.written.unwrap_or_default());
            Problem { message: format!("`{path}`: the {} at ({}, {}) {reason}", kind.name(), at.0, at.1), path }
        };
        let outside = ring::signed_distance(&site.outline, near);
        if outside > site.spec.edge_width() / 2.0 {
            let name = &site.spec.name;
            return Err(refuse(format!(
                "is {outside:.0} m outside district {name:?}; move it inside, or list it in the district that it is in"
            )));
        }
        let shares_spot = |&j: &usize| {
            let other = &site.spec.places[j];
            let takes_land = match other {
                Place::Landmark { .. } => j < i,
                Place::Model { .. } => true,
                _ => false,
            };
            takes_land && near.distance(other.at().into()) < SAME_SPOT_M
        };
        if let Some(j) = spots.at(near).find(shares_spot) {
            return Err(refuse(format!(
                "is on the same spot as `places[{j}]`; move one of them to the side or across the street"
            )));
        }
        if kind == LandmarkKind::Lighthouse && !is_by_water(surveyor.terrain, near) {
            return Err(refuse(format!("has no water within {FARTHEST_FROM_WATER_M} m; move it to the shore")));
        }
        counts[kind as usize] += 1;
        let seed = site.seed.named("placed").named(kind.name()).numbered(counts[kind as usize]);
        // One that is asked for on a square or in a park stands beside it.
        let open = surveyor.blocks_near(near, 0.0).into_iter().map(|(_, block)| &surveyor.blocks[block]);
        let open = open.filter(|block| block.land_use != BlockUse::Built);
        let reach = TERMS.reach + open.map(|block| block.outline.edge_distance(near)).sum::<f64>().round();
        let largest = automatic::largest(kind, surveyor.hectares);
        let wish = Wish { kind, near, largest, seed, terms: Terms { reach, ..TERMS } };
        if let Err(obstacle) = surveyor.reserve(&wish) {
            return Err(refuse(explain(obstacle, &wish, surveyor)));
        }
    }
    Ok(())
}

fn explain(obstacle: Obstacle, wish: &Wish, surveyor: &Surveyor) -> String {
    let (reach, least) = (wish.terms.reach, surveyor.least_land(wish).ceil());
    match obstacle {
        Obstacle::NoStreet | Obstacle::NoRoom if surveyor.terrain.water_depth(wish.near) > 0.0 => {
            format!("is in the water, with no site on a street within {reach} m; move it ashore")
        }
        Obstacle::NoStreet => format!(
            "has no street beside building land within {reach} m; move it, or draw one there in `extra_streets`"
        ),
        Obstacle::NoRoom => format!(
            "needs {} m along a street and {} m behind it, and no free block within {reach} m is large enough; \
             move it, or widen the streets' `spacing`",
            least.x, least.y
        ),
        Obstacle::Taken => format!("has no room, because other landmarks take the land within {reach} m; move it"),
        Obstacle::Steep => format!("is on ground too steep for a terrace, as is all within {reach} m; move it"),
    }
}

fn is_by_water(terrain: &Terrain, point: Point) -> bool {
    const STEP_M: f64 = 6.0;
    let mut circles =
        (1..=(FARTHEST_FROM_WATER_M / STEP_M) as usize).map(|i| ring::circle(point, STEP_M * i as f64, 6 * i));
    circles.any(|circle| circle.into_iter().any(|at| terrain.water_depth(at) > 0.0))
}
