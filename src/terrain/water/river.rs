//! Rivers, grown upstream from their mouths by an L-system whose turtle feels for the valleys.
//! Their level only ever rises on the way, so the water always runs down to the sea or a lake.

use super::lake::Lake;
use super::{BANK_HEIGHT_M, Bodies, Body, LEAST_HALF_WIDTH_M, Reach, Site};
use crate::geom::{Point, heading};
use crate::noise::{Random, Seed, perlin};
use std::collections::VecDeque;

const RIVERS_PER_REGION: f64 = 3.0;
const GENERATIONS: usize = 16;
const STEP_M: f64 = 14.0;
const STEPS_PER_SYMBOL: usize = 10;
const STEEPEST: f64 = 0.07;
const DEEPEST_GORGE_M: f64 = 24.0;
/// Separate waters stay this far apart.
const ELBOW_ROOM_M: f64 = 45.0;
/// A branch needs this many steps to get that far from its parent; one that ends sooner is dropped.
const STEPS_TO_PART: usize = 8;
const SHORTEST_RIVER_STEPS: usize = 35;

/// The lakes, and the rivers that run to them and to the sea.
pub(super) fn drain(site: &Site, mut lakes: Vec<Lake>, density: f64, seed: Seed) -> Bodies {
    let mut random = seed.stream();
    let mut bodies = Bodies::new(lakes.iter().copied().map(Body::Lake));
    let mut wanted = (density * RIVERS_PER_REGION + random.unit()) as usize;
    for attempt in 0..12 * wanted {
        if wanted == 0 {
            break;
        }
        let way = heading(random.between(0.0, std::f64::consts::TAU));
        let coast = sea_mouth(site, way, &mut random);
        // With no water to run to, a river brings a lake of its own.
        let needs_lake = coast.is_none() && lakes.is_empty() || attempt > 20;
        let own_lake = needs_lake
            .then(|| Lake::settle(site, &lakes, &mut random))
            .flatten()
            .filter(|lake| bodies.index.near(crate::geom::Bounds::around(lake.centre, lake.outer_radius())).is_empty());
        let lake = own_lake.or_else(|| (coast.is_none() && !lakes.is_empty()).then(|| random.pick(&lakes)));
        let lake_mouth = |lake: Lake| {
            Turtle::at(lake.centre + way * (-lake.shore(lake.centre + way).distance - 8.0), way, lake.level)
        };
        let Some(mouth) = lake.map(lake_mouth).or(coast) else { continue };
        let own = Bodies::new(own_lake.map(Body::Lake));
        let reaches = Course { site, others: [&bodies, &own], seed: seed.numbered(attempt as u64), steps: Vec::new() }
            .grow(mouth, &expand(&mut random));
        if reaches.len() >= SHORTEST_RIVER_STEPS {
            lakes.extend(own_lake);
            own_lake
                .map(Body::Lake)
                .into_iter()
                .chain(reaches.into_iter().map(Body::River))
                .for_each(|body| bodies.push(body));
            wanted -= 1;
        }
    }
    bodies
}

/// The last point under the sea on a walk towards land.
fn sea_mouth(site: &Site, way: Point, random: &mut Random) -> Option<Turtle> {
    let start = site.bounds.min + site.bounds.size() * Point::new(random.unit(), random.unit());
    let walk = (0..120).map(|step| start + way * STEP_M * f64::from(step));
    let last = walk.take_while(|&point| site.heights.at(point) < site.sea).last()?;
    (site.bounds.contains(last) && site.heights.at(last + way * STEP_M) >= site.sea)
        .then(|| Turtle::at(last, way, site.sea))
}

/// Rewrites the axiom `A`, a growing tip, with `A → FA`, `A → F[+B]A` or `A → F[-B]A`. A tributary `B` follows
/// the same rules with `C` for its branches, and `C` does not branch. `F` goes on, `+` and `-` turn left and
/// right, and brackets hold a branch.
fn expand(random: &mut Random) -> String {
    (0..GENERATIONS).fold("A".into(), |word: String, _| {
        let rewrite = |symbol: char| match symbol {
            'A' | 'B' if random.chance(if symbol == 'A' { 0.5 } else { 0.25 }) => {
                format!("F[{}{}]{symbol}", random.pick(&['+', '-']), if symbol == 'A' { 'B' } else { 'C' })
            }
            'A' | 'B' | 'C' => format!("F{symbol}"),
            other => other.into(),
        };
        word.chars().map(rewrite).collect()
    })
}

#[derive(Debug, Clone, Copy)]
struct Turtle {
    at: Point,
    way: Point,
    level: f64,
    /// The step that it came by.
    last: Option<usize>,
    /// Steps since its branch began.
    age: usize,
    is_stopped: bool,
}

impl Turtle {
    fn at(at: Point, way: Point, level: f64) -> Self {
        Self { at, way, level, last: None, age: 0, is_stopped: false }
    }
}

/// One river as it grows: each step and the one downstream of it.
struct Course<'a> {
    site: &'a Site<'a>,
    others: [&'a Bodies; 2],
    seed: Seed,
    steps: Vec<(Reach, Option<usize>)>,
}

impl Course<'_> {
    fn grow(mut self, mouth: Turtle, word: &str) -> Vec<Reach> {
        // Branches wait until their parent is whole, so that they never block it.
        let mut waiting = VecDeque::from([(mouth, word)]);
        while let Some((mut turtle, mut rest)) = waiting.pop_front() {
            let first = self.steps.len();
            while let Some(symbol) = rest.chars().next().filter(|_| !turtle.is_stopped) {
                let length = if symbol == '[' { bracketed_length(rest) } else { 1 };
                match symbol {
                    '[' => waiting.push_back((Turtle { age: 0, ..turtle }, &rest[1..length - 1])),
                    '+' | '-' => turtle.way = heading(if symbol == '+' { 0.95 } else { -0.95 }).rotate(turtle.way),
                    'F' => (0..STEPS_PER_SYMBOL).for_each(|_| self.advance(&mut turtle)),
                    _ => {}
                }
                rest = &rest[length..];
            }
            if turtle.age <= STEPS_TO_PART {
                self.steps.truncate(first);
            }
        }
        self.widened()
    }

    fn advance(&mut self, turtle: &mut Turtle) {
        let (site, from) = (self.site, turtle.at);
        let meander = 0.3 * perlin(self.seed, from / 90.0);
        // Low ground is best, as long as it is above the water.
        let cost = |turn: f64| {
            let rise =
                site.heights.at(from + heading(turn).rotate(turtle.way) * 5.0 * STEP_M) - turtle.level - BANK_HEIGHT_M;
            (rise - 1.0).max(3.0 * (1.0 - rise)) + 9.0 * (turn - meander).powi(2)
        };
        let turns = [-0.45, -0.3, -0.15, 0.0, 0.15, 0.3, 0.45].map(|turn| (cost(turn), turn));
        let turn = turns.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |best| best.1);
        let way = heading(if turtle.age < STEPS_TO_PART / 2 { 0.3 * turn } else { 0.8 * turn }).rotate(turtle.way);
        let (to, has_parted) = (from + way * STEP_M, turtle.age >= STEPS_TO_PART);
        let ground = site.heights.at(to);
        let level = if turtle.age < 2 {
            turtle.level
        } else {
            (ground - BANK_HEIGHT_M).clamp(turtle.level, turtle.level + STEEPEST * STEP_M)
        };

        let older = &self.steps[..self.steps.len().saturating_sub(STEPS_TO_PART)];
        let is_crowded = has_parted && older.iter().any(|(reach, _)| reach.ends[1].distance(to) < ELBOW_ROOM_M)
            || self.others.iter().flat_map(|bodies| bodies.shores(to)).any(|shore| {
                shore.distance < ELBOW_ROOM_M && (has_parted || shore.level != turtle.level && turtle.age < 3)
            })
            || site.drawn.shores(to).next().is_some();
        let has_left_its_valley =
            has_parted && (ground < level - 2.0 || ground < site.sea) || ground > level + DEEPEST_GORGE_M;
        turtle.is_stopped |= is_crowded || has_left_its_valley || !site.bounds.contains(to);
        if !turtle.is_stopped {
            self.steps
                .push((Reach { ends: [from, to], levels: [turtle.level, level], half_widths: [0.0; 2] }, turtle.last));
            *turtle =
                Turtle { at: to, way, level, last: Some(self.steps.len() - 1), age: turtle.age + 1, is_stopped: false };
        }
    }

    /// A river's width grows as the root of the length that drains into it (Leopold and Maddock, 1953).
    fn widened(mut self) -> Vec<Reach> {
        let mut upstream = vec![0.0; self.steps.len()];
        for i in (0..self.steps.len()).rev() {
            let (reach, downstream) = &mut self.steps[i];
            reach.half_widths =
                [upstream[i] + 1.0, upstream[i]].map(|steps: f64| (LEAST_HALF_WIDTH_M + 0.42 * steps.sqrt()).min(14.0));
            downstream.iter().for_each(|&next| upstream[next] += upstream[i] + 1.0);
        }
        self.steps.into_iter().map(|(reach, _)| reach).collect()
    }
}

/// The length of the branch that `word` starts with, brackets included.
fn bracketed_length(word: &str) -> usize {
    let mut depths = word.chars().scan(0, |depth, symbol| {
        *depth += i32::from(symbol == '[') - i32::from(symbol == ']');
        Some(*depth)
    });
    depths.position(|depth| depth == 0).map_or(word.len(), |last| last + 1)
}
