// A lens and its glare, which falls off as the cube of the distance from it, added to the picture.

#include "lib/gbuffer_read.glsl"

in vec2 within;
flat in vec3 light;
flat in float rim;
flat in float glow_depth;

out vec4 colour;

void main() {
#ifdef ROOMS
    // The lamps that glow are all outdoors.
    vec2 uv = gl_FragCoord.xy / view_size;
    if (is_indoors_at(uv) && textureLod(depth, uv, 0.0).r > glow_depth) discard;
#endif
    float near = inversesqrt(1.0 + dot(within, within));
    colour = vec4(light * max(near * near * near - rim, 0.0), 0.0);
}
