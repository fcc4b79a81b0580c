//! Gets a walker out of whatever a revision has built round them, or they have stopped flying in.

use super::{Walker, World};
use crate::geom::{angle_of, heading};

/// A walker who is left higher than this over the floor is not let fall.
const LONGEST_DROP_M: f64 = 2.0;

impl World {
    /// Moves a walker who is on foot in a wall, in furniture or under the ground to the nearest clear floor. From a
    /// building that has no rooms, that is the sidewalk. One whose floor has gone is put down on what is under them.
    pub fn rescue(&mut self, walker: &mut Walker) {
        if walker.is_flying {
            return;
        }
        let (mut feet, collider) = (walker.feet, &mut self.collider);
        if walker.is_grounded && collider.trap(feet).is_none() {
            let floor = collider.footing(feet).map_or_else(|| collider.floor(feet), |footing| footing.height);
            if floor.is_finite() && feet.z - floor > LONGEST_DROP_M {
                feet.z = floor;
            }
        }
        walker.feet = feet;
        if let Some(building) = collider.trap(feet) {
            match collider.indoors.refuge(building, feet) {
                Some(refuge) => walker.feet = refuge,
                None => self.put_on_sidewalk(walker),
            }
        } else if collider.footing(feet).is_none() && collider.is_buried(feet) {
            walker.feet = self.set_down(feet.truncate());
        }
    }

    pub(super) fn put_on_sidewalk(&mut self, walker: &mut Walker) {
        let (feet, along) = self.landing(walker.feet.truncate());
        // Facing as before, the walker might see only the wall.
        (walker.feet, walker.yaw) = (feet, angle_of(along * along.dot(heading(walker.yaw)).signum()));
    }
}
