//! The transverse Mercator projection about a place on the WGS 84 ellipsoid, true to scale on its meridian.
//!
//! These are Krüger's series to the fourth power of the third flattening, which are good to well under a millimetre.

use super::Point;
use libm::{asin, atan2, atanh, cos, cosh, hypot, sin, sinh};

pub const EQUATOR_RADIUS_M: f64 = 6_378_137.0;
pub const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;
const FLATTENING: f64 = 1.0 / 298.257_223_563;
/// The third flattening, and its powers.
const N: f64 = FLATTENING / (2.0 - FLATTENING);
const N2: f64 = N * N;
const N3: f64 = N2 * N;
const N4: f64 = N2 * N2;
/// Of the circle that is as long as a meridian.
const RECTIFYING_RADIUS_M: f64 = EQUATOR_RADIUS_M / (1.0 + N) * (1.0 + N2 / 4.0 + N4 / 64.0);

/// From the conformal sphere's projection to the ellipsoid's, and back.
const TO_ELLIPSOID: [f64; 4] = [
    N / 2.0 - N2 * 2.0 / 3.0 + N3 * 5.0 / 16.0 + N4 * 41.0 / 180.0,
    N2 * 13.0 / 48.0 - N3 * 3.0 / 5.0 + N4 * 557.0 / 1440.0,
    N3 * 61.0 / 240.0 - N4 * 103.0 / 140.0,
    N4 * 49561.0 / 161_280.0,
];
const TO_SPHERE: [f64; 4] = [
    N / 2.0 - N2 * 2.0 / 3.0 + N3 * 37.0 / 96.0 - N4 / 360.0,
    N2 / 48.0 + N3 / 15.0 - N4 * 437.0 / 1440.0,
    N3 * 17.0 / 480.0 - N4 * 37.0 / 840.0,
    N4 * 4397.0 / 161_280.0,
];
/// From conformal latitude to geodetic.
const TO_GEODETIC: [f64; 4] = [
    N * 2.0 - N2 * 2.0 / 3.0 - N3 * 2.0 + N4 * 116.0 / 45.0,
    N2 * 7.0 / 3.0 - N3 * 8.0 / 5.0 - N4 * 227.0 / 45.0,
    N3 * 56.0 / 15.0 - N4 * 136.0 / 35.0,
    N4 * 4279.0 / 630.0,
];

/// Places are longitude and latitude in degrees, and points are metres east and north of the origin.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LocalProjection {
    meridian: f64,
    /// The origin's distance from the equator.
    northing: f64,
}

impl LocalProjection {
    pub fn about(origin: Point) -> Self {
        let from_equator = Self { meridian: origin.x, northing: 0.0 };
        Self { northing: from_equator.project(origin).y, ..from_equator }
    }

    pub fn project(self, place: Point) -> Point {
        let (longitude, sine) = ((place.x - self.meridian).to_radians(), sin(place.y.to_radians()));
        let eccentricity = (FLATTENING * (2.0 - FLATTENING)).sqrt();
        let conformal_tangent = sinh(atanh(sine) - eccentricity * atanh(eccentricity * sine));
        let on_sphere =
            Point::new(atanh(sin(longitude) / hypot(1.0, conformal_tangent)), atan2(conformal_tangent, cos(longitude)));
        (on_sphere + series(TO_ELLIPSOID, on_sphere)) * RECTIFYING_RADIUS_M - Point::Y * self.northing
    }

    /// Longitudes run on past 180.
    pub fn unproject(self, point: Point) -> Point {
        let on_ellipsoid = (point + Point::Y * self.northing) / RECTIFYING_RADIUS_M;
        let Point { x: east, y: north } = on_ellipsoid - series(TO_SPHERE, on_ellipsoid);
        let conformal = asin(sin(north) / cosh(east));
        let latitude = conformal + series(TO_GEODETIC, Point::Y * conformal).y;
        Point::new(self.meridian + atan2(sinh(east), cos(north)).to_degrees(), latitude.to_degrees())
    }
}

/// The sum of each coefficient times sin(2jζ), for the complex number ζ = north + i east.
fn series(coefficients: [f64; 4], at: Point) -> Point {
    let term = |(coefficient, multiple): (f64, f64)| {
        let Point { x: east, y: north } = at * multiple;
        Point::new(cos(north) * sinh(east), sin(north) * cosh(east)) * coefficient
    };
    coefficients.into_iter().zip([2.0, 4.0, 6.0, 8.0]).map(term).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_and_back_is_the_same_point() {
        for origin in [(0.0, 0.0), (10.7, 59.9), (179.9, -85.0)].map(Point::from) {
            let projection = LocalProjection::about(origin);
            assert_eq!(projection.project(origin), Point::ZERO);
            for point in [(0.0, 0.0), (13_000.0, -200.0), (-100_000.0, 100_000.0)].map(Point::from) {
                assert!(projection.project(projection.unproject(point)).distance(point) < 1e-4, "{origin} {point}");
            }
        }
    }
}
