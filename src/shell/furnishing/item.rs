//! The kinds of furniture and fittings.

use crate::mesh::Class;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Item {
    /// A shallow dome on the ceiling.
    CeilingLight,
    /// A shade on a flex, whose piece reaches up to the ceiling.
    Pendant,
    Chandelier,
    /// A flat light in an office's ceiling.
    LightPanel,
    /// A bare tube.
    Batten,
    /// A metal reflector on a chain, for a high room.
    HighBay,
}

impl Item {
    pub fn class(self) -> Class {
        Class::Light
    }

    /// Whether it stops a walker when it stands on the floor.
    pub fn is_solid(self) -> bool {
        true
    }
}
