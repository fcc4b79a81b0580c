// What the passes that light fog and rain share. They draw at a small size; see `render/weather/shafts.rs`.

#include "lib/atmosphere.glsl"
#include "lib/gbuffer_read.glsl"

steady vec2 air_size;
// For each metre, at the eye.
steady float air_density;
// From 0 to 1 in thick fog.
steady float air_thickness;
// The height from the eye of the lowest water, which has no depth of its own in the G-buffer.
steady float air_floor;

// The distance that stands for the sky's, which half floats can hold.
const float AIR_SKY_M = 20000.0;

struct AirRay {
    vec3 way;
    float range;
    float ahead;
    // Each of 16 values from 0 to 1 comes once in any four pixels each way.
    float dither;
    // From 0 in a room or a cave to 1.
    float in_fog;
};

AirRay air_ray() {
    vec2 uv = gl_FragCoord.xy / air_size, cell = mod(floor(gl_FragCoord.xy), 4.0);
    vec3 ray = pixel_ray(uv * view_size);
    float ahead = min(ahead_at(uv), AIR_SKY_M);
    float openness = ahead < AIR_SKY_M ? textureLod(gbuffer_albedo, uv, 0.0).a : 1.0;
    float metres = length(ray) * min(ahead, air_floor / min(ray.z, -1e-6));
    return AirRay(normalize(ray), metres, ahead, fract((cell.x * 4.0 + cell.y * 7.0 + 0.5) / 16.0), fog_reach(openness));
}

// What droplets send on of a unit light, by the cosine of its turn: some evenly, and the rest by Schlick's fit to
// Henyey and Greenstein's function (1993).
float air_phase(float cosine) {
    const float FORWARD = 0.75;
    float lean = 1.0 - FORWARD * cosine;
    return 0.25 * mix(1.0, (1.0 - FORWARD * FORWARD) / (lean * lean), 0.6);
}
