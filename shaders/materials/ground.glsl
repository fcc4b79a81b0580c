// Smooth ground: soil in the vertex's colour, with sand and rock over it. `Paint` in terrain/smooth has what uv holds.

// Mottling, the height of rock, and its slope.
uniform sampler2DArray grain_map;
// In sRGB.
steady vec3 stone_colour;
steady vec3 sandstone_colour;
steady vec3 sand_colour;
// The level of the sea, and how far above that its sand ends.
steady vec2 beach;

// The grain at three scales, each about 0.
struct Grain {
    vec4 fine;
    vec4 middle;
    vec4 broad;
};

Grain grain_at(vec3 world) {
    // Each scale is projected along a slant of its own, so that no cliff is all streaks.
    vec2 turned = vec2(world.x + world.y, world.y - world.x);
    vec4 fine = texture(grain_map, vec3((world.xy + world.z * vec2(0.7, -0.5)) / 4.0, 0.0)) - 0.5;
    vec4 middle = texture(grain_map, vec3((world.xy + world.z * vec2(-0.3, 0.55)) / 32.0, 0.0)) - 0.5;
    vec4 broad = texture(grain_map, vec3((turned + world.z * vec2(0.8, 1.0)) / 512.0, 0.0)) - 0.5;
    // Each fades before its repeats would show.
    float squared_range = dot(corner.position, corner.position);
    return Grain(fine * 1.2 / (1.0 + squared_range / 2500.0), middle / (1.0 + squared_range / 250000.0), broad);
}

// Above 0 where grass is sparse and yellower, and below 0 where it is lush and darker.
float sparseness(Grain at) {
    return 0.6 * at.middle.x + 0.7 * at.broad.x + 0.3 * at.middle.y + 0.25 * at.broad.y;
}

float rock_relief(Grain at) {
    return 0.4 * at.fine.y + 0.6 * at.middle.y + 0.6 * at.broad.y;
}

// Beds of rock lie level, and weather to different shades.
vec3 rock_albedo(Grain at, float height) {
    float strata = abs(fract(height * 0.04 + 2.2 * at.broad.x + 0.5 * at.middle.x) - 0.5) - 0.25;
    float shade = max(0.72 + rock_relief(at) + 0.5 * at.fine.x + 0.35 * strata, 0.2);
    vec3 stain = 1.0 + (0.35 + sparseness(at)) * vec3(0.2, 0.16, -0.3);
    return to_linear(corner.uv.x < 0.0 ? sandstone_colour : stone_colour) * shade * stain;
}

// Its borders follow the grain, and not the lattice.
float sand_cover(Grain at, float above_sea) {
    float ragged = 0.5 * at.fine.x + 0.9 * at.middle.x + 0.5 * at.broad.x;
    float painted = smoothstep(0.38, 0.62, corner.uv.y + ragged * clamp(4.0 * corner.uv.y, 0.0, 1.0));
    float on_beach = smoothstep(-0.2, 0.2, beach.y * (1.0 + 2.0 * ragged) - above_sea);
    // Bare soil stays so, for it may be the wall of a cave under the sea's level.
    return max(painted, on_beach * clamp(2.0 + 2.5 * corner.uv.y, 0.0, 1.0));
}

Surface surface() {
    vec3 world = view_eye + corner.position;
    Grain at = grain_at(world);
    float grassy = clamp(1.0 + 2.0 * corner.uv.y, 0.0, 1.0);
    vec3 yellowing = mix(vec3(0.5), vec3(1.05, 0.6, 0.45), grassy);
    vec3 soil = corner.colour.rgb * (1.0 + 0.7 * at.fine.x + sparseness(at) * yellowing);
#ifdef MEDIUM_DETAIL
    // Close by, turf is thatch and the shadows between blades.
    float thatch = texture(grain_map, vec3(world.xy * 1.5, 0.0)).x - 0.5;
    soil *= max(1.0 + thatch * vec3(2.6, 2.0, 2.2) * grassy / (1.0 + dot(corner.position, corner.position) / 200.0), 0.2);
#endif

    // The tide leaves a dark band on sand and rock, but not in caves.
    float above_sea = world.z - beach.x, tide = 0.6 + 0.4 * smoothstep(0.1, 0.45, above_sea + 0.5 * at.middle.x);
    float dry = min(1.0 - 0.6 * max(corner.uv.y - 1.0, 0.0), tide);
    vec3 sand = to_linear(sand_colour) * dry * (1.0 + 0.2 * (at.fine.x + at.middle.x + at.broad.x));
    vec3 rock = rock_albedo(at, world.z) * (corner.uv.y < -0.9 ? 1.0 : tide * tide);

    float sandy = sand_cover(at, above_sea), share = abs(corner.uv.x);
    float rocky = smoothstep(0.42, 0.58, share + 1.2 * rock_relief(at) * min(3.0 * share, 1.0));
    Surface found = matte(max(mix(mix(soil, sand, sandy), rock, rocky), 0.0));
    vec2 slope = at.fine.zw * 0.7 + at.middle.zw + at.broad.zw * 1.2;
    found.normal = normalize(found.normal - vec3(slope, 0.5 * (slope.x + slope.y)) * mix(0.14, 1.1, rocky));
    found.grass = 0.3 * grassy * (1.0 - sandy) * (1.0 - rocky) * step(0.6, corner.normal.z / length(corner.normal));
    return found;
}
