//! Cottages and farmhouses in the style of the nearest district, and barns, sheds and silos.

use crate::config::{BuiltIn, Pattern, Roof, Style};
use crate::construction::facade::{Facing, Windows};
use crate::construction::{Constructor, Detail, Meshes};
use crate::countryside::{FarmBuilding, FarmBuildingKind, Homestead};
use crate::geom::{Point, ring};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use crate::noise::Random;
use glam::DVec3;

const PLINTH: Finish = Pattern::Ashlar.in_colour(Colour(0x7C7872));
const PLINTH_M: f64 = 0.3;
/// Below the floor, past any bank or coarse voxel.
const FOOTING_M: f64 = 5.0;
const BAY_M: f64 = 2.9;
const EAVES_M: f64 = 0.45;
const ROOF_THICKNESS_M: f64 = 0.16;
/// A district whose buildings may be taller than this is no model for a cottage.
const MOST_FLOORS_TO_COPY: f64 = 6.0;
const BARN_WALLS: [(Pattern, u32); 5] = [
    (Pattern::Boards, 0x6A5440),
    (Pattern::Boards, 0x84443A),
    (Pattern::Ashlar, 0xA89C86),
    (Pattern::Setts, 0xA39780),
    (Pattern::Boards, 0x77705F),
];
const BARN_ROOFS: [u32; 3] = [0x7E8486, 0x82503C, 0x5C6660];

/// What a building is made of.
struct Materials {
    walls: Facing,
    roof: Finish,
    /// As rise over run. 0 is a flat roof.
    pitch: f64,
    is_hipped: bool,
    door: Finish,
}

pub fn build(
    city: &Constructor,
    homestead: &Homestead,
    building: &FarmBuilding,
    floor: f64,
    detail: Detail,
    meshes: &mut Meshes,
) {
    meshes.label(Class::Building.object(0));
    if building.kind == FarmBuildingKind::Silo {
        return silo(building, floor, &mut meshes.solid);
    }
    let mut random = building.seed.stream();
    let house = Materials::of_house(vernacular(city, homestead.centre), &mut homestead.seed.named("look").stream());
    let is_house = building.kind == FarmBuildingKind::House;
    let materials = if is_house { house } else { house.for_outbuilding(&mut random) };
    let (sill, eaves) = (floor + PLINTH_M, floor + building.wall_height);
    for (side, (a, b)) in ring::edges(&building.outline()).enumerate() {
        meshes.solid.wall(a, b, [floor - FOOTING_M, sill], PLINTH);
        if !is_house {
            meshes.solid.wall(a, b, [sill, eaves], materials.walls.blank());
            continue;
        }
        let bays = (a.distance(b) / BAY_M).round() as u32;
        let at = |bay: u32| a.lerp(b, f64::from(bay) / f64::from(bays));
        if side > 0 || detail == Detail::Far {
            materials.walls.wall((a, b), [sill, eaves], bays, (0, building.floors), &mut meshes.facades);
            continue;
        }
        // The door takes the place of one window.
        let (door, ceiling) = (bays / 2, sill + (eaves - sill) / f64::from(building.floors));
        for (from, to) in [(0, door), (door, door + 1), (door + 1, bays)].into_iter().filter(|run| run.0 < run.1) {
            let lowest = if from == door { materials.walls.with(Windows::NONE) } else { materials.walls };
            lowest.wall((at(from), at(to)), [sill, ceiling], to - from, (0, 1), &mut meshes.facades);
            if building.floors > 1 {
                materials.walls.wall(
                    (at(from), at(to)),
                    [ceiling, eaves],
                    to - from,
                    (1, building.floors - 1),
                    &mut meshes.facades,
                );
            }
        }
        front_door(at(door).midpoint(at(door + 1)).extend(floor), building.facing, &materials, &mut meshes.solid);
    }
    if !is_house {
        let size = Point::new(0.2 * building.size.x + 1.0, (0.72 * building.wall_height).max(2.0));
        let middle = building.centre + building.facing * building.size.y / 2.0;
        let doors = ring::rectangle(middle, Point::new(size.x, 0.16), building.facing.perp());
        meshes.solid.prism(&doors, [floor - 1.0, floor + size.y], materials.door);
    }
    let ridge = roof(building, eaves, &materials, &mut meshes.solid);
    if is_house {
        let along = building.facing.perp();
        let inset = if materials.is_hipped { building.size.y / 2.0 } else { 0.6 };
        let at = building.centre + along * (building.size.x / 2.0 - inset) * random.pick(&[1.0, -1.0]);
        meshes.solid.prism(
            &ring::rectangle(at, Point::new(0.6, 0.9), along),
            [eaves, ridge + 0.9],
            materials.walls.blank(),
        );
    }
}

/// The nearest district's style, unless that is too grand.
fn vernacular(city: &Constructor, point: Point) -> &Style {
    let plan = &city.plan;
    let distance = |i: &usize| {
        plan.districts[*i].outline.bounds().distance_to(point)
            + 0.1 * plan.districts[*i].outline.outer[0].distance(point)
    };
    let nearest = (0..plan.districts.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
    let style =
        plan.blocks.get(plan.blocks.partition_point(|block| block.district < nearest)).map(|block| &block.style);
    match style {
        Some(style) if style.floors.1 <= MOST_FLOORS_TO_COPY && style.family != BuiltIn::Industrial => style,
        _ => BuiltIn::Suburb.style(),
    }
}

impl Materials {
    fn of_house(style: &Style, random: &mut Random) -> Self {
        let walls: Vec<_> =
            style.walls.iter().chain(&BuiltIn::Suburb.style().walls[..1]).filter(|it| !it.colors.is_empty()).collect();
        let wall = walls[random.below(walls.len() - 1)];
        let roofing = &style.roofings[random.below(style.roofings.len())];
        let flat_share =
            style.roofs.iter().filter(|&&roof| roof == Roof::Flat).count() as f64 / style.roofs.len() as f64;
        let windows = Windows::new(wall.window.0.min(0.4), wall.sill.max(0.3), wall.head, wall.glazing);
        Self {
            walls: Facing::new(wall.pattern, Colour(random.pick(&wall.colors).0), windows, random.below(256) as u8),
            roof: roofing.pattern.in_colour(Colour(random.pick(&roofing.colors).0)),
            pitch: if flat_share > 0.5 && random.chance(flat_share) {
                0.0
            } else {
                style.pitch.at(random.unit()).clamp(0.3, 1.3)
            },
            is_hipped: random.pick(&style.roofs) == Roof::Hipped && random.chance(0.6),
            door: Pattern::Boards.in_colour(Colour(random.pick(&style.accents).0)),
        }
    }

    fn for_outbuilding(self, random: &mut Random) -> Self {
        let (pattern, colour) = random.pick(&BARN_WALLS);
        let is_tin = random.chance(0.45);
        Self {
            walls: Facing { pattern, colour: Colour(colour), ..self.walls },
            roof: if is_tin { Pattern::Sheet.in_colour(Colour(random.pick(&BARN_ROOFS))) } else { self.roof },
            pitch: if is_tin { 0.36 } else { self.pitch.max(0.4) },
            is_hipped: false,
            door: Pattern::Sheet.in_colour(Colour(0x3E342A)),
        }
    }
}

/// Returns the height of the ridge.
fn roof(building: &FarmBuilding, eaves: f64, materials: &Materials, mesh: &mut MeshBuilder) -> f64 {
    let (half, along) = (building.size / 2.0, building.facing.perp());
    if materials.pitch == 0.0 {
        mesh.solid(
            &ring::rectangle(building.centre, building.size + 0.2, along),
            [eaves, eaves + 0.4],
            materials.walls.blank(),
        );
        return eaves + 0.4;
    }
    let (ridge, hem, reach) = (eaves + materials.pitch * half.y, eaves - materials.pitch * EAVES_M, half + EAVES_M);
    let half_ridge = if materials.is_hipped { (half.x - half.y).max(0.1) } else { reach.x };
    let (lift, trim) = (DVec3::Z * ROOF_THICKNESS_M, Pattern::Plaster.in_colour(Colour(0x5A4A3C)));
    for along in [along, -along] {
        let at = |x: f64, y: f64, z: f64| (building.centre + along.rotate(Point::new(x, y))).extend(z);
        let mut slope = |corners: &[DVec3]| {
            mesh.face(&corners.iter().map(|&corner| corner + lift).collect::<Vec<_>>(), materials.roof);
            mesh.face(&corners.iter().rev().copied().collect::<Vec<_>>(), trim);
            mesh.face(&[corners[0], corners[1], corners[1] + lift, corners[0] + lift], trim);
        };
        let (near, far, tip) = (at(reach.x, -reach.y, hem), at(reach.x, reach.y, hem), at(half_ridge, 0.0, ridge));
        slope(&[at(-reach.x, -reach.y, hem), near, tip, at(-half_ridge, 0.0, ridge)]);
        if materials.is_hipped {
            slope(&[near, far, tip]);
        } else {
            mesh.face(
                &[at(half.x, -half.y, eaves), at(half.x, half.y, eaves), at(half.x, 0.0, ridge)],
                materials.walls.blank(),
            );
            [(near, tip), (tip, far)].into_iter().for_each(|(a, b)| mesh.face(&[a, b, b + lift, a + lift], trim));
        }
    }
    ridge
}

/// With its frame, its step and a hood.
fn front_door(foot: DVec3, facing: Point, materials: &Materials, mesh: &mut MeshBuilder) {
    let block =
        |width: f64, depth: f64| ring::rectangle(foot.truncate(), Point::new(width, 2.0 * depth), facing.perp());
    let sill = foot.z + PLINTH_M;
    mesh.prism(&block(1.24, 0.04), [sill, sill + 2.2], Pattern::Plaster.in_colour(Colour(0xDDD8CA)));
    mesh.prism(&block(0.96, 0.06), [sill, sill + 2.05], materials.door);
    mesh.solid(&block(1.7, 0.6), [sill + 2.25, sill + 2.35], materials.roof);
    mesh.prism(&block(1.5, 0.45), [foot.z - 2.0, sill], PLINTH);
    mesh.prism(&block(1.9, 0.8), [foot.z - 2.0, foot.z + PLINTH_M / 3.0], PLINTH);
}

fn silo(building: &FarmBuilding, floor: f64, mesh: &mut MeshBuilder) {
    let top = floor + building.wall_height;
    let profile = [(1.0, floor - FOOTING_M), (1.0, top), (0.7, top + 0.9), (0.0, top + 1.5)];
    mesh.lathe(building.centre, &building.outline(), &profile, Pattern::Sheet.in_colour(Colour(0xAEB2B0)));
}
