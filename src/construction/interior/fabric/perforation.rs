//! Faces with holes. They are cut into upright strips whose triangles share every corner, and so have no pinholes.

use super::datum::Datum;
use crate::geom::{Bounds, Point, convex, ring};
use crate::mesh::{Finish, MeshBuilder};

/// Corners that are closer than this are taken for one.
const HAIR_M: f64 = 1e-6;

/// The holes are convex, and lie within `extent`.
pub fn perforated_face(datum: Datum, extent: Bounds, holes: &[Vec<Point>], finish: Finish, mesh: &mut MeshBuilder) {
    let mut cuts: Vec<f64> = holes.iter().flatten().chain([&extent.min, &extent.max]).map(|corner| corner.x).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup_by(|later, earlier| *later - *earlier < HAIR_M);
    let crossings = |x: f64| -> Vec<Option<[f64; 2]>> { holes.iter().map(|hole| heights_at(hole, x)).collect() };
    for pair in cuts.windows(2) {
        let (left, right) = (crossings(pair[0]), crossings(pair[1]));
        let mut across: Vec<_> = left.iter().zip(&right).filter_map(|(left, right)| left.zip(*right)).collect();
        across.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        across.push(([extent.max.y; 2], [extent.max.y; 2]));
        let mut bottoms = [extent.min.y; 2];
        for (on_left, on_right) in across {
            let left_side = side(pair[0], [bottoms[0], on_left[0]], &left);
            let right_side = side(pair[1], [bottoms[1], on_right[0]], &right);
            zip(&left_side, &right_side).iter().for_each(|triangle| datum.face(triangle, 0.0, finish, mesh));
            bottoms = [on_left[1].max(bottoms[0]), on_right[1].max(bottoms[1])];
        }
    }
}

/// The bottom and the top of a hole, where an upright line meets it.
fn heights_at(hole: &[Point], x: f64) -> Option<[f64; 2]> {
    let heights = ring::edges(hole).filter_map(|(a, b)| {
        if (a.x - x).abs() < HAIR_M {
            Some(a.y)
        } else if (b.x - x).abs() >= HAIR_M && (a.x < x) != (b.x < x) {
            Some(a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x))
        } else {
            None
        }
    });
    heights.map(|height| [height; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// One side of a strip from the bottom up, with the corners of the holes that it touches.
fn side(x: f64, [bottom, top]: [f64; 2], holes: &[Option<[f64; 2]>]) -> Vec<Point> {
    let mut heights: Vec<f64> = holes.iter().flatten().flatten().copied().filter(|&z| bottom < z && z < top).collect();
    heights.extend([bottom, top.max(bottom)]);
    heights.sort_by(f64::total_cmp);
    heights.into_iter().map(|height| Point::new(x, height)).collect()
}

fn zip(mut left: &[Point], mut right: &[Point]) -> Vec<[Point; 3]> {
    let mut triangles = Vec::new();
    while left.len() + right.len() > 2 {
        if right.len() == 1 || left.len() > 1 && left[1].y < right[1].y {
            triangles.push([left[0], right[0], left[1]]);
            left = &left[1..];
        } else {
            triangles.push([left[0], right[0], right[1]]);
            right = &right[1..];
        }
    }
    triangles
}

/// What is left of a convex shape outside the holes' bounds, in convex pieces. It is for what is laid on a wall.
pub fn around_holes(shape: Vec<Point>, holes: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let mut pieces = vec![shape];
    for hole in holes.iter().map(|hole| Bounds::of(hole)) {
        for mut rest in std::mem::take(&mut pieces) {
            if !Bounds::of(&rest).meets(hole.grown(-HAIR_M)) {
                pieces.push(rest);
                continue;
            }
            let [min, max] = [hole.min, hole.max];
            for (corner, direction) in [(min, Point::Y), (max, Point::NEG_Y), (min, Point::NEG_X), (max, Point::X)] {
                pieces.push(convex::clip(&rest, corner, direction));
                rest = convex::clip(&rest, corner, -direction);
            }
        }
        pieces.retain(|piece| !piece.is_empty());
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::super::datum::rectangle;
    use super::*;
    use crate::mesh::Colour;
    use crate::shell::Head;
    use glam::DVec3;

    #[test]
    fn a_face_covers_all_but_its_holes_even_where_one_is_over_another() {
        let holes = [
            rectangle([1.0, 2.0], [0.0, 2.0]),
            Head::Rose.outline(1.8, 1.0, [2.5, 3.5], 4),
            Head::Pointed.outline(4.0, 1.0, [1.0, 3.0], 4),
        ];
        let (datum, mut mesh) = (Datum::new(Point::ZERO, Point::X, 0.0), MeshBuilder::new(DVec3::ZERO));
        let extent = Bounds { min: Point::ZERO, max: Point::new(6.0, 4.0) };
        perforated_face(datum, extent, &holes, Finish::plain(Colour::WHITE), &mut mesh);
        let areas: Vec<f64> = mesh.faces().map(|([a, b, c], _)| (b - a).cross(c - a).y / 2.0).collect();
        let expected = 24.0 - holes.iter().map(|hole| ring::signed_area(hole)).sum::<f64>();
        assert!(areas.iter().all(|&area| area > 0.0));
        assert!((areas.iter().sum::<f64>() - expected).abs() < 1e-4);
    }
}
