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
#include "lib/facade_window.glsl"
#include "lib/facade_room.glsl"
#include "lib/facade_wall.glsl"

uniform sampler2DArray patterns;

const float STEEPEST_SLANT = 9.0;
const float SURROUND_DEPTH_M = 0.035;
const float SLAT_M = 0.07, THROUGH_SLATS = 0.13;
// In mipmap levels. Without it, a wall's pattern would fade a few houses down the street. It is dear.
const float SHARPENING = -0.5;
// Where a pixel is larger, a room shows as one colour.
const float COARSEST_ROOM_M = 0.2;
// The shares of the daylight on a wall that come back out: from a room, and from what hangs in its window.
const float ROOM_DAYLIGHT = 0.09, HANGING_DAYLIGHT = 0.5;
// The share of a room's lamplight that shows through cloth.
const float CLOTH_LAMPLIGHT = 0.9;

// Where a pixel is on its facade.
struct Place {
    vec2 cell;
    vec2 at;
    // How far its ray goes along the wall and up for each metre in.
    vec2 slant;
    float pixel_m;
    // From 0 to nearly 1, as it takes in more rooms than one.
    float blur;
    // Its window's own numbers.
    vec4 luck;
};

// The shares of a pixel that each part of a bay covers.
struct Shares {
    float wall;
    float reveal;
    float jamb;
    float frame;
    float glass;
    float surround;
    float sill;
    // The sides of those two.
    float ledge_sides;
    float shadowed;
};

// A pixel reads the wall's two or the window's two, and makes do with the means of the others.
struct Texels {
    vec4 pattern;
    vec4 grime;
    vec4 room;
    vec4 hanging;
};

const Texels MEANS = Texels(vec4(0.5, 0.5, 0.5, 0.9), vec4(0.5, 0.3, 0.5, 0.5), vec4(0.62, 0.6, 0.54, 0.02), vec4(0.9));

Place place_of() {
    vec2 cell = floor(corner.uv), pixel_bays = fwidth(corner.uv);
    place_pixel(corner.uv - cell, pixel_bays);
    float inward = abs(corner.position.y * face.along.x - corner.position.x * face.along.y);
    vec2 slant = vec2(dot(corner.position.xy, face.along), corner.position.z);
    slant /= inward + (abs(slant.x) + abs(slant.y)) * (0.25 / STEEPEST_SLANT) + 1e-4;
    float blur = 0.85 * clamp(pixel_bays.x + pixel_bays.y - 0.8, 0.0, 1.0);
    vec4 luck = hash4(ivec2(cell) + face.seed * ivec2(131, 17));
    vec2 at = (corner.uv - cell - vec2(0.5, 0.0)) * face.bay;
    return Place(cell, at, slant, pixel_bays.y * face.bay.y + 1e-5, blur, luck);
}

Shares shares_of(Place here) {
    Opening opening = opening_of(here.at, here.slant * face.reveal);
    // Some shutters are closed.
    bool is_shut = face.shuttered * face.window.y > 0.0 && here.luck.x < SHUT_SHARE && here.blur < 0.3;
    vec3 surround_box = vec3(is_shut ? face.window.x : face.surround.x, face.surround.yz);
#ifdef MEDIUM_DETAIL
    surround_box -= arch_drop(here.at.x * face.window.x / (face.surround.x + 1e-3));
#else
    surround_box -= arch_drop(here.at.x);
#endif
    Ledge surround = ledge_of(surround_box, SURROUND_DEPTH_M, here.slant);
    vec3 sill_box = vec3(face.sill, face.window.y - SILL_M.y, face.window.y);
    Ledge sill = ledge_of(sill_box, face.sill > 0.0 ? SILL_M.z : 0.0, here.slant);
    float open = is_shut ? THROUGH_SLATS : 1.0;
#ifdef MEDIUM_DETAIL
    // From below, the sill hides the foot of its window.
    open *= 1.0 - sill.whole * clamp(1.0 - 12.0 * here.pixel_m, 0.0, 1.0);
#endif
    float whole = opening.whole * open, recessed = opening.recessed * open, glass = opening.glazed * open;
    float dressed = surround.whole - (face.surround.y < face.window.z ? whole : 0.0);
    dressed = clamp(dressed, 0.0, 1.0) * (1.0 - sill.whole);
    float wall = clamp(1.0 - whole - dressed - sill.whole, 0.0, 1.0);
    float shadowed = sill.shadow + surround.shadow * wall + opening.shadowed * open;
    float sides = sill.sides + surround.sides * (1.0 - whole), jamb = opening.jamb * open;
    return Shares(wall, whole - recessed, jamb, recessed - glass, glass, dressed, sill.whole, sides, shadowed);
}

// Where the two meet, the jump in coordinates gives both their means. The window's frame hides that.
Texels texels_of(Place here, float recessed, vec2 in_room) {
#ifdef DISTANT
    float nearness = 0.0;
#else
    float nearness = clamp(2.0 - 2.0 * here.pixel_m / COARSEST_ROOM_M, 0.0, 1.0);
#endif
    bool is_inside = recessed > 0.95 && nearness > 0.0;
    nearness = is_inside ? nearness : 0.0;
    vec3 place = is_inside ? vec3(in_room, face.tenant.y) : vec3(corner.uv * face.pattern.xy, face.pattern.z);
#if defined(HIGH_DETAIL) && !defined(DISTANT)
    vec4 first = texture(patterns, place, SHARPENING);
#else
    vec4 first = texture(patterns, place);
#endif
    Texels texels = MEANS;
    texels.room = mix(MEANS.room, first, nearness);
#ifdef MEDIUM_DETAIL
    place = vec3(corner.uv * face.bay / GRIME_M + float(face.seed >> 4) * 0.37, GRIME_LAYER);
    place.xy = is_timber(first) ? grain_place(here.at.y) : place.xy;
    place = is_inside ? hanging_place(here.at + here.slant * face.reveal, here.slant, here.luck) : place;
    vec4 second = texture(patterns, place);
    texels.pattern = is_inside ? MEANS.pattern : first;
    texels.grime = is_inside ? MEANS.grime : second;
    texels.hanging = mix(vec4(MEANS.hanging.rgb, face.tenant.x == SHOPS ? 0.15 : 1.0), second, nearness);
#else
    // Too little wall is left in such a pixel to show that it has a room's texel.
    texels.pattern = first;
    texels.grime.g = first.g;
#endif
    return texels;
}

// Of all but the glass, each part times its share.
vec3 masonry_albedo(Place here, Shares shares, Texels texels) {
    float fall = here.at.y / (face.window.y + 0.01);
    float under_sill = spans(vec2(-face.sill), vec2(face.sill)).x * (fall < 1.0 ? fall : 0.0) * (1.0 - here.blur);
    float dirt = dirt_of(texels.grime, under_sill * (0.3 + here.luck.w));
    vec3 wall = wall_colour(texels.pattern, here.pixel_m);
#ifdef MEDIUM_DETAIL
    wall = patched(wall, texels.grime, dirt, texels.pattern.r, here.pixel_m);
    wall *= is_timber(texels.pattern) ? 0.8 + texels.grime.r - 0.85 * texels.grime.g : 1.0;
    wall *= 1.0 - fittings(here.at, here.cell, here.luck);
#endif
    float slats = 0.0;
#ifndef DISTANT
    slats = (fract(here.at.y * (1.0 / SLAT_M)) - 0.5) * face.shuttered;
    slats *= clamp(1.0 - here.pixel_m * (2.5 / SLAT_M), 0.0, 1.0);
#endif
#ifdef MEDIUM_DETAIL
    // Each leaf has a frame round its slats, which are darker.
    float leaf = SHUTTER * face.window.x, middle = here.luck.x < SHUT_SHARE ? leaf : face.window.x + leaf;
    vec3 louvres = vec3(leaf - 0.05, face.window.y + 0.08, face.window.z - 0.07);
    slats = (1.3 * slats + 0.3 * face.shuttered) * area(spans(louvres, vec2(here.at.x < 0.0 ? -middle : middle, 0.0)));
#endif
    vec3 albedo = wall * (shares.wall + shares.reveal + 0.45 * shares.sill) + SURROUND_STONE * (0.55 * shares.sill);
    albedo += face.surround_colour * (shares.surround * (1.0 - slats));
    albedo = albedo * ((1.0 + 0.35 * face.age * (texels.grime.a - 0.5)) * (1.0 - dirt)) + DIRT * (dirt * shares.wall);
    return albedo + face.frame_shade * shares.frame;
}

// The sides of the reveal and of the ledges face the ray.
vec3 normal_of(Place here, Shares shares, Texels texels) {
    vec2 sides = vec2(shares.jamb, shares.reveal - shares.jamb + shares.ledge_sides);
    vec2 tilt = vec2(here.slant.x < 0.0 ? sides.x : -sides.x, here.slant.y < 0.0 ? sides.y : -sides.y);
    // No two panes hang quite alike, and each bulges a little.
    vec2 lean = (here.luck.yz - 0.5) * 0.022;
#ifdef MEDIUM_DETAIL
    lean += (here.at - vec2(0.0, face.bars.w)) * (here.luck.wx - 0.5) * 0.02;
    // No wall is quite true.
    tilt += is_timber(texels.pattern) ? 0.5 * (texels.grime.g - 0.25) * shares.wall : 0.0;
    tilt -= (pattern_slope(texels.pattern) + (texels.grime.ab - 0.5) * (0.1 * face.age)) * shares.wall;
#endif
    tilt += lean * (shares.glass * (1.0 - here.blur));
    return vec3(vec2(face.along.y, -face.along.x) * (1.0 - 0.75 * (sides.x + sides.y)) + face.along * tilt.x, tilt.y);
}

Surface surface() {
    describe_face(0.0);
    Place here = place_of();
    Shares shares = shares_of(here);
    vec2 on_glass = here.at + here.slant * face.reveal;
    vec3 in_room = room_place(on_glass, here.slant, here.luck.y);
    Texels texels = texels_of(here, shares.glass + shares.frame, in_room.xy);

    // What is behind the glass, by daylight and by lamplight.
    float hidden = mix(hidden_share(on_glass, here.luck), 0.4, here.blur) * texels.hanging.a;
    vec3 hanging = texels.hanging.rgb * texels.hanging.rgb * (hidden * shares.glass);
    hanging *= cloth_colour(here.luck, here.blur);
    vec3 room = texels.room.rgb * texels.room.rgb * ((1.0 - hidden) * shares.glass);
    float clearness = 1.0 - 0.7 * face.coated;
    vec3 behind = room * (ROOM_DAYLIGHT * (1.3 - in_room.z) * clearness) + hanging * (HANGING_DAYLIGHT * clearness);
    vec3 light = room * (1.1 - 0.4 * in_room.z + 7.0 * texels.room.a) + hanging * CLOTH_LAMPLIGHT;
    // The eye is dazzled by a distant window, and not by a near room.
    float dazzle = view_night * clamp(2.0 * here.pixel_m, 0.0, 1.0);
    light *= room_lamp(here.cell, here.blur) * (1.0 + dazzle);
    float coating = face.coated * shares.glass;
    vec3 albedo = masonry_albedo(here, shares, texels) + behind + face.colour * (1.1 * coating);

    // Only the albedo can glow, so lamplight takes it over: most of all from afar, where a pixel holds wall too.
    float kept = 1.0 - 0.9 * clamp(15.0 * light.g * view_night, 0.0, 1.0);
    Surface found = matte(albedo * kept + light * (0.27 + 0.6 * dazzle));
    found.glow = sqrt(light.g / (BRIGHTEST_GLOW * found.albedo.g + 1e-4));
    found.gloss = mix(face.gloss + 0.3 * shares.frame, 0.94, shares.glass * shares.glass);
    found.clear_coat = shares.glass + face.coated - coating;
    found.metalness = 0.85 * coating * kept;
    found.normal = normal_of(here, shares, texels);
    // The sun hardly reaches what a room shows.
    found.self_shadow = clamp(shares.shadowed + 0.8 * (shares.glass - coating) * (1.0 - hidden), 0.0, 1.0);
    // Less sky reaches the foot of a wall, a recess, and what is just under a sill.
    float soffit = face.window.y - SILL_M.y;
    float under_sill = area(spans(vec3(face.sill, soffit - SILL_M.z, soffit), vec2(0.0)));
#ifndef MEDIUM_DETAIL
    found.self_shadow += under_sill;
#endif
    float sheltered = 0.3 * shares.reveal + 0.2 * shares.frame + 0.4 * under_sill + 0.2 * shares.ledge_sides;
    found.openness = clamp(0.8 + 0.1 * corner.uv.y, 0.0, 1.0) * (1.0 - sheltered);
    return found;
}
