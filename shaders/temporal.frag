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

// With 1 in alpha for a mover.
out vec4 colour;

// The new frame's share, and how many deviations the history may be off: at rest, and when moving by a pixel or more.
const vec2 SHARES = vec2(0.08, 0.15), LEEWAY = vec2(2.0, 1.1);

vec3 compressed(vec3 light) {
    light = max(light, 0.0) * exposure;
    return light / (1.0 + max(light.r, max(light.g, light.b)));
}

vec3 compressed_at(vec2 pixel) {
    return compressed(textureLod(source, pixel / view_size, 0.0).rgb);
}

// With 1 in z for a mover. An edge goes with the nearer of its two sides.
vec3 pixels_moved(vec2 pixel, vec2 outward) {
    vec3 nearest = vec3(pixel, 0.0);
    for (int i = 0; i < 2; i++) {
        vec2 other = pixel + outward * float(2 * i - 1);
        float stored = textureLod(depth, other / view_size, 0.0).r;
        nearest = stored > nearest.z ? vec3(other, stored) : nearest;
    }
    vec3 position = pixel_ray(nearest.xy) * view_near / max(nearest.z, view_near * 1e-6);
    vec4 own = textureLod(motion, nearest.xy / view_size, 0.0), last = to_last_frame * vec4(position + own.xyz, 1.0);
    return vec3((last.xy / max(last.w, 1e-4) * 0.5 + 0.5) * view_size - (nearest.xy - jitter), own.w);
}

void main() {
    // Each way, the step that leaves the pixel's quad.
    vec2 pixel = gl_FragCoord.xy, outward = fract(0.5 * pixel) * 4.0 - 2.0;
    vec3 movement = pixels_moved(pixel, outward), here = compressed_at(pixel);
    vec2 moved = movement.xy, last_uv = (pixel + moved) / view_size;
    // The two neighbours in its row, and those in its column.
    mat2x3 row, column;
    row[0] = compressed_at(pixel + vec2(outward.x, 0.0));
    column[0] = compressed_at(pixel + vec2(0.0, outward.y));
#ifdef FINE_DERIVATIVES
    row[1] = here - outward.x * dFdx(here);
    column[1] = here - outward.y * dFdy(here);
#else
    row[1] = compressed_at(pixel - vec2(outward.x, 0.0));
    column[1] = compressed_at(pixel - vec2(0.0, outward.y));
#endif
    vec3 mean = 0.2 * (here + row[0] + row[1] + column[0] + column[1]);
    vec3 squares = 0.2 * (here * here + row[0] * row[0] + row[1] * row[1] + column[0] * column[0] + column[1] * column[1]);

    // A bilinear read blurs by the picture's curvature, which this frame's stands in for (Jimenez, 2016).
    vec2 blur = 0.35 * fract(moved) * (1.0 - fract(moved));
    vec4 stored = textureLod(history, last_uv, 0.0);
    vec3 past = compressed(stored.rgb) - blur.x * (row[0] + row[1] - 2.0 * here) - blur.y * (column[0] + column[1] - 2.0 * here);

    float speed = min(length(moved), 1.0);
    vec3 leeway = sqrt(max(squares - mean * mean, 0.0)) * mix(LEEWAY.x, LEEWAY.y, speed) + 0.02 * mean;
    past = clamp(past, min(mean - leeway, here), max(mean + leeway, here));
    float share = last_uv == clamp(last_uv, 0.0, 1.0) ? max(mix(SHARES.x, SHARES.y, speed), least_share) : 1.0;
    // What a mover has just uncovered has no past of its own.
    share = max(share, 0.8 * (stored.a - movement.z));
    vec3 blend = clamp(mix(past, here, share), 0.0, 0.995);
    colour = vec4(blend / ((1.0 - max(blend.r, max(blend.g, blend.b))) * exposure), movement.z);
}
