// For what is inside a mover's box: the metres east, north and up to where it was in the last frame.

#include "lib/gbuffer_read.glsl"

flat in vec3 foot;
flat in vec3 reach;
flat in vec3 last_foot;
flat in vec4 headings;

out vec4 stored_motion;

// The ground under it stays where it is.
const float CLEARANCE_M = 0.07;

void main() {
    vec3 position = pixel_ray(gl_FragCoord.xy) * ahead_at(gl_FragCoord.xy / view_size), offset = position - foot;
    vec3 within = vec3(offset.xy * mat2(headings.xy, -headings.y, headings.x), offset.z);
    if (any(greaterThan(abs(within), reach)) || within.z < CLEARANCE_M) discard;
    vec3 last = last_foot + vec3(mat2(headings.zw, -headings.w, headings.z) * within.xy, within.z);
    stored_motion = vec4(last - position, 1.0);
}
