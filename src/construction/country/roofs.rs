//! The roof of a plain rectangular building.

use crate::config::Pattern;
use crate::construction::{Detail, Meshes};
use crate::geom::{Point, ring};
use crate::mesh::{Colour, Finish};
use crate::shell::exterior::{Facing, Windows};
use glam::DVec3;

const OVERHANG_M: f64 = 0.4;
const THICKNESS_M: f64 = 0.16;
const PARAPET_M: f64 = 0.6;
const DECK: Finish = Pattern::Slabs.in_colour(Colour(0xA88468));
const TRIM: Finish = Pattern::Plaster.in_colour(Colour(0x5A4A3C));

pub struct Roofing {
    /// At the height of the eaves.
    pub centre: DVec3,
    /// The way that the ridge runs.
    pub along: Point,
    /// Along the ridge, and across it.
    pub size: Point,
    /// Whether it overhangs each way. It does not over a party wall.
    pub overhangs: [bool; 2],
    /// As rise over run. 0 is flat.
    pub pitch: f64,
    pub is_hipped: bool,
    pub covering: Finish,
    pub gables: Facing,
    /// The width and height of a gable's panels, if it is framed.
    pub bay: Point,
}

impl Roofing {
    pub fn ridge_height(&self) -> f64 {
        self.centre.z + (self.pitch * self.size.y / 2.0).max(PARAPET_M)
    }

    pub fn build(&self, detail: Detail, meshes: &mut Meshes) {
        if self.pitch == 0.0 {
            return self.flat(meshes);
        }
        let (half, rise) = (self.size / 2.0, self.pitch * self.size.y / 2.0);
        let overhang = Point::from(self.overhangs.map(|has| if has { OVERHANG_M } else { 0.0 }));
        let (reach, hem) = (half + overhang, -self.pitch * overhang.y);
        let half_ridge = if self.is_hipped { (half.x - half.y).max(0.1) } else { reach.x };
        let is_thick = detail != Detail::Far;
        let lift = DVec3::Z * if is_thick { THICKNESS_M } else { 0.0 };
        for along in [self.along, -self.along] {
            let at = |x: f64, y: f64, z: f64| self.centre + along.rotate(Point::new(x, y)).extend(z);
            let mut slope = |corners: &[DVec3]| {
                meshes.solid.face(&corners.iter().map(|&corner| corner + lift).collect::<Vec<_>>(), self.covering);
                if is_thick {
                    meshes.solid.face(&corners.iter().rev().copied().collect::<Vec<_>>(), TRIM);
                    meshes.solid.face(&[corners[0], corners[1], corners[1] + lift, corners[0] + lift], TRIM);
                }
            };
            let (near, far, tip) = (at(reach.x, -reach.y, hem), at(reach.x, reach.y, hem), at(half_ridge, 0.0, rise));
            slope(&[at(-reach.x, -reach.y, hem), near, tip, at(-half_ridge, 0.0, rise)]);
            if self.is_hipped {
                slope(&[near, far, tip]);
                continue;
            }
            self.gable([at(half.x, -half.y, 0.0), at(half.x, half.y, 0.0), at(half.x, 0.0, rise)], meshes);
            if is_thick {
                for (a, b) in [(near, tip), (tip, far)] {
                    meshes.solid.face(&[a, b, b + lift, a + lift], TRIM);
                }
            }
        }
    }

    /// A tiled terrace within a parapet.
    fn flat(&self, meshes: &mut Meshes) {
        let outline = |inset: f64| ring::rectangle(self.centre.truncate(), self.size - 2.0 * inset, self.along);
        let (outer, inner, heights) = (outline(0.0), outline(0.3), [self.centre.z, self.ridge_height()]);
        for ((a, b), (c, d)) in ring::edges(&outer).zip(ring::edges(&inner)) {
            meshes.solid.wall(a, b, heights, self.gables.blank());
            meshes.solid.wall(d, c, heights, self.gables.blank());
            meshes.solid.face(&[a, b, d, c].map(|corner| corner.extend(heights[1])), self.gables.blank());
        }
        meshes.solid.face(&inner.iter().map(|corner| corner.extend(heights[0])).collect::<Vec<_>>(), DECK);
    }

    fn gable(&self, corners @ [left, right, tip]: [DVec3; 3], meshes: &mut Meshes) {
        if !self.gables.pattern.is_framing() {
            return meshes.solid.face(&corners, self.gables.blank());
        }
        let (along, width) = (right - left).truncate().normalize_and_length();
        let bays = (width / self.bay.x).round().max(1.0);
        let outline = [Point::ZERO, Point::X * bays, Point::new(bays / 2.0, (tip.z - left.z) / self.bay.y)];
        let bay = self.bay.with_x(width / bays);
        self.gables.with(Windows::NONE).piece(&outline, (left, along), bay, 2, &mut meshes.facades);
    }
}
