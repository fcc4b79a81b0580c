//! A hall's columns, and the shafts that carry its ribs down its walls.

use super::super::super::surfaces::Surfaces;
use super::Hall;
use super::seams::Seam;
use crate::geom::{Bounds, Point, ring};
use crate::mesh::{Finish, MeshBuilder};
use crate::shell::{Column, Head, Lining};

/// A thinner column is of iron.
const THINNEST_STONE_M: f64 = 0.2;

pub fn build(hall: &Hall, seams: &[Seam], out: &mut Surfaces) {
    hall.vaulting.columns.iter().for_each(|it| column(hall, it, &mut out.main));
    let mut springs: Vec<(Point, f64)> = Vec::new();
    for seam in seams.iter().filter(|seam| seam.cell.lining == Lining::Ribbed && seam.has_wall()) {
        let (point, height, section) = (seam.ends[0], seam.tops()[0], &seam.cell.section.points);
        let is_groined = seam.cell.plan.outer.len() == 3 && (height - section[section.len() - 1].y).abs() < 0.05;
        if is_groined && springs.iter().all(|(other, _)| other.distance(point) > 0.5) {
            springs.push((point, height));
        }
    }
    for (point, top) in springs {
        let length = (0.25 * top).min(top - 2.3).max(0.5);
        let profile = [
            (0.0, -length - 0.3),
            (0.19, -length),
            (0.12, -length + 0.05),
            (0.12, -0.35),
            (0.24, -0.08),
            (0.24, 0.03),
            (0.0, 0.03),
        ];
        turn(hall, point, &profile.map(|(radius, up)| (radius, top + up)), hall.finishes.ribs, &mut out.main);
    }
}

/// Each step of its profile is a radius and a height.
fn turn(hall: &Hall, centre: Point, profile: &[(f64, f64)], finish: Finish, mesh: &mut MeshBuilder) {
    let foot = hall.at(centre, 0.0);
    let profile: Vec<(f64, f64)> = profile.iter().map(|&(radius, up)| (radius, foot.z + up)).collect();
    mesh.lathe(foot.truncate(), &ring::circle(foot.truncate(), 1.0, 12), &profile, finish);
}

fn column(hall: &Hall, &Column { centre, radius, height }: &Column, mesh: &mut MeshBuilder) {
    const PLINTH_M: f64 = 0.3;
    let finish = if radius < THINNEST_STONE_M { hall.finishes.beams } else { hall.finishes.stone };
    let level = hall.fitout.site.floor.level;
    let block = |half: f64| hall.vaulting.frame.rectangle(Bounds::around(centre, half));
    mesh.prism(&block(radius + 0.01), [level, level + PLINTH_M], finish);
    if hall.vaulting.head == Head::Flat {
        return turn(hall, centre, &[(radius, PLINTH_M), (radius, height)], finish, mesh);
    }
    let (neck, abacus) = (height - 0.62, height - 0.14);
    let is_clustered = hall.vaulting.head == Head::Pointed && radius > THINNEST_STONE_M;
    let shaft = if is_clustered { 0.66 } else { 0.8 };
    let base = [
        (1.0, PLINTH_M),
        (1.0, PLINTH_M + 0.08),
        (0.88, PLINTH_M + 0.12),
        (0.92, PLINTH_M + 0.2),
        (shaft, PLINTH_M + 0.26),
    ];
    let body = [(shaft, 0.4 * height), (0.88 * shaft, neck), (0.9, neck + 0.04), (0.78, neck + 0.1)];
    let capital = [(0.85, neck + 0.25), (1.0 + 0.05 / radius, abacus)];
    let profile: Vec<(f64, f64)> =
        [&base[..], &body, &capital].concat().into_iter().map(|(share, up)| (share * radius, up)).collect();
    turn(hall, centre, &profile, finish, mesh);
    mesh.solid(&block(radius + 0.07), [level + abacus, level + height + 0.01], hall.finishes.ribs);
    if is_clustered {
        for spoke in ring::circle(centre, 0.68 * radius, 4) {
            turn(hall, spoke, &[(0.26 * radius, PLINTH_M + 0.1), (0.26 * radius, abacus)], finish, mesh);
        }
    }
}
