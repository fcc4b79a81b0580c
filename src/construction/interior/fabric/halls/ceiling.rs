//! A hall's ceiling, with its ribs, beams and trusses.

use super::super::super::surfaces::Surfaces;
use super::super::OVERLAP_M;
use super::super::datum::{bar, grown};
use super::Hall;
use super::seams::Seam;
use crate::construction::pattern::glossy;
use crate::construction::structures::convex_parts;
use crate::geom::{Bounds, Point, convex, ring};
use crate::mesh::{Finish, MeshBuilder};
use crate::shell::{Lining, VaultCell};
use glam::DVec3;

const RIB_M: f64 = 0.13;
/// Widths and depths.
const RAFTER_M: [f64; 2] = [0.22, 0.26];
const PURLIN_M: [f64; 2] = [0.12, 0.14];
const COFFER_BEAM_M: [f64; 2] = [0.36, 0.22];
const PURLIN_SPACING_M: f64 = 1.3;
/// The cosine of the sharpest bend that is shaded as a curve.
const SMOOTH: f64 = 0.9;
const SKYLIGHT: Finish = Finish { shape: [0, 0, 150, 0], ..glossy(0xA4BED0, 200, 0) };

pub fn build(hall: &Hall, seams: &[Seam], out: &mut Surfaces) {
    for seam in seams.iter().filter(|seam| !seam.is_second()) {
        let (ends, finishes) = ([0, 1].map(|end| hall.at(seam.ends[end], seam.tops()[end])), &hall.finishes);
        match seam.cell.lining {
            Lining::Ribbed => out.main.rod((ends[0], RIB_M), (ends[1], RIB_M), 6, finishes.ribs),
            Lining::Glass => out.main.rod((ends[0], RIB_M), (ends[1], RIB_M), 4, finishes.beams),
            Lining::Coffered => bar(ends, COFFER_BEAM_M, finishes.ribs, &mut out.main),
            Lining::Boards | Lining::Trussed => bar(ends, RAFTER_M, finishes.beams, &mut out.main),
            Lining::Plaster | Lining::Stone | Lining::Open => {}
        }
    }
    for cell in hall.vaulting.cells.iter().filter(|cell| cell.lining != Lining::Open) {
        match cell.lining {
            Lining::Trussed => trusses(hall, cell, &mut out.main),
            Lining::Coffered => rosette(hall, cell, &mut out.main),
            _ => {}
        }
        if matches!(cell.lining, Lining::Boards | Lining::Trussed | Lining::Glass) {
            purlins(hall, cell, &mut out.main);
        }
        surface(hall, cell, &mut out.main);
    }
}

fn surface(hall: &Hall, cell: &VaultCell, mesh: &mut MeshBuilder) {
    const BEYOND_M: f64 = 1e4;
    let (across, own) = (cell.section.across, &cell.section.points);
    let (first, last) = (own[0] - Point::X * BEYOND_M, own[own.len() - 1] + Point::X * BEYOND_M);
    let points = [&[first], &own[..], &[last]].concat();
    let downward = |strip: usize| -(points[strip + 1] - points[strip]).normalize().perp();
    let to_world = hall.at(across, 0.0) - hall.at(Point::ZERO, 0.0);
    let (parts, mut run) = (convex_parts(&cell.plan), -BEYOND_M);
    for (strip, pair) in points.windows(2).enumerate() {
        let normal = |other: usize| {
            let (own, other) = (downward(strip), downward(other.min(points.len() - 2)));
            let normal = if own.dot(other) > SMOOTH { (own + other).normalize() } else { own };
            to_world * normal.x + DVec3::Z * normal.y
        };
        let (normals, length) = ([normal(strip.saturating_sub(1)), normal(strip + 1)], pair[0].distance(pair[1]));
        let finish = match cell.lining {
            Lining::Glass if downward(strip).y < -0.6 => SKYLIGHT,
            Lining::Boards | Lining::Trussed | Lining::Glass => hall.finishes.boards,
            Lining::Stone => hall.finishes.stone,
            Lining::Ribbed | Lining::Coffered => hall.finishes.webs,
            _ => hall.fitout.decor.ceiling,
        };
        for part in &parts {
            let piece = convex::keep_positive(part, |it| it.dot(across) - pair[0].x);
            let piece =
                convex::without_short_edges(&convex::keep_positive(&piece, |it| pair[1].x - it.dot(across)), 1e-4);
            let corner = |point: &Point| {
                let share = (point.dot(across) - pair[0].x) / (pair[1].x - pair[0].x);
                let uv = Point::new(point.dot(across.perp()), run + share * length);
                (hall.at(*point, pair[0].lerp(pair[1], share).y), normals[0].lerp(normals[1], share).normalize(), uv)
            };
            // It runs on behind its neighbours, so that no crack shows.
            if ring::signed_area(&piece) > 1e-5 {
                mesh.fan(grown(&piece, OVERLAP_M / 2.0).iter().rev().map(corner), finish);
            }
        }
        run += length;
    }
}

/// Where a line in a cell's level direction enters it and leaves it.
fn chord(cell: &VaultCell, place: f64) -> Option<[Point; 2]> {
    let across = cell.section.across;
    let crossings = cell.plan.edges().filter_map(|(a, b)| {
        let share = (place - a.dot(across)) / (b - a).dot(across);
        (0.0..=1.0).contains(&share).then(|| a.lerp(b, share))
    });
    let mut crossings: Vec<Point> = crossings.collect();
    crossings.sort_by(|a, b| a.dot(across.perp()).total_cmp(&b.dot(across.perp())));
    Some([*crossings.first()?, *crossings.last()?])
}

fn purlins(hall: &Hall, cell: &VaultCell, mesh: &mut MeshBuilder) {
    let size = if cell.lining == Lining::Glass { [0.06, 0.08] } else { PURLIN_M };
    for pair in cell.section.points.windows(2) {
        let count = (pair[0].distance(pair[1]) / PURLIN_SPACING_M).ceil();
        for point in (0..count as u32).map(|i| pair[0].lerp(pair[1], f64::from(i) / count)) {
            if let Some(ends) = chord(cell, point.x) {
                bar(ends.map(|end| hall.at(end, point.y + 0.03)), size, hall.finishes.beams, mesh);
            }
        }
    }
}

/// A king-post truss on the edge that a pitched cell shares with the next.
fn trusses(hall: &Hall, cell: &VaultCell, mesh: &mut MeshBuilder) {
    let (section, finish) = (&cell.section, hall.finishes.beams);
    let ([left, ridge, right], level) =
        ([0, 1, 2].map(|i| section.points[i.min(section.points.len() - 1)]), section.across.perp());
    let end = Bounds::in_frame(&cell.plan.outer, level).max.x;
    let plan = |point: Point, beyond: f64| section.across * point.x + level * (end + beyond);
    let is_whole = |beyond: f64| {
        let shoulders = [0.05, 0.95].map(|share| plan(left.lerp(right, share), beyond));
        shoulders.iter().all(|&it| hall.vaulting.cell_at(it).is_some_and(|other| other.section.height(it) >= left.y))
    };
    if !is_whole(-0.3) || !is_whole(0.3) {
        return;
    }
    let (at, foot) = (|point: Point| hall.at(plan(point, 0.0), point.y), left.midpoint(right));
    bar([at(left), at(right)], RAFTER_M, finish, mesh);
    let knee = Point::new(0.16 * (right.x - left.x), 0.0);
    let members = [
        (foot - Point::Y * 0.5, ridge),
        (foot, left.midpoint(ridge)),
        (foot, right.midpoint(ridge)),
        (left - knee.perp(), left + knee - Point::Y * 0.1),
        (right - knee.perp(), right - knee - Point::Y * 0.1),
    ];
    members.into_iter().for_each(|(from, to)| mesh.rod((at(from), 0.1), (at(to), 0.1), 6, finish));
}

/// In the middle of a level coffer.
fn rosette(hall: &Hall, cell: &VaultCell, mesh: &mut MeshBuilder) {
    const RADIUS_M: f64 = 0.3;
    let centre = cell.plan.centroid();
    if hall.finishes.has_surrounds && cell.section.points.len() == 1 && cell.plan.edge_distance(centre) > 2.5 * RADIUS_M
    {
        let top = hall.at(centre, cell.section.crown());
        let profile =
            [(0.0, -0.14), (0.3, -0.1), (0.4, -0.04), (0.9, -0.06), (1.0, 0.0)].map(|(share, up)| (share, top.z + up));
        mesh.lathe(
            top.truncate(),
            &ring::circle(top.truncate(), RADIUS_M, 8),
            &profile,
            hall.finishes.ribs.shaded(0.9),
        );
    }
}
