// A line, where nothing stands before it.

#include "lib/film.glsl"

uniform sampler2D depth;

in vec3 ink;

out vec4 colour;

void main() {
    if (texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r > gl_FragCoord.z * 1.02) discard;
    colour = recorded(ink);
}
