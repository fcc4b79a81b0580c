//! Temporal streets: whole centre lines that may cross, before segmentation cuts them.

use crate::city::plan::StreetClass;
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::sites::Site;
use crate::geom::{Point, ring};

pub fn ring_avenue(site: &Site) -> TemporalStreet {
    Profile { role: Role::Ring, ..Profile::avenue(&site.spec) }.along(ring::closed(&site.outline))
}

/// The ring avenue, the streets drawn by hand and the pattern's. All but the first may leave the outline.
pub fn with_pattern(site: &Site, pattern: Vec<TemporalStreet>) -> Vec<TemporalStreet> {
    let spec = &site.spec;
    let drawn = spec.extra_streets.iter().map(|street| {
        let width = street.width.unwrap_or(spec.street_width);
        let is_wide = width > (spec.street_width + spec.avenue_width) / 2.0;
        let class = if is_wide { StreetClass::Avenue } else { StreetClass::Street };
        Profile::new(spec, Role::Drawn, class, width).along(street.points.iter().copied().map(Point::from).collect())
    });
    [ring_avenue(site)].into_iter().chain(drawn).chain(pattern).collect()
}
