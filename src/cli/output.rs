//! Results on standard output, and everything else on standard error.

use crate::error::{Error, Result};
use std::io::Write;

/// Prints a result. A reader that has stopped reading, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(source) if source.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::Io { action: "write", path: "standard output".into(), source })
        }
        _ => Ok(()),
    }
}

/// Prints a result as one JSON object, or as a table of its keys and values.
pub fn report(result: &impl serde::Serialize, as_json: bool) -> Result<()> {
    let value = serde_json::to_value(result).map_err(|error| Error::Request(error.to_string()))?;
    print(&if as_json { value.to_string() } else { rows(&value, "").join("\n") })
}

fn rows(object: &serde_json::Value, indent: &str) -> Vec<String> {
    let row = |(key, value): (&String, &serde_json::Value)| {
        let label = format!("{indent}{key}");
        match (value.as_str(), value.as_f64().filter(|_| value.is_f64())) {
            (Some(text), _) => vec![format!("{label:<18} {text}")],
            (_, Some(number)) => vec![format!("{label:<18} {number:.3}")],
            _ if value.is_object() => [vec![label], rows(value, "  ")].concat(),
            _ => vec![format!("{label:<18} {value}")],
        }
    };
    object.as_object().into_iter().flatten().flat_map(row).collect()
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn tell(text: &str) {
    _ = writeln!(std::io::stderr(), "{text}");
}
