//! Parcels: rectangles of a given size on a block's frontage, which are set aside before its flats are cut.

use super::frontage;
use crate::city::plan::Block;
use crate::city::sites::Site;
use crate::geom::{Bounds, Point, Polygon, boolean, convex, line, ring};

const STATION_SPACING_M: f64 = 4.0;
/// A parcel's frontage strays from a straight line by no more than this.
const MOST_BOW_M: f64 = 7.0;
/// At least this share of its width is on the frontage.
const LEAST_FRONTAGE: f64 = 0.6;
const SHALLOWEST_FORECOURT_M: f64 = 3.0;

/// What a parcel must hold.
#[derive(Debug, Clone, Copy)]
pub struct Need {
    /// The width and depth of what lies behind the forecourt.
    pub grounds: Point,
    pub forecourt_depth: f64,
    /// How far right of the middle the gate is, seen from the street.
    pub gate_offset: f64,
}

#[derive(Debug, Clone)]
pub struct Parcel {
    /// Convex. It reaches out over the sidewalk, so that it takes all the land before the grounds.
    pub claim: Vec<Point>,
    /// The middle of the front of the grounds.
    pub origin: Point,
    /// To the right, seen from the street.
    pub along: Point,
    /// Where the way to the door leaves the sidewalk.
    pub gate: Point,
    pub forecourt_depth: f64,
}

/// One frontage of a block, with the places on it where a parcel might have its middle.
pub struct Streetside<'a> {
    pub core: &'a Polygon,
    pub core_area: f64,
    pub stations: Vec<Station>,
    block: &'a Block,
    points: Vec<Point>,
}

#[derive(Debug, Clone, Copy)]
pub struct Station {
    pub point: Point,
    pub inward: Point,
    distance: f64,
}

pub fn streetsides<'a>(block: &'a Block, site: &Site) -> Vec<Streetside<'a>> {
    let mut sides = Vec::new();
    for core in &block.cores {
        for frontage in frontage::frontages(core, block, site) {
            let length = line::length(&frontage.points);
            // One is at the very middle, which is the only place for a parcel that fills the frontage.
            let each_way = (length / 2.0 / STATION_SPACING_M) as i32 - 1;
            let station = |step: i32| {
                let distance = length / 2.0 + STATION_SPACING_M * f64::from(step);
                let (point, direction) = line::walk(&frontage.points, distance);
                Station { point, inward: direction.perp(), distance }
            };
            let stations = (-each_way..=each_way).map(station).collect();
            sides.push(Streetside { core, core_area: core.area(), stations, block, points: frontage.points });
        }
    }
    sides
}

impl Streetside<'_> {
    pub fn fit(&self, station: Station, need: Need) -> Option<Parcel> {
        let Point { x: width, y: depth } = need.grounds;
        let front =
            line::slice(&self.points, (station.distance - width / 2.0).max(0.0), station.distance + width / 2.0);
        let chord = *front.last()? - front[0];
        if chord.length() < LEAST_FRONTAGE * width {
            return None;
        }
        let along = chord.normalize();
        let inward = along.perp();
        let offsets = front.iter().map(|&point| (point - station.point).dot(inward));
        let (outermost, innermost) = (offsets.clone().fold(0.0, f64::min), offsets.fold(0.0, f64::max));
        if innermost - outermost > MOST_BOW_M {
            return None;
        }
        let setback = need.forecourt_depth.max(innermost + SHALLOWEST_FORECOURT_M);
        let origin = station.point + inward * setback;
        let strip =
            |from: f64| ring::rectangle(origin + inward * (from + depth) / 2.0, Point::new(width, depth - from), along);
        let grounds = strip(0.0);
        if !grounds.iter().all(|&corner| self.core.contains(corner)) {
            return None;
        }
        let reach = Bounds::of(&grounds);
        let crosses =
            |(a, b): (Point, Point)| reach.meets(Bounds::of(&[a, b])) && convex::overlap(&[a, b], &grounds, 0.0);
        if self.core.edges().any(crosses) {
            return None;
        }
        let start = origin + along * need.gate_offset;
        let forecourt_depth = self.way_to_street(start, -inward, setback + MOST_BOW_M)?;
        let gate = start - inward * forecourt_depth;
        let is_on_frontage = line::nearest(&front, gate).distance < 0.05;
        (is_on_frontage && forecourt_depth >= SHALLOWEST_FORECOURT_M).then(|| Parcel {
            claim: strip(outermost - setback - 0.5),
            origin,
            along,
            gate,
            forecourt_depth,
        })
    }

    /// How far it is to the back of the sidewalk, if the way there meets the kerb squarely.
    fn way_to_street(&self, from: Point, outward: Point, reach: f64) -> Option<f64> {
        let distance = |area: &Polygon, reach: f64| {
            area.rings().filter_map(|outline| ring::ray(outline, from, outward, reach)).reduce(f64::min)
        };
        let to_sidewalk = distance(self.core, reach)?;
        distance(&self.block.kerb, to_sidewalk + self.block.sidewalk_width + 0.5).map(|_| to_sidewalk)
    }
}

impl Parcel {
    /// The part of its claim that lies behind the sidewalks.
    pub fn outline(&self, block: &Block) -> Option<Polygon> {
        let parts = boolean::intersection([&self.claim], boolean::rings(&block.cores));
        parts.into_iter().find(|part| part.contains(self.origin + self.along.perp()))
    }
}
