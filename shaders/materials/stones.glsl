// Near slabs, setts, flags, pavers and concrete.
// detail: the pattern, its repeats per 16 m, and gloss. shape.x is glow.
// The capitals that it does not declare are in `construction/ground/materials.rs`.

#include "lib/hash.glsl"
#include "lib/pattern.glsl"
#include "lib/wear.glsl"

const float JOINT_M = 0.011;

bool is_layer(float layer) {
    return abs(corner.detail.x * 255.0 - layer) < 0.5;
}

Surface surface() {
    float repeats = corner.detail.y * (255.0 / 16.0), wander = drift(corner.uv.yx);
    bool is_slabs = is_layer(SLABS_LAYER), is_setts = is_layer(SETTS_LAYER);
    vec2 at = corner.uv * repeats;
    // Setts are laid by eye, so their courses wave.
    at.y += is_setts ? 0.022 * hump(zigzag(0.375 * corner.uv.x + 0.125 * corner.uv.y + wander), 1.0) : 0.0;
    vec4 texel = texture(patterns, vec3(at, corner.detail.x * 255.0), SHARPER);

    // Each unit has a shade of its own, so the pattern's repeats do not show. Flags and pavers have no courses.
    vec4 bond = is_slabs ? SLABS_BOND : is_setts ? SETTS_BOND : CONCRETE_BOND;
    float is_coursed = float(is_slabs || is_setts || is_layer(CONCRETE_LAYER));
    vec2 per_metre = bond.xy * repeats, units = at * bond.xy, pixel = fwidth(units);
    float course = floor(units.y);
    units.x += bond.z * course + bond.w * zigzag(3.0 * at.x + 5.0 * course / bond.y);
    float shown = is_coursed * clamp(1.6 - 1.6 * max(pixel.x, pixel.y), 0.0, 1.0);
    vec4 luck = (hash4(ivec2(floor(units))) - 0.5) * shown;
    // Most are much alike, and a few have been replaced.
    float tone = luck.x * (0.22 + 2.0 * luck.y * luck.y);
    vec2 off_joint = 0.5 - abs(fract(units) - 0.5), joint_width = JOINT_M * per_metre;
    float joint = line_cover(off_joint.x, joint_width.x, pixel.x) + line_cover(off_joint.y, joint_width.y, pixel.y);
    float shade = 2.0 * texel.r * (1.0 + tone) * (1.0 - 0.6 * is_coursed * min(joint, 1.0)) * (0.8 + 0.16 * wander);

    Surface found = matte(corner.colour.rgb * (1.0 + luck.z * vec3(0.07, 0.0, -0.09)));
    found.normal = corner.normal;
    found.gloss = corner.detail.z * texel.a;
    found.traffic = corner.detail.w > 0.0 ? 0.55 : 0.3;
    found.hollow = 0.5 * (min(joint, 1.0) * is_coursed + luck.x);
#ifdef MEDIUM_DETAIL
    Marks marks = marks_at(corner.uv, SHARPER);
    Traffic traffic = traffic_at(corner.uv, wander);
    float stain = min(marks.stains * (0.75 + traffic.drips) + 0.1 * traffic.drips, 0.7);
    // A crack stops at the joints of its slab.
    float crack = marks.cracks * step(0.3, luck.w);
    shade *= (1.5 * marks.mottling - 0.5) * (1.0 - stain) * (1.0 - 0.45 * crack) * (1.0 - 0.25 * traffic.wheel_tracks);
    found.albedo = mix(found.albedo, SILT, 0.7 * silt_cover(traffic, marks));
    found.gloss += 0.14 * traffic.wheel_tracks * texel.a + 0.12 * luck.w;
    found.traffic += 0.4 * traffic.wheel_tracks;
    found.hollow += traffic.gutter;
    vec2 slope = pattern_slope(texel) + 0.04 * luck.yz;
#ifdef HIGH_DETAIL
    vec4 grain = grain_at(corner.uv, 1.25);
    shade *= 0.65 + 0.7 * grain.r;
    slope += 0.3 * pattern_slope(grain);
#endif
    found.normal = pattern_normal(normalize(corner.normal), slope);
#endif
    found.albedo *= shade;
    found.glow = corner.shape.x;
    return found;
}
