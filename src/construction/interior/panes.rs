//! The glass in a room's windows, and the painted windows that stand for it from afar.

use super::site::Site;
use super::{Batch, Constructor};
use crate::construction::holes::Hole;
use crate::construction::landmarks;
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use crate::shell::exterior::joinery::REVEAL_M;
use crate::shell::{Interior, Opening, OpeningKind};

/// The tint of window glass.
pub const CLEAR_GLASS: Finish = Finish::plain(Colour(0xDCE8E6));

/// A room's windows, relative to the building's door. One of the two shows.
pub struct Panes {
    /// The pieces of facade that were cut out for them. They hide the room.
    pub painted: Batch,
    /// Glass, behind those same pieces, which here fade away as the eye nears. Neither shows from inside.
    pub clear: Vec<Batch>,
}

/// How far behind its wall's outer face an opening's glass stands.
pub fn glass_depth(opening: &Opening) -> f64 {
    match opening.kind {
        OpeningKind::Window(glazing) => glazing.reveal(),
        _ => REVEAL_M,
    }
}

impl Constructor {
    pub fn build_panes(&self, building: usize, interior: &Interior, floor: usize, room: usize) -> Panes {
        let site = Site::of_room(self, building, interior, floor, room);
        let [mut painted, mut glass] = [(); 2].map(|()| MeshBuilder::new(site.origin()));
        glass.object = self.floor_labels(building, floor, site.floor).room(Class::Window, room);
        painted.object = site.object;
        for opening in site.openings() {
            let corners = Hole::of(opening, site.floor.level).corners;
            if let Some(bay) = opening.bay {
                bay.draw(&corners, &mut painted);
            }
            if !opening.is_door() {
                let inset = (opening.inward() * glass_depth(opening)).extend(0.0);
                glass.face(&Vec::from_iter(corners.iter().map(|&corner| corner + inset)), CLEAR_GLASS);
            }
        }
        let (stock, mut materials) = (&self.stock, [&self.stock.facade, &self.stock.fading_facade]);
        if site.building.is_landmark() {
            let windows: Vec<Opening> = site.openings().filter(|it| !it.is_door()).copied().collect();
            landmarks::paint_panes(self, site.building, &windows, site.floor.level, &mut painted);
            materials = [&stock.patterned, &stock.fading_patterned];
        }
        let painted = Batch::new(painted.build().into(), materials[0].clone());
        let fading = Batch::new(painted.mesh.clone(), materials[1].clone());
        Panes { painted, clear: vec![fading, Batch::new(glass.build().into(), self.stock.pane.clone())] }
    }
}
