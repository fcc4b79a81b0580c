//! Street furniture, trees, parked cars and farm buildings, as objects.

use super::{Object, VehicleShapes, upright};
use crate::construction::{CELL_M, Detail, Placement, Prop, Square, farm_name, furniture_name, plant_shape};
use crate::countryside::FarmBuilding;
use crate::geom::Bounds;
use crate::mesh::Class;
use crate::world::World;
use crate::world::country::FINEST_LEVEL;
use crate::world::pieces::Piece;
use glam::{DAffine3, DVec3};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// About 17 km².
const MOST_SQUARES: usize = 1024;

/// A scene keeps only meshes, so what stands in a square is worked out again when one of its ids shows.
#[derive(Default)]
pub(super) struct RecentSquares(BTreeMap<(Square, Detail), Contents>);

#[derive(Default)]
struct Contents {
    furniture: Vec<Placement>,
    /// Each with the level of its floor.
    farms: Vec<(FarmBuilding, f64)>,
}

impl RecentSquares {
    /// Those of the nearest squares come first.
    pub fn objects(
        &mut self,
        world: &World,
        ids: &BTreeSet<u32>,
        eye: DVec3,
        shapes: &mut VehicleShapes,
    ) -> Vec<Object> {
        let shown = squares_with(world, ids, eye);
        if self.0.len() > MOST_SQUARES {
            let wanted: BTreeSet<_> = shown.iter().collect();
            self.0.retain(|key, _| wanted.contains(key));
        }
        let missing = shown.par_iter().filter(|&key| !self.0.contains_key(key));
        let found: Vec<_> =
            missing.map(|&(square, detail)| ((square, detail), contents(world, square, detail))).collect();
        self.0.extend(found);

        let numbered = |own: Range<u32>| ids.range(own.clone()).map(move |&id| (id, (id - own.start) as usize));
        let mut objects = Vec::new();
        for (square, detail) in shown {
            let (contents, own, name) = (&self.0[&(square, detail)], world.city().square_ids(square), square.name());
            for (id, number) in numbered(own.farms) {
                objects.extend(contents.farms.get(number).map(|(farm, level)| {
                    let pose = upright(farm.centre.extend(*level), farm.facing);
                    Object::at_rest(id, farm_name(farm, &name, number), Class::Building, pose)
                }));
            }
            for (id, number) in numbered(own.furniture) {
                let Some(placement) = contents.furniture.get(number) else { continue };
                objects.push(furniture(world, id, furniture_name(placement, &name, number), placement, shapes));
            }
        }
        objects
    }
}

/// Those in the scene that have any of the ids, nearest first.
fn squares_with(world: &World, ids: &BTreeSet<u32>, eye: DVec3) -> Vec<(Square, Detail)> {
    let square_of = |piece: Piece| match piece {
        Piece::City(cell, detail) => Some((Square::City(cell), detail)),
        Piece::Country(tile, detail) if tile.level == FINEST_LEVEL => Some((Square::Country(tile.cell), detail)),
        _ => None,
    };
    let mut squares: Vec<(Square, Detail)> = world.streamer.shown().filter_map(square_of).collect();
    squares.retain(|&(square, _)| {
        let own = world.city().square_ids(square);
        ids.range(own.farms.start..own.furniture.end).next().is_some()
    });
    squares.sort_by_key(|&(Square::City(cell) | Square::Country(cell), _)| {
        Bounds::of_cell(cell.into(), CELL_M).distance_to(eye.truncate()) as u64
    });
    squares
}

fn contents(world: &World, square: Square, detail: Detail) -> Contents {
    let city = world.city();
    match square {
        Square::City(cell) => Contents { furniture: city.furniture(&city.areas(cell.into())), farms: Vec::new() },
        Square::Country(cell) => {
            let found = world.with_patch(cell, detail, |patch| Contents {
                furniture: patch.furniture(),
                farms: patch.buildings().map(|(homestead, &building)| (building, homestead.level)).collect(),
            });
            found.unwrap_or_default()
        }
    }
}

fn furniture(world: &World, id: u32, name: String, placement: &Placement, shapes: &mut VehicleShapes) -> Object {
    let (prop, pose) = (placement.prop, upright(placement.at, placement.heading));
    let object = Object { kind: prop.name(), scale: placement.scale, ..Object::at_rest(id, name, prop.class(), pose) };
    match prop {
        Prop::Car(car) => {
            let pose = pose * DAffine3::from_quat(car.tilt());
            Object { kind: car.kind().name().into(), pose, shape: shapes.get(world, car.model), ..object }
        }
        _ => Object { shape: plant_shape(prop).or_else(|| world.city().prop_shape(prop)), ..object },
    }
}
