//! The ranges of a district's values, and of the zoning that makes districts.

use super::{Checker, LENGTHS, ROTATIONS, Range, SHARES};
use crate::config::district::Buildings;
use crate::config::{District, ExtraStreet, Flats, Pair, Place, StreetKind, Streets, Zoning};

const STREET_WIDTHS: Range = 3.0..=60.0;
/// What `spacing` must leave between two kerbs.
const NARROWEST_BLOCK_M: f64 = 10.0;

impl Checker {
    pub(super) fn district(&mut self, district: &District) {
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

    pub(super) fn zoning(&mut self, zoning: &Zoning) {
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
}
