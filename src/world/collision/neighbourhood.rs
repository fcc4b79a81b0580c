//! What a collider remembers of the cells near the walker, and of the obstacles that are nearest of all.

use super::obstacles::{Obstacles, Tread, is_between};
use super::{Collider, MOST_CACHED};
use crate::city::Building;
use crate::construction::{Areas, CELL_M, Form, Obstacle};
use crate::countryside::Locality;
use crate::geom::{Bounds, Point, line};
use crate::mesh::Class;
use glam::IVec2;

pub struct Neighbourhood {
    pub areas: Areas,
    obstacles: Obstacles,
    pub treads: Vec<Tread>,
    pub country: Option<Locality>,
}

/// The obstacles that may reach into a small area. A body asks about one place many times.
pub struct Shortlist {
    area: Bounds,
    on_the_ground: Vec<Obstacle>,
    structures: Vec<Obstacle>,
    buildings: Vec<Obstacle>,
}

impl Collider {
    /// The walls and furniture within `reach` of a point, between two heights.
    pub(super) fn obstacles_near(&mut self, point: Point, reach: f64, [bottom, top]: [f64; 2]) -> Vec<Obstacle> {
        const SHORTLISTED_M: f64 = 3.0;
        let wanted = Bounds::around(point, reach);
        let near = match self.shortlist.take() {
            Some(known) if known.area.contains(wanted.min) && known.area.contains(wanted.max) => known,
            _ => self.obstacles_in(wanted.grown(SHORTLISTED_M)),
        };
        // What stands on the ground has been cut out of a structure's headroom.
        let lists = match self.builder.city.structures.around(point.extend(bottom)).map(|slab| slab.form) {
            None => [&near.on_the_ground[..], &near.structures, &near.buildings],
            Some(Form::Tunnel) => [&[], &near.structures[..], &[]],
            Some(_) => [&[], &near.structures[..], &near.buildings],
        };
        let is_in_the_way = |obstacle: &&Obstacle| {
            let distance = line::closest_on_segment(obstacle.ends[0], obstacle.ends[1], point).distance(point);
            distance < obstacle.radius + reach && is_between(obstacle, [bottom, top])
        };
        let found = lists.into_iter().flatten().filter(is_in_the_way).copied().collect();
        self.shortlist = Some(near);
        found
    }

    fn obstacles_in(&mut self, area: Bounds) -> Shortlist {
        let is_near = |it: &Obstacle| it.bounds().meets(area);
        let mut near = Shortlist { area, on_the_ground: Vec::new(), structures: Vec::new(), buildings: Vec::new() };
        for solid in self.builder.city.buildings_near(area).flat_map(Building::solids) {
            let wall = |(a, b)| Obstacle { class: Class::Building, ends: [a, b], radius: 0.0, heights: solid.heights };
            near.buildings.extend(solid.outline.edges().map(wall).filter(is_near));
        }
        self.trim();
        for cell in area.grown(self.overhang()).cells(CELL_M) {
            let Obstacles { own, shared, structures } = &self.neighbourhood(cell).obstacles;
            near.on_the_ground.extend(own.iter().chain(shared).copied().filter(is_near));
            near.structures.extend(structures.iter().copied().filter(is_near));
        }
        near
    }

    /// How far beyond its cell an obstacle may reach.
    fn overhang(&self) -> f64 {
        if self.builder.city.structures.slabs().is_empty() { 5.0 } else { 20.0 }
    }

    pub(super) fn cell(&mut self, point: Point) -> &Neighbourhood {
        self.trim();
        self.neighbourhood((point / CELL_M).floor().as_ivec2())
    }

    fn trim(&mut self) {
        if self.cells.len() > MOST_CACHED {
            self.cells.clear();
        }
    }

    fn neighbourhood(&mut self, cell: IVec2) -> &Neighbourhood {
        let (builder, city) = (&self.builder, &self.builder.city);
        self.cells.entry(cell).or_insert_with(|| {
            let areas = city.areas(cell);
            let country = city.country.as_ref().map(|country| country.locality(areas.cell));
            let (treads, mut obstacles) = (Tread::all_in(city, areas.cell), Obstacles::new(builder, cell, &areas));
            obstacles.shared.extend(treads.iter().flat_map(|tread| tread.sides(city)));
            Neighbourhood { areas, obstacles, treads, country }
        })
    }
}
