// A card that faces the eye or the sun. `construction/plants/impostor.rs` makes its vertices and its pictures.

#define VARYING out
#define CORNER corner
#include "lib/varyings.glsl"
#include "lib/view.glsl"

uniform mat4 model;
// A row for each model. Its radius, half its height, the crown's foot from -1 to 1, and the bark's albedo;
// then half the height of each picture.
uniform sampler2D sizes;

in vec4 normal;
in vec2 uv;
in vec4 detail;
in vec3 offset;
in vec2 turn;
in vec4 tint;
in uint label;

// The sines of the elevations halfway between those of a plant's three pictures.
const vec2 HALFWAY = vec2(0.35, 0.75);
// A shadow's card stands this share of the radius back from the middle, or the tree would shade half of itself.
const float SHADOW_SETBACK = 0.4;

void main() {
    int number = int(tint.a * 255.0 + 0.5);
    vec4 size = texelFetch(sizes, ivec2(0, number), 0);
    float scale = length(turn);
    vec3 radii = size.xxy * uv.xxy * scale, foot = (model * vec4(offset, 1.0)).xyz;
    vec3 centre = foot + vec3(0.0, 0.0, size.y * scale);
#ifdef SUN_SHADOW
    vec3 toward = normalize(transpose(view_projection)[2].xyz / radii);
    centre -= toward * radii * SHADOW_SETBACK;
#else
    vec3 toward = normalize(-centre / radii);
#endif
    // Shadows have impostors from nearer than the eye does.
#if defined(SUN_SHADOW) || defined(LAMP_SHADOW)
    float filled = 1.0;
#else
    float filled = 1.0 - 0.6 * clamp((detail.y - length(foot) / view_detail_distance) / (detail.y - detail.x + 1e-6), 0.0, 1.0);
#endif
    float picture = dot(step(HALFWAY, vec2(toward.z)), vec2(1.0));
    float up = normal.y * texelFetch(sizes, ivec2(1, number), 0)[int(picture)];
    vec3 right = normalize(vec3(1e-6 - toward.y, toward.x, 0.0));
    corner.position = centre + (right * normal.x + cross(toward, right) * up) * radii;
    corner.local = corner.position - model[3].xyz;
    corner.normal = toward;
    // A picture is mirrored where the plant's south side is turned away from the south.
    float mirror = turn.x < 0.0 ? -1.0 : 1.0;
    corner.uv = 0.5 + 0.5 * normal.xy * vec2(mirror, 1.0);
    corner.colour = vec4(to_linear(tint.rgb), picture == 0.0 ? up - size.z + 0.06 : 1.0);
    corner.detail = vec4(right.xy * mirror, size.w, 3.0 * float(number) + picture);
    corner.shape = vec4(cross(toward, right), filled);
#ifdef LABELS
    corner.object = label;
#endif
#ifdef CLIPPED
    gl_ClipDistance[0] = corner.position.z - view_floor;
#endif
    gl_Position = to_clip(corner.position);
}
