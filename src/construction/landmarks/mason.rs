//! What every kind of landmark is built with: walls, bands, and shapes on the face of a wall. Lengths are metres.

use super::floodlight;
use super::palette::Palette;
use crate::city::Building;
use crate::city::landmark::{Design, Manner, PLINTH_M, Part, regular_polygon};
use crate::construction::{Detail, Obstacle};
use crate::geom::{Point, ring};
use crate::mesh::{Finish, MeshBuilder};
use crate::noise::Seed;
use crate::scene::Light;
use crate::shell::landmark::{Elevations, Face};
use glam::DVec3;

/// The height of the terrace, and of the foot of anything that stands on it.
pub const GROUND: f64 = -PLINTH_M;
pub const FOOT: f64 = GROUND - 0.2;

pub struct Mason<'a> {
    pub design: &'a Design,
    pub palette: Palette,
    pub detail: Detail,
    pub seed: Seed,
    pub mesh: MeshBuilder,
    /// What is painted on the terrace.
    pub paint: MeshBuilder,
    pub obstacles: Vec<Obstacle>,
    pub floodlights: Vec<Light>,
    pub walls: Elevations<'a>,
}

impl<'a> Mason<'a> {
    pub fn new(building: &Building, design: &'a Design, walls: Elevations<'a>, detail: Detail) -> Self {
        Self {
            design,
            palette: Palette::of(building, design),
            detail,
            seed: building.seed.named("ornament"),
            mesh: MeshBuilder::default(),
            paint: MeshBuilder::default(),
            obstacles: Vec::new(),
            floodlights: Vec::new(),
            walls,
        }
    }

    /// How far an arcade, a portico or a canopy stands out. With its eaves, it stays within 3 m of the footprint.
    pub fn porch_depth(&self) -> f64 {
        const DEEPEST_M: f64 = 2.5;
        self.design.porch.y.min(DEEPEST_M)
    }

    pub fn is_far(&self) -> bool {
        self.detail == Detail::Far
    }

    pub fn is_near(&self) -> bool {
        self.detail == Detail::Near
    }

    pub fn is_gothic(&self) -> bool {
        self.design.manner == Manner::Gothic
    }

    pub fn is_modern(&self) -> bool {
        self.design.manner == Manner::Modern
    }

    pub fn eaves(&self, part: &Part) -> f64 {
        self.design.eaves(part)
    }

    /// A part's walls on their plinth, its cornice and its roof.
    pub fn body(&mut self, part: &Part) {
        let eaves = self.eaves(part);
        self.mesh.prism(&part.outline(0.0), [FOOT, eaves], self.palette.wall);
        if !self.is_far() {
            self.plinth(part);
        }
        if !self.is_far() && !self.is_modern() {
            self.band(part, [eaves - 0.6, eaves - 0.3], 0.12);
        }
        self.cap(part);
    }

    /// It leaves a gap for the door.
    fn plinth(&mut self, part: &Part) {
        const HEIGHT_M: f64 = 0.75;
        const OUT_M: f64 = 0.1;
        for face in Face::around(&part.outline(OUT_M)) {
            let (half, to_door) = (face.length / 2.0, self.design.door - face.middle);
            let has_door = (to_door.dot(face.outward()) + OUT_M).abs() < 0.01 && to_door.dot(face.along).abs() < half;
            let gap = (0.3 * self.design.porch.x).min(1.3);
            let door = to_door.dot(face.along);
            let runs = if has_door { vec![[-half, door - gap], [door + gap, half]] } else { vec![[-half, half]] };
            for [from, to] in runs {
                let (a, b) = (face.spot(from, 0.0), face.spot(to, 0.0));
                self.mesh.wall(a, b, [FOOT, HEIGHT_M], self.palette.plinth);
                let wall = |right: f64| face.at(Point::new(right - OUT_M * right / half, HEIGHT_M + OUT_M), -OUT_M);
                self.mesh.face(&[a.extend(HEIGHT_M), b.extend(HEIGHT_M), wall(to), wall(from)], self.palette.trim);
            }
        }
    }

    /// A string course or a cornice.
    pub fn band(&mut self, part: &Part, heights: [f64; 2], out: f64) {
        self.mesh.solid(&part.outline(out), heights, self.palette.trim);
    }

    /// A closed prism, which stops a walker if it is in the way.
    pub fn block(&mut self, outline: &[Point], heights: [f64; 2], finish: Finish) {
        self.mesh.solid(outline, heights, finish);
        if heights[0] < 1.0 {
            ring::edges(outline).for_each(|(a, b)| self.stop([a, b], 0.0, heights[1]));
        }
    }

    pub fn stop(&mut self, ends: [Point; 2], radius: f64, top: f64) {
        self.obstacles.push(Obstacle::structure(ends, radius, [FOOT, top]));
    }

    /// A block against a face, between two distances out from it.
    pub fn pier(
        &mut self,
        face: Face,
        [left, right]: [f64; 2],
        [back, front]: [f64; 2],
        heights: [f64; 2],
        finish: Finish,
    ) {
        let outline = [face.spot(left, front), face.spot(right, front), face.spot(right, back), face.spot(left, back)];
        self.block(&outline, heights, finish);
    }

    /// A flat, convex shape just before a face.
    pub fn panel(&mut self, face: Face, shape: &[Point], out: f64, finish: Finish) {
        self.mesh.face(&shape.iter().map(|&point| face.at(point, out)).collect::<Vec<_>>(), finish);
    }

    /// The same with sides, which go back to another distance out.
    pub fn relief(&mut self, face: Face, shape: &[Point], [back, front]: [f64; 2], finish: Finish) {
        self.panel(face, shape, front, finish);
        for (a, b) in ring::edges(shape) {
            self.mesh.face(&[face.at(a, back), face.at(b, back), face.at(b, front), face.at(a, front)], finish);
        }
    }

    /// The same, closed behind too.
    pub fn extrude(&mut self, face: Face, shape: &[Point], [back, front]: [f64; 2], finish: Finish) {
        self.relief(face, shape, [back, front], finish);
        self.panel(face, &shape.iter().rev().copied().collect::<Vec<_>>(), back, finish);
    }

    /// The faces between two outlines with as many corners, each at its height.
    pub fn loft(&mut self, (lower, bottom): (&[Point], f64), (upper, top): (&[Point], f64), finish: Finish) {
        for ((a, b), (c, d)) in ring::edges(lower).zip(ring::edges(upper)) {
            let mut corners = vec![a.extend(bottom), b.extend(bottom), d.extend(top), c.extend(top)];
            corners.dedup();
            self.mesh.face(&corners, finish);
        }
    }

    /// Turns a profile of radii and heights about an upright axis.
    pub fn turn(&mut self, centre: Point, sides: usize, profile: &[(f64, f64)], finish: Finish) {
        let sides = if self.is_far() && sides > 10 { 10 } else { sides };
        self.mesh.lathe(centre, &regular_polygon(centre, 1.0, sides), profile, finish);
    }

    pub fn rod(&mut self, from: DVec3, to: DVec3, radius: f64, finish: Finish) {
        self.mesh.rod((from, radius), (to, radius), if self.is_near() { 6 } else { 3 }, finish);
    }

    pub fn floodlight(&mut self, at: DVec3, target: DVec3) {
        self.floodlights.push(floodlight(at, target, 115.0));
    }

    /// Washes a wall with light from the ground.
    pub fn light_wall(&mut self, face: Face, height: f64) {
        for right in face.bays(20.0).0 {
            let at = face.at(Point::new(right, 0.5), (0.7 * height).clamp(6.0, 10.0));
            self.floodlight(at, face.at(Point::new(right, 0.65 * height), 0.0));
        }
    }

    /// Lights the top of a tower from two opposite corners, so that it shows all round.
    pub fn light_tower(&mut self, part: &Part) {
        let (centre, eaves) = (part.area.centre(), self.eaves(part));
        for corner in [Point::new(-0.8, -1.0), Point::new(0.8, 1.0)] {
            let at = (centre + corner * (part.half_width() + 7.0)).extend(0.68 * eaves);
            self.floodlight(at, centre.extend(eaves));
        }
    }
}
