//! What a street has for its cars: signals, signs, parking, and the bollards that keep them out.

use super::{Furnisher, Placement};
use crate::city::{KERB_HEIGHT_M, Street, StreetClass};
use crate::construction::Prop;
use crate::construction::layout::{APPROACH_M, Control, PARKING_M};
use crate::construction::props::Car;
use crate::geom::line;
use crate::mesh::Colour;
use glam::DVec3;

const BAY_M: f64 = 5.8;
/// Rise over run, across a parked car.
const STEEPEST_CAMBER: f64 = 0.1;
const BOLLARD_SPACING_M: f64 = 1.6;
/// Signs stand this far in from a mouth, just past the crossing.
const SIGNS_M: f64 = APPROACH_M - 0.7;

impl Furnisher<'_> {
    pub(super) fn traffic(&self) -> Vec<Placement> {
        let mut placed = Vec::new();
        for number in [0, 1] {
            placed.extend(self.control(number));
            placed.extend(self.one_way_sign(number));
            placed.extend(self.bollards(number));
            placed.extend(self.parked_cars(number));
        }
        placed
    }

    /// On the right, it faces the street's start, and on the left its end.
    fn sign(&self, prop: Prop, end: usize, side: f64) -> Option<Placement> {
        let (point, inward) = self.kerbside(self.layout.past_mouth(end, SIGNS_M.min(self.layout.length / 3.0)), side);
        let has_room = self.is_on_sidewalk(point) && self.is_out_of_the_way(point, 0.5);
        has_room.then(|| self.city.stand(prop, point, inward, 1.0, Colour::WHITE))
    }

    fn control(&self, end: usize) -> Option<Placement> {
        let node = [self.layout.street.from, self.layout.street.to][end];
        let prop = match self.layout.controls[end] {
            Control::None => return None,
            Control::StopSign => Prop::StopSign,
            Control::Signal => {
                let first = self.city.arms(node).next()?;
                let moving = line::walk(&first.flat_points(), if first.from == node { 0.0 } else { f64::MAX }).1;
                let own = self.layout.spot(self.layout.past_mouth(end, SIGNS_M), 0.0).1;
                if moving.perp_dot(own).abs() < 0.35 { Prop::GreenSignal } else { Prop::RedSignal }
            }
        };
        self.sign(prop, end, [1.0, -1.0][end])
    }

    /// An arrow where cars come in, and no entry where they leave. Unlike other signs, it is never left out.
    fn one_way_sign(&self, end: usize) -> Option<Placement> {
        let (street, layout) = (self.layout.street, self.layout);
        let node = [street.from, street.to][end];
        if !street.one_way || !self.city.arms(node).any(|arm| arm.class.carries_cars() && !arm.one_way) {
            return None;
        }
        let (prop, side) = [(Prop::OneWaySign, -1.0), (Prop::NoEntrySign, 1.0)][end];
        let mut spots = [0.0, 2.2, 4.4].into_iter().map(|shift| (SIGNS_M + shift).min(layout.length / 3.0));
        let spot = |inside: f64| self.kerbside(layout.past_mouth(end, inside), side);
        let (point, inward) = spot(spots.find(|&inside| self.is_out_of_the_way(spot(inside).0, 0.5)).unwrap_or(0.0));
        self.is_on_sidewalk(point).then(|| self.city.stand(prop, point, inward, 1.0, Colour::WHITE))
    }

    /// A row across a pedestrian street's mouth, or across the end of a street that stops at one.
    fn bollards(&self, end: usize) -> Vec<Placement> {
        let (street, layout) = (self.layout.street, self.layout);
        let node = [street.from, street.to][end];
        let leads_cars_here =
            |arm: &Street| arm.class.carries_cars() && !self.city.ends_at_walk(arm, usize::from(arm.to == node));
        let meets_cars = self.city.arms(node).any(leads_cars_here);
        let outside = match street.class {
            StreetClass::Path if meets_cars => -0.6,
            _ if self.city.ends_at_walk(street, end) => 0.6,
            _ => return Vec::new(),
        };
        let (middle, direction) = layout.spot(layout.past_mouth(end, 0.0), 0.0);
        let gaps = (street.width / BOLLARD_SPACING_M).round().max(1.0);
        let spots = (0..=gaps as u32).map(|i| {
            let left = street.width * (f64::from(i) / gaps - 0.5);
            middle + direction * [-outside, outside][end] + direction.perp() * left
        });
        let spots = spots.filter(|&point| self.is_on_sidewalk(point) && self.is_out_of_the_way(point, 0.9));
        spots.map(|point| self.city.stand(Prop::Bollard, point, direction, 1.0, Colour::WHITE)).collect()
    }

    fn parked_cars(&self, number: usize) -> Vec<Placement> {
        let (street, layout, side) = (self.layout.street, self.layout, [-1.0, 1.0][number]);
        let bays =
            if layout.parking[number] { ((layout.length - 2.0 * APPROACH_M - 2.0) / BAY_M).floor() } else { 0.0 };
        let mut cars = Vec::new();
        for bay in 0..bays as usize {
            let along = layout.length / 2.0 + (bay as f64 - (bays - 1.0) / 2.0) * BAY_M;
            let (point, direction) = layout.spot(along, side * (street.width - PARKING_M) / 2.0);
            let mut random = self.seed.numbered(number as u64).numbered(bay as u64).stream();
            if self.areas.owns(point)
                && random.chance(layout.style.parking)
                && self.areas.lift(point + direction.perp() * side * 1.5) == Some(KERB_HEIGHT_M)
                && self.city.grade_along(point, direction).abs() < Car::STEEPEST
                && self.city.grade_along(point, direction.perp()).abs() < STEEPEST_CAMBER
            {
                let car = self.city.car(point, if street.one_way { direction } else { -direction * side }, &mut random);
                cars.push(Placement { at: car.at - DVec3::Z * KERB_HEIGHT_M, ..car });
            }
        }
        cars
    }
}
