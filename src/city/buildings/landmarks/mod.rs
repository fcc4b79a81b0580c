//! The landmarks of version 2.
//!
//! A district sets land aside by its own size and ground alone, so that no edit to another moves a building in it.
//! `town` then settles which of those sites the whole town has a call for.

mod automatic;
mod designs;
mod massing;
mod placed;
mod siting;
pub mod town;

use crate::city::plan::{Block, Building, Flat};
use crate::city::sites::Site;
use crate::config::Problem;
use crate::geom::Point;
use crate::terrain::Terrain;

/// A landmark, and the land that it takes.
pub struct Reservation {
    /// A convex outline that no other flat may enter.
    pub claim: Vec<Point>,
    pub flat: Flat,
    pub building: Building,
}

/// For each block, what stands on it.
pub fn reserve(site: &Site, blocks: &[Block], terrain: &Terrain) -> Result<Vec<Vec<Reservation>>, Problem> {
    if site.version == 1 {
        return Ok(blocks.iter().map(|_| Vec::new()).collect());
    }
    let mut surveyor = siting::Surveyor::new(site, blocks, terrain);
    placed::reserve(&mut surveyor)?;
    automatic::reserve(&mut surveyor);
    Ok(surveyor.reservations)
}
