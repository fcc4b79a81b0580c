//! What surrounds a building within its flat: the walk to its door, a drive, a fence, and what stands in the yard.

use super::drape::Drape;
use super::stencil::Stencil;
use super::{Areas, Constructor, Meshes, Placement, Prop};
use crate::city::{Building, Flat, KERB_HEIGHT_M};
use crate::config::{Fence, Layout, Pattern};
use crate::geom::{Bounds, Point, convex, line, ring};
use crate::mesh::Colour;

const DRIVE_M: f64 = 2.9;
const FENCE_INSET_M: f64 = 0.35;
const CONTAINER_PAINTS: [u32; 6] = [0x9A3A2A, 0x2F5E8E, 0x3E7A55, 0xC98A2C, 0x8E9498, 0x6E3A30];

pub struct Grounds<'a> {
    building: &'a Building,
    flat: &'a Flat,
    /// Each runs from the sidewalk into the flat.
    pub walk: Option<[Point; 2]>,
    pub drive: Option<[Point; 2]>,
}

/// A straight run of fence.
pub struct Run {
    pub ends: [Point; 2],
    pub kind: Fence,
}

impl Run {
    pub fn height(&self) -> f64 {
        match self.kind {
            Fence::Mesh => 2.2,
            Fence::Wall => 1.6,
            _ => 1.1,
        }
    }

    pub(super) fn build(&self, drape: &Drape, meshes: &mut Meshes) {
        let ([a, b], heights) = (self.ends, [KERB_HEIGHT_M - 0.1, KERB_HEIGHT_M + self.height()]);
        let (stencil, colour) = match self.kind {
            Fence::Pickets => (Stencil::Pickets, Colour(0xE4E1D8)),
            Fence::Railing => (Stencil::Railing, Colour(0x24282A)),
            Fence::Mesh => (Stencil::Mesh, Colour(0x8E9496)),
            Fence::None | Fence::Hedge | Fence::Wall => {
                let (thickness, finish) = match self.kind {
                    Fence::Hedge => (0.7, Pattern::Gravel.in_colour(Colour(0x3B5C2A))),
                    _ => (0.24, Pattern::Brick.in_colour(Colour(0x8C5F4C))),
                };
                let outline = ring::rectangle(a.midpoint(b), Point::new(a.distance(b), thickness), (b - a).normalize());
                ring::edges(&outline).for_each(|edge| drape.wall(edge, heights, finish, &mut meshes.solid));
                return drape.fill_convex(&outline, heights[1], finish, &mut meshes.solid);
            }
        };
        for ends in drape.pieces(a, b) {
            stencil.panel(ends.map(|end| end.with_z(end.z + KERB_HEIGHT_M)), self.height(), colour, &mut meshes.cutout);
        }
    }
}

impl Constructor {
    /// Of the flats that may touch `area`.
    pub fn grounds_near(&self, area: Bounds) -> impl Iterator<Item = Grounds<'_>> {
        let buildings = self.index.flats.near(area).into_iter().filter_map(|flat| self.building_on(flat));
        buildings.map(|i| &self.plan.buildings[i]).map(|it| Grounds::new(it, &self.plan.flats[it.flat]))
    }
}

impl<'a> Grounds<'a> {
    fn new(building: &'a Building, flat: &'a Flat) -> Self {
        let (door, along) = (building.door.truncate(), flat.facing.perp());
        let to_street =
            |from: Point| Some(from + flat.facing * ring::ray(&flat.outline.outer, from, flat.facing, 80.0)?);
        let walk = to_street(door).map(|gate| [gate, door]).filter(|[gate, _]| gate.distance(door) > 1.0);
        let Bounds { min, max } = Bounds::in_frame(&building.footprint.outer, along);
        let beside = |across: f64| {
            let end = along.rotate(Point::new(across, min.y + 4.0));
            let is_inside =
                |at: Point| flat.outline.contains(at) && flat.outline.edge_distance(at) > DRIVE_M / 2.0 + 0.4;
            to_street(end)
                .filter(|gate| is_inside(end) && is_inside(gate.move_towards(end, 2.2)))
                .map(|gate| [gate, end])
        };
        let sides = [min.x - DRIVE_M / 2.0 - 0.2, max.x + DRIVE_M / 2.0 + 0.2];
        let drive = building.has("drive", building.style.drives).then(|| sides.into_iter().find_map(beside)).flatten();
        Self { building, flat, walk, drive }
    }

    /// The outlines of the walk and the drive, where the flat is not paved anyway.
    pub fn paving(&self) -> impl Iterator<Item = Vec<Point>> {
        let is_lawn = self.building.style.platforms[self.flat.platform].pattern == Pattern::Lawn;
        let strips = [(self.walk.filter(|_| is_lawn), 1.3), (self.drive, DRIVE_M)];
        strips.into_iter().filter_map(|(ends, width)| {
            ends.map(|[a, b]| ring::rectangle(a.midpoint(b), Point::new(a.distance(b), width), self.flat.facing))
        })
    }

    /// Round the flat, but not where the building stands, and with gaps for the walk and the drive.
    pub fn fence(&self) -> Vec<Run> {
        let (building, outline) = (self.building, &self.flat.outline);
        let kinds = &building.style.fences;
        let kind = kinds.get(building.seed.named("fence").0 as usize % kinds.len().max(1)).copied();
        let Some(kind) = kind.filter(|&kind| kind != Fence::None && convex::is_convex(&outline.outer)) else {
            return Vec::new();
        };
        let (door, is_terraced) = (building.door.truncate(), building.style.layout == Layout::Terraced);
        if is_terraced && building.model.is_some() {
            return Vec::new();
        }
        let gates = [Some([door, door + building.door_facing() * 80.0]), self.walk, self.drive];
        let reach = if kind == Fence::Mesh { 4.5 } else { 1.5 };
        let is_open = |at: Point| {
            building.footprint.distance_to(at) < 0.05
                || gates.iter().flatten().any(|&[a, b]| line::closest_on_segment(a, b, at).distance(at) < reach)
        };
        let mut runs = Vec::new();
        for (a, b) in ring::edges(&convex::inset(&outline.outer, if is_terraced { 0.12 } else { FENCE_INSET_M })) {
            let posts = line::densify(&[a, b], 0.5);
            let stretches = posts.split(|&post| is_open(post)).filter(|stretch| stretch.len() > 2);
            runs.extend(stretches.map(|stretch| Run { ends: [stretch[0], stretch[stretch.len() - 1]], kind }));
        }
        runs
    }

    pub fn furnish(&self, city: &Constructor, areas: &Areas, placed: &mut Vec<Placement>) {
        let (building, flat) = (self.building, self.flat);
        let mut random = building.seed.named("yard").stream();
        let mut own = Vec::new();
        if let Some([gate, end]) = self.drive.filter(|[gate, end]| gate.distance(*end) > 7.0 && random.chance(0.7)) {
            own.push(city.car(end.move_towards(gate, 2.6), -flat.facing, &mut random));
        }
        let (has_tanks, door) = (building.has("tanks", building.style.tanks), building.door.truncate());
        let is_garden = building.style.layout == Layout::Detached && building.style.trees > 0.0;
        let tries = if building.style.tanks > 0.0 {
            (flat.outline.area() / 45.0).min(150.0) as usize
        } else {
            12 * usize::from(is_garden)
        };
        let frame = Bounds::in_frame(&flat.outline.outer, flat.facing);
        for i in 0..tries {
            let point = flat.facing.rotate(frame.min + frame.size() * Point::new(random.unit(), random.unit()));
            let (prop, radius, scale, tint) = match i % 6 {
                _ if is_garden => (
                    Prop::Shrub,
                    0.9,
                    random.between(0.7, 1.4),
                    Colour(random.pick(&[0x4A7432, 0x3E6A38, 0x6A8438, 0x8A5A64])),
                ),
                _ if has_tanks && i < tries / 3 => {
                    (Prop::Tank, 4.3, random.between(0.6, 1.0), Colour(random.pick(&[0xD8D8D2, 0xA9B2B5])))
                }
                0..3 => (Prop::Container, 3.3, 1.0, Colour(random.pick(&CONTAINER_PAINTS))),
                3 => (Prop::Van, 3.0, 1.0, Colour(0xE2E2DE)),
                _ => (Prop::Crates, 1.5, 1.0, Colour::WHITE),
            };
            let ways = [Some([door, door + building.door_facing() * 80.0]), self.walk, self.drive];
            let is_clear = flat.outline.contains(point)
                && flat.outline.edge_distance(point).min(building.footprint.distance_to(point)) > radius + 0.3
                && ways
                    .iter()
                    .flatten()
                    .all(|&[a, b]| line::closest_on_segment(a, b, point).distance(point) > radius + 2.0)
                && own.iter().all(|other| other.at.truncate().distance(point) > radius + other.reach());
            if is_clear && (!is_garden || own.len() < 5) {
                own.push(city.stand(
                    prop,
                    point,
                    if is_garden { point.normalize_or(Point::X) } else { flat.facing },
                    scale,
                    tint,
                ));
            }
        }
        placed.extend(own.into_iter().filter(|placement| areas.owns(placement.at.truncate())));
    }
}
