// Blends a frame into those before it. What the history has that the frame's neighbourhood does not is clipped away
// (Salvi, 2016). Colours are compressed first, so that one glint does not outweigh a pixel's other samples.

#include "lib/gbuffer_read.glsl"

uniform sampler2D source;
uniform sampler2D history;
uniform sampler2D motion;
// From this frame's space to the last one's clip space, with no jitter.
steady mat4 to_last_frame;
steady vec2 jitter;
// The new frame's share while the history is short.
steady float least_share;
steady float exposure;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 next_history;

// The new frame's share, and how many deviations the history may be off: at rest, and when moving by a pixel or more.
const vec2 SHARES = vec2(0.08, 0.15), LEEWAY = vec2(2.0, 1.1);

vec3 compressed_at(vec2 pixel) {
    vec3 light = max(textureLod(source, pixel / view_size, 0.0).rgb, 0.0) * exposure;
    return light / (1.0 + max(light.r, max(light.g, light.b)));
}

// With 1 in z for a mover. An edge goes with the nearer of its two sides.
vec3 pixels_moved(vec2 pixel) {
    vec3 nearest = vec3(pixel, 0.0);
    for (int i = 0; i < 4; i++) {
        vec2 other = pixel + (vec2(i & 1, i >> 1) * 2.0 - 1.0);
        float stored = textureLod(depth, other / view_size, 0.0).r;
        nearest = stored > nearest.z ? vec3(other, stored) : nearest;
    }
    vec3 position = pixel_ray(nearest.xy) * view_near / max(nearest.z, view_near * 1e-6);
    vec4 own = textureLod(motion, nearest.xy / view_size, 0.0), last = to_last_frame * vec4(position + own.xyz, 1.0);
    return vec3((last.xy / max(last.w, 1e-4) * 0.5 + 0.5) * view_size - (nearest.xy - jitter), own.w);
}

void main() {
    vec3 movement = pixels_moved(gl_FragCoord.xy);
    vec2 pixel = gl_FragCoord.xy, moved = movement.xy, last_uv = (pixel + moved) / view_size;
    vec3 here = compressed_at(pixel);
    vec3 left = compressed_at(pixel - vec2(1.0, 0.0)), right = compressed_at(pixel + vec2(1.0, 0.0));
    vec3 below = compressed_at(pixel - vec2(0.0, 1.0)), above = compressed_at(pixel + vec2(0.0, 1.0));
    vec3 mean = 0.2 * (here + left + right + below + above);
    vec3 squares = 0.2 * (here * here + left * left + right * right + below * below + above * above);

    // A bilinear read blurs by the picture's curvature, which this frame's stands in for (Jimenez, 2016).
    vec2 blur = 0.35 * fract(moved) * (1.0 - fract(moved));
    vec4 stored = textureLod(history, last_uv, 0.0);
    vec3 past = stored.rgb - blur.x * (left + right - 2.0 * here) - blur.y * (below + above - 2.0 * here);

    float speed = min(length(moved), 1.0);
    vec3 leeway = sqrt(max(squares - mean * mean, 0.0)) * mix(LEEWAY.x, LEEWAY.y, speed) + 0.02 * mean;
    past = clamp(past, min(mean - leeway, here), max(mean + leeway, here));
    float share = last_uv == clamp(last_uv, 0.0, 1.0) ? max(mix(SHARES.x, SHARES.y, speed), least_share) : 1.0;
    // What a mover has just uncovered has no past of its own.
    share = max(share, 0.8 * (stored.a - movement.z));
    vec3 blend = clamp(mix(past, here, share), 0.0, 0.995);
    next_history = vec4(blend, movement.z);
    colour = vec4(blend / ((1.0 - max(blend.r, max(blend.g, blend.b))) * exposure), 1.0);
}
