//! What of a frame's draw list may show, sorted by the pass that draws it.

use super::culling::{PatchCache, Sieve, Sifted};
use super::outlook::Outlook;
use super::{grass, panes};
use crate::effect::Effect;
use crate::frame_workers;
use crate::geom::Bounds3;
use crate::mesh::Stage;
use crate::scene::{Draw, Drawable};

/// What is blended comes farthest first, and is culled whether or not the frame is.
#[derive(Default)]
pub struct Visible<'a> {
    pub opaque: Vec<Draw<'a>>,
    pub water: Vec<&'a Draw<'a>>,
    pub panes: Vec<&'a Draw<'a>>,
    pub glass: Vec<&'a Draw<'a>>,
    /// Boxes that hold all of it.
    pub boxes: Vec<Bounds3>,
}

impl<'a> Visible<'a> {
    /// For a caller that needs nothing else of a `Selection`.
    pub fn on_workers(frame: &'a Outlook<'a>, patches: Option<&PatchCache>) -> Self {
        frame_workers::run(|| Self::find(frame, patches))
    }

    /// The same of what fog hides.
    pub fn in_fog(frame: &'a Outlook<'a>, patches: Option<&PatchCache>) -> Self {
        frame_workers::run(|| Self::among(&frame.fogged, frame, patches))
    }

    pub fn find(frame: &'a Outlook<'a>, patches: Option<&PatchCache>) -> Self {
        Self::among(&frame.list.draws, frame, patches)
    }

    fn among(draws: &'a [Draw<'a>], frame: &'a Outlook<'a>, patches: Option<&PatchCache>) -> Self {
        let Sifted { draws: opaque, mut boxes } = opaque(draws, frame, patches);
        let water = blended(draws, frame, Stage::Water);
        let mut glass = blended(draws, frame, Stage::Glass);
        glass.retain(|draw| !panes::has_faded(draw, frame));
        boxes.extend(water.iter().chain(&glass).map(|draw| draw.bounds));
        if frame.settings.has(Effect::Grass) {
            boxes.push(grass::reach(frame.view.camera.eye));
        }
        let (panes, glass) = glass.into_iter().partition(|draw| draw.drawable.material.pane.is_some());
        Self { opaque, water, panes, glass, boxes }
    }
}

pub fn opaque<'a>(draws: &[Draw<'a>], frame: &Outlook<'a>, patches: Option<&PatchCache>) -> Sifted<'a> {
    let (is_culling, may_see) = (frame.settings.has(Effect::Culling) || frame.is_aside, frame.visibility());
    // Hidden paint goes even with culling off: seen edge on, its offset in depth would bring it through a wall.
    let may_show =
        &|draw: &Draw, bounds| !is_culling && draw.drawable.material.stage != Stage::Decal || may_see(draw, bounds);
    let opaque = draws.iter().filter(|draw| draw.drawable.material.stage < Stage::Water);
    let sieve = Sieve { may_show, viewpoint: frame.view.camera.eye.extend(1.0), patches };
    if !frame.is_aside {
        return sieve.sift(opaque);
    }
    // Less detail would bring out the land that lies under the streets.
    let detail_distance = frame.settings.quality.detail_distance();
    let is_buried = |draw: &Draw| {
        let Drawable { casts_shadow, instances, span, .. } = draw.drawable;
        !casts_shadow && instances.is_none() && draw.distance < span.start * detail_distance
    };
    let pixel_m = 2.0 * frame.view.half_extent().y / f64::from(frame.view.size.y);
    sieve.sift_blurred(pixel_m, opaque.filter(|draw| !is_buried(draw)))
}

pub fn blended<'a>(draws: &'a [Draw<'a>], frame: &Outlook, stage: Stage) -> Vec<&'a Draw<'a>> {
    let may_see = frame.visibility();
    let farthest_first = draws.iter().rev();
    farthest_first.filter(|draw| draw.drawable.material.stage == stage && may_see(draw, draw.bounds)).collect()
}
