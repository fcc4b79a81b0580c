//! Leaves out what is hidden, or casts no shadow that shows. `Scene::cull` has left out what is out of view.

mod beam;
mod patches;
mod receivers;
mod sieve;
mod sightlines;
mod skyline;

pub use patches::PatchCache;
pub use receivers::Receivers;
pub use sieve::{Sieve, Sifted};
pub use sightlines::Sightlines;
pub use skyline::Skyline;
