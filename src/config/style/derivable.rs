//! Records that a config changes field by field.

use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Deserializer};

/// What a patch says of one field.
#[derive(Debug, Clone, Default)]
pub(crate) enum Change<T> {
    #[default]
    Omitted,
    To(T),
    /// RON's `None`, for a field that has no choice of that name. It changes nothing.
    BareNone,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Change<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let choice_named_none = || T::deserialize(StrDeserializer::<Error>::new("none")).ok();
        Ok(Option::<T>::deserialize(deserializer)?.or_else(choice_named_none).map_or(Self::BareNone, Self::To))
    }
}

/// Declares a whole record, and a patch for it that leaves out the fields that it keeps. The `records` in it are patched
/// field by field in their turn.
macro_rules! derivable {
    (
        $(#[$doc:meta])*
        $whole:ident, patched by $patch:ident $(with $like:ident)? {
            $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
        }
        records {
            $($(#[$record_doc:meta])* $record:ident: $record_type:ty, patched by $record_patch:ty;)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $whole {
            $($(#[$field_doc])* pub $field: $type,)*
            $($(#[$record_doc])* pub $record: $record_type,)*
        }

        #[derive(Debug, Clone, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $patch {
            $(pub(super) $like: Option<$crate::config::BuiltIn>,)?
            $(#[serde(default)] $field: Change<$type>,)*
            $(#[serde(default)] $record: Change<$record_patch>,)*
        }

        impl $patch {
            pub(super) fn applied_to(&self, base: &$whole) -> $whole {
                $(let base = self.$like.map_or(base, |like| $whole::of(like));)?
                $whole {
                    $($field: match &self.$field {
                        Change::To(value) => value.to_owned(),
                        _ => base.$field.to_owned(),
                    },)*
                    $($record: match &self.$record {
                        Change::To(patch) => patch.applied_to(&base.$record),
                        _ => base.$record.to_owned(),
                    },)*
                }
            }

            /// The paths of the fields that are a [`Change::BareNone`], each after `prefix`.
            pub(super) fn bare_nones(&self, prefix: &str) -> Vec<String> {
                let path = |field: &str| format!("{prefix}{field}");
                let mut paths: Vec<String> = Vec::new();
                $(if matches!(self.$field, Change::BareNone) {
                    paths.push(path(stringify!($field)));
                })*
                $(match &self.$record {
                    Change::Omitted => {}
                    Change::To(patch) => paths.extend(patch.bare_nones(&path(concat!(stringify!($record), ".")))),
                    Change::BareNone => paths.push(path(stringify!($record))),
                })*
                paths
            }
        }
    };
}
