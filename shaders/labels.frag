// What each pixel shows and how far ahead it is, both as the four bytes of a word, lowest first.

#include "lib/depth.glsl"
#include "lib/surface.glsl"
#include MATERIAL

layout(location = 0) out vec4 object;
layout(location = 1) out vec4 metres;

vec4 bytes(uint word) {
    return vec4(uvec4(word) >> uvec4(0u, 8u, 16u, 24u) & 255u) / 255.0;
}

void main() {
    write_depth();
#ifdef MATTE
    // The shade under a vehicle is the road's.
    discard;
#endif
#ifdef CUTOUT
    if (surface().cover < 0.5) discard;
#endif
    object = bytes(corner.object);
    metres = bytes(floatBitsToUint(dot(corner.position, view_axes[2])));
}
