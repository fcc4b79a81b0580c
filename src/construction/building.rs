//! One building, from its plinth to its roof.

use super::roof::Roofer;
use super::roof_access::RoofAccess;
use super::stoop::Stoop;
use super::trim::Joiner;
use super::walls::Walls;
use super::{Constructor, Detail, Meshes, crown, roofing};
use crate::city::Building;
use crate::config::Roof;
use crate::geom::{Polygon, convex};
use crate::shell::exterior::{Edge, Shell};

pub fn build(city: &Constructor, building: &Building, stoop: &Stoop, detail: Detail, meshes: &mut Meshes) {
    let shell = Shell::of(building, city, detail.doors());
    let access = &RoofAccess::of(&shell, city, detail);
    let Shell { mut look, mut random, foot, door, volumes, .. } = shell;
    look.roof = roofing::aged(look.roof, building);
    let flat = &city.plan.flats[building.flat];
    if detail != Detail::Far {
        stoop.build(city, building, &look, foot, detail, meshes);
    }
    if building.model.is_some() {
        if building.podium.is_none() {
            meshes.solid.prism(&building.footprint.outer, [foot, building.base - 0.02], building.style.plinth.finish());
        }
        return;
    }

    let joiner = Joiner { building, look: &look, detail };
    for (level, volume) in volumes.iter().enumerate() {
        let walls = Walls { city, volume, detail };
        for wall in &volume.walls {
            walls.build(wall, meshes);
            if level == 0 {
                walls.plinths(wall, meshes);
                walls.dress(wall, meshes);
            } else if detail != Detail::Far {
                joiner.piers(wall.edge, look.tower, volume.floors.clone(), &mut meshes.solid);
            }
        }
        let (top, is_highest) = (volume.heights()[1], level + 1 == volumes.len());
        let terrace = if is_highest { None } else { roof_terrace(building) };
        let outline = &terrace.clone().unwrap_or_else(|| volume.outline_on(volume.floors.end));
        let roofer = Roofer { building, look: &look, detail, outline, top, facing: flat.facing, access };
        let is_party = |edge: Edge| volume.walls.iter().any(|it| it.is_party && it.edge_on(volume.floors.end) == edge);
        if !(is_highest && building.roof != Roof::Flat && roofer.pitched(&is_party, &mut random, meshes)) {
            roofer.flat(level, &mut random, meshes);
        }
        if terrace.is_some() {
            roofer.pergola(&mut random, meshes);
        }
    }
    access.build(&look, meshes);
    crown::build(building, &look, flat.facing, meshes);
    if let Some(door) = door
        && detail != Detail::Far
    {
        joiner.door(&door, foot, meshes);
    }
}

/// What a top floor that stands flush with the walls below leaves of their roof.
fn roof_terrace(building: &Building) -> Option<Polygon> {
    let [lower, upper] = &building.tiers[..] else { return None };
    let mut inner = upper.outline.edges().filter(|&(a, b)| !lower.outline.has_edge_within(a.midpoint(b), 0.05));
    let ((a, b), None) = (inner.next()?, inner.next()) else { return None };
    Some(convex::clip(&lower.outline.outer, a, a - b).into())
}
