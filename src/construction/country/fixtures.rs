//! Trees and lamps, which are the city's props, and the small things in fields, which are merged.

use super::Patch;
use crate::config::{Pattern, Species};
use crate::construction::props::Bulb;
use crate::construction::{Detail, Meshes, Obstacle, Placement, Prop};
use crate::countryside::{Fixture, FixtureKind, LaneKind};
use crate::geom::{Point, ring};
use crate::mesh::{Class, Colour, MeshBuilder};
use glam::DVec3;

const FRUIT_TREE_SCALE: f64 = 0.8;
/// A fruit tree is a low one: the prop's trunk is sunk by this much.
const FRUIT_TREE_SINKING_M: f64 = 0.5;
/// Trees in the open are darker than a garden's: they lean to this colour, by this share.
const DEEP_GREEN: (Colour, f64) = (Colour(0x344E26), 0.45);
const BALE_RADIUS_M: f64 = 0.75;
const TOOL_SHED_M: Point = Point::new(2.6, 2.0);

/// Coarse land has no shrubs.
pub fn furniture(patch: &Patch, fixtures: &[Fixture]) -> Vec<Placement> {
    let mut placed = lamps(patch);
    for fixture in fixtures {
        let is_tree = matches!(fixture.kind, FixtureKind::Tree | FixtureKind::GardenTree | FixtureKind::FruitTree);
        if is_tree || fixture.kind == FixtureKind::Shrub && !patch.is_coarse() {
            placed.push(plant(fixture, patch.on_ground(fixture.at), patch.city.vernacular(fixture.district).trees));
        }
    }
    placed
}

/// The small things, of which coarse land has none.
pub fn scatter(patch: &Patch, fixtures: &[Fixture], meshes: &mut Meshes) {
    if patch.is_coarse() {
        return;
    }
    meshes.label(Class::Ground.object(0));
    for fixture in fixtures {
        let foot = || patch.on_ground(fixture.at);
        match fixture.kind {
            FixtureKind::Bale => bale(fixture, foot(), &mut meshes.solid),
            FixtureKind::Sheep => sheep(fixture, foot(), patch.detail, &mut meshes.solid),
            FixtureKind::ToolShed => tool_shed(fixture, foot(), &mut meshes.solid),
            _ => {}
        }
    }
}

pub fn lamps(patch: &Patch) -> Vec<Placement> {
    let mut placed = Vec::new();
    for lamp in patch.locality.lamps.iter().filter(|lamp| patch.area.owns(lamp.foot.truncate())) {
        let style = patch.city.vernacular(lamp.district);
        let prop = Prop::lamp(if lamp.kind == LaneKind::Byway { style.lane_lamp } else { style.lamp });
        placed.extend(prop.map(|prop| Placement {
            prop,
            at: lamp.foot,
            heading: lamp.heading,
            scale: 1.0,
            tint: Bulb::Sodium.tint(),
        }));
    }
    placed
}

pub fn obstacle(fixture: &Fixture, patch: &Patch) -> Obstacle {
    let foot = patch.on_ground(fixture.at);
    let (class, radius, height) = match fixture.kind {
        FixtureKind::Bale => (Class::Furniture, BALE_RADIUS_M, 2.0 * BALE_RADIUS_M),
        FixtureKind::Sheep => (Class::Furniture, 0.45, 0.9),
        FixtureKind::ToolShed => (Class::Furniture, TOOL_SHED_M.x / 2.0, 2.2),
        FixtureKind::Shrub => (Class::Tree, 0.7, 1.0),
        FixtureKind::Tree | FixtureKind::GardenTree | FixtureKind::FruitTree => (Class::Tree, 0.2 * fixture.scale, 4.0),
    };
    Obstacle { class, ends: [fixture.at; 2], radius, heights: [foot.z - 1.0, foot.z + height] }
}

/// `natives` are the garden trees of the nearest district.
fn plant(fixture: &Fixture, foot: DVec3, natives: &[Species]) -> Placement {
    use Species::*;
    let native_or = |native: Species, usual: Species| if natives.contains(&native) { native } else { usual };
    let one_of = |choices: &[Species]| choices[(fixture.variety * choices.len() as f64) as usize];
    let species = match fixture.kind {
        FixtureKind::Tree => one_of(&[Oak, Lime, native_or(StonePine, Oak), native_or(Cypress, Lime), Plane]),
        FixtureKind::GardenTree if fixture.hue < 0.1 => native_or(Cypress, Conifer),
        FixtureKind::GardenTree if !natives.is_empty() && one_of(natives) != Palm => one_of(natives),
        FixtureKind::FruitTree if fixture.variety < 0.8 => native_or(Olive, Cherry),
        FixtureKind::FruitTree => Cherry,
        _ => Lime,
    };
    let tree = Placement { scale: fixture.scale, ..Placement::tree(species, foot - DVec3::Z * 0.2, fixture.seed, 1.0) };
    match fixture.kind {
        FixtureKind::FruitTree if species == Cherry => {
            Placement { at: foot - DVec3::Z * FRUIT_TREE_SINKING_M, scale: fixture.scale * FRUIT_TREE_SCALE, ..tree }
        }
        FixtureKind::Tree => Placement { tint: tree.tint.mixed(DEEP_GREEN.0, DEEP_GREEN.1), ..tree },
        FixtureKind::Shrub => Placement { prop: Prop::Shrub, scale: 1.4 * fixture.scale, ..tree },
        _ => tree,
    }
}

/// A closed cylinder that lies on its side.
fn drum(centre: DVec3, half: DVec3, radius: f64, finish: crate::mesh::Finish, mesh: &mut MeshBuilder) {
    const SIDES: usize = 8;
    let across = DVec3::Z.cross(half).normalize();
    let rim: Vec<DVec3> = ring::circle(Point::ZERO, radius, SIDES)
        .into_iter()
        .map(|it| centre + across * it.x + DVec3::Z * it.y)
        .collect();
    for (a, b) in (0..SIDES).map(|i| (rim[i], rim[(i + 1) % SIDES])) {
        mesh.face(&[a - half, b - half, b + half, a + half], finish);
    }
    mesh.face(&rim.iter().map(|&it| it + half).collect::<Vec<_>>(), finish);
    mesh.face(&rim.iter().rev().map(|&it| it - half).collect::<Vec<_>>(), finish);
}

fn bale(fixture: &Fixture, foot: DVec3, mesh: &mut MeshBuilder) {
    let straw = Pattern::Lawn.in_colour(Colour(0xC8AE66).mixed(Colour(0xB09A58), fixture.hue));
    drum(foot + DVec3::Z * 0.85 * BALE_RADIUS_M, fixture.heading.extend(0.0) * 0.6, BALE_RADIUS_M, straw, mesh);
}

fn sheep(fixture: &Fixture, foot: DVec3, detail: Detail, mesh: &mut MeshBuilder) {
    let wool = Pattern::Gravel.in_colour(Colour(0xD2CAB4).shaded(1.0 - 0.15 * fixture.hue));
    let dark = Pattern::Plaster.in_colour(Colour(0x35302C));
    let at = |ahead: f64, left: f64, up: f64| {
        foot + fixture.heading.rotate(Point::new(ahead, left)).extend(up) * fixture.scale
    };
    let body = [(-0.58, 0.0), (-0.42, 0.27), (0.3, 0.3), (0.55, 0.0)];
    for pair in body.map(|(ahead, radius)| (at(ahead, 0.0, 0.58), radius * fixture.scale)).windows(2) {
        mesh.rod(pair[0], pair[1], if detail == Detail::Near { 7 } else { 4 }, wool);
    }
    if detail == Detail::Near {
        let muzzle = if fixture.hue < 0.7 { at(0.8, 0.0, 0.15) } else { at(0.86, 0.0, 0.8) };
        mesh.rod((at(0.42, 0.0, 0.68), 0.15), (muzzle, 0.05), 4, dark);
        for (ahead, left) in [(0.33, 0.13), (0.33, -0.13), (-0.33, 0.13), (-0.33, -0.13)] {
            mesh.rod((at(ahead, left, -0.3), 0.035), (at(ahead, left, 0.45), 0.05), 3, dark);
        }
    }
}

fn tool_shed(fixture: &Fixture, foot: DVec3, mesh: &mut MeshBuilder) {
    const PAINTS: [u32; 4] = [0x6E5640, 0x4C6650, 0x8A7458, 0x5C7482];
    let boards = Pattern::Boards.in_colour(Colour(PAINTS[(fixture.hue * PAINTS.len() as f64) as usize]));
    mesh.prism(&ring::rectangle(fixture.at, TOOL_SHED_M, fixture.heading), [foot.z - 1.5, foot.z + 2.0], boards);
    let felt = Pattern::Asphalt.in_colour(Colour(0x55585A));
    mesh.solid(&ring::rectangle(fixture.at, TOOL_SHED_M + 0.4, fixture.heading), [foot.z + 2.0, foot.z + 2.1], felt);
}
