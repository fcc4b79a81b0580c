//! The number beside each door.

use super::Constructor;
use super::lettering::{Inscription, Lettering, length_of};
use super::pattern::glossy;
use crate::mesh::{Class, Finish};
use crate::shell::exterior::Door;

const ENAMEL: Finish = glossy(0xECE8DC, 150, 40);
const FIGURES: Finish = glossy(0x1C2230, 110, 0);
const ABOVE_FLOOR_M: f64 = 1.6;
const BEFORE_WALL_M: f64 = 0.02;
/// From a door to its plate, which clears the door's frame.
const BESIDE_DOOR_M: f64 = 0.2;
const FIGURE_M: f64 = 0.1;
const LONGEST_M: f64 = 0.3;
const MARGIN_M: f64 = 0.035;

/// A landmark and a user's model have doors of their own making, and get none.
pub fn put_up(city: &Constructor, number: usize, lettering: &mut Lettering) {
    let building = &city.plan.buildings[number];
    let Some(address) = city
        .roads
        .address(number)
        .filter(|address| city.stock.font.can_spell(&address.number))
        .filter(|_| building.has_door() && building.model.is_none() && building.landmark().is_none())
    else {
        return;
    };
    let door = Door::own(building);
    let (facing, length) = (door.outward, length_of(&address.number, FIGURE_M).min(LONGEST_M));
    // It is on the side that has more wall.
    let side = facing.perp() * facing.perp_dot(building.footprint.centroid() - door.at).signum();
    let aside = side * (door.size.x / 2.0 + BESIDE_DOOR_M + MARGIN_M + length / 2.0);
    let middle = building.door + (aside + facing * BEFORE_WALL_M).extend(ABOVE_FLOOR_M);
    let inscription = Inscription {
        text: &address.number,
        middle: middle + facing.extend(0.0) * 0.007,
        facing,
        height: FIGURE_M,
        longest: LONGEST_M,
        finish: FIGURES,
        object: Class::Building.object(city.building_id(number)),
    };
    let half = lettering.write(&inscription) / 2.0 + MARGIN_M;
    let [a, b] = [-half, half].map(|aside| middle.truncate() + facing.perp() * aside);
    let heights = [-1.0, 1.0].map(|edge| middle.z + edge * (FIGURE_M / 2.0 + MARGIN_M));
    lettering.mesh_at(&inscription).wall(a, b, heights, ENAMEL);
}
