// Moves each triangle to its tile of the atlas. `render/still/atlas.rs` lays those out.

#include "lib/still_triangle.glsl"

layout(triangle_strip, max_vertices = 3) out;

uniform sampler2D atlas_tiles;

const float WIDTH = 4096.0, TEXEL_MIDDLE = 1.0 / 3.0;

void main() {
    vec4 tile = texelFetch(atlas_tiles, place_in_table(), 0);
    ivec2 order = ivec2(tile.xy / WIDTH);
    vec2 start = mod(tile.xy, WIDTH) + 0.5 - TEXEL_MIDDLE;
    for (int i = 0; i < 3; i++) {
        corner.position = corners[i].position;
        corner.local = corners[i].local;
        corner.normal = corners[i].normal;
        corner.uv = corners[i].uv;
        corner.colour = corners[i].colour;
        corner.detail = corners[2].detail;
        corner.shape = corners[2].shape;
        corner.object = corners[2].object;
        gl_Position = at_pixel(start + (i == order.x ? vec2(0.0) : i == order.y ? vec2(tile.z, 0.0) : vec2(0.0, tile.w)));
        EmitVertex();
    }
}
