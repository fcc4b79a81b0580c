// The light in one room, from a `RoomLight`. `render/room.rs` sets the uniforms.

#ifdef INDOORS
#include "lib/lights.glsl"
#include "lib/reflectance.glsl"

uniform sampler3D room_daylight;
uniform sampler3D room_lamplight;
uniform sampler2D room_contact;
steady mat4 room_layout;
steady mat4 room_colours;
// Each one's place and intensity.
steady mat4 room_lamps;
steady float room_light_entries;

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

const float ROOM_LAYERS = 12.0, BRIGHTEST_PROBE = 16.0, TALLEST_FURNITURE = 2.5;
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
    float open = (1.0 - 0.72 * near.x * is_under) * (1.0 - 0.62 * min(near.z, 0.6)) * (1.0 - coving);
    return vec2(open, open * (1.0 - 0.85 * near.w * clamp(1.6 - 2.2 * at.z, 0.0, 1.0)));
}

// What a volume gives a surface: its mean light, what the light's direction adds to that, and a sheen.
vec3 probed(sampler3D volume, vec3 at, vec3 normal, vec3 mirror_way, float tightness) {
    vec4 texel = textureLod(volume, at, 0.0);
    float mean = texel.a * texel.a * BRIGHTEST_PROBE;
    vec3 vector = texel.xyz * 8.0 - 4.0;
    float facing = dot(vector, normal), strength = sqrt(dot(vector, vector) + 1e-6);
    float aligned = max(dot(vector, mirror_way), 0.0);
    float lobe = aligned / (aligned + tightness * (strength - aligned));
    return mean * vec3(1.0, max(0.75 * facing, 0.2 * facing), strength * lobe * lobe * tightness);
}

// A shade is open above and below, and lets a little through.
float shaded_lamp(vec4 lamp, vec3 normal) {
    vec3 offset = lamp.xyz - corner.position;
    float squared = dot(offset, offset), inverse = inversesqrt(squared + 1e-6);
    float let_out = 0.4 + 1.3 * smoothstep(0.55, 0.75, abs(offset.z) * inverse);
    return lamp.w * let_out * max(dot(offset, normal) * inverse, 0.0) / (squared + 0.25);
}

vec3 room_light(Surface found) {
    vec3 normal = normalize(found.normal), to_eye = normalize(-corner.position), place = to_room(corner.position);
    float layer = place.z / ROOM_HEIGHT * (1.0 - 1.0 / ROOM_LAYERS) + 0.5 / ROOM_LAYERS;
    vec3 at = vec3(place.xy * ROOM_TO_VOLUME.xy + ROOM_TO_VOLUME.zw, layer);
    vec2 open = room_exposure(normal) * found.openness;
    vec3 tint = mix(ROOM_FLOOR_TINT, vec3(1.0), 0.5 + 0.5 * normal.z), mirror_way = reflect(-to_eye, normal);
    float polish = found.gloss * found.gloss, tightness = 1.0 + 14.0 * polish;
    float glance = 1.0 - abs(dot(normal, to_eye)), glance2 = glance * glance;
    float mirrored = polish * (0.06 + 0.9 * glance2 * glance2);

    vec3 day = probed(room_daylight, at, normal, mirror_way, tightness);
    // Where the floor is shaded, so is the part of the mean that comes straight from the windows.
    vec3 light = ROOM_DAY_BOUNCE * tint * day.x * mix(open.x, open.y, 0.4) + ROOM_SKY * day.y * open.y;
    vec3 sheen = ROOM_SKY * (day.x + day.z) * open.y;
#ifdef LAMPS
    vec3 lamps = probed(room_lamplight, at, normal, mirror_way, tightness);
    for (int i = 0; i < 4; i++) lamps.y += shaded_lamp(room_lamps[i], normal);
    light += ROOM_LAMP * (tint * lamps.x + lamps.y) * open.x;
    sheen += ROOM_LAMP * (lamps.x + 0.5 * lamps.z) * open.x;
#endif
    float glow = found.glow * found.glow * BRIGHTEST_GLOW * ROOM_GLOW;
    light = mix(found.albedo * light, sheen, mirrored) + found.albedo * glow;
#ifdef ROOM_LIGHTS
    Spot spot = spot_of(found.albedo, normal, found.gloss, to_eye);
    for (float i = 0.0; i < room_light_entries; i += 3.0) {
        light += local_light(spot, corner.position, entry(i), entry(i + 1.0), entry(i + 2.0)) * open.x;
    }
#endif
    return light;
}
#endif
