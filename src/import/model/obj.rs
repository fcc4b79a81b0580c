//! Checks an OBJ file line by line, and rewrites it in the one form that tobj reads rightly:
//! triangles whose corners all have a position, a colour, texture coordinates and a normal.

use super::text::{numbers, split, statements};
use crate::geom::{Bounds3, Point, Polygon};
use glam::DVec3;
use std::collections::{HashMap, HashSet};
use std::fmt::Write;

/// Single precision blurs a model that lies this many times its size from the origin, by a millimetre in 20 m.
const FAR_IN_SIZES: f64 = 1000.0;
/// The same for a whole surveyed district, which lies this far out and has a smaller share to spare.
const SURVEYED_FROM: f64 = 200_000.0;
const SURVEYED_IN_SIZES: f64 = 50.0;

/// What a file holds, in its own units and axes.
#[derive(Debug)]
pub(crate) struct Survey {
    pub triangles: usize,
    pub area: f64,
    pub bounds: Bounds3,
    /// Faces that are listed twice are in it once. A model in survey coordinates is moved to the origin.
    pub(super) clean_text: String,
    /// The clean text calls these `m0`, `m1` and so on. The first is the one in force before any `usemtl`.
    pub(super) materials: Vec<String>,
    /// A vertex colour's full strength: 1, or 255 if any is brighter. A vertex with no colour has a red of −1.
    pub(super) white: f32,
    /// What follows each `mtllib`.
    pub(super) libraries: Vec<String>,
}

/// The numbers of a corner's position, texture coordinates and normal, from 1. One that is missing is 0.
type Corner = [usize; 3];

struct Face {
    corners: Vec<Corner>,
    material: usize,
    line: usize,
}

/// A fault comes with its line, where it has one.
pub(super) fn survey(text: &str) -> Result<Survey, (Option<usize>, String)> {
    // The first texture coordinates and normal stand in for missing ones.
    let mut clean_text = String::from("mtllib all\nvt 0 0\nvn 0 0 0\n");
    let (mut positions, mut faces, mut counts) = (Vec::new(), Vec::new(), [0; 3]);
    let (mut materials, mut libraries, mut material) = (HashMap::from([(String::new(), 0)]), Vec::new(), 0);
    let (mut white, mut colours) = (1.0, Vec::new());
    for (line, statement) in statements(text) {
        crate::cancel::checkpoint();
        let (keyword, rest) = split(&statement);
        let fault = |wanted: &str| {
            (Some(line), format!("`{keyword}` needs {wanted}, not `{}`", rest.chars().take(60).collect::<String>()))
        };
        let (kind, values) = match (keyword.as_str(), || numbers(rest).unwrap_or_default()) {
            ("v", values) => match values()[..] {
                [x, y, z, r, g, b, ..] => {
                    white = if r.max(g).max(b) > 1.01 { 255.0 } else { white };
                    (0, vec![x, y, z, r.max(0.0), g, b])
                }
                [x, y, z, ..] => (0, vec![x, y, z, -1.0, 0.0, 0.0]),
                _ => return Err(fault("three finite numbers, with points for decimals")),
            },
            ("vt", values) => match values()[..] {
                [u] => (1, vec![u, 0.0]),
                [u, v, ..] => (1, vec![u, v]),
                [] => return Err(fault("finite numbers")),
            },
            // A normal can be worked out again, so a bad one does no harm.
            ("vn", values) => (2, values().get(..3).unwrap_or(&[0.0; 3]).to_vec()),
            ("f", _) => {
                let corners: Option<Vec<Corner>> = rest.split_whitespace().map(|word| corner(word, counts)).collect();
                faces.push(Face {
                    corners: corners.ok_or_else(|| fault("the numbers of vertices, from 1"))?,
                    material,
                    line,
                });
                continue;
            }
            ("usemtl", _) => {
                let next = materials.len();
                material = *materials.entry(rest.into()).or_insert(next);
                continue;
            }
            (other, _) => {
                libraries.extend((other == "mtllib").then(|| rest.to_string()));
                continue;
            }
        };
        counts[kind] += 1;
        if kind == 0 {
            let mut exact = rest.split_whitespace().map(|word| word.parse().unwrap_or(0.0));
            positions.push(DVec3::from_array(std::array::from_fn(|_| exact.next().unwrap_or(0.0))));
            colours.push([values[3], values[4], values[5]]);
            continue;
        }
        clean_text += &keyword;
        values.iter().for_each(|value| _ = write!(clean_text, " {value}"));
        clean_text.push('\n');
    }
    let origin = local_origin(&positions, &faces);
    for (position, [red, green, blue]) in positions.iter_mut().zip(colours) {
        let local = (*position - origin).as_vec3();
        _ = writeln!(clean_text, "v {} {} {} {red} {green} {blue}", local.x, local.y, local.z);
        *position = local.as_dvec3();
    }

    let mut materials: Vec<(String, usize)> = materials.into_iter().collect();
    materials.sort_by_key(|entry| entry.1);
    let materials = materials.into_iter().map(|entry| entry.0).collect();
    let mut survey =
        Survey { triangles: 0, area: 0.0, bounds: Bounds3::EMPTY, clean_text, materials, white, libraries };
    faces.sort_by_key(|face| face.material);
    let (mut seen, mut in_force) = (HashSet::new(), None);
    for face in faces.iter().filter(|face| face.corners.len() >= 3) {
        crate::cancel::checkpoint();
        if let Some(missing) = face.corners.iter().find(|corner| corner[0] > counts[0]) {
            return Err((
                Some(face.line),
                format!("this face uses vertex {}, but the file has {}; it may be cut off", missing[0], counts[0]),
            ));
        }
        if in_force.replace(face.material) != Some(face.material) {
            _ = writeln!(survey.clean_text, "usemtl m{}", face.material);
        }
        let points: Vec<DVec3> = face.corners.iter().map(|corner| positions[corner[0] - 1]).collect();
        survey.bounds = survey.bounds.union(Bounds3::of(points.iter().map(|&point| point + origin)));
        for triangle in triangulate(&points) {
            let ([a, b, c], corners) = (triangle.map(|i| points[i]), triangle.map(|i| face.corners[i]));
            (survey.triangles, survey.area) = (survey.triangles + 1, survey.area + (b - a).cross(c - a).length() / 2.0);
            if seen.insert(corners) {
                let known =
                    |corner: Corner, kind: usize| if corner[kind] > counts[kind] { 1 } else { corner[kind] + 1 };
                _ = writeln!(
                    survey.clean_text,
                    "f {}",
                    corners.map(|corner| format!("{}/{}/{}", corner[0], known(corner, 1), known(corner, 2))).join(" ")
                );
            }
        }
    }
    if survey.triangles == 0 {
        Err((None, "it has no faces; export the model as a mesh, in OBJ format".into()))
    } else {
        Ok(survey)
    }
}

/// What is taken from each position before it is rounded to single precision. For most models that is nothing.
fn local_origin(positions: &[DVec3], faces: &[Face]) -> DVec3 {
    let corners = faces.iter().filter(|face| face.corners.len() >= 3).flat_map(|face| &face.corners);
    let bounds = Bounds3::of(corners.filter_map(|corner| positions.get(corner[0] - 1).copied()));
    let (distance, size) = (bounds.min.abs().max_element(), (bounds.max - bounds.min).max_element());
    let sizes = if distance > SURVEYED_FROM { SURVEYED_IN_SIZES } else { FAR_IN_SIZES };
    if distance.is_finite() && distance > sizes * size { bounds.min } else { DVec3::ZERO }
}

/// A negative number counts back from the latest.
fn corner(word: &str, counts: [usize; 3]) -> Option<Corner> {
    let mut parts = word.split('/');
    let numbers = counts.map(|count| match parts.next().unwrap_or("") {
        "" => Some(0),
        part => part
            .parse::<isize>()
            .ok()
            .and_then(|number| if number < 0 { (count + 1).checked_add_signed(number) } else { Some(number as usize) }),
    });
    Some([numbers[0].filter(|&position| position > 0)?, numbers[1]?, numbers[2]?])
}

/// Triangles that wind as the face does. A fan would spill out of a concave one.
fn triangulate(points: &[DVec3]) -> Vec<[usize; 3]> {
    let normal: DVec3 = points.windows(2).map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0])).sum();
    let Some(normal) = normal.try_normalize().filter(|_| points.len() > 3) else {
        return (2..points.len()).map(|last| [0, last - 1, last]).collect();
    };
    let across = normal.any_orthonormal_vector();
    let flat: Vec<Point> = points
        .iter()
        .map(|&point| Point::new((point - points[0]).dot(across), (point - points[0]).dot(normal.cross(across))))
        .collect();
    Polygon::from(flat).triangle_indices()
}
