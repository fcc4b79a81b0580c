//! The districts to plan, written and generated, in an order that the config's order does not affect.

pub mod arteries;
pub mod landform;
pub mod lattice;
pub mod neighbours;
mod shopping;
pub mod soundings;
pub mod zoning;

use crate::city::plan::kit::PlacedModel;
use crate::city::plan::library::{Architecture, Library};
use crate::city::plan::memo::Zoned;
use crate::city::plan::{Roundabout, ids};
use crate::config::{BuiltIn, Config, District, Problem};
use crate::error::Result;
use crate::geom::boolean::Corner;
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, boolean, ring};
use crate::noise::Seed;
use crate::terrain::Terrain;
use std::sync::Arc;

/// Outlines that miss or overlap by less than this share one avenue.
pub const SHARING_DISTANCE_M: f64 = 2.0;

/// A district with its outline and seed worked out.
#[derive(Debug, Clone)]
pub struct Site {
    pub spec: District,
    pub version: u32,
    pub slug: String,
    pub outline: Vec<Point>,
    pub bounds: Bounds,
    /// Its middle, and about how far its corners are from there. From version 2, a small edit moves neither.
    pub heart: Point,
    pub radius: f64,
    /// An open outline has a street wherever it comes within this distance of one of these segments.
    pub contacts: Vec<([Point; 2], f64)>,
    /// Where roads arrive at an open outline.
    pub road_ends: Vec<Point>,
    pub shopping: shopping::ShoppingStreets,
    /// Its own, and those of its neighbours that reach it.
    pub roundabouts: Vec<Roundabout>,
    pub seed: Seed,
    /// Its number in the config's `districts`. A generated district has none.
    pub written: Option<usize>,
    pub style: Arc<Architecture>,
    pub placed_models: Vec<PlacedModel>,
}

impl Site {
    pub fn new(spec: District, version: u32, city_seed: Seed, written: Option<usize>) -> Self {
        let outline = spec.area.outline();
        let seed = spec.seed.map_or(city_seed.named("district").named(&spec.name), Seed);
        let bounds = Bounds::of(&outline);
        let (heart, radius) = if version == 1 {
            (bounds.centre(), bounds.size().length() / 2.0)
        } else {
            let octaves = libm::log2(0.71 * ring::signed_area(&outline).sqrt());
            (rounded_to(Polygon::from(outline.clone()).inner_point(), 50.0), libm::exp2((2.0 * octaves).round() / 2.0))
        };
        Self {
            slug: ids::slug(&spec.name),
            bounds,
            heart,
            radius,
            contacts: Vec::new(),
            road_ends: Vec::new(),
            shopping: shopping::ShoppingStreets::of(&spec, bounds),
            roundabouts: Vec::new(),
            outline,
            seed,
            spec,
            version,
            written,
            style: Architecture::built_in(BuiltIn::Townhouse),
            placed_models: Vec::new(),
        }
    }

    /// Whether a point of a block's outline is on the district's, where no street follows it.
    pub fn is_on_open_edge(&self, point: Point) -> bool {
        self.spec.is_open() && ring::closest(&self.outline, point).distance(point) < 0.1
    }

    /// With one of the fields of a written district.
    pub fn problem_with(&self, field: &str, complaint: String) -> Problem {
        let path = format!("districts[{}].{field}", self.written.unwrap_or_default());
        Problem { message: format!("`{path}` {complaint}"), path }
    }

    pub fn problem(&self, message: String) -> Problem {
        Problem { path: self.written.map_or("zoning.area".into(), |i| format!("districts[{i}].area")), message }
    }
}

/// The nearby point of a lattice. The change from one to the next comes at no round number, where an edit is likely.
pub fn rounded_to(point: Point, step: f64) -> Point {
    (point / step + 0.474).floor() * step
}

/// `zoned` is what `zoning` last made on this terrain, and is brought up to date.
pub fn resolve(
    config: &Config,
    terrain: &Terrain,
    library: &Library,
    arteries: zoning::Arteries,
    zoned: &mut Zoned,
) -> Result<Vec<Site>> {
    let site = |(i, spec): (usize, &District)| Site::new(spec.clone(), config.version, Seed(config.seed), Some(i));
    let mut sites: Vec<Site> = config.districts.iter().enumerate().map(site).collect();
    let overlaps = overlaps(&sites);
    if !overlaps.is_empty() {
        return Err(config.reject(&overlaps));
    }
    sites.sort_by(|a, b| a.slug.cmp(&b.slug));
    if let Some(spec) = &config.zoning {
        let seed = zoning::seed(config, spec);
        let key = format!("{:?}", (spec, seed, sites.iter().map(|it| (&it.slug, &it.outline)).collect::<Vec<_>>()));
        if zoned.key != key {
            let filled = zoning::fill(config, spec, arteries, &sites, terrain);
            *zoned = Zoned { key, districts: filled.map_err(|problem| config.reject(&[problem]))? };
        }
        sites.extend(zoned.districts.iter().map(|spec| Site::new(spec.clone(), config.version, seed, None)));
    }
    let names = config.style_names();
    for site in &mut sites {
        if let Some(name) = names.find(&site.spec.buildings.style) {
            site.style = library.styles[name].clone();
        }
        site.placed_models = site.written.map_or(Vec::new(), |i| library.placed_models[i].clone());
    }
    neighbours::widen_overlapped_edges(&mut sites);
    neighbours::find_contacts(&mut sites);
    Ok(sites)
}

fn overlaps(sites: &[Site]) -> Vec<Problem> {
    let interior = |site: &Site| boolean::offset(&[site.outline.clone().into()], -SHARING_DISTANCE_M, Corner::Round);
    let interiors: Vec<Vec<Polygon>> = sites.iter().map(interior).collect();
    let intrusion =
        |i: usize, j: usize| boolean::intersection(boolean::rings(&interiors[i]), [&sites[j].outline]).pop();
    let index = SpatialIndex::of_bounds(300.0, sites.iter().map(|site| site.bounds));
    let earlier = |j: usize| index.near(sites[j].bounds).into_iter().take_while(move |&i| i < j).map(move |i| (i, j));
    let pairs = (0..sites.len()).flat_map(earlier);
    let problem = |(i, j): (usize, usize)| {
        let at = intrusion(i, j).or_else(|| intrusion(j, i))?.inner_point();
        Some(sites[j].problem(format!(
            "districts {:?} and {:?} overlap around ({:.0}, {:.0}); outlines may touch, or overlap by under 2 m",
            sites[i].spec.name, sites[j].spec.name, at.x, at.y
        )))
    };
    pairs.filter(|&(i, j)| sites[i].bounds.meets(sites[j].bounds)).filter_map(problem).take(20).collect()
}
