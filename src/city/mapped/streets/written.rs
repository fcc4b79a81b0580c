//! The streets of written districts, as part of a map's network.

use super::description::{Description, Structure};
use super::draft::{Cut, Draft, Link};
use super::{crossings, paths};
use crate::city::plan::mapped::Highway;
use crate::city::plan::profile::Profile;
use crate::city::plan::{Intersection, Street, StreetClass, VERGE_WIDTH_M};
use crate::geom::{Bounds, BoxTree, Groups, Point, Polygon, line, snap};
use crate::import::osm::Tags;
use foldhash::HashSet;

/// A map's streets are cut this far short of a district's kerbs, and carried on to its avenue from there.
pub const CLEARANCE_M: f64 = 6.0;

/// The districts' own network.
#[derive(Default)]
pub struct Written {
    pub intersections: Vec<Intersection>,
    pub streets: Vec<Street>,
    /// Within their outermost kerbs, and with the verge. Neither holds the roads between them.
    pub extent: Vec<Polygon>,
    pub footprint: Vec<Polygon>,
    pub plots: Vec<Polygon>,
}

pub fn join(draft: &mut Draft, written: &Written) {
    if written.streets.is_empty() {
        return;
    }
    for street in &written.streets {
        add(draft, street.flat_points(), street);
    }
    for intersection in written.intersections.iter().filter(|it| it.roundabout.is_some()) {
        let node = draft.node_at(intersection.position.truncate());
        draft.nodes[node].roundabout = intersection.roundabout;
    }
    // Districts on either side of the town reach each other through it.
    let is_road = |link: &Link| link.is_written() && link.description.class == StreetClass::Road;
    let crossed = crossings::find(draft).into_iter().flat_map(|crossing| crossing.links);
    let through_town: HashSet<usize> = crossed.filter(|&i| is_road(&draft.links[i])).collect();
    draft.remove(|link| through_town.contains(&link));

    let reach = |link: &Link, tip: Point| {
        let is_cut_short = written.extent.iter().any(|area| area.has_edge_within(tip, CLEARANCE_M + 0.5));
        (!link.is_written() && link.description.is_on_land() && is_cut_short).then_some(2.0 * CLEARANCE_M)
    };
    paths::carry_on_dead_ends(draft, reach, |_, street| street.is_written());
    lead_roads_to_town(draft, &written.streets[0]);
}

fn add(draft: &mut Draft, points: Vec<Point>, street: &Street) {
    let highway = match street.class {
        StreetClass::Steps => Highway::Steps,
        StreetClass::Path => Highway::Pedestrian,
        StreetClass::Street => Highway::Residential,
        _ => Highway::Secondary,
    };
    let has_cars = u8::from(street.class.carries_cars());
    let description = Description {
        highway,
        class: street.class,
        name: street.name.clone(),
        lanes: [has_cars, if street.one_way { 0 } else { has_cars }],
        width: street.width,
        speed_limit: 0.0,
        sidewalks: [if street.class == StreetClass::Steps { 1.5 } else { VERGE_WIDTH_M }; 2],
        has_parking: [false; 2],
        has_cycle_lane: [false; 2],
        is_circling: false,
        structure: Structure::None,
        layer: 0,
    };
    let ends = [points[0], points[points.len() - 1]].map(|tip| draft.new_end(tip, None));
    let (middle_offset, has_shops) = (street.middle_offset, street.shops);
    draft.links.push(Link {
        ends,
        points,
        description,
        middle_offset,
        sources: Vec::new(),
        tags: Tags::default(),
        has_shops,
    });
}

/// Gives each district that no street of the map reaches a road to the nearest, by the shortest way.
fn lead_roads_to_town(draft: &mut Draft, model: &Street) {
    let mut networks = Groups::new(draft.nodes.len());
    let for_cars = || draft.links.iter().enumerate().filter(|(_, link)| link.carries_cars());
    for_cars().for_each(|(_, link)| _ = networks.join(link.ends[0].node, link.ends[1].node));
    let is_open = |it: &Description| it.is_on_land() && (Highway::Residential..Highway::Motorway).contains(&it.highway);
    let mut targets: Vec<usize> =
        for_cars().filter(|(_, it)| !it.is_written() && is_open(&it.description)).map(|it| it.0).collect();
    if targets.is_empty() {
        targets = for_cars().filter(|(_, it)| !it.is_written() && it.description.is_on_land()).map(|it| it.0).collect();
    }
    let mut is_joined = vec![false; draft.nodes.len()];
    targets.iter().for_each(|&i| is_joined[networks.of(draft.links[i].ends[0].node)] = true);
    let tree = BoxTree::new(targets.iter().map(|&i| Bounds::of(&draft.links[i].points)));
    let mut roads: Vec<(usize, Point, Cut)> = Vec::new();
    for node in for_cars().filter(|(_, link)| link.is_written()).flat_map(|(_, link)| &link.ends).map(|end| end.node) {
        let (network, gate) = (networks.of(node), draft.nodes[node].point);
        let place = |i: usize| line::nearest(&draft.links[targets[i]].points, gate);
        if !is_joined[network]
            && let Some(i) = tree.nearest(gate, |i| Some(place(i).distance))
        {
            roads.push((network, gate, Cut { link: targets[i], along: place(i).along, point: snap(place(i).point) }));
        }
    }
    roads.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.distance(a.2.point).total_cmp(&b.1.distance(b.2.point))));
    roads.dedup_by_key(|road| road.0);
    draft.split(roads.iter().map(|road| road.2).collect());
    let (class, width) = (Profile::ROAD.class, Profile::ROAD.width);
    let road = Street { class, width, name: None, one_way: false, shops: false, middle_offset: 0.0, ..model.clone() };
    for (_, gate, cut) in roads.into_iter().filter(|road| road.1 != road.2.point) {
        add(draft, vec![gate, cut.point], &road);
        let node = draft.node_at(cut.point);
        draft
            .links
            .iter_mut()
            .flat_map(|link| &mut link.ends)
            .filter(|end| end.node == node)
            .for_each(|end| end.is_cut = false);
    }
}
