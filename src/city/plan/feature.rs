//! Any one thing in a plan, for code that treats them all alike.

use super::pier::Pier;
use super::{Block, Building, CityPlan, District, Flat, Intersection, Paved, Roadway, Street, Water};
use crate::geom::Polygon;
use glam::DVec3;
use serde_json::{Value, json};

#[derive(Debug, Clone, Copy)]
pub enum Feature<'a> {
    District(&'a District),
    Intersection(&'a Intersection),
    Street(&'a Street),
    Roadway(&'a Roadway),
    Block(&'a Block),
    Flat(&'a Flat),
    Building(&'a Building),
    Water(&'a Water),
    Pier(&'a Pier),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Geometry<'a> {
    Point(DVec3),
    Line(&'a [DVec3]),
    Area(&'a Polygon),
}

impl CityPlan {
    pub(crate) fn features(&self) -> impl Iterator<Item = Feature<'_>> {
        let network =
            self.intersections.iter().map(Feature::Intersection).chain(self.streets.iter().map(Feature::Street));
        let land = self.blocks.iter().map(Feature::Block).chain(self.flats.iter().map(Feature::Flat));
        let districts = self.districts.iter().map(Feature::District).chain(self.water.iter().map(Feature::Water));
        districts
            .chain(network)
            .chain(self.roadways.iter().map(Feature::Roadway))
            .chain(land)
            .chain(self.buildings.iter().map(Feature::Building))
            .chain(self.piers.iter().map(Feature::Pier))
    }
}

impl<'a> Feature<'a> {
    pub fn id(self) -> &'a str {
        self.parts().1
    }

    pub fn kind(self) -> &'static str {
        self.parts().0
    }

    pub fn geometry(self) -> Geometry<'a> {
        self.parts().2
    }

    fn parts(self) -> (&'static str, &'a str, Geometry<'a>) {
        match self {
            Self::District(it) => ("district", &it.id, Geometry::Area(&it.outline)),
            Self::Intersection(it) => ("intersection", &it.id, Geometry::Point(it.position)),
            Self::Street(it) => ("street", &it.id, Geometry::Line(&it.points)),
            Self::Roadway(it) => ("roadway", &it.id, Geometry::Area(&it.outline)),
            Self::Block(it) => ("block", &it.id, Geometry::Area(&it.outline)),
            Self::Flat(it) => ("flat", &it.id, Geometry::Area(&it.outline)),
            Self::Building(it) => ("building", &it.id, Geometry::Area(&it.footprint)),
            Self::Pier(it) => ("pier", &it.id, Geometry::Area(&it.outline)),
            Self::Water(it) => ("water", &it.id, Geometry::Area(&it.outline)),
        }
    }

    /// Its properties beside `kind` and `id`, with references as ids and positions in metres.
    pub fn properties(self, plan: &CityPlan) -> Value {
        let mut properties = match self {
            Self::District(it) => json!({"name": it.name}),
            Self::Intersection(it) => json!({"shape": it.shape.name()}),
            Self::Street(it) if it.mapped.is_some() => json!({
                "from": plan.intersections[it.from].id, "to": plan.intersections[it.to].id,
                "class": it.class.name(), "width": it.width, "bridge": it.bridge, "tunnel": it.tunnel, "one_way": it.one_way,
                "source": it.mapped.iter().flat_map(|it| &it.sources).map(ToString::to_string).collect::<Vec<_>>(),
            }),
            Self::Street(it) => json!({
                "from": plan.intersections[it.from].id, "to": plan.intersections[it.to].id,
                "class": it.class.name(), "width": it.width, "bridge": it.bridge,
            }),
            Self::Roadway(it) => json!({"of": match it.of {
                Paved::Street(i) => &plan.streets[i].id,
                Paved::Intersection(i) => &plan.intersections[i].id,
            }}),
            Self::Block(it) if plan.markets.contains(&it.id) => {
                json!({"district": plan.districts[it.district].id, "use": it.land_use.name(), "market": true})
            }
            Self::Block(it) => json!({"district": plan.districts[it.district].id, "use": it.land_use.name()}),
            Self::Flat(it) => json!({"block": plan.blocks[it.block].id}),
            Self::Building(it) => {
                let mut properties = json!({
                    "flat": plan.flats[it.flat].id, "style": it.style(), "floors": it.floors,
                    "base": it.base, "height": it.height, "door": it.door.to_array(),
                });
                if let Some(kind) = it.landmark() {
                    properties["landmark"] = kind.into();
                }
                if let Some(mapped) = &it.mapped {
                    properties["source"] = mapped.source.to_string().into();
                }
                properties
            }
            Self::Pier(it) => json!({"district": plan.districts[it.district].id, "length": it.length}),
            Self::Water(it) => json!({"level": it.level}),
        };
        for (name, value) in self.occasional_properties() {
            properties[name] = value;
        }
        properties
    }

    /// Those that only some features of a kind have.
    fn occasional_properties(self) -> Vec<(&'static str, Value)> {
        let mut properties = match self {
            Self::Intersection(it) => vec![
                ("roundabout", json!(it.roundabout.map(|round| round.radius))),
                ("tunnel", json!(it.is_in_tunnel)),
                ("bridge", json!(it.is_on_bridge)),
            ],
            Self::Street(it) => {
                vec![("name", json!(it.name)), ("one_way", json!(it.one_way)), ("shops", json!(it.shops))]
            }
            _ => Vec::new(),
        };
        properties.retain(|(_, value)| !matches!(value, Value::Null | Value::Bool(false)));
        properties
    }
}
