//! From a trip's samples to channels, with only the keyframes that interpolation needs.

use super::figures::{MOVING_POSES, POSES};
use super::recording::{Gait, Sample};
use crate::export::assembly::convert::y_up;
use glam::{FloatExt, Quat};

/// How far a channel may stray from a sample: in metres, in a quaternion's parts, which is half a degree, and in weight.
const PLACE_SLACK_M: f32 = 0.02;
const TURN_SLACK: f32 = 0.004;
const WEIGHT_SLACK: f32 = 0.08;
/// The same for how far a wheel has rolled, which nobody sees as closely.
const ROLL_SLACK_M: f32 = 0.15;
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
    fn new<const N: usize>(of: Animated, keyframes: &[Keyframe<N>]) -> Self {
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

/// Of an axle along z, whose wheels roll along x.
pub fn rolling(samples: &[Sample], radius: f64) -> Channel {
    /// In radians. Engines go the short way from one keyframe to the next, so this is less than half a turn.
    const LONGEST_TURN: f32 = 2.8;
    let distances: Vec<_> = samples.iter().map(|it| (it.seconds, [it.odometer - samples[0].odometer])).collect();
    let mut keyframes = vec![(samples[0].seconds, Quat::IDENTITY.to_array())];
    for pair in thinned(&distances, ROLL_SLACK_M).windows(2) {
        let [(start, from), (end, to)] =
            [pair[0], pair[1]].map(|(seconds, [metres])| (seconds, metres / radius as f32));
        let steps = ((to - from).abs() / LONGEST_TURN).ceil().max(1.0);
        for share in (1..=steps as u32).map(|step| step as f32 / steps) {
            keyframes.push((start.lerp(end, share), Quat::from_rotation_z(-from.lerp(to, share)).to_array()));
        }
    }
    Channel::new(Animated::Rotation, &keyframes)
}

/// A part's scale is 0 while it does not show. There is no channel if that never changes.
pub fn presence(shows: impl Iterator<Item = (f32, bool)>, scale: f64) -> Option<Channel> {
    let keyframe = |(seconds, shows): (f32, bool)| (seconds, [if shows { scale as f32 } else { 0.0 }; 3]);
    let mut changes: Vec<Keyframe<3>> = shows.map(keyframe).collect();
    changes.dedup_by_key(|(_, scale)| *scale);
    (changes.len() > 1).then(|| Channel::new(Animated::Scale, &changes))
}

/// It has a keyframe wherever the gait passes through a pose.
pub fn weights(samples: &[Sample]) -> Channel {
    /// A pose that is passed this near a sample is taken from that.
    const NEAR: f32 = 0.04;
    let mut keyframes = vec![(samples[0].seconds, blend(samples[0].gait))];
    for pair in samples.windows(2) {
        let (a, b) = (pair[0].gait, pair[1].gait);
        let [from, to] = [a, b].map(|gait| gait.strides * MOVING_POSES as f32);
        let shares = (from.ceil() as i32..to.ceil() as i32).map(|pose| (pose as f32 - from) / (to - from));
        for share in shares.filter(|share| (NEAR..1.0 - NEAR).contains(share)).chain([1.0]) {
            let [strides, vigour, resting] =
                [(a.strides, b.strides), (a.vigour, b.vigour), (a.resting, b.resting)].map(|(a, b)| a.lerp(b, share));
            keyframes.push((pair[0].seconds.lerp(pair[1].seconds, share), blend(Gait { strides, vigour, resting })));
        }
    }
    keyframes.dedup_by(|later, earlier| later.0 <= earlier.0);
    Channel::new(Animated::Weights, &thinned(&keyframes, WEIGHT_SLACK))
}

/// The weight of each pose, beside the mesh's own.
pub fn blend(gait: Gait) -> [f32; POSES] {
    let (phase, mut weights) = (gait.strides.rem_euclid(1.0) * MOVING_POSES as f32, [0.0; POSES]);
    let moving = gait.vigour * (1.0 - gait.resting);
    weights[phase as usize % MOVING_POSES] = moving * (1.0 - phase.fract());
    weights[(phase as usize + 1) % MOVING_POSES] = moving * phase.fract();
    weights[MOVING_POSES] = gait.resting;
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
