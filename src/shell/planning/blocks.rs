//! A floor of an apartment block, and the ground floor of any building with shops.

use super::corridors::{Corridors, Service};
use super::division::{UNFIT, divided, spaces};
use super::homes::{Home, entrance_width};
use super::household::Programme;
use super::sketch::Sketch;
use super::space::{Borders, Segment, Space};
use crate::geom::Polygon;
use crate::noise::Random;
use crate::shell::{OpeningKind, RoomUse};

const SMALLEST_APARTMENT_M2: f64 = 24.0;

/// The ways that a floor's cores and street doors have in common.
pub struct CommonWays<'a> {
    /// The access of each core.
    pub landings: &'a [Vec<Segment>],
    pub width: f64,
    /// The least width of a way in from the street.
    pub lobby_width: f64,
    /// Whether they go on to serve the windows, and not only the doors, and how far short of one they may stop.
    pub serves_windows: bool,
    pub slack: f64,
}

impl CommonWays<'_> {
    /// Adds them to the sketch. Returns the spaces beside them, and the borders of those.
    pub fn lay(&self, areas: &[Polygon], borders: &Borders, sketch: &mut Sketch) -> (Vec<Space>, Borders) {
        let service = Service { width: self.width, least_depth: 3.9, most_depth: 11.0, slack: self.slack };
        let doors = || borders.apertures.iter().filter(|it| it.kind == OpeningKind::StreetDoor);
        let (mut ways, mut rest): (Vec<Polygon>, Vec<Polygon>) = (Vec::new(), Vec::new());
        for area in areas {
            let mut corridors = Corridors::new(area, &borders.apertures, service);
            self.landings.iter().for_each(|landing| corridors.start_from(landing));
            for door in doors() {
                let width = entrance_width(door).max(self.lobby_width);
                if self.landings.is_empty() {
                    corridors.start_at(door.middle(), door.inward(), width, 1.5 * width);
                } else {
                    corridors.join(door.middle(), door.inward(), width, &borders.access);
                }
            }
            if self.serves_windows {
                corridors.serve_windows();
            }
            let built = corridors.build();
            ways.extend(built.0);
            rest.extend(built.1);
        }
        let borders = borders.clone().with_access(&ways);
        for way in ways {
            let is_lobby = doors().any(|door| way.has_edge_within(door.middle(), 0.1));
            sketch.add(way, if is_lobby { RoomUse::Lobby } else { RoomUse::Corridor }, None);
        }
        (spaces(&rest, &borders), borders)
    }
}

/// Divides spaces into homes of about an area, and each of those into rooms.
pub fn apartments(spaces: Vec<Space>, borders: &Borders, usual_area: f64, random: &mut Random, sketch: &mut Sketch) {
    let cost = |space: &Space| apartment_cost(space, usual_area);
    for space in divided(spaces, borders, cost) {
        if !space.is_lit() || space.area < SMALLEST_APARTMENT_M2 && space.windows < 3 {
            sketch.add(space.outline.into(), RoomUse::Store, None);
            continue;
        }
        let own = borders.around(&space.outline);
        let (common, borders) = (own.access, Borders { apertures: own.apertures, access: Vec::new() });
        Home { programme: Programme::WHOLE_HOME, borders: &borders, unit: sketch.new_unit() }
            .as_an_apartment(&space, &common, random, sketch);
    }
}

fn apartment_cost(space: &Space, usual_area: f64) -> f64 {
    const FLOOR_PER_WINDOW_M2: f64 = 24.0;
    const LONGEST_ASPECT: f64 = 2.8;
    /// What makes two small homes worth more than a large one.
    const EXTRA_HOME: f64 = 1.2;
    if space.area < SMALLEST_APARTMENT_M2 || !space.is_lit() || !space.has_access() {
        return if space.area > 3.0 * usual_area { UNFIT / 3.0 } else { UNFIT };
    }
    let homes = space.area / usual_area;
    let misfit = if homes < 1.0 {
        9.0 * (1.0 - homes).powi(2)
    } else {
        3.2 * (homes - 1.0) * (homes - 1.0).min(1.0 + 0.05 * homes)
    };
    let darkness = (space.area / space.windows as f64 - FLOOR_PER_WINDOW_M2).max(0.0);
    let few_windows = [0.0, 2.5, 0.8, 0.0][space.windows.min(3)];
    let lankness = (space.length / space.width - LONGEST_ASPECT).max(0.0);
    misfit
        + 0.9 * lankness
        + 0.1 * darkness
        + few_windows
        + 0.35 * space.reflex_corners as f64
        + 1.2 * (4.0 - space.width).max(0.0)
        - EXTRA_HOME
}
