//! The plan as short, stable text, for snapshot tests and `git diff`: one feature a line, its id first.

use crate::city::{CityPlan, Description, PlanDiff};
use crate::geom::{Point, line};
use crate::noise::Seed;
use std::collections::BTreeMap;

const HEADER: &str = "# cityloom plan, format 1";

/// Districts, intersections, streets, blocks and landmarks. A block's line sums up its flats and buildings in a digest.
pub fn snapshot(plan: &CityPlan) -> String {
    let mut lines: Vec<String> = plan.credit().map(|credit| format!("# {credit}")).into_iter().collect();
    for district in &plan.districts {
        let (area, shape) = (district.outline.area(), digest(Seed(0), &district.outline.outer));
        lines.push(format!("{} {:?} area={area:.0} #{:06x}", district.id, district.name, shape.0 >> 40));
    }
    for node in &plan.intersections {
        let roundabout = node.roundabout.map_or(String::new(), |it| format!(" roundabout={}", it.radius));
        lines.push(format!(
            "{} {} at={:.2},{:.2},{:.2}{roundabout}",
            node.id,
            node.shape.name(),
            node.position.x,
            node.position.y,
            node.position.z
        ));
    }
    for street in &plan.streets {
        let (length, bridge) = (line::length(&street.flat_points()), if street.bridge { " bridge" } else { "" });
        let towards = &plan.intersections[street.to].id;
        let one_way = if street.one_way { format!(" one_way_to={towards}") } else { String::new() };
        let bridge = if street.tunnel { " tunnel=true" } else { bridge };
        let shops = if street.shops { " shops=true" } else { "" };
        let name = match (&street.mapped, &street.name) {
            (Some(_), Some(name)) => format!(" #{:06x}", Seed(0).named(name).0 >> 40),
            _ => String::new(),
        };
        lines.push(format!(
            "{} {} width={} length={length:.2}{bridge}{one_way}{shops}{name}",
            street.id,
            street.class.name(),
            street.width
        ));
    }
    let mut contents: Vec<(usize, usize, Seed)> =
        plan.blocks.iter().map(|block| (0, 0, digest(Seed(0), &block.outline.outer))).collect();
    for flat in &plan.flats {
        let (flats, _, sum) = &mut contents[flat.block];
        (*flats, *sum) = (*flats + 1, digest(*sum, &flat.outline.outer));
    }
    for building in &plan.buildings {
        let (_, buildings, sum) = &mut contents[plan.flats[building.flat].block];
        let details = [Point::new(building.base, building.height), building.door.truncate()];
        (*buildings, *sum) =
            (*buildings + 1, digest(digest(sum.named(building.style()), &building.footprint.outer), &details));
    }
    for (block, (flats, buildings, sum)) in plan.blocks.iter().zip(contents) {
        let land_use = if plan.markets.contains(&block.id) { "market" } else { block.land_use.name() };
        let area = block.outline.area();
        lines.push(format!(
            "{} {land_use} area={area:.0} flats={flats} buildings={buildings} #{:06x}",
            block.id,
            sum.0 >> 40
        ));
    }
    for building in &plan.buildings {
        lines.extend(building.landmark().map(|kind| format!("{} landmark={kind}", building.id)));
    }
    for pier in &plan.piers {
        lines.push(format!("{} length={} #{:06x}", pier.id, pier.length, digest(Seed(0), &pier.outline.outer).0 >> 40));
    }
    lines.iter().fold(format!("{HEADER}\n"), |text, line| text + line + "\n")
}

fn digest(start: Seed, points: &[Point]) -> Seed {
    points.iter().fold(start, |sum, &point| sum.at((point * 1000.0).round().as_ivec2()))
}

/// What it takes to turn a saved snapshot into the plan. `None` if the text is not a snapshot.
pub fn compare_with_snapshot(plan: &CityPlan, saved: &str) -> Option<PlanDiff> {
    Some(SavedPlan::parse(saved)?.diff(&SavedPlan::of(plan)))
}

/// A snapshot, read back: the words on each id's line.
pub(crate) struct SavedPlan(BTreeMap<String, Vec<String>>);

impl SavedPlan {
    pub const LIMIT_MB: u64 = 1024;

    pub fn of(plan: &CityPlan) -> Self {
        Self::of_lines(snapshot(plan).lines())
    }

    /// `None` if the text is not a snapshot.
    pub fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        (lines.next() == Some(HEADER)).then(|| Self::of_lines(lines))
    }

    fn of_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut entries: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for mut words in
            lines.filter(|line| !line.starts_with('#')).map(|line| line.split_whitespace().map(String::from))
        {
            entries.entry(words.next().unwrap_or_default()).or_default().extend(words);
        }
        Self(entries)
    }

    pub fn diff(&self, other: &Self) -> PlanDiff {
        let [before, after] = [self, other].map(|it| it.0.iter().map(|(id, words)| (id.as_str(), words)).collect());
        PlanDiff::between(&before, &after, PartialEq::eq)
    }

    pub fn description(&self) -> Description {
        self.0.iter().map(|(id, words)| (id.clone(), properties(id, words))).collect()
    }
}

fn properties(id: &str, words: &[String]) -> BTreeMap<String, String> {
    let (first, digested) = match id.split('-').next() {
        Some("x") => ("shape", ""),
        Some("street") => ("class", "name"),
        Some("block") => ("use", "outline, flats or buildings"),
        _ => ("name", "outline"),
    };
    let mut found: BTreeMap<String, String> = [("bridge".into(), "false".into())].into();
    for word in words {
        match word.split_once('=') {
            Some(("at", place)) => {
                let (position, height) = place.rsplit_once(',').unwrap_or((place, ""));
                found.extend([("position".into(), format!("#{position}")), ("height".into(), height.into())]);
            }
            Some((name, value)) => _ = found.insert(name.into(), value.into()),
            None if word.starts_with('#') => _ = found.insert(digested.into(), word.clone()),
            None if word == "bridge" => _ = found.insert(word.clone(), "true".into()),
            None => {
                _ = found.entry(first.into()).and_modify(|known| *known += &format!(" {word}")).or_insert(word.clone())
            }
        }
    }
    found
}
