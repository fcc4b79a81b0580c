// The relief of the patterns in `construction/pattern.rs`.
// A texel holds a shade, where a half leaves the colour as it is; the slope along u and along v; and an alpha.

// Rise over run.
vec2 pattern_slope(vec4 texel) {
    return (texel.gb - 128.0 / 255.0) * 2.0;
}

// Tilts a unit normal by a slope along u and v. The tangents come from the derivatives (Schüler, 2013).
// The result is a little longer than a unit.
vec3 pattern_normal(vec3 normal, vec2 slope) {
    vec3 across_up = cross(dFdy(corner.position), normal), across_right = cross(normal, dFdx(corner.position));
    vec2 right = dFdx(corner.uv), up = dFdy(corner.uv);
    vec3 along_u = across_up * right.x + across_right * up.x, along_v = across_up * right.y + across_right * up.y;
    vec2 sizes = vec2(dot(along_u, along_u), dot(along_v, along_v));
    slope *= inversesqrt(max(sizes, 1e-30));
    return normal - along_u * slope.x - along_v * slope.y;
}

// A vertex's byte of metalness and clear coat, which have four bits each.
vec2 pattern_layers(float stored) {
    float metalness = floor(stored * (255.0 / 16.0) + 0.01);
    return vec2(metalness, stored * 255.0 - 16.0 * metalness) * (1.0 / 15.0);
}
