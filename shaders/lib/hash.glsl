// Randomness from whole numbers, which every driver works out alike.

// Only the high bits are well mixed.
uint stir(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u;
    return (bits ^ bits >> 15u) * 0x2C1B3C6Du;
}

uint scramble(ivec2 cell) {
    uint bits = stir(cell);
    return bits ^ bits >> 13u;
}

// Four numbers from 0 to 1.
vec4 hash4(ivec2 cell) {
    return vec4(ivec4(uvec4(scramble(cell)) >> uvec4(0u, 8u, 16u, 24u) & 255u)) * (1.0 / 255.0);
}

// Smooth noise from 0 to 1, and its slope in y and z. It repeats every 128 units.
vec3 value_noise(vec2 at) {
    ivec2 low = ivec2(floor(at)) & 127, high = (low + 1) & 127;
    vec2 within = fract(at), eased = within * within * (3.0 - 2.0 * within);
    uvec4 bits = uvec4(stir(low), stir(ivec2(high.x, low.y)), stir(ivec2(low.x, high.y)), stir(high));
    vec4 value = vec4(ivec4(bits >> 16u)) * (1.0 / 65535.0);
    float twist = value.x - value.y - value.z + value.w;
    vec2 rise = value.yz - value.x;
    return vec3(value.x + dot(rise, eased) + twist * eased.x * eased.y, 6.0 * within * (1.0 - within) * (rise + twist * eased.yx));
}
