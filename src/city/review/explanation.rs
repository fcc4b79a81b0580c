//! What changed between two plans, in words: "floors 3 to 7 on 14 buildings".

use crate::city::plan::CityPlan;
use crate::city::plan::feature::Geometry;
use std::collections::BTreeMap;
use std::hash::BuildHasher;

/// With more different changes to one property than this, the rarer ones are summed up.
const MOST_LISTED: usize = 4;

/// Each feature's properties, by its id. A value that starts with `#` is a digest, which can only differ.
pub type Description = BTreeMap<String, BTreeMap<String, String>>;

impl CityPlan {
    pub(crate) fn description(&self) -> Description {
        let digest = |text: String| format!("#{:x}", foldhash::quality::FixedState::default().hash_one(text));
        let mut description = Description::new();
        for feature in self.features() {
            let own = description.entry(feature.id().into()).or_default();
            for (name, value) in feature.properties(self).as_object().into_iter().flatten() {
                let text = value.as_str().map_or(value.to_string().trim_end_matches(".0").into(), String::from);
                own.insert(name.clone(), if value.is_array() { digest(text) } else { text });
            }
            let parts = match feature.geometry() {
                Geometry::Point(at) => {
                    vec![("position", digest(at.truncate().to_string())), ("height", at.z.to_string())]
                }
                Geometry::Line(points) => vec![("course or heights", digest(format!("{points:?}")))],
                Geometry::Area(area) => vec![("outline", digest(format!("{area:?}")))],
            };
            own.extend(parts.into_iter().map(|(name, value)| (name.into(), value)));
        }
        description
    }
}

/// A line for each kind of feature that came or went, and for each kind of change.
pub fn explain(before: &Description, after: &Description) -> Vec<String> {
    let mut lines = Vec::new();
    for (ours, theirs, verb) in [(after, before, "added"), (before, after, "removed")] {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        ours.keys().filter(|id| !theirs.contains_key(*id)).for_each(|id| *counts.entry(kind_of(id)).or_default() += 1);
        lines.extend(counts.into_iter().map(|(kind, count)| format!("{} {verb}", counted(count, kind))));
        for (id, properties) in ours {
            let is_own = |kind: &&String| theirs.get(id).and_then(|other| other.get("landmark")) != Some(kind);
            lines.extend(properties.get("landmark").filter(is_own).map(|kind| format!("landmark {kind} {verb}: {id}")));
        }
    }
    let mut changes: BTreeMap<(&str, &str), BTreeMap<[&str; 2], usize>> = BTreeMap::new();
    for (id, old, new) in before.iter().filter_map(|(id, old)| Some((id, old, after.get(id)?))) {
        for name in old.keys().chain(new.keys().filter(|name| !old.contains_key(*name))) {
            let [from, to] = [old, new].map(|properties| properties.get(name).map_or("none", String::as_str));
            if from != to && name != "landmark" {
                *changes.entry((kind_of(id), name)).or_default().entry([from, to]).or_default() += 1;
            }
        }
    }
    lines.extend(changes.into_iter().flat_map(|((kind, name), counts)| changes_to(name, kind, counts)));
    lines
}

fn changes_to(name: &str, kind: &str, counts: BTreeMap<[&str; 2], usize>) -> Vec<String> {
    let mut counts: Vec<([&str; 2], usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let total: usize = counts.iter().map(|(_, count)| count).sum();
    let is_worth_a_line = |&&([from, _], count): &&([&str; 2], usize)| {
        !from.starts_with('#') && (counts.len() <= MOST_LISTED || count * 2 * MOST_LISTED > total && count > 1)
    };
    let (listed, rest) = counts.split_at(counts.iter().take(MOST_LISTED).take_while(is_worth_a_line).count());
    let mut lines: Vec<String> = listed
        .iter()
        .map(|([from, to], count)| format!("{name} {from} to {to} on {}", counted(*count, kind)))
        .collect();
    if !rest.is_empty() {
        let step = |([from, to], _): &([&str; 2], usize)| Some(to.parse::<f64>().ok()? - from.parse::<f64>().ok()?);
        let amount = rest.iter().map(step).collect::<Option<Vec<f64>>>().map_or(String::new(), |steps| {
            let [least, most] = [f64::min, f64::max].map(|pick| steps.iter().copied().fold(steps[0], pick));
            let [least, most] = [least, most].map(|step| format!("{:+}", (step * 1000.0).round() / 1000.0));
            if least == most { format!(" by {least}") } else { format!(" by {least} to {most}") }
        });
        let kind = if listed.is_empty() { kind.into() } else { format!("other {kind}") };
        lines.push(format!("{name} changed{amount} on {}", counted(rest.iter().map(|(_, count)| count).sum(), &kind)));
    }
    lines
}

fn kind_of(id: &str) -> &str {
    match id.split('-').next().unwrap_or(id) {
        "x" => "intersection",
        "water" => "water area",
        kind => kind,
    }
}

fn counted(count: usize, kind: &str) -> String {
    format!("{count} {kind}{}", if count == 1 { "" } else { "s" })
}
