//! The ranges of a style's values.

use super::{Checker, ROTATIONS, SHARES};
use crate::config::source::MOST_REPORTED;
use crate::config::{Config, Covering, InteriorStyle, Pair, Pattern, StreetNames, StreetStyle, Style, StyleSpec, Wall};

impl Checker {
    pub(super) fn styles(&mut self, config: &Config) {
        let names = config.style_names();
        for (name, spec) in &config.styles {
            if let Some(twin) = names.find(name).filter(|first| first != name) {
                self.fault(&format!("styles.{name}"), format!("differs from {twin:?} only in letter case"));
            }
            self.inside(&format!("styles.{name}"), |this| {
                this.style(&spec.resolve(name, config.version));
                // Version 1 was released reading these as if they were left out.
                if config.version > 1 {
                    for field in spec.bare_nones() {
                        this.fault(&field, "cannot be `None`; give a value, such as 0 or [], or leave it out".into());
                    }
                }
                if let StyleSpec::Models(models) = spec {
                    this.number("turn", models.turn, ROTATIONS);
                    this.optional("scale", models.scale, 1e-6..=1e6);
                    if models.files.is_empty() {
                        this.fault("files", "needs an OBJ file, or a folder of them".into());
                    }
                }
            });
        }
        let written = config.districts.iter().enumerate().map(|(i, it)| (format!("districts[{i}]"), &it.buildings));
        let kinds = config.zoning.iter().flat_map(|zoning| &zoning.mix);
        let mixed = kinds.enumerate().map(|(i, kind)| (format!("zoning.mix[{i}]"), &kind.buildings));
        let unknown = written.chain(mixed).filter(|(_, it)| names.find(&it.style).is_none());
        for (owner, buildings) in unknown.take(MOST_REPORTED) {
            self.fault(&format!("{owner}.buildings.style"), format!("is an {}", names.unknown(&buildings.style)));
        }
    }

    fn style(&mut self, style: &Style) {
        for (field, pair, allowed) in [
            ("flat_width", style.flat_width, 4.0..=1000.0),
            ("setback", style.setback, 0.0..=30.0),
            ("side_gap", style.side_gap, 0.0..=30.0),
            ("width", style.width, 6.0..=500.0),
            ("depth", style.depth, 6.0..=500.0),
            ("ground_storey", style.ground_storey, 2.6..=12.0),
            ("storey", style.storey, 2.2..=12.0),
            ("pitch", style.pitch, 0.05..=2.0),
            ("bay", style.bay, 2.0..=8.0),
        ] {
            self.span(field, pair, allowed);
        }
        self.floors("floors", style.floors);
        self.number("flat_depth", style.flat_depth, 10.0..=300.0);
        self.number("eaves", style.eaves, 0.0..=1.5);
        self.number("verges", style.verges, 0.0..=1.5);
        self.number("tallest_roof", style.tallest_roof, 4.0..=15.0);
        self.number("stoop_height", style.stoop_height, 0.0..=2.0);
        self.number("door[0]", style.door.0, 0.7..=3.0);
        self.number("door[1]", style.door.1, 1.9..=6.0);
        for (field, share) in [
            ("trees", style.trees),
            ("skyline", style.skyline),
            ("podiums", style.podiums),
            ("setbacks", style.setbacks),
            ("dormers", style.dormers),
            ("chimneys", style.chimneys),
            ("shops", style.shops),
            ("hanging_signs", style.hanging_signs),
            ("blade_signs", style.blade_signs),
            ("air_conditioners", style.air_conditioners),
            ("awnings", style.awnings),
            ("cornices", style.cornices),
            ("pilasters", style.pilasters),
            ("balconies", style.balconies),
            ("porches", style.porches),
            ("drives", style.drives),
            ("tanks", style.tanks),
            ("bars", style.bars),
            ("end_on", style.end_on),
            ("gable_windows", style.gable_windows),
            ("trim", style.trim),
            ("balcony_bands", style.balcony_bands),
            ("blank_ends", style.blank_ends),
            ("roof_terraces", style.roof_terraces),
            ("odd_windows", style.odd_windows),
            ("bare_backs", style.bare_backs),
            ("undercrofts", style.undercrofts),
            ("dados", style.dados),
            ("jetties", style.jetties),
            ("stoops", style.stoops),
            ("bay_windows", style.bay_windows),
            ("brackets", style.brackets),
            ("hoods", style.hoods),
            ("fire_escapes", style.fire_escapes),
            ("flowers", style.flowers),
            ("climbers", style.climbers),
        ] {
            self.number(field, share, SHARES);
        }
        for (field, count) in [
            ("platforms", style.platforms.len()),
            ("plans", style.plans.len()),
            ("roofs", style.roofs.len()),
            ("roofings", style.roofings.len()),
            ("walls", style.walls.len()),
            ("accents", style.accents.len()),
            ("garden_trees", style.garden_trees.len()),
            ("decks", style.decks.len()),
            ("rooftops", style.rooftops.len()),
            ("blossoms", style.blossoms.len()),
        ] {
            self.filled(field, count);
        }
        for (i, platform) in style.platforms.iter().enumerate() {
            self.number(&format!("platforms[{i}].tile"), platform.tile, 0.1..=1000.0);
            self.number(&format!("platforms[{i}].height"), platform.height, 0.0..=1.0);
            self.unframed(&format!("platforms[{i}]"), platform.pattern);
        }
        self.coverings("roofings", &style.roofings);
        self.coverings("decks", &style.decks);
        self.inside("interiors", |this| this.interior_style(&style.interiors));
        self.unframed("plinth", style.plinth.pattern);
        self.unframed("masonry", style.masonry.pattern);
        self.unframed("retaining", style.retaining.pattern);
        self.inside("streets", |this| this.street_style(&style.streets));
        for (field, walls) in [("walls", &style.walls), ("towers", &style.towers), ("bases", &style.bases)] {
            for (i, wall) in walls.iter().enumerate() {
                self.inside(&format!("{field}[{i}]"), |this| this.wall(wall, field == "walls"));
            }
        }
    }

    fn coverings(&mut self, field: &str, coverings: &[Covering]) {
        for (i, covering) in coverings.iter().enumerate() {
            self.filled(&format!("{field}[{i}].colors"), covering.colors.len());
            self.unframed(&format!("{field}[{i}]"), covering.pattern);
        }
    }

    fn interior_style(&mut self, style: &InteriorStyle) {
        self.filled("woodwork", style.woodwork.len());
        self.filled("timbers", style.timbers.len());
        self.filled("curtains", style.curtains.len());
        self.number("panelled_doors", style.panelled_doors, SHARES);
        self.number("radiators", style.radiators, SHARES);
        self.number("antiques", style.antiques, SHARES);
        for (kind, room) in style.rooms() {
            self.inside(kind, |this| {
                for (field, list) in [("floors", &room.floors), ("walls", &room.walls), ("ceilings", &room.ceilings)] {
                    this.filled(field, list.len());
                    this.coverings(field, list);
                }
                this.coverings("features", &room.features);
                this.number("feature_share", room.feature_share, SHARES);
                this.coverings("dados", &room.dados);
                this.number("dado_share", room.dado_share, SHARES);
                this.number("dado_height", room.dado_height, 0.3..=2.0);
                this.number("cornices", room.cornices, SHARES);
                this.number("beams", room.beams, SHARES);
            });
        }
    }

    fn street_style(&mut self, streets: &StreetStyle) {
        self.number("parking", streets.parking, SHARES);
        self.number("planted", streets.planted, SHARES);
        self.number("lamp_spacing", streets.lamp_spacing, 10.0..=200.0);
        self.number("tree_spacing", streets.tree_spacing, 5.0..=200.0);
        self.filled("trees", streets.trees.len());
        self.inside("names", |this| this.street_names(&streets.names));
        for (field, surfacing) in [
            ("avenue", &streets.avenue),
            ("street", &streets.street),
            ("lane", &streets.lane),
            ("road", &streets.road),
            ("pedestrian", &streets.pedestrian),
            ("sidewalk", &streets.sidewalk),
            ("kerb", &streets.kerb),
        ] {
            self.unframed(field, surfacing.pattern);
        }
    }

    fn street_names(&mut self, names: &StreetNames) {
        const LONGEST: usize = 60;
        let StreetNames { words, endings, avenue, street, lane, road, pedestrian, steps } = names;
        let fields = ["words", "endings", "avenue", "street", "lane", "road", "pedestrian", "steps"];
        for (field, list) in fields.into_iter().zip([words, endings, avenue, street, lane, road, pedestrian, steps]) {
            self.filled(field, list.len());
            for (i, entry) in list.iter().enumerate() {
                let complaint = match field {
                    _ if entry.chars().count() > LONGEST => format!("has over {LONGEST} characters"),
                    "words" if entry.trim().is_empty() => "is blank".into(),
                    "words" | "endings" => continue,
                    _ if entry.matches("{}").count() != 1 => "needs one `{}` for the word, as in \"{} Street\"".into(),
                    _ => continue,
                };
                self.fault(&format!("{field}[{i}]"), complaint);
            }
        }
    }

    fn unframed(&mut self, owner: &str, pattern: Pattern) {
        if pattern.is_framing() {
            let message = format!("cannot be {:?}, which is only for `walls`, `towers` and `bases`", pattern.name());
            self.fault(&format!("{owner}.pattern"), message);
        }
    }

    fn wall(&mut self, wall: &Wall, needs_colours: bool) {
        self.number("share", wall.share, 0.001..=1000.0);
        self.span("window", wall.window, SHARES);
        self.number("sill", wall.sill, SHARES);
        self.number("head", wall.head, if SHARES.contains(&wall.sill) { wall.sill..=1.0 } else { SHARES });
        self.filled("paints", wall.paints.len());
        if needs_colours {
            self.filled("colors", wall.colors.len());
        }
    }

    pub(super) fn floors(&mut self, field: &str, floors: Pair) {
        self.span(field, floors, 1.0..=200.0);
        if floors.0.fract() > 0.0 || floors.1.fract() > 0.0 {
            self.fault(field, "must be whole numbers".into());
        }
    }

    fn filled(&mut self, field: &str, count: usize) {
        if count == 0 {
            self.fault(field, "needs at least one entry".into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::BuiltIn;

    #[test]
    fn the_built_in_styles_keep_to_the_ranges() {
        let mut checker = Checker::default();
        BuiltIn::ALL.iter().for_each(|built_in| checker.style(built_in.style()));
        assert!(checker.problems.is_empty(), "{:?}", checker.problems);
    }
}
