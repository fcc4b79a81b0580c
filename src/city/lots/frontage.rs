//! The stretches of a block that face a street.

use crate::city::plan::Block;
use crate::city::sites::Site;
use crate::geom::{Point, Polygon, line, ring, turn};

/// A frontage runs on through gentler turns than this.
const CORNER_RADIANS: f64 = 0.6;

/// A stretch of a core's outline that faces a street, from corner to corner.
pub struct Frontage {
    pub points: Vec<Point>,
    /// The direction into the block of the lot line at each end.
    pub end_lines: [Point; 2],
}

impl Frontage {
    /// The parts of a stretch that none of the convex `claims` takes, and that are long enough for a house.
    pub fn outside(&self, claims: &[&[Point]], [first, last]: [f64; 2]) -> Vec<[f64; 2]> {
        const STEP_M: f64 = 0.5;
        const SHORTEST_M: f64 = 5.5;
        /// A claim that comes this near leaves no depth to build on.
        const PROBE_M: f64 = 5.0;
        if claims.is_empty() {
            return vec![[first, last]];
        }
        let is_claimed = |along: &f64| {
            let (point, direction) = line::walk(&self.points, *along);
            claims.iter().any(|claim| ring::contains(claim, point + direction.perp() * PROBE_M))
        };
        let steps = ((last - first) / STEP_M).ceil().max(1.0);
        let probes: Vec<f64> = (0..=steps as usize).map(|step| first + (last - first) * step as f64 / steps).collect();
        if !probes.iter().any(is_claimed) {
            return vec![[first, last]];
        }
        let spans = probes.split(is_claimed).filter_map(|free| Some([*free.first()?, *free.last()?]));
        spans.filter(|[from, to]| to - from >= SHORTEST_M).collect()
    }

    /// Divides a long stretch where it crosses a lattice that is tied to the world, so that an edit at one end leaves
    /// the flats at the other as they were.
    pub fn rows(&self, [first, last]: [f64; 2]) -> Vec<[f64; 2]> {
        const LATTICE_M: f64 = 110.0;
        const SHORTEST_ROW_M: f64 = 45.0;
        let (mut cuts, mut start) = (vec![first], 0.0);
        for pair in self.points.windows(2) {
            let (axis, length) = ((pair[1] - pair[0]).abs().max_position(), pair[0].distance(pair[1]));
            let [from, to] = [pair[0], pair[1]].map(|end| end[axis] / LATTICE_M);
            let lines = from.min(to).floor() as i32 + 1..=from.max(to).floor() as i32;
            let mut crossings: Vec<f64> =
                lines.map(|line| start + length * (f64::from(line) - from) / (to - from)).collect();
            crossings.sort_by(f64::total_cmp);
            for along in crossings {
                if along > cuts[cuts.len() - 1] + SHORTEST_ROW_M && along < last - SHORTEST_ROW_M {
                    cuts.push(along);
                }
            }
            start += length;
        }
        cuts.push(last);
        cuts.windows(2).map(|pair| [pair[0], pair[1]]).collect()
    }
}

/// Those on a shopping street first, and then the longest, since the first to be lined takes the corners.
pub fn frontages(core: &Polygon, block: &Block, site: &Site) -> Vec<Frontage> {
    let inner = core.holes.iter().filter(|_| site.version > 1);
    let mut found: Vec<Frontage> =
        [&core.outer].into_iter().chain(inner).flat_map(|it| frontages_along(it, block, site)).collect();
    found.sort_by_key(|it| (!site.shopping.are_faced_by(&it.points), -(line::length(&it.points).round() as i64)));
    found
}

/// From version 2, a side that is right at the kerb has no street: it is on narrow steps or an open edge.
fn frontages_along(outline: &[Point], block: &Block, site: &Site) -> Vec<Frontage> {
    let count = outline.len();
    let at = |i: usize| outline[i % count];
    let least = if site.version > 1 { block.sidewalk_width - 0.35 } else { 0.0 };
    let direction = |i: usize| (at(i + 1) - at(i)).normalize();
    let on_street = |i: usize| {
        let middle = at(i).midpoint(at(i + 1));
        let to_kerb = block.kerb.edge_distance(middle);
        let is_by_open_edge =
            || site.spec.is_open() && ring::closest(&site.outline, middle).distance(middle) < to_kerb + 0.05;
        (least..block.sidewalk_width + 0.25).contains(&to_kerb) && !is_by_open_edge()
    };
    let on_street: Vec<bool> = (0..count).map(on_street).collect();
    let bend_before = |i: usize| turn(direction(i + count - 1), direction(i));
    let mut starts: Vec<usize> = (0..count)
        .filter(|&i| bend_before(i).abs() > CORNER_RADIANS || on_street[i] != on_street[(i + count - 1) % count])
        .collect();
    starts.push(starts.first().map_or(0, |first| first + count));
    if starts.len() == 1 {
        starts.push(count);
    }
    // At a blunt corner the lot follows the side street, where a square lot would leave a wedge.
    let is_blunt = |i: usize| (CORNER_RADIANS..1.57).contains(&bend_before(i));
    let frontage = |(first, last): (usize, usize)| Frontage {
        points: (first..=last).map(at).collect(),
        end_lines: [
            if is_blunt(first) { -direction(first + count - 1) } else { direction(first).perp() },
            if is_blunt(last) { direction(last) } else { direction(last - 1).perp() },
        ],
    };
    starts.windows(2).filter(|pair| on_street[pair[0]]).map(|pair| frontage((pair[0], pair[1]))).collect()
}
