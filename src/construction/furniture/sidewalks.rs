//! The lamps, trees and benches along a street, as each side's style asks.

use super::mapped_lamps::Lighting;
use super::{Furnisher, Placement};
use crate::city::{Highway, StreetClass};
use crate::config::{Furniture, Species, StreetStyle};
use crate::construction::Prop;

use crate::geom::Point;
use crate::mesh::Colour;
use crate::noise::Seed;
use crate::roads::{APPROACH_M, Flow, LaneUse};

const FURNITURE_SPACING_M: f64 = 24.0;
/// What lines a pedestrian street in turn, and how far apart.
const AT_LEISURE: [Furniture; 5] =
    [Furniture::Planter, Furniture::Bench, Furniture::Planter, Furniture::Bench, Furniture::Bin];
const AT_LEISURE_SPACING_M: f64 = 9.0;
/// Things make way for others up to this far off, which may stand in the next cell.
const INFLUENCE_M: f64 = 16.0;
/// A road between districts is lit for this far from their blocks, and on its bridges.
const LIT_OUTSKIRTS_M: f64 = 50.0;
/// A map's sidewalk has benches and bins if it is as wide as the first, and trees and shelters if as the second.
const NARROWEST_FURNISHED_M: f64 = 2.1;
const NARROWEST_PLANTED_M: f64 = 2.8;
const NARROWEST_FURNISHED_WALK_M: f64 = 5.0;
const STEEPEST_SEAT: f64 = 0.14;

/// One side of a street, as it fills.
struct Row<'a> {
    street: &'a Furnisher<'a>,
    style: &'a StreetStyle,
    /// −1 for the right, and 1 for the left.
    side: f64,
    seed: Seed,
    span: [f64; 2],
    /// How far along the street each thing stands.
    taken: Vec<f64>,
    placed: Vec<Placement>,
}

impl Furnisher<'_> {
    pub(super) fn sidewalks(&self) -> Vec<Placement> {
        let layout = self.layout;
        let clear = |end: usize| match layout.street.class {
            StreetClass::Path => 2.0,
            StreetClass::Steps => 0.0,
            _ if layout.is_crossed[end] || layout.flow != Flow::TwoWay => APPROACH_M,
            _ => 0.0,
        };
        let span = [0, 1].map(|end| layout.past_mouth(end, clear(end)));
        let mut placed = self.median();
        for (number, side) in [-1.0, 1.0].into_iter().enumerate().filter(|_| span[1] - span[0] > 6.0) {
            let (style, seed) = (layout.sides[number].style, self.seed.named("sidewalk").numbered(number as u64));
            let mut row = Row { street: self, style, side, seed, span, taken: Vec::new(), placed: Vec::new() };
            row.taken.extend(layout.mid_crossings.iter().flat_map(|along| [-1.0, 0.0, 1.0].map(|it| along + it)));
            row.mark_bus_stop();
            row.light();
            if layout.street.mapped.is_some() {
                row.dress_mapped();
            } else if !matches!(layout.street.class, StreetClass::Road | StreetClass::Steps) && !layout.street.bridge {
                row.plant();
                row.furnish();
            }
            placed.append(&mut row.placed);
        }
        placed
    }

    /// Avenues have the first of a style's trees, and each other street one of them.
    fn species(&self, style: &StreetStyle) -> Species {
        match self.layout.street.class {
            StreetClass::Avenue => style.trees[0],
            _ => self.seed.named("species").stream().pick(&style.trees),
        }
    }

    fn median(&self) -> Vec<Placement> {
        const SPACING_M: f64 = 7.0;
        let (layout, mut placed) = (self.layout, Vec::new());
        let Some((_, median)) = layout.section.strips_for(LaneUse::Median).next() else { return placed };
        let [from, to] = layout.lane_span();
        let count = ((to - from - 2.0 * APPROACH_M) / SPACING_M).floor();
        for i in 0..(count + 1.0) as usize {
            let (point, way) = layout.spot((from + to) / 2.0 + (i as f64 - count / 2.0) * SPACING_M, median.left);
            if !self.areas.owns(point) {
                continue;
            }
            placed.push(if i % 2 == 0 && layout.style.planted > 0.0 {
                self.city.tree_of(self.species(layout.style), point, self.seed.numbered(1000 + i as u64), 0.62).lifted()
            } else {
                self.city.stand(Prop::Shrub, point, way, 0.6, Colour(0x4A7432))
            });
        }
        placed
    }
}

impl Row<'_> {
    /// Distances along the street, about `spacing` apart, each a share of the way through its own stretch.
    fn stations(&self, spacing: f64, share: f64) -> Vec<(usize, f64)> {
        let ([from, to], near) = (self.span, self.street.areas.cell.grown(INFLUENCE_M));
        // A map has many short streets, which would be crowded if each had one of everything.
        let rounding = self.street.layout.street.mapped.as_ref().map(|_| self.seed.named("rounding").unit());
        let count = (to - from) / spacing;
        let count = rounding.map_or(count.round().max(1.0), |rounding| (count + rounding).floor());
        let stations = (0..count as usize).map(|i| (i, from + (to - from) * (i as f64 + share) / count));
        stations.filter(|&(_, along)| near.contains(self.street.kerbside(along, self.side).0)).collect()
    }

    /// A spot at or near a station, `room` from walls and `gap` from what is there, if it is this cell's to fill.
    fn take(&mut self, station: f64, room: f64, gap: f64) -> Option<(Point, Point)> {
        const SHIFTS_M: [f64; 3] = [0.0, 2.2, -2.2];
        let street = self.street;
        let is_free = |&along: &f64| {
            (self.span[0]..=self.span[1]).contains(&along)
                && self.taken.iter().all(|other| (other - along).abs() > gap)
                && street.is_out_of_the_way(street.kerbside(along, self.side).0, room)
        };
        let along = SHIFTS_M.into_iter().map(|shift| station + shift).find(is_free)?;
        self.taken.push(along);
        Some(street.kerbside(along, self.side))
            .filter(|spot| street.is_on_sidewalk(spot.0) && !street.is_at_pier(spot.0))
    }

    /// The flag stands at the bus's front door, and a shelter at its middle if the sidewalk is wide and level.
    fn mark_bus_stop(&mut self) {
        const FRONT_DOOR_M: f64 = 4.6;
        const SHELTER_ROOM_M: f64 = 2.2;
        const STEEPEST_SHELTER: f64 = 0.06;
        let (city, layout) = (self.street.city, self.street.layout);
        let Some(stop) = layout.bus_stops().into_iter().find(|stop| stop.side == self.side) else { return };
        let ahead = if layout.section.strips[stop.strip].is_forward { FRONT_DOOR_M } else { -FRONT_DOOR_M };
        if let Some((point, inward)) = self.take(stop.along + ahead, 0.8, 0.0) {
            self.placed.push(city.stand(Prop::BusStop, point, inward, 1.0, Colour::WHITE));
        }
        if layout.street.mapped.is_some() && self.sidewalk_width() < NARROWEST_PLANTED_M {
            return;
        }
        let spot = self.take(stop.along, SHELTER_ROOM_M, 2.0);
        if let Some((point, inward)) = spot.filter(|it| city.grade_along(it.0, it.1.perp()).abs() < STEEPEST_SHELTER) {
            self.placed.push(city.stand(Prop::BusShelter, point + inward * 0.25, inward, 1.0, Colour::WHITE));
            self.placed.push(city.stand(Prop::Bench, point - inward * 0.12, -inward, 1.0, Colour::WHITE));
        }
        // The shelter is longer than the gap that other things keep.
        let ends = self.taken.last().map(|&along| [along - 1.2, along + 1.2]);
        self.taken.extend(ends.into_iter().flatten());
    }

    fn sidewalk_width(&self) -> f64 {
        self.street.layout.sides[usize::from(self.side > 0.0)].sidewalk_width
    }

    /// As far as there is room. A map that shows a street's trees gets no others there.
    fn dress_mapped(&mut self) {
        let (layout, street) = (self.street.layout, self.street.layout.street);
        if street.bridge || street.tunnel {
            return;
        }
        if self.sidewalk_width() >= NARROWEST_PLANTED_M && !layout.has_mapped_trees {
            self.plant();
        }
        let is_wide_walk = street.highway() == Highway::Pedestrian && street.width >= NARROWEST_FURNISHED_WALK_M;
        if self.sidewalk_width() >= NARROWEST_FURNISHED_M || is_wide_walk {
            self.furnish();
        }
    }

    /// One side's start with the street and the other's end with it, so that each arm of a junction has a lamp.
    fn lamp_stations(&self) -> Vec<f64> {
        let ([from, to], near) = (self.span, self.street.areas.cell.grown(INFLUENCE_M));
        let count = ((to - from) / self.style.lamp_spacing + 0.5).round();
        let (pitch, first) = ((to - from) / (count - 0.5), if self.side < 0.0 { 0.0 } else { 0.5 });
        let stations = (0..count as u32).map(|i| (from + pitch * (f64::from(i) + first)).min(to));
        stations.filter(|&along| near.contains(self.street.kerbside(along, self.side).0)).collect()
    }

    /// The two sides' lamps alternate.
    fn light(&mut self) {
        let (city, layout) = (self.street.city, self.street.layout);
        if layout.street.mapped.is_some() {
            let Some(Lighting { lamp, spacing, scale }) = self.street.lighting(self.side) else { return };
            for (_, station) in self.stations(spacing, 0.5 + 0.25 * self.side) {
                let spot = self.take(station, 0.5, 0.8);
                self.placed.extend(spot.map(|(point, inward)| city.stand(lamp, point, inward, scale, Colour::WHITE)));
            }
            return;
        }
        let is_narrow = layout.is_lane() || !layout.street.class.carries_cars();
        let Some(lamp) = Prop::lamp(if is_narrow { self.style.lane_lamp } else { self.style.lamp }) else { return };
        let is_dark = |point: Point| {
            let is_far = |block: usize| city.plan.blocks[block].outline.distance_to(point) > LIT_OUTSKIRTS_M;
            layout.street.class == StreetClass::Road
                && !layout.street.bridge
                && city.roads.blocks.nearest(&city.plan, point).is_none_or(is_far)
        };
        for station in self.lamp_stations() {
            if let Some((point, inward)) = self.take(station, 0.5, 0.8).filter(|spot| !is_dark(spot.0)) {
                self.placed.push(city.stand(lamp, point, inward, 1.0, Colour::WHITE));
            }
        }
    }

    fn plant(&mut self) {
        let (street, species) = (self.street, self.street.species(self.style));
        let share = match street.layout.street.class {
            StreetClass::Avenue => self.style.planted.ceil(),
            _ => self.style.planted,
        };
        if street.seed.unit() >= share {
            return;
        }
        let room = match species {
            Species::Palm | Species::Birch => 1.65,
            Species::Cypress => 1.3,
            _ => 2.4,
        };
        for (i, station) in self.stations(self.style.tree_spacing, 0.5) {
            if let Some((point, inward)) = self.take(station, room, 2.8).filter(|spot| street.areas.is_land(spot.0)) {
                self.placed.push(street.city.tree_of(species, point, self.seed.numbered(i as u64), 0.72).lifted());
                self.placed.push(street.city.stand(Prop::TreePit, point, inward, 1.0, Colour::WHITE));
            }
        }
    }

    fn furnish(&mut self) {
        let (city, is_path) = (self.street.city, self.street.layout.street.class == StreetClass::Path);
        let spacing = if is_path { AT_LEISURE_SPACING_M } else { FURNITURE_SPACING_M };
        for (i, station) in self.stations(spacing, 0.5 - 0.2 * self.side) {
            let mut random = self.seed.named("furniture").numbered(i as u64).stream();
            let kind = match self.style.furniture[..] {
                [] => Furniture::None,
                _ if is_path => AT_LEISURE[(i + usize::from(self.side > 0.0)) % AT_LEISURE.len()],
                _ => random.pick(&self.style.furniture),
            };
            let (prop, room) = match kind {
                Furniture::None => continue,
                Furniture::Bench => (Prop::Bench, if is_path { 1.5 } else { 2.2 }),
                Furniture::Bin => (Prop::Bin, 1.3),
                Furniture::Hydrant => (Prop::Hydrant, 1.3),
                Furniture::Bollard => (Prop::Bollard, 1.2),
                Furniture::Planter => (Prop::Planter, 1.3),
            };
            let Some((point, inward)) = self.take(station, room, 1.9) else { continue };
            if city.grade_along(point, inward.perp()).abs() > STEEPEST_SEAT {
                continue;
            }
            // A bench turns its back on traffic.
            let heading = if prop == Prop::Bench && !is_path { -inward } else { inward };
            let tint = match prop {
                Prop::Planter => Colour(random.pick(&city.style_at(point).blossoms).0),
                _ => Colour::WHITE,
            };
            self.placed.push(city.stand(prop, point, heading, 1.0, tint));
        }
    }
}
