//! Whose style a street takes, how its width is shared among parking, lanes and a median, and where it is crossed.
//!
//! Traffic keeps to the right.

use super::Constructor;
use crate::city::{Shape, Street, StreetClass, VERGE_WIDTH_M};
use crate::config::{BuiltIn, RoadPaint, Signals, StreetStyle, Surfacing};
use crate::geom::{Bounds, Point, line};

const LANE_M: f64 = 3.05;
pub const PARKING_M: f64 = 2.1;
const CYCLE_LANE_M: f64 = 1.5;
/// From a mouth to the near and far edges of its crossing, and to where the lines along the street begin.
pub const CROSSING_M: [f64; 2] = [0.3, 3.3];
pub const APPROACH_M: f64 = 5.2;
const RAMP_DEPTH_M: f64 = 1.0;

/// A narrower street is a lane.
const NARROWEST_STREET_M: f64 = 7.5;
const NARROWEST_WITH_PARKING_M: f64 = 7.9;
const NARROWEST_WITH_MEDIAN_M: f64 = 15.0;
/// Under `Signals::Major`, a junction needs a street this wide to have signals.
const NARROWEST_MAJOR_M: f64 = 12.0;

pub struct StreetLayout<'a> {
    pub street: &'a Street,
    /// The carriageway's. Between two styles, it is the one with more paint and signals.
    pub style: &'a StreetStyle,
    /// The right, then the left.
    pub sides: [Side<'a>; 2],
    /// The middle of the paving, from mouth to mouth.
    pub middle: Vec<Point>,
    pub length: f64,
    /// Whether cars park along the right kerb, and along the left.
    pub parking: [bool; 2],
    /// Half the median's width; 0 for none.
    pub median: f64,
    /// At each end: whether people cross there, and whether the crossing is painted.
    pub is_crossed: [bool; 2],
    pub has_zebra: [bool; 2],
    /// What the cars that arrive at each end obey.
    pub controls: [Control; 2],
}

/// A sidewalk belongs to the block behind it.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub style: &'a StreetStyle,
    pub sidewalk_width: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Control {
    None,
    StopSign,
    Signal,
}

impl Constructor {
    pub(super) fn layout<'a>(&'a self, street: &'a Street) -> StreetLayout<'a> {
        let [start, end] = street.mouths;
        let middle = line::shifted(&line::slice(&street.flat_points(), start, end), street.middle_offset);
        let (length, style, nodes) = (line::length(&middle), self.carriageway_style(street), [street.from, street.to]);
        let is_town = matches!(street.class, StreetClass::Avenue | StreetClass::Street) && !street.bridge;
        let is_crossed =
            nodes.map(|node| street.class.carries_cars() && self.is_junction(node) && length > 3.0 * APPROACH_M);
        let has_median = is_town && street.class == StreetClass::Avenue && !street.one_way && length > 30.0;
        let narrowest = if street.one_way {
            [LANE_M + PARKING_M, LANE_M + 2.0 * PARKING_M]
        } else {
            [NARROWEST_WITH_PARKING_M, 2.0 * (LANE_M + PARKING_M)]
        };
        let is_painted = |node: usize| match style.paint {
            RoadPaint::None => false,
            RoadPaint::White => street.class != StreetClass::Road && self.meets_avenue(node),
            RoadPaint::Full => street.width > 7.0 || self.meets_avenue(node),
        };
        let control = |end: usize| {
            let arrives = is_crossed[end] && !(street.one_way && end == 0);
            if arrives { self.control(street, nodes[end]) } else { Control::None }
        };
        StreetLayout {
            street,
            style,
            sides: self.sides(street),
            length,
            middle,
            parking: narrowest.map(|width| is_town && style.parking > 0.0 && street.width >= width),
            median: if has_median { half_of_median(street.width) } else { 0.0 },
            has_zebra: [0, 1].map(|end| is_crossed[end] && is_painted(nodes[end])),
            is_crossed,
            controls: [0, 1].map(control),
        }
    }

    pub(super) fn arms(&self, node: usize) -> impl Iterator<Item = &Street> {
        self.index.arms[node].iter().map(|&arm| &self.plan.streets[arm])
    }

    pub(super) fn is_junction(&self, node: usize) -> bool {
        self.arms(node).filter(|arm| arm.class.carries_cars()).count() > 2
    }

    /// Whether a street for cars ends at a pedestrian street that goes both ways, with no other to turn into.
    pub(super) fn ends_at_walk(&self, street: &Street, end: usize) -> bool {
        let arms = || self.arms([street.from, street.to][end]);
        street.class.carries_cars()
            && arms().filter(|arm| arm.class.carries_cars()).count() == 1
            && arms().filter(|arm| arm.class == StreetClass::Path).count() > 1
    }

    /// A road between districts takes its style from one that may be far off, so an edit there can change it.
    pub fn has_same_road_styles(&self, other: &Self, area: Bounds) -> bool {
        self.road_styles(area).eq(other.road_styles(area))
    }

    fn road_styles(&self, area: Bounds) -> impl Iterator<Item = &StreetStyle> {
        let roads = self.streets_near(area).filter(|street| street.class == StreetClass::Road);
        roads.map(|road| self.carriageway_style(road))
    }

    pub(super) fn has_grass_verges(&self, street: &Street) -> bool {
        street.class == StreetClass::Road && !street.bridge && self.country.is_some()
    }

    fn meets_avenue(&self, node: usize) -> bool {
        self.arms(node).any(|arm| matches!(arm.class, StreetClass::Avenue | StreetClass::Road))
    }

    fn control(&self, street: &Street, node: usize) -> Control {
        let junction = &self.plan.intersections[node];
        if junction.roundabout.is_some() || !self.meets_avenue(node) {
            return Control::None;
        }
        let has_signals = |arm: &Street| match self.carriageway_style(arm).signals {
            Signals::All => true,
            Signals::Major => arm.width >= NARROWEST_MAJOR_M,
            Signals::Signs | Signals::None => false,
        };
        if junction.shape != Shape::Tee && self.arms(node).any(has_signals) {
            Control::Signal
        } else if street.class == StreetClass::Street && self.carriageway_style(street).signals != Signals::None {
            Control::StopSign
        } else {
            Control::None
        }
    }

    /// The blocks nearest to a street's two kerbs.
    fn blocks_beside(&self, street: &Street) -> [Option<usize>; 2] {
        let find = || {
            let points = street.flat_points();
            let (middle, direction) = line::walk(&points, (street.mouths[0] + street.mouths[1]) / 2.0);
            let kerb =
                |side: f64| middle + direction.perp() * (street.middle_offset + side * (street.width / 2.0 + 0.5));
            let sides = if street.class == StreetClass::Road { [0.0; 2] } else { [-1.0, 1.0] };
            sides.map(|side| self.block_nearest(kerb(side)))
        };
        let number = self.index.arms[street.from].iter().find(|&&arm| std::ptr::eq(&self.plan.streets[arm], street));
        number.map_or_else(find, |&number| *self.index.street_blocks[number].get_or_init(find))
    }

    fn sides(&self, street: &Street) -> [Side<'_>; 2] {
        self.blocks_beside(street).map(|block| match block.map(|i| &self.plan.blocks[i]) {
            Some(block) if street.class != StreetClass::Road => {
                Side { style: &block.style.streets, sidewalk_width: block.sidewalk_width }
            }
            Some(block) => Side { style: &block.style.streets, sidewalk_width: VERGE_WIDTH_M },
            None => Side { style: &BuiltIn::Townhouse.style().streets, sidewalk_width: VERGE_WIDTH_M },
        })
    }

    fn carriageway_style(&self, street: &Street) -> &StreetStyle {
        let blocks = self.blocks_beside(street).into_iter().flatten().map(|i| &self.plan.blocks[i]);
        let busier =
            blocks.max_by_key(|it| (it.style.streets.paint as u8, it.style.streets.signals as u8, &it.style.name));
        busier.map_or(&BuiltIn::Townhouse.style().streets, |block| &block.style.streets)
    }
}

fn half_of_median(width: f64) -> f64 {
    const NARROWEST_M: f64 = 0.75;
    /// Two lanes and their margins.
    const EACH_WAY_M: f64 = 6.75;
    if width < NARROWEST_WITH_MEDIAN_M {
        return 0.0;
    }
    let (growing, widest) = (0.4 * (width - 13.0), 1.0 + 0.02 * width);
    growing.min(widest).min(width / 2.0 - EACH_WAY_M).max(NARROWEST_M)
}

impl StreetLayout<'_> {
    pub fn is_lane(&self) -> bool {
        !matches!(self.street.class, StreetClass::Avenue | StreetClass::Road) && self.street.width < NARROWEST_STREET_M
    }

    pub fn surface(&self) -> &Surfacing {
        match self.street.class {
            StreetClass::Avenue => &self.style.avenue,
            StreetClass::Road => &self.style.road,
            StreetClass::Path | StreetClass::Steps => &self.style.pedestrian,
            StreetClass::Street if self.is_lane() => &self.style.lane,
            StreetClass::Street => &self.style.street,
        }
    }

    /// A road between districts has white lines at most.
    pub fn paint(&self) -> RoadPaint {
        match self.style.paint {
            RoadPaint::Full if self.street.class == StreetClass::Road => RoadPaint::White,
            paint => paint,
        }
    }
    /// The point `left` of the middle, and the way along the street there.
    pub fn spot(&self, along: f64, left: f64) -> (Point, Point) {
        let (point, direction) = line::walk(&self.middle, along);
        (point + direction.perp() * left, direction)
    }

    /// The distance along the street that is `inside` metres from one of its mouths.
    pub fn past_mouth(&self, end: usize, inside: f64) -> f64 {
        if end == 0 { inside } else { self.length - inside }
    }

    /// How far left of the middle the two directions part.
    pub fn centre(&self) -> f64 {
        (f64::from(self.parking[0]) - f64::from(self.parking[1])) * PARKING_M / 2.0
    }

    /// The edges of one direction's traffic lanes, outwards from the centre, and the width of its cycle lane. Those of a
    /// one-way street lie to both sides of the centre.
    pub fn lanes(&self) -> (Vec<f64>, f64) {
        let free = self.street.width - self.parking.map(f64::from).iter().sum::<f64>() * PARKING_M;
        let (inner, room) =
            if self.street.one_way { (-free / 2.0, free) } else { (self.median, free / 2.0 - self.median) };
        let count = (room / LANE_M + 0.1).floor().max(1.0);
        let has_cycles =
            room - count * LANE_M >= CYCLE_LANE_M && self.paint() == RoadPaint::Full && !self.street.one_way;
        let cycles = if has_cycles { CYCLE_LANE_M } else { 0.0 };
        ((0..=count as u32).map(|lane| inner + (room - cycles) * f64::from(lane) / count).collect(), cycles)
    }

    /// The stretch between the stop lines.
    pub fn open_span(&self) -> [f64; 2] {
        [0, 1].map(|end| self.past_mouth(end, if self.has_zebra[end] { APPROACH_M } else { 0.0 }))
    }

    /// The median less a margin, pointed at both ends.
    pub fn island(&self, margin: f64) -> Option<Vec<Point>> {
        let (from, to) = (APPROACH_M + margin, self.length - APPROACH_M - margin);
        let spine = (self.median > 0.0).then(|| line::slice(&self.middle, from + 1.2, to - 1.2))?;
        let [right, left] = [margin - self.median, self.median - margin].map(|offset| line::shifted(&spine, offset));
        Some([vec![self.spot(from, 0.0).0], right, vec![self.spot(to, 0.0).0], line::reversed(&left)].concat())
    }

    /// The dropped kerbs at the crossings. Each one's first edge lies just inside the asphalt.
    pub fn ramps(&self) -> impl Iterator<Item = [Point; 4]> {
        let ends = (0..2).filter(|&end| self.is_crossed[end]);
        ends.flat_map(move |end| {
            [-1.0, 1.0].map(|side| {
                let (kerb, direction) = self.spot(self.past_mouth(end, 1.9), side * self.street.width / 2.0);
                let corner = |along: f64, back: f64| kerb + direction.rotate(Point::new(along, back)) * side;
                [corner(-1.2, -0.1), corner(1.2, -0.1), corner(1.2, RAMP_DEPTH_M), corner(-1.2, RAMP_DEPTH_M)]
            })
        })
    }
}
