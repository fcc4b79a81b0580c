//! The style of each building and block: the config's, or else the one that suits its purpose and its part of the world.

use super::monuments::Monument;
use super::purpose::{Purpose, URBAN_COVERAGE};
use super::region::Region;
use super::setting::Setting;
use super::town::Town;
use crate::city::mapped::MapSite;
use crate::city::plan::Block;
use crate::city::plan::landmark::Manner;
use crate::city::plan::library::Architecture;
use crate::city::plan::mapped::Highway;
use crate::config::{BuiltIn, Glazing, Pair, RoadPaint, Roof, Style, regional_styles};
use crate::geom::{Bounds, Point, ring};
use crate::noise::Seed;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Of the small old houses of central Europe.
const TIMBERED_SHARE: f64 = 0.1;

pub struct Catalogue {
    pub region: Region,
    regional: BTreeMap<&'static str, Entry>,
    /// The config's, with the area of each. The last that holds a point wins.
    chosen: Vec<(Option<Zone>, Entry)>,
}

/// An outline, and its bounds.
type Zone = (Bounds, Vec<Point>);

/// A style, and its forms for special cases.
#[derive(Clone)]
struct Entry {
    whole: Arc<Architecture>,
    for_sheds: Arc<Architecture>,
    for_institutions: Arc<Architecture>,
    by_main_roads: Arc<Architecture>,
}

/// The keys in `assets/regional_styles.ron` of a region's houses, townhouses, flats in town and flats among lawns.
fn keys(region: Region) -> [&'static str; 4] {
    match region {
        Region::CentralEurope => ["villa", "baroque", "baroque", "flats"],
        Region::NorthSea => ["semi", "georgian", "georgian", "estate"],
        Region::Nordic => ["cottage", "empire", "empire", "flats"],
        Region::Mediterranean => ["southern villa", "riviera", "riviera", "residence"],
        Region::Desert => ["stucco", "medina", "medina", "residence"],
        Region::NorthAmerica => ["ranch", "row house", "tenement", "estate"],
        Region::Asia => ["tropical house", "shophouse", "shophouse", "shophouse"],
    }
}

impl Catalogue {
    pub fn new(site: &MapSite) -> Self {
        let (names, origin) = (site.config.style_names(), site.config.origin.unwrap_or_default());
        let named = |name: &str| Some(Entry::of(site.library.styles[names.find(name)?].clone()));
        let regional = regional_styles().map(|(key, family, style)| {
            // A style that takes a built-in one's name replaces it here too.
            let is_replaced = names.find(family.name()).is_some_and(|name| site.config.styles.contains_key(name));
            let replacement = if is_replaced { named(family.name()) } else { None };
            (key, replacement.unwrap_or_else(|| Entry::of(Architecture::like(family, family.name(), style))))
        });
        let timbered = named(BuiltIn::Timbered.name()).map(|entry| ("timbered", entry));
        let everywhere = site.spec.style.iter().filter_map(|name| Some((None, named(name)?)));
        let by_area = site.spec.styles.iter().filter_map(|it| {
            let outline = it.area.outline();
            Some((Some((Bounds::of(&outline), outline)), named(&it.style)?))
        });
        Self {
            region: Region::at(origin.lat, origin.lon),
            regional: regional.chain(timbered).collect(),
            chosen: everywhere.chain(by_area).collect(),
        }
    }

    fn chosen_at(&self, point: Point) -> Option<&Entry> {
        let holds = |(bounds, outline): &Zone| bounds.contains(point) && ring::contains(outline, point);
        self.chosen.iter().rfind(|(area, _)| area.as_ref().is_none_or(holds)).map(|(_, entry)| entry)
    }

    /// `floors` are those that the map gives it or its neighbours.
    pub fn for_building(
        &self,
        setting: &Setting,
        purpose: Purpose,
        floors: Option<f64>,
        seed: Seed,
    ) -> Arc<Architecture> {
        let entry = self.chosen_at(setting.outline.shape.middle);
        let entry = entry.unwrap_or_else(|| &self.regional[self.key(setting, purpose, floors, seed)]);
        match purpose {
            Purpose::Shed => entry.for_sheds.clone(),
            Purpose::Institution => entry.for_institutions.clone(),
            _ => entry.whole.clone(),
        }
    }

    fn key(&self, setting: &Setting, purpose: Purpose, floors: Option<f64>, seed: Seed) -> &'static str {
        let [house, townhouse, town_flats, modern_flats] = keys(self.region);
        let (area, luck, floors) = (setting.outline.shape.area, seed.named("style").unit(), floors.unwrap_or(0.0));
        let is_southern = matches!(self.region, Region::Mediterranean | Region::Desert);
        // Few buildings from before the lift are higher, or in the south larger.
        let is_old = match self.region {
            Region::NorthAmerica | Region::Asia => floors < 12.5,
            _ if is_southern => floors < 6.5 && (area < 550.0 || floors < 4.5 && luck < 0.6),
            _ => floors < 6.5,
        };
        let is_medieval = self.region == Region::CentralEurope && setting.coverage > 0.45 && area < 110.0;
        match purpose {
            Purpose::Hall => "hall",
            Purpose::CarPark => "car park",
            Purpose::Glasshouse => "glasshouse",
            Purpose::Shed | Purpose::Canopy => house,
            Purpose::Worship => match Monument::of_worship(&setting.outline.tags, self.region, seed) {
                None if self.region == Region::Asia => "temple",
                Some(Monument::Church(Manner::Gothic)) => "church",
                Some(_) if self.region == Region::Asia => "church",
                _ => townhouse,
            },
            Purpose::Castle | Purpose::Tower => "keep",
            Purpose::Tank => "tank",
            Purpose::Stadium => "offices",
            Purpose::Offices if floors > 7.5 => "tower",
            _ if floors > 14.5 && luck < if is_southern { 0.15 } else { 0.6 } => "tower",
            Purpose::Store if floors < 2.5 => "store",
            Purpose::Offices | Purpose::Store => "offices",
            Purpose::House if floors < 3.5 => house,
            Purpose::Institution if !is_old => "offices",
            _ if !is_old => modern_flats,
            Purpose::Townhouse if is_medieval && luck < TIMBERED_SHARE => "timbered",
            Purpose::House | Purpose::Townhouse if floors < 4.5 => townhouse,
            Purpose::Flats | Purpose::Institution if !setting.is_urban() && !is_southern => modern_flats,
            _ => town_flats,
        }
    }

    /// For its ground and streets, and for what is generated on it.
    pub fn for_block(&self, town: &Town, number: usize, block: &Block) -> Arc<Architecture> {
        let bounds = block.outline.bounds();
        let has_main_road = || town.segments_near(bounds.grown(10.0)).any(|it| it.highway >= Highway::Tertiary);
        let entry = self.entry_of_block(town, number, block);
        let is_unpainted = !Arc::ptr_eq(&entry.whole, &entry.by_main_roads);
        if is_unpainted && has_main_road() { entry.by_main_roads.clone() } else { entry.whole.clone() }
    }

    fn entry_of_block(&self, town: &Town, number: usize, block: &Block) -> &Entry {
        let shapes = || town.outlines_on[number].iter().map(|&i| &town.outlines[i].shape);
        let middle = block.outline.inner_point();
        let built: f64 = shapes().map(|shape| shape.area).sum();
        let coverage = match built > 0.0 {
            true => shapes().map(|shape| shape.area * town.coverage(shape.middle)).sum::<f64>() / built,
            false => town.coverage(middle),
        };
        let is_urban = coverage > 0.8 * URBAN_COVERAGE && (built == 0.0 || built > 0.2 * block.outline.area());
        let [house, townhouse, ..] = keys(self.region);
        self.chosen_at(middle).unwrap_or(&self.regional[if is_urban { townhouse } else { house }])
    }

    /// For the buildings that are generated around a point of a block.
    pub fn for_infill(&self, town: &Town, block: &Block, point: Point) -> Arc<Architecture> {
        const NEIGHBOURHOOD_M: f64 = 150.0;
        if let Some(entry) = self.chosen_at(point) {
            return entry.whole.clone();
        }
        let [house, townhouse, ..] = keys(self.region);
        let is_land = |uses: &[&str]| town.areas_at(point, |it| it.is("landuse", uses)).next().is_some();
        let around = Bounds::around(point, NEIGHBOURHOOD_M);
        // A neighbourhood is known by its buildings or, where it has few, by its streets.
        let coverages: Vec<f64> = town.outlines_near(around).map(|(_, it)| town.coverage(it.shape.middle)).collect();
        let is_urban = match coverages.len() {
            0..4 => {
                town.segments_near(around).any(|it| it.highway == Highway::Pedestrian || town.streets[it.street].shops)
            }
            count => coverages.iter().sum::<f64>() / count as f64 > 0.7 * URBAN_COVERAGE,
        };
        let key = if is_land(&["industrial", "port"]) {
            "hall"
        } else if is_land(&["retail"]) && !is_urban {
            "store"
        } else if is_urban || block.style == self.regional[townhouse].whole {
            townhouse
        } else {
            house
        };
        self.regional[key].whole.clone()
    }
}

impl Entry {
    fn of(whole: Arc<Architecture>) -> Self {
        let derived = |style: Style| Architecture::like(whole.family, &whole.name, style);
        let by_main_roads = if whole.streets.paint == RoadPaint::None && !whole.has_files() {
            let (mut style, usual) = (Style::clone(&whole), &BuiltIn::Townhouse.style().streets);
            let streets = &mut style.streets;
            (streets.avenue, streets.paint, streets.signals) = (usual.avenue.clone(), usual.paint, usual.signals);
            derived(style)
        } else {
            whole.clone()
        };
        let [for_sheds, for_institutions] = [shed_of(&whole), institution_of(&whole)].map(derived);
        Self { for_sheds, for_institutions, by_main_roads, whole }
    }
}

/// A school or an office of state: high rooms with large windows, a wide door, and nothing homely.
fn institution_of(style: &Style) -> Style {
    let mut own = Style {
        ground_storey: Pair(4.0, 4.4),
        storey: Pair(3.6, 3.9),
        bay: Pair(3.0, 3.5),
        door: Pair(2.2, 2.9),
        cornices: 1.0,
        pilasters: 0.6,
        ..style.clone()
    };
    for wall in own.walls.iter_mut().filter(|wall| !wall.pattern.is_framing() && wall.glazing != Glazing::Shuttered) {
        wall.window = Pair(wall.window.0.max(0.5), wall.window.1.max(0.58));
    }
    [own.shops, own.stoops, own.porches, own.balconies, own.balcony_bands, own.fire_escapes] = [0.0; 6];
    [own.flowers, own.bay_windows, own.blank_ends, own.odd_windows, own.blade_signs] = [0.0; 5];
    own
}

/// The same walls and roofing, low and with no windows or ornaments.
fn shed_of(style: &Style) -> Style {
    let mut shed = Style {
        floors: Pair(1.0, 1.0),
        ground_storey: Pair(2.4, 2.7),
        bay: Pair(3.2, 3.2),
        door: Pair(2.55, 2.05),
        roofs: vec![Roof::Gabled, Roof::Gabled, Roof::Flat],
        pitch: Pair(0.25, 0.45),
        eaves: 0.25,
        bases: Vec::new(),
        ..style.clone()
    };
    shed.walls.iter_mut().for_each(|wall| wall.window = Pair(0.0, 0.0));
    [shed.shops, shed.stoops, shed.porches, shed.drives, shed.chimneys, shed.dormers, shed.gable_windows] = [0.0; 7];
    [shed.cornices, shed.brackets, shed.hoods, shed.pilasters, shed.flowers, shed.bay_windows] = [0.0; 6];
    shed.air_conditioners = 0.0;
    shed
}
