//! How fast one may go at each place on a curve, so as to take every bend ahead in comfort.

use crate::geom::Curve;

/// In metres a second squared.
const CORNERING: f64 = 2.6;
const BRAKING: f64 = 1.8;
const STEP_M: f64 = 1.0;
/// One keeps slow until this far past a bend.
const RUN_OUT_M: f64 = 2.0;

pub struct Speeds {
    pub limit: f64,
    /// From the start to the last bend that matters.
    steps: Vec<f32>,
}

impl Speeds {
    pub fn new(curve: &Curve, limit: f64) -> Self {
        let mut steps: Vec<f32> = Vec::new();
        for bend in curve.segments() {
            let speed = (CORNERING / bend.curvature.abs()).sqrt();
            if speed >= limit {
                continue;
            }
            let end = ((bend.along + bend.length + RUN_OUT_M) / STEP_M) as usize + 1;
            steps.resize(end.max(steps.len()), limit as f32);
            for i in (0..end).rev() {
                let before = (bend.along - STEP_M * (i + 1) as f64).max(0.0);
                let allowed = (speed * speed + 2.0 * BRAKING * before).sqrt();
                if allowed >= limit {
                    break;
                }
                steps[i] = steps[i].min(allowed as f32);
            }
        }
        Self { limit, steps }
    }

    pub fn has_bends(&self) -> bool {
        !self.steps.is_empty()
    }

    /// It is infinite where no bend is near.
    pub fn for_bends(&self, along: f64) -> f64 {
        let speed = self.steps.get((along / STEP_M) as usize).filter(|&&speed| speed < self.limit as f32);
        speed.map_or(f64::INFINITY, |&speed| speed.into())
    }

    pub fn at(&self, along: f64) -> f64 {
        self.for_bends(along).min(self.limit)
    }
}
