//! What each building is for: from its tags and what is mapped inside it, or else from its size and surroundings.

use super::outlines::{Outline, Shape};
use super::setting::Setting;
use crate::config::Trade;
use crate::import::osm::Tags;

/// Where buildings cover more of the ground than this, it is a town and no suburb.
pub const URBAN_COVERAGE: f64 = 0.27;
const LARGEST_SHED_M2: f64 = 30.0;
/// Beside a house that is much larger.
const LARGEST_OUTBUILDING_M2: f64 = 65.0;
/// Beside one that is tagged as a home, when it is not.
const LARGEST_BARN_M2: f64 = 110.0;
/// A larger `building=tower` is a high-rise.
const LARGEST_TOWER_M2: f64 = 300.0;
const LARGEST_HOUSE_M2: f64 = 300.0;
const LARGEST_TOWNHOUSE_M2: f64 = 220.0;
/// Homes are no deeper than this, for they need daylight.
const WIDEST_DWELLING_M: f64 = 20.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// With a garden round it, whether alone or in a row.
    House,
    Townhouse,
    Flats,
    Offices,
    Store,
    Institution,
    Worship,
    Castle,
    Tower,
    Tank,
    Stadium,
    Hall,
    CarPark,
    Glasshouse,
    Shed,
    Canopy,
}

impl Purpose {
    /// Whether it is of the kinds that make up a street, and are about as high as each other.
    pub fn is_ordinary(self) -> bool {
        matches!(self, Self::House | Self::Townhouse | Self::Flats | Self::Offices)
    }
}

pub fn is_canopy(tags: &Tags) -> bool {
    tags.is("building", &["roof", "carport", "canopy", "shelter", "pavilion_roof"])
        || tags.is("building:part", &["roof"])
        || tags.is("building", &["yes"]) && (tags.is("amenity", &["shelter"]) || tags.is("wall", &["no"]))
}

/// What the tags alone say.
pub fn tagged(tags: &Tags) -> Option<Purpose> {
    let by_amenity = match tags.get("amenity").unwrap_or_default() {
        _ if is_canopy(tags) => Some(Purpose::Canopy),
        _ if tags.is("man_made", &["storage_tank", "silo", "gasometer", "chimney"]) => Some(Purpose::Tank),
        _ if tags.is("man_made", &["tower", "water_tower", "lighthouse", "windmill"]) => Some(Purpose::Tower),
        _ if tags.is("historic", &["tower", "city_gate"]) => Some(Purpose::Tower),
        _ if tags.is("castle_type", &["palace", "stately", "manor"]) => Some(Purpose::Institution),
        _ if tags.is("historic", &["castle", "fort"]) => Some(Purpose::Castle),
        _ if tags.is("leisure", &["stadium"]) => Some(Purpose::Stadium),
        "place_of_worship" if tags.is("building", &["yes"]) => Some(Purpose::Worship),
        "parking" => Some(Purpose::CarPark),
        "toilets" => Some(Purpose::Shed),
        "school" | "university" | "college" | "hospital" | "townhall" | "library" | "courthouse" | "police"
        | "theatre" | "fire_station" => Some(Purpose::Institution),
        _ => None,
    };
    by_amenity.or(match tags.get("building").unwrap_or_default() {
        "house" | "detached" | "semidetached_house" | "bungalow" | "villa" | "farm" | "cabin" | "static_caravan"
        | "houseboat" | "terrace" => Some(Purpose::House),
        "apartments" | "flats" | "dormitory" | "hotel" => Some(Purpose::Flats),
        "office" | "commercial" => Some(Purpose::Offices),
        "retail" | "supermarket" | "kiosk" => Some(Purpose::Store),
        "school" | "university" | "college" | "hospital" | "kindergarten" | "public" | "civic" | "government"
        | "train_station" | "station" | "museum" | "palace" | "fire_station" => Some(Purpose::Institution),
        "church" | "chapel" | "cathedral" | "mosque" | "synagogue" | "temple" | "shrine" => Some(Purpose::Worship),
        "industrial" | "warehouse" | "factory" | "manufacture" | "hangar" | "barn" | "farm_auxiliary" | "stable"
        | "cowshed" | "sports_hall" | "sports_centre" | "grandstand" => Some(Purpose::Hall),
        "castle" => Some(Purpose::Castle),
        "tower" | "bell_tower" | "water_tower" | "lighthouse" => Some(Purpose::Tower),
        "storage_tank" | "silo" | "digester" | "gasometer" => Some(Purpose::Tank),
        "stadium" => Some(Purpose::Stadium),
        "parking" => Some(Purpose::CarPark),
        "greenhouse" | "conservatory" => Some(Purpose::Glasshouse),
        "garage" | "garages" | "shed" | "hut" | "service" | "transformer_tower" | "toilets" | "container"
        | "bunker" | "ruins" | "boathouse" | "outbuilding" | "allotment_house" => Some(Purpose::Shed),
        _ => None,
    })
}

impl Setting<'_> {
    pub fn is_urban(&self) -> bool {
        self.coverage > URBAN_COVERAGE || self.party_share > 0.15 && self.coverage > URBAN_COVERAGE / 2.0
    }

    pub fn purpose(&self) -> Purpose {
        let (area, tags) = (self.outline.shape.area, &self.outline.tags);
        match tagged(tags) {
            Some(Purpose::House) if self.is_urban() => Purpose::Townhouse,
            Some(Purpose::Store | Purpose::Offices) if self.is_urban() && area < 2.0 * LARGEST_TOWNHOUSE_M2 => {
                if area < LARGEST_SHED_M2 { Purpose::Store } else { Purpose::Townhouse }
            }
            // A congregation may meet in any house.
            Some(Purpose::Worship) if tags.is("building", &["yes"]) && self.party_share > 0.3 => Purpose::Institution,
            Some(Purpose::Tower) if area > LARGEST_TOWER_M2 => Purpose::Offices,
            Some(purpose) => purpose,
            None => self.inferred_purpose(),
        }
    }

    fn inferred_purpose(&self) -> Purpose {
        let (tags, shape) = (&self.outline.tags, &self.outline.shape);
        let is_home = tags.is("building", &["residential"]);
        let is_tall = super::massing::tagged_floors(tags).is_some_and(|floors| floors > 1.5);
        let is_land = |uses: &[&str]| self.town.areas_at(shape.middle, |it| it.is("landuse", uses)).next().is_some();
        let holds = |amenity: &str| self.nodes.iter().any(|node| node.tags.is("amenity", &[amenity]));
        if !is_home && !is_tall && self.is_outbuilding() && self.shop().is_none() {
            Purpose::Shed
        } else if !is_home && !is_tall && holds("place_of_worship") && self.party_share < 0.3 {
            Purpose::Worship
        } else if !is_home && is_land(&["greenhouse_horticulture"]) && shape.area > LARGEST_HOUSE_M2 {
            Purpose::Glasshouse
        } else if !is_home && is_land(&["industrial", "railway", "port", "farmyard"]) {
            Purpose::Hall
        } else if self.is_urban() {
            if shape.area < LARGEST_TOWNHOUSE_M2 { Purpose::Townhouse } else { Purpose::Flats }
        } else if !is_home && !is_tall && (is_land(&["retail"]) || self.shop().is_some()) {
            Purpose::Store
        } else if shape.area < LARGEST_HOUSE_M2 || self.is_row_of_houses() {
            Purpose::House
        } else if is_home || is_tall || shape.wing_width() < WIDEST_DWELLING_M {
            Purpose::Flats
        } else if is_land(&["commercial"]) {
            Purpose::Offices
        } else {
            Purpose::Hall
        }
    }

    fn is_outbuilding(&self) -> bool {
        const YARD_M: f64 = 15.0;
        let shape = &self.outline.shape;
        let is_its_house = |other: &Shape| other.area > 1.5 * shape.area && other.bounds.gap(shape.bounds) < YARD_M;
        let stands_by_a_house = || self.party_share < 0.3 && self.neighbours.iter().any(|it| is_its_house(&it.1.shape));
        if self.is_urban() {
            return shape.area < LARGEST_SHED_M2 && (self.party_share < 0.4 || shape.area < LARGEST_SHED_M2 / 2.0);
        }
        let is_its_home = |other: &Outline| {
            other.tags.is("building", &["residential", "house", "detached"])
                && other.shape.bounds.gap(shape.bounds) < YARD_M
        };
        let has_address = self.outline.tags.has("addr:housenumber");
        shape.area < LARGEST_SHED_M2
            || shape.area < LARGEST_OUTBUILDING_M2 && stands_by_a_house()
            || shape.area < LARGEST_BARN_M2 && !has_address && self.neighbours.iter().any(|it| is_its_home(it.1))
    }

    /// A long, narrow range among gardens.
    fn is_row_of_houses(&self) -> bool {
        self.coverage < 0.6 * URBAN_COVERAGE && self.outline.shape.wing_width() < 11.0
    }

    /// The tags of a shop or the like that the map has in it.
    pub fn shop(&self) -> Option<&Tags> {
        const AMENITIES: [&str; 9] =
            ["restaurant", "cafe", "bar", "pub", "fast_food", "bank", "pharmacy", "ice_cream", "post_office"];
        let mut all = [&self.outline.tags].into_iter().chain(self.nodes.iter().map(|node| &node.tags));
        all.find(|tags| tags.has("shop") || tags.is("amenity", &AMENITIES))
    }
}

/// The sign that is nearest to what a shop sells.
pub fn trade(shop: &Tags) -> Option<Trade> {
    Some(match shop.get("shop").or(shop.get("amenity"))? {
        _ if shop.is("cuisine", &["pizza", "italian"]) => Trade::Pizza,
        _ if shop.is("cuisine", &["chinese", "japanese", "noodle", "ramen", "thai", "asian"]) => Trade::Noodles,
        "bakery" | "pastry" | "confectionery" => Trade::Bakery,
        "cafe" | "coffee" | "ice_cream" | "tea" => Trade::Cafe,
        "restaurant" | "bar" | "pub" | "fast_food" => Trade::Bistro,
        "books" | "stationery" | "newsagent" => Trade::Books,
        "florist" => Trade::Flowers,
        "convenience" | "greengrocer" | "deli" | "butcher" => Trade::Grocer,
        "supermarket" | "department_store" | "mall" | "variety_store" => Trade::Market,
        "clothes" | "tailor" | "shoes" | "boutique" => Trade::Tailor,
        "music" | "musical_instrument" => Trade::Music,
        "bank" => Trade::Bank,
        "hairdresser" | "beauty" => Trade::Barber,
        "art" | "antiques" | "jewelry" | "gift" => Trade::Gallery,
        "bicycle" => Trade::Cycles,
        _ => return None,
    })
}
