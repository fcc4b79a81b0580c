//! What stands in lines: hedges and walls between parcels, and vines and vegetables within them.

use super::crop::{BED_M, Crop, Parcel};
use super::furlong::WATERSIDE_M;
use super::locality::Locality;
use crate::geom::{Bounds, Point, line, smoothstep};
use crate::noise::Seed;

const LONGEST_ROW_M: f64 = 11.0;
/// The unplanted strip at the end of each row.
const HEADLAND_M: f64 = 3.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    Hedge,
    /// A garden's.
    ClippedHedge,
    Wall,
    Fence,
    Vines,
    Vegetables,
}

/// A short, straight piece. Pieces of one hedge or one field share a seed.
#[derive(Debug, Clone, Copy)]
pub struct Row {
    pub ends: [Point; 2],
    pub kind: RowKind,
    pub seed: Seed,
}

impl Row {
    pub fn height(&self) -> f64 {
        match self.kind {
            RowKind::Hedge => 1.6 + 1.1 * self.seed.named("height").unit(),
            RowKind::ClippedHedge | RowKind::Vines => 1.45,
            RowKind::Wall | RowKind::Fence => 1.15,
            RowKind::Vegetables => 0.42,
        }
    }

    pub fn half_width(&self) -> f64 {
        match self.kind {
            RowKind::Hedge => 0.9,
            RowKind::ClippedHedge => 0.45,
            RowKind::Wall | RowKind::Vines | RowKind::Vegetables => 0.34,
            RowKind::Fence => 0.05,
        }
    }
}

/// A piece of the edge of a parcel, which lies on its left.
pub(super) struct Boundary {
    pub ends: [Point; 2],
    pub barrier: Option<RowKind>,
    /// The chance that a tree stands in it.
    pub trees: f64,
    pub district: usize,
    pub seed: Seed,
}

impl Locality {
    /// The hedges, walls and fences whose middles are in `area`.
    pub fn barriers(&self, area: Bounds) -> Vec<Row> {
        let row = |it: Boundary| Some(Row { ends: it.ends, kind: it.barrier?, seed: it.seed });
        self.boundaries(area).into_iter().filter_map(row).collect()
    }

    /// The pieces of every `stride`-th row of vines and vegetables whose middles are in `area`.
    pub fn crop_rows(&self, area: Bounds, stride: usize) -> Vec<Row> {
        let mut rows = Vec::new();
        for parcel in self.parcels.iter().filter(|parcel| parcel.bounds.meets(area)) {
            let (kind, spacing, longest) = match parcel.crop {
                Crop::Vineyard => (RowKind::Vines, 2.8, LONGEST_ROW_M),
                Crop::Vegetables if stride == 1 => (RowKind::Vegetables, 1.8, LONGEST_ROW_M),
                Crop::Allotments if stride == 1 => (RowKind::Vegetables, BED_M.y / 4.0, BED_M.x / 3.0),
                _ => continue,
            };
            let extent = Bounds::in_frame(&parcel.outline.outer, parcel.grain);
            let numbers = (extent.min.y / spacing + 1.0) as i64..(extent.max.y / spacing - 1.0) as i64;
            let seen = Bounds::in_frame(&area.corners(), parcel.grain);
            let lines = numbers.step_by(stride).map(|number| (number as f64 + 0.5) * spacing);
            for across in lines.filter(|across| (seen.min.y..=seen.max.y).contains(across)) {
                for ends in pieces_across(parcel, across, longest) {
                    let middle = ends[0].midpoint(ends[1]);
                    let seed = if parcel.crop == Crop::Allotments { parcel.bed(middle) } else { Some(parcel.seed) };
                    if area.owns(middle) && !parcel.outline.has_edge_within(middle, 2.0) {
                        rows.extend(seed.map(|seed| Row { ends, kind, seed }));
                    }
                }
            }
        }
        rows
    }

    pub(super) fn boundaries(&self, area: Bounds) -> Vec<Boundary> {
        let mut boundaries = Vec::new();
        for parcel in self.parcels.iter().filter(|parcel| parcel.crop != Crop::Wood && parcel.bounds.meets(area)) {
            for (a, b) in
                parcel.outline.edges().skip(parcel.open_edges).filter(|&(a, b)| Bounds::of(&[a, b]).meets(area))
            {
                let posts = line::densify(&[a, b], LONGEST_ROW_M);
                let own = posts.windows(2).filter(|pair| area.owns(pair[0].midpoint(pair[1])));
                boundaries.extend(own.filter_map(|pair| self.boundary(parcel, [pair[0], pair[1]])));
            }
        }
        boundaries
    }

    /// None if it is the neighbour's.
    fn boundary(&self, parcel: &Parcel, ends @ [a, b]: [Point; 2]) -> Option<Boundary> {
        let (middle, district) = (a.midpoint(b), parcel.district);
        let neighbour = self.parcel_at(middle + (a - b).normalize_or_zero().perp() * 1.5);
        let rank = |it: &Parcel| (it.crop == Crop::Homestead, it.crop != Crop::Wood, it.seed.0);
        if neighbour.is_some_and(|neighbour| rank(neighbour) >= rank(parcel)) {
            return None;
        }
        if parcel.crop == Crop::Homestead {
            let usual = if parcel.is_stony { RowKind::Wall } else { RowKind::ClippedHedge };
            let kinds = [usual, usual, RowKind::ClippedHedge, RowKind::Fence];
            let barrier = Some(kinds[parcel.seed.named("fence").0 as usize % kinds.len()]);
            return Some(Boundary { ends, barrier, trees: 0.0, district, seed: parcel.seed });
        }
        let seed = parcel.seed.numbered(neighbour.map_or(0, |it| it.seed.0));
        // A hedge along a district would only underline its outline.
        if neighbour.is_none() && self.land.town_distance(middle) < 4.0 && self.land.district_distance(middle) < 40.0 {
            return Some(Boundary { ends, barrier: None, trees: 0.0, district, seed });
        }
        let pieces = a.distance(b) / LONGEST_ROW_M;
        if neighbour.is_none_or(|it| it.crop == Crop::Wood) && self.land.shore_distance(middle) < WATERSIDE_M + 6.0 {
            // Trees line the water in groups, between which it can be seen.
            let trees = pieces * smoothstep(-0.2, 0.1, self.land.noise("banks", middle, 110.0));
            return Some(Boundary { ends, barrier: None, trees, district, seed });
        }
        let (chance, gaps) = match (parcel.crop, neighbour.map(|it| it.crop)) {
            (Crop::Rough, None | Some(Crop::Rough | Crop::Wood)) => (0.3, 0.45),
            (_, Some(Crop::Wood)) => (0.15, 0.2),
            (Crop::Garden, Some(Crop::Garden)) => (0.5, 0.2),
            (ours, Some(theirs)) if ours.is_arable() && theirs.is_arable() => (0.85, 0.05),
            _ => (0.96, 0.05),
        };
        let is_enclosed = seed.named("enclosed").unit() < chance;
        let is_gap = seed.at(middle.round().as_ivec2()).unit() < gaps;
        let is_wall = seed.named("wall").unit() < if parcel.is_stony { 0.65 } else { 0.03 };
        let barrier = (is_enclosed && !is_gap).then_some(if is_wall { RowKind::Wall } else { RowKind::Hedge });
        let trees = [0.07, 0.18, 0.4, 0.95][seed.named("trees").0 as usize % 4]
            * if is_enclosed && !is_wall { 1.0 } else { 0.35 };
        Some(Boundary { ends, barrier, trees: trees * pieces, district, seed })
    }
}

/// The part within a parcel of the line that is `across` its grain, in pieces no longer than `longest`.
fn pieces_across(parcel: &Parcel, across: f64, longest: f64) -> Vec<[Point; 2]> {
    let mut crossings: Vec<f64> = Vec::new();
    for (a, b) in parcel.outline.edges().map(|(a, b)| (parcel.in_rows(a), parcel.in_rows(b))) {
        if (a.y < across) != (b.y < across) {
            crossings.push(a.x + (b.x - a.x) * (across - a.y) / (b.y - a.y));
        }
    }
    crossings.sort_by(f64::total_cmp);
    let mut pieces = Vec::new();
    for pair in crossings.chunks_exact(2).filter(|pair| pair[1] - pair[0] > 3.0 * HEADLAND_M) {
        let ends =
            [pair[0] + HEADLAND_M, pair[1] - HEADLAND_M].map(|along| parcel.grain.rotate(Point::new(along, across)));
        pieces.extend(line::densify(&ends, longest).windows(2).map(|pair| [pair[0], pair[1]]));
    }
    pieces
}
