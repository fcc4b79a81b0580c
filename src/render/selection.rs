//! What each pass of a frame will draw. It is worked out on all cores, before the device is asked for anything.

use super::clusters::Clusters;
use super::culling::PatchCache;
use super::grass::Lawn;
use super::outlook::Outlook;
use super::shadow::SunCasters;
use super::side_view::Aside;
use super::sky_light::{self, HeightMap};
use super::visible::Visible;
use super::{mirror, panorama};
use crate::frame_workers;
use crate::scene::Draw;
use rayon::prelude::*;

pub struct Selection<'a> {
    pub visible: Visible<'a>,
    pub mirrored: Option<Aside<'a>>,
    pub sun_casters: Option<SunCasters<'a>>,
    pub clusters: Clusters,
    /// For each of the clusters' shaded lamps.
    pub lamp_casters: Vec<Vec<Draw<'a>>>,
    pub panorama: Vec<Aside<'a>>,
    pub lawn: Option<Lawn<'a>>,
}

impl<'a> Selection<'a> {
    /// It moves the sky light's map to the eye, too.
    pub fn find(outlook: &'a Outlook<'a>, patches: Option<&PatchCache>, heights: &mut HeightMap) -> Self {
        let (mut shown, mut lit, mut panorama, mut lawn) = Default::default();
        frame_workers::run(|| {
            rayon::scope(|scope| {
                scope.spawn(|_| lit = lights_and_casting(outlook, patches));
                scope.spawn(|_| panorama = panorama::faces(outlook, patches));
                scope.spawn(|_| lawn = Lawn::find(outlook, patches));
                if sky_light::is_on(outlook) {
                    scope.spawn(|_| heights.move_to(outlook.view.camera.eye, outlook.scene));
                }
                shown = shown_and_casting(outlook, patches);
            });
        });
        let ((visible, mirrored, sun_casters), (clusters, lamp_casters)) = (shown, lit);
        Self { visible, mirrored, sun_casters, clusters, lamp_casters, panorama, lawn }
    }
}

fn shown_and_casting<'a>(
    outlook: &'a Outlook<'a>,
    patches: Option<&PatchCache>,
) -> (Visible<'a>, Option<Aside<'a>>, Option<SunCasters<'a>>) {
    let (visible, mirrored) = rayon::join(|| Visible::find(outlook, patches), || mirror::below_water(outlook, patches));
    // A mirror shows shadows on what the eye cannot see, and fog shows them in the air.
    let receivers = [&visible.boxes[..], mirrored.as_ref().map_or(&[], |it| &it.sifted.boxes)].concat();
    let receivers = if outlook.atmosphere.fog.thickness > 0.0 { None } else { Some(&receivers[..]) };
    let sun_casters = SunCasters::find(outlook, receivers, patches);
    (visible, mirrored, sun_casters)
}

fn lights_and_casting<'a>(outlook: &Outlook<'a>, patches: Option<&PatchCache>) -> (Clusters, Vec<Vec<Draw<'a>>>) {
    let clusters = Clusters::new(outlook);
    let casters = clusters.shaded.par_iter().map(|lamp| lamp.casters(outlook, patches)).collect();
    (clusters, casters)
}
