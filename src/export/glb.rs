//! An assembly as binary glTF 2.0.

use super::assembly::{Assembly, Corner, LARGEST_FILE, Lamp, Part, Pbr, Picture, Primitive};
use glam::{DQuat, DVec3, Vec3};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

// OpenGL's numbers, as glTF uses them.
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const CLEAR_COAT: &str = "KHR_materials_clearcoat";
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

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
        self.known.insert(Arc::as_ptr(original) as usize, place);
        place
    }

    fn find<T>(&self, original: &Arc<T>) -> Option<usize> {
        self.known.get(&(Arc::as_ptr(original) as usize)).copied()
    }
}

/// Bytes that follow one another in the binary chunk, each padded to four.
#[derive(Default)]
struct Run<'a> {
    pieces: Vec<Cow<'a, [u8]>>,
    length: usize,
}

impl<'a> Run<'a> {
    fn push(&mut self, bytes: Cow<'a, [u8]>) -> usize {
        let start = self.length;
        self.length += bytes.len().next_multiple_of(4);
        self.pieces.push(bytes);
        start
    }
}

/// The first two buffer views hold all the vertices and all the indices. Each picture has one after them.
#[derive(Default)]
struct Document<'a> {
    nodes: List,
    meshes: List,
    accessors: List,
    materials: List,
    textures: List,
    images: List,
    has_clear_coat: bool,
    lights: Vec<Lamp>,
    vertices: Run<'a>,
    indices: Run<'a>,
    pictures: Run<'a>,
}

/// Fails for an assembly of over 4 GiB, before anything is written.
pub fn write_glb(assembly: &Assembly, out: &mut dyn Write) -> io::Result<()> {
    let mut document = Document::default();
    let roots: Vec<usize> = assembly.parts.iter().map(|part| document.node(part)).collect();
    let mut text = document.json(&roots, assembly.credit).into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let runs = [&document.vertices, &document.indices, &document.pictures];
    let binary: usize = runs.iter().map(|run| run.length).sum();
    let length = 20 + text.len() + if binary > 0 { 8 + binary } else { 0 };
    if length as u64 > LARGEST_FILE {
        return Err(io::Error::other("a .glb file can hold 4 GiB; split the city with `--tile 1000`"));
    }
    let word = |number: usize| (number as u32).to_le_bytes();
    out.write_all([*b"glTF", word(2), word(length), word(text.len()), *b"JSON"].as_flattened())?;
    out.write_all(&text)?;
    if binary > 0 {
        out.write_all([word(binary), *b"BIN\0"].as_flattened())?;
    }
    let mut pieces = runs.into_iter().flat_map(|run| &run.pieces);
    pieces.try_for_each(|piece| {
        out.write_all(piece).and_then(|()| out.write_all(&[0; 3][..piece.len().wrapping_neg() % 4]))
    })
}

/// An object without the members that are null, as glTF wants no such members and no empty arrays.
fn sparse(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|members| members.retain(|_, it| !it.is_null() && *it != json!([])));
    object
}

/// The double with the fewest digits that still reads back as this float.
fn shortest(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

impl<'a> Document<'a> {
    fn node(&mut self, part: &'a Part) -> usize {
        let children: Vec<usize> = part.children.iter().map(|child| self.node(child)).collect();
        let light = part.lamp.map(|lamp| {
            let place = self.lights.iter().position(|known| *known == lamp).unwrap_or(self.lights.len());
            self.lights.extend((place == self.lights.len()).then_some(lamp));
            json!({"KHR_lights_punctual": {"light": place}})
        });
        let rounded = |number: f64| (number * 1e7).round() / 1e7;
        let (mut name, mut extras) = (part.name.clone(), part.properties.clone());
        // Only what comes from the plan has a name that the user chose. The colliders' orders are meant.
        if let Some(kind) = part.properties["kind"].as_str()
            && super::godot::is_order(&name)
        {
            extras["id"] = name.as_str().into();
            name = format!("{name}-{kind}");
        }
        let node = json!({
            "name": name,
            "translation": (part.translation != DVec3::ZERO).then(|| part.translation.to_array().map(crate::geom::snap_length)),
            "rotation": (part.rotation != DQuat::IDENTITY).then(|| part.rotation.to_array().map(rounded)),
            "scale": (part.scale != 1.0).then_some([shortest(part.scale as f32); 3]),
            "mesh": part.mesh.as_ref().map(|mesh| self.mesh(mesh, &part.name)),
            "children": children,
            "extras": extras,
            "extensions": light,
        });
        self.nodes.push(&sparse(node))
    }

    fn mesh(&mut self, mesh: &'a Arc<Vec<Primitive>>, name: &str) -> usize {
        self.meshes.find(mesh).unwrap_or_else(|| {
            let primitives: Vec<Value> = mesh.iter().map(|primitive| self.primitive(primitive)).collect();
            self.meshes.push_shared(mesh, &json!({"name": name, "primitives": primitives}))
        })
    }

    fn primitive(&mut self, Primitive { material, corners, indices }: &'a Primitive) -> Value {
        let start = self.vertices.push(bytemuck::cast_slice(corners).into());
        let positions = || corners.iter().map(|corner| Vec3::from(corner.position));
        let limits = [positions().fold(Vec3::MAX, Vec3::min), positions().fold(Vec3::MIN, Vec3::max)]
            .map(|limit| limit.to_array().map(shortest));
        let mut attribute = |offset: usize, kind: &str, component: u32, limits: Option<[[f64; 3]; 2]>| {
            self.accessors.push(&sparse(json!({
                "bufferView": 0, "byteOffset": start + offset, "count": corners.len(), "type": kind, "componentType": component,
                "normalized": (component != FLOAT).then_some(true), "min": limits.map(|it| it[0]), "max": limits.map(|it| it[1]),
            })))
        };
        let is_mapped =
            [&material.albedo, &material.finish, &material.normals, &material.emissive].iter().any(|map| map.is_some());
        let is_coloured = corners.iter().any(|corner| corner.colour != [255; 4]);
        let attributes = sparse(json!({
            "POSITION": attribute(std::mem::offset_of!(Corner, position), "VEC3", FLOAT, Some(limits)),
            "NORMAL": attribute(std::mem::offset_of!(Corner, normal), "VEC3", FLOAT, None),
            "TEXCOORD_0": is_mapped.then(|| attribute(std::mem::offset_of!(Corner, uv), "VEC2", FLOAT, None)),
            "COLOR_0": is_coloured.then(|| attribute(std::mem::offset_of!(Corner, colour), "VEC4", UNSIGNED_BYTE, None)),
        }));
        // The largest short is kept for restarting a strip.
        let (component, bytes) = if corners.len() < usize::from(u16::MAX) {
            (UNSIGNED_SHORT, indices.iter().flat_map(|&index| (index as u16).to_le_bytes()).collect())
        } else {
            (UNSIGNED_INT, Cow::from(bytemuck::cast_slice(indices)))
        };
        let start = self.indices.push(bytes);
        let accessor = json!({"bufferView": 1, "byteOffset": start, "count": indices.len(), "type": "SCALAR", "componentType": component});
        json!({"attributes": attributes, "indices": self.accessors.push(&accessor), "material": self.material(material)})
    }

    fn material(&mut self, material: &'a Arc<Pbr>) -> usize {
        self.materials.find(material).unwrap_or_else(|| {
            let Pbr { roughness, metallic, clear_coat, emission, transparency, has_holes, .. } = **material;
            let [albedo, finish, normals, emissive] =
                [&material.albedo, &material.finish, &material.normals, &material.emissive]
                    .map(|map| map.as_ref().map(|picture| json!({"index": self.texture(picture)})));
            let entry = json!({
                "name": format!("{}-{}", material.name, self.materials.count),
                "pbrMetallicRoughness": sparse(json!({
                    "baseColorFactor": [1.0, 1.0, 1.0, 1.0 - transparency], "baseColorTexture": albedo,
                    "metallicFactor": metallic, "roughnessFactor": roughness, "metallicRoughnessTexture": finish,
                })),
                "normalTexture": normals,
                "emissiveTexture": emissive,
                "emissiveFactor": (emission != [0.0; 3]).then(|| emission.map(|part| part.min(1.0))),
                "alphaMode": if transparency > 0.0 { Some("BLEND") } else { has_holes.then_some("MASK") },
                "doubleSided": material.is_two_sided,
                "extensions": (clear_coat > 0.0).then(|| json!({CLEAR_COAT: {"clearcoatFactor": clear_coat}})),
            });
            self.has_clear_coat |= clear_coat > 0.0;
            self.materials.push_shared(material, &sparse(entry))
        })
    }

    fn texture(&mut self, picture: &'a Arc<Picture>) -> usize {
        self.textures.find(picture).unwrap_or_else(|| {
            self.pictures.push(picture.bytes.as_slice().into());
            let image = json!({"bufferView": 2 + self.images.count, "mimeType": format!("image/{}", picture.format)});
            let entry = json!({"source": self.images.push(&image), "sampler": usize::from(picture.is_crisp)});
            self.textures.push_shared(picture, &entry)
        })
    }

    fn json(&self, roots: &[usize], credit: Option<&str>) -> String {
        let (vertices, indices) = (self.vertices.length, self.indices.length);
        let mut views = vec![
            json!({"buffer": 0, "byteLength": vertices, "byteStride": size_of::<Corner>(), "target": ARRAY_BUFFER}),
            json!({"buffer": 0, "byteOffset": vertices, "byteLength": indices, "target": ELEMENT_ARRAY_BUFFER}),
        ];
        let mut end = vertices + indices;
        for picture in &self.pictures.pieces {
            views.push(json!({"buffer": 0, "byteOffset": end, "byteLength": picture.len()}));
            end += picture.len().next_multiple_of(4);
        }
        let (has_lights, sampler) =
            (!self.lights.is_empty(), |near: u32| json!({"magFilter": near, "minFilter": LINEAR_MIPMAP_LINEAR}));
        let extensions = [(has_lights, "KHR_lights_punctual"), (self.has_clear_coat, CLEAR_COAT)];
        let extensions: Vec<&str> = extensions.iter().filter(|it| it.0).map(|it| it.1).collect();
        let generator = concat!("cityloom ", env!("CARGO_PKG_VERSION"));
        let head = sparse(json!({
            "asset": sparse(json!({"version": "2.0", "generator": generator, "copyright": credit})),
            "scene": 0,
            "scenes": [sparse(json!({"name": "city", "nodes": roots}))],
            "extensionsUsed": (!extensions.is_empty()).then_some(extensions),
            "extensions": has_lights.then(|| json!({"KHR_lights_punctual": {"lights": self.lights.iter().map(light).collect::<Vec<_>>()}})),
            "samplers": (self.textures.count > 0).then(|| [sampler(LINEAR), sampler(NEAREST)]),
            "buffers": (end > 0).then(|| json!([{"byteLength": end}])),
            "bufferViews": (end > 0).then_some(views),
        }));
        let mut text = head.to_string();
        text.pop();
        let lists = [&self.nodes, &self.meshes, &self.accessors, &self.materials, &self.textures, &self.images];
        for (name, list) in ["nodes", "meshes", "accessors", "materials", "textures", "images"]
            .into_iter()
            .zip(lists)
            .filter(|it| it.1.count > 0)
        {
            text.extend([",\"", name, "\":[", &list.text, "]"]);
        }
        text + "}"
    }
}

fn light(lamp: &Lamp) -> Value {
    let half = lamp.angle.map(|whole| (whole.to_radians() / 2.0).min(1.57));
    sparse(json!({
        "type": if half.is_some() { "spot" } else if lamp.range.is_some() { "point" } else { "directional" },
        "color": lamp.colour,
        "intensity": lamp.intensity,
        "range": lamp.range,
        "spot": half.map(|half| json!({"innerConeAngle": 0.67 * half, "outerConeAngle": half})),
    }))
}
