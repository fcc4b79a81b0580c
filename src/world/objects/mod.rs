//! What the ids in a picture stand for: each object's name, pose and velocity.

mod indoor_ids;
mod indoors;
mod ranges;
mod standing;
mod traffic;

pub(crate) use ranges::Ranges;

use super::World;
use crate::construction::Shape;
use crate::geom::{Point, ring};
use crate::mesh::Class;
use crate::traffic::VehicleModel;
use glam::{DAffine3, DVec3};
use indoor_ids::IndoorIds;
use std::collections::{BTreeMap, BTreeSet};

/// One thing that can be counted.
#[derive(Debug, Clone)]
pub(crate) struct Object {
    /// As it is drawn.
    pub id: u32,
    /// The same in every output.
    pub name: String,
    pub class: Class,
    /// Finer than its class.
    pub kind: String,
    /// Its id in the traffic, if it is part of that.
    pub trip: Option<u64>,
    /// From its own space to the world, with no scale. x is forward, y left and z up, and it stands on its origin.
    pub pose: DAffine3,
    /// In metres a second.
    pub velocity: DVec3,
    /// None if the triangles that are drawn are all there is to go by.
    pub shape: Option<Shape>,
    /// Of its shape.
    pub scale: f64,
    /// The height of the lowest ground around it, in its own space.
    pub ground: f64,
}

impl Object {
    fn at_rest(id: u32, name: String, class: Class, pose: DAffine3) -> Self {
        Self {
            id,
            name,
            class,
            kind: class.name(),
            trip: None,
            pose,
            velocity: DVec3::ZERO,
            shape: None,
            scale: 1.0,
            ground: 0.0,
        }
    }
}

fn upright(foot: DVec3, heading: Point) -> DAffine3 {
    DAffine3::from_cols(heading.extend(0.0), heading.perp().extend(0.0), DVec3::Z, foot)
}

/// All that a picture's ids stand for, by the ids as they are drawn.
#[derive(Default)]
pub(crate) struct Listing {
    /// In the order of their ids.
    pub objects: Vec<Object>,
    /// A room's walls, floor and ceiling have its id, but are no object.
    pub rooms: BTreeMap<u32, String>,
    /// The ids that a data set gives in place of those that repeat in the city.
    pub renumbered: BTreeMap<u32, u32>,
}

impl Listing {
    pub fn id_in_set(&self, drawn: u32) -> u32 {
        self.renumbered.get(&drawn).copied().unwrap_or(drawn)
    }

    pub fn name(&self, drawn: u32) -> Option<&str> {
        match self.objects.binary_search_by_key(&drawn, |object| object.id) {
            Ok(place) => Some(&self.objects[place].name),
            Err(_) => self.rooms.get(&drawn).map(String::as_str),
        }
    }
}

/// Looks up ids for the views of one data set. No answer depends on what was asked before.
pub(crate) struct Catalogue {
    indoor_ids: IndoorIds,
    squares: standing::RecentSquares,
    vehicles: VehicleShapes,
}

impl Catalogue {
    /// `eyes` are those of all the set's views.
    pub fn new(world: &World, eyes: impl Iterator<Item = DVec3>) -> Self {
        Self { indoor_ids: IndoorIds::new(world, eyes), squares: Default::default(), vehicles: Default::default() }
    }

    /// For a picture of the world as it is loaded now. `shown` has each of its ids, with a point that shows it.
    pub fn list(&mut self, world: &World, shown: &BTreeMap<u32, DVec3>, eye: DVec3, ranges: &Ranges) -> Listing {
        let mut listing = indoors::list(world, world.interiors.opened(), shown, &self.indoor_ids);
        let ids: &BTreeSet<u32> = &shown.keys().copied().collect();
        let buildings = ids.range(..world.city().indoor_ids().start);
        listing.objects.extend(buildings.filter_map(|&id| building(world, id)));
        listing.objects.extend(traffic::objects(world, ids, eye.truncate(), ranges, &mut self.vehicles));
        listing.objects.extend(self.squares.objects(world, ids, eye, &mut self.vehicles));
        listing.objects.sort_by_key(|object| object.id);
        listing.objects.dedup_by_key(|object| object.id);
        listing
    }
}

/// Its sides follow its longest wall, and its front is the one that its door faces most.
fn building(world: &World, id: u32) -> Option<Object> {
    let building = world.building(id)?;
    let (outline, facing) = (&building.footprint.outer, building.door_facing());
    let axis = ring::main_axis(outline);
    let front =
        [axis, axis.perp(), -axis, -axis.perp()].into_iter().max_by(|a, b| a.dot(facing).total_cmp(&b.dot(facing)))?;
    let pose = upright(ring::centroid(outline).extend(building.base), front);
    let ground = outline.iter().map(|&corner| world.city().height(corner) - building.base).fold(0.0, f64::min);
    Some(Object { ground, ..Object::at_rest(id, building.id.clone(), Class::Building, pose) })
}

#[derive(Default)]
struct VehicleShapes(BTreeMap<VehicleModel, Option<Shape>>);

impl VehicleShapes {
    fn get(&mut self, world: &World, model: VehicleModel) -> Option<Shape> {
        self.0.entry(model).or_insert_with(|| world.city().vehicle_shape(model)).clone()
    }
}
