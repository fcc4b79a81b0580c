// Stores a blade in the G-buffer. It is lit as the ground under it is.

#include "lib/gbuffer.glsl"

in vec4 blade;

layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

void main() {
    first = vec4(sqrt(max(blade.rgb, 0.0)), blade.a);
    second = vec4(pack_normal(vec3(0.0, 0.0, 1.0)), 0.2, 0.0);
}
