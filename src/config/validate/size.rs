//! The limits on a city's size, so that one too large to plan is refused before any work is done.

use super::Checker;
use crate::config::{Area, BuiltIn, Config, District, Flats, Pair, Streets};
use crate::geom::{Bounds, Point, SpatialIndex, heading, line, ring};
use std::collections::HashMap;

pub(super) const LARGEST_CITY_KM2: f64 = 400.0;
const MOST_BLOCKS: f64 = 250_000.0;
const MOST_FLATS: f64 = 3_000_000.0;
/// Of all the segments of `extra_streets` that reach their district's bounding box, each at its whole length.
const LONGEST_DRAWN_KM: f64 = 10_000.0;
/// Pairs of drawn segments that cross or touch, in any square of this size and in all.
const CROWD_SQUARE_M: f64 = 100.0;
const MOST_MEETINGS_IN_A_SQUARE: u32 = 300;
const MOST_MEETINGS: u32 = 200_000;

impl Checker {
    pub(super) fn size_limits(&mut self, config: &Config) {
        let area_of = |area: &Area| ring::signed_area(&area.outline());
        let names = config.style_names();
        let counts = |district: &District, area: f64| {
            let name = names.find(&district.buildings.style).unwrap_or_default();
            let own = config.styles.get(name).map(|spec| spec.resolve(name, config.version).flat_width);
            expected_counts(
                district,
                area,
                own.unwrap_or_else(|| name.parse().unwrap_or(BuiltIn::Townhouse).style().flat_width),
            )
        };
        let written: Vec<[f64; 3]> = config.districts.iter().map(|it| counts(it, area_of(&it.area))).collect();
        let mut zoned: Vec<[f64; 3]> = Vec::new();
        if let Some(zoning) = &config.zoning {
            let per_share = area_of(&zoning.area) / zoning.mix.iter().map(|kind| kind.share).sum::<f64>();
            let one_block = Area::Rect { center: (0.0, 0.0), size: Pair(1.0, 1.0), rotation: 0.0 };
            zoned.extend(
                zoning
                    .mix
                    .iter()
                    .map(|kind| counts(&kind.district(String::new(), one_block.clone()), kind.share * per_share)),
            );
        }
        let total = |parts: &[[f64; 3]], i: usize| parts.iter().map(|part| part[i]).sum::<f64>();
        let [km2, blocks, flats] = [0, 1, 2].map(|i| total(&written, i) + total(&zoned, i));
        let field = |i: usize| if total(&zoned, i) > total(&written, i) { "zoning.area" } else { "districts" };
        if km2 > LARGEST_CITY_KM2 + 1e-3 {
            self.fault(field(0), format!("makes the city {km2:.1} km²; the limit is {LARGEST_CITY_KM2} km² in all"));
        } else if blocks > MOST_BLOCKS {
            let advice = "widen `spacing`, or make the area smaller";
            self.fault(field(1), format!("would make about {blocks:.0} blocks; the limit is {MOST_BLOCKS}: {advice}"));
        } else if flats > MOST_FLATS {
            let advice = "widen `flats`, or make the area smaller";
            self.fault(field(2), format!("would make about {flats:.0} flats; the limit is {MOST_FLATS}: {advice}"));
        }
        self.drawn_streets(&config.districts);
    }

    fn drawn_streets(&mut self, districts: &[District]) {
        let (mut kilometres, mut meetings) = (0.0, 0);
        for (i, district) in districts.iter().enumerate().filter(|(_, it)| !it.extra_streets.is_empty()) {
            let window = Bounds::of(&district.area.outline()).grown(1.0);
            let pairs = district.extra_streets.iter().flat_map(|street| street.points.windows(2));
            let mut segments: Vec<[Point; 2]> = pairs.map(|pair| [pair[0].into(), pair[1].into()]).collect();
            segments.retain(|&[a, b]| a != b && window.span_of(a, b).is_some());
            kilometres += segments.iter().map(|segment| line::length(segment)).sum::<f64>() / 1000.0;
            let complaint = if kilometres > LONGEST_DRAWN_KM {
                Some(format!(
                    "brings the drawn streets to {kilometres:.0} km; the limit is {LONGEST_DRAWN_KM} km in all"
                ))
            } else {
                overcrowding(&segments, &mut meetings)
            };
            if let Some(complaint) = complaint {
                return self.fault(&format!("districts[{i}].extra_streets"), complaint);
            }
        }
    }
}

/// The km², blocks and flats of a district with this many square metres.
fn expected_counts(district: &District, area: f64, usual_flat: Pair) -> [f64; 3] {
    let width = district.streets.spacing().mean();
    let (length, laid_out) = match &district.streets {
        Streets::Grid(grid) => {
            // A grid is drawn over its whole box before it is cut, at about a tenth of the cost of building on it.
            let axis = grid.rotation.map_or(district.area.axis(), |degrees| heading(degrees.to_radians()));
            let boxed = Bounds::in_frame(&district.area.outline(), axis).size().element_product();
            (grid.block_length.map_or(width, Pair::mean), area.max(boxed / 10.0))
        }
        _ => (width, area),
    };
    let frontage = 2.0 * (width + length) - 4.0 * (district.street_width + 2.0 * district.sidewalk_width);
    let flats_in_a_block = match district.flats {
        Flats::Whole => 1.0,
        Flats::Frontage { width } => frontage.max(0.0) / width.unwrap_or(usual_flat).mean(),
    };
    [area / 1e6, laid_out / (width * length), area / (width * length) * flats_in_a_block]
}

/// Counts the segments' meetings on from `total`, and says so as soon as there are too many.
fn overcrowding(segments: &[[Point; 2]], total: &mut u32) -> Option<String> {
    const TOUCH_M: f64 = 0.05;
    let mut index = SpatialIndex::new(CROWD_SQUARE_M / 2.0);
    let mut crowds: HashMap<glam::IVec2, u32> = HashMap::new();
    for (i, &[a, b]) in segments.iter().enumerate() {
        let bounds = Bounds::of(&[a, b]).grown(TOUCH_M);
        for j in index.near_line(&[a, b], TOUCH_M).into_iter().filter(|&j| bounds.meets(Bounds::of(&segments[j]))) {
            let [c, d] = segments[j];
            let (at, other) = line::closest_between(a, b, c, d);
            if at.distance(other) > TOUCH_M || j + 1 == i && d == a {
                continue;
            }
            let crowd = crowds.entry((at / CROWD_SQUARE_M).floor().as_ivec2()).or_default();
            (*crowd, *total) = (*crowd + 1, *total + 1);
            if *crowd > MOST_MEETINGS_IN_A_SQUARE {
                return Some(format!(
                    "cross too often around ({:.0}, {:.0}); the limit is {MOST_MEETINGS_IN_A_SQUARE} crossings in a square of {CROWD_SQUARE_M} m",
                    at.x, at.y
                ));
            } else if *total > MOST_MEETINGS {
                return Some(format!("cross too often; the limit is {MOST_MEETINGS} crossings in all"));
            }
        }
        index.insert_line(i, &[a, b]);
    }
    None
}
