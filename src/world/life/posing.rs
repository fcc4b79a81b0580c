//! Puts the vehicles and people that a view may show into the scene, with their headlights.

use super::{Life, World};
use crate::construction::{Constructor, Moment, VEHICLE_RANGE, figure_range, headlight, tail_light};
use crate::effect::Weather;
use crate::frame_workers;
use crate::geom::Bounds3;
use crate::scene::{Drawable, Frustum, Light, Mover, Node};
use crate::traffic::{Person, Vehicle, VehicleKind};
use crate::world::Reach;
use crate::world::pieces::drawable_of;
use glam::{DAffine3, DVec3};

/// The nearest vehicles' lamps light the road.
const MOST_LIT_VEHICLES: usize = 32;
/// No headlight reaches farther than this.
const BEAM_M: f64 = 30.0;
/// Within this of the eye, a lamp may throw a shadow into the view from a beam's length outside it.
const LAMP_SHADOWS_M: f64 = 100.0;
/// That of someone on a high bridge is this far below them.
const DEEPEST_REFLECTION_M: f64 = 80.0;

/// What [`World::show_traffic`] shows.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct TrafficView {
    pub eye: DVec3,
    /// In metres, as in a [`Reach`]. Vehicles show to four times this, and people to about this.
    pub detail_distance: f64,
    /// What is outside this, and casts no shadow into it, is left out.
    pub frustum: Frustum,
    /// The length of the shadow of something 1 m high.
    pub shadow_length: f64,
    /// Whether to keep what water may reflect into the view, too.
    pub is_mirrored: bool,
    /// With their drivers and riders.
    pub has_vehicles: bool,
    pub has_people: bool,
    /// Whether headlights are on.
    pub is_dark: bool,
    /// In rain, fog and snow they are on by day too, and in rain people have umbrellas.
    pub weather: Weather,
    /// In hours since midnight. It decides who is in the rooms.
    pub hour: f64,
}

impl TrafficView {
    /// Vehicles and people in every direction, by day.
    pub fn around(eye: DVec3, reach: Reach) -> Self {
        Self {
            eye,
            detail_distance: reach.detail_distance,
            frustum: Frustum::everything(),
            shadow_length: 0.0,
            is_mirrored: false,
            has_vehicles: true,
            has_people: true,
            is_dark: false,
            weather: Weather::Clear,
            hour: 12.0,
        }
    }

    pub(super) fn moment(&self, seconds: f64) -> Moment {
        let Self { eye, detail_distance, weather, .. } = *self;
        let is_dark = self.is_dark || matches!(weather, Weather::Rain | Weather::Fog | Weather::Snow);
        Moment { origin: eye.floor(), eye, detail_distance, seconds, is_dark, is_raining: weather == Weather::Rain }
    }

    pub(crate) fn vehicle_range(&self) -> f64 {
        VEHICLE_RANGE * self.detail_distance
    }

    /// For something with this length, width and height.
    pub(in crate::world) fn may_show(&self, foot: DVec3, size: DVec3, range: f64) -> bool {
        let mut radius = size.length() / 2.0 + size.z * self.shadow_length;
        if self.is_dark && self.shadow_length > 0.0 && foot.distance(self.eye) < LAMP_SHADOWS_M {
            radius += BEAM_M;
        }
        foot.distance(self.eye) < range && self.may_see(foot + DVec3::Z * size.z / 2.0, radius)
    }

    fn may_see(&self, centre: DVec3, radius: f64) -> bool {
        if self.is_mirrored {
            let min = centre - radius - DVec3::Z * DEEPEST_REFLECTION_M;
            self.frustum.may_see(Bounds3 { min, max: centre + radius })
        } else {
            self.frustum.may_see_ball(centre, radius)
        }
    }
}

impl World {
    /// Makes the scene show the traffic and the signals as they are now. Call it again when either or the view has moved.
    pub fn show_traffic(&mut self, view: &TrafficView) {
        let (life, city) = (&mut self.life, &self.builder.city);
        (life.hides_vehicles, life.hides_people) = (!view.has_vehicles, !view.has_people);
        self.streamer.signals.set_clock(life.seconds, city, &mut self.scene);

        let (moment, posed) = (view.moment(life.seconds), &*life);
        let (mut node, movers) = frame_workers::run(|| posed.pose(view, &moment, city));
        self.scene.movers = movers;
        if view.has_people {
            node.drawables.extend(self.interiors.people(view, &moment));
        }
        match life.node.filter(|&id| self.scene.node(id).is_some()) {
            Some(id) => self.scene.replace(id, node),
            None => life.node = Some(self.scene.add(None, node)),
        }
    }
}

impl Life {
    fn pose(&self, view: &TrafficView, moment: &Moment, city: &Constructor) -> (Node, Vec<Mover>) {
        let (eye, vehicle_range, person_range) = (view.eye, view.vehicle_range(), figure_range(view.detail_distance));
        let (mut vehicles, mut people) = rayon::join(
            || self.vehicles_near(eye.truncate(), vehicle_range),
            || self.people_near(eye.truncate(), person_range),
        );
        let mut node = Node::new("traffic", DAffine3::from_translation(moment.origin));
        let mut lights = if view.is_dark { beams(&vehicles, view) } else { Vec::new() };
        // Of whoever carries the camera, only the headlights' beams show.
        let carrier = self.running.as_ref().and_then(|it| it.traffic.carrier()).map(|it| it.trip());
        vehicles.retain(|it| Some(it.id) != carrier);
        people.retain(|it| Some(it.id) != carrier);
        vehicles.retain(|it| view.may_show(it.position, it.size, vehicle_range));
        if view.is_dark {
            lights.extend(vehicles.iter().filter_map(|it| city.vehicle_glows(it, eye)).flatten());
        }
        node.lights =
            lights.into_iter().map(|light| light.transformed(&DAffine3::from_translation(-moment.origin))).collect();
        people.retain(|it| view.may_show(it.position, it.outline().extend(it.stature), person_range));

        // The eye would be inside its driver's head.
        let own_car = self.ride.as_ref().and_then(|ride| ride.driven_from_inside());
        let others: Vec<Vehicle> = vehicles.iter().filter(|it| Some(it.id) != own_car).cloned().collect();
        let (bodies, figures) =
            rayon::join(|| city.vehicle_batches(&vehicles, moment), || city.figure_batches(&people, &others, moment));
        let batches = bodies.into_iter().chain(figures);
        node.drawables.extend(batches.map(|batch| Drawable { is_moving: true, ..drawable_of(batch) }));
        (node, movers(&vehicles, &people))
    }
}

fn movers(vehicles: &[Vehicle], people: &[Person]) -> Vec<Mover> {
    let driving = vehicles.iter().filter(|it| !it.is_parked);
    let driving = driving.map(|it| Mover { id: it.id, foot: it.position, heading: it.heading, size: it.size });
    let walking = people.iter().map(|it| Mover {
        id: it.id,
        foot: it.position,
        heading: it.heading,
        size: it.outline().extend(it.stature),
    });
    driving.chain(walking).collect()
}

/// The farthest fade out, so that none comes on with a jump as others pass.
fn beams(vehicles: &[Vehicle], view: &TrafficView) -> Vec<Light> {
    let is_lit = |it: &&Vehicle| !it.is_parked && it.kind != VehicleKind::Bicycle;
    let shining = vehicles.iter().filter(is_lit).filter(|it| view.may_see(it.position, BEAM_M));
    let mut ranked: Vec<(f64, &Vehicle)> = shining.map(|it| (it.position.distance(view.eye), it)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
    let limit = ranked.get(MOST_LIT_VEHICLES).map_or(f64::INFINITY, |first_dark| first_dark.0);
    let limit = limit.min(view.vehicle_range());
    let mut lights = Vec::new();
    for (distance, vehicle) in ranked.into_iter().take_while(|&(distance, _)| distance < limit) {
        let fade = crate::geom::smoothstep(limit, 0.75 * limit, distance) as f32;
        let own = headlight(vehicle).into_iter().chain([tail_light(vehicle)]);
        lights.extend(own.map(|light| Light { colour: light.colour * fade, ..light }));
    }
    lights
}
