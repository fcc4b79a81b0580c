//! One-way streets must leave cars a way back.

use super::drawn::DrawnStreets;
use crate::city::plan::Street;
use crate::config::Problem;
use crate::geom::strongly_connected_parts;

/// A problem for each drawn street that leads cars to where they cannot return from.
pub fn traps(streets: &[Street], intersections: usize, drawn: &DrawnStreets) -> Vec<Problem> {
    if !streets.iter().any(|street| street.one_way) {
        return Vec::new();
    }
    let mut ways = Vec::new();
    for street in streets.iter().filter(|street| street.class.carries_cars()) {
        ways.push([street.from, street.to]);
        ways.extend((!street.one_way).then_some([street.to, street.from]));
    }
    let parts = strongly_connected_parts(intersections, ways);
    let mut problems: Vec<Problem> = Vec::new();
    for street in streets.iter().filter(|street| street.one_way && parts[street.from] != parts[street.to]) {
        let Some((drawn, _)) = drawn.along(&street.flat_points()) else { continue };
        let at = street.points[0].midpoint(street.points[street.points.len() - 1]);
        problems.push(drawn.site.problem_with(
            &format!("extra_streets[{}].one_way", drawn.number),
            format!(
                "leaves cars no way back around ({:.0}, {:.0}); join both its ends to other streets for cars",
                at.x, at.y
            ),
        ));
    }
    problems.sort_by(|a, b| a.path.cmp(&b.path));
    problems.dedup_by(|a, b| a.path == b.path);
    problems
}
