//! Which lanes each way on is taken from, where a map says so with `turn:lanes`.

use crate::geom::line;
use crate::roads::{Arm, DrivingSide, Roads, Turn};
use std::ops::Range;

/// The way that a street ends in passes this near its mouth.
const FARTHEST_OFF_M: f64 = 3.0;

/// For each turn, the lanes that it is taken from, counted from the kerb. There are none unless the marks fit the
/// junction: a way's marks may be meant for a later one.
pub fn shares(roads: &Roads, from: Arm, lanes: usize, turns: &[Turn]) -> Option<Vec<Range<usize>>> {
    let value = marks_at(roads, from)?.to_lowercase();
    let mut marks: Vec<&str> = value.split('|').collect();
    if roads.side() == DrivingSide::Right {
        marks.reverse();
    }
    if marks.len() == lanes { share(&marks, turns) } else { None }
}

/// The tag's value for those who arrive at one end of a street, with the lanes from left to right.
fn marks_at(roads: &Roads, from: Arm) -> Option<&str> {
    let (street, ways) = (&roads.plan.streets[from.street], &roads.plan.extract.as_ref()?.ways);
    let mouth = line::walk(&street.flat_points(), street.mouths[from.end]).0;
    let own = street.mapped.as_ref()?.sources.iter().flat_map(|&source| {
        let first = ways.partition_point(|way| way.source < source);
        ways[first..].iter().take_while(move |way| way.source == source)
    });
    let places = own.map(|way| (way, line::nearest(&way.points, mouth))).filter(|it| it.1.distance < FARTHEST_OFF_M);
    let (way, place) = places.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
    let is_forward = place.direction.dot(from.outward(&roads.plan)) < 0.0;
    let sided = way.tags.text(if is_forward { "turn:lanes:forward" } else { "turn:lanes:backward" });
    if street.one_way { sided.or(way.tags.text("turn:lanes")) } else { sided }
}

fn share(marks: &[&str], turns: &[Turn]) -> Option<Vec<Range<usize>>> {
    let lanes_for = |&turn: &Turn| {
        let allows = |mark: &&str| mark.split(';').any(|word| turn_of(word.trim(), turns) == turn);
        Some(marks.iter().position(allows)?..marks.iter().rposition(allows)? + 1)
    };
    let shares: Vec<Range<usize>> = turns.iter().map(lanes_for).collect::<Option<_>>()?;
    let leads_on = |lane: usize| shares.iter().any(|share| share.contains(&lane));
    if (0..marks.len()).all(leads_on) { Some(shares) } else { None }
}

/// A lane without a mark goes straight on, and so does a slight turn where there is no sharper one.
fn turn_of(word: &str, turns: &[Turn]) -> Turn {
    match word {
        "left" | "sharp_left" => Turn::Left,
        "right" | "sharp_right" => Turn::Right,
        "slight_left" if turns.contains(&Turn::Left) => Turn::Left,
        "slight_right" if turns.contains(&Turn::Right) => Turn::Right,
        "reverse" => Turn::Back,
        _ => Turn::Straight,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Turn::{Left, Right, Straight};

    #[test]
    fn marks_count_only_where_they_fit_the_junction() {
        let marks = ["through;right", "", "left", "left"];
        assert_eq!(share(&marks, &[Right, Straight, Left]), Some(vec![0..1, 0..2, 2..4]));
        assert_eq!(share(&marks, &[Right, Straight]), None);
        assert_eq!(share(&["right", "right"], &[Right, Straight]), None);
    }
}
