//! How high a building or a part is, and its floors: as tagged, or else like its neighbours or its style.

use super::outlines::Shape;
use super::purpose::{self, Purpose};
use super::setting::Setting;
use crate::city::plan::mapped_building::{PartRoof, RoofShape, Storeys};
use crate::config::Style;
use crate::geom::Bounds;
use crate::import::osm::Tags;
use crate::noise::{Seed, perlin};

pub const USUAL_STOREY_M: f64 = 3.2;
/// Tags beyond these are mistakes.
const HEIGHTS_M: std::ops::RangeInclusive<f64> = 0.3..=1000.0;
const MOST_FLOORS: f64 = 200.0;
/// The least and the most that a storey may be stretched to, to agree with a height.
const STOREYS_M: [f64; 2] = [2.2, 9.0];

pub fn tagged_height(tags: &Tags) -> Option<f64> {
    ["height", "building:height", "est_height"]
        .iter()
        .find_map(|key| tags.metres(key))
        .filter(|it| HEIGHTS_M.contains(it))
}

pub fn tagged_levels(tags: &Tags) -> Option<f64> {
    tags.number("building:levels").filter(|it| (0.5..=MOST_FLOORS).contains(it))
}

/// By its levels, or else by its height.
pub fn tagged_floors(tags: &Tags) -> Option<f64> {
    tagged_levels(tags).or_else(|| Some((tagged_height(tags)? / USUAL_STOREY_M - 0.4).max(1.0)))
}

impl Setting<'_> {
    /// Those of one of the nearest tagged buildings of about its size, if there are enough to go by.
    pub fn floors_of_neighbours(&self, purpose: Purpose, seed: Seed) -> Option<f64> {
        const NEIGHBOURHOOD_M: f64 = 70.0;
        const MOST_ASKED: usize = 7;
        if !purpose.is_ordinary() {
            return None;
        }
        let shape = &self.outline.shape;
        let is_alike = |other: &Shape, tags: &Tags| {
            let is_odd = purpose::tagged(tags)
                .is_some_and(|it| !it.is_ordinary() && !matches!(it, Purpose::Store | Purpose::Institution));
            !is_odd && (0.3..3.0).contains(&(other.area / shape.area))
        };
        let near = self.town.outlines_near(Bounds::around(shape.middle, NEIGHBOURHOOD_M));
        let mut known: Vec<(f64, f64)> = near
            .filter_map(|(_, it)| Some((it, tagged_floors(&it.tags)?)))
            .filter(|(it, _)| is_alike(&it.shape, &it.tags))
            .map(|(it, floors)| (it.shape.middle.distance(shape.middle), floors))
            .collect();
        known.sort_by(|a, b| a.0.total_cmp(&b.0));
        known.truncate(MOST_ASKED);
        known.sort_by(|a, b| a.1.total_cmp(&b.1));
        // Towers are tagged more often than what stands between them, so the tallest are passed over.
        let share = 0.15 + 0.55 * seed.named("floors").unit();
        known.get((share * known.len() as f64) as usize).filter(|_| known.len() > 1).map(|it| it.1)
    }

    /// Within its style's range: alike along a street, and more where it is large.
    pub fn usual_floors(&self, purpose: Purpose, style: &Style, is_on_street: bool, seed: Seed) -> f64 {
        const STREET_M: f64 = 90.0;
        let shape = &self.outline.shape;
        let local = 0.5 + perlin(self.town.site.seed.named("floors"), shape.middle / STREET_M);
        let share = (0.5 * local + 0.5 * seed.named("floors").unit()).clamp(0.0, 0.999);
        let floors = (style.floors.0 + (style.floors.1 - style.floors.0 + 1.0) * share).floor();
        // Nothing stands much higher than it is wide, unless neighbours hold it up.
        let most = (shape.area.sqrt() / if self.party_share > 0.3 { 2.0 } else { 3.2 }).floor();
        let is_among_houses = self.coverage < 0.6 * purpose::URBAN_COVERAGE;
        match purpose {
            Purpose::Shed | Purpose::Canopy | Purpose::Worship | Purpose::Tank => 1.0,
            Purpose::Tower => (0.8 * shape.size.y).round().clamp(3.0, 9.0),
            Purpose::Hall | Purpose::Store | Purpose::Glasshouse => style.floors.0.min(2.0),
            Purpose::Institution | Purpose::Offices if is_among_houses => floors.min(2.0),
            Purpose::Townhouse if !is_on_street => floors.min(most) - 1.0,
            Purpose::Flats if is_among_houses && shape.wing_width() > 15.0 => floors.min(2.0),
            _ => floors.min(most),
        }
        .max(1.0)
    }
}

/// What is known of a volume's height before its tags are read.
#[derive(Clone, Copy)]
pub struct Habit {
    pub floors: f64,
    pub ground_storey: f64,
    pub storey: f64,
}

impl Habit {
    pub fn height_of(self, floors: f64) -> f64 {
        if floors < 1.0 { floors * self.ground_storey } else { self.ground_storey + self.storey * (floors - 1.0) }
    }

    /// The storeys that agree with the tags. A tagged height includes the roof, which shrinks if it must.
    pub fn storeys(self, tags: &Tags, roof: &mut PartRoof) -> Storeys {
        let (levels, height) = (tagged_levels(tags), tagged_height(tags));
        let skipped = tags.number("building:min_level").filter(|it| (0.0..levels.unwrap_or(MOST_FLOORS)).contains(it));
        let floors = levels.unwrap_or(self.floors + skipped.unwrap_or(0.0)).round().max(1.0);
        let by_levels = skipped.map(|skipped| match height.zip(levels) {
            Some((height, levels)) => height * skipped / levels,
            None => self.height_of(skipped),
        });
        let bottom = tags.metres("min_height").filter(|it| HEIGHTS_M.contains(it)).or(by_levels).unwrap_or(0.0);
        let bottom = if height.is_some_and(|height| bottom >= height) { 0.0 } else { bottom };
        let lowest_height = if bottom > 0.0 { self.storey } else { self.ground_storey };
        let usual = |count: f64| Storeys { bottom, count: count as u32, lowest_height, height: self.storey };
        let own_floors = (floors - skipped.unwrap_or((bottom / self.storey).round())).round().max(1.0);
        let Some(height) = height else { return usual(own_floors) };

        let room = height - bottom;
        roof.height = match roof.shape {
            _ if tags.has("roof:height") && roof.shape != RoofShape::Flat => roof.height.min(room - 0.05),
            RoofShape::Flat => roof.height.min(0.13 * room),
            _ => roof.height.min(0.4 * room),
        };
        let walls = room - roof.height;
        let is_credible = levels.is_some() && (STOREYS_M[0]..STOREYS_M[1]).contains(&(walls / own_floors));
        let fitting = (1.0 + (walls - lowest_height) / self.storey).round().clamp(1.0, MOST_FLOORS);
        let storeys = usual(if is_credible { own_floors } else { fitting });
        let stretch = walls / (storeys.eaves() - bottom);
        Storeys { lowest_height: lowest_height * stretch, height: self.storey * stretch, ..storeys }
    }
}
