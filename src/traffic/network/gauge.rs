//! The room that each class of vehicle takes as it follows a line.

use super::Lane;
use crate::geom::Point;
use crate::traffic::footprint::Slide;
use crate::traffic::{Footprint, Level, VehicleKind, VehicleType};

/// Kept clear on each side.
const MARGIN_M: f64 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gauge {
    Cycle,
    Light,
    Heavy,
}

impl Gauge {
    pub const ALL: [Self; 3] = [Self::Cycle, Self::Light, Self::Heavy];

    pub fn of(kind: VehicleKind) -> Self {
        match kind {
            VehicleKind::Bicycle => Self::Cycle,
            VehicleKind::Car | VehicleKind::Van => Self::Light,
            VehicleKind::Truck | VehicleKind::Bus => Self::Heavy,
        }
    }

    fn size(self) -> Point {
        use VehicleKind::{Bicycle, Bus, Van};
        static SIZES: [Point; 3] =
            [VehicleType::largest(Bicycle), VehicleType::largest(Van), VehicleType::largest(Bus)];
        SIZES[self as usize]
    }

    pub fn half_length(self) -> f64 {
        self.size().x / 2.0
    }

    /// A vehicle's middle keeps to the line, and it points along the chord from half its length back. That is the
    /// line's direction at the rear axle, so the rear wheels do not skid. It is on the ground.
    pub fn footprint(self, line: impl Fn(f64) -> Point, along: f64) -> Footprint {
        let centre = line(along);
        let heading = (centre - line(along - self.half_length())).normalize_or(Point::X);
        Footprint { centre, heading, half: self.size() / 2.0 + Point::Y * MARGIN_M, level: Level::GROUND }
    }

    /// All that it covers while the whole of it is between two places on a lane.
    pub fn slides(self, lane: &Lane, [from, to]: [f64; 2]) -> Vec<Slide> {
        /// On the ground, and where it may climb from one level to another.
        const LONGEST_M: [f64; 2] = [30.0, 8.0];
        let curve = &lane.curve;
        let (half, mut slides) = (self.half_length(), Vec::new());
        let (mut along, end) = (from + half, to - half);
        while along < end {
            // A bend turns the vehicle until its chord has left it.
            let mut step = LONGEST_M[usize::from(!lane.is_grounded())];
            for bend in curve.segments().iter().filter(|it| it.curvature != 0.0 && it.along + it.length + half > along)
            {
                step = step.min((bend.along - along).max(0.3 / bend.curvature.abs().sqrt()));
            }
            let span = [along, end.min(along + step.max(0.5))];
            let footprint = self.footprint(|at| curve.pose(at).point, span[0].midpoint(span[1]));
            slides.push(Slide {
                footprint: Footprint { level: lane.level([span[0] - half, span[1] + half]), ..footprint },
                span,
            });
            along = span[1];
        }
        slides
    }
}

/// Something for each gauge.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ByGauge<T>(pub [T; 3]);

impl<T> std::ops::Index<Gauge> for ByGauge<T> {
    type Output = T;

    fn index(&self, gauge: Gauge) -> &T {
        &self.0[gauge as usize]
    }
}

impl<T> std::ops::IndexMut<Gauge> for ByGauge<T> {
    fn index_mut(&mut self, gauge: Gauge) -> &mut T {
        &mut self.0[gauge as usize]
    }
}

impl ByGauge<bool> {
    pub fn gauges(self) -> impl Iterator<Item = Gauge> {
        Gauge::ALL.into_iter().filter(move |&gauge| self[gauge])
    }
}
