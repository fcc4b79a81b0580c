//! Shares a cell's carriageways and sidewalks among its streets, so that each is paved in its style and along its way.
//!
//! Each straight piece of a street claims a convex tile. What no tile covers, such as a junction's corners, goes to
//! the same tiles as they spread sideways.

use super::aging::Lanes;
use super::courses::Course;
use crate::config::Pattern;
use crate::construction::drape::{Chart, Drape};
use crate::construction::{Constructor, Detail};
use crate::geom::boolean::{self, rings};
use crate::geom::{Bounds, Point, Polygon, convex, line, ring};
use crate::mesh::{Finish, MeshBuilder};

const SPREADS_M: [f64; 4] = [0.0, 3.0, 8.0, 24.0];
/// A carriageway's tile reaches under its kerbs, and a sidewalk's under the walls behind it.
const UNDER_KERB_M: f64 = 0.3;
const UNDER_WALLS_M: f64 = 1.5;
/// Tiles overlap by this much, so that rounding opens no crack between them.
const OVERLAP_M: f64 = 0.002;
/// A street without cars has this much of its sidewalks' paving along each wall.
const MARGIN_M: f64 = 1.0;

#[derive(Clone, Copy)]
struct Tile {
    chart: Chart,
    /// From and to how far left of its street's middle.
    across: [f64; 2],
    /// Which of those two move as it spreads, and which way.
    spreads: [f64; 2],
    finish: Finish,
}

impl Tile {
    fn outline(&self, spread: f64, margin: f64) -> Vec<Point> {
        self.chart.outline([0, 1].map(|side| self.across[side] + self.spreads[side] * spread), margin)
    }

    fn distance_to(&self, point: Point) -> f64 {
        let [a, b] = self.chart.ends();
        let left = (b - a).normalize_or_zero().perp() * (self.across[0] + self.across[1]) / 2.0;
        line::closest_on_segment(a + left, b + left, point).distance(point)
    }

    fn fill(&self, areas: &[Polygon], drape: &Drape, lift: f64, mesh: &mut MeshBuilder) {
        let drape = if shows_its_way(self.finish, drape) { drape.charted(self.chart) } else { *drape };
        drape.fill(areas, lift, self.finish, mesh);
    }
}

/// Whether it matters which way a finish is laid.
fn shows_its_way(finish: Finish, drape: &Drape) -> bool {
    let is_even = [Pattern::Asphalt, Pattern::Lawn, Pattern::Gravel, Pattern::Plaster, Pattern::Smooth];
    Lanes::are_on(finish)
        || drape.detail != Detail::Far && !is_even.iter().any(|&pattern| finish.detail[0] == pattern as u8)
}

impl Course {
    /// Half the width of the middle of a street without cars.
    pub fn half_of_walk(&self) -> f64 {
        self.half_width + (self.sides[0].width.min(self.sides[1].width) - MARGIN_M).max(0.0)
    }

    /// The pattern is stretched to whole repeats, so that the next street's carries on from it.
    fn tiles(&self, model: Tile) -> impl Iterator<Item = Tile> + use<> {
        let charts = Chart::along(&self.line, self.tangents, model.chart.baseline);
        let (length, repeat) = (charts[charts.len() - 1].along[1], 16.0 / f64::from(model.finish.detail[1]));
        let stretch = if length > 2.0 * repeat { (length / repeat).round() * repeat / length } else { 1.0 };
        let start_m = self.start_m;
        charts.into_iter().map(move |mut chart| {
            (chart.along, chart.turn) = (chart.along.map(|metres| start_m + metres * stretch), model.chart.turn);
            Tile { chart, ..model }
        })
    }

    /// Its courses lie across the street.
    fn middle(&self, half: f64, spreads: [f64; 2]) -> impl Iterator<Item = Tile> + use<> {
        let mut chart = Chart::straight(Point::ZERO, Point::X);
        chart.turn = Point::Y;
        let (lanes, [first, last]) = (self.lanes, self.kerbed_m.map(|along| self.start_m + along));
        self.tiles(Tile { chart, across: [-half, half], spreads, finish: self.surface }).map(move |tile| {
            let Some(lanes) = lanes else { return tile };
            let is_kerbed = (first..last).contains(&tile.chart.along[0].midpoint(tile.chart.along[1]));
            Tile { finish: if is_kerbed { lanes } else { lanes.without_kerbs() }.on(tile.finish), ..tile }
        })
    }

    /// Its courses lie along the kerb, and start from it.
    fn sidewalk(&self, number: usize) -> impl Iterator<Item = Tile> + use<> {
        let (own, side) = (self.sides[number], [-1.0, 1.0][number]);
        let mut chart = Chart::straight(Point::ZERO, Point::X);
        (chart.baseline, chart.turn) = (side * (self.half_width + super::kerbs::KERB_WIDTH_M), Point::X * side);
        let (mut across, mut spreads) = ([0.0; 2], [0.0; 2]);
        (across[number], spreads[number]) = (side * (self.half_width + own.width + UNDER_WALLS_M), side);
        self.tiles(Tile { chart, across, spreads, finish: own.surface })
    }
}

pub struct Paving {
    pub(super) courses: Vec<Course>,
    carriageways: Vec<Tile>,
    sidewalks: Vec<Tile>,
    /// For ground with no street near.
    usual: [Finish; 2],
    /// A map has too many tiles to lay each by itself from afar.
    is_rough: bool,
}

impl Paving {
    pub fn new(city: &Constructor, cell: Bounds, detail: Detail) -> Self {
        let courses = city.courses(cell, detail);
        let reach = cell.grown(SPREADS_M[SPREADS_M.len() - 1]);
        let is_near = |tile: &Tile| Bounds::of(&tile.outline(0.0, 0.0)).meets(reach);
        let for_cars = courses.iter().filter(|it| it.carries_cars);
        let carriageways = for_cars.flat_map(|it| it.middle(it.half_width + UNDER_KERB_M, [-1.0, 1.0]));
        let walks = courses.iter().filter(|it| !it.carries_cars).flat_map(|it| it.middle(it.half_of_walk(), [0.0; 2]));
        let sidewalks = walks.chain(courses.iter().flat_map(|it| it.sidewalk(0).chain(it.sidewalk(1))));
        let (carriageways, sidewalks) = (carriageways.filter(is_near).collect(), sidewalks.filter(is_near).collect());
        let style = &city.style_at(cell.centre()).streets;
        let is_rough = detail == Detail::Far && city.plan.extract.is_some();
        Self { courses, carriageways, sidewalks, usual: [style.street.finish(), style.sidewalk.finish()], is_rough }
    }

    pub fn lay_carriageways(&self, areas: &[Polygon], drape: &Drape, mesh: &mut MeshBuilder) {
        let lay = if self.is_rough { lay_roughly } else { lay };
        lay(&self.carriageways, self.usual[0], areas, drape, 0.0, mesh);
    }

    pub fn lay_sidewalks(&self, areas: &[Polygon], drape: &Drape, mesh: &mut MeshBuilder) {
        let lay = if self.is_rough { lay_roughly } else { lay };
        lay(&self.sidewalks, self.usual[1], areas, drape, crate::city::KERB_HEIGHT_M, mesh);
    }
}

fn lay(tiles: &[Tile], usual: Finish, areas: &[Polygon], drape: &Drape, lift: f64, mesh: &mut MeshBuilder) {
    let first = tiles.first().map_or(usual, |tile| tile.finish);
    if tiles.iter().all(|tile| tile.finish == first && !shows_its_way(first, drape)) {
        return drape.fill(areas, lift, first, mesh);
    }
    let mut rest = within(areas, &drape.cell().grown(0.1).corners());
    for spread in SPREADS_M {
        let wanted: Vec<Bounds> = rest.iter().map(Polygon::bounds).collect();
        let mut claims: Vec<(Bounds, Vec<Point>)> = Vec::new();
        for tile in tiles.iter().filter(|tile| spread == 0.0 || tile.spreads != [0.0; 2]) {
            let claim = tile.outline(spread, OVERLAP_M);
            let bounds = Bounds::of(&claim);
            if !wanted.iter().any(|it| it.meets(bounds)) {
                continue;
            }
            let mut own = within(&rest, &tile.outline(spread, 2.0 * OVERLAP_M));
            if own.is_empty() {
                continue;
            }
            let is_rival = |it: &&(Bounds, Vec<Point>)| it.0.meets(bounds) && convex::overlap(&it.1, &claim, 0.02);
            let rivals: Vec<&Vec<Point>> = claims.iter().filter(is_rival).map(|it| &it.1).collect();
            if !rivals.is_empty() {
                own = boolean::difference(rings(&own), rivals);
            }
            tile.fill(&own, drape, lift, mesh);
            claims.push((bounds, claim));
        }
        if !claims.is_empty() {
            rest = boolean::difference(rings(&rest), claims.iter().map(|it| &it.1));
        }
    }
    for area in rest {
        let middle = area.inner_point();
        let nearest = tiles.iter().min_by(|a, b| a.distance_to(middle).total_cmp(&b.distance_to(middle)));
        if let Some(tile) = nearest {
            Tile { chart: tile.chart.squared(), ..*tile }.fill(&[area], drape, lift, mesh);
        }
    }
}

/// All the tiles of one finish at once. The commonest finish gets what the others leave.
fn lay_roughly(tiles: &[Tile], usual: Finish, areas: &[Polygon], drape: &Drape, lift: f64, mesh: &mut MeshBuilder) {
    let mut claims: Vec<(Finish, Vec<&Tile>)> = Vec::new();
    for tile in tiles {
        match claims.iter_mut().find(|claim| claim.0 == tile.finish) {
            Some(claim) => claim.1.push(tile),
            None => claims.push((tile.finish, vec![tile])),
        }
    }
    let commonest = claims.iter().max_by_key(|claim| claim.1.len()).map_or(usual, |claim| claim.0);
    let mut rest = areas.to_vec();
    for (finish, tiles) in claims.iter().filter(|claim| claim.0 != commonest) {
        let wanted = rest.iter().map(Polygon::bounds).fold(Bounds::EMPTY, Bounds::union);
        let outlines = tiles.iter().map(|tile| tile.outline(0.0, OVERLAP_M));
        let outlines: Vec<Vec<Point>> = outlines.filter(|outline| Bounds::of(outline).meets(wanted)).collect();
        if !outlines.is_empty() {
            let own = boolean::intersection(rings(&rest), outlines);
            drape.fill(&own, lift, *finish, mesh);
            rest = boolean::difference(rings(&rest), rings(&own));
        }
    }
    drape.fill(&rest, lift, commonest, mesh);
}

/// The parts of areas that lie in a small convex shape.
fn within(areas: &[Polygon], shape: &[Point]) -> Vec<Polygon> {
    let window = Bounds::of(shape).grown(0.01);
    let near: Vec<Vec<Point>> = rings(areas).map(|it| ring::abridged(it, window)).filter(|it| it.len() > 2).collect();
    if near.is_empty() { Vec::new() } else { boolean::intersection(&near, [shape]) }
}
