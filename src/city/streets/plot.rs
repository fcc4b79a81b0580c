//! Plots: what each face of a network leaves between its kerbs, wet or dry.

use crate::city::plan::network::{Arm, Network};
use crate::city::plan::profile::Profile;
use crate::geom::boolean::Corner;
use crate::geom::{Point, Polygon, boolean, ring, turn};
use rayon::prelude::*;

/// The kerb radius of a traffic island: a sliver too thin for sidewalks.
const ISLAND_RADIUS_M: f64 = 0.7;
const SMALLEST_CORE_M2: f64 = 0.5;

pub struct Plot {
    pub outline: Polygon,
    /// What lies behind the sidewalks. A traffic island has none.
    pub cores: Vec<Polygon>,
}

impl Plot {
    /// With those of the cores that lie in the outline.
    pub fn holding(outline: Polygon, cores: &[Polygon]) -> Self {
        Self { cores: cores.iter().filter(|core| outline.contains(core.outer[0])).cloned().collect(), outline }
    }
}

pub fn between_streets(network: &Network) -> Vec<Plot> {
    network.faces().par_iter().flat_map_iter(|face| plots_of(&Face::new(network, face))).collect()
}

/// Growing the core by the sidewalk's width rounds every corner of the kerb and blunts every sharp tip.
fn plots_of(face: &Face) -> Vec<Plot> {
    let Profile { sidewalk, chamfer, .. } = face.sides[0].1;
    let mut cores = face.inset(sidewalk);
    if cores.is_empty() {
        let islands = boolean::offset(&face.inset(ISLAND_RADIUS_M), ISLAND_RADIUS_M, Corner::Round);
        return islands.into_iter().map(|outline| Plot { outline, cores: Vec::new() }).collect();
    }
    if chamfer > 0.0 {
        cores = cores.iter().flat_map(|core| cut_corners(core, chamfer)).collect();
    }
    let plot = |outline: Polygon| Plot::holding(outline, &cores);
    boolean::offset(&cores, sidewalk, Corner::Round).into_iter().map(plot).collect()
}

/// The centre lines around a face: each side's first point and its street.
struct Face {
    sides: Vec<(Point, Profile)>,
}

impl Face {
    fn new(network: &Network, arms: &[Arm]) -> Self {
        let mut sides = Vec::new();
        for &arm in arms {
            let points = network.outward(arm);
            sides.extend(points[..points.len() - 1].iter().map(|&point| (point, network.edges[arm.edge].profile)));
        }
        Self { sides }
    }

    /// What is more than `margin` behind the kerbs. The outer face has nothing.
    fn inset(&self, margin: f64) -> Vec<Polygon> {
        let outline: Vec<Point> = self.sides.iter().map(|side| side.0).collect();
        if ring::signed_area(&outline) <= 0.0 {
            return Vec::new();
        }
        let mut covered: Vec<Vec<Point>> = Vec::new();
        for (i, &(from, profile)) in self.sides.iter().enumerate() {
            let (corner, next_profile) = self.sides[(i + 1) % self.sides.len()];
            let (direction, onward) =
                ((corner - from).normalize(), (outline[(i + 2) % outline.len()] - corner).normalize());
            let (reach, next_reach) = (profile.width / 2.0 + margin, next_profile.width / 2.0 + margin);
            let bend = turn(direction, onward);
            // Each strip starts behind the centre line and overlaps the next, so that rounding leaves no crack.
            let (start, end, normal) = (from - direction * 0.02, corner + direction * 0.02, direction.perp());
            covered.push(vec![start - normal * 0.1, end - normal * 0.1, end + normal * reach, start + normal * reach]);
            if onward == -direction {
                covered.push(ring::circle(corner, profile.end_radius + margin, 16));
            } else if bend < -0.5 || bend < 1.3 && reach != next_reach {
                covered.push(ring::circle(corner, reach.max(next_reach), 20));
            } else if bend < 0.0 {
                covered.push(vec![corner - normal * 0.1, corner + onward.perp() * reach, corner + normal * reach]);
            }
        }
        let cores = boolean::difference([outline], covered);
        cores.iter().filter(|core| core.area() > SMALLEST_CORE_M2).map(|core| core.simplified(0.03)).collect()
    }
}

/// Cuts each square or sharp corner back by `chamfer` along both sides, as in Barcelona's Eixample.
fn cut_corners(core: &Polygon, chamfer: f64) -> Vec<Polygon> {
    let at = |i: usize| core.outer[i % core.outer.len()];
    let corner = |i: usize| {
        let (before, tip, after) = (at(i), at(i + 1), at(i + 2));
        let cut = chamfer.min(0.3 * tip.distance(before)).min(0.3 * tip.distance(after));
        let (back, on) = ((before - tip).normalize() * cut, (after - tip).normalize() * cut);
        (turn(-back, on) > 1.0).then(|| vec![tip + back * 1.1 - on * 0.1, tip - back - on, tip + on * 1.1 - back * 0.1])
    };
    boolean::difference(core.rings(), (0..core.outer.len()).filter_map(corner))
}
