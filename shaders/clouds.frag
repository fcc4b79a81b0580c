// The clouds along each ray, in a small picture. Lengths are kilometres.
// With HEAPS it marches through a layer of cumulus, whose flat bases and domed tops come from one map.

#include "lib/clouds.glsl"

steady vec2 pixels_per_texel;

// How deep into a heap the ray gets, which is a half at its edge; the sun's and the sky's light there; and how thick
// the sheet of cloud above is.
out vec4 colour;

#ifdef FINE
const int STEPS = 20;
#else
const int STEPS = 11;
#endif
const float BASE_KM = 1.3, DEPTH_KM = 0.95, TILE_KM = 19.0;
// How far they move for each metre that the air near the ground does.
const float DRIFT_KM = 0.0026;
// The Earth's curve brings the layer down to the horizon, as if every ray rose by this much more.
const float CURVE = 0.045;

vec4 noise_at(vec2 at) {
    return textureLod(cloud_noise, (at - view_drift * DRIFT_KM) * (1.0 / TILE_KM) + cloud_shift, 0.0);
}

// Above 0 in a cloud. z runs from 0 at the layer's base to 1 at its top.
float depth_in(vec3 at) {
    float footprint = 0.76 * cloud_cover;
    return (noise_at(at.xy).r - 1.0 + footprint) * (0.45 / (0.18 + footprint)) - 0.36 * at.z * (0.35 + 0.65 * at.z);
}

// What is left of the sun's light at a point. Light that is scattered many times gets far deeper than a beam does.
float sunlight_at(vec3 at) {
    vec3 way = vec3(sun_direction.xy, max(sun_direction.z, 0.0) / DEPTH_KM);
    float thickness = 0.0, along = 0.09;
    for (int i = 0; i < 4; i++) {
        thickness += clamp(depth_in(at + way * along) * 9.0 + 0.15, 0.0, 1.0) * along;
        along *= 2.1;
    }
    return 1.0 / (1.0 + thickness * (4.0 + 7.0 * thickness));
}

// `lump` is the height of the largest billows, and their slope towards the sun.
vec3 heaps(vec2 slant, vec2 lump) {
    float deepest = -1.0, through = 1.0;
    // The mean height of what the ray meets or, if that is nothing, of what it passes nearest; and the last step.
    vec2 met = vec2(0.0), last = vec2(0.0, -1.0);
    for (int i = 0; i < STEPS; i++) {
        float share = float(i) / float(STEPS), height = share * (0.45 + 0.55 * share);
        float depth = depth_in(vec3(slant * (BASE_KM + DEPTH_KM * height), height)) + 0.2 * lump.x;
        float near = 1.0 / (1.0 + 30.0 * max(-depth, 0.0)), opacity = clamp(depth * 11.0 + 0.15, 0.0, 0.9);
        // Going back to where the step entered the cloud keeps the steps from showing.
        float entry = mix(height, last.x, clamp(depth / (abs(depth - last.y) + 0.01), 0.0, 1.0));
        met += vec2(entry, 1.0) * through * (opacity + 0.02 * near * near * near);
        through *= 1.0 - opacity;
        deepest = max(deepest, depth);
        last = vec2(height, depth);
    }
    float height = met.x / met.y;
    vec3 at = vec3(slant * (BASE_KM + DEPTH_KM * height), height);
    // The underside shows how thick the cloud over it is.
    float overhead = max(depth_in(at), 0.0) * (1.0 + 2.5 * (noise_at(2.0 * at.xy).a - 0.5));
    float sun = sunlight_at(at) * clamp(0.78 + 0.9 * lump.x - 0.5 * lump.y, 0.3, 1.0);
    return vec3(0.5 + 1.6 * deepest, sun, (0.85 + 0.15 * min(4.0 * height, 1.0)) / (1.0 + 1.6 * overhead));
}

void main() {
    vec3 direction = normalize(pixel_ray(gl_FragCoord.xy * pixels_per_texel));
    colour = vec4(0.0, 0.0, 0.0, 0.5);
    if (direction.z < -0.02) return;
    vec2 slant = direction.xy / (direction.z + CURVE);
#ifdef HEAPS
    colour.rgb = heaps(slant, billows(direction, 0.37));
#endif
    // The sheet is cirrus, drawn out by the wind, or else the underside of the overcast.
    vec2 sheet = direction.xy / (direction.z + 0.22) * 1.4;
    vec4 broad = noise_at(sheet * 0.8 + 5.0);
    vec2 detail = mat2(1.5, 1.3, -0.8, 2.6) * sheet + 0.3 * broad.r;
    colour.a = 0.42 * broad.r + 0.33 * noise_at(detail).r + 0.25 * noise_at(2.9 * detail + 7.0).r;
}
