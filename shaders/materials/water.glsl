// Three layers of ripples that drift across one another. They flatten with distance, where they would shimmer.
// shape: how sheltered the water is.

#include "lib/hash.glsl"

Surface surface() {
    vec2 world = view_eye.xy + corner.position.xy;
    vec2 turned = vec2(world.x + world.y, world.y - world.x);
    float range = length(corner.position), calm = 1.0 / (1.0 + range / 90.0);
    vec2 slope = value_noise(world * vec2(0.0625, 0.125) + view_clock * vec2(0.05, 0.12)).yz * 0.06 / (1.0 + range / 900.0);
    slope += value_noise(turned * vec2(0.25, 0.5) - view_clock * vec2(0.2, 0.45)).yz * 0.11 * sqrt(calm);
    slope += value_noise(world * vec2(2.0, 1.5) + view_clock * vec2(0.9, -0.5)).yz * 0.09 * calm;
    slope *= 1.0 - 0.45 * corner.shape.x;
#ifdef STILL
    // A pond is sheltered.
    slope *= 0.3;
#endif
    return Surface(corner.colour.rgb, normalize(vec3(slope, 1.0)), 0.45 + 0.45 * calm, 0.0, 1.0, 1.0, 0.0);
}
