//! Splits a config into tokens, mending what people really type on the way.

/// The forms that take fields, as the schema spells them. Their brackets may be left out.
const FORMS: &[&str] = &[
    "City",
    "Rect",
    "Polygon",
    "Grid",
    "Organic",
    "Radial",
    "Suburb",
    "Frontage",
    "Square",
    "Park",
    "Point",
    "Spot",
    "Directional",
    "Flat",
    "Perlin",
    "Random",
    "Style",
    "Models",
    "Model",
    "Image",
    "Raw",
    "Sum",
    "Shape",
    "Curve",
    "Valleys",
    "FlattenBorder",
];
const PATH_FIELDS: [&str; 6] = ["path", "textures", "files", "texture", "mesh", "shader"];
const WORDS: &[&str] = &[
    "Whole",
    "Avenue",
    "Street",
    "Open",
    "North",
    "East",
    "South",
    "West",
    "Center",
    "Water",
    "Edge",
    "Anywhere",
    "Y",
    "Z",
    "Terrarium",
    "Mapbox",
    "U16Little",
    "U16Big",
    "I16Little",
    "I16Big",
    "F32Little",
    "Blocks",
    "Smooth",
    "Right",
    "Left",
    "Plains",
    "Forest",
    "Desert",
    "Mountains",
    "Snow",
    "Some",
    "None",
    "NaN",
    "inf",
    "true",
    "false",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Text,
    Mark(char),
}

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub kind: Kind,
    /// Clean RON, on one line.
    pub text: String,
    /// Where it starts in the source, in bytes.
    pub offset: usize,
}

/// A fault and its offset in the source.
pub(super) type Fault = (String, usize);

pub(super) fn tokenise(source: &str) -> Result<Vec<Token>, Fault> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut offset, mut is_path) = (0, false);
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        let (token, length) = next_token(rest, first, is_path).map_err(|message| (message.to_string(), offset))?;
        tokens.extend(token.map(|(kind, text)| Token { kind, text, offset }));
        offset += length;
        // Text is a path from such a field's colon to the next field's.
        if let [.., field, Token { kind: Kind::Mark(':'), .. }] = &tokens[..] {
            is_path = PATH_FIELDS.iter().any(|name| field.text.eq_ignore_ascii_case(name));
        }
    }
    Ok(respell(tokens))
}

/// The token at the start of some text, unless that is blank, and the bytes it takes.
type Scanned = (Option<(Kind, String)>, usize);

fn next_token(rest: &str, first: char, is_path: bool) -> Result<Scanned, &'static str> {
    let run =
        |part: fn(char) -> bool| rest.char_indices().skip(1).find(|&(_, c)| !part(c)).map_or(rest.len(), |(i, _)| i);
    let text = |(content, length): (String, usize)| (Some((Kind::Text, format!("{content:?}"))), length);
    Ok(match first {
        _ if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') => (None, first.len_utf8()),
        '/' if rest.starts_with("//") => (None, run(|c| c != '\n')),
        '/' if rest.starts_with("/*") => (None, block_comment(rest).ok_or("this comment is never closed with `*/`")?),
        // The extensions that RON's attributes switch on are always on here.
        '#' if rest.starts_with("#![") => (None, rest.find(']').ok_or("this attribute is never closed with `]`")? + 1),
        '"' | '“' | '”' | '„' | '‘' | '\'' => {
            text(quoted(rest, first, is_path).ok_or("this text has no closing quote on its line")?)
        }
        'r' if rest[1..].trim_start_matches('#').starts_with('"') => {
            text(raw(rest).ok_or("this text has no closing quote")?)
        }
        '0'..='9' | '-' | '+' | '.' | '−' | '–' => {
            let length = run(|c| c.is_ascii_alphanumeric() || "._+-".contains(c));
            (Some((Kind::Number, number(&rest[..length]))), length)
        }
        _ if first.is_alphabetic() || first == '_' => {
            let length = run(|c| c.is_alphanumeric() || c == '_');
            (Some((Kind::Word, rest[..length].into())), length)
        }
        _ => (Some((Kind::Mark(first), first.into())), first.len_utf8()),
    })
}

fn block_comment(rest: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        match rest.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}

/// Text in quotes. A backslash that starts no escape stands for itself, as does a single one in a path.
fn quoted(rest: &str, opening: char, is_path: bool) -> Option<(String, usize)> {
    let closing = match opening {
        '"' => "\"",
        '\'' => "'",
        '‘' => "’",
        _ => "”“\"",
    };
    let mut content = String::new();
    let mut at = opening.len_utf8();
    // Word processors curl one quote of a pair and leave the other.
    let mut curly_end = None;
    loop {
        let Some(c) = rest[at..].chars().next().filter(|&c| c != '\n') else { return curly_end };
        at += c.len_utf8();
        if closing.contains(c) {
            return Some((content, at));
        }
        if c == '”' && curly_end.is_none() {
            curly_end = Some((content.clone(), at));
        }
        let (c, length) = if c == '\\' && (!is_path || rest[at..].starts_with('\\')) {
            escape(&rest[at..]).unwrap_or((c, 0))
        } else {
            (c, 0)
        };
        content.push(if c == '\u{a0}' { ' ' } else { c });
        at += length;
    }
}

fn escape(after: &str) -> Option<(char, usize)> {
    match after.chars().next()? {
        c @ ('"' | '\\' | '\'') => Some((c, 1)),
        'n' => Some(('\n', 1)),
        'r' => Some(('\r', 1)),
        't' => Some(('\t', 1)),
        '0' => Some(('\0', 1)),
        'x' => Some((char::from(u8::from_str_radix(after.get(1..3)?, 16).ok()?), 3)),
        'u' if after.starts_with("u{") => {
            let end = after.bytes().take(10).position(|byte| byte == b'}')?;
            Some((char::from_u32(u32::from_str_radix(&after[2..end], 16).ok()?)?, end + 1))
        }
        _ => None,
    }
}

fn raw(rest: &str) -> Option<(String, usize)> {
    let start = rest.find('"')? + 1;
    let closing = format!("\"{}", &rest[1..start - 1]);
    let length = rest[start..].find(&closing)?;
    Some((rest[start..start + length].into(), start + length + closing.len()))
}

/// `3.0` becomes `3`, which RON takes for both kinds of number.
fn number(typed: &str) -> String {
    let plain = typed.replace(['−', '–'], "-").replace('_', "");
    match plain.parse::<f64>() {
        Ok(value) if value.fract() == 0.0 && value.abs() < 9e15 => (value as i64).to_string(),
        _ => plain,
    }
}

/// Gives fields and forms the schema's spelling, and forms their brackets.
fn respell(tokens: Vec<Token>) -> Vec<Token> {
    let mut clean = Vec::with_capacity(tokens.len());
    let mut tokens = tokens.into_iter().peekable();
    while let Some(mut token) = tokens.next() {
        let next = tokens.peek().map(|token| token.kind);
        let mut brackets = "";
        if token.kind == Kind::Word {
            let lower = token.text.to_lowercase().replace("centre", "center").replace("colour", "color");
            if next == Some(Kind::Mark(':')) {
                token.text = lower;
            } else if is_bare_weather(&clean, &lower) {
                (token.kind, token.text) = (Kind::Text, format!("{:?}", token.text));
            } else if let Some(name) = FORMS.iter().chain(WORDS).find(|name| name.eq_ignore_ascii_case(&lower)) {
                token.text = name.to_string();
                brackets = if FORMS.contains(name) && next != Some(Kind::Mark('(')) { "()" } else { "" };
            }
        }
        let offset = token.offset;
        clean.push(token);
        clean.extend(brackets.chars().map(|mark| Token { kind: Kind::Mark(mark), text: mark.into(), offset }));
    }
    clean
}

/// Whether a word is the value of a `weather`, which reads the same without its quotes.
fn is_bare_weather(before: &[Token], word: &str) -> bool {
    let is_value = matches!(before, [.., field, colon] if field.text == "weather" && colon.kind == Kind::Mark(':'));
    is_value && !["none", "some"].contains(&word)
}

/// Calls `visit` with each token's number and the path of the value it belongs to, such as
/// `districts[0].area`.
pub(super) fn visit_paths(tokens: &[Token], mut visit: impl FnMut(usize, &str)) {
    let mut path = String::new();
    // For each open bracket: the length of the path outside it, and the number of the item inside.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut item_starts = false;
    for (i, token) in tokens.iter().enumerate() {
        let closes = matches!(token.kind, Kind::Mark(')' | ']' | '}'));
        let is_key = tokens.get(i + 1).is_some_and(|next| next.kind == Kind::Mark(':'));
        if let Some(&(outside, item)) = open.last().filter(|_| closes || item_starts) {
            path.truncate(outside);
            match (closes, is_key) {
                (true, _) => drop(open.pop()),
                (_, true) => path.extend([if outside == 0 { "" } else { "." }, token.text.trim_matches('"')]),
                _ => path += &format!("[{item}]"),
            }
        }
        visit(i, &path);
        item_starts = matches!(token.kind, Kind::Mark('(' | '[' | '{' | ','));
        match (token.kind, open.last_mut()) {
            (Kind::Mark(','), Some((_, item))) => *item += 1,
            _ if item_starts => open.push((path.len(), 0)),
            _ => {}
        }
    }
}
