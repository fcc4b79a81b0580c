//! Public steps. A walker treads the ramp through their middles, which is never half a riser off.

use super::{Areas, Constructor, Detail, Meshes, Placement, Prop};
use crate::city::{Flight, KERB_HEIGHT_M};
use crate::config::Pattern;
use crate::geom::{Point, line};
use crate::mesh::{Class, Colour, Finish};

use glam::DVec3;

const RISER_M: f64 = 0.16;
/// A flight that is wider than two of these has a planted bank between them.
const WIDEST_STAIR_M: f64 = 3.4;
const NARROWEST_BANK_M: f64 = 2.4;
const SIDE_WALL_M: f64 = 7.0;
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
}

fn slopes(flight: &Flight) -> impl Iterator<Item = Slope> {
    let flat: Vec<Point> = flight.points.iter().map(|point| point.truncate()).collect();
    let shifted = line::shifted(&flat, 1.0);
    (1..flat.len()).map(move |i| Slope {
        ends: [flight.points[i - 1], flight.points[i]],
        lefts: [i - 1, i].map(|j| shifted[j] - flat[j]),
    })
}

pub fn build(flight: &Flight, wall: Finish, areas: &Areas, detail: Detail, meshes: &mut Meshes) {
    let (half, bank, mesh) = (flight.half_width + 0.03, bank(flight), &mut meshes.solid);
    let stairs: &[[f64; 2]] = if bank > 0.0 { &[[-half, -bank], [bank, half]] } else { &[[-half, half]] };
    let (first, last) = (flight.points[0].z, flight.points[flight.points.len() - 1].z);
    // Whole risers from end to end, so that the first and last treads are level with the paving.
    let riser = Some((last - first).abs() / ((last - first).abs() / RISER_M).round())
        .filter(|it| it.is_normal())
        .unwrap_or(RISER_M);
    mesh.object = Class::Sidewalk.object(0);
    for slope in slopes(flight).filter(|slope| areas.owns(slope.at(0.5, 0.0).truncate())) {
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
        let rails: &[f64] = if bank > 0.0 { &[-bank - 0.1, bank + 0.1] } else { &[0.0] };
        let posts = (slope.ends[0].distance(slope.ends[1]) / 2.2).ceil();
        for &left in rails.iter().filter(|_| detail == Detail::Near && (to - from).abs() > posts) {
            let hand = |share: f64| slope.at(share, left) + DVec3::Z * 0.95;
            mesh.rod((hand(0.0), 0.025), (hand(1.0), 0.025), 4, IRON);
            for share in (0..=posts as u32).map(|post| f64::from(post) / posts) {
                mesh.rod((hand(share) - DVec3::Z * 1.1, 0.02), (hand(share), 0.02), 4, IRON);
            }
        }
    }
}

impl Constructor {
    pub(super) fn flights_near(&self, areas: &Areas) -> impl Iterator<Item = &Flight> {
        let window = areas.cell.grown(8.0);
        self.plan.ground.relief.iter().flat_map(move |relief| relief.flights_near(window))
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
