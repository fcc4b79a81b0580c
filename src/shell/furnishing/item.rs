//! The kinds of furniture and fittings.

use super::Fixture;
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
    FloorLamp,
    TableLamp,
    WallLight,

    Sofa,
    Armchair,
    Chair,
    OfficeChair,
    BarbersChair,
    Stool,
    /// With no back.
    Bench,
    /// A padded bench along a wall.
    Banquette,
    Bed,
    BunkBed,

    Table,
    /// On one leg, with something to eat or drink on it.
    CafeTable,
    MeetingTable,
    CoffeeTable,
    SideTable,
    Console,
    /// An office's, with a low screen along its back.
    Desk,
    WritingDesk,
    Monitor,
    Television,

    Shelves(Goods),
    Sideboard,
    /// A chest, or a bedside table.
    Drawers,
    Wardrobe,
    FilingCabinet,
    Lockers,
    Mailboxes,
    /// On a row of hooks.
    Coats,

    /// A kitchen's, under a worktop.
    Cupboards,
    /// These two reach down to the worktop, with their splashback.
    WallCupboards,
    Hood,
    KitchenSink,
    Cooker,
    Fridge,
    Island,
    Washer,
    Boiler,

    Bath,
    Shower,
    Basin,
    Toilet,
    Cubicle,
    Towels,
    Mirror,

    Rug,
    Mat,
    Picture,
    Plant,
    Clock,
    Fireplace,
    Piano,
    Toys,
    Bin,
    Extinguisher,
    Whiteboard,
    Printer,
    WaterCooler,

    /// With a till.
    Counter,
    Reception,
    /// With a coffee machine.
    Bar,
    DisplayCase(Goods),
    /// A low table of goods.
    Stand(Goods),
    Chiller,
    ClothesRail,
    Dummy,
    Bicycle,
    Guitar,
    Sculpture,
    Menu,
    CashMachine,

    Racking,
    Pallet,
    Drums,
    Workbench,
    Machine,
    Forklift,

    Civic(Fixture),
}

/// What is on a shelf or a stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goods {
    Books,
    /// Books among vases and boxes.
    Belongings,
    Files,
    Boxes,
    Groceries,
    Produce,
    Bread,
    Cakes,
    Bottles,
    Crockery,
    Clothes,
    Flowers,
    Records,
}

impl Item {
    pub fn class(self) -> Class {
        use Item::*;
        match self {
            CeilingLight | Pendant | Chandelier | LightPanel | Batten | HighBay => Class::Light,
            FloorLamp | TableLamp | WallLight => Class::Light,
            Sofa | Armchair | Banquette => Class::Sofa,
            Chair | OfficeChair | BarbersChair | Stool | Bench => Class::Chair,
            Bed | BunkBed => Class::Bed,
            Table | CafeTable | MeetingTable | CoffeeTable | SideTable | Console | Workbench | Stand(_) => Class::Table,
            Desk | WritingDesk => Class::Desk,
            Monitor | Television => Class::Screen,
            Shelves(_) | Racking => Class::Shelves,
            Sideboard | Drawers | Wardrobe | FilingCabinet | Lockers | Mailboxes | WallCupboards => Class::Cabinet,
            Cupboards | Island | Counter | Reception | Bar | DisplayCase(_) => Class::Counter,
            Hood | Cooker | Fridge | Washer | Boiler | Printer | WaterCooler => Class::Appliance,
            Chiller | CashMachine | Machine => Class::Appliance,
            KitchenSink | Basin => Class::Sink,
            Bath | Shower => Class::Bathtub,
            Toilet | Cubicle => Class::Toilet,
            Mirror => Class::Mirror,
            Rug | Mat => Class::Rug,
            Picture => Class::Picture,
            Plant => Class::Plant,
            Civic(fixture) => fixture.class(),
            Coats | Towels | Clock | Fireplace | Piano | Toys | Bin | Extinguisher | Whiteboard => Class::Prop,
            ClothesRail | Dummy | Bicycle | Guitar | Sculpture | Menu | Pallet | Drums | Forklift => Class::Prop,
        }
    }

    /// Whether it stops a walker when it stands on the floor.
    pub fn is_solid(self) -> bool {
        !matches!(self, Self::Rug | Self::Mat | Self::Toys | Self::Civic(Fixture::Runner | Fixture::Track))
    }
}
