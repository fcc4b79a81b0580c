// The table of the lights in view; `render/clusters.rs` has its layout.

uniform sampler2D light_table;
// 1 over its width and height.
steady vec2 light_texel;

// Whole numbers are floats here, and `texelFetch` is not used, since both cost a software rasteriser less.
vec4 entry(float index) {
    float row = floor(index * light_texel.x);
    return textureLod(light_table, (vec2(index - row * 1024.0, row) + 0.5) * light_texel, 0.0);
}
