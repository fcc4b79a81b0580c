//! Finds the parcel that suits a landmark best, near a point. Costs are in metres of distance from that point.

use super::{Reservation, designs, massing};
use crate::city::lots::block;
use crate::city::lots::parcel::{self, Need, Parcel, Streetside};
use crate::city::plan::landmark::{Design, Landmark};
use crate::city::plan::{Block, BlockUse};
use crate::city::sites::Site;
use crate::config::{LandmarkKind, Layout, Pair, Place};
use crate::geom::{Bounds, Point, SpatialIndex, convex, ring, snap, snap_length};
use crate::noise::Seed;
use crate::terrain::Terrain;
use std::cell::OnceCell;

/// Between a landmark and the edges of its terrace.
const MARGIN_M: Pair = Pair(1.6, 3.2);
/// The churchyard of a church among gardens, and the open ground round a lighthouse, where there is room.
const SURROUND_M: f64 = 6.0;
/// As shares of `cost_of_smallest`.
const COST_OF_NO_SURROUND: f64 = 0.45;
const COST_OF_STANDING_SIDEWAYS: f64 = 0.25;
/// A landmark stays this near its point on that point's own block, however short its reach.
const REACH_ON_OWN_BLOCK_M: f64 = 100.0;
/// From a landmark's land to the middle of its frontage, at the most.
const WIDEST_HALF_M: f64 = 160.0;
const FORECOURT_M: Pair = Pair(4.0, 10.0);
/// A landmark that looks across this much of street faces what is there.
const ACROSS_THE_STREET_M: f64 = 24.0;
const LOWEST_TERRACE_M: f64 = 0.5;
const HIGHEST_TERRACE_M: f64 = 1.6;
/// A landmark looks well on a high terrace, and ill in a pit.
const COST_OF_CUT: f64 = 9.0;
const COST_OF_FILL: f64 = 2.5;

/// A landmark that is wanted near a point.
pub struct Wish {
    pub kind: LandmarkKind,
    pub near: Point,
    pub largest: f64,
    pub seed: Seed,
    pub terms: Terms,
}

/// How readily a landmark gives up its place for a better site.
#[derive(Clone, Copy)]
pub struct Terms {
    pub is_placed: bool,
    /// From the point to the landmark's land.
    pub reach: f64,
    pub deepest_cut: f64,
    pub highest_fill: f64,
    /// Multiplies the costs of cut and fill.
    pub slope_weight: f64,
    pub cost_of_smallest: f64,
    pub cost_of_no_square: f64,
    pub cost_of_another_block: f64,
    /// Each metre by which it is nearer than this to another landmark costs two.
    pub elbow_room: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    NoStreet,
    NoRoom,
    Taken,
    Steep,
}

/// A design turned so that its door faces the street, whose x runs along that street.
struct Candidate {
    design: Design,
    turn: Point,
    /// Of its grounds, once turned.
    bounds: Bounds,
    need: Need,
    cost: f64,
}

impl Candidate {
    fn new(design: Design, size: f64, surround: f64, cost: f64) -> Self {
        const STEPS_M: f64 = 0.7;
        let turn = Point::NEG_Y.rotate(Point::new(design.outward.x, -design.outward.y));
        let door = turn.rotate(design.door);
        let corners = design.parts.iter().flat_map(|part| part.area.corners()).map(|it| turn.rotate(it));
        let foot_of_steps = door - Point::Y * (design.porch.y + STEPS_M);
        let mut bounds = Bounds::of(&corners.chain([foot_of_steps]).collect::<Vec<_>>()).grown(MARGIN_M.at(size));
        bounds.min.x -= surround;
        bounds.max += Point::new(surround, surround / 2.0);
        let gate_offset = door.x - bounds.centre().x;
        let need = Need { grounds: bounds.size(), forecourt_depth: FORECOURT_M.at(size), gate_offset };
        Self { design, turn, bounds, need, cost }
    }
}

struct Choice<'a> {
    cost: f64,
    block: usize,
    candidate: &'a Candidate,
    parcel: Parcel,
    terrace_height: f64,
}

pub struct Surveyor<'a> {
    pub site: &'a Site,
    pub blocks: &'a [Block],
    pub terrain: &'a Terrain,
    /// The area of the blocks that are not parks, in hectares.
    pub hectares: f64,
    pub reservations: Vec<Vec<Reservation>>,
    index: SpatialIndex,
    is_free: Vec<bool>,
    streetsides: Vec<OnceCell<Vec<Streetside<'a>>>>,
}

impl<'a> Surveyor<'a> {
    pub fn new(site: &'a Site, blocks: &'a [Block], terrain: &'a Terrain) -> Self {
        let mut is_free: Vec<bool> = blocks.iter().map(|block| block.land_use == BlockUse::Built).collect();
        let models = site.spec.places.iter().filter(|place| matches!(place, Place::Model { .. }));
        for taken in block::nearest(blocks, models.map(|model| model.at().into())) {
            is_free[taken] = false;
        }
        let town = blocks.iter().filter(|block| block.land_use != BlockUse::Park);
        Self {
            site,
            blocks,
            terrain,
            hectares: town.map(|block| block.outline.area()).sum::<f64>() / 1e4,
            reservations: blocks.iter().map(|_| Vec::new()).collect(),
            index: SpatialIndex::of_bounds(200.0, blocks.iter().map(|block| block.outline.bounds())),
            is_free,
            streetsides: blocks.iter().map(|_| OnceCell::new()).collect(),
        }
    }

    /// The blocks within reach of a point, each after its distance, nearest first.
    pub fn blocks_near(&self, point: Point, reach: f64) -> Vec<(f64, usize)> {
        let near = self.index.near(Bounds::around(point, reach)).into_iter();
        let mut near: Vec<(f64, usize)> =
            near.map(|i| (self.blocks[i].outline.distance_to(point), i)).filter(|it| it.0 <= reach).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near
    }

    pub fn reserve(&mut self, wish: &Wish) -> Result<(), Obstacle> {
        let candidates = self.candidates(wish);
        let Choice { block, candidate, parcel, terrace_height, .. } = self.choose(wish, &candidates)?;
        let outline = parcel.outline(&self.blocks[block]).ok_or(Obstacle::NoRoom)?;
        let Candidate { design, turn, bounds, .. } = candidate;
        let landmark = Landmark {
            design: design.clone(),
            origin: snap(parcel.origin - parcel.along.rotate(Point::new(bounds.centre().x, bounds.min.y))),
            axis: parcel.along.rotate(*turn),
            terrace_depth: turn.rotate(design.door).y - bounds.min.y,
            terrace_height,
            is_placed: wish.terms.is_placed,
            is_spare: false,
        };
        let flat = massing::flat(self.site, outline, &parcel, wish.seed);
        let building = massing::building(landmark, &flat, &self.blocks[block]).ok_or(Obstacle::NoRoom)?;
        self.reservations[block].push(Reservation { claim: parcel.claim, flat, building });
        Ok(())
    }

    /// The width and depth of the least land that it can do with.
    pub fn least_land(&self, wish: &Wish) -> Point {
        let land = |it: Candidate| it.need.grounds + Point::Y * it.need.forecourt_depth;
        let lands = self.candidates(wish).into_iter().map(land);
        lands.min_by(|a, b| a.element_product().total_cmp(&b.element_product())).unwrap_or_default()
    }

    fn candidates(&self, wish: &Wish) -> Vec<Candidate> {
        let style = &self.site.style;
        let surrounds: &[f64] = match wish.kind {
            LandmarkKind::Lighthouse => &[SURROUND_M, 0.0],
            LandmarkKind::Church if style.layout == Layout::Detached => &[SURROUND_M, 0.0],
            _ => &[0.0],
        };
        let mut candidates = Vec::new();
        for &size in designs::sizes(wish.kind).iter().filter(|&&size| size <= wish.largest) {
            // A size below 0 is a last resort.
            let shortfall = wish.largest - size - 4.0 * size.min(0.0);
            for design in designs::of(wish.kind, size, style, wish.seed) {
                for &surround in surrounds {
                    let mut shortfall = shortfall;
                    if design.outward != Point::NEG_Y {
                        shortfall += COST_OF_STANDING_SIDEWAYS;
                    }
                    if surround < surrounds[0] {
                        shortfall += COST_OF_NO_SURROUND;
                    }
                    let cost = shortfall * wish.terms.cost_of_smallest;
                    candidates.push(Candidate::new(design.clone(), size.max(-0.15), surround, cost));
                }
            }
        }
        candidates
    }

    /// The doors of the landmarks so far that are within reach of a point.
    fn landmarks_near(&self, point: Point, reach: f64) -> Vec<Point> {
        let blocks = self.index.near(Bounds::around(point, reach)).into_iter();
        blocks.flat_map(|block| &self.reservations[block]).map(|it| it.building.door.truncate()).collect()
    }

    fn choose<'c>(&self, wish: &Wish, candidates: &'c [Candidate]) -> Result<Choice<'c>, Obstacle> {
        let terms = &wish.terms;
        let near = self.blocks_near(wish.near, terms.reach);
        let squares: Vec<&Block> =
            near.iter().map(|it| &self.blocks[it.1]).filter(|block| block.land_use == BlockUse::Square).collect();
        let others = if terms.elbow_room > 0.0 {
            self.landmarks_near(wish.near, terms.reach + terms.elbow_room)
        } else {
            Vec::new()
        };
        let (mut best, mut obstacle) = (None::<Choice>, Obstacle::NoStreet);
        let is_better = |cost: f64, best: &Option<Choice>| best.as_ref().is_none_or(|best| cost < best.cost);
        for &(distance, block) in near.iter().filter(|it| self.is_free[it.1]) {
            if !is_better(distance, &best) {
                break;
            }
            let reach = if distance > 0.0 { terms.reach } else { terms.reach.max(REACH_ON_OWN_BLOCK_M) };
            let sides = self.streetsides[block].get_or_init(|| parcel::streetsides(&self.blocks[block], self.site));
            for (side, &station) in sides.iter().flat_map(|side| side.stations.iter().map(move |it| (side, it))) {
                let away = station.point.distance(wish.near);
                if away > reach + WIDEST_HALF_M {
                    continue;
                }
                if away <= reach {
                    obstacle = obstacle.max(Obstacle::NoRoom);
                }
                let opposite = station.point - station.inward * ACROSS_THE_STREET_M;
                let mut site_cost = if distance > 0.0 { terms.cost_of_another_block } else { 0.0 };
                if !squares.is_empty() && !squares.iter().any(|square| square.outline.contains(opposite)) {
                    site_cost += terms.cost_of_no_square;
                }
                let crowding = |other: &Point| 2.0 * (terms.elbow_room - other.distance(station.point)).max(0.0);
                site_cost += others.iter().map(crowding).sum::<f64>();
                for candidate in candidates.iter().filter(|it| it.need.grounds.element_product() < side.core_area) {
                    let need = candidate.need;
                    let middle = station.point + station.inward * (need.forecourt_depth + need.grounds.y / 2.0);
                    let cost = site_cost + candidate.cost + middle.distance(wish.near);
                    if !is_better(cost, &best) {
                        continue;
                    }
                    let Some(parcel) = side.fit(station, need) else { continue };
                    if ring::signed_distance(&parcel.claim, wish.near) > reach {
                        continue;
                    }
                    match self.earthworks(block, &parcel, need, terms) {
                        Ok((slope_cost, terrace_height)) if is_better(cost + slope_cost, &best) => {
                            best = Some(Choice { cost: cost + slope_cost, block, candidate, parcel, terrace_height });
                        }
                        Ok(_) => {}
                        Err(found) => obstacle = obstacle.max(found),
                    }
                }
            }
        }
        best.ok_or(obstacle)
    }

    /// The cost of levelling a parcel, and the height of its terrace.
    fn earthworks(&self, block: usize, parcel: &Parcel, need: Need, terms: &Terms) -> Result<(f64, f64), Obstacle> {
        if self.reservations[block].iter().any(|other| convex::overlap(&other.claim, &parcel.claim, 0.0)) {
            return Err(Obstacle::Taken);
        }
        let centre = parcel.origin + parcel.along.perp() * need.grounds.y / 2.0;
        let street = self.terrain.elevation(parcel.gate);
        let rise = |corner: Point| self.terrain.elevation(corner) - street;
        let rises: Vec<f64> = ring::rectangle(centre, need.grounds, parcel.along).into_iter().map(rise).collect();
        // Steps are twice as long as they are high, and leave room to pass at their foot.
        let room_for_steps = (parcel.forecourt_depth - 2.0) / 2.0;
        let wanted = (rises.iter().sum::<f64>() / 4.0).min(room_for_steps).min(HIGHEST_TERRACE_M);
        let terrace = if wanted < LOWEST_TERRACE_M { 0.0 } else { snap_length(wanted) };
        let cut = rises.iter().fold(0.0, |most: f64, rise| most.max(rise - terrace));
        let fill = rises.iter().fold(0.0, |most: f64, rise| most.max(terrace - rise));
        if cut > terms.deepest_cut || fill > terms.highest_fill {
            return Err(Obstacle::Steep);
        }
        Ok((terms.slope_weight * (COST_OF_CUT * cut + COST_OF_FILL * fill), terrace))
    }
}
