//! The edges of a vaulting's cells, in stretches along which the ceiling is straight on both sides.

use crate::geom::{Bounds, Point, line};
use crate::shell::{VaultCell, Vaulting};

/// What is this near an edge lies on it.
const TOUCH_M: f64 = 0.004;
/// Two ceilings that are closer than this run into each other.
const FLUSH_M: f64 = 0.015;

/// Its cell is to its left.
pub struct Seam<'a> {
    pub ends: [Point; 2],
    pub cell: &'a VaultCell,
    /// There is none along a wall.
    pub beyond: Option<&'a VaultCell>,
}

impl Seam<'_> {
    pub fn tops(&self) -> [f64; 2] {
        self.ends.map(|end| self.cell.section.height(end))
    }

    /// Of the ceiling beyond it, or of the floor.
    pub fn feet(&self) -> [f64; 2] {
        self.ends.map(|end| self.beyond.map_or(0.0, |cell| cell.section.height(end)))
    }

    /// Whether a wall stands or hangs on it.
    pub fn has_wall(&self) -> bool {
        self.tops().into_iter().zip(self.feet()).any(|(top, foot)| top > foot + FLUSH_M)
    }

    /// Whether the cell beyond has the same seam, and so draws what the two share.
    pub fn is_second(&self) -> bool {
        let is_flush = self.tops().into_iter().zip(self.feet()).all(|(top, foot)| (top - foot).abs() < FLUSH_M);
        let is_alike = self.beyond.is_some_and(|cell| cell.lining == self.cell.lining);
        is_flush && is_alike && (self.ends[1] - self.ends[0]).dot(Point::new(1.0, 0.37)) < 0.0
    }
}

pub fn of(vaulting: &Vaulting) -> Vec<Seam<'_>> {
    let cells: Vec<(&VaultCell, Bounds)> =
        vaulting.cells.iter().map(|it| (it, it.plan.bounds().grown(2.0 * TOUCH_M))).collect();
    let mut seams = Vec::new();
    for cell in &vaulting.cells {
        for (a, b) in cell.plan.edges().filter(|(a, b)| a.distance(*b) > TOUCH_M) {
            let near: Vec<&VaultCell> =
                cells.iter().filter(|it| it.1.meets(Bounds::of(&[a, b]))).map(|it| it.0).collect();
            let corners = near.iter().flat_map(|other| other.plan.rings().flatten());
            let on_edge = corners.filter(|&&it| line::closest_on_segment(a, b, it).distance(it) < TOUCH_M);
            let outward = (a - b).normalize().perp() * TOUCH_M;
            for [from, to] in stretches([a, b], on_edge.map(|it| (*it - a).dot(b - a) / a.distance_squared(b))) {
                let beyond = near.iter().copied().find(|other| other.plan.contains(from.midpoint(to) + outward));
                let bends = beyond.into_iter().chain([cell]).flat_map(|it| it.section.bends(from, to));
                seams.extend(stretches([from, to], bends).into_iter().map(|ends| Seam { ends, cell, beyond }));
            }
        }
    }
    seams
}

/// A segment, cut at some shares of its length.
fn stretches([a, b]: [Point; 2], shares: impl Iterator<Item = f64>) -> Vec<[Point; 2]> {
    let least = TOUCH_M / a.distance(b);
    let mut shares: Vec<f64> = shares.filter(|share| (least..1.0 - least).contains(share)).chain([0.0, 1.0]).collect();
    shares.sort_by(f64::total_cmp);
    shares.dedup_by(|next, before| *next - *before < least / 2.0);
    shares.windows(2).map(|pair| [a.lerp(b, pair[0]), a.lerp(b, pair[1])]).collect()
}
