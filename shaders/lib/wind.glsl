// How plants move in the wind. Each function depends only on what it is given, and on `view_wind`.

#include "lib/view.glsl"

// A stronger wind moves nothing farther, so that plants keep within `SWAY_M` of `construction/plants/model.rs`.
const float STRONGEST_WIND = 8.0;

// Nearly cosines of so many turns.
vec4 wind_waves(vec4 turns) {
    vec4 ramp = abs(fract(turns) * 2.0 - 1.0);
    return ramp * ramp * (6.0 - 4.0 * ramp) - 1.0;
}

// The wind at a place in the world, up to 1 long. Gusts cross the land in bands, which repeat where `view_eye` wraps.
vec2 wind_at(vec2 world, float clock) {
    vec2 turns = clock * vec2(0.083, 0.19) - world * mat2(2.0, 1.0, 4.0, -1.0) / 128.0, bands = wind_waves(turns.xyxy).xy;
    return view_wind / max(length(view_wind), STRONGEST_WIND) * (0.65 + 0.22 * bands.x + 0.13 * bands.y);
}

// How far a point of a tree moves. `own` is its place from the foot in the tree's own metres, `phase` tells one tree
// from the next, and `flutter` is 1 at the tip of a spray.
vec3 wind_sway(vec2 wind, vec3 own, float phase, float flutter, float clock) {
    float out_m = min(length(own.xy), 5.0), height = clamp(own.z / 15.0, 0.0, 1.0);
    // The crown rocks slowly. Limbs are quicker, each in its own time, and their tips lag. Leaves are quickest.
    float limb = dot(own, vec3(0.17, 0.23, 0.13)) - 0.08 * out_m, spray = dot(own, vec3(0.9, 1.3, 0.7));
    vec4 waves = wind_waves(clock * vec4(0.31, 0.62, 0.83, 2.3) + phase + vec4(-0.1 * height, limb, 1.3 * limb, spray));
    float along = (0.16 + 0.12 * waves.x) * height * height + (0.012 + 0.02 * waves.y) * out_m + 0.05 * flutter * waves.w;
    return vec3(wind * along, length(wind) * (0.03 * out_m * waves.z + 0.07 * flutter * waves.w));
}
