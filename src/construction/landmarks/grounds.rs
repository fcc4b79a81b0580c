//! What lies round a landmark: its forecourt, its terrace, the steps up to both, and their parapets.

use super::{churchyard, terrace_wall};
use crate::city::landmark::{Landmark, PLINTH_M};
use crate::city::{Building, Flat, KERB_HEIGHT_M};
use crate::config::{LandmarkKind, Pattern};
use crate::construction::ground::PAINT_LIFT_M;
use crate::construction::stoop::Stoop;
use crate::construction::terraces::Terrace;
use crate::construction::{Constructor, Detail, Meshes, Obstacle};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Point, Polygon, line, ring};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};

const RISER_M: f64 = 0.16;
const TREAD_M: f64 = 0.32;
/// The top of a terrace's steps is this far above it, and so covers the coping of its wall.
const OVER_COPING_M: f64 = 0.12;
/// A parapet guards any longer drop than this.
const SAFE_DROP_M: f64 = 0.75;
const PARAPET_M: Point = Point::new(0.34, 0.95);
const STONE: Finish = Pattern::Concrete.in_colour(Colour(0xB8B0A0));
const PARAPET: Finish = Pattern::Setts.in_colour(Colour(0xA09582));

const FLAGS: Finish = Pattern::Slabs.in_colour(Colour(0xBDB4A2));
const LAWN: Finish = Pattern::Lawn.in_colour(Colour(0x5E8438));

/// The way from a landmark's door to its gate.
pub struct Approach<'a> {
    pub building: &'a Building,
    pub landmark: &'a Landmark,
    pub door: Point,
    pub outward: Point,
}

impl<'a> Approach<'a> {
    pub fn new(building: &'a Building, landmark: &'a Landmark) -> Self {
        Self {
            building,
            landmark,
            door: building.door.truncate(),
            outward: landmark.axis.rotate(landmark.design.outward),
        }
    }

    pub fn spot(&self, right: f64, out: f64) -> Point {
        self.door + self.outward.perp() * right + self.outward * out
    }

    /// Between two distances out from the door.
    fn strip(&self, width: f64, [from, to]: [f64; 2]) -> Vec<Point> {
        ring::rectangle(self.spot(0.0, from.midpoint(to)), Point::new(to - from, width), self.outward)
    }

    /// Of the walk, and of the steps on it.
    pub fn width(&self) -> f64 {
        self.landmark.design.porch.x.clamp(3.0, 7.0)
    }

    pub fn terrace_level(&self) -> f64 {
        self.building.base - PLINTH_M
    }

    fn forecourt_level(&self) -> f64 {
        self.terrace_level() - self.landmark.terrace_height
    }

    /// The forecourt and the terrace, each with the height of its surface.
    pub fn levels(&self, flat: &Flat) -> [(Vec<Polygon>, f64); 2] {
        const BEYOND_M: f64 = 400.0;
        let before = [self.strip(BEYOND_M, [self.landmark.terrace_depth, BEYOND_M])];
        [
            (boolean::intersection(flat.outline.rings(), &before), self.forecourt_level()),
            (boolean::difference(flat.outline.rings(), &before), self.terrace_level()),
        ]
    }

    /// Those on the terrace, clear of the walls and the walk. Only some kinds have any.
    pub fn lawns(&self, terrace: &[Polygon]) -> Vec<Polygon> {
        use LandmarkKind::*;
        const PATH_M: f64 = 1.1;
        const BORDER_M: f64 = 0.5;
        if !self.landmark.is_spare && !matches!(self.landmark.design.kind, Church | Castle | Lighthouse) {
            return Vec::new();
        }
        let paths = boolean::offset(std::slice::from_ref(&self.building.tiers[0].outline), PATH_M, Corner::Sharp);
        let apron = self.strip(self.width() + 3.0, [-1.0, 100.0]);
        let within = boolean::offset(terrace, -BORDER_M, Corner::Sharp);
        let lawns = boolean::difference(rings(&within), rings(&paths).chain([&apron]));
        boolean::offset(&boolean::offset(&lawns, -BORDER_M, Corner::Sharp), BORDER_M, Corner::Sharp)
    }
}

pub fn terraces(building: &Building, flat: &Flat) -> Vec<Terrace> {
    let Some(landmark) = &building.landmark else { return Vec::new() };
    let mut terraces = Vec::new();
    for (outlines, surface) in Approach::new(building, landmark).levels(flat) {
        let level = surface - KERB_HEIGHT_M;
        let terrace = |outline: Polygon| Terrace {
            bounds: outline.bounds(),
            outline,
            level,
            flat: building.flat,
            is_doorway: true,
        };
        terraces.extend(outlines.into_iter().map(terrace));
    }
    terraces
}

/// From the door down to the terrace, and from there to the forecourt. Only a landmark's site has them.
pub fn steps(building: &Building) -> Option<Stoop> {
    let landmark = building.landmark.as_deref()?;
    let (approach, mut stoop) = (Approach::new(building, landmark), Stoop::default());
    let porch = if landmark.is_spare { Point::new(3.0, 1.0) } else { landmark.design.porch };
    let mut reach = 0.0;
    for step in (0..(PLINTH_M / RISER_M).round() as u32).map(f64::from) {
        reach = porch.y + TREAD_M * step;
        stoop
            .treads
            .push((approach.strip(porch.x + 2.0 * TREAD_M * step, [-0.05, reach]), building.base - RISER_M * step));
    }
    if landmark.terrace_height > 0.0 {
        let (edge, height) = (landmark.terrace_depth, landmark.terrace_height + OVER_COPING_M);
        let count = (height / RISER_M).round();
        for step in (0..count as u32).map(f64::from) {
            let from = if step == 0.0 { edge - 0.5 } else { reach };
            reach = edge + 0.1 + TREAD_M * step;
            let top = approach.forecourt_level() + height * (1.0 - step / count);
            stoop.treads.push((approach.strip(approach.width(), [from, reach]), top));
        }
    }
    stoop.way_down = vec![approach.door, approach.spot(0.0, reach + 0.5)];
    Some(stoop)
}

/// Along each edge of the forecourt and the terrace that has a drop beyond it, but for the head of the steps.
pub fn parapets(city: &Constructor, building: &Building, landmark: &Landmark) -> Vec<Obstacle> {
    const PIECE_M: f64 = 1.0;
    let approach = Approach::new(building, landmark);
    let mut parapets = Vec::new();
    for (outlines, level) in approach.levels(&city.plan.flats[building.flat]) {
        for (a, b) in outlines.iter().flat_map(Polygon::edges).filter(|(a, b)| a.distance(*b) > 0.3) {
            let inward = (b - a).normalize().perp();
            let is_open = |&post: &Point| {
                let is_on_the_way = inward.dot(approach.outward) < -0.5
                    && (post - approach.door).dot(approach.outward.perp()).abs() < approach.width() / 2.0;
                let outside = post.move_towards(a.midpoint(b), 0.1) - inward * 0.3;
                is_on_the_way || level - city.height(outside) - KERB_HEIGHT_M < SAFE_DROP_M
            };
            for run in line::densify(&[a, b], PIECE_M).split(is_open).filter(|run| run.len() > 1) {
                let ends = [run[0], run[run.len() - 1]].map(|end| end + inward * (PARAPET_M.x / 2.0 + 0.01));
                parapets.push(Obstacle::structure(ends, PARAPET_M.x / 2.0, [level, level + PARAPET_M.y]));
            }
        }
    }
    parapets
}

pub(super) fn build(city: &Constructor, number: usize, landmark: &Landmark, detail: Detail, meshes: &mut Meshes) {
    let building = &city.plan.buildings[number];
    let (approach, own) = (Approach::new(building, landmark), meshes.solid.object);
    meshes.label(Class::Ground.object(0));
    pave(&approach, &city.plan.flats[building.flat], meshes);
    meshes.label(Class::Sidewalk.object(0));
    // An ordinary building draws its own steps.
    for (outline, top) in city.stoop(number).treads.iter().filter(|_| !landmark.is_spare) {
        meshes.solid.prism(outline, [approach.forecourt_level() - 0.2, *top], STONE);
    }
    meshes.label(Class::Structure.object(0));
    let flat = &city.plan.flats[building.flat];
    for (outlines, level) in approach.levels(flat) {
        for edge in outlines.iter().flat_map(Polygon::edges) {
            terrace_wall::dress(city, edge, level, detail, &mut meshes.solid);
        }
    }
    if detail != Detail::Far {
        churchyard::build(&churchyard::headstones(building, landmark, flat), &mut meshes.solid);
        for Obstacle { ends: [a, b], heights: [foot, top], .. } in parapets(city, building, landmark) {
            let run = |grown: f64| {
                ring::rectangle(
                    a.midpoint(b),
                    Point::new(a.distance(b) - 0.02, PARAPET_M.x) + grown,
                    (b - a).normalize(),
                )
            };
            meshes.solid.prism(&run(0.0), [foot, top - 0.1], PARAPET);
            meshes.solid.solid(&run(0.1), [top - 0.1, top], STONE);
        }
    }
    meshes.label(own);
}

/// As the style paves a pedestrian street, with a flagged walk to the door, and lawns round the kinds that have them.
fn pave(approach: &Approach, flat: &Flat, meshes: &mut Meshes) {
    let Approach { building, landmark, .. } = approach;
    // It is laid in the landmark's own frame, so that the courses follow its walls.
    let mut paving = MeshBuilder::default();
    let mut lay = |areas: &[Polygon], level: f64, finish: Finish| {
        for triangle in areas.iter().flat_map(Polygon::triangles) {
            paving
                .face(&triangle.map(|it| landmark.to_design(it).extend(level + PAINT_LIFT_M - building.base)), finish);
        }
    };
    let walk = [approach.strip(approach.width(), [0.0, 100.0])];
    for (is_terrace, (outlines, level)) in [false, true].into_iter().zip(approach.levels(flat)) {
        let lawns = if is_terrace { approach.lawns(&outlines) } else { Vec::new() };
        lay(&lawns, level, LAWN);
        lay(&boolean::intersection(rings(&outlines), &walk), level, FLAGS);
        lay(
            &boolean::difference(rings(&outlines), rings(&lawns).chain(&walk)),
            level,
            building.style.streets.pedestrian.finish(),
        );
    }
    meshes.paint.append(&paving.build(), &super::to_world(building, landmark));
}
