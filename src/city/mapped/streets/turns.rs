//! Turns that are forbidden, at a node of the map and across a junction that was merged from several.

use super::draft::{Draft, End};
use crate::city::plan::network::Arm;
use crate::import::osm::{Extract, Restriction, Source, Via};
use foldhash::HashMap;

/// Those that go by way of one node.
pub fn restrict(draft: &mut Draft, extract: &Extract) {
    let mut via: HashMap<i64, Vec<&Restriction>> = HashMap::default();
    for restriction in &extract.restrictions {
        if let Via::Node(id) = restriction.via {
            via.entry(id).or_default().push(restriction);
        }
    }
    let arms = draft.arms();
    for (id, &point) in extract.ways.iter().flat_map(|way| way.nodes.iter().zip(&way.points)) {
        let Some((restrictions, node)) = via.remove(id).zip(draft.find_node(point)) else { continue };
        for restriction in restrictions {
            let ends: Vec<End> = arms[node].iter().map(|&arm| draft.end(arm).clone()).collect();
            for (arm, end) in arms[node].iter().zip(&ends).filter(|(_, end)| end.way == Some(restriction.from)) {
                draft.links[arm.edge].ends[arm.end].banned.extend(forbidden(restriction, end, &ends));
            }
        }
    }
}

/// The keys of the exits that a restriction closes to those who come from an end.
fn forbidden(restriction: &Restriction, from: &End, exits: &[End]) -> Vec<usize> {
    // A way that goes through the node has two ends there, and a U-turn leaves by the one that it came by.
    let is_named =
        |exit: &End| exit.way == Some(restriction.to) && (restriction.from != restriction.to || exit.key == from.key);
    if !exits.iter().any(is_named) {
        return Vec::new();
    }
    exits.iter().filter(|exit| is_named(exit) != restriction.is_only).map(|exit| exit.key).collect()
}

/// The restrictions that go by way of other ways, by the way that they start from.
pub struct LongRestrictions<'a>(HashMap<Source, Vec<(&'a Restriction, &'a [Source])>>);

impl<'a> LongRestrictions<'a> {
    pub fn of(extract: &'a Extract) -> Self {
        let mut by_start: HashMap<Source, Vec<_>> = HashMap::default();
        for restriction in &extract.restrictions {
            if let Via::Ways(ways) = &restriction.via {
                by_start.entry(restriction.from).or_default().push((restriction, &ways[..]));
            }
        }
        Self(by_start)
    }

    /// The keys of the `outer` arms that cannot be reached lawfully from one of them, over the `inner` links.
    pub fn across(&self, draft: &Draft, from: Arm, inner: &[usize], outer: &[Arm]) -> Vec<usize> {
        let inner_arms = || inner.iter().flat_map(|&edge| [0, 1].map(|end| Arm { edge, end }));
        let may_turn = |from: Arm, into: Arm| {
            let (ours, theirs) = (draft.end(from), draft.end(into));
            ours.node == theirs.node
                && draft.links[into.edge].arrives_at(1 - into.end)
                && !ours.banned.contains(&theirs.key)
        };
        let (mut arrivals, mut next) = (vec![from], 0);
        while let Some(&arrival) = arrivals.get(next) {
            for into in inner_arms().filter(|&into| into != arrival && may_turn(arrival, into)) {
                let far = Arm { end: 1 - into.end, ..into };
                if !arrivals.contains(&far) {
                    arrivals.push(far);
                }
            }
            next += 1;
        }
        let exits: Vec<Arm> =
            outer.iter().copied().filter(|arm| draft.links[arm.edge].arrives_at(1 - arm.end)).collect();
        let is_reached = |exit: &Arm| arrivals.iter().any(|&arrival| may_turn(arrival, *exit));
        let mut banned: Vec<usize> =
            exits.iter().filter(|exit| !is_reached(exit)).map(|&it| draft.end(it).key).collect();

        let (entry, exits) = (draft.end(from), exits.iter().map(|&arm| draft.end(arm).clone()).collect::<Vec<_>>());
        for (restriction, ways) in entry.way.and_then(|way| self.0.get(&way)).into_iter().flatten() {
            if inner.iter().any(|&link| draft.links[link].sources.iter().any(|source| ways.contains(source))) {
                banned.extend(forbidden(restriction, entry, &exits));
            }
        }
        banned
    }
}
