//! What a viewpoint sees of each zone, through the portals between them (Luebke and Georges, 1995).

use super::beam::Beam;
use crate::geom::Bounds3;
use crate::render::view::NEAR_M;
use crate::scene::{Camera, Frustum, PortalGraph, Scene, Whereabouts, Zone};
use glam::{DVec3, DVec4};
use std::collections::BTreeMap;

/// A view is taken as this much wider, in degrees, since shaders move vertices by a hair.
const SPARE_FOV: f64 = 0.1;

pub struct Sightlines {
    viewpoint: DVec4,
    beams: BTreeMap<Zone, Vec<Sightline>>,
    /// By graph, the corners of each place where the outside shows through it.
    exits: BTreeMap<u32, Vec<Vec<DVec3>>>,
    /// Whether the outside shows only through portals.
    is_enclosed: bool,
}

struct Sightline {
    beam: Beam,
    /// The corners of the part of its last portal that it passes. There are none if it starts in its zone.
    corners: Vec<DVec3>,
    /// The bounds of the portal by which it came in from outside, if it did.
    entry: Option<Bounds3>,
}

impl Sightlines {
    /// `aspect` is the picture's width over its height.
    pub fn of_camera(scene: &Scene, camera: &Camera, aspect: f64) -> Self {
        let view = Beam::from(&Camera { fov: camera.fov + SPARE_FOV, ..*camera }.frustum(aspect));
        // The near plane cuts a hole in a wall that is closer than this.
        let clearance = NEAR_M * camera.half_extent(aspect).extend(1.0).length() + 0.01;
        let (mut starts, mut is_enclosed) = (Vec::new(), false);
        for graph in scene.portal_graphs.values() {
            match graph.locate(camera.eye, clearance) {
                Whereabouts::Outside => {}
                Whereabouts::Within(zones) => {
                    starts.extend(zones);
                    is_enclosed = true;
                }
                Whereabouts::Unknown => {
                    starts.extend(graph.spaces.iter().map(|&(zone, _)| zone).chain([Zone::OUTSIDE]));
                }
            }
        }
        if !is_enclosed {
            starts.push(Zone::OUTSIDE);
        }
        starts.sort();
        starts.dedup();
        Self::traced(scene, camera.eye.extend(1.0), &view, &starts)
    }

    /// For a light that is infinitely far away, in a unit direction.
    pub fn of_distant_light(scene: &Scene, to_light: DVec3) -> Self {
        Self::traced(scene, to_light.extend(0.0), &Beam::from(&Frustum::everything()), &[Zone::OUTSIDE])
    }

    fn traced(scene: &Scene, viewpoint: DVec4, view: &Beam, starts: &[Zone]) -> Self {
        let is_enclosed = !starts.contains(&Zone::OUTSIDE);
        let mut lines = Self { viewpoint, beams: BTreeMap::new(), exits: BTreeMap::new(), is_enclosed };
        let whole_view = || Sightline { beam: view.clone(), corners: Vec::new(), entry: None };
        for &zone in starts.iter().filter(|&&zone| zone != Zone::OUTSIDE) {
            lines.follow((zone.graph, &scene.portal_graphs[&zone.graph]), zone, view, None, &mut Vec::new());
            lines.beams.entry(zone).or_default().push(whole_view());
        }
        let outside = if is_enclosed { lines.beams.remove(&Zone::OUTSIDE) } else { Some(vec![whole_view()]) };
        for Sightline { beam, .. } in outside.iter().flatten() {
            for (&key, graph) in &scene.portal_graphs {
                lines.follow((key, graph), Zone::OUTSIDE, beam, None, &mut Vec::new());
            }
        }
        // Those that have come out again lie within these.
        lines.beams.insert(Zone::OUTSIDE, outside.unwrap_or_default());
        lines
    }

    /// Takes a beam on from a zone. `path` has the portals that it has passed.
    fn follow(
        &mut self,
        (key, graph): (u32, &PortalGraph),
        zone: Zone,
        beam: &Beam,
        entry: Option<Bounds3>,
        path: &mut Vec<usize>,
    ) {
        for (number, portal) in graph.portals.iter().enumerate().filter(|(_, portal)| !portal.is_shut) {
            for side in [0, 1] {
                if portal.zones[side] != zone || path.contains(&number) {
                    continue;
                }
                let Some((beyond, corners)) = beam.through(portal, side, self.viewpoint) else { continue };
                let entry = if zone == Zone::OUTSIDE { Some(portal.bounds()) } else { entry };
                let next = portal.zones[1 - side];
                if next == Zone::OUTSIDE {
                    self.exits.entry(key).or_default().push(corners.clone());
                } else {
                    path.push(number);
                    self.follow((key, graph), next, &beyond, entry, path);
                    path.pop();
                }
                self.beams.entry(next).or_default().push(Sightline { beam: beyond, corners, entry });
            }
        }
    }

    /// The corners of each place where the outside shows through the solid with this `object`.
    pub fn exits(&self, object: u32) -> &[Vec<DVec3>] {
        self.exits.get(&object).map_or(&[], Vec::as_slice)
    }

    /// Drops what came in by a portal that is hidden.
    pub fn drop_hidden(&mut self, is_hidden: impl Fn(Bounds3) -> bool) {
        self.beams.values_mut().for_each(|beams| beams.retain(|it| !it.entry.is_some_and(&is_hidden)));
    }

    /// False only if nothing of a zone that lies in a box can show. The open air is left to the frustum.
    pub fn may_see(&self, zone: Zone, bounds: Bounds3) -> bool {
        if zone == Zone::OUTSIDE && !self.is_enclosed {
            return true;
        }
        self.beams.get(&zone).is_some_and(|beams| beams.iter().any(|it| it.beam.may_meet(bounds)))
    }

    /// The corners of all the portals that a zone shows through. None if it shows through no portal, but directly.
    pub fn openings(&self, zone: Zone) -> Option<impl Iterator<Item = DVec3>> {
        let beams = self.beams.get(&zone).map_or(&[][..], Vec::as_slice);
        if beams.iter().any(|it| it.corners.is_empty()) {
            return None;
        }
        Some(beams.iter().flat_map(|it| it.corners.iter().copied()))
    }

    /// As [`Self::may_see`], for a drawable's zones.
    pub fn may_see_either(&self, [first, second]: [Zone; 2], bounds: Bounds3) -> bool {
        self.may_see(first, bounds) || second != first && self.may_see(second, bounds)
    }
}
