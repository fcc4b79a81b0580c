// Ambient occlusion at half size, from a spiral of neighbours in the depth buffer (after McGuire et al., 2012).
// With ROOMS, what is indoors also gets the soft shadow of its chief light, as far as the picture shows that.
// With SMOOTH it is the blur that follows, which hides the spiral's turning. WIDE blurs again, for plain walls.

#include "lib/gbuffer_read.glsl"

uniform sampler2D noisy;
steady float strength;

// The share of light that arrives, and the distance ahead.
out vec4 colour;

const int SAMPLES = 12;

vec3 position_at(ivec2 pixel) {
    return pixel_ray(vec2(pixel) + 0.5) * view_near / max(texelFetch(depth, pixel, 0).r, 2e-6);
}

// The share of its light that a place indoors keeps. `turn` is from 0 to 1, and differs from pixel to pixel.
float unshadowed(vec3 position, vec3 normal, vec3 to_light, float turn) {
    const int STEPS = 8;
    const float LONGEST_M = 1.3, THICKNESS_M = 0.5, DEEPEST = 0.85;
    float shadow = 0.0;
    for (int i = 0; i < STEPS; i++) {
        float share = (float(i) + turn) / float(STEPS);
        vec3 step_to = position + normal * 0.015 + to_light * (0.03 + LONGEST_M * share * share);
        vec3 seen = step_to * view_axes / vec3(dot(view_axes[0], view_axes[0]), dot(view_axes[1], view_axes[1]), 1.0);
        vec2 uv = 0.5 + 0.5 * seen.xy / max(seen.z, view_near);
        float behind = seen.z - view_near / max(textureLod(depth, uv, 0.0).r, 2e-6);
        // It is surest that a step is hidden when that is just behind what shows.
        float hidden = clamp((behind - 0.006 * seen.z) * 20.0, 0.0, 1.0) * clamp(2.0 - 2.0 * behind / THICKNESS_M, 0.0, 1.0);
        shadow = max(shadow, uv == clamp(uv, 0.0, 1.0) ? hidden * (1.0 - share * share) : 0.0);
    }
    return 1.0 - DEEPEST * shadow * clamp(5.0 * dot(normal, to_light), 0.0, 1.0);
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
#ifdef SMOOTH
    float own = texelFetch(noisy, here, 0).g;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; i++) {
#ifdef WIDE
        ivec2 offset = (2 * ivec2(i & 3, i >> 2) - 3) * (2 + int(view_size.y / 300.0)) / 3;
        const float STRICTNESS = 22.0;
#else
        ivec2 offset = ivec2(i & 3, i >> 2) - 2;
        const float STRICTNESS = 9.0;
#endif
        vec2 other = texelFetch(noisy, clamp(here + offset, ivec2(0), textureSize(noisy, 0) - 1), 0).rg;
        sum += vec2(other.r, 1.0) * max(1.0 - STRICTNESS * abs(other.g - own) / own, 0.001);
    }
    colour = vec4(pow(max(sum.x / sum.y, 0.001), strength), own, 0.0, 1.0);
#else
    ivec2 last = ivec2(view_size) - 1, pixel = min(here * 2, last);
    vec3 position = position_at(pixel), normal = unpack_normal(texelFetch(gbuffer_normal, pixel, 0).xyz);
    float ahead = dot(position, view_axes[2]), pixels_per_metre = 0.5 * view_size.y / length(view_axes[1]) / ahead;
    // From afar, whole streets shade themselves as corners do from close by.
    float widest = min(5.0 + 0.03 * ahead, 0.2 * view_size.y / pixels_per_metre);
    float turn = float((here.x & 3) * 4 + (here.y & 3) * 7 & 15) / 16.0, hidden = 0.0;
    vec2 way = vec2(cos(turn * 6.283), sin(turn * 6.283));
    for (int i = 0; i < SAMPLES; i++) {
        float share = (float(i) + 0.3 + fract(turn * 5.0)) / float(SAMPLES), reach = widest * share * share;
        way = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * way;
        vec3 offset = position_at(clamp(pixel + ivec2(way * (reach * pixels_per_metre + 1.5)), ivec2(0), last)) - position;
        float gap = length(offset) + 0.001 * ahead;
        hidden += max((dot(offset, normal) - 0.002 * ahead) / gap - 0.1, 0.0) * clamp(2.0 - gap / (2.0 * reach + 0.25), 0.0, 1.0);
    }
    float open = max(1.0 - 2.8 * hidden / float(SAMPLES), 0.1);
#ifdef ROOMS
    if (is_indoors(texelFetch(gbuffer_albedo, pixel, 0))) {
        // A room has dark corners of its own.
        vec3 to_light = unpack_way(texelFetch(gbuffer_finish, pixel, 0).w);
        open = (0.3 + 0.7 * open) * unshadowed(position, normal, to_light, fract(turn * 5.0) + 1.0 / 32.0);
    }
#endif
    colour = vec4(open, ahead, 0.0, 1.0);
#endif
}
