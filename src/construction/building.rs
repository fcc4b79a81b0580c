//! One building, from its plinth to its roof.

use super::look::Look;
use super::roof::Roofer;
use super::stoop::Stoop;
use super::trim::Joiner;
use super::walls::{Side, Walls, has_neighbour};
use super::{Constructor, Detail, Meshes, crown, jetty};
use crate::city::{Building, KERB_HEIGHT_M};
use crate::config::{Layout, Roof};
use crate::geom::{Point, Polygon, convex, line, ring};

pub type Edge = (Point, Point);

pub fn build(city: &Constructor, building: &Building, stoop: &Stoop, detail: Detail, meshes: &mut Meshes) {
    let plan = &city.plan;
    let ground = |point: Point| city.height(point) + KERB_HEIGHT_M;
    // Terraces and sidewalks beside a wall may be far below the ground at its corners.
    let middle = building.footprint.centroid();
    let around =
        line::densify(&ring::closed(&building.footprint.outer), if plan.ground.relief.is_some() { 4.0 } else { 1e6 });
    let foot = around.into_iter().map(|at| ground(at.move_towards(middle, -0.5))).fold(building.base, f64::min) - 1.5;
    let mut random = building.seed.named("look").stream();
    let (look, flat) = (Look::of(building, city.shop_share(building), &mut random), &plan.flats[building.flat]);
    if detail != Detail::Far {
        stoop.build(city, building, &look, foot, detail, meshes);
    }
    if building.model.is_some() {
        if building.podium.is_none() {
            meshes.solid.prism(&building.footprint.outer, [foot, building.base - 0.02], building.style.plinth.finish());
        }
        return;
    }

    let (walls, joiner) =
        (Walls { city, building, look: &look, detail, foot }, Joiner { building, look: &look, detail, has_room: true });
    let sides: Vec<Side> = building.tiers[0].outline.edges().map(|edge| Side::of(city, building, edge)).collect();
    let overhangs: Vec<bool> = sides.iter().map(|side| side.is_open_front() && !side.is_party).collect();
    let jetties = if building.is_jettied() { jetty::outlines(building, &overhangs) } else { Vec::new() };
    for (i, side) in sides.iter().enumerate() {
        let mut edges = vec![side.edge; building.tiers[0].floors as usize];
        for (edge, outline) in edges.iter_mut().zip(&jetties) {
            *edge = (outline[i], outline[(i + 1) % outline.len()]);
        }
        walls.side(side, &edges, meshes);
        walls.dress(side, &edges, &joiner, meshes);
    }
    let overhanging = jetties.last().map(|outline| Polygon::from(outline.clone()));
    let is_party = |edge: Edge| building.style.layout == Layout::Terraced && has_neighbour(city, building, edge);
    let mut first = 0;
    for (level, tier) in building.tiers.iter().enumerate() {
        for edge in tier.outline.edges().filter(|_| level > 0) {
            walls.upper_tier(edge, first..tier.floors, &sides, &mut meshes.facades);
            if detail != Detail::Far {
                joiner.piers(edge, look.tower, first..tier.floors, &mut meshes.solid);
            }
        }
        let (top, is_highest) = (building.level(tier.floors), level + 1 == building.tiers.len());
        let terrace = if is_highest { None } else { roof_terrace(building) };
        let outline = overhanging.as_ref().or(terrace.as_ref()).unwrap_or(&tier.outline);
        let roofer = Roofer { building, look: &look, detail, outline, top, facing: flat.facing };
        if !(is_highest && building.roof != Roof::Flat && roofer.pitched(&is_party, &mut random, meshes)) {
            roofer.flat(level, &mut random, meshes);
        }
        if terrace.is_some() {
            roofer.pergola(&mut random, meshes);
        }
        first = tier.floors;
    }
    crown::build(building, &look, flat.facing, meshes);
    if detail != Detail::Far {
        joiner.door(foot, meshes);
    }
}

/// What a top floor that stands flush with the walls below leaves of their roof.
fn roof_terrace(building: &Building) -> Option<Polygon> {
    let [lower, upper] = &building.tiers[..] else { return None };
    let mut inner = upper.outline.edges().filter(|&(a, b)| !lower.outline.has_edge_within(a.midpoint(b), 0.05));
    let ((a, b), None) = (inner.next()?, inner.next()) else { return None };
    Some(convex::clip(&lower.outline.outer, a, a - b).into())
}
