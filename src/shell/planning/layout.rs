//! What each floor of a building is given to.

use super::blocks::{CommonWays, apartments};
use super::cores::Core;
use super::division::spaces;
use super::floors::Level;
use super::homes::Home;
use super::household::Programme;
use super::massing::Massing;
use super::sketch::{Allotment, Sketch};
use super::space::{Aperture, Borders, Segment, without};
use super::walls::is_scrap;
use super::{shops, workplaces};
use crate::geom::{Polygon, boolean};
use crate::noise::Random;
use crate::shell::{Brief, Floor, Occupancy, RoomUse};

/// In each variant of a floor: the width of its corridors and its lobby, and how far short of a window they may stop.
const COMMON_WAYS_M: [[f64; 3]; VARIANTS] = [[1.6, 2.0, 5.4], [1.45, 1.5, 8.0], [2.1, 2.6, 4.0]];
pub const VARIANTS: usize = 3;
/// A smaller floor needs no common corridor.
const SERVED_BY_A_LANDING_M2: f64 = 175.0;

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub brief: &'a Brief,
    pub massing: &'a Massing,
    pub floor: usize,
    pub programme: Programme,
    pub variant: usize,
    /// The last resort: each part of the floor is one room, with its stair in it.
    pub is_undivided: bool,
}

impl<'a> Layout<'a> {
    /// For the floor above some.
    pub fn of(brief: &'a Brief, massing: &'a Massing, below: &[Level]) -> Self {
        let (floor, below) = (below.len(), below.iter().map(|level| &level.floor).collect::<Vec<&Floor>>());
        let plates = &massing.plates[floor];
        let programme = if massing.occupancy == Occupancy::House {
            let area = boolean::total_area(plates) / plates.len().max(1) as f64;
            Programme::of_a_house(&below, floor + 1 == brief.storeys.len(), area)
        } else {
            Programme::WHOLE_HOME
        };
        Self { brief, massing, floor, programme, variant: 0, is_undivided: false }
    }

    pub fn sketch(&self) -> Sketch {
        let mut random =
            self.brief.seed.named("rooms").numbered(self.floor as u64).numbered(self.variant as u64).stream();
        let apertures = self.brief.storeys[self.floor].openings.iter().map(Aperture::of).collect::<Vec<Aperture>>();
        let mut sketch = Sketch::default();
        for plate in &self.massing.plates[self.floor] {
            let own = apertures.iter().filter(|it| plate.has_edge_within(it.middle(), 0.1)).copied().collect();
            self.lay_out(plate, own, &mut random, &mut sketch);
        }
        sketch
    }

    fn lay_out(&self, plate: &Polygon, apertures: Vec<Aperture>, random: &mut Random, sketch: &mut Sketch) {
        let numbers = self.massing.cores_in(self.floor, plate);
        let cores: Vec<&Core> = numbers.iter().map(|&core| &self.massing.cores[core]).collect();
        if cores.is_empty() && self.floor > 0 {
            return;
        }
        let (occupancy, unit) = (self.massing.occupancy, sketch.new_unit());
        let own_unit = matches!(occupancy, Occupancy::House | Occupancy::Shed).then_some(unit);
        let areas = self.place_cores(plate, &numbers, own_unit, sketch);
        if self.is_undivided && cores.is_empty() {
            return sketch.add(plate.clone(), RoomUse::Store, own_unit);
        }
        let landings: Vec<Vec<Segment>> = cores.iter().map(|core| core.access()).collect();
        let borders = Borders { apertures, access: landings.concat() };
        let has_shops = borders.apertures.iter().any(Aperture::is_shopfront);
        let serves_windows = !has_shops && plate.area() > SERVED_BY_A_LANDING_M2;
        let [width, lobby_width, slack] = COMMON_WAYS_M[self.variant];
        let common = CommonWays { landings: &landings, width, lobby_width, serves_windows, slack };
        match occupancy {
            Occupancy::House if !has_shops => {
                Home { programme: self.programme, borders: &borders, unit }.in_a_house(&areas, random, sketch);
            }
            Occupancy::House | Occupancy::Apartments => {
                let first = sketch.allotments.len();
                let common = if own_unit.is_some() {
                    CommonWays { width: width - 0.3, lobby_width: width - 0.3, ..common }
                } else {
                    common
                };
                let (rest, borders) = common.lay(&areas, &borders, sketch);
                for hall in sketch.allotments[first..].iter_mut().filter(|_| own_unit.is_some()) {
                    (hall.purpose, hall.unit) = (RoomUse::Hall, own_unit);
                }
                let usual_area = 58.0 + 34.0 * self.brief.seed.named("apartments").unit();
                apartments(shops::lay_out(rest, &borders, sketch), &borders, usual_area, random, sketch);
            }
            Occupancy::Offices | Occupancy::Civic if self.floor == 0 => {
                let lobby_width = lobby_width * (plate.area().sqrt() / 10.0).clamp(1.0, 3.0);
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
        let (scraps, areas): (Vec<Polygon>, Vec<Polygon>) = areas.into_iter().partition(is_scrap);
        scraps.into_iter().for_each(|scrap| sketch.add(scrap, RoomUse::Store, unit));
        areas
    }
}
