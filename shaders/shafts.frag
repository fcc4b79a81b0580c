// At a small size: the sun's or the moon's light that THICK fog before each pixel scatters, and the fog's wisps.
// Alpha is the distance ahead.

#define UNFILTERED_SHADOWS
#include "lib/air.glsl"
#include "lib/hash.glsl"
#include "lib/shadow.glsl"

out vec4 colour;

#ifdef FINE
const float STEPS = 14.0;
#else
const float STEPS = 8.0;
#endif
// The march ends at this optical depth, or this distance.
const float DEEPEST = 1.6, FARTHEST_M = 300.0;
// Far shafts blur into the fog's glow, so the beam's light is taken from air this many times nearer.
const float NEARNESS = 3.0;
// The share of that glow that shaded air lacks.
const float SHADING = 0.35;
const float WISP_M = 16.0, UNEVENNESS = 0.9;

void main() {
    AirRay ray = air_ray();
    colour = vec4(vec3(0.0), ray.ahead);
#ifdef THICK
    float reach = min(ray.range, min(DEEPEST / air_density, FARTHEST_M));
    vec3 sum = vec3(0.0, 0.0, 1e-6);
    for (float i = 0.0; i < STEPS; i++) {
        // The steps lengthen, and each counts for its length and for what gets through from it.
        float along = (i + ray.dither) / STEPS, metres = reach * along * along, thinning = 1.0 + metres * air_density * NEARNESS;
        vec3 position = ray.way * metres, world = view_eye + position;
        float wisp = value_noise((world.xy - view_drift) / WISP_M + world.z * vec2(0.13, -0.11)).x - 0.5;
        sum += vec3(sunlit(position, vec3(0.0), key_direction) * (1.0 + wisp), wisp, 1.0) * along / (thinning * thinning);
    }
    sum.xy /= sum.z;
    float share = fog_share(ray.way * ray.range, ray.range), near_share = NEARNESS * share / (1.0 + (NEARNESS - 1.0) * share);
    vec3 beam = key_light * (air_phase(dot(ray.way, key_direction)) * sum.x * near_share);
    float unevenness = max(sum.y * UNEVENNESS - SHADING * max(1.0 + sum.y - sum.x, 0.0), -0.8);
    colour.rgb = (beam + haze_colour(ray.way, share) * (unevenness * share)) * (ray.in_fog * air_thickness);
#endif
}
