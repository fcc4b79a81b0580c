// The mean of the 16 nearest texels of sky light, as far as they lie in this one's plane.

#include "lib/ambient.glsl"
#include "lib/gbuffer_read.glsl"

uniform sampler2D noisy;

out vec4 colour;

void main() {
    vec2 here = floor(gl_FragCoord.xy), texel = traced_texel_size(), pixel = traced_pixel(here);
    vec4 own = textureLod(noisy, (here + 0.5) * texel, 0.0), sum = vec4(own.rgb, 1.0) * 0.01;
    vec3 normal = normal_at(pixel / view_size), ray = pixel_ray(pixel);
    // How far along the normal a ray has gone at 1 m ahead, and what a texel's step adds to that.
    float facing = dot(ray, normal), strictness = 1.0 / (0.25 + 0.02 * own.a);
    vec2 slope = vec2(dot(view_axes[0], normal), dot(view_axes[1], normal)) * 8.0 / view_size;
    for (int i = 0; i < 16; i++) {
        vec2 offset = vec2(i & 3, i >> 2) - 2.0;
        vec4 other = textureLod(noisy, (here + offset + 0.5) * texel, 0.0);
        float off_plane = abs((facing + dot(slope, offset)) * other.a - facing * own.a);
        sum += vec4(other.rgb, 1.0) * clamp(2.0 - 2.0 * off_plane * strictness, 0.0, 1.0);
    }
    colour = vec4(sum.rgb / sum.a, own.a);
}
