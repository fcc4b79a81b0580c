//! What an export takes from a world, whatever is loaded.

use super::World;
use super::collision::Collider;
use super::landscape::{Survey, Tile};
use super::life::TrafficArea;
use super::streetscape::traffic_in;
use super::surface::mesh_water;
use crate::construction::{CELL_M, Constructor};
use crate::geom::{Bounds, Point};
use crate::mesh::{Mesh, TextureStack};
use crate::scene::Light;
use crate::terrain::{CHUNK, Palette, Tree};
use crate::traffic::{Demand, Traffic};
use glam::{DAffine3, DVec3, IVec2};
use rayon::prelude::*;

pub(crate) struct LandPiece<'a> {
    /// Each with its transform to the world.
    pub chunks: Vec<(Mesh, DAffine3)>,
    /// Where the ground is smooth. The chunks then hold only lava and placed blocks.
    pub smooth: Option<(Mesh, DAffine3)>,
    /// From the south-west corner of the square that was asked for, at height 0.
    pub water: Mesh,
    /// Those that are no voxels.
    pub trees: Vec<Tree>,
    survey: Survey<'a>,
}

impl LandPiece<'_> {
    pub fn is_under_city(&self, point: Point) -> bool {
        self.survey.is_under_city(point)
    }

    /// That over the columns round the nearest of their corners. There is none beyond the piece.
    pub fn water_level(&self, point: Point) -> Option<f64> {
        let tile = self.survey.tile;
        let corner = ((point - tile.bounds().min) / tile.voxel_size().x).round().as_ivec2();
        if corner.min_element() < 0 || corner.max_element() > CHUNK {
            return None;
        }
        let around = [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_Y, IVec2::NEG_ONE];
        around.into_iter().filter_map(|step| self.survey.column(corner + step).water).reduce(f64::min)
    }
}

impl World {
    pub(crate) fn city(&self) -> &Constructor {
        &self.builder.city
    }

    pub(crate) fn block_textures(&self) -> &TextureStack {
        self.builder.land.atlas.colours()
    }

    pub(crate) fn palette(&self) -> &Palette {
        &self.builder.land.palette
    }

    pub(crate) fn configs_lights(&self) -> &[Light] {
        self.scene.node(self.lights).map_or(&[], |node| &node.lights)
    }

    /// [`Collider::free_ground`] for many places, on every core.
    pub(crate) fn free_ground(&self, places: &[DVec3]) -> Vec<Option<DVec3>> {
        /// One collider serves a square this wide, for it can remember all the cells in and around that.
        const SHARE_M: f64 = 6.0 * CELL_M;
        let square = |place: usize, size: f64| (places[place].truncate() / size).floor().as_ivec2().to_array();
        let mut order = Vec::from_iter(0..places.len());
        order.sort_by_key(|&place| (square(place, SHARE_M), square(place, CHUNK.into())));
        let search = |share: &[usize]| {
            let mut collider = Collider::new(self.builder.clone());
            Vec::from_iter(share.iter().map(|&place| (place, collider.free_ground(places[place]))))
        };
        let shares = order.par_chunk_by(|&a, &b| square(a, SHARE_M) == square(b, SHARE_M));
        let mut found: Vec<(usize, Option<DVec3>)> = shares.flat_map_iter(search).collect();
        found.sort_by_key(|&(place, _)| place);
        found.into_iter().map(|(_, feet)| feet).collect()
    }

    /// Where traffic must run for a region to have its share. In a small city that is everywhere, as for a picture.
    pub(crate) fn traffic_area(&self, region: Option<Bounds>) -> Option<Bounds> {
        const AROUND_M: f64 = 200.0;
        let region = region?;
        TrafficArea::around(region.centre(), self.plan()).bounds().map(|_| region.grown(AROUND_M))
    }

    /// With an area, only the streets that touch it have traffic.
    pub(crate) fn simulate_in(&self, demand: Demand, area: Option<Bounds>) -> Traffic {
        traffic_in(self.builder.clone(), demand, area)
    }

    /// The tiles that cover a square, at a level of detail. Those near an edit are at the finest.
    pub(crate) fn land_in(&self, square: Bounds, level: u8) -> impl Iterator<Item = LandPiece<'_>> {
        let level_in = move |area: Bounds| if self.builder.has_edits(area.grown(8.0)) { 0 } else { level };
        let own = level_in(square);
        let tiles =
            square.grown(-0.5).cells(f64::from(CHUNK << own)).map(move |cell| Tile { level: own, cell: cell.into() });
        tiles.map(move |tile| {
            let mut survey = self.builder.survey(tile);
            let origin = square.min.extend(0.0);
            let water = mesh_water(&survey, origin);
            if survey.is_smooth() {
                let may_meet_other_level = level > 0 && self.builder.has_edits(square.grown(square.size().x + 8.0));
                let meshes = survey.smooth_meshes(&survey.smooth_voxels(), self.palette(), may_meet_other_level);
                let trees = survey.standing_trees();
                return LandPiece { chunks: meshes.cubes, smooth: Some(meshes.ground), water, trees, survey };
            }
            let is_coarser = |point: Point| {
                level_in(Bounds::of_cell((point / square.size()).floor().as_ivec2(), square.size().x)) > own
            };
            survey.wall_off(|point| !square.contains(point) && is_coarser(point));
            let chunks = survey.layers().into_iter().map(|layer| survey.mesh(layer)).collect();
            LandPiece { chunks, smooth: None, water, trees: Vec::new(), survey }
        })
    }
}
