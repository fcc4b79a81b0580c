//! A school or a modern town hall: rooms behind a corridor, a stair opposite the door, and wings before it.

use super::super::space::HALF_WALL_M;
use super::super::stairs::{DogLeg, StairSize};
use super::vaults::Vaults;
use super::{Draft, FAR_M, Frame, WALL_M, at, cut, divided, inside, largest};
use crate::city::landmark::{Design, Manner, Part, Role};
use crate::config::LandmarkKind;
use crate::geom::boolean::{self, rings};
use crate::geom::{Point, Polygon};
use crate::shell::{DoorwayKind, Lining, PARTITION_M, RoomUse, SLAB_M};

const CORRIDOR_M: f64 = 2.2;
const ROOM_M: f64 = 8.0;
/// What stands out from the corridor by less is a part of it.
const SMALLEST_WING_M: f64 = 3.6;
const ANYWHERE: [f64; 2] = [-FAR_M, FAR_M];

struct Range<'a> {
    design: &'a Design,
    /// The corridor's front and back.
    corridor: [f64; 2],
    /// From the middle to the wall beside the stair.
    half_stair: f64,
    /// In the Modern manner: a room two storeys high, with walls of glass.
    hall: Option<&'a Part>,
}

pub fn plan(draft: &mut Draft, design: &Design) -> Option<()> {
    let inner = design.parts[0].area.grown(-WALL_M);
    let range = Range {
        design,
        corridor: [inner.min.y, inner.min.y + CORRIDOR_M],
        half_stair: draft.between_windows(1.5, [inner.max.y; 2]).abs(),
        hall: design.parts_of(Role::Hall).find(|_| design.manner == Manner::Modern),
    };
    let stairs: Vec<Option<usize>> = (0..draft.floors()).map(|floor| range.floor(draft, floor)).collect();
    let extent = StairSize::PUBLIC.extent([design.storey].into_iter()).with_x(2.0 * range.half_stair);
    let origin = draft.frame.to_world(at(-range.half_stair, inner.max.y + HALF_WALL_M - extent.y));
    let stair = DogLeg { frame: Frame { origin, ..draft.frame }, size: StairSize::PUBLIC, extent, is_open: false };
    for floor in 1..draft.floors() {
        let levels = [floor - 1, floor].map(|it| draft.level(it));
        let flight = stair.flight(levels, [stairs[floor - 1]?, stairs[floor]?], floor + 1 == draft.floors());
        draft.interior.floors[floor - 1].flights.push(flight);
    }
    stairs[0]?;
    range.hall.map_or(Some(()), |hall| range.glass_hall(draft, hall))
}

impl Range<'_> {
    /// Gives the index of its stair.
    fn floor(&self, draft: &mut Draft, floor: usize) -> Option<usize> {
        let (storey, [front, back]) = (self.design.storey, self.corridor);
        let standing = |part: &&Part| part.floors as usize > floor;
        let region = inside(self.design.parts.iter().filter(standing).filter(|&part| Some(part) != self.hall));
        let region =
            boolean::difference(rings(&region), self.hall.iter().copied().filter(standing).map(|it| it.outline(0.0)));

        let mut wings = cut(&region, ANYWHERE, [-FAR_M, front - PARTITION_M]);
        wings.retain(|wing| wing.bounds().size().min_element() > SMALLEST_WING_M);
        let taken = wings.iter().map(|wing| wing.bounds().grown(PARTITION_M).corners());
        let corridor = boolean::difference(rings(&cut(&region, ANYWHERE, [-FAR_M, back])), taken);
        draft.room(floor, RoomUse::Corridor, &largest(&corridor)?, storey);
        for wing in &wings {
            let x = wing.bounds().centre().x;
            draft.room(floor, if x < 0.0 && floor == 0 { RoomUse::Library } else { RoomUse::Classroom }, wing, storey);
            draft.door(floor, at(x, front - HALF_WALL_M), Point::NEG_Y)?;
        }

        let behind = cut(&region, ANYWHERE, [back + PARTITION_M, FAR_M]);
        let between = |[from, to]: [f64; 2]| {
            largest(&cut(&behind, [from.min(to) + HALF_WALL_M, from.max(to) - HALF_WALL_M], ANYWHERE))
        };
        for side in [-1.0, 1.0] {
            let walls = self.walls(draft, floor, side, &behind);
            for (number, span) in walls.windows(2).enumerate() {
                let outline = between([span[0], span[1]])?;
                let purpose = self.purpose(floor, side, number, (span[1] - span[0]).abs());
                draft.room(floor, purpose, &outline, storey);
                draft.door(floor, at(span[0] + side * 1.0, back + HALF_WALL_M), Point::Y)?;
            }
        }
        let purpose = if draft.floors() > 1 { RoomUse::Stair } else { RoomUse::Study };
        let stair = draft.room(floor, purpose, &between([-self.half_stair, self.half_stair])?, storey);
        let (size, kind) = if purpose == RoomUse::Stair {
            (at(2.2, 2.6), DoorwayKind::Open)
        } else {
            (at(0.95, 2.1), DoorwayKind::Door)
        };
        draft.doorway(floor, at(0.0, back + HALF_WALL_M), Point::Y, size, kind)?;
        Some(stair)
    }

    /// From the stair to one end.
    fn walls(&self, draft: &Draft, floor: usize, side: f64, behind: &[Polygon]) -> Vec<f64> {
        const NARROWEST_M: f64 = 2.4;
        const TOILET_M: f64 = 3.2;
        const LONGEST_WITHOUT_TOILET_M: f64 = 9.0;
        let end = rings(behind).flatten().map(|corner| side * corner.x).fold(0.0, f64::max) + HALF_WALL_M;
        let wings =
            self.design.parts[1..].iter().filter(|part| part.role == Role::Wing && part.floors as usize > floor);
        let wing = wings.map(|part| (side * part.area.min.x).min(side * part.area.max.x)).find(|&near| near > 0.0);
        let last = wing.map_or(end, |near| near + WALL_M - HALF_WALL_M);
        let has_toilet = side > 0.0 && last - self.half_stair > LONGEST_WITHOUT_TOILET_M;
        let first = self.half_stair + if has_toilet { TOILET_M } else { 0.0 };
        let spacing = if self.is_chamber(floor, side) { 2.0 * ROOM_M } else { ROOM_M };
        let mut walls = vec![self.half_stair];
        for near in divided([first, last], spacing).into_iter().filter(|&it| it < last - NARROWEST_M) {
            let wall = side * draft.between_windows(side * near, [self.design.parts[0].area.max.y; 2]);
            if wall > walls[walls.len() - 1] + NARROWEST_M {
                walls.push(wall);
            }
        }
        walls.extend([last, end]);
        walls.dedup_by(|next, before| *next < *before + 1.6);
        walls.into_iter().map(|wall| side * wall).collect()
    }

    fn is_chamber(&self, floor: usize, side: f64) -> bool {
        self.design.kind == LandmarkKind::TownHall && floor == 1 && side < 0.0
    }

    /// Of the room that is `number` from the stair.
    fn purpose(&self, floor: usize, side: f64, number: usize, width: f64) -> RoomUse {
        const NARROWEST_CLASSROOM_M: f64 = 4.4;
        match self.design.kind {
            _ if width < NARROWEST_CLASSROOM_M && side > 0.0 && number == 0 => RoomUse::Toilet,
            _ if width < NARROWEST_CLASSROOM_M => RoomUse::Office,
            LandmarkKind::School if floor == 0 && side > 0.0 && number == 3 => RoomUse::Canteen,
            LandmarkKind::School => RoomUse::Classroom,
            _ if self.is_chamber(floor, side) && number == 0 => RoomUse::Chamber,
            _ if floor == 0 && side < 0.0 && number == 0 => RoomUse::Library,
            _ if (floor + number) % 3 == 2 => RoomUse::Meeting,
            _ => RoomUse::Office,
        }
    }

    /// A school's is at the end of its corridor, and a town hall's is its lobby.
    fn glass_hall(&self, draft: &mut Draft, hall: &Part) -> Option<()> {
        let mut vaults = Vaults::over(hall.outline(-WALL_M).into(), draft.head);
        vaults.panelled(self.design.eaves(hall) - SLAB_M, 3.2, Lining::Boards);
        let [front, back] = self.corridor;
        if self.design.kind == LandmarkKind::School {
            draft.hall(RoomUse::Assembly, vaults);
            draft.double_door(0, at(hall.area.max.x - WALL_M / 2.0, front.midpoint(back)), Point::NEG_X)
        } else {
            draft.hall(RoomUse::Lobby, vaults);
            draft.doorway(0, at(0.0, hall.area.max.y - 0.15), Point::Y, at(3.0, 2.6), DoorwayKind::Open)
        }
    }
}
