// Packed voxel vertices; `VoxelVertex` has the layout.

#define VARYING out
#define CORNER corner
#include "lib/varyings.glsl"
#include "lib/view.glsl"

// Its scale is the size of a voxel.
uniform mat4 model;

in uint place;
in vec4 look;

void main() {
    int bits = int(place);
    int axis = bits >> 19 & 3;
    vec3 outward = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * float((bits >> 17 & 2) - 1);
    vec3 across = axis == 0 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 up = axis == 2 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec3 lattice = vec3(ivec3(bits, bits >> 6, bits >> 12) & 63);

    corner.local = mat3(model) * lattice;
    corner.position = corner.local + model[3].xyz;
    corner.normal = outward;
    corner.uv = vec2(dot(corner.local, across), dot(corner.local, up));
    float daylight = float(bits >> 25 & 15) / 15.0;
    corner.colour = vec4(to_linear(look.gba), (0.4 + 0.2 * float(bits >> 23 & 3)) * (0.035 + 0.965 * daylight * daylight));
    corner.detail = vec4(look.r, 0.0, 0.0, 0.0);
    corner.shape = vec4(0.0);
    // The layers from bark to cactus are trees'. The rest are ground, whose steps would be stripes from afar.
    bool is_tree = abs(look.r * 255.0 - 10.0) < 2.5;
    corner.shape.x = is_tree ? 0.0 : 1.0;
#ifdef SUN_SHADOW
    // Moved along the light by the length of one step's shadow, far ground casts those of its hills alone.
    float far = corner.shape.x * smoothstep(35.0, 90.0, length(corner.position));
    vec3 to_light = normalize(transpose(view_projection)[2].xyz);
    corner.position -= to_light * (far * 1.15 * model[2].z / max(to_light.z, 0.12));
#endif
#ifdef LABELS
    // `Class::Tree` or `Class::Terrain`.
    corner.object = (is_tree ? 11u : 2u) << 24u;
#endif
#ifdef CLIPPED
    gl_ClipDistance[0] = corner.position.z - view_floor;
#endif
    // Merged faces meet in T-junctions. Growing each by a fraction of a pixel closes the pinholes there.
    vec3 away = across * float((bits >> 20 & 2) - 1) + up * float((bits >> 21 & 2) - 1);
    gl_Position = to_clip(corner.position + away * length(corner.position) * 0.00008);
}
