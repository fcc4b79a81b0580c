//! What a landmark's rooms are planned from.

use super::{Aperture, Elevations, Filling};
use crate::city::Building;
use crate::city::landmark::{Design, Landmark};
use crate::config::{Crown, Glazing};
use crate::geom::Polygon;
use crate::geom::boolean::{self, Corner};
use crate::shell::exterior::Solid;
use crate::shell::{Brief, EXTERIOR_WALL_M, Head, Occupancy, Opening, OpeningKind, Storey};

/// What a public building was designed as.
#[derive(Debug, Clone, PartialEq)]
pub enum Civic {
    Landmark(Landmark),
    /// A place of worship from a map: what rises from its roof, and the outline and the eaves of each of its parts.
    Mapped(Landmark, Vec<(Polygon, f64)>),
    /// A hall of version 1.
    Crowned(Crown),
}

impl Civic {
    pub fn design(&self) -> Option<&Design> {
        match self {
            Self::Landmark(landmark) | Self::Mapped(landmark, _) => Some(&landmark.design),
            Self::Crowned(_) => None,
        }
    }
}

/// Only a standing landmark and a map's place of worship have one. All its openings are its ground floor's, until
/// its rooms are planned. `solids` are a mapped one's own and its neighbours'.
pub fn brief(building: &Building, solids: &[Solid]) -> Option<Brief> {
    if !building.has_door() {
        return None;
    }
    let grounded = || building.solids().filter(|solid| solid.heights[0] <= building.base);
    let (landmark, walls, civic) = match building.mapped.as_deref() {
        Some(mapped) if mapped.is_civic => {
            let landmark = mapped.landmark.as_ref()?;
            let parts = grounded().map(|solid| (solid.outline.clone(), solid.heights[1] - building.base)).collect();
            (landmark, Elevations::on_a_map(building, landmark, solids), Civic::Mapped(landmark.clone(), parts))
        }
        _ => {
            let landmark = building.standing_landmark()?;
            (landmark, Elevations::of(&landmark.design), Civic::Landmark(landmark.clone()))
        }
    };
    let storey = |floor: u32| {
        let level = building.level(floor);
        let standing = grounded().filter(|solid| solid.heights[1] > level + 0.1);
        let outlines = boolean::union(standing.flat_map(|solid| solid.outline.rings()));
        Storey {
            level,
            height: building.level(floor + 1) - level,
            insides: boolean::offset(&outlines, -EXTERIOR_WALL_M, Corner::Sharp),
            outlines,
            openings: Vec::new(),
            balconies: Vec::new(),
            terraces: Vec::new(),
        }
    };
    let mut storeys: Vec<Storey> = (0..building.floors).map(storey).collect();
    storeys.first_mut()?.openings.extend(walls.apertures.iter().filter_map(|it| opening(it, landmark)));
    Some(Brief {
        building: building.id.clone(),
        seed: building.seed,
        occupancy: Occupancy::Civic,
        civic: Some(civic.into()),
        storeys,
        roof_decks: Vec::new(),
    })
}

/// Louvres are none, and a door's fanlight is no part of one.
fn opening(&Aperture { face, window, .. }: &Aperture, landmark: &Landmark) -> Option<Opening> {
    const DOOR_HEIGHTS_M: [f64; 2] = [2.1, 2.5];
    /// A wider gate has a door in it.
    const WIDEST_DOOR_M: f64 = 2.4;
    let [sill, _] = window.heights;
    let (kind, heights, head) = match window.filling {
        Filling::Louvres | Filling::Open => return None,
        Filling::Doors(_) => {
            let height = (window.transom() - sill).clamp(DOOR_HEIGHTS_M[0], DOOR_HEIGHTS_M[1]);
            (OpeningKind::StreetDoor, [sill, sill + height], Head::Flat)
        }
        _ if window.head != Head::Flat => (OpeningKind::Window(Glazing::Arched), window.heights, window.head),
        Filling::Panes if window.width < window.heights[1] - sill + 0.1 => {
            (OpeningKind::Window(Glazing::Sash), window.heights, Head::Flat)
        }
        _ => (OpeningKind::Window(Glazing::Office), window.heights, Head::Flat),
    };
    let width = if kind == OpeningKind::StreetDoor { window.width.min(WIDEST_DOOR_M) } else { window.width };
    let ends = [-0.5, 0.5].map(|side| landmark.to_world(face.spot(side * width, 0.0)));
    Some(Opening { kind, ends, heights, head, depth: EXTERIOR_WALL_M, bay: None })
}
