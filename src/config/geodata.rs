//! Reads the files that say where things are: the map, and the outlines of `area: File(…)`.

use super::{Area, Config, DrivingSide, Heights, Origin, validate};
use crate::error::{Error, Result};
use crate::geom::{Bounds, LocalProjection, Point, WORLD_REACH_M};
use crate::import::osm::{self, Extract};

/// Past this many degrees from the origin, the projection is no use even to measure how far off an outline is.
const FARTHEST_DEGREES: f64 = 30.0;

impl Config {
    /// Reads the map and the outlines, and then validates all of it.
    pub(super) fn completed(mut self) -> Result<Self> {
        self.traffic.side = self.traffic.stated_side.unwrap_or_default();
        if let Some(map) = &self.map {
            if matches!(map.area, Some(Area::File { .. })) {
                self.read_outlines(|field| field == "map.area")?;
            }
            self.check(validate::validate_map)?;
            self.read_map()?;
        }
        self.read_outlines(|field| field != "map.area")?;
        self.check(validate::validate)?;
        Ok(self)
    }

    fn check(&self, validate: fn(&Self) -> Vec<super::Problem>) -> Result<()> {
        let problems = validate(self);
        if problems.is_empty() { Ok(()) } else { Err(self.reject(&problems)) }
    }

    fn read_map(&mut self) -> Result<()> {
        let (Some(path), Some(map)) = (self.map_file(), &self.map) else { return Ok(()) };
        let extract = Extract::load(&path, self.origin.map(Origin::place), map.area.as_ref().map(Area::outline));
        let extract =
            extract.map_err(|error| if self.is_bare_map() { error } else { self.blame("map.path".into(), &error) })?;
        self.origin = Some(Origin { lon: extract.origin.x, lat: extract.origin.y });
        if self.traffic.stated_side.is_none() && extract.keeps_left == Some(true) {
            self.traffic.side = DrivingSide::Left;
        }
        if let Some(map) = &mut self.map {
            map.extract = extract;
        }
        Ok(())
    }

    /// With no origin yet, the middle of the first outline becomes it.
    fn read_outlines(&mut self, is_wanted: fn(&str) -> bool) -> Result<()> {
        let mut outlines: Vec<Vec<(f64, f64)>> = Vec::new();
        let mut origin = self.origin;
        for (field, area) in self.clone().areas_mut().into_iter().filter(|(field, _)| is_wanted(field)) {
            let Area::File { path, name, .. } = area else { continue };
            let blame = |error: Error| self.blame(field.clone(), &error);
            let path = self.resolve(path);
            let places = osm::read_outline(&path, name.as_deref()).map_err(blame)?;
            let origin = *origin.get_or_insert_with(|| middle_of(&places));
            outlines.push(in_metres(&places, origin).map_err(|reason| blame(Error::File { path, reason }))?);
        }
        self.origin = origin;
        let mut outlines = outlines.into_iter();
        for (_, area) in self.areas_mut().into_iter().filter(|(field, _)| is_wanted(field)) {
            if let Area::File { points, .. } = area {
                *points = outlines.next().unwrap_or_default();
            }
        }
        Ok(())
    }

    /// The map and the outlines that a config names, even if they cannot be read.
    #[cfg(feature = "viewer")]
    pub(crate) fn files_named_in(file: &std::path::Path) -> Vec<std::path::PathBuf> {
        let text = crate::files::read_text(file, super::SIZE_LIMIT_MB);
        let Ok(config) = text.and_then(|text| Self::unchecked("", &text)) else { return Vec::new() };
        let config = Self { file: Some(file.into()), ..config };
        config.outline_paths().iter().map(|path| config.resolve(path)).chain(config.map_file()).collect()
    }

    /// The files that outlines are read from.
    pub(super) fn outline_paths(&self) -> Vec<String> {
        let path_of = |(_, area): (String, &mut Area)| match area {
            Area::File { path, .. } => Some(path.clone()),
            _ => None,
        };
        self.clone().areas_mut().into_iter().filter_map(path_of).collect()
    }

    /// Every area, with the name of its field.
    fn areas_mut(&mut self) -> Vec<(String, &mut Area)> {
        let mut areas: Vec<(String, &mut Area)> = Vec::new();
        if let Some(map) = &mut self.map {
            areas.extend(map.area.iter_mut().map(|area| ("map.area".into(), area)));
            areas.extend(
                map.styles.iter_mut().enumerate().map(|(i, it)| (format!("map.styles[{i}].area"), &mut it.area)),
            );
        }
        areas.extend(self.zoning.iter_mut().map(|zoning| ("zoning.area".into(), &mut zoning.area)));
        areas.extend(
            self.districts.iter_mut().enumerate().map(|(i, it)| (format!("districts[{i}].area"), &mut it.area)),
        );
        add_shapes(&mut self.terrain.heights, "terrain.heights".into(), &mut areas);
        areas
    }
}

fn add_shapes<'a>(heights: &'a mut Heights, field: String, areas: &mut Vec<(String, &'a mut Area)>) {
    match heights {
        Heights::Shape { of, area, .. } => {
            areas.push((format!("{field}.area"), area));
            add_shapes(of, format!("{field}.of"), areas);
        }
        Heights::Curve { of, .. } | Heights::Valleys { of } | Heights::FlattenBorder { of, .. } => {
            add_shapes(of, format!("{field}.of"), areas);
        }
        Heights::Sum { layers, .. } => {
            layers
                .iter_mut()
                .enumerate()
                .for_each(|(i, layer)| add_shapes(layer, format!("{field}.layers[{i}]"), areas));
        }
        Heights::Flat { .. }
        | Heights::Perlin { .. }
        | Heights::Random { .. }
        | Heights::Image { .. }
        | Heights::Raw { .. } => {}
    }
}

fn middle_of(places: &[Point]) -> Origin {
    let meridian = places.first().map_or(0.0, |first| first.x);
    let together: Vec<Point> = places.iter().map(|&place| osm::unwrapped(place, meridian)).collect();
    let middle = osm::unwrapped(Bounds::of(&together).centre(), 0.0);
    Origin { lon: middle.x, lat: middle.y }
}

fn in_metres(places: &[Point], origin: Origin) -> std::result::Result<Vec<(f64, f64)>, String> {
    let projection = LocalProjection::about(origin.place());
    let project = |&place: &Point| {
        let (point, degrees) = (projection.project(place), osm::unwrapped(place, origin.lon) - origin.place());
        let is_near = degrees.length() < FARTHEST_DEGREES && point.abs().max_element() <= WORLD_REACH_M;
        is_near.then_some(point.into())
    };
    places.iter().map(project).collect::<Option<_>>().ok_or_else(|| {
        let Origin { lat, lon } = middle_of(places);
        format!(
            "the polygon, around (lat: {lat:.5}, lon: {lon:.5}), reaches over 100 km from `origin` (lat: {}, lon: {})",
            origin.lat, origin.lon
        )
    })
}
