//! A retaining wall as it is drawn and met: its face, coping, railing, buttress and plants.

use super::{Duty, LOWEST_DISTANT_M, PIECE_M, RetainingWall, SAFE_DROP_M};
use crate::config::Pattern;
use crate::construction::fronts::flowers::{LEAF, sprig};
use crate::construction::stencil::Stencil;
use crate::construction::{Detail, Meshes, Obstacle};
use crate::geom::Point;
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::noise::Seed;
use glam::DVec3;

const COPING_M: Point = Point::new(0.32, 0.1);
const GUARD_HEIGHT_M: f64 = 1.0;
/// A wall that is higher than this has buttresses, and more hangs over it.
const TALL_M: f64 = 2.8;
/// A buttress's width, and how far its foot stands out.
const BUTTRESS_M: Point = Point::new(0.7, 0.3);
const OVERGROWN_WHEN_TALL: f64 = 0.3;
const COPING: Finish = Pattern::Concrete.in_colour(Colour(0xB4AC9A));

impl RetainingWall {
    pub(in crate::construction) fn build(&self, detail: Detail, meshes: &mut Meshes) {
        if detail == Detail::Far && self.drop < LOWEST_DISTANT_M {
            return;
        }
        let has_coping = detail == Detail::Near && self.drop > 0.4 && self.stone.duty != Duty::Verge;
        let [a, b] = self.ends.map(|end| end + DVec3::Z * if has_coping { COPING_M.y } else { 0.0 });
        meshes.solid.face(&[a.with_z(self.bottom), b.with_z(self.bottom), b, a], self.stone.finish);
        if !has_coping {
            return;
        }
        let (back, down) =
            (((b - a).truncate().normalize().perp() * COPING_M.x).extend(0.0), DVec3::Z * -3.0 * COPING_M.y);
        meshes.solid.face(&[a, b, b + back, a + back], COPING);
        for (from, to) in [(b, b + back), (b + back, a + back), (a + back, a)] {
            meshes.solid.face(&[from + down, to + down, to, from], COPING);
        }
        if self.is_guarded {
            Stencil::Railing.panel(
                [a + back / 3.0, b + back / 3.0],
                GUARD_HEIGHT_M - COPING_M.y,
                Colour(0x24282A),
                &mut meshes.cutout,
            );
        }
        if self.is_dressed() {
            self.trail(&mut meshes.cutout);
        }
        if let Some(sides) = self.buttress() {
            self.build_buttress(sides, &mut meshes.solid);
        }
    }

    /// Its face, its buttress and its railing.
    pub fn obstacles(&self) -> Vec<Obstacle> {
        let mut obstacles = vec![Obstacle::ledge(self.ends, self.bottom)];
        if let Some([left, right]) = self.buttress() {
            let faces = [[left[2], left[1]], [left[1], right[1]], [right[1], right[2]]];
            obstacles.extend(faces.map(|top| Obstacle::ledge(top, self.bottom)));
        }
        if self.is_guarded {
            obstacles.push(Obstacle::fence(self.ends, GUARD_HEIGHT_M));
        }
        obstacles
    }

    /// Whether it may have a plant and a buttress.
    fn is_dressed(&self) -> bool {
        self.ends[0].distance(self.ends[1]) > PIECE_M / 2.0 && self.stone.duty == Duty::Garden
    }

    fn along(&self) -> Point {
        (self.ends[1] - self.ends[0]).truncate().normalize()
    }

    /// The two sides of the one that leans on its middle, each from its toe upwards.
    fn buttress(&self) -> Option<[[DVec3; 4]; 2]> {
        if self.drop <= TALL_M || !self.is_dressed() {
            return None;
        }
        let (middle, along) = (self.ends[0].midpoint(self.ends[1]), self.along());
        Some([-0.5, 0.5].map(|side| {
            let at = middle.truncate() + along * side * BUTTRESS_M.x;
            let toe = at - along.perp() * BUTTRESS_M.y;
            [toe.extend(self.bottom), toe.extend(middle.z - 1.1), at.extend(middle.z - 0.5), at.extend(self.bottom)]
        }))
    }

    fn build_buttress(&self, [left, right]: [[DVec3; 4]; 2], mesh: &mut MeshBuilder) {
        let stone = self.stone.finish.shaded(1.08);
        mesh.face(&[left[0], right[0], right[1], left[1]], stone);
        mesh.face(&[left[1], right[1], right[2], left[2]], COPING);
        mesh.face(&left, stone);
        mesh.face(&[right[3], right[2], right[1], right[0]], stone);
    }

    /// A plant that hangs from the top, and thins out downwards.
    fn trail(&self, mesh: &mut MeshBuilder) {
        const LONGEST_M: f64 = 3.0;
        let mut random = Seed(0).at(self.ends[0].truncate().as_ivec2()).stream();
        let chance = 0.5 * self.stone.overgrown + if self.drop > TALL_M { OVERGROWN_WHEN_TALL } else { 0.0 };
        if self.drop < SAFE_DROP_M || !random.chance(chance) {
            return;
        }
        let (root, along) = (self.ends[0].lerp(self.ends[1], random.between(0.2, 0.8)), self.along());
        let length = (random.between(0.45, 0.8) * self.drop).min(LONGEST_M);
        for _ in 0..4 + (4.0 * length) as u32 {
            let down = random.unit().powi(2);
            let off = along * random.within(1.0 - 0.7 * down) - along.perp() * random.between(0.15, 0.35);
            let facing = (along * random.within(0.5) - along.perp()).extend(random.between(0.0, 0.4));
            let colour = if random.chance(0.55) { self.stone.blossom } else { LEAF }.shaded(random.between(0.75, 1.0));
            sprig(root + off.extend(0.1 - down * length), facing, 1.5 - 0.6 * down, colour, mesh);
        }
    }
}
