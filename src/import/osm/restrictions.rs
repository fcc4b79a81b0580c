//! Turn restrictions, as they apply to cars at all hours.

use super::element::{RawRelation, Role};
use super::{Restriction, Source, Via};

const KEYS: [&str; 4] = ["restriction:motorcar", "restriction:motor_vehicle", "restriction:vehicle", "restriction"];
/// The older way to limit one to certain times.
const TIME_KEYS: [&str; 2] = ["hour_on", "day_on"];

/// `no_entry` and `no_exit` can have several ways at one end, and so give several.
pub(super) fn of(relation: &RawRelation) -> Vec<Restriction> {
    const MOST_ENDS: usize = 16;
    let tags = &relation.tags;
    let excepted = tags.text("except").unwrap_or_default();
    let spares_cars = excepted.split(';').any(|it| matches!(it.trim(), "motorcar" | "motor_vehicle"));
    let is_for_cars = tags.is("type", &["restriction", "restriction:motorcar"]) && !spares_cars;
    if !is_for_cars || TIME_KEYS.iter().any(|key| tags.has(key)) {
        return Vec::new();
    }
    let is_only = match KEYS.iter().find_map(|key| tags.get(key)) {
        Some(kind) if kind.starts_with("only_") => true,
        Some(kind) if kind.starts_with("no_") && !kind.ends_with("_on_red") => false,
        _ => return Vec::new(),
    };
    let members = |role: Role| relation.members.iter().filter(move |it| it.1 == role).map(|it| it.0);
    let via = match members(Role::Via).collect::<Vec<_>>()[..] {
        [Source::Node(id)] => Via::Node(id),
        ref ways @ [Source::Way(_), ..] => Via::Ways(ways.to_vec()),
        _ => return Vec::new(),
    };
    let ends = |role: Role| members(role).take(MOST_ENDS);
    let pairs = ends(Role::From).flat_map(|from| ends(Role::To).map(move |to| (from, to)));
    pairs.map(|(from, to)| Restriction { from, via: via.clone(), to, is_only }).collect()
}
