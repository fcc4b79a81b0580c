// Near asphalt, and as a decal its patches and its paint.
// detail: the pattern, its repeats per 16 m, and gloss, which says how old it is. shape.x is glow.

#include "lib/pattern.glsl"
#include "lib/wear.glsl"

// What shows where paint has flaked off.
const vec3 BARE = vec3(0.105, 0.102, 0.098);

Surface surface() {
    float age = clamp((90.0 - corner.detail.z * 255.0) * (1.0 / 50.0), 0.0, 1.0), wander = drift(corner.uv);
    Marks marks = marks_at(corner.uv, SHARPER);
    Traffic traffic = traffic_at(corner.uv, wander);
    float tracks = traffic.wheel_tracks * (0.6 + 0.4 * wander);
    float tar = marks.cracks * clamp(4.0 * (age + wander) - 2.4, 0.0, 1.0);
    float oil = min(marks.stains * (0.3 + 2.0 * traffic.drips) + 0.25 * traffic.drips, 0.8) * (0.65 + 0.35 * age);
    float shade = mix(1.0, marks.mottling, 1.2 + 0.9 * age) * (1.1 - 0.42 * tracks);

    vec3 colour = corner.colour.rgb;
#ifdef DECAL_STAGE
    float worn = 0.14 + 0.2 * age + 0.22 * tracks + 0.1 * wander;
    // The brighter it is, the more it is paint. Patches are dark, and do not flake.
    colour = mix(colour, BARE, clamp((worn - marks.flaking) * 3.5 + 0.4, 0.0, 0.85) * clamp(5.0 * colour.r - 0.7, 0.0, 1.0));
#endif

    Surface found = matte(colour);
    found.normal = corner.normal;
#ifdef MEDIUM_DETAIL
    vec4 grain = grain_at(corner.uv, 0.75);
    // Tyres and tar fill the hollows between the stones.
    float coarseness = (0.9 + 0.6 * age) * (1.0 - 0.35 * tracks) * (1.0 - tar);
    shade *= mix(1.0, 2.0 * grain.r, coarseness);
    found.normal = pattern_normal(normalize(corner.normal), pattern_slope(grain) * coarseness);
#ifndef DECAL_STAGE
    // Each lane was laid by itself, and the seam between them opens first.
    float seam = line_cover(abs(traffic.off_seam - 0.2 * marks.flaking), 0.035, fwidth(corner.uv.x));
    tar = max(tar, seam * clamp(4.0 * (age - wander), 0.0, 1.0));
#endif
#endif
#ifdef HIGH_DETAIL
    // Tyres draw dirt out along the street.
    shade *= mix(1.0, marks_at(corner.uv * vec2(1.0, 1.0 / 32.0), 3.0).mottling, min(corner.detail.w * 255.0, 1.1));
#endif
    found.albedo = mix(colour * ((1.0 - oil) * (1.0 - 0.5 * tar)), SILT, silt_cover(traffic, marks)) * shade;
#ifdef HIGH_DETAIL
    found.albedo = littered(found.albedo, corner.uv, 0.6 * traffic.gutter * wander);
#endif
    found.gloss = 0.6 * corner.detail.z + 0.07 * tracks + 0.1 * (oil + tar) - 0.1 * traffic.gutter;
    found.glow = corner.shape.x;
    found.traffic = 0.52 + 0.4 * traffic.wheel_tracks + 0.2 * zigzag(1.9 * corner.uv.x + 2.0 * wander) - 0.6 * traffic.kerbside;
    found.hollow = 0.35 + traffic.gutter + 0.35 * tracks;
    return found;
}
