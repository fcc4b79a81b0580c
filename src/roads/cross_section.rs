//! How a street's width is shared among lanes, parking, a median and sidewalks, and the lines painted between them.

use super::mapped::bands;
use super::{DrivingSide, Flow};
use crate::city::{CYCLE_LANE_M, Highway, PARKING_M, Street, StreetClass};
use crate::config::{RoadPaint, StreetStyle};

const LANE_M: f64 = 3.05;
/// A narrower street is a lane.
const NARROWEST_STREET_M: f64 = 7.5;
const NARROWEST_MAPPED_STREET_M: f64 = 5.0;
const NARROWEST_WITH_PARKING_M: f64 = 7.9;
const NARROWEST_WITH_MEDIAN_M: f64 = 15.0;
const SHORTEST_WITH_MEDIAN_M: f64 = 30.0;
/// The least speed limit, in metres a second.
const SLOWEST: f64 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum LaneUse {
    Driving,
    /// A driving lane that is kept for those who turn at its end. In a [`CrossSection`] it is `Driving`.
    Turning,
    Cycle,
    Parking,
    Median,
    /// Also the whole of a path or of steps.
    Sidewalk,
    /// Roadway that no car uses: the whole of a closed street, what a block juts into, or a shoulder.
    Closed,
}

impl LaneUse {
    pub fn name(self) -> &'static str {
        ["driving", "turning", "cycle", "parking", "median", "sidewalk", "closed"][self as usize]
    }

    pub fn is_for_cars(self) -> bool {
        matches!(self, Self::Driving | Self::Turning)
    }
}

/// One band of a street.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Strip {
    pub usage: LaneUse,
    /// How far its middle is to the left of the paving's, as seen from the street's `from`.
    pub left: f64,
    pub width: f64,
    /// Whether it runs from `from` to `to`. One without traffic runs as its side of the street does.
    pub is_forward: bool,
}

impl Strip {
    /// Its right edge and its left.
    pub(crate) fn edges(&self) -> [f64; 2] {
        [self.left - self.width / 2.0, self.left + self.width / 2.0]
    }

    pub(crate) fn leaves_at(&self, end: usize) -> bool {
        self.is_forward == (end == 1)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LineKind {
    Broken,
    Solid,
    Double,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Line {
    pub kind: LineKind,
    pub is_yellow: bool,
    /// It marks the right edge of this strip.
    pub strip: usize,
    pub left: f64,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CrossSection {
    /// From right to left, as seen from the street's `from`.
    pub strips: Vec<Strip>,
    /// In metres a second. It is 0 without cars.
    pub speed_limit: f64,
    pub(crate) lines: Vec<Line>,
}

/// What a cross-section follows from.
pub(super) struct Brief<'a> {
    pub street: &'a Street,
    pub style: &'a StreetStyle,
    pub flow: Flow,
    pub side: DrivingSide,
    pub length: f64,
    /// On the right, then the left: what is clear for lanes, and the sidewalks.
    pub room: [f64; 2],
    pub sidewalks: [f64; 2],
}

/// A strip's use, its width, and whether it runs forward.
pub(super) type Band = (LaneUse, f64, bool);

pub(super) fn is_lane(street: &Street) -> bool {
    if street.mapped.is_some() {
        return street.highway() < Highway::Residential
            || street.highway() == Highway::Residential && street.width < NARROWEST_MAPPED_STREET_M;
    }
    !matches!(street.class, StreetClass::Avenue | StreetClass::Road) && street.width < NARROWEST_STREET_M
}

/// A road between districts has white lines at most. A map's main roads have them at least.
pub(super) fn paint_of(street: &Street, style: &StreetStyle) -> RoadPaint {
    if let Some(mapped) = &street.mapped {
        return match mapped.highway {
            _ if mapped.tags.is("lane_markings", &["no"]) => RoadPaint::None,
            highway if highway < Highway::Residential => RoadPaint::None,
            Highway::Residential => style.paint,
            _ => style.paint.max(RoadPaint::White),
        };
    }
    if street.class == StreetClass::Road { style.paint.min(RoadPaint::White) } else { style.paint }
}

impl Brief<'_> {
    pub fn cross_section(&self) -> CrossSection {
        let (keeps_right, width) = (self.side == DrivingSide::Right, self.street.width);
        // Each is listed from the kerb of the traffic that runs forward.
        let mut bands = match (self.flow, &self.street.mapped) {
            _ if !self.street.class.carries_cars() => vec![(LaneUse::Sidewalk, width, keeps_right)],
            (_, Some(mapped)) => bands::of(self, mapped),
            (Flow::Closed, _) => vec![(LaneUse::Closed, self.width(), keeps_right)],
            (Flow::Forward, _) => self.one_way(true),
            (Flow::Backward, _) => self.one_way(false).into_iter().rev().collect(),
            (Flow::TwoWay | Flow::SingleTrack, _) => self.two_way(),
        };
        if !keeps_right {
            bands.reverse();
        }
        let mut edge = -width / 2.0;
        if self.street.class.carries_cars() {
            let [right, left] = [0, 1].map(|side| {
                let is_forward = keeps_right == (side == 0);
                [
                    (LaneUse::Sidewalk, self.sidewalks[side], is_forward),
                    (LaneUse::Closed, width / 2.0 - self.room[side], is_forward),
                ]
            });
            bands = right.into_iter().chain(bands).chain(left.into_iter().rev()).collect();
            edge -= self.sidewalks[0];
        }
        let mut strips = Vec::new();
        for (usage, width, is_forward) in bands.into_iter().filter(|band| band.1 > 0.001) {
            strips.push(Strip { usage, left: edge + width / 2.0, width, is_forward });
            edge += width;
        }
        let lines = (1..strips.len()).filter_map(|strip| self.line(&strips, strip)).collect();
        let mapped = self.street.mapped.as_ref().filter(|_| self.flow != Flow::Closed);
        let speed_limit = mapped.map_or(self.kilometres_an_hour() / 3.6, |it| it.speed_limit.max(SLOWEST));
        CrossSection { strips, speed_limit, lines }
    }

    fn kilometres_an_hour(&self) -> f64 {
        match (self.flow, self.street.class) {
            (Flow::Closed, _) => 0.0,
            (Flow::SingleTrack, _) => 20.0,
            (_, StreetClass::Road) => 70.0,
            _ if self.street.width < NARROWEST_STREET_M => 30.0,
            (_, StreetClass::Avenue) => 50.0,
            _ => 40.0,
        }
    }

    pub fn width(&self) -> f64 {
        self.room[0] + self.room[1]
    }

    fn is_in_town(&self) -> bool {
        self.street.class != StreetClass::Road && !self.street.bridge
    }

    /// The parking along each kerb, given the least width for it on one side and on both.
    fn parking(&self, narrowest: [f64; 2]) -> [f64; 2] {
        let is_allowed = self.is_in_town() && self.style.parking > 0.0 && self.width() > self.street.width - 0.5;
        narrowest.map(|width| if is_allowed && self.width() >= width { PARKING_M } else { 0.0 })
    }

    fn one_way(&self, is_forward: bool) -> Vec<Band> {
        let [near, far] = self.parking([LANE_M + PARKING_M, LANE_M + 2.0 * PARKING_M]);
        let room = self.width() - near - far;
        let lanes = vec![(LaneUse::Driving, room / lanes_in(room), is_forward); lanes_in(room) as usize];
        let [near, far] = [near, far].map(|width| (LaneUse::Parking, width, is_forward));
        [near].into_iter().chain(lanes).chain([far]).collect()
    }

    fn two_way(&self) -> Vec<Band> {
        let parking = self.parking([NARROWEST_WITH_PARKING_M, 2.0 * (LANE_M + PARKING_M)]);
        let may_have_median =
            self.is_in_town() && self.street.class == StreetClass::Avenue && self.length > SHORTEST_WITH_MEDIAN_M;
        let median = if may_have_median { median_of(self.width()) } else { 0.0 };
        let room = (self.width() - parking[0] - parking[1] - median) / 2.0;
        let (count, is_fully_painted) = (lanes_in(room), paint_of(self.street, self.style) == RoadPaint::Full);
        let cycles = if is_fully_painted && room - count * LANE_M >= CYCLE_LANE_M { CYCLE_LANE_M } else { 0.0 };
        let half = |parking: f64, is_forward: bool| {
            let lanes = vec![(LaneUse::Driving, (room - cycles) / count, is_forward); count as usize];
            [(LaneUse::Parking, parking, is_forward), (LaneUse::Cycle, cycles, is_forward)].into_iter().chain(lanes)
        };
        half(parking[0], true).chain([(LaneUse::Median, median, true)]).chain(half(parking[1], false).rev()).collect()
    }

    fn has_centre_line(&self) -> bool {
        let is_side_street = self.street.mapped.is_some() && self.street.highway() <= Highway::Residential;
        let is_narrow = is_lane(self.street) || is_side_street && self.street.width < NARROWEST_STREET_M;
        self.flow == Flow::TwoWay && !is_narrow
    }

    /// What is painted between a strip and the one on its right.
    fn line(&self, strips: &[Strip], strip: usize) -> Option<Line> {
        use LaneUse::{Closed, Cycle, Driving, Median, Sidewalk};
        const OFF_MEDIAN_M: f64 = 0.16;
        const OFF_VERGE_M: f64 = 0.4;
        let (paint, class) = (paint_of(self.street, self.style), self.street.class);
        let (right, left, is_full) = (strips[strip - 1], strips[strip], paint == RoadPaint::Full);
        let is_multilane = strips.iter().filter(|it| it.usage == Driving).count() > 2;
        let onto_lane = if left.usage == Driving { 1.0 } else { -1.0 };
        let (kind, is_yellow, shift) = match (right.usage, left.usage) {
            _ if paint == RoadPaint::None => return None,
            (Driving, Driving) if right.is_forward == left.is_forward => (LineKind::Broken, false, 0.0),
            (Driving, Driving) if is_multilane || is_full && class == StreetClass::Avenue => {
                (LineKind::Double, is_full, 0.0)
            }
            (Driving, Driving) if self.has_centre_line() => (LineKind::Broken, false, 0.0),
            (Driving, Closed) | (Closed, Driving) if self.street.is_expressway() => {
                (LineKind::Solid, false, OFF_MEDIAN_M)
            }
            (Driving, Median) | (Median, Driving) => (LineKind::Solid, is_full, OFF_MEDIAN_M),
            (Driving, Cycle) | (Cycle, Driving) => (LineKind::Solid, false, 0.0),
            (Driving, Sidewalk) | (Sidewalk, Driving) if class == StreetClass::Road => {
                (LineKind::Solid, false, OFF_VERGE_M)
            }
            _ => return None,
        };
        Some(Line { kind, is_yellow, strip, left: left.edges()[0] + onto_lane * shift })
    }
}

/// A lane may be a tenth too narrow.
fn lanes_in(room: f64) -> f64 {
    (room / LANE_M + 0.1).floor().max(1.0)
}

fn median_of(width: f64) -> f64 {
    const NARROWEST_M: f64 = 1.5;
    /// Two lanes each way, and their margins.
    const LEAST_FOR_TRAFFIC_M: f64 = 13.5;
    if width < NARROWEST_WITH_MEDIAN_M {
        return 0.0;
    }
    let (growing, widest) = (0.8 * (width - 13.0), 2.0 + 0.04 * width);
    growing.min(widest).min(width - LEAST_FOR_TRAFFIC_M).max(NARROWEST_M)
}

impl CrossSection {
    pub(crate) fn strips_for(&self, usage: LaneUse) -> impl Iterator<Item = (usize, &Strip)> {
        self.strips.iter().enumerate().filter(move |(_, strip)| strip.usage == usage)
    }

    /// The numbers of the strips with one use that leave the street at one end, from their kerb outwards.
    pub(crate) fn leaving_at(&self, end: usize, usage: LaneUse, side: DrivingSide) -> Vec<usize> {
        let mut numbers: Vec<usize> = self.strips_for(usage).filter(|it| it.1.leaves_at(end)).map(|it| it.0).collect();
        if (end == 1) != (side == DrivingSide::Right) {
            numbers.reverse();
        }
        numbers
    }
}
