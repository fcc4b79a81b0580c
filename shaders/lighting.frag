// Lights the G-buffer: the sky, the sun or moon, then the scene's lights; and adds haze.

#include "lib/atmosphere.glsl"
#include "lib/film.glsl"
#include "lib/gbuffer.glsl"
#include "lib/lights.glsl"
#include "lib/shadow.glsl"

uniform sampler2D first;
uniform sampler2D second;
uniform sampler2D depth;
uniform sampler2D occlusion;
// From 0 to 1 in a city at night.
steady float lamplight;

out vec4 colour;

struct Spot {
    vec3 albedo;
    vec3 normal;
    vec3 to_eye;
    float exponent;
    float shine;
};

// Lambert, and Blinn-Phong normalised so that a tighter highlight is brighter (Hoffman, 2010).
vec3 reflected(Spot spot, vec3 to_light) {
    // The cosine to the halfway vector is `rise` over `reach`.
    float lit = dot(spot.normal, to_light), rise = max(lit + dot(spot.normal, spot.to_eye), 1e-4);
    float reach = sqrt(max(2.0 + 2.0 * dot(to_light, spot.to_eye), rise * rise));
    // Schlick's fraction stands in for the power, which is dear on a software rasteriser (Schlick, 1994).
    float lobe = rise / (rise + 0.25 * spot.exponent * (reach - rise));
    lobe *= lobe;
    return (spot.albedo + spot.shine * lobe * lobe) * max(lit, 0.0);
}

// `place` is the light's position and 1 over its range to the fourth; `light` its colour and the cone's sharpness.
vec3 local_light(Spot spot, vec3 position, vec4 place, vec4 light, vec4 cone) {
    vec3 offset = place.xyz - position;
    float squared = dot(offset, offset);
    vec3 to_light = offset * inversesqrt(squared + 1e-6);
    // Inverse square, eased to nothing at the light's range (Karis, 2013).
    float near = clamp(1.0 - squared * squared * place.w, 0.0, 1.0);
    float aimed = clamp(dot(to_light, cone.xyz) * light.w + cone.w, 0.0, 1.0);
    return light.rgb * reflected(spot, to_light) * (near * near * aimed * aimed / (squared + 5.0));
}

#ifdef LIGHTS
uniform int directional_lights;
steady vec3 cluster_grid;
// The first slice's depth in metres, and the slices for each doubling of depth.
steady vec2 cluster_slicing;

vec3 scene_lights(Spot spot, vec3 position, float ahead) {
    float slice = log2(max(ahead / cluster_slicing.x, 1.0)) * cluster_slicing.y;
    vec3 cluster = min(floor(vec3(gl_FragCoord.xy / view_size * cluster_grid.xy, slice)), cluster_grid - 1.0);
    vec2 span = entry((cluster.z * cluster_grid.y + cluster.y) * cluster_grid.x + cluster.x).xy;
    vec3 sum = vec3(0.0);
    // A software rasteriser runs a loop's body once more after a test at its top. An empty cluster has a dark light.
    do {
#ifdef CONES
        sum += local_light(spot, position, entry(span.x), entry(span.x + 1.0), entry(span.x + 2.0));
#else
        sum += local_light(spot, position, entry(span.x), vec4(entry(span.x + 1.0).rgb, 0.0), vec4(0.0, 0.0, 0.0, 1.0));
#endif
        span.x += 3.0;
    } while (span.x < span.y);
#ifdef DIRECTIONAL_LIGHTS
    float start = cluster_grid.x * cluster_grid.y * cluster_grid.z + 3.0;
    for (float i = start; i < start + float(2 * directional_lights); i += 2.0) {
        sum += entry(i + 1.0).rgb * reflected(spot, entry(i).xyz);
    }
#endif
    return sum;
}
#endif

#ifdef TORCH
// The three entries of the spot light that casts a shadow.
uniform mat4 torch;
uniform mat4 torch_space;
uniform sampler2DShadow torch_map;

vec3 torchlight(Spot spot, vec3 position) {
    vec4 at = torch_space * vec4(position + spot.normal * (0.01 + 0.006 * distance(position, torch[0].xyz)), 1.0);
    float lit = texture(torch_map, vec3(at.xy * 0.5 + 0.5 * at.w, at.z * 1.002) / max(at.w, 1e-4));
    return local_light(spot, position, torch[0], torch[1], torch[2]) * lit;
}
#endif

void main() {
    // On a software rasteriser `texelFetch` costs more, for it works out a level's size lane by lane.
    vec2 uv = gl_FragCoord.xy / view_size;
    float stored = texture(depth, uv).r;
    vec4 a = texture(first, uv), b = texture(second, uv);
#ifndef DEPTH_TESTED
    if (stored == 0.0) discard;
#endif
    float ahead = view_near / stored, gloss = b.z;
    vec3 position = pixel_ray(gl_FragCoord.xy) * ahead;
    float range = length(position);

    float mirror = gloss * gloss * gloss * gloss, head_on = 0.03 + 0.2 * mirror * mirror;
    // 2 to the power 2 + 9 * gloss, within 4%.
    float exponent = 1.1892 + gloss * (0.8827 + 0.5217 * gloss);
    exponent *= exponent;
    exponent *= exponent;
    exponent *= exponent;
    vec3 albedo = a.rgb * a.rgb;
    // What is mirrored is not there to be scattered.
    Spot spot = Spot(albedo * (1.0 - head_on), unpack_normal(b.xy), position * (-1.0 / range), exponent, head_on * (exponent + 8.0) * 0.1);

    // Schlick's approximation of how glancing light is mirrored.
    float glance = 1.0 - max(dot(spot.normal, spot.to_eye), 0.0), glance2 = glance * glance;
    float mirrored = mirror * mix(head_on, 1.0, glance2 * glance2 * glance);
    vec3 bounce = reflect(-spot.to_eye, spot.normal);
    // Low down, glass mirrors a made-up row of buildings, which is taller the nearer the ground it is.
    float bearing = floor((bounce.x - bounce.y) * 9.0 + dot(view_eye.xy + position.xy, vec2(0.0625))), house = fract(bearing * bearing * 0.137);
    float skyline = (0.05 + 0.5 * house) / (1.0 + max(view_eye.z + position.z - fog_shape.w, 0.0) * 0.025);
    vec3 surroundings = mix(ambient_down * (0.4 + fract(house * 7.0)), sky_colour(bounce), smoothstep(-0.03, 0.03, bounce.z - skyline));

    // Walls that face away from the sun see the sunlit ones opposite.
    float sunward = dot(spot.normal.xy, sun_direction.xy);
    vec3 ambient = mix(ambient_down, ambient_up, 0.5 + 0.5 * spot.normal.z) * (1.0 + 0.18 * sunward) + key_light * 0.035 * max(-sunward, 0.0);
#ifdef LAMPLIGHT
    // After dark, the streets' own light comes back from below.
    ambient += vec3(0.05, 0.03, 0.014) * lamplight * (1.0 - spot.normal.z) / (1.0 + max(view_eye.z + position.z - fog_shape.w, 0.0) * 0.04);
#endif
    float open = a.a;
#ifdef AO
    open *= textureLod(occlusion, uv, 0.0).r;
#endif
    vec3 light = mix(albedo * ambient, surroundings, mirrored) * open + albedo * b.w * b.w * BRIGHTEST_GLOW;
    // No sun reaches where next to no sky does, as in a cave, even while shadows are off.
    float exposed = clamp(3.0 * a.a - 0.12, 0.0, 0.7 + 0.3 * open);
    light += key_light * reflected(spot, key_direction) * sunlit(position, spot.normal, key_direction) * exposed;
#ifdef LIGHTS
    light += scene_lights(spot, position, ahead);
#endif
#ifdef TORCH
    light += torchlight(spot, position);
#endif
    float haze = fog_share(position, range);
    colour = recorded(mix(light, haze_colour(-spot.to_eye, haze), haze));
}
