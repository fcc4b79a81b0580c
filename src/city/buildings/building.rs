//! Each building's massing: floors, setbacks, roof, crown and door. Detail comes later, in `construction`.

use super::footprint::{Footprint, largest_inset};
use super::{door, roof_terrace};
use crate::city::plan::surface::Surface;
use crate::city::plan::{Block, Building, Flat, KERB_HEIGHT_M, THRESHOLD_M, Tier, Topping};
use crate::city::sites::Site;
use crate::config::{Crown, Flats, Layout, Pair, Roof, Style};
use crate::geom::{Bounds, Point, Polygon, convex, ring, snap, snap_length};
use crate::noise::Random;

/// No wall is more than this far below the ground beside it, or windows would be buried.
const DEEPEST_BURIAL_M: f64 = 0.8;
const FEWEST_FLOORS_TO_CROWN: u32 = 14;

/// A landmark is a building with that crown.
pub fn raise(
    flat: &Flat,
    block: &Block,
    site: &Site,
    grade: &dyn Surface,
    landmark: Option<Crown>,
) -> Option<Building> {
    let (style, seed) = (&*block.style, flat.row_seed.named(flat.id.rsplit('-').next()?));
    let mut random = seed.stream();
    let rise = |way: Point| (grade.height(flat.front + way * 8.0) - grade.height(flat.front - way * 8.0)) / 16.0;
    let gradient = (site.version > 1).then(|| Point::new(rise(Point::X), rise(Point::Y)));
    let ground = Footprint { flat, block, is_landmark: landmark.is_some(), gradient };
    let footprint = match site.spec.flats {
        Flats::Whole => ground.on_block(&mut random),
        Flats::Frontage { .. } => ground.on_lot(&mut random),
    }?;
    let range = site.spec.buildings.floors.unwrap_or(style.floors);
    let mut floors = match landmark {
        Some(Crown::Needle) => range.1,
        Some(_) => range.1.min(range.0.max(4.0)),
        None => range.0 + (range.1 - range.0 + 1.0) * height_share(flat, block, site, footprint.area(), &mut random),
    } as u32;
    let [ground_storey, storey, bay] =
        [style.ground_storey, style.storey, style.bay].map(|range| range.at(random.pick(&[0.0, 0.5, 1.0])));
    if style.undercrofts > 0.0 && landmark.is_none() {
        // Seen from below, a perched house would otherwise be a block of flats.
        let depth = Bounds::in_frame(&footprint.outer, flat.facing).size().x;
        let lower_floors = gradient.unwrap_or_default().dot(flat.facing) * depth / ground_storey;
        floors = floors.saturating_sub(lower_floors as u32).max(range.0 as u32);
    }
    let mut tiers = tiers(&footprint, floors, style, landmark.is_some(), &mut random);
    if tiers.len() == 1
        && floors > 1
        && landmark.is_none()
        && seed.named("roof terrace").unit() < style.roof_terraces
        && let Some(outline) = roof_terrace::top_floor(&footprint, flat.facing, gradient.unwrap_or_default(), seed)
    {
        tiers[0].floors -= 1;
        tiers.push(Tier { outline, floors });
    }
    let top = &tiers[tiers.len() - 1].outline;
    let (roof, roof_height) = roof(top, flat.facing, style, landmark, &mut random);
    let is_crowned = floors >= FEWEST_FLOORS_TO_CROWN && !style.crowns.is_empty();
    let crown = landmark.or_else(|| is_crowned.then(|| random.pick(&style.crowns)));
    let topping = crown.and_then(|crown| topping(crown, top, flat.facing, roof_height));

    let bay = if landmark.is_some_and(Crown::is_civic) { 4.2 } else { bay };
    let door = door::place(&footprint, flat, block, grade, bay, landmark.is_some(), &mut random);
    let highest = footprint.outer.iter().map(|&corner| grade.height(corner)).fold(f64::MIN, f64::max);
    let building = Building {
        id: flat.id.replacen("flat", "building", 1),
        flat: 0,
        footprint,
        base: 0.0,
        height: snap_length(
            ground_storey + storey * f64::from(floors - 1) + topping.map_or(roof_height, |topping| topping.height),
        ),
        floors,
        door: snap(door).extend(0.0),
        style: block.style.clone(),
        ground_storey,
        storey,
        bay,
        tiers,
        roof,
        roof_height,
        topping,
        seed,
        model: None,
        podium: None,
        landmark: None,
        mapped: None,
    };
    Some(building.set_down(flat, grade.height(door).max(highest - DEEPEST_BURIAL_M)))
}

impl Building {
    /// Puts the ground floor just above ground of this height, or on the flat's platform mesh if there is room for it.
    pub(crate) fn set_down(mut self, flat: &Flat, ground: f64) -> Self {
        let along = flat.facing.perp();
        let around = |margin: f64| {
            let corners = Bounds::in_frame(&self.footprint.outer, along).grown(margin).corners();
            corners.into_iter().map(|corner| along.rotate(corner)).collect::<Vec<Point>>()
        };
        let fits = |outline: &Vec<Point>| {
            outline.iter().all(|&corner| flat.outline.distance_to(corner) < 0.02)
                && !flat.outline.rings().flatten().any(|&corner| ring::signed_distance(outline, corner) < -0.02)
        };
        if self.style.grounds[flat.platform].mesh.is_some() {
            self.podium = [3.0, 2.0, 1.2, 0.6, 0.0].into_iter().map(around).find(fits);
        }
        self.stand_on(flat, ground);
        self
    }

    pub(crate) fn stand_on(&mut self, flat: &Flat, ground: f64) {
        let lift = if self.podium.is_some() { self.style.platforms[flat.platform].height } else { 0.0 };
        self.base = snap_length(ground + KERB_HEIGHT_M + THRESHOLD_M + lift + self.stoop_height());
        self.door.z = self.base;
    }

    /// Whether it is among the `share` of buildings that have a feature.
    pub(crate) fn has(&self, feature: &str, share: f64) -> bool {
        self.seed.named(feature).unit() < share
    }

    /// How far a basement lifts the ground floor. A shop opens on the sidewalk.
    pub(crate) fn stoop_height(&self) -> f64 {
        if self.mapped.is_some() {
            return self.entrance().map_or(0.0, |entrance| entrance.stoop_height);
        }
        let is_house = self.model.is_none()
            && self.podium.is_none()
            && self.topping.is_none()
            && self.landmark.is_none()
            && !self.has("shop", self.style.shops);
        if is_house && self.has("stoop", self.style.stoops) { self.style.stoop_height } else { 0.0 }
    }
}

/// From 0 for the district's lowest buildings up to 1 for its tallest.
fn height_share(flat: &Flat, block: &Block, site: &Site, area: f64, random: &mut Random) -> f64 {
    let own = random.unit();
    // Few towers are tall, and those stand near the middle, on lots that can carry them.
    let off_centre = flat.front.distance(site.heart) / site.radius;
    let peaked = own * own * (1.15 - 0.9 * off_centre).clamp(0.2, 0.999) * (area / 600.0).min(1.0);
    // Neighbours differ, but a terrace hangs together.
    let even = if block.style.layout == Layout::Terraced {
        0.6 * own + 0.4 * flat.row_seed.named("floors").unit()
    } else {
        own
    };
    Pair(even, peaked).at(block.style.skyline)
}

fn tiers(footprint: &Polygon, floors: u32, style: &Style, is_landmark: bool, random: &mut Random) -> Vec<Tier> {
    let mut tiers = vec![Tier { outline: footprint.clone(), floors }];
    if floors < 9 {
        return tiers;
    }
    let at = |share: f64| (f64::from(floors) * share) as u32;
    let upper = |chance: f64, least_floors: u32| if floors < least_floors { 0.0 } else { chance };
    let levels = [
        (2 + random.below(4) as u32, style.podiums),
        (at(random.between(0.6, 0.75)), upper(style.setbacks, 16)),
        (at(random.between(0.84, 0.92)), upper(0.6 * style.setbacks, 24)),
    ];
    for (from, chance) in levels.into_iter().filter(|level| level.1 > 0.0) {
        let top = tiers.len() - 1;
        let narrower = largest_inset(&tiers[top].outline, random.between(1.8, 4.0)).filter(|it| it.area() > 160.0);
        if let Some(outline) = narrower.filter(|_| is_landmark || random.chance(chance)) {
            tiers[top].floors = from;
            tiers.push(Tier { outline: if top == 0 { shaft(outline, random) } else { outline }, floors });
        }
    }
    tiers
}

/// Some towers have their corners cut, and a few are round.
fn shaft(outline: Polygon, random: &mut Random) -> Polygon {
    let (middle, luck) = (outline.inner_point(), random.unit());
    let radius = outline.edge_distance(middle);
    if luck < 0.1 && radius > 10.0 {
        return ring::circle(middle, radius, 16).into_iter().map(snap).collect::<Vec<_>>().into();
    }
    if luck > 0.4 || !convex::is_convex(&outline.outer) || outline.edges().any(|(a, b)| a.distance(b) < 14.0) {
        return outline;
    }
    let cut = |(a, b): (Point, Point)| [a.move_towards(b, 3.0), b.move_towards(a, 3.0)].map(snap);
    Polygon { outer: ring::edges(&outline.outer).flat_map(cut).collect(), holes: outline.holes }
}

fn roof(outline: &Polygon, facing: Point, style: &Style, landmark: Option<Crown>, random: &mut Random) -> (Roof, f64) {
    let size = Bounds::in_frame(&outline.outer, facing.perp()).size();
    let is_convex = outline.is_convex();
    // The width of a rectangle with the same area and perimeter, which is that of the wings.
    let quarter = outline.edges().map(|(a, b)| a.distance(b)).sum::<f64>() / 4.0;
    let wing = quarter - (quarter * quarter - outline.area()).max(0.0).sqrt();
    let pitch = style.pitch.at(random.unit());
    let roof = match random.pick(&style.roofs) {
        _ if landmark == Some(Crown::Steeple) => Roof::GableFront,
        _ if landmark.is_some_and(Crown::is_civic) => Roof::Hipped,
        _ if outline.edges().count() > 48 => Roof::Flat,
        Roof::Sawtooth | Roof::GableFront if !is_convex => Roof::Gabled,
        Roof::GableFront if pitch * size.x > 1.6 * style.tallest_roof => Roof::Gabled,
        roof => roof,
    };
    let height = match roof {
        Roof::Flat => 3.0,
        Roof::Sawtooth => 2.6,
        Roof::Mansard => 3.8,
        Roof::Gabled if is_convex => pitch * size.y / 2.0,
        Roof::GableFront => pitch * 1.25 * size.x / 2.0,
        Roof::Gabled | Roof::Hipped => pitch * wing / 2.0,
    };
    (roof, height.min(style.tallest_roof))
}

/// Where a crown stands within the highest tier, if that has room for it.
fn topping(crown: Crown, outline: &Polygon, facing: Point, roof_height: f64) -> Option<Topping> {
    let middle = outline.inner_point();
    let room = outline.edge_distance(middle);
    let (radius, slenderness) = match crown {
        Crown::None => return None,
        Crown::Steps | Crown::Lantern => (0.9 * room, 0.7),
        Crown::Pyramid => (0.95 * room, 1.2),
        Crown::Mast => ((0.6 * room).min(5.0), 5.0),
        Crown::Needle => ((0.9 * room).min(9.0), 7.0),
        Crown::Steeple => ((0.6 * room).min(5.0), 7.5),
        Crown::Clock => ((0.6 * room).min(4.8), 6.0),
        Crown::Dome => ((0.78 * room).min(14.0), 2.5),
        Crown::Stack => ((0.5 * room).min(3.0), 17.0),
        Crown::WaterTower => ((0.7 * room).min(5.5), 4.4),
    };
    let is_in_front = matches!(crown, Crown::Steeple | Crown::Clock);
    let forward = (1..60).map(|step| middle + facing * 0.5 * f64::from(step));
    let centre = forward.take_while(|&at| is_in_front && outline.edge_distance(at) > radius).last().unwrap_or(middle);
    (room > 2.5).then_some(Topping { crown, centre, radius, height: roof_height + radius * slenderness })
}
