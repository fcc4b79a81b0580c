//! What a plan remembers of how it was made, so that the next one can keep whatever an edit left alone.

use super::development::Development;
use super::district::DistrictPlan;
use super::library::Library;
use super::network::Network;
use super::site::Site;
use super::{Building, CityPlan, Flat, Street};
use crate::config::{Config, District, Place};
use crate::files;
use crate::geom::{Bounds, Polygon};
use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// Each key is the text of all that a part depends on, so equal keys mean equal parts.
#[derive(Debug, Default)]
pub(crate) struct Memo {
    pub(super) terrain_key: String,
    pub(super) library_key: String,
    pub(super) library: Arc<Library>,
    pub(super) streets_key: String,
    pub(super) districts: Vec<Remembered>,
}

#[derive(Debug)]
pub(super) struct Remembered {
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

pub(super) fn terrain_key(config: &Config) -> String {
    let seed = config.terrain.seed.ok_or(config.seed);
    // From version 2, `origin` places heightmap files.
    let placing = (config.version, config.origin.filter(|_| config.version > 1));
    format!("{:?}", (&config.terrain, seed, placing, config.max_grade, files::stamps(&config.terrain_files())))
}

/// `stamps` are those of the files that the models were loaded from.
pub(super) fn library_key(config: &Config, stamps: &str) -> String {
    let places = config
        .districts
        .iter()
        .enumerate()
        .flat_map(|(i, it)| it.places.iter().enumerate().map(move |place| (i, place)));
    let models: Vec<_> = places.filter(|(_, (_, place))| matches!(place, Place::Model { .. })).collect();
    format!("{:?}", (&config.styles, config.districts.len(), models, config.resolve(""), stamps))
}

pub(super) fn district_key(site: &Site, config: &Config, library: &Library) -> String {
    let has_files = site.style.has_files() || !site.placed_models.is_empty();
    let stamps = has_files.then_some(&library.stamps);
    format!("{:?}", (&site.spec, site.seed, &site.slug, config.styles.get(&site.style.name), stamps))
}

/// Streets depend on nothing that is built on the blocks between them.
pub(super) fn streets_key(sites: &[Site]) -> String {
    let bare = |site: &Site| {
        let (flats, buildings, places) = Default::default();
        (District { flats, buildings, places, parks: 0.0, ..site.spec.clone() }, site.seed)
    };
    format!("{:?}", sites.iter().map(bare).collect::<Vec<_>>())
}

impl CityPlan {
    /// A district with this key, with references that count from its own first block and flat again.
    pub(super) fn recall(&self, key: &str) -> Option<DistrictPlan> {
        let Remembered { network, plots, water, spans, .. } = self.memo.districts.iter().find(|it| it.key == key)?;
        let [blocks, flats, buildings] = spans.clone();
        let own_flats =
            self.flats[flats.clone()].iter().map(|it| Flat { block: it.block - blocks.start, ..it.clone() });
        let own_buildings =
            self.buildings[buildings].iter().map(|it| Building { flat: it.flat - flats.start, ..it.clone() });
        Some(DistrictPlan {
            network: network.clone(),
            plots: plots.clone(),
            water: water.clone(),
            development: Some(Development { flats: own_flats.collect(), buildings: own_buildings.collect() }),
            blocks: self.blocks[blocks].to_vec(),
        })
    }

    pub(crate) fn changes_since(&self, old: &Self) -> Changes {
        let mut areas = Vec::new();
        for (ours, theirs) in [(self, old), (old, self)] {
            let is_kept = |ours: &Remembered| theirs.memo.districts.iter().any(|it| it.key == ours.key);
            let districts = ours.districts.iter().zip(&ours.memo.districts).filter(|(_, memo)| !is_kept(memo));
            areas.extend(districts.map(|(district, _)| district.outline.bounds()));

            let others: HashMap<&str, &Street> = theirs.streets.iter().map(|it| (it.id.as_str(), it)).collect();
            let look = |plan: &Self, it: &Street| {
                (it.class, it.width, it.bridge, it.mouths, [it.from, it.to].map(|end| plan.intersections[end].shape))
            };
            let is_same = |it: &&Street| {
                others
                    .get(it.id.as_str())
                    .is_some_and(|other| other.points == it.points && look(theirs, other) == look(ours, it))
            };
            areas.extend(
                ours.streets.iter().filter(|it| !is_same(it)).map(|it| Bounds::of(&it.flat_points()).grown(it.width)),
            );
        }
        Changes {
            has_new_terrain: self.memo.terrain_key != old.memo.terrain_key,
            has_new_outline: self.ground.footprint != old.ground.footprint || self.water != old.water,
            areas,
        }
    }

    /// The models, materials and textures that were read, and the folders that were searched for them.
    pub fn model_files(&self) -> &[PathBuf] {
        &self.memo.library.files
    }
}
