//! Café tables outside the shops of pedestrian streets.

use super::square::CANVASES;
use crate::city::{Building, KERB_HEIGHT_M, StreetClass};
use crate::config::Glazing;
use crate::construction::{Areas, Constructor, Fixture, Placement, Prop};
use crate::geom::{Bounds, Point, line};
use crate::mesh::Colour;
use crate::shell::exterior::Look;

const SPACING_M: f64 = 3.0;
/// Tables stand this far out from the kerb's line, so that both the sidewalk and the middle of the street stay clear.
const FROM_KERB_M: f64 = 0.45;
const NARROWEST_STREET_M: f64 = 3.5;
/// A narrower street has tables on one side only.
const NARROWEST_WITH_TWO_SIDES_M: f64 = 5.0;
/// People cross at each mouth.
const FROM_MOUTH_M: f64 = 4.5;
const FARTHEST_SHOP_M: f64 = 8.5;
const SHARE_OF_SHOPS: f64 = 0.6;
const PARASOL_RADIUS_M: f64 = 1.4;
/// Across one table.
const MOST_FALL_M: f64 = 0.26;

pub fn line_pedestrian_streets(city: &Constructor, areas: &Areas, placed: &mut Vec<Placement>) {
    for street in city.roads.streets_near(areas.cell) {
        if street.class != StreetClass::Path || street.width < NARROWEST_STREET_M {
            continue;
        }
        let (points, [start, end]) = (street.flat_points(), street.mouths);
        let sides: &[f64] = if street.width < NARROWEST_WITH_TWO_SIDES_M { &[1.0] } else { &[-1.0, 1.0] };
        let stops = ((end - start - 2.0 * FROM_MOUTH_M) / SPACING_M + 1.0).max(0.0) as usize;
        for (stop, &side) in (0..stops).flat_map(|stop| sides.iter().map(move |side| (stop, side))) {
            let (middle, along) = line::walk(&points, start + FROM_MOUTH_M + SPACING_M * stop as f64);
            let point = middle + along.perp() * (street.middle_offset + side * (street.width / 2.0 - FROM_KERB_M));
            // A neighbouring cell's furniture is not known here.
            if !areas.cell.grown(-PARASOL_RADIUS_M).contains(point) || areas.lift(point) != Some(KERB_HEIGHT_M) {
                continue;
            }
            let Some(cafe) = cafe_behind(city, point, along.perp() * side) else { continue };
            let fall = (city.height(point + along) - city.height(point - along)).abs();
            let gap = placed.iter().map(|it| it.at.truncate().distance(point) - it.reach()).fold(f64::MAX, f64::min);
            if fall < MOST_FALL_M && gap > 1.0 {
                let mut random = cafe.seed.named("parasols").stream();
                let is_shaded = random.chance(0.7) && gap > PARASOL_RADIUS_M;
                let fixture = if is_shaded { Fixture::Parasol } else { Fixture::Table };
                placed.push(city.stand(Prop::Fixture(fixture), point, along, 1.0, Colour(random.pick(&CANVASES))));
            }
        }
    }
}

/// The shop that faces a point from this way, if it serves outside and its door is not right there.
fn cafe_behind(city: &Constructor, point: Point, way: Point) -> Option<&Building> {
    let sight = [point, point + way * FARTHEST_SHOP_M];
    let building = city.buildings_near(Bounds::of(&sight)).find(|it| it.footprint.distance_to_line(&sight) == 0.0)?;
    let is_shop =
        Look::of(building, city.shop_share(building), &mut building.seed.stream()).street_level.windows.glazing
            == Glazing::Shop;
    let is_at_door = way.perp_dot(building.door.truncate() - point).abs() < 1.2;
    let faces_street = building.door_facing().dot(way) < -0.5;
    (is_shop && building.model.is_none() && faces_street && !is_at_door && building.has("tables", SHARE_OF_SHOPS))
        .then_some(building)
}
