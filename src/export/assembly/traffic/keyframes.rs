//! From a trip's samples to channels, with only the keyframes that interpolation needs.

use super::figures::{POSES, WALKING_POSES};
use super::recording::{Gait, Sample};
use crate::export::assembly::convert::y_up;
use glam::{FloatExt, Quat};

/// How far a channel may stray from a sample: in metres, in a quaternion's parts, which is half a degree, and in weight.
const PLACE_SLACK_M: f32 = 0.02;
const TURN_SLACK: f32 = 0.004;
const WEIGHT_SLACK: f32 = 0.08;
/// The most keyframes in a row that are left out. It bounds the work for each.
const LONGEST_GAP: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Animated {
    Translation,
    Rotation,
    /// It changes in steps, and the others evenly.
    Scale,
    /// Of its mesh's morph targets.
    Weights,
}

/// How one thing about a part changes.
#[derive(Debug, Clone)]
pub struct Channel {
    pub of: Animated,
    /// They rise.
    pub seconds: Vec<f32>,
    /// As many for each of those as the thing has numbers.
    pub values: Vec<f32>,
}

type Keyframe<const N: usize> = (f32, [f32; N]);

impl Channel {
    pub(super) fn new<const N: usize>(of: Animated, keyframes: &[Keyframe<N>]) -> Self {
        let (seconds, values): (Vec<f32>, Vec<[f32; N]>) = keyframes.iter().copied().unzip();
        Self { of, seconds, values: values.into_flattened() }
    }
}

pub fn translation(samples: &[Sample]) -> Channel {
    let keyframes: Vec<_> = samples.iter().map(|it| (it.seconds, y_up(it.at).as_vec3().to_array())).collect();
    Channel::new(Animated::Translation, &thinned(&keyframes, PLACE_SLACK_M))
}

pub fn rotation(samples: &[Sample]) -> Channel {
    let (mut keyframes, mut last) = (Vec::new(), Quat::IDENTITY);
    for sample in samples {
        // Some engines go the long way round to a quaternion of the other sign.
        last = if last.dot(sample.rotation) < 0.0 { -sample.rotation } else { sample.rotation };
        keyframes.push((sample.seconds, last.to_array()));
    }
    Channel::new(Animated::Rotation, &thinned(&keyframes, TURN_SLACK))
}

/// It has a keyframe wherever the gait passes through a pose.
pub fn weights(samples: &[Sample]) -> Channel {
    /// A pose that is passed this near a sample is taken from that.
    const NEAR: f32 = 0.04;
    let mut keyframes = vec![(samples[0].seconds, blend(samples[0].gait))];
    for pair in samples.windows(2) {
        let (a, b) = (pair[0].gait, pair[1].gait);
        let [from, to] = [a, b].map(|gait| gait.strides * WALKING_POSES as f32);
        let shares = (from.ceil() as i32..to.ceil() as i32).map(|pose| (pose as f32 - from) / (to - from));
        for share in shares.filter(|share| (NEAR..1.0 - NEAR).contains(share)).chain([1.0]) {
            let [strides, vigour, seated] =
                [(a.strides, b.strides), (a.vigour, b.vigour), (a.seated, b.seated)].map(|(a, b)| a.lerp(b, share));
            keyframes.push((pair[0].seconds.lerp(pair[1].seconds, share), blend(Gait { strides, vigour, seated })));
        }
    }
    keyframes.dedup_by(|later, earlier| later.0 <= earlier.0);
    Channel::new(Animated::Weights, &thinned(&keyframes, WEIGHT_SLACK))
}

/// The weight of each pose, beside standing.
pub fn blend(gait: Gait) -> [f32; POSES] {
    let (phase, mut weights) = (gait.strides.rem_euclid(1.0) * WALKING_POSES as f32, [0.0; POSES]);
    let walking = gait.vigour * (1.0 - gait.seated);
    weights[phase as usize % WALKING_POSES] = walking * (1.0 - phase.fract());
    weights[(phase as usize + 1) % WALKING_POSES] = walking * phase.fract();
    weights[WALKING_POSES] = gait.seated;
    weights
}

fn thinned<const N: usize>(all: &[Keyframe<N>], slack: f32) -> Vec<Keyframe<N>> {
    let is_straight = |run: &[Keyframe<N>]| {
        let ((start, from), (end, to)) = (run[0], run[run.len() - 1]);
        run.iter().all(|(seconds, values)| {
            (0..N).all(|i| (from[i].lerp(to[i], (seconds - start) / (end - start)) - values[i]).abs() <= slack)
        })
    };
    let (mut kept, mut first) = (vec![all[0]], 0);
    for i in 1..all.len() {
        if i + 1 == all.len() || i - first > LONGEST_GAP || !is_straight(&all[first..=i + 1]) {
            kept.push(all[i]);
            first = i;
        }
    }
    kept
}
