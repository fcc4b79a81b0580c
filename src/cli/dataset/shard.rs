//! One of the equal parts into which `--shard` splits a set.

use std::ops::Range;
use std::str::FromStr;

#[derive(Debug, Clone, Copy)]
pub struct Shard {
    /// From 1.
    place: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { place: 1, count: 1 };

    /// Its views follow each other, since each gap in a sequence costs a frame that is drawn twice.
    pub fn numbers(self, views: usize) -> Range<usize> {
        let end_of = |place: u32| (views as u64 * u64::from(place)).div_ceil(self.count.into()) as usize;
        end_of(self.place - 1)..end_of(self.place)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(place, count)| (place.trim().parse(), count.trim().parse())) {
            Some((Ok(place), Ok(count))) if (1..=count).contains(&place) => Ok(Self { place, count }),
            _ => Err("expected K/N, such as 2/8, with K from 1 to N"),
        }
    }
}
