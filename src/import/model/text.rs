//! The statements of OBJ and MTL files.

/// Each statement with the number of its first line, with comments dropped and continued lines joined.
pub(super) fn statements(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut lines = text.lines().zip(1..);
    std::iter::from_fn(move || {
        let (first, number) = lines.next()?;
        let mut statement = without_comment(first).to_string();
        while statement.ends_with('\\') {
            statement.pop();
            statement.extend([" ", lines.next().map_or("", |(line, _)| without_comment(line))]);
        }
        Some((number, statement))
    })
}

/// A `#` within a name, as in `Material #25`, starts no comment.
fn without_comment(line: &str) -> &str {
    let line = line.trim();
    let starts_with = |keyword: &&str| line.get(..keyword.len()).is_some_and(|it| it.eq_ignore_ascii_case(keyword));
    let holds_names = ["usemtl", "newmtl", "mtllib", "map_", "norm", "bump"].iter().any(starts_with);
    let start = if holds_names { line.find(" # ") } else { line.find('#') };
    line[..start.unwrap_or(line.len())].trim_end()
}

/// The keyword, in lower case, and the rest.
pub(super) fn split(statement: &str) -> (String, &str) {
    let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
    (keyword.to_lowercase(), rest.trim())
}

/// None if any word is not a finite number.
pub(super) fn numbers(text: &str) -> Option<Vec<f32>> {
    text.split_whitespace().map(|word| word.parse().ok().filter(|number: &f32| number.is_finite())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_in_any_file_name_starts_no_comment() {
        for line in ["norm Material#1.png", "Bump a#1.png", "MAP_KD a#1.png"] {
            assert_eq!(without_comment(&format!("{line} # remark")), line);
        }
        assert_eq!(without_comment("Kd 1 0 0#red"), "Kd 1 0 0");
    }
}
