//! What only version 1 needs. It is frozen: a version 1 plan never changes.

pub mod arteries;
pub mod grade;
pub mod grid;
pub mod levels;
pub mod streets;
pub mod uses;
