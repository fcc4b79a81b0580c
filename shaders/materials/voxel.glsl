// A block's face. Where the texture's alpha is 1, the vertex's tint colours it.

#include "lib/hash.glsl"

uniform sampler2DArray blocks;
#ifdef RELIEF
// The normal along and up the face, gloss and glow.
uniform sampler2DArray block_relief;
uniform float lava_layer;
#endif

Surface surface() {
    vec3 at = vec3(corner.uv, corner.detail.x * 255.0);
#ifdef RELIEF
    // Lava creeps and heaves. The waves repeat every 8 m, so they meet across chunks.
    vec2 heave = abs(fract(at.yx * 0.125 + view_clock * 0.07) - 0.5);
    at.xy = abs(at.z - lava_layer) < 0.5 ? at.xy * 0.5 + heave * 0.6 + view_clock * vec2(0.03, 0.02) : at.xy;
#endif
    float range = length(corner.position);
    // Far off, the side of a turf is all grass, or each step would be a brown stripe. It is layer 1, and its top 0.
    vec4 texel = texture(blocks, vec3(at.xy, at.z < 1.5 && range > 40.0 + 30.0 * fract(at.x * 0.37) ? 0.0 : at.z));
    // Each block is a shade apart from its neighbours, close by.
    ivec3 block = ivec3(floor(corner.local - corner.normal * 0.5));
    float shade = 1.0 + (hash4(block.xy + block.z * 37).x - 0.5) * 0.16 / (1.0 + range / 60.0);
    Surface found = matte(to_linear(texel.rgb) * mix(vec3(1.0), corner.colour.rgb, texel.a) * shade * 0.8);
#ifdef RELIEF
    vec4 relief = texture(block_relief, at);
    vec3 across = abs(corner.normal.x) > 0.5 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 up = abs(corner.normal.z) > 0.5 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    found.normal += mat2x3(across, up) * (relief.xy * 2.0 - 1.0);
    found.gloss = relief.z;
    found.glow = relief.w;
#endif
    // The first layer is the top of grass.
    found.grass = at.z < 0.5 ? 0.34 : 0.0;
    // Far off, steps are too small to see, and would only flicker between light and dark.
    float lean = mix(range / 220.0, range * range * range / 512000.0, corner.shape.x);
    found.normal = normalize(found.normal + vec3(0.0, 0.0, lean));
    found.openness = mix(found.openness, max(found.openness, step(0.3, found.openness)), min(0.7 * lean, 1.0) * corner.shape.x);
    return found;
}
