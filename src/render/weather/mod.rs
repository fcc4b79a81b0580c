//! The weather's passes.

mod exposed;
pub mod fall;
mod fog;
mod marks;
mod shafts;
mod shelter;
pub mod streaks;

pub use exposed::draw_exposed;
pub use fog::Fog;
pub use shafts::ShaftPass;
pub use shelter::{Shelter, ShelterPass};
