// Standard vertices, drawn once or as instances.

#define VARYING out
#define CORNER corner
#include "lib/varyings.glsl"
#include "lib/view.glsl"

uniform mat4 model;

in vec3 position;
in vec4 normal;
in vec2 uv;
in vec4 colour;
in vec4 detail;
in vec4 shape;
in uint object;
#ifdef INSTANCED
in vec3 offset;
in vec2 turn;
in vec4 tint;
in uint label;
#endif

#ifdef EXTENDED
// A shader that includes this one defines it, to hand its material more than `corner`.
void extend_vertex();
#endif

void main() {
    corner.local = position;
    corner.normal = normal.xyz;
    corner.colour = vec4(to_linear(colour.rgb), colour.a);
#ifdef INSTANCED
    mat3 placement = mat3(turn, 0.0, -turn.y, turn.x, 0.0, 0.0, 0.0, length(turn));
    corner.local = placement * position + offset;
    corner.normal = placement * normal.xyz;
    corner.colour.rgb *= mix(to_linear(tint.rgb), vec3(1.0), shape.w);
#endif
    corner.position = (model * vec4(corner.local, 1.0)).xyz;
    corner.normal = mat3(model) * corner.normal;
    corner.uv = uv;
    corner.detail = detail;
    corner.shape = shape;
#if defined(LABELS) && defined(INSTANCED)
    corner.object = label;
#elif defined(LABELS)
    corner.object = object;
#endif
#ifdef CLIPPED
    gl_ClipDistance[0] = corner.position.z - view_floor;
#endif
#ifdef EXTENDED
    extend_vertex();
#endif
    gl_Position = to_clip(corner.position);
}
