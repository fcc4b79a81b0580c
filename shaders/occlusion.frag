// Ambient occlusion at half size, from a spiral of neighbours in the depth buffer (after McGuire et al., 2012).
// With SMOOTH it is the blur that follows, which hides the spiral's turning.

#include "lib/gbuffer.glsl"
#include "lib/view.glsl"

uniform sampler2D depth;
uniform sampler2D second;
uniform sampler2D noisy;
steady float strength;

// The share of light that arrives, and the distance ahead.
out vec4 colour;

const int SAMPLES = 12;

vec3 position_at(ivec2 pixel) {
    return pixel_ray(vec2(pixel) + 0.5) * view_near / max(texelFetch(depth, pixel, 0).r, 2e-6);
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
#ifdef SMOOTH
    float own = texelFetch(noisy, here, 0).g;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        vec2 other = texelFetch(noisy, clamp(here + ivec2(i & 3, i >> 2) - 2, ivec2(0), textureSize(noisy, 0) - 1), 0).rg;
        sum += vec2(other.r, 1.0) * max(1.0 - 9.0 * abs(other.g - own) / own, 0.001);
    }
    colour = vec4(pow(max(sum.x / sum.y, 0.001), strength), own, 0.0, 1.0);
#else
    ivec2 last = ivec2(view_size) - 1, pixel = min(here * 2, last);
    vec3 position = position_at(pixel), normal = unpack_normal(texelFetch(second, pixel, 0).xy);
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
    colour = vec4(max(1.0 - 2.8 * hidden / float(SAMPLES), 0.1), ahead, 0.0, 1.0);
#endif
}
