// The inner faces of a box round each mover, which show even when the eye is inside it. `render/motion.rs` has the table.

#include "lib/lights.glsl"
#include "lib/view.glsl"

flat out vec3 foot;
flat out vec3 reach;
flat out vec3 last_foot;
flat out vec4 headings;

// Each corner's bits are its x, y and z.
const int CORNERS[36] = int[](
    0, 1, 2, 1, 3, 2, 4, 6, 5, 5, 6, 7, 0, 4, 1, 1, 4, 5, 2, 3, 6, 3, 7, 6, 0, 2, 4, 2, 6, 4, 1, 5, 3, 3, 5, 7);

void main() {
    float first = float(gl_VertexID / 36 * 4);
    foot = entry(first).xyz;
    reach = entry(first + 1.0).xyz;
    last_foot = entry(first + 2.0).xyz;
    headings = entry(first + 3.0);
    vec3 within = (vec3(ivec3(CORNERS[gl_VertexID % 36]) >> ivec3(0, 1, 2) & 1) * vec3(2.0, 2.0, 1.0) - vec3(1.0, 1.0, 0.0)) * reach;
    gl_Position = to_clip(foot + vec3(mat2(headings.xy, -headings.y, headings.x) * within.xy, within.z));
}
