//! Lays out a hall's ceiling. Each piece covers only what the earlier ones have left.

use super::{Frame, at, divided};
use crate::city::landmark::regular_polygon;
use crate::geom::boolean::{self, rings};
use crate::geom::{Bounds, Point, Polygon, heading, ring};
use crate::shell::landmark::{either_side, rectangle};
use crate::shell::{Column, Head, Lining, Section, VaultCell, Vaulting};
use std::f64::consts::FRAC_PI_2;

/// From a ridge's coping down to the boards under it.
pub const UNDER_RIDGE_M: f64 = 0.6;
/// What is thinner is left over from rounding.
const THINNEST_M: f64 = 0.002;
/// Half the thickness of an arcade.
pub const PIER_M: f64 = 0.32;

pub struct Vaults {
    pub floor: Polygon,
    head: Head,
    /// What has no ceiling yet.
    bare: Vec<Polygon>,
    cells: Vec<VaultCell>,
    columns: Vec<Column>,
}

impl Vaults {
    pub fn over(floor: Polygon, head: Head) -> Self {
        Self { bare: vec![floor.clone()], floor, head, cells: Vec::new(), columns: Vec::new() }
    }

    pub fn add(&mut self, plan: &[Point], section: Section, lining: Lining) {
        self.within(&[plan.to_vec().into()], |vaults| vaults.rest(section, lining));
    }

    /// Covers all that is left.
    pub fn rest(&mut self, section: Section, lining: Lining) {
        let plans = self.bare.drain(..).filter(|it| it.area() > THINNEST_M / 2.0 * ring::perimeter(&it.outer));
        self.cells.extend(plans.map(|plan| VaultCell { plan, section: section.clone(), lining }));
    }

    /// Keeps what `lay` adds inside a region.
    pub fn within(&mut self, region: &[Polygon], lay: impl FnOnce(&mut Self)) {
        let outside = boolean::difference(rings(&self.bare), rings(region));
        self.bare = boolean::intersection(rings(&self.bare), rings(region));
        lay(self);
        self.bare.extend(outside);
    }

    /// An arch on each side of a convex outline, all meeting over its middle.
    pub fn groined(&mut self, outline: &[Point], heights: [f64; 2], head: Head, lining: Lining) {
        let middle = ring::centroid(outline);
        self.within(&[outline.to_vec().into()], |vaults| {
            for (a, b) in ring::edges(outline) {
                vaults.add(&[a, b, middle], Section::arch(a, b, heights, head), lining);
            }
        });
    }

    /// A groined vault from each of some depths to the next.
    pub fn groined_bays(&mut self, across: [f64; 2], lines: &[f64], heights: [f64; 2]) {
        for bay in lines.windows(2) {
            self.groined(&rectangle(across, [bay[0], bay[1]]), heights, self.head, Lining::Ribbed);
        }
    }

    /// One section all along, in bays between some places along the axis that it is level in.
    pub fn barrel(&mut self, section: &Section, lines: &[f64], lining: Lining) {
        let (across, along) = (section.across, section.across.abs().perp().abs());
        let ends = [section.points[0].x, section.points[section.points.len() - 1].x];
        for bay in lines.windows(2) {
            let plan = Bounds::of(&[across * ends[0] + along * bay[0], across * ends[1] + along * bay[1]]);
            self.add(&plan.corners(), section.clone(), lining);
        }
    }

    /// Covers all that is left with level panels between beams.
    pub fn panelled(&mut self, height: f64, spacing: f64, lining: Lining) {
        let Some(bounds) = self.bare.iter().map(Polygon::bounds).reduce(Bounds::union) else { return };
        let columns = divided([bounds.min.x, bounds.max.x], spacing);
        for row in divided([bounds.min.y, bounds.max.y], spacing).windows(2) {
            let depths = [row[0], row[1]];
            self.within(&[rectangle([bounds.min.x, bounds.max.x], depths).into()], |vaults| {
                for across in columns.windows(2) {
                    vaults.add(&rectangle([across[0], across[1]], depths), Section::level(height), lining);
                }
            });
        }
    }

    pub fn dome(&mut self, centre: Point, radius: f64, sides: usize, [spring, crown]: [f64; 2]) {
        const STEPS: u32 = 7;
        let rim = regular_polygon(centre, radius, sides);
        self.within(&[rim.clone().into()], |vaults| {
            for (a, b) in ring::edges(&rim) {
                let across = (b - a).normalize().perp();
                let curve = (0..=STEPS).map(|step| heading(FRAC_PI_2 * f64::from(step) / f64::from(STEPS)));
                let point = |it: Point| at(centre.dot(across) - radius * it.x, spring + (crown - spring) * it.y);
                vaults.add(&[a, b, centre], Section { across, points: curve.map(point).collect() }, Lining::Ribbed);
            }
        });
    }

    /// A wall on arches along each side of a nave, with a column at each of some depths.
    pub fn arcades(&mut self, nave: Bounds, lines: &[f64], crown: f64) {
        self.arcade(nave.min.x - PIER_M, lines, crown);
        self.arcade(nave.max.x + PIER_M, lines, crown);
    }

    fn arcade(&mut self, x: f64, lines: &[f64], crown: f64) {
        const LOWEST_SPRING_M: f64 = 2.3;
        let widest = lines.windows(2).map(|bay| bay[1] - bay[0]).fold(0.0, f64::max) - 2.0 * PIER_M;
        let spring = (crown - widest * if self.head == Head::Pointed { 0.62 } else { 0.5 }).max(LOWEST_SPRING_M);
        let across = either_side(x, PIER_M);
        for &y in lines {
            self.column(at(x, y), PIER_M, spring);
            self.add(&rectangle(across, either_side(y, PIER_M)), Section::level(spring), Lining::Stone);
        }
        for bay in lines.windows(2) {
            let (from, to) = (bay[0] + PIER_M, bay[1] - PIER_M);
            let arch = Section::arch(at(x, from), at(x, to), [spring, crown], self.head);
            self.add(&rectangle(across, [from, to]), arch, Lining::Stone);
        }
    }

    /// It is left out if it would touch a wall.
    pub fn column(&mut self, centre: Point, radius: f64, height: f64) {
        let is_clear = |other: &Column| other.centre.distance(centre) > 3.0 * radius;
        if self.floor.contains(centre)
            && self.floor.edge_distance(centre) > 1.5 * radius
            && self.columns.iter().all(is_clear)
        {
            self.columns.push(Column { centre, radius, height });
        }
    }

    /// Its floor, less its columns, and its ceiling.
    pub fn finish(self, frame: Frame) -> (Polygon, Vaulting) {
        let mut floor = self.floor;
        let foot = |it: &Column| Bounds::around(it.centre, it.radius).corners().into_iter().rev().collect();
        floor.holes.extend(self.columns.iter().map(foot));
        (floor, Vaulting { frame, head: self.head, cells: self.cells, columns: self.columns })
    }
}
