//! What is fixed in a room: its floor, ceiling, walls, windows, doors and stairs.

pub(super) mod balustrade;
mod beams;
mod curtains;
mod datum;
pub(super) mod decor;
mod doorways;
mod framing;
mod halls;
mod leaves;
mod lifts;
mod mouldings;
mod perforation;
mod slabs;
mod stairs;
pub(super) mod walls;
pub(super) mod windows;

pub use lifts::car as lift_car;

use super::RoomMeshes;
use super::moving::Leaf;
use super::site::Site;
use super::surfaces::Surfaces;
use crate::construction::FloorLabels;
use crate::construction::stock::Stock;
use crate::geom::Polygon;
use crate::mesh::Class;
use crate::shell::exterior::{Look, Surroundings};
use crate::shell::{Doorway, Enclosure, Opening, RoomUse};
use decor::{Decor, Tenure};
use slabs::Ascent;
use walls::{Aperture, Wall};

/// How far floors, ceilings and walls run on behind each other.
const OVERLAP_M: f64 = 0.004;

pub struct Fabric {
    pub fixed: Surfaces,
    pub leaves: Vec<Leaf>,
}

impl Fabric {
    pub fn into_meshes(self, stock: &Stock) -> RoomMeshes {
        let (fabric, outside) = self.fixed.into_batches(stock);
        RoomMeshes { fabric, outside, leaves: self.leaves, ..RoomMeshes::default() }
    }
}

/// A room with the finishes and the labels that its fabric gets.
pub struct Fitout<'a> {
    pub site: &'a Site<'a>,
    pub decor: Decor,
    labels: FloorLabels,
}

impl<'a> Fitout<'a> {
    pub fn of(site: &'a Site<'a>) -> Self {
        Self { site, decor: halls::Finishes::adapt(site, Decor::of(site)), labels: site.labels() }
    }

    pub fn label(&self, class: Class) -> u32 {
        self.labels.room(class, self.site.room_number)
    }

    fn surfaces(&self, object: u32) -> Surfaces {
        let mut surfaces = Surfaces::new(self.site);
        surfaces.label(object);
        surfaces
    }

    /// From its floor to its ceiling. A lift's shaft goes on to the next floor.
    fn height(&self) -> f64 {
        let Site { room, floor, interior, floor_number, .. } = *self.site;
        match interior.floors.get(floor_number + 1) {
            Some(above) if room.purpose == RoomUse::Lift => above.level - floor.level,
            _ => room.ceiling - floor.level,
        }
    }

    fn is_lived_in(&self) -> bool {
        matches!(self.site.room.purpose, RoomUse::Living | RoomUse::Dining | RoomUse::Bedroom | RoomUse::Study)
    }

    fn is_outer(&self, wall: &Wall) -> bool {
        let middle = wall.datum.at(wall.length / 2.0, 0.0, 0.0).truncate();
        let storey = self.site.interior.brief.storeys.get(self.site.floor_number);
        storey.is_some_and(|storey| storey.insides.iter().any(|inside| inside.has_edge_within(middle, 0.03)))
    }

    fn look(&self) -> Look {
        let building = self.site.building;
        Look::of(building, self.site.city.shop_chance(building), &mut building.seed.named("look").stream())
    }
}

pub fn build(site: &Site) -> Fabric {
    let (fitout, room) = (&Fitout::of(site), site.room);
    let mut fabric = Fabric { fixed: Surfaces::new(site), leaves: Vec::new() };
    let mut walls = if room.enclosure == Enclosure::Plain { Wall::around(site) } else { Vec::new() };
    let mut unused: Vec<&Opening> = site.openings().collect();
    for (index, doorway) in site.doorways() {
        let opening = unused.iter().position(|opening| is_for(opening, doorway)).map(|place| unused.remove(place));
        let mut aperture = opening
            .map_or_else(|| Aperture::of_doorway(site, doorway), |it| Aperture::of_opening(it, site.floor.level));
        aperture.pierce(&mut walls, fitout.height());
        doorways::build(fitout, index, &aperture, &mut fabric);
    }
    let out = &mut fabric.fixed;
    if room.enclosure == Enclosure::Plain {
        unused.into_iter().for_each(|opening| fit_window(fitout, opening, &mut walls, out));
    }
    let [leaving, reaching] = Ascent::of_room(site);
    out.label(fitout.label(Class::Stairs));
    leaving.iter().for_each(|ascent| stairs::leave(fitout, ascent, &walls, out));
    reaching.iter().for_each(|ascent| stairs::reach(fitout, ascent, &walls, out));
    let wells = [slabs::wells(&reaching), slabs::wells(&leaving)];
    out.label(fitout.label(if room.purpose == RoomUse::Lift { Class::Lift } else { Class::Wall }));
    line_walls(fitout, &walls, &wells, out);
    halls::build(fitout, &wells[0], out);
    slabs::build(fitout, &wells, out);
    fabric
}

fn fit_window(fitout: &Fitout, opening: &Opening, walls: &mut [Wall], out: &mut Surfaces) {
    let mut aperture = Aperture::of_opening(opening, fitout.site.floor.level);
    aperture.pierce(walls, fitout.height());
    out.label(fitout.label(Class::Window));
    windows::build(fitout, opening, &aperture, fitout.decor.wall, out);
    windows::trim(fitout, opening, &aperture, out);
    out.label(fitout.label(Class::Curtain));
    curtains::hang(fitout, opening, &aperture, out);
}

fn is_for(opening: &Opening, doorway: &Doorway) -> bool {
    let [middle, way] = [opening.ends, doorway.ends].map(|[left, right]| left.midpoint(right));
    doorway.other.is_none()
        && opening.is_door()
        && (middle + opening.inward() * opening.depth / 2.0).distance(way) < 0.4
}

/// What is laid on the walls comes first, since it hides them. `wells` are those in the floor and in the ceiling.
fn line_walls(fitout: &Fitout, walls: &[Wall], wells: &[Vec<Polygon>; 2], out: &mut Surfaces) {
    let (purpose, decor) = (fitout.site.room.purpose, &fitout.decor);
    let is_framed = decor.has_beams && wells.iter().all(Vec::is_empty) && fitout.look().upper.pattern.is_timbered();
    let blank =
        walls.iter().enumerate().filter(|(_, wall)| wall.holes.is_empty() && wall.mitres.iter().all(|&it| it > 0.0));
    let longest_blank = blank.max_by_key(|(_, wall)| (wall.length * 100.0).round() as u32).map(|(number, _)| number);
    for (number, wall) in walls.iter().enumerate() {
        if purpose != RoomUse::Lift {
            mouldings::build(fitout, wall, wells, out);
        }
        if is_framed && fitout.is_outer(wall) {
            framing::build(fitout, wall, &mut out.main);
        }
        let finish = if longest_blank == Some(number) { decor.feature_wall } else { decor.wall };
        wall.build(fitout.height(), finish, &mut out.main);
    }
    if purpose == RoomUse::Stair && fitout.decor.tenure == Tenure::Shared && fitout.site.stair_head.is_none() {
        lifts::stair_sign(fitout, walls, &wells.concat(), &mut out.fine);
    }
}
