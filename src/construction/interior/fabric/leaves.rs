//! The leaves of doors. Each room has the half of a leaf's thickness that faces it.

use super::super::moving::{Leaf, Motion};
use super::super::panes::CLEAR_GLASS;
use super::super::surfaces::Surfaces;
use super::Fitout;
use super::datum::{Datum, grown, mirrored, pipe, rectangle, upright};
use super::decor::{IRON, STEEL, Tenure};
use super::doorways::leaf_depth;
use super::walls::Aperture;
use super::windows::frame_finish;
use crate::config::Pattern;
use crate::construction::door_leaf;
use crate::construction::pattern::glossy;
use crate::construction::roof_access::HUT_DOOR;
use crate::geom::{Bounds, Point, convex};
use crate::mesh::{Finish, MeshBuilder};
use crate::shell::{Doorway, DoorwayKind, HingedLeaf, RoomUse, SHUTTER_M};
use std::f64::consts::FRAC_PI_2;

/// From a leaf's middle to its face.
const FACE_M: f64 = 0.022;
/// From a leaf's middle to its hinges' pins, which let it fold back against the wall.
const PIN_M: f64 = 0.036;
/// A shut leaf reaches this far into its lining.
const REBATE_M: f64 = 0.002;
const HANDLE_M: f64 = 1.02;

#[derive(Clone, Copy, PartialEq)]
enum Design {
    Flush,
    Panelled,
    Glazed,
    /// Two lights over two panels, in the doorway between these jambs, as on a closed building.
    Street {
        jambs: [f64; 2],
        /// On this face, and on the other.
        lights: [Finish; 2],
    },
}

/// One face of a leaf.
struct Face {
    datum: Datum,
    outline: Vec<Point>,
    design: Design,
    finish: Finish,
    /// The x of the edge that has the handle.
    latch: Option<f64>,
}

pub fn hang(fitout: &Fitout, index: usize, aperture: &Aperture) -> Vec<Leaf> {
    let (doorway, origin, bounds) = (&fitout.site.floor.doorways[index], fitout.site.origin(), aperture.bounds());
    let (datum, jambs) = (aperture.datum.forward(leaf_depth(doorway, aperture)), [bounds.min.x, bounds.max.x]);
    match doorway.kind {
        DoorwayKind::Open => return Vec::new(),
        DoorwayKind::Lift => return sliding(fitout, index, datum, jambs, doorway.height).into(),
        _ => {}
    }
    let (design, [finish, outer_finish]) = design(fitout, doorway, aperture);
    let leaf = |[left, right]: [f64; 2], latch: Option<f64>, motion: Motion| {
        let strip = rectangle([left - REBATE_M, right + REBATE_M], [-1.0, bounds.max.y + 1.0]);
        let outline = convex::without_short_edges(&convex::common(&grown(&aperture.outline, REBATE_M), &strip), 0.001);
        let inner = Face { datum, outline, design, finish, latch };
        let batches = |face: &Face| {
            let mut surfaces = fitout.surfaces(fitout.labels.doorway(index));
            face.build(fitout.decor.handles, &mut surfaces);
            surfaces.into_batches(&fitout.site.city.stock)
        };
        let (indoors, mut outside) = batches(&inner);
        if doorway.other.is_none() {
            let (solid, glass) = batches(&inner.outer(outer_finish));
            outside.extend(solid.into_iter().chain(glass));
        }
        Leaf { doorway: index, motion, indoors, outside }
    };
    let hinged = fitout.site.floor.hinged_leaves(doorway);
    if hinged.is_empty() {
        return vec![leaf(jambs, None, Motion::Roll { top: datum.origin.z + bounds.max.y - origin.z, share: 0.05 })];
    }
    let swinging = |HingedLeaf { hinge, shut, width, turn }: HingedLeaf| {
        let [hung, latch] = [hinge, hinge + shut * width].map(|edge| datum.local(edge).x);
        let pin = (hinge + doorway.inward() * PIN_M).extend(datum.origin.z) - origin;
        leaf([hung.min(latch), hung.max(latch)], Some(latch), Motion::Swing { hinge: pin, radians: turn * FRAC_PI_2 })
    };
    hinged.into_iter().map(swinging).collect()
}

/// With the finishes of its face in the room, and of an outer door's other face.
fn design(fitout: &Fitout, doorway: &Doorway, aperture: &Aperture) -> (Design, [Finish; 2]) {
    let (decor, rooms) = (&fitout.decor, &fitout.site.floor.rooms);
    let usual = if decor.is_traditional { Design::Panelled } else { Design::Flush };
    let leads_to =
        |purpose: RoomUse| doorway.other.into_iter().chain([doorway.room]).any(|it| rooms[it].purpose == purpose);
    match doorway.kind {
        DoorwayKind::Street if doorway.width() > SHUTTER_M && fitout.site.building.landmark().is_none() => {
            (Design::Flush, [Pattern::Boards.in_colour(STEEL.colour), Pattern::Boards.in_colour(fitout.look().accent)])
        }
        DoorwayKind::Street if fitout.site.building.landmark().is_some() => (Design::Panelled, [decor.timber; 2]),
        DoorwayKind::Street => {
            let mut lights = glossy(0xC8CEC8, 220, 0);
            lights.shape[2] = 150;
            let jambs = [aperture.bounds().min.x, aperture.bounds().max.x];
            let paint = Pattern::Smooth.in_colour(fitout.look().accent);
            (
                Design::Street { jambs, lights: [lights, door_leaf::glass(fitout.site.building)] },
                [if decor.tenure == Tenure::Home { decor.woodwork } else { paint }, paint],
            )
        }
        DoorwayKind::Balcony if fitout.site.stair_head.is_some() => (Design::Flush, [HUT_DOOR; 2]),
        DoorwayKind::Shop | DoorwayKind::Balcony => (Design::Glazed, [frame_finish(aperture.opening.as_ref()); 2]),
        _ if leads_to(RoomUse::Meeting) => (Design::Glazed, [decor.timber; 2]),
        _ if decor.tenure != Tenure::Home => (usual, [decor.timber; 2]),
        _ => (usual, [decor.woodwork; 2]),
    }
}

/// The two leaves of a lift's door, which stand on a datum between two jambs.
pub fn sliding(fitout: &Fitout, doorway: usize, datum: Datum, [left, right]: [f64; 2], height: f64) -> [Leaf; 2] {
    let middle = left.midpoint(right);
    [([left - REBATE_M, middle], left), ([middle, right + REBATE_M], right)].map(|(xs, jamb)| {
        let mut surfaces = fitout.surfaces(fitout.labels.doorway(doorway));
        let outline = rectangle(xs, [-REBATE_M, height + REBATE_M]);
        datum.board(&outline, [0.0, 0.012], STEEL, &mut surfaces.main);
        let seal = [middle - 0.004, middle + 0.004];
        datum.face(&rectangle(seal, [0.0, height]), 0.013, IRON, &mut surfaces.main);
        let (indoors, outside) = surfaces.into_batches(&fitout.site.city.stock);
        let motion = Motion::Slide((datum.along * (jamb - middle) * 0.98).extend(0.0));
        Leaf { doorway, motion, indoors, outside }
    })
}

impl Face {
    fn outer(&self, finish: Finish) -> Self {
        let design = match self.design {
            Design::Street { jambs, lights: [inner, outer] } => {
                Design::Street { jambs: [-jambs[1], -jambs[0]], lights: [outer, inner] }
            }
            other => other,
        };
        Self {
            datum: self.datum.reversed(),
            outline: mirrored(&self.outline),
            design,
            finish,
            latch: self.latch.map(|x| -x),
        }
    }

    fn build(&self, handles: Finish, out: &mut Surfaces) {
        let (Self { datum, outline, finish, .. }, bounds) = (self, Bounds::of(&self.outline));
        if outline.len() < 3 {
            return;
        }
        let (xs, height) = ([bounds.min.x, bounds.max.x], bounds.max.y);
        let within = |xs: [f64; 2], shares: [f64; 2]| {
            let panel =
                convex::common(&rectangle(xs, shares.map(|share| share * height)), &convex::inset(outline, 0.03));
            Some(convex::without_short_edges(&panel, 0.04)).filter(|it| it.len() > 2 && convex::has_room(it, 0.03))
        };
        if self.design == Design::Glazed {
            let pane = grown(outline, -0.085);
            datum.loft(&[(outline, 0.0), (outline, FACE_M), (&pane, FACE_M), (&pane, 0.0)], *finish, &mut out.main);
            datum.face(&pane, 0.0, CLEAR_GLASS, &mut out.glass);
            datum.board(&rectangle([xs[0] + 0.08, xs[1] - 0.08], [0.08, 0.3]), [0.0, FACE_M], *finish, &mut out.main);
        } else if finish.detail[0] == Pattern::Grain as u8 {
            upright(&mut out.main, |mesh| datum.board(outline, [0.0, FACE_M], *finish, mesh));
        } else {
            datum.board(outline, [0.0, FACE_M], *finish, &mut out.main);
        }
        match self.design {
            Design::Panelled => {
                let middle = bounds.centre().x;
                for column in [[xs[0] + 0.11, middle - 0.045], [middle + 0.045, xs[1] - 0.11]] {
                    for panel in [[0.11, 0.41], [0.51, 0.94]].into_iter().filter_map(|row| within(column, row)) {
                        upright(&mut out.fine, |mesh| datum.fielded_panel(&panel, FACE_M, *finish, mesh));
                    }
                }
            }
            Design::Street { jambs, lights: [lights, _] } => {
                for column in
                    [[0.1, 0.45], [0.55, 0.9]].map(|it| it.map(|share| jambs[0] + (jambs[1] - jambs[0]) * share))
                {
                    if let Some(light) = within(column, [0.5, 0.92]) {
                        datum.face(&light, FACE_M + 0.002, lights, &mut out.main);
                        datum.loft(&[(&grown(&light, 0.02), FACE_M), (&light, FACE_M + 0.012)], *finish, &mut out.fine);
                    }
                    if let Some(panel) = within(column, [0.1, 0.42]) {
                        datum.fielded_panel(&panel, FACE_M, finish.shaded(0.8), &mut out.main);
                    }
                }
            }
            Design::Flush | Design::Glazed => {}
        }
        if let Some(latch) = self.latch {
            self.handle(latch, handles, &mut out.fine);
        }
    }

    /// A lever on a plate, and the shadow of the gap beside it.
    fn handle(&self, latch: f64, metal: Finish, mesh: &mut MeshBuilder) {
        let (datum, bounds) = (self.datum, Bounds::of(&self.outline));
        let inwards = (bounds.centre().x - latch).signum();
        let spindle = latch + inwards * 0.055;
        let plate = rectangle([spindle - 0.02, spindle + 0.02], [HANDLE_M - 0.11, HANDLE_M + 0.05]);
        datum.face(&plate, FACE_M + 0.003, metal, mesh);
        let lever = [(0.0, 0.0), (0.0, 0.045), (0.115, 0.048), (0.125, 0.0)];
        pipe(&lever.map(|(x, y)| datum.at(spindle + inwards * x, FACE_M + y, HANDLE_M)), 0.009, 4, metal, mesh);
        let gap = convex::common(&rectangle([latch - 0.004, latch + 0.004], [0.0, bounds.max.y]), &self.outline);
        datum.face(&gap, FACE_M + 0.001, self.finish.shaded(0.4), mesh);
    }
}
