//! A room while it is being furnished.

use super::claim::{self, Bulk, Claim, ClaimKind, HEADROOM_M};
use super::site::Site;
use super::{Furnishing, Item, Lamp, Need, Occupant, Pastime, Piece, Run, Spot, ways};
use crate::geom::{Point, line};
use crate::noise::Seed;
use glam::DVec3;

/// A piece's width, depth and height.
pub type Size = [f64; 3];

/// Sizes and heights are metres, and heights are from the floor.
pub struct Layout<'a> {
    pub site: Site<'a>,
    pub(super) claims: Vec<Claim>,
    furnishing: Furnishing,
}

impl<'a> Layout<'a> {
    pub(super) fn new(site: Site<'a>, skirts: bool) -> Self {
        let ways = ways::find(&site, skirts);
        let furnishing = Furnishing { hub: ways.hub, ways: ways.lines, ..Furnishing::default() };
        Self { claims: claim::of_site(&site, &ways.legs), site, furnishing }
    }

    pub(super) fn finish(self) -> Furnishing {
        self.furnishing
    }

    pub fn has(&self, item: Item) -> bool {
        self.furnishing.pieces.iter().any(|piece| piece.item == item)
    }

    pub fn furnishing(&self) -> &Furnishing {
        &self.furnishing
    }

    /// For one decision about this room.
    pub fn seed(&self, name: &str) -> Seed {
        self.site.seed.named(name)
    }

    /// A seed for a decision that is made again for each piece.
    pub fn next_seed(&self, name: &str) -> Seed {
        self.site.seed.named(name).numbered(self.furnishing.pieces.len() as u64)
    }

    fn is_free(&self, spot: Spot, [width, depth]: [f64; 2], bulk: Bulk) -> bool {
        let wanted = Claim::new(ClaimKind::Body, spot, [width, depth], [0.0; 2]);
        !self.claims.iter().any(|claim| claim.hinders(bulk) && claim.overlaps(&wanted))
            && self.site.outline.contains(wanted.middle)
    }

    /// Whether something could stand there.
    pub fn fits(&self, spot: Spot, size: Size) -> bool {
        self.fits_above(spot, 0.0, size)
    }

    pub fn fits_above(&self, spot: Spot, bottom: f64, [width, depth, height]: Size) -> bool {
        bottom + height <= self.site.height + 1e-6
            && self.is_free(spot, [width, depth], Bulk::Piece([bottom, bottom + height], depth))
    }

    /// Whether someone could stand there.
    pub fn is_open(&self, spot: Spot, size: [f64; 2]) -> bool {
        self.is_free(spot, size, Bulk::Access)
    }

    /// Whether someone at a point would be in the way of those who pass through.
    pub fn is_on_a_way(&self, point: Point) -> bool {
        const TWO_BODIES_M: f64 = 0.56;
        self.furnishing
            .ways
            .iter()
            .any(|way| way[0].distance(point).min(line::nearest(way, point).distance) < TWO_BODIES_M)
    }

    /// Keeps later pieces off some floor.
    pub fn keep_clear(&mut self, spot: Spot, size: [f64; 2]) {
        self.claims.push(Claim::new(ClaimKind::Passage, spot, size, [0.0, HEADROOM_M / 2.0]));
    }

    /// Keeps everything out of a space, for pieces that are then added.
    pub fn reserve(&mut self, spot: Spot, bottom: f64, [width, depth, height]: Size) {
        self.claims.push(Claim::new(ClaimKind::Body, spot, [width, depth], [bottom, bottom + height]));
    }

    /// Adds a piece that claims no room: a rug, something on a table, or one in a space that is reserved.
    pub fn add(&mut self, item: Item, spot: Spot, bottom: f64, size: Size) {
        let at = spot.moved(0.0, size[1] / 2.0).at.extend(self.site.floor.level + bottom);
        let (is_solid, seed) = (bottom == 0.0 && item.is_solid(), self.next_seed("piece"));
        self.furnishing.pieces.push(Piece { item, at, facing: spot.facing, size: size.into(), is_solid, seed });
    }

    /// Stands a piece on a spot that is known to be free, and keeps `access` clear before it.
    pub fn put(&mut self, item: Item, spot: Spot, size: Size, access: f64) {
        self.add(item, spot, 0.0, size);
        self.reserve(spot, 0.0, size);
        if access > 0.0 {
            self.keep_clear(spot.moved(0.0, size[1]), [size[0], access]);
        }
    }

    /// The same if it fits there. It says whether it did.
    pub fn try_put(&mut self, item: Item, spot: Spot, size: Size, access: f64) -> bool {
        let fits =
            self.fits(spot, size) && (access == 0.0 || self.is_open(spot.moved(0.0, size[1]), [size[0], access]));
        if fits {
            self.put(item, spot, size, access);
        }
        fits
    }

    /// Hangs a piece with its underside at a height, if it fits there. It says whether it did.
    pub fn try_hang(&mut self, item: Item, spot: Spot, bottom: f64, size: Size) -> bool {
        let fits = self.fits_above(spot, bottom, size);
        if fits {
            self.add(item, spot, bottom, size);
            self.reserve(spot, bottom, size);
        }
        fits
    }

    /// Takes back all that `arrange` did, unless it says that it succeeded.
    pub fn attempt(&mut self, arrange: impl FnOnce(&mut Self) -> bool) -> bool {
        let Furnishing { pieces, lamps, occupants, .. } = &self.furnishing;
        let counts = [self.claims.len(), pieces.len(), lamps.len(), occupants.len()];
        let succeeded = arrange(self);
        if !succeeded {
            self.claims.truncate(counts[0]);
            self.furnishing.pieces.truncate(counts[1]);
            self.furnishing.lamps.truncate(counts[2]);
            self.furnishing.occupants.truncate(counts[3]);
        }
        succeeded
    }

    /// Whether the wall behind a spot has no window or door, and nothing tall before it.
    pub fn is_blank(&self, spot: Spot, width: f64) -> bool {
        self.fits_above(spot, 1.3, [width, 0.1, 0.5])
    }

    /// The run along a wall that scores highest.
    pub fn best_run(&self, least: f64, need: Need, score: impl Fn(&Run) -> f64) -> Option<Run> {
        if need.heights[1] > self.site.height {
            return None;
        }
        let scored = self.wall_runs(least, need).into_iter().map(|run| (score(&run), run));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, run)| run)
    }

    /// Stands a piece in the middle of the longest free stretch of wall.
    pub fn put_by_wall(&mut self, item: Item, size: Size, access: f64) -> Option<Spot> {
        let spot = self.best_run(size[0], Need::standing(size[1], size[2], access), |run| run.length)?.middle();
        self.put(item, spot, size, access);
        Some(spot)
    }

    /// Stands a piece against a wall, in a corner if it can, and away from the doors.
    pub fn put_in_corner(&mut self, item: Item, size: Size, access: f64) -> Option<Spot> {
        let hub = self.furnishing.hub;
        let score =
            |run: &Run, end: usize| run.end(end, size[0]).at.distance(hub) + 99.0 * f64::from(run.is_cornered[end]);
        let need = Need::standing(size[1], size[2], access);
        let run = self.best_run(size[0], need, |run| score(run, 0).max(score(run, 1)))?;
        let spot = run.end(usize::from(score(&run, 1) > score(&run, 0)), size[0]);
        self.put(item, spot, size, access);
        Some(spot)
    }

    /// Stands a piece by a wall, at the end of a free stretch, and as far as it can be from others of its kind.
    pub fn put_apart(&mut self, item: Item, size: Size) -> Option<Spot> {
        const LEAST_APART_M: f64 = 1.8;
        let others: Vec<Point> =
            self.furnishing.pieces.iter().filter(|it| it.item == item).map(|it| it.at.truncate()).collect();
        let mut best: Option<(f64, Spot)> = None;
        for run in self.wall_runs(size[0], Need::standing(size[1], size[2], 0.0)) {
            for (end, spot) in [0, 1].map(|end| (end, run.end(end, size[0]))) {
                let apart = others.iter().map(|other| other.distance(spot.at)).fold(12.0, f64::min);
                let score = apart
                    + 3.0 * f64::from(run.is_cornered[end])
                    + 0.2 * spot.at.distance(self.furnishing.hub).min(5.0);
                if apart > LEAST_APART_M && best.is_none_or(|best| score > best.0) {
                    best = Some((score, spot));
                }
            }
        }
        self.put(item, best?.1, size, 0.0);
        Some(best?.1)
    }

    /// Hangs a piece in the middle of the longest bare stretch of wall, with `margin` on each side.
    pub fn hang_on_wall(&mut self, item: Item, bottom: f64, size: Size, margin: f64) -> Option<Spot> {
        let need = Need::hanging(size[1], [bottom, bottom + size[2]]);
        let spot = self.best_run(size[0] + 2.0 * margin, need, |run| run.length)?.middle();
        self.add(item, spot, bottom, size);
        self.reserve(spot, bottom, size);
        Some(spot)
    }

    /// `at` has its height above the floor.
    pub fn light(&mut self, at: DVec3, lumens: f64, kelvin: f64) {
        self.furnishing.lamps.push(Lamp { at: at + DVec3::Z * self.site.floor.level, lumens, kelvin });
    }

    /// With some chance, someone is on a spot for part of those hours. A sitter's spot is the middle of the seat.
    pub fn people(&mut self, spot: Spot, pastime: Pastime, chance: f64, [opens, closes]: [f64; 2]) {
        /// The most of the hours that someone misses, at each end.
        const LATENESS: f64 = 0.25;
        let seed = self.site.seed.named("occupant").at((spot.at * 10.0).as_ivec2());
        if seed.unit() >= chance {
            return;
        }
        let [late, early] = [0, 1].map(|end| seed.numbered(end).unit().powi(2) * LATENESS * (closes - opens));
        let (at, hours) = (spot.at.extend(self.site.floor.level), [opens + late, closes - early]);
        self.furnishing.occupants.push(Occupant { at, facing: spot.facing, pastime, hours, seed });
    }
}
