// A bright core in a faint halo, added to the picture.

#include "lib/film.glsl"

in vec2 within;
flat in vec3 light;

out vec4 colour;

void main() {
    float near = max(1.0 - dot(within, within), 0.0), core = near * near * near * near;
    colour = overlaid(light * (core * core + 0.08 * near * near), 0.0);
}
