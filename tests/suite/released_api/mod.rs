//! All that version 0.1.0 offers to a program or a script. Add to these files, and take nothing away.
//!
//! The library's items are pinned by compiling: each is named here with its type.

#![allow(dead_code, clippy::type_complexity)]

/// These fields can be read and written.
macro_rules! fields {
    ($type:ty { $($field:tt: $kind:ty),* }) => {
        $(const _: fn(&mut $type) -> *mut $kind = |it| &raw mut it.$field;)*
    };
}

/// These are all of the fields, so a caller can write the struct out.
macro_rules! literal {
    ($type:ident { $($field:tt: $kind:ty),* }) => {
        fields!($type { $($field: $kind),* });
        #[allow(clippy::init_numbered_fields)]
        const _: fn($type) -> $type = |it| $type { $($field: it.$field),* };
    };
}

macro_rules! unit_variants {
    ($type:ident: $($variant:ident),*) => {
        const _: &[$type] = &[$($type::$variant),*];
    };
}

/// A variant with just these fields.
macro_rules! variant {
    ($type:ident::$variant:ident { 0: $kind:ty }) => {
        const _: fn($kind) -> $type = $type::$variant;
    };
    ($type:ident::$variant:ident { $($field:ident: $kind:ty),* }) => {
        const _: fn($($kind),*) -> $type = |$($field),*| $type::$variant { $($field),* };
    };
}

/// These are all of the variants, so a caller's match needs no wildcard.
macro_rules! exhaustive {
    ($type:ident: $($variant:ident),*) => {
        const _: fn($type) = |it| match it {
            $($type::$variant { .. } => {})*
        };
    };
}

macro_rules! implements {
    ($type:ty: $($bound:path),*) => {
        const _: () = {
            const fn check<T: $($bound +)*>() {}
            check::<$type>()
        };
    };
}

mod city;
mod commands;
mod config;
mod effect;
mod error;
mod export;
mod json_keys;
mod mesh;
mod names;
#[cfg(feature = "viewer")]
mod render;
mod scene;
mod terrain;
mod world;
