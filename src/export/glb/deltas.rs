//! Shortens the steps from each quantised vertex to the next, which are what the codec stores.

use super::quantise::Primitive;

/// Texture coordinates are kept within this many repeats of zero, where floats are precise.
pub const MOST_REPEATS: i32 = 64;

impl Primitive {
    /// Voxels lie on a far coarser grid than the file's.
    pub(super) fn drop_unused_bits(&mut self) {
        const FEWEST_BITS: u32 = 4;
        let unused = |bits: i32| match bits.trailing_zeros() {
            zeros @ FEWEST_BITS..32 => zeros.cast_signed(),
            _ => 0,
        };
        let of_places = unused(self.vertices.iter().flat_map(|it| it.position).fold(0, |all, bits| all | bits));
        let of_uvs = [0, 1].map(|i| unused(self.vertices.iter().fold(0, |all, it| all | it.uv[i])));
        for vertex in &mut self.vertices {
            vertex.position = vertex.position.map(|part| part >> of_places);
            vertex.uv = [0, 1].map(|i| vertex.uv[i] >> of_uvs[i]);
        }
        self.exponent += of_places;
        self.uv_exponents = [0, 1].map(|i| self.uv_exponents[i] + of_uvs[i]);
    }

    /// Shifts each patch's texture by whole repeats, to start near where the last one's ended.
    pub(super) fn close_uv_gaps(&mut self) {
        let mut reached: Vec<u32> = (0..self.vertices.len() as u32).collect();
        for &[a, b, c] in self.indices.as_chunks().0 {
            let last = &mut reached[a.min(b).min(c) as usize];
            *last = a.max(b).max(c).max(*last);
        }
        let (mut starts_patch, mut farthest) = (Vec::new(), 0);
        for (i, &last) in reached.iter().enumerate() {
            starts_patch.push(i > farthest);
            farthest = farthest.max(last as usize);
        }
        for axis in 0..2 {
            let (bits, mut shift, mut last) = ((-self.uv_exponents[axis]).max(0), 0, 0_i32);
            for (vertex, &is_first) in self.vertices.iter_mut().zip(&starts_patch) {
                if is_first {
                    let repeat = if (last >> bits).abs() > MOST_REPEATS { 0 } else { last >> bits };
                    shift = (repeat - (vertex.uv[axis] >> bits)) << bits;
                }
                vertex.uv[axis] += shift;
                last = vertex.uv[axis];
            }
        }
    }

    /// Each vertex keeps the last one's colour, unless its own is a third lighter or darker.
    pub(super) fn even_out_colours(&mut self) {
        let mut last = [0_u8; 4];
        for vertex in &mut self.vertices {
            if last.iter().zip(vertex.colour).any(|(last, own)| last.abs_diff(own) > own / 3 + 1) {
                last = vertex.colour;
            }
            vertex.colour = last;
        }
    }
}
