//! What a plan remembers of how it was made, so that the next one can keep whatever an edit left alone.

use super::feature::{Feature, Geometry};
use super::library::Library;
use super::network::Network;
use super::{CityPlan, Paved, Street};
use crate::config;
use crate::geom::{Bounds, Polygon};
use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// Each key is the text of all that a part depends on, so equal keys mean equal parts.
#[derive(Debug, Default)]
pub(crate) struct Memo {
    pub(crate) terrain_key: String,
    pub(crate) library_key: String,
    pub(crate) library: Arc<Library>,
    pub(crate) streets_key: String,
    pub(crate) zoned: Zoned,
    pub(crate) districts: Vec<Remembered>,
    /// Of the plan's lists as they were planned. They are public, so a caller may change them.
    pub(crate) fingerprint: u64,
}

/// The districts that `zoning` made.
#[derive(Debug, Clone, Default)]
pub(crate) struct Zoned {
    pub key: String,
    pub districts: Vec<config::District>,
}

#[derive(Debug)]
pub(crate) struct Remembered {
    pub key: String,
    pub network: Network,
    pub plots: Vec<Polygon>,
    pub water: Vec<Polygon>,
    /// Its blocks, flats and buildings in the plan's lists.
    pub spans: [Range<usize>; 3],
}

/// How one plan differs from the one that it was revised from.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    pub has_new_terrain: bool,
    /// Whether the city's outline or its water has moved, so that the voxels around the areas change too.
    pub has_new_outline: bool,
    pub areas: Vec<Bounds>,
}

impl CityPlan {
    /// Changes with any public field, and with the order of any list.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        let numbers =
            |hasher: &mut dyn Hasher, values: &[f64]| values.iter().for_each(|it| hasher.write_u64(it.to_bits()));
        for feature in self.features() {
            let state = &mut hasher;
            feature.id().hash(state);
            match feature.geometry() {
                Geometry::Point(point) => numbers(state, &point.to_array()),
                Geometry::Line(points) => points.iter().for_each(|point| numbers(state, &point.to_array())),
                Geometry::Area(area) => area.rings().for_each(|corners| {
                    corners.len().hash(state);
                    corners.iter().for_each(|corner| numbers(state, &corner.to_array()));
                }),
            }
            match feature {
                Feature::District(it) => it.name.hash(state),
                Feature::Intersection(it) => {
                    it.shape.name().hash(state);
                    it.roundabout.iter().for_each(|it| numbers(state, &[it.centre.x, it.centre.y, it.radius]));
                }
                Feature::Street(it) => {
                    (it.from, it.to, it.class.name(), it.bridge, it.width.to_bits(), &it.name, it.one_way, it.shops)
                        .hash(state)
                }
                Feature::Roadway(it) => match it.of {
                    Paved::Street(i) => (0, i).hash(state),
                    Paved::Intersection(i) => (1, i).hash(state),
                },
                Feature::Block(it) => (it.district, it.land_use.name(), it.seed.0, &it.style.name).hash(state),
                Feature::Flat(it) => {
                    (it.block, it.platform).hash(state);
                    numbers(state, &[it.front.x, it.front.y, it.facing.x, it.facing.y]);
                }
                Feature::Building(it) => {
                    (it.flat, it.floors, it.seed.0, it.style()).hash(state);
                    numbers(state, &[it.base, it.height, it.door.x, it.door.y, it.door.z]);
                }
                Feature::Pier(it) => it.district.hash(state),
                Feature::Water(it) => it.level.to_bits().hash(state),
            }
        }
        hasher.finish()
    }

    pub(crate) fn changes_since(&self, old: &Self) -> Changes {
        let mut areas = self.changed_streets(old);
        for (ours, theirs) in [(self, old), (old, self)] {
            let keys: HashSet<&str> = theirs.memo.districts.iter().map(|it| it.key.as_str()).collect();
            let districts =
                ours.districts.iter().zip(&ours.memo.districts).filter(|(_, memo)| !keys.contains(memo.key.as_str()));
            areas.extend(districts.map(|(district, _)| district.outline.bounds()));
            let piers = ours.piers.iter().filter(|pier| !theirs.piers.contains(pier));
            areas.extend(piers.map(|pier| pier.outline.bounds().grown(super::pier::ANCHORAGE_REACH_M)));

            // A landmark in one district may come or go with an edit to another.
            let landmarks: HashSet<&str> =
                theirs.buildings.iter().filter(|it| it.landmark().is_some()).map(|it| it.id.as_str()).collect();
            let own = ours.buildings.iter().filter(|it| it.landmark().is_some() && !landmarks.contains(it.id.as_str()));
            areas.extend(own.map(|it| ours.flats[it.flat].outline.bounds()));
        }
        let has_new_relief = self.ground.relief.is_some()
            && !(Arc::ptr_eq(&self.ground.grade, &old.ground.grade) && self.terraces().eq(old.terraces()));
        Changes {
            has_new_terrain: self.memo.terrain_key != old.memo.terrain_key,
            has_new_outline: has_new_relief
                || self.ground.footprint != old.ground.footprint
                || self.water != old.water
                || self.piers != old.piers,
            areas,
        }
    }

    /// Each built flat, and its ground floor.
    fn terraces(&self) -> impl Iterator<Item = (&Polygon, f64)> {
        self.buildings.iter().map(|building| (&self.flats[building.flat].outline, building.base))
    }

    /// Around each street that only one of two plans has, or that differs between them.
    pub(crate) fn changed_streets(&self, old: &Self) -> Vec<Bounds> {
        // From version 2 a street's heights shape the gardens and houses beside it.
        let reach = if self.ground.relief.is_some() { 50.0 } else { 0.0 };
        let look = |plan: &Self, it: &Street| {
            let ends = [it.from, it.to].map(|end| &plan.intersections[end]).map(|end| (end.shape, end.roundabout));
            (it.class, it.width, it.bridge, it.one_way, it.shops, it.mouths, ends)
        };
        let mut others: foldhash::HashMap<&str, &Street> = old.streets.iter().map(|it| (it.id.as_str(), it)).collect();
        let mut changed = Vec::new();
        for street in &self.streets {
            let other = others.remove(street.id.as_str());
            if !other.is_some_and(|other| other.points == street.points && look(old, other) == look(self, street)) {
                changed.extend([street].into_iter().chain(other));
            }
        }
        changed.extend(old.streets.iter().filter(|it| others.contains_key(it.id.as_str())));
        changed.into_iter().map(|it| Bounds::of(&it.flat_points()).grown(it.width + reach)).collect()
    }

    /// The models, materials and textures that were read, and the folders that were searched for them.
    pub fn model_files(&self) -> &[PathBuf] {
        &self.memo.library.files
    }

    /// The config's `traffic.models`.
    pub(crate) fn vehicle_files(&self) -> &[super::vehicle_file::VehicleFile] {
        &self.memo.library.vehicles
    }
}
