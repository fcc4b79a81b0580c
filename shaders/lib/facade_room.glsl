// What is behind a window's glass: curtains, a blind or a display, and a room with its lamp.

const float ROOM_DEPTH_M = 4.0;
// From the glass to what hangs behind it, and to a shop's display.
const float HANGING_M = 0.07, DISPLAY_DEPTH_M = 0.5;

// Interior mapping (van Dongen, 2008): where a ray into a box meets the picture of its floor, walls and ceiling.
// The side walls carry on from the back one. The third number is how far in that is, from 0 to 1.
vec3 room_place(vec2 at, vec2 slant, float turn) {
#ifndef MEDIUM_DETAIL
    // The picture itself stands some way back.
    vec2 place = at + slant * vec2(0.6, 1.0);
    float height = clamp(ROOM_WALL.x + place.y * (ROOM_WALL.y - ROOM_WALL.x) / 3.0, 0.0, 1.0);
    return vec3(place.x * (1.0 / ROOM_M) + turn, 0.02 + 0.96 * height, 0.6);
#else
    float half_width = face.bay.x * (face.tenant.x == HOMES ? 0.55 : 1.3), height = 0.92 * face.bay.y;
    vec2 reach = vec2(slant.x < 0.0 ? half_width + at.x : half_width - at.x, slant.y < 0.0 ? at.y : height - at.y);
    reach /= abs(slant) + 1e-4;
    float to_wall = min(reach.x, ROOM_DEPTH_M), depth = min(to_wall, reach.y), left = ROOM_DEPTH_M - depth;
    vec2 hit = at + slant * depth;
    float up = mix(ROOM_WALL.x, ROOM_WALL.y, hit.y / height);
    if (reach.y < to_wall) {
        up += left * (slant.y < 0.0 ? -0.95 * ROOM_WALL.x : 0.95 - 0.95 * ROOM_WALL.y) / ROOM_DEPTH_M;
    } else {
        hit.x += slant.x < 0.0 ? -left : left;
    }
    return vec3(hit.x / ROOM_M + turn, up, depth / ROOM_DEPTH_M);
#endif
}

bool has_curtains(vec4 luck) {
    return face.tenant.x == HOMES && luck.z > 1.0 - CURTAINED_SHARE;
}

// In the picture of the curtains, the blind or the display. `at` is on the glass.
vec3 hanging_place(vec2 at, vec2 slant, vec4 luck) {
    bool is_shop = face.tenant.x == SHOPS;
    at += slant * (is_shop ? DISPLAY_DEPTH_M : HANGING_M);
    float blind = luck.z < 0.2 || luck.z > 0.7 ? ROLLER_LAYER : SLATS_LAYER;
    float layer = is_shop ? face.tenant.z : has_curtains(luck) ? CURTAIN_LAYER : blind;
    return vec3(at / HANGING_PICTURE_M + vec2(luck.y, 0.0), layer);
}

// The share of a window that they hide. Homes draw curtains from the sides, and offices lower blinds.
float hidden_share(vec2 at, vec4 luck) {
    float drawn = luck.w * MOST_DRAWN;
    float from_sides = (abs(at.x) - face.window.x * (1.0 - drawn)) * pixel_scale.x;
    float from_above = (at.y - mix(face.window.z, face.window.y, drawn)) * pixel_scale.y;
    float hidden = clamp((has_curtains(luck) ? from_sides : from_above) + 0.5, 0.0, 1.0);
#ifdef MEDIUM_DETAIL
    // Some have nets between their curtains.
    hidden = has_curtains(luck) && luck.x < 0.4 ? 0.5 + 0.5 * hidden : hidden;
    return face.tenant.x == SHOPS ? 1.0 : hidden;
#else
    return face.tenant.x == SHOPS ? 0.0 : hidden;
#endif
}

// As `PaintedBay::cloth_colour` has it.
vec3 cloth_colour(vec4 luck, float blur) {
    bool is_home = face.tenant.x == HOMES, is_dyed = is_home && luck.x > 1.0 - DYED_SHARE + blur;
    float share = is_home ? luck.y : fract(face.tenant.z);
#ifdef DISTANT
    is_dyed = false;
#endif
    return mix(is_dyed ? FIRST_DYED_CLOTH : FIRST_PLAIN_CLOTH, is_dyed ? LAST_DYED_CLOTH : LAST_PLAIN_CLOTH, share);
}

// As `Routine::hours` has it.
bool is_lit(vec4 run) {
    float hours_on = face.arrival.x + face.arrival.y * run.x * run.x;
    float owl = clamp(run.y - (1.0 - NIGHT_OWLS), 0.0, 1.0);
    float hours_left = dot(face.departure, vec3(1.0, run.y, owl));
    return run.x < face.arrival.z && hours_on >= 0.0 && (hours_left > 0.0 || hours_on < SHORTEST_SPELL_H);
}

// Offices light up in runs along a floor, homes room by room. `blur` is how far a pixel takes in many rooms.
vec3 room_lamp(vec2 cell, float blur) {
    float first = face.tenant.x == OFFICES ? (cell.x + 0.5) * (1.0 / OFFICE_RUN) : cell.x;
    vec4 run = hash4(ivec2(first, cell.y) + face.seed * ivec2(1, 29));
    float variety = face.tenant.x == SHOPS ? 0.0 : 1.0 - blur;
    float strength = mix(float(is_lit(run)), face.lit_share, blur) * (1.0 + variety * (1.9 * run.z * run.z - 0.65));
    float coolness = face.lamps.x + variety * run.w * run.w * run.w * (1.0 - face.lamps.x);
    return mix(WARM_LAMP, COOL_LAMP, coolness) * (strength * face.lamps.y);
}
