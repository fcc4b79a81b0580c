// A lamp's highlight on smooth, level ground, far beyond the range within which it lights anything.

#include "lib/gbuffer_read.glsl"
#include "lib/reflectance.glsl"

flat in vec4 lamp;
flat in vec3 intensity;
in vec3 within;

out vec4 colour;

// The lobe is this many times narrower across than along, so that it fits its strip.
const float NARROWING = 1.8;
const float BRIGHTEST = 6.0;

void main() {
    vec2 uv = gl_FragCoord.xy / view_size;
    vec4 stored = textureLod(gbuffer_normal, uv, 0.0);
    float ahead = ahead_at(uv);
    vec3 position = pixel_ray(gl_FragCoord.xy) * ahead, normal = unpack_normal(stored.xyz);
    vec3 to_eye = -normalize(position), offset = lamp.xyz - position;
    float squared = dot(offset, offset) + 1.0;
    vec3 to_light = offset * inversesqrt(squared), halfway = to_eye + to_light;
    float lit = max(dot(normal, to_light), 0.0), facing = max(dot(normal, to_eye), 0.0);

    // The slope that a facet needs to mirror the lamp, along the way to the eye and across it.
    vec2 slope = halfway.xy / max(halfway.z, 1e-3) - normal.xy / max(normal.z, 0.1), along = normalize(position.xy);
    float across = dot(slope, vec2(-along.y, along.x));
    float alpha = stored.w * stored.w, spread = alpha * alpha + 2.0 * lamp.w * lamp.w / squared + 1e-4;
    float tilt = 1.0 + (dot(slope, slope) + (NARROWING * NARROWING - 1.0) * across * across) / spread;
    float fresnel = mix(0.02, 1.0, fresnel_weight(min(0.5 * length(halfway), 1.0)));
    float share = fresnel * lit / (4.0 * (lit + alpha) * (facing + alpha) * spread * tilt * tilt * squared + 1e-6);

    float edge = within.x / within.z;
    share *= max(1.0 - edge * edge, 0.0) * min(3.0 - 3.0 * within.y, 1.0) * smoothstep(0.8, 0.95, normal.z) * (1.0 - smoothstep(0.4, 0.55, stored.w));
#ifdef ROOMS
    share *= is_indoors_at(uv) ? 0.0 : 1.0;
#endif
    vec3 light = intensity * share;
    colour = ahead < 1e5 ? vec4(light / (1.0 + max(light.r, light.g) / BRIGHTEST), 0.0) : vec4(0.0);
}
