//! Draws a plan: its land, water, streets, buildings and names.

use super::levels::{self, Level};
use super::{Colour, INK, Label, Layer, Letters, Map, Shape, unnamed};
use crate::city::{BlockUse, CityPlan, Geometry, Paved, StreetClass};
use crate::config::BuiltIn;
use crate::export::{printable, street_labels};
use crate::geom::{Bounds, Polygon};

const HEIGHT_TINTS: [Colour; 7] = [0xE6EDD6, 0xDEE8CB, 0xD6E2C0, 0xD3DCB8, 0xD5D7B3, 0xD8D2B1, 0xDBCFB5];
const LEAST_TINT_STEP_M: f64 = 10.0;
const WATER: [Colour; 2] = [0xAFD6EA, 0x9CCAE4];

impl Map {
    pub fn of_plan(plan: &CityPlan, letters: Letters) -> Self {
        let mut map =
            Self::framing(plan.piers.iter().map(|pier| pier.outline.bounds()).fold(plan.bounds(), Bounds::union));
        map.draw_heights(plan);
        map.draw_cover(plan);
        map.draw_contours(plan);
        map.draw_water(plan);
        map.draw_city(plan);
        map.draw_flyovers(plan);
        map.draw_names(plan);
        map.draw_scale_bar();
        map.draw_credit(plan.credit());
        street_labels::add(&mut map, plan, letters);
        map
    }

    fn draw_heights(&mut self, plan: &CityPlan) {
        let terrain = plan.terrain();
        let range = terrain.range();
        let lowest = terrain.sea_level().unwrap_or(range.0);
        let step = ((range.1 - lowest) / (HEIGHT_TINTS.len() + 1) as f64).max(LEAST_TINT_STEP_M);
        let levels: Vec<f64> = (1..=HEIGHT_TINTS.len()).map(|i| lowest + step * i as f64).collect();
        let land = self.parts_above(&levels, |xs, ys| terrain.elevations(xs, ys));
        for (i, (tint, above)) in HEIGHT_TINTS.into_iter().zip(&land).enumerate() {
            self.fill(&format!("land-{}", i + 1), tint, unnamed(above));
        }
    }

    fn draw_water(&mut self, plan: &CityPlan) {
        let terrain = plan.terrain();
        let seas = self.parts_above(&[0.0, 6.0], |xs, ys| terrain.unmapped_depths(xs, ys));
        self.fill("sea", WATER[0], unnamed(seas[0].iter().chain(&terrain.mapped_water(&[self.frame]))));
        self.fill("water", WATER[0], plan.water.iter().map(|water| (Some(&water.id), &water.outline)));
        self.fill("deep-sea", WATER[1], unnamed(&seas[1]));
    }

    fn draw_city(&mut self, plan: &CityPlan) {
        let written = || plan.blocks.iter().filter(|block| !plan.districts[block.district].is_mapped);
        for (land_use, colour) in
            [(BlockUse::Built, 0xECE7DC), (BlockUse::Park, 0xB5D9A0), (BlockUse::Square, 0xE9D5BE)]
        {
            let blocks = written().filter(|block| block.land_use == land_use);
            self.fill(
                &format!("{}-blocks", land_use.name()),
                colour,
                blocks.map(|block| (Some(&block.id), &block.outline)),
            );
        }
        let gardens = written().filter(|block| {
            block.land_use == BlockUse::Built && matches!(block.style.family, BuiltIn::Suburb | BuiltIn::Slabs)
        });
        self.fill("gardens", 0xDDE6CB, unnamed(gardens.flat_map(|block| &block.cores)));

        self.draw_tunnels(plan);
        let street_rank = |i: usize| match &plan.streets[i] {
            street if street.class == StreetClass::Steps => 5,
            street if street.class == StreetClass::Path => 4,
            street if street.bridge => 3,
            street if street.class == StreetClass::Road => 2,
            street => usize::from(street.class == StreetClass::Avenue),
        };
        let mut node_ranks = vec![(0, true); plan.intersections.len()];
        for street in &plan.streets {
            for node in [street.from, street.to] {
                node_ranks[node] = (
                    node_ranks[node]
                        .0
                        .max(usize::from(matches!(street.class, StreetClass::Avenue | StreetClass::Road))),
                    node_ranks[node].1 && street.bridge,
                );
            }
        }
        let rank = |paved: Paved| match paved {
            Paved::Street(i) => street_rank(i),
            Paved::Intersection(i) => {
                if node_ranks[i].1 {
                    3
                } else {
                    node_ranks[i].0
                }
            }
        };
        let on_the_ground = || plan.roadways.iter().filter(|roadway| levels::of(plan, roadway.of) == Level::Ground);
        let casing = on_the_ground()
            .map(|roadway| Shape { id: None, lines: self.lines(Geometry::Area(&roadway.outline)) })
            .collect();
        self.layers.push(Layer { name: "kerbs".into(), fill: None, stroke: Some((0xB4AC9E, 1.7)), shapes: casing });
        for (wanted, (name, colour)) in [
            ("streets", 0xFFFFFF),
            ("avenues", 0xFCE3A1),
            ("roads", 0xF6BE86),
            ("bridges", 0xE2BF7C),
            ("paths", 0xEDE6DA),
            ("steps", 0xD98F7A),
        ]
        .into_iter()
        .enumerate()
        {
            let roadways = on_the_ground().filter(|roadway| rank(roadway.of) == wanted);
            // A hairline of the same colour hides the seams between neighbours.
            self.fill(name, colour, roadways.map(|roadway| (Some(&roadway.id), &roadway.outline))).stroke =
                Some((colour, 0.7));
        }
        let rounds = plan.intersections.iter().filter_map(|node| node.roundabout);
        let islands: Vec<Polygon> = rounds.map(|round| round.circle(0.55 * round.radius).into()).collect();
        if !islands.is_empty() {
            self.fill("roundabouts", 0xB5D9A0, unnamed(&islands));
        }
        if !plan.piers.is_empty() {
            self.fill("piers", 0xA98A62, plan.piers.iter().map(|pier| (Some(&pier.id), &pier.outline)));
        }
        self.draw_railways_and_trees(plan);
        let styles = [
            (BuiltIn::Downtown, 0x9D9BAB),
            (BuiltIn::Townhouse, 0xD0AE9A),
            (BuiltIn::Suburb, 0xBFAA9A),
            (BuiltIn::Industrial, 0xB3B0B4),
            (BuiltIn::Mediterranean, 0xE0CDB4),
            (BuiltIn::Timbered, 0xC79C84),
            (BuiltIn::Brownstone, 0xB08E80),
            (BuiltIn::Slabs, 0xBDBDB4),
        ];
        let hairline = (0.35 * self.pixels_per_metre).min(0.6);
        for (style, colour) in styles {
            let buildings = plan.buildings.iter().filter(|building| building.style.family == style);
            self.fill(style.name(), colour, buildings.map(|building| (Some(&building.id), &building.footprint)))
                .stroke = Some((colour - 0x222222, hairline));
        }
    }

    fn draw_names(&mut self, plan: &CityPlan) {
        for district in plan.districts.iter().filter(|district| !district.is_mapped) {
            let room = district.outline.area().sqrt() * self.pixels_per_metre;
            let text = printable(&district.name);
            let size = (1.7 * room / text.chars().count() as f64).clamp(0.55 * self.text_size(), self.text_size());
            self.labels.push(Label {
                text,
                at: self.pixel(district.outline.inner_point()),
                size,
                colour: INK,
                angle: 0.0,
            });
        }
    }
}
