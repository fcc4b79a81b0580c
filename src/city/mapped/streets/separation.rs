//! Grade separation: tunnels dive, bridges rise, and whatever crosses is pushed apart until there is headroom.

use super::crossings::{self, Crossing};
use super::description::Structure;
use super::draft::{Draft, Link};
use super::stations::Stations;
use crate::city::plan::StreetClass;
use crate::city::plan::levels::{PATH_CLEARANCE_M, ROAD_CLEARANCE_M};
use crate::city::plan::mapped::Highway;
use crate::geom::{Bounds, Groups, Point, SpatialIndex, line};
use crate::import::osm::Extract;
use crate::terrain::Terrain;

/// The earth over a tunnel, beyond what a street over it needs.
const COVER_M: f64 = 0.8;
/// From the rails to a deck over them.
const RAIL_CLEARANCE_M: f64 = 7.0;
/// A bridge or tunnel that is too short to get this share of the way leaves the ground only for what it crosses.
const LEAST_SHARE: f64 = 0.8;
/// Each time that a crossing must be pushed apart again, its ramps get this much steeper.
const STEEPENING: f64 = 1.35;
const ROUNDS: i32 = 14;
/// The least that will do in the end, as a share of the clearance.
const LEAST_CLEARANCE: f64 = 0.8;

/// Returns the links for which no room could be made.
pub fn separate(draft: &Draft, stations: &mut Stations, extract: &Extract, terrain: &Terrain) -> Vec<usize> {
    let arms = draft.arms();
    let has_cars: Vec<bool> =
        arms.iter().map(|arms| arms.iter().any(|arm| draft.links[arm.edge].carries_cars())).collect();
    let mut all = crossings::find(draft);
    // The streets nearest the ground are settled first.
    all.sort_by_key(|it| it.links.map(|i| crossings::level(&draft.links[i]).1.abs()).into_iter().max());
    let mut separator = Separator { draft, stations, has_cars };
    for structure in [Structure::Tunnel, Structure::Bridge] {
        separator.leave_the_ground(structure, terrain);
    }
    separator.clear_railways(extract, terrain);
    let (for_cars, for_paths): (Vec<Crossing>, Vec<Crossing>) =
        all.iter().partition(|it| draft.links[mover(draft, it).0].carries_cars());
    for crossings in [for_cars, for_paths] {
        let mut attempts = vec![0; crossings.len()];
        for _ in 0..ROUNDS {
            for (crossing, attempts) in crossings.iter().zip(&mut attempts) {
                separator.push_apart(crossing, attempts);
            }
        }
    }
    separator.ease(&all);
    let is_tight = |it: &&Crossing| separator.gap(it) < LEAST_CLEARANCE * clearance(draft, it);
    let lesser = |it: &Crossing| {
        it.links.into_iter().min_by_key(|&i| (draft.links[i].description.highway, -(draft.links[i].length() as i64)))
    };
    all.iter().filter(is_tight).filter_map(lesser).collect()
}

fn clearance(draft: &Draft, crossing: &Crossing) -> f64 {
    if draft.links[crossing.links[0]].carries_cars() { ROAD_CLEARANCE_M } else { PATH_CLEARANCE_M }
}

/// The link that gives way, and 1 if it rises or −1 if it sinks. A road never sinks further for a path.
fn mover(draft: &Draft, crossing: &Crossing) -> (usize, f64) {
    let [lower, upper] = crossing.links.map(|i| &draft.links[i]);
    let sinks = match lower.description.structure {
        Structure::Tunnel => upper.carries_cars() || !lower.carries_cars(),
        _ => upper.description.is_on_land() && lower.description.layer < 0,
    };
    if sinks { (crossing.links[0], -1.0) } else { (crossing.links[1], 1.0) }
}

fn ramp_grade(link: &Link) -> f64 {
    match link.description.class {
        StreetClass::Steps => 0.55,
        StreetClass::Path => 0.16,
        _ if link.description.highway >= Highway::Trunk => 0.055,
        _ if link.description.structure == Structure::Tunnel => 0.12,
        _ => 0.08,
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
        let (draft, sense) = (self.draft, if structure == Structure::Tunnel { -1.0 } else { 1.0 });
        let is_wet = |link: usize| {
            self.stations.of_links[link].iter().any(|it| terrain.water_depth(self.stations.all[it.0].point) > 0.0)
        };
        let takes_part =
            |(i, link): (usize, &Link)| link.description.structure == structure && (sense < 0.0 || !is_wet(i));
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
            let (usual, climbs) =
                if link.carries_cars() { (ROAD_CLEARANCE_M, &for_cars) } else { (PATH_CLEARANCE_M, &on_foot) };
            for &(station, _) in &self.stations.of_links[i] {
                let at = self.stations.all[station];
                let wanted = match structure {
                    Structure::Tunnel => at.base - (terrain.ground(at.point, 1.0).height - usual - COVER_M),
                    _ => terrain.elevation(at.point) + usual - at.base,
                };
                is_long_enough[system] |= climbs[station] >= LEAST_SHARE * wanted.min(usual);
                pushes.push((system, (station, sense * wanted.min(climbs[station]))));
            }
        }
        let pushes: Vec<(usize, f64)> = pushes.into_iter().filter(|it| is_long_enough[it.0]).map(|it| it.1).collect();
        self.stations.push(&pushes, sense, |link, _| ramp_grade(&draft.links[link]));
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
                Structure::Bridge => 1.0,
                Structure::Tunnel => -1.0,
                _ => continue,
            };
            for &(station, _) in &self.stations.of_links[i] {
                let at = self.stations.all[station];
                let mut near = index.near(Bounds::around(at.point, 4.0)).into_iter().map(|i| rails[i]);
                if near.any(|rail| line::nearest(rail, at.point).distance < 4.0) {
                    let under = if link.carries_cars() { ROAD_CLEARANCE_M } else { PATH_CLEARANCE_M } + COVER_M;
                    let off = if sense > 0.0 { RAIL_CLEARANCE_M } else { -under };
                    pushes.push((sense, (station, terrain.elevation(at.point) + off - at.base)));
                }
            }
        }
        for sense in [-1.0, 1.0] {
            let own: Vec<(usize, f64)> = pushes.iter().filter(|it| it.0 == sense).map(|it| it.1).collect();
            self.stations.push(&own, sense, |link, _| ramp_grade(&self.draft.links[link]));
        }
    }

    fn gap(&self, crossing: &Crossing) -> f64 {
        let [lower, upper] = [0, 1].map(|i| self.stations.height_along(crossing.links[i], crossing.along[i]));
        upper - lower
    }

    /// The stations of one of the two links that lie over or under the other, its sidewalks included.
    fn overlap(&self, crossing: &Crossing, own: usize) -> Vec<usize> {
        const LEAST_SINE: f64 = 0.4;
        let other = &self.draft.links[crossing.links[1 - own]].description;
        let half = other.width / 2.0 + other.sidewalks[0].max(other.sidewalks[1]);
        self.stations.around(crossing.links[own], crossing.along[own], half / crossing.sine.max(LEAST_SINE) - 1.0)
    }

    fn push_apart(&mut self, crossing: &Crossing, attempts: &mut i32) {
        const ROUNDING_M: f64 = 0.05;
        let (draft, wanted) = (self.draft, clearance(self.draft, crossing));
        let (link, sense) = mover(draft, crossing);
        let (own, is_path) = (usize::from(sense > 0.0), !draft.links[link].carries_cars());
        while *attempts < ROUNDS {
            let height = self.stations.height_along(crossing.links[1 - own], crossing.along[1 - own]) + sense * wanted;
            // A ramp that has had to be steepened keeps its full height only at the crossing itself.
            let moved = if *attempts < 3 {
                self.overlap(crossing, own)
            } else {
                self.stations.around(link, crossing.along[own], 0.0)
            };
            if moved.iter().all(|&i| sense * (height - self.stations.all[i].height()) < ROUNDING_M) {
                return;
            }
            let steepening = libm::pow(STEEPENING, f64::from(*attempts));
            *attempts += 1;
            if is_path && steepening * ramp_grade(&draft.links[link]) > 1.0 {
                return;
            }
            let pushes: Vec<(usize, f64)> = moved.iter().map(|&i| (i, height - self.stations.all[i].base)).collect();
            // Past the ground it meets ramps that go the other way, and leaves those as they are if it can.
            let grade = |link: usize, lift: f64| {
                ramp_grade(&draft.links[link]) * steepening * if sense * lift > 0.0 { 1.0 } else { 2.0 }
            };
            let replaced = self.stations.push(&pushes, sense, grade);
            let moves_a_road = is_path && replaced.iter().any(|it| self.has_cars.get(it.0) == Some(&true));
            if !moves_a_road && self.gap(crossing) > wanted - ROUNDING_M {
                return;
            }
            self.stations.undo(replaced);
        }
    }

    /// Takes the sags out of bridges, and rounds the crests and the feet of ramps.
    fn ease(&mut self, crossings: &[Crossing]) {
        const PASSES: usize = 3;
        let mut is_held = vec![false; self.stations.all.len()];
        for crossing in crossings {
            (0..2).flat_map(|own| self.overlap(crossing, own)).for_each(|station| is_held[station] = true);
        }
        let Stations { all, of_links, .. } = &mut *self.stations;
        for (link, own) in self.draft.links.iter().zip(of_links).filter(|(link, _)| link.carries_cars()) {
            if link.description.structure == Structure::Bridge {
                let lifts: Vec<f64> = own.iter().map(|it| all[it.0].lift).collect();
                let highest = |lifts: &[f64]| lifts.iter().copied().fold(f64::MIN, f64::max);
                if own.iter().all(|it| !is_held[it.0] || all[it.0].lift == highest(&lifts)) {
                    for (i, station) in own.iter().enumerate() {
                        all[station.0].lift = highest(&lifts[..=i]).min(highest(&lifts[i..]));
                    }
                }
            }
            for _ in 0..PASSES {
                let between = |three: &[(usize, f64)]| {
                    let [before, middle, after] = [0, 1, 2].map(|i| all[three[i].0].lift);
                    let share = (three[1].1 - three[0].1) / (three[2].1 - three[0].1);
                    (three[1].0, (middle + before + (after - before) * share) / 2.0)
                };
                let eased: Vec<(usize, f64)> = own.windows(3).map(between).filter(|it| !is_held[it.0]).collect();
                eased.into_iter().for_each(|(station, lift)| all[station].lift = lift);
            }
        }
    }
}
