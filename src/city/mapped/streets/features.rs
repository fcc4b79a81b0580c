//! From the finished draft to the plan's intersections, streets and roadways.

use super::description::Structure;
use super::draft::{Draft, Link};
use super::footprints::Footprints;
use super::paving::Pavement;
use super::ramps::Levelled;
use crate::city::plan::mapped::{MappedStreet, TrafficSign};
use crate::city::plan::network::Arm;
use crate::city::plan::shore::Shore;
use crate::city::plan::{Intersection, Paved, Roadway, Shape, Street, ids};
use crate::city::streets::paving;
use crate::geom::boolean::{self, rings};
use crate::geom::snap_length;

pub struct Finished<'a> {
    pub draft: &'a Draft,
    pub arms: &'a [Vec<Arm>],
    /// The draft's nodes that have any link.
    pub nodes: &'a [usize],
    pub mouths: &'a [[f64; 2]],
    pub levels: &'a [Levelled],
}

impl Finished<'_> {
    pub fn intersections(&self) -> Vec<Intersection> {
        let ids = ids::unique(self.nodes.iter().map(|&node| format!("x-{}", ids::place(self.draft.nodes[node].point))));
        let intersection = |(&node, id): (&usize, String)| {
            let (arms, line) = (&self.arms[node], &self.levels[self.arms[node][0].edge].line);
            let is_off_grade = arms.iter().all(|arm| !self.levels[arm.edge].is_at_grade)
                || arms.iter().any(|&arm| self.is_off_at_mouth(arm));
            Intersection {
                id,
                position: line[arms[0].end * (line.len() - 1)],
                shape: Shape::of_degree(arms.len()),
                roundabout: self.draft.nodes[node].roundabout,
                is_in_tunnel: arms.iter().all(|arm| self.draft.links[arm.edge].description.is_covered()),
                is_on_bridge: arms
                    .iter()
                    .all(|it| self.draft.links[it.edge].description.structure == Structure::Bridge),
                arms_off_grade: if is_off_grade { arms.iter().map(|arm| arm.edge).collect() } else { Vec::new() },
            }
        };
        self.nodes.iter().zip(ids).map(intersection).collect()
    }

    /// A path's ramp never takes a road's junction off the ground.
    fn is_off_at_mouth(&self, arm: Arm) -> bool {
        let (link, [start, end]) = (&self.draft.links[arm.edge], self.mouths[arm.edge]);
        let has_cars = self.arms[link.ends[arm.end].node].iter().any(|it| self.draft.links[it.edge].carries_cars());
        let reach = if link.carries_cars() || !has_cars { [start, link.length() - end][arm.end] } else { 0.0 };
        self.levels[arm.edge].is_off_near(arm.end, reach)
    }

    pub fn streets(&self, ends: &[Intersection], signs: &[[Option<TrafficSign>; 2]], shore: &Shore) -> Vec<Street> {
        let numbers = |link: &Link| [0, 1].map(|end| self.nodes.partition_point(|&node| node < link.ends[end].node));
        let id = |link: &Link| {
            let [from, to] = numbers(link).map(|node| ends[node].id.trim_start_matches("x-"));
            format!("street-{from}-{to}")
        };
        let street = |(i, id): (usize, String)| {
            let link = &self.draft.links[i];
            let (description, [from, to]) = (&link.description, numbers(link));
            let tunnel = description.is_covered();
            Street {
                id,
                from,
                to,
                class: description.class,
                width: snap_length(description.width),
                bridge: description.structure == Structure::Bridge || !tunnel && shore.is_wet(&link.points),
                tunnel,
                name: description.name.clone(),
                one_way: description.is_one_way(),
                shops: link.has_shops,
                points: self.levels[i].line.clone(),
                middle_offset: link.middle_offset,
                mouths: self.mouths[i],
                is_at_grade: self.levels[i].is_at_grade,
                mapped: (!link.is_written()).then(|| self.mapped(link, signs[i]).into()),
            }
        };
        ids::unique(self.draft.links.iter().map(id)).into_iter().enumerate().map(street).collect()
    }

    /// A junction's paving ends at the wall of a passage, and the rest is that passage's own.
    pub fn roadways(
        &self,
        [mut of_streets, of_junctions]: [Vec<Pavement>; 2],
        (streets, intersections): (&[Street], &[Intersection]),
        footprints: &Footprints,
    ) -> Vec<Roadway> {
        let mut pieces = Vec::new();
        for (i, mut paving) in of_junctions.into_iter().map(|it| it.roadway).enumerate() {
            let junction = &intersections[i];
            let arms = self.arms[self.nodes[i]].iter().map(|arm| arm.edge);
            let passages = arms.filter(|&street| streets[street].tunnel && streets[street].is_at_grade);
            let widest = passages.max_by(|&a, &b| streets[a].width.total_cmp(&streets[b].width));
            if let Some(passage) = widest
                && junction.arms_off_grade.is_empty()
                && !junction.is_in_tunnel
            {
                let buildings = footprints.near_paving(&paving);
                let outside = boolean::difference(rings(&paving), rings(buildings.iter().copied()));
                if !outside.is_empty() {
                    let inside = boolean::intersection(rings(&paving), rings(buildings.iter().copied()));
                    let own = &mut of_streets[passage].roadway;
                    (*own, paving) = (boolean::union(rings(own.iter().chain(&inside))), outside);
                }
            }
            pieces.extend(paving.into_iter().map(|part| (Paved::Intersection(i), part)));
        }
        let owners = (0..).map(Paved::Street).zip(of_streets);
        let of_streets = owners.flat_map(|(owner, it)| it.roadway.into_iter().map(move |part| (owner, part)));
        paving::name(of_streets.chain(pieces).collect(), streets, intersections)
    }

    fn mapped(&self, link: &Link, signs: [Option<TrafficSign>; 2]) -> MappedStreet {
        let banned_turns = link.ends.each_ref().map(|end| {
            self.arms[end.node]
                .iter()
                .filter(|&&arm| end.banned.contains(&self.draft.end(arm).key))
                .map(|arm| arm.edge)
                .collect()
        });
        let description = &link.description;
        MappedStreet {
            sources: link.sources.clone(),
            highway: description.highway,
            lanes: description.lanes,
            speed_limit: description.speed_limit,
            sidewalks: description.sidewalks,
            has_parking: description.has_parking,
            has_cycle_lane: description.has_cycle_lane,
            is_circling: description.is_circling,
            signs,
            banned_turns,
            is_cut: link.ends.each_ref().map(|end| {
                end.is_cut
                    && self.draft.dead_end(&self.arms[end.node]).is_some_and(|arm| self.draft.end(arm).key == end.key)
            }),
            tags: link.tags.clone(),
        }
    }
}
