//! Houses in the style of the nearest district, and barns, sheds and silos.

use super::roofs::Roofing;
use super::vernacular::Vernacular;
use crate::config::{Pattern, Roof, Wall};
use crate::construction::{Constructor, Detail, Meshes};
use crate::countryside::{FarmBuilding, FarmBuildingKind, Homestead};
use crate::geom::{Point, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::noise::Random;
use crate::shell::exterior::{Facing, Windows};
use glam::{DVec3, Vec2Swizzles};

const PLINTH: Finish = Pattern::Ashlar.in_colour(Colour(0x7C7872));
const PLINTH_M: f64 = 0.3;
/// Below the floor, past any bank or coarse voxel.
const FOOTING_M: f64 = 5.0;
const BARN_WALLS: [(Pattern, u32); 5] = [
    (Pattern::Boards, 0x6A5440),
    (Pattern::Boards, 0x84443A),
    (Pattern::Ashlar, 0xA89C86),
    (Pattern::Rubble, 0xA39780),
    (Pattern::Boards, 0x77705F),
];
/// For a style whose walls have no colours.
const WHITEWASH: Colour = Colour(0xE2DDD0);
const BARN_ROOFS: [u32; 3] = [0x7E8486, 0x82503C, 0x5C6660];

/// What a building is made of.
struct Materials {
    walls: Facing,
    bay: f64,
    roof: Roof,
    covering: Finish,
    /// As rise over run. 0 is a flat roof.
    pitch: f64,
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
    use FarmBuildingKind::*;
    if building.kind == Silo {
        return silo(building, floor, &mut meshes.solid);
    }
    let mut random = building.seed.stream();
    let mut materials = Materials::of_house(&city.vernacular(homestead.district()), &mut random);
    for (a, b) in ring::edges(&building.outline()) {
        meshes.solid.wall(a, b, [floor - FOOTING_M, floor + PLINTH_M], PLINTH);
    }
    if matches!(building.kind, House | Wing) {
        house_walls(building, floor, &materials, detail, meshes);
    } else {
        materials = materials.for_outbuilding(&mut random);
        barn_walls(building, floor, &materials, &mut meshes.solid);
    }
    let roofing = roofing(building, floor, &materials);
    roofing.build(detail, meshes);
    if building.kind == House {
        let inset = if roofing.is_hipped { roofing.size.y / 2.0 } else { 0.6 };
        let at = building.centre + roofing.along * (roofing.size.x / 2.0 - inset) * random.pick(&[1.0, -1.0]);
        let (chimney, top) = (ring::rectangle(at, Point::new(0.6, 0.9), roofing.along), roofing.ridge_height() + 0.9);
        meshes.solid.prism(&chimney, [roofing.centre.z, top], materials.walls.blank());
    }
}

fn house_walls(building: &FarmBuilding, floor: f64, materials: &Materials, detail: Detail, meshes: &mut Meshes) {
    let (sill, eaves, floors) = (floor + PLINTH_M, floor + building.wall_height, building.floors);
    let (windowed, blind) = (materials.walls, materials.walls.with(Windows::NONE));
    for (side, (a, b)) in ring::edges(&building.outline()).enumerate() {
        let bays = (a.distance(b) / materials.bay).round().max(1.0) as u32;
        let has_door = side == 0 && building.kind == FarmBuildingKind::House && detail != Detail::Far;
        if !has_door {
            let walls = if side % 2 == 1 && building.party_walls[side / 2] { blind } else { windowed };
            walls.wall((a, b), [sill, eaves], bays, (0, floors), &mut meshes.facades);
            continue;
        }
        // The door takes the place of one window.
        let at = |bay: u32| a.lerp(b, f64::from(bay) / f64::from(bays));
        let (door, ceiling) = (bays / 2, sill + (eaves - sill) / f64::from(floors));
        for (from, to) in [(0, door), (door, door + 1), (door + 1, bays)].into_iter().filter(|run| run.0 < run.1) {
            let (edge, lowest) = ((at(from), at(to)), if from == door { blind } else { windowed });
            lowest.wall(edge, [sill, ceiling], to - from, (0, 1), &mut meshes.facades);
            if floors > 1 {
                windowed.wall(edge, [ceiling, eaves], to - from, (1, floors - 1), &mut meshes.facades);
            }
        }
        front_door(at(door).midpoint(at(door + 1)).extend(floor), building.facing, materials, &mut meshes.solid);
    }
}

fn barn_walls(building: &FarmBuilding, floor: f64, materials: &Materials, mesh: &mut MeshBuilder) {
    for (a, b) in ring::edges(&building.outline()) {
        mesh.wall(a, b, [floor + PLINTH_M, floor + building.wall_height], materials.walls.blank());
    }
    let size = Point::new(0.2 * building.size.x + 1.0, (0.72 * building.wall_height).max(2.0));
    let middle = building.centre + building.facing * building.size.y / 2.0;
    let doors = ring::rectangle(middle, Point::new(size.x, 0.16), building.facing.perp());
    mesh.prism(&doors, [floor - 1.0, floor + size.y], materials.door);
}

fn roofing(building: &FarmBuilding, floor: f64, materials: &Materials) -> Roofing {
    let (is_house, is_free) = (building.kind == FarmBuildingKind::House, building.party_walls == [false; 2]);
    let mut roofing = Roofing {
        centre: building.centre.extend(floor + building.wall_height),
        along: building.facing.perp(),
        size: building.size,
        overhangs: [is_free, true],
        pitch: materials.pitch,
        is_hipped: materials.roof == Roof::Hipped && is_house && is_free && building.size.x > building.size.y,
        covering: materials.covering,
        gables: materials.walls,
        bay: Point::new(materials.bay, 2.4),
    };
    if materials.roof == Roof::GableFront && is_house && building.size.x < building.size.y {
        (roofing.along, roofing.size, roofing.overhangs) = (building.facing, building.size.yx(), [true, is_free]);
    }
    roofing
}

fn house_facing(wall: &Wall, colour: Colour, seed: u8) -> Facing {
    let windows = Windows::new(wall.window.0.min(0.45), wall.sill, wall.head, wall.glazing);
    Facing::new(wall.pattern, colour, windows, seed)
}

/// All that the houses in a city's countryside may have, but for their seeds. Some come more than once.
pub fn farmhouse_facings(city: &Constructor) -> Vec<Facing> {
    if city.country.is_none() {
        return Vec::new();
    }
    let mut facings = vec![house_facing(&Wall::default(), WHITEWASH, 0)];
    for wall in (0..city.plan.districts.len()).flat_map(|district| city.vernacular(district).walls) {
        for facing in wall.colors.iter().map(|colour| house_facing(wall, Colour(colour.0), 0)) {
            let painted = wall.paints.iter().map(|paint| Facing { paint: Colour(paint.0), ..facing });
            facings.extend(painted.flat_map(|facing| [facing, facing.with(Windows::NONE)]));
        }
    }
    facings
}

impl Materials {
    fn of_house(style: &Vernacular, random: &mut Random) -> Self {
        let plain = Wall::default();
        let walls = || style.walls.iter().filter(|wall| !wall.colors.is_empty());
        let mut left = random.unit() * walls().map(|wall| wall.share).sum::<f64>();
        let is_drawn = |wall: &&Wall| {
            left -= wall.share;
            left < 0.0
        };
        let wall = walls().find(is_drawn).unwrap_or(&plain);
        let colour = if wall.colors.is_empty() { WHITEWASH } else { Colour(random.pick(&wall.colors).0) };
        let facing = house_facing(wall, colour, random.below(256) as u8);
        let (roof, covering) = (random.pick(style.roofs), &style.roofings[random.below(style.roofings.len())]);
        Self {
            walls: Facing { paint: Colour(random.pick(&wall.paints).0), ..facing },
            bay: style.bay.at(0.5).min(3.2),
            roof,
            covering: covering.pattern.in_colour(Colour(random.pick(&covering.colors).0)),
            pitch: if roof == Roof::Flat { 0.0 } else { style.pitch.at(random.unit()).clamp(0.3, 1.2) },
            door: Pattern::Boards.in_colour(Colour(random.pick(style.accents).0)),
        }
    }

    fn for_outbuilding(self, random: &mut Random) -> Self {
        let (pattern, colour) = random.pick(&BARN_WALLS);
        let is_tin = random.chance(0.45);
        Self {
            walls: Facing { pattern, colour: Colour(colour), ..self.walls },
            covering: if is_tin { Pattern::Sheet.in_colour(Colour(random.pick(&BARN_ROOFS))) } else { self.covering },
            pitch: if is_tin { 0.36 } else { self.pitch.max(0.4) },
            door: Pattern::Sheet.in_colour(Colour(0x3E342A)),
            ..self
        }
    }
}

/// With its frame, its step and a hood.
fn front_door(foot: DVec3, facing: Point, materials: &Materials, mesh: &mut MeshBuilder) {
    let block =
        |width: f64, depth: f64| ring::rectangle(foot.truncate(), Point::new(width, 2.0 * depth), facing.perp());
    let sill = foot.z + PLINTH_M;
    mesh.prism(&block(1.24, 0.04), [sill, sill + 2.2], Pattern::Plaster.in_colour(Colour(0xDDD8CA)));
    mesh.prism(&block(0.96, 0.06), [sill, sill + 2.05], materials.door);
    mesh.solid(&block(1.7, 0.6), [sill + 2.25, sill + 2.35], materials.covering);
    mesh.prism(&block(1.5, 0.45), [foot.z - 2.0, sill], PLINTH);
    mesh.prism(&block(1.9, 0.8), [foot.z - 2.0, foot.z + PLINTH_M / 3.0], PLINTH);
}

fn silo(building: &FarmBuilding, floor: f64, mesh: &mut MeshBuilder) {
    let top = floor + building.wall_height;
    let profile = [(1.0, floor - FOOTING_M), (1.0, top), (0.7, top + 0.9), (0.0, top + 1.5)];
    mesh.lathe(building.centre, &building.outline(), &profile, Pattern::Sheet.in_colour(Colour(0xAEB2B0)));
}
