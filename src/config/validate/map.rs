//! The fields of `map`.

use super::Checker;
use super::size::LARGEST_CITY_KM2;
use crate::config::{Config, Problem};
use crate::geom::ring;

/// What must be sound before the map can be read.
pub(in crate::config) fn validate_map(config: &Config) -> Vec<Problem> {
    let mut checker = Checker { version: config.version, ..Checker::default() };
    checker.needs_version_2("map");
    checker.origin(config);
    if let Some(area) = config.map.as_ref().and_then(|map| map.area.as_ref()) {
        checker.inside("map", |this| this.area(area, "of the map "));
        let km2 = if checker.problems.is_empty() { ring::signed_area(&area.outline()) / 1e6 } else { 0.0 };
        if km2 > LARGEST_CITY_KM2 + 1e-3 {
            checker.fault("map.area", format!("is {km2:.1} km²; the limit is {LARGEST_CITY_KM2} km²"));
        }
    }
    checker.problems
}

impl Checker {
    pub(super) fn map_styles(&mut self, config: &Config) {
        let Some(map) = &config.map else { return };
        let names = config.style_names();
        let check = |this: &mut Self, style: &str| {
            if names.find(style).is_none() {
                this.fault("style", format!("is an {}", names.unknown(style)));
            }
        };
        self.inside("map", |this| map.style.iter().for_each(|style| check(this, style)));
        for (i, styled) in map.styles.iter().enumerate() {
            self.inside(&format!("map.styles[{i}]"), |this| {
                this.area(&styled.area, "");
                check(this, &styled.style);
            });
        }
    }
}
