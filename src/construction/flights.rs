//! Public steps. A walker treads the ramp through their middles, which is never half a riser off.

use super::{Areas, Constructor, Detail, Meshes, Obstacle, Placement, Prop};
use crate::city::{Flight, KERB_HEIGHT_M};
use crate::config::Pattern;
use crate::geom::{Point, line};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use glam::DVec3;

const RISER_M: f64 = 0.16;
/// A flight that is wider than two of these has a planted bank between them.
const WIDEST_STAIR_M: f64 = 3.4;
const NARROWEST_BANK_M: f64 = 2.4;
const SIDE_WALL_M: f64 = 7.0;
/// Treads reach this far past a flight's outline, which hides the crack there.
const LAP_M: f64 = 0.03;
const HANDRAIL_M: f64 = 0.95;
const POST_SPACING_M: f64 = 2.2;
/// A flight that is narrower than two of these has its handrail at one side, not in its middle.
const NARROWEST_STAIR_M: f64 = 1.2;
const TREAD: Finish = Pattern::Concrete.in_colour(Colour(0xB0A896));
const RISER: Finish = Pattern::Concrete.in_colour(Colour(0x8A8374));

const BANK: Finish = Pattern::Lawn.in_colour(Colour(0x5A7E38));
const IRON: Finish = Pattern::Smooth.in_colour(Colour(0x2B3232));

/// Half the width of the planted middle; 0 for none.
fn bank(flight: &Flight) -> f64 {
    let half = flight.half_width - WIDEST_STAIR_M;
    if 2.0 * half < NARROWEST_BANK_M { 0.0 } else { half }
}

/// One straight piece: its ends, and the way to the left edge at each.
struct Slope {
    ends: [DVec3; 2],
    lefts: [Point; 2],
}

impl Slope {
    /// On the ramp, a share of the way along and some metres to the left.
    fn at(&self, share: f64, left: f64) -> DVec3 {
        self.ends[0].lerp(self.ends[1], share) + (self.lefts[0].lerp(self.lefts[1], share) * left).extend(KERB_HEIGHT_M)
    }

    /// Evenly spaced points on the ramp, some metres to the left.
    fn row(&self, left: f64, spacing: f64) -> Vec<DVec3> {
        let gaps = (self.ends[0].distance(self.ends[1]) / spacing).ceil().max(1.0);
        (0..=gaps as u32).map(|point| self.at(f64::from(point) / gaps, left)).collect()
    }

    /// The feet of the posts of each. There are none unless it climbs a riser from post to post.
    fn handrails(&self, flight: &Flight) -> Vec<Vec<DVec3>> {
        const INSET_M: f64 = 0.1;
        let lefts = match bank(flight) {
            _ if flight.half_width < NARROWEST_STAIR_M => vec![flight.half_width],
            0.0 => vec![0.0],
            bank => vec![-bank - INSET_M, bank + INSET_M],
        };
        let climbs = |posts: &Vec<DVec3>| (posts[1].z - posts[0].z).abs() > riser(flight);
        lefts.into_iter().map(|left| self.row(left, POST_SPACING_M)).filter(climbs).collect()
    }
}

/// Whole risers lead from end to end, so that the first and last treads are level with the paving.
fn riser(flight: &Flight) -> f64 {
    let rise = (flight.points[flight.points.len() - 1].z - flight.points[0].z).abs();
    let riser = rise / (rise / RISER_M).round();
    if riser.is_normal() { riser } else { RISER_M }
}

/// Those of one cell.
fn slopes(flight: &Flight, areas: &Areas) -> impl Iterator<Item = Slope> {
    let flat: Vec<Point> = flight.points.iter().map(|point| point.truncate()).collect();
    let shifted = line::shifted(&flat, 1.0);
    let slopes = (1..flat.len()).map(move |i| Slope {
        ends: [flight.points[i - 1], flight.points[i]],
        lefts: [i - 1, i].map(|j| shifted[j] - flat[j]),
    });
    slopes.filter(|slope| areas.owns(slope.at(0.5, 0.0).truncate()))
}

pub fn build(flight: &Flight, wall: Finish, areas: &Areas, detail: Detail, meshes: &mut Meshes) {
    let (half, bank, mesh) = (flight.half_width + LAP_M, bank(flight), &mut meshes.solid);
    let stairs: &[[f64; 2]] = if bank > 0.0 { &[[-half, -bank], [bank, half]] } else { &[[-half, half]] };
    let (first, last) = (flight.points[0].z, flight.points[flight.points.len() - 1].z);
    let riser = riser(flight);
    for slope in slopes(flight, areas) {
        mesh.object = Class::Sidewalk.object(0);
        let [from, to] = slope.ends.map(|end| (end.z - first) / riser);
        let mut shares = vec![0.0, 1.0];
        let risers = (from.min(to) - 0.5).ceil() as i32..(from.max(to) - 0.5).ceil() as i32;
        shares.extend(
            risers.filter(|_| detail != Detail::Far).map(|number| (f64::from(number) + 0.5 - from) / (to - from)),
        );
        shares.sort_by(f64::total_cmp);
        for span in shares.windows(2) {
            let level = first + (from + (to - from) * (span[0] + span[1]) / 2.0).round() * riser + KERB_HEIGHT_M;
            let at = |end: usize, left: f64| {
                let on_ramp = slope.at(span[end], left);
                if detail == Detail::Far { on_ramp } else { on_ramp.with_z(level) }
            };
            for &[right, left] in stairs {
                let corners = [at(0, right), at(1, right), at(1, left), at(0, left)];
                mesh.face(&corners, TREAD);
                let lower_end = if to > from { 3 } else { 1 };
                for (i, depth, finish) in
                    [(0, SIDE_WALL_M, wall), (2, SIDE_WALL_M, wall), (lower_end, 2.0 * riser, RISER)]
                {
                    let (a, b, down) = (corners[i], corners[(i + 1) % 4], DVec3::Z * -depth);
                    mesh.face(&[a + down, b + down, b, a], finish);
                }
            }
        }
        if bank > 0.0 {
            mesh.face(
                &[(0.0, -bank), (1.0, -bank), (1.0, bank), (0.0, bank)]
                    .map(|(share, left)| slope.at(share, left) - DVec3::Z * riser / 2.0),
                BANK,
            );
        }
        // The paving may slope across a flight's ends.
        for (share, side) in
            [(0.0, 1.0), (1.0, -1.0)].into_iter().filter(|it| [first, last].contains(&slope.ends[it.0 as usize].z))
        {
            let [a, b] = [half, -half].map(|left| slope.at(share, side * left));
            mesh.sheet(&[a - DVec3::Z * 2.0, b - DVec3::Z * 2.0, b, a], wall);
        }
        if detail == Detail::Near {
            slope.handrails(flight).iter().for_each(|posts| build_handrail(posts, mesh));
        }
    }
}

fn build_handrail(posts: &[DVec3], mesh: &mut MeshBuilder) {
    let hand = |foot: DVec3| foot + DVec3::Z * HANDRAIL_M;
    mesh.object = Class::Fence.object(0);
    mesh.rod((hand(posts[0]), 0.025), (hand(posts[posts.len() - 1]), 0.025), 4, IRON);
    for &foot in posts {
        mesh.rod((foot - DVec3::Z * RISER_M, 0.02), (hand(foot), 0.02), 4, IRON);
    }
}

impl Constructor {
    pub(super) fn flights_near(&self, areas: &Areas) -> impl Iterator<Item = &Flight> {
        let window = areas.cell.grown(8.0);
        self.plan.ground.relief.iter().flat_map(move |relief| relief.flights_near(window))
    }

    /// The side walls and the handrails of a cell's flights.
    pub fn flight_obstacles(&self, areas: &Areas) -> Vec<Obstacle> {
        /// Each piece of a wall is as high as its higher end, so it must rise by much less than a walker steps up.
        const PIECE_M: f64 = 0.5;
        let wall = |ends: &[DVec3]| {
            let top = ends[0].z.max(ends[1].z);
            Obstacle::ledge([ends[0].with_z(top), ends[1].with_z(top)], top - SIDE_WALL_M)
        };
        let mut obstacles = Vec::new();
        for flight in self.flights_near(areas) {
            for slope in slopes(flight, areas) {
                for edge in [-1.0, 1.0].map(|side| slope.row(side * (flight.half_width + LAP_M), PIECE_M)) {
                    obstacles.extend(edge.windows(2).map(wall));
                }
                for posts in slope.handrails(flight) {
                    obstacles.extend(posts.windows(2).map(|it| Obstacle::railing([it[0], it[1]], HANDRAIL_M)));
                }
            }
        }
        obstacles
    }

    pub(super) fn plant_banks(&self, areas: &Areas, placed: &mut Vec<Placement>) {
        for flight in self.flights_near(areas).filter(|flight| bank(flight) > 0.0) {
            let middle: Vec<Point> = flight.points.iter().map(|point| point.truncate()).collect();
            for stop in 1..(line::length(&middle) / 3.0) as u32 {
                let (point, along) = line::walk(&middle, 3.0 * f64::from(stop));
                let seed = self.plan.seed.at(point.as_ivec2());
                let point = point + along.perp() * (2.0 * seed.unit() - 1.0) * (bank(flight) - 1.2);
                if areas.owns(point) {
                    placed.push(match stop % 3 {
                        2 => self.tree(point, seed, 0.65),
                        _ => self.stand(
                            Prop::Shrub,
                            point,
                            along,
                            0.8,
                            Colour(0x4A7432).mixed(Colour(0x8A5A64), seed.numbered(1).unit().powi(3)),
                        ),
                    });
                }
            }
        }
    }
}
