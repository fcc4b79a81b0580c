//! Window boxes, pots on walls, and climbers in flower.

use super::{Front, Window};
use crate::config::Pattern;
use crate::construction::Meshes;
use crate::construction::stencil::Stencil;
use crate::construction::trim::band;
use crate::geom::{Point, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::shell::exterior::chosen;
use glam::DVec3;

pub const LEAF: Colour = Colour(0x46662F);
const TERRACOTTA: Finish = Pattern::Plaster.in_colour(Colour(0xB0623C));
const BOX_M: f64 = 0.2;
/// The share of upper windows that have a box.
const BOXED: f64 = 0.7;

/// A card of leaves or petals, `size` across. It is lit as a bush's top is, and as if it were domed.
pub fn sprig(centre: DVec3, facing: DVec3, size: f64, colour: Colour, mesh: &mut MeshBuilder) {
    let (across, up) = facing.normalize().any_orthonormal_pair();
    let normal = (facing.normalize() + DVec3::Z * 0.8).normalize();
    let corner = |uv: Point| {
        let outward = across * (uv.x - 0.5) + up * (uv.y - 0.5);
        (centre + outward * size, (normal + 1.5 * outward).normalize(), uv)
    };
    mesh.fan([Point::ZERO, Point::X, Point::ONE, Point::Y].map(corner), Stencil::Sprig.in_colour(colour));
}

impl Front<'_> {
    pub(super) fn flowers(&self, windows: &[Window], meshes: &mut Meshes) {
        let (building, out) = (self.building, self.out());
        let blossom = chosen(building, "flowers", &building.style.blossoms);
        let mut random = building.seed.named("flowers").at(self.wall.edge.0.as_ivec2()).stream();
        for &Window { edge: (left, right), heights: [sill, _], floor, .. } in windows {
            if !random.chance(if floor == 0 { BOXED / 2.0 } else { BOXED }) {
                continue;
            }
            band((left, right), BOX_M, [sill - BOX_M, sill - 0.01], TERRACOTTA, &mut meshes.solid);
            for share in [0.15, 0.5, 0.85] {
                let at = (left.lerp(right, share) + out * BOX_M).extend(sill + random.between(0.0, 0.1));
                self.bloom(at, random.within(0.7), 0.58, blossom, &mut meshes.cutout);
            }
        }
        let is_bare = self.look.street_level.pattern == Pattern::Plaster && !self.look.has_shop();
        for bay in (1..self.bays()).filter(|_| is_bare) {
            let at = self.at(f64::from(bay), 0) + out * 0.13;
            let rim = building.base + random.between(1.9, 2.5);
            if rim > self.ground(at) + 1.5 {
                let pot = Pattern::Smooth.in_colour(self.look.upper.paint);
                meshes.solid.lathe(
                    at,
                    &ring::circle(at, 0.13, 5),
                    &[(0.0, rim - 0.24), (0.6, rim - 0.24), (1.0, rim)],
                    pot,
                );
                self.bloom(at.extend(rim + 0.16), random.within(0.7), 0.5, blossom, &mut meshes.cutout);
            }
        }
    }

    /// Leaves with petals before them, turned `lean` from the wall.
    fn bloom(&self, at: DVec3, lean: f64, size: f64, blossom: Colour, mesh: &mut MeshBuilder) {
        let facing = |lean: f64| (self.out() + self.out().perp() * lean).extend(0.35);
        sprig(at - DVec3::Z * 0.05, facing(-lean), size, LEAF, mesh);
        sprig(at + (self.out() * 0.07).extend(0.05), facing(lean), 0.72 * size, blossom, mesh);
    }

    /// It climbs between two bays, and spreads over the ground floor's lintels.
    pub(super) fn climber(&self, mesh: &mut MeshBuilder) {
        const STEP_M: f64 = 0.38;
        let building = self.building;
        let blossom = chosen(building, "climber", &building.style.blossoms);
        let mut random = building.seed.named("climber").stream();
        let (root, way) = if random.chance(0.5) { (0.1, 1.0) } else { (f64::from(self.bays()) - 0.1, -1.0) };
        let (root, along) = (self.at(root, 0), self.out().perp() * way);
        let (foot, crown) = (self.ground(root), building.level(1) - 0.1);
        let reach = random.between(0.35, 0.7) * self.wall.length().min(9.0);
        let stem = (1..((crown - foot) / STEP_M) as u32).map(|i| (root.extend(foot + STEP_M * f64::from(i)), 0.7));
        let arch = (0..(2.0 * reach / STEP_M) as u32).map(|i| {
            let gone = STEP_M * f64::from(i) / 2.0;
            ((root + along * gone).extend(crown), 1.5 - 0.7 * gone / reach)
        });
        for (at, size) in stem.chain(arch).filter(|_| crown > foot + 2.2) {
            let off = (self.out() * random.between(0.15, 0.4 * size) + along * random.within(0.12))
                .extend(random.within(0.3 * size));
            let facing = (self.out() + along * random.within(0.9)).extend(random.within(0.4));
            let is_flowering = at.z > foot + 1.5 && random.chance(0.7);
            sprig(
                at + off,
                facing,
                size,
                if is_flowering { blossom } else { LEAF }.shaded(random.between(0.8, 1.0)),
                mesh,
            );
        }
    }
}
