//! A closed building's street door, made as the leaf of an opened one is.

use super::Detail;
use super::lights_out::{lit_within, until_bedtime};
use super::pattern::glossy;
use super::trim::band;
use crate::city::Building;
use crate::config::Pattern;
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::shell::SHUTTER_M;
use crate::shell::exterior::{Door, Edge, outward};

/// From the wall to its face.
const FACE_M: f64 = 0.03;
const HANDLE_M: f64 = 1.02;
const BRASS: Finish = glossy(0xC8A860, 170, 0).metallic();
/// Of halls, those whose lamp is on in the evening.
const LIT_SHARE: f64 = 0.5;

/// The glass in a street door, from outside.
pub fn glass(building: &Building) -> Finish {
    if building.has("hall lamp", LIT_SHARE) {
        lit_within(until_bedtime(building.seed.named("hall lamp")), glossy(0x54493A, 235, 140))
    } else {
        glossy(0x24262A, 235, 0)
    }
}

/// Two lights over two panels, or a shutter.
pub fn build(building: &Building, door: &Door, paint: Colour, detail: Detail, mesh: &mut MeshBuilder) {
    let ((a, b), floor, height) = (door.edge(), building.base, door.size.y);
    if door.size.x > SHUTTER_M {
        return band((a, b), FACE_M, [floor, floor + height], Pattern::Boards.in_colour(paint), mesh);
    }
    let (painted, panel) = (glossy(paint.0, 150, 0), glossy(paint.shaded(0.8).0, 150, 0));
    let span = |shares: [f64; 2], out: f64| -> Edge { shares.map(|it| a.lerp(b, it) + door.outward * out).into() };
    let heights = |shares: [f64; 2]| shares.map(|up| floor + up * height);
    band((a, b), FACE_M, heights([0.0, 1.0]), painted, mesh);
    for shares in [[0.1, 0.45], [0.55, 0.9]] {
        let (left, right) = span(shares, FACE_M + 0.006);
        mesh.wall(left, right, heights([0.5, 0.92]), glass(building));
        if detail != Detail::Near {
            mesh.wall(left, right, heights([0.1, 0.42]), panel);
            continue;
        }
        bevel(span(shares, FACE_M + 0.022), heights([0.5, 0.92]), [0.025, -0.015], painted, mesh);
        let (field, tall) = bevel(span(shares, FACE_M), heights([0.1, 0.42]), [0.045, 0.022], panel, mesh);
        mesh.wall(field.0, field.1, tall, panel);
    }
    if detail == Detail::Near {
        let (left, right) = span([0.38, 0.62], FACE_M + 0.008);
        mesh.wall(left, right, heights([0.447, 0.473]), BRASS);
        band(span([0.93, 0.96], FACE_M), 0.05, [floor + HANDLE_M - 0.1, floor + HANDLE_M + 0.06], BRASS, mesh);
    }
}

/// Slopes from a rectangle to one that is so much smaller all round and so much farther out, which it returns.
pub fn bevel(
    edge @ (a, b): Edge,
    [low, high]: [f64; 2],
    [inset, rise]: [f64; 2],
    finish: Finish,
    mesh: &mut MeshBuilder,
) -> (Edge, [f64; 2]) {
    let out = outward(edge) * rise;
    let inner = ((a.move_towards(b, inset) + out, b.move_towards(a, inset) + out), [low + inset, high - inset]);
    let corners =
        |((a, b), [low, high]): (Edge, [f64; 2])| [a.extend(low), b.extend(low), b.extend(high), a.extend(high)];
    let (outer, field) = (corners((edge, [low, high])), corners(inner));
    for (i, next) in (0..4).map(|i| (i, (i + 1) % 4)) {
        mesh.face(&[outer[i], outer[next], field[next], field[i]], finish);
    }
    inner
}
