// The light in one room, from a `RoomLight`. `render/room.rs` sets the uniforms.

#ifdef INDOORS
#include "lib/local_light.glsl"

uniform sampler3D room_daylight;
uniform sampler3D room_lamplight;
uniform sampler2D room_contact;
steady mat4 room_layout;
steady mat4 room_colours;
// Each one's place and intensity.
steady mat4 room_lamps;
steady float room_light_entries;
// Differs between the views of a still.
steady vec3 room_dither;

// The way that the room's x points, and the eye's x and y.
#define ROOM_FRAME room_layout[0]
// A scale and a shift from the room's x and y to the volumes', and to the contact map's.
#define ROOM_TO_VOLUME room_layout[1]
#define ROOM_TO_MAP room_layout[2]
// The eye's height over the floor, the ceiling's, and how far the floor and the ceiling darken the walls.
#define ROOM_EYE_HEIGHT room_layout[3].x
#define ROOM_HEIGHT room_layout[3].y
#define ROOM_COVING room_layout[3].z
#define ROOM_SUN room_layout[3].w
#define ROOM_SKY room_colours[0].rgb
#define ROOM_GLOW room_colours[0].a
#define ROOM_DAY_BOUNCE room_colours[1].rgb
#define ROOM_LAMPS_ON room_colours[1].a
#define ROOM_LAMP room_colours[2].rgb
// What the floor does to the light that it throws up.
#define ROOM_FLOOR_TINT room_colours[3].rgb

const float ROOM_LAYERS = 8.0, BRIGHTEST_PROBE = 16.0, TALLEST_FURNITURE = 2.5;
// The mean has the direct light in it too, which the light vector also gives.
#ifdef PATH_TRACED_SCATTERING
// Rays bring the rest.
const float MEAN_SHARE = 0.2;
#else
const float MEAN_SHARE = 0.7;
#endif
// What hides a light hides some of its bounce too.
const float DIRECT_BIAS = 1.3;
const vec3 SHADE_TINT = vec3(1.2, 1.05, 0.8);
// A surface looks this many metres before itself for what darkens it.
const float CONTACT_REACH = 0.2;

vec3 to_room(vec3 position) {
    vec2 turned = vec2(dot(position.xy, ROOM_FRAME.xy), position.y * ROOM_FRAME.x - position.x * ROOM_FRAME.y);
    return vec3(turned + ROOM_FRAME.zw, position.z + ROOM_EYE_HEIGHT);
}

// The shares of bounced light, and of direct daylight, that reach a surface.
vec2 room_exposure(vec3 normal) {
    vec3 at = to_room(corner.position + normal * CONTACT_REACH);
    vec4 near = textureLod(room_contact, at.xy * ROOM_TO_MAP.xy + ROOM_TO_MAP.zw, 0.0);
    float is_under = clamp((near.y * TALLEST_FURNITURE + CONTACT_REACH - at.z) * 2.5, 0.0, 1.0);
    float coving = max(1.0 - 1.5 * min(at.z, abs(ROOM_HEIGHT - at.z)), 0.0);
    coving *= coving * coving * ROOM_COVING * (1.0 - abs(normal.z));
    float open = (1.0 - 0.85 * near.x * is_under) * (1.0 - 0.5 * min(near.z, 0.6)) * (1.0 - coving);
    return vec2(open, open * (1.0 - 0.85 * near.w * clamp(1.6 - 2.2 * at.z, 0.0, 1.0)));
}

// The light vector, and the mean light.
vec4 probe(sampler3D volume, vec3 at) {
    vec4 texel = textureLod(volume, at, 0.0);
    return vec4(texel.xyz * 8.0 - 4.0, 1.0) * (texel.a * texel.a * BRIGHTEST_PROBE);
}

// The irradiance that a light vector gives, and how much of it is seen in a mirror of some roughness.
vec2 directed(vec3 vector, vec3 normal, vec3 mirror_way, float tightness) {
    float strength = sqrt(dot(vector, vector) + 1e-12), aligned = max(dot(vector, mirror_way), 0.0);
    float lobe = aligned / (aligned + tightness * (strength - aligned));
    return vec2(max(dot(vector, normal), 0.0), strength * lobe * lobe * tightness);
}

// A shade is open above and below, and lets a little through.
float shaded_lamp(vec4 lamp, vec3 normal) {
    vec3 offset = lamp.xyz - corner.position;
    float squared = dot(offset, offset), inverse = inversesqrt(squared + 1e-6);
    float let_out = 0.45 + 1.1 * smoothstep(0.52, 0.74, abs(offset.z) * inverse);
    return lamp.w * let_out * max(dot(offset, normal) * inverse, 0.0) / (squared + 0.45);
}

struct Lit {
    // What a surface gives back to the eye.
    vec3 light;
    // Where the light that can be shadowed comes from, at any length, and its share of the whole.
    vec3 to_light;
    float direct_share;
};

Lit room_light(Surface found) {
    vec3 normal = normalize(found.normal), to_eye = normalize(-corner.position), place = to_room(corner.position);
    float layer = place.z / ROOM_HEIGHT * (1.0 - 1.0 / ROOM_LAYERS) + 0.5 / ROOM_LAYERS;
    vec3 at = vec3(place.xy * ROOM_TO_VOLUME.xy + ROOM_TO_VOLUME.zw, layer);
    vec2 open = room_exposure(normal) * found.openness;
    vec3 tint = mix(ROOM_FLOOR_TINT, vec3(1.0), 0.5 + 0.5 * normal.z), mirror_way = reflect(-to_eye, normal);
    float polish = found.gloss * found.gloss, tightness = 1.0 + 14.0 * polish;
    float glance = 1.0 - abs(dot(normal, to_eye)), glance2 = glance * glance;
    float mirrored = polish * (0.06 + 0.9 * glance2 * glance2);

    vec3 light = vec3(0.0), sheen = vec3(0.0), to_light = normal * 1e-9;
#ifdef DAYLIGHT
    vec4 day = probe(room_daylight, at);
    vec2 from_windows = directed(day.xyz, normal, mirror_way, tightness) * open.y;
    // Some of the mean comes straight from the windows too, and is shaded as that is.
    light += ROOM_DAY_BOUNCE * tint * (MEAN_SHARE * day.w) * mix(open.x, open.y, 0.4) + ROOM_SKY * from_windows.x;
    sheen += ROOM_SKY * (day.w * open.y + from_windows.y);
    to_light += day.xyz * ROOM_SKY.g;
#endif
#ifdef LAMPS
    vec4 lamps = probe(room_lamplight, at);
    vec2 from_lamps = directed(lamps.xyz, normal, mirror_way, tightness);
    light += ROOM_LAMP * (tint * (MEAN_SHARE * lamps.w) + from_lamps.x) * open.x;
    sheen += ROOM_LAMP * (lamps.w + 0.5 * from_lamps.y) * open.x;
    to_light += lamps.xyz * ROOM_LAMP.g;
#endif
#ifdef SHADED_LAMPS
    float shaded = 0.0;
    for (int i = 0; i < 4; i++) shaded += shaded_lamp(room_lamps[i], normal);
    light += ROOM_LAMP * SHADE_TINT * (shaded * open.x);
#endif
    float glow = found.glow * found.glow * BRIGHTEST_GLOW * ROOM_GLOW;
    float direct_share = DIRECT_BIAS * dot(to_light, normal) * open.x / (light.g + glow + 1e-9);
    light = mix(found.albedo * light, sheen, mirrored) + found.albedo * glow;
#ifdef ROOM_LIGHTS
    found.normal = normal;
    Brdf brdf = brdf_of(found, to_eye);
    for (float i = 0.0; i < room_light_entries; i += 3.0) {
        light += local_light(brdf, corner.position, entry(i), entry(i + 1.0), entry(i + 2.0)) * open.x;
    }
#endif
    return Lit(light, to_light, direct_share);
}
#endif
