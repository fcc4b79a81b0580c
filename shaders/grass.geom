// Grows blades from each root, and bends them in the wind.

layout(points) in;
layout(triangle_strip, max_vertices = 15) out;

#include "lib/wind.glsl"

in vec3 root[];
in vec4 plant[];
in vec4 luck[];

// The albedo, and openness to the sky; and how far the normal leans east and north.
out vec4 blade;
flat out vec2 tilt;

const vec3 STRAW = vec3(0.26, 0.22, 0.1);

void emit(vec3 position, vec4 look, vec2 lean) {
    blade = look;
    tilt = lean;
    gl_Position = to_clip(position);
    EmitVertex();
}

void main() {
    vec4 clip = to_clip(root[0]);
    if (plant[0].a < 0.01 || any(greaterThan(abs(clip.xy), vec2(clip.w + 1.0)))) return;
    vec2 world = view_eye.xy + root[0].xy;
    // Ripples run over the grass, inside the gusts that rock the trees.
    float ripple = wind_waves(vec4(0.6 * view_clock - dot(world, vec2(0.25, 0.125)) + 0.2 * luck[0].z)).x;
    vec2 wind = wind_at(world, view_clock) * (0.45 + 0.5 * ripple);
    vec3 across = level_right() * (0.0035 + 0.001 * length(root[0]));
    // Most tufts are short, and a few have run up.
    float height = plant[0].a * (0.55 + luck[0].w * luck[0].w * luck[0].w);
    for (int i = 0; i < 5; i++) {
        vec4 own = fract(luck[0] * 7.3 + luck[0].wxyz * float(i + 1) * 3.7);
        vec3 foot = root[0] + vec3((own.xy - 0.5) * 0.2, -0.01);
        vec3 albedo = own.w > 0.96 ? STRAW : plant[0].rgb * (0.55 + 0.75 * own.w);
        vec2 lean = wind + (fract(own.zw * 5.0) - 0.5) * 1.4;
        emit(foot - across, vec4(albedo * 0.75, 0.55), lean);
        emit(foot + across, vec4(albedo * 0.75, 0.55), lean);
        emit(foot + vec3(lean, 1.0) * height * (0.55 + 0.7 * own.z), vec4(albedo * vec3(1.3, 1.2, 1.0), 1.0), lean);
        EndPrimitive();
    }
}
