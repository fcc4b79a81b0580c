// A colour times one of the patterns in `construction/pattern.rs`.
// detail: the pattern, its repeats per 16 m, gloss, and glow after dusk.
// shape: glow at all hours, and whether a cut-out is a panel with two sides.

#include "lib/hash.glsl"

uniform sampler2DArray patterns;

Surface surface() {
    vec4 texel = texture(patterns, vec3(corner.uv * corner.detail.y * (255.0 / 16.0), corner.detail.x * 255.0));
    // Broad stains keep the pattern's repeats from showing.
    vec2 world = view_eye.xy + corner.position.xy;
    float stain = 0.88 + 0.24 * value_noise(world * 0.125).x;
    Surface found = matte(corner.colour.rgb * texel.rgb * 2.0 * stain);
    found.gloss = corner.detail.z;
    found.glow = corner.detail.w * view_night + corner.shape.x;
#ifdef CUTOUT
    // Thin bars would otherwise vanish a few steps away.
    found.cover = texel.a * (1.0 + 0.6 * corner.shape.y);
    found.normal *= gl_FrontFacing || corner.shape.y == 0.0 ? 1.0 : -1.0;
#endif
    return found;
}
