//! The paths of vehicles across a junction. Each is the first of some shapes that is gentle and clears the kerbs, or
//! else the best of them.

use super::{LaneEnd, LaneUse, Movement, Roads, Turn, island_radius};
use crate::city::{Paved, Roundabout};
use crate::geom::{Bounds, Curve, Point, Pose, line, ring, turn};
use std::f64::consts::TAU;

/// From the middle of a path to the kerbs.
const CAR_CLEARANCE_M: f64 = 1.1;
const CYCLE_CLEARANCE_M: f64 = 0.55;
/// A path that comes nearer than this may have crossed a kerb between two samples.
const LEAST_CLEARANCE_M: f64 = 0.25;
/// A car turns easily on the first, and nothing more elaborate is tried for a path that has the second.
const EASY_RADIUS_M: f64 = 5.5;
const FAIR_RADIUS_M: f64 = 2.8;
pub(super) const LEAST_RADIUS_M: f64 = 0.5;
const WIDEST_TURNING_CIRCLE_M: f64 = 8.0;

/// The paving of one junction.
pub(super) struct Apron<'a> {
    roads: &'a Roads,
    centre: Point,
    roundabout: Option<Roundabout>,
    kerbs: Vec<[Point; 2]>,
    is_mapped: bool,
}

/// Where one path starts and ends.
#[derive(Clone, Copy)]
struct Ends {
    from: Pose,
    to: Pose,
}

struct Search<'a> {
    apron: &'a Apron<'a>,
    goal: Pose,
    wanted_clearance: f64,
    best: Option<Trial>,
}

struct Trial {
    curve: Curve,
    is_drivable: bool,
    is_clear: bool,
    score: f64,
}

impl<'a> Apron<'a> {
    pub fn new(roads: &'a Roads, node: usize) -> Self {
        let intersection = &roads.plan.intersections[node];
        let (centre, roundabout) = (intersection.position.truncate(), intersection.roundabout);
        let mut area = Bounds::around(centre, roundabout.map_or(0.0, |round| round.radius) + 12.0);
        for arm in roads.arms(node) {
            let layout = roads.layout(arm.street);
            area = area.union(Bounds::around(layout.lane_end(arm.end, 0.0).point, layout.street.width / 2.0 + 4.0));
        }
        let is_grounded = roads.is_grounded(Paved::Intersection(node));
        let mut edges: Vec<[Point; 2]> = if is_grounded { roads.kerbs().edges_in(area).collect() } else { Vec::new() };
        let raised = match roads.streets_at(node).any(|street| !street.class.carries_cars()) {
            _ if !is_grounded => roads.deck_edges(node, area),
            true => roads.raised_paving(area),
            false => Vec::new(),
        };
        let island = roundabout.map(|round| round.circle(island_radius(round)));
        let outlines = raised.iter().flat_map(|it| it.rings()).chain(&island);
        edges.extend(
            outlines.flat_map(|it| ring::edges(it)).map(<[Point; 2]>::from).filter(|it| Bounds::of(it).meets(area)),
        );
        Self { roads, centre, roundabout, kerbs: edges, is_mapped: roads.is_mapped(node) }
    }

    pub fn path(&self, movement: &Movement) -> Curve {
        let lanes = [movement.from, movement.to].map(|it| self.lane_to_mouth(it));
        let ends = Ends { from: lanes[0].start(), to: lanes[1].start().reversed() };
        let setbacks = [movement.from, movement.to].map(|it| self.roads.layout(it.arm.street).setbacks[it.arm.end]);
        let Some(direct) = self.best_path(movement, ends, setbacks) else { return Curve::starting(ends.from) };
        if !self.is_mapped || direct.is_clear {
            return direct.curve;
        }
        // A map's street may wind right up to its mouth.
        let [mut whole, last] = lanes;
        let mouths = Ends { from: whole.end(), to: last.end().reversed() };
        let Some(between) = self.best_path(movement, mouths, [0.0; 2]).filter(|it| it.score > direct.score) else {
            return direct.curve;
        };
        whole.extend(&between.curve);
        whole.extend(&last.reversed());
        whole
    }

    /// From where a street's lane ends, on along the street towards the junction.
    fn lane_to_mouth(&self, LaneEnd { arm, strip }: LaneEnd) -> Curve {
        let layout = self.roads.layout(arm.street);
        let (left, [from, to]) = (layout.section.strips[strip].left, layout.lane_span());
        let mut lane = Curve::starting(layout.lane_end(arm.end, left));
        if arm.end == 0 {
            lane.extend(&layout.middle.slice(0.0, from).shifted(left).reversed());
        } else {
            lane.extend(&layout.middle.slice(to, layout.length).shifted(left));
        }
        lane
    }

    /// `setbacks` are from its ends to the mouths.
    fn best_path(&self, movement: &Movement, ends: Ends, setbacks: [f64; 2]) -> Option<Trial> {
        let Ends { from, to } = ends;
        let usual = if movement.usage == LaneUse::Cycle { CYCLE_CLEARANCE_M } else { CAR_CLEARANCE_M };
        let wanted_clearance = usual.min(self.clearance(from.point) - 0.05).min(self.clearance(to.point) - 0.05);
        let mut search = Search {
            apron: self,
            goal: ends.to,
            wanted_clearance: wanted_clearance.max(LEAST_CLEARANCE_M),
            best: None,
        };
        // Anticlockwise where traffic keeps to the right.
        let spin = -self.roads.side().kerbward();
        if let Some(round) = self.roundabout {
            let radius = (round.radius + island_radius(round)) / 2.0;
            search.try_all(
                [12.0, 8.0, 5.0, 3.0, 1.5]
                    .into_iter()
                    .filter_map(|flare| ends.round(round.centre, radius, flare, spin)),
            );
        } else if movement.turn != Turn::Back {
            search.try_all(ends.single_arcs(setbacks).into_iter());
        }
        // Any other shape could pass the wrong side of a roundabout's island.
        let is_first_exit = ends.sweep(self.centre, spin) < 2.0;
        if self.roundabout.is_none() || is_first_exit || search.best.is_none() {
            search.try_all(ends.double_arcs());
            if from.direction.dot(to.direction) < 0.0 {
                search.try_all(self.turning_circles(ends, search.wanted_clearance, spin));
            }
            search.try_all(self.detours(movement, ends));
        }
        if self.is_mapped && search.best.as_ref().is_none_or(|best| !best.is_drivable) {
            search.try_all([5.0, 2.5, 1.2, 0.6].into_iter().filter_map(|radius| ends.shortest_with(radius)));
        }
        search.best
    }

    fn clearance(&self, point: Point) -> f64 {
        let squared = self.kerbs.iter().map(|&[a, b]| line::closest_on_segment(a, b, point).distance_squared(point));
        squared.fold(f64::INFINITY, f64::min).sqrt()
    }

    /// From 0 for a path that keeps to the paving, towards 1 the more of it lies off that.
    fn badness_of_straying(&self, curve: &Curve) -> f64 {
        const STEP_M: f64 = 0.5;
        const HALF_BAD_M: f64 = 3.0;
        let off = curve.stations(STEP_M).filter(|&along| !self.roads.is_paved(curve.pose(along).point, 0.0));
        let metres = STEP_M * off.count() as f64;
        metres / (metres + HALF_BAD_M)
    }

    /// Loops as wide as the paving allows, at the junction's centre and short of it.
    fn turning_circles(&self, ends: Ends, clearance: f64, spin: f64) -> impl Iterator<Item = Curve> {
        let near = ends.from.point.midpoint(ends.to.point);
        [1.0, 0.8, 0.6, 0.45].into_iter().flat_map(move |share| {
            let centre = near.lerp(self.centre, share);
            let radius = (self.clearance(centre) - clearance - 0.02).clamp(0.5, WIDEST_TURNING_CIRCLE_M);
            [6.0, 3.0, 1.5].into_iter().filter_map(move |flare| ends.round(centre, radius, flare, spin))
        })
    }

    /// By the junction's centre, and at last along the two streets' own centre lines, which are always paved.
    fn detours(&self, movement: &Movement, Ends { from, to }: Ends) -> impl Iterator<Item = Curve> {
        let inward = |it: LaneEnd, pose: Pose| {
            let points = self.roads.plan.streets[it.arm.street].flat_points();
            let points = if it.arm.end == 0 { points } else { line::reversed(&points) };
            let reach = line::nearest(&line::slice(&points, 0.0, 100.0), pose.point).along;
            line::reversed(&line::slice(&points, 0.0, (reach - 4.0).max(0.1)))
        };
        let by_centre = [0.6, 0.3].map(|share| {
            let [first, last] = [from, to].map(|pose| share * pose.point.distance(self.centre));
            vec![from.point, from.ahead(first), self.centre, to.ahead(-last), to.point]
        });
        let lines = [inward(movement.from, from), line::reversed(&inward(movement.to, to))].concat();
        let by_lines =
            [&[from.point, from.ahead(1.0)], &line::simplify(&lines, 0.2)[..], &[to.ahead(-1.0), to.point]].concat();
        let guides = by_centre.into_iter().chain([by_lines]);
        guides.flat_map(|guide| [12.0, 5.0, 2.0].into_iter().map(move |radius| Curve::filleted(&guide, |_| radius)))
    }
}

impl Search<'_> {
    /// It does nothing once it has a fair path.
    fn try_all(&mut self, mut curves: impl Iterator<Item = Curve>) {
        if self.has_path_with(FAIR_RADIUS_M) {
            return;
        }
        while !self.has_path_with(EASY_RADIUS_M)
            && let Some(curve) = curves.next()
        {
            if !(curve.is_smooth() && curve.end().continues_as(self.goal)) {
                continue;
            }
            let room = self.room_along(&curve) / self.wanted_clearance;
            let ease = (curve.least_radius() / EASY_RADIUS_M).min(1.0);
            let is_drivable = room > 0.0 && curve.least_radius() > LEAST_RADIUS_M;
            if !is_drivable && self.best.as_ref().is_some_and(|best| best.is_drivable) {
                continue;
            }
            let score = if is_drivable {
                room + ease
            } else if self.apron.is_mapped && curve.least_radius() > LEAST_RADIUS_M {
                // It ranks below any that is drivable, and above any that is too tight.
                0.1 * ease - 0.8 * self.apron.badness_of_straying(&curve)
            } else {
                ease - 1.0
            };
            if self.best.as_ref().is_none_or(|best| score > best.score + 0.01) {
                self.best = Some(Trial { curve, is_drivable, is_clear: room > 0.85, score });
            }
        }
    }

    fn has_path_with(&self, radius: f64) -> bool {
        self.best.as_ref().is_some_and(|best| best.is_clear && best.curve.least_radius() >= radius - 0.01)
    }

    /// Its least distance from the kerbs, up to what is wanted. It is 0 if it may leave the paving.
    fn room_along(&self, curve: &Curve) -> f64 {
        let (mut along, mut least) = (0.0, self.wanted_clearance);
        while along < curve.length() {
            let clearance = self.apron.clearance(curve.pose(along).point);
            if clearance < LEAST_CLEARANCE_M {
                return 0.0;
            }
            least = least.min(clearance);
            along += (clearance - least).max(1.8 * LEAST_CLEARANCE_M);
        }
        least
    }
}

impl Ends {
    /// One arc where the two lanes' lines meet. The usual one starts at the nearer mouth, and so follows the kerb.
    fn single_arcs(self, setbacks: [f64; 2]) -> Vec<Curve> {
        let Self { from, to } = self;
        let (bend, reaches) = (turn(from.direction, to.direction).abs(), from.meeting(to.reversed()));
        let (shorter, longer) = (reaches[0].min(reaches[1]), reaches[0].max(reaches[1]));
        if !(shorter > 0.5 && longer < 100.0 && (bend > 0.35 || shorter > longer / 3.0)) {
            return vec![self.double_arc([0.25; 2])];
        }
        let usual = (reaches[0] - setbacks[0]).min(reaches[1] - setbacks[1]).max(0.3 * shorter) / libm::tan(bend / 2.0);
        let radii = [usual.max(EASY_RADIUS_M), usual.max(4.2), usual, 0.75 * usual, 0.5 * usual];
        radii.map(|radius| Curve::filleted(&[from.point, from.ahead(reaches[0]), to.point], |_| radius)).into()
    }

    /// Each end runs straight on for a share of the distance between them.
    fn double_arc(self, shares: [f64; 2]) -> Curve {
        let Self { from, to } = self;
        let [first, last] = shares.map(|share| share * from.point.distance(to.point));
        Curve::filleted(&[from.point, from.ahead(first), to.ahead(-last), to.point], |_| f64::INFINITY)
    }

    fn double_arcs(self) -> impl Iterator<Item = Curve> {
        const SHARES: [f64; 5] = [0.25, 0.4, 0.55, 0.12, 0.8];
        let uneven = SHARES.into_iter().flat_map(|a| SHARES.into_iter().filter(move |&b| b != a).map(move |b| [a, b]));
        SHARES.map(|share| [share; 2]).into_iter().chain(uneven).map(move |shares| self.double_arc(shares))
    }

    /// The shortest of an arc, a straight and an arc, of which there is one between any two poses (Dubins, 1957).
    fn shortest_with(self, radius: f64) -> Option<Curve> {
        let Self { from, to } = self;
        let with_spins = |[first, last]: [f64; 2]| {
            let (apart, aside) = (to.beside(last * radius) - from.beside(first * radius), (last - first) * radius);
            let straight = (apart.length_squared() - aside * aside).sqrt();
            let way = Point::new(straight, -aside).normalize().rotate(apart.normalize());
            let arcs = [first * turn(from.direction, way), last * turn(way, to.direction)].map(|it| it.rem_euclid(TAU));
            let entry = Curve::starting(from).then(arcs[0] * radius, first / radius).then(straight, 0.0);
            way.is_finite().then(|| entry.then(arcs[1] * radius, last / radius))
        };
        let curves = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].into_iter().filter_map(with_spins);
        curves.min_by(|a, b| a.length().total_cmp(&b.length()))
    }

    /// The angle from the first to the last about a centre, in radians. `spin` is 1 for anticlockwise, or −1.
    fn sweep(self, centre: Point, spin: f64) -> f64 {
        (turn(self.from.point - centre, self.to.point - centre) * spin).rem_euclid(TAU)
    }

    /// Onto a circle by an arc of radius `flare` that bends the other way, round it, and off by another.
    fn round(self, centre: Point, radius: f64, flare: f64, spin: f64) -> Option<Curve> {
        // The straight before the flare, the flare's angle, and the pose where it touches the circle.
        let onto = |pose: Pose, spin: f64| {
            let to_centre = centre - pose.beside(-spin * flare);
            let (ahead, aside) = (to_centre.dot(pose.direction), to_centre.perp_dot(pose.direction));
            let straight = ahead - ((radius + flare).powi(2) - aside * aside).sqrt();
            let spoke = (pose.direction * straight - to_centre) / (radius + flare);
            let touch = Pose { point: centre + spoke * radius, direction: spoke.perp() * spin };
            let angle = -spin * turn(pose.direction, touch.direction);
            (straight >= 0.0 && angle >= 0.0).then_some((straight, angle, touch))
        };
        let (first, last) = (onto(self.from, spin)?, onto(self.to.reversed(), -spin)?);
        let sweep = Self { from: first.2, to: last.2 }.sweep(centre, spin);
        let entry = Curve::starting(self.from).then(first.0, 0.0).then(first.1 * flare, -spin / flare);
        let curve = entry.then(sweep * radius, spin / radius).then(last.1 * flare, -spin / flare).then(last.0, 0.0);
        (sweep <= self.sweep(centre, spin)).then_some(curve)
    }
}
