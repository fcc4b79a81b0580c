//! On ground that is steeper than a street may be, streets that follow its contours take the place of the pattern's.
//!
//! Their levels are tied to the world. Where the slope doubles, every second one stops, which keeps them a block apart.

use super::segmentation::segment;
use crate::city::plan::network::Edge;
use crate::city::plan::profile::{Profile, TemporalStreet};
use crate::city::sites::Site;
use crate::city::sites::landform::{LANDFORM_CELL_M, Landform, STEEPEST_BUILT};
use crate::city::sites::lattice::Lattice;
use crate::geom::{Point, line};
use glam::IVec2;

/// The ground where streets follow contours.
pub struct Hillside<'a> {
    pub landform: &'a Landform,
    /// As rise over run.
    gentlest: f64,
    /// The least distance between two contour streets.
    pub gap: f64,
}

impl<'a> Hillside<'a> {
    pub fn new(site: &Site, landform: &'a Landform, max_grade: f64) -> Self {
        let built = site.spec.street_width + 2.0 * site.spec.sidewalk_width;
        let gap = (0.8 * site.spec.streets.spacing().0).max(built + 28.0);
        Self { landform, gentlest: (0.95 * max_grade).clamp(0.06, 0.2), gap }
    }

    pub fn is_anywhere(&self) -> bool {
        self.landform.squares().any(|(_, steepness)| steepness > self.gentlest)
    }

    pub fn holds(&self, point: Point) -> bool {
        self.landform.steepness(point) > self.gentlest
    }

    pub fn holds_most_of(&self, edge: &Edge) -> bool {
        let length = edge.length();
        [0.2, 0.5, 0.8].into_iter().filter(|share| self.holds(line::walk(&edge.points, share * length).0)).count() > 1
    }

    /// `base` is one of the levels: the sea's, if there is one.
    pub fn contours(&self, profile: Profile, base: f64) -> Vec<TemporalStreet> {
        let interval = 2.0 * self.gentlest * self.gap;
        let mut pieces = Vec::new();
        for (square, steepness) in self.landform.squares().filter(|it| it.1 > self.gentlest && it.1 < STEEPEST_BUILT) {
            let levels = self.landform.heights_of(square).map(|height| (height - base) / interval);
            let [lowest, highest] = [f64::min, f64::max].map(|pick| levels.into_iter().fold(levels[0], pick));
            let stride = ((steepness * self.gap / interval).ceil() as u32).next_power_of_two() as i32;
            for level in (lowest.floor() as i32 + 1..=highest.floor() as i32).filter(|level| level % stride == 0) {
                let crossings = crossings(square, levels.map(|it| it - f64::from(level)));
                pieces.extend(crossings.chunks_exact(2).map(|ends| profile.along(ends.to_vec())));
            }
        }
        let network = segment(&pieces);
        let (mut parts, mut lengths) = (network.components(), vec![0.0; network.nodes.len()]);
        network.edges.iter().for_each(|edge| lengths[parts.of(edge.from)] += edge.length());
        network.edges.iter().filter(|edge| lengths[parts.of(edge.from)] > self.gap).map(Edge::street).collect()
    }
}

/// Where the sides of a square pass through zero, by marching squares.
fn crossings(square: IVec2, values: [f64; 4]) -> Vec<Point> {
    let corners = Lattice::corners_of(square).map(|corner| corner.as_dvec2() * LANDFORM_CELL_M);
    let sides = (0..4).map(|i| (i, (i + 1) % 4)).filter(|&(i, j)| (values[i] < 0.0) != (values[j] < 0.0));
    sides.map(|(i, j)| corners[i].lerp(corners[j], values[i] / (values[i] - values[j]))).collect()
}
