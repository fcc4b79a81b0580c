//! Cuts a zoning area up by arteries that are tied to the world, so that moving its outline moves none of them.

use super::lattice::Lattice;
use super::zoning;
use super::zoning::Part;
use crate::city::plan::ids;
use crate::city::sites;
use crate::config::{Area, Zoning};
use crate::geom::{Bounds, Point, Polygon, angle_of, boolean, line, ring};
use crate::noise::Seed;
use glam::IVec2;

/// A part with less than this share of a usual district's area joins a neighbour.
const SMALLEST_SHARE: f64 = 0.28;

pub fn quarters(land: Vec<Polygon>, zoning: &Zoning, seed: Seed) -> (Point, Vec<Part>) {
    let (outline, pitch) = (zoning.area.outline(), zoning.district_size);
    let axis = if let Area::Rect { .. } = zoning.area { zoning.area.axis() } else { Point::X };
    let lattice = Lattice { seed: seed.named("arteries"), axis, pitch, jitter: 0.24 * zoning.irregularity };
    let cut = |cell: IVec2| {
        let corners = lattice.cell(cell);
        let near = boolean::rings(&land).map(|it| ring::abridged(it, Bounds::of(&corners).grown(1.0)));
        let pieces = boolean::intersection(near, [&corners]).into_iter().flat_map(|it| without_holes(it, axis));
        pieces.map(move |piece| (cell, piece))
    };
    let (mut parts, scraps): (Vec<_>, Vec<_>) = lattice
        .cells_over(&outline, 0.0)
        .into_iter()
        .flat_map(cut)
        .partition(|(_, piece)| piece.area() > SMALLEST_SHARE * pitch * pitch);
    for (cell, scrap) in scraps {
        let beside = (0..parts.len()).filter(|&i| (parts[i].0 - cell).abs().element_sum() <= 1);
        let unions = beside.filter_map(|i| Some((i, joined(&parts[i].1, &scrap)?)));
        let added_edge =
            |(i, whole): &(usize, Polygon)| ring::perimeter(&whole.outer) - ring::perimeter(&parts[*i].1.outer);
        match unions.min_by(|a, b| added_edge(a).total_cmp(&added_edge(b))) {
            Some((i, whole)) => parts[i].1 = whole,
            None => parts.push((cell, scrap)),
        }
    }
    parts.retain(|(_, outline)| !zoning::is_too_thin(outline));
    let part = |(cell, outline): (IVec2, Polygon)| {
        let (key, side) = (ids::place(cell.as_dvec2()), lattice.corner(cell + IVec2::X) - lattice.corner(cell));
        Part { prefix: key.clone(), key, rotation: Some(angle_of(side).to_degrees()), outline }
    };
    let centre = zoning.center.map_or(sites::rounded_to(ring::centroid(&outline), 250.0), Point::from);
    (centre, parts.into_iter().map(part).collect())
}

/// A district has no holes, so an artery is cut through each.
fn without_holes(piece: Polygon, axis: Point) -> Vec<Polygon> {
    let Some(hole) = piece.holes.first() else { return vec![piece] };
    let (through, reach) = (Polygon::from(line::reversed(hole)).inner_point(), 2.0 * piece.bounds().size().length());
    let half = ring::rectangle(through + axis * reach / 2.0, Point::splat(reach), axis);
    let halves = [boolean::intersection(piece.rings(), [&half]), boolean::difference(piece.rings(), [&half])].concat();
    halves.into_iter().filter(|it| it.holes.len() < piece.holes.len()).flat_map(|it| without_holes(it, axis)).collect()
}

/// Their union, if that is one piece with no hole.
fn joined(part: &Polygon, scrap: &Polygon) -> Option<Polygon> {
    let [whole] = <[Polygon; 1]>::try_from(boolean::union(part.rings().chain(scrap.rings()))).ok()?;
    whole.holes.is_empty().then(|| whole.simplified(0.005))
}
