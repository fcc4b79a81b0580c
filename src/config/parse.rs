//! Turns tokens into a config, and RON's errors into ones a person can act on.

use super::NEWEST_VERSION;
use super::source::Source;
use super::tokens::{Fault, Kind, Token, tokenise, visit_paths};
use crate::error::{Error, Result, suggestion};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

const DEEPEST_NESTING: usize = 64;
const DECIMAL_COMMA: &str = "this looks like a decimal comma; write a point, as in 0.05";

pub(super) fn parse<T: DeserializeOwned>(source: &Source) -> Result<T> {
    read(&source.text).map_err(|(message, offset)| Error::Config(vec![source.diagnostic(offset, message)]))
}

fn read<T: DeserializeOwned>(text: &str) -> std::result::Result<T, Fault> {
    let tokens = tokenise(text)?;
    check_outline(&tokens)?;
    check_version(&tokens)?;
    // In a pair, `(0,05)` would quietly read as 0 and 5.
    if let Some(i) =
        (0..tokens.len()).find(|&i| comma_between_digits(text, &tokens[i], |after| after.len() > 1 && after[0] == b'0'))
    {
        return Err((format!("{DECIMAL_COMMA}, and no commas between thousands"), tokens[i].offset));
    }
    // With one token on each line, the line of RON's error names the token.
    let lines: Vec<&str> = tokens.iter().map(|token| token.text.as_str()).collect();
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .without_recursion_limit();
    options.from_str(&lines.join("\n")).map_err(|error| {
        let end = error.span.end;
        // An error about a whole value is raised once the space after it has been skipped.
        let is_behind = end.col == 1 && is_about_a_value(&error.code);
        let at = end.line.saturating_sub(1 + usize::from(is_behind)).min(tokens.len() - 1);
        (explain(&error.code, text, &tokens, at), tokens[at].offset)
    })
}

fn is_about_a_value(error: &ron::Error) -> bool {
    use ron::Error::{InvalidValueForType, Message};
    matches!(error, Message(_) | InvalidValueForType { .. })
}

fn check_outline(tokens: &[Token]) -> std::result::Result<(), Fault> {
    let Some(first) = tokens.first() else {
        return Err(("the config is empty; the least it needs is `City()`".into(), 0));
    };
    if first.kind == Kind::Mark('{') {
        return Err(("this is JSON; a config is RON, as in `City(seed: 1, districts: [])`".into(), first.offset));
    }
    let mut open: Vec<(char, &Token)> = Vec::new();
    for token in tokens {
        let Kind::Mark(mark) = token.kind else { continue };
        if let Some(kind) = "([{".find(mark) {
            open.push(([')', ']', '}'][kind], token));
            if open.len() > DEEPEST_NESTING {
                return Err((format!("values are nested more than {DEEPEST_NESTING} deep"), token.offset));
            }
        } else if ")]}".contains(mark) {
            match open.pop() {
                Some((closing, _)) if closing == mark => {}
                Some((closing, _)) => return Err((format!("expected `{closing}` before this `{mark}`"), token.offset)),
                None => return Err((format!("this `{mark}` closes nothing"), token.offset)),
            }
        }
    }
    open.pop().map_or(Ok(()), |(closing, token)| {
        Err((format!("this bracket is never closed with `{closing}`"), token.offset))
    })
}

/// A later version may have fields that this one lacks, and the version is the better thing to report.
fn check_version(tokens: &[Token]) -> std::result::Result<(), Fault> {
    let later = tokens.windows(3).find(|t| {
        t[0].text == "version" && t[2].text.parse::<u64>().is_ok_and(|version| version > NEWEST_VERSION.into())
    });
    later.map_or(Ok(()), |t| {
        Err((
            format!(
                "`version` is {}, but this cityloom reads up to version {NEWEST_VERSION}; a newer one is needed",
                t[2].text
            ),
            t[2].offset,
        ))
    })
}

fn comma_between_digits(text: &str, token: &Token, accept: impl Fn(&[u8]) -> bool) -> bool {
    let (before, after) = text.as_bytes().split_at(token.offset);
    token.kind == Kind::Mark(',') && before.last().is_some_and(u8::is_ascii_digit) && {
        let digits = after[1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        digits > 0 && accept(&after[1..=digits])
    }
}

fn explain(error: &ron::Error, text: &str, tokens: &[Token], at: usize) -> String {
    use ron::Error as Ron;
    let unknown = |what: &str, found: &str, expected: &[&str]| {
        let hint = suggestion(found, expected.iter().copied(), '`');
        format!("unknown {what} `{found}`{hint} Here the {what}s are {}", expected.join(", "))
    };
    let found = &tokens[at].text;
    let starts_field = tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Mark(':'));
    let follows_decimal_comma =
        tokens[at.saturating_sub(4)..=at].iter().any(|t| comma_between_digits(text, t, |_| true));
    let cause = match error {
        Ron::NoSuchStructField { expected, found, .. } => return unknown("field", found, expected),
        Ron::NoSuchEnumVariant { expected, found, .. } => unknown("form", found, expected),
        Ron::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        Ron::DuplicateStructField { field, .. } => return format!("the field `{field}` is given twice"),
        Ron::ExpectedIdentifier | Ron::SuggestRawIdentifier(_)
            if tokens[at].kind == Kind::Number && follows_decimal_comma =>
        {
            return DECIMAL_COMMA.into();
        }
        Ron::ExpectedIdentifier if tokens[at].kind == Kind::Text && starts_field => {
            return format!("a field's name takes no quotes, as it would in JSON: write {}", found.trim_matches('"'));
        }
        Ron::ExpectedComma | Ron::ExpectedStructLikeEnd if starts_field => {
            return format!("a comma is missing before `{found}`");
        }
        Ron::ExpectedComma if found.contains('.') => format!("expected a whole number or a comma, not {found}"),
        Ron::ExpectedComma if tokens[at].kind == Kind::Number => {
            format!("expected a plain number and a comma, not `{found}`")
        }
        Ron::ExpectedComma => format!("a comma is missing before `{found}`"),
        Ron::ExpectedStructLikeEnd | Ron::ExpectedDifferentLength { .. } | Ron::InvalidValueForType { .. }
            if follows_decimal_comma =>
        {
            format!("too many or too few numbers; if one has a decimal comma, write a point ({error})")
        }
        Ron::ExpectedStructLikeEnd if tokens[at].kind == Kind::Number => "this has too many numbers".into(),
        Ron::ExpectedIdentifier | Ron::SuggestRawIdentifier(_) => {
            format!("expected the name of a field or form, not `{found}`")
        }
        Ron::ExpectedString => format!("expected text in double quotes, not `{found}`"),
        Ron::ExpectedFloat => format!("expected a number, not `{found}`"),
        Ron::ExpectedInteger | Ron::IntegerOutOfBounds => {
            format!("expected a whole number from 0 up, within range, not `{found}`")
        }
        Ron::ExpectedArray => format!("expected a list in square brackets, not `{found}`"),
        Ron::Message(message) => message.clone(),
        other => other.to_string().replacen("Expected", "expected", 1),
    };
    let mut field = String::new();
    visit_paths(&tokens[..tokens.len().min(at + 2)], |i, path| {
        if i == at {
            field = path.into();
        }
    });
    if field.is_empty() { cause } else { format!("`{field}`: {cause}") }
}
