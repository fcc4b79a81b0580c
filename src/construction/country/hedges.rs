//! Hedges, stone walls, fences, and rows of vines and vegetables: each a cross-section swept over the ground.

use super::Patch;
use crate::config::Pattern;
use crate::construction::plants::hedge::Hedge;
use crate::construction::{Detail, Meshes};
use crate::countryside::{Row, RowKind};
use crate::geom::{Point, line};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use crate::noise::{Seed, perlin};
use glam::DVec3;

/// Shares of the half width and of the height, from the right foot over to the left.
const BUSHY: &[(f64, f64)] = &[(0.8, 0.0), (1.0, 0.55), (0.5, 0.95), (-0.5, 0.95), (-1.0, 0.55), (-0.8, 0.0)];
const SQUARE: &[(f64, f64)] = &[(1.0, 0.0), (0.8, 1.0), (-0.8, 1.0), (-1.0, 0.0)];
const RIDGE: &[(f64, f64)] = &[(1.5, 0.0), (0.0, 1.1), (-1.5, 0.0)];
const TIMBER: Finish = Pattern::Plaster.in_colour(Colour(0x86735A));
const LEAF_SCALE: f64 = 2.6;
const VEGETABLES: [u32; 5] = [0x3E6C2E, 0x4E7C34, 0x3C6648, 0x587E36, 0x467030];
/// From afar only one row of a crop is drawn for about this many metres of a column's width, and none beyond the limit.
const ROW_FOR_EACH_M: f64 = 4.0;
const ROWS_END_AT_M: f64 = 8.0;

pub fn plant(patch: &Patch, meshes: &mut Meshes) {
    meshes.label(Class::Fence.object(0));
    for row in patch.locality.barriers(patch.area) {
        match row.kind {
            RowKind::Fence if patch.detail == Detail::Near => fence(&row, patch, &mut meshes.solid),
            RowKind::Fence => {}
            _ => sweep(&row, 1.0 + (patch.column_width - 4.0) / 14.0, patch, meshes),
        }
    }
    meshes.label(Class::Ground.object(0));
    if patch.column_width <= ROWS_END_AT_M {
        let stride = (patch.column_width / ROW_FOR_EACH_M).max(1.0);
        for row in patch.locality.crop_rows(patch.area, stride as usize) {
            sweep(&row, stride, patch, meshes);
        }
    }
}

fn colour(row: &Row) -> Colour {
    let hue = row.seed.named("hue").unit();
    match row.kind {
        RowKind::Wall => Colour(0x7A766A).mixed(Colour(0x948A74), hue),
        RowKind::Vines => Colour(0x3C6428).mixed(Colour(0x52742C), hue),
        RowKind::Vegetables => Colour(VEGETABLES[(hue * VEGETABLES.len() as f64) as usize]),
        _ => Colour(0x2A4820).mixed(Colour(0x425E28), hue),
    }
}

/// Distant rows are made `bolder`, so that they still show.
fn sweep(row: &Row, bolder: f64, patch: &Patch, meshes: &mut Meshes) {
    let is_near = patch.detail == Detail::Near;
    let (section, step, roughness) = match row.kind {
        RowKind::Hedge if is_near => (BUSHY, 1.8, 0.36),
        RowKind::Vines if is_near => (SQUARE, 2.8, 0.25),
        RowKind::Wall | RowKind::ClippedHedge if is_near => (SQUARE, 2.8, 0.07),
        RowKind::Vegetables if is_near => (RIDGE, 3.7, 0.3),
        RowKind::Hedge if !patch.is_coarse() => (SQUARE, 6.0, 0.36),
        _ => (RIDGE, f64::INFINITY, 0.3),
    };
    let Some(along) = (row.ends[1] - row.ends[0]).try_normalize() else { return };
    // Pieces overlap a little, which closes the wedge at a bend.
    let ends = [row.ends[0] - along * 0.2 * row.half_width(), row.ends[1] + along * 0.2 * row.half_width()];
    let (right, footing) = (-along.perp(), 0.9 + 0.1 * patch.column_width);
    let (half_width, height) = (row.half_width() * bolder, row.height() * bolder.min(1.5));
    let rib = |point: Point| -> Vec<DVec3> {
        let (foot, size) = (patch.on_ground(point), 1.0 + roughness * perlin(Seed(1), point / 2.7));
        let corner = |&(out, up): &(f64, f64)| {
            // The feet go on down at the slope of the sides.
            let spread = if up == 0.0 && section == RIDGE { 1.0 + 0.5 * footing / height.max(1.0) } else { 1.0 };
            foot + (right * out * half_width * size * spread).extend(if up == 0.0 {
                -footing
            } else {
                up * height * size
            })
        };
        section.iter().map(corner).collect()
    };
    let (posts, origin) = (line::densify(&ends, step), meshes.origin);
    let ribs: Vec<Vec<DVec3>> = posts.iter().map(|&post| rib(post)).collect();
    let is_wall = row.kind == RowKind::Wall;
    if is_near && !is_wall {
        let (texture_m, has_fringes) =
            (if row.kind == RowKind::Hedge { 2.0 } else { 1.3 }, row.kind != RowKind::Vegetables);
        return Hedge { ribs: &ribs, colour: colour(row).shaded(1.1), texture_m, has_fringes }.build(meshes);
    }
    // At a small scale, the stones of rubble pass for leaves.
    let finish = Pattern::Rubble.in_colour(colour(row));
    for (pair, i) in ribs.windows(2).flat_map(|pair| (1..section.len()).map(move |i| (pair, i))) {
        if is_wall {
            meshes.solid.face(&[pair[0][i - 1], pair[1][i - 1], pair[1][i], pair[0][i]], finish);
            continue;
        }
        let corner = |(rib, i): (usize, usize)| {
            let ((out, up), at) = (section[i], pair[rib][i]);
            let uv = Point::new((at - origin).truncate().dot(along), at.z - origin.z + out * half_width) * LEAF_SCALE;
            (at, (right * out).extend(0.1 + 0.8 * up * up).normalize(), uv)
        };
        meshes.solid.fan([(0, i - 1), (1, i - 1), (1, i), (0, i)].map(corner), finish);
    }
    if !patch.is_coarse() {
        meshes.solid.face(&ribs[0], finish);
        meshes.solid.face(&ribs[ribs.len() - 1].iter().rev().copied().collect::<Vec<_>>(), finish);
    }
}

/// Posts and rails.
fn fence(row: &Row, patch: &Patch, mesh: &mut MeshBuilder) {
    let posts: Vec<DVec3> = line::densify(&row.ends, 2.6).into_iter().map(|post| patch.on_ground(post)).collect();
    for &post in &posts {
        mesh.rod((post - DVec3::Z, 0.07), (post + DVec3::Z * row.height(), 0.06), 3, TIMBER);
    }
    for (pair, up) in
        posts.windows(2).flat_map(|pair| [0.45, 0.85].map(|share| (pair, DVec3::Z * row.height() * share)))
    {
        let half = DVec3::Z * 0.05;
        mesh.sheet(&[pair[0] + up - half, pair[1] + up - half, pair[1] + up + half, pair[0] + up + half], TIMBER);
    }
}
