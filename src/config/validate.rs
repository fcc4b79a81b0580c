//! The range of every value. One run finds all the values outside theirs.

mod look;
mod map;
mod size;
mod style;
mod terrain;
mod traffic;

use super::Place;
use super::district::Buildings;
use super::{Area, Config, District, ExtraStreet, Flats, Pair, Problem, StreetKind, Streets, Zoning};
use crate::geom::ring;
#[cfg(feature = "viewer")]
pub(super) use look::validate_views;
pub(super) use map::validate_map;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

type Range = RangeInclusive<f64>;

pub(super) const WORLD_REACH_M: f64 = 100_000.0;
const HEIGHTS: Range = -20_000.0..=20_000.0;
const LENGTHS: Range = 1.0..=200_000.0;
const SHARES: Range = 0.0..=1.0;
const ROTATIONS: Range = -3600.0..=3600.0;
const STREET_WIDTHS: Range = 3.0..=60.0;

const MOST_POINTS: usize = 10_000;
/// What `spacing` must leave between two kerbs.
const NARROWEST_BLOCK_M: f64 = 10.0;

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

    fn district(&mut self, district: &District) {
        self.name(&district.name);
        self.area(&district.area, &format!("of district {:?} ", district.name));
        self.character(district);
        if district.edge.is_some() {
            self.needs_version_2("edge");
        }
        if district.is_open() && matches!(district.streets, Streets::None) && district.extra_streets.is_empty() {
            self.fault("edge", "is `Open` and `streets` is `None`, which leaves no street; add `extra_streets`".into());
        }
        for (i, street) in district.extra_streets.iter().enumerate() {
            self.inside(&format!("extra_streets[{i}]"), |this| this.extra_street(street));
        }
        for (i, place) in district.places.iter().enumerate() {
            self.position(&format!("places[{i}].at"), place.at());
            if matches!(place, Place::Landmark { .. } | Place::Market { .. } | Place::Pier { .. }) {
                self.needs_version_2(&format!("places[{i}]"));
            }
            if let Place::Pier { length, .. } = *place {
                self.optional(&format!("places[{i}].length"), length, 8.0..=400.0);
            }
            if let Place::Model { height, rotation, .. } = *place {
                self.optional(&format!("places[{i}].height"), height, 0.1..=2000.0);
                self.optional(&format!("places[{i}].rotation"), rotation, ROTATIONS);
            }
            if let Place::Roundabout { radius, .. } = *place {
                self.needs_version_2(&format!("places[{i}]"));
                self.optional(&format!("places[{i}].radius"), radius, 10.0..=40.0);
            }
        }
    }

    fn extra_street(&mut self, street: &ExtraStreet) {
        let is_on_foot = matches!(street.kind, Some(StreetKind::Pedestrian | StreetKind::Steps));
        self.points(&street.points, 2);
        self.optional("width", street.width, if is_on_foot { 2.0..=*STREET_WIDTHS.end() } else { STREET_WIDTHS });
        street.name.iter().for_each(|name| self.name(name));
        let given = [street.name.is_some(), street.kind.is_some(), street.one_way, street.shops];
        for (field, is_given) in ["name", "kind", "one_way", "shops"].into_iter().zip(given) {
            if is_given {
                self.needs_version_2(field);
            }
        }
        if street.one_way && is_on_foot {
            self.fault("one_way", "is for cars, and this `kind` of street has none".into());
        }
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

    /// What a written district and a kind in a zoning mix have in common.
    fn character(&mut self, district: &District) {
        self.number("street_width", district.street_width, STREET_WIDTHS);
        self.number("avenue_width", district.avenue_width, 6.0..=60.0);
        self.number("sidewalk_width", district.sidewalk_width, 1.5..=7.0);
        self.number("parks", district.parks, SHARES);
        if district.auto_landmarks.is_some() {
            self.needs_version_2("auto_landmarks");
        }
        if let Flats::Frontage { width: Some(width) } = district.flats {
            self.span("flats.width", width, 4.0..=1000.0);
        }
        if let Buildings { floors: Some(floors), .. } = district.buildings {
            self.floors("buildings.floors", floors);
        }
        let widest = district.street_width.max(district.avenue_width);
        if matches!(district.streets, Streets::None) {
            self.needs_version_2("streets");
        } else {
            self.inside("streets", |this| this.streets(&district.streets, widest));
        }
    }

    fn streets(&mut self, streets: &Streets, widest: f64) {
        let spacing = |this: &mut Self, field: &str, gaps: Pair| {
            let least = widest + NARROWEST_BLOCK_M;
            if gaps.0 < least && STREET_WIDTHS.contains(&widest) {
                this.fault(
                    field,
                    format!("is {}, but must be at least {least}: the wider street width plus 10 m", gaps.0),
                );
            } else {
                this.span(field, gaps, LENGTHS);
            }
        };
        spacing(self, "spacing", streets.spacing());
        self.number("omit", streets.omit(), SHARES);
        self.number("dead_ends", streets.dead_ends(), SHARES);
        match streets {
            Streets::None => {}
            Streets::Grid(grid) => {
                if let Some(centre) = grid.center {
                    self.needs_version_2("center");
                    self.position("center", centre);
                }
                grid.block_length.into_iter().for_each(|gaps| spacing(self, "block_length", gaps));
                self.optional("rotation", grid.rotation, ROTATIONS);
                self.number("chamfer", grid.chamfer, 0.0..=30.0);
                self.number("diagonals", grid.diagonals.into(), 0.0..=8.0);
            }
            Streets::Radial(radial) => {
                radial.center.into_iter().for_each(|centre| self.position("center", centre));
                self.number("avenues", radial.avenues.into(), 3.0..=16.0);
                self.number("crossings", radial.crossings, SHARES);
            }
            Streets::Organic(lanes) | Streets::Suburb(lanes) => {
                self.optional("bend", lanes.bend, SHARES);
                for (field, value, range) in [
                    ("winding", lanes.winding, SHARES),
                    ("closes", lanes.closes, SHARES),
                    ("crescents", lanes.crescents, SHARES),
                    ("rotation", lanes.rotation, ROTATIONS),
                ] {
                    if value.is_some() {
                        self.needs_version_2(field);
                        self.optional(field, value, range);
                    }
                }
                self.optional("crossings", lanes.crossings, SHARES);
                self.optional("squares", lanes.squares, SHARES);
            }
        }
    }

    fn zoning(&mut self, zoning: &Zoning) {
        self.area(&zoning.area, "of the zoning ");
        zoning.center.into_iter().for_each(|centre| self.position("center", centre));
        self.number("district_size", zoning.district_size, 300.0..=5000.0);
        self.number("irregularity", zoning.irregularity, SHARES);
        if zoning.mix.iter().all(|quarter| quarter.share == 0.0) {
            self.fault("mix", "needs a kind of district whose `share` is above 0".into());
        }
        for (i, quarter) in zoning.mix.iter().enumerate() {
            self.inside(&format!("mix[{i}]"), |this| {
                this.name(&quarter.name);
                this.number("share", quarter.share, 0.0..=1000.0);
                this.character(&quarter.district(String::new(), zoning.area.clone()));
            });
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
