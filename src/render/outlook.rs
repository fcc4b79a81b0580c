//! All that is known of a frame without the device. Any thread may read it.

use super::atmosphere::Atmosphere;
use super::conditions::Conditions;
use super::culling::{Sightlines, Skyline};
use super::eye::{Adaptation, Eye};
use super::view::View;
use super::{Quality, Settings, room, torch};
use crate::effect::Effect;
use crate::geom::Bounds3;
use crate::mesh::RoomLight;
use crate::scene::{Camera, Draw, DrawList, Frustum, Light, Scene, Sight, WantedLights, Zone};

pub struct Outlook<'a> {
    pub settings: &'a Settings,
    pub scene: &'a Scene,
    pub conditions: Conditions,
    /// Since the last frame, if this one follows on from it.
    pub elapsed_s: Option<f64>,
    /// Whether it is drawn only to be mirrored.
    pub is_aside: bool,
    /// Whether it is a view of a still whose rays have been traced.
    pub is_traced: bool,
    pub view: View,
    pub atmosphere: Atmosphere,
    pub adaptation: Adaptation,
    /// The view's, or for a frame that is aside the part of it that is wanted.
    pub frustum: Frustum,
    pub list: DrawList<'a>,
    /// What has been dropped from the list, since fog hides it.
    pub fogged: Vec<Draw<'a>>,
    /// Those that are in a room, and the spot light that casts a shadow. The list has neither.
    pub indoor_lights: Vec<Light>,
    pub torch: Option<Light>,
    pub rooms: Vec<&'a RoomLight>,
    pub skyline: Option<Skyline>,
    pub sightlines: Sightlines,
}

impl<'a> Outlook<'a> {
    pub fn new(
        scene: &'a Scene,
        camera: &Camera,
        settings: &'a Settings,
        conditions: Conditions,
        eye: &mut Eye,
        elapsed_s: Option<f64>,
    ) -> Self {
        let aspect = f64::from(settings.size.x) / f64::from(settings.size.y);
        let frustum = camera.frustum(aspect);
        let listed = if settings.has(Effect::Culling) { frustum.clone() } else { Frustum::everything() };
        let mut atmosphere = Atmosphere::at(camera.eye, settings, &conditions, &scene.surroundings);
        let sight = Sight::new(listed, camera.eye, settings.quality.detail_distance());
        let (mut list, (rooms, mut sightlines)) = rayon::join(
            || scene.cull(&Sight { lights: wanted_lights(&atmosphere), ..sight }),
            || (room::all_in(scene), Sightlines::of_camera(scene, camera, aspect)),
        );
        let adaptation = eye.adapt(&rooms, camera.eye, &atmosphere, elapsed_s);
        atmosphere.exposure *= adaptation.glare(atmosphere.night);
        atmosphere.fog.indoors = adaptation.indoors;
        let view = View { sun: atmosphere.key_direction, ..View::new(camera, settings, &conditions, atmosphere.night) };
        let torch = if settings.has_shadows() { torch::take(&mut list.lights) } else { None };
        let indoor_lights = room::take_lights(&mut list.lights, &rooms);
        let skyline = Skyline::new(&view, &list.occluders, &sightlines);
        skyline.iter().for_each(|skyline| sightlines.drop_hidden(|portal| skyline.hides(portal)));
        Self {
            settings,
            scene,
            conditions,
            elapsed_s,
            is_aside: false,
            is_traced: false,
            view,
            atmosphere,
            adaptation,
            frustum,
            list,
            fogged: Vec::new(),
            indoor_lights,
            torch,
            rooms,
            skyline,
            sightlines,
        }
    }

    /// For the picture alone, since buffers and labels see through fog.
    pub fn drop_what_fog_hides(&mut self) {
        if self.settings.buffer.is_none() {
            self.fogged = self.list.draws.extract_if(.., |draw| self.atmosphere.fog.hides(draw.bounds)).collect();
        }
    }

    /// The same moment from another view, with a share of the detail.
    pub fn aside(&self, view: View, frustum: Frustum, detail: f64) -> Self {
        let view = View { detail_distance: detail * view.detail_distance, ..view };
        let mut list = self.scene.cull(&self.sight(frustum.clone(), detail));
        let indoor_lights = room::take_lights(&mut list.lights, &self.rooms);
        let sightlines = Sightlines::of_camera(self.scene, &view.camera, view.aspect());
        let skyline = if view.floor.is_none() { Skyline::new(&view, &list.occluders, &sightlines) } else { None };
        Self {
            is_aside: true,
            is_traced: false,
            rooms: self.rooms.clone(),
            view,
            frustum,
            list,
            fogged: Vec::new(),
            indoor_lights,
            skyline,
            sightlines,
            ..*self
        }
    }

    /// Whether it is anti-aliased by blending it with the last. Lines and the user's passes need a steady depth.
    pub fn is_temporal(&self) -> bool {
        let settings = self.settings;
        let has_lines = [Effect::Wireframe, Effect::Normals, Effect::Grid].into_iter().any(|it| settings.has(it));
        let is_plain = !has_lines && settings.buffer.is_none() && settings.passes.iter().all(|pass| !pass.is_on);
        is_plain && settings.has(Effect::Aa) && self.elapsed_s.is_some() && !settings.is_still()
    }

    /// Whether the sun or the moon casts any. Cloud hides both, and a city's lamps drown the moon.
    pub fn has_key_shadows(&self) -> bool {
        let sky = self.atmosphere.state;
        let is_drowned = sky.city_glow >= 1.0 && self.settings.quality != Quality::Photo;
        self.settings.has_shadows() && (sky.overcast < 1.0 && !is_drowned || self.settings.buffer.is_some())
    }

    pub fn has_soft_shadows(&self) -> bool {
        self.settings.quality >= Quality::High && !self.is_aside
    }

    /// With the effect off, a wet street still mirrors what is in the picture.
    pub fn traces_reflections(&self) -> bool {
        let settings = self.settings;
        let is_wet = self.conditions.wetness > 0.0 && matches!(settings.quality, Quality::Medium | Quality::High);
        (settings.has(Effect::Reflections) || is_wet) && settings.buffer.is_none() && !self.is_aside && !self.is_traced
    }

    /// A test that is false only where a draw's part in a box is out of view or hidden, whether or not the frame is culled.
    pub fn visibility(&self) -> impl Fn(&Draw, Bounds3) -> bool + Sync {
        move |draw: &Draw, bounds| {
            let is_behind_skyline = || self.skyline.as_ref().is_some_and(|skyline| skyline.hides(bounds));
            let shows_in =
                |zone: Zone| self.sightlines.may_see(zone, bounds) && !(zone == Zone::OUTSIDE && is_behind_skyline());
            let [first, second] = draw.drawable.zones;
            self.frustum.may_see(bounds) && (shows_in(first) || second != first && shows_in(second))
        }
    }

    /// Another volume to cull to, with a share of this frame's detail.
    pub fn sight(&self, frustum: Frustum, detail: f64) -> Sight {
        let sight = Sight::new(frustum, self.view.camera.eye, detail * self.settings.quality.detail_distance());
        Sight { lights: wanted_lights(&self.atmosphere), ..sight }
    }
}

fn wanted_lights(atmosphere: &Atmosphere) -> WantedLights {
    if atmosphere.night > 0.0 { WantedLights::All } else { WantedLights::ByDay }
}
