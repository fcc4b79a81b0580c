//! The fences, walls and furniture of one cell, as the walker meets them and as exports give them.

use crate::city::KERB_HEIGHT_M;
use crate::construction::{Areas, Detail, GUARD_HEIGHT_M, GUARD_RAIL_HEIGHT_M, RAILING_HEIGHT_M};
use crate::geom::Point;
use crate::mesh::Class;
use crate::world::World;
use crate::world::country::FINEST_LEVEL;
use crate::world::landscape::Tile;
use crate::world::pieces::Builder;
use glam::{DVec3, IVec2};

/// A walker passes over an obstacle that is no higher.
pub const LOW_OBSTACLE_M: f64 = 0.5;
const FENCE_RADIUS_M: f64 = 0.1;

/// An upright slab with rounded ends.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub class: Class,
    pub ends: [Point; 2],
    pub radius: f64,
    pub heights: [f64; 2],
}

impl Obstacle {
    fn fence(feet: [DVec3; 2], height: f64) -> Self {
        Self {
            class: Class::Fence,
            ends: feet.map(DVec3::truncate),
            radius: FENCE_RADIUS_M,
            heights: [feet[0].z.min(feet[1].z), feet[0].z.max(feet[1].z) + height],
        }
    }
}

pub struct Obstacles {
    /// Those on the ground that no other cell has.
    pub own: Vec<Obstacle>,
    /// Those on the ground that every cell has which they may reach into.
    pub shared: Vec<Obstacle>,
    /// The walls and piers of ramps, decks, cuttings and tunnels. No other cell has them.
    pub structures: Vec<Obstacle>,
}

impl Obstacles {
    pub(super) fn new(builder: &Builder, cell: IVec2, areas: &Areas) -> Self {
        let barriers = builder.city.structure_barriers(areas.cell).into_iter();
        let structures = barriers.map(|it| Obstacle {
            class: Class::Structure,
            ends: it.ends,
            radius: it.radius,
            heights: it.heights,
        });
        let mut shared = shared(builder, areas);
        shared.extend(rural(builder, cell));
        Self { own: own(builder, areas), shared, structures: structures.collect() }
    }
}

impl World {
    /// Each obstacle of the world is in one cell's.
    pub(crate) fn obstacles_of(&self, cell: IVec2) -> Obstacles {
        let areas = self.builder.city.areas(cell);
        let mut obstacles = Obstacles::new(&self.builder, cell, &areas);
        obstacles.shared.retain(|it| areas.cell.owns(it.ends[0].midpoint(it.ends[1])));
        obstacles
    }
}

fn own(builder: &Builder, areas: &Areas) -> Vec<Obstacle> {
    let (city, mut obstacles) = (&builder.city, Vec::new());
    for placement in city.furniture(areas) {
        let ((ends, radius, height), foot) = (placement.obstacle(), placement.at.z);
        obstacles.push(Obstacle { class: placement.prop.class(), ends, radius, heights: [foot, foot + height] });
    }
    let guarded = city.retaining_walls(areas, Detail::Near).into_iter().filter(|wall| wall.is_guarded);
    obstacles.extend(guarded.map(|wall| Obstacle::fence(wall.ends, GUARD_HEIGHT_M)));
    obstacles.extend(areas.dressing.barriers.iter().map(|barrier| Obstacle::fence(barrier.ends, barrier.height)));
    obstacles.extend(city.guard_rails(areas).into_iter().map(|feet| Obstacle::fence(feet, GUARD_RAIL_HEIGHT_M)));
    obstacles
}

fn shared(builder: &Builder, areas: &Areas) -> Vec<Obstacle> {
    /// A railing stands on a kerb, this far in from its edge.
    const INSET_M: f64 = 0.12;
    let (city, mut obstacles) = (&builder.city, Vec::new());
    for (a, b) in areas.railings() {
        let deck = city.height(a + (b - a).normalize().perp() * INSET_M);
        obstacles.push(Obstacle::fence([a.extend(deck), b.extend(deck)], RAILING_HEIGHT_M + KERB_HEIGHT_M));
    }
    for run in city.yards_near(areas.cell).flat_map(|yard| yard.fence(city)) {
        obstacles.extend(run.pieces(city).into_iter().map(|feet| Obstacle::fence(feet, run.height())));
    }
    for it in city.landmark_barriers(areas.cell) {
        obstacles.push(Obstacle { class: Class::Structure, ends: it.ends, radius: it.radius, heights: it.heights });
    }
    for (feet, height) in city.bay_windows_near(areas.cell) {
        obstacles.push(Obstacle { class: Class::Wall, ..Obstacle::fence(feet, height) });
    }
    obstacles
}

/// Farms' walls have no thickness, and trunks, lamps, bales and sheep no length.
fn rural(builder: &Builder, cell: IVec2) -> Vec<Obstacle> {
    let slabs = builder.with_patch(Tile { level: FINEST_LEVEL, cell: cell.into() }, Detail::Near, |it| it.slabs());
    let obstacle = |(ends, radius, heights): ([Point; 2], f64, [f64; 2])| {
        let class = if radius == 0.0 {
            Class::Building
        } else if ends[0] == ends[1] {
            Class::Furniture
        } else {
            Class::Fence
        };
        Obstacle { class, ends, radius, heights }
    };
    slabs.into_iter().flatten().map(obstacle).collect()
}
