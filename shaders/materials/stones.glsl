// Near slabs, setts and concrete, which are laid in COURSES; or flags and pavers.
// detail: the pattern, its repeats per 16 m, and gloss. shape.x is glow.
// The capitals that it does not declare are in `construction/ground/materials.rs`.

#include "lib/pattern.glsl"
#include "lib/wear.glsl"

const float JOINT_M = 0.011;

// One slab, sett or bay.
struct Unit {
    // Where the pattern is read.
    vec2 at;
    // From -0.5 to 0.5, and 0 once it is smaller than a pixel.
    vec4 luck;
    float shade;
    // The share of the pixel that is a joint.
    float joint;
};

#ifdef COURSES
bool is_layer(float layer) {
    return abs(corner.detail.x * 255.0 - layer) < 0.5;
}

// Each has a shade of its own, so the pattern's repeats do not show, and joints that stay sharp at a slant.
Unit unit_at(float repeats, float wander) {
    bool is_setts = is_layer(SETTS_LAYER);
    vec4 bond = is_setts ? SETTS_BOND : is_layer(SLABS_LAYER) ? SLABS_BOND : CONCRETE_BOND;
    vec2 at = corner.uv * repeats;
    // Setts are laid by eye, so their courses wave.
    at.y += is_setts ? 0.022 * hump(zigzag(0.375 * corner.uv.x + 0.125 * corner.uv.y + wander), 1.0) : 0.0;
    vec2 per_metre = bond.xy * repeats, units = at * bond.xy, pixel = fwidth(units);
    float course = floor(units.y), shown = clamp(1.6 - 1.6 * max(pixel.x, pixel.y), 0.0, 1.0);
    units.x += bond.z * course + bond.w * zigzag(3.0 * at.x + 5.0 * course / bond.y);
    vec4 luck = (hash4(ivec2(floor(units))) - 0.5) * shown;

    vec2 within = fract(units) - 0.5, off_joint = 0.5 - abs(within), joint_width = JOINT_M * per_metre;
    // Most are much alike, and a few have been replaced.
    float shade = 1.0 + luck.x * (0.22 + 2.0 * luck.y * luck.y);
#ifndef MEDIUM_DETAIL
    // This stands in for the pattern, which costs more than all the rest: dirty edges, grain, and a spot of gum.
    vec2 edges = within * within * 4.0, gum = (within - luck.yz) / per_metre;
    float speck = float(int(stir(ivec2(floor(corner.uv * 90.0))))) * exp2(-32.0);
    float near = 1.0 / (1.0 + 0.03 * dot(corner.position, corner.position));
    shade *= 1.0 + (0.4 - dot(edges, edges)) * shown * (is_setts ? 0.3 : 0.07) + 0.3 * speck * near;
    shade *= luck.w > 0.3 && !is_setts ? min(0.45 + 900.0 * dot(gum, gum), 1.0) : 1.0;
    joint_width *= is_setts ? 2.0 : 1.3;
    shade *= is_setts ? 1.15 + 0.3 * luck.w : 1.0;
#endif
    float joint = line_cover(off_joint.x, joint_width.x, pixel.x) + line_cover(off_joint.y, joint_width.y, pixel.y);
    joint = min(joint, 1.0);
    return Unit(at, luck, shade * (1.0 - 0.65 * joint), joint);
}
#else
Unit unit_at(float repeats, float wander) {
    return Unit(corner.uv * repeats, vec4(0.0), 1.0, 0.0);
}
#endif

Surface surface() {
    float wander = drift(corner.uv.yx);
    Unit unit = unit_at(corner.detail.y * (255.0 / 16.0), wander);
    float shade = unit.shade * (0.76 + 0.16 * wander);
    Surface found = matte(corner.colour.rgb * (1.0 + unit.luck.z * vec3(0.07, 0.0, -0.09)));
    found.normal = corner.normal;
    found.gloss = 0.8 * corner.detail.z;
    found.traffic = corner.detail.w > 0.0 ? 0.55 : 0.3;
    found.hollow = 0.5 * (unit.joint + unit.luck.x);
#if defined(MEDIUM_DETAIL) || !defined(COURSES)
    vec4 texel = texture(patterns, vec3(unit.at, corner.detail.x * 255.0), SHARPER);
    shade *= 2.0 * texel.r;
    found.gloss = corner.detail.z * texel.a;
#endif
#ifdef MEDIUM_DETAIL
    Marks marks = marks_at(corner.uv, SHARPER);
    Traffic traffic = traffic_at(corner.uv, wander);
    float stain = min(marks.stains * (0.75 + traffic.drips) + 0.1 * traffic.drips, 0.7);
    // A crack stops at the joints of its slab.
    float crack = marks.cracks * step(0.3, unit.luck.w);
    shade *= (1.5 * marks.mottling - 0.5) * (1.0 - stain) * (1.0 - 0.45 * crack) * (1.0 - 0.25 * traffic.wheel_tracks);
    found.albedo = mix(found.albedo, SILT, 0.7 * silt_cover(traffic, marks));
    found.gloss += 0.14 * traffic.wheel_tracks * texel.a + 0.12 * unit.luck.w;
    found.traffic += 0.4 * traffic.wheel_tracks;
    found.hollow += traffic.gutter;
    vec2 slope = pattern_slope(texel) + 0.04 * unit.luck.yz;
#ifdef HIGH_DETAIL
    vec4 grain = grain_at(corner.uv, 1.25);
    shade *= 0.65 + 0.7 * grain.r;
    slope += 0.3 * pattern_slope(grain);
#endif
    found.normal = pattern_normal(normalize(corner.normal), slope);
#endif
    found.albedo *= shade;
#ifdef HIGH_DETAIL
    found.albedo = littered(found.albedo, corner.uv, 0.5 * traffic.gutter * wander + 0.14 * (wander - 0.5) * step(corner.detail.w, 0.0));
#endif
    found.glow = corner.shape.x;
    return found;
}
