// The ground from straight above: its colour, and how tall the grass on it grows.

#include "lib/surface.glsl"
#include MATERIAL

out vec4 colour;

void main() {
    Surface found = surface();
    colour = vec4(found.albedo, min(found.grass, 2.0));
}
