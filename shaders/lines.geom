// Turns each nearby triangle into lines: its edges with WIREFRAME, and otherwise its normal.

layout(triangles) in;
layout(line_strip, max_vertices = 4) out;

#define VARYING in
#define CORNER corners[]
#include "lib/varyings.glsl"
#include "lib/view.glsl"

uniform float reach;

out vec3 ink;

const float NORMAL_LENGTH = 0.5;

void emit(vec3 position, vec3 colour) {
    ink = colour;
    gl_Position = to_clip(position);
    EmitVertex();
}

void main() {
    vec3 a = corners[0].position, b = corners[1].position, c = corners[2].position, middle = (a + b + c) / 3.0;
#ifdef WIREFRAME
    const vec3 CYAN = vec3(0.0, 1.1, 1.4);
    if (length(middle) - max(distance(a, b), distance(a, c)) > reach) return;
    emit(a, CYAN);
    emit(b, CYAN);
    emit(c, CYAN);
    emit(a, CYAN);
#else
    // Red for east, green for north and blue for up.
    vec3 normal = normalize(corners[0].normal + corners[1].normal + corners[2].normal);
    if (length(middle) > reach) return;
    emit(middle, abs(normal));
    emit(middle + normal * NORMAL_LENGTH, abs(normal));
#endif
    EndPrimitive();
}
