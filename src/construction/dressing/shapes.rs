//! Dressing as data: props, flat faces, rods and barriers, and one cell's share of them.

use super::shore::Station;
use crate::construction::{Detail, Meshes, Placement};
use crate::geom::{Bounds, Point, line, ring};
use crate::mesh::{Class, Colour, Finish, Mesh, MeshBuilder};
use glam::DVec3;

const POST_SPACING_M: f64 = 2.0;

#[derive(Debug, Clone, Default)]
pub struct Dressing {
    pub(super) props: Vec<Placement>,
    facets: Vec<Facet>,
    rods: Vec<Rod>,
    pub barriers: Vec<Barrier>,
    /// Where a quay has no railing.
    pub(super) gaps: Vec<Gap>,
    /// Where the paving faces water.
    pub(super) stations: Vec<Station>,
}

/// A flat, convex face, anticlockwise from outside.
#[derive(Debug, Clone)]
struct Facet {
    corners: Vec<DVec3>,
    bounds: Bounds,
    role: Role,
    facing: Facing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Role {
    /// It can be stood on.
    Floor,
    Face,
    /// It lies on a floor.
    Paint,
    /// It shows from both sides, and only in a near cell.
    Trim,
}

/// What a face is made of.
#[derive(Debug, Clone, Copy)]
pub(super) struct Facing {
    pub finish: Finish,
    pub class: Class,
    /// On a floor, the unit direction that the pattern's courses run in.
    pub grain: Point,
}

impl Facing {
    pub const fn ground(finish: Finish) -> Self {
        Self { finish, class: Class::Ground, grain: Point::X }
    }

    pub const fn structure(finish: Finish) -> Self {
        Self { finish, class: Class::Structure, grain: Point::X }
    }
}

#[derive(Debug, Clone)]
struct Rod {
    ends: [DVec3; 2],
    radius: f64,
    facing: Facing,
}

/// An upright slab that stops a walker.
#[derive(Debug, Clone, Copy)]
pub struct Barrier {
    /// Of its foot.
    pub ends: [DVec3; 2],
    pub height: f64,
}

/// A square, with one side along `axis`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gap {
    pub centre: Point,
    pub axis: Point,
    pub half_width: f64,
}

impl Dressing {
    /// The highest deck, ramp or platform at a point.
    pub fn floor(&self, point: Point) -> Option<f64> {
        let near = self.facets.iter().filter(|facet| facet.role == Role::Floor && facet.bounds.contains(point));
        near.filter_map(|facet| facet.height(point)).reduce(f64::max)
    }

    /// The parts of a quay's edge that are in no gap.
    pub(in crate::construction) fn between_gaps(&self, edge: (Point, Point)) -> Vec<(Point, Point)> {
        let mut parts = vec![edge];
        for gap in &self.gaps {
            let local =
                |point: Point| Point::new(gap.axis.dot(point - gap.centre), gap.axis.perp_dot(point - gap.centre));
            let cut = |(a, b): (Point, Point)| match Bounds::around(Point::ZERO, gap.half_width)
                .span_of(local(a), local(b))
            {
                Some([from, to]) => vec![(a, a.lerp(b, from)), (a.lerp(b, to), b)],
                None => vec![(a, b)],
            };
            parts = parts.into_iter().flat_map(cut).filter(|(a, b)| a.distance(*b) > 0.01).collect();
        }
        parts
    }

    /// Whether a point is in the way to a pier, a slipway or a stair.
    pub(super) fn is_at_gap(&self, point: Point) -> bool {
        const APPROACH_M: f64 = 3.0;
        const SPARE_M: f64 = 0.9;
        self.gaps.iter().any(|gap| {
            let nearest = line::closest_on_segment(gap.centre, gap.centre - gap.axis * APPROACH_M, point);
            nearest.distance(point) < gap.half_width + SPARE_M
        })
    }

    fn add_facet(&mut self, corners: Vec<DVec3>, role: Role, facing: Facing) {
        if corners.len() > 2 {
            let bounds = Bounds::of(&corners.iter().map(|corner| corner.truncate()).collect::<Vec<_>>());
            self.facets.push(Facet { corners, bounds, role, facing });
        }
    }

    /// Its corners need not lie in one plane.
    pub(super) fn add_floor(&mut self, corners: &[DVec3], facing: Facing) {
        if corners.iter().all(|corner| corner.z == corners[0].z) {
            return self.add_facet(corners.to_vec(), Role::Floor, facing);
        }
        for pair in corners[1..].windows(2) {
            self.add_facet(vec![corners[0], pair[0], pair[1]], Role::Floor, facing);
        }
    }

    pub(super) fn add_face(&mut self, corners: &[DVec3], facing: Facing) {
        self.add_facet(corners.to_vec(), Role::Face, facing);
    }

    pub(super) fn add_trim(&mut self, corners: &[DVec3], facing: Facing) {
        self.add_facet(corners.to_vec(), Role::Trim, facing);
    }

    /// Down from a line to a height, facing right of the way from `a` to `b`.
    pub(super) fn add_wall(&mut self, [a, b]: [DVec3; 2], bottom: f64, facing: Facing) {
        self.add_face(&[a.with_z(bottom), b.with_z(bottom), b, a], facing);
    }

    /// On a convex part of a level floor.
    pub(super) fn add_paint(&mut self, outline: &[Point], height: f64, finish: Finish) {
        self.add_facet(outline.iter().map(|at| at.extend(height)).collect(), Role::Paint, Facing::ground(finish));
    }

    /// A convex block whose top can be stood on.
    pub(super) fn add_block(&mut self, outline: &[Point], [bottom, top]: [f64; 2], sides: Facing, floor: Facing) {
        self.add_floor(&outline.iter().map(|at| at.extend(top)).collect::<Vec<_>>(), floor);
        for (a, b) in ring::edges(outline) {
            self.add_wall([a.extend(top), b.extend(top)], bottom, sides);
        }
    }

    pub(super) fn add_rod(&mut self, ends: [DVec3; 2], radius: f64, facing: Facing) {
        self.rods.push(Rod { ends, radius, facing });
    }

    /// Posts and three rails along a line of feet. They stop a walker.
    pub(super) fn add_railing(&mut self, feet: &[DVec3], height: f64, finish: Finish) {
        let facing = Facing { class: Class::Fence, ..Facing::structure(finish) };
        let up = |foot: DVec3, share: f64| foot + DVec3::Z * height * share;
        let mut posts = feet[..1].to_vec();
        for pair in feet.windows(2) {
            let bays = (pair[0].distance(pair[1]) / POST_SPACING_M).round().max(1.0);
            posts.extend((1..=bays as usize).map(|bay| pair[0].lerp(pair[1], bay as f64 / bays)));
        }
        for &post in &posts {
            self.add_rod([up(post, -0.1), up(post, 1.0)], 0.04, facing);
        }
        for pair in posts.windows(2) {
            for (share, radius) in [(1.0, 0.04), (0.64, 0.018), (0.3, 0.018)] {
                self.add_rod([up(pair[0], share), up(pair[1], share)], radius, facing);
            }
            self.barriers.push(Barrier { ends: [pair[0], pair[1]], height });
        }
    }

    /// Adds the part of another that lies in a cell. Faces and barriers are cut at its edges, and rods go by their middles.
    pub(super) fn add_share(&mut self, whole: &Self, cell: Bounds) {
        let owns = |[a, b]: [DVec3; 2]| cell.owns(a.midpoint(b).truncate());
        self.props.extend(whole.props.iter().filter(|prop| cell.owns(prop.at.truncate())));
        self.rods.extend(whole.rods.iter().filter(|rod| owns(rod.ends)).cloned());
        for &Barrier { ends: [a, b], height } in &whole.barriers {
            let span = cell.span_of(a.truncate(), b.truncate());
            self.barriers.extend(span.map(|span| Barrier { ends: span.map(|share| a.lerp(b, share)), height }));
        }
        self.gaps.extend(&whole.gaps);
        for facet in whole.facets.iter().filter(|facet| facet.bounds.meets(cell)) {
            let sides = ring::edges(&cell.corners()).collect::<Vec<_>>();
            let inside = sides.into_iter().fold(facet.corners.clone(), |corners, side| left_of(&corners, side));
            self.add_facet(inside, facet.role, facet.facing);
        }
    }

    /// A film over each pond, which ripples and mirrors.
    pub(super) fn pond_surfaces(&self, origin: DVec3) -> Mesh {
        const FILM_M: f64 = 0.012;
        let mut mesh = MeshBuilder::new(origin);
        mesh.object = Class::Water.object(0);
        for facet in self.facets.iter().filter(|facet| facet.facing.class == Class::Water) {
            let corners: Vec<DVec3> = facet.corners.iter().map(|&corner| corner + DVec3::Z * FILM_M).collect();
            mesh.face(&corners, Finish::plain(Colour(0x24484A)));
        }
        mesh.build()
    }

    pub(super) fn build(&self, cell: Bounds, detail: Detail, meshes: &mut Meshes) {
        /// Thinner rods are under a pixel wide in a far cell, and look round enough with few sides in a near one.
        const THICK_M: f64 = 0.1;
        for Facet { corners, role, facing, .. } in &self.facets {
            let mesh = if *role == Role::Paint { &mut meshes.paint } else { &mut meshes.solid };
            mesh.object = facing.class.object(0);
            if *role == Role::Face {
                mesh.face(corners, facing.finish);
            } else if *role == Role::Trim {
                if detail == Detail::Near {
                    mesh.sheet(corners, facing.finish);
                }
            } else if let Some(normal) = normal_of(corners) {
                let uv = |at: Point| Point::new(facing.grain.dot(at - cell.min), facing.grain.perp_dot(at - cell.min));
                mesh.fan(corners.iter().map(|&corner| (corner, normal, uv(corner.truncate()))), facing.finish);
            }
        }
        for Rod { ends: [from, to], radius, facing } in &self.rods {
            let sides = match detail {
                Detail::Far if *radius < THICK_M => continue,
                Detail::Near if *radius >= THICK_M => 8,
                _ => 4,
            };
            meshes.solid.object = facing.class.object(0);
            meshes.solid.rod((*from, *radius), (*to, *radius), sides, facing.finish);
            if sides > 4 {
                let tip = *to + (*to - *from).normalize_or_zero() * radius / 4.0;
                meshes.solid.rod((*to, *radius), (tip, 0.0), sides, facing.finish);
            }
        }
    }
}

impl Facet {
    fn height(&self, point: Point) -> Option<f64> {
        // A point on the seam between two floors must be on one of them.
        const SEAM_M: f64 = 1e-6;
        let outline: Vec<Point> = self.corners.iter().map(|corner| corner.truncate()).collect();
        let is_on_seam = |(a, b)| line::closest_on_segment(a, b, point).distance(point) < SEAM_M;
        if !ring::contains(&outline, point) && !ring::edges(&outline).any(is_on_seam) {
            return None;
        }
        let normal = normal_of(&self.corners).filter(|normal| normal.z > 0.1)?;
        Some(self.corners[0].z - normal.truncate().dot(point - outline[0]) / normal.z)
    }
}

fn normal_of(corners: &[DVec3]) -> Option<DVec3> {
    let doubled_area: DVec3 = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum();
    (doubled_area.length() > 1e-6).then(|| doubled_area.normalize())
}

/// The part of a convex face that is left of a line, seen from above (Sutherland and Hodgman, 1974).
fn left_of(corners: &[DVec3], (from, to): (Point, Point)) -> Vec<DVec3> {
    let side = |corner: DVec3| (to - from).perp_dot(corner.truncate() - from);
    let mut kept = Vec::new();
    for (i, &corner) in corners.iter().enumerate() {
        let next = corners[(i + 1) % corners.len()];
        if side(corner) >= 0.0 {
            kept.push(corner);
        }
        if side(corner) * side(next) < 0.0 {
            kept.push(corner.lerp(next, side(corner) / (side(corner) - side(next))));
        }
    }
    kept
}
