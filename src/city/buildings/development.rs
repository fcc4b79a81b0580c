//! Cuts a district's blocks into flats, and builds on them. Nothing here touches the streets.

use super::{building, crowning, door, landmarks};
use crate::city::lots::{block, flat};
use crate::city::plan::surface::Surface;
use crate::city::plan::{Block, BlockUse, Building, Flat};
use crate::city::sites::Site;
use crate::config::{Flats, Problem};
use crate::geom::Point;
use crate::terrain::Terrain;
use rayon::prelude::*;
use std::iter::repeat;

/// References count from the district's own first block and flat.
#[derive(Default)]
pub struct Development {
    pub flats: Vec<Flat>,
    pub buildings: Vec<Building>,
}

impl Development {
    /// Makes a park of each block that had no room for a flat.
    pub fn green_the_unused(&self, blocks: &mut [Block]) {
        for (i, block) in blocks.iter_mut().enumerate().filter(|(_, block)| block.land_use == BlockUse::Built) {
            if self.flats.binary_search_by_key(&i, |flat| flat.block).is_err() {
                block.land_use = BlockUse::Park;
            }
        }
    }
}

pub fn develop(site: &Site, blocks: &[Block], grade: &dyn Surface, terrain: &Terrain) -> Result<Development, Problem> {
    let land = (site.version > 1).then_some(terrain);
    let mut models_on = vec![Vec::new(); blocks.len()];
    for (model, i) in site.placed_models.iter().zip(block::nearest(blocks, site.placed_models.iter().map(|it| it.at))) {
        models_on[i].push(model);
    }
    let reservations = landmarks::reserve(site, blocks, terrain)?;
    let build_on = |(i, block): (usize, &Block)| -> Result<Vec<(Option<Building>, Flat)>, Problem> {
        let mut here = models_on[i].iter();
        if let Some(model) = here.next() {
            let refuse = |field: &str, cause: &str| Problem {
                path: field.into(),
                message: format!("`{field}` {cause}; move it"),
            };
            if let Some(second) = here.next() {
                return Err(refuse(&second.field, "is on the same block as another model"));
            }
            let flat = flat::cut(site, block, &Flats::Whole, land, &[])
                .pop()
                .ok_or_else(|| refuse(&model.field, "is on a block too small or too steep to build on"))?;
            return Ok(vec![(Some(model.raise(&flat, block, grade)?), flat)]);
        }
        let claims: Vec<&[Point]> = reservations[i].iter().map(|it| &it.claim[..]).collect();
        // What a landmark leaves of a block is no whole one.
        let rule = match site.spec.flats {
            Flats::Whole if !claims.is_empty() => &Flats::Frontage { width: None },
            _ => &site.spec.flats,
        };
        let flats =
            if block.land_use == BlockUse::Built { flat::cut(site, block, rule, land, &claims) } else { Vec::new() };
        let raise = |flat: &Flat| match &site.style.kit {
            Some(kit) => kit.raise(flat, block, matches!(rule, Flats::Whole), grade),
            None => building::raise(flat, block, site, grade, None),
        };
        let mut lots: Vec<_> = flats.into_iter().map(|flat| (raise(&flat), flat)).collect();
        // No other door may open on a landmark's land, and its own stays where it is.
        let (houses, reserved) =
            (lots.len(), reservations[i].iter().map(|it| (Some(it.building.clone()), it.flat.clone())));
        lots.extend(reserved.clone());
        door::move_blocked(&mut lots, block, site, grade, land.is_some());
        lots.splice(houses.., reserved);
        Ok(lots)
    };
    let developed: Vec<_> = blocks.par_iter().enumerate().map(build_on).collect();
    let developed: Vec<_> = developed.into_iter().collect::<Result<_, _>>()?;
    let count = developed.iter().map(Vec::len).sum();
    let (mut flats, mut buildings) = (Vec::with_capacity(count), Vec::with_capacity(count));
    for (block, (building, flat)) in developed.into_iter().enumerate().flat_map(|(i, lots)| repeat(i).zip(lots)) {
        buildings.extend(building.map(|building| Building { flat: flats.len(), ..building }));
        flats.push(Flat { block, ..flat });
    }
    let placed = site.placed_models.len() + reservations.iter().map(Vec::len).sum::<usize>();
    let is_unused = site.written.is_some() && buildings.len() == placed && flats.len() > buildings.len();
    if let Some(kit) = site.style.kit.as_ref().filter(|_| is_unused) {
        return Err(site.problem(kit.misfit(&site.style.name, &site.spec.name, &flats)));
    }
    crowning::promote(&mut buildings, &flats, blocks, site, grade);
    Ok(Development { flats, buildings })
}
