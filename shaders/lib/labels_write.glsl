// Stores what a pixel shows and how far ahead it is, both as the four bytes of a word, lowest first.
// Define FIRST_LABEL and SECOND_LABEL as the places of the two outputs.

#include "lib/surface.glsl"

#ifdef LABELS
layout(location = FIRST_LABEL) out vec4 stored_object;
layout(location = SECOND_LABEL) out vec4 stored_metres;

vec4 word_bytes(uint word) {
    return vec4(uvec4(word) >> uvec4(0u, 8u, 16u, 24u) & 255u) / 255.0;
}

void store_labels() {
    stored_object = word_bytes(corner.object);
    stored_metres = word_bytes(floatBitsToUint(dot(corner.position, view_axes[2])));
}
#endif
