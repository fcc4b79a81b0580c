//! The outline of a space as one line, on which windows and ways in are stretches, and the partitions that may cross it.

use super::space::{
    Aperture, Borders, JAMB_M, ON_EDGE_M, Space, drop_needless_corners, exit, is_reflex, overlap, turn_at,
};
use crate::geom::{Point, ring};
use std::ops::RangeInclusive;

/// A ray along a partition starts this far from its wall.
const OFF_THE_WALL_M: f64 = 0.05;
/// No partition passes nearer than this to a corner.
const NARROWEST_NECK_M: f64 = 1.05;

/// A place on a perimeter.
#[derive(Debug, Clone, Copy)]
pub struct Station {
    pub at: Point,
    /// In metres from the first corner.
    pub along: f64,
}

/// A straight partition, or one with a corner.
#[derive(Debug, Clone, Copy)]
pub struct Cut {
    pub ends: [Station; 2],
    pub bend: Option<Point>,
    /// How far it is from meeting its walls squarely: 0 if it does, and 1 if it only grazes one.
    pub skew: f64,
}

impl Cut {
    fn legs(&self) -> impl Iterator<Item = (Point, Point)> {
        let [from, to] = self.ends.map(|end| end.at);
        [(from, self.bend.unwrap_or(to))].into_iter().chain(self.bend.map(|bend| (bend, to)))
    }

    pub fn length(&self) -> f64 {
        self.legs().map(|(a, b)| a.distance(b)).sum()
    }
}

pub struct Perimeter<'a> {
    outline: &'a [Point],
    /// How far along each corner is, and then the whole length.
    corners: Vec<f64>,
    /// In order.
    apertures: Vec<([f64; 2], Aperture)>,
    access: Vec<[f64; 2]>,
}

impl<'a> Perimeter<'a> {
    pub fn of(outline: &'a [Point], borders: &Borders) -> Self {
        let (mut corners, mut apertures, mut access) = (vec![0.0], Vec::new(), Vec::new());
        for edge @ (a, b) in ring::edges(outline) {
            let start = corners[corners.len() - 1];
            let stretch = |segment: [Point; 2]| overlap(edge, segment).map(|ends| ends.map(|end| start + end));
            apertures.extend(borders.apertures.iter().filter_map(|&it| Some((stretch(it.ends)?, it))));
            access.extend(borders.access.iter().filter_map(|&it| stretch(it)));
            corners.push(start + a.distance(b));
        }
        apertures.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        Self { outline, corners, apertures, access }
    }

    fn length(&self) -> f64 {
        self.corners[self.outline.len()]
    }

    fn edge(&self, number: usize) -> (Point, Point) {
        (self.outline[number], self.outline[(number + 1) % self.outline.len()])
    }

    fn direction(&self, edge: usize) -> Point {
        let (a, b) = self.edge(edge);
        (b - a) / (self.corners[edge + 1] - self.corners[edge])
    }

    fn station(&self, edge: usize, along: f64) -> Station {
        Station { at: self.outline[edge] + self.direction(edge) * (along - self.corners[edge]), along }
    }

    fn is_solid(&self, along: f64) -> bool {
        const ROUNDING_M: f64 = 0.005;
        !self.apertures.iter().any(|&([from, to], _)| (from - along).max(along - to) < JAMB_M - ROUNDING_M)
    }

    /// The space as a whole.
    pub fn space(&self) -> Space {
        self.measured(self.outline.to_vec(), 0.0, self.length())
    }

    /// How many of its windows and doors run on into another space.
    pub fn broken_apertures(&self) -> usize {
        self.apertures.iter().filter(|([from, to], aperture)| to - from < aperture.width() - ON_EDGE_M).count()
    }

    /// The one whose outline runs from the cut's first end to its second, and the other.
    pub fn pieces(&self, cut: &Cut) -> [Space; 2] {
        let [from, to] = cut.ends;
        [(from, to), (to, from)].map(|(from, to)| {
            let reach = (to.along - from.along).rem_euclid(self.length());
            let first = self.corners.partition_point(|&corner| corner <= from.along + ON_EDGE_M);
            let mut outline = Vec::with_capacity(self.outline.len() + 3);
            outline.push(from.at);
            for corner in first..first + self.outline.len() {
                let (laps, corner) = (corner / self.outline.len(), corner % self.outline.len());
                if self.corners[corner] + laps as f64 * self.length() > from.along + reach - ON_EDGE_M {
                    break;
                }
                outline.push(self.outline[corner]);
            }
            outline.push(to.at);
            outline.extend(cut.bend);
            self.measured(outline, from.along, reach)
        })
    }

    /// The pieces of the cut that was chosen.
    pub fn divide(&self, cut: &Cut) -> [Space; 2] {
        self.pieces(cut).map(|mut piece| {
            drop_needless_corners(&mut piece.outline);
            piece
        })
    }

    fn measured(&self, outline: Vec<Point>, start: f64, reach: f64) -> Space {
        let shared = |[from, to]: [f64; 2]| {
            let lap = |offset: f64| (to + offset).min(start + reach) - (from + offset).max(start);
            lap(0.0).max(lap(self.length()))
        };
        let mut space = Space::bare(outline);
        for (_, aperture) in self.apertures.iter().filter(|(stretch, it)| shared(*stretch) > it.width() - ON_EDGE_M) {
            space.windows += usize::from(aperture.gives_daylight());
            space.shop_doors += usize::from(aperture.is_shop_door());
        }
        space.access = self.access.iter().map(|&stretch| shared(stretch)).fold(0.0, f64::max);
        space
    }

    /// Where partitions may start from an edge: between each two windows, and at steps along blank wall.
    fn piers(&self, edge: usize, step: f64) -> Vec<f64> {
        const NEAREST_CORNER_M: f64 = 1.2;
        let (start, end) = (self.corners[edge], self.corners[edge + 1]);
        let on_edge = self.apertures.iter().map(|it| it.0).filter(|stretch| (start..end).contains(&stretch[0]));
        let (mut piers, mut solid_from) = (Vec::new(), start);
        for [from, to] in on_edge.chain([[end, end]]) {
            let parts = ((from - solid_from) / step).floor().max(2.0);
            piers.extend((1..parts as u32).map(|part| solid_from + (from - solid_from) * f64::from(part) / parts));
            solid_from = to;
        }
        piers.retain(|&pier| pier > start + NEAREST_CORNER_M && pier < end - NEAREST_CORNER_M);
        piers
    }

    /// Straight partitions: square to a wall, or carrying one on past a reflex corner.
    pub fn chords(&self, step: f64) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for edge in 0..self.outline.len() {
            let direction = self.direction(edge);
            let piers = self.piers(edge, step).into_iter();
            cuts.extend(piers.filter_map(|pier| self.chord(self.station(edge, pier), direction.perp())));
            if is_reflex(self.outline, edge) {
                let before = self.direction((edge + self.outline.len() - 1) % self.outline.len());
                let corner = self.station(edge, self.corners[edge]);
                let leads_in = |onward: &Point| ring::contains(self.outline, corner.at + *onward * OFF_THE_WALL_M);
                cuts.extend(
                    [before, -direction].into_iter().filter(leads_in).filter_map(|onward| self.chord(corner, onward)),
                );
            }
        }
        cuts
    }

    fn chord(&self, from: Station, direction: Point) -> Option<Cut> {
        const MOST_SKEW: f64 = 0.75;
        let start = from.at + direction * OFF_THE_WALL_M;
        let (edge, distance) = exit(ring::edges(self.outline), start, direction)?;
        let along = self.corners[edge] + self.outline[edge].distance(start + direction * distance);
        let corner = self.corners[edge..edge + 2].iter().find(|&&corner| (corner - along).abs() < 2.0 * ON_EDGE_M);
        let to = self.station(edge, corner.copied().unwrap_or(along));
        let cut = Cut { ends: [from, to], bend: None, skew: direction.dot(self.direction(edge)).abs() };
        (distance > NARROWEST_NECK_M && cut.skew < MOST_SKEW && self.is_solid(to.along) && self.is_clear(&cut))
            .then_some(cut)
    }

    /// Partitions round a room in a corner, which is each cut's first piece. Its sides are `wished` lengths, or end
    /// between two windows, or at a reflex corner.
    pub fn corner_cuts(&self, sides: RangeInclusive<f64>, wished: &[f64]) -> Vec<Cut> {
        const NEARLY_SQUARE: f64 = 0.85;
        const NO_STEPS_M: f64 = f64::MAX;
        let (mut cuts, count) = (Vec::new(), self.outline.len());
        for after in (0..count).filter(|&corner| turn_at(self.outline, corner) > NEARLY_SQUARE) {
            let before = (after + count - 1) % count;
            let stations = |edge: usize, corner: f64, far: f64, far_corner: usize| {
                let wishes = wished.iter().map(|side| corner + side * (far - corner).signum());
                let mut found: Vec<f64> =
                    wishes.filter(|&it| (it - corner).abs() < (far - corner).abs() - 0.3).collect();
                found.retain(|&along| self.is_solid(along));
                found.extend(self.piers(edge, NO_STEPS_M));
                found.extend(is_reflex(self.outline, far_corner).then_some(far));
                found.retain(|along| sides.contains(&(along - corner).abs()));
                found.into_iter().map(|along| self.station(edge, along)).collect::<Vec<Station>>()
            };
            let firsts = stations(before, self.corners[before + 1], self.corners[before], before);
            let seconds = stations(after, self.corners[after], self.corners[after + 1], (after + 1) % count);
            let inwards = [before, after].map(|edge| self.direction(edge).perp());
            for &first in &firsts {
                cuts.extend(seconds.iter().filter_map(|&second| self.corner_cut([first, second], inwards)));
            }
        }
        cuts
    }

    fn corner_cut(&self, ends: [Station; 2], inwards: [Point; 2]) -> Option<Cut> {
        let reach = (ends[1].at - ends[0].at).perp_dot(inwards[1]) / inwards[0].perp_dot(inwards[1]);
        let bend = ends[0].at + inwards[0] * reach;
        let has_room = |(end, inward): (Station, Point)| {
            let free =
                exit(ring::edges(self.outline), end.at + inward * 2.0 * ON_EDGE_M, inward).map_or(0.0, |it| it.1);
            (NARROWEST_NECK_M..free - NARROWEST_NECK_M).contains(&(bend - end.at).dot(inward))
        };
        let cut = Cut { ends, bend: Some(bend), skew: inwards[0].dot(inwards[1]).abs() };
        let is_free = || ring::closest(self.outline, bend).distance(bend) > NARROWEST_NECK_M && self.is_clear(&cut);
        (ends.into_iter().zip(inwards).all(has_room) && is_free()).then_some(cut)
    }

    /// Whether it leaves room to pass between itself and each corner beside it.
    fn is_clear(&self, cut: &Cut) -> bool {
        const AT_AN_END_M: f64 = 0.4;
        cut.legs().all(|(a, b)| {
            let (length, direction) = (a.distance(b), (b - a).normalize());
            !self.outline.iter().any(|&corner| {
                (AT_AN_END_M..length - AT_AN_END_M).contains(&direction.dot(corner - a))
                    && direction.perp_dot(corner - a).abs() < NARROWEST_NECK_M
            })
        })
    }
}
