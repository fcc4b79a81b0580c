// Stores a triangle's corners. The material is here only to declare its uniforms.

#include "lib/surface.glsl"
#include MATERIAL

flat in mat3 places;

out vec4 first;
out vec4 second;
out vec4 third;

void main() {
    first = vec4(places[0], 1.0);
    second = vec4(places[1], 1.0);
    third = vec4(places[2], 1.0);
}
