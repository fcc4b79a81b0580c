//! Trees and shrubs. Each copy's tint colours the leaves.

use crate::config::Pattern;
use crate::construction::stencil::Stencil;
use crate::geom::heading;
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::noise::Seed;
use glam::{DVec2, DVec3};

const BARK: Finish = Pattern::Gravel.in_colour(Colour(0x55483A)).untinted();

/// The ellipsoid that holds a plant's leaves.
#[derive(Clone, Copy)]
struct Crown {
    centre: DVec3,
    radii: DVec3,
}

const TREE: Crown = Crown { centre: DVec3::new(0.0, 0.0, 6.4), radii: DVec3::new(3.1, 3.1, 3.2) };
const SHRUB: Crown = Crown { centre: DVec3::new(0.0, 0.0, 0.55), radii: DVec3::new(0.9, 0.8, 0.75) };

impl Crown {
    /// Leaves in the heart of a crown, and on its underside, get less of the sky.
    fn shaded(self, finish: Finish, position: DVec3) -> Finish {
        let within = (position - self.centre) / self.radii;
        Finish { openness: (150.0 + 70.0 * within.z + 50.0 * within.length()) as u8, ..finish }
    }

    /// A lumpy ball, as a share of the full crown's size.
    fn ball(self, size: f64, shade: f64, mesh: &mut MeshBuilder) {
        let belt = |height: f64, twist: f64| -> Vec<DVec3> {
            let length = |i: i32| 0.82 + 0.22 * Seed(i as u64).numbered(height.to_bits()).unit();
            (0..5)
                .map(|i| (heading((f64::from(i) + twist) * std::f64::consts::TAU / 5.0) * length(i)).extend(height))
                .collect()
        };
        let (upper, lower) = (belt(0.45, 0.5), belt(-0.42, 0.0));
        for (i, j) in (0..5).map(|i| (i, (i + 1) % 5)) {
            for triangle in [
                [DVec3::Z * 0.9, upper[i], upper[j]],
                [lower[i], lower[j], upper[i]],
                [upper[i], lower[j], upper[j]],
                [DVec3::Z * -0.8, lower[j], lower[i]],
            ] {
                let corner = |unit: DVec3| {
                    (self.centre + unit * self.radii * size, unit.normalize(), (unit.truncate() + unit.z) * 0.22)
                };
                let corners = triangle.map(corner);
                let middle = corners.iter().map(|corner| corner.0).sum::<DVec3>() / 3.0;
                mesh.fan(corners, self.shaded(Pattern::Gravel.in_colour(Colour::WHITE.shaded(shade)), middle));
            }
        }
    }

    /// Sprays of leaves around the crown. They are lit as the crown's surface is, whichever way they hang.
    fn sprays(self, count: usize, mesh: &mut MeshBuilder) {
        let mut random = Seed(self.centre.z.to_bits()).stream();
        for i in 0..count {
            let height = 1.0 - 1.8 * (i as f64 + 0.5) / count as f64;
            // Steps of the golden angle spread them evenly.
            let outward = (heading(i as f64 * 2.4) * (1.0 - height * height).sqrt()).extend(height);
            let centre = self.centre + outward * self.radii * random.between(0.4, 0.85);
            let facing = outward + DVec3::new(random.within(0.8), random.within(0.8), random.within(0.8));
            let (across, up) = facing.normalize_or(outward).any_orthonormal_pair();
            let size = random.between(0.85, 1.15) * self.radii.x * 1.5;
            let corner = |uv: DVec2| {
                let position = centre + (across * (uv.x - 0.5) + up * (uv.y - 0.5)) * size;
                (position, ((position - self.centre).normalize() + DVec3::Z * 0.35).normalize(), uv)
            };
            let finish = Stencil::Leaves.in_colour(Colour::WHITE.shaded(random.between(0.82, 1.0)));
            mesh.fan([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(corner), self.shaded(finish, centre));
        }
    }
}

/// A near tree's crown is a few boughs, each its own ellipsoid: where it is, and how large.
fn boughs() -> impl Iterator<Item = Crown> {
    let boughs = [
        (0.2, 0.1, 8.0, 1.9),
        (1.7, 0.3, 5.9, 1.75),
        (-0.9, 1.5, 6.5, 1.8),
        (-1.2, -1.3, 5.5, 1.65),
        (0.7, -1.5, 7.0, 1.4),
    ];
    boughs
        .into_iter()
        .map(|(x, y, z, size)| Crown { centre: DVec3::new(x, y, z), radii: DVec3::new(1.0, 1.0, 0.85) * size })
}

pub fn tree(mesh: &mut MeshBuilder) {
    let fork = DVec3::new(0.08, 0.0, 3.3);
    mesh.rod((DVec3::NEG_Z * 0.4, 0.24), (fork, 0.16), 6, BARK);
    boughs().for_each(|bough| mesh.rod((fork - DVec3::Z * 0.3, 0.12), (bough.centre, 0.03), 3, BARK));
    TREE.ball(0.45, 0.55, mesh);
}

pub fn leaves(mesh: &mut MeshBuilder) {
    boughs().for_each(|bough| bough.sprays(11, mesh));
}

pub fn distant_tree(mesh: &mut MeshBuilder) {
    TREE.ball(1.1, 0.85, mesh);
    mesh.rod((DVec3::NEG_Z, 0.3), (DVec3::Z * 4.0, 0.22), 3, BARK);
}

pub fn shrub(mesh: &mut MeshBuilder) {
    SHRUB.ball(0.9, 0.75, mesh);
}

pub fn shrub_leaves(mesh: &mut MeshBuilder) {
    SHRUB.sprays(12, mesh);
}

/// Ragged cones, one above another.
pub fn conifer(mesh: &mut MeshBuilder) {
    mesh.rod((DVec3::NEG_Z * 0.4, 0.22), (DVec3::Z * 2.6, 0.16), 3, BARK);
    for (tier, (radius, foot, tip)) in
        [(2.5, 1.7, 6.0), (2.0, 3.8, 8.0), (1.45, 6.0, 9.6), (0.9, 8.0, 11.0)].into_iter().enumerate()
    {
        let hem: Vec<DVec3> = (0..8)
            .map(|i| {
                (heading(f64::from(i) * std::f64::consts::FRAC_PI_4 + tier as f64)
                    * radius
                    * [1.0, 0.7][i as usize % 2])
                    .extend(foot + 0.5 * f64::from(i % 2))
            })
            .collect();
        for i in 0..8 {
            let corner = |at: DVec3| {
                (at, at.truncate().normalize_or_zero().extend(0.6).normalize(), (at.truncate() + at.z) * 0.1)
            };
            let finish = Finish { openness: 170 + 25 * tier as u8, ..Pattern::Gravel.in_colour(Colour::WHITE) };
            mesh.fan([hem[i], hem[(i + 1) % 8], DVec3::Z * tip].map(corner), finish);
        }
        if tier == 0 {
            mesh.face(&[6, 4, 2, 0].map(|i| hem[i]), Pattern::Gravel.in_colour(Colour(0x707070)));
        }
    }
}
