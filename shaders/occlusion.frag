// Ambient occlusion at half size, from a spiral of neighbours in the depth buffer (after McGuire et al., 2012).
// With ROOMS, what is indoors also gets the soft shadow of its chief light, as far as the picture shows that.

#include "lib/gbuffer_read.glsl"
#include "lib/interleaving.glsl"

steady float strength;

// The share of light that arrives and, in alpha, the distance ahead.
out vec4 colour;

const int SAMPLES = 8;
// How far around a surface it looks. Where the sky light's map runs out, whole streets shade themselves as corners do.
const float NEAR_REACH_M = 1.6, FAR_REACH_M = 9.0;

vec3 position_at(vec2 pixel) {
    return pixel_ray(pixel) * ahead_at(pixel / view_size);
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
    vec2 pixel = min(2.0 * floor(gl_FragCoord.xy) + 0.5, view_size - 0.5), uv = pixel / view_size;
    vec3 position = position_at(pixel), normal = normal_at(uv);
    float ahead = ahead_at(uv), pixels_per_metre = 0.5 * view_size.y / length(view_axes[1]) / ahead;
    float widest = mix(NEAR_REACH_M, FAR_REACH_M, smoothstep(60.0, 200.0, ahead)) + 0.02 * ahead;
    widest = min(widest, 0.25 * view_size.y / pixels_per_metre);
    float turn = interleaved_rank(), hidden = 0.0;
    vec2 way = vec2(cos(turn * 6.283), sin(turn * 6.283));
    for (int i = 0; i < SAMPLES; i++) {
        float share = (float(i) + 0.2 + fract(turn * 5.0)) / float(SAMPLES), reach = widest * share * share;
        way = GOLDEN_TURN * way;
        vec2 other = clamp(floor(pixel + way * (reach * pixels_per_metre + 1.5)) + 0.5, vec2(0.5), view_size - 0.5);
        vec3 offset = position_at(other) - position;
        float gap = length(offset) + 0.001 * ahead;
        hidden += max((dot(offset, normal) - 0.001 * ahead) / gap - 0.12, 0.0) * clamp(2.0 - gap / (1.5 * reach + 0.35), 0.0, 1.0);
    }
    float open = 1.0 - 2.7 * hidden / float(SAMPLES);
#ifdef ROOMS
    if (is_indoors_at(uv)) {
        // A room has dark corners of its own.
        vec3 to_light = unpack_way(textureLod(gbuffer_finish, uv, 0.0).w);
        open = (0.3 + 0.7 * open) * unshadowed(position, normal, to_light, fract(turn * 5.0) + 1.0 / 32.0);
    }
#endif
    // The sky has no normal but what an earlier frame left.
    if (ahead > FARTHEST_STORED_M) open = 1.0;
    colour = vec4(vec3(pow(max(open, 0.08), strength)), min(ahead, FARTHEST_STORED_M));
}
