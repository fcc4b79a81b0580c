//! The order of triangles that compresses best. The vertex codec pays for each byte that differs from the last vertex's.

use super::quantise::Vertex;
use optimesh::vcacheoptimizer::optimize_vertex_cache_strip;

/// The next patch is chosen from this many.
const CANDIDATES: usize = 16;

/// A vertex's bytes that mostly change, for counting those that do.
#[derive(Clone, Copy, Default)]
struct Bytes([u8; 16]);

impl Bytes {
    fn of(vertex: &Vertex) -> Self {
        let ([x, y, z], [u, v]) = (vertex.position.map(i32::to_le_bytes), vertex.uv.map(i32::to_le_bytes));
        let ([east, up, ..], [red, green, blue, _]) = (vertex.normal.map(i8::cast_unsigned), vertex.colour);
        let feature = vertex.feature as u8;
        Self([x[0], x[1], y[0], y[1], z[0], z[1], u[0], u[1], v[0], v[1], east, up, red, green, blue, feature])
    }

    /// A step of one takes the two bits that a step of none does.
    fn cost(self, next: Self) -> u8 {
        self.0.iter().zip(next.0).map(|(&from, to)| u8::from(to.wrapping_sub(from).wrapping_add(1) > 2)).sum()
    }
}

/// Triangles that follow one another and share vertices.
struct Patch<'a> {
    triangles: &'a [[u32; 3]],
    starts: Vec<Start>,
}

/// One way to begin a patch.
#[derive(Clone, Copy)]
struct Start {
    triangle: usize,
    turn: usize,
    first: Bytes,
    last: Bytes,
    /// How much more the rest costs than it need.
    cost: u8,
}

impl<'a> Patch<'a> {
    fn new(triangles: &'a [[u32; 3]], vertices: &[Vertex]) -> Self {
        let bytes = |index: u32| Bytes::of(&vertices[index as usize]);
        let start = |triangle: usize, turn: usize| {
            let [a, b, c] = [0, 1, 2].map(|i| bytes(triangles[triangle][(turn + i) % 3]));
            let others = triangles.iter().flatten().filter(|index| !triangles[triangle].contains(index));
            let last = others.copied().max().map_or(c, bytes);
            Start { triangle, turn, first: a, last, cost: a.cost(b) + b.cost(c) + c.cost(last) }
        };
        let mut starts = match triangles.len() {
            count @ 1..=2 => (0..3 * count).map(|way| start(way / 3, way % 3)).collect(),
            _ => vec![start(0, 0)],
        };
        let least = starts.iter().map(|start| start.cost).min().unwrap_or(0);
        starts.iter_mut().for_each(|start| start.cost -= least);
        starts.retain(|start| start.cost <= 1);
        Self { triangles, starts }
    }
}

pub fn ordered(vertices: &[Vertex], indices: &[u32]) -> Vec<u32> {
    let mut strips = vec![0; indices.len()];
    optimize_vertex_cache_strip(&mut strips, indices, vertices.len());
    let triangles = strips.as_chunks::<3>().0;
    let patches = triangles.chunk_by(|a, b| a.iter().any(|index| b.contains(index)));
    let mut waiting = patches.map(|triangles| Patch::new(triangles, vertices));
    let (mut candidates, mut last, mut ordered) = (Vec::new(), Bytes::default(), Vec::with_capacity(indices.len()));
    loop {
        candidates.extend(waiting.by_ref().take(CANDIDATES - candidates.len()));
        let ways =
            candidates.iter().enumerate().flat_map(|(i, patch)| patch.starts.iter().map(move |start| (i, start)));
        let Some((best, &start)) = ways.min_by_key(|(_, start)| last.cost(start.first) + start.cost) else { break };
        let Patch { triangles, .. } = candidates.remove(best);
        ordered.extend([0, 1, 2].map(|i| triangles[start.triangle][(start.turn + i) % 3]));
        ordered.extend(triangles[..start.triangle].iter().chain(&triangles[start.triangle + 1..]).flatten());
        last = start.last;
    }
    ordered
}
