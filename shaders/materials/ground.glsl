// Smooth ground: soil in the vertex's colour, with sand and rock over it. `Paint` in terrain/smooth has what uv holds.

// Mottling, the height of rock, and its slope.
uniform sampler2DArray grain;
// In sRGB.
steady vec3 stone_colour;
steady vec3 sandstone_colour;
steady vec3 sand_colour;
// The level of the sea, and how far above that its sand ends.
steady vec2 beach;

Surface surface() {
    vec3 world = view_eye + corner.position;
    // Each scale is projected along a slant of its own, so that no cliff is all streaks.
    vec4 fine = texture(grain, vec3((world.xy + world.z * vec2(0.7, -0.5)) / 4.0, 0.0)) - 0.5;
    vec4 middle = texture(grain, vec3((world.xy + world.z * vec2(-0.3, 0.55)) / 32.0, 0.0)) - 0.5;
    vec4 broad = texture(grain, vec3(vec2(world.x + world.y + 0.8 * world.z, world.y - world.x + world.z) / 512.0, 0.0)) - 0.5;
    // Each fades before its repeats would show.
    float squared_range = dot(corner.position, corner.position);
    fine *= 1.2 / (1.0 + squared_range / 2500.0);
    middle /= 1.0 + squared_range / 250000.0;

    // Sparse grass is yellower, and lush grass darker.
    float sparse = 0.6 * middle.x + 0.7 * broad.x + 0.3 * middle.y + 0.25 * broad.y;
    float grassy = clamp(1.0 + 2.0 * corner.uv.y, 0.0, 1.0);
    vec3 soil = corner.colour.rgb * (1.0 + 0.7 * fine.x + sparse * mix(vec3(0.5), vec3(1.05, 0.6, 0.45), grassy));

    // Borders follow the grain, and not the lattice.
    float ragged = 0.5 * fine.x + 0.9 * middle.x + 0.5 * broad.x;
    float sandy = smoothstep(0.38, 0.62, corner.uv.y + ragged * clamp(4.0 * corner.uv.y, 0.0, 1.0));
    float above_sea = world.z - beach.x, on_beach = smoothstep(-0.2, 0.2, beach.y * (1.0 + 2.0 * ragged) - above_sea);
    sandy = max(sandy, on_beach * clamp(2.0 + 2.5 * corner.uv.y, 0.0, 1.0));
    // The tide leaves a dark band, on rock too.
    float tide = 0.6 + 0.4 * smoothstep(0.1, 0.45, above_sea + 0.5 * middle.x);
    float dry = min(1.0 - 0.6 * max(corner.uv.y - 1.0, 0.0), tide);
    vec3 sand = to_linear(sand_colour) * dry * (1.0 + 0.22 * fine.x + 0.2 * middle.x + 0.2 * broad.x);

    float relief = 0.4 * fine.y + 0.6 * middle.y + 0.6 * broad.y, share = abs(corner.uv.x);
    float rocky = smoothstep(0.42, 0.58, share + 1.2 * relief * min(3.0 * share, 1.0));
    vec3 rock = to_linear(corner.uv.x < 0.0 ? sandstone_colour : stone_colour);
    // Beds of rock lie level, and weather to different shades.
    float strata = abs(fract(world.z * 0.04 + 2.2 * broad.x + 0.5 * middle.x) - 0.5) - 0.25;
    rock *= max(0.72 + relief + 0.5 * fine.x + 0.35 * strata, 0.2) * (1.0 + (0.35 + sparse) * vec3(0.2, 0.16, -0.3));
    rock *= mix(tide * tide, 1.0, step(corner.uv.y, -0.9));

    Surface found = matte(max(mix(mix(soil, sand, sandy), rock, rocky), 0.0));
    vec2 slope = fine.zw * 0.7 + middle.zw + broad.zw * 1.2;
    found.normal = normalize(found.normal - vec3(slope, 0.5 * (slope.x + slope.y)) * mix(0.14, 1.1, rocky));
    found.grass = 0.3 * grassy * (1.0 - sandy) * (1.0 - rocky) * step(0.6, corner.normal.z / length(corner.normal));
    return found;
}
