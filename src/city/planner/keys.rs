//! The keys by which a revision knows what it can keep.

use super::district::DistrictPlan;
use crate::city::buildings::development::Development;
use crate::city::mapped::MapSite;
use crate::city::plan::library::Library;
use crate::city::plan::memo::Remembered;
use crate::city::plan::{Building, CityPlan, Flat};
use crate::city::sites::Site;
use crate::config::{Config, District, Place};
use crate::files;

pub(super) fn terrain_key(config: &Config) -> String {
    let seed = config.terrain.seed.ok_or(config.seed);
    // From version 2, `origin` places heightmap files.
    let placing = (config.version, config.origin.filter(|_| config.version > 1));
    // A map has water of its own.
    let map = config.map.as_ref().map(|map| (files::stamps(&[config.resolve(&map.path)]), &map.extract.outline));
    format!("{:?}", (&config.terrain, seed, placing, map, config.max_grade, files::stamps(&config.terrain_files())))
}

/// `stamps` are those of the files that the models were loaded from.
pub(super) fn library_key(config: &Config, stamps: &str) -> String {
    let places = config
        .districts
        .iter()
        .enumerate()
        .flat_map(|(i, it)| it.places.iter().enumerate().map(move |place| (i, place)));
    let models: Vec<_> = places.filter(|(_, (_, place))| matches!(place, Place::Model { .. })).collect();
    format!(
        "{:?}",
        (&config.styles, config.districts.len(), models, &config.traffic.models, config.resolve(""), stamps)
    )
}

pub(super) fn district_key(site: &Site, config: &Config, library: &Library) -> String {
    let has_files = site.style.has_files() || !site.placed_models.is_empty();
    let stamps = has_files.then_some(&library.stamps);
    format!(
        "{:?}",
        (
            &site.spec,
            site.seed,
            &site.slug,
            (&site.contacts, &site.road_ends),
            &site.roundabouts,
            config.styles.get(&site.style.name),
            stamps
        )
    )
}

/// Streets depend on nothing that is built on the blocks between them.
pub(super) fn streets_key(sites: &[Site]) -> String {
    let bare = |site: &Site| {
        let (flats, buildings, places) = Default::default();
        let spec = District { flats, buildings, places, parks: 0.0, auto_landmarks: None, ..site.spec.clone() };
        (spec, site.seed, site.roundabouts.clone())
    };
    format!("{:?}", sites.iter().map(bare).collect::<Vec<_>>())
}

/// A map's town is kept whole or planned anew.
pub(super) fn map_key(site: &MapSite) -> String {
    let (config, spec) = (site.config, site.spec);
    let file = (config.resolve(&spec.path), files::stamps(&[config.resolve(&spec.path)]), &site.area);
    let styles = (&spec.style, &spec.styles, &config.styles, &site.library.stamps);
    format!("{:?}", (file, spec.buildings, styles, site.side, site.seed))
}

impl CityPlan {
    /// One of its districts, with references that count from its own first block and flat again.
    pub(super) fn recall(&self, district: &Remembered) -> DistrictPlan {
        let Remembered { network, plots, water, spans, .. } = district;
        let [blocks, flats, buildings] = spans.clone();
        let own_flats =
            self.flats[flats.clone()].iter().map(|it| Flat { block: it.block - blocks.start, ..it.clone() });
        let own_buildings =
            self.buildings[buildings].iter().map(|it| Building { flat: it.flat - flats.start, ..it.clone() });
        DistrictPlan {
            network: network.clone(),
            plots: plots.clone(),
            water: water.clone(),
            development: Some(Development { flats: own_flats.collect(), buildings: own_buildings.collect() }),
            blocks: self.blocks[blocks].to_vec(),
        }
    }
}
