// A wall's own stuff, and what the years have done to it.

const vec3 DIRT = vec3(0.055, 0.052, 0.044);
const vec3 UNDERCOAT = vec3(0.33, 0.3, 0.25);
// How high damp rises, and how far down soot reaches from a wall's top.
const float DAMP_M = 0.9, SOOT_M = 2.4;

// `texel` is its pattern's, and `pixel_m` the height of a pixel on it.
vec3 wall_colour(vec4 texel, float pixel_m) {
    // Close by, where a texel covers several pixels, joints keep a crisp edge.
    float bare = clamp((texel.a - 0.5) * clamp(0.012 / pixel_m, 1.0, 3.0) + 0.5, 0.0, 1.0);
    vec3 colour = face.colour;
#ifdef MEDIUM_DETAIL
    // No two bricks come from the kiln alike, which also hides the pattern's repeats.
    vec2 laid = corner.uv * face.pattern.xy * face.units.xy;
    vec4 own = hash4(ivec2(laid.x + 0.5 * floor(laid.y), laid.y)) - 0.5;
    float spread = face.units.z * clamp(1.4 - 1.2 * length(fwidth(laid)), 0.0, 1.0);
    colour *= 1.0 + spread * (own.x + own.y * vec3(-0.1, 0.3, 0.45));
#endif
    return mix(face.joint_colour, colour, bare) * (2.0 * texel.r);
}

// `grime` holds broad mottling, streaks, patches and fine mottling. `under_sill` runs from 1 at a sill to 0.
float dirt_of(vec4 grime, float under_sill) {
    float height = corner.uv.y * face.bay.y;
    float damp = clamp(1.6 * (DAMP_M * (0.2 + grime.r + 0.6 * grime.a) - height), 0.0, 1.0);
    float soot = max(1.0 - (face.top - corner.uv.y) * face.bay.y / SOOT_M, 0.0);
    float runs = grime.g * (0.3 * grime.r + under_sill + soot) + 0.3 * soot * soot;
    return min(face.age * (runs + 0.45 * damp + 0.7 * max(grime.r - 0.42, 0.0)) + 0.1 * damp, 0.7);
}

// Render is patched in a paint that does not quite match, and flakes where it is damp.
vec3 patched(vec3 colour, vec4 grime, float dirt, float shade, float pixel_m) {
    float crispness = min(0.7 / pixel_m, 60.0);
    float field = grime.b + 0.2 * (shade - 0.5);
    float mended = clamp((0.16 + 0.2 * face.flaking - field) * crispness, 0.0, 1.0) * min(5.0 * face.flaking, 1.0);
    float flaked = clamp((field + 0.12 * grime.a + face.flaking * (0.2 + 0.4 * dirt) - 1.06) * crispness, 0.0, 1.0);
    return mix(colour * (1.0 + mended * vec3(0.07, 0.1, 0.14)), UNDERCOAT * (0.6 + 0.8 * grime.a), 0.8 * flaked);
}
