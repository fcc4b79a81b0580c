//! Plots: what each face of a network leaves between its kerbs, wet or dry.

use crate::city::plan::network::{Arm, Network};
use crate::city::plan::profile::{Profile, Role};
use crate::city::sites::Site;
use crate::geom::boolean::Corner;
use crate::geom::{Bounds, Point, Polygon, boolean, line, ring, turn};
use rayon::prelude::*;

/// The kerb radius of a traffic island: a sliver too thin for sidewalks.
const ISLAND_RADIUS_M: f64 = 0.7;
const SMALLEST_CORE_M2: f64 = 0.5;
/// A core stays this far inside an open edge, so that it is surely inside its plot.
const OPEN_EDGE_MARGIN_M: f64 = 0.2;
const HEM_M: f64 = 0.2;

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

pub fn between_streets(network: &Network, site: &Site) -> Vec<Plot> {
    network.faces().par_iter().flat_map_iter(|face| plots_of(&Face::new(network, face, site))).collect()
}

/// Growing the core by the sidewalk's width rounds every corner of the kerb and blunts every sharp tip.
fn plots_of(face: &Face) -> Vec<Plot> {
    let (sidewalk, chamfer) = (face.site.spec.sidewalk_width, face.sides[0].1.chamfer);
    let mut cores = face.inset(sidewalk);
    if cores.is_empty() {
        let islands = face.grown(&face.inset(ISLAND_RADIUS_M), ISLAND_RADIUS_M);
        return islands.into_iter().map(|outline| Plot { outline, cores: Vec::new() }).collect();
    }
    if chamfer > 0.0 && !face.is_open() {
        cores = cores.iter().flat_map(|core| cut_corners(core, chamfer)).collect();
    }
    let plot = |outline: Polygon| Plot::holding(outline, &cores);
    face.grown(&cores, sidewalk).into_iter().map(plot).collect()
}

/// The centre lines around a face: each side's first point and its street.
struct Face<'a> {
    sides: Vec<(Point, Profile)>,
    site: &'a Site,
}

impl<'a> Face<'a> {
    fn new(network: &Network, arms: &[Arm], site: &'a Site) -> Self {
        let mut sides = Vec::new();
        for &arm in arms {
            let points = network.outward(arm);
            sides.extend(points[..points.len() - 1].iter().map(|&point| (point, network.edges[arm.edge].profile)));
        }
        Self { sides, site }
    }

    /// Grows cores back to the kerbs. Steps and an open edge are nearer than a sidewalk's width, and stop them.
    fn grown(&self, cores: &[Polygon], margin: f64) -> Vec<Polygon> {
        let grown = boolean::offset(cores, margin, Corner::Round);
        let holds_a_core = |part: &Polygon| cores.iter().any(|core| part.contains(core.outer[0]));
        // Most sidewalks are too narrow to reach right across steps, and need only be cut back from those.
        if !self.is_open() && self.segments().all(|(_, profile)| margin <= profile.sidewalk + profile.width) {
            let narrow = self.segments().filter(|(_, profile)| profile.sidewalk < margin);
            let paved = |(ends, profile): ([Point; 2], Profile)| {
                let half = profile.width / 2.0;
                line::ribbon(&ends, half, half).into_iter().chain(ends.map(|end| ring::circle(end, 1.02 * half, 12)))
            };
            let steps: Vec<Vec<Point>> = narrow.flat_map(paved).collect();
            if steps.is_empty() {
                return grown;
            }
            let inside = boolean::intersection(
                boolean::rings(&grown),
                [self.sides.iter().map(|side| side.0).collect::<Vec<_>>()],
            );
            return boolean::difference(boolean::rings(&inside), steps).into_iter().filter(holds_a_core).collect();
        }
        let land = boolean::intersection(boolean::rings(&self.inset(0.0)), [&self.site.outline]);
        let inside = boolean::intersection(boolean::rings(&grown), boolean::rings(&land));
        let plots: Vec<Polygon> = inside.into_iter().filter(holds_a_core).collect();
        if !self.is_open() {
            return plots;
        }
        // What the kerb's rounding leaves by a street is paved. Along an open edge it would be a hole.
        let mut rest = boolean::difference(boolean::rings(&land), boolean::rings(&plots));
        rest.retain(|part| !part.outer.iter().any(|&corner| self.is_at_a_kerb(corner)));
        boolean::union(boolean::rings(plots.iter().chain(&rest)))
    }

    fn is_open(&self) -> bool {
        self.sides.iter().any(|(_, profile)| profile.role == Role::Boundary)
    }

    fn segments(&self) -> impl Iterator<Item = ([Point; 2], Profile)> {
        self.sides.iter().zip(self.sides.iter().cycle().skip(1)).map(|(&(a, profile), &(b, _))| ([a, b], profile))
    }

    fn is_at_a_kerb(&self, point: Point) -> bool {
        let mut streets = self.segments().filter(|(_, profile)| profile.role != Role::Boundary);
        streets
            .any(|([a, b], profile)| line::closest_on_segment(a, b, point).distance(point) < profile.end_radius + 0.1)
            || self.site.roundabouts.iter().any(|round| round.centre.distance(point) < round.radius + 0.1)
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
            let [reach, next_reach] = [profile, next_profile].map(|profile| match profile.role {
                Role::Boundary if margin == 0.0 => 0.0,
                Role::Boundary => OPEN_EDGE_MARGIN_M,
                _ => profile.width / 2.0 + margin.min(profile.sidewalk),
            });
            let is_street_end = (profile.role == Role::Boundary) != (next_profile.role == Role::Boundary);
            let bend = turn(direction, onward);
            // Each strip starts behind the centre line and overlaps the next, so that rounding leaves no crack.
            let (start, end, normal) = (from - direction * 0.02, corner + direction * 0.02, direction.perp());
            if reach > 0.0 {
                covered.push(vec![
                    start - normal * 0.1,
                    end - normal * 0.1,
                    end + normal * reach,
                    start + normal * reach,
                ]);
            }
            if onward == -direction {
                covered.push(ring::circle(corner, profile.end_radius + margin.min(profile.sidewalk), 16));
            } else if is_street_end || bend < -0.5 && reach > 0.0 || bend < 1.3 && reach != next_reach {
                covered.push(ring::circle(corner, reach.max(next_reach), 20));
            } else if bend < 0.0 && reach > 0.0 {
                covered.push(vec![corner - normal * 0.1, corner + onward.perp() * reach, corner + normal * reach]);
            }
        }
        let window = Bounds::of(&outline);
        for round in self.site.roundabouts.iter().filter(|it| window.distance_to(it.centre) < it.radius + margin) {
            covered.push(round.circle(round.radius + margin));
        }
        // Segmentation may have drawn an open edge in by a hair, and the land must reach the outline all the same.
        let open = self.segments().filter(|(_, profile)| margin == 0.0 && profile.role == Role::Boundary);
        let hems = open
            .flat_map(|(ends, _)| line::ribbon(&ends, 0.0, HEM_M).into_iter().chain([ring::circle(ends[1], HEM_M, 6)]));
        let cores = boolean::difference([outline].into_iter().chain(hems), covered);
        if margin == 0.0 {
            return cores;
        }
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
