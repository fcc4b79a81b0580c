//! A building from a map. Each slab of each part is built as a plain building of its own would be.

use super::pattern::glossy;
use super::roof::Roofer;
use super::roof_access::RoofAccess;
use super::stoop::Stoop;
use super::trim::{Joiner, band};
use super::walls::Walls;
use super::{Constructor, Detail, Meshes, galleries, landmarks, roofing};
use crate::city::{Building, Part, RoofShape, Slab};
use crate::config::Pattern;
use crate::geom::{Polygon, ring};
use crate::mesh::{Colour, Finish};
use crate::shell::exterior::{Edge, Look, Shell, Solid, Volume, solids_around, top_against};

const SOFFIT: Finish = Pattern::Plaster.in_colour(Colour(0xC9C5BA));
const CANOPY: Colour = Colour(0xC4C4BE);
const LAMP: Finish = glossy(0xF4E2B8, 120, 230);
const LAMP_SPACING_M: f64 = 14.0;
/// A smaller canopy has no lamp.
const SMALLEST_LIT_M2: f64 = 40.0;

pub fn build(city: &Constructor, building: &Building, stoop: &Stoop, detail: Detail, meshes: &mut Meshes) {
    let (shell, solids) = (Shell::of(building, city, detail.doors()), solids_around(building, city));
    let access = &RoofAccess::of(&shell, city, detail);
    for volume in &shell.volumes {
        let Some((part, slab)) = volume.mapped else { continue };
        Mason { city, building, part, solids: &solids, access, detail }.slab(volume, slab, meshes);
    }
    let look = &shell.look;
    access.build(look, meshes);
    if let Some(door) = &shell.door
        && detail != Detail::Far
    {
        stoop.build(city, building, look, shell.foot, detail, meshes);
        if !look.is_civic {
            Joiner { building, look, detail }.door(door, shell.foot, meshes);
        }
    }
    landmarks::build_on_a_map(building, look, &solids, detail, meshes);
}

struct Mason<'a> {
    city: &'a Constructor,
    building: &'a Building,
    part: &'a Part,
    /// Its own and its neighbours'.
    solids: &'a [Solid<'a>],
    access: &'a RoofAccess,
    detail: Detail,
}

impl Mason<'_> {
    fn slab(&self, volume: &Volume, slab: &Slab, meshes: &mut Meshes) {
        let (building, look, detail) = (&*volume.building, &volume.look, self.detail);
        let (is_raised, top) = (building.base > self.building.base, volume.heights()[1]);
        if self.part.is_plain {
            return self.plain(&slab.outline, [volume.foot, top], meshes);
        }
        let is_topmost = slab.floors.end == self.part.storeys.count;
        let walls = Walls { city: self.city, volume, detail };
        galleries::build(volume, detail, &mut meshes.solid);
        for (wall, outlook) in volume.walls.iter().zip(&slab.outlooks) {
            walls.build(wall, meshes);
            if !is_raised {
                walls.plinths(wall, meshes);
            }
            if is_topmost && volume.galleries.is_empty() && !look.is_civic {
                walls.dress(wall, meshes);
            }
            if outlook.is_inner && !is_raised && detail != Detail::Far {
                light_passage(wall.edge, top, meshes);
            }
        }
        if is_raised {
            meshes.solid.soffit(&slab.outline, building.base, SOFFIT);
        }
        if !is_topmost {
            return meshes.deck(&slab.outline, top, look.flat_roof);
        }
        let facing = if self.part.roof.shape == RoofShape::Flat {
            self.building.door_facing()
        } else {
            self.part.roof.ridge.perp()
        };
        // A colour that the map gives is the one that the roof has today.
        let roof = if self.part.roofing.colour.is_some() { look.roof } else { roofing::aged(look.roof, self.building) };
        let look = &Look { roof, ..*look };
        let roofer = Roofer { building, look, detail, outline: &slab.outline, top, facing, access: self.access };
        // A roof overhangs a neighbour that is much lower.
        let is_party = |edge: Edge| top_against(self.solids, self.part, edge) > top - 2.0;
        roofer.shaped(self.part.roof, &is_party, &mut building.seed.named("roof").stream(), meshes);
    }

    /// A canopy, a post or a tier of seats.
    fn plain(&self, outline: &Polygon, heights: [f64; 2], meshes: &mut Meshes) {
        let paint = Pattern::Smooth.in_colour(self.part.walls.colour.map_or(CANOPY, Colour));
        let pattern = self.part.roofing.pattern.unwrap_or(Pattern::Sheet);
        let roofing = pattern.in_colour(self.part.roofing.colour.map_or(CANOPY.shaded(0.8), Colour));
        outline.edges().for_each(|(a, b)| meshes.solid.wall(a, b, heights, paint));
        meshes.solid.cap(outline, heights[1], roofing);
        if heights[0] <= self.building.base {
            return;
        }
        meshes.solid.soffit(outline, heights[0], SOFFIT);
        if outline.area() > SMALLEST_LIT_M2 && self.detail != Detail::Far {
            let middle = outline.inner_point();
            meshes.solid.solid(&ring::circle(middle, 0.4, 8), [heights[0] - 0.1, heights[0] + 0.1], LAMP);
            meshes.lights.push(landmarks::lantern_light(middle.extend(heights[0] - 0.6), 16.0));
        }
    }
}

/// Lamps along one of its walls, under its `ceiling`.
fn light_passage((a, b): Edge, ceiling: f64, meshes: &mut Meshes) {
    let (along, lamps) = ((b - a).normalize(), (a.distance(b) / LAMP_SPACING_M + 0.7).floor());
    for at in (0..lamps as u32).map(|lamp| a.lerp(b, (f64::from(lamp) + 0.5) / lamps)) {
        band((at - along * 0.2, at + along * 0.2), 0.12, [ceiling - 0.45, ceiling - 0.3], LAMP, &mut meshes.solid);
        meshes.lights.push(landmarks::lantern_light((at - along.perp() * 0.8).extend(ceiling - 0.7), 9.0));
    }
}
