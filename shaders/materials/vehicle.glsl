// A built-in vehicle, whose colours `vehicle.vert` has worked out.
// detail: metalness and clear coat, how dirty it is, and gloss. uv: its height in v, or a place in a letter.
// shape: its glow, its cover, a letter's layer, and whether letters are light on dark.

#include "lib/pattern.glsl"

#ifdef LETTERS
uniform sampler2DArray letters;

// Letters are mostly seen at a slant, which would blur them.
const float SHARPER = -0.8;
#endif

// What the wheels throw up, and how high it reaches.
const vec3 ROAD_DIRT = vec3(0.13, 0.11, 0.085);
const float DIRT_REACH_M = 0.8;

Surface surface() {
    vec3 albedo = corner.colour.rgb;
#ifdef LETTERS
    float ink = texture(letters, vec3(corner.uv, corner.shape.z), SHARPER).r;
    albedo *= mix(0.008, 1.0, mix(1.0 - ink, ink, corner.shape.w));
    float dirt = 0.0;
#else
    float low = clamp(1.0 - corner.uv.y * (1.0 / DIRT_REACH_M), 0.0, 1.0), dirt = min(1.8 * low * low, 1.0) * corner.detail.y;
#endif
    Surface found = matte(mix(albedo, ROAD_DIRT, dirt * corner.colour.a));
    vec2 layers = pattern_layers(corner.detail.x) * (1.0 - dirt);
    found.metalness = layers.x;
    found.clear_coat = layers.y;
    found.gloss = corner.detail.z * (1.0 - 0.6 * dirt);
    found.glow = corner.shape.x;
    found.cover = corner.shape.y;
    return found;
}
