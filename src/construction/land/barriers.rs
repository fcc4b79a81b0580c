//! Mapped walls, fences and hedges. They open for streets and paths, at gates, and on the way to each door.

use crate::city::land::SpotKind;
use crate::construction::fence::Run;
use crate::construction::{Areas, Constructor};
use crate::geom::{Bounds, Point, line};
use crate::shell::exterior::Door;

const POST_M: f64 = 0.5;
const HALF_GAP_M: f64 = 1.2;
/// A door's way to the street is no longer than this.
const LONGEST_APPROACH_M: f64 = 40.0;

/// Those of one cell.
pub fn runs(city: &Constructor, areas: &Areas) -> Vec<Run> {
    let (plan, mut runs) = (&city.plan, Vec::new());
    for barrier in plan.land.barriers.near(areas.cell) {
        let Some([enters, leaves]) = areas.cell.span_of(barrier.ends[0], barrier.ends[1]) else { continue };
        let ends = [enters, leaves].map(|share| barrier.ends[0].lerp(barrier.ends[1], share));
        let bounds = Bounds::of(&ends);
        let mut openings: Vec<[Point; 2]> = Vec::new();
        for building in city.buildings_near(bounds.grown(LONGEST_APPROACH_M)) {
            let (door, front) = (building.door.truncate(), plan.flats[building.flat].front);
            openings.push([door, front + building.door_facing() * 2.0 * HALF_GAP_M]);
            openings.extend(city.row_doors(building).iter().map(Door::approach));
        }
        let gates = plan.land.spots.near(bounds.grown(HALF_GAP_M)).filter(|spot| spot.kind == SpotKind::Gate);
        openings.extend(gates.map(|gate| [gate.at; 2]));
        openings.retain(|opening| Bounds::of(opening).grown(HALF_GAP_M).meets(bounds));
        let walls: Vec<_> = city.buildings_near(bounds).map(|building| &building.footprint).collect();
        let is_open = |post: Point| {
            !areas.parcels.iter().any(|parcel| !parcel.cover.is_water() && parcel.holds(post))
                || openings.iter().any(|&[a, b]| line::closest_on_segment(a, b, post).distance(post) < HALF_GAP_M)
                || walls.iter().any(|footprint| footprint.contains(post))
                || super::tracks::is_near(city, post, 0.0)
        };
        let masonry = city.style_at(bounds.centre()).retaining.finish();
        for stretch in line::densify(&ends, POST_M).split(|&post| is_open(post)).filter(|stretch| stretch.len() > 1) {
            let ends = [stretch[0], stretch[stretch.len() - 1]];
            if ends[0].distance(ends[1]) > 0.1 {
                runs.push(Run { ends, kind: barrier.kind, masonry, is_low: barrier.is_low });
            }
        }
    }
    runs
}
