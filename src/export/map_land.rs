//! A mapped town's land on the drawn plan.

use super::map::{Colour, Layer, Map, Shape};
use crate::city::CityPlan;
use crate::city::land::{Cover, SpotKind};
use crate::config::Pair;
use crate::geom::boolean::{self, rings};
use crate::geom::{Point, Polygon, ring};

/// Each layer's name and colour, from the bottom up.
const LAYERS: [(&str, Colour); 14] = [
    ("yards", 0xE4DFDF),
    ("fields", 0xEDEBC8),
    ("woods", 0x9FC78E),
    ("scrub", 0xC2D3A2),
    ("parks", 0xB5D9A0),
    ("cemeteries", 0xADCBAE),
    ("bare-ground", 0xDAD1BC),
    ("sand", 0xF2E5BC),
    ("squares", 0xE9D5BE),
    ("car-parks", 0xDCDCDE),
    ("grass", 0xC5E2AC),
    ("pitches", 0x9DD3B4),
    ("ballast", 0xCFC9C2),
    ("ponds", 0xAFD6EA),
];

fn layer_of(cover: Cover) -> &'static str {
    match cover {
        Cover::Yard | Cover::Paving => "yards",
        Cover::Field | Cover::Orchard => "fields",
        Cover::Wood => "woods",
        Cover::Scrub => "scrub",
        Cover::Park | Cover::Gardens => "parks",
        Cover::Cemetery => "cemeteries",
        Cover::Earth | Cover::Rock => "bare-ground",
        Cover::Sand => "sand",
        Cover::Square | Cover::Pier => "squares",
        Cover::Parking => "car-parks",
        Cover::Grass | Cover::Meadow | Cover::Flowers => "grass",
        Cover::Pitch(_) | Cover::Playground => "pitches",
        Cover::Ballast => "ballast",
        Cover::Pond | Cover::Pool | Cover::Fountain => "ponds",
    }
}

impl Map {
    /// What lies under the water and the streets.
    pub(super) fn draw_cover(&mut self, plan: &CityPlan) {
        const TOWN: Colour = 0xEDE9DE;
        let blocks = plan.blocks.iter().filter(|block| plan.districts[block.district].is_mapped);
        // A hairline hides the seams where a large block is cut up.
        self.fill("mapped-blocks", TOWN, blocks.map(|block| (Some(&block.id), &block.outline))).stroke =
            Some((TOWN, 0.7));
        let (patches, frame) = (&plan.land.patches, self.frame);
        let rank = |i: usize| LAYERS.iter().position(|layer| layer.0 == layer_of(patches.all[i].cover));
        let mut shown = vec![Vec::new(); LAYERS.len()];
        for i in patches.numbers_near(frame) {
            // An earlier patch covers this one, whichever layer it is drawn in.
            let outline = &patches.all[i].outline;
            let over = patches.numbers_near(outline.bounds()).filter(|&j| j < i && rank(j) < rank(i));
            let own = boolean::difference(outline.rings(), rings(over.map(|j| &patches.all[j].outline)));
            shown[rank(i).unwrap_or_default()].extend(own);
        }
        for ((name, colour), outlines) in LAYERS.into_iter().zip(shown).filter(|it| !it.1.is_empty()) {
            let joined = boolean::intersection(rings(&outlines), [frame.corners()]);
            self.fill(name, colour, joined.iter().map(|area| (None, area)));
        }
    }

    /// A map's woods and town hide the tints of height.
    pub(super) fn draw_contours(&mut self, plan: &CityPlan) {
        const INTERVALS_M: [f64; 5] = [5.0, 10.0, 20.0, 50.0, 100.0];
        const MOST_LINES: f64 = 40.0;
        let terrain = plan.terrain();
        let Pair(low, high) = terrain.range();
        if plan.extract.is_none() || low == high {
            return;
        }
        let interval =
            INTERVALS_M.into_iter().find(|it| high - low < MOST_LINES * it).unwrap_or((high - low) / MOST_LINES);
        let levels: Vec<f64> =
            ((low / interval) as i32 + 1..=(high / interval) as i32).map(|i| f64::from(i) * interval).collect();
        let above = self.parts_above(&levels, |xs, ys| terrain.elevations(xs, ys));
        let layer = self.fill("contours", 0, above.iter().flatten().map(|area| (None, area)));
        (layer.fill, layer.stroke) = (None, Some((0xB9AC8C, 0.45)));
    }

    /// What lies over them.
    pub(super) fn draw_railways_and_trees(&mut self, plan: &CityPlan) {
        const CROWN_RADIUS_M: f64 = 2.2;
        let tracks = plan.land.tracks.all.chunk_by(|a, b| a.ends[1] == b.ends[0]);
        let line = |run: &[crate::city::land::Track]| -> Vec<Point> {
            [run[0].ends[0]].into_iter().chain(run.iter().map(|it| it.ends[1])).map(|it| self.pixel(it)).collect()
        };
        let shapes: Vec<Shape> = tracks.map(|run| Shape { id: None, lines: vec![line(run)] }).collect();
        if !shapes.is_empty() {
            let stroke = Some((0x77736E, self.pixels_per_metre.max(0.8)));
            self.layers.push(Layer { name: "railways".into(), fill: None, stroke, shapes });
        }
        let trees = plan.land.spots.all.iter().filter(|spot| matches!(spot.kind, SpotKind::Tree(..)));
        let crowns: Vec<Polygon> = trees.map(|tree| ring::circle(tree.at, CROWN_RADIUS_M, 8).into()).collect();
        if !crowns.is_empty() {
            self.fill("trees", 0x86B573, crowns.iter().map(|crown| (None, crown)));
        }
    }
}
