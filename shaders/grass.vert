// Finds the root of each tuft, on a lattice that is fixed to the world.

#include "lib/hash.glsl"

uniform sampler2D lawn;
uniform sampler2D lawn_depth;
// The lattice's first cell, and that cell's corner from the eye, at the map's middle height.
uniform vec2 first_cell;
uniform vec3 corner;
// The tufts along a side, the metres between them, and the heights that the map spans.
uniform vec3 lattice;
// The share of its height that stands above the snow.
uniform float standing;

out vec3 root;
out vec4 plant;
out vec4 luck;

void main() {
    ivec2 cell = ivec2(gl_VertexID % int(lattice.x), gl_VertexID / int(lattice.x));
    luck = hash4(cell + ivec2(first_cell));
    vec2 at = (vec2(cell) + luck.xy) / lattice.x;
    plant = textureLod(lawn, at, 0.0);
#ifdef ROOMS
    // What grows under a room's walls would lean through them.
    const float WALL_M = 0.25;
    for (int i = 0; i < 4; i++) {
        vec2 way = vec2(i & 1, i >> 1) * 2.0 - 1.0;
        plant.a *= step(0.0, textureLod(lawn, at + way * (0.8 * WALL_M / (lattice.x * lattice.y)), 0.0).a);
    }
#endif
    float stored = textureLod(lawn_depth, at, 0.0).r;
    root = corner + vec3(at * lattice.x * lattice.y, (stored - 0.5) * lattice.z);
    plant.a *= standing * step(1e-6, stored) * (1.0 - smoothstep(0.3, 0.48, length(root) / (lattice.x * lattice.y)));
}
