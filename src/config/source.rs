//! A config's text, kept so that a check made long after parsing can point at a line.

use super::tokens::{tokenise, visit_paths};
use crate::error::{Diagnostic, Error};
use std::sync::Arc;

/// Placing more errors than this would make a large, bad file slow to refuse.
pub(super) const MOST_REPORTED: usize = 100;

/// A fault in the value at `path`, such as `districts[0].area`.
#[derive(Debug, Clone)]
pub(crate) struct Problem {
    pub path: String,
    pub message: String,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Source {
    pub name: String,
    pub text: Arc<str>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.trim_start_matches('\u{feff}').into() }
    }

    pub fn diagnostic(&self, offset: usize, message: String) -> Diagnostic {
        let before = &self.text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Diagnostic {
            file: self.name.clone(),
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            message,
            source_line: self.text[line_start..].lines().next().unwrap_or_default().into(),
        }
    }

    /// Points each problem at its value or, where that was left to its default, at what encloses it.
    pub fn reject(&self, problems: &[Problem]) -> Error {
        let (problems, unreported) = problems.split_at(problems.len().min(MOST_REPORTED));
        let tokens = tokenise(&self.text).unwrap_or_default();
        // For each problem, the length of the longest path that leads to it and where that starts.
        let mut best: Vec<(usize, usize)> = vec![(0, 0); problems.len()];
        visit_paths(&tokens, |i, path| {
            for (problem, best) in problems.iter().zip(&mut best).filter(|(_, best)| path.len() > best.0) {
                if problem.path.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '['])) {
                    *best = (path.len(), tokens[i].offset);
                }
            }
        });
        let located =
            problems.iter().zip(best).map(|(problem, (_, offset))| self.diagnostic(offset, problem.message.clone()));
        let mut located: Vec<Diagnostic> = located.collect();
        if let Some(last) = located.last_mut().filter(|_| !unreported.is_empty()) {
            last.message += &format!(" (and {} more errors after this one)", unreported.len());
        }
        Error::Config(located)
    }
}
