//! Wild trees as instances: the city's own from close by, and crowns of a few triangles out to the horizon.

use super::{Batch, Constructor, Detail, Prop};
use crate::config::Pattern;
use crate::geom::{Point, heading};
use crate::mesh::{Class, Colour, Instance, Mesh, MeshBuilder, Vertex};
use crate::terrain::{Species, THICKET_WIDTHS, Tree};
use glam::DVec3;
use std::f64::consts::TAU;
use std::sync::{Arc, LazyLock};

/// A tree has its own mesh out to this share of the detail distance.
const CROWNS_FROM: f64 = 1.7;
const CONIFER_CROWNS_FROM: f64 = 1.2;
/// A tree this high has a scale of 1.
const USUAL_HEIGHT_M: f64 = 9.0;

/// For each width of thicket: a round crown, a pointed one, and the two as blocks.
static CROWNS: LazyLock<[[Arc<Mesh>; 4]; THICKET_WIDTHS.len()]> = LazyLock::new(|| {
    THICKET_WIDTHS.map(|width| {
        let stretch = DVec3::new(width, width, width.powf(0.3));
        [round_crown(stretch), pointed_crown(stretch), block_crown(stretch, 2.9, 8.2), block_crown(stretch, 1.9, 9.0)]
            .map(Arc::new)
    })
});
static CACTUS: LazyLock<Arc<Mesh>> = LazyLock::new(|| cactus().into());

/// How a tile's trees are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Woods {
    Near,
    /// With the place of their width among [`THICKET_WIDTHS`].
    Far(usize),
    /// The same, to go with voxel trees.
    FarBlocks(usize),
}

impl Constructor {
    pub fn woodland(&self, trees: &[Tree], woods: Woods, origin: DVec3) -> Vec<Batch> {
        let copies = |wanted: &[Species]| -> Vec<Instance> {
            trees.iter().filter(|it| wanted.contains(&it.species)).map(|it| instance(it, woods, origin)).collect()
        };
        let batch = |mesh: &Arc<Mesh>, instances: Vec<Instance>| Batch {
            instances: Some(instances),
            ..Batch::new(mesh.clone(), self.stock.patterned.clone())
        };
        let mut batches = Vec::new();
        for (shape, prop, crowns_from, species) in [
            (0, Prop::Tree, CROWNS_FROM, [Species::Oak, Species::Poplar]),
            (1, Prop::Conifer, CONIFER_CROWNS_FROM, [Species::Spruce, Species::SnowySpruce]),
        ] {
            let instances = copies(&species);
            match woods {
                Woods::Far(width) => batches.push(batch(&CROWNS[width][shape], instances)),
                Woods::FarBlocks(width) => batches.push(batch(&CROWNS[width][2 + shape], instances)),
                Woods::Near => {
                    for part in self.stock.props.parts(Detail::Near).iter().filter(|part| part.prop == prop) {
                        let material = if part.is_cut_out { &self.stock.foliage } else { &self.stock.patterned };
                        let span = part.span.start..part.span.end.min(crowns_from);
                        batches.push(Batch {
                            material: material.clone(),
                            span,
                            ..batch(&part.mesh, instances.clone())
                        });
                    }
                    batches.push(Batch { span: crowns_from..f64::INFINITY, ..batch(&CROWNS[0][shape], instances) });
                }
            }
        }
        if woods == Woods::Near {
            batches.push(batch(&CACTUS, copies(&[Species::Cactus])));
        }
        batches.retain(|batch| batch.instances.as_ref().is_some_and(|all| !all.is_empty()));
        batches
    }
}

fn instance(tree: &Tree, woods: Woods, origin: DVec3) -> Instance {
    let [turn, hue] = [5, 6].map(|draw| tree.seed.numbered(draw).unit());
    // Neighbours lean to one hue, as stands of one kind do.
    let hue = 0.6 * hue * hue + 0.4 * (0.5 + crate::noise::perlin(crate::noise::Seed(0), tree.foot.truncate() / 90.0));
    let (way, tint) = match (woods, tree.species) {
        (Woods::FarBlocks(_), _) => (Point::X, tree.voxel_colour().shaded(0.9 + 0.25 * hue)),
        (_, Species::Spruce) => (heading(turn * TAU), Colour(0x2C4F35).mixed(Colour(0x42633A), hue)),
        (_, Species::SnowySpruce) => (heading(turn * TAU), Colour(0x557466).mixed(Colour(0x9DB0A8), hue)),
        (_, Species::Cactus) => (heading(turn * TAU), Colour(0x4E7340)),
        _ => (heading(turn * TAU), Colour(0x3F6B30).mixed(Colour(0x849A3C), hue)),
    };
    let scale = tree.height / USUAL_HEIGHT_M;
    Instance { label: Class::Tree.object(0), ..Instance::new(tree.foot - origin, way, scale, tint) }
}

/// A level ring of a crown, shaded as if it were round.
fn ring(sides: u32, twist: f64, radius: f64, height: f64, rise: f64, stretch: DVec3) -> impl Iterator<Item = Vertex> {
    let finish = Pattern::Gravel.in_colour(Colour::WHITE);
    (0..sides).map(move |side| {
        let outward = heading((f64::from(side) + twist) * TAU / f64::from(sides));
        let position = (outward * radius).extend(height);
        let light = (0.35 + 0.075 * height).min(1.0);
        Vertex {
            position: (position * stretch).as_vec3().into(),
            normal: (outward.extend(rise).normalize() * 127.0).extend(0.0).as_i8vec4().into(),
            uv: ((position.truncate() + height) * 0.1).as_vec2().into(),
            colour: Colour::WHITE.shaded(0.55 + 0.33 * light).with_alpha((255.0 * light) as u8),
            detail: finish.detail,
            ..Vertex::default()
        }
    })
}

/// Ten triangles.
fn round_crown(stretch: DVec3) -> Mesh {
    let vertices = ring(4, 0.0, 4.1, 2.0, -0.1, stretch).chain(ring(4, 0.5, 2.7, 8.6, 1.1, stretch));
    let sides = (0..4).flat_map(|i| [i, (i + 1) % 4, 4 + i, 4 + i, (i + 1) % 4, 4 + (i + 1) % 4]);
    Mesh::new(vertices.collect(), sides.chain([4, 5, 6, 4, 6, 7]).collect())
}

/// Four triangles.
fn pointed_crown(stretch: DVec3) -> Mesh {
    let vertices = ring(4, 0.0, 2.9, 1.0, 0.5, stretch).chain(ring(1, 0.0, 0.0, 11.0, 20.0, stretch));
    Mesh::new(vertices.collect(), (0..4).flat_map(|i| [i, (i + 1) % 4, 4]).collect())
}

/// Ten triangles.
fn block_crown(stretch: DVec3, half_width: f64, height: f64) -> Mesh {
    let radius = half_width * std::f64::consts::SQRT_2;
    let vertices = ring(4, 0.5, radius, 1.0, 0.6, stretch).chain(ring(4, 0.5, radius, height, 1.8, stretch));
    let sides = (0..4).flat_map(|i| [i, (i + 1) % 4, 4 + i, 4 + i, (i + 1) % 4, 4 + (i + 1) % 4]);
    Mesh::new(vertices.collect(), sides.chain([4, 5, 6, 4, 6, 7]).collect())
}

/// A column with two arms.
fn cactus() -> Mesh {
    let (mut mesh, skin) = (MeshBuilder::default(), Pattern::Sheet.in_colour(Colour::WHITE));
    let limbs: [&[(f64, f64, f64)]; 3] = [
        &[(0.0, -0.6, 0.5), (0.0, 8.3, 0.52), (0.0, 9.0, 0.0)],
        &[(0.0, 3.0, 0.36), (1.5, 3.5, 0.38), (1.7, 6.2, 0.38), (1.7, 6.7, 0.0)],
        &[(0.0, 4.4, 0.34), (-1.3, 4.9, 0.35), (-1.5, 7.0, 0.35), (-1.5, 7.5, 0.0)],
    ];
    for pair in limbs.iter().flat_map(|limb| limb.windows(2)) {
        let [from, to] = [pair[0], pair[1]].map(|(x, z, radius)| (DVec3::new(x, 0.0, z), radius));
        mesh.rod(from, to, 6, skin);
    }
    mesh.build()
}
