//! Finds a tile's columns, caves and trees: the terrain, shaped by the city's earthworks and farmed by the countryside.

use super::banks::Banks;
use super::{LAST_DETAILED_LEVEL, Survey, Tile, column_index};
use crate::construction::Constructor;
use crate::geom::Point;
use crate::terrain::{Column, Hollow, PADDED, THICKET_WIDTHS, Terrain, Tree};
use crate::world::Edits;
use crate::world::earthworks::{Earthworks, LocalEarthworks, Shaped};
use glam::DVec3;

/// No wild tree stands nearer the city than this, and no cave comes nearer than that.
const TREE_SETBACK_M: f64 = 7.0;
const CAVE_SETBACK_M: f64 = 20.0;
/// A map's town ends in its own woods and gardens, and not at a sidewalk.
const MAPPED_TREE_SETBACK_M: f64 = 2.5;
/// Slopes need one more ring of heights around a tile's border.
const SIDE: usize = PADDED + 2;

impl<'a> Survey<'a> {
    pub fn new(tile: Tile, city: &'a Constructor, earthworks: &Earthworks, edits: &Edits) -> Self {
        let (terrain, width, bounds) = (city.plan.terrain(), tile.voxel_size().x, tile.bounds());
        let local = earthworks.within(&city.plan, bounds.grown(2.0 * width + 24.0));
        let lattice = Lattice::new(tile, Banks { city, earthworks: &local, width });
        let places = || (1..=PADDED).flat_map(|y| (1..=PADDED).map(move |x| y * SIDE + x));
        let columns: Vec<Column> = places().map(|i| lattice.column(i)).collect();
        let mut survey = Self {
            tile,
            terrain,
            cave_roofs: places().zip(&columns).map(|(i, column)| cave_roof(&lattice.shaped[i], column)).collect(),
            distances: places().map(|i| lattice.shaped[i].distance).collect(),
            columns,
            caves: Vec::new(),
            bores: Vec::new(),
            trees: Vec::new(),
            edits: Vec::new(),
        };
        if tile.level > LAST_DETAILED_LEVEL {
            survey.trees = survey.far_trees();
            survey.make_way_for(&city.structures);
            return survey;
        }
        if lattice.shaped.iter().any(|column| column.distance > -Tree::WIDEST_RADIUS_M) {
            survey.find_caves_and_trees(&local);
            survey.trees.retain(|tree| !city.plan.piers.iter().any(|pier| pier.is_on_the_way(tree.foot.truncate())));
        }
        survey.make_way_for(&city.structures);
        survey.edits = edits.within(bounds.grown(width));
        survey
    }

    fn find_caves_and_trees(&mut self, earthworks: &LocalEarthworks) {
        let (terrain, level, width, bounds) =
            (self.terrain, self.tile.level, self.tile.voxel_size().x, self.tile.bounds());
        self.caves = terrain.caves(bounds.grown(width + 20.0));
        let ground = |point| ground_for_tree(terrain, earthworks, point);
        self.trees = terrain.trees(bounds.grown(width + Tree::WIDEST_RADIUS_M), ground);
        self.trees.retain(|tree| !self.caves.iter().any(|hollow| hollow.holds(tree.foot - DVec3::Z)));
        // From afar only a cave's mouth shows.
        let is_seen = |hollow: &Hollow| {
            level == 0 || level == 1 && hollow.centre.z > terrain.elevation(hollow.centre.truncate()) - 8.0
        };
        self.caves.retain(|hollow| {
            bounds.distance_to(hollow.centre.truncate()) < hollow.radius + 2.0 * width && is_seen(hollow)
        });
    }

    /// They take their ground from the tile's own columns, which costs far less.
    fn far_trees(&self) -> Vec<Tree> {
        let (width, bounds) = (self.tile.voxel_size().x, self.tile.bounds());
        self.terrain.thickets(bounds, THICKET_WIDTHS[self.tile.thicket()], |point| {
            let i = bounds.owns(point).then(|| column_index(((point - bounds.min) / width).as_ivec2()))?;
            (self.distances[i] > tree_setback(self.terrain, width)).then_some(self.columns[i])
        })
    }
}

/// The earthworks at the middle of each column, row by row, with a border of two.
struct Lattice<'a> {
    tile: Tile,
    banks: Banks<'a>,
    centres: Vec<Point>,
    shaped: Vec<Shaped>,
}

impl<'a> Lattice<'a> {
    fn new(tile: Tile, banks: Banks<'a>) -> Self {
        let along = |first: f64| Vec::from_iter((0..SIDE).map(|i| first + (i as f64 - 1.5) * banks.width));
        let (easts, norths) = (along(tile.bounds().min.x), along(tile.bounds().min.y));
        let centres: Vec<Point> = crate::geom::lattice(&easts, &norths).collect();
        let elevations = centres.iter().zip(banks.city.plan.terrain().elevations(&easts, &norths));
        let shaped =
            elevations.map(|(&centre, elevation)| banks.earthworks.shape(centre, elevation, banks.width)).collect();
        Self { tile, banks, centres, shaped }
    }

    fn gradient(&self, i: usize, of: impl Fn(&Shaped) -> f64) -> Point {
        let rise = |stride: usize| of(&self.shaped[i + stride]) - of(&self.shaped[i - stride]);
        Point::new(rise(1), rise(SIDE)) / (2.0 * self.banks.width)
    }

    fn column(&self, i: usize) -> Column {
        let (terrain, size) = (self.banks.city.plan.terrain(), self.tile.voxel_size());
        let Shaped { height, distance, ground } = self.shaped[i];
        let is_smooth = terrain.is_smooth() || self.tile.level > LAST_DETAILED_LEVEL;
        let step = if is_smooth { 1.0 } else { size.z };
        // The step down to what lies under the city is no cliff.
        let slope = if distance < 2.0 * size.x { 0.0 } else { self.gradient(i, |it| it.height).length() };
        let mut column = terrain.column(self.centres[i], &ground, ((height / step).floor() * step) as i32, slope);
        if is_smooth {
            let around = [i - SIDE, i, i + SIDE].into_iter().flat_map(|row| &self.shaped[row - 1..=row + 1]);
            column.water = self.banks.water_under(&self.shaped[i], around);
            column.height = self.banks.height(self.centres[i], self.shaped[i], self.gradient(i, |it| it.distance));
            column.top = ((column.height / size.z + 0.5).floor() * size.z) as i32;
        }
        column = self.banks.earthworks.cultivate(self.centres[i], size.x, column);
        if distance <= tree_setback(terrain, 0.0) {
            column.woods = 0.0;
        }
        column
    }
}

/// Where the distance from the city is known only for a column this wide.
fn tree_setback(terrain: &Terrain, width: f64) -> f64 {
    if terrain.region().is_some() { MAPPED_TREE_SETBACK_M } else { TREE_SETBACK_M + 0.5 * width }
}

/// The height that caves stay under. They keep clear of the city, and of the beds of lakes and seas.
fn cave_roof(shaped: &Shaped, column: &Column) -> i32 {
    let ground = &shaped.ground;
    match shaped.distance {
        ..CAVE_SETBACK_M => i32::MIN,
        _ if ground.shore < 12.0 || ground.height < ground.level + 3.0 => column.top - 7,
        _ => column.top,
    }
}

fn ground_for_tree(terrain: &Terrain, earthworks: &LocalEarthworks, point: Point) -> Option<Column> {
    let here = earthworks.shape(point, terrain.elevation(point), 1.0);
    if here.distance <= tree_setback(terrain, 0.0) {
        return None;
    }
    let rise = |step: Point| terrain.elevation(point + step) - terrain.elevation(point - step);
    let slope = Point::new(rise(Point::X), rise(Point::Y)).length() / 2.0;
    Some(earthworks.cultivate(point, 1.0, terrain.column(point, &here.ground, here.height.floor() as i32, slope)))
}
