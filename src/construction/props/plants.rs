//! Shrubs, conifers, and the trees whose crowns are boughs of leaves. Each copy's tint colours the leaves.

use crate::config::Pattern;
use crate::construction::stencil::Stencil;
use crate::geom::heading;
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::noise::Seed;
use glam::{DVec2, DVec3};

const BARK: Finish = bark(0x55483A);

pub const fn bark(colour: u32) -> Finish {
    Pattern::Gravel.in_colour(Colour(colour)).untinted()
}

/// The ellipsoid that holds a plant's leaves.
#[derive(Clone, Copy)]
struct Crown {
    centre: DVec3,
    radii: DVec3,
}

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
            let facing = (outward / self.radii).normalize()
                + DVec3::new(random.within(0.8), random.within(0.8), random.within(0.8));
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

/// How a kind of tree grows. Lengths are metres.
pub struct Habit {
    bark: Finish,
    /// The joints of the trunk, up to its fork: east, height and radius.
    trunk: &'static [(f64, f64, f64)],
    /// The middle and the radius of each bough.
    boughs: &'static [(f64, f64, f64, f64)],
    /// A bough's height over its width.
    flatness: f64,
    sprays_a_bough: usize,
    /// What holds all the boughs.
    crown: Crown,
    /// The share of the crown that no light gets through.
    heart: f64,
}

const fn crown(east: f64, height: f64, radius: f64, half_height: f64) -> Crown {
    Crown { centre: DVec3::new(east, 0.0, height), radii: DVec3::new(radius, radius, half_height) }
}

pub const LIME: Habit = Habit {
    bark: BARK,
    trunk: &[(0.0, -0.4, 0.24), (0.08, 3.3, 0.16)],
    boughs: &[
        (0.2, 0.1, 8.0, 1.9),
        (1.7, 0.3, 5.9, 1.75),
        (-0.9, 1.5, 6.5, 1.8),
        (-1.2, -1.3, 5.5, 1.65),
        (0.7, -1.5, 7.0, 1.4),
    ],
    flatness: 0.85,
    sprays_a_bough: 11,
    crown: crown(0.0, 6.4, 3.1, 3.2),
    heart: 0.45,
};

pub const PLANE: Habit = Habit {
    bark: Pattern::Flags.in_colour(Colour(0x9A9278)).untinted(),
    trunk: &[(0.0, -0.4, 0.33), (0.03, 0.7, 0.24), (0.12, 4.1, 0.2)],
    boughs: &[
        (0.5, 0.4, 9.5, 2.0),
        (2.4, 0.5, 7.3, 1.85),
        (0.1, 2.4, 7.7, 1.8),
        (-2.3, 0.8, 6.9, 1.8),
        (-1.4, -1.7, 8.4, 1.85),
        (1.2, -2.2, 6.7, 1.7),
    ],
    flatness: 0.72,
    sprays_a_bough: 10,
    crown: crown(0.0, 7.9, 3.8, 3.0),
    heart: 0.4,
};

pub const BIRCH: Habit = Habit {
    bark: Pattern::Boards.in_colour(Colour(0xD2CEC2)).untinted(),
    trunk: &[(0.0, -0.4, 0.17), (0.15, 3.2, 0.12), (0.05, 5.2, 0.09)],
    boughs: &[
        (0.1, 0.0, 9.6, 0.95),
        (0.6, 0.4, 8.1, 1.15),
        (-0.7, -0.3, 7.4, 1.2),
        (0.4, -1.0, 6.1, 1.2),
        (-0.6, 1.0, 5.8, 1.15),
        (1.2, 0.4, 5.1, 1.0),
    ],
    flatness: 1.35,
    sprays_a_bough: 9,
    crown: crown(0.1, 7.1, 1.9, 3.7),
    heart: 0.25,
};

pub const STONE_PINE: Habit = Habit {
    bark: Pattern::Rubble.in_colour(Colour(0x74523E)).untinted(),
    trunk: &[(0.0, -0.4, 0.32), (0.15, 3.4, 0.25), (0.6, 6.6, 0.21)],
    boughs: &[
        (0.7, 0.1, 10.7, 2.3),
        (3.5, 0.4, 9.7, 1.8),
        (2.0, 2.7, 9.9, 1.9),
        (-0.9, 2.4, 9.6, 1.8),
        (-2.2, -0.2, 9.8, 1.85),
        (-0.6, -2.6, 9.5, 1.75),
        (2.2, -2.3, 10.0, 1.9),
    ],
    flatness: 0.42,
    sprays_a_bough: 10,
    crown: crown(0.7, 10.0, 4.6, 1.4),
    heart: 0.8,
};

pub const OLIVE: Habit = Habit {
    bark: Pattern::Rubble.in_colour(Colour(0x6B6354)).untinted(),
    trunk: &[(0.0, -0.4, 0.36), (0.14, 0.6, 0.22), (-0.08, 1.2, 0.2), (0.05, 1.8, 0.22)],
    boughs: &[
        (0.1, 0.2, 4.7, 1.2),
        (1.35, 0.2, 3.7, 1.15),
        (-0.5, 1.3, 3.9, 1.1),
        (-1.3, -0.5, 3.6, 1.15),
        (0.4, -1.3, 4.0, 1.05),
    ],
    flatness: 0.75,
    sprays_a_bough: 10,
    crown: crown(0.0, 4.0, 2.2, 1.6),
    heart: 0.4,
};

impl Habit {
    fn boughs(&self) -> impl Iterator<Item = Crown> {
        let shape = DVec3::new(1.0, 1.0, self.flatness);
        self.boughs.iter().map(move |&(x, y, z, radius)| Crown { centre: DVec3::new(x, y, z), radii: shape * radius })
    }

    pub fn wood(&self, mesh: &mut MeshBuilder) {
        let joint = |i: usize| (DVec3::new(self.trunk[i].0, 0.0, self.trunk[i].1), self.trunk[i].2);
        for i in 1..self.trunk.len() {
            mesh.rod(joint(i - 1), joint(i), 6, self.bark);
        }
        let (fork, radius) = joint(self.trunk.len() - 1);
        for bough in self.boughs() {
            mesh.rod((fork - DVec3::Z * 0.3, 0.75 * radius), (bough.centre, 0.03), 3, self.bark);
        }
        self.crown.ball(self.heart, 0.55, mesh);
    }

    pub fn leaves(&self, mesh: &mut MeshBuilder) {
        self.boughs().for_each(|bough| bough.sprays(self.sprays_a_bough, mesh));
    }

    pub fn distant(&self, mesh: &mut MeshBuilder) {
        let Crown { centre, radii } = self.crown;
        self.crown.ball(1.1, 0.85, mesh);
        let radius = self.trunk[0].2;
        mesh.rod((DVec3::NEG_Z, 1.2 * radius), (centre - DVec3::Z * 0.7 * radii.z, 0.9 * radius), 3, self.bark);
    }
}

/// A cypress's radius at each height.
const SPINDLE: [(f64, f64); 7] =
    [(0.0, 0.5), (0.7, 0.9), (0.95, 2.6), (0.9, 5.0), (0.66, 7.6), (0.34, 9.9), (0.0, 11.8)];

/// Turns a profile, with a little unevenness.
fn spindle(sides: usize, profile: &[(f64, f64)], shade: f64, mesh: &mut MeshBuilder) {
    let corner = |(step, side): (usize, usize)| {
        let ((radius, height), side) = (profile[step], side % sides);
        let outward = heading((side as f64 + 0.3 * step as f64) * std::f64::consts::TAU / sides as f64);
        let at = outward * radius * (0.88 + 0.24 * Seed(step as u64).numbered(side as u64).unit());
        (at.extend(height), outward.extend(0.3).normalize(), DVec2::new(at.x + at.y, 0.3 * height) * 0.3)
    };
    for (step, side) in (1..profile.len()).flat_map(|step| (0..sides).map(move |side| (step, side))) {
        let openness = (170.0 + 7.0 * profile[step].1) as u8;
        let finish = Finish { openness, ..Pattern::Gravel.in_colour(Colour::WHITE.shaded(shade)) };
        let mut corners = [(step - 1, side), (step - 1, side + 1), (step, side + 1), (step, side)].map(corner).to_vec();
        corners.dedup_by_key(|corner| corner.0);
        mesh.fan(corners, finish);
    }
}

pub fn cypress(mesh: &mut MeshBuilder) {
    mesh.rod((DVec3::NEG_Z * 0.4, 0.17), (DVec3::Z, 0.13), 4, BARK);
    spindle(6, &SPINDLE, 0.8, mesh);
}

/// Tufts that roughen a cypress's outline.
pub fn cypress_leaves(mesh: &mut MeshBuilder) {
    const TUFTS_A_STEP: u32 = 8;
    let mut random = Seed(7).stream();
    for (pair, tuft) in SPINDLE[1..].windows(2).flat_map(|pair| (0..TUFTS_A_STEP).map(move |tuft| (pair, tuft))) {
        let (radius, height) =
            DVec2::from(pair[0]).lerp(pair[1].into(), f64::from(tuft) / f64::from(TUFTS_A_STEP)).into();
        let outward = heading(f64::from(tuft) * 2.4 + pair[0].1);
        let across = heading(random.within(0.6)).rotate(outward.perp()) * (0.5 + 1.1 * radius);
        let corner = |uv: DVec2| {
            let at = outward * 0.9 * radius + across * (uv.x - 0.5);
            (at.extend(height + 2.6 * (uv.y - 0.4)), at.normalize().extend(0.3).normalize(), uv)
        };
        let finish = Stencil::Leaves.in_colour(Colour::WHITE.shaded(random.between(0.8, 1.0)));
        mesh.fan([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(corner), finish);
    }
}

pub fn distant_cypress(mesh: &mut MeshBuilder) {
    spindle(4, &[(0.7, -0.5), (1.3, 3.6), (0.85, 8.0), (0.0, 12.0)], 0.85, mesh);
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
