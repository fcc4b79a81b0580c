// A bright core in a faint halo, added to the picture.

#include "lib/gbuffer_read.glsl"

in vec2 within;
flat in vec3 light;
flat in float glow_depth;

out vec4 colour;

void main() {
#ifdef ROOMS
    // The lamps that glow are all outdoors.
    vec2 uv = gl_FragCoord.xy / view_size;
    if (is_indoors_at(uv) && textureLod(depth, uv, 0.0).r > glow_depth) discard;
#endif
    float near = max(1.0 - dot(within, within), 0.0), core = near * near * near * near;
    colour = vec4(light * (core * core + 0.08 * near * near), 0.0);
}
