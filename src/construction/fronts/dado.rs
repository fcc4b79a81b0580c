//! A band of paint along the foot of a wall.

use super::Front;
use crate::config::Pattern;
use crate::mesh::MeshBuilder;

const HEIGHT_M: f64 = 0.62;
/// It lies behind the door's leaf.
const THICKNESS_M: f64 = 0.015;
/// The ground may sag this far between two bays' ends.
const BURIED_M: f64 = 0.6;

impl Front<'_> {
    /// In the shutters' colour, thinned. It climbs with the street.
    pub(super) fn dado(&self, mesh: &mut MeshBuilder) {
        let wall = self.look.upper;
        let paint = Pattern::Plaster.in_colour(wall.paint.mixed(wall.colour, 0.25));
        let foot = |bay: u32| {
            let at = self.at(bay.into(), 0);
            (at + self.out() * THICKNESS_M).extend(self.ground(at))
        };
        for (left, right) in (0..self.bays()).map(|bay| (foot(bay), foot(bay + 1))) {
            let corners = [(left, -BURIED_M), (right, -BURIED_M), (right, HEIGHT_M), (left, HEIGHT_M)];
            mesh.face(&corners.map(|(at, up)| at.with_z(at.z + up)), paint);
        }
    }
}
