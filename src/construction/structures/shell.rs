//! The meshes of all but a slab's paving: its walls, a deck's underside and a tunnel's roof.

use super::lamps::Shading;
use super::slab::{DECK_M, Form, ROOF_M, Slab};
use super::vault;
use super::walls::{self, Kind, RAILING_M, Wall};
use crate::city::{Highway, Paved, StreetClass};
use crate::config::Pattern;
use crate::construction::areas::holds;
use crate::construction::ground::aging::{Lanes, USUAL_AGE, age_of, aged};
use crate::construction::stencil::Stencil;
use crate::construction::{Constructor, Detail, Meshes};
use crate::geom::{Point, convex, ring};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use glam::DVec3;

pub const CONCRETE: Finish = Pattern::Concrete.in_colour(Colour(0xB2ADA2));
const COPING: Finish = Pattern::Concrete.in_colour(Colour(0xC4BFB3));
const SOFFIT: Finish = Finish { openness: 200, ..Pattern::Concrete.in_colour(Colour(0xA8A398)) };
const CEILING: Finish = Pattern::Concrete.in_colour(Colour(0xA5A197));
/// A tunnel's walls, for cars and for people, and the band along their foot.
const LININGS: [Finish; 2] =
    [Pattern::Concrete.in_colour(Colour(0xD6D1C2)), Pattern::Slabs.in_colour(Colour(0xDDD8C6))];
const DADOS: [Finish; 2] = [Pattern::Concrete.in_colour(Colour(0x77746E)), Pattern::Slabs.in_colour(Colour(0x4F7D80))];
const DADO_M: f64 = 1.05;
/// The band along the top of a wall.
const COPING_M: f64 = 0.22;
const IRON: Colour = Colour(0x39444A);
/// A girder's width at its top and at its bottom, as shares of the carriageway's.
const GIRDER_SHARES: [f64; 2] = [0.85, 0.62];

pub struct Finishes {
    pub carriageway: Finish,
    /// The same from near by.
    pub worn_carriageway: Finish,
    pub sidewalk: Finish,
    pub kerb: Finish,
    pub has_treads: bool,
    /// For ramps, cuttings and portals.
    masonry: Finish,
}

impl Finishes {
    pub fn of(city: &Constructor, slab: &Slab) -> Self {
        let layout = city.roads.layout(slab.street);
        let mapped = layout.street.mapped.as_ref();
        let is_highway = mapped.is_some_and(|it| it.highway >= Highway::Primary);
        let has_sidewalks = mapped.is_none_or(|it| it.sidewalks != [0.0; 2]);
        let sidewalk = match (slab.carries_cars, has_sidewalks) {
            (false, _) => layout.surface().finish(),
            (true, true) => layout.style.sidewalk.finish(),
            (true, false) => CONCRETE,
        };
        let worn = aged(layout.surface().finish(), age_of(&layout));
        Self {
            carriageway: aged(layout.surface().finish(), USUAL_AGE),
            worn_carriageway: if matches!(slab.of, Paved::Street(_)) { Lanes::of(&layout).on(worn) } else { worn },
            sidewalk,
            kerb: layout.style.kerb.finish(),
            has_treads: layout.street.class == StreetClass::Steps && matches!(slab.of, Paved::Street(_)),
            masonry: if is_highway {
                CONCRETE
            } else {
                city.style_at(layout.street.points[0].truncate()).retaining.finish()
            },
        }
    }
}

pub fn build(
    city: &Constructor,
    slab: &Slab,
    finishes: &Finishes,
    shading: &Shading,
    detail: Detail,
    meshes: &mut Meshes,
) {
    meshes.label(Class::Structure.object(0));
    let mesh = &mut meshes.solid;
    match slab.form {
        Form::Deck => {
            sheet(slab, -DECK_M, false, SOFFIT, mesh);
            girder(city, slab, mesh);
        }
        Form::Tunnel => {
            // It shows only where the ground or the bed of a river dips to it.
            sheet(slab, slab.headroom + ROOF_M, true, CONCRETE, mesh);
            shading.apply(mesh, |mesh| sheet(slab, slab.headroom, false, CEILING, mesh));
        }
        Form::Ramp | Form::Cutting => {}
    }
    for wall in walls::of(city, slab) {
        shading.apply(&mut meshes.solid, |mesh| build_wall(&wall, slab, finishes, detail, mesh));
        if wall.has_railing && detail != Detail::Far {
            railing(&wall, meshes);
        }
    }
}

/// Its bars are too thin to show from afar, so it has posts too.
fn railing(wall: &Wall, meshes: &mut Meshes) {
    const POST_SPACING_M: f64 = 2.2;
    const POST_RADIUS_M: f64 = 0.045;
    meshes.label(Class::Fence.object(0));
    let [from, to] = [0, 1].map(|end| (wall.ends[end] + wall.across[end] / 2.0).extend(wall.top[end]));
    Stencil::Railing.panel([from, to], RAILING_M, IRON, &mut meshes.cutout);
    let count = (from.distance(to) / POST_SPACING_M + 0.3).round();
    for foot in (0..count as u32).map(|post| from.lerp(to, (f64::from(post) + 0.5) / count)) {
        let [foot, top] = [foot, foot + DVec3::Z * RAILING_M].map(|end| (end, POST_RADIUS_M));
        meshes.solid.rod(foot, top, 4, Pattern::Smooth.in_colour(IRON));
    }
    meshes.label(Class::Structure.object(0));
}

/// All of a slab's area, some way above its surface.
fn sheet(slab: &Slab, lift: f64, faces_up: bool, finish: Finish, mesh: &mut MeshBuilder) {
    let first = mesh.triangles();
    for (piece, facet) in slab.pieces(&slab.area) {
        mesh.fan(
            piece.iter().map(|&at| (at.extend(facet.height(at) + lift), facet.normal(), slab.chart.uv(at))),
            finish,
        );
    }
    if !faces_up {
        mesh.turn_over_from(first);
    }
}

/// A box with sloping sides, under the carriageway.
fn girder(city: &Constructor, slab: &Slab, mesh: &mut MeshBuilder) {
    let half = city.plan.streets[slab.street].width / 2.0;
    let [top, bottom] = match slab.of {
        _ if slab.carriageway.is_empty() => return,
        Paved::Street(_) => GIRDER_SHARES.map(|share| slab.chart.outline([-half * share, half * share], 0.0)),
        Paved::Intersection(_) => return block_under(slab, mesh),
    };
    if top.len() != bottom.len() {
        return;
    }
    let under = |at: Point, depth: f64| at.extend(slab.height(at) - depth);
    for ((a, b), (c, d)) in ring::edges(&top).zip(ring::edges(&bottom)) {
        mesh.face(&[under(c, slab.depth()), under(d, slab.depth()), under(b, DECK_M), under(a, DECK_M)], SOFFIT);
    }
    mesh.face(&bottom.iter().rev().map(|&at| under(at, slab.depth())).collect::<Vec<_>>(), SOFFIT);
}

/// An intersection is as deep as its arms' girders, under all of its carriageway.
fn block_under(slab: &Slab, mesh: &mut MeshBuilder) {
    for (piece, facet) in slab.pieces(&slab.carriageway).into_iter().filter(|it| convex::is_convex(&it.0)) {
        let under = |at: Point, depth: f64| at.extend(facet.height(at) - depth);
        for (a, b) in ring::edges(&piece) {
            mesh.face(&[under(a, slab.depth()), under(b, slab.depth()), under(b, DECK_M), under(a, DECK_M)], SOFFIT);
        }
        mesh.face(&piece.iter().rev().map(|&at| under(at, slab.depth())).collect::<Vec<_>>(), SOFFIT);
    }
}

fn build_wall(wall: &Wall, slab: &Slab, finishes: &Finishes, detail: Detail, mesh: &mut MeshBuilder) {
    let below_top = |depth: f64| [0, 1].map(|end| (wall.top[end] - depth).max(wall.bottom[end]));
    let face = |[bottom, top]: [[f64; 2]; 2]| {
        let [a, b] = wall.ends;
        [a.extend(bottom[0]), b.extend(bottom[1]), b.extend(top[1]), a.extend(top[0])]
    };
    let on_foot = usize::from(!slab.carries_cars);
    match wall.kind {
        Kind::Seam => {
            let inside = wall.ends[0].midpoint(wall.ends[1]) + wall.across[0] / 10.0;
            let (lift, finish) = match holds(&slab.carriageway, inside) {
                true => (0.0, finishes.carriageway),
                false => (crate::city::KERB_HEIGHT_M, finishes.kerb),
            };
            // Lit as the paving is, it draws no dark line.
            let corners = face([wall.bottom, below_top(-lift)]).map(|at| (at, DVec3::Z, slab.chart.uv(at.truncate())));
            mesh.fan(corners, finish);
            mesh.fan(corners.into_iter().rev(), finish);
        }
        Kind::Abutment => mesh.face(&face([wall.bottom, below_top(DECK_M / 2.0)]), finishes.masonry),
        Kind::Lining => {
            let dado = wall.ends.map(|end| slab.height(end) + DADO_M);
            course(wall, [wall.bottom, dado], DADOS[on_foot], detail, mesh);
            course(wall, [dado, wall.top], LININGS[on_foot], detail, mesh);
            if detail != Detail::Far {
                vault::haunch(wall, slab, CEILING, mesh);
            }
        }
        Kind::Headwall if slab.form == Form::Tunnel => {
            course(wall, [wall.bottom, wall.top], CEILING, detail, mesh);
            mesh.face(&outline(wall, wall.bottom).into_iter().rev().collect::<Vec<_>>(), CEILING);
        }
        Kind::Parapet | Kind::Retaining | Kind::Headwall => {
            let is_cast = slab.form == Form::Deck || wall.kind == Kind::Headwall;
            course(
                wall,
                [wall.bottom, below_top(COPING_M)],
                if is_cast { CONCRETE } else { finishes.masonry },
                detail,
                mesh,
            );
            course(wall, [below_top(COPING_M), wall.top], COPING, detail, mesh);
            mesh.face(&outline(wall, wall.top), COPING);
            if wall.kind == Kind::Headwall {
                mesh.face(&outline(wall, wall.bottom).into_iter().rev().collect::<Vec<_>>(), SOFFIT);
            }
        }
    }
}

/// A wall's corners, anticlockwise, at a height for each end.
fn outline(wall: &Wall, heights: [f64; 2]) -> [DVec3; 4] {
    [(0, 0.0), (1, 0.0), (1, 1.0), (0, 1.0)]
        .map(|(end, share)| (wall.ends[end] + wall.across[end] * share).extend(heights[end]))
}

/// The sides of a wall between two heights, and from near by its ends.
fn course(wall: &Wall, heights: [[f64; 2]; 2], finish: Finish, detail: Detail, mesh: &mut MeshBuilder) {
    let [bottom, top] = heights.map(|heights| outline(wall, heights));
    for (i, next) in (0..4).step_by(if detail == Detail::Far { 2 } else { 1 }).map(|i| (i, (i + 1) % 4)) {
        mesh.face(&[bottom[i], bottom[next], top[next], top[i]], finish);
    }
}
