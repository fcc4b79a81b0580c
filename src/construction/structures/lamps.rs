//! Light: the lamps on parapets and under ceilings and decks, and the daylight that fades from a portal.

use super::Structures;
use super::slab::{Form, Slab};
use super::walls::{self, Kind};
use crate::city::Paved;
use crate::construction::pattern::glossy;
use crate::construction::{Constructor, Placement, Prop};
use crate::geom::{Bounds, Point, convex, line, ring, smoothstep};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use crate::scene::Light;
use glam::{DVec3, Vec3};

/// Between the lamps of an open street, and of a tunnel. Each is for cars, then for people.
const POST_SPACINGS_M: [f64; 2] = [32.0, 22.0];
const TUNNEL_SPACINGS_M: [f64; 2] = [12.0, 7.0];
const TUNNEL_LIGHTS: [Vec3; 2] = [Vec3::new(0.7, 0.55, 0.35), Vec3::new(0.24, 0.23, 0.19)];
const TUNNEL_RANGES_M: [f64; 2] = [15.0, 8.0];
const FITTING_M: Point = Point::new(1.5, 0.3);
const FITTING_DEPTH_M: f64 = 0.08;
const FITTING: Finish = Finish { shape: [230, 0, 0, 0], ..glossy(0xFFE9C4, 110, 0) };
/// Daylight reaches this many times its headroom into a tunnel.
const DAYLIGHT_REACH: f64 = 4.0;
/// Beyond that, there is too little sky to let in the sun, and the lamps' light comes back from every side.
const LEAST_OPENNESS: f64 = 9.0;
const REFLECTED_GLOW: u8 = 44;
const MAST_HEIGHT_M: f64 = 8.0;

/// How far along its street a slab has one of a row of things, if it does.
fn turn_in_row(slab: &Slab, spacing: f64) -> Option<f64> {
    let [from, to] = slab.chart.along;
    let next = ((from / spacing - 0.3).ceil() + 0.3) * spacing;
    (next < to).then_some(next - from)
}

/// It shines down, at all hours.
pub fn hang(slab: &Slab, mesh: &mut MeshBuilder) -> Option<Light> {
    let on_foot = usize::from(!slab.carries_cars);
    let at = match slab.of {
        _ if slab.form != Form::Tunnel && !slab.spans_a_street => return None,
        Paved::Street(_) => line::walk(&slab.chart.ends(), turn_in_row(slab, TUNNEL_SPACINGS_M[on_foot])?).0,
        Paved::Intersection(_) => {
            let square = (slab.centre() / slab.bounds.size()).floor().as_ivec2();
            square.rem_euclid([3, 3].into()).cmpeq([0, 0].into()).all().then(|| slab.centre())?
        }
    };
    if !slab.contains(at) {
        return None;
    }
    let lift = if slab.spans_a_street { -slab.depth() } else { slab.headroom };
    let outline = convex::common(&ring::rectangle(at, FITTING_M, slab.axis()), &slab.frame);
    let below = |corner: Point, depth: f64| corner.extend(slab.height(corner) + lift - depth);
    mesh.object = Class::Structure.object(0);
    for (a, b) in ring::edges(&outline) {
        mesh.face(&[below(a, FITTING_DEPTH_M), below(b, FITTING_DEPTH_M), below(b, 0.0), below(a, 0.0)], FITTING);
    }
    mesh.face(&outline.iter().rev().map(|&corner| below(corner, FITTING_DEPTH_M)).collect::<Vec<_>>(), FITTING);
    let (at, range) = (below(at, 2.0 * FITTING_DEPTH_M), TUNNEL_RANGES_M[on_foot]);
    Some(Light { is_nightly: false, ..Light::nightly(at, DVec3::NEG_Z, 200.0, range, TUNNEL_LIGHTS[on_foot]) })
}

impl Constructor {
    /// Those on the parapets and retaining walls of a cell, where no deck is in their way.
    pub(in crate::construction) fn structure_lamps(&self, cell: Bounds) -> impl Iterator<Item = Placement> {
        self.structures.owned_by(cell).filter_map(|slab| self.lamp_on(slab))
    }

    fn lamp_on(&self, slab: &Slab) -> Option<Placement> {
        if slab.form == Form::Tunnel || matches!(slab.of, Paved::Intersection(_)) {
            return None;
        }
        turn_in_row(slab, POST_SPACINGS_M[usize::from(!slab.carries_cars)])?;
        let mut walls = walls::of(self, slab);
        walls.retain(|wall| matches!(wall.kind, Kind::Parapet | Kind::Retaining));
        let wall = walls.get(slab.number % walls.len().max(1))?;
        let middle = |end: usize| (wall.ends[end] + wall.across[end] / 2.0).extend(wall.top[end]);
        let at = middle(0).midpoint(middle(1));
        let is_over = |other: &Slab| (1.0..MAST_HEIGHT_M).contains(&(other.height(at.truncate()) - at.z));
        if self.structures.near(Bounds::around(at.truncate(), 1.5)).any(is_over) {
            return None;
        }
        let prop = if slab.carries_cars { Prop::Lamp } else { Prop::Globe };
        let heading = (wall.ends[1] - wall.ends[0]).try_normalize()?.perp();
        Some(Placement { prop, at, heading, scale: 1.0, tint: Colour::WHITE })
    }
}

impl Structures {
    /// Whether a point is well inside a tunnel.
    pub(in crate::construction) fn is_out_of_daylight(&self, point: DVec3) -> bool {
        self.around(point)
            .is_some_and(|slab| slab.form == Form::Tunnel && Shading::of(self, slab).darkness(point) > 0.5)
    }
}

/// How dark it is in one slab.
pub struct Shading<'a> {
    slab: &'a Slab,
    /// The open slabs near it, at its level.
    portals: Vec<&'a Slab>,
}

impl<'a> Shading<'a> {
    pub fn of(structures: &'a Structures, slab: &'a Slab) -> Self {
        let mut portals = Vec::new();
        if slab.form == Form::Tunnel {
            let is_level =
                |other: &Slab| (other.height(other.centre()) - slab.height(slab.centre())).abs() < slab.headroom;
            let near = structures.near(slab.bounds.grown(DAYLIGHT_REACH * slab.headroom));
            portals.extend(near.filter(|other| other.form != Form::Tunnel && is_level(other)));
        }
        Self { slab, portals }
    }

    /// From 0 at a portal to 1 where no daylight is left.
    fn darkness(&self, at: DVec3) -> f64 {
        let distances = self.portals.iter().map(|portal| ring::signed_distance(&portal.frame, at.truncate()));
        smoothstep(0.0, DAYLIGHT_REACH * self.slab.headroom, distances.fold(f64::MAX, f64::min))
    }

    /// Runs `build`, and shades what it adds.
    pub fn apply(&self, mesh: &mut MeshBuilder, build: impl FnOnce(&mut MeshBuilder)) {
        if self.slab.form != Form::Tunnel {
            return build(mesh);
        }
        mesh.with_vertices_changed(build, |at, vertex| {
            vertex.colour[3] = (LEAST_OPENNESS + 150.0 * (1.0 - self.darkness(at)).powi(2)) as u8;
            vertex.shape[0] = REFLECTED_GLOW;
        });
    }
}
