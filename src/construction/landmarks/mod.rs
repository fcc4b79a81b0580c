//! Draws landmarks from their designs. Each kind has a file, and works in its design's own frame.

mod castle;
mod church;
mod churchyard;
mod forecourt;
mod grounds;
mod hollows;
mod lighthouse;
mod lights;
mod mapped;
mod market_hall;
mod mason;
mod modern;
mod openings;
mod ornaments;
mod palette;
mod roofs;
mod school;
mod stadium;
mod station;
mod terrace_wall;
mod timbers;
mod town_hall;

pub use grounds::{steps, terraces};
pub(super) use mapped::build as build_on_a_map;

use super::{Constructor, Detail, Meshes, Obstacle};
use crate::city::Building;
use crate::city::landmark::Landmark;
use crate::config::LandmarkKind;
use crate::geom::Bounds;
use crate::mesh::{Class, MeshBuilder};
use crate::shell::exterior::solids_around;
use crate::shell::landmark::{Aperture, Elevations};
use crate::shell::{Interior, Opening};
use glam::{DAffine3, DVec3};
pub(super) use lights::{floodlight, lantern_light, warning_light};
use mason::Mason;

/// A landmark and its grounds, or only the grounds of a spare site. Any other building has neither.
pub(super) fn build(city: &Constructor, number: usize, detail: Detail, meshes: &mut Meshes) {
    let building = &city.plan.buildings[number];
    let Some(landmark) = &building.landmark else { return };
    grounds::build(city, number, landmark, detail, meshes);
    if landmark.is_spare {
        return;
    }
    place(draw(building, landmark, detail), building, landmark, meshes);
}

/// Takes its rooms and their openings out of what was built for it.
pub(super) fn open(building: &Building, interior: &Interior, meshes: &mut Meshes) {
    let hollows = hollows::of(interior);
    for mesh in [&mut meshes.facades, &mut meshes.solid, &mut meshes.cutout] {
        mesh.cut_away(&hollows, |object| Class::of(object).0 == Class::Building);
    }
    if let Some(landmark) = building.standing_landmark().filter(|it| it.design.kind == LandmarkKind::Lighthouse) {
        let mut mason = Mason::new(building, &landmark.design, Elevations::of(&landmark.design), Detail::Near);
        lighthouse::line_lantern(&mut mason);
        meshes.solid.object = meshes.facades.object;
        place(mason, building, landmark, meshes);
    }
}

/// The glass and the bars that some windows have from afar. `level` is that of their floor.
pub(super) fn paint_panes(
    city: &Constructor,
    building: &Building,
    windows: &[Opening],
    level: f64,
    mesh: &mut MeshBuilder,
) {
    let (mut mason, landmark) =
        match (building.mapped.as_ref().and_then(|it| it.landmark.as_ref()), building.standing_landmark()) {
            (Some(it), _) => {
                let walls = Elevations::on_a_map(building, it, &solids_around(building, city));
                (Mason::new(building, &it.design, walls, Detail::Near), it)
            }
            (_, Some(it)) => (Mason::new(building, &it.design, Elevations::of(&it.design), Detail::Near), it),
            _ => return,
        };
    for Aperture { face, window, .. } in std::mem::take(&mut mason.walls.apertures) {
        let (middle, sill) = (landmark.to_world(face.middle), building.base + window.heights[0]);
        let is_part = |it: &Opening| {
            let is_level = (level + it.heights[0] - sill).abs() < 0.01;
            is_level && it.ends.iter().all(|end| end.distance(middle) < window.width / 2.0 + 0.01)
        };
        if windows.iter().any(is_part) {
            mason.fill_window(face, window);
        }
    }
    mesh.append(&mason.mesh.build(), &to_world(building, landmark));
}

fn place(mason: Mason, building: &Building, landmark: &Landmark, meshes: &mut Meshes) {
    let to_world = to_world(building, landmark);
    meshes.solid.append(&mason.mesh.build(), &to_world);
    let own = std::mem::replace(&mut meshes.paint.object, Class::Ground.object(0));
    meshes.paint.append(&mason.paint.build(), &to_world);
    meshes.paint.object = own;
    meshes.lights.extend(mason.floodlights.into_iter().map(|light| light.transformed(&to_world)));
}

fn draw<'a>(building: &Building, landmark: &'a Landmark, detail: Detail) -> Mason<'a> {
    let mut mason = Mason::new(building, &landmark.design, Elevations::of(&landmark.design), detail);
    match landmark.design.kind {
        LandmarkKind::Castle => castle::draw(&mut mason),
        LandmarkKind::Lighthouse => lighthouse::draw(&mut mason),
        LandmarkKind::Stadium => stadium::draw(&mut mason),
        _ if mason.is_modern() => modern::draw(&mut mason),
        LandmarkKind::Church => church::draw(&mut mason),
        LandmarkKind::TownHall => town_hall::draw(&mut mason),
        LandmarkKind::School => school::draw(&mut mason),
        LandmarkKind::Station => station::draw(&mut mason),
        LandmarkKind::MarketHall => market_hall::draw(&mut mason),
    }
    mason.apertures();
    mason
}

fn to_world(building: &Building, landmark: &Landmark) -> DAffine3 {
    let (axis, origin) = (landmark.axis, landmark.origin.extend(building.base));
    DAffine3::from_cols(axis.extend(0.0), axis.perp().extend(0.0), DVec3::Z, origin)
}

impl Constructor {
    /// The columns, buttresses and parapets that may touch an area.
    pub fn landmark_obstacles(&self, area: Bounds) -> Vec<Obstacle> {
        let mut obstacles = Vec::new();
        for (building, landmark) in self.landmarks_near(area) {
            obstacles.extend(grounds::parapets(self, building, landmark));
            obstacles.extend(churchyard::headstones(building, landmark, &self.plan.flats[building.flat]));
            if !landmark.is_spare {
                obstacles.extend(draw(building, landmark, Detail::Near).obstacles.into_iter().map(|it| Obstacle {
                    ends: it.ends.map(|end| landmark.to_world(end)),
                    heights: it.heights.map(|height| building.base + height),
                    ..it
                }));
            }
        }
        obstacles.retain(|it| it.bounds().meets(area));
        obstacles
    }

    /// Those whose flats may touch an area, spare sites included.
    fn landmarks_near(&self, area: Bounds) -> impl Iterator<Item = (&Building, &Landmark)> {
        let buildings = self.flats_near(area).into_iter().filter_map(|flat| self.building_on(flat));
        buildings.map(|i| &self.plan.buildings[i]).filter_map(|it| Some((it, it.landmark.as_deref()?)))
    }
}
