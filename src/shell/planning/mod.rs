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
mod perimeter;
mod shops;
mod siting;
mod sketch;
mod space;
mod stair_head;
mod stairs;
mod walls;
mod workplaces;

use super::{Brief, Interior, Lift, StairHead};
use floors::{Level, WaysIn};
use layout::Layout;
use massing::{Massing, has_the_same_openings};
pub(crate) use stairs::Frame;

pub fn plan(brief: Brief) -> Interior {
    if let Some(interior) = halls::plan(&brief) {
        return interior;
    }
    let massing = Massing::of(&brief);
    let mut levels: Vec<Level> = Vec::new();
    for floor in 0..brief.storeys.len() {
        crate::cancel::checkpoint();
        let layout = Layout { brief: &brief, massing: &massing, floor, is_undivided: false };
        levels.push(match levels.last() {
            None => ground_floor(layout),
            Some(below) if repeats_the_floor_below(&layout) => below.clone().raised_to(brief.storeys[floor].level),
            Some(_) => floors::finish(&layout, WaysIn::Stairs),
        });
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
            levels[floor].floor.flights.push(core.stair.flight(heights, [pair[0], pair[1]], is_last));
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
    let cores = layout.massing.cores.len();
    let is_sound =
        |level: &Level| (0..cores).all(|core| level.rooms_of(core).next().is_some()) && !level.floor.rooms.is_empty();
    let undivided = Layout { is_undivided: true, ..layout };
    let mut levels = [&layout, &undivided].into_iter().map(|layout| floors::finish(layout, WaysIn::Doors));
    levels.find(is_sound).unwrap_or_else(|| floors::finish(&layout, WaysIn::DoorsAndStairs))
}

fn repeats_the_floor_below(layout: &Layout) -> bool {
    let below = Layout { floor: layout.floor - 1, ..*layout };
    let [ours, theirs] = [layout.floor, below.floor].map(|floor| &layout.brief.storeys[floor]);
    below.floor > 0
        && ours.insides == theirs.insides
        && (ours.height - theirs.height).abs() < 0.001
        && has_the_same_openings(ours, theirs)
        && layout.programme() == below.programme()
        && layout.massing.cores.iter().all(|core| core.floors != layout.floor)
}
