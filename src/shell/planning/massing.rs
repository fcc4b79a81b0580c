//! The parts of a building that need stairs of their own: each house of a row, each tower, and each end of a long block.

use super::cores::Core;
use super::division::{UNFIT, divided, spaces};
use super::perimeter::Perimeter;
use super::siting::Site;
use super::space::{Aperture, Borders, Space, floor_plates, without};
use super::stair_head;
use crate::geom::{Point, Polygon, boolean};
use crate::shell::{Brief, Occupancy, OpeningKind, Storey};

/// A part of a floor that is this far from any stair gets another.
const FARTHEST_FROM_A_STAIR_M: f64 = 38.0;
/// An upper part that is smaller than this, such as a turret, stays solid.
const SMALLEST_PLATE_M2: f64 = 9.0;
const SMALLEST_BLOCK_M2: f64 = 62.0;
/// A building of one floor has a stair only for a flat roof of this size.
const SMALLEST_ROOF_GARDEN_M2: f64 = 50.0;
const MOST_CORES: usize = 48;

pub struct Massing {
    /// A block whose floors are too small for a home each is a house.
    pub occupancy: Occupancy,
    /// For each floor, the areas that are planned apart.
    pub plates: Vec<Vec<Polygon>>,
    pub cores: Vec<Core>,
}

impl Massing {
    pub fn of(brief: &Brief) -> Self {
        let houses = houses_of_a_row(brief);
        let mut plates: Vec<Vec<Polygon>> = Vec::new();
        for (floor, storey) in brief.storeys.iter().enumerate() {
            plates.push(if floor > 0 && storey.insides == brief.storeys[floor - 1].insides {
                plates[floor - 1].clone()
            } else if houses.is_empty() {
                floor_plates(storey)
            } else {
                let whole = floor_plates(storey);
                let part = |house: &Space| boolean::intersection(boolean::rings(&whole), [&house.outline]);
                super::space::tidied(houses.iter().flat_map(part).collect())
            });
        }
        let is_narrow = plates.iter().flatten().all(|plate| plate.area() < SMALLEST_BLOCK_M2);
        let occupancy =
            if is_narrow && brief.occupancy == Occupancy::Apartments { Occupancy::House } else { brief.occupancy };
        let mut massing = Self { occupancy, plates, cores: Vec::new() };
        let is_worth_a_stair = |deck: &Polygon| deck.area() > SMALLEST_ROOF_GARDEN_M2;
        let lowest = usize::from(brief.storeys.len() > 1 || !brief.roof_decks.iter().any(is_worth_a_stair));
        for floor in (lowest..brief.storeys.len()).rev() {
            if massing.plates.get(floor + 1) != Some(&massing.plates[floor]) {
                for plate in massing.plates[floor].clone().iter().filter(|plate| plate.area() > SMALLEST_PLATE_M2) {
                    massing.serve(brief, floor, plate);
                }
            }
        }
        massing
    }

    /// The numbers of those in a part of a floor.
    pub fn cores_in(&self, floor: usize, plate: &Polygon) -> Vec<usize> {
        let is_in = |core: &Core| floor < core.floors && plate.contains(core.stair.leads()[0]);
        (0..self.cores.len()).filter(|&core| is_in(&self.cores[core])).collect()
    }

    fn serve(&mut self, brief: &Brief, floor: usize, plate: &Polygon) {
        for heart in hearts(plate, brief.occupancy) {
            let there = self.cores_in(floor, plate);
            let is_served =
                there.iter().any(|&core| self.cores[core].landing_centre().distance(heart) < FARTHEST_FROM_A_STAIR_M);
            if is_served || self.cores.len() >= MOST_CORES {
                continue;
            }
            let Some(site) = self.site(brief, floor, plate, heart) else { continue };

            let mut core = site.enclosed_core();
            if there.is_empty() {
                core = core.or_else(|| site.open_core());
            }
            self.cores.extend(core.filter(|core| floor > 0 || stair_head::door(core, brief).is_some()));
        }
    }

    /// None if some floor below has nothing there.
    fn site<'a>(&self, brief: &'a Brief, floor: usize, plate: &Polygon, heart: Point) -> Option<Site<'a>> {
        let (mut plates, mut apertures): (Vec<Polygon>, Vec<Aperture>) = (Vec::new(), Vec::new());
        let taken: Vec<Polygon> = self.cores.iter().flat_map(Core::spaces).collect();
        for below in 0..=floor {
            let shared = |other: &Polygon| boolean::total_area(&boolean::intersection(other.rings(), plate.rings()));
            let under = match &self.plates[below][..] {
                [only] => only,
                all => all
                    .iter()
                    .find(|it| it.contains(heart))
                    .or_else(|| all.iter().max_by(|a, b| shared(a).total_cmp(&shared(b))))?,
            };
            if plates.last() != Some(under) {
                plates.push(under.clone());
            }
            if below == 0 || !has_the_same_openings(&brief.storeys[below], &brief.storeys[below - 1]) {
                let own = brief.storeys[below].openings.iter().map(Aperture::of);
                let new: Vec<Aperture> =
                    own.filter(|it| !apertures.contains(it) && under.has_edge_within(it.middle(), 0.5)).collect();
                apertures.extend(new);
            }
        }
        for plate in plates.iter_mut().filter(|_| !taken.is_empty()) {
            *plate = without(std::slice::from_ref(plate), &taken)
                .into_iter()
                .max_by(|a, b| a.area().total_cmp(&b.area()))?;
        }
        let seed = brief.seed.named("core").numbered(self.cores.len() as u64);
        Some(Site { brief, occupancy: self.occupancy, floors: floor + 1, plates, apertures, heart, seed })
    }
}

pub fn has_the_same_openings(ours: &Storey, theirs: &Storey) -> bool {
    let same = |(a, b): (&crate::shell::Opening, &crate::shell::Opening)| {
        a.ends == b.ends && a.kind == b.kind && a.depth == b.depth
    };
    ours.openings.len() == theirs.openings.len() && ours.openings.iter().zip(&theirs.openings).all(same)
}

/// The middle of each part of a floor that one stair can serve. A shed keeps its stair out of the way, in a corner.
fn hearts(plate: &Polygon, occupancy: Occupancy) -> Vec<Point> {
    const LONGEST_M: f64 = 1.6 * FARTHEST_FROM_A_STAIR_M;
    if occupancy == Occupancy::Shed {
        return vec![plate.outer[0].move_towards(plate.inner_point(), 5.0)];
    }
    let cost = |space: &Space| match space.length / LONGEST_M {
        _ if space.width < 6.0 => UNFIT,
        stairs => 40.0 * (stairs.max(1.0) - 1.0) * stairs + 1.0 * stairs * stairs + 2.0,
    };
    let whole = spaces(std::slice::from_ref(plate), &Borders::default());
    let parts = if whole[0].length > LONGEST_M { divided(whole, &Borders::default(), cost) } else { whole };
    parts.into_iter().map(|part| Polygon::from(part.outline).inner_point()).collect()
}

/// Where a house has several street doors, party walls part them. Otherwise there are none.
fn houses_of_a_row(brief: &Brief) -> Vec<Space> {
    let Some(ground) = brief.storeys.first() else { return Vec::new() };
    let doors: Vec<Point> = ground
        .openings
        .iter()
        .filter(|it| it.kind == OpeningKind::StreetDoor)
        .map(|it| Aperture::of(it).middle())
        .collect();
    if brief.occupancy != Occupancy::House || doors.len() < 2 {
        return Vec::new();
    }
    let openings = brief.storeys.iter().take(2).flat_map(|storey| &storey.openings);
    let borders = Borders { apertures: openings.map(Aperture::of).collect(), access: Vec::new() };
    let doors_of = |space: &Space| {
        doors.iter().filter(|&&door| crate::geom::ring::closest(&space.outline, door).distance(door) < 0.1).count()
    };
    let (mut pending, mut houses) = (spaces(&floor_plates(ground), &borders), Vec::new());
    while let Some(row) = pending.pop() {
        let (perimeter, count) = (Perimeter::of(&row.outline, &borders), doors_of(&row));
        let cost = |[a, b]: &[Space; 2]| match doors_of(a) {
            ours if ours == 0 || ours >= count || a.width.min(b.width) < 3.2 => UNFIT,
            ours => 0.1 * (a.area - row.area * ours as f64 / count as f64).abs() + 0.01 * (a.area - b.area).abs(),
        };
        let cut = if count > 1 { super::division::cheapest(&perimeter, perimeter.chords(1.0), cost) } else { None };
        match cut {
            Some((cut, _)) => pending.extend(perimeter.divide(&cut)),
            None => houses.push(row.clone()),
        }
    }
    houses
}
