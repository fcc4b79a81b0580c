//! The rules that every plan keeps, checked on the finished plan.

use crate::city::plan::feature::Feature;
use crate::city::plan::shore::Shore;
use crate::city::plan::{Building, CityPlan, District, Paved, Roadway, STEEPEST_STEPS, Shape, Street, StreetClass};
use crate::city::streets::paving;
use crate::geom::boolean::Corner;
use crate::geom::{Bounds, Groups, Point, Polygon, SpatialIndex, boolean, line, ring};
use rayon::prelude::*;
use std::collections::{BTreeSet, HashSet};

/// Well above millimetre rounding, and well below anything visible.
const SLACK_M: f64 = 0.02;

/// Named polygons, indexed by place.
struct Layer<'a> {
    items: Vec<(&'a str, &'a Polygon, Bounds)>,
    index: SpatialIndex,
}

impl<'a> Layer<'a> {
    fn new(items: impl Iterator<Item = (&'a String, &'a Polygon)>) -> Self {
        let items: Vec<_> = items.map(|(id, outline)| (id.as_str(), outline, outline.bounds())).collect();
        Self { index: SpatialIndex::of_bounds(100.0, items.iter().map(|item| item.2)), items }
    }

    fn near(&self, bounds: Bounds) -> impl Iterator<Item = (&'a str, &'a Polygon)> {
        let found = self.index.near(bounds).into_iter().map(|i| self.items[i]);
        found.filter(move |item| item.2.meets(bounds)).map(|item| (item.0, item.1))
    }

    fn overlaps(&self, other: &Self) -> Vec<String> {
        let faults_of = |&(id, outline, bounds): &(&str, &Polygon, Bounds)| {
            let rivals = other.near(bounds).filter(|(rival, _)| !std::ptr::eq(self, other) || *rival > id);
            let fault = |(rival, theirs): (&str, &Polygon)| {
                Some(format!(
                    "{id} overlaps {rival} {}",
                    thick_part(&boolean::intersection(outline.rings(), theirs.rings()))?
                ))
            };
            rivals.filter_map(fault).collect::<Vec<_>>()
        };
        self.items.par_iter().flat_map_iter(faults_of).collect()
    }

    /// Where `area` is not covered by this layer.
    fn gap_in(&self, area: &[Vec<Point>]) -> Option<String> {
        let near: BTreeSet<usize> = area.iter().flat_map(|ring| self.index.near(Bounds::of(ring))).collect();
        thick_part(&boolean::difference(area, boolean::rings(near.into_iter().map(|i| self.items[i].1))))
    }
}

/// A place where an area is wider than the slack.
fn thick_part(area: &[Polygon]) -> Option<String> {
    let solid = area.iter().filter(|part| part.area() > SLACK_M * SLACK_M * 0.78);
    let thick =
        solid.flat_map(|part| boolean::offset(std::slice::from_ref(part), -SLACK_M / 2.0, Corner::Round)).next()?;
    Some(format!("at {:.1},{:.1}", thick.outer[0].x, thick.outer[0].y))
}

impl CityPlan {
    /// Describes each broken rule. The list is empty for a sound plan.
    pub fn broken_rules(&self) -> Vec<String> {
        let dangling = self.dangling_references();
        if !dangling.is_empty() {
            return dangling;
        }
        if self.extract.is_some() {
            return self.broken_rules_of_a_map();
        }
        let roadways = || self.roadways.iter().map(|roadway| (&roadway.id, &roadway.outline));
        let surfaces = || roadways().chain(self.blocks.iter().map(|block| (&block.id, &block.outline)));
        let water = || self.water.iter().map(|water| (&water.id, &water.outline));
        let (paving, solid, ground) =
            (Layer::new(roadways()), Layer::new(surfaces()), Layer::new(surfaces().chain(water())));
        let flats = Layer::new(self.flats.iter().map(|flat| (&flat.id, &flat.outline)));
        let hole = |district: &District| {
            Some(format!(
                "{} has a hole {}",
                district.id,
                ground.gap_in(std::slice::from_ref(&district.outline.outer))?
            ))
        };
        [
            self.id_faults(),
            ground
                .items
                .par_iter()
                .chain(&flats.items)
                .filter(|item| !is_valid(item.1))
                .map(|item| format!("{} is not a valid polygon", item.0))
                .collect(),
            self.network_faults(),
            self.paving_faults(&paving),
            solid.overlaps(&solid),
            self.districts.par_iter().filter_map(hole).collect(),
            flats.overlaps(&flats),
            flats.overlaps(&Layer::new(water())),
            self.lot_faults(&paving),
            self.height_faults(),
        ]
        .concat()
    }

    /// Only a caller who has changed the plan's lists can cause these.
    fn dangling_references(&self) -> Vec<String> {
        let is_dangling = |feature: &Feature| match feature {
            Feature::Street(it) => it.from.max(it.to) >= self.intersections.len(),
            Feature::Roadway(it) => match it.of {
                Paved::Street(i) => i >= self.streets.len(),
                Paved::Intersection(i) => i >= self.intersections.len(),
            },
            Feature::Block(it) => it.district >= self.districts.len(),
            Feature::Pier(it) => it.district >= self.districts.len(),
            Feature::Flat(it) => it.block >= self.blocks.len(),
            Feature::Building(it) => it.flat >= self.flats.len(),
            Feature::District(_) | Feature::Intersection(_) | Feature::Water(_) => false,
        };
        self.features().filter(is_dangling).map(|it| format!("{} refers to nothing", it.id())).collect()
    }

    pub(super) fn id_faults(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        let ids = self.features().map(|feature| feature.id());
        ids.filter(|&id| !seen.insert(id)).map(|id| format!("the id {id} is used twice")).collect()
    }

    /// Streets reach their intersections, whose shapes are right.
    pub(super) fn end_faults(&self) -> Vec<String> {
        let mut degrees = vec![0; self.intersections.len()];
        let mut faults = Vec::new();
        for street in &self.streets {
            for (node, end) in [(street.from, street.points[0]), (street.to, street.points[street.points.len() - 1])] {
                degrees[node] += 1;
                if end.distance(self.intersections[node].position) > SLACK_M {
                    faults.push(format!("{} does not reach {}", street.id, self.intersections[node].id));
                }
            }
        }
        let misshapen = self
            .intersections
            .iter()
            .zip(degrees)
            .filter(|(node, degree)| *degree == 0 || node.shape != Shape::of_degree(*degree));
        faults.extend(
            misshapen.map(|(node, degree)| format!("{} has {degree} streets but is a {}", node.id, node.shape.name())),
        );
        faults
    }

    fn network_faults(&self) -> Vec<String> {
        let (mut groups, mut faults) = (Groups::new(self.intersections.len()), self.end_faults());
        self.streets.iter().for_each(|street| _ = groups.join(street.from, street.to));
        let apart = (0..self.intersections.len()).find(|&node| groups.of(node) != 0);
        faults.extend(apart.map(|node| {
            format!("{} cannot be reached from {}", self.intersections[node].id, self.intersections[0].id)
        }));

        let lines: Vec<Vec<Point>> = self.streets.iter().map(Street::flat_points).collect();
        let index = SpatialIndex::of_lines(60.0, lines.iter().map(Vec::as_slice));
        let meetings = |i: usize| {
            let others = index
                .near_line(&lines[i], 0.0)
                .into_iter()
                .filter(|&j| j >= i && meet_between_ends(&lines[i], &lines[j]));
            others
                .map(|j| format!("{} meets {} away from an intersection", self.streets[i].id, self.streets[j].id))
                .collect::<Vec<_>>()
        };
        faults.par_extend((0..lines.len()).into_par_iter().flat_map_iter(meetings));
        faults
    }

    pub(super) fn unpaved(&self) -> Vec<String> {
        let paved: BTreeSet<Paved> = self.roadways.iter().map(|roadway| roadway.of).collect();
        let nodes = self.intersections.iter().enumerate().map(|(i, node)| (Paved::Intersection(i), &node.id));
        let features = nodes.chain(self.streets.iter().enumerate().map(|(i, street)| (Paved::Street(i), &street.id)));
        features.filter(|(feature, _)| !paved.contains(feature)).map(|(_, id)| format!("{id} is not paved")).collect()
    }

    fn paving_faults(&self, paving: &Layer) -> Vec<String> {
        let mut faults = self.unpaved();
        let strays = |street: &Street| {
            let half = (street.width / 4.0).min(1.0);
            let lane = line::ribbon(&line::simplify(&street.flat_points(), 0.002), half, half);
            Some(format!("{} leaves the paving {}", street.id, paving.gap_in(&lane)?))
        };
        faults.par_extend(self.streets.par_iter().filter_map(strays));
        let is_astray = |roadway: &&Roadway| match roadway.of {
            Paved::Street(i) => roadway.outline.distance_to_line(&self.streets[i].flat_points()),
            Paved::Intersection(i) => roadway.outline.distance_to(self.intersections[i].position.truncate()),
        } > paving::FARTHEST_PIECE_M;
        faults.par_extend(
            self.roadways
                .par_iter()
                .filter(is_astray)
                .map(|roadway| format!("{} is far from what it paves", roadway.id)),
        );
        faults
    }

    fn lot_faults(&self, paving: &Layer) -> Vec<String> {
        let leaves =
            |inner: &Polygon, outer: &Polygon| thick_part(&boolean::difference(inner.rings(), outer.rings())).is_some();
        let strays = self.flats.par_iter().filter(|flat| leaves(&flat.outline, &self.blocks[flat.block].outline));
        let building_faults = |building: &Building| {
            let flat = &self.flats[building.flat].outline;
            let fronts = |roadway: &Polygon| {
                roadway.edges().any(|(a, b)| flat.edges().any(|(c, d)| line::segment_gap(a, b, c, d) <= 8.0))
            };
            let rules = [
                (leaves(&building.footprint, flat), "leaves its flat"),
                (
                    boolean::offset(std::slice::from_ref(flat), SLACK_M - 2.0, Corner::Round).is_empty(),
                    "stands on a flat under 4 m wide",
                ),
                (
                    !paving.near(flat.bounds().grown(8.0)).any(|(_, roadway)| fronts(roadway)),
                    "stands on a flat with no frontage",
                ),
                (building.footprint.edge_distance(building.door.truncate()) > SLACK_M, "has its door off its outline"),
                (building.door.z != building.base, "has its door off its ground floor"),
                (!is_valid(&building.footprint), "is not a valid polygon"),
            ];
            rules
                .into_iter()
                .filter(|rule| rule.0)
                .map(|rule| format!("{} {}", building.id, rule.1))
                .collect::<Vec<_>>()
        };
        strays
            .map(|flat| format!("{} leaves its block", flat.id))
            .chain(self.buildings.par_iter().flat_map_iter(building_faults))
            .collect()
    }

    fn height_faults(&self) -> Vec<String> {
        let shore = Shore::new(&self.water);
        let water_index = SpatialIndex::of_bounds(200.0, self.water.iter().map(|water| water.outline.bounds()));
        let is_too_low = |street: &Street| {
            let points = street
                .points
                .windows(2)
                .flat_map(|pair| (0..8).map(|step| pair[0].lerp(pair[1], f64::from(step) / 7.0)));
            points.into_iter().any(|point| {
                let mut under = water_index.at(point.truncate()).map(|i| &self.water[i]);
                under.any(|water| point.z < water.level + 1.0 && water.outline.contains(point.truncate()))
            })
        };
        let fault = |street: &Street| {
            let mut steps = street.points.windows(2).map(|pair| pair[1] - pair[0]);
            let steepest = if street.class == StreetClass::Steps { STEEPEST_STEPS } else { self.max_grade };
            let complaint = if steps.any(|step| step.z.abs() > steepest * step.truncate().length() + SLACK_M) {
                "is steeper than `max_grade`"
            } else if !street.bridge && shore.is_wet(&street.flat_points()) {
                "runs through water"
            } else if street.bridge && is_too_low(street) {
                "is a bridge under 1 m above the water"
            } else {
                return None;
            };
            Some(format!("{} {complaint}", street.id))
        };
        self.streets.par_iter().filter_map(fault).collect()
    }
}

pub(super) fn is_valid(polygon: &Polygon) -> bool {
    let crosses_itself = |ring: &[Point]| {
        let sides: Vec<(Point, Point)> = ring::edges(ring).collect();
        let index =
            (sides.len() > 64).then(|| SpatialIndex::of_bounds(200.0, sides.iter().map(|&(a, b)| Bounds::of(&[a, b]))));
        sides.iter().enumerate().any(|(i, &(a, b))| {
            let near = index.as_ref().map_or_else(|| (0..i).collect(), |index| index.near(Bounds::of(&[a, b])));
            near.into_iter().any(|j: usize| cross_properly(a, b, sides[j].0, sides[j].1))
        })
    };
    ring::signed_area(&polygon.outer) > 0.0 && polygon.rings().all(|ring| ring.len() >= 3 && !crosses_itself(ring))
}

/// Exact, because plan coordinates are whole millimetres.
fn cross_properly(a: Point, b: Point, c: Point, d: Point) -> bool {
    let [a, b, c, d] = [a, b, c, d].map(|point| (point * 1000.0).round().as_i64vec2());
    let side =
        |from: glam::I64Vec2, to: glam::I64Vec2, point: glam::I64Vec2| (to - from).perp_dot(point - from).signum();
    side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0
}

fn meet_between_ends(ours: &[Point], theirs: &[Point]) -> bool {
    let is_end = |line: &[Point], point: Point| point == line[0] || point == line[line.len() - 1];
    let is_itself = std::ptr::eq(ours, theirs);
    ours.windows(2).any(|p| {
        theirs.windows(2).any(|q| {
            let shares_a_vertex =
                |&point: &Point| q.contains(&point) && !(is_end(ours, point) && is_end(theirs, point));
            cross_properly(p[0], p[1], q[0], q[1]) || !is_itself && (p.iter().any(shares_a_vertex) || p == q)
        })
    })
}
