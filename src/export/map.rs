//! A map of the plan as layers of shapes and labels, which SVG and PNG both draw.

mod levels;

use crate::city::{BlockUse, CityPlan, Feature, Geometry, Paved, PlanDiff, StreetClass};
use crate::config::BuiltIn;
use crate::geom::{Bounds, Point, Polygon, contour, ring};
use levels::Level;

/// `0xRRGGBB`.
pub type Colour = u32;

const PAPER: Colour = 0xEEF1E2;
pub const INK: Colour = 0x33373D;
const HEIGHT_TINTS: [Colour; 7] = [0xE6EDD6, 0xDEE8CB, 0xD6E2C0, 0xD3DCB8, 0xD5D7B3, 0xD8D2B1, 0xDBCFB5];
const LEAST_TINT_STEP_M: f64 = 10.0;
const WATER: [Colour; 2] = [0xAFD6EA, 0x9CCAE4];

pub struct Map {
    /// In pixels.
    pub size: Point,
    pub layers: Vec<Layer>,
    pub labels: Vec<Label>,
    /// The ground that it shows.
    pub frame: Bounds,
    pub(super) pixels_per_metre: f64,
    pub(super) paper: Colour,
    /// Whether its labels have a white edge.
    pub(super) has_halos: bool,
    pub(super) credit: Option<&'static str>,
}

/// What a map's labels may be spelt with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Letters {
    /// Whoever shows it brings the fonts.
    Any,
    BuiltIn,
}

pub struct Layer {
    pub name: String,
    pub fill: Option<Colour>,
    /// A colour and a width in pixels.
    pub stroke: Option<(Colour, f64)>,
    pub shapes: Vec<Shape>,
}

pub struct Shape {
    pub id: Option<String>,
    /// In pixels, with y down. A closed line repeats its first point.
    pub lines: Vec<Vec<Point>>,
}

/// Text centred on a point.
pub struct Label {
    pub text: String,
    pub at: Point,
    pub size: f64,
    pub colour: Colour,
    /// Clockwise, in radians.
    pub angle: f64,
}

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
        super::street_labels::add(&mut map, plan, letters);
        map
    }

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

    fn framing(city: Bounds) -> Self {
        let city = if city.is_empty() { Bounds::around(Point::ZERO, 1000.0) } else { city };
        let longest = city.size().max_element();
        let half = city.size().max(Point::splat(0.3 * longest)) / 2.0 + 0.07 * longest;
        let pixels_per_metre = (longest * 0.8).clamp(1400.0, 3200.0) / (2.0 * half.max_element());
        let frame = Bounds { min: city.centre() - half, max: city.centre() + half };
        Self { has_halos: true, ..Self::blank(frame, pixels_per_metre, PAPER) }
    }

    pub(super) fn blank(frame: Bounds, pixels_per_metre: f64, paper: Colour) -> Self {
        Self {
            size: (frame.size() * pixels_per_metre).round(),
            layers: Vec::new(),
            labels: Vec::new(),
            frame,
            pixels_per_metre,
            paper,
            has_halos: false,
            credit: None,
        }
    }

    /// For each level, the parts of the frame where `values` is above it.
    pub(super) fn parts_above(&self, levels: &[f64], values: impl Fn(&[f64], &[f64]) -> Vec<f64>) -> Vec<Vec<Polygon>> {
        let cell_size = self.frame.size().max_element() / 320.0;
        contour::parts_above(self.frame.cells(cell_size * f64::from(contour::TILE_CELLS)), cell_size, levels, values)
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
            let text = super::printable(&district.name);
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

    fn draw_scale_bar(&mut self) {
        let rough = self.frame.size().x / 5.0;
        let decade = libm::pow(10.0, libm::log10(rough).floor());
        let metres =
            [5.0, 2.0, 1.0].map(|step| step * decade).into_iter().find(|&length| length <= rough).unwrap_or(decade);
        let size = 0.7 * self.text_size();
        let (left, length, tick) = (
            Point::new(1.5 * size, self.size.y - size),
            Point::X * metres * self.pixels_per_metre,
            Point::Y * size / 2.5,
        );
        let bar = Shape { id: None, lines: vec![vec![left - tick, left, left + length, left + length - tick]] };
        self.layers.push(Layer {
            name: "scale-bar".into(),
            fill: None,
            stroke: Some((INK, size / 9.0)),
            shapes: vec![bar],
        });
        let text = if metres >= 1000.0 { format!("{} km", metres / 1000.0) } else { format!("{metres} m") };
        self.labels.push(Label { text, at: left + length / 2.0 - 2.0 * tick, size, colour: INK, angle: 0.0 });
    }

    pub(super) fn draw_credit(&mut self, credit: Option<&'static str>) {
        self.credit = credit;
        if credit.is_some() {
            let (text, size) = (crate::import::osm::SHORT_CREDIT.into(), 0.55 * self.text_size());
            let label = Label { text, at: self.size, size, colour: INK, angle: 0.0 };
            self.labels.push(Label { at: self.size - Point::new(label.length() / 2.0 + size, size), ..label });
        }
    }

    fn text_size(&self) -> f64 {
        self.size.max_element() / 60.0
    }

    pub(super) fn pixel(&self, point: Point) -> Point {
        Point::new(point.x - self.frame.min.x, self.frame.max.y - point.y) * self.pixels_per_metre
    }

    fn lines(&self, geometry: Geometry) -> Vec<Vec<Point>> {
        match geometry {
            Geometry::Point(point) => vec![ring::closed(&ring::circle(self.pixel(point.truncate()), 3.0, 10))],
            Geometry::Line(points) => vec![points.iter().map(|point| self.pixel(point.truncate())).collect()],
            Geometry::Area(area) => area
                .rings()
                .map(|outline| ring::closed(outline).into_iter().map(|point| self.pixel(point)).collect())
                .collect(),
        }
    }

    pub(super) fn fill<'a>(
        &mut self,
        name: &str,
        colour: Colour,
        areas: impl Iterator<Item = (Option<&'a String>, &'a Polygon)>,
    ) -> &mut Layer {
        let shapes =
            areas.map(|(id, area)| Shape { id: id.cloned(), lines: self.lines(Geometry::Area(area)) }).collect();
        self.layers.push_mut(Layer { name: name.into(), fill: Some(colour), stroke: None, shapes })
    }
}

fn unnamed<'a>(
    areas: impl IntoIterator<Item = &'a Polygon>,
) -> impl Iterator<Item = (Option<&'a String>, &'a Polygon)> {
    areas.into_iter().map(|area| (None, area))
}
