//! The fences, walls and furniture of one cell, as the walker meets them and as exports give them.

use super::STEP_M;
use crate::city::KERB_HEIGHT_M;
use crate::construction::{Areas, Constructor, Detail, GUARD_RAIL_HEIGHT_M, Obstacle, RAILING_HEIGHT_M};
use crate::geom::{Bounds, Point, ring};
use crate::mesh::Class;
use crate::world::World;
use crate::world::country::FINEST_LEVEL;
use crate::world::landscape::Tile;
use crate::world::pieces::Builder;
use glam::IVec2;

/// A walker passes over an obstacle that is no higher.
pub const LOW_OBSTACLE_M: f64 = 0.5;

/// Those of the class `Ground` are the sides of what can be stood on.
pub struct Obstacles {
    /// Those on the ground that no other cell has.
    pub own: Vec<Obstacle>,
    /// Those on the ground that every cell has which they may reach into.
    pub shared: Vec<Obstacle>,
    /// The walls and piers of ramps, decks, cuttings and tunnels. No other cell has them.
    pub structures: Vec<Obstacle>,
}

/// A door step or a building's platform. It is solid down to the ground.
pub struct Tread {
    bounds: Bounds,
    outline: Vec<Point>,
    pub top: f64,
}

impl Obstacles {
    pub(super) fn new(builder: &Builder, cell: IVec2, areas: &Areas) -> Self {
        let (city, tile) = (&builder.city, Tile { level: FINEST_LEVEL, cell: cell.into() });
        let mut shared = shared(city, areas);
        shared.extend(builder.with_patch(tile, Detail::Near, |patch| patch.obstacles()).into_iter().flatten());
        Self { own: own(city, areas), shared, structures: city.structure_obstacles(areas.cell) }
    }
}

impl Tread {
    pub(super) fn all_in(city: &Constructor, area: Bounds) -> Vec<Self> {
        /// From a footprint.
        const WIDEST_PLATFORM_M: f64 = 8.0;
        let buildings = city.buildings_near(area.grown(WIDEST_PLATFORM_M));
        let platforms = buildings.filter_map(|building| Some((building.podium.as_ref()?, building.base)));
        let all = city.treads_near(area).map(|(outline, top)| (outline, *top)).chain(platforms);
        let near = all.filter(|(outline, _)| Bounds::of(outline).meets(area));
        near.map(|(outline, top)| Self { bounds: Bounds::of(outline), outline: outline.clone(), top }).collect()
    }

    pub(super) fn contains(&self, point: Point) -> bool {
        self.bounds.contains(point) && ring::contains(&self.outline, point)
    }

    /// There are none if it can be stepped on to from all round.
    pub(super) fn sides(&self, city: &Constructor) -> Vec<Obstacle> {
        let ground = self.outline.iter().map(|&corner| city.height(corner)).fold(self.top, f64::min);
        if self.top - ground < STEP_M {
            return Vec::new();
        }
        Obstacle::sides(Class::Ground, &self.outline, [ground, self.top]).collect()
    }
}

/// Whether it stops a body between two heights. A walker steps up on to ground that is higher than what it steps over.
pub(super) fn is_between(obstacle: &Obstacle, [bottom, top]: [f64; 2]) -> bool {
    let climbed = if obstacle.class == Class::Ground { STEP_M - LOW_OBSTACLE_M } else { 0.0 };
    obstacle.heights[1] - climbed > bottom && obstacle.heights[0] < top
}

impl World {
    /// Those that cells share are cut to this one, so that all the cells together have each once.
    pub(crate) fn obstacles_of(&self, cell: IVec2) -> Obstacles {
        let areas = self.builder.city.areas(cell);
        let mut obstacles = Obstacles::new(&self.builder, cell, &areas);
        obstacles.shared.retain_mut(|Obstacle { ends: [a, b], .. }| {
            let Some(span) = areas.cell.span_of(*a, *b) else { return false };
            [*a, *b] = span.map(|share| *a + (*b - *a) * share);
            areas.cell.owns(a.midpoint(*b))
        });
        obstacles
    }
}

fn own(city: &Constructor, areas: &Areas) -> Vec<Obstacle> {
    let mut obstacles: Vec<Obstacle> = city.furniture(areas).iter().map(Obstacle::from).collect();
    obstacles.extend(city.retaining_walls(areas, Detail::Near).iter().flat_map(|wall| wall.obstacles()));
    obstacles.extend(city.flight_obstacles(areas));
    obstacles.extend(areas.dressing.barriers.iter().map(|barrier| Obstacle::fence(barrier.ends, barrier.height)));
    obstacles.extend(city.guard_rails(areas).into_iter().map(|feet| Obstacle::fence(feet, GUARD_RAIL_HEIGHT_M)));
    obstacles
}

fn shared(city: &Constructor, areas: &Areas) -> Vec<Obstacle> {
    /// A railing stands on a kerb, this far in from its edge.
    const INSET_M: f64 = 0.12;
    let mut obstacles = Vec::new();
    for (a, b) in areas.railings() {
        let deck = city.height(a + (b - a).normalize().perp() * INSET_M);
        obstacles.push(Obstacle::fence([a.extend(deck), b.extend(deck)], RAILING_HEIGHT_M + KERB_HEIGHT_M));
    }
    for run in city.yards_near(areas.cell).flat_map(|yard| yard.fence(city)) {
        obstacles.extend(run.pieces(city).into_iter().map(|feet| Obstacle::fence(feet, run.height())));
    }
    obstacles.extend(city.landmark_obstacles(areas.cell));
    for (feet, height) in city.bay_windows_near(areas.cell) {
        obstacles.push(Obstacle { class: Class::Wall, ..Obstacle::fence(feet, height) });
    }
    obstacles.extend(city.porch_obstacles(areas.cell));
    obstacles.extend(city.stoops_near(areas.cell).flat_map(|stoop| stoop.obstacles()));
    obstacles.extend(city.pier_obstacles(areas));
    obstacles
}
