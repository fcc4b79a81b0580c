//! One street from mouth to mouth: whose style it takes, the line that its lanes follow, and where it is crossed.

use super::alignment::Alignment;
use super::cross_section::{self, Brief};
use super::mapped::features::Features;
use super::mapped::{control, crossings, ways_on};
use super::{Arm, CrossSection, Flow, LaneUse, Roads};
use crate::city::{Highway, Street, StreetClass, VERGE_WIDTH_M};
use crate::config::{BuiltIn, RoadPaint, StreetStyle, Surfacing};
use crate::geom::{Curve, Point, Pose, line};
use crate::noise::Seed;

/// From a mouth to the near and far edges of its crossing, and to the stop line.
pub const CROSSING_M: [f64; 2] = [0.3, 3.3];
pub const APPROACH_M: f64 = 5.2;
const RAMP_DEPTH_M: f64 = 1.0;

/// What is kept of a street's layout.
#[derive(Debug, Clone)]
pub(super) struct Design {
    blocks: [Option<usize>; 2],
    alignment: Alignment,
    section: CrossSection,
    is_crossed: [bool; 2],
    /// For a map's street.
    has_zebra: Option<[bool; 2]>,
    mid_crossings: Vec<f64>,
    mapped_stops: Vec<Point>,
    has_mapped_trees: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct StreetLayout<'a> {
    pub number: usize,
    pub street: &'a Street,
    /// The carriageway's. Between two styles, it is the one with more paint and signals.
    pub style: &'a StreetStyle,
    /// The right, then the left.
    pub sides: [Side<'a>; 2],
    /// The middle of the paving, with its corners rounded.
    pub middle: &'a Curve,
    pub length: f64,
    pub flow: Flow,
    pub section: &'a CrossSection,
    /// From each mouth to where the street's lanes end, and the junction's begin.
    pub setbacks: [f64; 2],
    /// At each end: whether people cross there, and whether the crossing is painted.
    pub is_crossed: [bool; 2],
    pub has_zebra: [bool; 2],
    /// How far along it are the zebra crossings that a map shows between its junctions.
    pub mid_crossings: &'a [f64],
    /// Where a map shows bus stops beside it.
    pub(super) mapped_stops: &'a [Point],
    pub has_mapped_trees: bool,
    /// For a map's street.
    pub(super) features: Option<&'a Features>,
    /// For all that stands in the street.
    pub seed: Seed,
}

/// A sidewalk belongs to the block behind it.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub style: &'a StreetStyle,
    pub sidewalk_width: f64,
}

impl Roads {
    pub(crate) fn layout(&self, number: usize) -> StreetLayout<'_> {
        let (street, flow) = (&self.plan.streets[number], self.flow(number));
        let design = self.designs[number].get_or_init(|| self.design(number));
        let style = self.carriageway_style(design.blocks);
        let is_painted = |node: usize| match style.paint {
            _ if flow == Flow::Closed => false,
            RoadPaint::None => false,
            RoadPaint::White => street.class != StreetClass::Road && self.meets_avenue(node),
            RoadPaint::Full => street.width > 7.0 || self.meets_avenue(node),
        };
        let district = design.blocks[0].map(|block| &self.plan.districts[self.plan.blocks[block].district]);
        StreetLayout {
            number,
            street,
            style,
            sides: self.sides(street, design.blocks),
            middle: &design.alignment.middle,
            length: design.alignment.middle.length(),
            flow,
            section: &design.section,
            setbacks: design.alignment.setbacks,
            is_crossed: design.is_crossed,
            has_zebra: design.has_zebra.unwrap_or_else(|| {
                [0, 1].map(|end| design.is_crossed[end] && is_painted([street.from, street.to][end]))
            }),
            mid_crossings: &design.mid_crossings,
            mapped_stops: &design.mapped_stops,
            has_mapped_trees: design.has_mapped_trees,
            features: street.mapped.as_ref().map(|_| self.features()),
            seed: district.map_or(self.plan.seed, |it| it.seed).named(&street.id),
        }
    }

    fn design(&self, number: usize) -> Design {
        let street = &self.plan.streets[number];
        let (blocks, arms) = (self.blocks_beside(street), [0, 1].map(|end| Arm { street: number, end }));
        let alignment = Alignment::new(self, street, arms.map(|arm| self.wanted_setback(arm)));
        let length = alignment.middle.length();
        let brief = Brief {
            street,
            style: self.carriageway_style(blocks),
            flow: self.flow(number),
            side: self.side(),
            length,
            room: alignment.room,
            sidewalks: self.sides(street, blocks).map(|side| side.sidewalk_width),
        };
        let mut design = Design {
            blocks,
            section: brief.cross_section(),
            is_crossed: arms.map(|arm| length > 3.0 * APPROACH_M && self.needs_crossing(arm)),
            has_zebra: None,
            mid_crossings: Vec::new(),
            mapped_stops: Vec::new(),
            has_mapped_trees: false,
            alignment,
        };
        if street.mapped.is_some() {
            let (middle, is_crossed) = (&design.alignment.middle, crossings::of(self, number));
            let mouths = [middle.start().point, middle.end().point];
            design.has_zebra =
                Some(arms.map(|arm| is_crossed[arm.end] && crossings::has_zebra(self, arm, mouths[arm.end])));
            design.mid_crossings = crossings::between_junctions(self, number, middle, is_crossed);
            design.mapped_stops = self.features().bus_stops.get(&number).cloned().unwrap_or_default();
            design.has_mapped_trees = self.features().has_trees_along(street);
            design.is_crossed = is_crossed;
        }
        design
    }

    /// A map's junctions are close together, so its lanes run nearly to a mouth where nobody stops or crosses.
    fn wanted_setback(&self, arm: Arm) -> f64 {
        const SHORTEST_M: f64 = 1.5;
        let (street, node) = (&self.plan.streets[arm.street], arm.node(&self.plan));
        if street.is_cut(arm.end) && self.arms(node).len() == 1 {
            return 0.0;
        }
        let runs_on = street.mapped.is_some()
            && self.arms(node).len() > 1
            && self.plan.intersections[node].roundabout.is_none()
            && street.highway() >= Highway::Tertiary
            && !control::has_signals(self, node)
            && !crossings::of(self, arm.street)[arm.end];
        self.room_to_turn(arm).max(if runs_on { SHORTEST_M } else { APPROACH_M })
    }

    /// How far before the mouth a car starts to swing out, where it turns back, or where lanes shift at speed.
    fn room_to_turn(&self, arm: Arm) -> f64 {
        /// In town, and on an expressway.
        const SHIFTING_S: [f64; 2] = [1.1, 1.8];
        let street = &self.plan.streets[arm.street];
        if let Some(mapped) = &street.mapped
            && street.has_traffic()
            && ways_on::do_lanes_shift(self, arm.node(&self.plan))
        {
            let seconds = SHIFTING_S[usize::from(street.is_expressway())];
            return (seconds * mapped.speed_limit).min((street.mouths[1] - street.mouths[0]) / 3.0);
        }
        match self.flows().turns_back[arm.number()] {
            true if self.ends_at_walk(street, arm.end) => 2.0 * street.width,
            true if self.plan.intersections[arm.node(&self.plan)].roundabout.is_none() => street.width,
            _ => 0.0,
        }
    }

    /// Each street of a junction has one. Where only a path or steps join, the longer of the two streets has.
    fn needs_crossing(&self, arm: Arm) -> bool {
        let (arms, streets) = (self.arms(arm.node(&self.plan)), &self.plan.streets);
        let kerbed: Vec<Arm> = arms.iter().copied().filter(|it| streets[it.street].class.carries_cars()).collect();
        let length = |arm: Arm| streets[arm.street].mouths[1] - streets[arm.street].mouths[0];
        match kerbed[..] {
            [a, b] if arms.len() > 2 => arm == if length(a) >= length(b) { a } else { b },
            _ => kerbed.len() > 2 && kerbed.contains(&arm),
        }
    }

    /// Whether a street for cars ends at a pedestrian street that goes both ways, with no other to turn into.
    pub(crate) fn ends_at_walk(&self, street: &Street, end: usize) -> bool {
        let arms = || self.streets_at([street.from, street.to][end]);
        street.class.carries_cars()
            && arms().filter(|arm| arm.class.carries_cars()).count() == 1
            && arms().filter(|arm| arm.class == StreetClass::Path).count() > 1
    }

    pub(crate) fn meets_avenue(&self, node: usize) -> bool {
        self.streets_at(node).any(|arm| matches!(arm.class, StreetClass::Avenue | StreetClass::Road))
    }

    /// The blocks nearest to a street's two kerbs.
    fn blocks_beside(&self, street: &Street) -> [Option<usize>; 2] {
        let (middle, direction) = line::walk(&street.flat_points(), (street.mouths[0] + street.mouths[1]) / 2.0);
        let kerb = |side: f64| middle + direction.perp() * (street.middle_offset + side * (street.width / 2.0 + 0.5));
        let sides = if street.class == StreetClass::Road { [0.0; 2] } else { [-1.0, 1.0] };
        sides.map(|side| self.blocks.nearest(&self.plan, kerb(side)))
    }

    fn sides(&self, street: &Street, blocks: [Option<usize>; 2]) -> [Side<'_>; 2] {
        let sides = blocks.map(|block| match block.map(|i| &self.plan.blocks[i]) {
            Some(block) if street.class != StreetClass::Road => {
                Side { style: &block.style.streets, sidewalk_width: block.sidewalk_width }
            }
            Some(block) => Side { style: &block.style.streets, sidewalk_width: VERGE_WIDTH_M },
            None => Side { style: &BuiltIn::Townhouse.style().streets, sidewalk_width: VERGE_WIDTH_M },
        });
        match &street.mapped {
            Some(mapped) => [0, 1].map(|side| Side { sidewalk_width: mapped.sidewalks[side], ..sides[side] }),
            None => sides,
        }
    }

    fn carriageway_style(&self, blocks: [Option<usize>; 2]) -> &StreetStyle {
        let blocks = blocks.into_iter().flatten().map(|i| &self.plan.blocks[i]);
        let busier = blocks.max_by_key(|it| (it.style.streets.paint, it.style.streets.signals, &it.style.name));
        busier.map_or(&BuiltIn::Townhouse.style().streets, |block| &block.style.streets)
    }
}

impl StreetLayout<'_> {
    pub fn node(&self, end: usize) -> usize {
        [self.street.from, self.street.to][end]
    }

    pub fn arm(&self, end: usize) -> Arm {
        Arm { street: self.number, end }
    }

    pub fn is_lane(&self) -> bool {
        cross_section::is_lane(self.street)
    }

    pub fn paint(&self) -> RoadPaint {
        cross_section::paint_of(self.street, self.style)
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

    /// The middle of the paving with the plan's own corners, which kerbs follow.
    pub fn paved_middle(&self) -> Vec<Point> {
        let [start, end] = self.street.mouths;
        line::shifted(
            &line::simplify(&line::slice(&self.street.flat_points(), start, end), 0.004),
            self.street.middle_offset,
        )
    }

    /// The point `left` of the middle, and the way along the street there.
    pub fn spot(&self, along: f64, left: f64) -> (Point, Point) {
        let pose = self.middle.pose(along);
        (pose.beside(left), pose.direction)
    }

    /// The distance along the street that is `inside` metres from one of its mouths.
    pub fn past_mouth(&self, end: usize, inside: f64) -> f64 {
        if end == 0 { inside } else { self.length - inside }
    }

    /// Where along the street its lanes start and end.
    pub fn lane_span(&self) -> [f64; 2] {
        [0, 1].map(|end| self.past_mouth(end, self.setbacks[end]))
    }

    /// Where a line `left` of the middle ends at one junction, facing that.
    pub fn lane_end(&self, end: usize, left: f64) -> Pose {
        let (point, direction) = self.spot(self.lane_span()[end], left);
        Pose { point, direction: direction * [-1.0, 1.0][end] }
    }

    /// The middle of the crossing at one end, from the right kerb to the left.
    pub fn crossing(&self, end: usize) -> Option<[Point; 2]> {
        self.is_crossed[end].then(|| self.kerbs_at(self.past_mouth(end, (CROSSING_M[0] + CROSSING_M[1]) / 2.0)))
    }

    /// The right and the left.
    pub fn kerbs_at(&self, along: f64) -> [Point; 2] {
        [-0.5, 0.5].map(|side| self.spot(along, side * self.street.width).0)
    }

    /// The median less a margin, pointed at both ends.
    pub fn island(&self, margin: f64) -> Option<Vec<Point>> {
        const NOSE_M: f64 = 1.2;
        let (_, median) = self.section.strips_for(LaneUse::Median).next()?;
        let ([from, to], [right, left]) = (self.lane_span(), median.edges());
        if to - from < 4.0 * NOSE_M {
            return None;
        }
        let spine = self.middle.slice(from + margin + NOSE_M, to - margin - NOSE_M);
        let [right, left] = [right + margin, left - margin].map(|offset| spine.shifted(offset).points());
        let [first, last] = [from + margin, to - margin].map(|along| vec![self.spot(along, median.left).0]);
        Some([first, right, last, line::reversed(&left)].concat())
    }

    /// The dropped kerbs at the crossings. Each one's first edge lies just inside the asphalt.
    pub fn ramps(&self) -> impl Iterator<Item = [Point; 4]> {
        let is_dropped = |&end: &usize| self.is_crossed[end] && !self.street.is_access_road();
        let at_ends = (0..2).filter(is_dropped).map(|end| self.past_mouth(end, 1.9));
        at_ends.chain(self.mid_crossings.iter().copied()).flat_map(move |along| {
            [-1.0, 1.0].map(|side| {
                let (kerb, direction) = self.spot(along, side * self.street.width / 2.0);
                let corner = |along: f64, back: f64| kerb + direction.rotate(Point::new(along, back)) * side;
                [corner(-1.2, -0.1), corner(1.2, -0.1), corner(1.2, RAMP_DEPTH_M), corner(-1.2, RAMP_DEPTH_M)]
            })
        })
    }
}
