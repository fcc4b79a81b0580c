// The G-buffer is three RGBA8 targets and depth:
//   albedo: the albedo's square root, and openness;
//   normal: 12 bits each way on an octahedron (Cigolle et al., 2014), and roughness;
//   finish: metalness, clear coat, translucency less self-shadow, and glow.
// What is indoors has an openness of 0, the way to its chief light in place of glow, and a target of half floats:
//   room light: what it gives back of its room's light, and the share of the sun's that may reach it.
// A frame that is blended with the last has another:
//   motion: metres east, north and up to where the surface was.

// How many times its albedo a surface with a glow of 1 gives off.
const float BRIGHTEST_GLOW = 4.0;
// Each way from the middle, so that the axes are exact.
const float NORMAL_STEPS = 2047.0;
const float LEAST_OPENNESS = 1.0 / 255.0;

bool is_indoors(vec4 stored_albedo) {
    return stored_albedo.a < 0.5 * LEAST_OPENNESS;
}

vec2 fold(vec2 at) {
    return (1.0 - abs(at.yx)) * (step(0.0, at) * 2.0 - 1.0);
}

// From -1 to 1 each way. The direction may have any length.
vec2 to_octahedron(vec3 direction) {
    vec2 at = direction.xy * (1.0 / (abs(direction.x) + abs(direction.y) + abs(direction.z)));
    return direction.z < 0.0 ? fold(at) : at;
}

vec3 from_octahedron(vec2 at) {
    float z = 1.0 - abs(at.x) - abs(at.y);
    return normalize(vec3(z < 0.0 ? fold(at) : at, z));
}

// The high eight bits of each number, then the low four of both.
vec3 pack_normal(vec3 normal) {
    vec2 steps = floor(to_octahedron(normal) * NORMAL_STEPS + (NORMAL_STEPS + 0.5)), high = floor(steps * (1.0 / 16.0));
    return vec3(high, dot(steps - 16.0 * high, vec2(1.0, 16.0))) * (1.0 / 255.0);
}

vec3 unpack_normal(vec3 stored) {
    float low_y = floor(stored.z * (255.0 / 16.0) + 0.01);
    vec2 steps = stored.xy * (255.0 * 16.0) + vec2(stored.z * 255.0 - 16.0 * low_y, low_y);
    return from_octahedron(steps * (1.0 / NORMAL_STEPS) - 1.0);
}

// A direction in one byte. `dither` runs from 0 to 1, and scatters it over some 30°.
float pack_way(vec3 way, vec2 dither) {
    return dot(clamp(floor(to_octahedron(way) * 7.5 + 2.0 * dither + 7.0), 0.0, 15.0), vec2(1.0, 16.0) / 255.0);
}

vec3 unpack_way(float stored) {
    float high = floor(stored * (255.0 / 16.0) + 0.01);
    return from_octahedron(vec2(stored * 255.0 - 16.0 * high, high) / 7.5 - 1.0);
}
