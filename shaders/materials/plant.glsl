// Leaves and bark, from `plant.vert`.
// detail: the way along the texture's u, and its layer. shape: the way along its v, and whether it is bark.

#include "lib/foliage.glsl"

// A shade about a half, the normal's lean along u and v, and cover.
uniform sampler2DArray plant_textures;

// The usual level blurs the gaps between leaves away.
const float MIP_BIAS = -0.7;

Surface surface() {
#ifdef SUN_SHADOW
    // No shadow map shows single leaves.
    vec4 texel = texelFetch(plant_textures, ivec3(ivec2(corner.uv * 64.0) & 63, corner.detail.w + 0.5), 2) * 4.0;
#else
    vec4 texel = texture(plant_textures, vec3(corner.uv, corner.detail.w), MIP_BIAS);
#endif
    vec2 lean = texel.gb * 2.0 - 1.0;
    vec3 normal = corner.normal + corner.detail.xyz * lean.x + corner.shape.xyz * lean.y;
    Surface found = foliage(corner.colour.rgb, texel.r * 2.0, normal, corner.colour.a, texel.a);
#ifdef CUTOUT
    found.translucency *= 1.0 - corner.shape.w;
#else
    found.translucency = 0.0;
#endif
    found.gloss -= 0.2 * corner.shape.w;
    return found;
}
