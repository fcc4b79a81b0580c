// Turns each triangle into one point that carries its corners.

#include "lib/still_triangle.glsl"

layout(points, max_vertices = 1) out;

flat out mat3 places;

void main() {
    places = mat3(corners[0].position, corners[1].position, corners[2].position);
    gl_Position = at_pixel(vec2(place_in_table()) + 0.5);
    EmitVertex();
}
