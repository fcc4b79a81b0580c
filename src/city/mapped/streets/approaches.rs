//! Joins written districts to a map's network: by the streets that lead to them, or else by a road of their own.

use super::description::Description;
use super::draft::{Cut, Draft, Link};
use super::footprints::Footprints;
use super::written::{self, CLEARANCE_M, Written};
use super::{crossings, paths};
use crate::city::mapped::MapSite;
use crate::city::plan::StreetClass;
use crate::city::plan::mapped::Highway;
use crate::city::streets::road;
use crate::geom::{Bounds, BoxTree, Groups, Point, line, snap};
use foldhash::HashSet;
use std::collections::BTreeMap;

/// A street that the border cuts is carried this far on, if that takes it to a district.
const LONGEST_EXTENSION_M: f64 = 200.0;
/// A road would rather be this much longer than join a one-way street, or end in a yard.
const ONE_WAY_DETOUR_M: f64 = 60.0;
const SERVICE_DETOUR_M: f64 = 500.0;
const ROAD_REACH_M: f64 = 4.0;

pub fn join(draft: &mut Draft, site: &MapSite, written: &Written, footprints: &Footprints) {
    if written.streets.is_empty() {
        return;
    }
    written::add_all(draft, written);
    // Districts on either side of the town reach each other through it.
    let crossed: HashSet<usize> = crossings::find(draft).into_iter().flat_map(|crossing| crossing.links).collect();
    let is_through_town = |(i, link): (usize, &Link)| {
        let is_road = link.is_written() && link.description.class == StreetClass::Road;
        is_road && (crossed.contains(&i) || footprints.are_within(&link.points, ROAD_REACH_M))
    };
    let through_town: Vec<bool> = draft.links.iter().enumerate().map(is_through_town).collect();
    draft.remove(|link| through_town[link]);

    let reach = |link: &Link, tip: Point| {
        let is_cut_short = written.extent.iter().any(|area| area.has_edge_within(tip, CLEARANCE_M + 0.5));
        (!link.is_written() && link.description.is_on_land() && is_cut_short).then_some(2.0 * CLEARANCE_M)
    };
    paths::carry_on_dead_ends(draft, reach, |_, street| street.is_written());
    extend_from_the_border(draft, footprints);
    build_roads(draft, site, written, footprints);
}

fn is_open(it: &Description) -> bool {
    it.is_on_land() && (Highway::LivingStreet..Highway::Motorway).contains(&it.highway)
}

fn extend_from_the_border(draft: &mut Draft, footprints: &Footprints) {
    /// The sine of the sharpest angle at which it may meet an avenue.
    const LEAST_SINE: f64 = 0.6;
    let (index, mut extensions) = (draft.index(), Vec::new());
    for arms in draft.arms() {
        let [arm] = arms[..] else { continue };
        let link = &draft.links[arm.edge];
        if !draft.end(arm).is_cut || !is_open(&link.description) {
            continue;
        }
        let (tip, inward) = line::walk(&link.outward(arm.end), 0.0);
        let ray = [tip, tip - inward * LONGEST_EXTENSION_M];
        let hits = index.near_line(&ray, 0.0).into_iter().filter(|&i| i != arm.edge).flat_map(|i| {
            let shares = draft.links[i].points.windows(2).filter_map(|it| line::crossing(ray[0], ray[1], it[0], it[1]));
            shares.map(move |share| (i, share))
        });
        let Some((avenue, share)) = hits.min_by(|a, b| a.1.total_cmp(&b.1)) else { continue };
        let target = &draft.links[avenue];
        let place = line::nearest(&target.points, ray[0].lerp(ray[1], share));
        let is_clear = !footprints.are_within(&[tip, place.point], link.description.least_width() / 2.0);
        if target.is_written()
            && target.carries_cars()
            && is_clear
            && place.direction.perp_dot(inward).abs() > LEAST_SINE
        {
            extensions.push((arm, Cut { link: avenue, along: place.along, point: snap(place.point) }));
        }
    }
    extensions.iter().for_each(|&(arm, cut)| draft.extend(arm, cut.point));
    draft.split(extensions.into_iter().map(|it| it.1).collect());
}

/// For each district that is not yet part of the town's largest network.
fn build_roads(draft: &mut Draft, site: &MapSite, written: &Written, footprints: &Footprints) {
    let mut groups = Groups::new(draft.nodes.len());
    let for_cars: Vec<usize> = (0..draft.links.len()).filter(|&i| draft.links[i].carries_cars()).collect();
    for_cars.iter().for_each(|&i| _ = groups.join(draft.links[i].ends[0].node, draft.links[i].ends[1].node));
    let networks: Vec<usize> = draft.links.iter().map(|link| groups.of(link.ends[0].node)).collect();
    let (ours, mut targets): (Vec<usize>, Vec<usize>) = for_cars.iter().partition(|&&i| draft.links[i].is_written());
    targets.retain(|&i| draft.links[i].description.is_on_land());
    let mut lengths: BTreeMap<usize, f64> = BTreeMap::new();
    targets.iter().for_each(|&i| *lengths.entry(networks[i]).or_default() += draft.links[i].length());
    let Some((&town, _)) = lengths.iter().max_by(|a, b| a.1.total_cmp(b.1)) else { return };
    targets.retain(|&i| networks[i] == town);

    let tree = BoxTree::new(targets.iter().map(|&i| Bounds::of(&draft.links[i].points)));
    let mut shortest: BTreeMap<usize, (f64, Point, Cut)> = BTreeMap::new();
    for i in ours.into_iter().filter(|&i| networks[i] != town) {
        for gate in draft.links[i].ends.iter().map(|end| draft.nodes[end.node].point) {
            let approach = |target: usize| {
                let (link, description) = (targets[target], &draft.links[targets[target]].description);
                let place = line::nearest(&draft.links[link].points, gate);
                let detours = [(description.is_one_way(), ONE_WAY_DETOUR_M), (!is_open(description), SERVICE_DETOUR_M)];
                let cost = place.distance + detours.iter().filter(|it| it.0).map(|it| it.1).sum::<f64>();
                (cost, gate, Cut { link, along: place.along, point: snap(place.point) })
            };
            let best = shortest.get(&networks[i]).map_or(f64::INFINITY, |it| it.0);
            let cost = |target: usize| {
                let (cost, _, cut) = approach(target);
                (cost >= best || !footprints.are_within(&[gate, cut.point], ROAD_REACH_M)).then_some(cost)
            };
            if let Some(found) = tree.nearest(gate, cost).map(approach).filter(|it| it.0 < best) {
                shortest.insert(networks[i], found);
            }
        }
    }
    draft.split(shortest.values().map(|road| road.2).collect());
    for (_, gate, cut) in shortest.into_values().filter(|road| road.1 != road.2.point) {
        let route = road::between(written.sites, [gate, cut.point], site.terrain, site.config.max_grade);
        let route = if footprints.are_within(&route, ROAD_REACH_M) { vec![gate, cut.point] } else { route };
        written::add_road(draft, route.into_iter().map(snap).collect());
    }
}
