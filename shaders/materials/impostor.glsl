// A distant plant's card, from `impostor.vert`.
// detail: the way to the picture's right, the bark's albedo, and the layer. shape: the way to its top, and how far the
// card has filled in. The colour's alpha is below 0 under the crown.

#include "lib/foliage.glsl"

// The light, the normal to the right and upwards, and the cover.
uniform sampler2DArray pictures;

const float LIGHTEST = 1.25;
const vec3 BARK_HUE = vec3(1.18, 1.0, 0.76);

Surface surface() {
#ifdef SUN_SHADOW
    // The shadow's own filter smooths it.
    vec4 texel = texelFetch(pictures, ivec3(corner.uv * 47.99, corner.detail.w + 0.5), 1);
#else
    vec4 texel = texture(pictures, vec3(corner.uv, corner.detail.w));
#endif
    vec2 lean = texel.gb * 2.0 - 1.0;
    float light = texel.r * LIGHTEST, facing = 1.1 - 0.85 * dot(lean, lean);
    vec3 normal = vec3(corner.detail.xy * lean.x, 0.0) + corner.shape.xyz * lean.y + corner.normal * facing;
    // Filtering would otherwise thin a crown with distance.
    Surface found = foliage(corner.colour.rgb, 0.5 + 0.42 * light, normal, min(light, 1.0), texel.a * 1.25 * corner.shape.w);
#ifdef MEDIUM_DETAIL
    // Its own shadow is too coarse to keep the sun from its near side.
    found.translucency *= 0.6 * found.openness;
#endif
    if (corner.colour.a < 0.0) {
        found.albedo = BARK_HUE * corner.detail.z;
        found.openness = min(2.5 * light, 1.0);
        found.translucency = 0.0;
    }
    return found;
}
