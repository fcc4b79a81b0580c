//! Sorts triangles into a tree by the binned surface area heuristic (Wald, 2007).

use glam::{Vec3, Vec3A};
use rayon::prelude::*;

const BINS: usize = 16;
/// Below this, ranges are halved, which bounds the depth.
const DEEPEST_HEURISTIC: usize = 20;
/// Fewer triangles than this are not worth another thread.
const PARALLEL_FROM: usize = 4096;

#[derive(Clone, Copy)]
pub struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Half its surface, times the leaves that it takes to hold some triangles.
    fn cost(self, triangles: usize) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        (size.x * size.y + size.y * size.z + size.z * size.x) * triangles.div_ceil(4) as f32
    }
}

pub struct Item {
    pub min: Vec3,
    pub max: Vec3,
    pub triangle: u32,
}

impl Item {
    fn bounds(&self) -> Aabb {
        Aabb { min: self.min.into(), max: self.max.into() }
    }

    fn twice_the_centre(&self) -> Vec3A {
        (self.min + self.max).into()
    }
}

/// It has items or children.
pub struct Branch<'a> {
    pub bounds: Aabb,
    pub items: &'a [Item],
    pub children: Vec<Branch<'a>>,
}

pub fn branch(items: &mut [Item], depth: usize) -> Branch<'_> {
    if items.len() <= 4 {
        let bounds = items.iter().map(Item::bounds).fold(Aabb::EMPTY, Aabb::union);
        return Branch { bounds, items, children: Vec::new() };
    }
    let (is_parallel, mut parts) = (items.len() >= PARALLEL_FROM, vec![items]);
    while parts.len() < 4 {
        parts.sort_by_key(|part| part.len());
        let Some(part) = parts.pop_if(|part| part.len() > 4) else { break };
        let middle = if depth < DEEPEST_HEURISTIC { partition(part) } else { part.len() / 2 };
        parts.extend(<[_; 2]>::from(part.split_at_mut(middle)));
    }
    let children: Vec<Branch> = if is_parallel {
        parts.into_par_iter().map(|part| branch(part, depth + 1)).collect()
    } else {
        parts.into_iter().map(|part| branch(part, depth + 1)).collect()
    };
    let bounds = children.iter().map(|child| child.bounds).fold(Aabb::EMPTY, Aabb::union);
    Branch { bounds, items: &[], children }
}

/// Moves the items of one side of the cheapest cut to the front, and counts them.
fn partition(items: &mut [Item]) -> usize {
    let centres = items.iter().map(Item::twice_the_centre);
    let spread = centres.fold(Aabb::EMPTY, |all, centre| all.union(Aabb { min: centre, max: centre }));
    let scale = (BINS as f32 - 0.01) / (spread.max - spread.min).max(Vec3A::splat(1e-6));
    let bins_of =
        |item: &Item| ((item.twice_the_centre() - spread.min) * scale).to_array().map(|bin| bin as usize % BINS);
    let mut bins = [[(Aabb::EMPTY, 0); BINS]; 3];
    for item in items.iter() {
        for (row, bin) in bins.iter_mut().zip(bins_of(item)) {
            row[bin] = (row[bin].0.union(item.bounds()), row[bin].1 + 1);
        }
    }
    let joined = |a: (Aabb, usize), b: (Aabb, usize)| (a.0.union(b.0), a.1 + b.1);
    let (mut least, mut cut) = (f32::INFINITY, None);
    for (axis, row) in bins.iter().enumerate() {
        let (mut before, mut after) = (row[0], *row);
        (0..BINS - 1).rev().for_each(|bin| after[bin] = joined(after[bin], after[bin + 1]));
        for bin in 1..BINS {
            let cost = before.0.cost(before.1) + after[bin].0.cost(after[bin].1);
            if cost < least && before.1 > 0 && after[bin].1 > 0 {
                (least, cut) = (cost, Some((axis, bin)));
            }
            before = joined(before, row[bin]);
        }
    }
    let Some((axis, bin)) = cut else { return items.len() / 2 };
    let mut count = 0;
    for i in 0..items.len() {
        if bins_of(&items[i])[axis] < bin {
            items.swap(count, i);
            count += 1;
        }
    }
    count
}
