// A geometry shader's triangle, and its number among all that `render/still/capture.rs` draws.

layout(triangles) in;

#ifndef LABELS
#define LABELS
#endif
#define VARYING in
#define CORNER corners[]
#include "lib/varyings.glsl"

// As in `lib/varyings.glsl`.
out Corner {
    vec3 position;
    vec3 local;
    vec3 normal;
    vec2 uv;
    vec4 colour;
    flat vec4 detail;
    flat vec4 shape;
    flat uint object;
} corner;

uniform int first_triangle;
// The triangles in each instance, whose `object` is its number; 0 if there are no instances.
uniform int instance_stride;
uniform vec2 target_size;

// In a table with rows of 1,024.
ivec2 place_in_table() {
    int number = first_triangle + int(corners[0].object) * instance_stride + gl_PrimitiveIDIn;
    return ivec2(number & 1023, number >> 10);
}

vec4 at_pixel(vec2 pixel) {
    return vec4(2.0 * pixel / target_size - 1.0, 0.5, 1.0);
}
