//! Small text as flat geometry, which takes any name and needs no texture. It shows only from near by.

use super::Batch;
use super::stock::Stock;
use crate::geom::{Point, boolean};
use crate::mesh::{Finish, MeshBuilder};
use ab_glyph::{Font, FontRef, OutlineCurve};
use glam::DVec3;
use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

/// Text is merged by squares of this size, and each shows to this share of the detail distance.
const SQUARE_M: f64 = 32.0;
const SHOWS_TO: f64 = 0.2;
/// The height of Hack's capitals, and the step from one letter to the next, in its own units.
const CAPITALS: f64 = 1493.0;
const ADVANCE: f64 = 1233.0 / CAPITALS;

/// A letter's vertices and triangles, in heights of a capital.
type Glyph = Vec<(Vec<Point>, Vec<[usize; 3]>)>;

pub struct Typeface {
    font: Option<FontRef<'static>>,
    glyphs: RwLock<BTreeMap<char, Arc<Glyph>>>,
}

impl Typeface {
    pub fn new() -> Self {
        Self { font: FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).ok(), glyphs: RwLock::default() }
    }

    pub fn can_spell(&self, text: &str) -> bool {
        const MOST_LETTERS: usize = 40;
        let has =
            |letter: char| !letter.is_control() && self.font.as_ref().is_some_and(|font| font.glyph_id(letter).0 != 0);
        text.chars().count() <= MOST_LETTERS && text.chars().all(has)
    }

    /// Returns its length.
    pub fn write(&self, inscription: &Inscription, mesh: &mut MeshBuilder) -> f64 {
        let Inscription { text, middle, facing, height, longest, finish, .. } = *inscription;
        let natural = length_of(text, 1.0);
        let length = (natural * height).min(longest);
        for (i, letter) in text.chars().enumerate() {
            let place = |at: &Point| {
                let along = ((i as f64 * ADVANCE + at.x) / natural - 0.5) * length;
                middle + (facing.perp() * along).extend((at.y - 0.5) * height)
            };
            for (corners, triangles) in self.glyph(letter).iter() {
                mesh.flat_shape(corners.iter().map(place), triangles, facing.extend(0.0), finish);
            }
        }
        length
    }

    fn glyph(&self, letter: char) -> Arc<Glyph> {
        if let Some(known) = self.glyphs.read().unwrap_or_else(PoisonError::into_inner).get(&letter) {
            return known.clone();
        }
        let glyph = Arc::new(self.trace(letter));
        self.glyphs.write().unwrap_or_else(PoisonError::into_inner).insert(letter, glyph.clone());
        glyph
    }

    fn trace(&self, letter: char) -> Glyph {
        /// In the font's units: how much bolder it is made, and how far a simplified outline may stray.
        const EMBOLDENING: f64 = 22.0;
        const TOLERANCE: f64 = 55.0;
        let outline = self.font.as_ref().and_then(|font| font.outline(font.glyph_id(letter)));
        let mut rings: Vec<Vec<Point>> = Vec::new();
        for curve in outline.into_iter().flat_map(|outline| outline.curves) {
            let [start, first, second, end] = match curve {
                OutlineCurve::Line(a, b) => [a, a, b, b],
                OutlineCurve::Quad(a, b, c) => [a, b, b, c],
                OutlineCurve::Cubic(a, b, c, d) => [a, b, c, d],
            }
            .map(|point| Point::new(point.x.into(), point.y.into()));
            let middle = start.midpoint(end).midpoint(first.midpoint(second));
            match rings.last_mut().filter(|ring| ring.last() == Some(&start) && ring[0] != start) {
                Some(ring) => ring.extend([middle, end]),
                None => rings.push(vec![start, middle, end]),
            }
        }
        // TrueType winds its outlines clockwise.
        rings.iter_mut().for_each(|ring| ring.reverse());
        let parts = boolean::offset(&boolean::union(&rings), EMBOLDENING, boolean::Corner::Sharp);
        let parts = parts.iter().map(|part| part.simplified(TOLERANCE));
        parts.map(|part| (part.rings().flatten().map(|&it| it / CAPITALS).collect(), part.triangle_indices())).collect()
    }
}

/// With capitals of this height.
pub fn length_of(text: &str, height: f64) -> f64 {
    text.chars().count() as f64 * ADVANCE * height
}

/// One upright line of text.
pub struct Inscription<'a> {
    pub text: &'a str,
    pub middle: DVec3,
    pub facing: Point,
    /// Of a capital.
    pub height: f64,
    /// A longer text is narrowed to this.
    pub longest: f64,
    pub finish: Finish,
    pub object: u32,
}

/// All the text of a cell.
pub struct Lettering<'a> {
    stock: &'a Stock,
    origin: DVec3,
    squares: BTreeMap<[i32; 2], MeshBuilder>,
}

impl<'a> Lettering<'a> {
    pub fn new(stock: &'a Stock, origin: DVec3) -> Self {
        Self { stock, origin, squares: BTreeMap::new() }
    }

    pub fn mesh_at(&mut self, inscription: &Inscription) -> &mut MeshBuilder {
        let square = (inscription.middle.truncate() / SQUARE_M).floor().as_ivec2();
        let mesh = self.squares.entry(square.into()).or_insert_with(|| MeshBuilder::new(self.origin));
        mesh.object = inscription.object;
        mesh
    }

    /// Returns its length.
    pub fn write(&mut self, inscription: &Inscription) -> f64 {
        let stock = self.stock;
        stock.font.write(inscription, self.mesh_at(inscription))
    }

    pub fn into_batches(self) -> Vec<Batch> {
        let batch = |mesh: MeshBuilder| Batch {
            span: 0.0..SHOWS_TO,
            ..Batch::new(mesh.build().into(), self.stock.patterned.clone())
        };
        self.squares.into_values().map(batch).collect()
    }
}
