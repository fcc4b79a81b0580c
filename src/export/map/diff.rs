//! Draws the difference between two plans.

use super::{Label, Layer, Map, Shape, unnamed};
use crate::city::{CityPlan, Feature, PlanDiff};
use crate::geom::Point;

impl Map {
    /// The later plan in grey, with what was removed, changed and added in colour.
    pub fn of_diff(before: &CityPlan, after: &CityPlan, diff: &PlanDiff) -> Self {
        let mut map = Self::framing(before.bounds().union(after.bounds()));
        map.fill("paving", 0xFFFFFF, unnamed(&after.ground.extent));
        map.fill("blocks", 0xE2E2DF, unnamed(after.blocks.iter().map(|block| &block.outline)));
        map.fill("buildings", 0xCACAC7, unnamed(after.buildings.iter().map(|building| &building.footprint)));
        let kinds = [
            ("removed", 0xD6403A, before, &diff.removed),
            ("changed", 0xE39B1B, after, &diff.changed),
            ("added", 0x1F8FBF, after, &diff.added),
        ];
        for (i, (name, colour, plan, ids)) in kinds.into_iter().enumerate() {
            let listed =
                || plan.features().filter(|feature| ids.binary_search_by(|id| id.as_str().cmp(feature.id())).is_ok());
            let shapes = |is_solid: bool| {
                let chosen = listed()
                    .filter(|feature| matches!(feature, Feature::Building(_) | Feature::Intersection(_)) == is_solid);
                chosen
                    .map(|feature| Shape { id: Some(feature.id().into()), lines: map.lines(feature.geometry()) })
                    .collect()
            };
            let layers = [
                Layer {
                    name: format!("{name}-outlines"),
                    fill: None,
                    stroke: Some((colour, 1.0)),
                    shapes: shapes(false),
                },
                Layer { name: name.into(), fill: Some(colour), stroke: None, shapes: shapes(true) },
            ];
            map.layers.extend(layers);
            let at = Point::new(map.size.x * (0.25 + 0.25 * i as f64), map.text_size() * 1.2);
            map.labels.push(Label {
                text: format!("{} {name}", ids.len()),
                at,
                size: map.text_size(),
                colour,
                angle: 0.0,
            });
        }
        map.draw_scale_bar();
        map.draw_credit(after.credit().or(before.credit()));
        map
    }
}
