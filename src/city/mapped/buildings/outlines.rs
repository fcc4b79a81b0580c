//! The outlines of a map's buildings and of their parts, tidied and measured.

use super::purpose::{self, Purpose};
use crate::city::mapped::{MapSite, is_underground};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, boolean, ring};
use crate::import::osm::{Area, Source, Tags};
use rayon::prelude::*;

pub const INDEX_CELL_M: f64 = 32.0;
const SMALLEST_M2: f64 = 1.0;
/// Vertices this near a straight wall are only where a neighbour joins it.
const STRAIGHT_M: f64 = 0.06;
/// A curve is cut into walls that are long enough for a window, which stray from it by up to this.
const CURVE_M: f64 = 0.22;
/// An outline that shares this much with another is the same building, mapped twice.
const DUPLICATE_SHARE: f64 = 0.95;

pub struct Outline {
    pub source: Source,
    /// Which of its source's polygons it is.
    pub number: usize,
    pub tags: Tags,
    pub shape: Shape,
    pub parts: Vec<(Shape, Tags)>,
}

#[derive(Clone)]
pub struct Shape {
    pub polygon: Polygon,
    pub bounds: Bounds,
    pub area: f64,
    /// A point well inside.
    pub middle: Point,
    /// Along the longer side of the smallest rectangle around it.
    pub axis: Point,
    /// That rectangle's length and width.
    pub size: Point,
}

impl Shape {
    pub fn new(polygon: Polygon) -> Self {
        const AXES_TRIED: usize = 6;
        let mut sides: Vec<Point> = ring::edges(&polygon.outer).map(|(a, b)| b - a).collect();
        sides.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
        let framed = |side: &Point| (side.normalize(), Bounds::in_frame(&polygon.outer, side.normalize()).size());
        let frames = sides.iter().take(AXES_TRIED).map(framed);
        let smallest = frames.min_by(|a, b| a.1.element_product().total_cmp(&b.1.element_product()));
        let (axis, size) = smallest.unwrap_or((Point::X, Point::ONE));
        let (axis, size) = if size.x < size.y { (axis.perp(), Point::new(size.y, size.x)) } else { (axis, size) };
        Self { bounds: polygon.bounds(), area: polygon.area(), middle: polygon.inner_point(), axis, size, polygon }
    }

    /// The width of a rectangle with the same area and perimeter, which is that of its wings.
    pub fn wing_width(&self) -> f64 {
        let quarter = self.polygon.edges().map(|(a, b)| a.distance(b)).sum::<f64>() / 4.0;
        quarter - (quarter * quarter - self.area).max(0.0).sqrt()
    }

    /// The share of its rectangle that it fills.
    pub fn fullness(&self) -> f64 {
        self.area / self.size.element_product()
    }

    pub fn contains(&self, point: Point) -> bool {
        self.bounds.contains(point) && self.polygon.contains(point)
    }

    pub fn area_shared_with(&self, other: &Self) -> f64 {
        if !self.bounds.meets(other.bounds) {
            return 0.0;
        }
        boolean::total_area(&boolean::intersection(self.polygon.rings(), other.polygon.rings()))
    }
}

/// Each building in the site's area that is above the ground, with its parts.
pub fn gather(site: &MapSite) -> Vec<Outline> {
    let is_building = |area: &&Area| area.tags.has("building");
    let is_part = |area: &&Area| area.tags.has("building:part") && !area.tags.has("building");
    let mut outlines: Vec<Outline> =
        site.extract.areas.par_iter().filter(is_building).flat_map_iter(|area| outlines_of(site, area)).collect();
    let parts: Vec<Outline> =
        site.extract.areas.par_iter().filter(is_part).flat_map_iter(|area| outlines_of(site, area)).collect();
    let index = SpatialIndex::of_bounds(INDEX_CELL_M, outlines.iter().map(|it| it.shape.bounds));
    let is_repeat: Vec<bool> = (0..outlines.len()).into_par_iter().map(|i| repeats(i, &outlines, &index)).collect();
    for part in parts {
        let holders =
            index.at(part.shape.middle).filter(|&i| !is_repeat[i] && outlines[i].shape.contains(part.shape.middle));
        match holders.min_by(|&a, &b| outlines[a].shape.area.total_cmp(&outlines[b].shape.area)) {
            Some(holder) => outlines[holder].parts.push((part.shape, part.tags)),
            None => outlines.push(part),
        }
    }
    let mut is_repeat = is_repeat.into_iter();
    outlines.retain(|_| is_repeat.next() != Some(true));
    outlines
}

fn outlines_of<'a>(site: &'a MapSite, area: &'a Area) -> impl Iterator<Item = Outline> + 'a {
    let polygons = area.polygons.iter().enumerate().filter(|(_, it)| it.area() > SMALLEST_M2);
    let outlines = polygons.filter(|_| !is_underground(&area.tags)).map(|(number, polygon)| Outline {
        source: area.source,
        number,
        tags: area.tags.clone(),
        shape: Shape::new(tidied(polygon, purpose::tagged(&area.tags) == Some(Purpose::Tower))),
        parts: Vec::new(),
    });
    outlines.filter(|outline| site.keeps(&outline.shape.polygon, outline.shape.middle))
}

fn tidied(polygon: &Polygon, is_tower: bool) -> Polygon {
    const FEWEST_CORNERS_OF_A_CURVE: usize = 14;
    let finest = if polygon.outer.len() < FEWEST_CORNERS_OF_A_CURVE { STRAIGHT_M } else { CURVE_M };
    let width = polygon.area().sqrt();
    // A round tower is so slim that only about eight sides leave room for windows.
    let simple =
        polygon.simplified(if is_tower { (0.05 * width).min(2.0 * CURVE_M) } else { finest.min(0.012 * width) });
    if simple.edges().count() == polygon.edges().count() {
        return polygon.clone();
    }
    // Dropping a vertex can make a narrow outline cross itself.
    match <[Polygon; 1]>::try_from(boolean::union(simple.rings())) {
        Ok([valid]) => valid,
        Err(_) => polygon.clone(),
    }
}

/// Whether an earlier outline is the same, and at the same level.
fn repeats(number: usize, outlines: &[Outline], index: &SpatialIndex) -> bool {
    let own = &outlines[number];
    index.at(own.shape.middle).filter(|&i| i < number).map(|i| &outlines[i]).any(|other| {
        let is_level =
            ["layer", "min_height", "building:min_level"].iter().all(|key| own.tags.get(key) == other.tags.get(key));
        is_level
            && other.shape.contains(own.shape.middle)
            && own.shape.area_shared_with(&other.shape) > DUPLICATE_SHARE * own.shape.area.max(other.shape.area)
    })
}
