//! Temporal streets: whole centre lines that may cross, before segmentation cuts them.

use super::drawn;
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::sites::Site;
use crate::config::EdgeKind;
use crate::geom::ring;

pub fn ring_avenue(site: &Site) -> TemporalStreet {
    let is_avenue = site.spec.edge.is_none_or(|edge| edge == EdgeKind::Avenue);
    let profile = if is_avenue { Profile::avenue(&site.spec) } else { Profile::street(&site.spec) };
    let width = site.spec.edge_width();
    Profile { role: Role::Ring, width, end_radius: profile.end_radius.max(width / 2.0), ..profile }
        .along(ring::closed(&site.outline))
}

/// The ring avenue, the streets drawn by hand and the pattern's. All but the first may leave the outline.
pub fn with_pattern(site: &Site, pattern: Vec<TemporalStreet>) -> Vec<TemporalStreet> {
    let drawn = site.spec.extra_streets.iter().enumerate().map(|(i, street)| drawn::centre_line(site, i, street));
    [ring_avenue(site)].into_iter().chain(drawn).chain(pattern).collect()
}
