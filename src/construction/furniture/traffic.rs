//! What a street has for its cars: signals, signs, parking, and the bollards that keep them out.

use super::{Furnisher, Placement};
use crate::city::{Highway, KERB_HEIGHT_M, Paved, Street, StreetClass};
use crate::config::{DrivingSide, Signals};
use crate::construction::squares::SquareIds;
use crate::construction::vehicles::ParkedCar;
use crate::construction::{Areas, Constructor, Prop, Signal};
use crate::mesh::Colour;
use crate::roads::{APPROACH_M, Control, Flow, ParkingBay};
use glam::DVec3;

/// Rise over run, across a parked car.
const STEEPEST_CAMBER: f64 = 0.1;
const BOLLARD_SPACING_M: f64 = 1.6;
/// Signs stand this far in from a mouth, just past the crossing.
const SIGNS_M: f64 = APPROACH_M - 0.7;

impl Constructor {
    /// The signals whose masts are among a cell's furniture.
    pub(in crate::construction) fn signals_among(
        &self,
        furniture: &[Placement],
        ids: &SquareIds,
        areas: &Areas,
    ) -> Vec<Signal> {
        let mut signals = Vec::new();
        for layout in self.roads.layouts_near(areas.cell) {
            for signal in [0, 1].into_iter().filter_map(|end| Furnisher::new(self, &layout, areas).signal(end)) {
                let post = signal.post;
                if let Some(number) = furniture.iter().position(|it| it.is_same_as(&post)) {
                    signals.push(Signal { label: post.prop.class().object(ids.of_furniture(number)), ..signal });
                }
            }
        }
        signals
    }
}

impl Furnisher<'_> {
    pub(super) fn traffic(&self) -> Vec<Placement> {
        let mut placed = Vec::new();
        for end in [0, 1] {
            placed.extend(self.control(end));
            placed.extend(self.entry_sign(end));
            placed.extend(self.bollards(end));
        }
        placed.extend(self.layout.taken_bays().iter().filter_map(|bay| self.parked_car(bay)));
        placed
    }

    /// It stands near one mouth, at the kerb of those who drive towards the end `read_towards`, and faces them. It
    /// makes way for a door if it can. Where another road runs along that kerb, a one-way street has it at the other.
    fn sign(&self, prop: Prop, end: usize, read_towards: usize) -> Option<Placement> {
        let (layout, roads) = (self.layout, &self.city.roads);
        let spots_for = |hand: DrivingSide| {
            let insides = [0.0, 1.5, 3.0, 4.5, -4.2].map(|shift| (SIGNS_M + shift).min(layout.length / 3.0));
            let side = hand.kerbward() * [-1.0, 1.0][read_towards];
            let mut spots = insides.map(|inside| self.kerbside(layout.past_mouth(end, inside), side)).to_vec();
            if layout.street.mapped.is_some() && layout.street.is_at_grade {
                spots.retain(|spot| roads.is_clear_of_paving(spot.0));
            }
            spots
        };
        let hand = match roads.side() {
            usual if !layout.flow.is_one_way() || !spots_for(usual).is_empty() => usual,
            DrivingSide::Right => DrivingSide::Left,
            DrivingSide::Left => DrivingSide::Right,
        };
        let spots = spots_for(hand);
        let &(point, inward) = spots.iter().find(|spot| self.is_out_of_the_way(spot.0, 0.5)).or(spots.first())?;
        let (prop, heading) = match prop {
            Prop::Signal(_) => (Prop::Signal(hand), inward),
            _ => (prop, -inward * hand.kerbward()),
        };
        let sign = || self.city.stand(prop, point, heading, 1.0, Colour::WHITE);
        if layout.street.is_at_grade {
            return self.is_on_sidewalk(point).then(sign);
        }
        let height = self.city.plan.paving_height(Paved::Street(layout.number), point) + KERB_HEIGHT_M;
        (self.areas.owns(point) && !layout.street.tunnel).then(|| Placement { at: point.extend(height), ..sign() })
    }

    pub(super) fn control(&self, end: usize) -> Vec<Placement> {
        let (layout, roads) = (self.layout, &self.city.roads);
        let junction = roads.junction(layout.node(end));
        let is_signed = match &layout.street.mapped {
            Some(mapped) => {
                let meets_main_road = roads.streets_at(layout.node(end)).any(|it| it.highway() >= Highway::Tertiary);
                mapped.signs[end].is_some() || meets_main_road && !layout.street.is_access_road()
            }
            None => layout.style.signals != Signals::None && roads.meets_avenue(layout.node(end)),
        };
        let prop = match junction.control(layout.arm(end)) {
            Some(Control::Signal) => Prop::Signal(roads.side()),
            Some(Control::Stop) => Prop::StopSign,
            Some(Control::GiveWay) if is_signed => Prop::GiveWaySign,
            _ => return Vec::new(),
        };
        let Some(post) = self.sign(prop, end, end) else { return Vec::new() };
        let lenses = self.signal(end).into_iter().flat_map(|signal| self.city.lit_lenses(&signal, 0.0));
        [post].into_iter().chain(lenses).collect()
    }

    /// It has no label yet.
    fn signal(&self, end: usize) -> Option<Signal> {
        let (roads, arm) = (&self.city.roads, self.layout.arm(end));
        let junction = roads.junction(self.layout.node(end));
        if junction.control(arm) != Some(Control::Signal) {
            return None;
        }
        let post = self.sign(Prop::Signal(roads.side()), end, end)?;
        Some(Signal { post, arm, plan: junction.signals.clone()?, label: 0 })
    }

    /// An arrow where cars come into a one-way street, and no entry wherever they may not.
    fn entry_sign(&self, end: usize) -> Option<Placement> {
        let (layout, roads) = (self.layout, &self.city.roads);
        let is_restricted =
            layout.flow.is_one_way() || layout.flow == Flow::Closed && layout.street.class.carries_cars();
        let approaches = &roads.junction(layout.node(end)).approaches;
        let has_readers = approaches.iter().any(|it| it.arm != layout.arm(end));
        let only_bends = roads.arms(layout.node(end)).len() == 2 && approaches.len() == 1;
        let is_plain = |node: usize| {
            let street = layout.street;
            let others = roads.streets_at(node).filter(|it| it.class.carries_cars() && !it.is_access_road()).count();
            let is_fast = roads.streets_at(node).all(Street::is_expressway);
            street.is_access_road() || street.is_circling() || is_fast || others < 3 || layout.length < 3.0 * APPROACH_M
        };
        if layout.street.mapped.is_some() && is_plain(layout.node(end)) {
            return None;
        }
        if !is_restricted || !has_readers || only_bends && layout.flow.enters_at(end) {
            return None;
        }
        self.sign(if layout.flow.enters_at(end) { Prop::OneWaySign } else { Prop::NoEntrySign }, end, 1 - end)
    }

    /// A row across a pedestrian street's mouth, or across the end of a street that stops at one.
    fn bollards(&self, end: usize) -> Vec<Placement> {
        let (street, layout) = (self.layout.street, self.layout);
        let node = [street.from, street.to][end];
        let leads_cars_here =
            |arm: &Street| arm.class.carries_cars() && !self.city.roads.ends_at_walk(arm, usize::from(arm.to == node));
        let meets_cars = self.city.roads.streets_at(node).any(leads_cars_here);
        let outside = match street.class {
            _ if street.mapped.is_some() && street.highway() != Highway::Pedestrian => return Vec::new(),
            StreetClass::Path if meets_cars => -0.6,
            _ if self.city.roads.ends_at_walk(street, end) => 0.6,
            _ => return Vec::new(),
        };
        let (middle, direction) = layout.spot(layout.past_mouth(end, 0.0), 0.0);
        let gaps = (street.width / BOLLARD_SPACING_M).round().max(1.0);
        let spots = (0..=gaps as u32).map(|i| {
            let left = street.width * (f64::from(i) / gaps - 0.5);
            middle + direction * [-outside, outside][end] + direction.perp() * left
        });
        let spots = spots.filter(|&point| self.is_raised(point) && self.is_out_of_the_way(point, 0.9));
        spots.map(|point| self.city.stand(Prop::Bollard, point, direction, 1.0, Colour::WHITE)).collect()
    }

    fn parked_car(&self, bay: &ParkingBay) -> Option<Placement> {
        let (point, direction) = (bay.pose.point, bay.pose.direction);
        let has_room = self.areas.owns(point)
            && self.areas.lift(point + bay.kerbward * 1.5) == Some(KERB_HEIGHT_M)
            && self.city.grade_along(point, direction).abs() < ParkedCar::STEEPEST
            && self.city.grade_along(point, direction.perp()).abs() < STEEPEST_CAMBER;
        let car = has_room.then(|| self.city.parked_car(None, point, direction, bay.seed))?;
        Some(Placement { at: car.at - DVec3::Z * KERB_HEIGHT_M, ..car })
    }
}
