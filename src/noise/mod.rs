//! Seeds, random streams and coherent noise, the same on every system.

mod perlin;
mod seed;

pub(crate) use perlin::{Fractal, perlin};
pub(crate) use seed::{Random, Seed};
