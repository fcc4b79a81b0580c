//! The streets of written districts, as links of a map's draft.

use super::description::{Description, Structure};
use super::draft::{Draft, Link};
use crate::city::plan::mapped::Highway;
use crate::city::plan::profile::Profile;
use crate::city::plan::{Intersection, Street, StreetClass, VERGE_WIDTH_M};
use crate::city::sites::Site;
use crate::geom::{Point, Polygon};
use crate::import::osm::Tags;

/// A map's streets are cut this far short of a district's kerbs, and carried on to its avenue from there.
pub const CLEARANCE_M: f64 = 6.0;
const BESIDE_STEPS_M: f64 = 1.5;

/// The districts' own network.
#[derive(Default)]
pub struct Written<'a> {
    pub sites: &'a [Site],
    pub intersections: Vec<Intersection>,
    pub streets: Vec<Street>,
    /// Within their outermost kerbs, and with the verge. Neither holds the roads between them.
    pub extent: Vec<Polygon>,
    pub footprint: Vec<Polygon>,
    pub plots: Vec<Polygon>,
}

pub fn add_all(draft: &mut Draft, written: &Written) {
    for street in &written.streets {
        let mut link = link(draft, street.flat_points(), street.class, street.width);
        (link.description.name, link.middle_offset, link.has_shops) =
            (street.name.clone(), street.middle_offset, street.shops);
        if street.one_way {
            link.description.lanes[1] = 0;
        }
        draft.links.push(link);
    }
    for intersection in written.intersections.iter().filter(|it| it.roundabout.is_some()) {
        let node = draft.node_at(intersection.position.truncate());
        draft.nodes[node].roundabout = intersection.roundabout;
    }
}

pub fn add_road(draft: &mut Draft, mut points: Vec<Point>) {
    points.dedup();
    let road = link(draft, points, Profile::ROAD.class, Profile::ROAD.width);
    draft.links.push(road);
}

fn link(draft: &mut Draft, points: Vec<Point>, class: StreetClass, width: f64) -> Link {
    let highway = match class {
        StreetClass::Steps => Highway::Steps,
        StreetClass::Path => Highway::Pedestrian,
        StreetClass::Street => Highway::Residential,
        _ => Highway::Secondary,
    };
    let description = Description {
        highway,
        class,
        name: None,
        lanes: [u8::from(class.carries_cars()); 2],
        width,
        speed_limit: 0.0,
        sidewalks: [if class == StreetClass::Steps { BESIDE_STEPS_M } else { VERGE_WIDTH_M }; 2],
        has_parking: [false; 2],
        has_cycle_lane: [false; 2],
        is_circling: false,
        structure: Structure::None,
        layer: 0,
    };
    let ends = [points[0], points[points.len() - 1]].map(|tip| draft.new_end(tip, None));
    Link { ends, points, description, middle_offset: 0.0, sources: Vec::new(), tags: Tags::default(), has_shops: false }
}
