//! Doors and windows in a floor plan.

use super::drawing::Drawing;
use super::pen::Pen;
use crate::geom::Point;
use crate::shell::{DoorwayKind, Floor, HingedLeaf, Room, Storey};

/// A gap is cut this much deeper than its wall, so that rounding leaves no skin across it.
const OVERCUT_M: f64 = 0.03;

/// A rectangle along a line, between two distances to its left.
fn band([a, b]: [Point; 2], [near, far]: [f64; 2]) -> Vec<Point> {
    let left = (b - a).normalize_or_zero().perp();
    vec![a + left * near, b + left * near, b + left * far, a + left * far]
}

/// Returns the gaps that they make in the walls.
pub fn draw_doorways(drawing: &mut Drawing, floor: &Floor) -> Vec<Vec<Point>> {
    const ENTRANCE_MARK_M: Point = Point::new(0.35, 0.5);
    let mut gaps = Vec::new();
    for doorway in &floor.doorways {
        let ([a, b], half) = (doorway.ends, doorway.depth / 2.0);
        let inward = doorway.inward();
        drawing.outline(
            Pen::Floor(floor.rooms[doorway.room].purpose.into()),
            &band(doorway.ends, [-half, half + OVERCUT_M]),
        );
        gaps.push(doorway.gap());
        if doorway.kind == DoorwayKind::Lift {
            drawing.line(Pen::Leaf, &[a, a.lerp(b, 0.47)]);
            drawing.line(Pen::Leaf, &[b, b.lerp(a, 0.47)]);
        }
        for leaf in floor.hinged_leaves(doorway) {
            drawing.line(Pen::Swing, &leaf.sector()[1..]);
            drawing.line(Pen::Leaf, &[leaf.hinge, leaf.edge(1.0)]);
        }
        if doorway.other.is_none() {
            drawing.line(Pen::Swing, &band(doorway.ends, [-half, half])[..2]);
        }
        if matches!(doorway.kind, DoorwayKind::Street | DoorwayKind::Shop) {
            drawing.arrowhead(a.midpoint(b) - inward * (half + ENTRANCE_MARK_M.x), inward, ENTRANCE_MARK_M);
        }
    }
    gaps
}

/// The floor that the leaves sweep in a room.
pub fn swings(floor: &Floor, room: usize) -> impl Iterator<Item = Vec<Point>> {
    floor
        .doorways
        .iter()
        .filter(move |doorway| doorway.room == room)
        .flat_map(|doorway| floor.hinged_leaves(doorway))
        .map(HingedLeaf::sector)
}

/// Those of a room's windows that lie within the storey that is `shown`. Returns their gaps.
pub fn draw_windows(drawing: &mut Drawing, room: &Room, own: &Storey, shown: &Storey) -> Vec<Vec<Point>> {
    const GLASS_M: f64 = 0.05;
    let mut gaps = Vec::new();
    for window in room.openings.iter().map(|&i| &own.openings[i]).filter(|opening| !opening.is_door()) {
        let [sill, head] = window.heights.map(|height| own.level + height - shown.level);
        if head <= 0.0 || sill >= shown.height {
            continue;
        }
        if room.outline.contains(window.ends[0].midpoint(window.ends[1])) {
            // It is in a clerestory, over the room's floor.
            drawing.outline(Pen::Overhead, &band(window.ends, [0.0, window.depth]));
        } else {
            let middle = window.depth / 2.0;
            drawing.outline(Pen::Window, &band(window.ends, [0.0, window.depth]));
            drawing.outline(Pen::Glass, &band(window.ends, [middle - GLASS_M / 2.0, middle + GLASS_M / 2.0]));
            gaps.push(band(window.ends, [-OVERCUT_M, window.depth + OVERCUT_M]));
        }
    }
    gaps
}
