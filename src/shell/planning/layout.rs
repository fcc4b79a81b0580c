//! What each floor of a building is given to.

use super::blocks::{CommonWays, apartments};
use super::cores::Core;
use super::corridors::is_scrap;
use super::division::spaces;
use super::homes::Home;
use super::household::Programme;
use super::massing::Massing;
use super::sketch::{Allotment, Sketch};
use super::space::{Aperture, Borders, Segment, without};
use super::{shops, workplaces};
use crate::geom::Polygon;
use crate::noise::Random;
use crate::shell::{Brief, Occupancy, RoomUse};

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub brief: &'a Brief,
    pub massing: &'a Massing,
    pub floor: usize,
    /// The last resort: each part of the floor is one room, with its stair in it.
    pub is_undivided: bool,
}

impl Layout<'_> {
    pub fn sketch(&self) -> Sketch {
        let mut random = self.brief.seed.named("rooms").numbered(self.floor as u64).stream();
        let apertures = self.brief.storeys[self.floor].openings.iter().map(Aperture::of).collect::<Vec<Aperture>>();
        let mut sketch = Sketch::default();
        for plate in &self.massing.plates[self.floor] {
            let own = apertures.iter().filter(|it| plate.has_edge_within(it.middle(), 0.1)).copied().collect();
            self.lay_out(plate, own, &mut random, &mut sketch);
        }
        sketch
    }

    /// For a house: which of its rooms this floor has. Over a shop, the home starts on the first floor.
    pub fn programme(&self) -> Programme {
        let has_shop = self.brief.storeys[0].openings.iter().any(|it| Aperture::of(it).is_shopfront());
        let lowest = usize::from(has_shop);
        match self.floor.saturating_sub(lowest) {
            _ if self.brief.occupancy != Occupancy::House => Programme::Whole,
            0 if lowest + 1 >= self.brief.storeys.len() => Programme::Whole,
            0 => Programme::Living,
            _ => Programme::Sleeping,
        }
    }

    fn lay_out(&self, plate: &Polygon, apertures: Vec<Aperture>, random: &mut Random, sketch: &mut Sketch) {
        let numbers = self.massing.cores_in(self.floor, plate);
        let cores: Vec<&Core> = numbers.iter().map(|&core| &self.massing.cores[core]).collect();
        if cores.is_empty() && self.floor > 0 {
            return;
        }
        let (occupancy, unit) = (self.brief.occupancy, sketch.new_unit());
        let own_unit = matches!(occupancy, Occupancy::House | Occupancy::Shed).then_some(unit);
        let areas = self.place_cores(plate, &numbers, own_unit, sketch);
        if self.is_undivided && cores.is_empty() {
            return sketch.add(plate.clone(), RoomUse::Store, own_unit);
        }
        let landings: Vec<Vec<Segment>> = cores.iter().map(|core| core.access()).collect();
        let borders = Borders { apertures, access: landings.concat() };
        let has_shops = borders.apertures.iter().any(Aperture::is_shopfront);
        let common = CommonWays { landings: &landings, width: 1.6, lobby_width: 2.0, serves_windows: !has_shops };
        match occupancy {
            Occupancy::House if !has_shops => {
                Home { programme: self.programme(), borders: &borders, unit }.in_a_house(&areas, random, sketch);
            }
            Occupancy::House | Occupancy::Apartments => {
                let first = sketch.allotments.len();
                let common =
                    if own_unit.is_some() { CommonWays { width: 1.3, lobby_width: 1.3, ..common } } else { common };
                let (rest, borders) = common.lay(&areas, &borders, sketch);
                for hall in sketch.allotments[first..].iter_mut().filter(|_| own_unit.is_some()) {
                    (hall.purpose, hall.unit) = (RoomUse::Hall, own_unit);
                }
                let usual_area = 58.0 + 34.0 * self.brief.seed.named("apartments").unit();
                apartments(shops::lay_out(rest, &borders, sketch), &borders, usual_area, random, sketch);
            }
            Occupancy::Offices | Occupancy::Civic if self.floor == 0 => {
                let lobby_width = (plate.area().sqrt() / 5.0).clamp(2.0, 6.0);
                let common = CommonWays { width: lobby_width.min(2.6), lobby_width, serves_windows: false, ..common };
                let (rest, borders) = common.lay(&areas, &borders, sketch);
                workplaces::offices(shops::lay_out(rest, &borders, sketch), &borders, unit, random, sketch);
            }
            Occupancy::Offices | Occupancy::Civic => {
                let areas = workplaces::service_rooms(areas, &cores, unit, sketch);
                workplaces::offices(spaces(&areas, &borders), &borders, unit, random, sketch);
            }
            Occupancy::Shed => {
                let is_works = self.floor == 0 && self.brief.seed.named("works").unit() < 0.5;
                let purpose = if is_works { RoomUse::Workshop } else { RoomUse::Warehouse };
                let rest = shops::lay_out(spaces(&areas, &borders), &borders, sketch);
                workplaces::shed(rest, &borders, purpose, unit, sketch);
            }
        }
    }

    /// Returns what they leave.
    fn place_cores(&self, plate: &Polygon, numbers: &[usize], unit: Option<u32>, sketch: &mut Sketch) -> Vec<Polygon> {
        let mut areas = vec![plate.clone()];
        for &number in numbers {
            let core = &self.massing.cores[number];
            let shafts: Vec<Polygon> = core.shafts.iter().cloned().map(Polygon::from).collect();
            let stair = if core.stair.is_open || self.is_undivided && numbers.len() == 1 {
                let whole = without(&std::mem::take(&mut areas), &shafts);
                whole.into_iter().find(|it| it.contains(core.stair.leads()[0])).unwrap_or_else(|| core.stair_space())
            } else {
                areas = without(&areas, &core.spaces().collect::<Vec<Polygon>>());
                core.stair_space()
            };
            let rooms = [(stair, RoomUse::Stair)].into_iter().chain(shafts.into_iter().map(|it| (it, RoomUse::Lift)));
            sketch.allotments.extend(rooms.map(|(outline, purpose)| Allotment {
                outline,
                purpose,
                unit,
                core: Some(number),
            }));
        }
        areas.retain(|area| !is_scrap(area));
        areas
    }
}
