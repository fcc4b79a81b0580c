//! Tunnels and flyovers on the map: the first grey with broken edges, and the second outlined, over all else.

use super::{Colour, Layer, Map, Shape};
use crate::city::{CityPlan, Paved, Roadway, Street};
use crate::geom::{Point, line};

const TUNNEL: Colour = 0xD3D0CB;
const TUNNEL_EDGE: Colour = 0x77736C;
/// For roads, and for paths.
const FLYOVERS: [Colour; 2] = [0xE2BF7C, 0xF1E3C4];
const PARAPET: Colour = 0x4A453E;
const DASH_PIXELS: f64 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Tunnel,
    Ground,
    Flyover,
}

/// An intersection has its arms' level, if they agree.
pub fn of(plan: &CityPlan, paved: Paved) -> Level {
    let level = |street: &Street| match street {
        _ if street.is_at_grade => Level::Ground,
        _ if street.tunnel => Level::Tunnel,
        _ if street.bridge => Level::Flyover,
        _ => Level::Ground,
    };
    match paved {
        Paved::Street(i) => level(&plan.streets[i]),
        Paved::Intersection(i) => {
            let arms = plan.intersections[i].arms_off_grade.iter().map(|&arm| level(&plan.streets[arm]));
            arms.reduce(|a, b| if a == b { a } else { Level::Ground }).unwrap_or(Level::Ground)
        }
    }
}

fn roadways(plan: &CityPlan, level: Level) -> impl Iterator<Item = &Roadway> {
    plan.roadways.iter().filter(move |roadway| of(plan, roadway.of) == level)
}

impl Map {
    pub(super) fn draw_tunnels(&mut self, plan: &CityPlan) {
        self.fill("tunnels", TUNNEL, roadways(plan, Level::Tunnel).map(|it| (Some(&it.id), &it.outline)));
    }

    /// With the edges of tunnels, which show through buildings.
    pub(super) fn draw_flyovers(&mut self, plan: &CityPlan) {
        let dashes = self.edges(plan, Level::Tunnel).iter().flat_map(|edge| dashes(edge)).collect();
        self.stroke("tunnel-edges", (TUNNEL_EDGE, 0.9), dashes);
        let is_path = |roadway: &Roadway| match roadway.of {
            Paved::Street(i) => !plan.streets[i].class.carries_cars(),
            Paved::Intersection(i) => {
                !plan.intersections[i].arms_off_grade.iter().any(|&arm| plan.streets[arm].class.carries_cars())
            }
        };
        for (name, on_foot) in [("flyovers", false), ("footbridges", true)] {
            let (own, colour) = (roadways(plan, Level::Flyover), FLYOVERS[usize::from(on_foot)]);
            let own = own.filter(|it| is_path(it) == on_foot).map(|it| (Some(&it.id), &it.outline));
            self.fill(name, colour, own).stroke = Some((colour, 0.7));
        }
        self.stroke("parapets", (PARAPET, 1.1), self.edges(plan, Level::Flyover));
    }

    fn stroke(&mut self, name: &str, pen: (Colour, f64), lines: Vec<Vec<Point>>) {
        let shapes = if lines.is_empty() { Vec::new() } else { vec![Shape { id: None, lines }] };
        self.layers.push(Layer { name: name.into(), fill: None, stroke: Some(pen), shapes });
    }

    /// Both kerbs of each street at a level, in pixels.
    fn edges(&self, plan: &CityPlan, level: Level) -> Vec<Vec<Point>> {
        let mut edges = Vec::new();
        for (_, street) in plan.streets.iter().enumerate().filter(|&(i, _)| of(plan, Paved::Street(i)) == level) {
            let middle = line::slice(&street.flat_points(), street.mouths[0], street.mouths[1]);
            for side in [-0.5, 0.5] {
                edges.push(line::shifted(&middle, side * street.width).into_iter().map(|it| self.pixel(it)).collect());
            }
        }
        edges
    }
}

fn dashes(edge: &[Point]) -> impl Iterator<Item = Vec<Point>> {
    let length = line::length(edge);
    let count = (length / (2.0 * DASH_PIXELS)).ceil();
    (0..count as u32).map(move |i| [0.2, 0.8].map(|it| line::walk(edge, (f64::from(i) + it) * length / count).0).into())
}
