//! The meshes of what stands in a room. Each piece is modelled twice: in full, and roughly for a distance.

mod bathroom;
mod beds;
mod casework;
mod civic;
mod counters;
pub(super) mod finishes;
mod goods;
mod household;
pub(super) mod joiner;
mod kitchen;
mod lights;
mod palette;
mod pictures;
mod plants;
mod seats;
mod shelves;
mod tables;
mod trinkets;
mod turning;
mod works;

use super::site::Site;
use crate::construction::Batch;
use crate::geom::Point;
use crate::mesh::{Class, MeshBuilder};
use crate::shell::furnishing::{Furnishing, Item, Occupant};
use joiner::Joiner;
use palette::Palette;
use std::collections::BTreeMap;

/// The distance at which the rough models take over, as a share of the detail distance.
const NEAR_SPAN: f64 = 0.04;
/// A large room's pieces are merged in squares of this size, each of which is culled and given its detail by itself.
const TILE_M: f64 = 9.0;

pub fn build(site: &Site, furnishing: &Furnishing) -> Vec<Batch> {
    let (labels, palette, bounds) = (site.labels(), Palette::of(site), site.room.outline.bounds());
    let tile_size = bounds.size() / (bounds.size() / TILE_M).round().max(Point::ONE);
    let mut tiles: BTreeMap<[u32; 2], [MeshBuilder; 2]> = BTreeMap::new();
    for (number, piece) in furnishing.pieces.iter().enumerate() {
        let tile = ((piece.at.truncate() - bounds.min) / tile_size).as_uvec2().to_array();
        let meshes = tiles.entry(tile).or_insert_with(|| [(); 2].map(|()| MeshBuilder::new(site.origin())));
        for (mesh, is_near) in meshes.iter_mut().zip([true, false]) {
            mesh.object = labels.piece(piece.item.class(), site.room_number, number);
            model(piece.item, &mut Joiner::new(mesh, piece, site.floor.level, &palette, is_near));
        }
    }
    let spanned = tiles.into_values().flat_map(|[near, far]| [(near, 0.0..NEAR_SPAN), (far, NEAR_SPAN..f64::INFINITY)]);
    spanned
        .filter(|(mesh, _)| mesh.triangles() > 0)
        .map(|(mesh, span)| Batch { span, ..Batch::new(mesh.build().into(), site.city.stock.patterned.clone()) })
        .collect()
}

/// Their ids follow the pieces'.
pub fn occupants(site: &Site, furnishing: &Furnishing) -> Vec<(Occupant, u32)> {
    let labels = site.labels();
    let objects = (furnishing.pieces.len()..).map(|number| labels.piece(Class::Person, site.room_number, number));
    furnishing.occupants.iter().copied().zip(objects).collect()
}

fn model(item: Item, joiner: &mut Joiner) {
    match item {
        Item::CeilingLight => lights::ceiling_light(joiner),
        Item::Pendant => lights::pendant(joiner),
        Item::Chandelier => lights::chandelier(joiner),
        Item::LightPanel => lights::panel(joiner),
        Item::Batten => lights::batten(joiner),
        Item::HighBay => lights::high_bay(joiner),
        Item::FloorLamp => lights::floor_lamp(joiner),
        Item::TableLamp => lights::table_lamp(joiner),
        Item::WallLight => lights::wall_light(joiner),
        Item::Sofa => seats::sofa(joiner),
        Item::Armchair => seats::armchair(joiner),
        Item::Chair => seats::chair(joiner),
        Item::OfficeChair => seats::office_chair(joiner),
        Item::BarbersChair => seats::barbers_chair(joiner),
        Item::Stool => seats::stool(joiner),
        Item::Bench => seats::bench(joiner),
        Item::Banquette => seats::banquette(joiner),
        Item::Bed => beds::bed(joiner),
        Item::BunkBed => beds::bunk_bed(joiner),
        Item::Table => tables::table(joiner),
        Item::CafeTable => tables::cafe_table(joiner),
        Item::MeetingTable => tables::meeting_table(joiner),
        Item::CoffeeTable => tables::coffee_table(joiner),
        Item::SideTable => tables::side_table(joiner),
        Item::Console => tables::console(joiner),
        Item::Desk => tables::desk(joiner),
        Item::WritingDesk => tables::writing_desk(joiner),
        Item::Monitor => pictures::monitor(joiner),
        Item::Television => pictures::television(joiner),
        Item::Picture => pictures::picture(joiner),
        Item::Clock => pictures::clock(joiner),
        Item::Whiteboard => pictures::whiteboard(joiner),
        Item::Sideboard => casework::sideboard(joiner),
        Item::Drawers => casework::drawers(joiner),
        Item::Wardrobe => casework::wardrobe(joiner),
        Item::FilingCabinet => casework::filing_cabinet(joiner),
        Item::Lockers => casework::lockers(joiner),
        Item::Mailboxes => casework::mailboxes(joiner),
        Item::Cupboards => kitchen::cupboards(joiner),
        Item::WallCupboards => kitchen::wall_cupboards(joiner),
        Item::Hood => kitchen::hood(joiner),
        Item::KitchenSink => kitchen::sink(joiner),
        Item::Cooker => kitchen::cooker(joiner),
        Item::Fridge => kitchen::fridge(joiner),
        Item::Island => kitchen::island(joiner),
        Item::Washer => kitchen::washer(joiner),
        Item::Boiler => kitchen::boiler(joiner),
        Item::Bath => bathroom::bath(joiner),
        Item::Shower => bathroom::shower(joiner),
        Item::Basin => bathroom::basin(joiner),
        Item::Toilet => bathroom::toilet(joiner),
        Item::Cubicle => bathroom::cubicle(joiner),
        Item::Towels => bathroom::towels(joiner),
        Item::Mirror => bathroom::mirror(joiner),
        Item::Coats => household::coats(joiner),
        Item::Rug => household::rug(joiner),
        Item::Mat => household::mat(joiner),
        Item::Fireplace => household::fireplace(joiner),
        Item::Piano => household::piano(joiner),
        Item::Toys => household::toys(joiner),
        Item::Bin => household::bin(joiner),
        Item::Extinguisher => household::extinguisher(joiner),
        Item::Printer => household::printer(joiner),
        Item::WaterCooler => household::water_cooler(joiner),
        Item::Plant => plants::plant(joiner),
        Item::Counter => counters::counter(joiner),
        Item::Reception => counters::reception(joiner),
        Item::Bar => counters::bar(joiner),
        Item::Dummy => counters::dummy(joiner),
        Item::Bicycle => counters::bicycle(joiner),
        Item::Guitar => counters::guitar(joiner),
        Item::Sculpture => counters::sculpture(joiner),
        Item::Menu => counters::menu(joiner),
        Item::CashMachine => counters::cash_machine(joiner),
        Item::Chiller => shelves::chiller(joiner),
        Item::ClothesRail => shelves::clothes_rail(joiner),
        Item::Shelves(goods) => shelves::shelves(joiner, goods),
        Item::DisplayCase(goods) => shelves::display_case(joiner, goods),
        Item::Stand(goods) => shelves::stand(joiner, goods),
        Item::Racking => works::racking(joiner),
        Item::Pallet => works::pallet(joiner),
        Item::Drums => works::drums(joiner),
        Item::Workbench => works::workbench(joiner),
        Item::Machine => works::machine(joiner),
        Item::Civic(fixture) => civic::model(fixture, joiner),
        Item::Forklift => works::forklift(joiner),
    }
}
