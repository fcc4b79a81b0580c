// Lights the G-buffer: the sky, the sun or moon, then the scene's lights; and adds haze.
// With ROOMS, what is indoors has its room's light in place of all but the sun and the torch.

#include "lib/gbuffer_read.glsl"
#include "lib/outdoors.glsl"
#include "lib/shadow.glsl"
#include "lib/traced_sky_light.glsl"

uniform sampler2D occlusion;

out vec4 colour;

// A torch is this much dimmer indoors, where all is near.
const float TORCH_INDOORS = 0.2;

#ifdef TORCH
// The three entries of the spot light that casts a shadow.
uniform mat4 torch;
uniform mat4 torch_space;
uniform sampler2DShadow torch_map;

vec3 torchlight(Brdf brdf, vec3 position) {
    vec4 at = torch_space * vec4(position + brdf.normal * (0.01 + 0.006 * distance(position, torch[0].xyz)), 1.0);
    float lit = texture(torch_map, vec3(at.xy * 0.5 + 0.5 * at.w, at.z * 1.002) / max(at.w, 1e-4));
    return local_light(brdf, position, torch[0], torch[1], torch[2]) * lit;
}
#endif

// The triangle's own normal, or else the surface's, at an edge in the picture. A leaf's is that of its sunny side.
vec3 facet_normal(vec3 position, Brdf brdf) {
    vec3 facet = normalize(cross(dFdx(position), dFdy(position)));
    facet = dot(facet, brdf.to_eye) > 0.1 ? facet : brdf.normal;
    return brdf.translucency > 0.0 && dot(facet, key_direction) < 0.0 ? -facet : facet;
}

void main() {
    vec2 uv = gl_FragCoord.xy / view_size;
    float ahead = ahead_at(uv);
    vec3 position = pixel_ray(gl_FragCoord.xy) * ahead;
    float range = length(position);
    Surface found = surface_at(uv);
    Brdf brdf = brdf_of(found, position * (-1.0 / range));

    bool is_outdoors = true;
#ifdef ROOMS
    is_outdoors = !is_indoors_at(uv);
#endif
    float unoccluded = 1.0;
#ifdef AO
    unoccluded = textureLod(occlusion, uv, 0.0).r;
#endif
    float open = found.openness * unoccluded;
#ifdef PATH_TRACED
    vec3 light = traced_sky_light(brdf, position, open);
#else
    vec3 light = sky_light(brdf, position) * open;
#endif
    light += found.albedo * found.glow * found.glow * BRIGHTEST_GLOW;
#ifdef LIGHTS
    light += scene_lights(brdf, position, ahead, is_outdoors) * traced_lamp_share();
#endif
    // No sun reaches where next to no sky does, as in a cave, even while shadows are off.
    float exposed = clamp(3.0 * found.openness - 0.12, 0.0, 0.7 + 0.3 * open);
    float haze = fog_share(position, range) * fog_reach(found.openness), torch_share = 1.0, sun = sunlit(position, facet_normal(position, brdf), key_direction);
#ifdef PATH_TRACED_SHADOWS
    sun = traced_here(traced_shadows).a;
    // A card of leaves stands for a depth of them, which rays do not see.
    exposed = brdf.translucency > 0.0 ? exposed : 1.0;
#endif
#ifdef ROOMS
    vec4 room = textureLod(gbuffer_room_light, uv, 0.0);
    if (!is_outdoors) {
        light = traced_room_light(brdf, room.rgb * unoccluded);
        exposed = room.a;
#ifndef PATH_TRACED_SHADOWS
        // One lit texel of the shadow map, which gives a quarter at most, is a pinhole between triangles.
        sun = clamp(1.6 * sun - 0.4, 0.0, 1.0);
#endif
        torch_share = TORCH_INDOORS;
    }
#endif
    light += key_light * reflected(brdf, key_direction) * sun * exposed * (1.0 - found.self_shadow);
#ifdef SHADOWS
    light += key_light * (coat_glint(brdf, key_direction) * sun * exposed);
#endif
#ifdef TORCH
    light += torchlight(brdf, position) * torch_share;
#endif
#ifndef DEPTH_TESTED
    // It comes last, since there are no derivatives after it.
    if (textureLod(depth, uv, 0.0).r == 0.0) discard;
#endif
    colour = stored_light(mix(light, haze_colour(-brdf.to_eye, haze), haze));
}
