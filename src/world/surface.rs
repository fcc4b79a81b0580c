//! The surface of the water over a tile.

use super::landscape::Survey;
use crate::geom::{Point, smoothstep};
use crate::mesh::{Class, Colour, Finish, Mesh, MeshBuilder};
use crate::terrain::CHUNK;
use glam::{DVec3, IVec2};

/// Water lies this far under its level, so that it never coincides with a voxel's top.
pub const WATER_DROP_M: f64 = 0.12;
const SEA: Colour = Colour(0x19434F);
const FRESH_WATER: Colour = Colour(0x223F3C);
/// A river has nothing of the sea's look once it is this far above it.
const ESTUARY_RISE_M: f64 = 1.5;

/// A strip for each level run of wet columns, and a sloping square for each column of a falling river.
pub fn mesh_water(survey: &Survey, origin: DVec3) -> Mesh {
    let (width, first) = (survey.tile.voxel_size().x, survey.tile.bounds().min);
    let level = |corner: IVec2| {
        let around =
            [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_Y, IVec2::NEG_ONE].map(|step| survey.column(corner + step).water);
        let levels = || around.into_iter().flatten();
        let lowest = levels().fold(f64::INFINITY, f64::min);
        // Counted from the lowest, equal levels stay exactly equal. Cubes hold only the lowest in.
        let rise = levels().map(|level| level - lowest).sum::<f64>() / levels().count().max(1) as f64;
        lowest + if survey.is_smooth() { rise } else { 0.0 } - WATER_DROP_M
    };
    // Each rectangle's first and last corner on the tile's lattice, and whether it is level.
    let mut rectangles: Vec<(IVec2, IVec2, bool)> = Vec::new();
    for y in 0..CHUNK {
        let row = rectangles.len();
        for at in (0..CHUNK).map(|x| IVec2::new(x, y)).filter(|&at| survey.column(at).water.is_some()) {
            let is_level = [IVec2::X, IVec2::Y, IVec2::ONE].iter().all(|&step| level(at + step) == level(at));
            match rectangles[row..].last_mut() {
                Some((_, last, true)) if is_level && last.x == at.x => last.x += 1,
                _ => rectangles.push((at, at + 1, is_level)),
            }
        }
        if let [.., (from, to, true), (next_from, next_to, true)] = &mut rectangles[..]
            && (from.x, to.x, to.y) == (next_from.x, next_to.x, next_from.y)
        {
            to.y = next_to.y;
            rectangles.pop();
        }
    }
    let mut mesh = MeshBuilder::new(origin);
    mesh.object = Class::Water.object(0);
    for (from, to, _) in rectangles {
        let corners = [from, IVec2::new(to.x, from.y), to, IVec2::new(from.x, to.y)];
        mesh.fan(
            corners.map(|corner| ((first + corner.as_dvec2() * width).extend(level(corner)), DVec3::Z, Point::ZERO)),
            finish(level(from) + WATER_DROP_M, survey.sea_level()),
        );
    }
    mesh.build()
}

/// For `materials/water.glsl`.
fn finish(level: f64, sea_level: Option<f64>) -> Finish {
    let shelter = sea_level.map_or(1.0, |sea| smoothstep(0.0, ESTUARY_RISE_M, level - sea));
    Finish { shape: [(255.0 * shelter) as u8, 0, 0, 0], ..Finish::plain(SEA.mixed(FRESH_WATER, shelter)) }
}
