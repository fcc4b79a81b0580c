//! `tileset.json`: the tree of tiles, and its place on the Earth.

use super::content::Summary;
use crate::city::CityPlan;
use crate::geom::{Bounds3, ECCENTRICITY_SQUARED, EQUATOR_RADIUS_M, LocalProjection, Point};
use glam::{DMat4, DVec3};
use serde_json::{Value, json};

/// A tile's geometric error is at least this many times that of any tile under it.
const LEAST_ERROR_GROWTH: f64 = 1.25;

pub struct Tile {
    /// With its file's URI. A coarse tile has none if all that is under it is too small to show.
    content: Option<(String, Summary)>,
    bounds: Bounds3,
    error: f64,
    children: Vec<Tile>,
}

impl Tile {
    /// There is none of nothing. `allowance_m` is its least error, unless it is a leaf.
    pub fn new(content: Option<(String, Summary)>, children: Vec<Self>, allowance_m: f64) -> Option<Self> {
        let own = content.as_ref().map(|(_, summary)| summary);
        let own_bounds = own.map(|summary| Bounds3::of(summary.bounds.map(DVec3::from)));
        let bounds = children.iter().map(|child| child.bounds).chain(own_bounds).reduce(Bounds3::union)?;
        let errors = children.iter().map(|child| (LEAST_ERROR_GROWTH * child.error).max(allowance_m));
        let error = errors.chain(own.map(|summary| summary.error)).fold(0.0, f64::max);
        Some(Self { content, bounds, error, children })
    }

    pub fn triangles(&self) -> usize {
        self.content.as_ref().map_or(0, |(_, summary)| summary.triangles)
    }

    /// Its own, and those of all the tiles under it.
    pub fn uris(&self) -> Vec<&str> {
        let own = self.content.iter().map(|(uri, _)| uri.as_str());
        own.chain(self.children.iter().flat_map(Self::uris)).collect()
    }

    fn json(&self) -> Value {
        let Bounds3 { min, max } = self.bounds;
        let (centre, half) = ((min + max) / 2.0, (max - min) / 2.0);
        let volume = [centre, half * DVec3::X, half * DVec3::Y, half * DVec3::Z].map(<[f64; 3]>::from);
        let mut tile = json!({"boundingVolume": {"box": volume.as_flattened()}, "geometricError": self.error});
        if let Some((uri, _)) = &self.content {
            tile["content"] = json!({"uri": uri});
        }
        if !self.children.is_empty() {
            tile["children"] = self.children.iter().map(Self::json).collect();
        }
        tile
    }
}

pub fn tileset(root: &Tile, plan: &CityPlan, version: &str) -> Value {
    let mut asset = json!({"version": "1.1", "tilesetVersion": version});
    if let Some(credit) = plan.credit() {
        // CesiumJS shows these. Other viewers show the `copyright` of each tile.
        asset["extras"] = json!({"cesium": {"credits": [{"html": credit, "showOnScreen": true}]}});
    }
    // Showing nothing is wrong by the size of the whole.
    let error = root.bounds.min.distance(root.bounds.max).max(2.0 * root.error).ceil();
    let mut tileset = json!({"asset": asset, "geometricError": error, "root": root.json()});
    tileset["root"]["refine"] = "REPLACE".into();
    tileset["root"]["transform"] = to_earth(plan).to_cols_array().to_vec().into();
    tileset
}

/// From the plan's metres to Earth-centred, Earth-fixed ones (EPSG:4978). The plan is flat, so it touches the ellipsoid
/// at one place: the whole kilometre that is nearest to the city's middle.
fn to_earth(plan: &CityPlan) -> DMat4 {
    const KILOMETRE: f64 = 1000.0;
    let middle = if plan.bounds().is_empty() { Point::ZERO } else { plan.bounds().centre() };
    let contact = (middle / KILOMETRE).round() * KILOMETRE;
    let projection = LocalProjection::about(plan.origin.place());
    let on_earth = |point: Point| on_ellipsoid(projection.unproject(point));
    let (place, up) = on_earth(contact);
    let along_grid = on_earth(contact + Point::Y * KILOMETRE).0 - place;
    let east = along_grid.cross(up).normalize();
    let frame = DMat4::from_cols(east.extend(0.0), up.cross(east).extend(0.0), up.extend(0.0), place.extend(1.0));
    frame * DMat4::from_translation(-contact.extend(0.0))
}

/// A longitude and latitude's place on the WGS 84 ellipsoid, and the normal there.
fn on_ellipsoid(degrees: Point) -> (DVec3, DVec3) {
    let [(sin_lon, cos_lon), (sin_lat, cos_lat)] = degrees.to_array().map(|angle| libm::sincos(angle.to_radians()));
    let normal = DVec3::new(cos_lat * cos_lon, cos_lat * sin_lon, sin_lat);
    let prime_vertical_m = EQUATOR_RADIUS_M / (1.0 - ECCENTRICITY_SQUARED * sin_lat * sin_lat).sqrt();
    (normal * DVec3::new(1.0, 1.0, 1.0 - ECCENTRICITY_SQUARED) * prime_vertical_m, normal)
}
