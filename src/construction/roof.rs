//! Roofs. A pitched one is the straight skeleton of its outline, lifted.

use super::fronts::drainpipe::rainwater_finish;
use super::gable::Gable;
use super::pattern::glossy;
use super::roof_access::RoofAccess;
use super::trim::band;
use super::{Detail, Meshes, roofing};
use crate::city::Building;
use crate::config::{Glazing, Layout, Roof};
use crate::geom::skeleton::{Skeleton, sweep};
use crate::geom::{Bounds, Point, Polygon, boolean, convex, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::noise::Random;
use crate::shell::exterior::{Edge, Look, PARAPET_THICKNESS_M, Windows};

pub const PARAPET_M: f64 = 0.8;
/// How far in a mansard's steep part runs, and how high it rises.
const MANSARD_KNEE_M: (f64, f64) = (1.1, 2.8);
/// A roof is level this far in from its eaves.
const LONGEST_SLOPE_M: f64 = 9.0;
const LOWEST_ROOFTOP_M: f64 = 1.3;
const SAWTOOTH_M: f64 = 8.0;
/// Finding a roof's creases costs the square of its strips.
const MOST_CAPPED_STRIPS: usize = 48;
const GUTTER_M: f64 = 0.11;
pub const FASCIA_M: f64 = 0.16;

impl Building {
    /// Its height. A mapped building may leave less than the usual room over its eaves.
    pub(super) fn parapet(&self) -> f64 {
        if self.mapped.is_some() { PARAPET_M.min(self.roof_height) } else { PARAPET_M }
    }
}

pub struct Roofer<'a> {
    pub building: &'a Building,
    pub look: &'a Look,
    pub detail: Detail,
    pub outline: &'a Polygon,
    /// The top of the walls.
    pub top: f64,
    /// Towards the street.
    pub facing: Point,
    pub access: &'a RoofAccess,
}

/// A skeleton with a height for each depth.
struct Slopes {
    skeleton: Skeleton,
    eaves: Vec<Edge>,
    is_gable: Vec<bool>,
    /// The depth and height where the pitch changes, and the height at the top.
    knee: (f64, f64),
    ridge: f64,
}

impl Slopes {
    fn rise(&self, depth: f64) -> f64 {
        let (run, knee) = self.knee;
        if depth < run + 1e-6 {
            return knee * depth / run.max(1e-6);
        }
        knee + (self.ridge - knee) * (depth - run) / (self.skeleton.depth - run)
    }

    fn rise_at(&self, point: Point) -> f64 {
        let strip = self.skeleton.strips.iter().find(|strip| ring::contains(&strip.corners, point));
        let edge = strip.map(|strip| self.eaves[strip.edge]);
        self.rise(edge.map_or(self.skeleton.depth, |(a, b)| (b - a).normalize().perp_dot(point - a)))
    }
}

impl Roofer<'_> {
    /// With a parapet and, on the highest tier, a rooftop.
    pub fn flat(&self, level: usize, random: &mut Random, meshes: &mut Meshes) {
        let (rim, mesh) = (self.top + self.building.parapet(), &mut meshes.solid);
        let parapet = if level > 0 {
            Finish { colour: self.look.tower.colour.mixed(Colour(0xB0B0AC), 0.5), ..self.look.trim }
        } else {
            self.look.trim
        };
        // A roof terrace needs no parapet against its own house.
        let above = self.building.tiers.get(level + 1);
        let is_open = |&(a, b): &Edge| above.is_none_or(|tier| !tier.outline.has_edge_within(a.midpoint(b), 0.05));
        self.outline.edges().filter(is_open).for_each(|(a, b)| mesh.wall(a, b, [self.top, rim], parapet));
        for (a, b) in self.outline.edges().filter(|edge| self.detail != Detail::Far && is_open(edge)) {
            let inward = (b - a).normalize().perp() * PARAPET_THICKNESS_M;
            mesh.wall(b + inward, a + inward, [self.top, rim], parapet);
            mesh.face(&[a, b, b + inward, a + inward].map(|corner| corner.extend(rim)), parapet);
        }
        meshes.deck(self.outline, if self.detail != Detail::Far { self.top } else { rim }, self.look.flat_roof);
        let has_no_room = self.building.mapped.is_some() && self.building.roof_height < LOWEST_ROOFTOP_M;
        if level + 1 < self.building.tiers.len() || has_no_room {
            return;
        }
        self.rooftop(random, meshes);
    }

    /// False if the outline has no skeleton, and nothing was built.
    pub fn pitched(&self, is_party: &dyn Fn(Edge) -> bool, random: &mut Random, meshes: &mut Meshes) -> bool {
        if self.building.roof == Roof::Sawtooth {
            self.sawtooth(&mut meshes.solid);
            return true;
        }
        let party: Vec<bool> = self.outline.edges().map(is_party).collect();
        let hips = vec![false; party.len()];
        let Some(slopes) = [self.gables(&party), hips].into_iter().find_map(|it| self.slopes(it, &party)) else {
            return false;
        };
        let mesh = &mut meshes.solid;
        let mut gables: Vec<Gable> = slopes.eaves.iter().map(|&edge| Gable::on(edge)).collect();
        let has_caps = self.detail == Detail::Near && slopes.skeleton.strips.len() <= MOST_CAPPED_STRIPS;
        let height_at = |at: Point| self.outline.contains(at).then(|| self.top + slopes.rise_at(at));
        let thinnest = if self.detail != Detail::Far { 2e-4 } else { 0.01 };
        for strip in slopes.skeleton.strips.iter().filter(|strip| strip.depths[1] - strip.depths[0] > thinnest) {
            let mut face: Vec<_> =
                (0..4).map(|i| strip.corners[i].extend(self.top + slopes.rise(strip.depths[i / 2]))).collect();
            face.dedup_by(|a, b| a.distance(*b) < 1e-5);
            if slopes.is_gable[strip.edge] {
                gables[strip.edge].faces.push(face);
            } else {
                mesh.face(&face, self.look.roof);
                if has_caps {
                    roofing::cap_creases(&face, &height_at, self.look.roof, mesh);
                }
            }
        }
        gables.iter().zip(&party).for_each(|(gable, &is_party)| gable.build(self, is_party, meshes));
        let mesh = &mut meshes.solid;
        let level = self.top + slopes.rise(slopes.skeleton.depth);
        boolean::union(&slopes.skeleton.plateau).iter().for_each(|area| mesh.cap(area, level, self.look.flat_roof));
        if self.detail == Detail::Far {
            return true;
        }
        for (&(from, to), (a, b)) in slopes.eaves.iter().zip(self.outline.edges()) {
            let (low, out) = (self.top - FASCIA_M, -(b - a).normalize().perp());
            if (from - a).dot(out) > 0.01 {
                mesh.face(&[b, to, from, a].map(|corner| corner.extend(low)), self.look.trim);
                [(from, to), (a, from), (to, b)]
                    .into_iter()
                    .take(if self.detail == Detail::Near { 3 } else { 1 })
                    .for_each(|(p, q)| mesh.wall(p, q, [low, self.top], self.look.trim));
                if self.detail == Detail::Near {
                    band(
                        (from, to),
                        GUTTER_M,
                        [self.top - GUTTER_M, self.top - 0.01],
                        rainwater_finish(self.building),
                        mesh,
                    );
                }
            }
        }
        let open = self.outline.edges().zip(&slopes.is_gable).filter(|(_, is_gable)| !**is_gable).map(|(edge, _)| edge);
        self.furnish(&|point| slopes.rise_at(point), &open.collect::<Vec<_>>(), random, meshes);
        true
    }

    /// Chimneys, and dormers over the walls that are `open`.
    pub(super) fn furnish(
        &self,
        rise_at: &dyn Fn(Point) -> f64,
        open: &[Edge],
        random: &mut Random,
        meshes: &mut Meshes,
    ) {
        let (building, style) = (self.building, &self.building.style);
        if building.has("chimneys", style.chimneys) && !self.look.is_civic {
            self.chimneys(rise_at, random, &mut meshes.solid);
        }
        if (building.roof == Roof::Mansard || building.has("dormers", style.dormers)) && !self.look.is_civic {
            open.iter().for_each(|&edge| self.dormers(edge, rise_at, meshes));
        }
    }

    /// The walls that rise to the roof, where the others have eaves.
    fn gables(&self, party: &[bool]) -> Vec<bool> {
        let is_plain = self.outline.is_convex();
        let is_wing_end = self.outline.rings().flat_map(|corners| {
            let side = move |i: usize| corners[(i + 1) % corners.len()] - corners[i % corners.len()];
            let is_end = move |i: usize| {
                let [before, own, after] = [i - 1, i, i + 1].map(side);
                before.perp_dot(own).min(own.perp_dot(after)) > 0.0
                    && before.normalize().dot(after.normalize()) < -0.9
                    && own.length() < 14.0_f64.min(before.length().max(after.length()))
            };
            // Of two ends that meet at a corner, only the shorter is one.
            let is_rival = move |other: usize, i: usize| is_end(other) && side(other).length() <= side(i).length();
            (corners.len()..2 * corners.len()).map(move |i| is_end(i) && !is_rival(i - 1, i) && !is_rival(i + 1, i))
        });
        let gable = |(((a, b), &is_party), is_wing_end): ((Edge, &bool), bool)| {
            let runs_back = (b - a).normalize().dot(self.facing).abs() > 0.7;
            match self.building.roof {
                Roof::GableFront => !runs_back,
                Roof::Gabled if is_plain && self.building.style.layout == Layout::Detached => runs_back,
                Roof::Gabled if !party.contains(&true) => is_wing_end,
                _ => is_party,
            }
        };
        self.outline.edges().zip(party).zip(is_wing_end).map(gable).collect()
    }

    fn slopes(&self, is_gable: Vec<bool>, party: &[bool]) -> Option<Slopes> {
        let is_mansard = self.building.roof == Roof::Mansard;
        let overhang = if is_mansard { 0.0 } else { self.building.style.eaves };
        let reach = |(&gable, &party): (&bool, &bool)| if gable || party { 0.0 } else { overhang };
        let eaves = self.pushed_out(&is_gable.iter().zip(party).map(reach).collect::<Vec<_>>());
        let knee = if is_mansard { MANSARD_KNEE_M } else { (0.0, 0.0) };
        let longest = if self.building.style.pitch.1 < 0.3 { 1e3 } else { LONGEST_SLOPE_M };
        let skeleton = sweep(&eaves, &is_gable, &[knee.0, longest])?;
        let ridge = self.building.roof_height;
        Some(Slopes { skeleton, eaves: eaves.edges().collect(), is_gable, knee, ridge })
    }

    fn chimneys(&self, rise_at: &dyn Fn(Point) -> f64, random: &mut Random, mesh: &mut MeshBuilder) {
        let middle = self.outline.inner_point();
        let most = if self.building.mapped.is_some() { 16.0 } else { 3.0 };
        for _ in 0..1 + (self.outline.area() / 130.0).min(most) as usize {
            let stack = middle.lerp(random.pick(&self.outline.outer), random.between(0.3, 0.75));
            let rise = rise_at(stack);
            let top = self.top + (rise + 1.7).min(self.building.roof_height) - 0.3;
            if self.outline.contains(stack) && self.outline.edge_distance(stack) > 0.8 && top > self.top + rise + 0.4 {
                mesh.prism(
                    &ring::rectangle(stack, Point::new(1.15, 0.6), self.facing),
                    [self.top, top],
                    self.building.style.masonry.finish(),
                );
                for side in [-0.3, 0.3].into_iter().filter(|_| self.detail == Detail::Near) {
                    let pot = ring::circle(stack + self.facing * side, 0.14, 4);
                    mesh.prism(&pot, [top, top + 0.3], glossy(0xB06A45, 30, 0));
                }
            }
        }
    }

    /// Each tooth's upright side is glazed.
    fn sawtooth(&self, mesh: &mut MeshBuilder) {
        let Bounds { min, max } = Bounds::in_frame(&self.outline.outer, self.facing);
        let teeth = ((max.x - min.x) / SAWTOOTH_M).round().max(1.0);
        let pitch = (max.x - min.x) / teeth;
        for start in (0..teeth as usize).map(|tooth| min.x + pitch * tooth as f64) {
            let past_start = convex::keep_positive(&self.outline.outer, |point| point.dot(self.facing) - start);
            let strip = convex::keep_positive(&past_start, |point| start + pitch - point.dot(self.facing));
            let lifted =
                |at: Point| at.extend(self.top + (at.dot(self.facing) - start) / pitch * self.building.roof_height);
            for (a, b) in ring::edges(&strip) {
                let is_light = (b - a).normalize_or_zero().perp().dot(self.facing) < -0.999;
                let finish = if is_light { glossy(0x56646A, 235, 38) } else { self.look.upper.blank() };
                mesh.face(&[a.extend(self.top), b.extend(self.top), lifted(b), lifted(a)], finish);
            }
            mesh.face(&strip.iter().copied().map(lifted).collect::<Vec<_>>(), self.look.roof);
        }
    }

    /// One over each bay, where the roof climbs from this wall high enough to take it.
    fn dormers(&self, edge @ (a, b): Edge, rise_at: &dyn Fn(Point) -> f64, meshes: &mut Meshes) {
        let (bays, along) = (self.building.bays(edge), (b - a).normalize());
        let (setback, depth) = if self.building.roof == Roof::Mansard { (0.2, 1.0) } else { (0.8, 2.8) };
        for bay in (0..bays).filter(|bay| depth < 2.0 || bays < 3 || bay.min(&(bays - 1 - bay)) % 2 == 1) {
            let front = a.lerp(b, (f64::from(bay) + 0.5) / f64::from(bays)) + along.perp() * setback;
            let outline = ring::rectangle(front + along.perp() * depth / 2.0, Point::new(1.75, depth), along);
            let sill = rise_at(front);
            let is_held = |&back: &Point| self.outline.contains(back) && rise_at(back) > sill + 1.5;
            let is_level = |&corner: &Point| (rise_at(corner) - sill).abs() < 0.1;
            if sill < 1.2 && outline[2..].iter().all(is_held) && outline[..2].iter().all(is_level) {
                let heights = [self.top + sill - 0.05, self.top + sill + 1.5];
                let facing = self.look.upper.with(Windows::new(0.6, 0.18, 0.86, Glazing::Sash)).unframed();
                facing.wall((outline[0], outline[1]), heights, 1, (9, 1), &mut meshes.facades);
                for (from, to) in [(1, 2), (3, 0)] {
                    meshes.solid.wall(outline[from], outline[to], heights, self.look.roof);
                }
                let lid = ring::rectangle(ring::centroid(&outline), Point::new(2.0, depth + 0.3), along);
                meshes.solid.solid(&lid, [heights[1], heights[1] + 0.1], self.look.roof);
            }
        }
    }
}
