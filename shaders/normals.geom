// Turns each nearby triangle into a line from its middle, along its normal.

layout(triangles) in;
layout(line_strip, max_vertices = 2) out;

#define VARYING in
#define CORNER corners[]
#include "lib/varyings.glsl"
#include "lib/view.glsl"

uniform float reach;

out vec3 direction;

const float LENGTH = 0.5;

void main() {
    vec3 middle = (corners[0].position + corners[1].position + corners[2].position) / 3.0;
    vec3 normal = normalize(corners[0].normal + corners[1].normal + corners[2].normal);
    if (length(middle) > reach) return;
    for (int i = 0; i < 2; i++) {
        direction = normal;
        gl_Position = to_clip(middle + normal * LENGTH * float(i));
        EmitVertex();
    }
    EndPrimitive();
}
