// The light in the open air, but for the sun's and the moon's.

#include "lib/ambient.glsl"
#include "lib/lights.glsl"
#include "lib/reflectance.glsl"

// From 0 to 1 in a city at night.
steady float lamplight;

// Low down, glass mirrors a made-up row of buildings, which is taller the nearer the ground it is.
vec3 mirror_image(Brdf brdf, vec3 position) {
    vec3 bounce = reflect(-brdf.to_eye, brdf.normal);
    float bearing = floor((bounce.x - bounce.y) * 9.0 + dot(view_eye.xy + position.xy, vec2(0.0625))), house = fract(bearing * bearing * 0.137);
    float skyline = (0.05 + 0.5 * house) / (1.0 + max(view_eye.z + position.z - fog_shape.w, 0.0) * 0.025);
    return mix(ambient_down * (0.4 + fract(house * 7.0)), sky_colour(bounce), smoothstep(-0.03, 0.03, bounce.z - skyline));
}

vec3 sky_light(Brdf brdf, vec3 position) {
    vec3 share = ambient_share(dot(position, view_axes[2])), ambient = street_ambient(brdf.normal) * share;
    // A leaf has the sky behind it too, and the sunlight that the leaves around it pass on.
    ambient += THROUGH_A_LEAF * (0.4 * ambient_up + 0.05 * key_light) * (brdf.translucency * share.g);
#ifdef LAMPLIGHT
    // After dark, the streets' own light comes back from below.
    ambient += vec3(0.012, 0.008, 0.0045) * lamplight * (1.0 - brdf.normal.z) / (1.0 + max(view_eye.z + position.z - fog_shape.w, 0.0) * 0.04);
#endif
    float blur = min(2.1 * brdf.roughness, 1.0);
#ifndef TRACED_REFLECTIONS
    // A coat is sharp, and what lies under it is not.
    vec4 layers = mirrored_layers(brdf);
    blur *= layers.g / (layers.g + layers.a + 1e-6);
#endif
    return mix(brdf.diffuse * ambient, mix(mirror_image(brdf, position) * min(0.3 + share.b, 1.0), ambient, blur * blur), mirrored_share(brdf));
}

#ifdef LIGHTS
uniform int directional_lights;
steady vec3 cluster_grid;
// The first slice's depth in metres, and the slices for each doubling of depth.
steady vec2 cluster_slicing;

// For what is indoors it stops at the first, to save time.
vec3 scene_lights(Brdf brdf, vec3 position, float ahead, bool is_outdoors) {
    float slice = log2(max(ahead / cluster_slicing.x, 1.0)) * cluster_slicing.y;
    vec3 cluster = min(floor(vec3(gl_FragCoord.xy / view_size * cluster_grid.xy, slice)), cluster_grid - 1.0);
    vec2 span = entry((cluster.z * cluster_grid.y + cluster.y) * cluster_grid.x + cluster.x).xy;
    vec3 sum = vec3(0.0);
    // A software rasteriser runs a loop's body once more after a test at its top. An empty cluster has a dark light.
    do {
#ifdef CONES
        sum += local_light(brdf, position, entry(span.x), entry(span.x + 1.0), entry(span.x + 2.0));
#else
        sum += local_light(brdf, position, entry(span.x), vec4(entry(span.x + 1.0).rgb, 0.0), vec4(0.0, 0.0, 0.0, 1.0));
#endif
        span.x += 3.0;
    } while (span.x < span.y && is_outdoors);
#ifdef DIRECTIONAL_LIGHTS
    float start = cluster_grid.x * cluster_grid.y * cluster_grid.z + 3.0;
    for (float i = start; i < start + float(2 * directional_lights); i += 2.0) {
        sum += entry(i + 1.0).rgb * reflected(brdf, entry(i).xyz);
    }
#endif
    return sum;
}
#endif
