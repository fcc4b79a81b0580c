// Depth alone, with a cut-out material's holes.

#include "lib/surface.glsl"
#include MATERIAL

void main() {
#ifdef CUTOUT
    if (surface().cover < 0.5) discard;
#endif
}
