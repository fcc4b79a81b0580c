//! What a building is: its walls, openings and slabs and, on demand, its rooms, stairs and furniture.

pub(crate) mod exterior;
mod finish;
pub(crate) mod furnishing;
mod head;
mod interior;
pub(crate) mod landmark;
mod leaves;
pub(crate) mod planning;
mod room_use;
mod storey;
mod vaulting;
mod windows;

pub(crate) use head::Head;
pub use interior::{Doorway, DoorwayKind, Flight, Floor, Interior, Lift, Room};
pub(crate) use interior::{Enclosure, PARTITION_M, StairHead, Tread};
pub(crate) use leaves::{HingedLeaf, SHUTTER_M};
pub use room_use::RoomUse;
pub(crate) use storey::{Balcony, Brief, EXTERIOR_WALL_M, Occupancy, Opening, OpeningKind, SLAB_M, Storey};
pub(crate) use vaulting::{Column, Lining, Section, VaultCell, Vaulting};
pub use windows::Window;
