//! An assembly as binary glTF 2.0.

mod animation;
mod buffer;
mod colliders;
mod deltas;
mod joints;
mod materials;
mod meshes;
mod metadata;
mod nodes;
mod order;
mod quantise;
mod thin;

use super::assembly::{Assembly, LARGEST_FILE, Lamp};
use buffer::Buffer;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::sync::Arc;

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const MESHOPT: &str = "EXT_meshopt_compression";
const QUANTIZATION: &str = "KHR_mesh_quantization";
const TEXTURE_TRANSFORM: &str = "KHR_texture_transform";
const METADATA: &str = "EXT_structural_metadata";
const LIGHTS: &str = "KHR_lights_punctual";
/// A reader that lacked one of these would draw the wrong thing.
const REQUIRED: [&str; 4] = [INSTANCING, MESHOPT, QUANTIZATION, TEXTURE_TRANSFORM];

/// How a file holds its assembly.
#[derive(Clone, Default)]
pub(crate) struct Packing {
    /// Compresses the meshes, with their vertices on a grid of this many metres. It is a power of two.
    pub step_m: Option<f64>,
    /// For `asset.extras`.
    pub extras: Value,
}

impl Packing {
    /// Paint lies 14 mm over its road, and must not sink into it.
    pub const STEP_M: f64 = 1.0 / 128.0;
    /// Rugs and pictures are thinner.
    const INDOOR_STEP_M: f64 = 1.0 / 1024.0;

    pub fn compressed(assembly: &Assembly) -> Self {
        let step_m = if assembly.has_interiors { Self::INDOOR_STEP_M } else { Self::STEP_M };
        Self { step_m: Some(step_m), ..Self::default() }
    }
}

/// One of the file's arrays. It is kept as text, which takes a tenth of the memory that values would.
#[derive(Default)]
struct List {
    text: String,
    count: usize,
    /// The places of the shared things in it, by their addresses.
    known: HashMap<usize, usize>,
}

impl List {
    fn push(&mut self, entry: &Value) -> usize {
        self.text.extend([if self.count == 0 { "" } else { "," }, &entry.to_string()]);
        self.count += 1;
        self.count - 1
    }

    fn push_shared<T>(&mut self, original: &Arc<T>, entry: &Value) -> usize {
        let place = self.push(entry);
        self.known.insert(address(original), place);
        place
    }

    fn find<T>(&self, original: &Arc<T>) -> Option<usize> {
        self.known.get(&address(original)).copied()
    }
}

fn address<T>(shared: &Arc<T>) -> usize {
    Arc::as_ptr(shared) as usize
}

#[derive(Default)]
struct Document<'a> {
    packing: Packing,
    /// Those that are yet to be written, by the addresses of their originals.
    quantised: HashMap<usize, quantise::Mesh>,
    /// The scale that each of the file's meshes must be given.
    mesh_scales: Vec<f64>,
    feature_count: usize,
    nodes: List,
    meshes: List,
    materials: List,
    textures: List,
    images: List,
    lights: Vec<Lamp>,
    animation: animation::Animation,
    extensions: BTreeSet<&'static str>,
    buffer: Buffer<'a>,
}

/// Fails for an assembly of over 4 GiB, before anything is written.
pub fn write_glb(assembly: &Assembly, out: &mut dyn Write) -> io::Result<()> {
    write_glb_with(assembly, &Packing::default(), out)
}

/// [`write_glb`] with `KHR_mesh_quantization` and `EXT_meshopt_compression`. Vertices lie on a grid of about 8 mm.
pub fn write_compressed_glb(assembly: &Assembly, out: &mut dyn Write) -> io::Result<()> {
    write_glb_with(assembly, &Packing::compressed(assembly), out)
}

pub(crate) fn write_glb_with(assembly: &Assembly, packing: &Packing, out: &mut dyn Write) -> io::Result<()> {
    let mut document = Document {
        packing: packing.clone(),
        quantised: packing.step_m.map(|step| quantise::meshes(assembly, step)).unwrap_or_default(),
        feature_count: assembly.features.len(),
        buffer: Buffer::new(packing.step_m.is_some()),
        ..Document::default()
    };
    let roots: Vec<usize> = assembly.parts.iter().map(|part| document.node(part)).collect();
    let mut text = document.json(&roots, assembly).into_bytes();
    const HEADERS: usize = 20;
    text.resize((HEADERS + text.len()).next_multiple_of(buffer::ALIGNMENT) - HEADERS, b' ');
    let binary = document.buffer.length();
    let length = HEADERS + text.len() + if binary > 0 { 8 + binary } else { 0 };
    if length as u64 > LARGEST_FILE {
        return Err(io::Error::other("a .glb file can hold 4 GiB; split the city with `--tile 1000`"));
    }
    let word = |number: usize| (number as u32).to_le_bytes();
    out.write_all([*b"glTF", word(2), word(length), word(text.len()), *b"JSON"].as_flattened())?;
    out.write_all(&text)?;
    if binary > 0 {
        out.write_all([word(binary), *b"BIN\0"].as_flattened())?;
    }
    document.buffer.write(out)
}

/// An object without the members that are null or empty, as glTF wants none of those.
fn sparse(mut object: Value) -> Value {
    let is_empty = |it: &Value| it.is_null() || *it == json!([]) || *it == json!({});
    object.as_object_mut().into_iter().for_each(|members| members.retain(|_, it| !is_empty(it)));
    object
}

/// The double with the fewest digits that still reads back as this float.
fn shortest(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

impl Document<'_> {
    /// Notes that the file uses an extension, and gives its name back.
    fn using(&mut self, extension: &'static str) -> &'static str {
        self.extensions.insert(extension);
        extension
    }

    fn json(&mut self, roots: &[usize], assembly: &Assembly) -> String {
        let mut extensions = json!({});
        if !self.lights.is_empty() {
            extensions[LIGHTS] = json!({"lights": Vec::from_iter(self.lights.iter().map(nodes::light))});
        }
        if !assembly.features.is_empty() {
            let table = metadata::structural_metadata(&assembly.features, &mut self.buffer);
            extensions[self.using(METADATA)] = table;
        }
        let (buffers, views) = self.buffer.finish();
        if buffers.len() > 1 {
            self.using(MESHOPT);
        }
        let generator = concat!("cityloom ", env!("CARGO_PKG_VERSION"));
        let asset = json!({
            "version": "2.0", "generator": generator, "copyright": assembly.credit, "extras": self.packing.extras,
        });
        let head = sparse(json!({
            "asset": sparse(asset),
            "scene": 0,
            "scenes": [sparse(json!({"name": "city", "nodes": roots}))],
            "extensionsUsed": self.extensions,
            "extensionsRequired": Vec::from_iter(self.extensions.iter().filter(|it| REQUIRED.contains(*it))),
            "extensions": extensions,
            "samplers": (self.textures.count > 0).then(materials::samplers),
            "buffers": buffers,
            "bufferViews": views,
        }));
        let mut text = head.to_string();
        text.pop();
        let lists = [
            ("nodes", &self.nodes),
            ("meshes", &self.meshes),
            ("accessors", &self.buffer.accessors),
            ("materials", &self.materials),
            ("textures", &self.textures),
            ("images", &self.images),
        ];
        for (name, list) in lists.into_iter().filter(|it| it.1.count > 0) {
            text.extend([",\"", name, "\":[", &list.text, "]"]);
        }
        text + &self.animation.member() + "}"
    }
}
