//! The plan as a GeoJSON FeatureCollection (RFC 7946), one feature a line.

mod road_layers;
mod rooms;

pub use road_layers::RoadLayer;
pub(super) use road_layers::{RoadFeature, lane_features, walkway_feature};
pub(crate) use rooms::write_building_geojson;
pub use rooms::write_geojson_with_rooms;
pub(super) use rooms::{doorway_properties, room_properties};

use crate::city::{CityPlan, Feature, Geometry};
use crate::geom::{ECCENTRICITY_SQUARED, EQUATOR_RADIUS_M, LocalProjection, Point, ring};
use crate::roads::{Gazetteer, Roads};
use glam::DVec3;
use serde_json::{Value, json};
use std::io::{self, Write};

/// What a GeoJSON file's positions are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coordinates {
    /// About the config's `origin`.
    LongitudeLatitude,
    /// East and north.
    Metres,
}

pub fn write_geojson(plan: &CityPlan, coordinates: Coordinates, out: &mut dyn Write) -> io::Result<()> {
    Collection::of_plan(plan, &Gazetteer::of(plan), coordinates, out)?.finish()
}

/// The plan, and then more features from what its streets mean.
pub fn write_geojson_with(
    roads: &Roads,
    layers: &[RoadLayer],
    coordinates: Coordinates,
    out: &mut dyn Write,
) -> io::Result<()> {
    Collection::of_roads(roads, layers, coordinates, out)?.finish()
}

struct Collection<'a> {
    projection: Projection,
    is_empty: bool,
    out: &'a mut dyn Write,
}

impl<'a> Collection<'a> {
    fn empty(plan: &CityPlan, coordinates: Coordinates, out: &'a mut dyn Write) -> io::Result<Self> {
        write!(out, "{{\"type\":\"FeatureCollection\",\"max_grade\":{},", plan.max_grade)?;
        if let Some(credit) = plan.credit() {
            write!(out, "\"attribution\":{},", Value::from(credit))?;
        }
        write!(out, "\"features\":[")?;
        Ok(Self { projection: Projection::new(plan, coordinates), is_empty: true, out })
    }

    fn of_plan(
        plan: &CityPlan,
        gazetteer: &Gazetteer,
        coordinates: Coordinates,
        out: &'a mut dyn Write,
    ) -> io::Result<Self> {
        let mut collection = Self::empty(plan, coordinates, out)?;
        let (mut streets, mut buildings) = (0, 0);
        for feature in plan.features() {
            if matches!(feature, Feature::Building(_)) {
                collection.add_building(plan, gazetteer, buildings)?;
                buildings += 1;
                continue;
            }
            let mut properties = feature.properties(plan);
            if matches!(feature, Feature::Street(_)) {
                properties["name"] = gazetteer.name(streets).into();
                streets += 1;
            }
            collection.add(feature.kind(), feature.id(), properties, feature.geometry())?;
        }
        Ok(collection)
    }

    fn of_roads(
        roads: &Roads,
        layers: &[RoadLayer],
        coordinates: Coordinates,
        out: &'a mut dyn Write,
    ) -> io::Result<Self> {
        let mut collection = Self::of_plan(roads.plan(), roads.gazetteer(), coordinates, out)?;
        layers.iter().try_for_each(|layer| layer.add_to(&mut collection, roads))?;
        Ok(collection)
    }

    fn add_building(&mut self, plan: &CityPlan, gazetteer: &Gazetteer, index: usize) -> io::Result<()> {
        let feature = Feature::Building(&plan.buildings[index]);
        let mut properties = feature.properties(plan);
        properties["door"] = self.projection.with_height(plan.buildings[index].door).to_vec().into();
        properties["address"] = gazetteer.address(plan, index).map(ToString::to_string).into();
        self.add(feature.kind(), feature.id(), properties, feature.geometry())
    }

    fn add(&mut self, kind: &str, id: &str, properties: Value, geometry: Geometry) -> io::Result<()> {
        self.add_line(&self.projection.feature(kind, id, properties, geometry))
    }

    fn add_line(&mut self, feature: &str) -> io::Result<()> {
        let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
        write!(self.out, "{comma}\n{feature}")
    }

    fn finish(self) -> io::Result<()> {
        writeln!(self.out, "\n]}}")
    }
}

enum Projection {
    Metres,
    /// Version 1's: degrees in proportion to metres, at the WGS 84 ellipsoid's scale at the origin.
    Linear {
        origin: Point,
        degrees_per_metre: Point,
    },
    TransverseMercator(LocalProjection),
}

impl Projection {
    fn new(plan: &CityPlan, coordinates: Coordinates) -> Self {
        let origin = Point::new(plan.origin.lon, plan.origin.lat);
        if coordinates == Coordinates::Metres {
            return Self::Metres;
        }
        if plan.version > 1 {
            return Self::TransverseMercator(LocalProjection::about(origin));
        }
        let (sine, cosine) = libm::sincos(plan.origin.lat.to_radians());
        let flattening = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
        let east_radius = EQUATOR_RADIUS_M / flattening.sqrt();
        let radii = Point::new(east_radius * cosine, east_radius * (1.0 - ECCENTRICITY_SQUARED) / flattening);
        Self::Linear { origin, degrees_per_metre: 1f64.to_degrees() / radii }
    }

    fn position(&self, point: Point) -> [f64; 2] {
        // Ten decimals of a degree are a hundredth of a millimetre, which keeps every polygon valid.
        let (position, steps_per_unit) = match *self {
            Self::Metres => (point, 1e3),
            Self::Linear { origin, degrees_per_metre } => (origin + point * degrees_per_metre, 1e10),
            Self::TransverseMercator(projection) => (projection.unproject(point), 1e10),
        };
        ((position * steps_per_unit).round() / steps_per_unit + 0.0).to_array()
    }

    fn with_height(&self, point: DVec3) -> [f64; 3] {
        let [x, y] = self.position(point.truncate());
        [x, y, point.z]
    }

    fn feature(&self, kind: &str, id: &str, mut properties: Value, geometry: Geometry) -> String {
        properties["kind"] = kind.into();
        properties["id"] = id.into();
        format!("{{\"type\":\"Feature\",\"properties\":{properties},\"geometry\":{}}}", self.geometry(geometry))
    }

    fn geometry(&self, geometry: Geometry) -> Value {
        let positions = |outline: &Vec<Point>| {
            ring::closed(outline).into_iter().map(|point| self.position(point)).collect::<Vec<_>>()
        };
        let (kind, coordinates) = match geometry {
            Geometry::Point(point) => ("Point", json!(self.with_height(point))),
            Geometry::Line(points) => {
                ("LineString", json!(points.iter().map(|&point| self.with_height(point)).collect::<Vec<_>>()))
            }
            Geometry::Area(area) => ("Polygon", json!(area.rings().map(positions).collect::<Vec<_>>())),
        };
        json!({"type": kind, "coordinates": coordinates})
    }
}
