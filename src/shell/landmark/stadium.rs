//! A stadium's stands, and the openings in its walls.

use super::{Elevations, Face, Filling, Window, bay, either_side, rectangle};
use crate::city::landmark::{Design, Form, Part, Role};
use crate::geom::{Bounds, Point};
use crate::shell::Head;

const ROW_M: f64 = 0.85;

/// Rows of seats that climb from the pitch to a walk inside the outer wall.
#[derive(Debug, Clone, Copy)]
pub struct Bowl<'a> {
    pub wall: &'a Part,
    pub corner_radius: f64,
    /// From the outer wall to the pitch.
    pub depth: f64,
    pub eaves: f64,
}

impl<'a> Bowl<'a> {
    /// The height of the front row.
    pub const FRONT_ROW_M: f64 = 0.7;
    /// From the outer wall to the back row.
    pub const BACK_ROW_M: f64 = 1.4;
    /// The outer width and height of the players' tunnel.
    pub const TUNNEL_M: Point = Point::new(3.4, 3.0);

    pub fn of(design: &'a Design) -> Self {
        const PITCH_CORNER_M: f64 = 4.0;
        let wall = &design.parts[0];
        let corner_radius = if let Form::Oval(radius) = wall.form { radius } else { PITCH_CORNER_M };
        Self { wall, corner_radius, depth: corner_radius - PITCH_CORNER_M, eaves: design.eaves(wall) }
    }

    pub fn rows(self) -> f64 {
        ((self.depth - Self::BACK_ROW_M) / ROW_M).round()
    }

    /// How far the front edge of a row is from the outer wall, and how high it is.
    pub fn row(self, row: f64) -> (f64, f64) {
        let share = row / self.rows();
        let rise = self.eaves - Self::FRONT_ROW_M;
        (self.depth - share * (self.depth - Self::BACK_ROW_M), Self::FRONT_ROW_M + share * rise)
    }

    /// It comes out on the pitch opposite the gates.
    pub fn tunnel(self) -> Vec<Point> {
        rectangle(either_side(0.0, Self::TUNNEL_M.x / 2.0), [Self::BACK_ROW_M, self.depth + 0.1])
    }

    /// Within the pitch's rounded corners too.
    pub fn turf(self) -> Bounds {
        self.wall.area.grown(-self.depth)
    }
}

pub fn pierce(walls: &mut Elevations) {
    let (design, storey, bowl) = (walls.design, walls.design.storey, Bowl::of(walls.design));
    for face in Face::of(bowl.wall) {
        let width = (0.55 * face.bays(bay::STADIUM_M).1).min(3.0);
        let heights = [0.9, (2.0 * storey - 1.2).min(bowl.eaves - 0.6)];
        walls.row(face, bay::STADIUM_M, Window { width, heights, head: design.plain_head(), filling: Filling::Hall });
        if bowl.wall.floors > 2 {
            let heights = [2.0 * storey + 0.5, bowl.eaves - 0.6];
            walls.row(face, bay::STADIUM_M, Window { width, heights, head: Head::Flat, filling: Filling::Louvres });
        }
    }
    for face in design.parts_of(Role::Entrance).map(|part| Face::of(part)[0]) {
        let bay = face.third();
        for middle in [-bay, 0.0, bay] {
            walls.doors(face.moved(middle, 0.0), Point::new(2.4, 3.6), design.plain_head(), 2);
        }
    }
    walls.doors(Face::around(&bowl.tunnel())[2], Point::new(2.0, 2.7), Head::Flat, 1);
}
