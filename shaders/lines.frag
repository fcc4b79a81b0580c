// A line, where nothing stands before it.

#include "lib/film.glsl"

uniform sampler2D depth;

in vec3 ink;

out vec4 colour;

const float INK_EXPOSURE = 0.7;

void main() {
    if (texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r > gl_FragCoord.z * 1.02) discard;
    colour = vec4(tone_mapped(ink * INK_EXPOSURE), 1.0);
}
