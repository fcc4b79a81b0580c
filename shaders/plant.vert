// Plants, from `construction/plants/model.rs`. Instances morph with distance and sway; a hedge stands still.
// detail: the texture's layer, flutter, and where the morph starts and ends, as shares of the detail distance.
// shape: the morph, and whether it is bark.

#define VARYING out
#define CORNER corner
#include "lib/varyings.glsl"
#include "lib/wind.glsl"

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

const float MORPH_STEP_M = 1.0 / 64.0;

void main() {
    corner.local = position;
    corner.normal = normal.xyz;
    corner.colour = vec4(to_linear(colour.rgb), colour.a);
#ifdef INSTANCED
    float scale = length(turn);
    mat3 placement = mat3(turn, 0.0, -turn.y, turn.x, 0.0, 0.0, 0.0, scale);
    vec3 foot = (model * vec4(offset, 1.0)).xyz;
    float morphed = smoothstep(detail.z, detail.w, length(foot) / view_detail_distance);
    vec3 own = position + (shape.xyz * 255.0 - 128.0) * (MORPH_STEP_M * morphed);
    vec3 sway = wind_sway(wind_at(view_eye.xy + foot.xy, view_clock), own, 7.0 * turn.x, detail.y, view_clock);
    corner.local = placement * own + sway * scale + offset;
    // Leaves glitter as they tip.
    corner.normal = placement * normal.xyz / scale + sway.z * detail.y * vec3(3.0, -2.0, 0.0);
    corner.colour.rgb *= mix(to_linear(tint.rgb), vec3(1.0), shape.w);
#endif
    corner.position = (model * vec4(corner.local, 1.0)).xyz;
    corner.normal = mat3(model) * corner.normal;
    corner.uv = uv;
    vec3 across = normalize(vec3(1e-3 - corner.normal.y, corner.normal.x, 0.0));
    corner.detail = vec4(across, detail.x * 255.0);
    corner.shape = vec4(cross(corner.normal, across), shape.w);
#if defined(LABELS) && defined(INSTANCED)
    corner.object = label;
#elif defined(LABELS)
    corner.object = object;
#endif
#ifdef CLIPPED
    gl_ClipDistance[0] = corner.position.z - view_floor;
#endif
    gl_Position = to_clip(corner.position);
}
