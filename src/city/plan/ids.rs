//! Ids made from names and places, so that a change in one spot renames nothing elsewhere.

use crate::geom::Point;
use crate::noise::Seed;
use std::collections::HashMap;

/// Such as `120e45s`: whole metres from the origin.
pub fn place(point: Point) -> String {
    let (east, north) = (point.x.round() as i64, point.y.round() as i64);
    format!("{}{}{}{}", east.abs(), if east < 0 { 'w' } else { 'e' }, north.abs(), if north < 0 { 's' } else { 'n' })
}

/// A name in `a-z`, `0-9` and `_`. One that loses anything on the way gets a hash too, so that
/// different names never share a slug.
pub fn slug(name: &str) -> String {
    let letter = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' };
    let plain: String = name.chars().take(40).map(letter).collect();
    if plain.replace('_', " ") == name {
        return plain;
    }
    let words: Vec<&str> = plain.split('_').filter(|word| !word.is_empty()).collect();
    format!("{}-{:08x}", if words.is_empty() { "d".into() } else { words.join("_") }, Seed(0).named(name).0 as u32)
}

/// Numbers the repeats: `a`, `a_2`, `a_3`.
pub fn unique(ids: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen: HashMap<String, u32> = HashMap::new();
    let number = |id: String| {
        let count = seen.entry(id.clone()).or_default();
        *count += 1;
        if *count == 1 { id } else { format!("{id}_{count}") }
    };
    ids.into_iter().map(number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_get_different_slugs() {
        assert_eq!(slug("old town"), "old_town");
        let slugs = ["old town", "Old Town", "old_town", "old-town", "旧市街", "新市街", "<a href=\"\">"].map(slug);
        assert_eq!(unique(slugs.clone()), slugs);
        assert!(slugs.concat().chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-')));
    }
}
