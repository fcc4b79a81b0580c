//! What a way's tags say of its street, and what is usual where they say nothing.

use crate::city::plan::mapped::Highway;
use crate::city::plan::{CYCLE_LANE_M, PARKING_M, StreetClass};
use crate::config::DrivingSide;
use crate::import::osm::Tags;

const SHOULDERS_M: f64 = 2.0;
const MOST_LANES: f64 = 8.0;

/// Pairs are forward and backward, or right and left. A one-way street runs forward.
#[derive(Debug, Clone, PartialEq)]
pub struct Description {
    pub highway: Highway,
    pub class: StreetClass,
    pub name: Option<String>,
    pub lanes: [u8; 2],
    /// From kerb to kerb.
    pub width: f64,
    pub speed_limit: f64,
    pub sidewalks: [f64; 2],
    pub has_parking: [bool; 2],
    pub has_cycle_lane: [bool; 2],
    pub is_circling: bool,
    pub structure: Structure,
    pub layer: i8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Structure {
    None,
    Bridge,
    Tunnel,
    /// Through a building, on the ground.
    Passage,
}

impl Description {
    /// As seen along the way. None for a way that is no street, or that lies indoors.
    pub fn of(tags: &Tags, side: DrivingSide) -> Option<Self> {
        let (highway, structure) = (highway_of(tags)?, structure_of(tags));
        let is_upstairs = structure != Structure::Bridge && tags.number("level").is_some_and(|level| level >= 1.0);
        let is_indoors = tags.has("indoor")
            || highway <= Highway::Footway && is_upstairs
            || highway == Highway::Driveway && structure == Structure::Tunnel;
        if is_indoors || tags.has("area") {
            return None;
        }
        let layer = tags.number("layer").unwrap_or_default().clamp(-9.0, 9.0) as i8;
        let is_circling = tags.is("junction", &["roundabout", "circular"]);
        let lanes = lanes_of(tags, highway, is_circling);
        let mut description = Self {
            highway,
            class: class_of(highway),
            name: tags.text("name").map(str::trim).filter(|name| !name.is_empty()).map(Into::into),
            lanes,
            width: 0.0,
            speed_limit: tags
                .metres_a_second("maxspeed")
                .filter(|it| (1.0..45.0).contains(it))
                .unwrap_or(usual_speed(highway)),
            sidewalks: sidewalks_of(tags, highway, structure),
            has_parking: [false; 2],
            has_cycle_lane: [false; 2],
            is_circling,
            structure,
            layer: match structure {
                Structure::Bridge => layer.max(1),
                Structure::Tunnel => layer.min(-1),
                Structure::Passage => 0,
                Structure::None => layer,
            },
        };
        if description.carries_cars() {
            description.furnish_kerbs(tags, side);
        }
        let stated = tags.metres("width").filter(|width| (1.0..40.0).contains(width));
        description.width = stated.unwrap_or(description.usual_width()).max(description.least_width());
        Some(description)
    }

    pub fn carries_cars(&self) -> bool {
        self.class.carries_cars()
    }

    pub fn is_one_way(&self) -> bool {
        self.carries_cars() && self.lanes.contains(&0)
    }

    /// Whether it is neither a bridge nor a tunnel.
    pub fn is_on_land(&self) -> bool {
        matches!(self.structure, Structure::None | Structure::Passage)
    }

    pub fn is_covered(&self) -> bool {
        matches!(self.structure, Structure::Tunnel | Structure::Passage)
    }

    pub fn reverse(&mut self) {
        self.lanes.reverse();
        self.sidewalks.reverse();
        self.has_parking.reverse();
        self.has_cycle_lane.reverse();
    }

    pub fn lane_count(&self) -> f64 {
        f64::from(self.lanes[0] + self.lanes[1])
    }

    /// For one car, or for people in single file.
    pub fn least_width(&self) -> f64 {
        if self.carries_cars() { 2.8 } else { 1.2 }
    }

    fn usual_width(&self) -> f64 {
        let count = |sides: [bool; 2]| sides.into_iter().filter(|&it| it).count() as f64;
        let kerbside = count(self.has_parking) * PARKING_M + count(self.has_cycle_lane) * CYCLE_LANE_M;
        let lanes = self.lane_count();
        match self.highway {
            Highway::Steps | Highway::Footway => 2.2,
            Highway::Cycleway | Highway::Track => 2.8,
            Highway::Pedestrian => 6.0,
            Highway::Driveway => 3.6,
            Highway::Service | Highway::LivingStreet => (2.75 * lanes).max(3.6) + kerbside,
            _ if self.is_circling => (3.6 * lanes).max(5.5),
            Highway::Residential => (2.9 * lanes).max(3.6) + kerbside,
            Highway::Motorway => 3.6 * lanes + SHOULDERS_M,
            _ => (3.2 * lanes).max(4.0) + kerbside,
        }
    }

    /// Parking and cycle lanes. Lesser streets have parking unless the map says otherwise.
    fn furnish_kerbs(&mut self, tags: &Tags, side: DrivingSide) {
        const PARKED: [&str; 6] = ["lane", "parallel", "diagonal", "perpendicular", "street_side", "marked"];
        let is_slip_road = tags.get("highway").is_some_and(|it| it.ends_with("_link"));
        let may_park = self.structure == Structure::None && !self.is_circling && !is_slip_road;
        let near_side = usize::from((side == DrivingSide::Left) != (self.lanes[0] == 0));
        for (i, hand) in ["right", "left"].into_iter().enumerate() {
            let stated = |key: &str| [hand, "both"].into_iter().find_map(|it| tags.get(&format!("{key}:{it}")));
            let usual = match self.highway {
                Highway::Residential => self.is_one_way() || i == near_side,
                Highway::Tertiary => i == near_side,
                _ => false,
            };
            let parking = stated("parking").or(stated("parking:lane"));
            self.has_parking[i] = may_park && parking.map_or(usual, |it| PARKED.contains(&it));
            let unsided = tags.get("cycleway").filter(|_| !self.is_one_way() || i == near_side);
            self.has_cycle_lane[i] = matches!(stated("cycleway").or(unsided), Some("lane" | "track"));
        }
    }
}

fn highway_of(tags: &Tags) -> Option<Highway> {
    Some(match tags.get("highway")?.trim_end_matches("_link") {
        "motorway" => Highway::Motorway,
        "trunk" => Highway::Trunk,
        "primary" => Highway::Primary,
        "secondary" => Highway::Secondary,
        "tertiary" => Highway::Tertiary,
        "residential" | "unclassified" | "road" => Highway::Residential,
        "living_street" => Highway::LivingStreet,
        "service" if tags.is("service", &["driveway", "parking_aisle", "parking", "drive-through"]) => {
            Highway::Driveway
        }
        "service" | "busway" => Highway::Service,
        "pedestrian" => Highway::Pedestrian,
        "track" => Highway::Track,
        "cycleway" => Highway::Cycleway,
        "footway" | "path" | "bridleway" => Highway::Footway,
        "steps" => Highway::Steps,
        _ => return None,
    })
}

fn class_of(highway: Highway) -> StreetClass {
    match highway {
        Highway::Steps => StreetClass::Steps,
        Highway::Motorway => StreetClass::Road,
        _ if highway <= Highway::Pedestrian => StreetClass::Path,
        _ if highway >= Highway::Secondary => StreetClass::Avenue,
        _ => StreetClass::Street,
    }
}

fn structure_of(tags: &Tags) -> Structure {
    let is_underground = tags.has("covered") && tags.number("layer").is_some_and(|layer| layer < 0.0);
    if tags.has("bridge") {
        Structure::Bridge
    } else if tags.is("tunnel", &["building_passage", "passage", "covered", "avalanche_protector"]) {
        Structure::Passage
    } else if tags.has("tunnel") || is_underground || tags.is("location", &["underground"]) {
        Structure::Tunnel
    } else {
        Structure::None
    }
}

fn lanes_of(tags: &Tags, highway: Highway, is_circling: bool) -> [u8; 2] {
    if highway <= Highway::Pedestrian {
        return [0; 2];
    }
    let count = |key: &str| tags.number(key).filter(|it| *it >= 1.0).map(|it| it.min(MOST_LANES) as u8);
    let is_slip_road = tags.get("highway").is_some_and(|it| it.ends_with("_link"));
    let one_way = count("lanes").unwrap_or(if highway >= Highway::Secondary && !is_slip_road { 2 } else { 1 });
    match tags.get("oneway") {
        Some("-1" | "reverse") => return [0, one_way],
        Some("yes" | "true" | "1") => return [one_way, 0],
        None if is_circling || highway == Highway::Motorway => return [one_way, 0],
        _ => {}
    }
    // A lane in the middle that both directions turn from is shared out with the rest.
    let total = count("lanes").unwrap_or(2);
    let backward = count("lanes:backward").or(count("lanes:forward").map(|forward| total.saturating_sub(forward)));
    let backward = backward.unwrap_or(total / 2).max(1);
    [count("lanes:forward").unwrap_or(total.saturating_sub(backward)).max(1), backward]
}

fn sidewalks_of(tags: &Tags, highway: Highway, structure: Structure) -> [f64; 2] {
    let width = match highway {
        Highway::Motorway => return [0.0; 2],
        _ if highway <= Highway::Driveway => return [0.0; 2],
        Highway::Service | Highway::LivingStreet => 1.2,
        Highway::Residential => 2.2,
        _ => 3.0,
    };
    let is_usual = structure != Structure::Tunnel && !tags.has("motorroad") && !tags.is("foot", &["no"]);
    ["right", "left"].map(|hand| {
        let sided = tags.get(&format!("sidewalk:{hand}")).or(tags.get("sidewalk:both"));
        let is_there = match sided.or(tags.get("sidewalk")) {
            Some("no" | "none") => false,
            Some(stated @ ("left" | "right")) => stated == hand,
            Some(_) => true,
            None => is_usual,
        };
        if is_there { width } else { 0.0 }
    })
}

fn usual_speed(highway: Highway) -> f64 {
    let kilometres_an_hour = match highway {
        Highway::Motorway => 100.0,
        Highway::Trunk => 60.0,
        Highway::Primary | Highway::Secondary => 50.0,
        Highway::Tertiary => 40.0,
        Highway::Residential => 30.0,
        Highway::LivingStreet | Highway::Service | Highway::Driveway => 15.0,
        _ => 0.0,
    };
    kilometres_an_hour / 3.6
}
