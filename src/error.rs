//! Every way in which cityloom can fail.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::fmt;
use std::path::PathBuf;

/// The result of anything in cityloom that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure, worded for the person who has to mend it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A config is malformed, holds invalid values or describes an impossible city.
    #[error("{}", .0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\nerror: "))]
    Config(Vec<Diagnostic>),
    /// A file could not be read or written.
    #[error("cannot {action} {}: {source}", path.display())]
    Io { action: &'static str, path: PathBuf, source: std::io::Error },
    /// A file's name or content is not what the command needs.
    #[error("{}: {reason}", path.display())]
    File { path: PathBuf, reason: String },
    /// A request that cannot be met, such as a view that the config does not have.
    #[error("{0}")]
    Request(String),
    /// A name that does not fit what it was given to, such as an effect's.
    #[error("{0}")]
    Usage(String),
    /// A plan breaks a rule or differs from its snapshot.
    #[error("{0}")]
    Check(String),
    /// OpenGL or the window system is missing or refused a call.
    #[error("{0}")]
    Graphics(String),
}

/// One fault in a config, with its place.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    pub message: String,
    /// The whole line, as it was typed.
    pub source_line: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A long line is cut to the part around the fault.
        const CONTEXT_CHARS: usize = 70;
        let skipped = self.column.saturating_sub(CONTEXT_CHARS);
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let shown: String = self.source_line.chars().skip(skipped).take(2 * CONTEXT_CHARS).map(printable).collect();
        let start = shown.char_indices().nth(self.column - skipped - 1).map_or(shown.len(), |(at, _)| at);
        let word =
            shown[start..].find(|c: char| c.is_whitespace() || ",:()[]{}".contains(c)).unwrap_or(shown.len() - start);
        let snippet =
            Snippet::source(&shown).line_start(self.line).annotation(AnnotationKind::Primary.span(start..start + word));
        let marked =
            Renderer::plain().term_width(4 * CONTEXT_CHARS).render(&[Group::with_level(Level::ERROR).element(snippet)]);
        write!(f, "{}:{}:{}: {}\n{}", self.file, self.line, self.column, self.message, marked.trim_end())
    }
}

/// What follows "unknown NAME" in a message: the candidate that `typed` most likely meant, between two of `quote`,
/// or only a full stop where none is close.
pub(crate) fn suggestion<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>, quote: char) -> String {
    let fold = |name: &str| -> String { name.trim().chars().take(64).flat_map(char::to_lowercase).collect() };
    let typed = fold(typed);
    let close = candidates.into_iter().filter_map(|name| {
        let known = fold(name);
        let (slips, shorter) = (strsim::damerau_levenshtein(&typed, &known), typed.len().min(known.len()));
        let is_part = shorter >= 4 && (known.contains(&typed) || typed.contains(&known));
        (slips <= (typed.chars().count() / 3).max(1) && slips < shorter || is_part).then_some((slips, name))
    });
    close
        .min_by_key(|(slips, _)| *slips)
        .map_or(".".into(), |(_, name)| format!("; did you mean {quote}{name}{quote}?"))
}
