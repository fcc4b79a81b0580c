//! Fills an area with districts. Arteries cut it up, and each part is given a kind.

use super::Site;
use super::soundings::Soundings;
use crate::city::plan::ids;
use crate::config::{Area, Config, District, Near, Problem, Quarter, Streets, Zoning};
use crate::geom::boolean::Corner;
use crate::geom::{Point, Polygon, boolean};
use crate::noise::Seed;
use crate::terrain::Terrain;
use std::collections::HashSet;

/// Water narrower than twice this stays within districts, and is bridged.
const NARROW_WATER_M: f64 = 70.0;
/// How closely outlines follow the coast, and how far inland they keep.
const COAST_TOLERANCE_M: f64 = 22.0;
/// A part with no room for a disc of this radius is left as it is.
const THINNEST_PART_M: f64 = 30.0;

/// Land between arteries.
pub struct Part {
    pub outline: Polygon,
    /// Decides its luck.
    pub key: String,
    /// Its name, before its kind's.
    pub prefix: String,
    /// The degrees by which a grid on it is turned, unless its kind says.
    pub rotation: Option<f64>,
}

/// Cuts land into parts, and says where their centre is.
pub type Arteries = fn(Vec<Polygon>, &Zoning, Seed) -> (Point, Vec<Part>);

pub fn is_too_thin(part: &Polygon) -> bool {
    // Insetting a finely drawn outline costs the square of its corners.
    const MOST_CORNERS: usize = 500;
    let rough = if part.outer.len() > MOST_CORNERS { part.simplified(0.02) } else { part.clone() };
    boolean::offset(&[rough], -THINNEST_PART_M, Corner::Round).is_empty()
}

pub fn seed(config: &Config, zoning: &Zoning) -> Seed {
    zoning.seed.map_or(Seed(config.seed).named("zoning"), Seed)
}

pub fn fill(
    config: &Config,
    zoning: &Zoning,
    arteries: Arteries,
    written: &[Site],
    terrain: &Terrain,
) -> Result<Vec<District>, Problem> {
    let seed = seed(config, zoning);
    let outline = zoning.area.outline();
    let water = Soundings(terrain).in_outline(&outline);
    let sea = open_water(&water);
    let taken = written.iter().map(|site| &site.outline);
    let land = boolean::difference([&outline], boolean::rings(&sea).chain(taken));
    let (centre, mut parts) = arteries(land, zoning, seed);
    parts.retain(|Part { outline: part, .. }| {
        boolean::total_area(&boolean::difference(part.rings(), boolean::rings(&water))) > 0.3 * part.area()
    });
    if parts.is_empty() && written.is_empty() {
        let message =
            "`zoning.area` has no dry land wide enough for a district; enlarge it or move it off the water".into();
        return Err(Problem { path: "zoning.area".into(), message });
    }

    let kinds = choose_kinds(&parts, zoning, centre, &water, seed);
    let mut slugs: HashSet<String> = written.iter().map(|site| site.slug.clone()).collect();
    let district = |(part, kind): (Part, &Quarter)| {
        let plain = format!("{} {}", part.prefix, kind.name);
        let mut names = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain} {number}")));
        let name = names.find(|name| !slugs.contains(&ids::slug(name))).unwrap_or_default();
        slugs.insert(ids::slug(&name));
        let area = Area::Polygon { points: part.outline.outer.iter().map(|corner| (corner.x, corner.y)).collect() };
        let mut spec = kind.district(name, area);
        if let Streets::Grid(grid) = &mut spec.streets {
            grid.rotation = grid.rotation.or(part.rotation);
        }
        spec
    };
    Ok(parts.into_iter().zip(kinds).map(district).collect())
}

/// The water that districts end at, with a coast simple enough for an avenue to follow.
fn open_water(water: &[Polygon]) -> Vec<Polygon> {
    let rough: Vec<Polygon> = water.iter().map(|water| water.simplified(4.0)).collect();
    let mut wide = boolean::offset(&boolean::union(boolean::rings(&rough)), -NARROW_WATER_M, Corner::Round);
    wide.retain(|part| part.area() > NARROW_WATER_M * NARROW_WATER_M);
    let grown = boolean::offset(&wide, NARROW_WATER_M + COAST_TOLERANCE_M + 6.0, Corner::Round);
    let simple: Vec<Polygon> = grown.iter().map(|part| part.simplified(COAST_TOLERANCE_M)).collect();
    boolean::union(boolean::rings(&simple))
}

/// Each kind in turn takes the parts that suit it best, until it has its share of the area.
fn choose_kinds<'a>(
    parts: &[Part],
    zoning: &'a Zoning,
    centre: Point,
    water: &[Polygon],
    seed: Seed,
) -> Vec<&'a Quarter> {
    let mix: Vec<&Quarter> = zoning.mix.iter().filter(|kind| kind.share > 0.0).collect();
    let area_per_share =
        parts.iter().map(|part| part.outline.area()).sum::<f64>() / mix.iter().map(|kind| kind.share).sum::<f64>();
    let misfit = |part: &Part, near: Near| {
        let middle = part.outline.centroid();
        let luck = seed.named(&part.key).named("kind").unit();
        let to_water = || {
            water.iter().filter(|water| water.area() > 1e4).map(|water| water.edge_distance(middle)).reduce(f64::min)
        };
        match near {
            Near::Center => middle.distance(centre) * (0.9 + 0.2 * luck),
            Near::Water => to_water().unwrap_or(-middle.distance(centre)) + 0.3 * zoning.district_size * luck,
            Near::Edge => -middle.distance(centre),
            Near::Anywhere => luck,
        }
    };
    let mut kinds = vec![mix[mix.len() - 1]; parts.len()];
    let mut open: Vec<usize> = (0..parts.len()).collect();
    // What one kind gets too much or too little is made up by the next.
    let mut owed = 0.0;
    for (rank, &kind) in mix.iter().enumerate() {
        owed += kind.share * area_per_share;
        open.sort_by_cached_key(|&i| (-1000.0 * misfit(&parts[i], kind.near)) as i64);
        while let Some(&i) =
            open.last().filter(|&&i| owed > parts[i].outline.area() / 2.0 || rank == 0 && open.len() == parts.len())
        {
            owed -= parts[i].outline.area();
            kinds[i] = kind;
            open.pop();
        }
    }
    kinds
}
