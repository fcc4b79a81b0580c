//! The straight skeleton (Aichholzer and Aurenhammer, 1996): what an outline sweeps as its edges move inwards.
//!
//! The front advances from one event to the next, and each edge leaves a four-sided strip behind. That needs no
//! graph of faces, and several events at one moment are simply taken in turn.

use super::{Point, Polygon, ring};

const TOUCH_M: f64 = 1e-7;

/// What one edge swept between two events.
#[derive(Debug, Clone, Copy)]
pub struct Strip {
    /// In the order of [`Polygon::edges`].
    pub edge: usize,
    /// Anticlockwise: the edge's ends before, then after.
    pub corners: [Point; 4],
    /// How far the front had come before and after.
    pub depths: [f64; 2],
}

#[derive(Debug, Clone, Default)]
pub struct Skeleton {
    pub strips: Vec<Strip>,
    /// The rings that were left at the last stop.
    pub plateau: Vec<Vec<Point>>,
    /// How far the front came.
    pub depth: f64,
}

/// Fixed edges stay where they are, as gables do. No strip spans one of the rising `stops`, and the last ends the
/// sweep. The result is checked against the area, and there is none if no attempt covers it exactly.
pub fn sweep(area: &Polygon, is_fixed: &[bool], stops: &[f64]) -> Option<Skeleton> {
    let origin = area.outer[0];
    let local = |corners: &[Point]| corners.iter().map(|&corner| corner - origin).collect::<Vec<_>>();
    // Slightly unequal speeds part events that coincide.
    [0.0, 1e-5, 3e-4].into_iter().find_map(|spread: f64| {
        let line = |(i, ((a, b), &is_fixed)): (usize, ((Point, Point), &bool))| Line {
            direction: (b - a).normalize_or(Point::X),
            speed: if is_fixed { 0.0 } else { 1.0 + spread * (i as f64 * 0.618).fract() },
        };
        let mut edges = 0..;
        let corners = |ring: &Vec<Point>| local(ring).into_iter().zip(&mut edges).map(Corner::new).collect();
        let front = Front {
            lines: area.edges().zip(is_fixed).enumerate().map(line).collect(),
            rings: area.rings().map(corners).collect(),
        };
        let mut skeleton = front.run(stops)?;
        let swept: f64 = skeleton.strips.iter().map(|strip| ring::signed_area(&strip.corners).abs()).sum();
        let left: f64 = skeleton.plateau.iter().map(|ring| ring::signed_area(ring)).sum();
        let corners = skeleton.strips.iter_mut().flat_map(|strip| &mut strip.corners);
        corners.chain(skeleton.plateau.iter_mut().flatten()).for_each(|corner| *corner += origin);
        ((swept + left - area.area()).abs() < 1e-3 && skeleton.depth > 0.0).then_some(skeleton)
    })
}

#[derive(Clone, Copy)]
struct Line {
    direction: Point,
    speed: f64,
}

#[derive(Clone, Copy)]
struct Corner {
    at: Point,
    /// The line that leaves it.
    edge: usize,
    velocity: Point,
}

impl Corner {
    fn new((at, edge): (Point, usize)) -> Self {
        Self { at, edge, velocity: Point::ZERO }
    }
}

/// A corner that runs into an edge. Each is a ring's number and a place in it.
type Split = [(usize, usize); 2];

struct Front {
    lines: Vec<Line>,
    rings: Vec<Vec<Corner>>,
}

impl Front {
    fn run(mut self, stops: &[f64]) -> Option<Skeleton> {
        let mut skeleton = Skeleton::default();
        for _ in 0..8 * self.lines.len() + stops.len() {
            self.tidy();
            let stop = stops.iter().find(|&&stop| stop > skeleton.depth + TOUCH_M);
            let Some(stop) = stop.filter(|_| !self.rings.is_empty()) else {
                skeleton.plateau = self.rings.iter().map(|ring| ring.iter().map(|it| it.at).collect()).collect();
                return Some(skeleton);
            };
            self.find_velocities()?;
            let (time, split) = self.next_event(stop - skeleton.depth);
            for ring in &mut self.rings {
                let moved = |corner: &Corner| corner.at + corner.velocity * time;
                let strip = |(a, b): (&Corner, &Corner)| Strip {
                    edge: a.edge,
                    corners: [a.at, b.at, moved(b), moved(a)],
                    depths: [skeleton.depth, skeleton.depth + time],
                };
                skeleton.strips.extend(pairs(ring).filter(|_| time > 0.0).map(strip));
                ring.iter_mut().for_each(|corner| corner.at = moved(corner));
            }
            skeleton.depth += time;
            split.into_iter().for_each(|split| self.reconnect(split));
        }
        None
    }

    /// Removes edges with no length, and the spikes where opposite edges have met.
    fn tidy(&mut self) {
        for ring in &mut self.rings {
            while ring.len() > 2 {
                let count = ring.len();
                let length = |i: usize| ring[i].at.distance(ring[(i + 1) % count].at);
                let direction = |i: usize| self.lines[ring[i % count].edge].direction;
                if let Some(short) = (0..count).find(|&i| length(i) < 10.0 * TOUCH_M) {
                    ring.remove(short);
                } else if let Some(i) = (0..count).find(|&i| (direction(i) + direction(i + 1)).length() < 1e-7) {
                    let tip = (i + 1) % count;
                    ring[i].edge = ring[if length(tip) > length(i) { tip } else { i }].edge;
                    ring.remove(tip);
                } else {
                    break;
                }
            }
        }
        self.rings.retain(|ring| ring.len() > 2);
    }

    /// There are none for a corner between two edges in one line, of which only one moves.
    fn find_velocities(&mut self) -> Option<()> {
        for ring in &mut self.rings {
            let mut before = self.lines[ring[ring.len() - 1].edge];
            for corner in ring {
                let after = self.lines[corner.edge];
                let sine = before.direction.perp_dot(after.direction);
                corner.velocity = if sine.abs() > 1e-9 {
                    (after.direction * before.speed - before.direction * after.speed) / sine
                } else {
                    ((before.speed - after.speed).abs() < 0.5).then(|| after.direction.perp() * after.speed)?
                };
                before = after;
            }
        }
        Some(())
    }

    fn next_event(&self, latest: f64) -> (f64, Option<Split>) {
        let mut first = (latest, None);
        for (a, b) in self.rings.iter().flat_map(|ring| pairs(ring)) {
            let along = self.lines[a.edge].direction;
            let shrinking = (a.velocity - b.velocity).dot(along);
            if shrinking > 1e-12 {
                first.0 = first.0.min(((b.at - a.at).dot(along) / shrinking).max(0.0));
            }
        }
        let edges = || {
            let rings = self.rings.iter().enumerate();
            rings.flat_map(|(r, ring)| pairs(ring).enumerate().map(move |(i, ends)| (r, i, ends)))
        };
        for (r, i, (before, corner)) in edges() {
            if self.lines[before.edge].direction.perp_dot(self.lines[corner.edge].direction) > -1e-9 {
                continue;
            }
            for (s, j, (a, b)) in edges().filter(|(_, _, (a, _))| a.edge != corner.edge && a.edge != before.edge) {
                let Line { direction, speed } = self.lines[a.edge];
                let (gap, closing) =
                    (direction.perp_dot(corner.at - a.at), speed - direction.perp_dot(corner.velocity));
                let time = (gap / closing).max(0.0);
                let along = |it: &Corner| (it.at + it.velocity * time).dot(direction);
                let is_hit = (along(a) - TOUCH_M..=along(b) + TOUCH_M).contains(&along(corner));
                if closing > 1e-9 && gap > -TOUCH_M && time < first.0 && is_hit {
                    first = (time, Some([(r, (i + 1) % self.rings[r].len()), (s, j)]));
                }
            }
        }
        first
    }

    /// Parts a ring in two, or joins a hole to the ring around it.
    fn reconnect(&mut self, [(r, i), (s, j)]: Split) {
        let joint = Corner { edge: self.rings[s][j].edge, ..self.rings[r][i] };
        self.rings[r].rotate_left(i);
        let other = if r == s {
            let count = self.rings[r].len();
            let rest = self.rings[r].split_off((j + count - i) % count + 1);
            self.rings.push(Vec::new());
            (self.rings.len() - 1, rest)
        } else {
            self.rings[s].rotate_left(j + 1);
            (r, std::mem::take(&mut self.rings[s]))
        };
        self.rings[other.0].extend([joint].into_iter().chain(other.1));
    }
}

fn pairs(ring: &[Corner]) -> impl Iterator<Item = (&Corner, &Corner)> {
    ring.iter().zip(ring.iter().cycle().skip(1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{boolean, heading, line};
    use crate::noise::Seed;

    fn hipped(area: &Polygon) -> Skeleton {
        sweep(area, &vec![false; area.edges().count()], &[1e3]).unwrap_or_else(|| panic!("{area:?}"))
    }

    fn block(x: [f64; 2], y: [f64; 2]) -> Vec<Point> {
        [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])].map(Point::from).to_vec()
    }

    #[test]
    fn wings_of_one_width_share_one_ridge_height() {
        let notches =
            [block([8.0, 40.0], [8.0, 40.0]), block([8.0, 22.0], [8.0, 40.0]), block([8.0, 22.0], [8.0, 22.0])];
        for notch in notches {
            let skeleton = hipped(&boolean::difference([block([0.0, 30.0], [0.0, 30.0])], [notch])[0]);
            assert!((skeleton.depth - 4.0).abs() < 0.01 && skeleton.plateau.is_empty(), "{}", skeleton.depth);
        }
    }

    #[test]
    fn fixed_edges_make_gables_and_a_stop_leaves_a_plateau() {
        let house = block([0.0, 6.0], [0.0, 10.0]).into();
        assert!((sweep(&house, &[false, true, false, true], &[1e3]).unwrap().depth - 5.0).abs() < 1e-6);
        let cut_off = sweep(&house, &[false; 4], &[1.0, 2.0]).unwrap();
        assert!((ring::signed_area(&cut_off.plateau[0]) - 12.0).abs() < 1e-6 && cut_off.strips.len() == 8);
    }

    #[test]
    fn no_roof_leaves_its_outline() {
        let mut roofed = 0;
        for seed in 0..1500 {
            let mut random = Seed(seed).stream();
            let axis = heading(if seed % 3 == 0 { 0.0 } else { random.between(0.0, 6.0) });
            let mut wing = |i: u64| {
                let [x, y, width, depth] = [0, 0, 1, 1].map(|least| 4.0 * (least + random.below(6)) as f64);
                let turn = if seed % 2 == 0 { axis } else { heading(i as f64 * 0.9) };
                ring::rectangle(axis.rotate(Point::new(x, y)) + 5e4, Point::new(width, depth), turn)
            };
            // Footprints have no edges a millimetre long, which a union may leave.
            for area in boolean::union((0..2 + seed % 5).map(&mut wing)).iter().map(|area| area.simplified(0.02)) {
                let edges_at = |at: Point| {
                    area.edges().filter(|&(a, b)| line::closest_on_segment(a, b, at).distance(at) < 0.01).count()
                };
                // Nor do they touch themselves.
                if area.rings().flatten().any(|&corner| edges_at(corner) > 2) {
                    continue;
                }
                roofed += 1;
                for strip in hipped(&area).strips {
                    let top = strip.corners[2].midpoint(strip.corners[3]);
                    assert!(area.distance_to(top) < 0.01, "seed {seed}");
                    assert!(strip.depths[1] < area.edge_distance(top) + 0.02, "seed {seed}");
                }
            }
        }
        assert!(roofed > 1500, "{roofed}");
    }
}
