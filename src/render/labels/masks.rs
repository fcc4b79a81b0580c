//! The pixels of each id in a frame's labels.

use super::Labels;
use crate::mesh::Class;
use foldhash::HashMap;
use glam::UVec2;
use std::collections::BTreeMap;

/// Whose pixels a mask has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    Id(u32),
    /// All of a class that have no id.
    Crowd(Class),
}

impl Owner {
    pub fn id(self) -> Option<u32> {
        if let Self::Id(id) = self { Some(id) } else { None }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Mask {
    /// Of its pixels, in the order in which they come.
    pub classes: Vec<Class>,
    pub pixels: u32,
    /// Its first column and row, and those after its last.
    pub first: UVec2,
    pub end: UVec2,
    /// The lengths of runs that are in turn outside it and inside, down each column from the left, as COCO has them.
    pub runs: Vec<u32>,
    /// The pixels that those cover.
    covered: u32,
}

impl Mask {
    fn new() -> Self {
        Self { classes: Vec::new(), pixels: 0, first: UVec2::MAX, end: UVec2::ZERO, runs: Vec::new(), covered: 0 }
    }

    /// The highest of its first column, in a picture of some height.
    pub fn first_pixel(&self, height: u32) -> UVec2 {
        UVec2::new(self.first.x, self.runs[0] % height)
    }

    /// The first and the last pixel of each run inside it, in a picture of some height.
    pub(super) fn ends_of_runs(&self, height: u32) -> impl Iterator<Item = UVec2> {
        let mut covered = 0;
        self.runs.as_chunks().0.iter().flat_map(move |&[gap, length]| {
            covered += gap + length;
            [covered - length, covered - 1].map(|place| UVec2::new(place / height, place % height))
        })
    }

    /// A run down from a pixel, in a picture of some height.
    fn add(&mut self, class: Class, top: UVec2, length: u32, height: u32) {
        if !self.classes.contains(&class) {
            self.classes.push(class);
        }
        (self.first, self.end) = (self.first.min(top), self.end.max(top + UVec2::new(1, length)));
        let gap = top.x * height + top.y - self.covered;
        match self.runs.last_mut() {
            Some(last) if gap == 0 => *last += length,
            _ => self.runs.extend([gap, length]),
        }
        self.pixels += length;
        self.covered += gap + length;
    }
}

impl Labels {
    pub(crate) fn masks(&self) -> BTreeMap<Owner, Mask> {
        let (width, height) = self.size.into();
        // By id, or for a crowd by its object.
        let mut masks: HashMap<u32, Mask> = HashMap::default();
        for (x, runs) in (0..).zip(self.runs_by_column()) {
            let ends = runs.iter().skip(1).map(|&(top, _)| top).chain([height]);
            for (&(top, object), end) in runs.iter().zip(ends) {
                let (class, id) = Class::of(object);
                let key = if id == 0 { object } else { id };
                masks.entry(key).or_insert_with(Mask::new).add(class, UVec2::new(x, top), end - top, height);
            }
        }
        for mask in masks.values_mut().filter(|mask| mask.covered < width * height) {
            mask.runs.push(width * height - mask.covered);
        }
        let owner = |(class, id): (Class, u32)| if id == 0 { Owner::Crowd(class) } else { Owner::Id(id) };
        masks.into_iter().map(|(key, mask)| (owner(Class::of(key)), mask)).collect()
    }

    /// The first row and the object of each run. They are found row by row, as the pixels lie in memory.
    fn runs_by_column(&self) -> Vec<Vec<(u32, u32)>> {
        let rows = || self.objects.chunks_exact(self.size.x as usize);
        let mut columns: Vec<Vec<(u32, u32)>> = rows().take(1).flatten().map(|&object| vec![(0, object)]).collect();
        for (y, (above, row)) in (1..).zip(rows().zip(rows().skip(1))) {
            for (runs, (&above, &object)) in columns.iter_mut().zip(above.iter().zip(row)) {
                if object != above {
                    runs.push((y, object));
                }
            }
        }
        columns
    }

    /// Each pixel's id, with its highest byte first.
    pub(crate) fn id_bytes(&self) -> Vec<[u8; 3]> {
        self.objects.iter().map(|object| [(object >> 16) as u8, (object >> 8) as u8, *object as u8]).collect()
    }

    /// The number of each pixel's class.
    pub(crate) fn class_bytes(&self) -> Vec<[u8; 1]> {
        self.objects.iter().map(|object| [(object >> 24) as u8]).collect()
    }

    /// Gives pixels with some ids others.
    pub(crate) fn renumber(&mut self, ids: &BTreeMap<u32, u32>) {
        if ids.is_empty() {
            return;
        }
        for run in self.objects.chunk_by_mut(u32::eq) {
            let (class, id) = Class::of(run[0]);
            run.fill(class.object(ids.get(&id).copied().unwrap_or(id)));
        }
    }
}
