//! Enums that a config spells as text, such as `"gable front"`.

use crate::error::suggestion;

/// The place of `typed` among `names`, in any letter case, with any of a space, `_` or `-` between words.
pub(super) fn find(kind: &str, names: &[&str], typed: &str) -> Result<usize, String> {
    let letters = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    names.iter().position(|name| letters(name) == letters(typed)).ok_or_else(|| {
        let hint = suggestion(typed, names.iter().copied(), '"');
        format!("unknown {kind} {typed:?}{hint} The choices are {}", names.join(", "))
    })
}

macro_rules! named_enum {
    ($(#[$doc:meta])* $type:ident $kind:literal { $($variant:ident = $name:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
        #[serde(try_from = "String")]
        pub(crate) enum $type {
            $($variant),*
        }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }

        impl std::str::FromStr for $type {
            type Err = String;

            fn from_str(typed: &str) -> Result<Self, String> {
                let names: Vec<&str> = Self::ALL.iter().map(|choice| choice.name()).collect();
                $crate::config::names::find($kind, &names, typed).map(|place| Self::ALL[place])
            }
        }

        impl TryFrom<String> for $type {
            type Error = String;

            fn try_from(typed: String) -> Result<Self, String> {
                typed.parse()
            }
        }
    };
}
