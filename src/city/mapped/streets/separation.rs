//! Grade separation: tunnels dive, bridges rise, and whatever crosses is pushed apart until there is headroom.

use super::conflicts::{self, Conflict, clearance};
use super::crossings::{self, Crossing};
use super::description::Structure;
use super::draft::{Draft, Link};
use super::headroom::{Headroom, ramp_grade};
use super::stations::{Sense, Stations};
use crate::city::plan::mapped::Highway;
use crate::config::Pair;
use crate::geom::{Bounds, Groups, Point, SpatialIndex, line};
use crate::import::osm::Extract;
use crate::terrain::Terrain;

/// The earth over a tunnel, beyond what a street over it needs.
const COVER_M: f64 = 0.8;
/// From the rails to a deck over them.
const RAIL_CLEARANCE_M: f64 = 7.0;
/// A bridge or tunnel that is too short to get this share of the way leaves the ground only for what it crosses.
const LEAST_SHARE: f64 = 0.8;
/// The earthwork that it is worth to keep a path, to keep a service road, and to part two that only overlap.
const WORTH_OF_A_PATH: f64 = 3000.0;
const WORTH_OF_A_SERVICE_ROAD: f64 = 20_000.0;
const WORTH_OF_AN_OVERLAP: f64 = 6000.0;

/// A footway is dropped if this many pairs of its stations hang over another street.
const LONG_OVERLAP: usize = 8;
/// A road that leaves the ground twice within this length does not come back to it between.
const SHORTEST_SAG_M: f64 = 200.0;

/// What no room could be made for.
#[derive(Default)]
pub struct Failures {
    pub crossings: Vec<Crossing>,
    pub footways: Vec<usize>,
}

pub fn separate(draft: &Draft, stations: &mut Stations, extract: &Extract, terrain: &Terrain) -> Failures {
    let (mut all, mut failures) = (crossings::find(draft), Failures::default());
    if all.is_empty() && draft.links.iter().all(|link| link.description.is_on_land()) {
        return failures;
    }
    for ([a, b], ledge) in conflicts::side_by_side(draft, stations, &all) {
        stations.keep_apart([a, b], -ledge);
        stations.keep_apart([b, a], -ledge);
    }
    let has_cars = draft.arms().iter().map(|arms| arms.iter().any(|it| draft.links[it.edge].carries_cars())).collect();
    let mut separator = Separator { draft, stations, has_cars };
    for structure in [Structure::Tunnel, Structure::Bridge] {
        separator.leave_the_ground(structure, terrain);
    }
    separator.clear_railways(extract, terrain);

    // Roads are settled before paths, and those nearest the ground first.
    all.sort_by_key(|it| it.links.map(|i| crossings::level(&draft.links[i]).1.abs()).into_iter().max());
    let mut headroom = Headroom::new(draft, stations);
    for for_cars in [true, false] {
        for crossing in all.iter().filter(|it| are_for_cars(draft, it.links) == for_cars) {
            let budget = match draft.links[crossing.lesser(draft)].description.highway {
                highway if highway <= Highway::Pedestrian => WORTH_OF_A_PATH,
                Highway::Driveway | Highway::Service => WORTH_OF_A_SERVICE_ROAD,
                _ => f64::INFINITY,
            };
            if !headroom.make(&Conflict::at(crossing, draft, headroom.stations), budget) {
                failures.crossings.push(*crossing);
            }
        }
        // Parting two may bring another pair too near.
        for _ in 0..2 {
            failures.footways.extend(part_overlaps(draft, &mut headroom, for_cars));
        }
    }
    for (i, link) in draft.links.iter().enumerate() {
        if link.description.structure == Structure::Bridge {
            fill_sags(&mut headroom, i);
        } else if link.carries_cars() && link.length() < SHORTEST_SAG_M {
            straighten(&mut headroom, i);
        }
    }
    round_off(draft, stations);
    failures
}

fn are_for_cars(draft: &Draft, links: [usize; 2]) -> bool {
    links.iter().all(|&i| draft.links[i].carries_cars())
}

/// Returns the footways that still hang over another street.
fn part_overlaps(draft: &Draft, headroom: &mut Headroom, only_for_cars: bool) -> Vec<usize> {
    let (highway, mut footways) = (|link: usize| draft.links[link].description.highway, Vec::new());
    for conflict in Conflict::alongside(draft, headroom.stations) {
        if are_for_cars(draft, conflict.links) {
            headroom.make(&conflict, WORTH_OF_AN_OVERLAP);
        } else if !only_for_cars {
            let is_parted = headroom.make(&conflict, WORTH_OF_A_PATH / 4.0);
            let [lower, upper] = conflict.links;
            let lesser = if highway(lower) <= highway(upper) { lower } else { upper };
            if !is_parted && conflict.pairs.len() >= LONG_OVERLAP && highway(lesser) <= Highway::Cycleway {
                footways.push(lesser);
            }
        }
    }
    footways
}

fn fill_sags(headroom: &mut Headroom, bridge: usize) {
    let own: Vec<usize> = headroom.stations.of_links[bridge].iter().map(|it| it.0).collect();
    let highest_so_far = |highest: &mut f64, &station: &usize| {
        *highest = highest.max(headroom.stations.all[station].lift);
        Some(*highest)
    };
    let before = own.iter().scan(f64::MIN, highest_so_far);
    let after: Vec<f64> = own.iter().rev().scan(f64::MIN, highest_so_far).collect();
    let filled = before.zip(after.into_iter().rev()).map(|(before, after)| before.min(after));
    let lifts: Vec<(usize, f64)> = own.iter().copied().zip(filled).collect();
    headroom.nudge(&lifts, Sense::Up);
}

/// Keeps a link whose ends are both above the ground, or both below it, from coming nearer to the ground between.
fn straighten(headroom: &mut Headroom, link: usize) {
    let own = &headroom.stations.of_links[link];
    let [first, last] = [own[0], own[own.len() - 1]];
    let ends = Pair(headroom.stations.all[first.0].lift, headroom.stations.all[last.0].lift);
    if ends.0 * ends.1 > 0.0 {
        let lifts: Vec<(usize, f64)> = own.iter().map(|&(station, along)| (station, ends.at(along / last.1))).collect();
        headroom.nudge(&lifts, if ends.0 > 0.0 { Sense::Up } else { Sense::Down });
    }
}

/// Rounds the crests and the feet of the ramps that cars take.
fn round_off(draft: &Draft, stations: &mut Stations) {
    const PASSES: usize = 3;
    for link in (0..draft.links.len()).filter(|&i| draft.links[i].carries_cars()) {
        for _ in 0..PASSES {
            let between = |three: &[(usize, f64)]| {
                let [before, middle, after] = [0, 1, 2].map(|i| stations.all[three[i].0].lift);
                let share = (three[1].1 - three[0].1) / (three[2].1 - three[0].1);
                (three[1].0, (middle + before + (after - before) * share) / 2.0)
            };
            let free = stations.of_links[link].windows(3).filter(|three| !stations.is_kept_apart(three[1].0));
            let eased: Vec<(usize, f64)> = free.map(between).collect();
            eased.into_iter().for_each(|(station, lift)| stations.all[station].lift = lift);
        }
    }
}

struct Separator<'a> {
    draft: &'a Draft,
    stations: &'a mut Stations,
    /// For each node.
    has_cars: Vec<bool>,
}

impl Separator<'_> {
    /// Takes tunnels down from their portals, or bridges over dry land up from their abutments.
    fn leave_the_ground(&mut self, structure: Structure, terrain: &Terrain) {
        let (draft, sense) = (self.draft, if structure == Structure::Tunnel { Sense::Down } else { Sense::Up });
        let is_wet = |link: usize| {
            self.stations.of_links[link].iter().any(|it| terrain.water_depth(self.stations.all[it.0].point) > 0.0)
        };
        let takes_part =
            |(i, link): (usize, &Link)| link.description.structure == structure && (sense == Sense::Down || !is_wet(i));
        let takes_part: Vec<bool> = draft.links.iter().enumerate().map(takes_part).collect();
        let others = draft.links.iter().zip(&takes_part).filter(|(_, takes_part)| !**takes_part);
        let ends: Vec<(usize, bool)> =
            others.flat_map(|(it, _)| it.ends.iter().map(|end| (end.node, it.carries_cars()))).collect();
        // A path that joins a road's tunnel does not hold it up.
        let grounded =
            ends.into_iter().filter(|&(node, is_for_cars)| is_for_cars || !self.has_cars[node]).map(|it| it.0);
        let grade = |link: usize| takes_part[link].then(|| ramp_grade(&draft.links[link]));
        let for_cars =
            self.stations.climbs(grounded.clone(), |link| grade(link).filter(|_| draft.links[link].carries_cars()));
        let junctions = (0..draft.nodes.len()).filter(|&node| self.has_cars[node] && for_cars[node].is_finite());
        let on_foot = self.stations.climbs(grounded.chain(junctions), grade);

        let mut systems = Groups::new(draft.nodes.len());
        let links: Vec<usize> = (0..draft.links.len()).filter(|&i| takes_part[i]).collect();
        links.iter().for_each(|&i| _ = systems.join(draft.links[i].ends[0].node, draft.links[i].ends[1].node));
        let (mut pushes, mut is_long_enough) = (Vec::new(), vec![false; draft.nodes.len()]);
        for &i in &links {
            let (link, system) = (&draft.links[i], systems.of(draft.links[i].ends[0].node));
            let (usual, climbs) = (clearance(link), if link.carries_cars() { &for_cars } else { &on_foot });
            for &(station, _) in &self.stations.of_links[i] {
                let at = self.stations.all[station];
                let wanted = match structure {
                    Structure::Tunnel => at.base - (terrain.ground(at.point, 1.0).height - usual - COVER_M),
                    _ => terrain.elevation(at.point) + usual - at.base,
                };
                is_long_enough[system] |= climbs[station] >= LEAST_SHARE * wanted.min(usual);
                pushes.push((system, (station, sense.sign() * wanted.min(climbs[station]))));
            }
        }
        let pushes: Vec<(usize, f64)> = pushes.into_iter().filter(|it| is_long_enough[it.0]).map(|it| it.1).collect();
        self.stations.push(&pushes, sense, |step| ramp_grade(&draft.links[step.link]) * step.run);
    }

    fn clear_railways(&mut self, extract: &Extract, terrain: &Terrain) {
        let on_the_ground = extract.ways.iter().filter(|way| {
            way.tags.is("railway", &["rail", "light_rail", "narrow_gauge", "subway"])
                && !way.tags.has("tunnel")
                && !way.tags.has("bridge")
        });
        let rails: Vec<&[Point]> = on_the_ground.flat_map(|way| way.points.windows(2)).collect();
        let index = SpatialIndex::of_lines(40.0, rails.iter().copied());
        let mut pushes = Vec::new();
        for (i, link) in self.draft.links.iter().enumerate() {
            let sense = match link.description.structure {
                Structure::Bridge => Sense::Up,
                Structure::Tunnel => Sense::Down,
                _ => continue,
            };
            for &(station, _) in &self.stations.of_links[i] {
                let at = self.stations.all[station];
                let mut near = index.near(Bounds::around(at.point, 4.0)).into_iter().map(|i| rails[i]);
                if near.any(|rail| line::nearest(rail, at.point).distance < 4.0) {
                    let off = if sense == Sense::Up { RAIL_CLEARANCE_M } else { -clearance(link) - COVER_M };
                    pushes.push((sense, (station, terrain.elevation(at.point) + off - at.base)));
                }
            }
        }
        for sense in [Sense::Down, Sense::Up] {
            let own: Vec<(usize, f64)> = pushes.iter().filter(|it| it.0 == sense).map(|it| it.1).collect();
            self.stations.push(&own, sense, |step| ramp_grade(&self.draft.links[step.link]) * step.run);
        }
    }
}
