//! A stadium: a concourse under its stands, a tunnel to the pitch, and stairs along its front to the back row.

use super::vaults::Vaults;
use super::{Draft, WALL_M, at, divided, inside, largest};
use crate::city::landmark::Design;
use crate::geom::boolean::{self, rings};
use crate::geom::{Bounds, ring};
use crate::shell::landmark::{Bowl, bay, either_side, rectangle};
use crate::shell::{Flight, Lining, RoomUse, SLAB_M, Section, Tread};

const HEADROOM_M: f64 = 2.15;
/// The stairs and the walk behind the back row lie between these distances from the front.
const STAIR_M: [f64; 2] = [WALL_M + 0.04, Bowl::BACK_ROW_M];
const HIGHEST_RISER_M: f64 = 0.185;
const GOING_M: f64 = 0.28;
const LANDING_M: f64 = 1.2;

pub fn plan(draft: &mut Draft, design: &Design) -> Option<()> {
    let bowl = Bowl::of(design);
    let rise = bowl.eaves / (draft.floors() - 1) as f64;
    draft.space_floors(rise);
    let half = bowl.wall.area.max.x - bowl.corner_radius;
    let (mut start, mut flights) = (LANDING_M - half, Vec::new());
    for floor in 1..draft.floors() {
        let (flight, well) = straight(draft, start, [floor - 1, floor].map(|it| draft.level(it)));
        start = well.max.x + 2.0 * LANDING_M;
        flights.push((flight, well));
    }

    let under_seats = boolean::difference(rings(&inside(&design.parts)), [bowl.wall.outline(-reach(bowl, HEADROOM_M))]);
    let across = either_side(0.0, Bowl::TUNNEL_M.x / 2.0 - WALL_M);
    let tunnel =
        rectangle(across, [reach(bowl, Bowl::TUNNEL_M.y).max(Bowl::BACK_ROW_M) - 0.01, bowl.depth + 0.1 - WALL_M]);
    let mut vaults = Vaults::over(largest(&boolean::union(rings(&under_seats).chain([&tunnel])))?, draft.head);
    vaults.add(&flights.last()?.1.corners(), Section::level(bowl.eaves), Lining::Open);
    vaults.add(&tunnel, Section::level(Bowl::TUNNEL_M.y - SLAB_M), Lining::Plaster);
    rake(&mut vaults, bowl);
    vaults.rest(Section::level(bowl.eaves - SLAB_M), Lining::Plaster);
    let concourse = draft.hall(RoomUse::Concourse, vaults);

    let mut below = concourse;
    for ((flight, well), floor) in flights.into_iter().zip(1..) {
        let above = if floor + 1 < draft.floors() {
            let depth = reach(bowl, rise * floor as f64 + HEADROOM_M).min(5.0);
            draft.gallery(floor, concourse, &rectangle([well.min.x - LANDING_M, half], [WALL_M, depth]).into(), |_| {
                false
            })
        } else {
            draft.open_air(floor, RoomUse::Stand, &rectangle([well.min.x, half], STAIR_M).into())
        };
        draft.interior.floors[floor - 1].flights.push(Flight { rooms: [below, above], ..flight });
        below = above;
    }
    let pitch = boolean::difference([bowl.wall.outline(-bowl.depth)], [bowl.tunnel()]);
    draft.open_air(0, RoomUse::Pitch, &largest(&pitch)?);
    Some(())
}

/// The ceiling under the back row and under the front one, each with its distance from the outer wall.
fn soffit(bowl: Bowl) -> [(f64, f64); 2] {
    let clearance = bowl.row(1.0).1 - bowl.row(0.0).1 + 0.12;
    [bowl.rows(), 0.0].map(|row| bowl.row(row)).map(|(inset, level)| (inset, level - clearance))
}

/// How far from the outer wall the ceiling comes down to a height.
fn reach(bowl: Bowl, height: f64) -> f64 {
    let [(back, high), (front, low)] = soffit(bowl);
    back + (front - back) * (high - height) / (high - low)
}

/// The underside of the stands, between raking beams.
fn rake(vaults: &mut Vaults, bowl: Bowl) {
    let [(back, high), (front, low)] = soffit(bowl);
    let (outer, inner) = (bowl.wall.outline(-back), bowl.wall.outline(-front));
    for ((a, b), (c, d)) in ring::edges(&outer).zip(ring::edges(&inner)) {
        let slope = Section::slope((a.midpoint(b), high), (c.midpoint(d), low));
        for bay in divided([0.0, 1.0], bay::STADIUM_M / a.distance(b)).windows(2) {
            let plan = [a.lerp(b, bay[0]), a.lerp(b, bay[1]), c.lerp(d, bay[1]), c.lerp(d, bay[0])];
            vaults.add(&plan, slope.clone(), Lining::Coffered);
        }
    }
}

/// Along the front wall from a value of x, with a landing half way. Its well is in the design's frame.
fn straight(draft: &Draft, start: f64, [bottom, top]: [f64; 2]) -> (Flight, Bounds) {
    let ([wall, open], steps) = (STAIR_M, ((top - bottom) / HIGHEST_RISER_M).ceil() as u32);
    let height = |risers: u32| bottom + (top - bottom) * f64::from(risers) / f64::from(steps);
    let riser =
        |step: u32| start + GOING_M * f64::from(step) + if step > steps / 2 { LANDING_M - GOING_M } else { 0.0 };
    let place = |x: f64, y: f64, height: f64| draft.frame.to_world(at(x, y)).extend(height);
    let tread = |step: u32| {
        let (nosing, back) = (riser(step), riser(step + 1));
        let outline = draft.frame.outline(&[at(nosing, open), at(nosing, wall), at(back, wall), at(back, open)]);
        Tread { outline, height: height(step + 1) }
    };
    let turns = [0, steps / 2, steps / 2 + 1, steps - 1];
    let line = |y: f64| turns.map(|step| place(riser(step), y, height(step + 1)));
    let (middle, end) = (wall.midpoint(open), riser(steps - 1));
    let path = [&[place(start - 0.45, middle, bottom)], &line(middle)[..], &[place(end + 0.45, middle, top)]].concat();
    let opens = (0..steps).rfind(|&step| height(step + 1) < top - SLAB_M - HEADROOM_M).map_or(start, riser);
    let well = Bounds { min: at(opens, wall), max: at(end, open) };
    let guard = vec![place(opens, wall, top), place(opens, open, top), place(end, open, top)];
    let (treads, rails) = ((0..steps - 1).map(tread).collect(), vec![line(open - 0.03).into(), guard]);
    let flight = Flight {
        rooms: [0; 2],
        path,
        steps,
        width: open - wall,
        treads,
        rails,
        well: draft.frame.rectangle(well).into(),
    };
    (flight, well)
}
