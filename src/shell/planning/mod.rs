//! From a brief to floor plans: cores first, then each floor's corridors, its spaces, their walls and their doors.

mod blocks;
mod cores;
mod corridors;
mod division;
mod doorways;
mod floors;
mod halls;
mod homes;
mod household;
mod layout;
mod massing;
mod mending;
mod perimeter;
mod shops;
mod siting;
mod sketch;
mod space;
mod stair_head;
mod stairs;
mod walls;
mod workplaces;

use super::{Brief, Interior, Lift, OpeningKind, StairHead};
use crate::geom::boolean;
use floors::{Level, WaysIn};
use layout::Layout;
use massing::{Massing, has_the_same_openings};
use sketch::Sketch;
use stairs::DogLeg;
pub(crate) use stairs::Frame;

pub fn plan(brief: Brief) -> Interior {
    if let Some(interior) = halls::plan(&brief) {
        return interior;
    }
    let massing = Massing::of(&brief);
    let mut levels: Vec<Level> = Vec::new();
    while levels.len() < brief.storeys.len() {
        crate::cancel::checkpoint();
        let layout = Layout::of(&brief, &massing, &levels);
        levels.push(levels.last().map_or_else(|| ground_floor(layout), |below| upper_floor(layout, below, &levels)));
    }
    let (mut lifts, mut stair_heads): (Vec<Lift>, Vec<StairHead>) = (Vec::new(), Vec::new());
    for (number, core) in massing.cores.iter().enumerate() {
        let rooms =
            |place: usize| levels.iter().map_while(|level| level.rooms_of(number).nth(place)).collect::<Vec<usize>>();
        let stairs = rooms(0);
        let shafts = core.shafts.iter().zip(1..);
        lifts.extend(shafts.map(|(shaft, place)| Lift { shaft: cores::inside_of(shaft), rooms: rooms(place) }));
        let head = stairs.get(core.floors - 1).and_then(|&room| stair_head::over(core, &brief, room));
        for (floor, pair) in stairs.windows(2).enumerate() {
            let heights = [floor, floor + 1].map(|floor| brief.storeys[floor].level);
            let is_last = floor + 2 == stairs.len() && head.is_none();
            let stair = DogLeg { is_open: core.stair.is_open || levels[floor].is_undivided, ..core.stair };
            levels[floor].floor.flights.push(stair.flight(heights, [pair[0], pair[1]], is_last));
        }
        stair_heads.extend(head);
    }
    Interior { floors: levels.into_iter().map(|level| level.floor).collect(), lifts, stair_heads, brief }
}

/// The stair heads that [`plan`] gives, but for the numbers of their rooms.
pub fn stair_heads(brief: &Brief) -> Vec<StairHead> {
    if brief.civic.is_some() {
        return Vec::new();
    }
    Massing::of(brief).cores.iter().filter_map(|core| stair_head::over(core, brief, 0)).collect()
}

/// One on which the street doors lead to every stair.
fn ground_floor(layout: Layout) -> Level {
    const LEAST_FILLED: f64 = 0.66;
    let storey = &layout.brief.storeys[0];
    let is_sound = |level: &Level| {
        (0..layout.massing.cores.len()).all(|core| level.rooms_of(core).next().is_some())
            && level.unclaimed(storey).iter().all(|it| it.kind != OpeningKind::StreetDoor)
            && level.floor.rooms.iter().map(|room| room.outline.area()).sum::<f64>()
                > LEAST_FILLED * boolean::total_area(&storey.outlines)
    };
    let undivided = Layout { is_undivided: true, ..layout };
    best_variant(layout, WaysIn::Doors, is_sound)
        .or_else(|| Some(floors::finish(undivided.sketch(), &undivided, WaysIn::Doors)).filter(is_sound))
        .unwrap_or_else(|| floors::finish(layout.sketch(), &layout, WaysIn::DoorsAndStairs))
}

/// The first sound one in which every window is some room's, or else the nearest to that, with its partitions stepped
/// round the rest.
fn best_variant(layout: Layout, ways_in: WaysIn, is_sound: impl Fn(&Level) -> bool) -> Option<Level> {
    let (storey, mut levels) = (&layout.brief.storeys[layout.floor], Vec::<Level>::new());
    for layout in (0..layout::VARIANTS).map(|variant| Layout { variant, ..layout }) {
        let level = floors::finish(layout.sketch(), &layout, ways_in);
        match is_sound(&level) {
            true if level.unclaimed(storey).is_empty() => return Some(level),
            true => levels.push(level),
            false => {}
        }
    }
    let best = levels.into_iter().min_by_key(|level| level.unclaimed(storey).len())?;
    let mut sketch = best.sketch.clone();
    best.unclaimed(storey).iter().for_each(|window| sketch.step_round(window));
    let stepped = floors::finish(sketch, &layout, ways_in);
    let is_better = is_sound(&stepped) && stepped.unclaimed(storey).len() < best.unclaimed(storey).len();
    Some(if is_better { stepped } else { best })
}

/// Its walls stand on those of the floor below, if they suit its windows as well.
fn upper_floor(layout: Layout, below: &Level, levels: &[Level]) -> Level {
    let [ours, theirs] = [layout.floor, layout.floor - 1].map(|floor| &layout.brief.storeys[floor]);
    let is_typical = layout.floor > 1
        && ours.insides == theirs.insides
        && layout.massing.cores.iter().all(|core| core.floors != layout.floor)
        && layout.programme == Layout::of(layout.brief, layout.massing, &levels[..layout.floor - 1]).programme;
    if is_typical && has_the_same_openings(ours, theirs) && (ours.height - theirs.height).abs() < 0.001 {
        return below.clone().raised_to(ours.level);
    }
    if is_typical {
        let stacked = floors::finish(below.sketch.clone(), &layout, WaysIn::Stairs);

        let [uses, uses_below] = [&stacked, below].map(|level| level.floor.rooms.iter().map(|room| room.purpose));
        if uses.eq(uses_below) && stacked.unclaimed(ours).len() <= below.unclaimed(theirs).len() {
            return stacked;
        }
    }
    best_variant(layout, WaysIn::Stairs, |_| true)
        .unwrap_or_else(|| floors::finish(Sketch::default(), &layout, WaysIn::Stairs))
}
