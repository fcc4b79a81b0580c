//! Where in a shadow cascade the frame will look up shadows. What casts none there need not be drawn.

use crate::geom::{Bounds, Bounds3};
use glam::{DMat3, DVec2, DVec3, UVec2};

const CELLS: u32 = 64;

pub struct Receivers {
    /// From the world to cells across the beam, and metres towards the light.
    to_cells: DMat3,
    origin: DVec3,
    /// For each cell, the height towards the light of its lowest receiver.
    lowest: Vec<f64>,
}

impl Receivers {
    /// `axes` are across the beam and away from the light, and `square` is the cascade along the first two.
    pub fn none(axes: DMat3, square: Bounds) -> Self {
        let scale = (f64::from(CELLS) / square.size()).extend(-1.0);
        let (to_cells, origin) = (DMat3::from_diagonal(scale) * axes.transpose(), square.min.extend(0.0) * scale);
        Self { to_cells, origin, lowest: vec![f64::INFINITY; (CELLS * CELLS) as usize] }
    }

    /// The first and the past-the-last cell under a box, and its lowest and highest heights.
    fn footprint(&self, bounds: Bounds3, margin: f64) -> ([UVec2; 2], [f64; 2]) {
        let centre = self.to_cells * ((bounds.min + bounds.max) / 2.0) - self.origin;
        let reach = self.to_cells.abs() * ((bounds.max - bounds.min) / 2.0 + margin);
        let (low, high) = (centre - reach, centre + reach);
        ([low.truncate(), high.truncate() + 1.0].map(cell), [low.z, high.z])
    }

    /// Each box is grown by how far a lookup strays from its surface.
    pub fn add(&mut self, boxes: &[Bounds3], margin: f64) {
        for &bounds in boxes {
            let (cells, [low, _]) = self.footprint(bounds, margin);
            rows(cells).for_each(|row| self.lowest[row].iter_mut().for_each(|lowest| *lowest = lowest.min(low)));
        }
    }

    pub fn add_everywhere(&mut self) {
        self.lowest.fill(f64::NEG_INFINITY);
    }

    /// Leaves a square of the beam to a finer cascade.
    pub fn cede(&mut self, square: Bounds) {
        let scale = DVec2::new(self.to_cells.row(0).length(), self.to_cells.row(1).length());
        let [low, high] = [square.min, square.max].map(|corner| corner * scale - self.origin.truncate());
        rows([low + 1.0, high].map(cell)).for_each(|row| self.lowest[row].fill(f64::INFINITY));
    }

    /// False only if nothing in the box lies between the light and a receiver.
    pub fn may_shade(&self, bounds: Bounds3, margin: f64) -> bool {
        let (cells, [_, high]) = self.footprint(bounds, margin);
        rows(cells).any(|row| self.lowest[row].iter().any(|&lowest| lowest < high))
    }

    /// The lower left corner and size of the texels that hold every receiver, in a map with this side.
    pub fn extent(&self, side: u32) -> (UVec2, UVec2) {
        let used = (0..CELLS * CELLS).filter(|&i| self.lowest[i as usize] < f64::INFINITY);
        let cells = used.map(|i| UVec2::new(i % CELLS, i / CELLS));
        let (first, end) =
            cells.fold((UVec2::splat(CELLS), UVec2::ZERO), |(first, end), at| (first.min(at), end.max(at + 1)));
        (first * side / CELLS, end.saturating_sub(first) * side / CELLS)
    }
}

fn cell(at: DVec2) -> UVec2 {
    at.as_uvec2().min(UVec2::splat(CELLS))
}

fn rows([first, end]: [UVec2; 2]) -> impl Iterator<Item = std::ops::Range<usize>> {
    (first.y..end.y).map(move |y| (y * CELLS + first.x.min(end.x)) as usize..(y * CELLS + end.x) as usize)
}
