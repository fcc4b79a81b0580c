//! A bounding volume hierarchy of triangles, four wide, and the way of a ray through it.

mod splitting;

use glam::{Vec2, Vec3, Vec3A, Vec4};
use splitting::{Aabb, Branch, Item, branch};

/// Three for each level that `splitting` may make.
const STACK: usize = 96;
const LEAF: u32 = 1 << 31;
/// Triangles are this share wider for a ray, so that none slips between two.
const OVERLAP: f32 = 1e-5;

#[derive(Debug, Clone, Copy)]
pub struct Ray {
    pub origin: Vec3A,
    /// A unit vector.
    pub direction: Vec3A,
    /// It meets only what lies between these distances.
    pub near: f32,
    pub far: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct Crossing {
    pub triangle: u32,
    pub distance: f32,
    /// The weights of the second and third corners.
    pub at: Vec2,
}

/// Each `Vec4` holds one number of four children or triangles.
struct Node {
    /// The least x, y and z, then the greatest.
    sides: [Vec4; 6],
    children: [u32; 4],
}

struct Leaf {
    corner: [Vec4; 3],
    edges: [[Vec4; 3]; 2],
    triangles: [u32; 4],
}

pub struct Bvh {
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    root: u32,
}

impl Bvh {
    /// Triangles with no area are left out.
    pub fn new(triangles: &[[Vec3; 3]]) -> Self {
        let whole = (0..).zip(triangles).filter(|(_, [a, b, c])| (b - a).cross(c - a).length_squared() > 0.0);
        let mut items: Vec<Item> =
            whole.map(|(triangle, &[a, b, c])| Item { min: a.min(b).min(c), max: a.max(b).max(c), triangle }).collect();
        let mut bvh = Self { nodes: Vec::new(), leaves: Vec::new(), root: 0 };
        bvh.root = bvh.add(&branch(&mut items, 0), triangles);
        bvh
    }

    fn add(&mut self, branch: &Branch, triangles: &[[Vec3; 3]]) -> u32 {
        if branch.children.is_empty() {
            let corners =
                |lane: usize| branch.items.get(lane).map_or([Vec3::ZERO; 3], |it| triangles[it.triangle as usize]);
            let [a, b, c] = [0, 1, 2].map(|corner| lanes(|lane| corners(lane)[corner]));
            let triangles = std::array::from_fn(|lane| branch.items.get(lane).map_or(0, |item| item.triangle));
            self.leaves.push(Leaf { corner: a, edges: [minus(b, a), minus(c, a)], triangles });
            return (self.leaves.len() - 1) as u32 | LEAF;
        }
        let bounds = |lane: usize| branch.children.get(lane).map_or(Aabb::EMPTY, |child| child.bounds);
        let (min, max) = (lanes(|lane| bounds(lane).min.into()), lanes(|lane| bounds(lane).max.into()));
        let place = self.nodes.len();
        self.nodes.push(Node { sides: [min[0], min[1], min[2], max[0], max[1], max[2]], children: [0; 4] });
        for (lane, child) in branch.children.iter().enumerate() {
            self.nodes[place].children[lane] = self.add(child, triangles);
        }
        place as u32
    }

    /// Shows `meet` the triangles that a ray crosses, the nearer ones mostly first. It returns how far to go on looking.
    #[inline]
    pub fn trace(&self, ray: Ray, mut meet: impl FnMut(Crossing) -> f32) {
        let splat = |vector: Vec3A| vector.to_array().map(Vec4::splat);
        let inverse = ray.direction.signum() / ray.direction.abs().max(Vec3A::splat(1e-12));
        let first_sides: [usize; 3] = std::array::from_fn(|axis| if inverse[axis] < 0.0 { axis + 3 } else { axis });
        let last_sides: [usize; 3] = std::array::from_fn(|axis| if inverse[axis] < 0.0 { axis } else { axis + 3 });
        let (origin, direction, inverse) = (splat(ray.origin), splat(ray.direction), splat(inverse));
        let (near, mut far) = (Vec4::splat(ray.near), ray.far);
        let (mut stack, mut waiting, mut next) = ([(0, 0.0); STACK], 0, self.root);
        loop {
            if next & LEAF == 0 {
                let node = &self.nodes[next as usize];
                let reach = |sides: &[usize; 3], axis: usize| (node.sides[sides[axis]] - origin[axis]) * inverse[axis];
                let entry = reach(&first_sides, 0).max(reach(&first_sides, 1)).max(reach(&first_sides, 2).max(near));
                let exit =
                    reach(&last_sides, 0).min(reach(&last_sides, 1)).min(reach(&last_sides, 2).min(Vec4::splat(far)));
                let (mut entered, entry) = (entry.cmple(exit).bitmask(), entry.to_array());
                if entered != 0 {
                    let mut take = || {
                        let lane = entered.trailing_zeros() as usize & 3;
                        entered &= entered.wrapping_sub(1);
                        ((node.children[lane], entry[lane]), entered != 0)
                    };
                    let (mut nearest, mut has_more) = take();
                    while has_more {
                        let other;
                        (other, has_more) = take();
                        (nearest, stack[waiting]) =
                            if other.1 < nearest.1 { (other, nearest) } else { (nearest, other) };
                        waiting += 1;
                    }
                    next = nearest.0;
                    continue;
                }
            } else {
                // Möller and Trumbore (1997).
                let Leaf { corner, edges, triangles } = &self.leaves[(next & !LEAF) as usize];
                let (offset, across) = (minus(origin, *corner), cross(direction, edges[1]));
                let (scale, upright) = (Vec4::ONE / dot(edges[0], across), cross(offset, edges[0]));
                let (u, v) = (dot(offset, across) * scale, dot(direction, upright) * scale);
                let distance = dot(edges[1], upright) * scale;
                let is_inside = u.min(v).cmpge(Vec4::splat(-OVERLAP)) & (u + v).cmple(Vec4::splat(1.0 + OVERLAP));
                let mut crossed = (is_inside & distance.cmpgt(near) & distance.cmplt(Vec4::splat(far))).bitmask();
                while crossed != 0 {
                    let lane = crossed.trailing_zeros() as usize & 3;
                    crossed &= crossed - 1;
                    if distance[lane] < far {
                        let at = Vec2::new(u[lane], v[lane]);
                        far = far.min(meet(Crossing { triangle: triangles[lane], distance: distance[lane], at }));
                    }
                }
            }
            loop {
                if waiting == 0 || far <= ray.near {
                    return;
                }
                waiting -= 1;
                if stack[waiting].1 < far {
                    break;
                }
            }
            next = stack[waiting].0;
        }
    }
}

fn lanes(vector: impl Fn(usize) -> Vec3) -> [Vec4; 3] {
    let vectors = [0, 1, 2, 3].map(vector);
    [0, 1, 2].map(|axis| Vec4::from(vectors.map(|vector| vector[axis])))
}

#[inline]
fn minus(a: [Vec4; 3], b: [Vec4; 3]) -> [Vec4; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
fn dot(a: [Vec4; 3], b: [Vec4; 3]) -> Vec4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
fn cross(a: [Vec4; 3], b: [Vec4; 3]) -> [Vec4; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_finds_what_trying_each_triangle_finds() {
        let scattered = |i: usize| (Vec3::new(0.819, 0.671, 0.55) * (i * i % 1009) as f32).fract() - 0.5;
        let triangles: Vec<[Vec3; 3]> =
            (0..500).map(|i| [1, 2, 3].map(|corner| 10.0 * scattered(i) + 2.0 * scattered(7 * i + corner))).collect();
        let nearest = |bvh: &Bvh, ray: Ray| {
            let mut nearest = ray.far;
            bvh.trace(ray, |crossing| {
                nearest = crossing.distance;
                nearest
            });
            nearest
        };
        let (all, each) = (Bvh::new(&triangles), triangles.iter().map(|&it| Bvh::new(&[it])).collect::<Vec<_>>());
        let mut hits = 0;
        for direction in (1..200).map(scattered).chain(Vec3::AXES) {
            let ray = Ray { origin: Vec3A::ZERO, direction: direction.normalize().into(), near: 0.0, far: 99.0 };
            assert_eq!(nearest(&all, ray), each.iter().map(|one| nearest(one, ray)).fold(ray.far, f32::min));
            hits += usize::from(nearest(&all, ray) < ray.far);
        }
        assert!(hits > 50, "{hits}");
    }
}
