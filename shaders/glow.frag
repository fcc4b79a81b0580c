// A bright core in a faint halo, added to the picture.

#include "lib/film.glsl"
#include "lib/gbuffer.glsl"

uniform sampler2D first;
uniform sampler2D depth;

in vec2 within;
flat in vec3 light;
flat in float glow_depth;

out vec4 colour;

void main() {
#ifdef ROOMS
    // The lamps that glow are all outdoors.
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (is_indoors(texelFetch(first, pixel, 0)) && texelFetch(depth, pixel, 0).r > glow_depth) discard;
#endif
    float near = max(1.0 - dot(within, within), 0.0), core = near * near * near * near;
    colour = overlaid(light * (core * core + 0.08 * near * near), 0.0);
}
