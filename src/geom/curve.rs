//! Lines of straights and circular arcs that meet without a kink, as roads are laid out.

use super::{Point, heading, turn};

/// A wider arc is as good as straight, and single precision cannot place its centre.
const WIDEST_RADIUS_M: f64 = 2000.0;
const CRUMB_M: f64 = 1e-5;

/// A place, and a unit direction there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    pub point: Point,
    pub direction: Point,
}

impl Pose {
    pub fn ahead(self, metres: f64) -> Point {
        self.point + self.direction * metres
    }

    pub fn beside(self, left: f64) -> Point {
        self.point + self.direction.perp() * left
    }

    pub fn reversed(self) -> Self {
        Self { direction: -self.direction, ..self }
    }

    /// Whether the two are within 5 mm and a third of a degree.
    pub fn continues_as(self, other: Self) -> bool {
        self.point.distance(other.point) < 0.005 && self.direction.distance(other.direction) < 0.005
    }

    /// How far ahead of each their lines meet. Parallel lines give infinities or NaN.
    pub fn meeting(self, other: Self) -> [f64; 2] {
        let (apart, sine) = (other.point - self.point, self.direction.perp_dot(other.direction));
        [apart.perp_dot(other.direction) / sine, apart.perp_dot(self.direction) / sine]
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment {
    /// From the start of its curve.
    pub along: f64,
    pub start: Pose,
    pub length: f64,
    /// One over its radius, and positive to the left. A straight has 0.
    pub curvature: f64,
}

impl Segment {
    fn pose(&self, along: f64) -> Pose {
        let Pose { point, direction } = self.start;
        if self.curvature == 0.0 {
            return Pose { point: self.start.ahead(along), direction };
        }
        let turned = heading(self.curvature * along);
        let chord = Point::new(turned.y, 1.0 - turned.x) / self.curvature;
        Pose { point: point + direction.rotate(chord), direction: direction.rotate(turned) }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Curve {
    start: Pose,
    segments: Vec<Segment>,
}

impl Curve {
    pub fn starting(start: Pose) -> Self {
        Self { start, segments: Vec::new() }
    }

    /// The same, carried on from its end.
    pub fn then(mut self, length: f64, curvature: f64) -> Self {
        self.push(self.end(), length, curvature);
        self
    }

    fn push(&mut self, start: Pose, length: f64, curvature: f64) {
        if length > CRUMB_M {
            self.segments.push(Segment { along: self.length(), start, length, curvature });
        }
    }

    /// A polyline with an arc in each corner. `radius_for` is given the corner's angle, and its radius is used unless
    /// the sides are too short for it.
    pub fn filleted(points: &[Point], radius_for: impl Fn(f64) -> f64) -> Self {
        let mut points = points.to_vec();
        points.dedup_by(|a, b| a.distance(*b) < CRUMB_M);
        let lengths: Vec<f64> = points.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
        let ways: Vec<Point> = points.windows(2).map(|pair| (pair[1] - pair[0]).normalize()).collect();
        let bend = |i: usize| if i == 0 || i >= ways.len() { 0.0 } else { turn(ways[i - 1], ways[i]) };
        let bends: Vec<f64> = (0..points.len()).map(bend).collect();
        let tangents: Vec<f64> = bends.iter().map(|bend| libm::tan(bend.abs() / 2.0)).collect();
        let wanted = |i: usize| tangents[i] * radius_for(bends[i].abs()).min(WIDEST_RADIUS_M);
        // Two corners that both need more of the side between them get equal radii.
        let share = |own: usize, other: usize| {
            let length = lengths[own.min(other)];
            (length * tangents[own] / (tangents[own] + tangents[other])).max(length - wanted(other))
        };
        let reach =
            |i: usize| if tangents[i] == 0.0 { 0.0 } else { wanted(i).min(share(i, i - 1)).min(share(i, i + 1)) };
        let mut curve = Self::starting(Pose { point: points[0], direction: ways.first().copied().unwrap_or(Point::X) });
        for (i, &direction) in ways.iter().enumerate() {
            let (behind, ahead) = (reach(i), reach(i + 1));
            curve.push(Pose { point: points[i] + direction * behind, direction }, lengths[i] - behind - ahead, 0.0);
            if ahead > 0.0 {
                let (radius, bend) = (ahead / tangents[i + 1], bends[i + 1]);
                let start = Pose { point: points[i + 1] - direction * ahead, direction };
                curve.push(start, radius * bend.abs(), bend.signum() / radius);
            }
        }
        curve
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    pub fn length(&self) -> f64 {
        self.segments.last().map_or(0.0, |last| last.along + last.length)
    }

    pub fn start(&self) -> Pose {
        self.start
    }

    pub fn end(&self) -> Pose {
        self.segments.last().map_or(self.start, |last| last.pose(last.length))
    }

    fn segment_at(&self, along: f64) -> usize {
        self.segments.partition_point(|it| it.along <= along).saturating_sub(1)
    }

    /// Clamped to the ends.
    pub fn pose(&self, along: f64) -> Pose {
        let segment = self.segments.get(self.segment_at(along));
        segment.map_or(self.start, |it| it.pose((along - it.along).clamp(0.0, it.length)))
    }

    /// How far along it passes a point that it comes near, at about `guess`.
    pub fn abreast(&self, point: Point, guess: f64) -> f64 {
        (0..4).fold(guess, |along, _| {
            let pose = self.pose(along);
            (along + (point - pose.point).dot(pose.direction)).clamp(0.0, self.length())
        })
    }

    pub fn slice(&self, from: f64, to: f64) -> Self {
        let mut part = Self::starting(self.pose(from));
        for segment in self.segments[self.segment_at(from)..].iter().take_while(|it| it.along < to) {
            let [first, last] = [from, to].map(|along| (along - segment.along).clamp(0.0, segment.length));
            part.push(segment.pose(first), last - first, segment.curvature);
        }
        part
    }

    /// Carries it on along another, which starts where it ends.
    pub fn extend(&mut self, next: &Self) {
        next.segments.iter().for_each(|it| self.push(it.start, it.length, it.curvature));
    }

    pub fn reversed(&self) -> Self {
        let mut back = Self::starting(self.end().reversed());
        self.segments.iter().rev().for_each(|it| back.push(it.pose(it.length).reversed(), it.length, -it.curvature));
        back
    }

    /// The parallel `left` metres to its left. An arc whose centre is nearer than that is left out.
    pub fn shifted(&self, left: f64) -> Self {
        let shift = |pose: Pose| Pose { point: pose.beside(left), ..pose };
        let mut parallel = Self::starting(shift(self.start));
        for segment in &self.segments {
            let stretch = 1.0 - segment.curvature * left;
            parallel.push(shift(segment.start), segment.length * stretch, segment.curvature / stretch);
        }
        parallel
    }

    pub fn least_radius(&self) -> f64 {
        1.0 / self.segments.iter().map(|it| it.curvature.abs()).fold(0.0, f64::max)
    }

    /// Whether each segment starts as the last one ends. A line that doubles back has no fillet, and so does not.
    pub fn is_smooth(&self) -> bool {
        let ends = std::iter::once(self.start).chain(self.segments.iter().map(|it| it.pose(it.length)));
        ends.zip(&self.segments).all(|(end, next)| end.continues_as(next.start))
    }

    /// A polyline that keeps within 2 cm of it.
    pub fn points(&self) -> Vec<Point> {
        const SAGITTA_M: f64 = 0.02;
        let mut points = vec![self.start.point];
        for segment in &self.segments {
            let chords = (segment.length * (segment.curvature.abs() / (8.0 * SAGITTA_M)).sqrt()).ceil().max(1.0);
            points.extend((1..=chords as usize).map(|i| segment.pose(segment.length * i as f64 / chords).point));
        }
        // A shorter chord has no trustworthy direction.
        points.dedup_by(|a, b| a.distance(*b) < SAGITTA_M);
        points.truncate((points.len() - 1).max(1));
        points.push(self.end().point);
        points
    }

    /// Equal steps of at most `spacing`, from 0 to its length.
    pub fn stations(&self, spacing: f64) -> impl Iterator<Item = f64> + use<> {
        let (length, steps) = (self.length(), (self.length() / spacing).ceil().max(1.0));
        (0..=steps as usize).map(move |step| length * step as f64 / steps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::PI;

    const ZIGZAG: [Point; 4] = [Point::ZERO, Point::new(20.0, 0.0), Point::new(20.0, 6.0), Point::new(40.0, 6.0)];

    #[test]
    fn two_corners_share_a_short_side() {
        let curve = Curve::filleted(&ZIGZAG, |_| 10.0);
        assert!((curve.least_radius() - 3.0).abs() < 1e-9 && (curve.length() - 34.0 - 3.0 * PI).abs() < 1e-9);
        assert!(curve.is_smooth() && curve.end().point.distance(ZIGZAG[3]) < 1e-9);
    }

    #[test]
    fn a_parallel_of_a_part_keeps_its_distance_in_both_directions() {
        let curve = Curve::filleted(&ZIGZAG, |_| 3.0).slice(18.0, 40.0);
        let parallel = curve.shifted(1.0).reversed();
        assert!(parallel.is_smooth() && parallel.end().point.distance(curve.start().beside(1.0)) < 1e-9);
        for point in parallel.points() {
            assert!((super::super::line::nearest(&curve.points(), point).distance - 1.0).abs() < 0.03);
        }
    }
}
