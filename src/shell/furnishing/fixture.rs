//! The kinds of furniture that only public buildings have.

use crate::mesh::Class;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fixture {
    Pew,
    Altar,
    /// The painted panels behind an altar.
    Reredos,
    Pulpit,
    Font,
    Organ,
    /// A stand of them.
    Candles,
    /// A ring of candles on chains, whose piece reaches up to the ceiling.
    Corona,
    /// A lantern of opal glass, which hangs likewise.
    Globe,
    Torch,
    Banner,
    /// Plain, with a border.
    Runner,
    /// It is laid out with the furniture, which then keeps clear of it.
    Pilaster,
    /// A memorial on a wall.
    Tablet,
    Well,
    Throne,
    Armour,
    Barrel,
    Blackboard,
    WallBars,
    Hoop,
    /// The posts and the awning of a market's.
    Stall,
    Departures,
    TicketMachine,
    Track,
    Railcar,
}

impl Fixture {
    pub fn class(self) -> Class {
        use Fixture::*;
        match self {
            Pew | Throne => Class::Chair,
            Altar => Class::Table,
            Candles | Corona | Globe | Torch => Class::Light,
            Reredos | Banner => Class::Picture,
            Pilaster => Class::Wall,
            Tablet | Well => Class::Prop,
            Runner => Class::Rug,
            Departures => Class::Screen,
            TicketMachine => Class::Appliance,
            Stall => Class::Counter,
            Pulpit | Font | Organ | Armour | Barrel | Blackboard | WallBars | Hoop | Track | Railcar => Class::Prop,
        }
    }
}
