//! What a hall has in place of plain walls and a flat ceiling, and the decks of its galleries.

mod ceiling;
mod columns;
mod finishes;
mod glass;
mod seams;
mod walls;

pub use finishes::Finishes;

use super::super::site::Site;
use super::super::surfaces::Surfaces;
use super::walls::Aperture;
use super::{Fitout, balustrade, slabs, windows};
use crate::geom::{Point, Polygon};
use crate::mesh::Class;
use crate::shell::{Enclosure, SLAB_M, Vaulting};
use glam::DVec3;

/// A vaulted room that is being built.
struct Hall<'a> {
    fitout: &'a Fitout<'a>,
    vaulting: &'a Vaulting,
    finishes: Finishes,
}

impl Hall<'_> {
    /// From the vaulting's frame to the world.
    fn at(&self, point: Point, height: f64) -> DVec3 {
        self.vaulting.frame.to_world(point).extend(self.fitout.site.floor.level + height)
    }
}

/// `wells` are those in the room's floor.
pub fn build(fitout: &Fitout, wells: &[Polygon], out: &mut Surfaces) {
    match &fitout.site.room.enclosure {
        Enclosure::Vaulted(vaulting) => {
            hall(&Hall { fitout, vaulting, finishes: Finishes::of(fitout.site, &fitout.decor) }, out)
        }
        Enclosure::Gallery { rails, .. } => deck(fitout, wells, rails, out),
        Enclosure::Plain | Enclosure::OpenAir => {}
    }
}

fn hall(hall: &Hall, out: &mut Surfaces) {
    let (fitout, site) = (hall.fitout, hall.fitout.site);
    let mut apertures: Vec<Aperture> = site.openings().map(|it| Aperture::of_opening(it, site.floor.level)).collect();
    out.label(fitout.label(Class::Window));
    for (opening, aperture) in site.openings().zip(&apertures).filter(|(opening, _)| !opening.is_door()) {
        windows::build(fitout, opening, aperture, hall.finishes.stone, out);
        glass::glaze(hall, opening, aperture, out);
    }
    for room in galleries(site).iter().chain([site]) {
        let inner = room.doorways().filter(|(_, doorway)| doorway.other.is_some());
        apertures.extend(inner.map(|(_, doorway)| Aperture::of_doorway(room, doorway)));
    }
    let seams = seams::of(hall.vaulting);
    out.label(fitout.label(Class::Wall));
    columns::build(hall, &seams, out);
    walls::build(hall, &seams, &apertures, out);
    out.label(fitout.label(Class::Ceiling));
    ceiling::build(hall, &seams, out);
}

fn galleries<'a>(site: &Site<'a>) -> Vec<Site<'a>> {
    let mut galleries = Vec::new();
    for (floor_number, floor) in site.interior.floors.iter().enumerate() {
        for (room_number, room) in floor.rooms.iter().enumerate() {
            if matches!(room.enclosure, Enclosure::Gallery { hall, .. } if hall == site.room_number) {
                galleries.push(Site { floor_number, room_number, floor, room, ..*site });
            }
        }
    }
    galleries
}

/// Its underside, its edge and its balustrades.
fn deck(fitout: &Fitout, wells: &[Polygon], rails: &[Vec<Point>], out: &mut Surfaces) {
    const FASCIA_M: f64 = 0.14;
    let (site, decor, level) = (fitout.site, &fitout.decor, fitout.site.floor.level);
    let finishes = Finishes::of(site, decor);
    out.label(fitout.label(Class::Ceiling));
    for slab in slabs::slab(site.room, wells) {
        slabs::laid_in(site.room, &mut out.main, |mesh| mesh.soffit(&slab, level - SLAB_M, decor.ceiling));
        slab.edges().for_each(|(a, b)| out.main.wall(a, b, [level - SLAB_M, level], finishes.beams));
    }
    out.label(fitout.label(Class::Stairs));
    for rail in rails {
        let feet: Vec<DVec3> = rail.iter().map(|foot| foot.extend(level)).collect();
        balustrade::build(decor, &feet, out);
        for pair in feet.windows(2) {
            for (drop, width, height) in [(-0.03, 0.22, 0.08), (0.05, 0.16, SLAB_M + FASCIA_M)] {
                super::datum::bar(
                    [pair[0], pair[1]].map(|it| it - DVec3::Z * drop),
                    [width, height],
                    finishes.beams,
                    &mut out.main,
                );
            }
        }
    }
}
