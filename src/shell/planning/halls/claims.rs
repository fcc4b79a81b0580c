//! Gives each window and outer door to the room behind it, and so to that room's storey.

use super::draft::{THICKEST_M, reach};
use crate::geom::{Point, ring};
use crate::shell::{Doorway, DoorwayKind, Enclosure, Floor, Head, Interior, Opening, Room, SLAB_M};

/// An opening is tested this far to each side of a wall's face.
const PROBE_M: f64 = 0.02;

pub fn settle(interior: &mut Interior) {
    let (floors, storeys) = (&mut interior.floors, &mut interior.brief.storeys);
    let mut openings: Vec<Opening> = Vec::new();
    for storey in storeys.iter_mut() {
        let level = storey.level;
        openings.extend(storey.openings.drain(..).map(|it| raised(it, level)));
    }
    let top = floors.iter().flat_map(|floor| &floor.rooms).map(|room| room.ceiling + SLAB_M).fold(f64::MIN, f64::max);
    let top = interior.stair_heads.first().map_or(top, |head| head.landing.level);
    for (number, storey) in storeys.iter_mut().enumerate() {
        storey.level = floors[number].level;
        storey.height = floors.get(number + 1).map_or(top, |above| above.level) - storey.level;
    }
    for opening in openings {
        let claim = trimmed(opening).find_map(|part| {
            let mut rooms = floors
                .iter()
                .enumerate()
                .flat_map(|(number, floor)| (0..floor.rooms.len()).map(move |room| (number, room)));
            rooms.find_map(|(number, room)| {
                let depth = depth_to(&floors[number].rooms[room], floors[number].level, &part)?;
                Some((number, room, Opening { depth, ..part }))
            })
        });
        let under_sill = floors.iter().rposition(|floor| floor.level <= opening.heights[0]).unwrap_or(0);
        let (number, opening) = claim.map_or((under_sill, opening), |(number, _, part)| (number, part));
        let (floor, storey) = (&mut floors[number], &mut storeys[number]);
        let opening = raised(opening, -floor.level);
        if let Some((_, room, _)) = claim {
            let doorway = opening.is_door().then(|| doorway(floor, room, &opening));
            // A door into a court is between two rooms.
            if doorway.is_none_or(|it| it.other.is_none()) {
                floor.rooms[room].openings.push(storey.openings.len());
            }
            floor.doorways.extend(doorway);
        }
        storey.openings.push(opening);
    }
}

fn raised(opening: Opening, lift: f64) -> Opening {
    Opening { heights: opening.heights.map(|height| height + lift), ..opening }
}

/// The whole of an opening and then, if it is a door or a landmark's square window, less and less of it. The rest stays painted.
fn trimmed(opening: Opening) -> impl Iterator<Item = Opening> {
    const AT_A_CORNER_M: f64 = 0.22;
    const SMALLEST_DOOR_M: Point = Point::new(0.9, 2.0);
    let [a, b] = opening.ends;
    let mut cuts = vec![[0.0; 2]];
    if opening.head == Head::Flat && !opening.is_door() && opening.bay.is_none() {
        cuts.extend([[AT_A_CORNER_M, 0.0], [0.0, AT_A_CORNER_M], [AT_A_CORNER_M; 2]]);
        cuts.extend(
            [0.25, 0.4, 0.55].map(|share| share * a.distance(b)).into_iter().flat_map(|cut| [[cut, 0.0], [0.0, cut]]),
        );
    }
    if opening.is_door() && a.distance(b) > SMALLEST_DOOR_M.x {
        cuts.push([(a.distance(b) - SMALLEST_DOOR_M.x) / 2.0; 2]);
    }
    let mut sizes = vec![opening.heights];
    if opening.is_door() {
        sizes.push([opening.heights[0], opening.heights[0] + SMALLEST_DOOR_M.y]);
    }
    cuts.into_iter().flat_map(move |[left, right]| {
        let ends = [a.move_towards(b, left), b.move_towards(a, right)];
        sizes.clone().into_iter().map(move |heights| Opening { ends, heights, ..opening })
    })
}

/// The thickness of the wall between an opening and a room, if all of it looks into that room.
fn depth_to(room: &Room, level: f64, opening: &Opening) -> Option<f64> {
    let [first, second] = opening.ends;
    let (middle, inward, sill) = (first.midpoint(second), opening.inward(), opening.heights[0] - level);
    if sill < -0.001 || opening.is_door() && sill > 0.001 {
        return None;
    }
    let mut depths: Vec<f64> = match &room.enclosure {
        Enclosure::Plain => reach(&room.outline, middle, inward).into_iter().collect(),
        Enclosure::Vaulted(vaulting) => {
            let from = vaulting.frame.to_local(middle);
            let way = vaulting.frame.to_local(middle + inward) - from;
            vaulting.cells.iter().filter_map(|cell| ring::ray(&cell.plan.outer, from, way, THICKEST_M)).collect()
        }
        _ => return None,
    };
    depths.sort_by(f64::total_cmp);
    let is_in_room = |corner: Point, depth: f64| {
        let point = first.move_towards(second, corner.x).move_towards(middle, -0.001) + inward * depth;
        let ceiling = match &room.enclosure {
            Enclosure::Vaulted(vaulting) => vaulting.height_over(point).map(|height| level + height),
            _ if room.outline.contains(point) => Some(room.ceiling),
            _ => None,
        };
        ceiling.is_some_and(|ceiling| corner.y < ceiling - PROBE_M)
    };
    let outline = opening.outline();
    depths.into_iter().find(|depth| {
        outline.iter().all(|&corner| is_in_room(corner, depth + PROBE_M) && !is_in_room(corner, depth - PROBE_M))
    })
}

/// On to the street, or into a court.
fn doorway(floor: &Floor, room: usize, opening: &Opening) -> Doorway {
    let before = opening.ends[0].midpoint(opening.ends[1]) - opening.inward() * 0.3;
    let other = floor.rooms.iter().position(|it| it.enclosure == Enclosure::OpenAir && it.outline.contains(before));
    Doorway {
        kind: DoorwayKind::Street,
        ends: opening.ends.map(|end| end + opening.inward() * opening.depth / 2.0),
        room,
        other,
        height: opening.heights[1],
        depth: opening.depth,
    }
}
