// A wall with a window in each bay of each storey, and a room behind each window.
// uv: bays along and storeys up.
// detail: the wall's pattern, a seed, and a bay's width and a storey's height, both over 12.75 m.
// shape: the window's width, sill and head as shares of the bay, and a byte: its `Glazing` in three bits, whether
// the pattern is a framing that follows the bays in one, and the blue of the paint in four.
// colour.a: the paint's red and green. It is for shutters, timbers and spandrels.
// The capitals that it does not declare come from `construction/facade_shader.rs`. `PaintedBay` draws the same lots.

#include "lib/hash.glsl"
#include "lib/pattern.glsl"

#if defined(FACE_FROM_VERTEX) && !defined(AFTER_GEOMETRY_SHADER)
#define FACE_BLOCK in Face
#define FLAT flat
#else
#define FACE_BLOCK struct Face
#define FLAT
#endif
#include "lib/facade_face.glsl"
#if !defined(FACE_FROM_VERTEX) || defined(AFTER_GEOMETRY_SHADER)
#include "lib/facade_decoding.glsl"
#else
#define describe_face(top)
#endif
#include "lib/facade_room.glsl"
#include "lib/facade_wall.glsl"
#include "lib/facade_window.glsl"

uniform sampler2DArray patterns;

const float STEEPEST_SLANT = 9.0;
const float SURROUND_DEPTH_M = 0.035;
const float SLAT_M = 0.07;
// The shares of the daylight on a wall that come back out: from a room, and from what hangs in its window.
const float ROOM_DAYLIGHT = 0.075, HANGING_DAYLIGHT = 0.5;
// The share of a room's lamplight that shows through cloth.
const float CLOTH_LAMPLIGHT = 0.9;

// The two texels that a pixel reads: a wall's pattern and its grime, or a room and what hangs before it.
struct Texels {
    vec4 pattern;
    vec4 grime;
    vec4 room;
    vec4 hanging;
};

Texels texels_of(bool is_inside, vec3 in_room, vec3 in_hanging, float pixel_m) {
    vec2 on_pattern = corner.uv * face.pattern.xy, on_grime = corner.uv * face.bay / GRIME_M + float(face.seed >> 4) * 0.37;
    // A wall is kept a little sharper than it should be, or it would fade a few houses down the street.
    vec2 across = dFdx(corner.uv) * face.pattern.xy * 0.7, down = dFdy(corner.uv) * face.pattern.xy * 0.7;
    float room_step = 1.5 * pixel_m / ROOM_M, scale = PATTERN_TEXELS / (is_inside ? HANGING_PICTURE_M : 0.6 * GRIME_M);
    vec4 first = is_inside ? vec4(in_room.xy, face.tenant.y, 0.0) : vec4(on_pattern, face.pattern.z, 0.0);
    first = textureGrad(patterns, first.xyz, is_inside ? vec2(room_step, 0.0) : across, is_inside ? vec2(0.0, room_step) : down);
    vec4 second = textureLod(patterns, is_inside ? in_hanging : vec3(on_grime, GRIME_LAYER), log2(1.3 * pixel_m * scale));
    vec4 usual_hanging = vec4(0.9, 0.9, 0.9, face.tenant.x == SHOPS ? 0.15 : 1.0);
    return is_inside ? Texels(vec4(0.5, 0.5, 0.5, 0.9), vec4(0.5, 0.3, 0.5, 0.5), first, second)
                     : Texels(first, second, vec4(0.66, 0.63, 0.58, 0.0), usual_hanging);
}

Surface surface() {
    describe_face(0.0);
    vec2 cell = floor(corner.uv), at = (corner.uv - cell - vec2(0.5, 0.0)) * face.bay;
    vec2 pixel_bays = fwidth(corner.uv) + 1e-5, pixel_m = pixel_bays * face.bay;
    // Once a bay is a pixel or two across, the pixel takes in all of it, and then many rooms.
    vec2 far = clamp(2.0 * pixel_bays - 0.7, 0.0, 1.0), reach = 0.5 * pixel_m + far * face.bay;
    float blur = clamp(max(pixel_bays.x, pixel_bays.y) - 0.5, 0.0, 0.85);
    Footprint pixel = clipped(Footprint(at - reach, at + reach), vec3(0.5 * face.bay.x, 0.0, face.bay.y));
    per_metre = 1.0 / max(pixel.high - pixel.low, 1e-6);
    vec2 outward = vec2(face.along.y, -face.along.x);
    vec2 slant = vec2(dot(corner.position.xy, face.along), corner.position.z) / max(-dot(corner.position.xy, outward), 1e-3);
    slant = clamp(slant, -STEEPEST_SLANT, STEEPEST_SLANT);
    vec4 luck = hash4(ivec2(cell) + face.seed * ivec2(131, 17));

    Opening opening = opening_of(pixel, at, slant);
    // Some shutters are closed.
    bool is_shut = face.shuttered > 0.0 && luck.x < SHUT_SHARE && face.window.y > 0.0 && blur < 0.3;
    vec3 surround_box = is_shut ? face.window : face.surround - arch_drop(at.x * 0.85);
    Ledge surround = ledge_of(pixel, surround_box, SURROUND_DEPTH_M, slant);
    vec3 sill_box = vec3(face.sill, face.window.y - SILL_M.y, face.window.y);
    Ledge sill = ledge_of(pixel, sill_box, face.sill > 0.0 ? SILL_M.z : 0.0, slant);
    float unhidden = is_shut ? 0.0 : 1.0;
#ifdef MEDIUM_DETAIL
    // From below, the sill hides the foot of its window.
    unhidden *= 1.0 - sill.whole * clamp(1.0 - 12.0 * pixel_m.y, 0.0, 1.0);
#endif
    float whole = opening.whole * unhidden, recessed = opening.recessed * unhidden, glazed = opening.glazed * unhidden;
    float reveal = whole - recessed, jamb = opening.jamb * unhidden, frame = recessed - glazed;
    float dressed = max(min(surround.whole, 1.0 - sill.whole) - (face.surround.y < face.window.z ? whole : 0.0), 0.0);
    float bare = max(1.0 - whole - dressed - sill.whole, 0.0);

    vec3 in_room = room_place(opening.at, slant, luck.y);
    Texels texels = texels_of(recessed > 0.9, in_room, hanging_place(opening.at, slant, luck), pixel_m.y);

    // The wall, its dressings and their dirt.
    float beneath = spans(clipped(pixel, sill_box)).x * (at.y < face.window.y ? at.y / (face.window.y + 0.01) : 0.0) * (1.0 - far.y);
    float dirt = dirt_of(texels.grime, beneath * (0.5 + luck.w));
    vec3 wall = wall_colour(texels.pattern, pixel_m.y);
#ifdef MEDIUM_DETAIL
    wall = patched(wall, texels.grime, dirt, texels.pattern.r, pixel_m.y);
#endif
    float slats = (fract(at.y / SLAT_M) - 0.5) * face.shuttered * max(1.0 - pixel_m.y * (2.5 / SLAT_M), 0.0);
    vec3 stone = mix(face.colour, SURROUND_STONE, 0.55);
    vec3 albedo = wall * (bare + reveal) + face.surround_colour * (dressed * (1.0 - slats)) + stone * sill.whole;
    albedo *= 0.86 + 0.28 * texels.grime.a;
    albedo = mix(albedo, DIRT * (1.0 - recessed), dirt);
    albedo += vec3(1.01, 1.0, 0.95) * (face.frame_shade * frame * (1.0 - 0.25 * face.age));

    // What is behind the glass, by daylight and by lamplight.
    float hidden = mix(hidden_share(opening.at, pixel_m, luck), 0.4, blur) * texels.hanging.a;
    vec3 hanging = cloth_colour(mix(luck, vec4(0.5), blur)) * texels.hanging.rgb * texels.hanging.rgb * hidden;
    vec3 room = texels.room.rgb * texels.room.rgb * (1.0 - hidden);
    float clear = glazed * (1.0 - 0.7 * face.coated);
    albedo += (room * (ROOM_DAYLIGHT * (1.3 - in_room.z)) + hanging * HANGING_DAYLIGHT) * clear;
    albedo += face.colour * (face.coated * glazed * (1.1 + 0.2 * luck.x * (1.0 - blur)));
    vec3 light = (room * (1.1 - 0.4 * in_room.z + 7.0 * texels.room.a) + hanging * CLOTH_LAMPLIGHT) * glazed;
    light *= lamplight(cell, blur);

    // Only the albedo can glow, so lamplight takes it over.
    float taken = min(14.0 * light.g * view_night, 0.9);
    Surface found = matte(albedo * (1.0 - taken) + light * (0.35 + view_night));
    found.glow = sqrt(light.g / (BRIGHTEST_GLOW * found.albedo.g + 1e-4));
    found.gloss = mix(face.gloss + 0.4 * frame, 0.94, glazed * glazed);
    found.clear_coat = max(glazed, face.coated);
    found.metalness = face.coated * glazed * 0.85 * (1.0 - taken);

    // Sides that face along the wall, and up or down. The reveal's face the ray, as do a ledge's.
    float ledge_sides = sill.whole - sill.front + (surround.whole - surround.front) * (1.0 - whole);
    vec2 sides = vec2(jamb, reveal - jamb + ledge_sides), tilt = slant.x < 0.0 ? sides : vec2(-sides.x, sides.y);
    tilt.y = slant.y < 0.0 ? tilt.y : -tilt.y;
    // No two panes hang quite alike, and each bulges a little.
    vec2 bulge = (opening.at - vec2(0.0, face.bars.w)) * (luck.wx - 0.5) * 0.02;
    tilt += ((luck.yz - 0.5) * 0.022 + bulge) * (glazed * (1.0 - blur));
    tilt -= pattern_slope(texels.pattern) * bare;
    found.normal = vec3(outward * (1.0 - 0.75 * (sides.x + sides.y)) + face.along * tilt.x, tilt.y);

    float cast_on_wall = max(sill.shadowed - sill.whole, 0.0) + max(surround.shadowed - surround.whole, 0.0) * bare;
    float in_shade = opening.shadowed * unhidden;
    found.self_shadow = min(cast_on_wall + max(in_shade, 0.8 * clear * (1.0 - hidden) * (1.0 - face.coated)), 1.0);
    // Less sky reaches the foot of a wall, a recess, and what is just under a sill.
    float under_sill = area(clipped(pixel, vec3(face.sill, sill_box.y - 0.07, sill_box.y)));
    float sheltered = 0.25 * reveal + 0.2 * frame + 0.45 * under_sill + (slant.y < 0.0 ? 0.0 : 0.25 * sides.y);
    found.openness = min(0.8 + 0.1 * corner.uv.y, 1.0) * (1.0 - min(sheltered, 0.55));
    return found;
}
