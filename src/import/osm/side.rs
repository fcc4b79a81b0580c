//! Which side of the road a map's traffic keeps to.

use super::store::Store;
use super::{Extract, Tags, Way, conventions};
use crate::geom::{Bounds, Point, SpatialIndex, line, turn};

/// The countries and territories that keep left, by their codes in ISO 3166-1. Mappers write `UK` too.
const KEEPING_LEFT: &str = "AG AI AU BB BD BM BN BS BT BW CC CK CX CY DM FJ FK GB GD GG GS GY HK ID IE IM IN JE JM JP KE KI \
    KN KY LC LK LS MO MS MT MU MV MW MY MZ NA NF NP NR NU NZ PG PK PN SB SC SG SH SR SZ TC TH TK TL TO TT TV TZ UG UK VC \
    VG VI WS ZA ZM ZW";
const COUNTRY_KEYS: [&str; 5] = ["addr:country", "is_in:country_code", "iso3166-1", "iso3166-1:alpha2", "iso3166-2"];
/// These have values such as `GB:nsl_single`.
const SPEED_KEYS: [&str; 5] = ["maxspeed", "maxspeed:type", "source:maxspeed", "zone:maxspeed", "zone:traffic"];
/// Of the evidence of one kind, the share that must agree.
const CLEAR_MAJORITY: f64 = 0.7;
const WIDEST_MEDIAN_M: f64 = 40.0;
const LEAST_DUAL_CARRIAGEWAY_M: f64 = 100.0;

/// By the best kind of evidence that is clear.
pub(super) fn keeps_left(store: &Store, extract: &Extract) -> Option<bool> {
    let streets: Vec<&Way> = extract.ways.iter().filter(|way| conventions::is_drivable(&way.tags)).collect();
    let on_streets = || streets.iter().filter_map(|way| stated_side(&way.tags));
    let of_relations = || store.relations.iter().map(|relation| &relation.tags);
    let all_tags = (extract.nodes.iter().map(|it| &it.tags))
        .chain(extract.ways.iter().map(|it| &it.tags))
        .chain(extract.areas.iter().map(|it| &it.tags))
        .chain(of_relations());
    // On a few streets, `driving_side` marks exceptions to the country's rule.
    verdict(on_streets(), streets.len() as f64 / 2.0)
        .or_else(|| verdict(of_relations().filter_map(stated_side), 0.0))
        .or_else(|| verdict(all_tags.filter_map(side_of_country), 0.0))
        .or_else(|| verdict(streets.iter().filter_map(|way| side_of_roundabout(way)), 1.0))
        .or_else(|| verdict(on_streets(), 0.0))
        .or_else(|| verdict(sides_of_dual_carriageways(&streets).into_iter(), LEAST_DUAL_CARRIAGEWAY_M))
}

/// A vote is positive for the left, and its size is its weight.
fn verdict(votes: impl Iterator<Item = f64>, least_weight: f64) -> Option<bool> {
    let (left, right) = votes.fold((0.0, 0.0), |(left, right), vote| (left + vote.max(0.0), right - vote.min(0.0)));
    let most = f64::max(left, right);
    (most > least_weight && most >= CLEAR_MAJORITY * (left + right)).then_some(left > right)
}

fn stated_side(tags: &Tags) -> Option<f64> {
    match tags.get("driving_side")? {
        "left" => Some(1.0),
        "right" => Some(-1.0),
        _ => None,
    }
}

fn side_of_country(tags: &Tags) -> Option<f64> {
    let named = COUNTRY_KEYS.iter().filter_map(|key| tags.get(key));
    let in_speeds = SPEED_KEYS.iter().filter_map(|key| Some(tags.get(key)?.split_once(':')?.0));
    let mut codes = named.chain(in_speeds).filter_map(|value| value.split('-').next());
    let code = codes.find(|code| code.len() == 2 && code.bytes().all(|letter| letter.is_ascii_alphabetic()))?;
    Some(if KEEPING_LEFT.split(' ').any(|left| left.eq_ignore_ascii_case(code)) { 1.0 } else { -1.0 })
}

/// Traffic that keeps left goes round clockwise. The weight is in radians.
fn side_of_roundabout(way: &Way) -> Option<f64> {
    if !way.tags.is("junction", &["roundabout", "circular"]) || way.tags.is("oneway", &["no", "-1"]) {
        return None;
    }
    Some(-way.points.windows(3).map(|it| turn(it[1] - it[0], it[2] - it[1])).sum::<f64>())
}

/// Traffic that keeps left has the other half of its street on its right. The weights are in metres.
fn sides_of_dual_carriageways(streets: &[&Way]) -> Vec<f64> {
    const OPPOSITE_COSINE: f64 = -0.9;
    const MOST_ASKED: usize = 2000;
    let mut segments: Vec<(&str, [Point; 2])> = Vec::new();
    for way in streets.iter().filter(|way| way.tags.is("oneway", &["yes", "true", "1"])) {
        if let Some(name) = way.tags.text("name").or(way.tags.text("ref")) {
            segments.extend(way.points.windows(2).map(|pair| (name, [pair[0], pair[1]])));
        }
    }
    let index = SpatialIndex::of_lines(2.0 * WIDEST_MEDIAN_M, segments.iter().map(|segment| &segment.1[..]));
    let vote = |&(name, [a, b]): &(&str, [Point; 2])| {
        let (middle, along) = (a.midpoint(b), (b - a).try_normalize()?);
        let nearby = index.near(Bounds::around(middle, WIDEST_MEDIAN_M)).into_iter().map(|i| segments[i]);
        let opposite =
            nearby.filter(|(other, [c, d])| *other == name && (d - c).normalize_or_zero().dot(along) < OPPOSITE_COSINE);
        let offsets = opposite.map(|(_, [c, d])| line::closest_on_segment(c, d, middle) - middle);
        let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length()))?;
        let to_left = along.perp_dot(nearest);
        (nearest.length() < WIDEST_MEDIAN_M && to_left.abs() > 1.0).then(|| -to_left.signum() * a.distance(b))
    };
    segments.iter().step_by(segments.len() / MOST_ASKED + 1).filter_map(vote).collect()
}
