//! One side of a vehicle, as it is built. Both sides are built as the left one, and then one is mirrored.

use super::Level;
use super::finishes::{DARK_GLASS, MIRROR, PANE, PLASTIC, PLATE, UNDERSIDE};
use super::shell::{Shell, View, chamfered};
use super::signs::{PLATE_SIZE_M, Sign};
use super::solids::{block, panel, tube};
use crate::geom::Point;
use crate::mesh::MeshBuilder;
use glam::DVec3;

pub struct Half {
    pub level: Level,
    /// The other side is the driver's.
    pub is_kerbside: bool,
    pub body: MeshBuilder,
    pub glass: MeshBuilder,
    pub wheels: MeshBuilder,
    pub signs: Vec<Sign>,
}

impl Half {
    pub fn new(level: Level, is_kerbside: bool) -> Self {
        let [body, glass, wheels] = Default::default();
        Self { level, is_kerbside, body, glass, wheels, signs: Vec::new() }
    }

    pub fn is_fine(&self) -> bool {
        self.level == Level::Fine
    }

    /// An outline with rounded corners, if they would show.
    pub fn rounded(&self, outline: &[Point], reach: f64) -> Vec<Point> {
        if self.is_fine() { chamfered(outline, reach) } else { outline.to_vec() }
    }

    /// A window: an opening with a pane in it, or from afar a dark patch.
    pub fn glaze(&mut self, shell: &mut Shell, view: View, outline: &[Point]) {
        if !self.is_fine() {
            return shell.cover(view, outline, 3, DARK_GLASS);
        }
        shell.cut(view, outline).build_as(PANE, &mut self.glass);
    }

    /// A sign that lies across the middle belongs to one half only.
    pub fn put_up(&mut self, sign: Sign) {
        if self.is_kerbside {
            self.signs.push(sign);
        }
    }

    /// A number plate at a height, on a surface at `x`.
    pub fn plate(&mut self, x: f64, z: f64) {
        let (end, half) = (x.signum(), PLATE_SIZE_M / 2.0);
        let face = x + 0.008 * end;
        if self.level <= Level::Coarse {
            panel([face, 0.0, z - half.y], [face, half.x, z + half.y], DVec3::X * end, PLATE, &mut self.body);
        }
        if self.is_fine() {
            let (front, back) = (face - 0.002 * end, face - 0.07 * end);
            let (min, max) =
                ([front.min(back), 0.0, z - half.y - 0.008], [front.max(back), half.x + 0.008, z + half.y + 0.008]);
            block(min, max, PLASTIC, &mut self.body);
            self.put_up(Sign::plate(face, z, end));
        }
    }

    /// The floor pan, from tail to nose and out to `side`. Only from near by can one look under a vehicle.
    pub fn underside(&mut self, [tail, nose]: [f64; 2], side: f64, [bottom, top]: [f64; 2]) {
        if self.level <= Level::Medium {
            block([tail, 0.0, bottom], [nose, side, top], UNDERSIDE, &mut self.body);
        }
    }

    /// A tall mirror on an arm, as trucks and buses have.
    pub fn hung_mirror(&mut self, mount: DVec3, middle: DVec3) {
        let DVec3 { x, y, z } = middle;
        if self.level <= Level::Medium {
            block([x - 0.03, y - 0.09, z - 0.19], [x + 0.04, y + 0.09, z + 0.19], PLASTIC, &mut self.body);
            tube(&[mount, middle.with_z(mount.z), middle], 0.018, PLASTIC, &mut self.body);
        }
        if self.is_fine() {
            panel(
                [x - 0.032, y - 0.075, z - 0.17],
                [x - 0.032, y + 0.075, z + 0.17],
                DVec3::NEG_X,
                MIRROR,
                &mut self.body,
            );
        }
    }
}
