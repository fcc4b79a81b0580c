//! Adds each kind of walkway to a draft, and joins it to those before.

use super::draft::Draft;
use super::{Sidewalks, StreetCorner, WalkwayKind};
use crate::city::{Building, Paved, StreetClass};
use crate::geom::{Point, line};
use crate::roads::gazetteer::{gate_of, is_in_map};
use crate::roads::park_walks::ParkWalks;
use crate::roads::{Arm, Extent, StreetLayout};

pub(super) struct Gathering<'a> {
    sidewalks: Sidewalks<'a>,
    pub draft: Draft,
    /// For the right and the left of each street with kerbs: the node at each end.
    sides: Vec<[[usize; 2]; 2]>,
    /// Whether people come to each of those nodes, along a map's street or across it.
    is_reached: Vec<[[bool; 2]; 2]>,
    /// By the number of each arm of a path or steps: its node there, and how far that is from the junction's centre.
    landings: Vec<(usize, f64)>,
}

impl<'a> Gathering<'a> {
    /// With the sidewalks, crossings, paths and steps.
    pub fn of_streets(sidewalks: Sidewalks<'a>, extent: &Extent) -> Self {
        let (roads, count) = (sidewalks.roads, sidewalks.roads.plan.streets.len());
        let mut this = Self {
            sidewalks,
            draft: Draft::new(),
            sides: vec![[[0; 2]; 2]; count],
            is_reached: vec![[[true; 2]; 2]; count],
            landings: vec![(0, 0.0); 2 * count],
        };
        let (kerbed, on_foot): (Vec<StreetLayout>, Vec<StreetLayout>) =
            extent.street_numbers().map(|street| roads.layout(street)).partition(|it| it.street.class.carries_cars());
        for layout in &kerbed {
            if layout.street.mapped.is_some() { this.add_mapped_sidewalks(layout) } else { this.add_sidewalks(layout) }
        }
        extent.junction_numbers().for_each(|node| this.add_corners(node));
        let has_landings = |it: &&StreetLayout| extent.junctions[it.node(0)] && extent.junctions[it.node(1)];
        on_foot.iter().filter(has_landings).for_each(|layout| this.add_path(layout));
        (this.draft.off_grade, this.draft.width) = (None, None);
        this
    }

    /// Sets what the next lines lie on.
    fn go_onto(&mut self, paved: Paved, width: Option<f64>) {
        let is_at_grade = self.sidewalks.roads.plan.is_at_grade(paved);
        (self.draft.off_grade, self.draft.width) = ((!is_at_grade).then_some(paved), width);
    }

    /// A side with nowhere to walk has only the ends of its crossings.
    fn add_mapped_sidewalks(&mut self, layout: &StreetLayout) {
        let (number, mut lines) = (layout.number, [None; 2]);
        for (side, own) in lines.iter_mut().enumerate() {
            let (points, width) = (self.sidewalks.along(layout, side), layout.sides[side].sidewalk_width);
            self.go_onto(Paved::Street(number), Some(width));
            if (width > 0.0 || layout.street.has_verge_walks()) && self.sidewalks.has_room(layout, side) {
                let line = self.draft.add_free(WalkwayKind::Sidewalk, &points, false);
                (*own, self.sides[number][side]) = (Some(line), self.draft.way(line).ends);
            } else {
                self.sides[number][side] = [points[0], points[points.len() - 1]].map(|end| self.draft.node(end));
                self.is_reached[number][side] = [false; 2];
            }
        }
        // The streets that join a side with no sidewalk may be reached only from the other.
        let has_one_side = lines[0].is_some() != lines[1].is_some() && layout.street.is_at_grade;
        for end in [0, 1].into_iter().filter(|&end| layout.is_crossed[end] || has_one_side) {
            let is_spare = !layout.is_crossed[end];
            let kerbs = layout.crossing(end).unwrap_or_else(|| layout.kerbs_at(layout.past_mouth(end, 0.0)));
            let ends = [0, 1].map(|side| match lines[side] {
                Some(line) => self.draft.join(line, kerbs[side]),
                None => self.sides[number][side][end],
            });
            let lift = |point: Point| self.sidewalks.roads.lift(Paved::Street(number), point);
            let mut landings = ends.iter().map(|&node| self.draft.nodes[node]);
            if !landings.any(|point| self.sidewalks.roads.is_in_carriageway(point, lift(point))) {
                self.draft.add(WalkwayKind::Crossing, ends, &kerbs, is_spare);
                self.is_reached[number].iter_mut().for_each(|side| side[end] |= !is_spare);
            }
        }
        let [Some(right), Some(left)] = lines else { return };
        for kerbs in layout.mid_crossings.iter().map(|&along| layout.kerbs_at(along)) {
            let ends = [self.draft.join(right, kerbs[0]), self.draft.join(left, kerbs[1])];
            self.draft.add(WalkwayKind::Crossing, ends, &kerbs, false);
        }
        self.draft.add(WalkwayKind::Crossing, self.sides[number].map(|side| side[0]), &[], true);
    }

    fn add_sidewalks(&mut self, layout: &StreetLayout) {
        self.go_onto(Paved::Street(layout.number), None);
        let sides = [0, 1].map(|side| {
            let points = self.sidewalks.along(layout, side);
            self.draft.add_free(WalkwayKind::Sidewalk, &points, !self.sidewalks.is_off_the_roadway(&points))
        });
        self.sides[layout.number] = sides.map(|side| self.draft.way(side).ends);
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
        let is_mapped = roads.is_mapped(node);
        self.go_onto(Paved::Intersection(node), is_mapped.then_some(0.0));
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
            let is_reached = |i: usize| self.is_reached[corner.arms[i].street][corner.sides()[i]][corner.arms[i].end];
            let is_needed = !corner.on_foot.is_empty() || is_reached(0) && is_reached(1);
            if !is_needed && !is_reached(0) && !is_reached(1) {
                continue;
            }
            let behind = if is_mapped { Sidewalks::behind_mapped_kerb } else { Sidewalks::behind_kerb };
            let points = self.sidewalks.round(corner, behind);
            let has_room = match is_mapped {
                // The mouth of a path is paving in the plan, though it is raised.
                _ if !corner.on_foot.is_empty() => true,
                true => self.sidewalks.is_out_of_traffic(&points, Paved::Intersection(node)),
                false => self.sidewalks.is_off_the_roadway(&points),
            };
            if is_mapped && !has_room {
                continue;
            }
            let line = self.draft.add(WalkwayKind::Sidewalk, self.ends_of(corner), &points, !(has_room && is_needed));
            for &arm in &corner.on_foot {
                let (along, point) = self.meeting(arm, &points);
                self.landings[arm.number()] = (self.draft.join(line, point), along);
            }
        }
    }

    fn ends_of(&self, corner: &StreetCorner) -> [usize; 2] {
        [0, 1].map(|i| self.sides[corner.arms[i].street][corner.sides()[i]][corner.arms[i].end])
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
        self.go_onto(Paved::Street(layout.number), layout.street.mapped.as_ref().map(|_| layout.street.width));
        self.draft.add(kind, [first, last], &own[1..own.len() - 1], false);
    }

    /// Returns the node at the door.
    pub fn add_door(&mut self, building: &Building) -> Option<usize> {
        if !building.has_door() {
            return None;
        }
        let gate = gate_of(&self.sidewalks.roads.plan, building);
        let mut reaches = [8.0, 60.0, 400.0].into_iter().take(if building.mapped.is_some() { 2 } else { 3 });
        let line = reaches.find_map(|reach| self.draft.nearest(gate, reach))?;
        if is_in_map(&self.sidewalks.roads.plan, building) {
            let link = [gate, line::nearest(&self.draft.way(line).points, gate).point];
            if line::densify(&link, 2.0).into_iter().any(|point| self.sidewalks.roads.is_in_carriageway(point, 0.0)) {
                return None;
            }
        }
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
