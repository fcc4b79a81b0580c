// What the weather does to roofs, copings and other masonry.
// The capitals that it does not declare come from `construction/facade_shader.rs`.

const vec3 MOSS = vec3(0.055, 0.056, 0.034);

// `texel` is the pattern's. A face's texture coordinates run along it and up its slope, so streaks run down.
vec3 weathered(vec3 albedo, vec4 texel, vec3 normal) {
    vec4 grime = texture(patterns, vec3(corner.uv / GRIME_M + normal.xy, GRIME_LAYER));
    float layer = corner.detail.x * 255.0, is_level = step(0.99, normal.z);
    float is_tiled = step(min(abs(layer - float(TILES_PATTERN)), abs(layer - float(PANTILES_PATTERN))), 0.5);
    // Mortar is greyer than its bricks.
    float mortar = abs(layer - float(BRICK_PATTERN)) < 0.5 ? 0.7 - 0.7 * texel.a : 0.0;
    albedo = mix(albedo, vec3(0.26, 0.235, 0.2), mortar);
    // Water runs off a slope, but stands on a flat roof and leaves a rim as it dries.
    float pooled = clamp(14.0 * grime.b - 8.6, 0.0, 1.0), runs = grime.g * (0.1 + 0.4 * grime.r);
    float stain = mix(runs, pooled * (0.55 - 0.37 * pooled), is_level);
    // Paint and metal shed more of their dirt.
    stain *= 1.0 - corner.detail.z;
    albedo *= (0.68 + 0.36 * grime.r + 0.24 * grime.a) * (1.0 - stain);
    // Moss likes the north side, and starts in the joints.
    float moss = 0.9 * grime.b + 0.6 * grime.a + 0.5 * grime.g + 0.3 * normal.y - 0.9 * texel.r - 0.25;
    return mix(albedo, MOSS, is_tiled * clamp(moss, 0.0, 0.65));
}
