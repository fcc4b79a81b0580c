//! The decks, rails and parapets of a wall's balconies.

use super::Front;
use crate::config::Pattern;
use crate::construction::stencil::Stencil;
use crate::construction::trim::{IRON, band};
use crate::construction::{Detail, Meshes};
use crate::geom::ring;
use crate::mesh::MeshBuilder;
use crate::shell::exterior::{BalconyKind, WallBalcony};

const RAIL_M: f64 = 1.0;
const PARAPET_M: f64 = 0.95;
const DECK_M: f64 = 0.16;
const FIN_M: f64 = 0.14;
/// A rail across a window starts this far above the floor.
const SILL_M: f64 = 0.14;

impl Front<'_> {
    pub(super) fn balconies(&self, meshes: &mut Meshes) {
        for balcony @ WallBalcony { kind, rim, floors } in &self.wall.balconies {
            let level = self.building.level(floors.start);
            let mut rail = |side: usize, foot: f64| {
                Stencil::Railing.panel(
                    [rim[side], rim[side + 1]].map(|it| it.extend(foot)),
                    RAIL_M,
                    IRON,
                    &mut meshes.cutout,
                );
            };
            match kind {
                BalconyKind::Rail => rail(1, level + SILL_M),
                BalconyKind::Railed => {
                    (0..3).for_each(|side| rail(side, level));
                    band(
                        (rim[0], rim[3]),
                        kind.depth() + 0.05,
                        [level - DECK_M, level],
                        self.look.trim,
                        &mut meshes.solid,
                    );
                }
                BalconyKind::Band => self.stack(balcony, &mut meshes.solid),
            }
        }
    }

    fn stack(&self, WallBalcony { kind, rim, floors }: &WallBalcony, mesh: &mut MeshBuilder) {
        let (building, out, concrete) = (self.building, self.out(), self.look.trim);
        for floor in floors.start..=floors.end {
            let (level, is_roof) = (building.level(floor), floor == floors.end);
            let heights = [level - DECK_M, if is_roof { level } else { level + PARAPET_M }];
            mesh.wall(
                rim[1],
                rim[2],
                heights,
                if is_roof { concrete } else { Pattern::Concrete.in_colour(self.look.accent) },
            );
            mesh.face(&rim.map(|corner| corner.extend(level)), concrete);
            if self.detail != Detail::Far {
                mesh.wall(rim[2], rim[1], heights, concrete);
                mesh.face(&[3, 2, 1, 0].map(|i| rim[i].extend(heights[0])), concrete);
            }
        }
        let (heights, depth) =
            ([building.level(floors.start) - DECK_M - 0.02, building.level(floors.end) + 0.02], kind.depth() + 0.04);
        for end in [rim[0], rim[3]] {
            mesh.solid(&ring::rectangle(end + out * depth / 2.0, (depth, FIN_M).into(), out), heights, concrete);
        }
    }
}
