//! One hall that fills an outline of any shape: a map's place of worship, or a crowned hall of version 1.

use super::church::{bay_lines, dome, vault_heights};
use super::spiral::{LEAD_M, Spiral};
use super::vaults::Vaults;
use super::{Draft, FAR_M, Frame, WALL_M, at, bounded, cut, divided, frame, head, largest};
use crate::city::landmark::{Design, Landmark, Role};
use crate::config::{Crown, LandmarkKind};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon};
use crate::shell::landmark::{bay, either_side};
use crate::shell::{
    Brief, DoorwayKind, Head, Interior, Lift, Lining, OpeningKind, PARTITION_M, RoomUse, SLAB_M, Section,
};

/// The walls of a map's church are thin enough for its smallest chapels.
const MAPPED_WALL_M: f64 = 0.3;
/// A wider hall has aisles.
const WIDEST_VAULT_M: f64 = 15.0;
const LOWEST_CEILING_M: f64 = 2.05;
const LOWEST_VAULT_M: f64 = 5.0;
const GALLERY_M: f64 = 2.8;
const HEADROOM_M: f64 = 2.3;
const FEWEST_FLOORS_WITH_A_LIFT: usize = 6;

/// A part of the building, inside its walls.
struct Mass {
    inside: Vec<Polygon>,
    ceiling: f64,
}

pub fn plan_mapped(brief: &Brief, landmark: &Landmark, parts: &[(Polygon, f64)]) -> Option<Interior> {
    let mut draft = Draft::new(brief, frame(landmark), head(&landmark.design));
    let within =
        |outlines: &[Polygon]| boolean::offset(&to_local(draft.frame, outlines), -MAPPED_WALL_M, Corner::Sharp);
    let mass = |(outline, eaves): &(Polygon, f64)| Mass {
        inside: within(std::slice::from_ref(outline)),
        ceiling: (eaves - SLAB_M).max(LOWEST_CEILING_M),
    };
    let (floor, masses): (_, Vec<Mass>) = (within(&brief.storeys[0].outlines), parts.iter().map(mass).collect());
    draft.space_floors(GALLERY_M);
    let purpose = if landmark.design.kind == LandmarkKind::Church { RoomUse::Nave } else { RoomUse::Prayer };
    hall(&mut draft, purpose, &floor, &masses, Some(&landmark.design))?;
    Some(draft.finish())
}

pub fn plan_crowned(brief: &Brief, crown: Crown) -> Option<Interior> {
    let door = brief.storeys[0].openings.iter().find(|it| it.kind == OpeningKind::StreetDoor)?;
    let frame = Frame { origin: door.ends[0], x: -door.inward().perp(), y: door.inward() };
    let mut draft = Draft::new(brief, frame, Head::Round);
    let tiers = brief.storeys.chunk_by(|lower, upper| lower.insides == upper.insides).filter_map(<[_]>::last);
    let masses: Vec<Mass> = tiers
        .map(|top| Mass {
            inside: to_local(frame, &top.insides),
            ceiling: top.level + top.height - SLAB_M - draft.base,
        })
        .collect();
    let purpose = match crown {
        Crown::Steeple => RoomUse::Nave,
        Crown::Dome => RoomUse::Library,
        _ => RoomUse::Assembly,
    };
    hall(&mut draft, purpose, &masses[0].inside, &masses, None)?;
    Some(draft.finish())
}

fn to_local(frame: Frame, polygons: &[Polygon]) -> Vec<Polygon> {
    boolean::union(rings(polygons).map(|ring| ring.iter().map(|&corner| frame.to_local(corner)).collect::<Vec<_>>()))
}

/// `design` has what rises from its roof.
fn hall(
    draft: &mut Draft,
    purpose: RoomUse,
    floor: &[Polygon],
    masses: &[Mass],
    design: Option<&Design>,
) -> Option<()> {
    let door = draft.interior.storey(0).openings.iter().find(|it| it.kind == OpeningKind::StreetDoor)?;
    let door = draft.frame.to_local(door.ends[0].midpoint(door.ends[1]) + door.inward());
    let mut floor = floor.iter().min_by(|a, b| a.distance_to(door).total_cmp(&b.distance_to(door)))?.clone();
    let needed = draft.level(draft.floors() - 1) - draft.base + HEADROOM_M;
    let (mut lofts, mut lift) = (None, None);
    if draft.floors() > 1 {
        let high = masses.iter().filter(|mass| mass.ceiling >= needed).flat_map(|mass| rings(&mass.inside));
        let high = largest(&boolean::intersection(floor.rings(), high))?;
        let (deck, stair) = site_stair(draft, &high, door)?;
        if draft.floors() >= FEWEST_FLOORS_WITH_A_LIFT {
            let shaft = site_lift(&high, &deck, stair)?;
            floor = largest(&boolean::difference(floor.rings(), [shaft.grown(PARTITION_M).corners()]))?;
            lift = Some(shaft);
        }
        lofts = Some((deck, stair));
    }
    let mut vaults = Vaults::over(floor, draft.head);
    if let Some((deck, stair)) = &lofts {
        let ceiling = masses.iter().map(|mass| mass.ceiling).filter(|&it| it >= needed).fold(f64::MAX, f64::min);
        let bounds = deck.bounds().union(Bounds::around(stair.centre, stair.radius + 0.1));
        let high =
            boolean::union(masses.iter().filter(|mass| mass.ceiling >= needed).flat_map(|mass| rings(&mass.inside)));
        vaults.within(&cut(&high, [bounds.min.x, bounds.max.x], [-FAR_M, bounds.max.y]), |vaults| {
            vaults.panelled(ceiling, 2.4, Lining::Coffered)
        });
    }
    let front = lofts.as_ref().map_or(-FAR_M, |(_, stair)| stair.centre.y + stair.radius + 0.1);
    cover(&mut vaults, draft, masses, design, front);
    let hall = draft.hall(purpose, vaults);
    if let Some((deck, stair)) = lofts {
        draft.galleries(hall, &deck, stair)?;
    }
    lift.map_or(Some(()), |shaft| add_lift(draft, shaft))
}

/// Its vaults start at a depth of `front`.
fn cover(vaults: &mut Vaults, draft: &Draft, masses: &[Mass], design: Option<&Design>, front: f64) {
    let mut masses: Vec<&Mass> = masses.iter().filter(|mass| !mass.inside.is_empty()).collect();
    masses.sort_by(|a, b| b.ceiling.total_cmp(&a.ceiling));
    let lowest = masses.last().map_or(HEADROOM_M, |mass| mass.ceiling);
    if let Some(design) = design {
        design.parts_of(Role::Drum).for_each(|drum| dome(vaults, design, drum));
        for part in design.parts_of(Role::Hall) {
            let inner = part.area.grown(-WALL_M);
            let lines = bay_lines(part, [inner.min.y, inner.max.y]);
            nave(vaults, inner, &lines, design.eaves(part), Some(lowest - 0.3));
        }
    }
    let is_covered = design.is_some_and(|it| it.parts.iter().any(|part| matches!(part.role, Role::Drum | Role::Hall)));
    for mass in &masses {
        let bounds = mass.inside.iter().map(Polygon::bounds).fold(Bounds::EMPTY, Bounds::union);
        let has_aisles = bounds.size().x > WIDEST_VAULT_M;
        let half = if has_aisles { (0.24 * bounds.size().x).min(7.0) } else { bounds.size().x / 2.0 };
        let [left, right] = either_side(bounds.centre().x, half);
        let inner = Bounds { min: at(left, bounds.min.y.max(front)), max: at(right, bounds.max.y) };
        vaults.within(&mass.inside, |vaults| {
            if !is_covered && mass.ceiling > LOWEST_VAULT_M && inner.size().min_element() > 3.0 {
                let lines = between_windows(draft, bounds, [inner.min.y, inner.max.y]);
                let arcade = vault_heights(mass.ceiling, 2.0 * half)[0];
                nave(vaults, inner, &lines, mass.ceiling + 0.2, has_aisles.then_some(arcade));
            }
            vaults.panelled(mass.ceiling, 3.4, if is_covered { Lining::Boards } else { Lining::Coffered });
        });
    }
    // What is left lies under the walls between parts, and is as high as the lower of them.
    for mass in masses.iter().rev() {
        let reach = boolean::offset(&mass.inside, 2.0 * WALL_M, Corner::Sharp);
        vaults.within(&reach, |vaults| vaults.rest(Section::level(mass.ceiling), Lining::Stone));
    }
    vaults.rest(Section::level(lowest), Lining::Plaster);
}

/// Groined bays, between arcades if those have a height.
fn nave(vaults: &mut Vaults, inner: Bounds, lines: &[f64], eaves: f64, arcade: Option<f64>) {
    vaults.groined_bays([inner.min.x, inner.max.x], lines, vault_heights(eaves, inner.size().x));
    if let Some(crown) = arcade {
        vaults.arcades(inner, lines, crown);
    }
}

/// The depths of a hall's bays, by the windows of one of its sides.
fn between_windows(draft: &Draft, hall: Bounds, depths: [f64; 2]) -> Vec<f64> {
    let windows = draft.interior.storey(0).openings.iter().filter(|it| it.inward().dot(draft.frame.x) > 0.9);
    let middles = windows.map(|it| draft.frame.to_local(it.ends[0].midpoint(it.ends[1])));
    let mut middles: Vec<f64> = middles.filter(|it| hall.grown(1.0).contains(*it)).map(|it| it.y).collect();
    middles.sort_by(f64::total_cmp);
    middles.dedup_by(|next, before| *next < *before + 2.5);
    let lines = bounded(middles.windows(2).map(|pair| pair[0].midpoint(pair[1])), depths);
    let mut lines: Vec<f64> = lines.windows(2).flat_map(|bay| divided([bay[0], bay[1]], bay::CHURCH_M)).collect();
    lines.dedup_by(|next, before| *next < *before + 0.01);
    lines
}

/// As near to the front and as far from the door as it can be, with a deck across all that lies before it.
fn site_stair(draft: &Draft, region: &Polygon, door: Point) -> Option<(Polygon, Spiral)> {
    const STEP_M: f64 = 0.2;
    let rises = (1..draft.floors()).map(|floor| draft.level(floor) - draft.level(floor - 1));
    let (radius, bounds) = (rises.map(Spiral::radius_for).fold(0.0, f64::max), region.bounds());
    let has_room = |point: Point, room: f64| region.contains(point) && !region.has_edge_within(point, room);
    let fits = |centre: &Point| {
        centre.distance(door) > radius + 0.6
            && has_room(*centre, radius + 0.06)
            && has_room(*centre - Point::Y * (radius + LEAD_M), 0.9)
    };
    let row = |y: f64| {
        let places = divided([bounds.min.x, bounds.max.x], STEP_M).into_iter().map(|x| at(x, y));
        places.filter(fits).max_by(|a, b| a.distance(door).total_cmp(&b.distance(door)))
    };
    let first = bounds.min.y + (0.25 * bounds.size().y).min(GALLERY_M) + Spiral::mouth(radius);
    let centre = divided([first, bounds.max.y], STEP_M).into_iter().find_map(row)?;
    let before = cut(std::slice::from_ref(region), [-FAR_M, FAR_M], [-FAR_M, centre.y - Spiral::mouth(radius)]);
    let deck = before.into_iter().find(|it| it.contains(centre - Point::Y * (radius + LEAD_M)))?;
    Some((deck, Spiral { centre, radius, exit: Point::NEG_Y, is_surrounded: false }))
}

/// The inside of a shaft that opens on the deck's edge, as far from the stair as it can be.
fn site_lift(region: &Polygon, deck: &Polygon, stair: Spiral) -> Option<Bounds> {
    const HALF_M: f64 = 0.9;
    let bounds = deck.bounds();
    let shaft = |x: f64| Bounds::around(at(x, bounds.max.y + PARTITION_M + HALF_M), HALF_M);
    let fits = |shaft: &Bounds| {
        let landing = shaft.centre().with_y(bounds.max.y - 0.6);
        shaft.distance_to(stair.centre) > stair.radius + 1.2
            && deck.contains(landing)
            && deck.edge_distance(landing) > 0.55
            && shaft.grown(PARTITION_M).corners().into_iter().all(|corner| region.contains(corner))
    };
    let shafts = divided([bounds.min.x, bounds.max.x], 0.1).into_iter().map(shaft).filter(fits);
    shafts.max_by(|a, b| a.distance_to(stair.centre).total_cmp(&b.distance_to(stair.centre)))
}

fn add_lift(draft: &mut Draft, shaft: Bounds) -> Option<()> {
    let (mut rooms, door) = (Vec::new(), shaft.centre().with_y(shaft.min.y - PARTITION_M / 2.0));
    for floor in 0..draft.floors() {
        let height =
            if floor + 1 < draft.floors() { draft.level(floor + 1) - draft.level(floor) } else { HEADROOM_M + SLAB_M };
        rooms.push(draft.room(floor, RoomUse::Lift, &shaft.corners().into(), height));
        draft.doorway(floor, door, Point::Y, at(0.9, 2.1), DoorwayKind::Lift)?;
    }
    draft.interior.lifts.push(Lift { shaft: draft.frame.rectangle(shaft).try_into().ok()?, rooms });
    Some(())
}
