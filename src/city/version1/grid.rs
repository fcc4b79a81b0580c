//! Two central avenues, straight streets at random gaps, and diagonal avenues.

use crate::city::plan::profile::{Profile, TemporalStreet};
use crate::city::sites::Site;
use crate::config::{Grid, Pair};
use crate::geom::{Bounds, Point, heading};
use crate::noise::Random;

/// Lines run this far past the outline, so that they surely cross it.
const OVERSHOOT_M: f64 = 5.0;

pub fn lay_out(site: &Site, grid: &Grid, random: &mut Random) -> Vec<TemporalStreet> {
    let axis = grid.rotation.map_or(site.spec.area.axis(), |degrees| heading(degrees.to_radians()));
    let frame = Bounds::in_frame(&site.outline, axis);
    let half = frame.size() / 2.0;
    let line = |through: Point, reach: Point| {
        [through - reach, through + reach].map(|p| axis.rotate(frame.centre() + p)).to_vec()
    };

    let (avenue, street) = (Profile::avenue(&site.spec), Profile::street(&site.spec));
    let mut streets = Vec::new();
    for (across, Pair(least, most)) in [(Point::X, grid.block_length.unwrap_or(grid.spacing)), (Point::Y, grid.spacing)]
    {
        let reach = across.perp() * (half.dot(across.perp()).abs() + OVERSHOOT_M);
        streets.push(avenue.along(line(Point::ZERO, reach)));
        for side in [-1.0, 1.0] {
            let gaps = random.gaps(half.dot(across), least, most);
            let mut distance = 0.0;
            for gap in &gaps[..gaps.len() - 1] {
                distance += gap;
                streets.push(street.along(line(across * side * distance, reach)));
            }
        }
    }
    for i in 0..grid.diagonals {
        let corner = Point::new(half.x, if i % 2 == 0 { half.y } else { -half.y });
        // The first two join opposite corners; later ones run beside them, ever farther out.
        let shift = [0.0, 0.5, -0.5, 1.0][i as usize / 2];
        streets.push(avenue.along(line(Point::new(half.x * shift, 0.0), corner * 1.1)));
    }
    streets
}
