// A wall's own stuff, and what the years have done to it.
// `grime` holds broad mottling, streaks, the field that patches are cut from, and fine mottling.

const vec3 DIRT = vec3(0.05, 0.047, 0.04);
const vec3 UNDERCOAT = vec3(0.3, 0.27, 0.22);
// How high damp rises, and how far down soot reaches from a wall's top.
const float DAMP_M = 0.9, SOOT_M = 2.4;

// `texel` is its pattern's, and `pixel_m` the height of a pixel on it.
vec3 wall_colour(vec4 texel, float pixel_m) {
#ifdef MEDIUM_DETAIL
    // No two bricks come from the kiln alike, which also hides the pattern's repeats.
    vec2 laid = corner.uv * face.pattern.xy * face.units.xy;
    vec4 own = hash4(ivec2(laid.x + 0.5 * floor(laid.y), laid.y)) - 0.5;
    float spread = face.units.z * clamp(1.4 - 1.2 * length(fwidth(laid)), 0.0, 1.0);
    vec3 colour = face.colour * (1.0 + spread * (own.x + own.y * vec3(-0.1, 0.3, 0.45)));
    // Close by, where a texel covers several pixels, joints keep a crisp edge.
    float crispness = 1.0 + 2.0 * clamp(1.0 - 80.0 * pixel_m, 0.0, 1.0);
    float bare = clamp((texel.a - 0.5) * crispness + 0.5, 0.0, 1.0);
    return mix(face.joint_colour, colour, bare) * (2.0 * texel.r);
#else
    float stain = face.stained * (texel.r + 0.4 * (texel.g + texel.a) - 0.74);
    return mix(face.joint_colour, face.colour, texel.a) * (face.stained > 0.0 ? 1.0 - stain : 2.0 * texel.r);
#endif
}

bool is_timber(vec4 texel) {
    return face.framed > 0.0 && texel.a < 0.5;
}

// Much shrunk, the grime's streaks pass for the grain of wood. It runs along the beams and up the posts.
vec2 grain_place(float height) {
    const float GRAIN_M = 1.6, RAIL = 0.33;
    float up = height / face.bay.y;
    bool is_beam = abs(up - 0.515) > 0.44 || abs(up - RAIL) < 0.027;
    vec2 place = corner.uv * face.bay / GRAIN_M;
    return is_beam ? place.yx : place;
}

// `under_sill` runs from 1 at a sill to 0.
float dirt_of(vec4 grime, float under_sill) {
    float damp = clamp(1.6 * (DAMP_M * (0.5 + grime.r) - corner.uv.y * face.bay.y), 0.0, 1.0);
    float soot = clamp(1.0 - (face.top - corner.uv.y) * face.bay.y * (1.0 / SOOT_M), 0.0, 1.0);
    float dirt = (grime.g + 0.2) * (under_sill + soot) + 0.15 * soot * soot + 0.45 * damp;
#ifdef MEDIUM_DETAIL
    dirt += 0.4 * grime.r * grime.g + clamp(0.7 * grime.r - 0.3, 0.0, 1.0) + 0.5 * damp * (grime.a - 0.5);
#endif
    return 0.7 * clamp(1.4 * face.age * dirt + 0.15 * damp, 0.0, 1.0);
}

// Render is patched in a paint that does not quite match, and flakes where it is damp.
vec3 patched(vec3 colour, vec4 grime, float dirt, float shade, float pixel_m) {
    float crispness = min(0.7 / pixel_m, 60.0);
    float field = grime.b + 0.2 * (shade - 0.5);
    float mended = clamp((0.16 + 0.2 * face.flaking - field) * crispness, 0.0, 1.0) * min(5.0 * face.flaking, 1.0);
    float flaked = clamp((field + 0.12 * grime.a + face.flaking * (0.2 + 0.4 * dirt) - 1.06) * crispness, 0.0, 1.0);
    return mix(colour * (1.0 + mended * vec3(0.07, 0.1, 0.14)), UNDERCOAT * (0.6 + 0.8 * grime.a), 0.8 * flaked);
}

// Here and there an air brick, and on old houses a cable that sags along under the first floor.
float fittings(vec2 at, vec2 cell, vec4 luck) {
    vec2 vent = vec2((luck.y - 0.5) * 0.8 * face.bay.x, face.window.y - 0.45);
    float has_vent = float(luck.w < 0.14 && face.window.y > 0.7 && face.gloss < 0.2);
    float across = 2.0 * at.x / face.bay.x, cable = face.bay.y - 0.34 + 0.05 * across * across;
    float has_cable = float(cell.y == 0.0 && face.age > 0.75 && face.tenant.x == HOMES && face.window.z < cable - 0.2);
    float louvres = 0.55 + 0.3 * step(0.5, fract(at.y * 25.0)) * clamp(0.02 * pixel_scale.y - 1.0, 0.0, 1.0);
    return has_vent * louvres * area(spans(vent - vec2(0.11, 0.08), vent + vec2(0.11, 0.08)))
        + has_cable * 0.8 * spans(vec2(cable - 0.008), vec2(cable + 0.008)).y;
}
