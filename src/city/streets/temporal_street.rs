//! Temporal streets: whole centre lines that may cross, before segmentation cuts them.

use crate::city::plan::StreetClass;
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::sites::Site;
use crate::config::EdgeKind;
use crate::geom::{Point, ring};

pub fn ring_avenue(site: &Site) -> TemporalStreet {
    let is_avenue = site.spec.edge.is_none_or(|edge| edge == EdgeKind::Avenue);
    let profile = if is_avenue { Profile::avenue(&site.spec) } else { Profile::street(&site.spec) };
    let width = site.spec.edge_width();
    Profile { role: Role::Ring, width, end_radius: profile.end_radius.max(width / 2.0), ..profile }
        .along(ring::closed(&site.outline))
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
