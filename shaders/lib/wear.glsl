// What traffic and years do to paving. `uv` is in metres; on a carriageway, u is to the right of its middle.
// `construction/ground/aging.rs` packs a carriageway's lanes into detail.w and shape.yzw.

#include "lib/hash.glsl"

uniform sampler2DArray patterns;
uniform sampler2DArray wear_map;

// Ground is seen at a slant, which blurs it. Where edges are smoothed it can be read sharper.
#if defined(HIGH_DETAIL)
const float SHARPER = -1.0;
#elif defined(MEDIUM_DETAIL)
const float SHARPER = -0.5;
#else
const float SHARPER = 0.0;
#endif

// Dust, grit and rotted leaves.
const vec3 SILT = vec3(0.07, 0.064, 0.054);

// `construction/pattern/wear.rs` paints them.
struct Marks {
    // About 1.
    float mottling;
    float cracks;
    float stains;
    float flaking;
};

// `blur` is in mipmap levels.
Marks marks_at(vec2 metres, float blur) {
    vec4 texel = texture(wear_map, vec3(vec2(metres.x + 0.375 * metres.y, metres.y) * (1.0 / 16.0), 0.0), blur);
    return Marks(2.0 * texel.r, texel.g, texel.b, texel.a);
}

// The stones of asphalt, at so many repeats a metre.
vec4 grain_at(vec2 metres, float repeats) {
    return texture(patterns, vec3(metres * repeats, ASPHALT_LAYER), SHARPER);
}

// From 0 to 1 and back in each unit.
float zigzag(float along) {
    return abs(2.0 * fract(along) - 1.0);
}

// From 0 to 1, over some tens of metres.
float drift(vec2 metres) {
    return zigzag(metres.y * (3.0 / 128.0) + metres.x * (1.0 / 16.0) + 0.5 * zigzag(metres.y * (7.0 / 128.0)));
}

// 1 at 0, easing to 0 at `reach` either way.
float hump(float off, float reach) {
    float near = max(1.0 - off * off * (1.0 / (reach * reach)), 0.0);
    return near * near;
}

// The share of a pixel that a line covers, from how far off it is, its width and the pixel's.
float line_cover(float off, float width, float pixel) {
    float per_reach = 1.0 / max(pixel, width);
    return max(1.0 - off * per_reach, 0.0) * width * per_reach;
}

// Each runs from 0 to 1, and is 0 off a carriageway.
struct Traffic {
    float wheel_tracks;
    // Under engines: along the middle of each lane, and where cars park.
    float drips;
    float gutter;
    // Between the lanes and the kerb.
    float kerbside;
    // Metres to the nearest edge of a lane, or more than 1 outside them.
    float off_seam;
};

Traffic traffic_at(vec2 metres, float wander) {
    const float HALF_TRACK_M = 0.78, KERB_TO_ENGINE_M = 1.05;
    float half_width = corner.detail.w * 25.5, middle = (corner.shape.y - 128.0 / 255.0) * 12.75;
    float lane_width = max(corner.shape.w * 6.375, 1.0);
    float inside = corner.shape.z * 25.5 - abs(metres.x - middle), in_lanes = clamp(4.0 * inside, 0.0, 1.0);
    float off_middle = abs(fract(inside / lane_width) - 0.5) * lane_width;
    float to_kerb = half_width > 0.0 ? half_width - abs(metres.x) : 9.0;
    float tracks = hump(off_middle - HALF_TRACK_M + 0.12 * (wander - 0.5), 0.55) * in_lanes;
    float drips = mix(hump(to_kerb - KERB_TO_ENGINE_M, 0.75), 0.55 * hump(off_middle, 0.5), in_lanes);
    return Traffic(tracks, drips, hump(to_kerb, 0.7), hump(to_kerb, 4.0) * (1.0 - in_lanes), 0.5 * lane_width - off_middle + 2.0 * (1.0 - in_lanes));
}

// How much silt covers the ground, where the rain has swept it against the kerb.
float silt_cover(Traffic traffic, Marks marks) {
    return clamp(traffic.gutter * (2.2 * marks.flaking + traffic.gutter - 1.1), 0.0, 0.85);
}

// Dead leaves, and now and then a scrap of paper, on this share of the ground's small squares.
vec3 littered(vec3 albedo, vec2 metres, float share) {
    const float SQUARES_PER_M = 6.0;
    vec2 squares = metres * SQUARES_PER_M, pixel = fwidth(squares);
    ivec2 square = ivec2(floor(squares));
    vec4 luck = hash4(square), look = hash4(square.yx + 77);
    vec2 off = fract(squares) - 0.3 - 0.4 * luck.xy, way = look.xy - 0.499;
    off = vec2(dot(off, way), 1.8 * (off.x * way.y - off.y * way.x)) * inversesqrt(dot(way, way));
    float blur = pixel.x + pixel.y, cover = clamp((0.1 + 0.16 * luck.z - length(off)) / blur + 0.5, 0.0, 1.0);
    vec3 colour = look.z > 0.88 ? vec3(0.5, 0.48, 0.44) : mix(vec3(0.06, 0.035, 0.015), vec3(0.24, 0.16, 0.045), look.w);
    return mix(albedo, colour, cover * step(luck.w + 0.002, share) * clamp(1.5 - blur, 0.0, 1.0));
}
