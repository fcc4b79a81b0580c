// The G-buffer is two RGBA8 targets and depth:
//   first:  the albedo's square root, and openness;
//   second: the normal on an octahedron (Cigolle et al., 2014), gloss and glow.
// What is indoors has an openness of 0, the way to its chief light in place of glow, and a third target of half floats:
//   third:  the light that it gives back from its room, and the share of the sun's that may reach it.

// How many times its albedo a surface with a glow of 1 gives off.
const float BRIGHTEST_GLOW = 4.0;
// 127 steps each way, so that the axes are exact.
const float NORMAL_STEP = 127.0 / 255.0;
const float LEAST_OPENNESS = 1.0 / 255.0;

bool is_indoors(vec4 first) {
    return first.a < 0.5 * LEAST_OPENNESS;
}

vec2 fold(vec2 at) {
    return (1.0 - abs(at.yx)) * (step(0.0, at) * 2.0 - 1.0);
}

vec2 pack_normal(vec3 normal) {
    vec2 at = normal.xy * (1.0 / (abs(normal.x) + abs(normal.y) + abs(normal.z)));
    return ((normal.z < 0.0 ? fold(at) : at) + 1.0) * NORMAL_STEP;
}

vec3 unpack_normal(vec2 stored) {
    vec2 at = stored * (1.0 / NORMAL_STEP) - 1.0;
    float z = 1.0 - abs(at.x) - abs(at.y);
    return normalize(vec3(z < 0.0 ? fold(at) : at, z));
}

// A direction in one byte. `dither` runs from 0 to 1, and scatters it over some 30°.
float pack_way(vec3 way, vec2 dither) {
    return dot(clamp(floor(pack_normal(way) * 15.0 + 2.0 * dither - 0.5), 0.0, 15.0), vec2(1.0, 16.0) / 255.0);
}

vec3 unpack_way(float stored) {
    float high = floor(stored * (255.0 / 16.0) + 0.01);
    return unpack_normal(vec2(stored * 255.0 - 16.0 * high, high) / 15.0);
}
