//! Air conditioners under some of the windows.

use super::{Front, Window};
use crate::construction::pattern::glossy;
use crate::construction::trim::band;
use crate::mesh::MeshBuilder;

const SHARE_OF_WINDOWS: f64 = 0.3;
const WIDTH_M: f64 = 0.75;
const DEPTH_M: f64 = 0.34;

impl Front<'_> {
    pub(super) fn air_conditioners(&self, windows: &[Window], mesh: &mut MeshBuilder) {
        let mut random = self.building.seed.named("air conditioners").at(self.wall.edge.0.as_ivec2()).stream();
        for Window { edge: (left, right), heights: [sill, _], .. } in windows.iter().filter(|it| it.floor > 0) {
            if !random.chance(SHARE_OF_WINDOWS) {
                continue;
            }
            let (along, middle) = ((*right - *left).normalize_or_zero(), left.lerp(*right, random.between(0.3, 0.7)));
            let span = |half: f64| (middle - along * half, middle + along * half);
            band(span(WIDTH_M / 2.0), DEPTH_M, [sill - 0.62, sill - 0.14], glossy(0xCFCDC4, 70, 0), mesh);
            let ((from, to), out) = (span(0.36 * WIDTH_M), self.out() * (DEPTH_M + 0.01));
            mesh.wall(from + out, to + out, [sill - 0.56, sill - 0.2], glossy(0x5C5E60, 40, 0));
        }
    }
}
