//! Finding the items near a place.

use super::{Bounds, Point};
use foldhash::HashMap;
use glam::IVec2;

const MOST_CELLS_PER_ITEM: f64 = 4096.0;

/// Item numbers filed by lattice square. Answers are sorted, so hash order never reaches a plan.
#[derive(Debug, Clone)]
pub(crate) struct SpatialIndex {
    cell_size: f64,
    cells: HashMap<IVec2, Vec<u32>>,
    /// Items too large to file, such as a road across the world. They are near everything.
    giants: Vec<u32>,
}

impl SpatialIndex {
    pub fn new(cell_size: f64) -> Self {
        Self { cell_size, cells: HashMap::default(), giants: Vec::new() }
    }

    pub fn of_bounds(cell_size: f64, items: impl IntoIterator<Item = Bounds>) -> Self {
        let mut index = Self::new(cell_size);
        items.into_iter().enumerate().for_each(|(item, bounds)| index.insert(item, bounds));
        index
    }

    pub fn of_lines<'a>(cell_size: f64, lines: impl IntoIterator<Item = &'a [Point]>) -> Self {
        let mut index = Self::new(cell_size);
        lines.into_iter().enumerate().for_each(|(item, line)| index.insert_line(item, line));
        index
    }

    pub fn insert(&mut self, item: usize, bounds: Bounds) {
        crate::cancel::checkpoint();
        if self.is_giant(bounds) {
            return self.giants.push(item as u32);
        }
        for cell in bounds.cells(self.cell_size) {
            let items = self.cells.entry(cell).or_default();
            if items.last() != Some(&(item as u32)) {
                items.push(item as u32);
            }
        }
    }

    pub fn insert_line(&mut self, item: usize, line: &[Point]) {
        pieces(line, self.cell_size).for_each(|bounds| self.insert(item, bounds));
    }

    /// Every item that may touch `bounds`, once, in rising order.
    pub fn near(&self, bounds: Bounds) -> Vec<usize> {
        if !self.is_giant(bounds) {
            return self.near_any(std::iter::once(bounds));
        }
        let filled = self.cells.iter().filter(|(cell, _)| Bounds::of_cell(**cell, self.cell_size).meets(bounds));
        self.sorted(filled.map(|(_, items)| items))
    }

    /// Every item that may hold `point`, in an order that never varies.
    pub fn at(&self, point: Point) -> impl Iterator<Item = usize> {
        let filed = self.cells.get(&(point / self.cell_size).floor().as_ivec2());
        filed.into_iter().flatten().chain(&self.giants).map(|&item| item as usize)
    }

    /// Every item that may come within `reach` of `line`.
    pub fn near_line(&self, line: &[Point], reach: f64) -> Vec<usize> {
        self.near_any(pieces(line, self.cell_size).map(|bounds| bounds.grown(reach)))
    }

    fn near_any(&self, areas: impl Iterator<Item = Bounds>) -> Vec<usize> {
        self.sorted(areas.flat_map(|bounds| bounds.cells(self.cell_size)).filter_map(|cell| self.cells.get(&cell)))
    }

    fn is_giant(&self, bounds: Bounds) -> bool {
        !bounds.is_empty() && (bounds.size() / self.cell_size).element_product() > MOST_CELLS_PER_ITEM
    }

    fn sorted<'a>(&'a self, lists: impl Iterator<Item = &'a Vec<u32>>) -> Vec<usize> {
        crate::cancel::checkpoint();
        let mut items: Vec<usize> = Vec::with_capacity(32);
        lists.chain([&self.giants]).for_each(|list| items.extend(list.iter().map(|&item| item as usize)));
        items.sort_unstable();
        items.dedup();
        items
    }
}

/// Small boxes along a line: one box around a long diagonal would cover far too many squares.
fn pieces(line: &[Point], length: f64) -> impl Iterator<Item = Bounds> {
    line.windows(2).flat_map(move |pair| {
        let count = (pair[0].distance(pair[1]) / length).ceil().max(1.0);
        let at = move |i: usize| pair[0].lerp(pair[1], i as f64 / count);
        (0..count as usize).map(move |i| Bounds::of(&[at(i), at(i + 1)]))
    })
}
