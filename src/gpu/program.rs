//! Linked shaders and the values of their uniforms.

use super::{Filter, Gpu, Shader, Texture, relay};
use crate::error::{Error, Result, suggestion};
use glium::ProgramCreationError;
use glium::program::{ProgramCreationInput, ShaderType};
use glium::texture::buffer_texture::BufferTexture;
use glium::uniforms::UniformValue;
use std::cell::Cell;

pub struct Program {
    pub(super) linked: glium::Program,
    name: String,
    fragment_file: String,
    declared: Vec<String>,
    /// A pass sets the same names for every draw, so they are checked once.
    is_checked: Cell<bool>,
}

impl Program {
    pub fn new(gpu: &Gpu, name: &str, vertex: Shader, geometry: Option<Shader>, fragment: Shader) -> Result<Self> {
        let (fragment_file, is_slight) = (fragment.file.into(), fragment.is_slight);
        let expand =
            |shader: Shader| shader.define_if(gpu.has_clip_control(), "DEPTH_ZERO_TO_ONE").expand(&gpu.shaders);
        let (mut vertex, mut geometry, mut fragment) =
            (expand(vertex)?, geometry.map(expand).transpose()?, expand(fragment)?);
        if gpu.tuning.relays_uniforms && geometry.is_none() && !is_slight {
            relay::relay(&mut vertex, &mut fragment);
        } else {
            [&mut vertex, &mut fragment].into_iter().chain(&mut geometry).for_each(relay::keep);
        }
        let input = ProgramCreationInput::SourceCode {
            vertex_shader: &vertex.text,
            tessellation_control_shader: None,
            tessellation_evaluation_shader: None,
            geometry_shader: geometry.as_ref().map(|stage| stage.text.as_str()),
            fragment_shader: &fragment.text,
            transform_feedback_varyings: None,
            // To glium this means "the shader has encoded already", and turns the driver's encoding off.
            outputs_srgb: true,
            uses_point_size: false,
        };
        let linked = glium::Program::new(&gpu.context, input).map_err(|error| {
            let details = match (error, &geometry) {
                (ProgramCreationError::CompilationError(log, ShaderType::Vertex), _) => vertex.locate(&log),
                (ProgramCreationError::CompilationError(log, ShaderType::Geometry), Some(stage)) => stage.locate(&log),
                (ProgramCreationError::CompilationError(log, _), _) => fragment.locate(&log),
                (other, _) => other.to_string(),
            };
            Error::Graphics(format!("cannot compile {name}:\n{details}"))
        })?;
        let declared = [&vertex, &fragment]
            .into_iter()
            .chain(&geometry)
            .flat_map(|stage| stage.uniforms())
            .map(String::from)
            .collect();
        Ok(Self { linked, name: name.into(), fragment_file, declared, is_checked: Cell::new(false) })
    }

    /// OpenGL ignores a misspelt uniform, and one that is not set keeps its last value. glium panics on a missing output.
    pub(super) fn check(&self, uniforms: &Uniforms, outputs: &[&str]) -> Result<()> {
        if self.is_checked.get() {
            return Ok(());
        }
        if let Some(missing) = outputs.iter().find(|name| self.linked.get_frag_data_location(name).is_none()) {
            return Err(Error::Graphics(format!("{} must write the output `{missing}`", self.fragment_file)));
        }
        let names = || uniforms.values.iter().map(|(name, _)| *name);
        if let Some(unknown) = names().find(|name| !self.declared.iter().any(|declared| declared == name)) {
            let hint = suggestion(unknown, self.declared.iter().map(String::as_str), '`');
            return Err(Error::Graphics(format!("{} has no uniform `{unknown}`{hint}", self.name)));
        }
        if let Some(unset) =
            self.linked.uniforms().map(|(name, _)| name).filter(|used| !names().any(|name| name == *used)).min()
        {
            return Err(Error::Graphics(format!("{} uses the uniform `{unset}`, which has no value", self.name)));
        }
        self.is_checked.set(true);
        Ok(())
    }
}

/// Values for a program's uniforms, by name.
#[derive(Clone, Default)]
pub struct Uniforms<'a> {
    values: Vec<(&'a str, UniformValue<'a>)>,
}

impl<'a> Uniforms<'a> {
    pub(super) fn of_buffer(name: &'a str, buffer: &'a BufferTexture<[f32; 4]>) -> Self {
        Self { values: vec![(name, UniformValue::BufferTexture(buffer.as_buffer_texture_ref()))] }
    }

    pub fn with(mut self, name: &'a str, value: impl Plain) -> Self {
        self.values.push((name, value.into_uniform()));
        self
    }

    pub fn with_texture(mut self, name: &'a str, texture: &'a Texture, filter: Filter) -> Self {
        self.values.push((name, texture.sampled(filter)));
        self
    }

    /// Drops the rest.
    pub fn declared_in(mut self, program: &Program) -> Self {
        self.values.retain(|(name, _)| program.declared.iter().any(|declared| declared == name));
        self
    }

    pub fn and(mut self, more: &Self) -> Self {
        self.values.extend(&more.values);
        self
    }
}

impl glium::uniforms::Uniforms for Uniforms<'_> {
    fn visit_values<'b, F: FnMut(&str, UniformValue<'b>)>(&'b self, mut visit: F) {
        self.values.iter().for_each(|&(name, value)| visit(name, value));
    }
}

/// A number, vector or matrix that a uniform can hold.
pub trait Plain {
    fn into_uniform(self) -> UniformValue<'static>;
}

macro_rules! plain {
    ($($type:ty => $variant:ident($convert:expr)),* $(,)?) => {$(
        impl Plain for $type {
            fn into_uniform(self) -> UniformValue<'static> {
                UniformValue::$variant($convert(&self))
            }
        }
    )*};
}

plain! {
    f32 => Float(f32::clone),
    i32 => SignedInt(i32::clone),
    glam::Vec2 => Vec2(glam::Vec2::to_array),
    glam::Vec3 => Vec3(glam::Vec3::to_array),
    glam::Vec4 => Vec4(glam::Vec4::to_array),
    glam::Mat3 => Mat3(glam::Mat3::to_cols_array_2d),
    glam::Mat4 => Mat4(glam::Mat4::to_cols_array_2d),
}
