//! Large buffers that many meshes share, so that one call can draw them all, and loading one makes no buffer.

use super::{Gpu, failed};
use crate::error::Result;
use glium::buffer::{Buffer, BufferAnySlice, BufferMode, BufferType};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

pub struct Pool<T: Copy> {
    kind: BufferType,
    pages: Vec<Rc<Page<T>>>,
}

struct Page<T: Copy> {
    buffer: Buffer<[T]>,
    gaps: RefCell<Gaps>,
}

/// A part of a page, which it gives back when it is dropped.
pub struct Run<T: Copy> {
    page: Rc<Page<T>>,
    pub(super) range: Range<usize>,
}

impl<T: Copy> Pool<T> {
    pub fn new(kind: BufferType) -> Self {
        Self { kind, pages: Vec::new() }
    }

    pub fn add(&mut self, gpu: &Gpu, items: &[T]) -> Result<Run<T>> {
        let with_room = self.pages.iter().find_map(|page| Run::take(page, items.len()));
        let run = match with_room {
            Some(run) => run,
            None => {
                let length = items.len().max(gpu.tuning.page_bytes / size_of::<T>());
                let buffer = Buffer::empty_array(&gpu.context, self.kind, length, BufferMode::Default);
                let gaps = Gaps(BTreeMap::from([(items.len(), length)])).into();
                let page = Rc::new(Page { buffer: buffer.map_err(failed("upload a mesh"))?, gaps });
                self.pages.push(page.clone());
                Run { page, range: 0..items.len() }
            }
        };
        if !items.is_empty()
            && let Some(part) = run.page.buffer.slice(run.range.clone())
        {
            part.write(items);
        }
        Ok(run)
    }

    /// The last stays, for meshes that come and go with each frame.
    pub fn drop_empty_pages(&mut self) {
        let last = self.pages.pop();
        self.pages.retain(|page| Rc::strong_count(page) > 1);
        self.pages.extend(last);
    }
}

impl<T: Copy> Run<T> {
    fn take(page: &Rc<Page<T>>, length: usize) -> Option<Self> {
        let range = page.gaps.borrow_mut().take(length)?;
        Some(Self { page: page.clone(), range })
    }

    /// The same for all runs of a page.
    pub(super) fn page_address(&self) -> usize {
        Rc::as_ptr(&self.page).addr()
    }

    pub(super) fn page(&self) -> BufferAnySlice<'_> {
        self.page.buffer.as_slice_any()
    }

    pub(super) fn slice(&self) -> BufferAnySlice<'_> {
        self.page.buffer.slice(self.range.clone()).map_or(self.page(), |part| part.as_slice_any())
    }
}

impl<T: Copy> Drop for Run<T> {
    fn drop(&mut self) {
        self.page.gaps.borrow_mut().give_back(self.range.clone());
    }
}

/// The ends of a page's unused ranges, by their starts. No two touch.
struct Gaps(BTreeMap<usize, usize>);

impl Gaps {
    fn take(&mut self, length: usize) -> Option<Range<usize>> {
        let (&start, &end) = self.0.iter().find(|&(start, end)| end - start >= length)?;
        self.0.remove(&start);
        if start + length < end {
            self.0.insert(start + length, end);
        }
        Some(start..start + length)
    }

    fn give_back(&mut self, Range { start, end }: Range<usize>) {
        if start == end {
            return;
        }
        let end = self.0.remove(&end).unwrap_or(end);
        let before = self.0.range(..start).next_back().filter(|&(_, &own_end)| own_end == start);
        self.0.insert(before.map_or(start, |(&own_start, _)| own_start), end);
    }
}

/// For what one call alone reads. It has a buffer for each power of two, so that a driver can swap one that is in use
/// for another of about the size that is needed.
pub struct Stream<B> {
    buffers: BTreeMap<usize, B>,
}

impl<B> Default for Stream<B> {
    fn default() -> Self {
        Self { buffers: BTreeMap::new() }
    }
}

impl<B> Stream<B> {
    const SHORTEST: usize = 256;

    /// One with room for so many items. `make` is given a length.
    pub fn buffer_for(&mut self, items: usize, make: impl FnOnce(usize) -> Result<B>) -> Result<&B> {
        use std::collections::btree_map::Entry;
        Ok(match self.buffers.entry(items.max(Self::SHORTEST).next_power_of_two()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let length = *place.key();
                place.insert(make(length)?)
            }
        })
    }
}

impl<T: Copy> Stream<Buffer<[T]>> {
    pub fn fill(&mut self, gpu: &Gpu, kind: BufferType, items: &[T]) -> Result<BufferAnySlice<'_>> {
        let make =
            |length| Buffer::empty_array(&gpu.context, kind, length, BufferMode::Default).map_err(failed("draw"));
        refill(self.buffer_for(items.len(), make)?, items)
    }
}

/// Puts the items at the buffer's start, and gives up what else was in it.
pub fn refill<'a, T: Copy>(buffer: &'a Buffer<[T]>, items: &[T]) -> Result<BufferAnySlice<'a>> {
    let part = buffer.slice(..items.len()).ok_or_else(|| failed("draw")("a buffer is too short"))?;
    buffer.invalidate();
    part.write(items);
    Ok(part.as_slice_any())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_never_overlap_and_join_again_in_any_order() {
        for order in [[0, 1, 2], [2, 1, 0], [0, 2, 1], [1, 0, 2]] {
            let mut gaps = Gaps(BTreeMap::from([(0, 10)]));
            let taken = [3, 5, 2].map(|length| gaps.take(length).unwrap());
            assert_eq!((&taken, gaps.take(1)), (&[0..3, 3..8, 8..10], None));
            order.into_iter().for_each(|i| gaps.give_back(taken[i].clone()));
            assert_eq!(gaps.take(10), Some(0..10));
        }
    }
}
