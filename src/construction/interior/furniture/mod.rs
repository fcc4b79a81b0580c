//! The meshes of what stands in a room.

use super::site::Site;
use super::surfaces::Surfaces;
use crate::shell::furnishing::Furnishing;

pub fn build(site: &Site, furnishing: &Furnishing) -> Surfaces {
    Surfaces::new(site)
}
