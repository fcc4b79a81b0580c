//! A map's woods, fields and beaches, where they lie beyond its town, on the landscape.

use crate::city::CityPlan;
use crate::city::land::Cover;
use crate::construction::cover_finish;
use crate::geom::{Bounds, Point, ring};
use crate::mesh::Colour;
use crate::terrain::{Block, Column};

/// The landscape's grass is darker than its tint, and a town's lawn is not.
const TINT_GAIN: f64 = 1.15;

struct Cut {
    cover: Cover,
    colour: Colour,
    bounds: Bounds,
    edges: Vec<(Point, Point)>,
}

/// The patches of one area, each with only the edges that matter there.
pub struct MappedCover(Vec<Cut>);

impl MappedCover {
    pub fn within(plan: &CityPlan, area: Bounds) -> Self {
        let mut cuts = Vec::new();
        for patch in plan.land.patches.near(area) {
            let rings: Vec<Vec<Point>> = patch.outline.rings().map(|it| ring::abridged(it, area)).collect();
            cuts.push(Cut {
                cover: patch.cover,
                colour: cover_finish(plan.terrain().region(), patch.cover, Some(patch)).colour.shaded(TINT_GAIN),
                bounds: patch.outline.bounds(),
                edges: rings.iter().flat_map(|it| ring::edges(it)).collect(),
            });
        }
        Self(cuts)
    }

    pub fn column(&self, point: Point, wild: Column) -> Column {
        let holds = |cut: &&Cut| cut.bounds.contains(point) && ring::encloses(cut.edges.iter().copied(), point);
        let Some(cut) = self.0.iter().find(holds) else { return wild };
        if wild.water.is_some() {
            return wild;
        }
        let green = |woods: f64| Column { surface: Block::Grass, tint: cut.colour, woods, ..wild };
        let bare = |surface: Block| Column { surface, woods: 0.0, ..wild };
        match cut.cover {
            Cover::Wood => Column { tint: wild.tint, ..green(0.75) },
            Cover::Scrub => Column { woods: 0.15, ..wild },
            Cover::Park | Cover::Cemetery | Cover::Orchard => green(0.2),
            Cover::Field | Cover::Meadow | Cover::Grass | Cover::Pitch(_) => green(0.0),
            Cover::Sand => bare(Block::Sand),
            Cover::Rock => bare(Block::Stone),
            Cover::Earth => bare(Block::Dirt),
            Cover::Pier | Cover::Ballast => bare(Block::Gravel),
            _ => bare(wild.surface),
        }
    }
}
