//! The ways on to a near building's flat roofs: the huts over its stairs, and the doors of its terraces.

use super::pattern::glossy;
use super::{Constructor, Detail, Meshes, facade, trim};
use crate::geom::{Point, convex, ring};
use crate::mesh::Finish;
use crate::shell::exterior::{Bay, Door, Edge, Look, Panel, Row, Shell, Windows, outward};
use crate::shell::{StairHead, planning};

/// What is left free round a hut, and beside and before a door.
const GANGWAY_M: f64 = 0.25;
const APRON_M: Point = Point::new(0.4, 1.6);
/// How far a hut's lid overhangs, and how thick it is.
const LID_M: Point = Point::new(0.08, 0.1);
pub const HUT_DOOR: Finish = glossy(0x6A7076, 110, 0);
const LEVEL_M: f64 = 0.02;

#[derive(Default)]
pub struct RoofAccess {
    heads: Vec<StairHead>,
    /// Convex, and each with the level of its roof.
    kept_clear: Vec<(Vec<Point>, f64)>,
}

impl RoofAccess {
    pub fn of(shell: &Shell, city: &Constructor, detail: Detail) -> Self {
        if detail != Detail::Near || !shell.has_flat_roofs() {
            return Self::default();
        }
        let heads = shell.brief(city).map_or_else(Vec::new, |brief| planning::stair_heads(&brief));
        let mut kept_clear = Vec::new();
        for head in &heads {
            let aprons = doors(head).map(|door| apron(door.edge()));
            let areas = [grown(&head.outline, GANGWAY_M)].into_iter().chain(aprons);
            kept_clear.extend(areas.map(|area| (area, head.landing.level)));
        }
        let upper_walls = shell.volumes.iter().filter(|volume| volume.floors.start > 0).flat_map(|it| &it.walls);
        for door in upper_walls.flat_map(|wall| &wall.panels).filter(|panel| panel.holds == Bay::BalconyDoor) {
            kept_clear.extend(door.painted_bays().map(|bay| (apron(bay.window().0), bay.heights[0])));
        }
        Self { heads, kept_clear }
    }

    pub fn heads_on(&self, level: f64) -> impl Iterator<Item = &StairHead> {
        self.heads.iter().filter(move |head| (head.landing.level - level).abs() < LEVEL_M)
    }

    /// Whether a convex outline on the roof at a level is in nobody's way.
    pub fn leaves(&self, outline: &[Point], level: f64) -> bool {
        !self.kept_clear.iter().any(|(area, own)| (own - level).abs() < LEVEL_M && convex::overlap(area, outline, 0.0))
    }

    pub fn build(&self, look: &Look, meshes: &mut Meshes) {
        let facing = look.upper.unframed().with(Windows::NONE);
        for head in &self.heads {
            let heights = [head.landing.level, head.top - LID_M.y];
            for edge in ring::edges(&head.outline) {
                // High up, where no dirt splashes.
                let row = Row { edge, bays: 1, heights, floors: (9, 1) };
                facade::draw(
                    &[Panel { facing, row, bays: 0..1, holds: Bay::Blind }],
                    &meshes.holes,
                    &mut meshes.facades,
                );
            }
            meshes.solid.solid(&grown(&head.outline, LID_M.x), [heights[1], head.top], look.trim);
            for door in doors(head) {
                let lintel = heights[0] + door.size.y;
                if !meshes.is_open(door.edge(), [heights[0], lintel]) {
                    trim::band(door.edge(), 0.01, [heights[0], lintel], HUT_DOOR, &mut meshes.solid);
                }
                trim::band(
                    door.edge(),
                    0.1,
                    [lintel + 0.02, lintel + 0.07],
                    glossy(0x4A4E50, 120, 0),
                    &mut meshes.solid,
                );
            }
        }
    }
}

/// On the outer faces of a hut's walls.
pub fn doors(head: &StairHead) -> impl Iterator<Item = Door> {
    head.landing.doorways.iter().map(|doorway| {
        let ([a, b], outward) = (doorway.ends, -doorway.inward());
        let size = Point::new(doorway.width(), doorway.height);
        Door { at: a.midpoint(b) + outward * doorway.depth / 2.0, outward, size, room: APRON_M.y }
    })
}

fn apron(door @ (a, b): Edge) -> Vec<Point> {
    let (out, width) = (outward(door), a.distance(b) + 2.0 * APRON_M.x);
    ring::rectangle(a.midpoint(b) + out * APRON_M.y / 2.0, APRON_M.with_x(width), out.perp())
}

fn grown(outline: &[Point], by: f64) -> Vec<Point> {
    ring::pushed_out(outline, &vec![by; outline.len()])
}
