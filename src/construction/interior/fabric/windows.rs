//! A window's reveals, sill and frame, and the radiator under it.

use super::super::surfaces::Surfaces;
use super::datum::{Datum, grown, mirrored, quads, rectangle};
use super::decor::Tenure;
use super::walls::Aperture;
use super::{Fitout, doorways};
use crate::config::{Glazing, Pattern};
use crate::geom::{Bounds, Point, convex};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::shell::exterior::joinery::{DARK_FRAME, FRAME_M};
use crate::shell::{Opening, OpeningKind, RoomUse};

/// From the glass to the inner face of its frame, and to the outer.
const FRAME_DEPTHS_M: [f64; 2] = [0.045, 0.012];
/// An outer reveal starts this far behind the edge of the facade, so that no crack shows.
const LAP_M: f64 = 0.002;

pub fn frame_finish(opening: Option<&Opening>) -> Finish {
    let linear = opening.and_then(|it| it.bay).map_or(DARK_FRAME, |bay| bay.frame_colour());
    Pattern::Smooth.in_colour(Colour::of_linear(linear))
}

fn glazing(opening: &Opening) -> Glazing {
    match opening.kind {
        OpeningKind::Window(glazing) => glazing,
        _ => opening.bay.map_or(Glazing::Sash, |bay| bay.facing.windows.glazing),
    }
}

/// The reveals and the frame, which any window has.
pub fn build(fitout: &Fitout, opening: &Opening, aperture: &Aperture, reveal: Finish, out: &mut Surfaces) {
    let (glazing, Aperture { datum, outline, mouth, .. }) = (glazing(opening), aperture);
    let (glass, finish) = (datum.forward(glazing.reveal()), frame_finish(Some(opening)));
    let sill = if is_cased(fitout, opening) { fitout.decor.woodwork } else { reveal };
    for (edge, face) in quads(mouth, &glass.ring(outline, 0.0)).enumerate() {
        out.main.face(&face, Finish { openness: 170, ..if edge == 0 { sill } else { reveal } });
    }
    outer_reveal(fitout, aperture, glazing.reveal(), &mut out.outdoor);

    let width = if convex::has_room(outline, 2.0 * FRAME_M) { FRAME_M } else { 0.0 };
    let (outer, pane) = (grown(outline, 2.0 * LAP_M), grown(outline, -width));
    let [inside, outside] = FRAME_DEPTHS_M;
    glass.loft(&[(&outer, inside), (&pane, inside)], finish, &mut out.main);
    glass.loft(&[(&pane, inside), (&pane, -outside)], finish, &mut out.fine);
    glass.reversed().loft(&[(&mirrored(&outer), outside), (&mirrored(&pane), outside)], finish, &mut out.outdoor);
    for (bar, number) in glazing.bars(painted_window(opening, aperture)).into_iter().zip(1..) {
        let shape = convex::common(&bar.corners(), &pane);
        // Each stands behind the last, where they cross.
        let front = inside - 0.004 * f64::from(number);
        glass.face(&shape, front, finish, &mut out.main);
        glass.reversed().face(&mirrored(&shape), outside, finish, &mut out.outdoor);
        let [back, front] = [-outside, front].map(|y| glass.ring(&shape, y));
        let sides = quads(&back, &front).filter(|quad| quad[0].distance(quad[3]) > 1.5 * bar.size().min_element());
        sides.for_each(|side| out.fine.face(&side, finish));
    }
}

/// The whole of what is painted, of which a ribbon window's opening is only a part.
fn painted_window(opening: &Opening, aperture: &Aperture) -> Bounds {
    let Some(bay) = opening.bay else { return aperture.bounds() };
    let ((left, right), [sill, head]) = bay.window();
    let corner = |jamb: Point, height: f64| aperture.datum.local(jamb).with_y(height - aperture.datum.origin.z);
    Bounds { min: corner(left, sill), max: corner(right, head) }
}

/// From the wall's outer face to the glass or the door.
pub fn outer_reveal(fitout: &Fitout, aperture: &Aperture, depth: f64, mesh: &mut MeshBuilder) {
    let facing = aperture.opening.and_then(|opening| opening.bay).map(|bay| bay.facing);
    let finish = facing.map_or_else(|| fitout.look().trim, |facing| facing.blank());
    let outline = grown(&aperture.outline, LAP_M);
    aperture.datum.loft(&[(&aperture.outline, depth), (&outline, -LAP_M)], finish, mesh);
}

fn is_cased(fitout: &Fitout, opening: &Opening) -> bool {
    glazing(opening).is_sash() && opening.heights[0] > 0.3 && fitout.decor.tenure != Tenure::Shared
}

/// What a window has in an ordinary room: a board, an architrave, and a radiator or a cushion.
pub fn trim(fitout: &Fitout, opening: &Opening, aperture: &Aperture, out: &mut Surfaces) {
    const SEAT_DEPTH_M: f64 = 0.5;
    let (decor, window) = (&fitout.decor, aperture.bounds());
    let (wall, sill) = (aperture.datum.forward(aperture.depth), window.min.y);
    if is_cased(fitout, opening) {
        let board = rectangle(aperture.widened(0.09), [sill - 0.03, sill + 0.002]);
        wall.board(&board, [0.0, 0.04], decor.woodwork, &mut out.fine);
        if decor.is_traditional {
            doorways::architrave(aperture, decor.woodwork, out);
        }
    }
    let is_seat = aperture.depth > SEAT_DEPTH_M && sill < 1.05 && decor.tenure == Tenure::Home;
    if is_seat && fitout.is_lived_in() {
        let cushion = rectangle([window.min.x + 0.02, window.max.x - 0.02], [sill, sill + 0.06]);
        aperture.datum.board(&cushion, [0.25, aperture.depth], decor.curtains, &mut out.main);
    }
    let is_heated = fitout.is_lived_in()
        || matches!(fitout.site.room.purpose, RoomUse::Office | RoomUse::Meeting | RoomUse::Classroom);
    if decor.has_radiators && is_heated && (0.55..1.3).contains(&sill) {
        radiator(wall, window, out);
    }
}

fn radiator(wall: Datum, window: Bounds, out: &mut Surfaces) {
    const FRONT_M: f64 = 0.075;
    const FOOT_M: f64 = 0.17;
    let mut ribs = Pattern::Sheet.in_colour(Colour(0xD8D6CE));
    ribs.detail[1] = 40;
    let (middle, half) = (window.centre().x, (0.42 * window.size().x).min(0.7));
    let outline = rectangle([middle - half, middle + half], [FOOT_M, (window.min.y - 0.11).min(0.7)]);
    wall.face(&outline, FRONT_M, ribs, &mut out.main);
    wall.loft(&[(&outline, 0.0), (&outline, FRONT_M)], ribs.shaded(0.85), &mut out.fine);
    for x in [middle - half + 0.04, middle + half - 0.04] {
        out.fine.rod((wall.at(x, 0.045, 0.0), 0.009), (wall.at(x, 0.045, FOOT_M), 0.009), 3, ribs);
    }
}
