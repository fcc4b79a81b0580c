//! A grid that is tied to the world: avenues a few blocks apart, and streets at random gaps between them.

use crate::city::plan::profile::{Profile, TemporalStreet};
use crate::city::sites::Site;
use crate::city::sites::lattice::Lattice;
use crate::config::{Area, Grid};
use crate::geom::{Point, heading};
use glam::IVec2;

const USUAL_AVENUE_GAP_M: f64 = 400.0;

pub fn lay_out(site: &Site, grid: &Grid) -> Vec<TemporalStreet> {
    let own_axis = if let Area::Rect { .. } = site.spec.area { site.spec.area.axis() } else { Point::X };
    let axis = grid.rotation.map_or(own_axis, |degrees| heading(degrees.to_radians()));
    let origin = grid.center.map_or(Point::ZERO, Point::from);
    let to_grid = |point: Point| Point::new((point - origin).dot(axis), (point - origin).dot(axis.perp()));
    let to_world = |point: Point| origin + axis.rotate(point);
    let spacings = [grid.block_length.unwrap_or(grid.spacing), grid.spacing];
    let pitch = Point::from(spacings.map(|gaps| gaps.mean() * (USUAL_AVENUE_GAP_M / gaps.mean()).round().max(2.0)));
    // From one avenue to the next, both included.
    let lines = |way: usize, number: i32| -> Vec<f64> {
        let mut random = site.seed.named("streets").at(IVec2::new(way as i32, number)).stream();
        let mut places = vec![f64::from(number) * pitch[way]];
        let gaps = random.gaps(pitch[way], spacings[way].0, spacings[way].1);
        gaps[1..].iter().for_each(|gap| places.push(places[places.len() - 1] + gap));
        places.push(f64::from(number + 1) * pitch[way]);
        places
    };
    let (avenue, street) = (Profile::avenue(&site.spec), Profile::street(&site.spec));
    let scaled: Vec<Point> = site.outline.iter().map(|&corner| to_grid(corner) / pitch).collect();
    let unit = Lattice { seed: site.seed, axis: Point::X, pitch: 1.0, jitter: 0.0 };
    let middle = (to_grid(site.heart) / pitch + 0.474).floor().as_ivec2();
    let mut streets = Vec::new();
    for cell in unit.cells_over(&scaled, 1e-4) {
        let (easts, norths) = (lines(0, cell.x), lines(1, cell.y));
        let profile = |i: usize| if i == 0 { avenue } else { street };
        // A vertex at every crossing leaves nothing for rounding to move.
        for (i, &east) in easts[..easts.len() - 1].iter().enumerate() {
            streets.push(profile(i).along(norths.iter().map(|&north| to_world(Point::new(east, north))).collect()));
        }
        for (i, &north) in norths[..norths.len() - 1].iter().enumerate() {
            streets.push(profile(i).along(easts.iter().map(|&east| to_world(Point::new(east, north))).collect()));
        }
        // The first two diagonals cross near the middle; later ones run beside them, ever farther out.
        let (from_middle, corners) =
            (cell - middle, Lattice::corners_of(cell).map(|it| to_world(it.as_dvec2() * pitch)));
        for i in 0..grid.diagonals as usize {
            let offset = [from_middle.x - from_middle.y, from_middle.x + from_middle.y + 1][i % 2];
            if offset == [0, 1, -1, 2][i / 2] {
                streets.push(avenue.along(vec![corners[i % 2], corners[i % 2 + 2]]));
            }
        }
    }
    streets
}
