//! The outside of a building that can be seen into.

use super::fronts::BAY_GLASS_M;
use super::holes::Hole;
use super::interior::CLEAR_GLASS;
use super::lettering::Lettering;
use super::structures::{self, convex_parts};
use super::{Batch, Constructor, Detail, Meshes, house_numbers, intrusions, landmarks, roof_access};
use crate::geom::Polygon;
use crate::mesh::{Class, ConvexSolid, MeshBuilder};
use crate::shell::exterior::{Doors, Shell, outward, solids_around};
use crate::shell::{Brief, Interior, SLAB_M, landmark};
use glam::DVec3;
use std::ops::Range;

/// Rooms are cleared this far into their floors and ceilings.
const INTO_SLAB_M: f64 = 0.05;
/// Paint and mouldings that cross an opening are cut away this far before its wall.
const SKIN_M: f64 = 0.03;

impl Constructor {
    /// One of the user's models has none, and nor has a building without a door.
    pub fn brief(&self, building: usize) -> Option<Brief> {
        let building = &self.plan.buildings[building];
        if building.is_landmark() {
            return landmark::brief(building, &solids_around(building, self));
        }
        Shell::of(building, self, Doors::All).brief(self)
    }

    /// What `build_alone` gives, with real windows and empty doorways on some floors. It is relative to `origin`, where
    /// its patterns start.
    pub fn build_opened(
        &self,
        building: usize,
        interior: &Interior,
        floors: Range<usize>,
        origin: DVec3,
    ) -> Vec<Batch> {
        let mut meshes = Meshes::new(origin);
        if self.plan.buildings[building].is_landmark() {
            self.raise(building, Detail::Near, &mut meshes);
            landmarks::open(&self.plan.buildings[building], interior, &mut meshes);
            return meshes.into_batches(&self.stock);
        }
        let mut cleared: Vec<ConvexSolid> = Vec::new();
        let mut clear = |inside: &Polygon, [level, ceiling]: [f64; 2]| {
            let heights = [level - INTO_SLAB_M, ceiling + INTO_SLAB_M];
            cleared.extend(convex_parts(inside).iter().map(|part| ConvexSolid::upright(part, heights)));
            meshes.floors.push((inside.clone(), level));
        };
        for (floor, storey) in interior.floors.iter().zip(&interior.brief.storeys).take(floors.end).skip(floors.start) {
            let claimed = floor.rooms.iter().flat_map(|room| &room.openings);
            meshes.holes.extend(claimed.map(|&i| Hole::of(&storey.openings[i], storey.level)));
            storey
                .insides
                .iter()
                .for_each(|inside| clear(inside, [storey.level, storey.level + storey.height - SLAB_M]));
        }
        for head in interior.stair_heads.iter().filter(|head| floors.contains(&head.floor)) {
            let level = head.landing.level;
            meshes
                .holes
                .extend(roof_access::doors(head).map(|it| Hole::rectangle(it.edge(), [level, level + it.size.y])));
            head.landing.rooms.iter().for_each(|room| clear(&room.outline, [level, room.ceiling]));
        }
        self.raise(building, Detail::Near, &mut meshes);
        let is_own = |object: u32| Class::of(object).0 == Class::Building;
        meshes.facades.cut_away(&cleared, is_own);
        cleared.extend(meshes.holes.iter().map(skin));
        meshes.solid.cut_away(&cleared, is_own);
        meshes.cutout.cut_away(&cleared, is_own);
        intrusions::cut_from_building(self, &self.plan.buildings[building], &mut meshes);
        structures::cut_away(&self.structures, self.plan.buildings[building].footprint.bounds(), &mut meshes);
        let (panes, mut lettering) = (self.bay_panes(&meshes), Lettering::new(&self.stock, meshes.origin));
        house_numbers::put_up(self, building, &mut lettering);
        meshes.into_batches(&self.stock).into_iter().chain(panes).chain(lettering.into_batches()).collect()
    }

    /// The glass of bay windows, and their painted windows, which fade as a room's do.
    fn bay_panes(&self, meshes: &Meshes) -> Vec<Batch> {
        let [mut painted, mut glass] = [(); 2].map(|()| MeshBuilder::new(meshes.origin));
        (painted.object, glass.object) = (meshes.facades.object, meshes.facades.object);
        for bay in &meshes.bay_panes {
            let (edge @ (a, b), heights) = bay.window();
            bay.draw(&Hole::rectangle(edge, heights).corners, &mut painted);
            let inward = -outward(edge) * BAY_GLASS_M;
            glass.wall(a + inward, b + inward, heights, CLEAR_GLASS);
        }
        let panes = [(painted, &self.stock.fading_facade), (glass, &self.stock.pane)].into_iter();
        panes.filter(|it| it.0.triangles() > 0).map(|(mesh, it)| Batch::new(mesh.build().into(), it.clone())).collect()
    }
}

/// It keeps within the hole, so that frames and thresholds stay whole.
fn skin(hole: &Hole) -> ConvexSolid {
    const INSET_M: f64 = 0.004;
    let ((a, b), out) = (hole.edge, outward(hole.edge) * SKIN_M);
    let (a, b) = (a.move_towards(b, INSET_M), b.move_towards(a, INSET_M));
    ConvexSolid::upright(&[a - out, a + out, b + out, b - out], [hole.heights[0] + INSET_M, hole.heights[1] - INSET_M])
}
