//! The lamps of rooms whose ceilings are not flat.

use super::headroom;
use crate::geom::{Point, heading};
use crate::shell::furnishing::{Fixture, Item, Layout, Lighting, Spot};
use crate::shell::{Lining, VaultCell};

pub const CANDLES_K: f64 = 2500.0;

/// Under the crowns of its vaults, the highest first, and no closer than the lighting's spacing.
pub fn from_vaults(layout: &mut Layout, lighting: Lighting) {
    let Some(vaulting) = layout.site.room.vaulting() else { return layout.light_room(lighting) };
    let cells = vaulting.cells.iter().filter(|cell| !matches!(cell.lining, Lining::Stone | Lining::Open));
    let mut crowns: Vec<(Point, f64)> = cells.map(crown).collect();
    crowns.sort_by_key(|&(_, height)| -(2.0 * height).round() as i64);
    let mut hung: Vec<Point> = Vec::new();
    for (point, height) in crowns {
        let at = vaulting.frame.to_world(point);
        if hung.iter().all(|other| other.distance(at) > lighting.spacing) && hang(layout, at, height, lighting) {
            hung.push(at);
        }
    }
}

/// Where its groins meet, or its middle.
fn crown(cell: &VaultCell) -> (Point, f64) {
    let is_groined = cell.plan.outer.len() == 3;
    let places = if is_groined { cell.plan.outer.clone() } else { vec![cell.plan.inner_point()] };
    let heights = places.into_iter().map(|place| (place, cell.section.height(place)));
    heights.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

/// From a ceiling this high, if there is room. It says whether there was.
fn hang(layout: &mut Layout, at: Point, ceiling: f64, lighting: Lighting) -> bool {
    const LOWEST_M: f64 = 2.5;
    let (width, drop) = match lighting.item {
        Item::Batten => (1.2, 0.3),
        Item::Civic(Fixture::Globe) | Item::Pendant => (0.5, 0.42 * ceiling),
        _ => ((0.17 * ceiling).clamp(0.8, 2.0), 0.58 * ceiling),
    };
    let bottom = (ceiling - drop).max(LOWEST_M);
    let size = [width, if lighting.item == Item::Batten { 0.1 } else { width }, ceiling - bottom];
    let spot = Spot::centred(at, layout.site.axis.perp(), size[1]);
    let fits = size[2] > 0.2 && layout.try_hang(lighting.item, spot, bottom, size);
    if fits {
        layout.light(at.extend(bottom + 0.1), lighting.lux * lighting.spacing * lighting.spacing, lighting.kelvin);
    }
    fits
}

/// Round the wall of a tower that a stair climbs, and round the room at its foot.
pub fn up_a_shaft(layout: &mut Layout) {
    const APART_M: f64 = 2.6;
    let middle = layout.site.outline.centroid();
    for step in 1..(layout.site.height / APART_M) as u32 {
        let (height, way) = (APART_M * f64::from(step), heading(2.4 * f64::from(step)));
        let mut reaches = (0..400).map(|centimetres| 0.01 * f64::from(centimetres));
        let reach = reaches.find(|&reach| headroom(layout, middle + way * reach) < height + 0.2).unwrap_or(0.0);
        let spot = Spot { at: middle + way * reach, facing: -way };
        layout.add(Item::WallLight, spot, height - 0.1, [0.22, 0.13, 0.24]);
        layout.light(spot.moved(0.0, 0.25).at.extend(height), 600.0, 3000.0);
    }
    layout.put_apart(Item::Civic(Fixture::Barrel), [0.62, 0.62, 0.9]);
    layout.hang_on_wall(Item::Coats, 0.75, [0.8, 0.13, 1.05], 0.05);
}
