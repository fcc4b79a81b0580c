//! The meshes that street furniture shares. Each stands on its origin.

use super::pattern::Pattern;
use super::{Detail, Prop};
use crate::geom::{Point, ring};
use crate::mesh::{Colour, Finish, Mesh, MeshBuilder};
use crate::noise::Seed;
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// Where a lamp's light is.
pub const LAMP_HEAD: DVec3 = DVec3::new(1.3, 0.0, 6.2);
const CROWN_CENTRE: DVec3 = DVec3::new(0.0, 0.0, 6.4);
const CROWN_RADII: DVec3 = DVec3::new(3.1, 3.1, 3.2);
const IRON: Finish = Pattern::Smooth.in_colour(Colour(0x30383A));
const BARK: Finish = Pattern::Gravel.in_colour(Colour(0x55483A));

pub struct Part {
    pub mesh: Arc<Mesh>,
    /// Whether each copy gives it a colour.
    pub is_tinted: bool,
    pub is_cut_out: bool,
}

pub struct Props {
    near: Vec<(Prop, Part)>,
    far: Vec<(Prop, Part)>,
}

impl Props {
    pub fn new() -> Self {
        let part = |build: fn(&mut MeshBuilder), is_tinted: bool, is_cut_out: bool| {
            let mut mesh = MeshBuilder::default();
            build(&mut mesh);
            Part { mesh: mesh.build().into(), is_tinted, is_cut_out }
        };
        let near = vec![
            (Prop::Lamp, part(lamp, false, false)),
            (Prop::Tree, part(trunk, false, false)),
            (Prop::Tree, part(|mesh| crown(0.62, 0.55, mesh), true, false)),
            (Prop::Tree, part(leaves, true, true)),
            (Prop::Car, part(car_body, true, false)),
            (Prop::Car, part(car_fittings, false, false)),
            (Prop::Fountain, part(fountain, false, false)),
        ];
        Self { near, far: vec![(Prop::Tree, part(distant_tree, true, false))] }
    }

    pub fn parts(&self, detail: Detail) -> &[(Prop, Part)] {
        if detail == Detail::Near { &self.near } else { &self.far }
    }
}

fn glossy(colour: u32, gloss: u8, glow: u8) -> Finish {
    let mut finish = Pattern::Smooth.in_colour(Colour(colour));
    finish.detail[2..].copy_from_slice(&[gloss, glow]);
    finish
}

fn lamp(mesh: &mut MeshBuilder) {
    let path = [
        (0.0, -0.3, 0.12),
        (0.0, 0.9, 0.1),
        (0.0, 1.0, 0.065),
        (0.0, 5.9, 0.045),
        (0.3, 6.4, 0.035),
        (1.1, 6.55, 0.03),
    ];
    let joints = path.map(|(out, up, radius)| (DVec3::new(out, 0.0, up), radius));
    joints.windows(2).for_each(|pair| mesh.rod(pair[0], pair[1], 5, IRON));
    let head = |size: Point| ring::rectangle(LAMP_HEAD.truncate(), size, Point::X);
    mesh.solid(&head(Point::new(0.75, 0.3)), [6.47, 6.59], IRON);
    mesh.solid(&head(Point::new(0.55, 0.24)), [6.37, 6.47], glossy(0xFFE3B5, 160, 255));
}

fn trunk(mesh: &mut MeshBuilder) {
    let fork = DVec3::new(0.08, 0.0, 3.3);
    mesh.rod((DVec3::NEG_Z * 0.4, 0.24), (fork, 0.16), 6, BARK);
    for tip in ring::circle(Point::ZERO, 1.5, 3) {
        mesh.rod((fork - DVec3::Z * 0.3, 0.12), (tip.extend(6.0), 0.04), 4, BARK);
    }
}

/// Leaves in the heart of a crown, and on its underside, get less of the sky.
fn foliage(pattern: Pattern, position: DVec3) -> Finish {
    let within = (position - CROWN_CENTRE) / CROWN_RADII;
    Finish { openness: (150.0 + 70.0 * within.z + 50.0 * within.length()) as u8, ..pattern.in_colour(Colour::WHITE) }
}

/// A lumpy ball, as a share of the full crown's size.
fn crown(size: f64, shade: f64, mesh: &mut MeshBuilder) {
    let belt = |height: f64, twist: f64| -> Vec<DVec3> {
        let spoke = |i: i32| {
            crate::geom::heading((f64::from(i) + twist) * std::f64::consts::TAU / 5.0)
                * (0.82 + 0.22 * Seed(i as u64).numbered(height.to_bits()).unit())
        };
        (0..5).map(|i| spoke(i).extend(height)).collect()
    };
    let (upper, lower) = (belt(0.45, 0.5), belt(-0.42, 0.0));
    for (i, j) in (0..5).map(|i| (i, (i + 1) % 5)) {
        for triangle in [
            [DVec3::Z, upper[i], upper[j]],
            [lower[i], lower[j], upper[i]],
            [upper[i], lower[j], upper[j]],
            [DVec3::Z * -0.8, lower[j], lower[i]],
        ] {
            let corners = triangle.map(|unit| {
                (CROWN_CENTRE + unit * CROWN_RADII * size, unit.normalize(), (unit.truncate() + unit.z) * 9.0)
            });
            let finish = foliage(Pattern::Lawn, corners.iter().map(|corner| corner.0).sum::<DVec3>() / 3.0);
            mesh.fan(corners, Finish { colour: Colour::WHITE.shaded(shade), ..finish });
        }
    }
}

fn distant_tree(mesh: &mut MeshBuilder) {
    crown(1.12, 0.85, mesh);
    mesh.rod((DVec3::NEG_Z, 0.3), (DVec3::Z * 4.0, 0.22), 3, Pattern::Smooth.in_colour(Colour(0x9A6070)));
}

/// Sprays of leaves around the crown. They are lit as the crown's surface is, whichever way they hang.
fn leaves(mesh: &mut MeshBuilder) {
    const SPRAYS: usize = 44;
    let mut random = Seed(7).stream();
    for i in 0..SPRAYS {
        let height = 1.0 - 1.8 * (i as f64 + 0.5) / SPRAYS as f64;
        // Steps of the golden angle spread them evenly.
        let outward = (crate::geom::heading(i as f64 * 2.4) * (1.0 - height * height).sqrt()).extend(height);
        let centre = CROWN_CENTRE + outward * CROWN_RADII * random.between(0.58, 0.92);
        let facing =
            (outward + DVec3::new(random.within(0.8), random.within(0.8), random.within(0.8))).normalize_or(outward);
        let (across, up) = facing.any_orthonormal_pair();
        let size = random.between(2.6, 3.5);
        let corner = |uv: DVec2| {
            let position = centre + (across * (uv.x - 0.5) + up * (uv.y - 0.5)) * size;
            (position, ((position - CROWN_CENTRE).normalize() + DVec3::Z * 0.35).normalize(), uv)
        };
        mesh.fan([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(corner), foliage(Pattern::Leaves, centre));
    }
}

/// A convex side view, anticlockwise from the car's right, drawn out across the car. Higher points are narrower.
fn extrude(profile: &[(f64, f64)], half_width: f64, finish: Finish, mesh: &mut MeshBuilder) {
    let side = |sign: f64| -> Vec<DVec3> {
        profile.iter().map(|&(x, z)| DVec3::new(x, sign * (half_width - 0.36 * (z - 0.92).max(0.0)), z)).collect()
    };
    let (right, mut left) = (side(-1.0), side(1.0));
    (0..profile.len())
        .map(|i| (i, (i + 1) % profile.len()))
        .for_each(|(i, j)| mesh.face(&[right[i], left[i], left[j], right[j]], finish));
    left.reverse();
    [right, left].iter().for_each(|corners| mesh.face(corners, finish));
}

fn car_body(mesh: &mut MeshBuilder) {
    let paint = glossy(0xFFFFFF, 205, 0);
    extrude(
        &[(-2.0, 0.24), (2.02, 0.24), (2.14, 0.45), (2.06, 0.72), (1.05, 0.92), (-1.98, 0.92), (-2.12, 0.5)],
        0.87,
        paint,
        mesh,
    );
    extrude(&[(-1.36, 1.36), (0.38, 1.36), (0.2, 1.44), (-1.2, 1.44)], 0.85, paint, mesh);
    extrude(&[(-0.42, 0.92), (-0.3, 0.92), (-0.34, 1.37), (-0.44, 1.37)], 0.85, paint, mesh);
}

fn car_fittings(mesh: &mut MeshBuilder) {
    extrude(&[(-1.85, 0.92), (1.05, 0.92), (0.34, 1.37), (-1.33, 1.37)], 0.84, glossy(0x14191E, 240, 0), mesh);
    for axle in [-1.3, 1.32] {
        let disc = |radius: f64| {
            ring::circle(Point::new(axle, 0.31), radius, 10).into_iter().map(Into::into).collect::<Vec<(f64, f64)>>()
        };
        extrude(&disc(0.34), 0.885, glossy(0x1B1B1D, 40, 0), mesh);
        extrude(&disc(0.19), 0.895, glossy(0x9A9DA1, 170, 0), mesh);
    }
    for side in [-0.6, 0.6] {
        let lens = |along: f64| ring::rectangle(Point::new(along, side), Point::new(0.12, 0.4), Point::X);
        mesh.prism(&lens(2.06), [0.56, 0.68], glossy(0xE5E5DC, 220, 0));
        mesh.prism(&lens(-2.02), [0.68, 0.82], glossy(0x8E1414, 220, 0));
    }
}

fn fountain(mesh: &mut MeshBuilder) {
    let stone = Pattern::Plaster.in_colour(Colour(0xBDB5A4));
    let profile = [
        (3.0, -0.5),
        (3.0, 0.55),
        (2.7, 0.55),
        (2.7, 0.3),
        (0.55, 0.3),
        (0.3, 1.5),
        (1.3, 1.95),
        (0.2, 1.9),
        (0.14, 2.9),
        (0.55, 3.15),
        (0.0, 3.3),
    ];
    let rim = ring::circle(Point::ZERO, 1.0, 12);
    for (pair, (a, b)) in profile.windows(2).flat_map(|pair| ring::edges(&rim).map(move |edge| (pair, edge))) {
        let at = |spoke: Point, (radius, height): (f64, f64)| (spoke * radius).extend(height);
        mesh.face(&[at(a, pair[0]), at(b, pair[0]), at(b, pair[1]), at(a, pair[1])], stone);
    }
    mesh.cap(&ring::circle(Point::ZERO, 2.72, 12).into(), 0.42, glossy(0x2C5A62, 245, 0));
}
