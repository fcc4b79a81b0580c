//! Leaves out what is hidden, or casts no shadow that shows. `Scene::cull` has left out what is out of view.

mod patches;
mod receivers;
mod sieve;
mod skyline;

pub use patches::Patches;
pub use receivers::Receivers;
pub use sieve::{Sieve, Sifted};
pub use skyline::Skyline;
