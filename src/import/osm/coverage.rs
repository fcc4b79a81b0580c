//! The part of a file that is used when the config gives no `area`.

use super::conventions;
use super::element::unwrapped;
use super::store::Store;
use crate::geom::{Bounds, Groups, Point};
use std::collections::BTreeMap;

pub(super) const LARGEST_KM2: f64 = 400.0;
const METRES_A_DEGREE: f64 = 111_320.0;
/// Room for the buildings along the outermost streets.
const STREET_MARGIN_M: f64 = 40.0;
/// Stated bounds are believed up to this size, or this many times the area that the streets cover.
const BELIEVED_KM2: f64 = 25.0;
const BELIEVED_RATIO: f64 = 25.0;
/// Streets are grouped by squares of this size that touch. A group with under this share of the nodes is astray.
const GROUP_SQUARE_M: f64 = 3000.0;
const STRAY_SHARE: f64 = 0.2;

/// In longitude and latitude: the stated bounds, or else those of the streets.
pub(super) fn default_area(store: &Store) -> Result<Bounds, String> {
    let streets = street_bounds(store)?;
    let beside_streets = |stated: &Bounds| {
        let shift = unwrapped(stated.centre(), streets.centre().x) - stated.centre();
        Bounds { min: stated.min + shift, max: stated.max + shift }
    };
    let stated = store.stated_bounds.iter().map(beside_streets).filter(|stated| stated.meets(streets));
    let stated = stated.fold(Bounds::EMPTY, Bounds::union);
    if stated.is_empty() {
        return Ok(streets);
    }
    let believed_km2 = (BELIEVED_RATIO * km2(streets)).clamp(BELIEVED_KM2, LARGEST_KM2);
    let shared = Bounds { min: stated.min.max(streets.min), max: stated.max.min(streets.max) };
    // A part of a whole region keeps its middle, which is where its `area` is measured from.
    Ok(if km2(stated) <= believed_km2 || km2(shared) > LARGEST_KM2 { stated } else { shared })
}

pub(super) fn km2(degrees: Bounds) -> f64 {
    (degrees.size() * metres_a_degree(degrees.centre().y)).element_product() / 1e6
}

/// East and north, roughly.
pub(super) fn metres_a_degree(latitude: f64) -> Point {
    Point::new(libm::cos(latitude.to_radians()).max(0.01), 1.0) * METRES_A_DEGREE
}

fn street_bounds(store: &Store) -> Result<Bounds, String> {
    let places_of = |is_wanted: fn(&super::Tags) -> bool| -> Vec<Point> {
        let ways = store.ways.iter().filter(|way| is_wanted(&way.tags));
        ways.flat_map(|way| &way.nodes).filter_map(|&node| store.place(node)).collect()
    };
    let mut places = places_of(conventions::is_drivable);
    if places.is_empty() {
        places = places_of(conventions::is_street);
    }
    let Some(&sample) = places.get(places.len() / 2) else {
        return Err(if store.ways.iter().any(|way| conventions::is_street(&way.tags)) {
            "it has no streets whose nodes are in it; end an Overpass query with `(._;>;); out;` or `out geom;`".into()
        } else {
            "it has no streets, which are ways with the tag `highway`".into()
        });
    };
    let scale = metres_a_degree(sample.y);
    let bounds = bounds_without_strays(places.into_iter().map(|place| unwrapped(place, sample.x)), scale);
    Ok(Bounds { min: bounds.min - STREET_MARGIN_M / scale, max: bounds.max + STREET_MARGIN_M / scale })
}

fn bounds_without_strays(places: impl Iterator<Item = Point>, scale: Point) -> Bounds {
    let mut squares: BTreeMap<[i32; 2], (usize, Bounds)> = BTreeMap::new();
    for place in places {
        let square = (place * scale / GROUP_SQUARE_M).floor().as_ivec2().to_array();
        let (count, bounds) = squares.entry(square).or_insert((0, Bounds::EMPTY));
        (*count, *bounds) = (*count + 1, bounds.union(Bounds::of(&[place])));
    }
    let keys: Vec<[i32; 2]> = squares.keys().copied().collect();
    let mut groups = Groups::new(keys.len());
    for (i, &[x, y]) in keys.iter().enumerate() {
        for j in [[x, y + 1], [x + 1, y - 1], [x + 1, y], [x + 1, y + 1]].iter().flat_map(|key| keys.binary_search(key))
        {
            groups.join(i, j);
        }
    }
    let mut counts = vec![0; keys.len()];
    squares.values().enumerate().for_each(|(i, square)| counts[groups.of(i)] += square.0);
    let fewest = STRAY_SHARE * counts.iter().copied().max().unwrap_or(0) as f64;
    let kept = squares.values().enumerate().filter(|(i, _)| counts[groups.of(*i)] as f64 >= fewest);
    kept.fold(Bounds::EMPTY, |all, (_, square)| all.union(square.1))
}
