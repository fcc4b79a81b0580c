// Grows blades from each root, and bends them in the wind.

layout(points) in;
layout(triangle_strip, max_vertices = 15) out;

#include "lib/view.glsl"

in vec3 root[];
in vec4 plant[];
in vec4 luck[];

// The albedo, and openness to the sky.
out vec4 blade;

void emit(vec3 position, vec4 look) {
    blade = look;
    gl_Position = to_clip(position);
    EmitVertex();
}

void main() {
    vec4 clip = to_clip(root[0]);
    if (plant[0].a < 0.01 || any(greaterThan(abs(clip.xy), vec2(clip.w + 1.0)))) return;
    vec2 world = view_eye.xy + root[0].xy;
    vec2 wind = vec2(0.8, 0.5) * (0.25 * sin(view_clock * 1.7 + world.x * 0.6 + world.y * 0.4) + 0.15);
    vec3 across = normalize(view_axes[0]) * (0.008 + 0.0011 * length(root[0]));
    for (int i = 0; i < 5; i++) {
        vec4 own = fract(luck[0] * 7.3 + luck[0].wxyz * float(i + 1) * 3.7);
        vec3 foot = root[0] + vec3((own.xy - 0.5) * 0.17, -0.01);
        vec3 albedo = plant[0].rgb * (0.8 + 0.55 * own.w);
        emit(foot - across, vec4(albedo * 0.8, 0.6));
        emit(foot + across, vec4(albedo * 0.8, 0.6));
        emit(foot + vec3(wind + (own.yw - 0.5) * 0.8, 1.0) * plant[0].a * (0.55 + 0.7 * own.z), vec4(albedo * vec3(1.35, 1.2, 1.0), 1.0));
        EndPrimitive();
    }
}
