//! What rooms are for.

/// What a room is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum)]
#[non_exhaustive]
pub enum RoomUse {
    /// The entrance of a house or of an apartment.
    Hall,
    /// The entrance of a block, or the landing before its lift.
    Lobby,
    Corridor,
    Stair,
    Lift,
    Living,
    Kitchen,
    Dining,
    Bedroom,
    Study,
    Bathroom,
    Store,
    /// Open plan, or for a few people.
    Office,
    Meeting,
    /// Where an office's staff eat.
    Canteen,
    /// For an office, a café or the public.
    Toilet,
    Shop,
    Cafe,
    Workshop,
    Warehouse,
    /// The body of a church.
    Nave,
    /// That of another place of worship.
    Prayer,
    Vestry,
    /// A deck within a taller room.
    Gallery,
    /// Of a station or a stadium.
    Concourse,
    Platform,
    Market,
    /// A great hall, or a school's.
    Assembly,
    /// Where a council meets.
    Chamber,
    Classroom,
    Library,
    /// In a castle's towers.
    Guardroom,
    /// At the top of a lighthouse.
    Lantern,
    /// These four are in the open air.
    Court,
    Rampart,
    Pitch,
    Stand,
}

impl RoomUse {
    /// As the plan's GeoJSON has it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
