//! The doors between a floor's rooms: a tree that grows from its ways in, by the steps that cost least privacy.

use super::walls::{Partition, partitions_between};
use crate::geom::{Bounds, Point, convex, ring};
use crate::shell::{Doorway, DoorwayKind, Room, RoomUse};
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

const NARROWEST_M: f64 = 0.81;
const JAMB_M: f64 = 0.09;
const HEIGHT_M: f64 = 2.06;
/// The floor is clear this far before a door.
const APRON_M: f64 = 0.76;

pub struct Joinery<'a> {
    pub rooms: &'a [Room],
    pub level: f64,
    /// Convex outlines that no door may open on: flights and wells.
    pub obstacles: &'a [Vec<Point>],
    /// Whether living rooms open wide on to their kitchens.
    pub is_open_plan: bool,
}

/// The doorways, and for each room that they reach the one that it is reached from. A way in is reached from itself.
pub struct Connections {
    pub doorways: Vec<Doorway>,
    pub parents: Vec<Option<usize>>,
}

impl Joinery<'_> {
    /// Prim's algorithm. Lifts are left out.
    pub fn connect(&self, ways_in: &[usize], mut doorways: Vec<Doorway>) -> Connections {
        let (rooms, neighbours) = (self.rooms, self.neighbours());
        let (mut parents, mut entered): (Vec<Option<usize>>, BTreeSet<Option<u32>>) =
            (vec![None; rooms.len()], BTreeSet::new());
        let mut steps: BinaryHeap<Reverse<(u32, [usize; 2])>> =
            ways_in.iter().map(|&room| Reverse((0, [room, room]))).collect();
        let mut spare: BTreeSet<[usize; 2]> = BTreeSet::new();
        while let Some(Reverse((known, [from, to]))) = steps.pop() {
            if parents[to].is_some() {
                spare.insert([from.min(to), from.max(to)]);
                continue;
            }
            if from != to {
                // A step costs more once its home has been entered another way.
                let cost = step_cost(&rooms[from], &rooms[to], entered.contains(&rooms[to].unit));
                if cost > known {
                    steps.push(Reverse((cost, [from, to])));
                    continue;
                }
                let Some(doorway) = self.doorway(from, to, &doorways) else { continue };
                doorways.push(doorway);
            }
            parents[to] = Some(from);
            entered.insert(rooms[to].unit);
            let onward = neighbours[to].iter().filter(|&&next| parents[next].is_none());
            steps.extend(onward.map(|&next| Reverse((step_cost(&rooms[to], &rooms[next], false), [to, next]))));
        }
        for [from, to] in spare {
            if from != to && self.flows(&rooms[from], &rooms[to]) {
                doorways.extend(self.doorway(from, to, &doorways));
            }
        }
        Connections { doorways, parents }
    }

    /// For each room, those that may share a wall with it.
    fn neighbours(&self) -> Vec<Vec<usize>> {
        let bounds: Vec<Bounds> = self.rooms.iter().map(|room| room.outline.bounds().grown(0.2)).collect();
        let mut from_the_west: Vec<usize> =
            (0..bounds.len()).filter(|&room| self.rooms[room].purpose != RoomUse::Lift).collect();
        from_the_west.sort_by(|&a, &b| bounds[a].min.x.total_cmp(&bounds[b].min.x));
        let mut neighbours: Vec<Vec<usize>> = vec![Vec::new(); bounds.len()];
        for (place, &room) in from_the_west.iter().enumerate() {
            let abreast =
                from_the_west[place + 1..].iter().take_while(|&&other| bounds[other].min.x <= bounds[room].max.x);
            for &other in abreast.filter(|&&other| bounds[room].meets(bounds[other])) {
                neighbours[room].push(other);
                neighbours[other].push(room);
            }
        }
        neighbours
    }

    /// Whether two rooms open into each other wherever they meet.
    fn flows(&self, ours: &Room, theirs: &Room) -> bool {
        use RoomUse::{Dining, Kitchen, Living, Office};
        let is_large = |room: &Room| room.outline.area() > 50.0;
        ours.unit == theirs.unit
            && match (ours.purpose, theirs.purpose) {
                (Dining, Living | Kitchen) | (Living | Kitchen, Dining) => true,
                (Living, Kitchen) | (Kitchen, Living) => self.is_open_plan,
                (Office, Office) => is_large(ours) && is_large(theirs),
                (ours, theirs) => is_circulation(ours) && is_circulation(theirs),
            }
    }

    /// The kind, and the width that it would like.
    fn design(&self, from: &Room, to: &Room) -> (DoorwayKind, f64) {
        let is_workplace = |room: &Room| {
            matches!(room.purpose, RoomUse::Office | RoomUse::Workshop | RoomUse::Warehouse)
                && room.outline.area() > 50.0
        };
        match to.purpose {
            _ if self.flows(from, to) && is_circulation(to.purpose) => (DoorwayKind::Open, 2.6),
            _ if self.flows(from, to) => (DoorwayKind::Open, if is_workplace(to) { 2.6 } else { 1.6 }),
            RoomUse::Bathroom | RoomUse::Store => (DoorwayKind::Door, NARROWEST_M),
            RoomUse::Toilet => (DoorwayKind::Door, 0.86),
            _ if from.unit != to.unit && (is_workplace(to) || is_workplace(from)) => (DoorwayKind::Entrance, 1.6),
            _ if from.unit != to.unit => (DoorwayKind::Entrance, 0.92),
            _ => (DoorwayKind::Door, 0.86),
        }
    }

    /// A door goes near a corner, to leave the room its walls, and an opening in the middle.
    fn doorway(&self, from: usize, to: usize, others: &[Doorway]) -> Option<Doorway> {
        const STEP_M: f64 = 0.2;
        let (kind, wished) = self.design(&self.rooms[from], &self.rooms[to]);
        let ceiling = self.rooms[from].ceiling.min(self.rooms[to].ceiling) - self.level;
        let height =
            if kind == DoorwayKind::Open { (ceiling - 0.15).clamp(HEIGHT_M, 2.4) } else { HEIGHT_M }.min(ceiling);
        let heart = self.rooms[from].outline.centroid();
        let others: Vec<Doorway> =
            others.iter().filter(|it| it.room == to && it.kind != DoorwayKind::Open).copied().collect();
        let mut best: Option<(f64, Doorway)> = None;
        for Partition { ends: [a, b], thickness } in
            partitions_between(&self.rooms[to].outline, &self.rooms[from].outline)
        {
            let (length, along) = (a.distance(b), (b - a).normalize());
            for width in [wished.min(length - 2.0 * JAMB_M).max(NARROWEST_M), NARROWEST_M] {
                let slack = length - width;
                let (margin, steps) =
                    (JAMB_M.min(slack / 2.0), (slack / STEP_M / 2.0).ceil().clamp(1.0, 8.0) as u32 * 2);
                for step in (0..=steps).filter(|_| slack > 0.02) {
                    let start = margin + (slack - 2.0 * margin) * f64::from(step) / f64::from(steps);
                    let (ends, from_end) = ([start, start + width].map(|it| a + along * it), start.min(slack - start));
                    let middle = ends[0].midpoint(ends[1]);
                    let placing = if kind == DoorwayKind::Open { -0.3 * from_end } else { from_end.min(1.5) };
                    let cost = placing + 0.06 * middle.distance(heart) + 3.0 * (wished - width).min(1.0);
                    if best.is_some_and(|best| best.0 <= cost) {
                        continue;
                    }
                    let doorway = Doorway { kind, ends, room: to, other: Some(from), height, depth: thickness };
                    let cost = cost + crowding(&doorway, &others);
                    if best.is_none_or(|best| cost < best.0) && self.is_clear(&doorway, [to, from]) {
                        best = Some((cost, doorway));
                    }
                }
            }
        }
        best.map(|best| best.1)
    }

    fn is_clear(&self, doorway: &Doorway, rooms: [usize; 2]) -> bool {
        let [a, b] = doorway.ends;
        let (along, inward) = ((b - a).normalize(), (b - a).normalize().perp());
        rooms.into_iter().zip([1.0, -1.0]).all(|(room, side)| {
            let size = Point::new(a.distance(b) - 0.1, APRON_M - 0.02);
            let apron =
                ring::rectangle(a.midpoint(b) + inward * side * (doorway.depth + APRON_M + 0.02) / 2.0, size, along);
            let outline = &self.rooms[room].outline;
            apron.iter().all(|&corner| outline.contains(corner))
                && !outline.rings().flatten().any(|&corner| ring::contains(&apron, corner))
                && !(self.rooms[room].purpose == RoomUse::Stair
                    && self.obstacles.iter().any(|it| convex::overlap(it, &apron, 0.0)))
        })
    }
}

/// The cost of leaves that would hit each other.
fn crowding(doorway: &Doorway, others: &[Doorway]) -> f64 {
    let swing = |it: &Doorway| it.ends[0].midpoint(it.ends[1]) + (it.ends[1] - it.ends[0]).perp() / 2.0;
    2.0 * others.iter().filter(|it| swing(it).distance(swing(doorway)) < 0.85).count() as f64
}

pub fn is_circulation(purpose: RoomUse) -> bool {
    matches!(purpose, RoomUse::Hall | RoomUse::Lobby | RoomUse::Corridor | RoomUse::Stair)
}

fn step_cost(from: &Room, to: &Room, is_entered: bool) -> u32 {
    use RoomUse::{Bathroom, Bedroom, Canteen, Hall, Kitchen, Living, Meeting, Office, Store, Study, Toilet};
    let through = match (from.purpose, to.purpose) {
        (RoomUse::Stair, _) => 2,
        (purpose, _) if is_circulation(purpose) => 1,
        (Bedroom, Bathroom | Store) => 5,
        (Kitchen, Store) => 3,
        (Bedroom, _) => 60,
        (Bathroom | Toilet, _) => 80,
        (Store, _) => 40,
        (Office, _) if from.outline.area() < 30.0 => 12,
        (Study | Meeting | Canteen, _) | (Kitchen, Bathroom | Toilet) => 12,
        (_, Bathroom) => 7,
        _ => 4,
    };
    let threshold = match to.purpose {
        _ if from.unit == to.unit => 0,
        _ if from.unit.is_some() => 100,
        _ if is_entered && !matches!(to.purpose, Office | RoomUse::Workshop | RoomUse::Warehouse) => 30,
        Hall => 0,
        Office if to.outline.area() > 30.0 => 0,
        Living | RoomUse::Workshop | RoomUse::Warehouse => 3,
        _ => 15,
    };
    through + threshold
}
