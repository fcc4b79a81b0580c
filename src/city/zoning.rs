//! Fills an area with districts. Straight arteries cut it up, long ones first, and each part is given a kind.

use super::ids;
use super::site::Site;
use super::water::Soundings;
use crate::config::{Area, Near, Problem, Quarter, Zoning};
use crate::geom::boolean::{self, Corner};
use crate::geom::{Bounds, Point, Polygon, angle_of, heading, ring};
use crate::noise::Seed;
use crate::terrain::Terrain;
use std::collections::HashSet;

/// Water narrower than twice this stays within districts, and is bridged.
const NARROW_WATER_M: f64 = 70.0;
/// How closely outlines follow the coast, and how far inland they keep.
const COAST_TOLERANCE_M: f64 = 22.0;
/// A part with no room for a disc of this radius is left as it is.
const THINNEST_PART_M: f64 = 30.0;

pub fn fill(zoning: &Zoning, seed: Seed, written: &[Site], terrain: &Terrain) -> Result<Vec<Site>, Problem> {
    let outline = zoning.area.outline();
    let water = Soundings(terrain).in_outline(&outline);
    let sea = open_water(&water);
    let taken = written.iter().map(|site| &site.outline);
    let land = boolean::difference([&outline], boolean::rings(&sea).chain(taken));
    let mut parts = Vec::new();
    land.into_iter().for_each(|part| divide(part, zoning, seed, &mut parts));
    parts.retain(|part| {
        boolean::total_area(&boolean::difference(part.rings(), boolean::rings(&water))) > 0.3 * part.area()
    });
    if parts.is_empty() && written.is_empty() {
        let message =
            "`zoning.area` has no dry land wide enough for a district; enlarge it or move it off the water".into();
        return Err(Problem { path: "zoning.area".into(), message });
    }

    let centre = zoning.center.map_or(ring::centroid(&outline), Point::from);
    let kinds = choose_kinds(&parts, zoning, centre, &water, seed);
    let mut slugs: HashSet<String> = written.iter().map(|site| site.slug.clone()).collect();
    let site = |(part, kind): (Polygon, &Quarter)| {
        let plain = format!("{} {}", quarter_of(part.centroid() - centre, zoning.district_size), kind.name);
        let mut names = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain} {number}")));
        let name = names.find(|name| !slugs.contains(&ids::slug(name))).unwrap_or_default();
        slugs.insert(ids::slug(&name));
        let area = Area::Polygon { points: part.outer.iter().map(|corner| (corner.x, corner.y)).collect() };
        Site::new(kind.district(name, area), seed, None)
    };
    Ok(parts.into_iter().zip(kinds).map(site).collect())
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

fn divide(part: Polygon, zoning: &Zoning, seed: Seed, parts: &mut Vec<Polygon>) {
    const CANDIDATES: usize = 10;
    let size = zoning.district_size;
    if boolean::offset(std::slice::from_ref(&part), -THINNEST_PART_M, Corner::Round).is_empty() {
        return;
    }
    let (axis, frame) = long_axis(&part.outer);
    let length = frame.size().x;
    if part.holes.is_empty() && part.area() < 1.5 * size * size && length < 2.1 * size {
        return parts.push(part);
    }
    let mut random = seed.named(&ids::place(part.centroid())).stream();
    let cells = (length / size).round().max(2.0);
    let cut = |attempt: usize| {
        let stray = zoning.irregularity * 0.13 + attempt as f64 * 0.015;
        let share = (cells / 2.0).floor() / cells + random.within(stray);
        let through = match part.holes.first() {
            Some(hole) => Polygon::from(crate::geom::line::reversed(hole)).inner_point(),
            None => axis.rotate(Point::new(frame.min.x + length * share, frame.centre().y)),
        };
        let across = heading(random.within(0.65 * zoning.irregularity)).rotate(axis);
        let reach = 2.0 * frame.size().length();
        let half = ring::rectangle(through + across * reach / 2.0, Point::splat(reach), across);
        [boolean::intersection(part.rings(), [&half]), boolean::difference(part.rings(), [&half])].concat()
    };
    // The first cut that leaves no scrap is taken, or else the one whose worst scrap is largest.
    let girth = |pieces: &Vec<Polygon>| {
        pieces.iter().map(|piece| 4.0 * piece.area() / ring::perimeter(&piece.outer)).fold(0.55 * size, f64::min)
    };
    let best = (0..CANDIDATES)
        .map(cut)
        .filter(|pieces| pieces.len() > 1)
        .reduce(|best, next| if girth(&next) > girth(&best) { next } else { best });
    best.into_iter().flatten().for_each(|piece| divide(piece, zoning, seed, parts));
}

/// The direction in which an outline is longest, of those square to its longest edge, and its box in that frame.
fn long_axis(outline: &[Point]) -> (Point, Bounds) {
    let frame = |axis: Point| Bounds::in_frame(outline, axis);
    let axis = ring::main_axis(outline);
    let axis = if frame(axis).size().x >= frame(axis).size().y { axis } else { axis.perp() };
    (axis, frame(axis))
}

/// Each kind in turn takes the parts that suit it best, until it has its share of the area.
fn choose_kinds<'a>(
    parts: &[Polygon],
    zoning: &'a Zoning,
    centre: Point,
    water: &[Polygon],
    seed: Seed,
) -> Vec<&'a Quarter> {
    let mix: Vec<&Quarter> = zoning.mix.iter().filter(|kind| kind.share > 0.0).collect();
    let area_per_share = boolean::total_area(parts) / mix.iter().map(|kind| kind.share).sum::<f64>();
    let misfit = |part: &Polygon, near: Near| {
        let middle = part.centroid();
        let luck = seed.named(&ids::place(middle)).named("kind").unit();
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
            open.last().filter(|&&i| owed > parts[i].area() / 2.0 || rank == 0 && open.len() == parts.len())
        {
            owed -= parts[i].area();
            kinds[i] = kind;
            open.pop();
        }
    }
    kinds
}

/// Such as `northeast`, for a place at this offset from the centre.
fn quarter_of(offset: Point, district_size: f64) -> &'static str {
    const POINTS: [&str; 8] = ["east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast"];
    let eighths = (angle_of(offset) / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0);
    if offset.length() < 0.6 * district_size { "central" } else { POINTS[eighths as usize] }
}
