//! The furniture of churches and other public buildings.

mod church;
mod hall;
mod lamps;
mod trade;

use super::finishes::wood;
use super::joiner::Joiner;
use crate::geom::Point;
use crate::mesh::Finish;
use crate::shell::furnishing::Fixture;

const OAK: Finish = wood(0x6A4628);
/// For cloths, banners and carpets.
const LIVERIES: [u32; 4] = [0x8E1C22, 0x8E1C22, 0x23407E, 0x24603C];

pub fn model(fixture: Fixture, j: &mut Joiner) {
    match fixture {
        Fixture::Pew => church::pew(j),
        Fixture::Altar => church::altar(j),
        Fixture::Reredos => church::reredos(j),
        Fixture::Pulpit => church::pulpit(j),
        Fixture::Font => church::font(j),
        Fixture::Organ => church::organ(j),
        Fixture::Candles => lamps::candles(j),
        Fixture::Corona => lamps::corona(j),
        Fixture::Globe => lamps::globe(j),
        Fixture::Torch => lamps::torch(j),
        Fixture::Banner => hall::banner(j),
        Fixture::Runner => hall::runner(j),
        Fixture::Pilaster => hall::pilaster(j),
        Fixture::Tablet => church::tablet(j),
        Fixture::Well => hall::well(j),
        Fixture::Throne => hall::throne(j),
        Fixture::Armour => hall::armour(j),
        Fixture::Barrel => hall::barrel(j),
        Fixture::Blackboard => hall::blackboard(j),
        Fixture::WallBars => hall::wall_bars(j),
        Fixture::Hoop => hall::hoop(j),
        Fixture::Stall => trade::stall(j),
        Fixture::Departures => trade::departures(j),
        Fixture::TicketMachine => trade::ticket_machine(j),
        Fixture::Track => trade::track(j),
        Fixture::Railcar => trade::railcar(j),
    }
}

/// The same throughout a building.
fn livery(j: &Joiner) -> u32 {
    j.taste("livery").pick(&LIVERIES)
}

/// A convex shape that faces the front. Its outline has x and z, and is anticlockwise.
fn plate(j: &mut Joiner, outline: &[Point], y: f64, finish: Finish) {
    j.face(&outline.iter().rev().map(|it| [it.x, y, it.y]).collect::<Vec<_>>(), finish);
}
