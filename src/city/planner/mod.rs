//! Runs the stages in order, as the config's version asks, and keeps what an edit left alone.

mod district;
mod keys;
mod mapped;
pub(super) mod streets_alone;
mod ways;

use crate::city::buildings::development::Development;
use crate::city::buildings::{development, door, landmarks};
use crate::city::mapped::{MapSite, land};
use crate::city::plan::library::Library;
use crate::city::plan::memo::{Memo, Remembered};
use crate::city::plan::surface::{Natural, Surface};
use crate::city::plan::{Block, CityPlan, District, Street, StreetClass};
use crate::city::sites::zoning::Arteries;
use crate::city::sites::{SHARING_DISTANCE_M, Site};
use crate::city::version1::grade::Grade;
use crate::city::{sites, version1};
use crate::config::{Config, Problem};
use crate::error::Result;
use crate::files;
use crate::geom::{Bounds, SpatialIndex, ring};
use crate::noise::Seed;
use crate::terrain::Terrain;
use district::DistrictPlan;
use glam::DVec3;
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;
use ways::Ways;

impl CityPlan {
    /// Plans the city, on every core. The same config always gives the same plan.
    pub fn new(config: &Config) -> Result<Self> {
        Self::after(None, config)
    }

    /// The same as [`CityPlan::new`], but faster: it keeps all of this plan that the config leaves alone.
    pub fn revised(&self, config: &Config) -> Result<Self> {
        Self::after(Some(self), config)
    }

    fn after(old: Option<&Self>, config: &Config) -> Result<Self> {
        let is_current =
            |old: &&Self| old.memo.library_key == keys::library_key(config, &files::stamps(old.model_files()));
        let library = old
            .filter(is_current)
            .map_or_else(|| Library::load(config).map(Arc::new), |old| Ok(old.memo.library.clone()))?;
        let terrain_key = keys::terrain_key(config);
        let old = old.filter(|old| old.memo.terrain_key == terrain_key);
        let terrain = old.map_or_else(|| Terrain::new(config).map(Arc::new), |old| Ok(old.ground.terrain.clone()))?;
        // What buildings are fitted to before the streets have their heights.
        let (grade, arteries): (Arc<dyn Surface>, Arteries) = match (config.version, old) {
            (1, Some(old)) => (old.ground.grade.clone(), version1::arteries::quarters),
            (1, None) => (Arc::new(Grade::new(terrain.clone(), config.max_grade)), version1::arteries::quarters),
            _ => (Arc::new(Natural(terrain.clone())), sites::arteries::quarters),
        };

        let key = |site: &Site| keys::district_key(site, config, &library);
        let mut zoned = old.map(|old| old.memo.zoned.clone()).unwrap_or_default();
        let mut sites = sites::resolve(config, &terrain, &library, arteries, &mut zoned)?;
        district::place_roundabouts(&mut sites, &terrain, config.max_grade)
            .map_err(|problem| config.reject(&[problem]))?;
        let old = old.filter(|old| old.fingerprint() == old.memo.fingerprint);
        let known: HashMap<&str, &Remembered> =
            old.iter().flat_map(|old| &old.memo.districts).map(|it| (it.key.as_str(), it)).collect();
        let planned = district::lay_out_all(sites, &terrain, config.max_grade, |site| {
            Some(old?.recall(known.get(key(site).as_str())?))
        });
        let (sites, mut districts) = planned.map_err(|problems| config.reject(&problems))?;
        let library_key = keys::library_key(config, &library.stamps);
        let map = MapSite::of(config, &library, &terrain, &sites);
        let streets_key = keys::streets_key(&sites) + &map.as_ref().map(keys::map_key).unwrap_or_default();
        let between = || Ways::between(&sites, &districts, terrain.clone(), grade.clone(), config);
        let ways = || match (old.filter(|old| old.memo.streets_key == streets_key), &map) {
            (Some(old), _) => Ok((Ways::of(old), map.as_ref().and(old.memo.districts.last()).map(|it| old.recall(it)))),
            (None, None) => Ok((between()?, None)),
            (None, Some(map)) => {
                let own = if sites.is_empty() { None } else { Some(between()?) };
                mapped::plan(map, (&sites, &districts, own), &terrain).map(|(ways, town)| (ways, Some(town)))
            }
        };
        let develop = |(site, district): (&Site, &DistrictPlan)| {
            district.development.is_none().then(|| development::develop(site, &district.blocks, &*grade, &terrain))
        };
        // Much of the joining has one thread, and building keeps the others busy.
        let (ways, developed) = rayon::join(ways, || sites.par_iter().zip(&districts).map(develop).collect::<Vec<_>>());
        let (Ways { intersections, streets, roadways, water, ground }, town) =
            ways.map_err(|problems| config.reject(&problems))?;
        let mut problems = if config.version > 1 { off_the_ground(&sites, &streets, &terrain) } else { Vec::new() };
        let is_new: Vec<bool> = developed.iter().map(Option::is_some).collect();
        for (district, outcome) in districts.iter_mut().zip(developed) {
            match outcome {
                Some(Ok(development)) => district.development = Some(development),
                Some(Err(problem)) => problems.push(problem),
                None => {}
            }
        }
        if !problems.is_empty() {
            return Err(config.reject(&problems));
        }
        let mut plan = Self {
            max_grade: config.max_grade,
            extract: config.extract().cloned(),
            version: config.version,
            seed: Seed(config.seed),
            side: config.traffic.side,
            origin: config.origin.unwrap_or_default(),
            memo: Memo { terrain_key, library_key, library: library.clone(), streets_key, zoned, ..Memo::default() },
            districts: Vec::new(),
            intersections,
            streets,
            roadways,
            blocks: Vec::new(),
            flats: Vec::new(),
            buildings: Vec::new(),
            water,
            piers: Vec::new(),
            markets: Default::default(),
            land: Default::default(),
            ground,
        };
        sites.into_iter().zip(districts).for_each(|(site, district)| plan.add_written(key(&site), site, district));
        if config.version > 1 {
            plan.bring_doors_to_streets(old, &is_new);
            landmarks::town::settle(&mut plan);
        }
        crate::city::places::add_to(&mut plan, config).map_err(|problems| config.reject(&problems))?;
        if let Some((map, town)) = map.zip(town) {
            plan.add_district(plan.memo.streets_key.clone(), mapped::district(&map, &plan.districts), town);
            land::add_to(&mut plan, &map);
        }
        plan.memo.fingerprint = plan.fingerprint();
        Ok(plan)
    }

    /// Those of the districts that are new, and those of the others wherever streets have changed.
    fn bring_doors_to_streets(&mut self, old: Option<&Self>, is_new: &[bool]) {
        let changed = SpatialIndex::of_bounds(32.0, old.map(|old| self.changed_streets(old)).unwrap_or_default());
        let Self { buildings, flats, blocks, ground, .. } = self;
        buildings.par_iter_mut().for_each(|building| {
            let (flat, block) = (&flats[building.flat], &blocks[flats[building.flat].block]);
            if is_new[block.district] || changed.at(flat.front).next().is_some() {
                door::meet_the_street(building, flat, block, ground);
            }
        });
    }

    fn add_written(&mut self, key: String, site: Site, mut planned: DistrictPlan) {
        planned.development.get_or_insert_default().green_the_unused(&mut planned.blocks);
        let district = District {
            id: format!("district-{}", site.slug),
            has_shopping_street: site.spec.extra_streets.iter().any(|street| street.shops),
            is_mapped: false,
            seed: site.seed,
            name: site.spec.name,
            outline: site.outline.into(),
        };
        self.add_district(key, district, planned);
    }

    /// Appends a district's features, whose references count from its own first block and flat.
    fn add_district(&mut self, key: String, district: District, planned: DistrictPlan) {
        let DistrictPlan { network, plots, water, blocks, development } = planned;
        let Development { mut flats, mut buildings } = development.unwrap_or_default();
        let (index, first_block, first_flat) = (self.districts.len(), self.blocks.len(), self.flats.len());
        let counts = [(first_block, blocks.len()), (first_flat, flats.len()), (self.buildings.len(), buildings.len())];
        self.memo.districts.push(Remembered {
            key,
            network,
            plots,
            water,
            spans: counts.map(|(first, count)| first..first + count),
        });
        self.districts.push(district);
        self.blocks.extend(blocks.into_iter().map(|block| Block { district: index, ..block }));
        flats.iter_mut().for_each(|flat| flat.block += first_block);
        buildings.iter_mut().for_each(|building| building.flat += first_flat);
        if index == 0 {
            (self.flats, self.buildings) = (flats, buildings);
        } else {
            self.flats.append(&mut flats);
            self.buildings.append(&mut buildings);
        }
    }
}

/// The written districts whose streets no earthworks could carry, even as steps.
fn off_the_ground(sites: &[Site], streets: &[Street], terrain: &Terrain) -> Vec<Problem> {
    const DEEPEST_M: f64 = 45.0;
    let lift = |at: DVec3| at.z - terrain.elevation(at.truncate()).max(terrain.sea_level().unwrap_or(f64::MIN));
    let written = SpatialIndex::of_bounds(500.0, sites.iter().filter(|it| it.written.is_some()).map(|it| it.bounds));
    let is_written = |street: &Street| !written.near(Bounds::around(street.points[0].truncate(), 60.0)).is_empty();
    let in_town = streets
        .iter()
        .filter(|it| !it.bridge && it.mapped.is_none() && it.class != StreetClass::Road && is_written(it));
    let lifted: Vec<DVec3> =
        in_town.flat_map(|it| it.stations(Street::SURVEY_SPACING_M)).filter(|&at| lift(at).abs() > DEEPEST_M).collect();
    let problem = |site: &Site| {
        let own = lifted.iter().filter(|at| ring::signed_distance(&site.outline, at.truncate()) < SHARING_DISTANCE_M);
        let &at = own.max_by(|a, b| lift(**a).abs().total_cmp(&lift(**b).abs()))?;
        Some(site.problem(format!(
            "district {:?} is too steep around ({:.0}, {:.0}): even as steps, its streets would lie {:.0} m off the ground; move its outline off the cliff",
            site.spec.name, at.x, at.y, lift(at).abs()
        )))
    };
    sites.iter().filter(|site| site.written.is_some()).filter_map(problem).collect()
}
