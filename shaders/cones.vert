// For each lamp, a rectangle round the ball of air that it lights.

#include "lib/lights.glsl"
#include "lib/view.glsl"

// The ball's centre and radius, and the lamp's three entries.
flat out vec4 ball;
flat out vec4 place;
flat out vec4 light;
flat out vec4 cone;

void main() {
    float first = float(gl_VertexID / 6 * 4);
    ball = entry(first);
    place = entry(first + 1.0);
    light = entry(first + 2.0);
    cone = entry(first + 3.0);
    int number = gl_VertexID % 6;
    vec2 side = vec2(number == 1 || number == 2 || number == 4 ? 1.0 : -1.0, number == 2 || number > 3 ? 1.0 : -1.0);
    // The nearer or the farther corner of a cube round the ball, whichever is farther out in the picture.
    vec4 clip = to_clip(ball.xyz);
    vec2 edge = side * clip.xy + ball.w / vec2(length(view_axes[0]), length(view_axes[1]));
    vec2 reach = max(edge / max(clip.w - ball.w, 1e-3), edge / max(clip.w + ball.w, 1e-3));
    gl_Position = vec4(side * clamp(reach, -1.0, 1.0), 0.0, 1.0);
}
