//! All that is done differently for a software rasteriser. None of it adds, drops or reorders a pass.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tuning {
    /// Uniforms marked `steady` reach fragment shaders as flat inputs; see [`relay`](super::relay).
    pub relays_uniforms: bool,
    /// A pass may test against the depth texture that it reads, which OpenGL 3.3 does not promise. `discard` spares
    /// llvmpipe nothing, and a depth test spares it the sky.
    pub tests_depth_while_reading: bool,
    /// Culling picks single instances and patches of meshes. A GPU is better off with whole draws, in batches.
    pub culls_within_draws: bool,
    /// Drawing starts after this many triangles, so that they are filled while the next are being set up.
    pub flushes_after: Option<usize>,
    /// Anisotropic filtering would cost a software rasteriser more than the rest of the frame.
    pub has_anisotropy: bool,
    /// A pixel may take its two neighbours in its quad from derivatives. A GPU's may be the same for the whole quad.
    pub reads_neighbours_in_quad: bool,
    /// See [`mipmaps`](super::mipmaps).
    pub makes_own_mipmaps: bool,
    /// The size of the buffers that meshes share. Larger ones make fewer batches, and llvmpipe fills each at once.
    pub page_bytes: usize,
}

impl Tuning {
    pub const HARDWARE: Self = Self {
        relays_uniforms: false,
        tests_depth_while_reading: false,
        culls_within_draws: false,
        flushes_after: None,
        has_anisotropy: true,
        reads_neighbours_in_quad: false,
        makes_own_mipmaps: false,
        page_bytes: 64 << 20,
    };

    /// By the name that the driver gives the device.
    pub fn of(device: &str) -> Self {
        let marks = ["llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"];
        if !marks.iter().any(|mark| device.contains(mark)) {
            return Self::HARDWARE;
        }
        let is_llvmpipe = device.contains("llvmpipe");
        Self {
            relays_uniforms: is_llvmpipe,
            tests_depth_while_reading: is_llvmpipe,
            culls_within_draws: true,
            flushes_after: Some(3000),
            has_anisotropy: false,
            reads_neighbours_in_quad: is_llvmpipe,
            makes_own_mipmaps: is_llvmpipe,
            page_bytes: 2 << 20,
        }
    }
}
