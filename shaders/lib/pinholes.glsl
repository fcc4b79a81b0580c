// Where an edge meets the middle of another, one view in many sees between them. In a mean, that would be a speck.

#include "lib/gbuffer_read.glsl"

float depth_of(vec2 pixel) {
    return textureLod(depth, pixel / view_size, 0.0).r;
}

// The pixel itself, or its neighbour if it looks through a hole in a flat surface.
vec2 past_pinhole(vec2 pixel) {
    const vec2 RIGHT = vec2(1.0, 0.0), UP = vec2(0.0, 1.0);
    // Depth changes evenly across a plane.
    float across = depth_of(pixel - RIGHT) + depth_of(pixel + RIGHT), upright = depth_of(pixel - UP) + depth_of(pixel + UP);
    float missing = across - 2.0 * depth_of(pixel);
    return missing > 0.01 * across && abs(across - upright) < 0.002 * across ? pixel + RIGHT : pixel;
}
