//! The file's binary chunk, with its views and accessors. Like data share a view, which is compressed as one.

use super::{List, MESHOPT, shortest, sparse};
use optimesh::{indexcodec, vertexcodec};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::io::{self, Write};

// OpenGL's numbers, as glTF uses them.
pub const BYTE: u32 = 5120;
pub const UNSIGNED_BYTE: u32 = 5121;
pub const SHORT: u32 = 5122;
pub const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
pub const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// Where views start, in bytes. Tables of properties need the most.
pub const ALIGNMENT: usize = 8;

/// What a view holds.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Contents {
    /// A picture or a column of a table, which is never shared or compressed.
    Bytes,
    Indices,
    /// One attribute of vertices, by its name, and the meshopt filter that undoes its encoding.
    Vertices(&'static str, Option<&'static str>),
    /// Of instances or animations.
    Floats,
}

struct View<'a> {
    contents: Contents,
    stride: usize,
    pieces: Vec<Cow<'a, [u8]>>,
    /// Before compression.
    length: usize,
    is_compressed: bool,
}

/// Where some elements lie.
#[derive(Clone, Copy)]
pub struct Span {
    pub view: usize,
    pub offset: usize,
    pub count: usize,
}

#[derive(Default)]
pub struct Buffer<'a> {
    compresses: bool,
    views: Vec<View<'a>>,
    /// The views that are not `Bytes`.
    shared: Vec<usize>,
    pub(super) accessors: List,
    /// Accessors with their spans and pieces, by a digest of their data. Meshes that differ only in their tint share most.
    known: HashMap<u64, (usize, Span, usize)>,
}

impl<'a> Buffer<'a> {
    pub fn new(compresses: bool) -> Self {
        Self { compresses, ..Self::default() }
    }

    /// Returns a view of their own.
    pub fn bytes(&mut self, bytes: impl Into<Cow<'a, [u8]>>) -> usize {
        self.store(Contents::Bytes, 1, bytes.into()).view
    }

    /// Returns their accessor, whose elements have `width` floats each.
    pub fn floats(&mut self, floats: &[f32], width: usize, with_limits: bool) -> usize {
        let more = if with_limits { limits(floats.chunks(width)) } else { json!({}) };
        self.elements(Contents::Floats, 4 * width, bytemuck::cast_slice(floats).to_vec(), (FLOAT, width), more)
    }

    /// Returns their accessor.
    pub fn indices(&mut self, indices: &[u32], vertex_count: usize) -> usize {
        // The largest short is kept for restarting a strip.
        let (component, stride, bytes): (_, _, Vec<u8>) = if vertex_count < usize::from(u16::MAX) {
            (UNSIGNED_SHORT, 2, indices.iter().flat_map(|&index| (index as u16).to_le_bytes()).collect())
        } else {
            (UNSIGNED_INT, 4, bytemuck::cast_slice(indices).to_vec())
        };
        self.elements(Contents::Indices, stride, bytes, (component, 1), json!({}))
    }

    /// Stores elements of a component type and a width, unless the same are there already. Returns their accessor.
    pub fn elements(
        &mut self,
        contents: Contents,
        stride: usize,
        bytes: Vec<u8>,
        kind: (u32, usize),
        more: Value,
    ) -> usize {
        let digest =
            foldhash::quality::FixedState::default().hash_one((contents, stride, kind, more.to_string(), &bytes));
        if let Some(&(accessor, span, piece)) = self.known.get(&digest)
            && *self.views[span.view].pieces[piece] == *bytes
        {
            return accessor;
        }
        let span = self.store(contents, stride, bytes.into());
        let accessor = self.accessor(span, kind.0, kind.1, more);
        self.known.insert(digest, (accessor, span, self.views[span.view].pieces.len() - 1));
        accessor
    }

    pub fn store(&mut self, contents: Contents, stride: usize, bytes: Cow<'a, [u8]>) -> Span {
        let is_like = |view: &usize| (self.views[*view].contents, self.views[*view].stride) == (contents, stride);
        let place = self.shared.iter().copied().find(is_like).unwrap_or(self.views.len());
        if place == self.views.len() {
            let is_shared = contents != Contents::Bytes;
            let is_compressed = self.compresses && is_shared;
            self.views.push(View { contents, stride, pieces: Vec::new(), length: 0, is_compressed });
            if is_shared {
                self.shared.push(place);
            }
        }
        let view = &mut self.views[place];
        let span = Span { view: place, offset: view.length, count: bytes.len() / stride };
        view.length += bytes.len();
        view.pieces.push(bytes);
        span
    }

    /// `more` is an object of further members.
    pub fn accessor(&mut self, span: Span, component: u32, width: usize, mut more: Value) -> usize {
        more["bufferView"] = span.view.into();
        more["byteOffset"] = span.offset.into();
        more["count"] = span.count.into();
        more["type"] = ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1].into();
        more["componentType"] = component.into();
        self.accessors.push(&more)
    }

    /// Compresses the views, and describes the buffers and them. A second buffer stands for what is decompressed.
    pub fn finish(&mut self) -> (Vec<Value>, Vec<Value>) {
        self.views.par_iter_mut().filter(|view| view.is_compressed).for_each(View::compress);
        let (mut stored, mut decompressed, mut views) = (0, 0, Vec::new());
        for view in &self.views {
            views.push(view.json(stored, decompressed));
            stored += view.stored_length().next_multiple_of(ALIGNMENT);
            decompressed += if view.is_compressed { view.length.next_multiple_of(ALIGNMENT) } else { 0 };
        }
        let fallback = json!({"byteLength": decompressed, "extensions": {MESHOPT: {"fallback": true}}});
        let buffers = [json!({"byteLength": stored}), fallback];
        (buffers.into_iter().filter(|buffer| buffer["byteLength"] != 0).collect(), views)
    }

    pub fn length(&self) -> usize {
        self.views.iter().map(|view| view.stored_length().next_multiple_of(ALIGNMENT)).sum()
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for view in &self.views {
            view.pieces.iter().try_for_each(|piece| out.write_all(piece))?;
            out.write_all(&[0; ALIGNMENT][..view.stored_length().wrapping_neg() % ALIGNMENT])?;
        }
        Ok(())
    }
}

/// An accessor's `min` and `max`.
pub fn limits<T: AsRef<[f32]>>(elements: impl Iterator<Item = T>) -> Value {
    let (mut min, mut max) = (Vec::new(), Vec::new());
    for element in elements {
        min.resize(element.as_ref().len(), f32::MAX);
        max.resize(element.as_ref().len(), f32::MIN);
        for (i, &number) in element.as_ref().iter().enumerate() {
            (min[i], max[i]) = (number.min(min[i]), number.max(max[i]));
        }
    }
    let [min, max] = [min, max].map(|limit| Vec::from_iter(limit.into_iter().map(shortest)));
    json!({"min": min, "max": max})
}

impl View<'_> {
    fn stored_length(&self) -> usize {
        self.pieces.iter().map(|piece| piece.len()).sum()
    }

    fn compress(&mut self) {
        /// The extension has only the first version of the vertex codec, which has no levels of effort.
        const VERSION: i32 = 0;
        let (bytes, count) = (std::mem::take(&mut self.pieces).concat(), self.length / self.stride);
        let mut encoded: Vec<u8>;
        let length = if self.contents == Contents::Indices {
            let index = |bytes: &[u8]| bytes.iter().rfold(0, |high: u32, &byte| high << 8 | u32::from(byte));
            let indices: Vec<u32> = bytes.chunks(self.stride).map(index).collect();
            encoded = vec![0; indexcodec::encode_index_buffer_bound(count, u32::MAX as usize)];
            indexcodec::encode_index_buffer(&mut encoded, &indices)
        } else {
            encoded = vec![0; vertexcodec::encode_vertex_buffer_bound(count, self.stride)];
            vertexcodec::encode_vertex_buffer_level(&mut encoded, &bytes, count, self.stride, 0, VERSION)
        };
        encoded.truncate(length);
        self.pieces = vec![encoded.into()];
    }

    /// The offsets are in the file's own buffer, and in the one that is decompressed.
    fn json(&self, stored: usize, decompressed: usize) -> Value {
        let (target, stride, filter) = match self.contents {
            Contents::Vertices(_, filter) => (Some(ARRAY_BUFFER), Some(self.stride), filter),
            Contents::Indices => (Some(ELEMENT_ARRAY_BUFFER), None, None),
            Contents::Bytes | Contents::Floats => (None, None, None),
        };
        let mut view = sparse(json!({
            "buffer": usize::from(self.is_compressed),
            "byteOffset": if self.is_compressed { decompressed } else { stored },
            "byteLength": self.length, "byteStride": stride, "target": target,
        }));
        if self.is_compressed {
            view["extensions"][MESHOPT] = sparse(json!({
                "buffer": 0, "byteOffset": stored, "byteLength": self.stored_length(),
                "byteStride": self.stride, "count": self.length / self.stride, "filter": filter,
                "mode": if self.contents == Contents::Indices { "TRIANGLES" } else { "ATTRIBUTES" },
            }));
        }
        view
    }
}
