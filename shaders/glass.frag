// Glass: its own colour over what lies behind it, and the sky and the sun mirrored in it.

#include "lib/atmosphere.glsl"
#include "lib/shadow.glsl"
#include "lib/surface.glsl"
#include "lib/weather_surface.glsl"
#include MATERIAL

uniform sampler2D depth;
#include "lib/reflections.glsl"

out vec4 colour;

// A pane that lies in a wall is drawn, though rounding puts it this share of its distance behind.
const float DEPTH_SLACK = 1e-4;
// The share of light that glass mirrors head on.
const float HEAD_ON = 0.04;

void main() {
    Surface glass = surface();
#if defined(WITH_SNOW) && !defined(MATTE)
    glass = weather_snowed(glass, weather_spot(glass));
#endif
    float stored = texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r;
    // This is its own depth, and is precise without clip control too.
    if (stored * (1.0 - DEPTH_SLACK) > view_near * gl_FragCoord.w) discard;
    float range = length(corner.position);
    vec3 to_eye = -corner.position / range;
    vec3 sun = key_light * sunlit(corner.position, glass.normal, key_direction);
    float sunward = max(dot(glass.normal, key_direction), 0.0);
    vec3 ambient = mix(ambient_down, ambient_up, 0.5 + 0.5 * glass.normal.z);
    vec3 body = glass.albedo * (ambient + sun * sunward + glass.glow * glass.glow * BRIGHTEST_GLOW);

    // Schlick's approximation of how glancing light is mirrored. A texture's holes mirror nothing.
    float glance = 1.0 - abs(dot(glass.normal, to_eye)), glance2 = glance * glance;
    float mirrored = mix(HEAD_ON, 1.0, glance2 * glance2 * glance) * step(1e-3, glass.cover);
#ifdef MATTE
    mirrored = 0.0;
#endif
    vec3 bounce = reflect(-to_eye, glass.normal);
    vec3 surroundings = mix(ambient_down, sky_colour(bounce), smoothstep(-0.1, 0.1, bounce.z));
#if defined(TRACED_REFLECTIONS) && !defined(MATTE)
    surroundings = trace_reflection(corner.position + 0.1 * bounce, bounce, surroundings, true).light;
#endif
    float exponent = exp2(2.0 + 9.0 * max(glass.gloss, 0.7));
    float highlight = pow(max(dot(glass.normal, normalize(key_direction + to_eye)), 1e-4), exponent) * exponent * 0.1;
    surroundings += sun * sunward * highlight;

    float hidden = mix(glass.cover, 1.0, mirrored);
    vec3 light = mix(body * glass.cover, surroundings, mirrored) / max(hidden, 1e-4);
    float haze = fog_share(corner.position, range);
    colour = stored_light(mix(light, haze_colour(-to_eye, haze), haze)) * hidden;
}
