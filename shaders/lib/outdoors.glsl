// The light in the open air, but for the sun's and the moon's.

#include "lib/ambient.glsl"
#include "lib/reflectance.glsl"
#include "lib/scene_lights.glsl"

// From 0 to 1 in a city at night.
steady float lamplight;

// Low down, glass mirrors a made-up row of buildings, which is taller the nearer the ground it is.
vec3 mirror_image(Brdf brdf, vec3 position) {
    vec3 bounce = reflect(-brdf.to_eye, brdf.normal);
    float bearing = floor((bounce.x - bounce.y) * 9.0 + dot(view_eye.xy + position.xy, vec2(0.0625))), house = fract(bearing * bearing * 0.137);
    // On a curved panel the houses would look like the grain of wood, and on a wet street they would miss the real ones.
    float level = max(brdf.normal.z, 0.0) * (1.0 - brdf.clear_coat), variety = 1.0 - brdf.clear_coat - level;
    float edge = 0.03 + brdf.roughness * brdf.roughness + 0.15 * level;
    float skyline = (0.3 - 0.19 * level + 0.5 * variety * (house - 0.5)) / (1.0 + max(view_eye.z + position.z - fog_shape.w, 0.0) * 0.025);
    return mix(ambient_down * (0.9 + variety * (fract(house * 7.0) - 0.5)), sky_colour(bounce), smoothstep(-edge, edge, bounce.z - skyline));
}

vec3 sky_light(Brdf brdf, vec3 position) {
    vec3 share = ambient_share(dot(position, view_axes[2])), ambient = street_ambient(brdf.normal) * share;
    // A leaf has the sky behind it too, and the sunlight that the leaves around it pass on.
    ambient += THROUGH_A_LEAF * (0.4 * ambient_up + 0.05 * key_light) * (brdf.translucency * share.g);
#ifdef LAMPLIGHT
    // After dark, the streets' own light comes back from below.
    ambient += vec3(0.012, 0.008, 0.0045) * lamplight * (1.0 - brdf.normal.z) / (1.0 + max(view_eye.z + position.z - fog_shape.w, 0.0) * 0.04);
#endif
    float blur = min(1.7 * brdf.roughness, 1.0);
#ifndef TRACED_REFLECTIONS
    // A coat is sharp, and what lies under it is not.
    vec4 layers = mirrored_layers(brdf);
    blur *= layers.g / (layers.g + layers.a + 1e-6);
#endif
    return mix(brdf.diffuse * ambient, mix(mirror_image(brdf, position) * min(0.3 + share.b, 1.0), ambient, blur * blur), mirrored_share(brdf));
}
