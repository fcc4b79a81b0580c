//! A tree's wood. Tufts of leaves are scattered in boughs over the crown, and a limb then heads for the middle of those
//! that it feeds, forking between them as it goes.

use super::habit::Habit;
use crate::geom::heading;
use crate::noise::Random;
use glam::DVec3;

/// Steps of this many radians spread things evenly round a stem.
pub const GOLDEN_ANGLE: f64 = 2.39996;
/// A branch's radius goes by the leaves that it feeds, to this power: a little over da Vinci's half.
const PIPE_EXPONENT: f64 = 0.56;
/// The heights of a trunk's lowest joints and their shares of its radius, which make the root flare.
const FLARE: [(f64, f64); 4] = [(-0.6, 1.9), (0.0, 1.5), (0.28, 1.14), (1.0, 1.0)];
const TRUNK_STEP_M: f64 = 1.5;
/// A limb that feeds no more tufts than this ends in a twig for each.
const TWIGS_A_FORK: usize = 3;

#[derive(Clone, Copy)]
pub struct Joint {
    pub at: DVec3,
    pub radius: f64,
}

pub struct Skeleton {
    /// The trunk is the first. Each tapers from its first joint.
    pub branches: Vec<Vec<Joint>>,
    pub tufts: Vec<DVec3>,
}

pub fn jitter(random: &mut Random, reach: f64) -> DVec3 {
    DVec3::from([(); 3].map(|()| random.within(reach)))
}

/// Its foot, up to about breast height.
pub fn root_flare(radius: f64) -> impl Iterator<Item = Joint> {
    FLARE.into_iter().map(move |(height, share)| Joint { at: DVec3::Z * height, radius: radius * share })
}

impl Skeleton {
    pub fn grow(habit: &Habit, random: &mut Random) -> Self {
        let boughs = boughs(habit, random);
        let mut trunk = trunk(habit, random);
        let (fork, first_limb) = (trunk.len() - 1, (FLARE.len()).min(trunk.len() - 1));
        let mut grower = Grower { habit, random, branches: Vec::new() };
        let (mut crowning, mut fed) = (Vec::new(), vec![0; trunk.len()]);
        for bough in &boughs {
            let middle = centroid(bough);
            let height = (middle.z - habit.rise * middle.truncate().length()).max(habit.heights[0] - 0.6);
            let joint = (first_limb..fork).find(|&i| trunk[i + 1].at.z > height).unwrap_or(fork);
            fed[..=joint].iter_mut().for_each(|count| *count += bough.len());
            if joint == fork {
                crowning.extend(bough);
            } else {
                let (low, high) = (trunk[joint].at, trunk[joint + 1].at);
                let start = low.lerp(high, ((height - low.z) / (high.z - low.z)).clamp(0.0, 1.0));
                grower.sprout(start, &mut bough.clone());
            }
        }
        for (joint, fed) in trunk.iter_mut().zip(fed).skip(first_limb) {
            joint.radius = grower.radius(fed.max(1)) * (1.0 - 0.022 * joint.at.z);
        }
        grower.fork(&mut trunk, &mut crowning);
        Self { branches: [vec![trunk], grower.branches].concat(), tufts: boughs.concat() }
    }
}

fn centroid(points: &[DVec3]) -> DVec3 {
    points.iter().sum::<DVec3>() / points.len() as f64
}

/// It stands straight where a walker can touch it, and wanders above.
fn trunk(habit: &Habit, random: &mut Random) -> Vec<Joint> {
    let top = habit.height_at(habit.leader);
    let mut joints: Vec<Joint> = root_flare(habit.trunk_radius).filter(|joint| joint.at.z < top).collect();
    let mut last = joints[joints.len() - 1];
    let steps = ((top - last.at.z) / TRUNK_STEP_M).ceil();
    let step = (top - last.at.z) / steps;
    for _ in 0..steps as usize {
        let stray = jitter(random, 0.8 * habit.crookedness * step) - 0.15 * last.at;
        last.at += stray.with_z(step);
        joints.push(last);
    }
    joints
}

/// The tufts of each bough. Boughs lie evenly over the crown's surface, each farther in or out.
fn boughs(habit: &Habit, random: &mut Random) -> Vec<Vec<DVec3>> {
    const BANDS: usize = 40;
    let rim = |band: usize| {
        let share = band as f64 / BANDS as f64;
        glam::DVec2::new(habit.radius_at(share), habit.height_at(share))
    };
    // A spire would get next to none by its area alone.
    let area = |band: usize| rim(band).distance(rim(band + 1)) * (rim(band).x + 0.15 * habit.radius);
    let areas: Vec<f64> = (0..BANDS).map(area).collect();
    let size = DVec3::new(habit.bough_size[0], habit.bough_size[0], habit.bough_size[1]);
    let [lowest, highest] = [habit.heights[0] + 0.9 * habit.spray_m, habit.heights[1] - 0.4 * habit.spray_m];
    let (turn, lopsidedness) = (random.within(3.0), jitter(random, 0.1).truncate());
    let mut boughs: Vec<Vec<DVec3>> = Vec::new();
    for i in 0..habit.boughs {
        let mut left = (i as f64 + random.between(0.3, 1.0)) / habit.boughs as f64 * areas.iter().sum::<f64>();
        let is_reached = |area: &f64| {
            left -= area;
            left < 0.0
        };
        let edge = rim(areas.iter().position(is_reached).unwrap_or(BANDS));
        let outward = heading(turn + i as f64 * GOLDEN_ANGLE + random.within(0.35));
        let inset = (0.5 * size.x + 0.45 * habit.spray_m) / habit.radius;
        let reach = edge.x * (1.0 - inset) * (random.between(0.72, 1.2) + outward.dot(lopsidedness));
        let middle = (outward * reach).extend(edge.y.min(highest - 0.6 * size.z));
        let mut tufts: Vec<DVec3> = Vec::new();
        for _ in 0..habit.tufts_a_bough {
            // The best of a few candidates (Mitchell, 1991), so that few leaves hide each other.
            let room = |at: &DVec3| tufts.iter().map(|it| it.distance_squared(*at)).fold(f64::INFINITY, f64::min);
            let candidates = [(); 3].map(|()| {
                let at = middle + jitter(random, 1.0).clamp_length_max(1.0) * size;
                at.with_z(at.z.max(lowest))
            });
            let best = candidates.into_iter().max_by(|a, b| room(a).total_cmp(&room(b)));
            tufts.extend(best);
        }
        boughs.push(tufts);
    }
    boughs
}

struct Grower<'a> {
    habit: &'a Habit,
    random: &'a mut Random,
    branches: Vec<Vec<Joint>>,
}

impl Grower<'_> {
    fn radius(&self, tufts: usize) -> f64 {
        let all = self.habit.boughs * self.habit.tufts_a_bough;
        self.habit.trunk_radius * libm::pow(tufts as f64 / all as f64, PIPE_EXPONENT)
    }

    /// Starts a branch.
    fn sprout(&mut self, at: DVec3, tufts: &mut [DVec3]) {
        let mut branch = vec![Joint { at, radius: self.radius(tufts.len()) }];
        self.extend(&mut branch, tufts);
        self.branches.push(branch);
    }

    /// Grows a branch part of the way to its tufts. It sets out level, and then turns up to the light.
    fn extend(&mut self, branch: &mut Vec<Joint>, tufts: &mut [DVec3]) {
        const LONGEST_STRAIGHT_M: f64 = 1.3;
        if let [tuft] = *tufts {
            return branch.push(Joint { at: tuft, radius: 0.0 });
        }
        let (from, middle) = (branch[branch.len() - 1].at, centroid(tufts));
        let spread = tufts.iter().map(|it| it.distance(middle)).sum::<f64>() / tufts.len() as f64;
        let share = (1.0 - 1.1 * spread / from.distance(middle)).clamp(0.3, 0.75);
        let (length, radius) = (share * from.distance(middle), self.radius(tufts.len()));
        let to = from.lerp(middle, share) + jitter(self.random, self.habit.crookedness * length);
        if length > LONGEST_STRAIGHT_M {
            let bow = jitter(self.random, self.habit.crookedness) - DVec3::Z * 0.1 * self.habit.rise.clamp(-1.0, 1.0);
            branch.push(Joint { at: from.midpoint(to) + bow * length, radius });
        }
        branch.push(Joint { at: to, radius: 0.92 * radius });
        self.fork(branch, tufts);
    }

    /// Parts the tufts where they are farthest apart, as seen from the branch's end. It goes on to the greater part.
    fn fork(&mut self, branch: &mut Vec<Joint>, tufts: &mut [DVec3]) {
        let at = branch[branch.len() - 1].at;
        if tufts.len() <= TWIGS_A_FORK {
            let Some((first, others)) = tufts.split_first_mut() else { return };
            others.chunks_mut(1).for_each(|tuft| self.sprout(at, tuft));
            return self.extend(branch, &mut [*first]);
        }
        let way = |tuft: &DVec3| (tuft - at).normalize_or_zero();
        let ahead = way(&centroid(tufts));
        let outlier = tufts.iter().map(way).min_by(|a, b| a.dot(ahead).total_cmp(&b.dot(ahead))).unwrap_or(ahead);
        tufts.sort_by(|a, b| way(b).dot(outlier - ahead).total_cmp(&way(a).dot(outlier - ahead)));
        let count = (tufts.len() as f64 * self.random.between(0.28, 0.5)).round() as usize;
        let (lesser, greater) = tufts.split_at_mut(count);
        self.sprout(at, lesser);
        self.extend(branch, greater);
    }
}
