//! Tracing where a function of the plane is positive, on a lattice that is fixed to the world.

use super::{Bounds, Point, Polygon, boolean};
use glam::IVec2;

/// A tile is this many lattice squares across.
pub const TILE_CELLS: i32 = 16;

/// The part of the given tiles where a function is above zero, by marching squares. `values` gives it for
/// every pair of an east and a north, row by row.
pub fn positive_part(
    tiles: impl Iterator<Item = IVec2>,
    cell_size: f64,
    values: impl Fn(&[f64], &[f64]) -> Vec<f64>,
) -> Vec<Polygon> {
    parts_above(tiles, cell_size, &[0.0], values).pop().unwrap_or_default()
}

/// The same for each of several levels, from one sampling.
pub fn parts_above(
    tiles: impl Iterator<Item = IVec2>,
    cell_size: f64,
    levels: &[f64],
    values: impl Fn(&[f64], &[f64]) -> Vec<f64>,
) -> Vec<Vec<Polygon>> {
    let mut parts = vec![Vec::new(); levels.len()];
    for tile in tiles {
        let point = |corner: IVec2| (tile * TILE_CELLS + corner).as_dvec2() * cell_size;
        let line = |axis: usize| -> Vec<f64> { (0..=TILE_CELLS).map(|i| point(IVec2::splat(i))[axis]).collect() };
        let values = values(&line(0), &line(1));
        for (part, level) in parts.iter_mut().zip(levels) {
            part.extend(pieces(point, &values.iter().map(|value| value - level).collect::<Vec<_>>()));
        }
    }
    parts.into_iter().map(boolean::union).collect()
}

/// A run of whole squares is one piece, which keeps the union small.
fn pieces(point: impl Fn(IVec2) -> Point, values: &[f64]) -> Vec<Vec<Point>> {
    if values.iter().all(|&value| value > 0.0) {
        return vec![Bounds { min: point(IVec2::ZERO), max: point(IVec2::splat(TILE_CELLS)) }.corners()];
    }
    let value = |corner: IVec2| values[(corner.y * (TILE_CELLS + 1) + corner.x) as usize];
    let mut pieces: Vec<Vec<Point>> = Vec::new();
    for y in 0..TILE_CELLS {
        let mut in_run = false;
        for x in 0..TILE_CELLS {
            let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| IVec2::new(x, y) + corner);
            let mut piece = Vec::new();
            for (a, b) in (0..4).map(|i| (corners[i], corners[(i + 1) % 4])) {
                piece.extend((value(a) > 0.0).then(|| point(a)));
                if (value(a) > 0.0) != (value(b) > 0.0) {
                    // Both squares that share this side work it out from the same end.
                    let (low, high) = (a.min(b), a.max(b));
                    piece.push(point(low).lerp(point(high), value(low) / (value(low) - value(high))));
                }
            }
            let is_whole = corners.iter().all(|&corner| value(corner) > 0.0);
            match pieces.last_mut() {
                Some(run) if is_whole && in_run => run[1..3].copy_from_slice(&piece[1..3]),
                _ if !piece.is_empty() => pieces.push(piece),
                _ => {}
            }
            in_run = is_whole;
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disc_across_tiles_is_one_polygon_of_the_right_area() {
        let disc = positive_part(Bounds::around(Point::ZERO, 50.0).cells(16.0), 1.0, |xs, ys| {
            ys.iter().flat_map(|y| xs.iter().map(|x| 40.0 - x.hypot(*y))).collect()
        });
        assert_eq!(disc.len(), 1);
        assert!((disc[0].area() / (std::f64::consts::PI * 1600.0) - 1.0).abs() < 0.001);
    }
}
