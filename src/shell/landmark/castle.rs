//! The windows and doors of castles and lighthouses.

use super::civic::barred;
use super::{Elevations, Face, Filling, Window, bay, either_side};
use crate::city::landmark::{Design, Part, Role};
use crate::geom::Point;
use crate::shell::Head;

pub const GATE_M: Point = Point::new(3.0, 4.6);
const DOOR_M: Point = Point::new(1.6, 3.1);

pub fn castle(walls: &mut Elevations) {
    let (design, storey) = (walls.design, walls.design.storey);
    for part in &design.parts {
        let faces = Face::of(part);
        match part.role {
            Role::Tower => keep(walls, part),
            Role::Entrance => {
                walls.doors(design.entrance(), GATE_M, design.head(), 2);
                walls.doors(faces[2], GATE_M, design.head(), 1);
                let heights = [2.0 * storey + 0.3, 2.0 * storey + 2.0];
                walls.window(design.entrance(), 0.0, barred(0.9, heights, Head::Round));
            }
            Role::Hall => {
                let (eaves, court) = (design.eaves(part), faces[if part.area.centre().x > 0.0 { 3 } else { 1 }]);
                let window = barred(1.2, [0.45 * eaves, eaves - 1.0], design.head());
                let (middles, bay) = court.bays(bay::GREAT_HALL_M);
                // The door is in the bay that is nearest to the gate.
                let door = (court.length - bay) / 2.0 * -court.along.y;
                for middle in middles {
                    if (middle - door).abs() < bay / 2.0 {
                        walls.doors(court.moved(middle, 0.0), DOOR_M, design.head(), 2);
                    } else {
                        walls.window(court, middle, window);
                    }
                }
            }
            _ => {}
        }
    }
}

/// Its lower door is on the court, and its upper one on the wall walk.
fn keep(walls: &mut Elevations, part: &Part) {
    const POSTERN_M: Point = Point::new(1.0, 2.7);
    let (storey, head, faces) = (walls.design.storey, walls.design.head(), Face::of(part));
    walls.doors(faces[0], DOOR_M, head, 2);
    for middle in either_side(0.0, 0.28 * faces[0].length) {
        walls.window(faces[0], middle, barred(1.0, [0.8 * storey, 1.55 * storey], head));
    }
    let heights = [2.0 * storey, 2.0 * storey + POSTERN_M.y];
    walls.glaze(faces[2], 0.0, Window { width: POSTERN_M.x, heights, head: Head::Round, filling: Filling::Doors(1) });
    for floor in 2..part.floors {
        let window = barred(0.8, [0.5, 2.2].map(|up| f64::from(floor) * storey + up), Head::Round);
        for (i, &face) in faces.iter().enumerate() {
            let is_free = |middle: &f64| (floor, i) != (2, 2) || *middle != 0.0;
            face.bays(4.2).0.into_iter().filter(is_free).for_each(|middle| walls.window(face, middle, window));
        }
    }
}

/// The glazed room on a lighthouse, and the gallery round it.
#[derive(Debug, Clone, Copy)]
pub struct Lantern {
    pub centre: Point,
    /// To the middle of a side, and to the edge of the gallery.
    pub radius: f64,
    pub gallery: f64,
    /// The heights of its floor and of its ceiling.
    pub deck: f64,
    pub eaves: f64,
}

impl Lantern {
    pub const SIDES: usize = 10;
    pub const WALL_M: f64 = 0.08;
    /// It is in the front.
    pub const DOOR_M: Point = Point::new(0.9, 2.1);

    pub fn of(design: &Design, tower: &Part) -> Self {
        let (radius, deck) = (tower.half_width().max(2.05), design.eaves(tower) + 0.2);
        Self { centre: tower.area.centre(), radius, gallery: radius + 1.1, deck, eaves: deck + 3.5 }
    }
}

pub fn lighthouse(walls: &mut Elevations) {
    let design = walls.design;
    let window = Window { width: 0.9, heights: [1.1, 2.4], head: Head::Flat, filling: Filling::Panes };
    design.parts_of(Role::Wing).for_each(|house| walls.windows(house, 2.8, window));
    for face in Face::of(&design.parts[0]).into_iter().skip(2).step_by(2) {
        walls.window(face, 0.0, window);
    }
    walls.doors(design.entrance(), Point::new(1.2, 2.8), Head::Flat, 1);
}
