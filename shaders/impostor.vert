// A card that faces the eye or the sun. `construction/woodland/impostor.rs` makes its vertices and its pictures.

#define VARYING out
#define CORNER corner
#include "lib/varyings.glsl"
#include "lib/view.glsl"

uniform mat4 model;

in vec3 position;
in vec4 normal;
in vec2 uv;
in vec4 detail;
in vec3 offset;
in vec2 turn;
in vec4 tint;
in uint label;

// The sines of the elevations halfway between those of a tree's three pictures.
const vec2 HALFWAY = vec2(0.37, 0.75);
// A shadow's card stands this share of the radius back from the middle, or the tree would shade half of itself.
const float SHADOW_SETBACK = 0.4;

void main() {
    float scale = length(turn);
    vec3 radii = uv.xxy * scale;
    vec3 centre = (model * vec4(offset, 1.0)).xyz;
    centre.z += (position.z - normal.y * uv.y * sqrt(2.0)) * scale;
#ifdef SUN_SHADOW
    vec3 toward = normalize(transpose(view_projection)[2].xyz / radii);
    centre -= toward * radii * SHADOW_SETBACK;
#else
    vec3 toward = normalize(-centre / radii);
#endif
    vec3 right = normalize(vec3(1e-6 - toward.y, toward.x, 0.0));
    corner.position = centre + (right * normal.x + cross(toward, right) * normal.y) * radii;
    corner.local = corner.position - model[3].xyz;
    corner.normal = toward;
    // The tree's turn chooses one of two bearings, and whether its picture is mirrored.
    float mirror = turn.x < 0.0 ? -1.0 : 1.0;
    float picture = dot(step(HALFWAY, vec2(toward.z)), vec2(1.0)) + 3.0 * step(0.0, turn.y);
    corner.uv = 0.5 + 0.5 * normal.xy * vec2(mirror, 1.0);
    corner.colour = vec4(to_linear(tint.rgb), 1.0);
    corner.detail = vec4(right * mirror, detail.x * 255.0 + picture);
    corner.shape = vec4(cross(toward, right), 0.0);
#ifdef LABELS
    corner.object = label;
#endif
#ifdef CLIPPED
    gl_ClipDistance[0] = corner.position.z - view_floor;
#endif
    gl_Position = to_clip(corner.position);
}
