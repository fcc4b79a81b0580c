//! A shell's floors: their levels and outlines, and the flat roofs that can be walked on.

use super::{BalconyKind, Shell, Volume};
use crate::city::RoofShape;
use crate::config::Roof;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Polygon, ring};
use crate::shell::{Balcony, EXTERIOR_WALL_M, SLAB_M, Storey};

pub const PARAPET_THICKNESS_M: f64 = 0.3;
/// A smaller scrap of a floor or of a roof is of no use.
pub(super) const SMALLEST_M2: f64 = 1.0;
/// Heights that differ by less are one.
pub(super) const LEVEL_M: f64 = 0.02;
/// A map's roof with less height than this to spare has no room for a stair head.
const LOWEST_ROOFTOP_M: f64 = 2.5;

impl Shell<'_> {
    /// Without their openings.
    pub(super) fn storeys(&self) -> Vec<Storey> {
        let (mut storeys, mut below): (Vec<Storey>, Vec<usize>) = (Vec::new(), Vec::new());
        for (floor, pair) in (0..).zip(self.levels().windows(2)) {
            let (level, height) = (pair[0], pair[1] - pair[0]);
            let holds = |volume: &Volume| {
                let [low, high] = volume.heights();
                !volume.walls.is_empty() && low < level + LEVEL_M && high > level + height - SLAB_M + LEVEL_M
            };
            let own: Vec<usize> = (0..self.volumes.len()).filter(|&i| holds(&self.volumes[i])).collect();
            let (mut outlines, insides) = match storeys.last() {
                Some(last) if own == below => (last.outlines.clone(), last.insides.clone()),
                _ => self.faces(&own),
            };
            let mut terraces = Vec::new();
            if self.building.is_jettied() {
                outlines = vec![self.volumes[0].outline_on(floor)];
            } else if self.building.mapped.is_none() && own != below {
                terraces.extend(below.iter().flat_map(|&i| self::terraces(self.volumes[i].outline, &outlines)));
            }
            let mut storey =
                Storey { level, height, outlines, insides, openings: Vec::new(), balconies: Vec::new(), terraces };
            self.volumes.iter().for_each(|volume| volume.add_balconies(&mut storey));
            storeys.push(storey);
            below = own;
        }
        storeys
    }

    /// Of each floor, and the top of the last. A map's follow its main part, and share out the height under that.
    fn levels(&self) -> Vec<f64> {
        let building = self.building;
        let Some(mapped) = &building.mapped else {
            return (0..=building.floors).map(|floor| building.level(floor)).collect();
        };
        let main = mapped.parts[0].storeys;
        let under = building.floors.saturating_sub(main.count);
        let lower = (0..under).map(|floor| main.bottom * f64::from(floor) / f64::from(under));
        lower.chain((0..=main.count).map(|floor| main.level(floor))).map(|level| building.base + level).collect()
    }

    /// The outer and the inner faces of some volumes' walls.
    fn faces(&self, volumes: &[usize]) -> (Vec<Polygon>, Vec<Polygon>) {
        let mut outlines: Vec<Polygon> = volumes.iter().map(|&i| self.volumes[i].outline.clone()).collect();
        if outlines.len() > 1 {
            outlines = boolean::union(rings(&outlines));
        }
        let mut insides = boolean::offset(&outlines, -EXTERIOR_WALL_M, Corner::Sharp);
        if self.building.mapped.is_some() {
            insides = boolean::intersection(rings(&insides), self.building.footprint.rings());
        }
        insides.retain(|inside| inside.area() > SMALLEST_M2);
        (outlines, insides)
    }

    /// Whether it has any that a stair could come out on.
    pub fn has_flat_roofs(&self) -> bool {
        let has_setbacks = self.building.mapped.is_none() && self.volumes.len() > 1;
        !self.look.is_civic && (has_setbacks || self.volumes.iter().any(Volume::has_a_deck))
    }

    /// The flat roofs at a height, within their parapets and clear of all that rises higher.
    pub(super) fn roof_decks(&self, top: f64) -> Vec<Polygon> {
        let higher = self.volumes.iter().filter(|volume| volume.heights()[1] > top + LEVEL_M);
        let mut taken: Vec<Polygon> = higher.map(|volume| volume.outline.clone()).collect();
        taken.extend(
            self.building.topping.map(|it| ring::circle(it.centre, it.radius + PARAPET_THICKNESS_M, 12).into()),
        );
        let roofs = self.volumes.iter().filter(|it| (it.heights()[1] - top).abs() < LEVEL_M && !it.walls.is_empty());
        let mut decks = Vec::new();
        for roof in roofs.filter(|volume| volume.has_a_deck()) {
            decks.extend(terraces(roof.outline, &taken));
            taken.push(roof.outline.clone());
        }
        decks
    }
}

impl Volume<'_> {
    /// Whether its building's or its part's roof is flat, and is over it.
    fn has_a_deck(&self) -> bool {
        let Some((part, slab)) = self.mapped else { return self.building.roof == Roof::Flat };
        let is_topmost = slab.floors.end == part.storeys.count;
        is_topmost && part.roof.shape == RoofShape::Flat && part.roof.height >= LOWEST_ROOFTOP_M
    }

    fn add_balconies(&self, storey: &mut Storey) {
        let is_level = |&floor: &u32| (self.building.level(floor) - storey.level).abs() < LEVEL_M;
        let Some(floor) = self.floors.clone().find(is_level) else { return };
        for balcony in self.walls.iter().flat_map(|wall| &wall.balconies) {
            if balcony.kind != BalconyKind::Rail && balcony.floors.contains(&floor) {
                storey.balconies.push(Balcony { outline: balcony.rim.to_vec(), height: 0.0 });
            }
        }
        let galleries = self.galleries.iter().filter(|gallery| gallery.floors.contains(&floor));
        storey.terraces.extend(galleries.map(|gallery| gallery.deck.clone()));
    }
}

/// What its parapet, and all that stands on it, leave of a flat roof.
pub(super) fn terraces(roof: &Polygon, taken: &[Polygon]) -> Vec<Polygon> {
    let within = boolean::offset(std::slice::from_ref(roof), -PARAPET_THICKNESS_M, Corner::Sharp);
    let mut terraces = boolean::difference(rings(&within), rings(taken));
    terraces.retain(|terrace| terrace.area() > SMALLEST_M2);
    terraces
}
