//! How a draw meets what is on the canvas already.

use crate::mesh::Stage;
use glam::UVec2;
use glium::draw_parameters::{BackfaceCullingMode, ClipControlDepth, DepthTest, PolygonOffset};
use glium::{BlendingFunction, DrawParameters, LinearBlendingFactor};

/// Depth is reversed: 0 is infinitely far, and nearer is greater.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum DepthRule {
    #[default]
    Ignore,
    Nearest,
    /// The same test, but it leaves the depth as it is.
    InFront,
    /// Wins against the surface that it lies on. `lib/depth.glsl` has the same offset.
    OnSurface,
    /// Draws only where nothing has been drawn.
    Untouched,
    /// Draws what is as far away as the sky only where something has been drawn.
    Touched,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct DrawState {
    pub depth: DepthRule,
    /// Whether it goes over what is there, with premultiplied alpha.
    pub is_blended: bool,
    pub hides_back_faces: bool,
    /// Whether the vertex shader's first clip distance counts.
    pub is_clipped: bool,
    /// The lower left corner and size of the part to draw in, if not the whole.
    pub viewport: Option<(UVec2, UVec2)>,
    /// The same for the part that may change, which moves and scales nothing.
    pub scissor: Option<(UVec2, UVec2)>,
}

impl DrawState {
    pub const BLENDED: Self = Self {
        depth: DepthRule::Ignore,
        is_blended: true,
        hides_back_faces: false,
        is_clipped: false,
        viewport: None,
        scissor: None,
    };

    /// For a material of this stage, on a canvas with depth.
    pub fn of(stage: Stage) -> Self {
        let depth = if stage == Stage::Decal { DepthRule::OnSurface } else { DepthRule::Nearest };
        Self { depth, hides_back_faces: matches!(stage, Stage::Solid | Stage::Decal), ..Self::default() }
    }

    pub(super) fn parameters(self, has_clip_control: bool) -> DrawParameters<'static> {
        let mut parameters = DrawParameters { clip_planes_bitmask: self.is_clipped.into(), ..Default::default() };
        parameters.depth.write = self.depth == DepthRule::Nearest;
        parameters.depth.test = match self.depth {
            DepthRule::Ignore => DepthTest::Overwrite,
            DepthRule::Nearest | DepthRule::InFront | DepthRule::OnSurface => DepthTest::IfMore,
            DepthRule::Untouched => DepthTest::IfMoreOrEqual,
            DepthRule::Touched => DepthTest::IfLess,
        };
        if self.depth == DepthRule::OnSurface {
            parameters.polygon_offset = PolygonOffset { factor: 1.0, units: 4.0, fill: true, ..Default::default() };
        }
        if self.is_blended {
            let (source, destination) = (LinearBlendingFactor::One, LinearBlendingFactor::OneMinusSourceAlpha);
            let over = BlendingFunction::Addition { source, destination };
            parameters.blend = glium::Blend { color: over, alpha: over, ..Default::default() };
        }
        if self.hides_back_faces {
            parameters.backface_culling = BackfaceCullingMode::CullClockwise;
        }
        if has_clip_control {
            parameters.clip_control_depth = ClipControlDepth::ZeroToOne;
        }
        let rect = |(at, size): (UVec2, UVec2)| glium::Rect { left: at.x, bottom: at.y, width: size.x, height: size.y };
        DrawParameters { viewport: self.viewport.map(rect), scissor: self.scissor.map(rect), ..parameters }
    }
}
