//! Records that a config changes field by field.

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
            $($field: Option<$type>,)*
            $($record: Option<$record_patch>,)*
        }

        impl $patch {
            pub(super) fn applied_to(&self, base: &$whole) -> $whole {
                $(let base = self.$like.map_or(base, |like| $whole::of(like));)?
                $whole {
                    $($field: self.$field.as_ref().unwrap_or(&base.$field).to_owned(),)*
                    $($record: match &self.$record {
                        Some(patch) => patch.applied_to(&base.$record),
                        None => base.$record.to_owned(),
                    },)*
                }
            }
        }
    };
}
