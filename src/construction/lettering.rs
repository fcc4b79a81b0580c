//! Small text as flat geometry, which takes any name and needs no texture. It shows only from near by.

use super::Batch;
use super::stock::Stock;
use crate::geom::{Bounds, Point, boolean};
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

/// What holds any letter with its accents, in heights of a capital from the start of its baseline.
pub const LETTER_BOX: Bounds = Bounds { min: Point::new(0.0, -0.33), max: Point::new(ADVANCE, 1.33) };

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

    pub fn write(&self, inscription: &Inscription, mesh: &mut MeshBuilder) {
        for (i, letter) in inscription.text.chars().enumerate() {
            for (corners, triangles) in self.glyph(letter).iter() {
                let corners = corners.iter().map(|&at| inscription.place(i, at));
                mesh.flat_shape(corners, triangles, inscription.facing.extend(0.0), inscription.finish);
            }
        }
    }

    /// In the space of [`LETTER_BOX`].
    pub fn triangles(&self, letter: char) -> Vec<[Point; 3]> {
        let mut found = Vec::new();
        for (corners, triangles) in self.glyph(letter).iter() {
            found.extend(triangles.iter().map(|triangle| triangle.map(|corner| corners[corner])));
        }
        found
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

impl Inscription<'_> {
    fn length(&self) -> f64 {
        length_of(self.text, self.height).min(self.longest)
    }

    /// Of a point of the letter with a number.
    fn place(&self, letter: usize, at: Point) -> DVec3 {
        let along = ((letter as f64 * ADVANCE + at.x) / length_of(self.text, 1.0) - 0.5) * self.length();
        self.middle + (self.facing.perp() * along).extend((at.y - 0.5) * self.height)
    }
}

/// One that is left for an export to draw, which takes a picture and far fewer triangles.
pub struct Letter {
    pub character: char,
    /// Those of its [`LETTER_BOX`] in the world, anticlockwise from the bottom left.
    pub corners: [DVec3; 4],
    pub finish: Finish,
}

/// All the text of a cell.
pub struct Lettering<'a> {
    stock: &'a Stock,
    origin: DVec3,
    squares: BTreeMap<[i32; 2], MeshBuilder>,
    /// If there is a list, letters go in it and not in the meshes.
    pub letters: Option<Vec<Letter>>,
}

impl<'a> Lettering<'a> {
    pub fn new(stock: &'a Stock, origin: DVec3) -> Self {
        Self { stock, origin, squares: BTreeMap::new(), letters: None }
    }

    pub fn mesh_at(&mut self, inscription: &Inscription) -> &mut MeshBuilder {
        let square = (inscription.middle.truncate() / SQUARE_M).floor().as_ivec2();
        let mesh = self.squares.entry(square.into()).or_insert_with(|| MeshBuilder::new(self.origin));
        mesh.object = inscription.object;
        mesh
    }

    /// Returns its length.
    pub fn write(&mut self, inscription: &Inscription) -> f64 {
        if let Some(letters) = &mut self.letters {
            let Bounds { min, max } = LETTER_BOX;
            for (i, character) in inscription.text.chars().enumerate().filter(|(_, it)| !it.is_whitespace()) {
                let corners = [min, min.with_x(max.x), max, max.with_x(min.x)].map(|at| inscription.place(i, at));
                letters.push(Letter { character, corners, finish: inscription.finish });
            }
        } else {
            let stock = self.stock;
            stock.font.write(inscription, self.mesh_at(inscription));
        }
        inscription.length()
    }

    pub fn into_batches(self) -> Vec<Batch> {
        let batch = |mesh: MeshBuilder| Batch {
            span: 0.0..SHOWS_TO,
            ..Batch::new(mesh.build().into(), self.stock.patterned.clone())
        };
        self.squares.into_values().map(batch).collect()
    }
}
