// What a vertex shader hands to a material, whatever the mesh's layout. Define VARYING as `in` or `out` first.

#include "lib/srgb.glsl"

VARYING Corner {
    // From the eye, and from the mesh's origin.
    vec3 position;
    vec3 local;
    vec3 normal;
    vec2 uv;
    // Linear colour, and openness to the sky.
    vec4 colour;
    // The vertex's eight material bytes, each over 255.
    flat vec4 detail;
    flat vec4 shape;
#ifdef LABELS
    flat uint object;
#endif
} CORNER;
