//! A shell's volumes with nothing on their walls: all that collision, occluders and export need of a closed building.

use crate::city::{Building, RoofShape};
use crate::geom::Polygon;

/// An upright prism: a tier, or a slab of a map's building.
#[derive(Debug, Clone, Copy)]
pub struct Solid<'a> {
    pub outline: &'a Polygon,
    /// Its bottom and the top of its walls.
    pub heights: [f64; 2],
    /// The level of its lowest floor. Under that are its foundations, or lower tiers.
    pub floor: f64,
    pub roof_height: f64,
}

impl Solid<'_> {
    pub fn holds(&self, point: glam::DVec3) -> bool {
        (self.heights[0]..self.heights[1]).contains(&point.z) && self.outline.contains(point.truncate())
    }
}

impl Building {
    /// Its tiers, which go down without end, or the slabs of a mapped building, which streets may pass under.
    pub(crate) fn solids(&self) -> impl Iterator<Item = Solid<'_>> {
        let firsts = [0].into_iter().chain(self.tiers.iter().map(|tier| tier.floors));
        let tiers = self.tiers.iter().zip(firsts).filter(|_| self.mapped.is_none()).map(|(tier, first)| Solid {
            outline: &tier.outline,
            heights: [f64::NEG_INFINITY, self.level(tier.floors)],
            floor: self.level(first),
            roof_height: if tier.floors == self.floors { self.roof_height } else { 0.0 },
        });
        let parts = self.mapped.iter().flat_map(|mapped| mapped.parts.iter().map(|part| (part, mapped.foot)));
        let slabs = parts.flat_map(move |(part, foot)| {
            part.slabs.iter().map(move |slab| {
                let [bottom, top] = [slab.floors.start, slab.floors.end].map(|floors| part.storeys.level(floors));
                let is_pitched = slab.floors.end == part.storeys.count && part.roof.shape != RoofShape::Flat;
                Solid {
                    outline: &slab.outline,
                    heights: [if bottom == 0.0 { foot } else { self.base + bottom }, self.base + top],
                    floor: self.base + bottom.max(0.0),
                    roof_height: if is_pitched { part.roof.height } else { 0.0 },
                }
            })
        });
        tiers.chain(slabs)
    }

    /// The outlines of what stands on the ground: the footprint, less passages and what is under raised parts.
    pub(crate) fn ground_plan(&self) -> impl Iterator<Item = &Polygon> {
        let slabs = self.solids().filter(|solid| self.mapped.is_some() && solid.heights[0] <= self.base);
        self.mapped.is_none().then_some(&self.footprint).into_iter().chain(slabs.map(|solid| solid.outline))
    }
}
