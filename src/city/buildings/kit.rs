//! Fits users' models to flats.

use crate::city::plan::kit::{Kit, PlacedModel};
use crate::city::plan::surface::Surface;
use crate::city::plan::{Block, Building, Flat, Standing, Tier};
use crate::config::{Problem, Roof};
use crate::geom::{Point, heading, line, ring, snap, snap_length};
use crate::import::Model;
use std::sync::Arc;

/// Between a model and the edges of its flat.
const MARGIN_M: f64 = 0.8;
/// To fit a flat a model may shrink or grow by this much. On a whole block it may grow more.
const LEAST_SCALE: f64 = 0.7;
const MOST_SCALES: [f64; 2] = [1.25, 4.0];
const STOREY_M: f64 = 3.0;

impl Kit {
    /// A random model that fits, from a random size class or else the next that has one.
    pub fn raise(&self, flat: &Flat, block: &Block, is_whole_block: bool, grade: &dyn Surface) -> Option<Building> {
        let mut random = flat.row_seed.named(&flat.id).stream();
        let first = random.below(self.classes.len());
        let sizes =
            std::iter::successors(Some(MOST_SCALES[usize::from(is_whole_block && !self.is_measured)]), |scale| {
                Some(scale * 0.92)
            });
        let scales: Vec<f64> =
            sizes.take_while(|&scale| scale >= LEAST_SCALE).map(|scale| scale * self.metres_per_unit).collect();
        let standing = self.classes[first..].iter().chain(&self.classes[..first]).find_map(|class| {
            let start = random.below(class.len());
            let mut models = class[start..].iter().chain(&class[..start]);
            models.find_map(|model| {
                scales.iter().find_map(|&scale| stand(model, scale, flat, flat.facing, !is_whole_block))
            })
        })?;
        Some(building(standing, &block.style.name, flat, block, grade))
    }

    /// Why nothing fitted.
    pub fn misfit(&self, style: &str, district: &str, flats: &[Flat]) -> String {
        let smallest = self
            .classes
            .iter()
            .flatten()
            .last()
            .map_or(Point::ZERO, |model| model.size.truncate() * self.metres_per_unit);
        let widest =
            flats.iter().map(|flat| 2.0 * flat.outline.edge_distance(flat.outline.inner_point())).fold(0.0, f64::max);
        format!(
            "no model of the style {style:?} fits a flat of district {district:?}: its smallest is {:.1} x {:.1} m, and the widest flat is {widest:.1} m \
             across; widen `flats`, or give the style a smaller `scale`",
            smallest.x, smallest.y
        )
    }
}

impl PlacedModel {
    /// With no height given, it is as large as its block allows.
    pub fn raise(&self, flat: &Flat, block: &Block, grade: &dyn Surface) -> std::result::Result<Building, Problem> {
        let facing = self.rotation.map_or(flat.facing, |degrees| heading(degrees.to_radians()).rotate(Point::NEG_Y));
        let fitted = |scale: f64| stand(&self.model, scale, flat, facing, false);
        let widest = flat.outline.bounds().size().length() / self.model.size.truncate().max_element();
        let largest = std::iter::successors(Some(widest), |scale| Some(scale * 0.97)).take(200).find_map(fitted);
        let most = largest.as_ref().map_or(0.0, |standing| standing.scale * self.model.size.z);
        let standing = self.height.map_or(largest, |height| fitted(height / self.model.size.z));
        let message = || {
            format!(
                "{} does not fit its block; `height` can be at most {:.0} m there",
                self.model.path.display(),
                most.floor()
            )
        };
        standing
            .map(|standing| building(standing, "model", flat, block, grade))
            .ok_or_else(|| Problem { path: self.field.clone(), message: message() })
    }
}

/// Near the street if asked and possible, and otherwise in the middle of the flat.
fn stand(model: &Arc<Model>, scale: f64, flat: &Flat, facing: Point, is_near_street: bool) -> Option<Standing> {
    let middle = flat.outline.inner_point();
    let forward = middle + facing * ((flat.front - middle).dot(facing) - 2.5 * MARGIN_M - model.size.y * scale / 2.0);
    let fits = |standing: &Standing| {
        let outline = standing.outline();
        let is_clear = |(a, b): (Point, Point)| {
            !ring::contains(&outline, a)
                && ring::edges(&outline).all(|(c, d)| line::segment_gap(a, b, c, d) >= MARGIN_M)
        };
        flat.outline.contains(standing.centre) && flat.outline.edges().all(is_clear)
    };
    let centres = is_near_street.then_some(forward).into_iter().chain([middle]);
    centres.map(|centre| Standing { model: model.clone(), centre: snap(centre), facing, scale }).find(fits)
}

/// It stands level with the highest ground under it.
fn building(standing: Standing, style: &str, flat: &Flat, block: &Block, grade: &dyn Surface) -> Building {
    let outline: Vec<Point> = standing.outline().into_iter().map(snap).collect();
    let ground = outline.iter().map(|&corner| grade.height(corner)).fold(f64::MIN, f64::max);
    let height = snap_length(standing.model.size.z * standing.scale).max(0.001);
    let floors = (height / STOREY_M).round().max(1.0);
    Building {
        id: flat.id.replacen("flat", "building", 1),
        flat: 0,
        door: snap(outline[0].midpoint(outline[1])).extend(0.0),
        tiers: vec![Tier { outline: outline.clone().into(), floors: floors as u32 }],
        footprint: outline.into(),
        base: 0.0,
        height,
        floors: floors as u32,
        style: block.style.clone(),
        bay: STOREY_M,
        topping: None,
        podium: None,
        landmark: None,
        mapped: None,
        ground_storey: height / floors,
        storey: height / floors,
        roof: Roof::Flat,
        roof_height: 0.0,
        seed: flat.row_seed.named(&flat.id),
        model: Some((style.into(), standing)),
    }
    .set_down(flat, ground)
}
