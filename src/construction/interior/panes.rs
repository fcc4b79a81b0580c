//! The glass in a room's windows, and the painted windows that stand for it from afar.

use super::site::Site;
use super::{Batch, Constructor};
use crate::config::Glazing;
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use crate::shell::{Interior, Opening, OpeningKind};
use glam::DVec3;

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
    if opening.kind == OpeningKind::Window(Glazing::CurtainWall) { 0.03 } else { 0.16 }
}

impl Constructor {
    pub fn build_panes(&self, building: usize, interior: &Interior, floor: usize, room: usize) -> Panes {
        let site = Site::of_room(self, building, interior, floor, room);
        let [mut painted, mut glass] = [(); 2].map(|()| MeshBuilder::new(site.origin()));
        glass.object = self.floor_labels(building, floor, site.floor).room(Class::Window, room);
        painted.object = site.object;
        for opening in site.openings() {
            if !opening.is_door() {
                glass.face(&glass_outline(opening, site.floor.level), CLEAR_GLASS);
            }
        }
        let painted = Batch::new(painted.build().into(), self.stock.facade.clone());
        let fading = Batch::new(painted.mesh.clone(), self.stock.fading_facade.clone());
        Panes { painted, clear: vec![fading, Batch::new(glass.build().into(), self.stock.pane.clone())] }
    }
}

fn glass_outline(opening: &Opening, level: f64) -> Vec<DVec3> {
    let (inward, along) = (opening.inward(), (opening.ends[1] - opening.ends[0]).normalize());
    let jamb = opening.ends[0] + inward * glass_depth(opening);
    opening.outline().iter().map(|corner| (jamb + along * corner.x).extend(level + corner.y)).collect()
}
