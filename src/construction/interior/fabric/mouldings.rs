//! What runs along a wall: skirting boards, dados and cornices.

use super::super::surfaces::Surfaces;
use super::Fitout;
use super::datum::rectangle;
use super::decor::Dado;
use super::perforation::around_holes;
use super::walls::Wall;
use crate::geom::{Point, Polygon};
use crate::mesh::{Finish, MeshBuilder};
use crate::shell::RoomUse;

/// How far a dado stands out from its wall.
pub const DADO_M: f64 = 0.005;

/// A profile goes from the bottom up. Each step is a distance from the wall and a height.
type Profile<'a> = &'a [(f64, f64)];

const TALL_SKIRTING: Profile = &[(0.018, 0.0), (0.018, 0.125), (0.0, 0.15)];
const LOW_SKIRTING: Profile = &[(0.014, 0.0), (0.014, 0.075), (0.0, 0.08)];
const DADO_RAIL: Profile = &[(0.0, -0.035), (0.022, -0.01), (0.022, 0.008), (0.0, 0.014)];
const TILE_EDGE: Profile = &[(0.008, -0.035), (0.008, 0.0), (0.0, 0.004)];
const WALL_PLATE: Profile = &[(0.0, -0.16), (0.03, -0.16), (0.03, 0.0)];
const COVE: Profile = &[(0.0, -0.08), (0.08, 0.0)];
const CORNICE: Profile = &[(0.0, -0.13), (0.018, -0.12), (0.04, -0.055), (0.1, -0.02), (0.11, 0.0)];

/// `wells` are those in the floor and those in the ceiling.
pub fn build(fitout: &Fitout, wall: &Wall, wells: &[Vec<Polygon>; 2], out: &mut Surfaces) {
    let (decor, height) = (&fitout.decor, fitout.height());
    let [floorless, unceiled] = wells.each_ref().map(|wells| wall.beside(wells));
    let is_tiled = matches!(fitout.site.room.purpose, RoomUse::Bathroom | RoomUse::Toilet) && decor.dado.is_some();
    if !is_tiled && !matches!(fitout.site.room.purpose, RoomUse::Workshop | RoomUse::Warehouse) {
        let profile = if decor.is_traditional { TALL_SKIRTING } else { LOW_SKIRTING };
        run(wall, profile, 0.0, &floorless, decor.woodwork, &mut out.main);
    }
    if let Some(dado) = decor.dado {
        for stretch in wall.stretches_without(floorless.clone()) {
            lay_on(
                wall,
                rectangle(mitred(wall, stretch, DADO_M), [0.0, dado.height]),
                DADO_M,
                dado.finish,
                &mut out.main,
            );
        }
        let stairs = [floorless, unceiled.clone()].concat();
        if dado.is_panelled {
            run(wall, DADO_RAIL, dado.height, &stairs, dado.finish, &mut out.main);
            panel(wall, dado, &stairs, &mut out.fine);
        } else {
            run(wall, TILE_EDGE, dado.height, &stairs, dado.finish.shaded(0.8), &mut out.fine);
        }
    }
    if decor.has_beams {
        run(wall, WALL_PLATE, height, &unceiled, decor.timber, &mut out.main);
    } else if decor.has_cornice {
        let profile = if decor.is_traditional { CORNICE } else { COVE };
        run(wall, profile, height, &unceiled, decor.ceiling, &mut out.main);
    }
}

/// Covers a convex part of a wall, but for its holes.
pub fn lay_on(wall: &Wall, shape: Vec<Point>, out: f64, finish: Finish, mesh: &mut MeshBuilder) {
    around_holes(shape, &wall.holes).iter().for_each(|piece| wall.datum.face(piece, out, finish, mesh));
}

/// The ends of a stretch, some way out from the wall.
fn mitred(wall: &Wall, [start, end]: [f64; 2], out: f64) -> [f64; 2] {
    [
        if start > 0.0 { start } else { wall.mitres[0] * out },
        if end < wall.length { end } else { end - wall.mitres[1] * out },
    ]
}

/// A moulding at a height, wherever no hole or `gap` is in its way.
fn run(wall: &Wall, profile: Profile, height: f64, gaps: &[[f64; 2]], finish: Finish, mesh: &mut MeshBuilder) {
    let heights = [profile[0], profile[profile.len() - 1]].map(|step| height + step.1);
    for stretch in wall.stretches_without([&wall.pierced_between(heights), gaps].concat()) {
        let at = |end: usize, (out, up): (f64, f64)| wall.datum.at(mitred(wall, stretch, out)[end], out, height + up);
        for pair in profile.windows(2) {
            mesh.face(&[at(1, pair[0]), at(0, pair[0]), at(0, pair[1]), at(1, pair[1])], finish);
        }
        let root = (0.0, 0.0_f64.clamp(profile[0].1, profile[profile.len() - 1].1));
        let section =
            |end: usize| -> Vec<_> { [&root].into_iter().chain(profile).map(|&step| at(end, step)).collect() };
        if stretch[0] > 0.0 || wall.mitres[0] < 0.0 {
            let mut corners = section(0);
            corners[1..].reverse();
            mesh.face(&corners, finish);
        }
        if stretch[1] < wall.length || wall.mitres[1] < 0.0 {
            mesh.face(&section(1), finish);
        }
    }
}

fn panel(wall: &Wall, dado: Dado, gaps: &[[f64; 2]], mesh: &mut MeshBuilder) {
    const WIDTH_M: f64 = 0.7;
    const STILE_M: f64 = 0.06;
    const BOTTOM_M: f64 = 0.23;
    let heights = [BOTTOM_M, dado.height - 0.11];
    if heights[1] - heights[0] < 2.0 * STILE_M {
        return;
    }
    for [start, end] in wall.stretches_without([&wall.pierced_between([0.0, dado.height]), gaps].concat()) {
        let (start, length) = (start + STILE_M, end - start - 2.0 * STILE_M);
        let count = (length / WIDTH_M).round();
        for number in (0..count as u32).map(f64::from) {
            let [left, right] = [number, number + 1.0].map(|edge| start + length * edge / count);
            wall.datum.fielded_panel(&rectangle([left + STILE_M, right - STILE_M], heights), DADO_M, dado.finish, mesh);
        }
    }
}
