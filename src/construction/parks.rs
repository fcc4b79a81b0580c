//! Parks, squares and gardens: their paths, trees, benches and monuments.

use super::areas::holds;
use super::{Areas, Constructor, Placement, Prop};
use crate::city::{Block, BlockUse, Building};
use crate::geom::boolean::{self, Corner};
use crate::geom::{Bounds, Point, Polygon, line, ring};
use crate::mesh::Colour;

const TREE_SITE_M: f64 = 10.0;
pub const PATH_HALF_WIDTH_M: f64 = 1.4;

/// The round in the middle of a park, and its walks: from the corners to the round, and a circuit if it is large.
fn walks(core: &Polygon) -> (Vec<Point>, Vec<Vec<Point>>) {
    let (middle, size) = (core.inner_point(), core.area().sqrt());
    let spoke = |corner: Point| {
        let bow = corner.midpoint(middle) + (corner - middle).perp() * 0.12;
        line::smooth(&[corner.lerp(middle, -0.05), bow, middle], 3)
    };
    let mut walks: Vec<Vec<Point>> = ring::simplify(&core.outer, 0.18 * size).into_iter().map(spoke).collect();
    let circuits = (size > 110.0).then(|| boolean::offset(std::slice::from_ref(core), -0.17 * size, Corner::Round));
    for circuit in circuits.iter().flatten() {
        let corners = ring::closed(&ring::simplify(&circuit.outer, 4.0));
        let start = corners[0].midpoint(corners[1]);
        walks.push(line::smooth(&[&[start], &corners[1..], &[start]].concat(), 3));
    }
    (ring::circle(middle, (0.09 * size).min(12.0), 16), walks)
}

fn parks(block: &Block) -> impl Iterator<Item = &Polygon> {
    block.cores.iter().filter(|core| block.land_use == BlockUse::Park && !block.is_steep && core.area() > 900.0)
}

pub fn paths(block: &Block) -> Vec<Polygon> {
    let mut pieces: Vec<Vec<Point>> = Vec::new();
    for (round, walks) in parks(block).map(walks) {
        pieces.push(round);
        pieces.extend(walks.iter().flat_map(|walk| line::ribbon(walk, PATH_HALF_WIDTH_M, PATH_HALF_WIDTH_M)));
    }
    if pieces.is_empty() { Vec::new() } else { boolean::intersection(pieces, boolean::rings(&block.cores)) }
}

impl Constructor {
    pub(super) fn plant(&self, block: &Block, areas: &Areas, placed: &mut Vec<Placement>) {
        let mut own = Vec::new();
        let density = match block.land_use {
            BlockUse::Park => 0.62,
            BlockUse::Built if block.is_steep => block.style.trees.max(0.55),
            BlockUse::Built => block.style.trees,
            BlockUse::Square => 0.0,
        };
        for (core, walk) in parks(block).flat_map(|core| walks(core).1.into_iter().map(move |walk| (core, walk))) {
            for stop in 1..(line::length(&walk) / 14.0) as usize {
                let (point, along) = line::walk(&walk, 14.0 * stop as f64);
                let point = point + along.perp() * (PATH_HALF_WIDTH_M + 0.5);
                let prop = if stop % 2 == 0 { Prop::Bench } else { Prop::Lantern };
                if areas.owns(point) && core.contains(point) && !holds(&areas.paths, point) {
                    own.push(self.stand(prop, point, -along.perp(), 1.0, Colour::WHITE));
                }
            }
        }
        for core in block.cores.iter().filter(|core| core.bounds().meets(areas.cell)) {
            if block.land_use == BlockUse::Square {
                self.furnish_square(block, core, &mut own);
            }
            for site in areas.cell.cells(TREE_SITE_M).filter(|_| density > 0.0) {
                let seed = block.seed.at(site);
                let point = (site.as_dvec2() + Point::new(seed.numbered(0).unit(), seed.numbered(1).unit()) * 0.8)
                    * TREE_SITE_M;
                // Trees gather in groves, with lawns between.
                let chance = || density * (1.0 + crate::noise::perlin(block.seed, point / 70.0) * 1.4);
                if areas.owns(point)
                    && core.contains(point)
                    && seed.unit() < chance()
                    && self.has_room(point, core, areas)
                {
                    let tree = self.tree(point, seed, if block.land_use == BlockUse::Park { 1.25 } else { 0.95 });
                    let conifer = Placement { prop: Prop::Conifer, tint: Colour(0x35593A), ..tree };
                    own.push(if seed.numbered(5).unit() < 0.14 { conifer } else { tree });
                }
            }
        }
        placed.extend(own.into_iter().filter(|placement| areas.owns(placement.at.truncate())));
    }

    fn has_room(&self, point: Point, core: &Polygon, areas: &Areas) -> bool {
        let crowds = |it: &Building| it.footprint.distance_to(point) < 3.2 || it.door.truncate().distance(point) < 7.0;
        let is_paved = |yard: super::yard::Yard| yard.paving().any(|it| ring::signed_distance(&it, point) < 1.0);
        core.edge_distance(point) > 1.5
            && !holds(&areas.paths, point)
            && !self.buildings_near(Bounds::around(point, 7.0)).any(crowds)
            && !self.yards_near(Bounds::around(point, 0.0)).any(is_paved)
    }

    /// A fountain or a monument, ringed by benches and lanterns, with trees and café tables along the sides.
    fn furnish_square(&self, block: &Block, core: &Polygon, placed: &mut Vec<Placement>) {
        let (middle, axis) = (core.inner_point(), ring::main_axis(&core.outer));
        let room = core.edge_distance(middle);
        let scale = (room / 11.0).min(1.8);
        if scale < 0.45 {
            return;
        }
        let centrepiece = if block.seed.unit() < 0.6 { Prop::Fountain } else { Prop::Monument };
        placed.push(self.stand(centrepiece, middle, axis, scale, Colour::WHITE));
        for (i, spoke) in ring::circle(Point::ZERO, 1.0, 8).into_iter().map(|it| axis.rotate(it)).enumerate() {
            let prop = if i % 2 == 0 { Prop::Bench } else { Prop::Lantern };
            placed.push(self.stand(prop, middle + spoke * (0.75 * room).min(7.0 * scale), -spoke, 1.0, Colour::WHITE));
        }
        for border in boolean::offset(std::slice::from_ref(core), -3.0, Corner::Sharp).iter().filter(|_| room > 14.0) {
            let outline = ring::closed(&border.outer);
            for i in 0..(line::length(&outline) / 6.0) as u64 {
                let ((point, along), seed) = (line::walk(&outline, 6.0 * i as f64), block.seed.numbered(i));
                let canvas = Colour(block.style.accents[i as usize / 6 % block.style.accents.len()].0)
                    .mixed(Colour::WHITE, 0.25);
                match i % 2 {
                    0 => placed.push(self.tree(point, seed, 0.75)),
                    _ if seed.unit() < 0.55 => {
                        placed.push(self.stand(Prop::Table, point + along.perp() * 2.0, along, 1.0, canvas))
                    }
                    _ => {}
                }
            }
        }
    }
}
