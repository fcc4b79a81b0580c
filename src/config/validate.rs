//! The range of every value. One run finds all the values outside theirs.

mod district;
mod look;
mod map;
mod size;
mod style;
mod terrain;
mod traffic;

use super::{Area, Config, Pair, Problem};
use crate::geom::{WORLD_REACH_M, ring};
#[cfg(feature = "viewer")]
pub(super) use look::validate_views;
pub(super) use map::validate_map;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

type Range = RangeInclusive<f64>;

const HEIGHTS: Range = -20_000.0..=20_000.0;
const LENGTHS: Range = 1.0..=200_000.0;
const SHARES: Range = 0.0..=1.0;
const ROTATIONS: Range = -3600.0..=3600.0;

const MOST_POINTS: usize = 10_000;

pub(super) fn validate(config: &Config) -> Vec<Problem> {
    let mut checker = Checker { version: config.version, ..Checker::default() };
    checker.city(config);
    checker.problems
}

#[derive(Default)]
struct Checker {
    version: u32,
    path: String,
    problems: Vec<Problem>,
}

impl Checker {
    fn city(&mut self, config: &Config) {
        self.number("version", config.version.into(), 1.0..=super::NEWEST_VERSION.into());
        self.number("max_grade", config.max_grade, 0.01..=1.0);
        self.origin(config);
        self.map_styles(config);
        self.inside("terrain", |this| this.terrain(&config.terrain));
        let mut names = BTreeSet::new();
        for (i, district) in config.districts.iter().enumerate() {
            self.inside(&format!("districts[{i}]"), |this| {
                if !names.insert(&district.name) {
                    this.fault("name", format!("is {:?} for two districts; each needs its own", district.name));
                }
                this.district(district);
            });
        }
        if let Some(zoning) = &config.zoning {
            self.inside("zoning", |this| this.zoning(zoning));
        }
        if let Some(countryside) = config.countryside {
            self.needs_version_2("countryside");
            self.number("countryside.reach", countryside.reach, super::CountrysideSpec::REACHES_M);
        }
        self.inside("traffic", |this| this.traffic(&config.traffic));
        self.styles(config);
        if self.problems.is_empty() {
            self.size_limits(config);
        }
        self.look(config);
    }

    fn origin(&mut self, config: &Config) {
        self.optional("origin.lat", config.origin.map(|origin| origin.lat), -85.0..=85.0);
        self.optional("origin.lon", config.origin.map(|origin| origin.lon), -180.0..=180.0);
    }

    fn needs_version_2(&mut self, field: &str) {
        if self.version < 2 {
            self.fault(field, "needs `version: 2` at the top of the config".into());
        }
    }

    fn name(&mut self, name: &str) {
        if name.trim().is_empty() || name.chars().count() > 200 {
            self.fault("name", "must have from 1 to 200 characters".into());
        }
    }

    fn area(&mut self, area: &Area, owner: &str) {
        let known = self.problems.len();
        self.inside("area", |this| match area {
            Area::Rect { center, size, rotation } => {
                this.position("center", *center);
                this.size(*size);
                this.number("rotation", *rotation, ROTATIONS);
            }
            Area::Polygon { points } | Area::File { points, .. } => this.points(points, 3),
        });
        if self.problems.len() > known {
            return;
        }
        let outline = area.outline();
        if outline.len() < 3 {
            self.fault("area", format!("{owner}needs three different corners"));
        } else if let Some(at) = ring::self_crossing(&outline) {
            self.fault(
                "area",
                format!("{owner}crosses itself at ({:.0}, {:.0}); list its corners in order", at.x, at.y),
            );
        } else if outline.iter().any(|corner| corner.abs().max_element() > WORLD_REACH_M) {
            self.fault("area", format!("{owner}reaches past the world's edge, 100 km from the origin"));
        }
    }

    fn points(&mut self, points: &[(f64, f64)], fewest: usize) {
        if !(fewest..=MOST_POINTS).contains(&points.len()) {
            self.fault("points", format!("has {} points, but needs from {fewest} to {MOST_POINTS}", points.len()));
        }
        points.iter().enumerate().for_each(|(i, &point)| self.position(&format!("points[{i}]"), point));
    }

    fn position(&mut self, field: &str, (east, north): (f64, f64)) {
        if !(east.abs() <= WORLD_REACH_M && north.abs() <= WORLD_REACH_M) {
            self.fault(
                field,
                format!("is ({east}, {north}), but must be within 100 km (100000) of the origin, east and north"),
            );
        }
    }

    fn position_with_height(&mut self, field: &str, (east, north, height): (f64, f64, f64)) {
        self.position(field, (east, north));
        self.number(&format!("{field}[2]"), height, HEIGHTS);
    }

    fn size(&mut self, size: Pair) {
        self.number("size", if LENGTHS.contains(&size.0) { size.1 } else { size.0 }, LENGTHS);
    }

    fn span(&mut self, field: &str, Pair(least, most): Pair, allowed: Range) {
        self.number(field, if allowed.contains(&least) { most } else { least }, allowed);
        if least > most {
            self.fault(field, format!("is ({least}, {most}), but the least comes first: write ({most}, {least})"));
        }
    }

    fn optional(&mut self, field: &str, value: Option<f64>, allowed: Range) {
        value.into_iter().for_each(|value| self.number(field, value, allowed.clone()));
    }

    fn number(&mut self, field: &str, value: f64, allowed: Range) {
        if !allowed.contains(&value) {
            let is_percent = *allowed.end() == 1.0 && value > 1.0 && value <= 100.0 && !field.ends_with("height");
            let hint = if is_percent { format!("; for {value}% write {}", value / 100.0) } else { String::new() };
            self.fault(field, format!("is {value}, but must be from {} to {}{hint}", allowed.start(), allowed.end()));
        }
    }

    fn fault(&mut self, field: &str, complaint: String) {
        let path = format!("{}{field}", self.path);
        self.problems.push(Problem { message: format!("`{path}` {complaint}"), path });
    }

    fn inside(&mut self, field: &str, check: impl FnOnce(&mut Self)) {
        let outside = self.path.len();
        self.path.extend([field, "."]);
        check(self);
        self.path.truncate(outside);
    }
}
