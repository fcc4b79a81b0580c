//! A building from a map. Each slab of each part is built as a plain building of its own would be.

use super::building::Edge;
use super::look::Look;
use super::pattern::glossy;
use super::roof::Roofer;
use super::stoop::Stoop;
use super::trim::{Joiner, band};
use super::walls::{Side, Walls};
use super::{Constructor, Detail, Floodlight, Meshes, galleries, landmarks};
use crate::city::{Building, MappedBuilding, Part, RoofShape, Slab, Solid, Tier};
use crate::config::{Pattern, Roof};
use crate::geom::{Point, Polygon, ring};
use crate::mesh::{Colour, Finish};

/// A neighbour this near a wall stands against it.
const PARTY_GAP_M: f64 = 0.55;
/// Anything thinner is a canopy, which hides no window.
const THINNEST_NEIGHBOUR_M: f64 = 1.5;
const SOFFIT: Finish = Pattern::Plaster.in_colour(Colour(0xC9C5BA));
const CANOPY: Colour = Colour(0xC4C4BE);
const LAMP: Finish = glossy(0xF4E2B8, 120, 230);
const LAMP_SPACING_M: f64 = 14.0;
/// A smaller canopy has no lamp.
const SMALLEST_LIT_M2: f64 = 40.0;

pub fn build(city: &Constructor, building: &Building, stoop: &Stoop, detail: Detail, meshes: &mut Meshes) {
    let Some(mapped) = &building.mapped else { return };
    let look = Look::of(building, city.shop_share(building), &mut building.seed.named("look").stream());
    let look_of = |part: &Part| if mapped.is_civic { look.clad(part).blank() } else { look.clad(part) };
    let near = city.buildings_near(building.footprint.bounds().grown(PARTY_GAP_M));
    let solids = near.flat_map(Building::solids).filter(|it| it.heights[1] - it.heights[0] > THINNEST_NEIGHBOUR_M);
    let reach = building.footprint.bounds().grown(PARTY_GAP_M);
    let solids: Vec<Solid> = solids.filter(|solid| solid.outline.bounds().meets(reach)).collect();
    for part in &mapped.parts {
        let mason = Mason { city, building, mapped, part, look: look_of(part), solids: &solids, detail };
        part.slabs.iter().for_each(|slab| mason.slab(slab, meshes));
    }
    let look = look_of(&mapped.parts[0]);
    if detail != Detail::Far && building.has_door() {
        stoop.build(city, building, &look, mapped.foot, detail, meshes);
        if !mapped.is_civic {
            Joiner { building, look: &look, detail, has_room: true }.door(mapped.foot, meshes);
        }
    }
    landmarks::build_on_a_map(building, &look, &solids, detail, meshes);
}

struct Mason<'a> {
    city: &'a Constructor,
    building: &'a Building,
    mapped: &'a MappedBuilding,
    part: &'a Part,
    look: Look,
    /// Its own and its neighbours'.
    solids: &'a [Solid<'a>],
    detail: Detail,
}

impl Mason<'_> {
    fn slab(&self, slab: &Slab, meshes: &mut Meshes) {
        let building = &self.as_building(slab);
        let (is_raised, top) = (building.base > self.building.base, building.level(building.floors));
        let foot = if is_raised { building.base } else { self.mapped.foot.min(building.base) };
        if self.part.is_plain {
            return self.plain(&slab.outline, [foot, top], meshes);
        }
        let is_topmost = slab.floors.end == self.part.storeys.count;
        let look = &if is_raised { Look { street_level: self.look.upper, ..self.look } } else { self.look };
        let walls = Walls { city: self.city, building, look, detail: self.detail, foot };
        let has_galleries = is_topmost && !self.mapped.is_civic && galleries::are_on(building);
        if has_galleries {
            galleries::build(self.city, building, slab, look, self.detail, meshes);
        }
        for (edge, &outlook) in slab.outline.edges().zip(&slab.outlooks) {
            let covers = self.covers(edge, building.bays(edge));
            let side = Side::mapped(self.city, building, edge, outlook, covers, is_raised);
            let edges = vec![edge; building.floors as usize];
            let joiner = Joiner { building, look, detail: self.detail, has_room: outlook.has_room };
            walls.side(&side, &edges, meshes);
            if self.detail != Detail::Far {
                side.more_doors().for_each(|doorway| joiner.door_at(doorway, foot, meshes));
                if outlook.is_inner && !is_raised {
                    light_passage(edge, top, meshes);
                }
            }
            if is_topmost && !has_galleries && !self.mapped.is_civic {
                walls.dress(&side, &edges, &joiner, meshes);
            } else if self.detail != Detail::Far {
                walls.shopfronts(&side, &joiner, meshes);
            }
        }
        if is_raised {
            meshes.solid.soffit(&slab.outline, building.base, SOFFIT);
        }
        if !is_topmost {
            return meshes.solid.cap(&slab.outline, top, look.flat_roof);
        }
        let facing = if self.part.roof.shape == RoofShape::Flat {
            self.building.door_facing()
        } else {
            self.part.roof.ridge.perp()
        };
        let roofer = Roofer { building, look, detail: self.detail, outline: &slab.outline, top, facing };
        // A roof overhangs a neighbour that is much lower.
        let is_party = |edge: Edge| self.covers(edge, 1)[0] > top - 2.0;
        roofer.shaped(self.part.roof, &is_party, &mut building.seed.named("roof").stream(), meshes);
    }

    fn as_building(&self, slab: &Slab) -> Building {
        let (storeys, floors) = (self.part.storeys, slab.floors.len() as u32);
        Building {
            footprint: slab.outline.clone(),
            base: self.building.base + storeys.level(slab.floors.start),
            floors,
            ground_storey: if slab.floors.start == 0 { storeys.lowest_height } else { storeys.height },
            storey: storeys.height,
            tiers: vec![Tier { outline: slab.outline.clone(), floors }],
            roof: match self.part.roof.shape {
                RoofShape::Flat => Roof::Flat,
                RoofShape::Gabled => Roof::Gabled,
                RoofShape::Mansard | RoofShape::Gambrel => Roof::Mansard,
                RoofShape::Sawtooth => Roof::Sawtooth,
                _ => Roof::Hipped,
            },
            roof_height: self.part.roof.height,
            ..self.building.clone()
        }
    }

    /// For each bay of a wall, the top of what stands against it.
    fn covers(&self, (a, b): Edge, bays: u32) -> Vec<f64> {
        let beyond = -(b - a).normalize().perp() * PARTY_GAP_M;
        let is_own = |solid: &Solid| self.part.slabs.iter().any(|slab| std::ptr::eq(&slab.outline, solid.outline));
        let top_at = |point: Point| {
            let against = self.solids.iter().filter(|solid| solid.outline.contains(point) && !is_own(solid));
            against.map(|solid| solid.heights[1] + 0.7 * solid.roof_height).fold(f64::NEG_INFINITY, f64::max)
        };
        let at = |bay: f64| top_at(a.lerp(b, bay / f64::from(bays)) + beyond);
        (0..bays).map(f64::from).map(|bay| at(bay + 0.3).max(at(bay + 0.7))).collect()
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
            meshes.floodlights.push(Floodlight::lantern(middle.extend(heights[0] - 0.6), 16.0));
        }
    }
}

/// Lamps along one of its walls, under its `ceiling`.
fn light_passage((a, b): Edge, ceiling: f64, meshes: &mut Meshes) {
    let (along, lamps) = ((b - a).normalize(), (a.distance(b) / LAMP_SPACING_M + 0.7).floor());
    for at in (0..lamps as u32).map(|lamp| a.lerp(b, (f64::from(lamp) + 0.5) / lamps)) {
        band((at - along * 0.2, at + along * 0.2), 0.12, [ceiling - 0.45, ceiling - 0.3], LAMP, &mut meshes.solid);
        meshes.floodlights.push(Floodlight::lantern((at - along.perp() * 0.8).extend(ceiling - 0.7), 9.0));
    }
}
