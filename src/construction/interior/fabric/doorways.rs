//! One room's side of a doorway: its lining, threshold and architrave.

use super::super::surfaces::Surfaces;
use super::datum::{quads, rectangle};
use super::decor::STEEL;
use super::slabs::laid_in;
use super::walls::Aperture;
use super::{Fabric, Fitout, curtains, leaves, lifts, windows};
use crate::construction::pattern::glossy;
use crate::geom::ring;
use crate::mesh::{Class, Finish};
use crate::shell::{Doorway, DoorwayKind, RoomUse, SHUTTER_M};

const ARCHITRAVE_M: f64 = 0.07;

/// From the aperture's datum to the middle of its shut leaves.
pub fn leaf_depth(doorway: &Doorway, aperture: &Aperture) -> f64 {
    aperture.datum.local(doorway.leaf_ends()[0]).y
}

pub fn build(fitout: &Fitout, index: usize, aperture: &Aperture, fabric: &mut Fabric) {
    let (doorway, out) = (&fitout.site.floor.doorways[index], &mut fabric.fixed);
    out.label(if doorway.kind == DoorwayKind::Open { fitout.label(Class::Wall) } else { fitout.labels.doorway(index) });
    line(fitout, doorway, aperture, out);
    out.label(fitout.label(Class::Wall));
    light_switch(fitout, doorway, aperture, out);
    if doorway.kind == DoorwayKind::Lift && fitout.site.room.purpose != RoomUse::Lift {
        lifts::landing_signs(fitout, aperture, &mut out.fine);
    }
    if let Some(opening) = &aperture.opening {
        out.label(fitout.label(Class::Curtain));
        curtains::hang(fitout, opening, aperture, out);
    }
    fabric.leaves.extend(leaves::hang(fitout, index, aperture));
}

fn line(fitout: &Fitout, doorway: &Doorway, aperture: &Aperture, out: &mut Surfaces) {
    let (decor, Aperture { datum, outline, mouth, .. }) = (&fitout.decor, aperture);
    let frame = match doorway.kind {
        DoorwayKind::Open => None,
        DoorwayKind::Lift => Some(STEEL),
        _ if doorway.width() > SHUTTER_M => None,
        _ => Some(decor.woodwork),
    };
    let middle = leaf_depth(doorway, aperture);
    let far = datum.ring(outline, middle);
    let mut faces = quads(mouth, &far);
    laid_in(fitout.site.room, &mut out.main, |mesh| faces.by_ref().take(1).for_each(|it| mesh.face(&it, decor.floor)));
    faces.for_each(|face| out.main.face(&face, frame.unwrap_or(decor.wall)));
    if doorway.other.is_none() {
        windows::outer_reveal(fitout, aperture, middle, &mut out.outdoor);
    }
    let Some(frame) = frame else { return };
    let jambs = [outline[0].x, outline[1].x];
    let strip = if doorway.kind == DoorwayKind::Door { decor.timber } else { STEEL };
    let edges = [(0.0, 0.005), (0.03, 0.005), (0.04, 0.0)].map(|(y, z)| jambs.map(|x| datum.at(x, middle + y, z)));
    edges.windows(2).for_each(|pair| out.fine.face(&[pair[0][0], pair[0][1], pair[1][1], pair[1][0]], strip));
    if fitout.site.room.purpose != RoomUse::Lift {
        architrave(aperture, frame, out);
    }
}

/// Round all but the lowest edge.
pub fn architrave(aperture: &Aperture, finish: Finish, out: &mut Surfaces) {
    let Aperture { datum, outline, depth, mouth, .. } = aperture;
    let mut widths = vec![ARCHITRAVE_M; outline.len()];
    widths[0] = 0.0;
    let outer = ring::pushed_out(outline, &widths);
    let [root, back, lip] = [(&outer, 0.0), (&outer, 0.026), (outline, 0.014)].map(|(it, y)| datum.ring(it, depth + y));
    quads(&root, &back).skip(1).for_each(|face| out.fine.face(&face, finish.shaded(0.9)));
    quads(&back, &lip).skip(1).for_each(|face| out.main.face(&face, finish));
    quads(&lip, mouth).skip(1).for_each(|face| out.fine.face(&face, finish));
}

/// Beside the jamb that has no hinge, if the wall goes on there.
fn light_switch(fitout: &Fitout, doorway: &Doorway, aperture: &Aperture, out: &mut Surfaces) {
    const PLASTIC: Finish = glossy(0xE4E2DA, 140, 0);
    const HALF_M: f64 = 0.042;
    let [leaf] = fitout.site.floor.hinged_leaves(doorway)[..] else { return };
    let x = aperture.datum.local(leaf.hinge + leaf.shut * (leaf.width + 0.2)).x;
    let is_on_a_wall = [-HALF_M, HALF_M].into_iter().all(|aside| {
        let is_inside = |y: f64| fitout.site.room.outline.contains(aperture.datum.at(x + aside, y, 0.0).truncate());
        is_inside(aperture.depth + 0.02) && !is_inside(aperture.depth - 0.02)
    });
    if doorway.kind == DoorwayKind::Door && doorway.room == fitout.site.room_number && is_on_a_wall {
        let square = |half: f64| rectangle([x - half, x + half], [1.15 - half, 1.15 + half]);
        let wall = aperture.datum.forward(aperture.depth);
        wall.board(&square(HALF_M), [0.0, 0.012], PLASTIC, &mut out.fine);
        wall.face(&square(0.016), 0.014, PLASTIC.shaded(0.8), &mut out.fine);
    }
}
