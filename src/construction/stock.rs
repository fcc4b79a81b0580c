//! The materials and meshes that every cell shares.

use super::figures::Figures;
use super::ground::materials::PavingMaterials;
use super::lettering::Typeface;
use super::pattern::paint_all;
use super::props::Props;
use super::vehicles::Fleet;
use crate::mesh::{Material, MaterialKind, Pane, Stage, TextureStack, Uniform};
use std::sync::{Arc, LazyLock};

const PANE_OPACITY: f32 = 0.15;

pub struct Stock {
    pub patterns: Arc<TextureStack>,
    pub patterned: Arc<Material>,
    pub paint: Arc<Material>,
    pub foliage: Arc<Material>,
    pub facade: Arc<Material>,
    /// A cheaper one, for far cells.
    pub distant_facade: Arc<Material>,
    pub fading_facade: Arc<Material>,
    pub fading_patterned: Arc<Material>,
    /// Clear glass, which shows from its front.
    pub pane: Arc<Material>,
    pub(super) paving: PavingMaterials,
    pub(super) figures: Figures,
    pub(super) still_water: Arc<Material>,
    pub(super) props: Props,
    pub font: Typeface,
    pub(super) fleet: Fleet,
}

impl Stock {
    pub fn new() -> Self {
        let (patterns, _) = rayon::join(|| Arc::new(paint_all()), || LazyLock::force(&super::FLORA));
        let material = |name: &str, glsl: &str, stage: Stage| {
            let material = Material::new(name, glsl, stage).of_kind(MaterialKind::Patterned);
            let material = Material { defines: super::facade_shader::defines(), ..material };
            Arc::new(material.with("patterns", Uniform::Textures(patterns.clone())))
        };
        let [patterned, paint, foliage] = [Stage::Solid, Stage::Decal, Stage::Cutout].map(|stage| {
            material("materials/patterned.glsl", include_str!("../../shaders/materials/patterned.glsl"), stage)
        });
        let facade =
            material("materials/facade.glsl", include_str!("../../shaders/materials/facade.glsl"), Stage::Solid);
        let facade = Material { kind: MaterialKind::Facade, ..Arc::unwrap_or_clone(facade) };
        let solid_facade =
            Material { vertex_shader: Some("facade.vert"), ..facade.clone() }.defining("FACE_FROM_VERTEX");
        let still_water = Material::water().defining("STILL").into();
        Self {
            paving: PavingMaterials::new(&patterns),
            patterns,
            fading_patterned: patterned.as_pane(Pane::Fading).into(),
            patterned,
            paint,
            foliage,
            fading_facade: facade.as_pane(Pane::Fading).into(),
            distant_facade: solid_facade.clone().defining("DISTANT").into(),
            facade: solid_facade.into(),
            pane: Material::mapped(Default::default()).as_glass(PANE_OPACITY).as_pane(Pane::Clear).into(),
            figures: Figures::new(),
            still_water,
            props: Props::new(),
            font: Typeface::new(),
            fleet: Fleet::default(),
        }
    }
}
