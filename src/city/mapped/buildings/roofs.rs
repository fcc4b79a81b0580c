//! The shape, height and direction of each roof.

use super::outlines::Shape;
use crate::city::plan::mapped_building::{PartRoof, RoofShape};
use crate::config::{Roof, Style};
use crate::geom::{Bounds, Point, heading};
use crate::import::osm::Tags;
use crate::noise::Seed;

/// An outline that fills less of its rectangle than this has wings.
const LEAST_FULLNESS: f64 = 0.78;
/// No one pair of slopes spans more than this, unless it is nearly level.
const WIDEST_SPAN_M: f64 = 24.0;
/// A house in a row keeps its eaves to the street while it is no deeper than this.
const DEEPEST_RANGE_M: f64 = 17.0;
pub const PARAPET_M: f64 = 0.8;
/// Stair heads, tanks and lift motors.
const ROOFTOP_M: f64 = 3.0;
const ATTIC_M: f64 = 2.8;
/// A pyramid or a dome needs an outline that fills this much of its rectangle.
const LEAST_FULLNESS_UNDER_A_PEAK: f64 = 0.72;

pub struct RoofChoice<'a> {
    pub style: &'a Style,
    pub seed: Seed,
    /// Out of the front, if the building stands in a row.
    pub street: Option<Point>,
    /// In place of the style's.
    pub usual: Option<RoofShape>,
    pub is_church: bool,
    pub has_rooftop: bool,
}

fn tagged_shape(tags: &Tags) -> Option<RoofShape> {
    Some(match ["roof:shape", "building:roof:shape", "building:roof"].iter().find_map(|key| tags.get(key))? {
        "flat" => RoofShape::Flat,
        "gabled" | "pitched" | "saltbox" | "crosspitched" | "cross_gabled" => RoofShape::Gabled,
        "hipped" | "half-hipped" | "side_hipped" | "hipped-and-gabled" => RoofShape::Hipped,
        "mansard" => RoofShape::Mansard,
        "gambrel" => RoofShape::Gambrel,
        "round" => RoofShape::Barrel,
        "skillion" | "lean_to" | "shed" => RoofShape::Skillion,
        "sawtooth" => RoofShape::Sawtooth,
        "pyramidal" | "cone" | "conical" => RoofShape::Pyramid,
        "dome" => RoofShape::Dome,
        "onion" => RoofShape::Onion,
        _ => return None,
    })
}

impl RoofChoice<'_> {
    pub fn roof(&self, shape: &Shape, tags: &Tags) -> PartRoof {
        let mut random = self.seed.named("roof").stream();
        let (of_style, pitch) = (random.pick(&self.style.roofs), self.style.pitch.at(random.unit()));
        let pitch = match tags.number("roof:angle").filter(|degrees| (1.0..75.0).contains(degrees)) {
            Some(degrees) => libm::tan(degrees.to_radians()),
            None => pitch,
        };
        let form = match tagged_shape(tags).or(self.usual).unwrap_or_else(|| inferred_shape(of_style, shape, tags)) {
            RoofShape::Pyramid | RoofShape::Dome | RoofShape::Onion
                if shape.fullness() < LEAST_FULLNESS_UNDER_A_PEAK =>
            {
                RoofShape::Hipped
            }
            form => form,
        };
        let ridge = self.ridge(shape, tags, form, of_style);
        let span = Bounds::in_frame(&shape.polygon.outer, ridge).size().y;
        let has_ridges =
            matches!(form, RoofShape::Gabled | RoofShape::Hipped | RoofShape::Mansard | RoofShape::Gambrel);
        let is_too_wide = span > WIDEST_SPAN_M && pitch > 0.3 && !self.is_church;
        let is_winged =
            has_ridges && (shape.fullness() < LEAST_FULLNESS || !shape.polygon.holes.is_empty() || is_too_wide);
        let span = if is_winged { (1.15 * shape.wing_width()).min(span) } else { span };
        let tallest = self.style.tallest_roof;
        let usual_height = match form {
            RoofShape::Flat if self.has_rooftop && shape.area > 40.0 => ROOFTOP_M,
            RoofShape::Flat => PARAPET_M / 3.0,
            RoofShape::Gabled | RoofShape::Hipped => (pitch * span / 2.0).min(tallest),
            RoofShape::Mansard | RoofShape::Gambrel => (0.5 * span).min(4.2),
            RoofShape::Barrel => (0.3 * span).min(tallest),
            RoofShape::Skillion => (0.2 * span).min(ATTIC_M),
            RoofShape::Sawtooth => 2.6,
            RoofShape::Pyramid => (pitch.max(0.5) * shape.size.y / 2.0).min(2.0 * tallest),
            RoofShape::Dome => 0.5 * shape.size.y,
            RoofShape::Onion => 1.2 * shape.size.y,
        };
        let by_levels = tags.number("roof:levels").filter(|it| (1.0..6.0).contains(it)).map(|it| ATTIC_M * it + 0.6);
        let tagged = tags.metres("roof:height").filter(|it| (0.1..200.0).contains(it)).or(by_levels);
        let height = tagged.filter(|_| form != RoofShape::Flat).unwrap_or(usual_height);
        PartRoof { shape: form, height, ridge, is_winged }
    }

    fn ridge(&self, shape: &Shape, tags: &Tags, form: RoofShape, of_style: Roof) -> Point {
        let nearest_axis = |to: Point| {
            let axes = [shape.axis, shape.axis.perp(), -shape.axis, -shape.axis.perp()];
            axes.into_iter().max_by(|a, b| a.dot(to).total_cmp(&b.dot(to))).unwrap_or(to)
        };
        if let Some(downhill) = compass(tags, "roof:direction") {
            return nearest_axis(downhill.perp());
        }
        match (tags.get("roof:orientation"), self.street) {
            (Some("across"), _) => shape.axis.perp(),
            (None, Some(street)) if !self.is_church && form != RoofShape::Skillion => {
                let along = nearest_axis(street.perp());
                let size = Bounds::in_frame(&shape.polygon.outer, along).size();
                let is_deep = size.y > DEEPEST_RANGE_M && size.y > size.x;
                if is_deep || of_style == Roof::GableFront && size.y > size.x { shape.axis } else { along }
            }
            _ => shape.axis,
        }
    }
}

fn inferred_shape(of_style: Roof, shape: &Shape, tags: &Tags) -> RoofShape {
    const WIDEST_PITCHED_M: f64 = 32.0;
    let is_round = shape.polygon.outer.len() > 9 && shape.polygon.is_convex() && shape.size.x < 1.2 * shape.size.y;
    match of_style {
        _ if tags.number("roof:levels") == Some(0.0) && tags.number("building:levels") > Some(3.0) => RoofShape::Flat,
        _ if shape.wing_width() > WIDEST_PITCHED_M && of_style != Roof::Sawtooth => RoofShape::Flat,
        Roof::Flat if tags.number("roof:levels") >= Some(1.0) => RoofShape::Mansard,
        Roof::Flat => RoofShape::Flat,
        _ if is_round => RoofShape::Pyramid,
        Roof::Gabled | Roof::GableFront => RoofShape::Gabled,
        Roof::Hipped => RoofShape::Hipped,
        Roof::Mansard if shape.wing_width() < 6.0 => RoofShape::Gabled,
        Roof::Mansard => RoofShape::Mansard,
        Roof::Sawtooth => RoofShape::Sawtooth,
    }
}

/// Degrees clockwise from north, or a point of the compass.
fn compass(tags: &Tags, key: &str) -> Option<Point> {
    const POINTS: [&str; 16] =
        ["N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"];
    let named = || POINTS.iter().position(|&point| tags.get(key) == Some(point)).map(|i| 22.5 * i as f64);
    Some(heading((90.0 - tags.number(key).or_else(named)?).to_radians()))
}
