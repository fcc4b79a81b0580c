//! Adds each kind of walkway to a draft, and joins it to those before.

use super::draft::Draft;
use super::{Sidewalks, StreetCorner, WalkwayKind};
use crate::city::{Building, StreetClass};
use crate::geom::{Point, line};
use crate::roads::gazetteer::gate_of;
use crate::roads::park_walks::ParkWalks;
use crate::roads::{Arm, Extent, StreetLayout};

pub(super) struct Gathering<'a> {
    sidewalks: Sidewalks<'a>,
    pub draft: Draft,
    /// The lines along the right and the left of each street with kerbs.
    sides: Vec<[usize; 2]>,
    /// By the number of each arm of a path or steps: its node there, and how far that is from the junction's centre.
    landings: Vec<(usize, f64)>,
}

impl<'a> Gathering<'a> {
    /// With the sidewalks, crossings, paths and steps.
    pub fn of_streets(sidewalks: Sidewalks<'a>, extent: &Extent) -> Self {
        let (roads, count) = (sidewalks.roads, sidewalks.roads.plan.streets.len());
        let mut this =
            Self { sidewalks, draft: Draft::new(), sides: vec![[0; 2]; count], landings: vec![(0, 0.0); 2 * count] };
        let (kerbed, on_foot): (Vec<StreetLayout>, Vec<StreetLayout>) =
            extent.street_numbers().map(|street| roads.layout(street)).partition(|it| it.street.class.carries_cars());
        kerbed.iter().for_each(|layout| this.add_sidewalks(layout));
        extent.junction_numbers().for_each(|node| this.add_corners(node));
        let has_landings = |it: &&StreetLayout| extent.junctions[it.node(0)] && extent.junctions[it.node(1)];
        on_foot.iter().filter(has_landings).for_each(|layout| this.add_path(layout));
        this
    }

    fn add_sidewalks(&mut self, layout: &StreetLayout) {
        let sides = [0, 1].map(|side| {
            let points = self.sidewalks.along(layout, side);
            self.draft.add_free(WalkwayKind::Sidewalk, &points, !self.sidewalks.is_off_the_roadway(&points))
        });
        self.sides[layout.number] = sides;
        let has_both = sides.iter().all(|&side| !self.draft.is_spare(side));
        for kerbs in [0, 1].into_iter().filter_map(|end| layout.crossing(end)) {
            let ends = [0, 1].map(|side| self.draft.join(sides[side], kerbs[side]));
            self.draft.add(WalkwayKind::Crossing, ends, &kerbs, !has_both);
        }
        // A ring, or a road between towns, may have no junction to cross at.
        let ends = sides.map(|side| self.draft.way(side).ends[0]);
        self.draft.add(WalkwayKind::Crossing, ends, &[], true);
    }

    fn add_corners(&mut self, node: usize) {
        let (roads, corners) = (self.sidewalks.roads, self.sidewalks.corners(node));
        let is_raised =
            |corner: &StreetCorner| roads.ends_at_walk(&roads.plan.streets[corner.arms[0].street], corner.arms[0].end);
        if corners.iter().all(is_raised) {
            let centre = self.draft.node(roads.plan.intersections[node].position.truncate());
            roads.arms(node).iter().for_each(|arm| self.landings[arm.number()] = (centre, 0.0));
            for end in corners.iter().flat_map(|corner| self.ends_of(corner)).collect::<Vec<usize>>() {
                self.draft.add(WalkwayKind::Sidewalk, [end, centre], &[], false);
            }
            return;
        }
        for corner in &corners {
            let points = self.sidewalks.round(corner, Sidewalks::behind_kerb);
            // The mouth of a path is paving in the plan, though it is raised.
            let has_room = !corner.on_foot.is_empty() || self.sidewalks.is_off_the_roadway(&points);
            let line = self.draft.add(WalkwayKind::Sidewalk, self.ends_of(corner), &points, !has_room);
            for &arm in &corner.on_foot {
                let (along, point) = self.meeting(arm, &points);
                self.landings[arm.number()] = (self.draft.join(line, point), along);
            }
        }
    }

    fn ends_of(&self, corner: &StreetCorner) -> [usize; 2] {
        [0, 1].map(|i| self.draft.way(self.sides[corner.arms[i].street][corner.sides()[i]]).ends[corner.arms[i].end])
    }

    /// Where the first half of a path comes nearest to a line, and how far along the path that is.
    fn meeting(&self, arm: Arm, other: &[Point]) -> (f64, Point) {
        const STEP_M: f64 = 0.25;
        const FARTHEST_M: f64 = 60.0;
        let points = self.sidewalks.roads.plan.streets[arm.street].flat_points();
        let points = if arm.end == 0 { points } else { line::reversed(&points) };
        let steps = ((line::length(&points) / 2.0).min(FARTHEST_M) / STEP_M) as usize;
        let stops = (0..=steps).map(|step| step as f64 * STEP_M).map(|along| (along, line::walk(&points, along).0));
        let gaps = stops.map(|stop| (line::nearest(other, stop.1).distance, stop));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or((0.0, points[0]), |nearest| nearest.1)
    }

    fn add_path(&mut self, layout: &StreetLayout) {
        let [(first, skip), (last, trim)] = [0, 1].map(|end| self.landings[layout.arm(end).number()]);
        let points = layout.street.flat_points();
        let own = line::simplify(&line::slice(&points, skip, line::length(&points) - trim), 0.02);
        let kind = if layout.street.class == StreetClass::Steps { WalkwayKind::Steps } else { WalkwayKind::Path };
        self.draft.add(kind, [first, last], &own[1..own.len() - 1], false);
    }

    /// Returns the node at the door.
    pub fn add_door(&mut self, building: &Building) -> Option<usize> {
        let gate = gate_of(&self.sidewalks.roads.plan, building);
        let line = [8.0, 60.0, 400.0].into_iter().find_map(|reach| self.draft.nearest(gate, reach))?;
        let ends = [self.draft.join(line, gate), self.draft.node(building.door.truncate())];
        self.draft.add(WalkwayKind::Door, ends, &[gate], false);
        Some(ends[1])
    }

    pub fn add_park(&mut self, walks: &ParkWalks, sidewalk_width: f64) {
        let mut add_ring = |points: &Vec<Point>| self.draft.add_free(WalkwayKind::ParkPath, points, false);
        let rings: Vec<usize> = [&walks.hub].into_iter().chain(&walks.circuits).map(&mut add_ring).collect();
        for walk in &walks.approaches {
            let start = match self.draft.nearest(walk[0], sidewalk_width + 2.0) {
                Some(sidewalk) => self.draft.join(sidewalk, walk[0]),
                None => self.draft.node(walk[0]),
            };
            let ends = [start, self.draft.join(rings[0], walk[walk.len() - 1])];
            let own = self.draft.add(WalkwayKind::ParkPath, ends, &walk[..walk.len() - 1], false);
            for (circuit, &ring) in walks.circuits.iter().zip(&rings[1..]) {
                let pairs = walk.windows(2).flat_map(|ours| circuit.windows(2).map(move |theirs| (ours, theirs)));
                for point in pairs.filter_map(|(p, q)| Some(p[0].lerp(p[1], line::crossing(p[0], p[1], q[0], q[1])?))) {
                    let ends = [own, ring].map(|line| self.draft.join(line, point));
                    self.draft.add(WalkwayKind::ParkPath, ends, &[], false);
                }
            }
        }
    }
}
