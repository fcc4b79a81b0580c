//! What differs between two plans, by id.

use crate::city::plan::CityPlan;
use crate::city::plan::feature::Feature;
use serde::Serialize;
use std::collections::BTreeMap;

/// Each list is sorted.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlanDiff {
    pub added: Vec<String>,
    pub removed: Vec<String>,
    pub changed: Vec<String>,
}

impl PlanDiff {
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty() && self.changed.is_empty()
    }

    pub(crate) fn between<T>(
        before: &BTreeMap<&str, T>,
        after: &BTreeMap<&str, T>,
        is_same: impl Fn(&T, &T) -> bool,
    ) -> Self {
        let only_in = |ours: &BTreeMap<&str, T>, theirs: &BTreeMap<&str, T>| {
            ours.keys().filter(|id| !theirs.contains_key(*id)).map(|id| id.to_string()).collect()
        };
        let changed = before.iter().filter(|(id, old)| after.get(*id).is_some_and(|new| !is_same(old, new)));
        Self {
            added: only_in(after, before),
            removed: only_in(before, after),
            changed: changed.map(|(id, _)| id.to_string()).collect(),
        }
    }

    /// One id a line, marked `+`, `-` or `~`.
    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        let lists = [('+', &self.added), ('-', &self.removed), ('~', &self.changed)];
        lists.into_iter().flat_map(|(mark, ids)| ids.iter().map(move |id| format!("{mark} {id}")))
    }
}

impl CityPlan {
    /// What it takes to turn this plan into `other`.
    pub fn diff(&self, other: &Self) -> PlanDiff {
        fn by_id(plan: &CityPlan) -> BTreeMap<&str, Feature<'_>> {
            plan.features().map(|feature| (feature.id(), feature)).collect()
        }
        PlanDiff::between(&by_id(self), &by_id(other), |old, new| {
            old.geometry() == new.geometry() && old.properties(self) == new.properties(other)
        })
    }
}
