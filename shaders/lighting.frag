// Lights the G-buffer: the sky, the sun or moon, then the scene's lights; and adds haze.
// With ROOMS, what is indoors has its room's light in place of all but the sun and the torch.

#include "lib/film.glsl"
#include "lib/gbuffer.glsl"
#include "lib/outdoors.glsl"
#include "lib/shadow.glsl"

uniform sampler2D first;
uniform sampler2D second;
uniform sampler2D third;
uniform sampler2D depth;
uniform sampler2D occlusion;

out vec4 colour;

// A torch is this much dimmer indoors, where all is near.
const float TORCH_INDOORS = 0.2;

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
    float ahead = view_near / stored;
    vec3 position = pixel_ray(gl_FragCoord.xy) * ahead;
    float range = length(position);
    Spot spot = spot_of(a.rgb * a.rgb, unpack_normal(b.xy), b.z, position * (-1.0 / range));

    bool is_outdoors = true;
#ifdef ROOMS
    is_outdoors = !is_indoors(a);
#endif
    float unoccluded = 1.0;
#ifdef AO
    unoccluded = textureLod(occlusion, uv, 0.0).r;
#endif
    float open = a.a * unoccluded;
    vec3 light = sky_light(spot, position) * open + spot.albedo * b.w * b.w * BRIGHTEST_GLOW;
#ifdef LIGHTS
    light += scene_lights(spot, position, ahead, is_outdoors);
#endif
    // No sun reaches where next to no sky does, as in a cave, even while shadows are off.
    float exposed = clamp(3.0 * a.a - 0.12, 0.0, 0.7 + 0.3 * open);
    float haze = fog_share(position, range), torch_share = 1.0, sun = sunlit(position, spot.normal, key_direction);
#ifdef ROOMS
    vec4 room = texture(third, uv);
    if (!is_outdoors) {
        light = room.rgb * unoccluded;
        exposed = room.a;
        // One lit texel of the shadow map, which gives a quarter at most, is a pinhole between triangles.
        sun = clamp(1.6 * sun - 0.4, 0.0, 1.0);
        haze = 0.0;
        torch_share = TORCH_INDOORS;
    }
#endif
    light += key_light * reflected(spot, key_direction) * sun * exposed;
#ifdef TORCH
    light += torchlight(spot, position) * torch_share;
#endif
    colour = recorded(mix(light, haze_colour(-spot.to_eye, haze), haze));
}
