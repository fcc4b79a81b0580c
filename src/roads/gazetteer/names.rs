//! Gives each stroke a name that no other in its district has, from the words of that district's style.

use super::strokes::Stroke;
use crate::city::{CityPlan, Street, StreetClass};
use crate::config::{BuiltIn, StreetNames};
use crate::roads::cross_section::is_lane;
use foldhash::HashMap;

/// After this many names that are taken, the last gets a number.
const TRIES: u64 = 12;
const LONGEST_COMPOUND: usize = 11;

/// None is made up for a map's street, which goes by its number or else by nothing.
pub(super) fn given_name(street: &Street) -> Option<&str> {
    let number = street.mapped.as_ref().map(|it| it.tags.get("ref").unwrap_or_default());
    street.name.as_deref().or(number)
}

pub(super) fn of(plan: &CityPlan, strokes: &[Stroke]) -> Vec<String> {
    let mut vocabularies: HashMap<usize, &StreetNames> = HashMap::default();
    vocabularies.extend(plan.blocks.iter().map(|block| (block.district, &block.style.streets.names)));
    let given = |stroke: &Stroke| given_name(&plan.streets[stroke.anchor]).map(String::from);
    let mut uses: HashMap<(usize, String), u32> =
        strokes.iter().filter_map(|stroke| Some(((stroke.district, given(stroke)?), 1))).collect();
    let mut draw = |stroke: &Stroke| {
        let vocabulary =
            vocabularies.get(&stroke.district).copied().unwrap_or(&BuiltIn::Townhouse.style().streets.names);
        let choice = |attempt: u64| (stroke.district, compose(plan, stroke, vocabulary, attempt));
        let key = (0..TRIES).map(choice).find(|key| !uses.contains_key(key)).unwrap_or_else(|| choice(TRIES));
        let name = key.1.clone();
        match *uses.entry(key).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name} {count}"),
        }
    };
    strokes.iter().map(|stroke| given(stroke).unwrap_or_else(|| draw(stroke))).collect()
}

fn compose(plan: &CityPlan, stroke: &Stroke, names: &StreetNames, attempt: u64) -> String {
    let street = &plan.streets[stroke.anchor];
    let forms = match street.class {
        StreetClass::Avenue => &names.avenue,
        StreetClass::Road => &names.road,
        StreetClass::Path => &names.pedestrian,
        StreetClass::Steps => &names.steps,
        StreetClass::Street if is_lane(street) => &names.lane,
        StreetClass::Street => &names.street,
    };
    let seed = stroke.seed.numbered(attempt);
    let [word, ending, form] = [(&names.words, "word"), (&names.endings, "ending"), (forms, "form")]
        .map(|(list, purpose)| list[(seed.named(purpose).unit() * list.len() as f64) as usize].as_str());
    // None of "Millmill", "Hillley" and "Chestnutbridge" is a name.
    let (stem, first) = (word.to_lowercase(), ending.chars().next().filter(|letter| letter.is_alphabetic()));
    let is_long = word.chars().count() + ending.chars().count() > LONGEST_COMPOUND;
    let jars = first.is_some_and(|letter| stem == ending || stem.ends_with(letter) || is_long);
    form.replace("{}", &[word, if jars { "" } else { ending }].concat())
}
