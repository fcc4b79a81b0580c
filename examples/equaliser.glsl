// A wall of lamps that shows a spectrum, one column for each band.

// One texel for each band; red is its level, from 0 to 1.
uniform sampler2D spectrum;
// The wall's width and height in metres.
uniform vec2 extent;

const float ROWS = 24.0;

Surface surface() {
    float bands = float(textureSize(spectrum, 0).x);
    vec2 at = vec2(corner.local.x / extent.x + 0.5, corner.local.z / extent.y), cell = at * vec2(bands, ROWS);
    float level = texelFetch(spectrum, ivec2(clamp(cell.x, 0.0, bands - 1.0), 0), 0).r;
    vec2 within = abs(fract(cell) - 0.5);
    float is_lit = step(max(within.x, within.y), 0.38) * step(ceil(cell.y) / ROWS, level) * step(0.5, -corner.normal.y);
    Surface glass = matte(vec3(0.02));
    glass.gloss = gloss_of(900.0);
    return emitting(glass, mix(vec3(0.0, 0.9, 0.5), vec3(1.6, 0.1, 0.3), at.y) * is_lit);
}
