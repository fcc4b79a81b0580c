// The table of the lights in view; `render/clusters.rs` has its layout.

uniform sampler2D light_table;

vec4 entry(int index) {
    return texelFetch(light_table, ivec2(index & 1023, index >> 10), 0);
}
