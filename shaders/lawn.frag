// The ground from straight above: its colour, and how tall the grass on it grows. That is −1 in a room.

#include "lib/surface.glsl"
#include MATERIAL

out vec4 colour;

void main() {
#ifdef ROOM
    colour = vec4(-1.0);
#else
    Surface found = surface();
    colour = vec4(found.albedo, min(found.grass, 2.0));
#endif
}
