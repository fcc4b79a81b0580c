//! Curtains and blinds, drawn as the closed building's painted ones are.

use super::super::surfaces::Surfaces;
use super::Fitout;
use super::datum::{Datum, mirrored, pipe, rectangle};
use super::walls::Aperture;
use crate::config::Pattern;
use crate::geom::{Point, convex};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::shell::exterior::Shade;
use crate::shell::{Opening, RoomUse};

/// No more of a window than this is hidden, so that there is a view and light to see by.
const MOST_DRAWN: f64 = 0.42;
/// From the wall to the backs of the folds, and to their fronts.
const FOLDS_M: [f64; 2] = [0.08, 0.125];
const FOLD_WIDTH_M: f64 = 0.11;

pub fn hang(fitout: &Fitout, opening: &Opening, aperture: &Aperture, out: &mut Surfaces) {
    let Some(bay) = opening.bay else { return };
    let lining = Pattern::Cloth.in_colour(Colour::of_linear(bay.cloth_colour()));
    let is_bare =
        matches!(fitout.site.room.purpose, RoomUse::Stair | RoomUse::Lift | RoomUse::Workshop | RoomUse::Warehouse);
    match bay.shade() {
        _ if is_bare => {}
        Shade::Curtains(_) if opening.is_door() && fitout.is_lived_in() => curtains(fitout, aperture, 0.0, lining, out),
        _ if opening.is_door() => {}
        Shade::Curtains(drawn) if fitout.is_lived_in() => {
            curtains(fitout, aperture, drawn.min(MOST_DRAWN), lining, out)
        }
        Shade::Curtains(drawn) | Shade::Blind(drawn) => {
            let depth = bay.facing.windows.glazing.reveal() + 0.06;
            blind(aperture, depth, drawn.min(MOST_DRAWN), lining, out);
        }
    }
}

/// A roller blind, within the reveal.
fn blind(aperture: &Aperture, depth: f64, drawn: f64, cloth: Finish, out: &mut Surfaces) {
    const LEAST_DROP_M: f64 = 0.08;
    let (datum, window) = (aperture.datum.forward(depth), aperture.bounds());
    let hem = window.max.y - drawn * window.size().y;
    if window.max.y - hem < LEAST_DROP_M {
        return;
    }
    let shape = convex::keep_positive(&aperture.outline, |corner| corner.y - hem);
    // Daylight comes through it.
    datum.face(&shape, 0.0, Finish { shape: [0, 0, 60, 0], ..cloth }, &mut out.main);
    datum.reversed().face(&mirrored(&shape), 0.0, cloth, &mut out.outdoor);
    let rail = convex::keep_positive(&shape, |corner| hem + 0.025 - corner.y);
    datum.face(&rail, 0.004, cloth.shaded(0.75), &mut out.fine);
}

fn curtains(fitout: &Fitout, aperture: &Aperture, drawn: f64, lining: Finish, out: &mut Surfaces) {
    const POLE_RADIUS_M: f64 = 0.012;
    let (decor, window, wall) = (&fitout.decor, aperture.bounds(), aperture.datum.forward(aperture.depth));
    let is_long = window.min.y < 0.5 || fitout.site.seed().named("long curtains").chance(0.65);
    let heights = [if is_long { 0.02 } else { window.min.y - 0.12 }, (window.max.y + 0.13).min(fitout.height() - 0.15)];
    let ([left, right], reach) = (aperture.widened(0.2), (drawn * window.size().x / 2.0).max(0.04));
    for xs in [[left, window.min.x + reach], [window.max.x - reach, right]] {
        folds(wall, xs, heights, decor.curtains, &mut out.main);
        wall.reversed().face(&mirrored(&rectangle(xs, heights)), -FOLDS_M[0], lining, &mut out.main);
    }
    let pole = [(left, 0.0), (left + 0.01, 0.1), (right - 0.01, 0.1), (right, 0.0)];
    let pole = pole.map(|(x, y)| wall.at(x, y, heights[1] + POLE_RADIUS_M));
    pipe(&pole, POLE_RADIUS_M, 4, decor.handles, &mut out.fine);
}

/// They are shaded as if round, and are darker where they go back.
fn folds(wall: Datum, [left, right]: [f64; 2], [hem, top]: [f64; 2], cloth: Finish, mesh: &mut MeshBuilder) {
    let creases = 2 * ((right - left) / FOLD_WIDTH_M).round().clamp(2.0, 5.0) as u32;
    let corner = |crease: u32, height: f64, lean: f64| {
        // The hem swings a little, where the heading is even.
        let sway = if height == hem && !crease.is_multiple_of(creases) {
            0.3 * libm::sin(f64::from(crease) * 2.4 + left)
        } else {
            0.0
        };
        let x = left + (right - left) * (f64::from(crease) + sway) / f64::from(creases);
        let is_crest = crease % 2 == 1;
        let normal = wall.along.perp() + wall.along * if is_crest { 0.0 } else { lean };
        (wall.at(x, FOLDS_M[usize::from(is_crest)], height), normal.normalize().extend(0.0), Point::new(x, height))
    };
    let shade = |at: glam::DVec3, vertex: &mut crate::mesh::Vertex| {
        vertex.colour[3] = if wall.local(at.truncate()).y < FOLDS_M[0] + 0.01 { 140 } else { 255 };
    };
    for crease in 0..creases {
        let lean = if crease % 2 == 0 { -1.2 } else { 1.2 };
        let corners = [(crease + 1, hem), (crease, hem), (crease, top), (crease + 1, top)];
        mesh.with_vertices_changed(|mesh| mesh.fan(corners.map(|(crease, z)| corner(crease, z, lean)), cloth), shade);
    }
}
