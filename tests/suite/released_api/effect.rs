//! `Effect` and `Strengths`.

use cityloom::{Effect, Strengths};
use std::fmt::Debug;

unit_variants!(Effect:
    Blur, Aberration, Fog, Shadows, Reflections, Ao, Bloom, Aa, Grass, Normals, Wireframe, Grid, Culling
);
implements!(Effect: Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Send, Sync);
const _: &[Effect] = Effect::ALL;
const _: fn(Effect) -> &'static str = Effect::name;
const _: fn(&str) -> Option<Effect> = Effect::named;

fields!(Strengths { fog: f64, clouds: f64, exposure: f64, ao: f64, bloom: f64, blur: f64, aberration: f64 });
implements!(Strengths: Debug, Clone, Copy, PartialEq, Default, Send, Sync);
