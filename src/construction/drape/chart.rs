//! Texture coordinates that run along a line, and bend with it.

use crate::geom::{Point, convex};

/// Maps the ground beside one straight piece of a line. It ends at the mitres that it shares with the next pieces, and
/// agrees with them there, so that a pattern fans round a bend with no seam.
#[derive(Debug, Clone, Copy)]
pub struct Chart {
    start: Point,
    axis: Point,
    length: f64,
    /// How far forward each mitre leans for a metre to the left.
    skews: [f64; 2],
    /// The pattern's metres along the line, at each mitre.
    pub along: [f64; 2],
    /// How far left of the line the pattern's first course lies.
    pub baseline: f64,
    /// Turns the pattern: with `Point::X` its courses run along the line.
    pub turn: Point,
}

impl Chart {
    /// The pattern's courses run along the unit vector `axis`.
    pub fn straight(start: Point, axis: Point) -> Self {
        Self { start, axis, length: 1.0, skews: [0.0; 2], along: [0.0, 1.0], baseline: 0.0, turn: Point::X }
    }

    /// One for each piece of a line. `tangents` are square to the cuts at its two ends, and `baseline` is where the
    /// pattern has its true length.
    pub fn along(line: &[Point], tangents: [Option<Point>; 2], baseline: f64) -> Vec<Self> {
        /// A sharper bend's mitre would be a long spike.
        const LEAST_COSINE: f64 = 0.5;
        const SHORTEST_M: f64 = 0.05;
        let axes: Vec<Point> = line.windows(2).map(|pair| (pair[1] - pair[0]).normalize_or(Point::X)).collect();
        let tangent = |vertex: usize| match vertex {
            0 => tangents[0].unwrap_or(axes[0]),
            _ if vertex == axes.len() => tangents[1].unwrap_or(axes[vertex - 1]),
            _ => (axes[vertex - 1] + axes[vertex]).normalize_or(axes[vertex]),
        };
        let (mut charts, mut covered) = (Vec::new(), 0.0);
        for (i, &axis) in axes.iter().enumerate() {
            let skews = [i, i + 1].map(tangent).map(|it| -axis.perp_dot(it) / axis.dot(it).max(LEAST_COSINE));
            let (start, length) = (line[i], line[i].distance(line[i + 1]));
            let along = [covered, covered + (length + (skews[1] - skews[0]) * baseline).max(SHORTEST_M)];
            charts.push(Self { start, axis, length, skews, along, baseline, turn: Point::X });
            covered = along[1];
        }
        charts
    }

    /// The same with square ends, for ground beyond its mitres.
    pub fn squared(self) -> Self {
        Self { skews: [0.0; 2], ..self }
    }

    pub fn ends(&self) -> [Point; 2] {
        [self.start, self.start + self.axis * self.length]
    }

    /// Metres along the piece and to its left.
    fn local(&self, point: Point) -> Point {
        Point::new(self.axis.dot(point - self.start), self.axis.perp_dot(point - self.start))
    }

    /// How far a point is past the rung that lies a share of the way from one mitre to the other.
    fn past_rung(&self, point: Point, share: f64) -> f64 {
        let (at, [first, last]) = (self.local(point), self.skews);
        at.x - share * self.length - at.y * (first + (last - first) * share)
    }

    pub fn uv(&self, point: Point) -> Point {
        /// Inside a tight bend, the mitres meet.
        const LEAST_SQUEEZE: f64 = 0.1;
        let past_start = self.past_rung(point, 0.0);
        let share = past_start / (past_start - self.past_rung(point, 1.0)).max(LEAST_SQUEEZE * self.length).max(1e-6);
        let along = self.along[0] + (self.along[1] - self.along[0]) * share;
        self.turn.rotate(Point::new(along, self.local(point).y - self.baseline))
    }

    /// The convex ground between its mitres and two distances to its left, with a margin all round.
    pub fn outline(&self, [right, left]: [f64; 2], margin: f64) -> Vec<Point> {
        let reach = 2.0 * right.abs().max(left.abs()) + margin;
        let ([back, front], [right, left]) = ([-reach, self.length + reach], [right - margin, left + margin]);
        let corners = [(back, right), (front, right), (front, left), (back, left)];
        let band = corners.map(|corner| self.start + self.axis.rotate(corner.into()));
        let begun = convex::keep_positive(&band, |point| margin + self.past_rung(point, 0.0));
        convex::keep_positive(&begun, |point| margin - self.past_rung(point, 1.0))
    }

    /// Cuts a convex shape into wedges, each so narrow that a triangle's straight mapping is true enough.
    pub fn wedges(&self, shape: &[Point]) -> Vec<Vec<Point>> {
        const WIDEST_RADIANS: f64 = 0.1;
        let count = ((self.skews[1] - self.skews[0]).abs() / WIDEST_RADIANS).ceil();
        let (mut wedges, mut rest) = (Vec::new(), shape.to_vec());
        for share in (1..count as u32).map(|rung| f64::from(rung) / count) {
            wedges.push(convex::keep_positive(&rest, |point| -self.past_rung(point, share)));
            rest = convex::keep_positive(&rest, |point| self.past_rung(point, share));
        }
        wedges.push(rest);
        wedges.retain(|wedge| !wedge.is_empty());
        wedges
    }
}
