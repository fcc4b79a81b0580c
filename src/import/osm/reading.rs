//! From a file to an [`Extract`].

use super::coverage::{self, LARGEST_KM2};
use super::element::{place, unwrapped};
use super::formats::MapFile;
use super::frame::Frame;
use super::store::{GIVE_AREA, Store};
use super::{Extract, assembly, conventions, restrictions, selection, side};
use crate::error::{Error, Result};
use crate::geom::{Bounds, LocalProjection, Point, WORLD_REACH_M, boolean, line, ring};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

const FARTHEST_LATITUDE: f64 = 85.0;

/// The last map that was read, while a config still holds it. So an edit to that config does not read the map again.
static LATEST: Mutex<(String, Weak<Extract>)> = Mutex::new((String::new(), Weak::new()));

impl Extract {
    /// `origin` is a longitude and a latitude, and `outline` is in metres about it. Each has a default from the file.
    pub fn load(path: &Path, origin: Option<Point>, outline: Option<Vec<Point>>) -> Result<Arc<Self>> {
        let key = format!("{:?}", (stamp(path), origin, &outline));
        let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        if let (known, extract) = &*latest()
            && *known == key
            && let Some(extract) = extract.upgrade()
        {
            return Ok(extract);
        }
        let mut extract = read(path, origin, outline).map_err(|reason| Error::File { path: path.into(), reason })?;
        extract.warnings.iter_mut().for_each(|warning| *warning = format!("{}: {warning}", path.display()));
        let extract = Arc::new(extract);
        *latest() = (key, Arc::downgrade(&extract));
        Ok(extract)
    }
}

/// Text that changes when the file does.
fn stamp(path: &Path) -> String {
    let stamp = crate::files::stamps(&[path.into()]);
    // A copy can have the length and the time of the file that it replaces.
    #[cfg(unix)]
    if let Ok(found) = path.metadata() {
        use std::os::unix::fs::MetadataExt;
        return format!("{:?}", (stamp, found.ino(), found.ctime(), found.ctime_nsec()));
    }
    stamp
}

fn read(path: &Path, origin: Option<Point>, outline: Option<Vec<Point>>) -> std::result::Result<Extract, String> {
    let mut file = MapFile::open(path)?;
    let (store, origin, outline) = if let Some(outline) = outline {
        let origin = match origin {
            Some(origin) => origin,
            None => middle(coverage::default_area(&selection::read_streets(&mut file)?)?)?,
        };
        (selection::read(&mut file, Frame::new(origin, &outline).windows())?, origin, outline)
    } else {
        let store = Store::of_whole(&mut file)?;
        let area = coverage::default_area(&store)?;
        let origin = origin.map_or_else(|| middle(area), Ok)?;
        (store, origin, outline_of(area, origin)?)
    };
    let frame = Frame::new(origin, &outline);
    let mut extract = Extract { format: file.format_name(), origin, outline, ..Extract::default() };
    let skipped = assembly::assemble(&store, &frame, &mut extract);
    if !has_streets(&extract) {
        let area = coverage::default_area(&selection::read_streets(&mut file)?)?;
        return Err(format!("it has no streets in the area. {}", whereabouts(area, origin)));
    }
    extract.warnings.extend(skipped.warning());
    extract.restrictions = store.relations.iter().flat_map(restrictions::of).collect();
    extract.keeps_left = side::keeps_left(&store, &extract);
    Ok(extract)
}

fn middle(area: Bounds) -> std::result::Result<Point, String> {
    let centre = unwrapped(area.centre(), 0.0);
    let middle = place(centre.x, centre.y).filter(|middle| middle.y.abs() <= FARTHEST_LATITUDE);
    middle.ok_or_else(|| format!("it lies beyond latitude {FARTHEST_LATITUDE}, too near a pole"))
}

fn outline_of(area: Bounds, origin: Point) -> std::result::Result<Vec<Point>, String> {
    let km2 = coverage::km2(area);
    if km2 > LARGEST_KM2 {
        return Err(format!("it is too large, at {km2:.0} km² where the limit is {LARGEST_KM2}; {GIVE_AREA}"));
    }
    let bounds = in_metres(area, origin);
    if bounds.min.abs().max(bounds.max.abs()).max_element() <= WORLD_REACH_M {
        return Ok(ring::normalised(&bounds.corners()));
    }
    let is_too_long = in_metres(area, area.centre()).size().max_element() > 2.0 * WORLD_REACH_M;
    let hint = if is_too_long { format!("It is too long: {GIVE_AREA}") } else { whereabouts(area, origin) };
    Err(format!("it reaches past the world's edge, 100 km from `origin`. {hint}"))
}

fn in_metres(area: Bounds, origin: Point) -> Bounds {
    let frame = Frame::new(origin, &[]);
    Bounds::of(&area.corners().into_iter().map(|corner| frame.project(corner)).collect::<Vec<_>>())
}

fn whereabouts(area: Bounds, origin: Point) -> String {
    let centre = unwrapped(area.centre(), 0.0);
    let Bounds { min, max } = in_metres(area, origin);
    let offset = unwrapped(centre, origin.x) - origin;
    if offset.length() < 10.0 && LocalProjection::about(origin).project(centre).length() < WORLD_REACH_M {
        format!(
            "The map runs from ({:.0}, {:.0}) to ({:.0}, {:.0}), in metres from the origin",
            min.x, min.y, max.x, max.y
        )
    } else {
        format!("The map's middle is at `origin: (lat: {:.5}, lon: {:.5})`", centre.y, centre.x)
    }
}

fn has_streets(extract: &Extract) -> bool {
    let mut streets = extract.ways.iter().filter(|way| conventions::is_street(&way.tags));
    streets.any(|way| {
        way.points.iter().any(|&point| ring::contains(&extract.outline, point))
            || !boolean::intersection(line::ribbon(&way.points, 0.1, 0.1), [&extract.outline]).is_empty()
    })
}
