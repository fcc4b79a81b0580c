// Plants, from `construction/plants/model.rs`. Instances morph with distance and sway; a hedge stands still.
// detail: the texture's layer, flutter, and where the morph starts and ends, as shares of the detail distance.
// shape: the morph, and whether it is bark. A billboard morphs to its middle.
// The normal's w has a billboard's pitch, and is below 0 if it grows.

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
const float TUFT_SIZE = 1.6;
// A card that always faces the eye covers as much as one of twice the area that lies any way.
const float BILLBOARD_SIZE = 0.72;
// A shadow's billboard stands this share of its radius back, or the eye's would be shaded along a line.
const float SHADOW_SETBACK = 0.8;
// It is smaller, and `materials/plant.glsl` makes it denser, which stops as much light with fewer layers to fill.
const float SHADOW_SIZE = 0.78;

// The unit vector from a billboard's middle to this corner. Its tip points away from the trunk.
vec3 billboard_spoke(vec3 toward, vec2 outward) {
    float pitch = (abs(normal.w) * 127.0 - 64.0) / 63.0;
    vec3 own_way = vec3(normalize(outward + 1e-3) * sqrt(max(1.0 - pitch * pitch, 0.0)), pitch);
    vec3 right = normalize(cross(own_way, toward) + 1e-6);
    return cross(toward, right) * (uv.x + uv.y - 1.0) + right * (uv.x - uv.y);
}

// A leaf has two sides, and the eye sees the nearer one.
vec3 facing_side(vec3 normal, vec3 to_eye) {
    float facing = dot(normal, to_eye);
    return normal + to_eye * (abs(facing) - facing + 0.25);
}

void main() {
    corner.local = position;
    corner.normal = normal.xyz;
    corner.colour = vec4(to_linear(colour.rgb), colour.a);
#ifdef INSTANCED
    float scale = length(turn);
    mat3 placement = mat3(turn, 0.0, -turn.y, turn.x, 0.0, 0.0, 0.0, scale);
    vec3 foot = (model * vec4(offset, 1.0)).xyz;
    float ramp = clamp((length(foot) / view_detail_distance - detail.z) / (detail.w - detail.z), 0.0, 1.0);
    // Area, not width, is what should go evenly.
    float morphed = ramp * ramp, is_billboard = step(1e-3, abs(normal.w));
    vec3 morph = (shape.xyz * 255.0 - 128.0) * MORPH_STEP_M, own = position + morph * max(morphed, is_billboard);
    vec3 sway = wind_sway(wind_at(view_eye.xy + foot.xy, view_clock), own, 7.0 * turn.x, detail.y, view_clock);
    vec3 placed = placement * own + sway * scale;
    float radius = is_billboard * BILLBOARD_SIZE * length(morph) * scale * (normal.w < 0.0 ? mix(1.0, TUFT_SIZE, ramp) : 1.0 - morphed);
#ifdef SUN_SHADOW
    vec3 toward = normalize(transpose(view_projection)[2].xyz);
    placed -= toward * radius * SHADOW_SETBACK;
    radius *= SHADOW_SIZE;
#elif defined(LAMP_SHADOW)
    vec3 toward = -normalize(transpose(view_projection)[3].xyz);
    placed -= toward * radius * SHADOW_SETBACK;
#else
    vec3 toward = normalize(-foot - placed);
#endif
    vec3 spoke = billboard_spoke(toward, (placement * own).xy) * is_billboard;
    corner.local = placed + spoke * radius + offset;
    // Leaves glitter as they tip.
    corner.normal = placement * normal.xyz / scale + 0.45 * spoke + sway.z * detail.y * vec3(3.0, -2.0, 0.0);
    corner.normal = mix(facing_side(corner.normal, toward), corner.normal, shape.w);
    // A spray is darker below, and at its stalk.
    float light = 1.0 + 0.25 * spoke.z + 0.4 * is_billboard * (detail.y - 0.55);
    corner.colour *= vec4(vec3(light), min(light, 1.0 / colour.a));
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
