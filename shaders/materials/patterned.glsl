// A colour times one of the patterns in `construction/pattern.rs`.
// detail: the pattern, its repeats per 16 m, gloss, and glow after dusk.
// shape: glow at all hours, metalness and clear coat or whether a cut-out is a panel with two sides, and glow by day.
// Outdoors, the last of those is when the glow after dusk goes out; see `construction/lights_out.rs`.
// Indoors, what glows after dusk does so while its room's lamps are on.

#include "lib/pattern.glsl"

uniform sampler2DArray patterns;

#include "lib/weathering.glsl"

Surface surface() {
    vec4 texel = texture(patterns, vec3(corner.uv * corner.detail.y * (255.0 / 16.0), corner.detail.x * 255.0));
#if defined(INDOORS)
    float stain = 1.0;
#elif defined(CUTOUT)
    // Leaves lie many layers deep, and are mottled enough.
    float stain = 0.92;
#elif !defined(MEDIUM_DETAIL)
    // Two zigzags, each bent by the other, stand in for noise.
    vec2 world = view_eye.xy + corner.position.xy;
    vec2 zigzag = abs(fract(world * (1.0 / 16.0) + abs(fract(world.yx * (5.0 / 128.0)) - 0.5)) - 0.5);
    float stain = 0.82 + 0.2 * (zigzag.x + zigzag.y);
#else
    float stain = 1.0;
#endif
    Surface found = matte(corner.colour.rgb * (texel.r * 2.0 * stain));
#if defined(MEDIUM_DETAIL) && !defined(INDOORS) && !defined(CUTOUT)
    found.albedo = weathered(found.albedo, texel, normalize(corner.normal));
#endif
    // The G-buffer takes a normal of any length.
    found.normal = corner.normal;
    found.gloss = corner.detail.z;
#ifdef INDOORS
    found.glow = corner.detail.w * ROOM_LAMPS_ON + corner.shape.x + corner.shape.z * (1.0 - view_night);
#else
    float is_on = step(fract(view_hour / 24.0 + 0.5) + corner.shape.z * (25.5 / 24.0), 0.99999);
    found.glow = corner.detail.w * view_night * is_on + corner.shape.x;
#endif
    // `Pattern::Lawn` is mown short.
    found.grass = abs(corner.detail.x * 255.0 - 8.0) < 0.5 ? 0.1 : 0.0;
#if !defined(INDOORS) && !defined(CUTOUT)
    // It is lush where it is dark, and goes to straw where it is pale.
    float dryness = clamp(2.6 * found.albedo.g / (corner.colour.g + 1e-4) - 2.0, 0.0, 1.0);
    found.albedo *= found.grass > 0.0 ? mix(vec3(0.62, 0.62, 0.66), vec3(0.98, 0.64, 1.0), dryness) : vec3(1.0);
#endif
    // Far roads, which are `Pattern::Asphalt`, are as slushy as near ones.
    found.traffic = abs(corner.detail.x * 255.0 - 5.0) < 0.5 ? 0.68 : 0.0;
#ifdef CUTOUT
    // Thin bars would otherwise vanish a few steps away.
    found.cover = texel.a * (1.0 + 0.6 * corner.shape.y);
    found.normal *= gl_FrontFacing || corner.shape.y == 0.0 ? 1.0 : -1.0;
#else
    found.gloss *= texel.a;
    vec2 layers = pattern_layers(corner.shape.y);
    found.metalness = layers.x;
    found.clear_coat = layers.y;
#ifdef MEDIUM_DETAIL
    found.normal = pattern_normal(normalize(corner.normal), pattern_slope(texel));
#endif
#endif
    return found;
}
