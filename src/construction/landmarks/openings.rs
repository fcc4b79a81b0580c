//! Windows, doors, belfry openings and clocks. Each is laid on its wall, inside a frame that stands out from it.

use super::mason::Mason;
use super::palette::{GILT, GLASS, IRON, LAMP, LIT_GLASS, LIT_PLATE_GLASS, SHADE, WHITE_PAINT};
use crate::city::landmark::Part;
use crate::construction::pattern::glossy;
use crate::geom::{Bounds, Point, convex, heading, ring};
use crate::mesh::Finish;
use crate::shell::Head;
use crate::shell::landmark::{Aperture, FRAME_M, Face, Filling, Window, either_side, rectangle};

const PANE_M: f64 = 0.04;
const BARS_M: f64 = 0.07;
const STAINED: [u32; 6] = [0x2A3A66, 0x5A2624, 0x5C4A22, 0x2A3A66, 0x2C4A38, 0x4E412C];
/// The share of plain windows that have a lamp behind them.
const LIT_SHARE: f64 = 0.6;

impl Mason<'_> {
    pub fn segments(&self) -> usize {
        if self.is_far() { 1 } else { 4 }
    }

    /// All that its elevations have.
    pub fn apertures(&mut self) {
        for Aperture { face, window, has_sill } in std::mem::take(&mut self.walls.apertures) {
            let Window { width, heights: [sill, top], head, filling } = window;
            if let Filling::Doors(orders) = filling {
                self.doorway(face, window, orders);
                continue;
            }
            self.fill_window(face, window);
            let border = if head == Head::Rose { 0.12 + 0.05 * width } else { FRAME_M.min(0.4 * width) };
            self.frame(face, &head.outline(0.0, width, [sill, top], self.segments()), border, 0.16);
            if has_sill && self.is_near() {
                let stone = rectangle(either_side(0.0, width / 2.0 + 0.3), [sill - 0.24, sill - 0.06]);
                self.relief(face, &stone, [0.0, 0.26], self.palette.trim);
            }
        }
    }

    /// What lies within its frame.
    pub fn fill_window(&mut self, face: Face, Window { width, heights, head, filling }: Window) {
        let shape = head.outline(0.0, width, heights, self.segments());
        if head == Head::Rose { self.rose(face, &shape) } else { self.fill(face, &shape, filling) }
    }

    /// An opening of any convex shape that no room lies behind, with its frame.
    pub fn glaze(&mut self, face: Face, shape: &[Point], filling: Filling) {
        self.fill(face, shape, filling);
        self.frame(face, shape, FRAME_M.min(0.4 * Bounds::of(shape).size().x), 0.16);
    }

    fn fill(&mut self, face: Face, shape: &[Point], filling: Filling) {
        let bounds = Bounds::of(shape);
        let luck = self.seed.at((face.spot(bounds.centre().x, 0.0) * 2.0).as_ivec2()).numbered(bounds.min.y as u64);
        let pane = match filling {
            Filling::Panes if luck.unit() > LIT_SHARE => GLASS,
            Filling::Panes | Filling::Hall | Filling::Stained if self.is_modern() => LIT_PLATE_GLASS,
            Filling::Panes | Filling::Hall | Filling::Stained => LIT_GLASS,
            Filling::Louvres | Filling::Open | Filling::Doors(_) => SHADE,
        };
        self.panel(face, shape, PANE_M, pane);
        if !self.is_near() {
            return;
        }
        match filling {
            Filling::Panes if self.is_modern() => {
                self.bars(face, shape, Point::new(1.2, f64::INFINITY), 0.04, WHITE_PAINT)
            }
            Filling::Panes => self.bars(face, shape, Point::new(0.62, 0.8), 0.035, WHITE_PAINT),
            Filling::Hall => self.bars(face, shape, Point::new(0.8, 1.0), 0.04, IRON),
            Filling::Louvres => self.bars(face, shape, Point::new(f64::INFINITY, 0.42), 0.07, glossy(0x5A5148, 30, 0)),
            Filling::Open | Filling::Doors(_) => {}
            Filling::Stained => {
                let counts = (bounds.size() / Point::new(0.34, 0.42)).round().max(Point::ONE);
                let size = bounds.size() / counts;
                for cell in (Bounds { min: Point::ZERO, max: counts - 0.5 }).cells(1.0) {
                    let min = bounds.min + cell.as_dvec2() * size;
                    let quarry = convex::common(&Bounds { min, max: min + size }.corners(), shape);
                    let colour = STAINED[luck.at(cell).0 as usize % STAINED.len()];
                    self.panel(face, &quarry, PANE_M + 0.012, glossy(colour, 225, 140));
                }
                self.bars(face, shape, Point::new(0.75, 1.7), 0.05, self.palette.trim);
            }
        }
    }

    /// Glazing bars about `spacing` apart.
    pub fn bars(&mut self, face: Face, shape: &[Point], spacing: Point, half: f64, finish: Finish) {
        let bounds = Bounds::of(shape);
        let counts = (bounds.size() / spacing).round();
        for axis in [0, 1] {
            for i in 1..counts[axis] as usize {
                let mut bar = bounds;
                let middle = bounds.min[axis] + bounds.size()[axis] * i as f64 / counts[axis];
                [bar.min[axis], bar.max[axis]] = either_side(middle, half);
                self.panel(face, &convex::common(&bar.corners(), shape), BARS_M + 0.005 * axis as f64, finish);
            }
        }
    }

    pub fn frame(&mut self, face: Face, shape: &[Point], width: f64, out: f64) {
        if self.is_far() {
            return;
        }
        let outer = ring::pushed_out(shape, &vec![width; shape.len()]);
        for ((a, b), (c, d)) in ring::edges(shape).zip(ring::edges(&outer)) {
            self.panel(face, &[a, c, d, b], out, self.palette.trim);
            for (from, to) in [(c, d), (b, a)] {
                let side = [face.at(from, 0.0), face.at(to, 0.0), face.at(to, out), face.at(from, out)];
                self.mesh.face(&side, self.palette.trim);
            }
        }
    }

    /// The glass and the spokes of a round window.
    pub fn rose(&mut self, face: Face, rim: &[Point]) {
        let (centre, radius) = (Bounds::of(rim).centre(), Bounds::of(rim).size().x / 2.0);
        self.panel(face, rim, PANE_M, LIT_GLASS);
        if self.is_far() {
            return;
        }
        for (i, (a, b)) in ring::edges(rim).enumerate() {
            self.panel(face, &[centre, a, b], PANE_M + 0.012, glossy(STAINED[i % 4], 225, 140));
            let spoke = ring::rectangle(centre.midpoint(a), Point::new(radius, 0.07), (a - centre) / radius);
            self.panel(face, &spoke, BARS_M, self.palette.trim);
        }
        self.panel(face, &ring::circle(centre, 0.22 * radius, 8), BARS_M + 0.01, self.palette.trim);
    }

    /// Double doors under a fanlight, in as many frames as `orders`, one inside another.
    fn doorway(&mut self, face: Face, door: Window, orders: usize) {
        let (Window { width, heights: [sill, top], head, .. }, leaf) = (door, self.palette.leaf);
        let shape = head.outline(0.0, width, [sill, top], self.segments());
        self.panel(face, &shape, PANE_M, leaf);
        if self.is_far() {
            return;
        }
        let transom = door.transom();
        self.panel(face, &convex::clip(&shape, Point::Y * transom, Point::X), PANE_M + 0.015, LIT_GLASS);
        self.relief(face, &rectangle(either_side(0.0, width / 2.0), [transom - 0.12, transom]), [0.0, 0.12], leaf);
        let recess = leaf.shaded(0.62);
        for side in [-1.0, 1.0] {
            for heights in [[0.1, 0.38], [0.45, 0.88]] {
                let panel = rectangle(
                    [side * 0.07 * width, side * 0.42 * width],
                    heights.map(|share| sill + share * (transom - sill)),
                );
                self.panel(face, &panel, PANE_M + 0.015, recess);
            }
        }
        self.panel(face, &rectangle([-0.015, 0.015], [sill, transom]), PANE_M + 0.015, SHADE);
        for order in 0..orders {
            let grown = FRAME_M * order as f64;
            let outline = head.outline(0.0, width + 2.0 * grown, [sill - 0.3, top + 1.1 * grown], self.segments());
            self.frame(face, &outline, FRAME_M + 0.03, 0.14 + 0.1 * order as f64);
        }
    }

    /// A dial that is lit after dusk.
    pub fn clock(&mut self, face: Face, height: f64, radius: f64) {
        let centre = Point::Y * height;
        let rim = ring::circle(centre, radius, if self.is_far() { 8 } else { 20 });
        self.panel(face, &rim, 0.08, Finish { detail: [LAMP.detail[0], 8, 90, 130], ..WHITE_PAINT });
        if self.is_far() {
            return;
        }
        self.frame(face, &rim, 0.16, 0.2);
        for (hand, length) in [(heading(0.55), 0.8 * radius), (heading(2.6), 0.55 * radius)] {
            let outline = ring::rectangle(centre + hand * 0.4 * length, Point::new(length, 0.1 * radius), hand);
            self.panel(face, &outline, 0.12, IRON);
        }
        for hour in ring::circle(Point::ZERO, 1.0, if self.is_near() { 12 } else { 0 }) {
            let mark = ring::rectangle(centre + hour * 0.85 * radius, Point::new(0.2, 0.07) * radius, hour);
            self.panel(face, &mark, 0.1, IRON);
        }
        self.panel(face, &ring::circle(centre, 0.09 * radius, 6), 0.14, GILT);
    }

    /// A dial on each side of a tower that has room for one.
    pub fn clocks(&mut self, tower: &Part, height: f64) {
        let radius = (0.5 * tower.half_width()).min(0.33 * self.design.storey);
        for face in Face::of(tower) {
            if self.walls.is_exposed(face, either_side(0.0, radius), height - radius) {
                self.clock(face, height, radius);
            }
        }
    }
}
