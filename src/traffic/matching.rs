//! Finds the lines of one network again in another.

use crate::geom::Point;
use foldhash::HashMap;

/// A line's two ends, and its length.
pub type Outline = ([Point; 2], f64);

pub struct Matching {
    new_of_old: Vec<Option<u32>>,
    is_known: Vec<bool>,
}

impl Matching {
    /// Lines are the same if they agree to the centimetre.
    pub fn new(old: &[Outline], new: &[Outline]) -> Self {
        let key = |&([a, b], length): &Outline| [a.x, a.y, b.x, b.y, length].map(|it| (it * 100.0).round() as i64);
        let numbers: HashMap<[i64; 5], u32> = new.iter().map(key).zip(0..).collect();
        let new_of_old: Vec<Option<u32>> = old.iter().map(|line| numbers.get(&key(line)).copied()).collect();
        let mut is_known = vec![false; new.len()];
        new_of_old.iter().flatten().for_each(|&line| is_known[line as usize] = true);
        Self { new_of_old, is_known }
    }

    /// The new number of an old line.
    pub fn now(&self, old: u32) -> Option<u32> {
        self.new_of_old[old as usize]
    }

    /// Whether a new line was in the old network.
    pub fn is_known(&self, new: u32) -> bool {
        self.is_known[new as usize]
    }
}
